// The page of recorded runs, from whichever client they came.

import { html, useLayoutEffect, useRef } from "../../vendor/libraries.js";
import { hasStatus } from "../api/request.js";
import * as api from "../api/runs.js";
import { duration, reason, when } from "../format.js";
import { usePolled } from "../polled.js";
import { pageAddress, runAddress } from "../shell/address.js";
import { Page, Select } from "../shell/page.js";
import { STATUS_WORDS, Status } from "../trace/run-trace.js";

/** @import { Frame } from "../shell/page.js" */
/** @import { Assistant, RunList, RunSummary } from "../types" */
/** @typedef {Record<"assistant_id" | "status" | "chat_id", string>} Filters */

const PAUSE_MS = 1500;

/** @param {{ frame: Frame, parameters: URLSearchParams, assistants?: Assistant[] }} props */
export function RunsPage({ frame, parameters, assistants = [] }) {
  const read = (/** @type {string} */ name) => parameters.get(name) ?? "";
  const filters = { assistant_id: read("assistant_id"), status: read("status"), chat_id: read("chat_id") };
  const before = read("before");
  const { value: list, error } = usePolled(
    () => api.runs({ ...filters, before }),
    [...Object.values(filters), before],
    ({ error }) => !hasStatus(error, 400) && PAUSE_MS,
  );

  // The link that was followed may not be on the next page.
  const results = useRef(/** @type {HTMLElement | null} */ (null));
  function toResults() {
    results.current?.focus({ preventScroll: true });
    results.current?.parentElement?.scrollTo({ top: 0 });
  }
  /** @type {(label: string, settings: Record<string, string>) => unknown} */
  const link = (label, settings) =>
    html`<a class="button" href=${pageAddress("runs", settings)} onClick=${toResults}>${label}</a>`;
  const isFiltered = Object.values(filters).some(Boolean);
  return html`
    <${Page} frame=${frame} title="Runs" header=${html`<span class="description">Each appears here as it ends.</span>`}>
      <div class="page-body">
        <div class="filters">
          <${FilterFields} filters=${filters} assistants=${assistants} />
          ${isFiltered && link("Clear the filters", {})}
        </div>
        ${error && html`<p class="notice bad" role="alert">${reason(error)}</p>`}
        ${list?.recording === false && html`<${NotRecording} />`}
        <section aria-label="Runs found" tabindex="-1" ref=${results}>
          ${list && !hasStatus(error, 400) && html`<${Results} list=${list} isAll=${!isFiltered && !before} />`}
        </section>
        <div class="actions">
          ${before && link("Newest runs", filters)}
          ${list?.next && link("Older runs", { ...filters, before: String(list.next) })}
        </div>
      </div>
    <//>`;
}

function NotRecording() {
  return html`
    <p class="notice warning">
      ${"This server does not record runs. Start it with "}<code>--dev</code> or <code>--record</code>
      ${", or set "}<code>record.enabled</code> in agent.yml.
    </p>`;
}

/** @param {{ filters: Filters, assistants: Assistant[] }} props */
function FilterFields({ filters, assistants }) {
  /** @type {(name: keyof Filters) => (value: string) => void} */
  const set = (name) => (value) => {
    location.hash = pageAddress("runs", { ...filters, [name]: value });
  };
  const chat = useRef(/** @type {HTMLInputElement | null} */ (null));
  // Only a change of the address sets the field, or a new run would undo what is being typed.
  useLayoutEffect(() => {
    if (chat.current) chat.current.value = filters.chat_id;
  }, [filters.chat_id]);
  const names = [["", "All assistants"], ...assistants.map(({ assistant_id }) => [assistant_id, assistant_id])];
  const statuses = [["", "Any status"], ...STATUS_WORDS];
  return html`
    <${Select} label="Assistant" value=${filters.assistant_id} choices=${names} onChoose=${set("assistant_id")} />
    <${Select} label="Status" value=${filters.status} choices=${statuses} onChoose=${set("status")} />
    <input
      ref=${chat} type="text" aria-label="Chat id" placeholder="Chat id" maxlength="1024"
      onChange=${() => set("chat_id")(chat.current?.value.trim() ?? "")}
    />`;
}

/** @param {{ list: RunList, isAll: boolean }} props */
function Results({ list: { data, recording }, isAll }) {
  if (data.length === 0) {
    const none = "No runs yet. A request from this page, from curl or from an SDK will appear here.";
    return recording && html`<p class="empty">${isAll ? none : "No run matches."}</p>`;
  }
  return html`
    <table class="data runs">
      <thead>
        <tr><th>Message</th><th>Assistant</th><th>Status</th><th class="number">Time</th><th class="number">Began</th></tr>
      </thead>
      <tbody>${data.map(row)}</tbody>
    </table>`;
}

/** @param {RunSummary} run */
function row({ id, preview, assistant_id, status, duration_ms, created_at }) {
  const began = new Date(created_at);
  return html`
    <tr key=${id}>
      <td><a href=${runAddress(id)} title=${preview}>${preview || `Run ${id}`}</a></td>
      <td>${assistant_id}</td>
      <td><${Status} status=${status} /></td>
      <td class="number">${duration(duration_ms)}</td>
      <td class="number"><time datetime=${began.toISOString()} title=${began.toLocaleString()}>${when(created_at)}</time></td>
    </tr>`;
}
