// Images and files in a user's message: reading them within the limits, and showing them.

import { html } from "../../vendor/libraries.js";
import { show } from "../format.js";
import { Icon, IconButton } from "../ui.js";

/** @import { Fields } from "../types" */
/** @typedef {{ name: string, size: number, part: Fields }} Attachment */

const MOST_FILES = 10;
const MOST_MB = 10;
const MB = 1 << 20;

export const LIMITS = `at most ${MOST_FILES} files, and ${MOST_MB} MB in all`;

/**
 * Adds to the draft each file that can be read and that fits, and says there why any other is left out.
 *
 * @param {ReturnType<typeof import("./drafts.js").draftOf>} draft @param {File[]} files
 */
export async function attach(draft, files) {
  const problems = [];
  draft.change({ reading: draft.reading + 1, problem: "" });
  for (const file of files) {
    // The limits are tried before a large file is read, and again after, when others may have come.
    const url = refusal(file, draft.attachments) ? undefined : await dataUrl(file);
    const why = refusal(file, draft.attachments) ?? (url ? undefined : "it cannot be read");
    if (why) problems.push(`${file.name} was not attached: ${why}.`);
    else
      draft.change({
        attachments: [...draft.attachments, { name: file.name, size: file.size, part: partOf(file, url) }],
      });
  }
  draft.change({ reading: draft.reading - 1, ...(problems.length > 0 && { problem: problems.join("\n") }) });
}

/** @param {File} file @param {Attachment[]} others */
function refusal(file, others) {
  const total = others.reduce((sum, { size }) => sum + size, file.size);
  if (others.length >= MOST_FILES || total > MOST_MB * MB) return `a message takes ${LIMITS}`;
  return file.size === 0 ? "it is empty" : undefined;
}

/** @param {File} file @returns {Promise<string | undefined>} */
function dataUrl(file) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(typeof reader.result === "string" ? reader.result : undefined);
    reader.readAsDataURL(file);
  });
}

/** Models read an SVG as text. @param {File} file @param {string} [url] @returns {Fields} */
function partOf({ name, type }, url) {
  if (type.startsWith("image/") && type !== "image/svg+xml") return { type: "image_url", image_url: { url } };
  return { type: "file", file: { filename: name, file_data: url } };
}

/** An image's part has no name. @param {Fields} part */
export function nameOf({ type, file }) {
  return show(file?.filename ?? { image_url: "Image", input_audio: "Audio", file: "File" }[String(type)] ?? type);
}

/** @param {{ items: { name?: string, part: Fields }[], onRemove?: (at: number) => void }} props */
export function Attachments({ items, onRemove }) {
  const item = (
    /** @type {{ name?: string, part: Fields }} */ { part, name = nameOf(part) },
    /** @type {number} */ at,
  ) => {
    const url = part.image_url?.url;
    const isShown = typeof url === "string" && url.startsWith("data:image/");
    const remove = html`<${IconButton} icon="close" label="Remove ${name}" onClick=${() => onRemove?.(at)} />`;
    return html`
      <li class=${isShown ? "image" : "file"} title=${name}>
        ${isShown ? html`<img src=${url} alt=${name} />` : html`<${Icon} name="file" /><span>${name}</span>`}
        ${onRemove && remove}
      </li>`;
  };
  return items.length > 0 && html`<ul class="attachments" aria-label="Attachments">${items.map(item)}</ul>`;
}
