// One call of an author's own `chatInternal`. The host asks for one piece at a time, and so sets the pace.

import type { Piece } from "../../generated/host";
import type { RawAssistant } from "../../types/providers";
import { isRecord } from "../errors";
import { toWire } from "./history";

export class ScriptedCall {
  /** What `onToken` has been given since the last piece. */
  private tokens = "";
  private settled = false;
  private wake: (() => void) | undefined;
  private readonly reply: Promise<RawAssistant>;

  constructor(chat: (onToken: (text: unknown) => void) => RawAssistant | Promise<RawAssistant>) {
    const onToken = (text: unknown): void => {
      this.tokens += text ?? "";
      this.wake?.();
    };
    const onSettled = (): void => {
      this.settled = true;
      this.wake?.();
    };
    this.reply = (async () => chat(onToken))();
    this.reply.then(onSettled, onSettled);
  }

  async next(): Promise<Piece> {
    while (!this.tokens && !this.settled) {
      await new Promise<void>((wake) => {
        this.wake = wake;
      });
    }
    const { tokens } = this;
    this.tokens = "";
    if (!this.settled) return { tokens };
    const reply = await this.reply;
    if (!isRecord(reply as unknown)) throw new TypeError("chatInternal must return { content }");
    const message = toWire({ role: "assistant", content: reply.content ?? "", toolCalls: reply.toolCalls });
    return { reply: { message, usage: reply.usage } };
  }
}
