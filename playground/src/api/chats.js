// The routes of chats and their turns.

import { json, request } from "./request.js";

/** @import { Chat, Frame, Question, Reference, StoredMessage, UnendedRun } from "../types" */

const MESSAGES_PER_PAGE = 1000;

/** @param {string} chatId */
const session = (chatId) => `chat/sessions/${encodeURIComponent(chatId)}`;

/** @param {number} page @param {string} search @returns {Promise<{ data: Chat[], total: number, pagecount: number }>} */
export const chats = (page, search) =>
  json("GET", `chat/sessions?pagesize=50&page=${page}&${new URLSearchParams({ search })}`);

/** @param {string} chatId @returns {Promise<Chat>} */
export const chat = (chatId) => json("GET", session(chatId));

/** @param {string} chatId @param {string} title */
export const renameChat = (chatId, title) => json("PUT", session(chatId), { title });

/** @param {string} chatId */
export const deleteChat = (chatId) => json("DELETE", session(chatId));

/**
 * @param {string} chatId
 * @param {Record<string, string>} [filters]
 * @param {number} [afterId] Only later messages are wanted. They are likely to be few, so the pages begin small.
 */
export async function messages(chatId, filters = {}, afterId = 0) {
  /** @type {StoredMessage[]} */
  const all = [];
  for (let limit = afterId ? 4 : MESSAGES_PER_PAGE; ; limit = Math.min(limit * 4, MESSAGES_PER_PAGE)) {
    const query = new URLSearchParams({ ...filters, limit: `${limit}`, ...(all[0] && { before_id: `${all[0].id}` }) });
    /** @type {StoredMessage[]} */
    const page = (await json("GET", `${session(chatId)}/messages?${query}`)).messages;
    const later = page.filter(({ id }) => id > afterId);
    all.unshift(...later);
    if (later.length < limit) return all;
  }
}

/** One request's tool calls, and then their results. @param {string} chatId @param {string} requestId */
export async function toolMessages(chatId, requestId) {
  const ofType = (/** @type {string} */ type) => messages(chatId, { request_id: requestId, type, all: "true" });
  return (await Promise.all([ofType("tool_call"), ofType("tool_result")])).flat();
}

/** @param {string} requestId @returns {Promise<Reference[]>} */
export const references = async (requestId) => (await json("GET", `chat/references/${requestId}`)).references ?? [];

/** @param {string} chatId @returns {Promise<UnendedRun[]>} */
export const unendedRuns = async (chatId) => (await json("GET", `${session(chatId)}/runs`)).data;

/** @param {string} chatId @param {string} requestId @returns {Promise<StoredMessage | undefined>} */
export async function firstMessage(chatId, requestId) {
  const query = new URLSearchParams({ request_id: requestId, before_sequence: "2", all: "true" });
  return (await json("GET", `${session(chatId)}/messages?${query}`)).messages[0];
}

/** @param {string} requestId */
export const stop = (requestId) => json("POST", `chat/completions/${requestId}/cancel`);

/**
 * Starts a run in the background. Once this has returned, the chat exists and the run needs no page.
 *
 * @param {{ assistantId: string, chatId?: string, question: Question, replaceFrom?: number }} turn
 */
export async function startRun({ assistantId, chatId, question: { input, attachments }, replaceFrom }) {
  const query = new URLSearchParams({ accept: "cui-web", ...(chatId && { chat_id: chatId }) });
  const content =
    attachments.length === 0 ? input : [...(input ? [{ type: "text", text: input }] : []), ...attachments];
  const body = {
    model: assistantId,
    background: true,
    replace_from: replaceFrom,
    messages: [{ role: "user", content }],
  };
  const { headers, body: answer } = await request("POST", `chat/completions?${query}`, { body });
  // The answer is read with `frames`, as it is after a reload.
  answer?.cancel().catch(() => {});
  return { requestId: headers.get("x-request-id") ?? "", chatId: chatId ?? headers.get("x-yao-chat") ?? "" };
}

/**
 * Yields a run's CUI frames in the batches in which they arrive, until it waits or ends. The first batch is empty.
 *
 * @param {string} requestId
 * @param {number} after The `sequence_number` of the last frame that is not wanted, or -1.
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<Frame[]>}
 */
export async function* frames(requestId, after, signal) {
  const path = `chat/completions/${requestId}?accept=cui-web&stream=true&starting_after=${after}`;
  const reader = (await request("GET", path, { signal })).body?.pipeThrough(new TextDecoderStream()).getReader();
  yield [];
  let unfinished = "";
  for (let piece = await reader?.read(); piece && !piece.done; piece = await reader?.read()) {
    const lines = (unfinished + piece.value).split("\n");
    unfinished = lines.pop() ?? "";
    yield lines.filter((line) => line.startsWith("data: ")).map((line) => JSON.parse(line.slice("data: ".length)));
  }
}
