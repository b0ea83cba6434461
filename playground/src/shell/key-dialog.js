import { html, useLayoutEffect, useRef } from "../../vendor/libraries.js";

/** @param {{ current: string, refused: boolean, onKey: (key: string) => void, onClose: () => void }} props */
export function KeyDialog({ current, refused, onKey, onClose }) {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  const field = useRef(/** @type {HTMLInputElement | null} */ (null));
  useLayoutEffect(() => dialog.current?.showModal(), []);

  // The key is tried only once the dialog has closed, so that a refusal can open it again.
  function closed() {
    if (dialog.current?.returnValue === "use") onKey(field.current?.value.trim() ?? "");
    if (dialog.current?.returnValue === "forget") onKey("");
    onClose();
  }

  return html`
    <dialog ref=${dialog} aria-labelledby="key-title" onClose=${closed}>
      <form method="dialog">
        <h2 id="key-title">API key</h2>
        ${refused && html`<p class="notice bad" role="alert">The server did not accept that key.</p>`}
        <p>A key or token that <code>agent/agent.yml</code> accepts. It is kept in this tab only.</p>
        <input
          ref=${field} type="password" aria-label="Key" autocomplete="off" defaultValue=${current}
          pattern="[ -~]*" title="A key is made of plain ASCII characters"
        />
        <div class="actions">
          ${current && html`<button type="button" class="quiet" onClick=${() => dialog.current?.close("forget")}>Forget the key</button>`}
          <button type="button" onClick=${() => dialog.current?.close()}>Cancel</button>
          <button class="primary" value="use">Use this key</button>
        </div>
      </form>
    </dialog>`;
}
