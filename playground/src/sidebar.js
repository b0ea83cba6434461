import { html, useState } from "../vendor/libraries.js";
import * as api from "./api/chats.js";
import { address } from "./chat/conversation.js";
import { reason, when } from "./format.js";
import { toggleTheme } from "./theme.js";
import { Icon, IconButton, useLoaded } from "./ui.js";

/** @import { Chat } from "./types" */

/**
 * @param {object} props
 * @param {string} props.newChat The address of an empty chat.
 * @param {string} [props.chatId] The open chat.
 * @param {unknown} props.revision The list is loaded again when this changes.
 * @param {() => void} props.onLeave Called when a chat is chosen.
 * @param {() => void} props.onKey
 */
export function Sidebar({ newChat, chatId, revision, onLeave, onKey }) {
  const [pages, setPages] = useState(1);
  const [deletion, setDeletion] = useState(/** @type {{ error?: unknown }} */ ({}));
  const list = useLoaded(
    () => Promise.all(Array.from({ length: pages }, (_, index) => api.chats(index + 1))),
    [revision, pages, deletion],
  );

  /** @param {Chat} chat */
  async function remove({ chat_id, title }) {
    if (!confirm(`Delete “${title ?? chat_id}” with its messages and memory?`)) return;
    try {
      await api.deleteChat(chat_id);
      if (chat_id === chatId) location.hash = newChat;
      setDeletion({});
    } catch (error) {
      setDeletion({ error });
    }
  }

  function startAfresh() {
    onLeave();
    // After a first message that failed, the address is still that of an empty chat, and the link would do nothing.
    if (location.hash === newChat) dispatchEvent(new Event("hashchange"));
  }

  const row = (/** @type {Chat} */ chat) => html`
    <li key=${chat.chat_id}>
      <a href=${address({ chat: chat.chat_id })} aria-current=${chat.chat_id === chatId} onClick=${onLeave}>
        <span>${chat.title || chat.assistant_id}</span>
        <small>${chat.assistant_id} · ${when(chat.last_message_at ?? chat.created_at)}</small>
      </a>
      <${IconButton} icon="trash" label="Delete this chat" onClick=${() => remove(chat)} />
    </li>`;
  const error = deletion.error ?? list.error;
  const older = html`<button type="button" class="quiet" onClick=${() => setPages(pages + 1)}>Older chats</button>`;
  return html`
    <nav class="sidebar" aria-label="Chats">
      <header>
        <img src="icon.svg" alt="" width="24" height="24" />
        <h1>yao-agent</h1>
        <${IconButton} class="narrow-only" icon="close" label="Hide the chats" onClick=${onLeave} />
      </header>
      <a class="button" href=${newChat} onClick=${startAfresh}><${Icon} name="plus" />New chat</a>
      <ul class="chats">
        ${error && html`<li class="hint">${reason(error)}</li>`}
        ${list.value?.flatMap((page) => page.data).map(row)}
        ${pages < (list.value?.[0]?.pagecount ?? 0) && html`<li>${older}</li>`}
      </ul>
      <footer>
        <button type="button" class="quiet" onClick=${onKey}><${Icon} name="key" />API key</button>
        <${IconButton} icon="theme" label="Switch between light and dark" onClick=${toggleTheme} />
      </footer>
    </nav>`;
}
