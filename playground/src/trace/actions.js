// Replaying a run and saving it as a test, with what came of that.

import { html, useRef, useState } from "../../vendor/libraries.js";
import { ApiError } from "../api/request.js";
import * as api from "../api/runs.js";
import { reason } from "../format.js";
import { Fold, Icon } from "../ui.js";
import { Timeline } from "./timeline.js";

/** @import { Replay } from "../types" */

/** @param {{ id: string }} props */
export function RunActions({ id }) {
  const [outcome, setOutcome] = useState(/** @type {unknown} */ (null));
  const [busy, setBusy] = useState(false);
  const region = useRef(/** @type {HTMLElement | null} */ (null));

  /** @param {() => Promise<unknown>} work Gives what to show. */
  async function act(work) {
    if (busy) return;
    // A button in the last outcome is about to go.
    if (region.current?.contains(document.activeElement)) region.current.focus();
    setBusy(true);
    setOutcome(null);
    setOutcome(await work().catch((error) => html`<p class="notice bad">${reason(error)}</p>`));
    setBusy(false);
  }
  /** @type {(live: boolean) => Promise<void>} */
  const replay = (live) =>
    act(
      async () => html`<${ReplayView} replay=${await api.replay(id, live)} onLive=${!live && (() => replay(true))} />`,
    );
  /** @type {(overwrite: boolean) => Promise<void>} */
  const save = (overwrite) =>
    act(async () => {
      try {
        const { path, replaced, needs, variables } = await api.saveAsTest(id, overwrite);
        return html`
          <p class="notice good">Saved to <code>${path}</code>${replaced && ", in place of the earlier save of this run"}</p>
          ${needs.length > 0 && html`<p class="notice warning">The test cannot do without ${needs.join(", ")}.</p>`}
          ${variables.length > 0 && html`<p class="hint">Wherever it runs, these must be as they are here: ${variables.join(", ")}.</p>`}`;
      } catch (error) {
        // A run that cannot be replayed to its end is a 409 too, and replacing a test would not help that.
        const isTaken = error instanceof ApiError && error.status === 409 && error.code !== "not_recorded";
        if (overwrite || !isTaken) throw error;
        const button = html`<button type="button" onClick=${() => save(true)}>Replace it</button>`;
        return html`<div class="notice warning"><p>${reason(error)}</p>${button}</div>`;
      }
    });

  return html`
    <div class="actions">
      <button type="button" title="Run today's hooks on the recorded answers" onClick=${() => replay(false)}>
        <${Icon} name="replay" />Replay
      </button>
      <button type="button" title="Add a test case that runs offline" onClick=${() => save(false)}>
        <${Icon} name="save" />Save as test
      </button>
      ${busy && html`<span class="spinner" />`}
    </div>
    <div class="outcome" role="status" tabindex="-1" ref=${region}>${outcome}</div>`;
}

/** @param {{ replay: Replay, onLive: (() => void) | false }} props */
function ReplayView({ replay: { changed, diff, error, spans, notes, not_recorded }, onLive }) {
  const goLive = html`
    <button type="button" title="Make real calls for what was not recorded" onClick=${onLive}>Replay live</button>`;
  const same = error
    ? "The replay changed nothing: it ended just as the recorded run did."
    : "The replay changed nothing.";
  return html`
    ${!changed && !not_recorded && html`<p class="notice good">${same}</p>`}
    ${error && html`<div class="notice bad"><p>${error}</p>${not_recorded && onLive && goLive}</div>`}
    ${notes.map((note) => html`<p class="notice warning">${note}</p>`)}
    ${changed && html`<${Diff} diff=${diff} />`}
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
