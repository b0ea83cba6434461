// How each type of message looks. Props are whatever a hook sent, so each one is turned into text before it is shown.

import { html } from "../../vendor/libraries.js";
import { contentText, show, showJson } from "../format.js";
import { Code, Fold } from "../ui.js";
import { Link, Markdown } from "./markdown.js";

/** @import { Fields, Message } from "../types" */
/** @typedef {{ type: string, props: Fields, live: boolean }} Shown */

/** @type {Map<string, (shown: Shown) => unknown>} */
const VIEWS = new Map(
  Object.entries({
    text: Text,
    user_input: Text,
    thinking: Thinking,
    loading: Loading,
    error: Failure,
    tool_call: ToolCall,
    tool_result: ToolResult,
    action: Action,
    image: Media,
    audio: Media,
    video: Media,
  }),
);

/** @param {{ message: Message, live: boolean }} props `live` says that the turn is still running. */
export function MessageView({ message: { type, props, nested }, live }) {
  const View = VIEWS.get(type) ?? Custom;
  return html`
    <div class="message ${nested ? "nested" : ""}" data-type=${type}>
      <${View} type=${type} props=${props} live=${live} />
    </div>`;
}

/** @param {Shown} shown */
function Text({ props }) {
  return html`<${Markdown} text=${contentText(props.content)} />`;
}

/** @param {Shown} shown */
function Thinking({ props, live }) {
  return html`<${Fold} label="Thinking" open=${live}><${Markdown} text=${show(props.content)} /><//>`;
}

/** @param {Shown} shown */
function Loading({ props, live }) {
  if (props.done || !live) return null;
  return html`<p class="loading"><span class="spinner" />${show(props.message ?? "Working…")}</p>`;
}

/** @param {Shown} shown */
function Failure({ props: { message, error, code, details } }) {
  return html`
    <div class="notice bad">
      <p>${code != null && html`<code>${show(code)}</code> `}${show(message ?? error ?? "An error occurred")}</p>
      ${details != null && html`<${Fold} label="Details"><${Code} text=${show(details)} /><//>`}
    </div>`;
}

/** @param {Shown} shown */
function ToolCall({ props }) {
  return html`<${Card} kind="Tool call" name=${props.name} data=${props.arguments ?? props} />`;
}

/** @param {Shown} shown */
function ToolResult({ props }) {
  const kind = props.status === "error" ? html`<span class="failed">Failed</span>` : "Result";
  return html`<${Card} kind=${kind} name=${props.name} data=${props.content} />`;
}

/** @param {Shown} shown */
function Action({ props }) {
  return html`<${Card} kind="Action" name=${props.name} data=${props.payload ?? {}} />`;
}

/** @param {Shown} shown */
function Custom({ type, props }) {
  return html`<${Card} kind="Message" name=${type} data=${props} open />`;
}

/** @param {{ kind: unknown, name?: unknown, data: unknown, open?: boolean }} props */
export function Card({ kind, name, data, open }) {
  const label = html`${kind}${name != null && html`<code>${show(name)}</code>`}`;
  return html`<${Fold} label=${label} open=${open}><${Code} text=${showJson(data)} /><//>`;
}

/** @param {Shown} shown */
function Media({ type, props: { url, alt, transcript } }) {
  const caption = show(alt ?? transcript ?? "");
  // The page's policy lets media load from these two schemes alone.
  if (typeof url !== "string" || !/^(https|data):/i.test(url)) {
    return html`<p><${Link} href=${url}>${caption || `Open the ${type}`}<//></p>`;
  }
  if (type === "image") return html`<img src=${url} alt=${caption} />`;
  return html`<figure><${type} src=${url} controls preload="none" /><figcaption>${caption}</figcaption></figure>`;
}
