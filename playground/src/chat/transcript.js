import { html, useLayoutEffect, useRef } from "../../vendor/libraries.js";
import * as api from "../api/chats.js";
import { duration, show } from "../format.js";
import { Code, Fold, Icon, useLoaded } from "../ui.js";
import { Link } from "./markdown.js";
import { Card, MessageView } from "./message.js";

/** @import { Assistant, Turn } from "../types" */

/** How near the end, in pixels, a reader still counts as following it. */
const FOLLOW_MARGIN = 48;

/** @param {{ turns: Turn[], traced?: Turn, onTrace: (turn: Turn) => void }} props */
export function Transcript({ turns, traced, onTrace }) {
  const scroller = useRef(/** @type {HTMLElement | null} */ (null));
  const following = useRef(true);
  const onScroll = () => {
    const { scrollHeight = 0, scrollTop = 0, clientHeight = 0 } = scroller.current ?? {};
    following.current = scrollHeight - scrollTop - clientHeight < FOLLOW_MARGIN;
  };
  useLayoutEffect(() => {
    following.current = true;
  }, [turns.length]);
  useLayoutEffect(() => {
    if (following.current) scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
  }, [turns]);

  const busy = turns.at(-1)?.status === "running";
  return html`
    <div
      class="transcript" role="log" aria-label="Chat" aria-busy=${busy} tabindex="0"
      ref=${scroller} onScroll=${onScroll}
    >
      ${turns.map((turn) => html`<${TurnView} turn=${turn} traced=${turn === traced} onTrace=${onTrace} />`)}
    </div>`;
}

/** @param {{ turn: Turn, traced: boolean, onTrace: (turn: Turn) => void }} props */
function TurnView({ turn, traced, onTrace }) {
  const live = turn.status === "running";
  const cites = turn.messages.some(({ props }) => typeof props.content === "string" && props.content.includes("#ref:"));
  return html`
    <article class="turn">
      ${turn.input && html`<p class="input">${turn.input}</p>`}
      ${turn.messages.map((message) => html`<${MessageView} message=${message} live=${live} />`)}
      ${turn.next !== undefined && html`<${Card} kind="Data from Next" data=${turn.next} />`}
      ${!live && cites && turn.requestId && html`<${Sources} requestId=${turn.requestId} />`}
      ${turn.status === "error" && html`<${Failure} turn=${turn} />`}
      ${live ? html`<span class="pulse" />` : html`<${Summary} turn=${turn} traced=${traced} onTrace=${onTrace} />`}
    </article>`;
}

/** @param {{ turn: Turn }} props */
function Failure({ turn: { error, stack } }) {
  return html`
    <div class="notice bad" role="alert">
      <p>${error}</p>
      ${stack && html`<${Fold} label="Stack"><${Code} text=${stack} /><//>`}
    </div>`;
}

/** @param {{ requestId: string }} props */
function Sources({ requestId }) {
  const { value: references = [] } = useLoaded(() => api.references(requestId), [requestId]);
  const items = references.map(
    ({ index, title, url }) => html`<li value=${index}><${Link} href=${url}>${title || url}<//></li>`,
  );
  return html`<ol class="sources" aria-label="Sources">${items}</ol>`;
}

/** @param {{ turn: Turn, traced: boolean, onTrace: (turn: Turn) => void }} props */
function Summary({ turn, traced, onTrace }) {
  const { requestId, status, durationMs, usage } = turn;
  const facts = [
    status === "cancelled" && "Stopped",
    durationMs !== undefined && duration(durationMs),
    usage && `${usage.total_tokens} tokens`,
  ];
  const button = html`
    <button type="button" class="quiet" aria-pressed=${traced} onClick=${() => onTrace(turn)}>
      <${Icon} name="trace" />Trace
    </button>`;
  return html`<footer>${requestId && button}<span>${facts.filter(Boolean).join(" · ")}</span></footer>`;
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
