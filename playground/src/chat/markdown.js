// Markdown becomes elements token by token and never passes through an HTML parser, so text cannot become markup.

import { cjkFriendly, html, Marked, Tokenizer, useMemo } from "../../vendor/libraries.js";
import { Code } from "../ui.js";

/** @import { MarkedToken, Token, Tokens } from "marked" */

/** The form in which a model is asked to cite a search result. */
const CITATION = /^<a class="ref"[^<>]*>\[(\d+)\]<\/a>/;

/** Chinese, Japanese and Korean put no space after an address, and nor does punctuation beyond ASCII. */
const PROSE = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}\uff00-\uffef]|(?![ -~])[\p{P}\p{S}]/u;

/** Such words belong to the address if they are a whole part of its path or query, as in /wiki/茶, and no sentence goes on. */
const ADDRESS_WITH_WORDS = /^(?:\w+:\/\/)?[\w.-]+(?::\d+)?\/[!-~]*[/=#][\p{L}\p{M}\d_()%&=/#-]+$/u;

const marked = new Marked(cjkFriendly(), {
  breaks: true,
  tokenizer: {
    // One tilde is a range, as in 10~20. `false` leaves the rest to the usual rule.
    del: (source) => (source.startsWith("~~") ? false : undefined),
    url(source) {
      const link = Tokenizer.prototype.url.call(this, source);
      const end = link?.raw.search(PROSE) ?? -1;
      if (!link || end < 0 || (/[/=#]/.test(source[end - 1]) && ADDRESS_WITH_WORDS.test(link.raw))) return link;
      return Tokenizer.prototype.url.call(this, source.slice(0, end));
    },
  },
  extensions: [
    {
      name: "citation",
      level: "inline",
      tokenizer(source) {
        const [raw, text] = CITATION.exec(source) ?? [];
        return raw ? { type: "citation", raw, text } : undefined;
      },
    },
  ],
});

/** @param {{ text: string }} props */
export function Markdown({ text }) {
  return useMemo(() => html`<div class="markdown">${elements(text)}</div>`, [text]);
}

/** @param {string} text */
function elements(text) {
  try {
    return all(marked.lexer(text));
  } catch {
    // Thousands of nested quotes overflow the parser's stack, and one message must not take the page down.
    return html`<p class="verbatim">${text}</p>`;
  }
}

/** A link that opens in a new tab, or plain text if it leads anywhere but to the web or to mail. */
export function Link(/** @type {{ href: unknown, children: unknown }} */ { href, children }) {
  if (typeof href !== "string" || !/^(https?:\/\/|mailto:)/i.test(href)) return html`<span>${children}</span>`;
  return html`<a href=${href} target="_blank" rel="noopener noreferrer">${children}</a>`;
}

/** @param {Token[]} tokens @returns {unknown[]} */
function all(tokens) {
  return tokens.map((token) =>
    token.type === "citation"
      ? html`<sup class="citation">${token.text}</sup>`
      : one(/** @type {MarkedToken} */ (token)),
  );
}

/** @param {MarkedToken} token */
function one(token) {
  switch (token.type) {
    case "text":
      return token.tokens ? all(token.tokens) : decodeEntities(token.text);
    case "paragraph":
      return html`<p>${all(token.tokens)}</p>`;
    case "heading":
      return html`<${`h${token.depth}`}>${all(token.tokens)}<//>`;
    case "blockquote":
    case "strong":
    case "em":
    case "del":
      return html`<${token.type}>${all(token.tokens)}<//>`;
    case "br":
    case "hr":
      return html`<${token.type} />`;
    case "code":
      return html`<${Code} text=${token.text} />`;
    case "codespan":
      return html`<code>${token.text}</code>`;
    case "link":
      return html`<${Link} href=${token.href}>${all(token.tokens)}<//>`;
    case "image":
      // Loading it unasked would let a model that was misled send the chat away in the image's address.
      return html`<${Link} href=${token.href}>${token.text || "Image"}<//>`;
    case "list":
      return token.ordered
        ? html`<ol start=${token.start}>${all(token.items)}</ol>`
        : html`<ul>${all(token.items)}</ul>`;
    case "list_item":
      return html`<li>${all(token.tokens)}</li>`;
    case "checkbox":
      return html`<input type="checkbox" disabled checked=${token.checked} />`;
    case "table":
      return table(token);
    case "html":
      return token.block ? html`<p class="verbatim">${token.text}</p>` : token.text;
    case "escape":
      return token.text;
    case "def":
    case "space":
      return null;
  }
}

/** @param {Tokens.Table} token */
function table({ header, rows }) {
  const cell = (/** @type {Tokens.TableCell} */ { header, align, tokens }) =>
    html`<${header ? "th" : "td"} class=${align}>${all(tokens)}<//>`;
  return html`
    <table tabindex="0">
      <thead><tr>${header.map(cell)}</tr></thead>
      <tbody>${rows.map((row) => html`<tr>${row.map(cell)}</tr>`)}</tbody>
    </table>`;
}

/** The browser knows every entity's name. It is shown nothing but the entity itself. @param {string} text */
function decodeEntities(text) {
  return text.replace(/&\w+;|&#\w+;/g, (entity) => {
    return new DOMParser().parseFromString(`<p>${entity}`, "text/html").body.textContent ?? entity;
  });
}
