// Reads a run from its first frame to its last, across pauses, lost connections and restarts of its server.

import * as api from "../api/chats.js";
import { ApiError } from "../api/request.js";
import { applyFrame, hasEnded, withStoredCalls } from "./turns.js";

/** @import { Frame, StoredMessage, Turn } from "../types" */

/** How often a run that waits, or a server that is out of reach, is asked again. */
const POLL_MS = 1000;

const news = new EventTarget();

/** Has the runs that wait read again at once. */
export const lookAgain = () => news.dispatchEvent(new Event("news"));

/**
 * Fails if the run is gone, or is not this key's.
 *
 * @param {string} chatId
 * @param {Turn} known What it has by way of messages is replaced by what the run's frames say.
 * @param {AbortSignal} signal
 * @param {(turn: Turn) => void} onChange
 */
export async function follow(chatId, known, signal, onChange) {
  /** @type {Turn} */
  const start = { ...known, messages: [], status: "running" };
  /** @type {Frame[]} */
  let standing = [];
  let [turn, shown, last] = [start, start, -1];
  /** The calls and results that the chat had at the frame `at`. */
  let stored = { at: last, rows: /** @type {StoredMessage[]} */ ([]) };

  /** @param {Frame} frame */
  function read(frame) {
    if (frame.sequence_number === undefined) return;
    last = frame.sequence_number;
    if (frame.type === "event" && frame.props?.event === "interrupted") {
      standing = standing.filter(({ sequence_number = 0 }) => sequence_number < frame.props?.data.discard_from);
      turn = standing.reduce(applyFrame, start);
    } else {
      standing.push(frame);
      turn = applyFrame(turn, frame);
    }
  }
  /** @param {Turn} changed */
  function show(changed) {
    if (changed !== shown) onChange(withStoredCalls(changed, stored.rows));
    shown = changed;
  }
  /** Frames have no results, and no edited arguments. If this fails, the turn stays as they left it. */
  async function readCalls() {
    if (turn.status === "running" || stored.at === last || turn.messages.every(({ type }) => type !== "tool_call"))
      return;
    const rows = await api.toolMessages(chatId, known.requestId ?? "").catch(() => undefined);
    if (!rows) return;
    stored = { at: last, rows };
    onChange(withStoredCalls(turn, rows));
  }

  while (!signal.aborted) {
    try {
      for await (const frames of api.frames(known.requestId ?? "", last, signal)) {
        frames.forEach(read);
        show(turn);
      }
      await readCalls();
    } catch (error) {
      if (signal.aborted) break;
      if (error instanceof ApiError && [401, 403, 404].includes(error.status)) throw error;
      if (!hasEnded(turn) && !shown.isOffline) show({ ...(last < 0 ? known : turn), isOffline: true });
    }
    if (hasEnded(turn)) break;
    await nextLook();
  }
  return withStoredCalls(turn, stored.rows);
}

function nextLook() {
  return new Promise((resolve) => {
    const signal = AbortSignal.timeout(POLL_MS);
    signal.addEventListener("abort", resolve);
    news.addEventListener("news", resolve, { signal });
  });
}
