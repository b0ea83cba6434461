import type { agent } from "@yao/runtime";

/** Runs first on each request. Under `yao-agent serve --dev`, a saved change is live at once. */
export function Create(ctx: agent.Context, messages: agent.Message<agent.Content>[]): agent.Create {
  // A message with an image or a file is a list of parts.
  const content = messages.at(-1)?.content ?? "";
  const parts = typeof content === "string" ? [content] : content.map((p) => ("text" in p ? p.text : `[${p.type}]`));
  ctx.Send(`Hello! You said: ${parts.join(" ")}`);
  return null;
}
