// Folds CUI frames, or stored messages, into the turns that the page shows. Nothing is changed in place.

import { contentText } from "../format.js";

/** @import { Chunk, Fields, Message, StoredMessage, Turn } from "../types" */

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
  if (event === "stream_start") return { ...turn, requestId: turn.requestId ?? data?.request_id };
  if (event !== "stream_end" || !data) return turn;
  const { status, error, stack, next, usage, duration_ms: durationMs } = data;
  // A failed model call comes as a message too. If it has ended the run, the turn's own error shows it.
  const repeatsError = (/** @type {Message} */ { type, props }) =>
    type === "error" && props.code === "stream_error" && error?.includes(props.message);
  const messages = turn.messages.filter((message) => !repeatsError(message));
  return { ...turn, messages, status, error, stack, next, usage, durationMs };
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

/** @param {StoredMessage[]} rows */
export function turnsOfHistory(rows) {
  /** @type {Turn[]} */
  const turns = [];
  for (const { id, request_id: requestId, role, type, props = {}, thread_id } of rows) {
    let turn = turns.at(-1);
    // One request holds several user messages when its client sent a whole transcript.
    if (!turn || turn.requestId !== requestId || role === "user") {
      turn = { requestId, input: "", messages: [], status: "completed" };
      turns.push(turn);
    }
    // A tool's result has no thread of its own, and goes with the call before it.
    const nested = role === "tool" ? Boolean(turn.messages.at(-1)?.nested) : Boolean(thread_id);
    if (role === "user") turn.input = contentText(props.content);
    else turn.messages.push({ key: String(id), type, props, nested });
  }
  return turns;
}
