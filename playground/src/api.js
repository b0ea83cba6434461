// The server's routes. Paths are relative, so that the playground also works behind a proxy's prefix.

/** @import { Assistant, Chat, Chunk, Reference, Replay, Run, StoredMessage } from "./types" */

const KEY_ITEM = "yao-agent.key";
const MESSAGES_PER_PAGE = 1000;

export class ApiError extends Error {
  /** @param {number} status @param {string} message */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** The API key. It is kept for this tab only. */
export const key = {
  get: () => sessionStorage.getItem(KEY_ITEM) ?? "",
  set: (/** @type {string} */ value) => sessionStorage.setItem(KEY_ITEM, value),
};

/**
 * @param {string} method
 * @param {string} path
 * @param {{ body?: object, signal?: AbortSignal }} [options]
 */
async function request(method, path, { body, signal } = {}) {
  const response = await fetch(`v1/${path}`, {
    method,
    signal,
    headers: {
      "content-type": "application/json",
      ...(key.get() && { authorization: `Bearer ${key.get()}` }),
    },
    body: JSON.stringify(body),
  }).catch((error) => {
    throw signal?.aborted ? error : new ApiError(0, "The server cannot be reached.");
  });
  if (response.ok) return response;
  const failure = await response.json().catch(() => undefined);
  throw new ApiError(response.status, failure?.error?.message ?? `The server answered ${response.status}.`);
}

/** @param {string} method @param {string} path @param {object} [body] */
async function json(method, path, body) {
  return (await request(method, path, { body })).json();
}

/** @param {string} chatId */
const session = (chatId) => `chat/sessions/${encodeURIComponent(chatId)}`;

/**
 * Every assistant that this key may talk to. `models` has all their ids; the other route has their descriptions.
 *
 * @returns {Promise<Assistant[]>}
 */
export async function assistants() {
  /** @type {{ data: { id: string }[] }} */
  const models = await json("GET", "models");
  /** @type {Map<string, Assistant>} */
  const described = new Map();
  const locale = encodeURIComponent(navigator.language.toLowerCase());
  for (let page = 1; page > 0; ) {
    const query = `select=assistant_id,name,description,placeholder&locale=${locale}&pagesize=100&page=${page}`;
    const { data, next } = await json("GET", `agent/assistants?${query}`);
    for (const assistant of data) described.set(assistant.assistant_id, assistant);
    page = next;
  }
  const others = models.data.filter(({ id }) => !described.has(id));
  return [...described.values(), ...others.map(({ id }) => ({ assistant_id: id }))];
}

/** @param {number} page @returns {Promise<{ data: Chat[], pagecount: number }>} */
export const chats = (page) => json("GET", `chat/sessions?pagesize=50&page=${page}`);

/** @param {string} chatId @returns {Promise<Chat>} */
export const chat = (chatId) => json("GET", session(chatId));

/** @param {string} chatId @param {string} title */
export const renameChat = (chatId, title) => json("PUT", session(chatId), { title });

/** @param {string} chatId */
export const deleteChat = (chatId) => json("DELETE", session(chatId));

/** @param {string} chatId */
export async function messages(chatId) {
  /** @type {StoredMessage[]} */
  const all = [];
  for (;;) {
    const before = all[0] ? `&before_id=${all[0].id}` : "";
    const page = await json("GET", `${session(chatId)}/messages?limit=${MESSAGES_PER_PAGE}${before}`);
    all.unshift(...page.messages);
    if (page.messages.length < MESSAGES_PER_PAGE) return all;
  }
}

/** @param {string} requestId @returns {Promise<Reference[]>} */
export const references = async (requestId) => (await json("GET", `chat/references/${requestId}`)).references ?? [];

/** @param {string} requestId */
export const stop = (requestId) =>
  json("POST", `chat/completions/${requestId}/append`, { type: "force", messages: [] });

/** @param {string} requestId @returns {Promise<Run>} */
export const run = (requestId) => json("GET", `runs/${requestId}`);

/** @param {string} requestId @param {boolean} live @returns {Promise<Replay>} */
export const replay = (requestId, live) => json("POST", `runs/${requestId}/replay`, { live });

/** @param {string} requestId @returns {Promise<{ path: string, id: string }>} */
export const saveAsTest = (requestId) => json("POST", `runs/${requestId}/save`, {});

/**
 * Sends a message, and yields the CUI frames of the answer in the batches in which they arrive.
 *
 * @param {{ assistantId: string, chatId?: string, text: string, signal: AbortSignal }} question
 * @returns {AsyncGenerator<Chunk[]>}
 */
export async function* ask({ assistantId, chatId, text, signal }) {
  const query = new URLSearchParams({ accept: "cui-web", ...(chatId && { chat_id: chatId }) });
  const body = { model: assistantId, stream: true, messages: [{ role: "user", content: text }] };
  const response = await request("POST", `chat/completions?${query}`, { body, signal });
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let piece = await reader?.read(); piece && !piece.done; piece = await reader?.read()) {
    const lines = (unfinished + piece.value).split("\n");
    unfinished = lines.pop() ?? "";
    yield lines.filter((line) => line.startsWith("data: ")).map((line) => JSON.parse(line.slice("data: ".length)));
  }
}
