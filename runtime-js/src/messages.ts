// Messages on their way in and out. One that a hook hands back unchanged crosses as its index, not as text.

import type { Message } from "../generated/host";
import { isRecord, typeName } from "./errors";
import { ops, toJson } from "./host";

/** Fewer messages than this are compared sooner here than by the host. */
const WORTH_AN_OP = 4;

/** The messages that the host gave the running session. */
export class Given {
  readonly messages: Message[];
  private readonly objects: unknown[];
  /** Two items for each message: its role and its text, or "" and its JSON. */
  private readonly originals: string[];

  /** `adapt` changes the form of a message that is more than a role and a text. */
  constructor(adapt?: (message: Message) => Message) {
    const lists = ops.op_messages();
    const originals = lists[2];
    this.messages = lists[0];
    this.objects = lists[1];
    this.originals = originals;
    for (let at = originals.indexOf(""); at >= 0; at = originals.indexOf("", at + 1)) {
      if (at % 2 === 1) continue;
      const parsed: Message = JSON.parse(originals[at + 1] as string);
      // Hooks are typed to find text there, and a message that only calls tools has none.
      parsed.content ??= "";
      const message = adapt ? adapt(parsed) : parsed;
      originals[at + 1] = toJson(message);
      this.objects[at / 2] = this.messages[at / 2] = message;
    }
  }

  /** `list` with each unchanged message replaced by its index. What is not a list is left for the host to refuse. */
  pack(list: unknown, field: string): unknown {
    if (!Array.isArray(list)) return list;
    const packed = list.slice();
    // Most hooks keep the order, so the message after the last match is tried first.
    for (let at = 0, expected = 0; at < list.length; at++) {
      if (list[at] === this.objects[expected] && list.length - at >= WORTH_AN_OP) {
        const count = ops.op_pack(packed, this.objects, this.originals, at, expected);
        at += count;
        expected += count;
        if (at === list.length) break;
      }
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
    if (role === "") return toJson(message) === text;
    if (role === undefined || message?.content !== text || message?.role !== role) return false;
    // The other keys that mean something to the host. Listing the message's own would cost several times as much.
    const { name, tool_calls, tool_call_id, toolCalls, reasoning_content, refusal } = message as Record<
      string,
      unknown
    >;
    return !(name || tool_calls || tool_call_id || toolCalls || reasoning_content || refusal);
  }
}
