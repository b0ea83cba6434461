// The open chat: loading it, adding turns to it, and following and stopping their runs.

import { useEffect, useRef, useState } from "../../vendor/libraries.js";
import * as api from "../api/chats.js";
import { ApiError } from "../api/request.js";
import { reason } from "../format.js";
import { nameOf } from "./attachments.js";
import { draftOf, useDraftsOf } from "./drafts.js";
import { follow, lookAgain } from "./follow.js";
import { hasEnded, hasQuestion, questionOf, turnsOfChat } from "./turns.js";

/** @import { Question, Turn } from "../types" */
/**
 * @typedef {object} State
 * @property {string} [assistantId]
 * @property {string} [chatId]
 * @property {Turn[]} turns
 * @property {boolean} [loading]
 * @property {boolean} [sending] Whether the server has yet to accept a turn.
 * @property {string} [error]
 * @property {number} visits How often a chat has been opened.
 */

const TITLE_LENGTH = 80;

let turnsSent = 0;

/** The address names the open chat or the chosen assistant, so that a reload, a link and Back all work. */
export function address(/** @type {{ chat: string } | { assistant: string }} */ place) {
  return `#${new URLSearchParams(place)}`;
}

/**
 * @param {string} key Another key is another user, so the chat is loaded again.
 * @param {() => void} onStored Called when a turn has begun, and when it has ended.
 */
export function useConversation(key, onStored) {
  useDraftsOf(key);
  const [state, setState] = useState(/** @type {State} */ ({ turns: [], visits: 0 }));
  // Ends the page's reading of the open chat when another is opened. Its runs go on.
  const visit = useRef(new AbortController());
  // For a stop that comes before the run has an id.
  const unaccepted = useRef({ isStopped: false });

  /** @param {AbortSignal} signal @param {(state: State) => Partial<State>} change */
  const update = (signal, change) => signal.aborted || setState((old) => ({ ...old, ...change(old) }));
  /** @param {AbortSignal} signal @param {Turn} turn */
  const show = (signal, turn) =>
    update(signal, ({ turns }) => ({ turns: turns.map((old) => (old.key === turn.key ? turn : old)) }));

  async function open() {
    visit.current.abort();
    visit.current = new AbortController();
    const { signal } = visit.current;
    const place = new URLSearchParams(location.hash.slice(1));
    const chatId = place.get("chat") || undefined;
    setState(({ assistantId, visits }) => ({
      assistantId: chatId ? assistantId : place.get("assistant") || undefined,
      chatId,
      turns: [],
      loading: Boolean(chatId),
      visits: visits + 1,
    }));
    if (!chatId) return;
    try {
      const [chat, runs] = await Promise.all([api.chat(chatId), api.unendedRuns(chatId)]);
      const turns = turnsOfChat(await api.messages(chatId), runs);
      update(signal, () => ({ assistantId: chat.assistant_id, turns, loading: false }));
      for (const turn of turns) if (!hasEnded(turn)) watch(signal, chatId, turn);
    } catch (error) {
      update(signal, () => ({ assistantId: undefined, chatId: undefined, loading: false, error: reason(error) }));
    }
  }

  useEffect(() => {
    open();
    addEventListener("hashchange", open);
    return () => {
      removeEventListener("hashchange", open);
      visit.current.abort();
    };
  }, [key]);

  /** @param {AbortSignal} signal @param {string} chatId @param {Turn} turn */
  async function watch(signal, chatId, turn) {
    try {
      const ended = await follow(turn, signal, (changed) => show(signal, changed));
      // A run that was joined while its Create was at work had not said yet what the chat would keep as its input.
      if (!hasQuestion(ended) && !signal.aborted) {
        const first = await api.firstMessage(chatId, turn.requestId ?? "");
        if (first?.role === "user") show(signal, { ...ended, ...questionOf(first.props?.content) });
      }
    } catch (error) {
      const isGone = error instanceof ApiError && error.status === 404;
      // A run is kept for less long than its chat, and a tab may have slept through that time.
      const hasChat = isGone && (await api.chat(chatId).then(Boolean, () => false));
      if (hasChat && !signal.aborted) return open();
      const message = isGone ? "This chat has been deleted." : reason(error);
      update(signal, () => ({ chatId: undefined, turns: [], error: message }));
    }
    if (!signal.aborted) onStored();
  }

  /**
   * Returns once the server has accepted the turn. If it fails, the chat is as it was.
   *
   * @param {string} assistantId
   * @param {Question} question
   * @param {Turn} [replaced] The new turn takes the place of this one, and of all after it.
   */
  async function send(assistantId, { input, attachments }, replaced) {
    const { signal } = visit.current;
    const dropped = replaced ? state.turns.slice(state.turns.findIndex(({ key }) => key === replaced.key)) : [];
    /** @type {Turn} */
    const turn = { key: `sent-${++turnsSent}`, input, attachments, messages: [], status: "running" };
    const others = (/** @type {Turn[]} */ turns, /** @type {Turn[]} */ leftOut) =>
      turns.filter(({ key }) => leftOut.every((other) => other.key !== key));
    const pending = { isStopped: false };
    unaccepted.current = pending;
    update(signal, ({ turns }) => ({ turns: replaced ? turns : [...turns, turn], sending: true, error: undefined }));

    try {
      const replaceFrom = await firstStoredId(state.chatId ?? "", dropped);
      const { requestId, chatId } = await api.startRun({
        assistantId,
        chatId: state.chatId,
        question: turn,
        replaceFrom,
      });
      const accepted = { ...turn, requestId, replaceFrom };
      if (!state.chatId && !signal.aborted) {
        history.replaceState(null, "", address({ chat: chatId }));
        draftOf(undefined).moveTo(chatId);
      }
      update(signal, ({ turns }) => {
        return { assistantId, chatId, turns: [...others(turns, [...dropped, turn]), accepted], sending: false };
      });
      const unwanted = [...dropped.filter((old) => !hasEnded(old)), ...(pending.isStopped ? [accepted] : [])];
      for (const each of unwanted) stopRun(each);
      // A chat that has no title is listed under its id, so a failure here costs nothing.
      const titled = state.chatId ? Promise.resolve() : api.renameChat(chatId, titleOf(turn)).catch(() => {});
      titled.then(onStored).then(() => watch(signal, chatId, accepted));
    } catch (error) {
      update(signal, ({ turns }) => ({ turns: others(turns, [turn]), sending: false }));
      throw error;
    }
  }

  /** Ends one turn's run, even if it waits. What it has produced stays in the chat. @param {Turn} turn */
  async function stopRun({ requestId }) {
    // The route fails only if reading the run does too, and that is shown.
    if (requestId) await api.stop(requestId).then(lookAgain, () => {});
  }

  const running = state.turns.filter(({ status }) => status === "running");
  function stop() {
    unaccepted.current.isStopped = true;
    running.forEach(stopRun);
  }

  return { ...state, running: running.length > 0 || Boolean(state.sending), send, stop, stopRun };
}

/** A turn that failed early may have stored nothing. @param {string} chatId @param {Turn[]} turns */
async function firstStoredId(chatId, turns) {
  for (const { replaceFrom, requestId = "" } of turns) {
    const id = replaceFrom ?? (await api.firstMessage(chatId, requestId))?.id;
    if (id !== undefined) return id;
  }
}

/** @param {Question} question */
function titleOf({ input, attachments }) {
  return [...(input || attachments.map(nameOf).join(", "))].slice(0, TITLE_LENGTH).join("");
}
