import { html, useEffect, useRef, useState } from "../../vendor/libraries.js";
import { IconButton } from "../ui.js";

/**
 * The box that messages are typed into.
 *
 * @param {object} props
 * @param {string} [props.chatId] The box takes the focus when this changes.
 * @param {boolean} props.ready
 * @param {boolean} props.running
 * @param {(text: string) => void} props.onSend
 * @param {() => void} props.onStop
 */
export function Composer({ chatId, ready, running, onSend, onStop }) {
  const [text, setText] = useState("");
  const box = useRef(/** @type {HTMLTextAreaElement | null} */ (null));
  useEffect(() => box.current?.focus(), [chatId]);

  const canSend = ready && !running && text.trim() !== "";
  function send() {
    if (!canSend) return;
    onSend(text.trim());
    setText("");
    box.current?.focus();
  }

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    // While an input method is composing, Enter and Escape are its own.
    if (event.isComposing) return;
    if (event.key === "Escape" && running) onStop();
    if (event.key === "Enter" && !event.shiftKey) {
      event.preventDefault();
      send();
    }
  }

  return html`
    <div class="composer">
      <div class="composer-box">
        <textarea
          ref=${box} rows="1" aria-label="Message" placeholder="Send a message" value=${text}
          onInput=${() => setText(box.current?.value ?? "")} onKeyDown=${onKeyDown}
        />
        <${IconButton}
          class="primary" icon=${running ? "stop" : "send"} label=${running ? "Stop" : "Send"}
          disabled=${!running && !canSend} onClick=${running ? onStop : send}
        />
      </div>
      <p class="hint">Enter sends · Shift+Enter adds a line · Esc stops</p>
    </div>`;
}
