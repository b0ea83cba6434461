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
  const calls = entry.toolCalls?.map(({ id = "", name, arguments: args }) => ({
    ...original?.tool_calls?.find((call) => call.id === id),
    id,
    function: { name, arguments: typeof args === "string" ? args : toJson(args ?? {}) },
  }));
  const content = calls?.length && !entry.content ? undefined : entry.content;
  return { ...original, role: entry.role, content, tool_calls: calls, tool_call_id: entry.toolCallId };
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
    const tasks = this.tasks.length > 0 ? ["Tasks:", ...this.tasks.map((task) => `- ${task}`)] : [];
    const notes = [this.memory.join("\n"), tasks.join("\n")].filter(Boolean).join("\n\n");
    return notes ? [{ role: "system", content: notes }, ...this.history] : [...this.history];
  }
}
