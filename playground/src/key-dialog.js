import { html, useLayoutEffect, useRef } from "../vendor/libraries.js";

/** @param {{ current: string, refused: boolean, onKey: (key: string) => void, onClose: () => void }} props */
export function KeyDialog({ current, refused, onKey, onClose }) {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  const field = useRef(/** @type {HTMLInputElement | null} */ (null));
  useLayoutEffect(() => dialog.current?.showModal(), []);

  /** @param {SubmitEvent} event */
  function submit(event) {
    event.preventDefault();
    onKey(field.current?.value.trim() ?? "");
    dialog.current?.close();
  }

  return html`
    <dialog ref=${dialog} aria-labelledby="key-title" onClose=${onClose}>
      <form onSubmit=${submit}>
        <h2 id="key-title">API key</h2>
        ${refused && html`<p class="notice bad" role="alert">The server did not accept that key.</p>`}
        <p>A key or token that <code>agent/agent.yml</code> accepts. It is kept in this tab only.</p>
        <input
          ref=${field} type="password" aria-label="Key" autocomplete="off" defaultValue=${current}
          pattern="[ -~]*" title="A key is made of plain ASCII characters"
        />
        <div class="actions">
          <button type="button" onClick=${() => dialog.current?.close()}>Cancel</button>
          <button class="primary">Use this key</button>
        </div>
      </form>
    </dialog>`;
}
