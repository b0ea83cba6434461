import { expect, test } from "vitest";
import {
  callTool,
  classAgent,
  delta,
  finish,
  gate,
  type Json,
  say,
  serve,
  storedTexts,
  stream,
  textOf,
} from "./support";

/** An agent whose system prompt is its own name. */
const step = (name: string, members = "", config = "") =>
  `@Agent({ prompt: "./prompt.md", ${config} }) class ${name} { beforePrompt() { return "${name}"; } ${members} }\n`;

const workflow = (steps: string, config: string) =>
  classAgent("a", `${steps} @Workflow({ ${config} }) export class W {}`);

const PING = `const ping = { name: "ping", description: "", schema: { type: "object" },
  execute({ fails }) { if (fails) throw new Error("lost"); return "raw tool text"; } };`;

test("the answer is the named agent's last, and only that is history", async () => {
  const steps = step("Writer") + step("Reviewer", "afterResponse(text, ctx) { ctx.approved = text === 'yes'; }");
  const app = await serve(
    workflow(steps, "output: Writer, steps: [loop({ steps: [Writer, Reviewer], until: (ctx) => ctx.approved })]"),
    { replies: ["draft 1", "no", "draft 2", "yes"].map((text) => say(text)) },
  );
  const texts = (await app.frames("a", "hi", { chat: "c" })).filter((frame) => frame.type === "text");
  expect(texts.map((frame) => [frame.props.content, "thread_id" in frame])).toEqual([
    ["draft 1", true],
    ["no", true],
    ["draft 2", true],
    ["yes", true],
    ["draft 2", false],
  ]);
  expect(await storedTexts(app, "c")).toEqual(["hi", "draft 2"]);
  expect(app.model.requests[2].messages.map((message: Json) => message.role).join()).toBe("system,user,assistant,user");
  expect(app.model.texts(2).at(-1)).toMatch(/^\[.*\]\nno$/);
});

test("a last step streams its answer, and an OpenAI client sees no other", async () => {
  const rest = gate();
  const app = await serve(workflow(step("Plan") + step("Write"), "steps: [Plan, Write]"));
  app.model.script(say("plan"), say("be", rest, "gun"));
  const reply = await app.begin("a");
  await reply.until("be");
  rest.open();
  expect((await reply.finish()).text).toBe("begun");
});

test("a step is one model call, so a loop feeds its tool's result back", async () => {
  const steps = PING + step("A", "", "tools: [ping]");
  const app = await serve(workflow(steps, "steps: [loop({ steps: [A], until: untilAnswered })]"));
  app.model.script(callTool("ping"));
  expect([(await app.ask("a")).text, app.model.texts(-1, "tool")]).toEqual(["ok", ["raw tool text"]]);
});

test.each([
  ["maxIterations: 3", {}, 3, "exhausted 3"],
  ["maxIterations: 0", {}, 1, "exhausted 1"],
  ["", {}, 10, "exhausted 10"],
  ["maxFails: 2", { fails: true }, 2, "failed 1 lost\n\nfailed 2 lost"],
])("a loop with %j stops at its cap, and never answers with a tool's text", async (cap, args, calls, text) => {
  const options = `steps: [A], until: untilAnswered, onExhausted: (ctx, n) => ctx.Send("exhausted " + n),
    onFail: (ctx, { consecutive, message }) => ctx.Send(["failed", consecutive, message].join(" ")), ${cap}`;
  const app = await serve(workflow(PING + step("A", "", "tools: [ping]"), `steps: [loop({ ${options} })]`));
  app.model.fallback = () => callTool("ping", args);
  expect([(await app.ask("a")).text, app.model.requests.length]).toEqual([text, calls]);
});

test("parallel branches run at once, share ctx's free fields, and merge in the order written", async () => {
  const marks = (name: string) => `afterResponse(text, ctx) { ctx.${name} = text; }`;
  const join = step(
    "Join",
    "run(input, ctx) { return [ctx.slow, ctx.quick, ...ctx.state.history.map((m) => m.content)].join(); }",
  );
  const steps = step("Slow", marks("slow")) + step("Quick", marks("quick")) + join;
  const app = await serve(workflow(steps, "steps: [parallel([Slow, Quick]), Join]"));
  const quickIsDone = gate();
  app.model.fallback = ({ messages }) => (textOf(messages[0]) === "Slow" ? say(quickIsDone, "s") : say("q"));
  const reply = await app.begin("a", "hi", { cui: true });
  await reply.until((frame) => frame.props?.content === "q");
  quickIsDone.open();
  expect((await reply.finish()).events.findLast((frame) => frame.type === "text").props.content).toBe("s,q,hi,s,q");
});

test("a branch with no loop leaves standing how another branch's loop ended", async () => {
  const steps = step("A") + step("Report", "run(_, ctx) { return String(wasExhausted(ctx)); }");
  const capped = "loop({ steps: [A], until: () => false, maxIterations: 1 })";
  const app = await serve(workflow(steps, `steps: [parallel([${capped}, A]), Report]`));
  expect((await app.ask("a")).text).toBe("true");
});

test("parameter decorators give a tool its input, ctx and the workflow's state", async () => {
  const steps = `class Tally { count = 0; }
    @Tool({ name: "count", description: "", schema: z.object({ by: z.number() }) })
    class Count { execute(@state() tally, unmarked, @input() { by }, @context() ctx) {
      tally.count += by; return [unmarked, ctx.assistant_id, context() === ctx].join(); } }
    ${step("A", "", "tools: [Count]")}
    ${step("Report", "constructor(@state() private tally) {} run() { return { count: this.tally.count }; }")}`;
  const config = "state: Tally, steps: [loop({ steps: [A], until: (_, tally) => tally.count >= 4 }), Report]";
  const app = await serve(workflow(steps, config));
  app.model.fallback = () => callTool("count", { by: 2 });
  expect([(await app.ask("a")).text, app.model.texts(-1, "tool")]).toEqual(['{"count":4}', [",a,true"]]);
});

test("a tool can run a nested workflow, with its own history and budget", async () => {
  const source = `${step("Inner")}
    @Workflow({ steps: [loop({ steps: [Inner], until: () => false })] }) class Sub {}
    @Tool({ name: "ask", description: "", schema: z.object({}) })
    class Ask { constructor(private runtime) {}
      execute() { return this.runtime.run(Sub, { input: { message: "sub" }, budget: { maxChatCalls: 2 } }); } }
    @Agent({ prompt: "./prompt.md", tools: [Ask] }) export default class A {}`;
  const app = await serve(classAgent("a", source), { replies: [callTool("ask"), say("one"), say("two"), say("done")] });
  expect((await app.ask("a")).text).toBe("done");
  expect([app.model.texts(1), app.model.texts(3, "tool")]).toEqual([["Inner", "sub"], ["two"]]);
});

test("stop() skips the later steps, and the answer so far stands", async () => {
  const app = await serve(workflow(step("A", "afterResponse(_, ctx) { ctx.stop(); }") + step("B"), "steps: [A, B]"));
  expect([(await app.ask("a")).text, app.model.requests.length]).toEqual(["ok", 1]);
});

test("a branch that fails cancels the others, in a nested workflow too", async () => {
  const source = `${step("Slow")}
    @Agent({ prompt: "./prompt.md" }) class Failing { async run() { await go; throw new Error("lost"); } }
    @Workflow({ steps: [parallel([Slow, Failing])] }) class Inner {}
    let fail; const go = new Promise((resolve) => { fail = resolve; });
    @Agent({ prompt: "./prompt.md" }) export default class Outer { async run(input, ctx) {
      const failed = runWorkflow(Inner, input).catch((error) => ctx.Send(error.message));
      while (!(await ctx.memory.user.Has("go"))) await time.Sleep(5);
      fail(); await failed; await time.Sleep(1e6); } }
    export const Create = (ctx, [{ content }]) => void (content === "go" && ctx.memory.user.Set("go", 1) + ctx.Send("set"));`;
  const app = await serve(classAgent("a", `import { runWorkflow } from "@thenajs/core"; ${source}`));
  app.model.script(say(gate()));
  const running = app.begin("a");
  await expect.poll(() => app.model.requests.length).toBe(1);
  await app.ask("a", "go");
  await expect.poll(() => app.model.abandoned).toBe(1);
  await (await running).disconnect();
});

test.each([
  ["steps: [A, loop({ steps: [B], until: untilAnswered })]", [undefined, 0.1]],
  ["steps: [A, B], output: A", [0.1, undefined]],
])("the request's sampling reaches the steps that may answer, with %s", async (config, temperatures) => {
  const app = await serve(workflow(step("A") + step("B"), config));
  await app.ask("a", "hi", { body: { temperature: 0.1 } });
  expect(app.model.requests.map((request: Json) => request.temperature)).toEqual(temperatures);
});

test("an answer that was cut off says so", async () => {
  const app = await serve(workflow(step("First") + step("Second"), "steps: [First, Second]"), {
    replies: [say("notes"), stream(delta({ content: "Half a" }), finish("length"))],
  });
  expect((await app.ask("a")).json.choices[0]).toMatchObject({
    message: { content: "Half a" },
    finish_reason: "length",
  });
});
