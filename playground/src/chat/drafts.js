// What has been typed and attached in each chat, and not sent. It is kept for this tab, as the key is.

import { useLayoutEffect, useMemo, useState } from "../../vendor/libraries.js";

/** @import { Attachment } from "./attachments.js" */

const PREFIX = "yao-agent.draft";
const OWNER_ITEM = `${PREFIX}-owner`;

/** In characters, for all chats together. Browsers give a tab little more, and the text and the key need room too. */
const ROOM_FOR_ATTACHMENTS = 2_000_000;

/** By the chat's id, which is empty for a new chat. @type {Map<string, Draft>} */
const drafts = new Map();

class Draft {
  text = "";
  /** @type {Attachment[]} */
  attachments = [];
  /** Why the last send or attachment failed. */
  problem = "";
  /** How many files are still being read. */
  reading = 0;
  onChange = () => {};
  /** The attachments as they were last saved, since they are too large to save at each keystroke. */
  #saved = this.attachments;
  #id;

  /** @param {string} id */
  constructor(id) {
    this.#id = id;
    this.text = sessionStorage.getItem(this.#item("text")) ?? "";
    const { attachments = [], lost } = JSON.parse(sessionStorage.getItem(this.#item("attachments")) ?? "{}");
    this.attachments = attachments;
    if (lost) this.problem = `Too large to keep over a reload, so attach again: ${lost.join(", ")}.`;
  }

  /** @param {Partial<Pick<Draft, "text" | "attachments" | "problem" | "reading">>} fields */
  change(fields) {
    Object.assign(this, fields);
    this.save();
    this.onChange();
  }

  /** Empties it for a send. Until the next `save`, a reload brings back what it held. */
  take() {
    const { text, attachments } = this;
    Object.assign(this, { text: "", attachments: [], problem: "" });
    this.onChange();
    return { text, attachments };
  }

  /** For a new chat that has got its id. @param {string} chatId */
  moveTo(chatId) {
    for (const part of ["text", "attachments"]) sessionStorage.removeItem(this.#item(part));
    drafts.delete(this.#id);
    drafts.set(chatId, this);
    [this.#id, this.#saved] = [chatId, []];
    this.save();
  }

  save() {
    // It may be the draft of a key that has been changed since.
    if (drafts.get(this.#id) !== this) return;
    keep(this.#item("text"), this.text);
    const { attachments } = this;
    if (attachments === this.#saved) return;
    this.#saved = attachments;
    const item = this.#item("attachments");
    sessionStorage.removeItem(item);
    if (attachments.length === 0) return;
    const whole = JSON.stringify({ attachments });
    const used = items(`${PREFIX}-attachments`).reduce((sum, name) => sum + sessionStorage[name].length, 0);
    const fits = used + whole.length <= ROOM_FOR_ATTACHMENTS;
    keep(item, fits ? whole : JSON.stringify({ lost: attachments.map(({ name }) => name) }));
  }

  /** @param {string} part */
  #item(part) {
    return `${PREFIX}-${part}.${this.#id}`;
  }
}

/** @param {string} start */
const items = (start) => Object.keys(sessionStorage).filter((name) => name.startsWith(start));

/** @param {string} item @param {string} value */
function keep(item, value) {
  sessionStorage.removeItem(item);
  try {
    if (value) sessionStorage.setItem(item, value);
  } catch {
    // The tab's storage is full. The draft still lasts until a reload.
  }
}

/** @param {string | undefined} chatId */
export function draftOf(chatId = "") {
  const draft = drafts.get(chatId) ?? new Draft(chatId);
  drafts.set(chatId, draft);
  return draft;
}

/** The chat's draft. A change to it draws the component again. @param {string | undefined} chatId */
export function useDraft(chatId) {
  const draft = draftOf(chatId);
  const [, setChanges] = useState(0);
  useLayoutEffect(() => {
    draft.onChange = () => setChanges((count) => count + 1);
    return () => {
      draft.onChange = () => {};
    };
  }, [draft]);
  return draft;
}

/** Drops the drafts of any other key, before they can be drawn. @param {string} key */
export function useDraftsOf(key) {
  useMemo(() => {
    if ((sessionStorage.getItem(OWNER_ITEM) ?? "") === key) return;
    drafts.clear();
    for (const name of items(PREFIX)) sessionStorage.removeItem(name);
    keep(OWNER_ITEM, key);
  }, [key]);
}
