// What an open row of the timeline shows.

import { html, useLayoutEffect, useRef, useState } from "../../vendor/libraries.js";
import { count, show } from "../format.js";
import { Code, Fold } from "../ui.js";
import { conversationOf } from "./model-request.js";

/** @import { Cut, Span } from "../types" */

const LINES_AT_ONCE = 500;

/** @param {{ span: Span }} props */
export function SpanDetails({ span: { kind, name, input, output, error, stack, logs = [], attributes, cut } }) {
  const facts = Object.entries({ ...(kind === "fetch" && { request: name }), ...attributes });
  const messages = kind === "model" && input ? conversationOf(input) : [];
  /** @type {(label: string, value: unknown, open: boolean) => unknown} */
  const part = (label, value, open) =>
    value !== undefined && html`<${Fold} label=${label} open=${open}><${Code} text=${show(value)} /><//>`;
  // A stack begins with its message, which `afterTool` or the host may have put in other words.
  const failure = error && stack?.includes(error) ? [stack] : [error, stack].filter(Boolean);
  return html`
    <div class="span-details">
      ${failure.map((text) => html`<p class="notice bad">${text}</p>`)}
      <dl class="facts">
        ${facts.map(([fact, value]) => value !== null && html`<div><dt>${fact}</dt><dd>${show(value)}</dd></div>`)}
      </dl>
      <${Lines} label="Logs" lines=${logs.map(({ level, text }) => ({ label: level, text }))} />
      ${cut && html`<p class="hint">${cutText(cut)}</p>`}
      <${Lines} label="Conversation" lines=${messages} />
      ${part(messages.length > 0 ? "Request" : "Input", input, kind === "tool")}
      ${part("Output", output, messages.length === 0)}
    </div>`;
}

/** Empty if nothing was cut. @param {Cut} cut */
export function cutText({ spans, logs }) {
  const parts = [spans > 0 && count(spans, "more span"), logs > 0 && count(logs, "more log line")].filter(Boolean);
  return parts.length > 0 ? `${parts.join(" and ")} ${spans + logs === 1 ? "was" : "were"} cut.` : "";
}

/** Texts with a word before each. A loop can log tens of thousands. @param {{ label: string, lines: { label: string, text: string }[] }} props */
export function Lines({ label, lines }) {
  const [shown, setShown] = useState(LINES_AT_ONCE);
  const list = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    if (shown === LINES_AT_ONCE) return;
    list.current?.focus();
    list.current?.children[shown - LINES_AT_ONCE]?.scrollIntoView({ block: "nearest" });
  }, [shown]);
  if (lines.length === 0) return null;
  const more = html`
    <button type="button" class="quiet" onClick=${() => setShown(shown + LINES_AT_ONCE)}>
      Show more (${(lines.length - shown).toLocaleString()} left)
    </button>`;
  return html`
    <ol class="lines" aria-label=${label} tabindex="0" ref=${list}>
      ${lines.slice(0, shown).map(({ label, text }) => html`<li data-label=${label}><b>${label}</b><span>${text}</span></li>`)}
    </ol>
    ${shown < lines.length && more}`;
}
