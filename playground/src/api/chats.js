// The routes of chats and their turns.

import { json, request } from "./request.js";

/** @import { Chat, Chunk, Reference, StoredMessage } from "../types" */

const MESSAGES_PER_PAGE = 1000;

/** @param {string} chatId */
const session = (chatId) => `chat/sessions/${encodeURIComponent(chatId)}`;

/** @param {number} page @returns {Promise<{ data: Chat[], pagecount: number }>} */
export const chats = (page) => json("GET", `chat/sessions?pagesize=50&page=${page}`);

/** @param {string} chatId @returns {Promise<Chat>} */
export const chat = (chatId) => json("GET", session(chatId));

/** @param {string} chatId @param {string} title */
export const renameChat = (chatId, title) => json("PUT", session(chatId), { title });

/** @param {string} chatId */
export const deleteChat = (chatId) => json("DELETE", session(chatId));

/** @param {string} chatId */
export async function messages(chatId) {
  /** @type {StoredMessage[]} */
  const all = [];
  for (;;) {
    const before = all[0] ? `&before_id=${all[0].id}` : "";
    const page = await json("GET", `${session(chatId)}/messages?limit=${MESSAGES_PER_PAGE}${before}`);
    all.unshift(...page.messages);
    if (page.messages.length < MESSAGES_PER_PAGE) return all;
  }
}

/** @param {string} requestId @returns {Promise<Reference[]>} */
export const references = async (requestId) => (await json("GET", `chat/references/${requestId}`)).references ?? [];

/** @param {string} requestId */
export const stop = (requestId) =>
  json("POST", `chat/completions/${requestId}/append`, { type: "force", messages: [] });

/**
 * Sends a message, and yields the CUI frames of the answer in the batches in which they arrive.
 *
 * @param {{ assistantId: string, chatId?: string, text: string, signal: AbortSignal }} question
 * @returns {AsyncGenerator<Chunk[]>}
 */
export async function* ask({ assistantId, chatId, text, signal }) {
  const query = new URLSearchParams({ accept: "cui-web", ...(chatId && { chat_id: chatId }) });
  const body = { model: assistantId, stream: true, messages: [{ role: "user", content: text }] };
  const response = await request("POST", `chat/completions?${query}`, { body, signal });
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let piece = await reader?.read(); piece && !piece.done; piece = await reader?.read()) {
    const lines = (unfinished + piece.value).split("\n");
    unfinished = lines.pop() ?? "";
    yield lines.filter((line) => line.startsWith("data: ")).map((line) => JSON.parse(line.slice("data: ".length)));
  }
}
