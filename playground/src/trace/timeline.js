// A run's spans as rows on one time axis. A row opens to show what went in and what came out.

import { html, useState } from "../../vendor/libraries.js";
import { contentText, duration, show } from "../format.js";
import { Code, Fold, Icon } from "../ui.js";

/** @import { Fields, Span } from "../types" */

/** @param {{ spans: Span[] }} props */
export function Timeline({ spans }) {
  const total = spans.reduce((end, span) => Math.max(end, span.start_us + span.duration_us), 1);
  return html`
    <ol class="timeline" aria-label="Timeline">
      ${inTreeOrder(spans).map(({ span, depth }) => html`<${Row} span=${span} depth=${depth} total=${total} />`)}
    </ol>`;
}

/** Spans are listed as they began, which mixes the children of concurrent ones. @param {Span[]} spans */
function inTreeOrder(spans) {
  /** @type {(parent: number | null, depth: number) => { span: Span, depth: number }[]} */
  const below = (parent, depth) =>
    spans.filter((span) => span.parent === parent).flatMap((span) => [{ span, depth }, ...below(span.id, depth + 1)]);
  return below(null, 0);
}

/** @param {{ span: Span, depth: number, total: number }} props */
function Row({ span, depth, total }) {
  const [open, setOpen] = useState(false);
  const measures = { "--depth": depth, "--start": span.start_us / total, "--length": span.duration_us / total };
  // The row has room for little, and of an address the path says the most.
  const name = span.kind === "fetch" ? span.name.replace(/https?:\/\/[^/]*/, "") : span.name;
  const notes = [span.kind, span.error && "failed", span.logs?.length && "logs"].filter(Boolean);
  return html`
    <li class="span ${span.error ? "failed" : ""}" data-kind=${span.kind} style=${measures}>
      <button type="button" aria-expanded=${open} onClick=${() => setOpen(!open)}>
        <span class="span-label" title=${span.name}>
          <${Icon} name="chevron" />
          <span>${name}</span>
          <span class="span-kind">${notes.join(" · ")}</span>
        </span>
        <span class="track"><span class="bar" /></span>
        <span class="span-time">${duration(span.duration_us / 1000)}</span>
      </button>
      ${open && html`<${Details} span=${span} />`}
    </li>`;
}

/** @param {{ span: Span }} props */
function Details({ span: { kind, name, input, output, error, usage, logs = [], attributes } }) {
  const facts = Object.entries({
    ...(kind === "fetch" && { request: name }),
    ...attributes,
    ...(usage && { tokens: `${usage.prompt_tokens} in, ${usage.completion_tokens} out` }),
  });
  const conversation = kind === "model" && (input?.messages ?? input?.input);
  const messages = Array.isArray(conversation) ? conversation : undefined;
  /** @type {(label: string, value: unknown, open: boolean) => unknown} */
  const part = (label, value, open) =>
    value !== undefined && html`<${Fold} label=${label} open=${open}><${Code} text=${show(value)} /><//>`;
  return html`
    <div class="span-details">
      ${error && html`<p class="notice bad">${error}</p>`}
      <dl class="facts">${facts.map(([fact, value]) => html`<div><dt>${fact}</dt><dd>${show(value)}</dd></div>`)}</dl>
      <ol class="lines">${logs.map(({ level, text }) => html`<${Line} label=${level} text=${text} />`)}</ol>
      <ol class="lines">${messages?.map((sent) => html`<${Line} label=${sent.role ?? sent.type} text=${messageText(sent)} />`)}</ol>
      ${part(messages ? "Request" : "Input", input, kind === "tool")}
      ${part("Output", output, !messages)}
    </div>`;
}

/** @param {{ label: string, text: string }} props */
function Line({ label, text }) {
  return html`<li data-label=${label}><b>${label}</b><span>${text}</span></li>`;
}

/** @param {Fields} message */
function messageText({ type, name, arguments: args, output, content = output, tool_calls: calls = [] }) {
  if (type === "function_call") return `${name}(${args})`;
  const asked = calls.map((/** @type {Fields} */ call) => `${call.function?.name}(${call.function?.arguments})`);
  return [contentText(content), ...asked].filter(Boolean).join("\n");
}
