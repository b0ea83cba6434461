import { expect, test } from "vitest";
import {
  assistant,
  callTool,
  classAgent,
  connector,
  type Json,
  json,
  normalised,
  processServer,
  refuse,
  say,
  serve,
} from "./support";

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

test.each(["this.provider", "new OpenAIProvider({ host: process.env.MODEL_URL })"])(
  "a tool that chat runs on %s is a span, with its hooks inside",
  async (provider) => {
    const source = `const schema = z.object({ text: z.string() });
      const shout = { name: "shout", description: "", schema, execute({ text }) {
        if (!text) throw new Error("hoarse");
        return text.toUpperCase();
      } };
      @Agent({ prompt: "./prompt.md", tools: [shout] }) export class A {
        beforeTool() {}
        async run() { for (const _ of [1, 2]) await ${provider}.chat({ tools: this.tools, messages: [] }); }
      }`;
    const app = await serve(classAgent("a", source, { permissions: { env: ["MODEL_URL"] } }), {
      args: ["--record"],
      replies: [callTool("shout", { text: "go" }), callTool("shout", { text: "" })],
    });
    const { spans } = (await app.get(`/v1/runs/${(await app.ask("a")).headers.get("x-request-id")}`)).json;
    const tools = spans.filter((span: Json) => span.kind === "tool");
    expect(tools).toMatchObject([
      { name: "shout", input: { text: "go" }, output: "GO" },
      { name: "shout", error: "hoarse" },
    ]);
    const guards = spans.filter((span: Json) => span.name === "beforeTool");
    expect(guards.map((span: Json) => span.parent)).toEqual(tools.map((span: Json) => span.id));
  },
);

test.each([
  ["provider.embed", `return this.provider.embed("tea")`, 1],
  ["embed on a provider made by hand", `return new OpenAIProvider({ host: process.env.MODEL_URL }).embed("tea")`, 1],
  ["this.memory", `await this.memory.remember("tea"); return (await this.memory.recall("tea"))[0].text`, 2],
])("an embedding for %s is a span, and its run replays with no difference", async (_, body, calls) => {
  const source = `@Agent({ prompt: "./prompt.md" }) export class A { async run() { ${body}; } }`;
  const settings = { "agent/agent.yml": { system: { embedding: "embedder" } } };
  const files = [classAgent("a", source, { permissions: { env: ["MODEL_URL"] } }), connector("embedder"), settings];
  const app = await serve(files, { args: ["--record"] });
  app.model.fallback = json({
    data: [{ index: 0, embedding: [1, 0.5] }],
    usage: { prompt_tokens: 1, total_tokens: 1 },
  });
  const reply = await app.ask("a");
  const route = `/v1/runs/${reply.headers.get("x-request-id")}`;

  expect((await app.post(`${route}/replay`)).json).toMatchObject({ changed: false, diff: "", text: reply.text });
  expect(app.model.requests).toHaveLength(calls);
  const kinds = (await app.get(route)).json.spans.map((span: Json) => span.kind);
  expect(kinds.filter((kind: string) => ["embedding", "model"].includes(kind))).toEqual(Array(calls).fill("embedding"));
});

/** A line for each span, under its parent: kind, name, attributes, and which of the other fields it has. */
function tree(spans: Json[], parent?: number, indent = ""): string[] {
  return spans
    .filter((span) => (span.parent ?? undefined) === parent)
    .flatMap((span) => {
      const has = ["input", "output", "usage", "error"].filter((field) => (span[field] ?? null) !== null);
      if (span.logs?.length) has.push("logs");
      const line = `${indent}${span.kind} ${span.name} (${has.join(", ")}) ${JSON.stringify(span.attributes ?? {})}`;
      return [line, ...tree(spans, span.id, `${indent}  `)];
    });
}

const shop = processServer("shop", {
  stock: `({ tea }) => { if (tea === "gin") throw new Error("no gin"); console.info("counting"); return 3; }`,
});
const stock = (tea: string) => callTool("shop__stock", { tea });
const mcp = { servers: ["shop"] };

const RUNS = {
  "tool-loop": {
    files: assistant("a", {
      prompt: "P",
      package: { mcp },
      hooks: `function Create() {} function beforePrompt() {} function beforeTool() {} function afterTool() {}
        function afterResponse() {} function Next(ctx, { final }) { if (final) return { data: 1 }; }`,
    }),
    replies: [stock("sencha"), stock("gin"), callTool("shop__absent"), say("Three.")],
  },
  "nested-runs": {
    files: [
      assistant("a", {
        package: { uses: { web: "finder" }, permissions: { env: ["MODEL_URL"], net: ["127.0.0.1"] } },
        hooks: `function Create(ctx, messages) {
          ctx.agent.Call("plain", messages);
          ctx.llm.Stream("mock", messages);
          ctx.mcp.CallTool("shop", "stock", { tea: "sencha" });
          ctx.search.Web("tea");
          http.Get(process.env.MODEL_URL + "/page");
          ctx.trace.Add("why", { label: "Handing over" }).Complete("done");
          return { delegate: { agent_id: "saver", messages } };
        }`,
      }),
      assistant("plain", { prompt: "P" }),
      assistant("finder", { hooks: `const Next = () => ({ data: { items: [{ content: "found" }] } });` }),
      assistant("saver", { prompt: "P", hooks: `const onError = () => "Sorry.";` }),
    ],
    replies: [say("Called."), say("Bare."), say("A page."), refuse(400, "bad day")],
  },
  "failed-workflow": {
    files: classAgent(
      "a",
      `const ping = { name: "ping", description: "", schema: z.object({}), execute: () => "pong" };
      @Agent({ prompt: "./prompt.md", tools: [ping] }) class Plan { beforeTool() {} afterResponse(_, ctx) { ctx.meta({ planned: true }); } }
      @Agent({ prompt: "./prompt.md" }) class Draft { async run() { return (await this.provider.chat({ messages: [] })).assistant.content; } }
      @Agent({ prompt: "./prompt.md" }) class Write {}
      @Workflow({ steps: [loop({ steps: [Plan], until: untilAnswered }), parallel([Draft]), Write] }) export class W {}`,
    ),
    replies: [callTool("ping"), say("A plan."), say("A draft."), refuse(400, "bad day")],
  },
};

test.each(Object.entries(RUNS))("the spans of %s are as its snapshot shows", async (name, { files, replies }) => {
  const app = await serve([shop, files].flat(), { args: ["--record"], replies });
  const { spans } = (await app.get(`/v1/runs/${(await app.ask("a")).headers.get("x-request-id")}`)).json;
  const lines = tree(spans);
  expect(lines).toHaveLength(spans.length);
  const text = normalised(`${lines.join("\n")}\n`).replaceAll(app.model.server.host, "model");
  await expect(text).toMatchFileSnapshot(`snapshots/spans/${name}.txt`);
});
