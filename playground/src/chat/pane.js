// The middle of the page: the open chat's turns, or its welcome, and the composer.

import { html, useEffect, useLayoutEffect, useRef } from "../../vendor/libraries.js";
import { reason } from "../format.js";
import { Composer } from "./composer.js";
import { useDraft } from "./drafts.js";
import { isComposing } from "./keyboard.js";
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
      draft.change({
        text: [text, draft.text].filter(Boolean).join("\n"),
        attachments: [...attachments, ...draft.attachments],
        problem: `Not sent: ${reason(error)}`,
      });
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
    replace: (turn, question) => ask(question, turn),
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
