// The panel beside the chat, with the trace of one of its turns.

import { html } from "../../vendor/libraries.js";
import { hasStatus } from "../api/request.js";
import { reason } from "../format.js";
import { runAddress } from "../shell/address.js";
import { IconButton } from "../ui.js";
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
  if (turn?.requestId) return html`<${LoadedRun} key=${turn.requestId + turn.status} id=${turn.requestId} />`;
  return html`<p class="empty">Send a message to see each hook, model call and tool of its run.</p>`;
}

/** @param {{ id: string }} props */
function LoadedRun({ id }) {
  const { value: run, error } = useRun(id, false);
  if (hasStatus(error, 404)) {
    return html`<p class="empty"><span>This run has no recording. <code>serve --dev</code> records runs.</span></p>`;
  }
  if (!run) return error && html`<p class="notice bad" role="alert">${reason(error)}</p>`;
  return html`
    <${RunTrace} run=${run} />
    <p class="run-id">Run <a href=${runAddress(id)}><code>${id}</code></a></p>`;
}
