// Small pieces that every part of the page uses.

import { html, useEffect, useState } from "../vendor/libraries.js";

/** Outlines on a 24-unit grid. */
const ICONS = {
  attach: "m20 11-8.5 8.5a5 5 0 0 1-7-7L13 4a3.4 3.4 0 0 1 4.8 4.8l-8.4 8.4a1.7 1.7 0 0 1-2.4-2.4L14.5 7",
  chevron: "m9 6 6 6-6 6",
  chart: "M5 20v-8M12 20V4M19 20v-5",
  close: "M6 6l12 12M18 6 6 18",
  copy: "M9 9h11v11H9zM15 9V4H4v11h5",
  done: "m5 13 4 4L19 7",
  edit: "M4 20h4L20 8l-4-4L4 16z",
  file: "M13 3H6v18h12V8zv5h5",
  key: "M12 12a4 4 0 1 0-8 0 4 4 0 0 0 8 0h9v4m-4-4v3",
  menu: "M4 7h16M4 12h16M4 17h16",
  plus: "M12 5v14M5 12h14",
  rename: "M4 20l1-4L16 5l3 3L8 19z",
  replay: "M4 4v5h5M4.6 9a8 8 0 1 1-.3 5",
  save: "M12 4v11m-4-4 4 4 4-4M5 20h14",
  search: "M17 10.5a6.5 6.5 0 1 0-13 0 6.5 6.5 0 0 0 13 0M15.5 15.5 20 20",
  shield: "M12 3 5 6v6c0 4 3 7 7 9 4-2 7-5 7-9V6zM9 12l2 2 4-4",
  send: "M12 19V5m-6 6 6-6 6 6",
  stop: "M7 7h10v10H7z",
  theme: "M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5z",
  trace: "M4 6h10M8 12h12M12 18h6",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
};

/** @param {{ name: keyof typeof ICONS }} props */
export function Icon({ name }) {
  return html`<svg class="icon icon-${name}" viewBox="0 0 24 24" aria-hidden="true"><path d=${ICONS[name]} /></svg>`;
}

/** @param {{ icon: keyof typeof ICONS, label: string, class?: string }} props */
export function IconButton({ icon, label, class: className = "", ...attributes }) {
  return html`
    <button type="button" class="icon-button ${className}" aria-label=${label} title=${label} ...${attributes}>
      <${Icon} name=${icon} />
    </button>`;
}

/** Preformatted text with a button that copies it. @param {{ text: string }} props */
export function Code({ text }) {
  const [copied, setCopied] = useState(false);
  const copy = () => navigator.clipboard.writeText(text).then(() => setCopied(true));
  // Browsers offer the clipboard only on loopback and over HTTPS.
  const button = html`
    <${IconButton} icon=${copied ? "done" : "copy"} label="Copy" onClick=${copy} onBlur=${() => setCopied(false)} />`;
  return html`<div class="code"><pre tabindex="0"><code>${text}</code></pre>${navigator.clipboard && button}</div>`;
}

/** A line that opens to show more. @param {{ label: unknown, open?: boolean, children: unknown }} props */
export function Fold({ label, open, children }) {
  return html`
    <details class="fold" open=${open}>
      <summary><${Icon} name="chevron" />${label}</summary>
      ${children}
    </details>`;
}

/**
 * Calls `load` whenever `inputs` change. The last result stays until the next one is there.
 *
 * @template T
 * @param {() => Promise<T>} load
 * @param {unknown[]} inputs
 */
export function useLoaded(load, inputs) {
  const [result, setResult] = useState(/** @type {{ value?: T, error?: unknown }} */ ({}));
  useEffect(() => {
    let current = true;
    load().then(
      (value) => current && setResult({ value }),
      (error) => current && setResult((previous) => ({ value: previous.value, error })),
    );
    return () => {
      current = false;
    };
  }, inputs);
  return result;
}
