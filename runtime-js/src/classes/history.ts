// `ctx.state`, whose history has ThenaJS's form of a message where the host has OpenAI's.

import type { Message } from "../../generated/host";
import type { RequestedCall, StateKey } from "../../types/turn";
import { isRecord } from "../errors";
import { toJson } from "../host";

export interface Entry extends Pick<Message, "role" | "content"> {
  toolCalls?: RequestedCall[];
  toolCallId?: string;
  toolName?: string;
  isError?: boolean;
}

/** The message that an entry came from. It holds what a provider wants back, such as signed reasoning. */
const wires = new WeakMap<object, Message>();

export function toEntry(wire: Message): Entry {
  const entry: Entry = { role: wire.role, content: wire.content ?? "" };
  if (wire.tool_call_id) entry.toolCallId = wire.tool_call_id;
  if (wire.tool_calls) {
    entry.toolCalls = wire.tool_calls.map(({ id, function: { name, arguments: text } }) => {
      return { id, name, arguments: parseOrKeep(text), source: id.startsWith("rescued_") ? "rescued" : "native" };
    });
  }
  wires.set(entry, wire);
  return entry;
}

export function toWire(entry: Entry): Message {
  const original = wires.get(entry);
  const calls = entry.toolCalls?.map(({ id = "", name, arguments: args }) => {
    const call = original?.tool_calls?.find((call) => call.id === id);
    return { ...call, id, function: { name, arguments: argumentsText(args, call?.function.arguments) } };
  });
  const content = calls?.length && !entry.content ? undefined : entry.content;
  return { ...original, role: entry.role, content, tool_calls: calls, tool_call_id: entry.toolCallId };
}

/** Parsing rounds a long number, so arguments that hold one go back as the model wrote them, unless they changed. */
function argumentsText(args: unknown, written = ""): string {
  if (typeof args === "string") return args;
  const text = toJson(args ?? {});
  return /[\d.]{16}/.test(written) && toJson(parseOrKeep(written)) === text ? written : text;
}

/** By a round's last result. Images are no entry of their own, which would pass for the user's latest message. */
const images = new WeakMap<object, { message: number; results: Entry[] }>();

/** `message` is the host's number for the images of these results. */
export function attachImages(results: Entry[], message: number): void {
  images.set(results.at(-1) as Entry, { message, results });
}

/** The images that follow `entry`. A result that has been rewritten takes those of its round away. */
export function imagesAfter(entry: Entry): number[] {
  const round = images.get(entry);
  return round?.results.every((result) => result.content === wires.get(result)?.content) ? [round.message] : [];
}

function parseOrKeep(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** The text of an entry's content, which may be in parts. */
export function textIn(entry: Entry | undefined): string {
  const content = entry?.content;
  if (!Array.isArray(content)) return String(content ?? "");
  return content.flatMap((part) => (isRecord(part) && part.type === "text" ? [part.text] : [])).join("\n");
}

export class State {
  constructor(
    public history: Entry[],
    public memory: unknown[] = [],
    public tasks: unknown[] = [],
  ) {}

  append(key: StateKey, item: never): void {
    this[key].push(item);
  }

  get(key: StateKey): unknown[] {
    return this[key];
  }

  set(key: StateKey, items: never[]): void {
    this[key] = items;
  }

  /** What the model is sent after the prompt. */
  toMessages(): Entry[] {
    if (this.memory.length === 0 && this.tasks.length === 0) return [...this.history];
    const tasks = this.tasks.length > 0 ? ["Tasks:", ...this.tasks.map((task) => `- ${task}`)] : [];
    const notes = [this.memory.join("\n"), tasks.join("\n")].filter(Boolean).join("\n\n");
    return notes ? [{ role: "system", content: notes }, ...this.history] : [...this.history];
  }
}
