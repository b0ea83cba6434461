import { type agent, tool } from "@yao/runtime";
import { z } from "zod";

/** Offered to the model as `roll_dice`. Its arguments are checked against the schema, which also types them. */
export const roll_dice = tool({
  description: "Rolls dice, and gives the number on each.",
  schema: z.object({ count: z.number().int().min(1).max(20), sides: z.number().int().min(2).default(6) }),
  execute: ({ count, sides }) => Array.from({ length: count }, () => 1 + Math.floor(Math.random() * sides)),
});

/** Runs before the model. What it returns changes the model's request. */
export function Create(ctx: agent.Context, messages: agent.Message[]): agent.Create {
  if (messages.at(-1)?.content === "/help") {
    // A hook that sends text has answered, so the model is not called.
    ctx.Send("Ask me anything, or have me roll dice. My code is in `assistants/chat/src/index.ts`.");
    return null;
  }
  return { messages };
}
