import { html } from "../../vendor/libraries.js";
import { toggleTheme } from "../theme.js";
import { Icon, IconButton } from "../ui.js";
import { pageAddress } from "./address.js";
import { ChatList } from "./chat-list.js";
import { focusPage } from "./page.js";

const LINKS = /** @type {const} */ ([
  ["runs", "trace", "Runs"],
  ["approvals", "shield", "Approvals"],
  ["usage", "chart", "Usage"],
]);

/**
 * @param {object} props
 * @param {string} props.page The open page.
 * @param {string} props.newChat The address of an empty chat.
 * @param {string} [props.chatId] The open chat.
 * @param {unknown} props.revision The chats are loaded again when this changes.
 * @param {boolean} props.listsChats
 * @param {() => void} props.onChoose Called when a page or a chat is chosen.
 * @param {(() => void) | false} props.onClose Given if the sidebar lies over the page.
 * @param {() => void} props.onKey
 */
export function Sidebar({ page, newChat, chatId, revision, listsChats, onChoose, onClose, onKey }) {
  function startAfresh() {
    onChoose();
    // After a first message that failed, the address is still that of an empty chat, and the link would do nothing.
    if (location.hash === newChat) dispatchEvent(new Event("hashchange"));
  }
  const section = page === "run" ? "runs" : page;
  const links = LINKS.map(
    ([target, icon, label]) => html`
      <a class="button quiet" href=${pageAddress(target)} aria-current=${target === section && "page"} onClick=${onChoose}>
        <${Icon} name=${icon} />${label}
      </a>`,
  );
  return html`
    <nav class="sidebar" aria-label="Pages and chats">
      <header>
        <img src="icon.svg" alt="" width="24" height="24" />
        <h1>yao-agent</h1>
        ${onClose && html`<${IconButton} icon="close" label="Hide the chats" onClick=${onClose} />`}
        ${!onClose && html`<button type="button" class="skip" onClick=${focusPage}>Skip to the page</button>`}
      </header>
      <div class="pages">
        <a class="button" href=${newChat} onClick=${startAfresh}><${Icon} name="plus" />New chat</a>
        ${links}
      </div>
      ${listsChats && html`<${ChatList} newChat=${newChat} chatId=${chatId} revision=${revision} onChoose=${onChoose} />`}
      <footer>
        <button type="button" class="quiet" onClick=${onKey}><${Icon} name="key" />API key</button>
        <${IconButton} icon="theme" label="Switch between light and dark" onClick=${toggleTheme} />
      </footer>
    </nav>`;
}
