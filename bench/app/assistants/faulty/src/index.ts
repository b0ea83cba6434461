import type { agent } from "@yao/runtime";

// The soak's faults. The message names one.
const FAULTS: Record<string, (ctx: agent.Context) => unknown> = {
  throw() {
    throw new Error("on purpose");
  },
  spin() {
    for (;;);
  },
  async promises() {
    for (;;) await null;
  },
  heap() {
    const kept = [];
    for (;;) kept.push(new Uint8Array(4_000_000));
  },
  flood(ctx) {
    for (;;) ctx.Send("x".repeat(100_000));
  },
  stack: (ctx) => [FAULTS.stack(ctx)],
  never: () => new Promise(() => {}),
  wrong: () => ({ temperature: "warm" }),
};

export function Create(ctx: agent.Context, messages: agent.Message[]) {
  return FAULTS[messages[0].content](ctx);
}
