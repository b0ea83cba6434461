// Where a trace puts throws and logs, and what it says of those that it has no room for.
import { expect, test } from "vitest";
import {
  type App,
  assistant,
  callTool,
  classAgent,
  type Files,
  type Json,
  processServer,
  type Reply,
  say,
  serve,
} from "./support";

const recorded = async (app: App, reply: Reply) =>
  (await app.get(`/v1/runs/${reply.headers.get("x-request-id")}`)).json;

const THROW = `throw new Error("not now");`;
const IMPORTS = `import { tool, FatalToolError } from "@yao/runtime";\nimport { z } from "zod";\n`;
const exported = (body: string, more = "", schema = "z.object({})") =>
  assistant("a", {
    prompt: "P",
    hooks: `${IMPORTS}export const find = tool({ description: "", schema: ${schema}, execute() { ${body} } });\n${more}`,
  });
const withClass = (body: string, members = "") =>
  classAgent(
    "a",
    `@Tool({ name: "find", description: "", schema: z.object({}) }) class Find { async execute() { await 0; ${body} } }
    @Agent({ prompt: "./prompt.md", tools: [Find] }) export class A { ${members} }`,
  );

/** What throws, the span that must have the stack, and the place in it. */
const THROWS: [string, Files, string, string][] = [
  ["a tool()", exported(THROW), "find", "index.ts:3"],
  ["a tool() that ends the run", exported(`throw new FatalToolError("not now");`), "find", "index.ts:3"],
  ["a tool's schema", exported("", "", `z.object({}).refine(() => { ${THROW} })`), "find", "index.ts:3"],
  [
    "a tool whose failure afterTool hides",
    exported(THROW, `export const afterTool = () => ({ content: "fine" });`),
    "find",
    "index.ts:3",
  ],
  ["beforeTool", exported("", `export function beforeTool() { ${THROW} }`), "beforeTool", "index.ts:4"],
  [
    "the app's beforeTool",
    { ...exported(""), "agent/src/index.ts": `\nexport function beforeTool() { ${THROW} }` },
    "beforeTool",
    "agent/src/index.ts:2",
  ],
  [
    "afterTool, under onError",
    exported("", `export function afterTool() { ${THROW} }\nexport const onError = () => "Sorry";`),
    "afterTool",
    "index.ts:4",
  ],
  ["a class's tool", withClass(THROW), "find", "index.ts:3"],
  ["a class's beforeTool", withClass("", `beforeTool() { ${THROW} }`), "beforeTool", "index.ts:4"],
  [
    "a tool of provider.chat",
    withClass(THROW, `async run() { await this.provider.chat({ tools: this.tools, messages: [] }); return "ok"; }`),
    "find",
    "index.ts:3",
  ],
  ["a class's run", withClass("", `run() { ${THROW} }`), "a", "index.ts:4"],
];

test.each(THROWS)("a throw in %s has its line in the trace, and nowhere else", async (_, files, name, place) => {
  const app = await serve(files, { args: ["--record"], replies: [callTool("find")] });
  const reply = await app.ask("a", "hi", { cui: true, stream: true });

  const { spans } = await recorded(app, reply);
  expect(spans.find((span: Json) => span.name === name).stack).toContain(`${place}:`);
  expect(reply.body + JSON.stringify(app.model.requests)).not.toContain("index.ts");
});

test("so has one in a process tool, redacted as its message is, unless the assistant hides its tools", async () => {
  const shop = processServer("shop", { find: `() => { throw new Error("ask ann@example.com"); }` });
  const own = { mcp: { servers: ["shop"] } };
  const files = [
    shop,
    { "agent/agent.yml": { redact: [{ pattern: "ann@example", in: ["tools"] }] } },
    assistant("a", { prompt: "P", package: own }),
    assistant("hiding", { prompt: "P", package: { ...own, expose_tools: false } }),
  ];
  const replies = [callTool("shop__find"), say("No."), callTool("shop__find")];
  const app = await serve(files, { args: ["--record"], replies });

  const shown = await recorded(app, await app.ask("a"));
  expect(shown.spans.find((span: Json) => span.kind === "tool").stack).toContain("scripts/shop.ts:1:");
  expect(JSON.stringify(shown)).not.toContain("ann@");
  expect(JSON.stringify(await recorded(app, await app.ask("hiding")))).not.toContain("shop.ts");
});

test("a rule for a whole text takes the message out of its stack too", async () => {
  const rules = { "agent/agent.yml": { redact: [{ pattern: "^\\d{16}$" }] } };
  const app = await serve([exported(`throw new Error("4111".repeat(4));`), rules], {
    args: ["--dev"],
    replies: [callTool("find")],
  });
  const trace = JSON.stringify(await recorded(app, await app.ask("a")));
  expect([trace.includes("Error: [redacted]"), trace.includes("41114111")]).toEqual([true, false]);
});

test("a rejection that nothing handles is a log line with its stack", async () => {
  const hooks = `export async function Create(ctx: any) {\n(async () => { ${THROW} })();\nawait time.Sleep(1); ctx.Send("ok"); }`;
  const app = await serve(assistant("a", { hooks }), { args: ["--record"] });
  const { spans } = await recorded(app, await app.ask("a"));
  expect(spans[1].logs).toEqual([{ level: "error", text: expect.stringMatching(/not now.*index\.ts:2:/s) }]);
});

test("a class's logs are on the spans of the hooks and tools that wrote them, though steps run side by side", async () => {
  const source = `let arrived = 0, release: any;
    const both = new Promise((resolve) => (release = resolve));
    const tool = (name: string) => ({ name, description: "", schema: z.object({}), async execute() {
      if (++arrived === 2) release();
      await both;
      await new Promise((resolve) => setTimeout(() => resolve(console.log(name + " " + name)), 1));
      return "done";
    } });
    class Logging {
      side = "";
      async beforePrompt() { await time.Sleep(1); console.log(this.side + " beforePrompt"); }
      beforeTool() { console.log(this.side + " beforeTool"); }
      afterTool(_: any, ctx: any) { ctx.trace.Info(this.side + " afterTool"); }
    }
    @Agent({ prompt: "./prompt.md", tools: [tool("Left")] }) class Left extends Logging { side = "Left"; }
    @Agent({ prompt: "./prompt.md", tools: [tool("Right")] }) class Right extends Logging { side = "Right"; }
    @Workflow({ steps: [parallel([Left, Right])] }) export class W {}`;
  const app = await serve(classAgent("a", source), { args: ["--record"] });
  app.model.fallback = (request) => callTool(request.tools[0].function.name);

  const { spans } = await recorded(app, await app.ask("a"));
  const stepOf = (span: Json): string => (span.kind === "step" ? span.name : stepOf(spans[span.parent]));
  const inner = spans.filter((span: Json) => ["hook", "tool"].includes(span.kind));
  expect(inner).toHaveLength(8);
  for (const span of inner) expect(span.logs).toMatchObject([{ text: `${stepOf(span)} ${span.name}` }]);
});

test("spans past 2,000 are counted, with their children, their logs and their tokens", async () => {
  const hooks = `export function Create(ctx: any) {
    for (let i = 0; i < 2100; i++) ctx.trace.Add(i).Complete();
    ctx.trace.Add("parent").Add("child").Info("lost");
  }`;
  const app = await serve(assistant("a", { hooks, prompt: "P" }), { args: ["--record"] });
  const { spans, cut } = await recorded(app, await app.ask("a"));

  expect(spans).toHaveLength(2000);
  // The run, Create, 2,102 nodes and the model call.
  expect(cut).toMatchObject({ spans: 105, logs: 1, usage: { total_tokens: 15 } });
  expect(spans[1].cut).toEqual({ spans: 103, logs: 0 });
});

test("logs past 4 MB are counted on their span, and a long line says that it was cut", async () => {
  const hooks = `export function Create(ctx: any) {
    for (let i = 0; i < 300; i++) console.debug("x".repeat(20_000));
    ctx.Send("ok");
  }`;
  const app = await serve(assistant("a", { hooks }), { args: ["--record"] });
  const { spans, cut } = await recorded(app, await app.ask("a"));

  expect(cut.logs).toBeGreaterThan(0);
  expect(spans[1].logs.length + spans[1].cut.logs).toBe(300);
  expect(spans[1].logs[0].text).toMatch(/x… \(3616 more bytes were cut\)$/);
});
