// The page of usage: tokens and cost by day, and who or what they went to.

import { html } from "../../vendor/libraries.js";
import * as api from "../api/usage.js";
import { count, dollars, reason, totalCost } from "../format.js";
import { usePolled } from "../polled.js";
import { pageAddress } from "../shell/address.js";
import { Page, Select } from "../shell/page.js";
import { Chart } from "./chart.js";

/** @import { Frame } from "../shell/page.js" */
/** @import { UsageRow } from "../types" */
/** @import { Measure, Series } from "./chart.js" */

const PERIODS = ["7", "30", "90"];
const GROUPS = /** @type {const} */ (["assistant", "model", "connector", "user", "team"]);
/** The last colour is for all the groups that remain. */
const COLOURS = 6;
const DAY_MS = 86_400_000;
const PAUSE_MS = 10_000;

/** @type {(rows: UsageRow[], field: "requests" | "model_calls" | "unpriced_calls" | "total_tokens" | "cost") => number} */
const sum = (rows, field) => rows.reduce((sum, row) => sum + (row[field] ?? 0), 0);
const costOf = (/** @type {UsageRow[]} */ rows) => totalCost(rows.map((row) => row.cost));

/** @type {Measure[]} */
const MEASURES = [
  {
    title: "Tokens by day",
    amount: (rows) => sum(rows, "total_tokens"),
    text: (rows) => count(sum(rows, "total_tokens"), "token"),
    tick: (amount) => amount.toLocaleString([], { notation: "compact", maximumFractionDigits: 2 }),
  },
  { title: "Cost by day", amount: (rows) => sum(rows, "cost"), text: costOf, tick: dollars },
];

/** @param {{ frame: Frame, parameters: URLSearchParams }} props */
export function UsagePage({ frame, parameters }) {
  const days = PERIODS.find((period) => period === parameters.get("days")) ?? "30";
  const by = GROUPS.find((group) => group === parameters.get("by")) ?? "assistant";
  const { value: report, error } = usePolled(
    () => load(Number(days), by),
    [days, by],
    () => PAUSE_MS,
  );
  /** @type {(name: string) => (value: string) => void} */
  const set = (name) => (value) => {
    location.hash = pageAddress("usage", { days, by, [name]: value });
  };
  const periods = PERIODS.map((period) => [period, `Last ${period} days`]);
  const groups = GROUPS.map((group) => [group, `By ${group}`]);
  return html`
    <${Page} frame=${frame} title="Usage" header=${html`<span class="description">Days are in UTC.</span>`}>
      <div class="page-body">
        <div class="filters">
          <${Select} label="Period" value=${days} choices=${periods} onChoose=${set("days")} />
          <${Select} label="Breakdown" value=${by} choices=${groups} onChoose=${set("by")} />
        </div>
        ${error && html`<p class="notice bad" role="alert">${reason(error)}</p>`}
        ${report && html`<${Report} ...${report} />`}
      </div>
    <//>`;
}

/** @param {number} length @param {(typeof GROUPS)[number]} by */
async function load(length, by) {
  const dayAt = (/** @type {number} */ back) => new Date(Date.now() - back * DAY_MS).toISOString().slice(0, 10);
  const days = Array.from({ length }, (_, at) => dayAt(length - 1 - at));
  // One call with no price makes its whole row's cost unknown, so each model of each connector has rows of its own.
  const rows = await api.usage([...new Set(["day", by, "connector", "model"])], days[0]);
  return { days, by, rows };
}

/** @param {Awaited<ReturnType<typeof load>>} props */
function Report({ days, by, rows }) {
  if (rows.length === 0) return html`<p class="empty">Nothing was used in these days.</p>`;
  const groups = grouped(rows, by);
  const rest = groups.slice(COLOURS - 1);
  const others = { name: "Others", rows: rest.flatMap((group) => group.rows) };
  const series = rest.length > 1 ? [...groups.slice(0, COLOURS - 1), others] : groups;
  const unpriced = sum(rows, "unpriced_calls");
  const warning = html`
    <p class="notice warning">
      The cost leaves out ${count(unpriced, "model call")} with no known price. Give the connector an <code>options.price</code>.
    </p>`;
  return html`
    <dl class="totals">
      <div><dt>Requests</dt><dd>${sum(rows, "requests").toLocaleString()}</dd></div>
      <div><dt>Model calls</dt><dd>${sum(rows, "model_calls").toLocaleString()}</dd></div>
      <div><dt>Tokens</dt><dd>${sum(rows, "total_tokens").toLocaleString()}</dd></div>
      <div><dt>Cost</dt><dd>${costOf(rows)}</dd></div>
    </dl>
    ${unpriced > 0 && warning}
    <div class="charts">
      ${MEASURES.map((measure) => html`<${Chart} key=${measure.title + days.length} days=${days} series=${series} measure=${measure} />`)}
    </div>
    <table class="data breakdown" aria-label="Usage by ${by}">
      <thead>
        <tr><th>${by}</th><th class="number">Requests</th><th class="number">Tokens</th><th class="number">Cost</th></tr>
      </thead>
      <tbody>${groups.map(groupRow)}</tbody>
    </table>`;
}

/** The largest first. @param {UsageRow[]} rows @param {(typeof GROUPS)[number]} by @returns {Series[]} */
function grouped(rows, by) {
  /** @type {Map<string, Series>} */
  const groups = new Map();
  for (const row of rows) {
    const name = row[by] || `No ${by}`;
    const group = groups.get(name) ?? { name, rows: [] };
    group.rows.push(row);
    groups.set(name, group);
  }
  return [...groups.values()].sort((a, b) => sum(b.rows, "total_tokens") - sum(a.rows, "total_tokens"));
}

/** @param {Series} group @param {number} at */
function groupRow({ name, rows }, at) {
  return html`
    <tr key=${name}>
      <th scope="row"><span class="swatch" data-series=${Math.min(at, COLOURS - 1)} />${name}</th>
      <td class="number">${sum(rows, "requests").toLocaleString()}</td>
      <td class="number">${sum(rows, "total_tokens").toLocaleString()}</td>
      <td class="number">${costOf(rows)}</td>
    </tr>`;
}
