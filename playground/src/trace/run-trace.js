// One recorded run: its totals, what can be done with it, and its timeline.

import { html } from "../../vendor/libraries.js";
import { hasStatus } from "../api/request.js";
import * as api from "../api/runs.js";
import { duration, totalCost } from "../format.js";
import { usePolled } from "../polled.js";
import { RunActions } from "./actions.js";
import { Timeline } from "./timeline.js";

/** @import { Run } from "../types" */

const PAUSE_MS = 1500;

export const STATUS_WORDS = new Map(
  Object.entries({ completed: "Completed", cancelled: "Stopped", error: "Failed", paused: "Paused" }),
);

/**
 * The run is loaded again while it waits for an approval, and until it has its `onFinish`.
 *
 * @param {string} id @param {boolean} mayBeRunning Whether one that is not found is looked for again.
 */
export function useRun(id, mayBeRunning) {
  return usePolled(
    () => api.run(id),
    [id],
    ({ value, error }) =>
      (value ? value.finishing || value.status === "paused" : mayBeRunning || !hasStatus(error, 404)) && PAUSE_MS,
  );
}

/** @param {{ status: string }} props */
export function Status({ status }) {
  return html`<span class="status" data-status=${status}>${STATUS_WORDS.get(status) ?? status}</span>`;
}

/** @param {{ run: Run }} props */
export function RunTrace({ run: { id, status, duration_ms, spans } }) {
  const calls = spans.filter((span) => span.kind === "model").length;
  const used = spans.flatMap((span) => [span.usage, span.cut?.usage]).filter((usage) => usage !== undefined);
  return html`
    <dl class="totals">
      <div><dt>Status</dt><dd><${Status} status=${status} /></dd></div>
      <div><dt>Time</dt><dd>${duration(duration_ms)}</dd></div>
      <div><dt>Model calls</dt><dd>${calls}${spans.some((span) => span.cut?.usage) && "+"}</dd></div>
      <div><dt>Tokens</dt><dd>${used.reduce((sum, usage) => sum + usage.total_tokens, 0).toLocaleString()}</dd></div>
      <div><dt>Cost</dt><dd>${totalCost(used.map((usage) => usage.cost))}</dd></div>
    </dl>
    <${RunActions} id=${id} />
    <${Timeline} spans=${spans} />`;
}
