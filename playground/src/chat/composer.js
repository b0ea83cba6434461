import { html, useEffect, useRef, useState } from "../../vendor/libraries.js";
import { IconButton } from "../ui.js";
import { Attachments, attach, LIMITS } from "./attachments.js";
import { onKeys, useFocusFallback } from "./keyboard.js";

/**
 * The box that messages are typed into.
 *
 * @param {object} props
 * @param {ReturnType<typeof import("./drafts.js").draftOf>} props.draft
 * @param {{ current: HTMLTextAreaElement | null }} props.box
 * @param {boolean} props.ready Whether a message can be sent now.
 * @param {boolean} props.running
 * @param {() => void} props.onSend
 * @param {() => void} props.onStop
 */
export function Composer({ draft, box, ready, running, onSend, onStop }) {
  const picker = useRef(/** @type {HTMLInputElement | null} */ (null));
  const focusBox = () => box.current?.focus();

  const canSend = ready && draft.reading === 0 && (draft.text.trim() !== "" || draft.attachments.length > 0);
  function send() {
    if (canSend) onSend();
    focusBox();
  }

  /** @param {Iterable<File>} files */
  function add(files) {
    attach(draft, [...files]);
    focusBox();
  }
  const isDragging = useDroppedFiles(add);

  /** @param {{ currentTarget: HTMLInputElement }} event */
  function picked({ currentTarget }) {
    add(currentTarget.files ?? []);
    // So that the same file can be chosen again.
    currentTarget.value = "";
  }

  /** @param {ClipboardEvent} event */
  function pasted(event) {
    const { files, types } = event.clipboardData ?? {};
    // Text from a document or a spreadsheet comes with a picture of itself.
    if (!files?.length || (types?.includes("text/plain") && types.includes("text/html"))) return;
    event.preventDefault();
    add(files);
  }

  /** @param {number} at */
  function remove(at) {
    draft.change({ attachments: draft.attachments.toSpliced(at, 1), problem: "" });
    focusBox();
  }

  // Stop stands beside Send and never in its place, where the second of two clicks would land on it.
  return html`
    <div class="composer">
      ${draft.problem && html`<p class="notice bad" role="alert">${draft.problem}</p>`}
      <div class="composer-box ${isDragging ? "dragging" : ""}">
        <${Attachments} items=${draft.attachments} onRemove=${remove} />
        <input ref=${picker} type="file" multiple hidden onChange=${picked} />
        <${IconButton} icon="attach" label="Attach images or files: ${LIMITS}" onClick=${() => picker.current?.click()} />
        <textarea
          ref=${box} rows="1" aria-label="Message" placeholder=${isDragging ? "Drop to attach" : "Send a message"}
          value=${draft.text} onInput=${() => draft.change({ text: box.current?.value ?? "" })}
          onKeyDown=${onKeys({ onEnter: send })} onPaste=${pasted}
        />
        ${running && html`<${Stop} onStop=${onStop} refocus=${focusBox} />`}
        <${IconButton} class="primary" icon="send" label="Send" aria-disabled=${!canSend} onClick=${send} />
      </div>
      <p class="hint">Enter sends · Shift+Enter adds a line · Esc stops</p>
    </div>`;
}

/** @param {{ onStop: () => void, refocus: () => void }} props */
function Stop({ onStop, refocus }) {
  function stop() {
    onStop();
    refocus();
  }
  return html`<span class="stop" ref=${useFocusFallback(refocus)}><${IconButton} icon="stop" label="Stop" onClick=${stop} /></span>`;
}

/** Takes files that are dropped anywhere on the page. Gives whether any are over it. */
function useDroppedFiles(/** @type {(files: Iterable<File>) => void} */ onDrop) {
  const [isDragging, setDragging] = useState(false);
  const latest = useRef(onDrop);
  latest.current = onDrop;
  useEffect(() => {
    const listening = new AbortController();
    /** @param {DragEvent} event */
    function dragged(event) {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setDragging(event.type === "dragover" || (event.type === "dragleave" && event.relatedTarget !== null));
      if (event.type === "drop") latest.current(event.dataTransfer.files);
    }
    for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
      addEventListener(type, dragged, { signal: listening.signal });
    }
    return () => listening.abort();
  }, []);
  return isDragging;
}
