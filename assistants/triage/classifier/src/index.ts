import type { agent } from "@yao/runtime";

/** The caller gets `data` as `response.next`. */
export function Next(_ctx: agent.Context, { completion }: agent.Payload): agent.Next {
  const urgent = /^\W*urgent/i.test(completion?.content ?? "");
  return { data: { priority: urgent ? "urgent" : "normal" } };
}
