import type { agent } from "@yao/runtime";

const ABOUT_THE_PRESENT = /\b(latest|today|now|news|current|recent|price|20\d\d)\b/i;

export function Create(ctx: agent.Context, messages: agent.Message[]): agent.Create {
  const search = ABOUT_THE_PRESENT.test(messages.at(-1)?.content ?? "");
  if (search && !process.env.TAVILY_API_KEY && !process.env.SERPER_API_KEY) {
    ctx.Send("To search the web I need `TAVILY_API_KEY` or `SERPER_API_KEY` in `.env`.");
    return null;
  }
  return { search };
}
