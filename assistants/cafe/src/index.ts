import type { agent } from "@yao/runtime";

const STOCK_ANSWERS = [
  { topic: /\b(open|hours|close)\b/i, answer: "We are open from 8:00 to 18:00, every day but Monday." },
  { topic: /\b(wi-?fi|internet)\b/i, answer: "The network is called **cafe-guests** and needs no password." },
];

export function Create(ctx: agent.Context, messages: agent.Message[]): agent.Create {
  const question = messages.at(-1)?.content ?? "";
  const stock = STOCK_ANSWERS.find(({ topic }) => topic.test(question));
  // A Create that sends text and changes nothing has answered, so the model is not called.
  if (stock) ctx.Send(stock.answer);
  return { messages };
}

export function Next(ctx: agent.Context, { completion }: agent.Payload): agent.Next {
  if (completion && /\bcakes?\b/i.test(completion.content)) ctx.Send("_Our cakes may contain nuts._");
  return { data: { answered_by: completion ? "model" : "hook" } };
}
