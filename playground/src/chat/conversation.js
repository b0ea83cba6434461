// The open chat: loading it, adding turns to it, and following and stopping their runs.

import { useEffect, useRef, useState } from "../../vendor/libraries.js";
import * as api from "../api/chats.js";
import { hasStatus } from "../api/request.js";
import { reason } from "../format.js";
import { nameOf } from "./attachments.js";
import { draftOf, useDraftsOf } from "./drafts.js";
import { follow, lookAgain } from "./follow.js";
import { keepingShown, loadTurns, lookForNewTurns, MovedOn, NOTHING_SEEN } from "./stored.js";
import { hasEnded, hasQuestion, questionOf } from "./turns.js";

/** @import { Question, Turn } from "../types" */
/** @import { Seen } from "./stored.js" */
/**
 * @typedef {object} State
 * @property {string} [assistantId]
 * @property {string} [chatId]
 * @property {Turn[]} turns
 * @property {Seen} seen
 * @property {boolean} [loading]
 * @property {boolean} [sending] Whether the server has yet to accept a turn.
 * @property {string} [error]
 * @property {number} visits How often a chat has been opened.
 */

const TITLE_LENGTH = 80;
const DELETED = "This chat has been deleted.";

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
  const [state, setState] = useState(/** @type {State} */ ({ turns: [], seen: NOTHING_SEEN, visits: 0 }));
  // Ends the page's reading of the open chat when another is opened. Its runs go on.
  const visit = useRef(new AbortController());
  // For a stop that comes before the run has an id.
  const unaccepted = useRef({ isStopped: false });
  // Counts the looks for new turns, of which only the latest may change the page.
  const looks = useRef(0);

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
      seen: NOTHING_SEEN,
      loading: Boolean(chatId),
      visits: visits + 1,
    }));
    if (!chatId) return;
    try {
      const [chat, { turns, seen }] = await Promise.all([api.chat(chatId), loadTurns(chatId, NOTHING_SEEN)]);
      update(signal, () => ({ assistantId: chat.assistant_id, turns, seen, loading: false }));
      for (const turn of turns) if (!hasEnded(turn)) watch(signal, chatId, turn);
    } catch (error) {
      const message = hasStatus(error, 404) ? DELETED : reason(error);
      update(signal, () => ({ assistantId: undefined, chatId: undefined, loading: false, error: message }));
    }
  }

  /** Shows what another tab or client has added, and gives the chat's turns if there was any. @param {string} chatId */
  async function showNewTurns(chatId) {
    const [{ signal }, look] = [visit.current, ++looks.current];
    const { turns: loaded, seen } = await lookForNewTurns(chatId, state.seen).catch((error) => {
      throw hasStatus(error, 404) ? new Error(DELETED) : error;
    });
    const turnsNow = loaded && keepingShown(loaded, state.turns);
    if (look !== looks.current) return turnsNow;
    update(signal, ({ turns }) => ({ seen, turns: loaded ? keepingShown(loaded, turns) : turns }));
    const added = loaded?.filter(({ requestId }) => state.turns.every((old) => old.requestId !== requestId));
    for (const turn of added ?? []) if (!hasEnded(turn)) watch(signal, chatId, turn);
    return turnsNow;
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
      const ended = await follow(chatId, turn, signal, (changed) => show(signal, changed));
      // A run that was joined while its Create was at work had not said yet what the chat would keep as its input.
      if (!hasQuestion(ended) && !signal.aborted) {
        const first = await api.firstMessage(chatId, turn.requestId ?? "");
        if (first?.role === "user") show(signal, { ...ended, ...questionOf(first.props?.content) });
      }
    } catch (error) {
      const isGone = hasStatus(error, 404);
      // A run is kept for less long than its chat, and a tab may have slept through that time.
      const hasChat = isGone && (await api.chat(chatId).then(Boolean, () => false));
      if (hasChat && !signal.aborted) return open();
      const message = isGone ? DELETED : reason(error);
      update(signal, () => ({ chatId: undefined, turns: [], seen: NOTHING_SEEN, error: message }));
    }
    if (!signal.aborted) onStored();
  }

  /**
   * Returns once the server has accepted the turn. If it fails, the chat is as it was, or as `MovedOn` says.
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
      const turnsNow = state.chatId && (await showNewTurns(state.chatId));
      if (turnsNow) throw new MovedOn(turnsNow);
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
      update(signal, ({ turns, seen }) => ({
        assistantId,
        chatId,
        turns: [...others(turns, [...dropped, turn]), accepted],
        seen: { ...seen, requestIds: [...seen.requestIds, requestId] },
        sending: false,
      }));
      const unwanted = [...dropped.filter((old) => !hasEnded(old)), ...(pending.isStopped ? [accepted] : [])];
      for (const each of unwanted) stopRun(each);
      // A chat that has no title is listed under its id, so a failure here costs nothing.
      const first = dropped.length === state.turns.length ? replaced : undefined;
      const titled = state.chatId ? retitle(chatId, first, turn) : api.renameChat(chatId, titleOf(turn));
      titled
        .catch(() => {})
        .then(onStored)
        .then(() => watch(signal, chatId, accepted));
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

  const isBusy = running.length > 0 || Boolean(state.sending);
  function catchUp() {
    // A failure is shown by the next send, which looks again.
    if (state.chatId && !state.loading && !isBusy) showNewTurns(state.chatId).catch(() => {});
  }

  return { ...state, running: isBusy, send, stop, stopRun, catchUp };
}

/** A turn that failed early may have stored nothing. @param {string} chatId @param {Turn[]} turns */
async function firstStoredId(chatId, turns) {
  for (const { replaceFrom, requestId = "" } of turns) {
    const id = replaceFrom ?? (await api.firstMessage(chatId, requestId))?.id;
    if (id !== undefined) return id;
  }
}

/**
 * A title that is the first question changes with it.
 *
 * @param {string} chatId @param {Question | undefined} first Given if it has been replaced. @param {Question} edited
 */
async function retitle(chatId, first, edited) {
  if (!first || titleOf(first) === titleOf(edited)) return;
  if ((await api.chat(chatId)).title === titleOf(first)) await api.renameChat(chatId, titleOf(edited));
}

/** @param {Question} question */
function titleOf({ input, attachments }) {
  return [...(input || attachments.map(nameOf).join(", "))].slice(0, TITLE_LENGTH).join("");
}
