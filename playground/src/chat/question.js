// What the user said in a turn, and the form in which it is edited.

import { html, useRef, useState } from "../../vendor/libraries.js";
import { reason } from "../format.js";
import { IconButton } from "../ui.js";
import { Attachments } from "./attachments.js";
import { onKeys, useAutofocus, useFocusFallback } from "./keyboard.js";

/** @import { Question } from "../types" */

/**
 * @param {object} props
 * @param {Question} props.question
 * @param {boolean} props.ready Whether an edit can be sent now.
 * @param {(edited: Question) => Promise<void>} props.onEdit
 */
export function QuestionView({ question, ready, onEdit }) {
  const [isEditing, setEditing] = useState(false);
  const view = useRef(/** @type {HTMLElement | null} */ (null));
  const refocus = () => view.current?.querySelector("button")?.focus();
  if (isEditing) {
    const close = () => setEditing(false);
    return html`<${Editor} question=${question} ready=${ready} onSave=${onEdit} onCancel=${close} refocus=${refocus} />`;
  }
  return html`
    <div class="question" ref=${view}>
      <${IconButton} icon="edit" label="Edit" onClick=${() => setEditing(true)} />
      <div>
        <${Attachments} items=${question.attachments.map((part) => ({ part }))} />
        ${question.input && html`<p class="input">${question.input}</p>`}
      </div>
    </div>`;
}

/**
 * It stays until the edit is accepted, so that a failure loses nothing.
 *
 * @param {object} props
 * @param {Question} props.question
 * @param {boolean} props.ready
 * @param {(edited: Question) => Promise<void>} props.onSave
 * @param {() => void} props.onCancel
 * @param {() => void} props.refocus
 */
function Editor({ question, ready, onSave, onCancel, refocus }) {
  const [text, setText] = useState(question.input);
  const [attachments, setAttachments] = useState(question.attachments);
  const [problem, setProblem] = useState("");
  const field = useAutofocus();

  const canSave = ready && (text.trim() !== "" || attachments.length > 0);
  function save() {
    if (!canSave) return;
    setProblem("");
    onSave({ input: text.trim(), attachments }).catch((error) => setProblem(`Not sent: ${reason(error)}`));
  }
  /** @param {number} at */
  function remove(at) {
    setAttachments(attachments.toSpliced(at, 1));
    field.current?.focus();
  }
  return html`
    <div class="editor" ref=${useFocusFallback(refocus)} onKeyDown=${onKeys({ onEscape: onCancel })}>
      <${Attachments} items=${attachments.map((part) => ({ part }))} onRemove=${remove} />
      <textarea
        ref=${field} rows="1" aria-label="Edited text" value=${text}
        onInput=${() => setText(field.current?.value ?? "")} onKeyDown=${onKeys({ onEnter: save })}
      />
      ${problem && html`<p class="notice bad" role="alert">${problem}</p>`}
      <div class="actions">
        <span class="hint">The chat goes on from here, without what followed.</span>
        <button type="button" onClick=${onCancel}>Cancel</button>
        <button type="button" class="primary" aria-disabled=${!canSave} onClick=${save}>Save</button>
      </div>
    </div>`;
}
