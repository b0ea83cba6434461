// Messages on their way in and out. One that a hook hands back unchanged crosses as its index, not as text.

import { isRecord, typeName } from "./errors";
import { ops, toJson } from "./host";

export interface Message {
  role: string;
  content?: unknown;
}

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
    const packed: unknown[] = [];
    let expected = 0;
    let indexes: Map<unknown, number> | undefined;
    for (let at = 0; at < list.length; at++) {
      const message = list[at];
      if (!isRecord(message)) throw new TypeError(`${field}[${at}] must be a message, not ${typeName(message)}`);
      let index: number | undefined = expected;
      if (!this.isUnchanged(message, index)) {
        indexes ??= new Map(this.objects.map((object, index) => [object, index]));
        index = indexes.get(message);
        if (index !== undefined && !this.isUnchanged(message, index)) index = undefined;
      }
      if (index !== undefined) expected = index + 1;
      packed.push(index ?? message);
    }
    return packed;
  }

  private isUnchanged(message: Record<string, unknown>, index: number): boolean {
    const role = this.originals[index * 2];
    const text = this.originals[index * 2 + 1];
    if (role === -1) return toJson(message) === text;
    return (
      role !== undefined &&
      message.content === text &&
      message.role === ROLES[role as number] &&
      Object.keys(message).length === 2
    );
  }
}
