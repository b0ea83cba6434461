// Reads a run from its first frame to its last, across pauses, lost connections and restarts of its server.

import * as api from "../api/chats.js";
import { ApiError } from "../api/request.js";
import { applyFrame, hasEnded } from "./turns.js";

/** @import { Frame, Turn } from "../types" */

/** How often a run that waits, or a server that is out of reach, is asked again. */
const POLL_MS = 1000;

const news = new EventTarget();

/** Has the runs that wait read again at once. */
export const lookAgain = () => news.dispatchEvent(new Event("news"));

/**
 * Fails if the run is gone, or is not this key's.
 *
 * @param {Turn} known What it has by way of messages is replaced by what the run's frames say.
 * @param {AbortSignal} signal
 * @param {(turn: Turn) => void} onChange
 */
export async function follow(known, signal, onChange) {
  /** @type {Turn} */
  const start = { ...known, messages: [], status: "running" };
  /** @type {Frame[]} */
  let standing = [];
  let [turn, shown, last] = [start, start, -1];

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
    if (changed !== shown) onChange(changed);
    shown = changed;
  }

  while (!signal.aborted) {
    try {
      for await (const frames of api.frames(known.requestId ?? "", last, signal)) {
        frames.forEach(read);
        show(turn);
      }
    } catch (error) {
      if (signal.aborted) break;
      if (error instanceof ApiError && [401, 403, 404].includes(error.status)) throw error;
      if (!hasEnded(turn) && !shown.isOffline) show({ ...(last < 0 ? known : turn), isOffline: true });
    }
    if (hasEnded(turn)) break;
    await nextLook();
  }
  return turn;
}

function nextLook() {
  return new Promise((resolve) => {
    const signal = AbortSignal.timeout(POLL_MS);
    signal.addEventListener("abort", resolve);
    news.addEventListener("news", resolve, { signal });
  });
}
