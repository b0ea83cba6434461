// The count is in the store, so it shows that the servers share one.
import type { agent } from "@yao/runtime";

export function Create(ctx: agent.Context): agent.Create {
  ctx.Send(`This is visit ${ctx.memory.user.Incr("visits")}.`);
  return null;
}
