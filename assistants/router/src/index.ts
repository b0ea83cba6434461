import type { agent } from "@yao/runtime";

const ROUTES = [
  { topic: /\b(weather|rain|forecast)\b/i, assistant: "weather" },
  { topic: /\b(café|(cafe|teas?|coffees?|cakes?|open)\b)/i, assistant: "cafe" },
];

export function Create(_ctx: agent.Context, messages: agent.Message[]): agent.Create {
  const question = messages.at(-1)?.content ?? "";
  const agent_id = ROUTES.find(({ topic }) => topic.test(question))?.assistant ?? "hello";
  console.log(`routing to ${agent_id}`);
  return { delegate: { agent_id, messages } };
}
