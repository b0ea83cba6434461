// The page of one recorded run: what it was asked, what it answered, and its trace.

import { html } from "../../vendor/libraries.js";
import * as chats from "../api/chats.js";
import { hasStatus } from "../api/request.js";
import { address } from "../chat/conversation.js";
import { Markdown } from "../chat/markdown.js";
import { reason, show } from "../format.js";
import { pageAddress } from "../shell/address.js";
import { Page } from "../shell/page.js";
import { Lines } from "../trace/details.js";
import { conversationOf } from "../trace/model-request.js";
import { RunTrace, useRun } from "../trace/run-trace.js";
import { Code, Fold, useLoaded } from "../ui.js";

/** @import { Frame } from "../shell/page.js" */
/** @import { Run } from "../types" */

/** @param {{ frame: Frame, parameters: URLSearchParams }} props */
export function RunPage({ frame, parameters }) {
  const id = parameters.get("run") ?? "";
  return html`
    <${Page} frame=${frame} title="Run" header=${html`<code class="description">${id}</code>`}>
      <div class="page-body"><${LoadedRun} key=${id} id=${id} /></div>
    <//>`;
}

/** @param {{ id: string }} props */
function LoadedRun({ id }) {
  const { value: run, error } = useRun(id, true);
  if (hasStatus(error, 404)) {
    return html`
      <div class="empty">
        <p>You have no recorded run with this id. If it is still running, it will appear here when it ends.</p>
        <a href=${pageAddress("runs")}>All runs</a>
      </div>`;
  }
  if (!run) return error && html`<p class="notice bad" role="alert">${reason(error)}</p>`;
  return html`
    <${Origin} run=${run} />
    <div class="run">
      <${Exchange} run=${run} />
      <section class="run-trace" aria-label="Trace"><h3>Trace</h3><${RunTrace} run=${run} /></section>
    </div>`;
}

/** @param {{ run: Run }} props */
function Origin({ run: { assistant_id, chat_id, created_at } }) {
  // A stateless request has a chat's id too, and no chat.
  const { value: chat } = useLoaded(() => chats.chat(chat_id), [chat_id]);
  const links = html`
    <div><dt>Chat</dt><dd><a href=${address({ chat: chat_id })}>${chat?.title || chat_id}</a></dd></div>
    <div><dt>See also</dt><dd><a href=${pageAddress("runs", { chat_id })}>All runs of this chat</a></dd></div>`;
  return html`
    <dl class="facts">
      <div><dt>Assistant</dt><dd><a href=${pageAddress("runs", { assistant_id })}>${assistant_id}</a></dd></div>
      <div><dt>Began</dt><dd>${new Date(created_at).toLocaleString()}</dd></div>
      ${chat && links}
    </dl>`;
}

/** @param {{ run: Run }} props */
function Exchange({ run: { messages, text, next, error } }) {
  return html`
    <div class="exchange">
      <section aria-label="Input">
        <h3>Input</h3>
        <${Lines} label="Messages" lines=${conversationOf({ messages })} />
      </section>
      <section aria-label="Answer">
        <h3>Answer</h3>
        ${text && html`<${Markdown} text=${text} />`}
        ${next !== null && html`<${Fold} label="Data from Next" open=${!text}><${Code} text=${show(next)} /><//>`}
        ${error && html`<p class="notice bad">${error}</p>`}
        ${!text && next === null && !error && html`<p class="hint">The run sent no text.</p>`}
      </section>
    </div>`;
}
