// The middle of the page: the open chat's turns, or its welcome, and the composer.

import { html, useEffect, useLayoutEffect, useRef } from "../../vendor/libraries.js";
import { reason } from "../format.js";
import { nameOf } from "./attachments.js";
import { Composer } from "./composer.js";
import { useDraft } from "./drafts.js";
import { isComposing } from "./keyboard.js";
import { MovedOn } from "./stored.js";
import { Transcript, Welcome } from "./transcript.js";

/** @import { Assistant, Question, Turn } from "../types" */

/**
 * @param {object} props
 * @param {ReturnType<typeof import("./conversation.js").useConversation>} props.chat
 * @param {string} [props.assistantId] Who is asked. Nothing can be sent without one.
 * @param {Assistant} props.assistant What an empty chat shows.
 * @param {Turn} [props.traced] The turn whose trace is open.
 * @param {(turn: Turn) => void} props.onTrace
 * @param {() => void} [props.onSend] Called when a turn is sent.
 */
export function ChatPane({ chat, assistantId, assistant, traced, onTrace, onSend }) {
  const draft = useDraft(chat.chatId);
  const box = useRef(/** @type {HTMLTextAreaElement | null} */ (null));
  const focusBox = () => box.current?.focus();
  useEffect(() => {
    if (document.activeElement === document.body) focusBox();
  }, [chat.visits]);
  useEscape(box, chat.running ? chat.stop : undefined);
  useReturn(chat.catchUp);

  const ready = Boolean(assistantId) && !chat.loading && !chat.running;
  /** @param {Question} question @param {Turn} [replaced] */
  function ask(question, replaced) {
    onSend?.();
    return chat.send(assistantId ?? "", question, replaced);
  }

  /** What is not accepted goes into the box, before anything that has been typed since. */
  async function send(/** @type {Pick<typeof draft, "text" | "attachments">} */ { text, attachments }) {
    try {
      await ask({ input: text.trim(), attachments: attachments.map(({ part }) => part) });
      draft.save();
    } catch (error) {
      putBack({ text, attachments }, error);
    }
  }

  /** @param {Pick<typeof draft, "text" | "attachments">} unsent @param {unknown} error */
  function putBack({ text, attachments }, error) {
    draft.change({
      text: [text, draft.text].filter(Boolean).join("\n"),
      attachments: [...attachments, ...draft.attachments],
      problem: `Not sent: ${reason(error)}`,
    });
  }

  /** @param {Turn} turn @param {Question} question */
  async function replace(turn, question) {
    draft.change({ problem: "" });
    try {
      await ask(question, turn);
    } catch (error) {
      if (!(error instanceof MovedOn)) throw error;
      // An edit stays in its form, unless that has gone with its turn.
      const isLost = question !== turn && error.turns.every(({ key }) => key !== turn.key);
      const { input, attachments } = isLost ? question : { input: "", attachments: [] };
      putBack({ text: input, attachments: attachments.map((part) => ({ name: nameOf(part), size: 0, part })) }, error);
    }
  }

  /** @param {string} text */
  function suggest(text) {
    if (!ready) return;
    draft.change({ problem: "" });
    send({ text, attachments: [] });
    focusBox();
  }

  /** @type {import("./transcript.js").TurnActions} */
  const actions = {
    ready,
    trace: onTrace,
    replace,
    stop: chat.stopRun,
    focusBox,
  };
  const content =
    chat.turns.length > 0 || chat.loading
      ? html`<${Transcript} key=${chat.visits} turns=${chat.turns} traced=${traced} actions=${actions} />`
      : html`<${Welcome} assistant=${assistant} onAsk=${suggest} />`;
  return html`
    ${content}
    <${Composer}
      draft=${draft} box=${box} ready=${ready} running=${chat.running}
      onSend=${() => send(draft.take())} onStop=${chat.stop}
    />`;
}

/**
 * Calls `action` on an Escape anywhere on the page, unless that is for a dialog, another field or an input method.
 *
 * @param {{ current: Element | null }} box @param {(() => void) | undefined} action
 */
function useEscape(box, action) {
  useLayoutEffect(() => {
    /** @param {KeyboardEvent} event */
    function onKeyDown(event) {
      if (event.key !== "Escape" || event.defaultPrevented || event.repeat || isComposing(event)) return;
      const { target } = event;
      const isInField = target !== box.current && target instanceof Element && target.matches("input, textarea");
      if (!isInField && !document.querySelector("dialog[open]")) action?.();
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, [action]);
}

/** Calls `action` when the reader comes back to the tab, unless that could take an open edit away. @param {() => void} action */
function useReturn(action) {
  useLayoutEffect(() => {
    const listening = new AbortController();
    const onReturn = () => document.hidden || document.querySelector(".editor") || action();
    addEventListener("focus", onReturn, { signal: listening.signal });
    document.addEventListener("visibilitychange", onReturn, { signal: listening.signal });
    return () => listening.abort();
  }, [action]);
}
