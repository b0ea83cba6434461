// The panel beside the chat, with the trace of one of its turns.

import { html } from "../../vendor/libraries.js";
import { hasStatus } from "../api/request.js";
import * as api from "../api/runs.js";
import { reason } from "../format.js";
import { runAddress } from "../shell/address.js";
import { IconButton, useLoaded } from "../ui.js";
import { RunTrace, useRun } from "./run-trace.js";

/** @import { Turn } from "../types" */

/** @param {{ turn?: Turn, onClose: () => void }} props */
export function TracePanel({ turn, onClose }) {
  return html`
    <aside class="trace" aria-label="Trace">
      <header>
        <h2 tabindex="-1">Trace</h2>
        <${IconButton} icon="close" label="Close the trace" onClick=${onClose} />
      </header>
      <div class="trace-body"><${Body} turn=${turn} /></div>
    </aside>`;
}

/** @param {{ turn?: Turn }} props */
function Body({ turn }) {
  if (turn?.status === "running") return html`<p class="empty"><span class="spinner" />Running…</p>`;
  // A run that has waited for an approval goes on under the same id.
  if (turn?.requestId) {
    return html`<${LoadedRun} key=${turn.requestId + turn.status} id=${turn.requestId} waits=${turn.status === "waiting"} />`;
  }
  return html`<p class="empty">Send a message to see each hook, model call and tool of its run.</p>`;
}

/** @param {{ id: string, waits: boolean }} props */
function LoadedRun({ id, waits }) {
  const { value: run, error } = useRun(id, false);
  if (hasStatus(error, 404)) return html`<${NoRecording} waits=${waits} />`;
  if (!run) return error && html`<p class="notice bad" role="alert">${reason(error)}</p>`;
  return html`
    <${RunTrace} run=${run} />
    <p class="run-id">Run <a href=${runAddress(id)}><code>${id}</code></a></p>`;
}

/** Why a run has no trace. @param {{ waits: boolean }} props */
function NoRecording({ waits }) {
  const { value, error } = useLoaded(() => api.runs({}), []);
  if (!value) return error && html`<p class="notice bad" role="alert">${reason(error)}</p>`;
  const off = html`This run has no recording. <code>serve --dev</code> records runs.`;
  const pending =
    "No trace yet. A workflow, a class agent or a called assistant that waits for an approval gets its trace when it ends.";
  const lost =
    "This run has no recording: its server was killed while it ran, or was not recording then, or has since dropped it for newer runs.";
  return html`<p class="empty"><span>${value.recording ? (waits ? pending : lost) : off}</span></p>`;
}
