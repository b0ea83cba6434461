// The panel beside the chat: one run's trace, and what can be done with its recording.

import { html, useState } from "../../vendor/libraries.js";
import { ApiError } from "../api/request.js";
import * as api from "../api/runs.js";
import { duration, reason } from "../format.js";
import { Fold, Icon, IconButton, useLoaded } from "../ui.js";
import { Timeline } from "./timeline.js";

/** @import { Replay, Run, Turn } from "../types" */

/** @param {{ turn?: Turn, onClose: () => void }} props */
export function TracePanel({ turn, onClose }) {
  return html`
    <aside class="trace" aria-label="Trace">
      <header><h2>Trace</h2><${IconButton} icon="close" label="Close the trace" onClick=${onClose} /></header>
      <div class="trace-body"><${Body} turn=${turn} /></div>
    </aside>`;
}

/** @param {{ turn?: Turn }} props */
function Body({ turn }) {
  if (turn?.status === "running") return html`<p class="empty"><span class="spinner" />Running…</p>`;
  if (turn?.requestId) return html`<${LoadedRun} key=${turn.requestId} requestId=${turn.requestId} />`;
  return html`<p class="empty">Send a message to see each hook, model call and tool of its run.</p>`;
}

/** @param {{ requestId: string }} props */
function LoadedRun({ requestId }) {
  const { value: run, error } = useLoaded(() => api.run(requestId), [requestId]);
  if (error instanceof ApiError && error.status === 404) {
    return html`<p class="empty"><span>This run has no recording. <code>serve --dev</code> records runs.</span></p>`;
  }
  if (error) return html`<p class="notice bad" role="alert">${reason(error)}</p>`;
  return run && html`<${RunView} run=${run} />`;
}

/** @param {{ run: Run }} props */
function RunView({ run }) {
  const [outcome, setOutcome] = useState(/** @type {unknown} */ (null));
  const [busy, setBusy] = useState(false);

  /** @param {() => Promise<unknown>} work Gives what to show. */
  async function act(work) {
    if (busy) return;
    setBusy(true);
    setOutcome(null);
    setOutcome(await work().catch((error) => html`<p class="notice bad">${reason(error)}</p>`));
    setBusy(false);
  }
  /** @type {(live: boolean) => Promise<void>} */
  const replay = (live) =>
    act(
      async () =>
        html`<${ReplayView} replay=${await api.replay(run.id, live)} onLive=${live ? null : () => replay(true)} />`,
    );
  const save = () =>
    act(async () => html`<p class="notice good">Saved to <code>${(await api.saveAsTest(run.id)).path}</code></p>`);

  const models = run.spans.filter((span) => span.kind === "model");
  const tokens = models.reduce((sum, span) => sum + (span.usage?.total_tokens ?? 0), 0);
  return html`
    <dl class="totals">
      <div><dt>Status</dt><dd class="status" data-status=${run.status}>${run.status}</dd></div>
      <div><dt>Time</dt><dd>${duration(run.duration_ms)}</dd></div>
      <div><dt>Model calls</dt><dd>${models.length}</dd></div>
      <div><dt>Tokens</dt><dd>${tokens}</dd></div>
    </dl>
    <div class="actions">
      <button type="button" title="Run today's hooks on the recorded answers" onClick=${() => replay(false)}>
        <${Icon} name="replay" />Replay
      </button>
      <button type="button" title="Add a test case that runs offline" onClick=${save}>
        <${Icon} name="save" />Save as test
      </button>
      ${busy && html`<span class="spinner" />`}
    </div>
    <div class="outcome" role="status">${outcome}</div>
    <${Timeline} spans=${run.spans} />
    <p class="run-id">Run <code>${run.id}</code></p>`;
}

/** @param {{ replay: Replay, onLive: (() => void) | null }} props */
function ReplayView({ replay: { changed, diff, error, spans }, onLive }) {
  const goLive = html`
    <button type="button" title="Make real calls for what was not recorded" onClick=${onLive}>Replay live</button>`;
  return html`
    ${error && html`<div class="notice bad"><p>${error}</p>${onLive && goLive}</div>`}
    ${changed ? html`<${Diff} diff=${diff} />` : !error && html`<p class="notice good">The replay changed nothing.</p>`}
    <${Fold} label="Timeline of the replay"><${Timeline} spans=${spans} /><//>`;
}

/** A unified diff, in which each pair of file headers becomes one title. @param {{ diff: string }} props */
function Diff({ diff }) {
  const lines = diff.trimEnd().split("\n");
  return html`
    <p class="hint">What the replay changed</p>
    <pre class="diff" tabindex="0">${lines.map(diffLine)}</pre>`;
}

/** @param {string} line */
function diffLine(line) {
  const title = /^--- (.*), recorded$/.exec(line)?.[1];
  if (title) return html`<b>${title}</b>`;
  if (/^\+\+\+ .*, replayed$/.test(line)) return null;
  if (line.startsWith("@@")) return html`<hr />`;
  return html`<${line.startsWith("+") ? "ins" : line.startsWith("-") ? "del" : "span"}>${line}<//>`;
}
