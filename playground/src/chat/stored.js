// Reads what the server has of a chat, and tells whether another tab or client has added to it since.

import * as api from "../api/chats.js";
import { turnsOfChat } from "./turns.js";

/** @import { Turn } from "../types" */
/**
 * @typedef {object} Seen What the page knows of a chat.
 * @property {number} lastId It has read the stored messages up to this one.
 * @property {string[]} requestIds The requests that it has read or made.
 */

/** @type {Seen} */
export const NOTHING_SEEN = { lastId: 0, requestIds: [] };

/** Why a turn was not sent: it was written for a chat that has changed since. */
export class MovedOn extends Error {
  /** @param {Turn[]} turns The chat as it is now. */
  constructor(turns) {
    super("This chat has moved on in another tab or client. It is now up to date.");
    this.turns = turns;
  }
}

/** @param {string} chatId @param {Seen} before @param {number} [afterId] */
async function read(chatId, before, afterId) {
  // In this order, a run that ends in between is in both, and never in neither.
  const runs = await api.unendedRuns(chatId);
  const rows = await api.messages(chatId, {}, afterId);
  const requestIds = new Set([
    ...before.requestIds,
    ...rows.map((row) => row.request_id ?? ""),
    ...runs.map(({ id }) => id),
  ]);
  return { runs, rows, seen: { lastId: rows.at(-1)?.id ?? before.lastId, requestIds: [...requestIds] } };
}

/** @param {string} chatId @param {Seen} before */
export async function loadTurns(chatId, before) {
  const { rows, runs, seen } = await read(chatId, before);
  return { turns: turnsOfChat(rows, runs), seen };
}

/**
 * Gives `turns` only if the chat has a request that the page has not seen. The last message alone would not tell,
 * since a run that has waited adds its answer after later turns.
 *
 * @param {string} chatId @param {Seen} before
 * @returns {Promise<{ turns?: Turn[], seen: Seen }>}
 */
export async function lookForNewTurns(chatId, before) {
  const { seen } = await read(chatId, before, before.lastId);
  return seen.requestIds.length > before.requestIds.length ? loadTurns(chatId, before) : { seen };
}

/**
 * The loaded turns, of which those on the page stay as they are, with what only a live turn has.
 *
 * @param {Turn[]} loaded @param {Turn[]} shown
 */
export function keepingShown(loaded, shown) {
  /** @param {Turn[]} turns @param {Turn} turn */
  const lastOfRequest = (turns, { requestId }) => turns.findLast((other) => other.requestId === requestId);
  return loaded.map((turn) => (turn === lastOfRequest(loaded, turn) && lastOfRequest(shown, turn)) || turn);
}
