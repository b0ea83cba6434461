// The shell: the sidebar, the page that the address names, and the key that both are shown for.

import { html, render, useLayoutEffect, useRef, useState } from "../vendor/libraries.js";
import * as api from "./api/request.js";
import { ApprovalQueue } from "./approvals/queue.js";
import { address, useConversation } from "./chat/conversation.js";
import { reason } from "./format.js";
import { RunsPage } from "./runs/list.js";
import { RunPage } from "./runs/run.js";
import { currentPlace, pageAddress, usePlace } from "./shell/address.js";
import { ChatPage } from "./shell/chat-page.js";
import { KeyDialog } from "./shell/key-dialog.js";
import { LoadErrors } from "./shell/load-errors.js";
import { focusPage, Page } from "./shell/page.js";
import { useServer } from "./shell/server.js";
import { Sheet, useMedia } from "./shell/sheet.js";
import { Sidebar } from "./shell/sidebar.js";
import { restoreTheme } from "./theme.js";
import { IconButton } from "./ui.js";
import { UsagePage } from "./usage/page.js";

/** @import { Frame } from "./shell/page.js" */

/** Below this width the sidebar lies over the page. */
const NARROW = "(width < 760px)";

/** Each key gets a new shell, so that nothing of the last user's can stay on the page or arrive in it. */
function Playground() {
  const [changes, setChanges] = useState(0);
  /** @param {string} entered @param {boolean} wasAccepted Whether the key before it was. */
  function changeKey(entered, wasAccepted) {
    if (wasAccepted && entered === api.key.get()) return;
    // The address may name the last user's chat or run. One that nobody could open yet is a link to be followed.
    if (wasAccepted) history.replaceState(null, "", emptyPage());
    api.key.set(entered);
    setChanges(changes + 1);
  }
  return html`<${Shell} key=${changes} onKey=${changeKey} />`;
}

function emptyPage() {
  const { page } = currentPlace();
  return page === "chat" ? "#" : pageAddress(page === "run" ? "runs" : page);
}

/** @param {{ onKey: (entered: string, wasAccepted: boolean) => void }} props */
function Shell({ onKey }) {
  const { page, parameters } = usePlace();
  const { diagnostics, assistants, error, unauthorized } = useServer();
  const [revision, setRevision] = useState(0);
  const chat = useConversation(api.key.get(), () => setRevision((count) => count + 1));
  const broken = diagnostics?.broken ?? [];
  // It stays while the address names none, as on the other pages, and when a save changes the order of the list.
  const chosen = useRef(chat.assistantId);
  chosen.current = chat.assistantId ?? chosen.current ?? (assistants && (assistants[0]?.assistant_id ?? broken[0]));
  const assistantId = chosen.current;

  const narrow = useMedia(NARROW);
  const [menuOpen, setMenuOpen] = useState(false);
  const [keyOpen, setKeyOpen] = useState(false);
  const [choices, setChoices] = useState(0);
  useLayoutEffect(() => setMenuOpen(false), [narrow]);
  useLayoutEffect(() => setKeyOpen(unauthorized), [unauthorized]);
  useLayoutEffect(focusPage, [page, parameters.get("run"), choices, unauthorized]);

  function onChoose() {
    setMenuOpen(false);
    setChoices(choices + 1);
  }
  const [closeMenu, askForKey] = [() => setMenuOpen(false), () => setKeyOpen(true)];
  const sidebar = html`
    <${Sidebar}
      page=${page} newChat=${address({ assistant: assistantId ?? "" })} chatId=${chat.chatId} revision=${revision}
      listsChats=${!unauthorized} onChoose=${onChoose} onClose=${narrow && closeMenu} onKey=${askForKey}
    />`;
  const frame = {
    menu: narrow && html`<${IconButton} icon="menu" label="Show the chats" onClick=${() => setMenuOpen(true)} />`,
    notices: !unauthorized && [
      error && html`<p class="notice bad" role="alert">${reason(error)}</p>`,
      diagnostics && html`<${LoadErrors} diagnostics=${diagnostics} />`,
    ],
  };
  const pages = { chat: ChatPage, runs: RunsPage, run: RunPage, usage: UsagePage, approvals: ApprovalsPage };
  const given = { frame, parameters, chat, assistantId, assistants, broken, onKey: askForKey };
  const keyDialog = html`
    <${KeyDialog}
      current=${api.key.get()} refused=${unauthorized && api.key.get() !== ""} onClose=${() => setKeyOpen(false)}
      onKey=${(/** @type {string} */ entered) => onKey(entered, !unauthorized)}
    />`;
  return html`
    <div class="playground">
      ${narrow ? html`<${Sheet} label="Menu" side="left" open=${menuOpen} onClose=${closeMenu}>${sidebar}<//>` : sidebar}
      <${unauthorized ? LockedPage : pages[page]} ...${given} />
      ${keyOpen && keyDialog}
    </div>`;
}

/** @param {{ frame: Frame }} props */
function ApprovalsPage({ frame }) {
  return html`<${Page} frame=${frame} title="Approvals"><${ApprovalQueue} /><//>`;
}

/** @param {{ frame: Frame, onKey: () => void }} props */
function LockedPage({ frame, onKey }) {
  return html`
    <${Page} frame=${frame} title="Playground">
      <div class="empty">
        <p>This server needs a key.</p>
        <button type="button" class="primary" onClick=${onKey}>Enter a key</button>
      </div>
    <//>`;
}

restoreTheme();
render(html`<${Playground} />`, document.body);
