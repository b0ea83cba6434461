// The page: chats on the left, the open chat in the middle, a run's trace on the right.

import { html, render, useEffect, useState } from "../vendor/libraries.js";
import { assistants as listAssistants } from "./api/assistants.js";
import * as api from "./api/request.js";
import { ApprovalQueue } from "./approvals/queue.js";
import { address, useConversation } from "./chat/conversation.js";
import { ChatPane } from "./chat/pane.js";
import { reason } from "./format.js";
import { KeyDialog } from "./key-dialog.js";
import { Sidebar } from "./sidebar.js";
import { restoreTheme } from "./theme.js";
import { TracePanel } from "./trace/panel.js";
import { Icon, IconButton, useLoaded } from "./ui.js";

/** @import { Assistant, Turn } from "./types" */

/** From this width on, the trace has a column of its own. layout.css has the same figure. */
const WIDE = "(min-width: 1100px)";

function Playground() {
  const [key, setKey] = useState(api.key.get());
  const [revision, setRevision] = useState(0);
  const refresh = () => setRevision((count) => count + 1);
  const assistants = useLoaded(listAssistants, [revision]);
  const chat = useConversation(key, refresh);

  const [listOpen, setListOpen] = useState(false);
  const [traceOpen, setTraceOpen] = useState(matchMedia(WIDE).matches);
  const [tracedId, setTracedId] = useState(/** @type {string | undefined} */ (undefined));
  const [keyOpen, setKeyOpen] = useState(false);

  const unauthorized = assistants.error instanceof api.ApiError && assistants.error.status === 401;
  useEffect(() => {
    if (unauthorized) setKeyOpen(true);
  }, [assistants.error]);
  // Whoever comes back from an editor may have added an assistant.
  useEffect(() => addEventListener("focus", refresh), []);

  const assistantId = chat.assistantId ?? assistants.value?.[0]?.assistant_id;
  const assistant = assistants.value?.find(({ assistant_id }) => assistant_id === assistantId);
  const traced = chat.turns.findLast((turn) => tracedId && turn.requestId === tracedId) ?? chat.turns.at(-1);
  const problem = chat.error ?? (assistants.error && reason(assistants.error));

  /** @param {Turn} turn */
  function trace(turn) {
    setTracedId(turn.requestId);
    setTraceOpen(true);
  }
  /** @param {string} entered */
  function changeKey(entered) {
    api.key.set(entered);
    setKey(entered);
    refresh();
  }

  const content =
    location.hash === "#approvals"
      ? html`<${ApprovalQueue} />`
      : html`
        <${ChatPane}
          chat=${chat} assistantId=${assistantId} assistant=${assistant ?? missing(assistantId, assistants.value)}
          traced=${traceOpen && traced} onTrace=${trace} onSend=${() => setTracedId(undefined)}
        />`;
  const keyDialog = html`
    <${KeyDialog}
      current=${key} refused=${unauthorized && key !== ""} onKey=${changeKey} onClose=${() => setKeyOpen(false)}
    />`;
  return html`
    <div class="playground ${listOpen ? "list-open" : ""}">
      <${Sidebar}
        newChat=${address({ assistant: assistantId ?? "" })} chatId=${chat.chatId} revision=${revision}
        onLeave=${() => setListOpen(false)} onKey=${() => setKeyOpen(true)}
      />
      <main>
        <header>
          <${IconButton} class="narrow-only" icon="menu" label="Show the chats" onClick=${() => setListOpen(true)} />
          <${AssistantPicker} assistants=${assistants.value} chosen=${assistantId} />
          <span class="description">${assistant?.description}</span>
          ${!traceOpen && html`<${IconButton} icon="trace" label="Show the trace" onClick=${() => setTraceOpen(true)} />`}
        </header>
        ${problem && html`<p class="notice bad" role="alert">${problem}</p>`}
        ${content}
      </main>
      ${traceOpen && html`<${TracePanel} turn=${traced} onClose=${() => setTraceOpen(false)} />`}
      ${keyOpen && keyDialog}
    </div>`;
}

/** Choosing an assistant starts a new chat. @param {{ assistants?: Assistant[], chosen?: string }} props */
function AssistantPicker({ assistants = [], chosen }) {
  const listed = !chosen || assistants.some(({ assistant_id }) => assistant_id === chosen);
  const choices = listed ? assistants : [...assistants, { assistant_id: chosen }];
  /** @param {{ currentTarget: HTMLSelectElement }} event */
  function choose(event) {
    location.hash = address({ assistant: event.currentTarget.value });
  }
  return html`
    <span class="picker">
      <select aria-label="Assistant" value=${chosen} onChange=${choose}>
        ${choices.map(({ assistant_id, name }) => html`<option value=${assistant_id}>${name || assistant_id}</option>`)}
      </select>
      <${Icon} name="chevron" />
    </span>`;
}

/**
 * Stands in for an assistant that is not in the list.
 *
 * @param {string | undefined} id @param {Assistant[] | undefined} assistants @returns {Assistant}
 */
function missing(id, assistants) {
  if (!assistants) return { assistant_id: "" };
  if (id)
    return { assistant_id: id, description: "This assistant is not being served. Run yao-agent check to see why." };
  return { assistant_id: "No assistants", description: "Add a folder with a package.yao to assistants/." };
}

restoreTheme();
render(html`<${Playground} />`, document.body);
