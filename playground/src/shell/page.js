// What every page has: a header, and below it whatever is wrong with the server.

import { html } from "../../vendor/libraries.js";
import { Icon } from "../ui.js";

/** @typedef {{ menu: unknown, notices: unknown }} Frame The shell's parts of a page. */

/** @param {{ frame: Frame, title?: string, header?: unknown, children: unknown }} props */
export function Page({ frame, title, header, children }) {
  return html`
    <main>
      <header>${frame.menu}${title && html`<h2 tabindex="-1">${title}</h2>`}${header}</header>
      ${frame.notices}
      ${children}
    </main>`;
}

/** Puts the focus where work on the open page begins: on its title, or in a chat's box. */
export function focusPage() {
  /** @type {HTMLElement | null} */
  const start = document.querySelector("main > header > h2, main .composer textarea");
  start?.focus();
}

/**
 * A value that is not among the choices, as an address can name, is added to them.
 *
 * @param {{ label: string, value: string, choices: string[][], onChoose: (value: string) => void }} props
 */
export function Select({ label, value, choices, onChoose, ...attributes }) {
  const all = !value || choices.some(([choice]) => choice === value) ? choices : [...choices, [value, value]];
  const onChange = (/** @type {{ currentTarget: HTMLSelectElement }} */ event) => onChoose(event.currentTarget.value);
  return html`
    <span class="picker">
      <select aria-label=${label} value=${value} onChange=${onChange} ...${attributes}>
        ${all.map(([choice, text]) => html`<option key=${choice} value=${choice}>${text}</option>`)}
      </select>
      <${Icon} name="chevron" />
    </span>`;
}
