import { html, useLayoutEffect, useRef, useState } from "../../vendor/libraries.js";
import * as api from "../api/chats.js";
import { ChatApproval } from "../approvals/in-chat.js";
import { contentText, duration, reason, show } from "../format.js";
import { Code, Fold, Icon, useLoaded } from "../ui.js";
import { lookAgain } from "./follow.js";
import { useFocusFallback } from "./keyboard.js";
import { Link } from "./markdown.js";
import { Card, MessageView } from "./message.js";
import { QuestionView } from "./question.js";
import { hasEnded, hasQuestion } from "./turns.js";

/** @import { Assistant, Message, Question, Turn } from "../types" */
/**
 * @typedef {object} TurnActions
 * @property {boolean} ready Whether a turn can be sent now.
 * @property {(turn: Turn) => void} trace
 * @property {(turn: Turn, question: Question) => Promise<void>} replace Fails if the server does not accept it.
 * @property {(turn: Turn) => void} stop
 * @property {() => void} focusBox
 */

/** What the server says of a stop that has no other cause. */
const PLAIN_STOP = "the run was cancelled";

const CUT_SHORT = new Map([
  ["length", "The answer was cut off at the token limit."],
  ["content_filter", "The answer was cut off by the provider's content filter."],
]);

/** How near the end, in pixels, a reader still counts as following it. */
const FOLLOW_MARGIN = 48;

/** @param {{ turns: Turn[], traced?: Turn, actions: TurnActions }} props */
export function Transcript({ turns, traced, actions }) {
  const scroller = useRef(/** @type {HTMLElement | null} */ (null));
  const following = useRef(true);
  const lastTop = useRef(0);
  function onScroll() {
    const { scrollHeight = 0, scrollTop = 0, clientHeight = 0 } = scroller.current ?? {};
    // The end may have moved on since the page scrolled to it, so only a move upwards stops the following.
    const isNearEnd = scrollHeight - scrollTop - clientHeight < FOLLOW_MARGIN;
    following.current = isNearEnd || (following.current && scrollTop >= lastTop.current);
    lastTop.current = scrollTop;
  }
  /** What a reader unfolds must stay where it is. @param {MouseEvent} event */
  function onClick({ target }) {
    if (target instanceof Element && target.closest("summary")) following.current = false;
  }
  useLayoutEffect(() => {
    following.current = true;
  }, [turns.at(-1)?.key]);
  // An approval or an image grows after it is drawn, and the composer takes room as it fills.
  useLayoutEffect(() => {
    const log = scroller.current;
    if (!log) return;
    const observer = new ResizeObserver(() => following.current && log.scrollTo({ top: log.scrollHeight }));
    for (const element of [log, ...log.children]) observer.observe(element);
    return () => observer.disconnect();
  }, []);

  const view = (/** @type {Turn} */ turn) => html`
    <${TurnView} key=${turn.key} turn=${turn} isLast=${turn === turns.at(-1)} traced=${turn === traced} actions=${actions} />`;
  return html`
    <div
      class="transcript" role="log" aria-label="Chat" aria-busy=${turns.some(({ status }) => status === "running")}
      tabindex="0" ref=${scroller} onScroll=${onScroll} onClick=${onClick}
    >
      <div>${turns.map(view)}</div>
    </div>`;
}

/** @param {{ turn: Turn, isLast: boolean, traced: boolean, actions: TurnActions }} props */
function TurnView({ turn, isLast, traced, actions }) {
  const [problem, setProblem] = useState("");
  function askAgain() {
    if (!actions.ready) return;
    setProblem("");
    actions.replace(turn, turn).catch((error) => setProblem(`Not sent: ${reason(error)}`));
  }
  const edit = (/** @type {Question} */ question) => actions.replace(turn, question);

  const live = turn.status === "running";
  const cites = turn.messages.some(({ props }) => typeof props.content === "string" && props.content.includes("#ref:"));
  const message = (/** @type {Message} */ message) =>
    message.approvalId
      ? html`<${ChatApproval} key=${message.key} id=${message.approvalId} revision=${`${turn.status} ${turn.pauses}`} onDecided=${lookAgain} />`
      : html`<${MessageView} message=${message} live=${live} />`;
  const again = isLast && hasEnded(turn) && hasQuestion(turn) ? askAgain : undefined;
  return html`
    <article class="turn" data-status=${turn.status} ref=${useFocusFallback(actions.focusBox)}>
      ${hasQuestion(turn) && html`<${QuestionView} question=${turn} ready=${actions.ready} onEdit=${edit} />`}
      ${turn.messages.map(message)}
      ${turn.next !== undefined && html`<${Card} kind="Data from Next" data=${turn.next} />`}
      ${!live && cites && turn.requestId && html`<${Sources} requestId=${turn.requestId} />`}
      <${Ending} turn=${turn} />
      ${problem && html`<p class="notice bad" role="alert">${problem}</p>`}
      ${turn.isOffline && html`<p class="loading" role="status"><span class="spinner" />Reconnecting…</p>`}
      ${live ? html`<span class="pulse" />` : html`<${Summary} turn=${turn} traced=${traced} actions=${actions} onAgain=${again} />`}
    </article>`;
}

/** Why a turn has no whole answer. @param {{ turn: Turn }} props */
function Ending({ turn }) {
  const { status, error, stack, finishReason = "" } = turn;
  if (status === "error") {
    return html`
      <div class="notice bad" role="alert">
        <p>${error}</p>
        ${stack && html`<${Fold} label="Stack"><${Code} text=${stack} /><//>`}
      </div>`;
  }
  const stopped = error && error !== PLAIN_STOP ? `Stopped: ${error}.` : "Stopped before the answer was complete.";
  const text = status === "cancelled" ? stopped : CUT_SHORT.get(finishReason);
  if (text) return html`<p class="notice unfinished">${text}</p>`;
  if (status !== "completed" || turn.next !== undefined || turn.messages.some(isOutput)) return null;
  // A reopened turn has no time, and may have given data from Next, which is not stored.
  return html`<p class="hint">${turn.durationMs === undefined ? "No output was stored." : "No output."}</p>`;
}

/** @param {Message} message */
const isOutput = ({ type, props }) => (type === "text" ? contentText(props.content).trim() !== "" : type !== "loading");

/** @param {{ requestId: string }} props */
function Sources({ requestId }) {
  const { value: references = [] } = useLoaded(() => api.references(requestId), [requestId]);
  const items = references.map(
    ({ index, title, url }) => html`<li value=${index}><${Link} href=${url}>${title || url}<//></li>`,
  );
  return html`<ol class="sources" aria-label="Sources">${items}</ol>`;
}

/** @param {{ turn: Turn, traced: boolean, actions: TurnActions, onAgain?: () => void }} props */
function Summary({ turn, traced, actions, onAgain }) {
  const { requestId, status, finishReason, durationMs, usage } = turn;
  const facts = [durationMs !== undefined && duration(durationMs), usage && `${usage.total_tokens} tokens`];
  const again = html`
    <button type="button" class="quiet" aria-disabled=${!actions.ready} onClick=${onAgain}>
      <${Icon} name="replay" />${status === "completed" && !finishReason ? "Regenerate" : "Retry"}
    </button>`;
  function cancel() {
    actions.stop(turn);
    actions.focusBox();
  }
  const trace = html`
    <button type="button" class="quiet" aria-pressed=${traced} onClick=${() => actions.trace(turn)}>
      <${Icon} name="trace" />Trace
    </button>`;
  return html`
    <footer ref=${useFocusFallback(actions.focusBox)}>
      ${onAgain && again}
      ${status === "waiting" && html`<button type="button" class="quiet" onClick=${cancel}><${Icon} name="close" />Cancel the run</button>`}
      ${requestId && trace}
      <span>${facts.filter(Boolean).join(" · ")}</span>
    </footer>`;
}

/** What an empty chat shows. @param {{ assistant: Assistant, onAsk: (text: string) => void }} props */
export function Welcome({ assistant: { assistant_id, name, description, placeholder }, onAsk }) {
  const suggestion = (/** @type {string} */ text) =>
    html`<button type="button" onClick=${() => onAsk(text)}>${show(text)}</button>`;
  return html`
    <div class="welcome">
      <h2>${placeholder?.title || name || assistant_id}</h2>
      <p>${placeholder?.description || description}</p>
      <div class="suggestions">${placeholder?.prompts?.map(suggestion)}</div>
    </div>`;
}
