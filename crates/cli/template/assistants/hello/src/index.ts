import type { agent } from "@yao/runtime";

/** Runs first on each request. Under `yao-agent serve --dev`, a saved change is live at once. */
export function Create(ctx: agent.Context, messages: agent.Message[]): agent.Create {
  ctx.Send(`Hello! You said: ${messages.at(-1)?.content}`);
  return null;
}
