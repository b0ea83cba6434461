// Hooks for every assistant of this app. docs/rules.md describes them.

import { type agent, Exception, log } from "@yao/runtime";

const LONGEST_MESSAGE = 20_000;

export function onRequest({ messages }: agent.IncomingRequest): void {
  const latest = messages.findLast(({ role }) => role === "user");
  if (typeof latest?.content === "string" && latest.content.length > LONGEST_MESSAGE) {
    throw new Exception(`Please keep a message to ${LONGEST_MESSAGE} characters.`, 413);
  }
}

export function onFinish({ status, usage }: agent.FinishedRequest, ctx: agent.Context): void {
  if (usage.total_tokens === 0) return;
  const cost = usage.cost === null ? "an unknown cost" : `$${usage.cost}`;
  log.Info("%s for %s: %d tokens, at %s", status, ctx.authorized.user_id, usage.total_tokens, cost);
}
