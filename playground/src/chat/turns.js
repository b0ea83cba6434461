// Folds CUI frames, or stored messages, into the turns that the page shows. Nothing is changed in place.

import { contentText } from "../format.js";

/** @import { Chunk, Fields, Message, Question, StoredMessage, Turn, UnendedRun } from "../types" */

/** @param {Turn} turn @param {Chunk} frame @returns {Turn} */
export function applyFrame(turn, frame) {
  if (frame.type === "event") return applyEvent(turn, frame.props ?? {});
  const key = frame.message_id ?? "";
  const target = frame.delta ? turn.messages.findLast((message) => message.key === key) : undefined;
  if (target) {
    const changed = applyDelta(target, frame);
    return { ...turn, messages: turn.messages.map((message) => (message === target ? changed : message)) };
  }
  const message = { key, type: frame.type, props: frame.props ?? {}, nested: Boolean(frame.thread_id) };
  return { ...turn, messages: [...turn.messages, message] };
}

/** @param {Turn} turn @param {Fields} props @returns {Turn} */
function applyEvent(turn, { event, data }) {
  if (event === "stream_start") return { ...turn, status: "running" };
  if (event !== "stream_end" || !data) return turn;
  if (data.approvals) return paused(turn, data.approvals);
  const { status, error, stack, next, usage, duration_ms: durationMs, finish_reason: finishReason } = data;
  // A failed model call comes as a message too. If it has ended the run, the turn's own error shows it.
  const repeatsError = (/** @type {Message} */ { type, props }) =>
    type === "error" && props.code === "stream_error" && error?.includes(props.message);
  const messages = turn.messages.filter((message) => !repeatsError(message));
  return { ...turn, messages, status, error, stack, next, usage, durationMs, finishReason };
}

/** @param {Turn} turn @param {{ id: string }[]} approvals @returns {Turn} */
function paused(turn, approvals) {
  const added = approvals.filter(({ id }) => turn.messages.every(({ approvalId }) => approvalId !== id));
  const messages = [...turn.messages, ...added.map(({ id }) => approvalMessage(id))];
  return { ...turn, messages, status: "waiting", pauses: (turn.pauses ?? 0) + 1 };
}

/** @param {string} id @returns {Message} */
function approvalMessage(id) {
  return { key: id, type: "approval", props: {}, nested: false, approvalId: id };
}

/** @param {Message} message @param {Chunk} delta @returns {Message} */
function applyDelta(message, { type, props = {}, delta_action: action = "append", delta_path = "", type_change }) {
  const path = delta_path
    .replace(/^props(\.|$)/, "")
    .split(".")
    .filter(Boolean);
  const value = valueFor(path, props);
  const combine = { append, merge, replace: () => value, set: () => value }[action];
  const changed = update(message.props, path, (old) => combine(old, value));
  return { ...message, type: type_change || action === "replace" ? type : message.type, props: changed };
}

/**
 * The delta's value for a path: what its props hold there, or else their only value, or else all of them.
 * The server reads deltas by the same rule when it stores a message.
 *
 * @param {string[]} path @param {Fields} props
 */
function valueFor(path, props) {
  const atPath = path.reduce((holder, name) => holder?.[name], props);
  if (atPath !== undefined) return atPath;
  const [only, ...others] = Object.keys(props);
  return only && others.length === 0 && [path.at(-1), "content", "value"].includes(only) ? props[only] : props;
}

/**
 * A copy of `holder` with a new value at `path`.
 *
 * @param {unknown} holder @param {string[]} path @param {(old: unknown) => unknown} change
 * @returns {Fields[string]}
 */
function update(holder, [name, ...rest], change) {
  if (name === undefined) return change(holder);
  if (Array.isArray(holder) ? /^\d+$/.test(name) : name === "0" && !isObject(holder)) {
    const items = Array.isArray(holder) ? holder : [];
    const index = Math.min(Number(name), items.length);
    return items.toSpliced(index, 1, update(items[index], rest, change));
  }
  const fields = isObject(holder) ? holder : {};
  return { ...fields, [name]: update(fields[name], rest, change) };
}

/** @param {unknown} old @param {unknown} added @returns {unknown} */
function append(old, added) {
  if (typeof old === "string" && typeof added === "string") return old + added;
  if (Array.isArray(old)) return old.concat(added);
  return isObject(old) && isObject(added) ? combineFields(old, added, append) : added;
}

/** @param {unknown} old @param {unknown} added @returns {unknown} */
function merge(old, added) {
  return isObject(old) && isObject(added) ? combineFields(old, added, merge) : added;
}

/** @param {Fields} old @param {Fields} added @param {(old: unknown, added: unknown) => unknown} combine */
function combineFields(old, added, combine) {
  const combined = Object.entries(added).map(([name, value]) => [name, combine(old[name], value)]);
  return { ...old, ...Object.fromEntries(combined) };
}

/** @param {unknown} value @returns {value is Fields} */
function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** @param {unknown} content A user's message. @returns {Question} */
export function questionOf(content) {
  if (!Array.isArray(content)) return { input: contentText(content), attachments: [] };
  const isText = (/** @type {Fields} */ part) => part.type === "text";
  return { input: contentText(content.filter(isText)), attachments: content.filter((part) => !isText(part)) };
}

/** @param {Turn} turn */
export const hasQuestion = ({ input, attachments }) => input !== "" || attachments.length > 0;

/** @param {Turn} turn */
export const hasEnded = ({ status }) => status !== "running" && status !== "waiting";

/**
 * The turns of a chat that is opened.
 *
 * @param {StoredMessage[]} rows
 * @param {UnendedRun[]} runs As they were listed before the rows were read, so some may have ended since.
 */
export function turnsOfChat(rows, runs) {
  const unstored = runs.filter(({ id }) => rows.every((row) => row.request_id !== id));
  const end = unstored.at(-1)?.after_id ?? Infinity;
  const turns = turnsOfHistory(rows.filter(({ id }) => id <= end));
  for (const run of runs) {
    const question = questionOf(run.input.findLast(({ role }) => role === "user")?.content);
    const status = run.status === "waiting" ? "waiting" : "running";
    const stored = turns.findLast(({ requestId }) => requestId === run.id);
    if (stored) stored.status = status;
    else turns.push({ key: run.id, requestId: run.id, ...question, messages: [], status });
  }
  return turns;
}

/** @param {StoredMessage[]} rows */
function turnsOfHistory(rows) {
  /** @type {Turn[]} */
  const turns = [];
  /** What a run adds after a pause may come after other turns. @type {Map<string | undefined, Turn>} */
  const ofRequest = new Map();
  for (const row of rows) {
    const { id, request_id: requestId, role } = row;
    // One request holds several user messages when its client sent a whole transcript.
    let turn = role === "user" ? undefined : ofRequest.get(requestId);
    if (!turn) {
      // An answer with no question of its own is to the one before it, if that has none yet.
      const unanswered = role !== "user" && turns.at(-1)?.messages.length === 0 ? turns.pop() : undefined;
      const { input, attachments } = unanswered ?? questionOf(role === "user" ? row.props?.content : "");
      const replaceFrom = unanswered?.replaceFrom ?? id;
      turn = { key: String(id), requestId, replaceFrom, input, attachments, messages: [], status: "completed" };
      turns.push(turn);
      ofRequest.set(requestId, turn);
    }
    if (role !== "user") turn.messages.push(...messagesOf(row, turn.messages.at(-1)));
    if (row.metadata?.unfinished) {
      const { status, error, finish_reason: finishReason } = row.metadata.unfinished;
      Object.assign(turn, { status, error, finishReason });
    }
  }
  return turns;
}

/** @param {StoredMessage} row @param {Message} [previous] @returns {Message[]} */
function messagesOf({ id, role, type, props = {}, thread_id }, previous) {
  // A tool's result has no thread of its own, and goes with the call before it.
  const message = { key: String(id), type, props, nested: Boolean(role === "tool" ? previous?.nested : thread_id) };
  if (role !== "tool" || !props.approval_id) return [message];
  return [approvalMessage(props.approval_id), ...(isResult(props) ? [message] : [])];
}

/** A call that needs an approval has a row in place of its result until it has run. @param {Fields} props */
const isResult = ({ status }) => !["waiting", "approved", "denied"].includes(status);

/**
 * A live turn with its calls as they were stored, and their results where a reopened chat has them.
 *
 * @param {Turn} turn @param {StoredMessage[]} rows
 * @returns {Turn}
 */
export function withStoredCalls(turn, rows) {
  if (rows.length === 0) return turn;
  const calls = new Map(rows.filter(({ type }) => type === "tool_call").map((row) => [row.message_id, row]));
  const callOf = (/** @type {Message | undefined} */ message) => message && calls.get(message.key);
  /** @type {Message[]} */
  const messages = [];
  /** @type {Message[]} */
  let results = [];
  for (const [at, message] of turn.messages.entries()) {
    const call = callOf(message);
    messages.push(call ? { ...message, props: call.props ?? {} } : message);
    // Some providers give the calls of each reply the same ids.
    const result =
      call && rows.find((row) => row.role === "tool" && row.id > call.id && row.props?.id === call.props?.id);
    if (result?.props && isResult(result.props)) {
      results.push({ key: String(result.id), type: result.type, props: result.props, nested: message.nested });
    }
    // A result comes after the other calls of its reply, and after its approval.
    const nextCallId = callOf(turn.messages[at + 1])?.id ?? Infinity;
    const waits = (/** @type {Message} */ { key, props }) =>
      nextCallId < Number(key) ||
      (props.approval_id && turn.messages.slice(at + 1).some(({ approvalId }) => approvalId === props.approval_id));
    messages.push(...results.filter((each) => !waits(each)));
    results = results.filter(waits);
  }
  return { ...turn, messages };
}
