// What is wrong with the app's files, and what is served meanwhile.

import { html } from "../../vendor/libraries.js";
import { count } from "../format.js";
import { Fold } from "../ui.js";

/** @import { Diagnostics } from "../types" */

const PART_NAMES = {
  app: "the whole app",
  hooks: "the app's hooks",
  assistant: "the assistant",
  connector: "the connector",
  mcp_server: "the MCP server",
};

const list = new Intl.ListFormat("en");

/** @param {{ diagnostics: Diagnostics }} props */
export function LoadErrors({ diagnostics: { errors, error_count, broken, last_good } }) {
  if (errors.length === 0 && last_good.length === 0 && broken.length === 0) return null;
  const kept = last_good.map(({ kind, id }) => (id ? `${PART_NAMES[kind]} “${id}”` : PART_NAMES[kind]));
  const label = error_count > 0 ? `${count(error_count, "error")} in the app's files` : "The app's files have errors";
  // With other errors it is another element, and so opens again if it had been folded away.
  return html`
    <section key=${JSON.stringify(errors)} class="notice bad load-errors" role="alert" aria-label="Errors in the app">
      <${Fold} label=${label} open>
        ${kept.length > 0 && html`<p>The last good version of ${list.format(kept)} is still being served.</p>`}
        ${broken.length > 0 && html`<p>Not being served: ${list.format(broken.map((id) => `“${id}”`))}.</p>`}
        <ul tabindex="0">${errors.map(errorItem)}</ul>
        ${error_count > errors.length && html`<p>These are the first. <code>yao-agent check</code> lists them all.</p>`}
      <//>
    </section>`;
}

/** @param {Diagnostics["errors"][number]} error */
function errorItem({ path, line, column, message, source }) {
  // Columns count characters, not UTF-16 units.
  const characters = [...(source ?? "")];
  const [before, at, after] = [
    characters.slice(0, column - 1),
    characters[column - 1] ?? " ",
    characters.slice(column),
  ];
  return html`
    <li>
      <code>${path}:${line}:${column}</code> ${message}
      ${source?.trim() && html`<pre>${before.join("").trimStart()}<mark>${at}</mark>${after.join("")}</pre>`}
    </li>`;
}
