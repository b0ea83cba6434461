import type { agent } from "@yao/runtime";

const MENU = [
  "Hello! I am a TypeScript hook with no model behind it. Try:\n\n",
  "- **whoami**: who the server takes you for\n",
  "- **count**: a number that this chat remembers\n",
  "- anything else: this menu\n\n",
  "To change me, edit `assistants/hello/src/index.ts`.",
];

export function Create(ctx: agent.Context, messages: agent.Message[]): agent.Create {
  switch (String(messages.at(-1)?.content).trim().toLowerCase()) {
    case "whoami":
      ctx.Send(`You are **${ctx.authorized.user_id}**, in the chat \`${ctx.chat_id}\`.`);
      break;
    case "count":
      ctx.Send(`This chat has counted to **${ctx.memory.chat.Incr("count")}**.`);
      break;
    default:
      streamMenu(ctx);
  }
  return null;
}

function streamMenu(ctx: agent.Context) {
  const id = ctx.SendStream("");
  for (const line of MENU) {
    ctx.Append(id, line);
    time.Sleep(60); // The client already has the line while the hook sleeps.
  }
  ctx.End(id);
}
