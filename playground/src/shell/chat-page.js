// The page of a chat: the choice of assistant, the conversation, and a turn's trace beside it.

import { html, useLayoutEffect, useRef, useState } from "../../vendor/libraries.js";
import { address } from "../chat/conversation.js";
import { ChatPane } from "../chat/pane.js";
import { TracePanel } from "../trace/panel.js";
import { IconButton } from "../ui.js";
import { focusPage, Page, Select } from "./page.js";
import { Sheet, useMedia } from "./sheet.js";

/** @import { useConversation } from "../chat/conversation.js" */
/** @import { Assistant, Turn } from "../types" */
/** @import { Frame } from "./page.js" */

/** From this width on, the trace has a column of its own. */
const WIDE = "(min-width: 1100px)";

/**
 * @param {object} props
 * @param {Frame} props.frame
 * @param {ReturnType<typeof useConversation>} props.chat
 * @param {string} [props.assistantId]
 * @param {Assistant[]} [props.assistants]
 * @param {string[]} props.broken The assistants that did not load.
 */
export function ChatPage({ frame, chat, assistantId, assistants, broken }) {
  const trace = useTracePanel();
  const [tracedId, setTracedId] = useState(/** @type {string | undefined} */ (undefined));
  const traced = chat.turns.findLast((turn) => tracedId && turn.requestId === tracedId) ?? chat.turns.at(-1);
  const assistant = assistants?.find(({ assistant_id }) => assistant_id === assistantId);

  /** @param {Turn} turn */
  function onTrace(turn) {
    setTracedId(turn.requestId);
    trace.show();
  }

  const header = html`
    <${AssistantPicker} assistants=${assistants} broken=${broken} chosen=${assistantId} />
    <span class="description">${assistant?.description}</span>
    <${IconButton}
      class="trace-switch" icon="trace" label=${trace.open ? "Hide the trace" : "Show the trace"}
      onClick=${trace.open ? trace.hide : trace.show}
    />`;
  const panel = trace.open && html`<${TracePanel} turn=${traced} onClose=${trace.hide} />`;
  return html`
    <${Page} frame=${frame} header=${header}>
      ${chat.error && html`<p class="notice bad" role="alert">${chat.error}</p>`}
      <${ChatPane}
        chat=${chat} assistantId=${assistantId} assistant=${assistant ?? missing(assistantId, assistants, broken)}
        traced=${trace.open && traced} onTrace=${onTrace} onSend=${() => setTracedId(undefined)}
      />
    <//>
    ${trace.wide ? panel : html`<${Sheet} label="Trace" side="right" open=${trace.open} onClose=${trace.hide}>${panel}<//>`}`;
}

/** The focus goes into the panel when that is asked for, and back to where it was when the panel closes. */
function useTracePanel() {
  const wide = useMedia(WIDE);
  // A window that crosses the width starts afresh, or the column would turn into a sheet that nobody asked for.
  const [asked, setAsked] = useState(/** @type {{ open: boolean, wide: boolean } | undefined} */ (undefined));
  const opener = useRef(/** @type {Element | null} */ (null));
  useLayoutEffect(() => setAsked(undefined), [wide]);
  useLayoutEffect(() => {
    if (!asked) return;
    const back = opener.current?.isConnected && opener.current !== document.body && opener.current;
    const target = asked.open ? document.querySelector(".trace h2") : back || document.querySelector(".trace-switch");
    if (target instanceof HTMLElement) target.focus();
    if (!asked.open) opener.current = null;
  }, [asked]);
  function show() {
    opener.current = document.activeElement;
    setAsked({ open: true, wide });
  }
  return { wide, open: asked?.wide === wide ? asked.open : wide, show, hide: () => setAsked({ open: false, wide }) };
}

/** Choosing an assistant starts a new chat. @param {{ assistants?: Assistant[], broken: string[], chosen?: string }} props */
function AssistantPicker({ assistants = [], broken, chosen = "" }) {
  // An arrow or a letter on the closed list chooses at once, and must leave the focus there for the next one.
  const stepping = useRef(false);
  /** @param {KeyboardEvent} event */
  function onKeyDown({ key, altKey }) {
    stepping.current = !altKey && !["Enter", " ", "F4", "Tab"].includes(key);
  }
  function endStep() {
    stepping.current = false;
  }
  /** @param {string} assistant */
  function choose(assistant) {
    location.hash = address({ assistant });
    if (!stepping.current) focusPage();
  }
  const choices = [
    ...assistants.map(({ assistant_id, name }) => [assistant_id, name || assistant_id]),
    ...broken.map((id) => [id, `${id} (did not load)`]),
  ];
  return html`
    <${Select}
      label="Assistant" value=${chosen} choices=${choices} onChoose=${choose}
      onKeyDown=${onKeyDown} onKeyUp=${endStep} onPointerDown=${endStep}
    />`;
}

/**
 * Stands in for an assistant that is not in the list.
 *
 * @param {string | undefined} id @param {Assistant[] | undefined} assistants @param {string[]} broken
 * @returns {Assistant}
 */
function missing(id, assistants, broken) {
  if (!assistants) return { assistant_id: "" };
  if (!id) return { assistant_id: "No assistants", description: "Add a folder with a package.yao to assistants/." };
  const advice = broken.includes(id) ? "Mend the error above, and save." : "Run yao-agent check to see why.";
  return { assistant_id: id, description: `This assistant is not being served. ${advice}` };
}
