// The open chat: loading it, adding a turn to it and stopping that turn.

import { useEffect, useRef, useState } from "../../vendor/libraries.js";
import * as api from "../api/chats.js";
import { reason } from "../format.js";
import { applyFrame, turnsOfHistory } from "./turns.js";

/** @import { Turn } from "../types" */
/** @typedef {{ assistantId?: string, chatId?: string, turns: Turn[], loading?: boolean, error?: string }} State */

const TITLE_LENGTH = 80;

/** The address names the open chat or the chosen assistant, so that a reload, a link and Back all work. */
export function address(/** @type {{ chat: string } | { assistant: string }} */ place) {
  return `#${new URLSearchParams(place)}`;
}

/**
 * @param {string} key Another key is another user, so the chat is loaded again.
 * @param {() => void} onStored Called when a turn has been stored.
 */
export function useConversation(key, onStored) {
  const [state, setState] = useState(/** @type {State} */ ({ turns: [] }));
  // Ends all that belongs to the open chat, a running turn included, when another is opened.
  const visit = useRef(new AbortController());

  async function open() {
    visit.current.abort();
    visit.current = new AbortController();
    const { signal } = visit.current;
    const place = new URLSearchParams(location.hash.slice(1));
    const chatId = place.get("chat");
    if (!chatId) return setState({ assistantId: place.get("assistant") || undefined, turns: [] });
    setState(({ assistantId }) => ({ assistantId, chatId, turns: [], loading: true }));
    const loaded = await load(chatId);
    if (!signal.aborted) setState(loaded);
  }

  useEffect(() => {
    open();
    addEventListener("hashchange", open);
    return () => removeEventListener("hashchange", open);
  }, [key]);

  /** @param {string} assistantId @param {string} text */
  async function send(assistantId, text) {
    const { signal } = visit.current;
    const earlier = state.turns;
    let { chatId } = state;
    /** @type {Turn} */
    let turn = { input: text, messages: [], status: "running" };
    const show = () => signal.aborted || setState({ assistantId, chatId, turns: [...earlier, turn] });

    show();
    try {
      for await (const frames of api.ask({ assistantId, chatId, text, signal })) {
        chatId ??= frames.find((frame) => frame.props?.event === "stream_start")?.props?.data.chat_id;
        turn = frames.reduce(applyFrame, turn);
        show();
      }
      if (turn.status === "running") throw new Error("The connection closed before the answer was complete.");
    } catch (error) {
      turn = { ...turn, status: "error", error: reason(error) };
      show();
    }
    // A chat that has no title is listed under its assistant's name, so a failure here costs nothing.
    if (chatId && !state.chatId)
      await api.renameChat(chatId, [...text].slice(0, TITLE_LENGTH).join("")).catch(() => {});
    onStored();
  }

  useEffect(() => {
    if (state.chatId) history.replaceState(null, "", address({ chat: state.chatId }));
  }, [state.chatId]);

  /** Ends the running turn. What it has produced stays in the chat. */
  async function stop() {
    const requestId = state.turns.at(-1)?.requestId;
    // The route fails only if the run has just ended, or if the stream is about to fail too.
    if (requestId) await api.stop(requestId).catch(() => {});
  }

  return { ...state, running: state.turns.at(-1)?.status === "running", send, stop };
}

/** @param {string} chatId @returns {Promise<State>} */
async function load(chatId) {
  try {
    const [chat, rows] = await Promise.all([api.chat(chatId), api.messages(chatId)]);
    return { assistantId: chat.assistant_id, chatId, turns: turnsOfHistory(rows) };
  } catch (error) {
    return { turns: [], error: reason(error) };
  }
}
