// Messages on their way in and out. One that a hook hands back unchanged crosses as its index, not as text.

import type { Message } from "../generated/host";
import { isRecord, typeName } from "./errors";
import { ops, toJson } from "./host";

/** In the order of the numbers that `op_messages` gives. */
const ROLES = ["user", "assistant", "system"];

/** The messages that the host gave the running session. */
export class Given {
  readonly messages: Message[] = [];
  /** Two items for each message: a role's number and the text, or -1 and the message's JSON. */
  private readonly originals = ops.op_messages();
  private readonly objects: unknown[];

  /** `adapt` changes the form of a message that is more than a role and a text. */
  constructor(adapt: (message: Message) => Message = (message) => message) {
    const { originals, messages } = this;
    for (let at = 0; at < originals.length; at += 2) {
      const role = ROLES[originals[at] as number];
      if (role) {
        messages.push({ role, content: originals[at + 1] });
      } else {
        const parsed: Message = JSON.parse(originals[at + 1] as string);
        // Hooks are typed to find text there, and a message that only calls tools has none.
        parsed.content ??= "";
        const message = adapt(parsed);
        originals[at + 1] = toJson(message);
        messages.push(message);
      }
    }
    this.objects = messages.slice();
  }

  /** `list` with each unchanged message replaced by its index. What is not a list is left for the host to refuse. */
  pack(list: unknown, field: string): unknown {
    if (!Array.isArray(list)) return list;
    const packed = list.slice();
    // Most hooks keep the order, so the message after the last match is tried first.
    for (let at = 0, expected = 0; at < list.length; at++) {
      const message = list[at];
      let index = expected;
      if (!this.isUnchanged(message, index)) {
        if (!isRecord(message)) throw new TypeError(`${field}[${at}] must be a message, not ${typeName(message)}`);
        index = this.objects.indexOf(message);
        if (!this.isUnchanged(message, index)) continue;
      }
      packed[at] = index;
      expected = index + 1;
    }
    return packed;
  }

  private isUnchanged(message: Record<string, unknown> | undefined, index: number): boolean {
    const role = this.originals[index * 2];
    const text = this.originals[index * 2 + 1];
    if (role === -1) return toJson(message) === text;
    if (role === undefined || message?.content !== text || message?.role !== ROLES[role as number]) return false;
    // The other keys that mean something to the host. Listing the message's own would cost several times as much.
    const { name, tool_calls, tool_call_id, toolCalls, reasoning_content, refusal } = message as Record<
      string,
      unknown
    >;
    return !(name || tool_calls || tool_call_id || toolCalls || reasoning_content || refusal);
  }
}
