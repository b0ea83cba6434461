// Stacked columns, one for each day. Positions are percentages, so that the chart fits any width and its text is not scaled.

import { html, useState } from "../../vendor/libraries.js";

/** @import { UsageRow } from "../types" */
/** @typedef {{ name: string, rows: UsageRow[] }} Series */
/**
 * @typedef {object} Measure
 * @property {string} title
 * @property {(rows: UsageRow[]) => number} amount
 * @property {(rows: UsageRow[]) => string} text
 * @property {(amount: number) => string} tick
 */

const percent = (/** @type {number} */ share) => `${share * 100}%`;

/** @param {string} day */
const dayName = (day) => new Date(day).toLocaleDateString([], { month: "short", day: "numeric", timeZone: "UTC" });

/** The chart is one stop for Tab, and the arrows go from day to day. @param {{ days: string[], series: Series[], measure: Measure }} props */
export function Chart({ days, series, measure }) {
  const last = days.length - 1;
  const [chosen, setChosen] = useState(last);
  const columns = days.map((day) => columnOf(day, series, measure));
  const highest = Math.max(...columns.map((column) => column.total));
  const top = roundedUp(highest || 1);

  /** @param {KeyboardEvent & { currentTarget: Element }} event */
  function onKeyDown(event) {
    const to = { ArrowLeft: chosen - 1, ArrowRight: chosen + 1, Home: 0, End: last }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    /** @type {SVGElement | undefined} */ (event.currentTarget.children[to])?.focus();
  }

  const width = 1 / days.length;
  const drawn = columns.map(({ parts, label }, at) => {
    const choose = () => setChosen(at);
    const bars = parts.map(
      ({ amount, below }, index) => html`
        <rect
          data-series=${index} x=${percent((at + 0.15) * width)} width=${percent(0.7 * width)}
          y=${percent(1 - (below + amount) / top)} height=${percent(amount / top)}
        />`,
    );
    return html`
      <g
        class="day ${at === chosen ? "chosen" : ""}" role="img" aria-label=${label} tabindex=${at === chosen ? 0 : -1}
        onFocus=${choose} onPointerEnter=${choose}
      >
        <rect class="slot" x=${percent(at * width)} width=${percent(width)} height="100%" />${bars}
      </g>`;
  });
  const grid = (highest > 0 ? [0, 0.5, 1] : [0]).map(
    (share) => html`
      <line x2="100%" y1=${percent(1 - share)} y2=${percent(1 - share)} />
      ${highest > 0 && html`<text x="-8" y=${percent(1 - share)} dy="4" text-anchor="end">${measure.tick(top * share)}</text>`}`,
  );
  return html`
    <figure class="chart">
      <figcaption>${measure.title}</figcaption>
      <div class="plot">
        <svg role="group" aria-label="${measure.title}. The left and right arrows choose a day.">
          <g aria-hidden="true">
            ${grid}
            <text y="100%" dy="18">${dayName(days[0])}</text>
            <text x="100%" y="100%" dy="18" text-anchor="end">${dayName(days[last])}</text>
          </g>
          <g onKeyDown=${onKeyDown}>${drawn}</g>
        </svg>
      </div>
      <p class="hint" aria-hidden="true">${columns[chosen].label}</p>
    </figure>`;
}

/** @param {string} day @param {Series[]} series @param {Measure} measure */
function columnOf(day, series, { amount, text }) {
  let total = 0;
  const parts = series.map(({ name, rows: all }) => {
    const rows = all.filter((row) => row.day === day);
    const below = total;
    total += amount(rows);
    return { name, rows, below, amount: amount(rows) };
  });
  const used = parts.filter(({ rows }) => rows.length > 0);
  const shares = used.length > 0 ? ` (${used.map(({ name, rows }) => `${name}: ${text(rows)}`).join(", ")})` : "";
  return { parts, total, label: `${dayName(day)}: ${text(used.flatMap(({ rows }) => rows))}${shares}` };
}

/** To a number whose half is round too. @param {number} amount */
function roundedUp(amount) {
  const unit = 10 ** Math.floor(Math.log10(amount));
  return unit * ([1, 2, 3, 4, 6, 8].find((step) => step * unit >= amount) ?? 10);
}
