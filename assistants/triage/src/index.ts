import type { agent } from "@yao/runtime";

export function Create(ctx: agent.Context, messages: agent.Message[]): agent.Create {
  const note = ctx.SendStream({ type: "loading", props: { message: "Rating the report…" } });
  const rating = ctx.agent.Call("triage.classifier", messages.slice(-1), { skip: { output: true } });
  ctx.Replace(note, { type: "loading", props: { done: true } });
  ctx.End(note);

  // A failed call is reported, not thrown, so the report is still answered.
  if (rating.error) console.warn(`no rating: ${rating.error}`);
  const priority: string = rating.response?.next?.priority ?? "normal";
  return { metadata: { priority } }; // prompts.yml reads it as $CTX.priority.
}

export function Next(ctx: agent.Context): agent.Next {
  if (ctx.metadata.priority === "urgent") ctx.Send("**This report is marked as urgent.**");
  return null;
}
