// One call that needs an approval: what it would do, and either the ways to decide or what was decided.

import { html, useRef, useState } from "../../vendor/libraries.js";
import * as api from "../api/approvals.js";
import { onKeys, useAutofocus, useFocusFallback } from "../chat/keyboard.js";
import { reason, show } from "../format.js";
import { Code } from "../ui.js";

/** @import { Approval, ApprovalRecord, Decision } from "../types" */

const HEADINGS = {
  waiting: "Waiting for approval",
  approved: "Approved",
  denied: "Denied",
  expired: "Nobody decided in time",
  cancelled: "No longer waiting",
};

/**
 * @param {object} props
 * @param {Approval & Partial<ApprovalRecord>} props.approval
 * @param {boolean} props.mayDecide
 * @param {boolean} [props.namesUser] Whether it says whose run asks.
 * @param {(decision: Decision) => Promise<void>} props.onDecide If it fails, the card shows why.
 */
export function ApprovalCard({ approval, mayDecide, namesUser, onDecide }) {
  const { tool, server, user_id, scope, expires_at, status = "waiting", decision } = approval;
  const card = useRef(/** @type {HTMLElement | null} */ (null));
  const [problem, setProblem] = useState("");
  const [isBusy, setBusy] = useState(false);

  /** @param {() => Decision} read Throws if the form's input is wrong. */
  async function decide(read) {
    if (isBusy) return;
    setProblem("");
    setBusy(true);
    try {
      await onDecide(read());
    } catch (error) {
      setProblem(reason(error));
    }
    setBusy(false);
  }

  const isOpen = status === "waiting";
  const decided = show(decision?.arguments ?? approval.arguments);
  const expiry = new Date(expires_at * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const facts = [
    namesUser && `Asked for ${user_id}`,
    server && `Server ${server}`,
    isOpen && scope && `${mayDecide ? "Needs" : "Waits for somebody with"} the scope ${scope}`,
    isOpen && `Expires ${expiry}`,
    decision && `Decided by ${decision.decided_by}`,
    decided !== show(approval.arguments) && "Arguments edited",
  ];
  const controls = html`
    <${Controls} call=${decided} isBusy=${isBusy} onDecide=${decide} onSwitch=${() => setProblem("")} refocus=${() => card.current?.focus()} />`;
  return html`
    <section class="approval" data-status=${status} role="group" aria-label="Approval of ${tool}" tabindex="-1" ref=${card}>
      <h3><span>${HEADINGS[status]}</span><code>${tool}</code></h3>
      ${approval.reason && html`<p>${approval.reason}</p>`}
      <${Code} text=${decided} />
      <p class="hint">${facts.filter(Boolean).join(" · ")}</p>
      ${decision?.reason && html`<blockquote>${decision.reason}</blockquote>`}
      ${isOpen && mayDecide && controls}
      ${problem && html`<p class="notice bad" role="alert">${problem}</p>`}
    </section>`;
}

/**
 * @param {object} props
 * @param {string} props.call The arguments, as JSON.
 * @param {boolean} props.isBusy
 * @param {(read: () => Decision) => void} props.onDecide
 * @param {() => void} props.onSwitch Called when a form is opened or closed.
 * @param {() => void} props.refocus
 */
function Controls({ call, isBusy, onDecide, onSwitch, refocus }) {
  const [form, setForm] = useState(/** @type {keyof typeof FORMS | undefined} */ (undefined));
  const controls = useFocusFallback(refocus);
  /** @param {typeof form} chosen */
  function choose(chosen) {
    setForm(chosen);
    onSwitch();
  }
  const approve = onFirstClick(() => onDecide(() => ({ approved: true })));
  const toOpener = () => controls.current?.querySelector(/** @type {"button"} */ (`[name=${form}]`))?.focus();
  const buttons = html`
    <div class="actions">
      <button type="button" class="primary" aria-disabled=${isBusy} onClick=${approve}>Approve</button>
      <button type="button" name="edit" onClick=${() => choose("edit")}>Edit arguments</button>
      <button type="button" name="deny" onClick=${() => choose("deny")}>Deny</button>
    </div>`;
  const opened = (/** @type {keyof typeof FORMS} */ kind) => html`
    <${Form}
      kind=${kind} initial=${kind === "edit" ? call : ""} isBusy=${isBusy}
      onDecide=${onDecide} onCancel=${() => choose(undefined)} refocus=${toOpener}
    />`;
  return html`<div ref=${controls}>${form ? opened(form) : buttons}</div>`;
}

/** The second click of two may land on a button that the first has brought there. @param {() => void} action */
const onFirstClick = (action) => (/** @type {MouseEvent} */ event) => event.detail < 2 && action();

const FORMS = {
  edit: {
    label: "Arguments, as JSON",
    button: "Approve as edited",
    read: (/** @type {string} */ text) => ({ approved: true, arguments: argumentsIn(text) }),
  },
  deny: {
    label: "Reason, which the model will read (optional)",
    button: "Deny the call",
    read: (/** @type {string} */ text) => ({ approved: false, reason: text.trim() || undefined }),
  },
};

/** @param {string} text */
function argumentsIn(text) {
  let value;
  try {
    value = api.parseExactly(text);
  } catch (error) {
    throw new Error(`The arguments are not valid JSON: ${reason(error)}`);
  }
  // The server would take `null` for no edit, and approve the call as it was.
  if (!text.trimStart().startsWith("{")) throw new Error("The arguments must be a JSON object.");
  return value;
}

/**
 * @param {object} props
 * @param {keyof typeof FORMS} props.kind
 * @param {string} props.initial
 * @param {boolean} props.isBusy
 * @param {(read: () => Decision) => void} props.onDecide
 * @param {() => void} props.onCancel
 * @param {() => void} props.refocus
 */
function Form({ kind, initial, isBusy, onDecide, onCancel, refocus }) {
  const { label, button, read } = FORMS[kind];
  const [text, setText] = useState(initial);
  const field = useAutofocus();
  const submit = () => onDecide(() => read(text));
  return html`
    <div class="decision ${kind}" ref=${useFocusFallback(refocus)} onKeyDown=${onKeys({ onEscape: onCancel })}>
      <label>
        <span class="hint">${label}</span>
        <textarea
          ref=${field} rows="1" spellcheck=${kind === "deny"} value=${text}
          onInput=${() => setText(field.current?.value ?? "")} onKeyDown=${onKeys({ onEnter: kind === "deny" ? submit : undefined })}
        />
      </label>
      <div class="actions">
        <button type="button" class="primary" aria-disabled=${isBusy} onClick=${onFirstClick(submit)}>${button}</button>
        <button type="button" onClick=${onCancel}>Cancel</button>
      </div>
    </div>`;
}
