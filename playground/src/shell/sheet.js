// A column that lies over the page when the window is too narrow to have it beside.

import { html, useLayoutEffect, useRef, useState } from "../../vendor/libraries.js";

/** @param {string} query */
export function useMedia(query) {
  const [matches, setMatches] = useState(() => matchMedia(query).matches);
  useLayoutEffect(() => {
    const media = matchMedia(query);
    const update = () => setMatches(media.matches);
    media.addEventListener("change", update);
    return () => media.removeEventListener("change", update);
  }, [query]);
  return matches;
}

/**
 * As a modal dialog it keeps the focus from what it covers, closes on Esc, and gives the focus back.
 *
 * @param {{ label: string, side: "left" | "right", open: boolean, onClose: () => void, children: unknown }} props
 */
export function Sheet({ label, side, open, onClose, children }) {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useLayoutEffect(() => (open ? dialog.current?.showModal() : dialog.current?.close()), [open]);
  // The sheet is filled by its content, so only a click on the backdrop has the dialog itself as its target.
  const onClick = (/** @type {Event} */ event) => event.target === dialog.current && onClose();
  // `close` comes a moment late, after a quick key may have asked to open it again, but a browser may skip `cancel`.
  const onClosed = () => open && !dialog.current?.open && onClose();
  return html`
    <dialog
      ref=${dialog} class="sheet ${side}" aria-label=${label} onCancel=${onClose} onClose=${onClosed} onClick=${onClick}
    >
      ${children}
    </dialog>`;
}
