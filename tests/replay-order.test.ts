import { describe, expect, test } from "vitest";
import {
  type App,
  assistant,
  callTool,
  callTools,
  classAgent,
  delta,
  type Files,
  gate,
  type Json,
  processServer,
  say,
  scratch,
  serve,
  stream,
  stub,
} from "./support";
import { record, replay, save } from "./support/replay";

const hooked = (body: string, own: Record<string, unknown> = {}): Files =>
  assistant("shop", { package: own, hooks: `export async function Create(ctx: any, messages: any[]) { ${body} }` });

/** It replays with no difference, and so does the test that is saved from it. */
async function expectUnchanged(app: App, run: Json, text: string): Promise<void> {
  expect(await replay(app, run)).toMatchObject({ changed: false, diff: "", text });
  await save(app, run);
  expect(await app.cli(["test"])).toMatchObject({ code: 0 });
}

describe("a race has its recorded winner", () => {
  test("though the loser's model now answers at once", async () => {
    const [hasAnswered, options] = [gate(), "{ skip: { output: true } }"];
    const service = await stub(() => hasAnswered.then(() => 1));
    const app = await scratch([
      hooked(
        `ctx.Send("" + ctx.agent.Race(["asks", "fetches"].map((agent) => ({ agent, messages, options: ${options} }))).findIndex(Boolean));`,
      ),
      assistant("asks", { prompt: "P", hooks: "export function Next() { time.Sleep(500_000); }" }),
      assistant("fetches", {
        package: { permissions: { net: [service.host] } },
        hooks: `export function Create() { http.Get("${service.url}"); time.Sleep(50); }`,
      }),
    ]);
    app.model.fallback = () => {
      hasAnswered.open();
      return say("soon");
    };
    await expectUnchanged(app, await record(app, "shop"), "1");
  });

  test("between a script's fetch and its timer, either way", async () => {
    const service = await stub(({ path }) => (path === "/slow" ? gate() : "quick"));
    const race = (path: string, ms: number) =>
      `ctx.Send(await Promise.race([fetch("${service.url}${path}").then(() => "fetched"), new Promise((done) => setTimeout(done, ${ms}, "late"))]));`;
    const app = await scratch(
      hooked(race("/slow", 20) + race("/quick", 500_000), { permissions: { net: [service.host] } }),
    );
    await expectUnchanged(app, await record(app, "shop"), "late\n\nfetched");
  });

  test("though the loser was computing, and never stops", async () => {
    const app = await scratch([
      hooked(
        `ctx.Send("" + ctx.agent.Race(["spins", "asks"].map((agent) => ({ agent, messages, options: { skip: { output: true } } }))).findIndex(Boolean));`,
      ),
      assistant("spins", { package: { limits: { cpu_ms: 100_000 } }, hooks: "export function Create() { for (;;); }" }),
      assistant("asks", { hooks: "export function Create() {}" }),
    ]);
    expect(await replay(app, await record(app, "shop"))).toMatchObject({ changed: false, text: "1" });
  });
});

describe("a tool runs again", () => {
  test("beside another, and they share memory in the recorded order", async () => {
    const second = gate();
    const service = await stub(async ({ path }) => {
      if (path === "/first") await second;
      if (path === "/done") second.open();
      return path;
    });
    const step = (path: string, more = "") =>
      `async (_, ctx) => { await fetch("${service.url}/${path}"); ctx.Send("${path} " + ctx.memory.context.Incr("n")); ${more} }`;
    const app = await scratch(
      [
        assistant("shop", {
          prompt: "P",
          package: { mcp: { servers: ["till"] }, permissions: { net: [service.host] } },
        }),
        processServer("till", { first: step("first"), second: step("second", `await fetch("${service.url}/done");`) }),
      ],
      { replies: [callTools(["till__first", {}], ["till__second", {}]), say("Done.")] },
    );
    await expectUnchanged(app, await record(app, "shop"), "second 1\n\nfirst 2\n\nDone.");
    expect(service.received).toHaveLength(3);
  });

  test("with its own model calls, and what it does to a class's state", async () => {
    const source = `@Tool({ name: "ask", description: "", schema: z.object({}) })
      class Ask { async execute(@context() ctx) { ctx.heard = (await ctx.llm.Stream("mock", [{ role: "user", content: "?" }], { onChunk: () => 1 })).content; return "ok"; } }
      @Agent({ prompt: "./prompt.md", tools: [Ask] }) export class A { afterResponse(_, ctx) { return "heard " + ctx.heard; } }`;
    const app = await scratch(classAgent("shop", source), { replies: [callTool("ask"), say("inner"), say("outer")] });
    await expectUnchanged(app, await record(app, "shop"), "heard inner");
  });
});

test("onChunk hears a reply in the pieces in which it came, up to its failure", async () => {
  const body = `const heard = [];
    ctx.llm.Stream("mock", messages, { onChunk: ({ props }) => (heard.push(props.content ?? "failed"), 1) });
    ctx.Send(heard.join("|"));`;
  const app = await scratch(hooked(body), { replies: [stream(delta({ content: "緑" }), delta({ content: " tea" }))] });
  await expectUnchanged(app, await record(app, "shop"), "緑| tea|failed");
});

test("a replay does not wait as the run did, though what expires meanwhile has expired", async () => {
  const body = (ms: number) =>
    `ctx.memory.context.Set("a", 1, 20); time.Sleep(${ms}); ctx.Send("" + ctx.memory.context.Get("a"));`;
  const app = await scratch(hooked(body(100)));
  const run = await record(app, "shop");
  app.write(hooked(body(500_000)));
  expect(await replay(app, run)).toMatchObject({ changed: false, text: "null" });
});

describe("a run that was stopped is stopped at the same place", () => {
  async function stopped(files: Files, heard: string, replies = [say("First half", gate())]) {
    const app = await serve(files, { args: ["--record"], replies });
    const running = await app.begin("shop");
    await running.until(heard);
    const run = { request_id: running.headers.get("x-request-id") };
    await app.post(`/v1/chat/completions/${run.request_id}/append`, { type: "force", messages: [] });
    await running.finish();
    return { app, run };
  }

  test("in a model's reply, and an edit before that shows", async () => {
    const { app, run } = await stopped(assistant("shop", { prompt: "Old" }), "First half");
    await expectUnchanged(app, run, "First half");
    expect((await replay(app, run)).code).toBe(0);
    app.write(assistant("shop", { prompt: "New" }));
    expect((await replay(app, run)).diff).toMatch(/^--- model request 1.*\+New\n.*hi\n$/s);
  });

  test("in a wait, and a message that is new before it shows", async () => {
    const { app, run } = await stopped(
      hooked(
        `const wait = new Promise((done) => setTimeout(done, 500_000)); ctx.Send("one"); await wait; ctx.Send("never");`,
      ),
      "one",
    );
    await expectUnchanged(app, run, "one");
    app.write(hooked(`ctx.Send("one"); ctx.Send("two"); time.Sleep(500_000);`));
    expect((await replay(app, run)).diff).toContain("+two");
  });

  test("in a loop that never ends", async () => {
    const { app, run } = await stopped(hooked(`ctx.Send("one"); for (;;);`, { limits: { cpu_ms: 500_000 } }), "one");
    expect(await replay(app, run)).toMatchObject({ code: 0, changed: false, text: "one" });
  });

  test("by `timeout_ms`, unless that has been raised", async () => {
    const app = await scratch(assistant("shop", { prompt: "P", package: { limits: { timeout_ms: 1500 } } }), {
      replies: [say(gate())],
    });
    const run = await record(app, "shop");
    expect(await replay(app, run)).toMatchObject({ changed: false, error: expect.stringContaining("timeout_ms") });
    app.write(assistant("shop", { prompt: "P" }));
    expect(await replay(app, run)).toMatchObject({ changed: true, not_recorded: true });
  });
});

test("calls that were approved one after the other, and the later first, run in that order again", async () => {
  const hooks = `import { tool } from "@yao/runtime";
    export const pay = tool({ description: "Pays", schema: { type: "object" }, approval: true,
      execute: ({ to }, ctx) => { ctx.Send(to + " " + ctx.memory.user.Incr("n")); return ctx.llm.Stream("mock", [{ role: "user", content: to }], { onChunk: () => 1 }).content; } });`;
  const app = await serve(assistant("shop", { prompt: "P", hooks }), {
    args: ["--record"],
    replies: [callTools(["pay", { to: "ann" }], ["pay", { to: "bob" }]), say("one"), say("two"), say("Paid.")],
  });
  const run = { request_id: (await app.ask("shop")).headers.get("x-request-id") };
  expect(await replay(app, run)).toMatchObject({ code: 0, changed: false });
  const text = async () => (await app.get(`/v1/runs/${run.request_id}`)).json.text;
  for (const [to, sent] of [
    ["bob", "bob 1"],
    ["ann", "Paid."],
  ]) {
    const { id } = (await app.get("/v1/approvals")).json.data.find((each: Json) => each.arguments.to === to);
    await app.post(`/v1/approvals/${id}`, { approved: true });
    await expect.poll(text).toContain(sent);
  }
  await expectUnchanged(app, run, "bob 1\n\nann 2\n\nPaid.");
});

describe("where a `redact` rule has changed what a run read", () => {
  const rules = {
    "agent/agent.yml": {
      redact: [
        { pattern: "\\d{16}", with: "[card]" },
        { pattern: "tok_[a-z0-9/]+", with: "[token]" },
      ],
    },
  };
  const CARD = "4111111111111234";

  async function recorded(tool: string) {
    const service = await stub(({ path }, response) => {
      response.end(path === "/latin1" ? Buffer.from(`José,${CARD}`, "latin1") : path === "/token" ? "tok_ab/12" : CARD);
    });
    const source = (body: string) =>
      processServer("till", {
        look: `async (_, ctx) => { const get = async (path, init) => (await fetch("${service.url}" + path, init)).text(); ${body} }`,
      });
    const shop = assistant("shop", {
      prompt: "P",
      package: { mcp: { servers: ["till"] }, permissions: { net: [service.host] } },
    });
    const app = await scratch([shop, source(tool), rules], { replies: [callTool("till__look"), say("Done.")] });
    const run = await record(app, "shop");
    expect(await replay(app, run)).toMatchObject({ changed: false, notes: [expect.stringContaining("`redact` rule")] });
    return { app, run, saved: app.read(await save(app, run)), edit: (body: string) => app.write(source(body)) };
  }

  test("a tool has its recorded result, and its test fails if it would make another", async () => {
    const { app, saved, edit } = await recorded(
      `ctx.Send("Looking"); return "ends in " + (await get("/card")).slice(-4);`,
    );
    expect([saved.includes(CARD), saved.includes("ends in 1234"), (await app.cli(["test"])).code]).toEqual([
      false,
      true,
      0,
    ]);
    edit(`ctx.Send("Looking"); return "begins with " + (await get("/card")).slice(0, 4);`);
    expect((await app.cli(["test"])).code).toBe(1);
  });

  test("a call that is made from it has its answer, and no other call has", async () => {
    const calls = (path: string) => `const token = await get("/token");
      await get("/order?" + new URLSearchParams({ token }), { headers: { authorization: "Bearer " + token } }); return get("${path}");`;
    const { app, run, saved, edit } = await recorded(calls("/card"));
    expect(saved).not.toContain("tok_ab");
    edit(calls("/other"));
    expect(await replay(app, run)).toMatchObject({ not_recorded: true });
  });

  test("bytes that are no UTF-8 are redacted too", async () => {
    const { saved } = await recorded(`return (await get("/latin1")).length;`);
    expect(saved).toContain(Buffer.from("José,[card]", "latin1").toString("base64"));
  });
});
