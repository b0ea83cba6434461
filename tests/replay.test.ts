import { rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import {
  assistant,
  callTool,
  classAgent,
  type Files,
  gate,
  type Json,
  MODEL_KEY,
  processServer,
  refuse,
  say,
  scratch,
  serve,
  stub,
} from "./support";
import { counter, record, replay } from "./support/replay";

const CHANCE = "[Date.now(), new Date().toISOString(), Math.random(), crypto.randomUUID()]";

describe("a replay spends no tokens and repeats no side effect", () => {
  test("of function hooks: model, tool, fetch, memory, clock and random", async () => {
    const { service, grant } = await counter();
    const hooks = `
      export async function Create(ctx: any) {
        const fetched = await (await fetch("${service.url}/visit", { method: "POST" })).json();
        ctx.Send(JSON.stringify([fetched, ctx.memory.user.Incr("visits"), ${CHANCE}]));
        return { llm: true };
      }
      export function Next(ctx: any, { final, tools }: any) {
        if (final) return { data: { tools, chat: ctx.chat_id, chance: ${CHANCE} } };
      }`;
    const app = await scratch(
      [
        assistant("shop", { hooks, prompt: "Sell tea.", package: { ...grant, mcp: { servers: ["till"] } } }),
        {
          "mcps/till.mcp.yao": { transport: "process", tools: { charge: "scripts.till.Charge" } },
          "mcps/mapping/till/schemes/charge.in.yao": { type: "object" },
          "scripts/till.ts": `export const Charge = () => http.Post("${service.url}/charge", {}).data;`,
        },
      ],
      { replies: [callTool("till__charge"), say("Paid.")] },
    );
    const run = await record(app, "shop");
    expect(run.text).toMatch(/^\[1,1,.*Paid\.$/s);

    expect(await replay(app, run)).toMatchObject({ code: 0, changed: false, text: run.text, next: run.next });
    expect([app.model.requests.length, service.received.length]).toEqual([2, 2]);
    expect((await record(app, "shop")).text).toMatch(/^\[3,2,/);
  });

  test("of a class agent", async () => {
    const { service, grant } = await counter();
    const hooks = `import { Agent, Tool } from "@yao/runtime";
      import { z } from "zod";
      @Tool({ name: "charge", description: "Takes the money", schema: z.object({}) })
      class Charge { async execute() { return (await fetch("${service.url}/charge")).text(); } }
      @Agent({ prompt: "./prompt.md", tools: [Charge] })
      export default class Shop {
        async afterResponse(answer: string, ctx: any) {
          const fetched = await (await fetch("${service.url}/visit")).json();
          return JSON.stringify([fetched, await ctx.memory.user.Incr("visits"), answer, ${CHANCE}]);
        }
      }`;
    const app = await scratch(assistant("shop", { hooks, package: grant, files: { "src/prompt.md": "Sell tea." } }), {
      replies: [callTool("charge"), say("Paid.")],
    });
    const run = await record(app, "shop");
    expect(run.text).toMatch(/^\[2,1,"Paid\."/);

    expect(await replay(app, run)).toMatchObject({ code: 0, changed: false, text: run.text });
    expect([app.model.requests.length, service.received.length]).toEqual([2, 2]);
    expect((await record(app, "shop")).text).toMatch(/^\[3,2,/);
  });

  test.each(["this.provider", "new OpenAIProvider({ host: process.env.MODEL_URL })"])(
    "of a tool that chat runs on %s, which runs again with its hooks",
    async (provider) => {
      const source = (sign: string) => `
        @Tool({ name: "draw", description: "", schema: z.object({}) })
        class Draw { async execute() { context().Send("drawing"); return "ticket " + await context().memory.user.Incr("n"); } }
        @Agent({ prompt: "./prompt.md", tools: [Draw] }) export class A {
          afterTool({ output }) { return output + "${sign}"; }
          async run(_, ctx) {
            const { tool } = await ${provider}.chat({ tools: this.tools, messages: [] });
            return tool.content + ", next " + await ctx.memory.user.Incr("other");
          }
        }`;
      const shop = (sign: string) => classAgent("shop", source(sign), { permissions: { env: ["MODEL_URL"] } });
      const app = await scratch(shop("!"), { replies: [callTool("draw")] });
      const run = await record(app, "shop");
      app.write(shop("?"));
      const { code, text } = await replay(app, run);
      expect([run.text, code, text]).toEqual(["drawing\n\nticket 1!, next 1", 0, "drawing\n\nticket 1?, next 1"]);
      expect(app.model.requests).toHaveLength(1);
    },
  );

  test.each([
    ["fetch", "http.Get(ctx.metadata.url).data"],
    ["stored memory", `ctx.memory.user.Incr("n")`],
    ["a tool", `ctx.mcp.CallTool("till", "draw")`],
  ])("of equal calls to %s in parallel runs, each of which gets its own answer again", async (_, draw) => {
    const { service, grant } = await counter();
    const fan = `export function Create(ctx: any) {
      const ask = (content: string) => ({ agent: "drawer", messages: [{ role: "user", content }], options: { metadata: { url: "${service.url}" } } });
      ctx.Send(ctx.agent.All(["late", "early"].map(ask)).map((each: any) => each.response.next).join());
    }`;
    // The model holds "late" back until "early" has drawn. In a replay nothing does, and "early" has further to go.
    const drawer = `export function Next(ctx: any, { messages: [{ content }] }: any) {
      const tell = (content: string) => ctx.llm.Stream("mock", [{ role: "user", content }], { onChunk: () => 1 });
      for (let calls = content === "early" ? 20 : 1; calls > 0; calls--) tell(content);
      const drawn = ${draw};
      tell("drawn");
      return { data: drawn };
    }`;
    const app = await scratch([
      assistant("fan", { hooks: fan }),
      assistant("drawer", { hooks: drawer, package: grant }),
      processServer("till", { draw: `(_, ctx) => ctx.memory.user.Incr("n")` }),
    ]);
    const drawn = gate();
    app.model.fallback = ({ messages: [{ content }] }) => {
      if (content === "drawn") drawn.open();
      return content === "late" ? say(drawn, "ok") : say("ok");
    };
    const run = await record(app, "fan");
    expect(run.text).toBe("2,1");
    expect(await replay(app, run)).toMatchObject({ changed: false, text: "2,1" });
  });

  test("of equal tool calls in a workflow's branches, each of which gets its own result again", async () => {
    const step = (name: string) => `@Agent({ prompt: "./prompt.md", tools: [draw] })
      class ${name} { beforePrompt() { return "${name}"; } }`;
    const source = `let drawn = 0;
      const draw = { name: "draw", description: "", schema: { type: "object" }, execute: () => "ticket " + ++drawn };
      ${step("Late")} ${step("Early")} ${step("Idle")}
      @Agent({ prompt: "./prompt.md" }) class Report { run(_, ctx) {
        return ctx.state.history.filter(({ role }) => role === "tool").map(({ content }) => content).join(); } }
      const early = loop({ steps: [Idle, Idle, Idle, Early, Idle], until: () => true });
      @Workflow({ steps: [parallel([Late, early]), Report] }) export class W {}`;
    const app = await scratch(classAgent("shop", source));
    const drawn = gate();
    app.model.fallback = async ({ messages }) => {
      if (messages.at(-1).role === "tool") drawn.open();
      if (messages[0].content === "Late") await drawn;
      return messages[0].content === "Idle" ? say("ok") : callTool("draw");
    };
    const run = await record(app, "shop");
    expect(run.text).toBe("ticket 2,ticket 1");
    expect(await replay(app, run)).toMatchObject({ changed: false, text: run.text });
  });

  test("of parallel calls, each of which gets its own reply again", async () => {
    const hooks = `export function Create(ctx: any) {
      const ask = (content: string) => ({ agent: "echo", messages: [{ role: "user", content }], options: { skip: { output: true } } });
      ctx.Send(ctx.agent.All(["a", "b", "c", "d"].map(ask)).map((each: any) => each.content).join());
    }`;
    const app = await scratch([assistant("fan", { hooks }), assistant("echo", { prompt: "P" })]);
    app.model.fallback = (request) => say(request.messages.at(-1).content);
    expect(await replay(app, await record(app, "fan"))).toMatchObject({ changed: false, text: "a,b,c,d" });
    expect(app.model.requests).toHaveLength(4);
  });

  test("of a race, whose response has the ids that it had", async () => {
    const hooks = `export function Next(ctx: any) {
      const ask = (content: string) => ({ agent: "echo", messages: [{ role: "user", content }], options: { skip: { output: true } } });
      return { data: ctx.agent.Race([ask("slow"), ask("quick")]) };
    }`;
    const app = await scratch([assistant("race", { hooks }), assistant("echo", { prompt: "P" })]);
    app.model.fallback = (request) => (request.messages.at(-1).content === "slow" ? say(gate()) : say("won"));
    const run = await record(app, "race");
    expect(run.next[1]).toMatchObject({ content: "won", response: { request_id: run.request_id } });
    expect(await replay(app, run)).toMatchObject({ code: 0, next: run.next });
  });

  test("of an automatic search, where its key is no longer set", async () => {
    const tavily = await stub(() => ({
      results: [{ title: "Teas", url: "https://tea.test", content: "Sencha is good." }],
    }));
    const app = await scratch(assistant("shop", { prompt: "P", package: { search: {} } }), {
      replies: [say('{"need_search": true, "search_types": ["web"]}'), say("Sencha.")],
    });
    app.write({ ".env": `TAVILY_API_KEY=tvly-0123456789\nTAVILY_BASE_URL=${tavily.url}\n` });
    const run = await record(app, "shop");
    app.write({ ".env": "" });
    expect(await replay(app, run)).toMatchObject({ code: 0, changed: false, text: "Sencha." });
    expect([app.model.requests.length, tavily.received.length]).toEqual([2, 1]);
  });

  test("of a chat, whose history is as it was and stays as it is", async () => {
    const app = await scratch(assistant("shop", { prompt: "P" }), { replies: [say("one"), say("two"), say("three")] });
    const turn = () => record(app, "shop", "--chat", "tea-chat");
    await turn();
    const second = await turn();
    await turn();
    expect(await replay(app, second)).toMatchObject({ changed: false, text: "two" });
    await turn();
    expect(app.model.texts(-1, "assistant")).toEqual(["one", "two", "three"]);
  });
});

const shop = (prompt: string, sign: string): Files =>
  assistant("shop", {
    prompt,
    hooks: `export function Next(ctx: any, p: any) { ctx.Send("${sign}: " + p.completion.content); }`,
  });

describe("after an edit", () => {
  test("the changed lines of the model request and of the output are shown", async () => {
    const app = await scratch(shop("Sell tea.\nBe kind.", "Ann"), { replies: [say("Sencha.")] });
    await record(app, "shop");
    app.write(shop("Sell tea.\nBe brief.", "Bob"));
    const { code, stdout } = await app.cli(["replay", "last"]);
    expect([code, app.model.requests.length]).toEqual([0, 1]);
    expect(stdout).toMatchInlineSnapshot(`
      "--- model request 1, recorded
      +++ model request 1, replayed
      @@ -3,6 +3,6 @@
       protocol: "openai"
       [system]
       Sell tea.
      -Be kind.
      +Be brief.
       [user]
       What is good?
      --- output, recorded
      +++ output, replayed
      @@ -1,3 +1,3 @@
       Sencha.
       
      -Ann: Sencha.
      +Bob: Sencha.
      "
    `);
  });

  test("what was not recorded stops the replay, even inside a try, unless it is --live", async () => {
    const { service, grant } = await counter();
    const visiting = (...paths: string[]) => {
      const visits = paths.map(
        (path) => `try { ctx.Send("${path}" + http.Get("${service.url}${path}").data); } catch {}`,
      );
      return assistant("shop", { package: grant, hooks: `export function Create(ctx: any) { ${visits.join(" ")} }` });
    };
    const app = await scratch(visiting("/old"));
    const run = await record(app, "shop");
    app.write(visiting("/old", "/new"));

    expect(await replay(app, run)).toMatchObject({ code: 1, stderr: expect.stringMatching(/\/new.*--live/s) });
    expect(await replay(app, run, "--save")).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("nothing was saved"),
    });
    expect(service.received).toHaveLength(1);

    expect(await replay(app, run, "--live", "--save")).toMatchObject({ code: 0, text: "/old1\n\n/new2" });
    expect((await app.cli(["test"])).code).toBe(0);
    expect(service.received.map(({ path }) => path)).toEqual(["/old", "/new"]);
  });

  test("a saved case passes with no store, connector or key, until the output changes", async () => {
    const app = await scratch(shop("P", "Ann"), { replies: [say("Sencha.")] });
    const run = await record(app, "shop");
    app.write(shop("P", "Bob"));
    const { saved } = await replay(app, run, "--save");
    expect(app.read(saved.path)).not.toContain(MODEL_KEY);

    for (const folder of [".yao-agent", "connectors"]) rmSync(app.path(folder), { recursive: true });
    expect(await app.cli(["test"])).toMatchObject({ code: 0, stdout: expect.stringContaining(saved.id) });
    app.write(shop("P", "Cy"));
    expect(await app.cli(["test"])).toMatchObject({ code: 1, stdout: expect.stringContaining("Cy: Sencha.") });
    expect(app.model.requests).toHaveLength(1);
  });

  test.each(["return { data: process.env.TEA_KEY }", "throw new Error(process.env.TEA_KEY)"])(
    "a saved case passes although a key was taken out of what it expects: %s",
    async (body) => {
      const hooks = `export function Next() { ${body}; }`;
      const app = await scratch(assistant("shop", { hooks, package: { permissions: { env: ["TEA_KEY"] } } }), {
        env: { TEA_KEY: "tea-0123456789" },
      });
      const { saved } = await replay(app, await record(app, "shop"), "--save");
      expect(app.read(saved.path)).toContain("[redacted]");
      expect(await app.cli(["test"])).toMatchObject({ code: 0 });
    },
  );

  test("Ctrl-C ends a --live replay in good order", async () => {
    const app = await scratch(assistant("shop", { hooks: "const Next = () => ({ data: 1 });" }), {
      replies: [say(gate())],
    });
    await record(app, "shop");
    app.write(shop("P", "Ann"));
    const child = app.spawn(["replay", "last", "--live"]);
    await expect.poll(() => app.model.requests).toHaveLength(1);
    expect(await child.stop("SIGINT")).toMatchObject({ code: 1, stderr: expect.stringContaining("interrupted") });
  });

  test("a run that failed shows its mend", async () => {
    const app = await scratch(
      assistant("shop", { prompt: "P", hooks: 'export function Next() { throw new Error("typo"); }' }),
    );
    const run = await record(app, "shop");
    expect(await replay(app, run)).toMatchObject({ code: 1, changed: false });
    app.write(shop("P", "Ann"));
    expect(await replay(app, run)).toMatchObject({
      code: 0,
      diff: expect.stringMatching(/-error: .*typo.*\+Ann: ok/s),
    });
  });
});

test("`last` is the newest run of any user, and `all` names each run that has changed", async () => {
  const key = "ann-0123456789abcdef";
  const app = await serve(
    [
      shop("P", "Ann"),
      assistant("plain", { prompt: "P" }),
      { "agent/agent.yml": { auth: { keys: [{ user_id: "ann", key }] } } },
    ],
    { args: ["--record"] },
  );
  await app.ask("plain", "hi", { key });
  const id = (await app.ask("shop", "hi", { key })).headers.get("x-request-id");
  expect(await app.cli(["replay", "last"])).toMatchObject({ code: 0, stderr: `replayed ${id} of shop, for ann\n` });
  expect(await app.cli(["replay", "all"])).toMatchObject({ code: 0, stdout: "" });

  app.write(shop("P", "Bob"));
  expect(await app.cli(["replay", "all"])).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(new RegExp(`^${id} of shop\\n.*\\+Bob: ok`, "s")),
    stderr: "1 unchanged, 1 changed, 0 could not be replayed\n",
  });
  expect(await app.cli(["replay", "all", "--live"])).toMatchObject({ code: 1, stdout: "" });
});

test("an unknown run says how runs get recorded", async () => {
  const app = await scratch(shop("P", "Ann"));
  for (const id of ["nope", "last"]) {
    expect(await app.cli(["replay", id])).toMatchObject({ code: 1, stderr: expect.stringContaining("serve --dev") });
  }
});

describe("over HTTP", () => {
  const auth = {
    "agent/agent.yml": {
      auth: { keys: ["ann", "bob"].map((user_id) => ({ user_id, key: `${user_id}-0123456789abcdef` })) },
    },
  };
  const [ann, bob] = [{ key: "ann-0123456789abcdef" }, { key: "bob-0123456789abcdef" }];

  test("a run is listed, traced, replayed and saved, for its owner only", async () => {
    const app = await serve([shop("Sell tea.", "Ann"), auth], { args: ["--dev"] });
    await app.ask("shop", "elsewhere", ann);
    const id = (await app.ask("shop", "hi", { ...ann, chat: "tea-chat" })).headers.get("x-request-id");
    const route = `/v1/runs/${id}`;

    expect((await app.get("/v1/runs", ann)).json.data).toHaveLength(2);
    expect((await app.get("/v1/runs?chat_id=tea-chat", ann)).json.data).toMatchObject([
      { id, assistant_id: "shop", status: "completed" },
    ]);
    const { spans, text } = (await app.get(route, ann)).json;
    expect(spans.map((span: Json) => span.kind)).toEqual(["run", "model", "hook"]);
    expect(spans[1]).toMatchObject({ input: app.model.requests[1], usage: { total_tokens: 15 } });
    expect((await app.post(`${route}/replay`, undefined, ann)).json).toMatchObject({ changed: false, diff: "", text });
    expect((await app.post(`${route}/replay`, { live: "yes" }, ann)).status).toBe(400);

    expect((await app.get("/v1/runs", bob)).json.data).toEqual([]);
    const refused = [
      app.get(route, bob),
      app.post(`${route}/replay`, {}, bob),
      app.post(`${route}/save`, {}, bob),
      app.get(route),
    ];
    expect((await Promise.all(refused)).map(({ status }) => status)).toEqual([404, 404, 404, 401]);

    const saved = (await app.post(`${route}/save`, {}, ann)).json;
    expect(saved.path).toBe(`assistants/shop/tests/${saved.id}.jsonl`);
    expect((await app.cli(["test"])).code).toBe(0);
    expect([(await app.get("/v1/runs", ann)).json.data.length, app.model.requests.length]).toEqual([2, 2]);
  });

  test("messages that were appended to a run are there in its replay", async () => {
    const pause = gate();
    const app = await serve(assistant("shop", { prompt: "P" }), {
      args: ["--dev"],
      replies: [say("One.", pause), say("Two.")],
    });
    const running = await app.begin("shop");
    await running.until("One.");
    const id = running.headers.get("x-request-id");
    await app.post(`/v1/chat/completions/${id}/append`, {
      type: "graceful",
      messages: [{ role: "user", content: "And?" }],
    });
    pause.open();
    const { text } = await running.finish();
    expect(text).toContain("Two.");
    expect((await app.post(`/v1/runs/${id}/replay`)).json).toMatchObject({ changed: false, text });
  });

  test.each([
    ["--dev", ["--dev"], {}],
    ["--record", ["--record"], {}],
    ["record.enabled", [], { record: { enabled: true } }],
  ])("a request with skip.history is not recorded under %s", async (_, args, settings) => {
    const app = await serve([shop("P", "Ann"), { "agent/agent.yml": settings }], { args });
    const body = { skip: { history: true } };
    const kept = await app.ask("shop", "hi", { chat: "tea-chat" });
    const skipped = [
      await app.ask("shop", "aside", { body }),
      await app.ask("shop", "aside", { body, chat: "tea-chat" }),
      await app.ask("shop", "aside", { body, cui: true }),
      await app.post("/v1/chat/completions?skip_history=1", {
        model: "shop",
        messages: [{ role: "user", content: "aside" }],
      }),
    ];
    for (const { status, headers } of skipped) {
      expect([status, (await app.get(`/v1/runs/${headers.get("x-request-id")}`)).status]).toEqual([200, 404]);
    }
    app.model.script(refuse(400, "down"));
    expect((await app.ask("shop", "aside", { body })).status).toBe(502);
    expect((await app.get("/v1/runs")).json.data).toMatchObject([{ id: kept.headers.get("x-request-id") }]);
  });

  test("saving and --live need --dev, and nothing is recorded by default", async () => {
    const app = await serve(shop("P", "Ann"), { args: ["--record"] });
    const route = `/v1/runs/${(await app.ask("shop")).headers.get("x-request-id")}`;
    const replies = [
      app.post(`${route}/replay`, {}),
      app.post(`${route}/replay`, { live: true }),
      app.post(`${route}/save`),
    ];
    expect((await Promise.all(replies)).map(({ status }) => status)).toEqual([200, 403, 403]);

    await app.stop();
    await app.start([]);
    expect((await app.get(`/v1/runs/${(await app.ask("shop")).headers.get("x-request-id")}`)).status).toBe(404);
  });
});
