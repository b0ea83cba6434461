// A run's spans as rows on one time axis. A row opens to show what went in and what came out.

import { html, useMemo, useState } from "../../vendor/libraries.js";
import { count, dollars, duration } from "../format.js";
import { Icon } from "../ui.js";
import { cutText, SpanDetails } from "./details.js";

/** @import { PricedUsage, Span } from "../types" */

/** From this many rows on, the browser lays out only those that are in view. */
const MANY_ROWS = 200;

/** @param {{ spans: Span[] }} props */
export function Timeline({ spans }) {
  return useMemo(() => {
    const total = spans.reduce((end, span) => Math.max(end, span.start_us + span.duration_us), 1);
    const sum = (/** @type {"spans" | "logs"} */ what) => spans.reduce((sum, span) => sum + (span.cut?.[what] ?? 0), 0);
    const cut = cutText({ spans: sum("spans"), logs: sum("logs") });
    const rows = inTreeOrder(spans).map(
      ({ span, depth }) => html`<${Row} key=${span.id} span=${span} depth=${depth} total=${total} />`,
    );
    return html`
      ${cut && html`<p class="notice warning">${cut} A trace keeps its first 2,000 spans and 4 MB of logs.</p>`}
      <ol class="timeline ${rows.length >= MANY_ROWS ? "long" : ""}" aria-label="Timeline">${rows}</ol>`;
  }, [spans]);
}

/** Spans are listed as they began, which mixes the children of concurrent ones. @param {Span[]} spans */
function inTreeOrder(spans) {
  /** @type {Map<number | null, Span[]>} */
  const children = new Map([[null, []]]);
  for (const span of spans) {
    children.set(span.id, []);
    children.get(span.parent)?.push(span);
  }
  /** @type {{ span: Span, depth: number }[]} */
  const rows = [];
  /** @type {(parent: number | null, depth: number) => void} */
  const addBelow = (parent, depth) => {
    for (const span of children.get(parent) ?? []) {
      rows.push({ span, depth });
      addBelow(span.id, depth + 1);
    }
  };
  addBelow(null, 0);
  return rows;
}

/** @param {{ span: Span, depth: number, total: number }} props */
function Row({ span, depth, total }) {
  const [open, setOpen] = useState(false);
  const measures = { "--depth": depth, "--start": span.start_us / total, "--length": span.duration_us / total };
  // The row has room for little, and of an address the path says the most.
  const name = span.kind === "fetch" ? span.name.replace(/https?:\/\/[^/]*/, "") : span.name;
  const failed = Boolean(span.error || span.stack);
  const notes = [span.kind, failed && "failed", span.logs?.length && "logs", span.cut && "cut"].filter(Boolean);
  // A run and a step only pass on what was thrown inside them, and the rows above would repeat it.
  const place = !["run", "step"].includes(span.kind) && placeOf(span.stack ?? span.error ?? "");
  return html`
    <li class="span ${failed ? "failed" : ""}" data-kind=${span.kind} style=${measures}>
      <button type="button" aria-expanded=${open} onClick=${() => setOpen(!open)}>
        <span class="span-label" title=${span.name}>
          <${Icon} name="chevron" />
          <span>${name}</span>
          <span class="span-kind">${notes.join(" · ")}</span>
        </span>
        <span class="track"><span class="bar" /></span>
        <span class="span-time">${duration(span.duration_us / 1000)}</span>
        ${span.usage && html`<span class="span-note">${usageText(span.usage)}</span>`}
        ${place && html`<code class="span-note">${place}</code>`}
      </button>
      ${open && html`<${SpanDetails} span=${span} />`}
    </li>`;
}

/** The file and line of the innermost frame that is no package's. @param {string} stack */
function placeOf(stack) {
  const places = [...stack.matchAll(/^ {4}at (?:.*? \()?(.+:\d+):\d+\)?$/gm)].map(([, place]) => place);
  return places.find((place) => !place.includes("node_modules/")) ?? places[0];
}

/** @param {PricedUsage} usage */
function usageText({ prompt_tokens, completion_tokens, total_tokens, cost, estimated }) {
  const tokens = `${estimated ? "about " : ""}${count(total_tokens, "token")}`;
  const parts = `${prompt_tokens.toLocaleString()} in, ${completion_tokens.toLocaleString()} out`;
  return `${tokens} (${parts}) · ${typeof cost === "number" ? dollars(cost) : "no known price"}`;
}
