import { expect, test } from "vitest";
import { assistant, type Json, serve } from "./support";

const traced = assistant("traced", {
  hooks: `
    function Create(ctx) {
      const plan = ctx.trace.Add({ goal: "tea" }, { label: "Plan" }).Info("thinking").SetMetadata("cups", 2);
      const [boil, pour] = plan.Parallel(["Boil", "Pour"].map((label) => ({ input: label, option: { label } })));
      boil.Complete("hot");
      pour.Fail("spilt");
      plan.Complete();
      ctx.memory.context.Set("space", ctx.trace.CreateSpace().Set("a", 1).Set("b", 2).Delete("a").id);
    }
    function Next(ctx) {
      const space = ctx.trace.GetSpace(ctx.memory.context.Get("space"));
      const complete = [ctx.trace.IsComplete(), ctx.trace.MarkComplete().IsComplete()];
      return { data: { id: ctx.trace.id, keys: space.Keys(), b: space.Get("b"), other: ctx.trace.GetSpace("x"), complete } };
    }`,
});
const SPACES = { keys: ["b"], b: 2, other: null, complete: [false, true] };

test("a hook's nodes form a tree in the recorded run", async () => {
  const app = await serve(traced, { args: ["--dev"] });
  const reply = await app.ask("traced");
  expect(reply.next).toEqual({ ...SPACES, id: expect.stringMatching(/./) });

  const { spans } = (await app.get(`/v1/runs/${reply.headers.get("x-request-id")}`)).json;
  const nodes = spans.filter((span: Json) => span.kind === "node");
  expect(spans[nodes[0].parent].name).toBe("Create");
  expect(nodes).toMatchObject([
    { name: "Plan", input: { goal: "tea" }, logs: [{ level: "info", text: "thinking" }], attributes: { cups: 2 } },
    { name: "Boil", parent: nodes[0].id, output: "hot" },
    { name: "Pour", parent: nodes[0].id, error: "spilt" },
  ]);
});

test("the same hooks work with tracing off", async () => {
  const app = await serve(traced);
  expect((await app.ask("traced")).next).toEqual({ ...SPACES, id: "" });
});
