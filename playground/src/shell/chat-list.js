// The user's chats: searching, renaming and deleting them.

import { html, useEffect, useLayoutEffect, useRef, useState } from "../../vendor/libraries.js";
import * as api from "../api/chats.js";
import { hasStatus } from "../api/request.js";
import { address } from "../chat/conversation.js";
import { count, reason, when } from "../format.js";
import { Icon, IconButton, useLoaded } from "../ui.js";

/** @import { Chat } from "../types" */

const LONGEST_TITLE = 200;
const TYPING_PAUSE_MS = 150;

/** @param {{ newChat: string, chatId?: string, revision: unknown, onChoose: () => void }} props */
export function ChatList({ newChat, chatId, revision, onChoose }) {
  const [wanted, setWanted] = useState({ search: "", pages: 1 });
  const [failure, setFailure] = useState(/** @type {unknown} */ (undefined));
  const { value: found, error } = useLoaded(() => load(wanted), [revision, wanted]);
  const reload = () => setWanted((same) => ({ ...same }));
  // Another tab or a client may have added chats meanwhile.
  useEffect(() => {
    addEventListener("focus", reload);
    return () => removeEventListener("focus", reload);
  }, []);

  const box = useRef(/** @type {HTMLInputElement | null} */ (null));
  const typing = useRef(0);
  function onInput() {
    clearTimeout(typing.current);
    const search = box.current?.value.trim() ?? "";
    typing.current = setTimeout(() => setWanted({ search, pages: 1 }), TYPING_PAUSE_MS);
  }

  // A button that goes away with what it did hands the focus to the row that has taken its place.
  const list = useRef(/** @type {HTMLElement | null} */ (null));
  const handOver = useRef(/** @type {{ from: Element | null, at?: number } | undefined} */ (undefined));
  useLayoutEffect(() => {
    if (!handOver.current || found?.wanted !== wanted) return;
    const { from, at } = handOver.current;
    handOver.current = undefined;
    if (![from, document.body].includes(document.activeElement)) return;
    const links = [...(list.current?.querySelectorAll("a") ?? [])];
    const row = at === undefined ? undefined : (links[at] ?? links.at(-1));
    (row ?? box.current)?.focus();
  }, [found]);

  /** @param {Chat} chat @param {number} at */
  async function remove(chat, at) {
    const from = document.activeElement;
    if (!confirm(`Delete “${nameOf(chat)}” with its messages and memory?`)) return;
    setFailure(undefined);
    try {
      await api.deleteChat(chat.chat_id);
    } catch (error) {
      // If it is gone already, so much the better.
      if (!hasStatus(error, 404)) return setFailure(error);
    }
    if (location.hash === address({ chat: chat.chat_id })) location.hash = newChat;
    handOver.current = { from, at };
    reload();
  }
  /** If the new title does not match the search, the row goes, and the search box gets its focus. */
  function onRenamed() {
    handOver.current = { from: document.body };
    reload();
  }
  function showOlder() {
    handOver.current = { from: document.activeElement, at: found?.chats.length ?? 0 };
    setWanted({ ...wanted, pages: wanted.pages + 1 });
  }

  const rows = found?.chats.map(
    (chat, at) => html`
      <${Row}
        key=${chat.chat_id} chat=${chat} current=${chat.chat_id === chatId}
        onChoose=${onChoose} onRenamed=${onRenamed} onDelete=${() => remove(chat, at)}
      />`,
  );
  const older = html`<li key="older"><button type="button" class="quiet" onClick=${showOlder}>Older chats</button></li>`;
  const problem = failure ?? error;
  return html`
    <label class="search">
      <${Icon} name="search" />
      <input
        ref=${box} type="search" aria-label="Search the chats" placeholder="Search chats" maxlength=${LONGEST_TITLE}
        onInput=${onInput}
      />
    </label>
    <p class="hint" role="status">${problem ? reason(problem) : found?.wanted.search && `${count(found.total, "chat")} found`}</p>
    <ul class="chats" aria-label="Chats" ref=${list}>${rows}${found?.hasOlder && older}</ul>`;
}

/** @param {{ search: string, pages: number }} wanted */
async function load(wanted) {
  const pages = await Promise.all(Array.from({ length: wanted.pages }, (_, at) => api.chats(at + 1, wanted.search)));
  // A chat that moves up between two requests is on both pages.
  const byId = new Map(pages.flatMap((page) => page.data).map((chat) => [chat.chat_id, chat]));
  return { wanted, chats: [...byId.values()], total: pages[0].total, hasOlder: wanted.pages < pages[0].pagecount };
}

/** @param {Chat} chat */
const nameOf = (chat) => chat.title || chat.chat_id;

/** @param {{ chat: Chat, current: boolean, onChoose: () => void, onRenamed: () => void, onDelete: () => void }} props */
function Row({ chat, current, onChoose, onRenamed, onDelete }) {
  const [renaming, setRenaming] = useState(/** @type {boolean | undefined} */ (undefined));
  const link = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    if (renaming === false && document.activeElement === document.body) link.current?.focus();
  }, [renaming]);
  if (renaming)
    return html`<li><${Rename} chat=${chat} onRenamed=${onRenamed} onEnd=${() => setRenaming(false)} /></li>`;

  const name = nameOf(chat);
  return html`
    <li>
      <a ref=${link} href=${address({ chat: chat.chat_id })} aria-current=${current} title=${name} onClick=${onChoose}>
        <span>${name}</span>
        <small>${chat.assistant_id} · ${when(chat.last_message_at ?? chat.created_at)}</small>
      </a>
      <${IconButton} icon="rename" label="Rename this chat" aria-description=${name} onClick=${() => setRenaming(true)} />
      <${IconButton} icon="trash" label="Delete this chat" aria-description=${name} onClick=${onDelete} />
    </li>`;
}

/** @param {{ chat: Chat, onRenamed: () => void, onEnd: () => void }} props */
function Rename({ chat, onRenamed, onEnd }) {
  const field = useRef(/** @type {HTMLInputElement | null} */ (null));
  const [failure, setFailure] = useState(/** @type {unknown} */ (undefined));
  useLayoutEffect(() => {
    field.current?.focus();
    field.current?.select();
  }, []);

  /** @param {Event} event */
  async function save(event) {
    event.preventDefault();
    const title = field.current?.value.trim();
    try {
      if (!title) throw new Error("A title cannot be empty.");
      await api.renameChat(chat.chat_id, title);
      onRenamed();
      onEnd();
    } catch (error) {
      setFailure(error);
    }
  }
  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    if (event.key !== "Escape" || event.isComposing) return;
    // This Esc neither closes the sidebar nor stops an answer.
    event.preventDefault();
    event.stopPropagation();
    onEnd();
  }
  return html`
    <form class="rename" onSubmit=${save} onKeyDown=${onKeyDown}>
      <input ref=${field} type="text" aria-label="Title" defaultValue=${chat.title} maxlength=${LONGEST_TITLE} />
      <${IconButton} type="submit" icon="done" label="Save the title" />
      <${IconButton} icon="close" label="Keep the old title" onClick=${onEnd} />
      ${failure && html`<p role="alert">${reason(failure)}</p>`}
    </form>`;
}
