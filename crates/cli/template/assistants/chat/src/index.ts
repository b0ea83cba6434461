import type { agent } from "@yao/runtime";

/** Runs before the model. What it returns changes the model's request. */
export function Create(ctx: agent.Context, messages: agent.Message[]): agent.Create {
  if (messages.at(-1)?.content === "/help") {
    // A hook that sends text has answered, so the model is not called.
    ctx.Send("Ask me anything. My hook is in `assistants/chat/src/index.ts`.");
    return null;
  }
  return { messages };
}
