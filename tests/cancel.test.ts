import { randomUUID } from "node:crypto";
import { beforeEach, expect, onTestFinished, test } from "vitest";
import {
  assistant,
  callTool,
  callTools,
  classAgent,
  gate,
  type Json,
  type LiveReply,
  onBothStores,
  processServer,
  say,
  serveShared,
  storedMessages,
  storedTexts,
} from "./support";

/** Keeps a hook waiting for as long as the test holds back the model's reply. */
const HOLD = `ctx.llm.Stream("mock", [{ role: "user", content: "hold" }])`;
const LINGER = `export function Next(ctx, { final }) { if (final) ${HOLD}; }`;

const FILES = [
  { "agent/agent.yml": { auth: { keys: ["ann", "bob"].map((name) => ({ key: name, user_id: name })) } } },
  assistant("plain", { prompt: "P" }),
  assistant("sleeper", {
    hooks: `function Create(ctx) { ctx.Send("start"); time.Sleep(500_000); ctx.Send("never"); }`,
  }),
  assistant("caller", {
    hooks: `function Create(ctx, messages) { ctx.Send("start"); try { ctx.agent.Call("plain", messages); } catch {} ctx.Send("never"); }`,
  }),
  assistant("worker", { prompt: "P", package: { mcp: { servers: ["desk"] } } }),
  // The tools end in the order `desk__look`, `follow`; `linger` goes on when both have.
  classAgent(
    "juggler",
    `const ended = {}, end = {};
    for (const name of ["look", "follow"]) ended[name] = new Promise((resolve) => { end[name] = resolve; });
    const tool = (name, execute) => ({ name, description: "", schema: { type: "object" }, execute });
    const follow = tool("follow", async () => { await ended.look; return "followed"; });
    const linger = tool("linger", async ({ fatal }) => {
      await ended.follow;
      await context().memory.user.Incr("trips to the store");
      if (fatal) throw new FatalToolError("dropped");
      log.Warn("the tool waits");
      await time.Sleep(500_000);
    });
    @Agent({ prompt: "./prompt.md", tools: [follow, linger] }) export class A { afterTool({ name }) { end[name](); } }`,
    { mcp: { servers: ["desk"] } },
  ),
  assistant("masker", {
    hooks: `function Create(ctx) { ctx.Send("start"); time.Sleep(500_000); return { store_input: [] }; }`,
  }),
  assistant("forwarder", {
    hooks: `const Create = (ctx, messages) => ({ delegate: { agent_id: "masker", messages } });`,
  }),
  assistant("lingerer", { prompt: "P", hooks: LINGER }),
  assistant("modelless", { hooks: LINGER }),
  assistant("answerer", { prompt: "P", hooks: `${LINGER} export function Create(ctx) { ctx.Send("ok"); }` }),
  classAgent("class", `${LINGER} @Agent({ prompt: "./prompt.md" }) export class A {}`),
  classAgent("runner", `${LINGER} @Agent({ prompt: "./prompt.md" }) export class A { run() { return "ok"; } }`),
  classAgent(
    "workflow",
    `${LINGER} @Agent({ prompt: "./prompt.md" }) class A {} @Workflow({ steps: [A] }) export class W {}`,
  ),
  assistant("passer", {
    prompt: "P",
    hooks: `function Next(ctx, { messages }) { ${HOLD}; return { delegate: { agent_id: "plain", messages } }; }`,
  }),
  assistant("checker", {
    prompt: "P",
    package: { mcp: { servers: ["desk"] } },
    hooks: `function Next(ctx, { final }) {
      if (!final) ctx.llm.Stream("mock", [{ role: "user", content: "hold" }], { onChunk: () => 1 });
    }`,
  }),
  assistant("asker", {
    prompt: "P",
    hooks: `function Create(ctx, messages) { ctx.agent.Call("modelless", messages); return { llm: true }; }`,
  }),
  processServer("desk", {
    wait: `() => { log.Warn("the tool waits"); time.Sleep(500_000); }`,
    look: `() => "seen"`,
  }),
];

onBothStores("cancelling", (store) => {
  const app = serveShared(FILES, { args: store.args });
  const key = "ann";
  let chat = "";
  beforeEach(() => {
    chat = randomUUID();
  });
  const begin = (id: string) => app.begin(id, "q", { key, chat, cui: true });
  const stored = () => storedTexts(app, chat, { key });
  const appendPath = (run: LiveReply) => `/v1/chat/completions/${run.headers.get("x-request-id")}/append`;
  const append = (run: LiveReply, type: string, ...texts: string[]) =>
    app.post(appendPath(run), { type, messages: texts.map((content) => ({ role: "user", content })) }, { key });

  /** The calls and the results that the next request of the chat shows the model. */
  async function toolsSeenNext() {
    await app.ask("plain", "next", { key, chat });
    const messages: Json[] = app.model.requests.at(-1).messages;
    const calls = messages.flatMap((message) => message.tool_calls ?? []).map((call) => call.function.name);
    return [calls, app.model.texts(-1, "tool")];
  }

  /** Begins a run, and gives it once a hook has come to `HOLD`. */
  async function beginHeld(id: string) {
    const held = gate();
    app.model.fallback = ({ messages }) => (messages[0].content === "hold" ? say(held, "held") : say("ok"));
    onTestFinished(() => {
      app.model.fallback = say("ok");
    });
    const run = await begin(id);
    await expect.poll(() => app.model.texts()).toEqual(["hold"]);
    return { run, held };
  }

  const WAYS = {
    "a disconnect": (run: LiveReply) => run.disconnect(),
    force: (run: LiveReply) => append(run, "force"),
  };
  for (const [way, stop] of Object.entries(WAYS)) {
    test(`${way} stops the model, and keeps its text`, async () => {
      app.model.script(say("start", gate(), "never"));
      const run = await begin("plain");
      await run.until(`"content":"start"`);
      await stop(run);
      await expect.poll(() => app.model.abandoned).toBe(1);
      await expect.poll(stored).toEqual(["q", "start"]);
    });

    test(`${way} stops a hook`, async () => {
      const run = await begin("sleeper");
      await run.until(`"content":"start"`);
      await stop(run);
      await expect.poll(stored).toEqual(["q", "start"]);
    });

    test(`${way} stops a nested run, and its caller cannot catch that`, async () => {
      app.model.script(say("nested", gate()));
      const run = await begin("caller");
      await run.until(`"content":"nested"`);
      await stop(run);
      await expect.poll(() => app.model.abandoned).toBe(1);
      await expect.poll(stored).toEqual(["q", "start"]);
    });

    test(`${way} stops a tool, and the chat goes on without an unanswered call`, async () => {
      const before = app.log.length;
      app.model.script(callTool("desk__wait"));
      const run = await begin("worker");
      await expect.poll(() => app.log.slice(before)).toContain("the tool waits");
      await stop(run);
      await expect.poll(stored).toContain("q");

      await app.ask("worker", "next", { key, chat });
      const messages: { role: string; tool_calls?: object[] }[] = app.model.requests[1].messages;
      const calls = messages.flatMap((message) => message.tool_calls ?? []);
      expect(messages.filter((message) => message.role === "tool")).toHaveLength(calls.length);
    });

    test(`${way} keeps the results of the tools that had ended, in the order of their calls`, async () => {
      const before = app.log.length;
      app.model.script(callTools(["follow", {}], ["linger", {}], ["desk__look", {}]));
      const run = await begin("juggler");
      await expect.poll(() => app.log.slice(before)).toContain("the tool waits");
      await stop(run);
      await expect.poll(stored).toContain("q");

      const results = (await storedMessages(app, chat, { key })).filter((row) => row.type === "tool_result");
      expect(results.map((row) => row.props.content)).toEqual(["followed", "seen"]);
      expect(await toolsSeenNext()).toEqual([
        ["follow", "desk__look"],
        ["followed", "seen"],
      ]);
    });

    test(`${way} keeps the error of a call that was refused beside a running one`, async () => {
      const before = app.log.length;
      app.model.script(callTools(["desk__wait", {}], ["desk__look", "{oops"]));
      const run = await begin("worker");
      await expect.poll(() => app.log.slice(before)).toContain("the tool waits");
      await stop(run);
      await expect.poll(stored).toContain("q");
      expect(await toolsSeenNext()).toEqual([["desk__look"], [expect.stringContaining("not JSON")]]);
    });

    test.each(["masker", "forwarder"])(`${way} stores no input that a Create was yet to mask: %s`, async (id) => {
      const run = await begin(id);
      await run.until(`"content":"start"`);
      await stop(run);
      await expect.poll(stored).toContain("start");
      expect(await stored()).toEqual(["start"]);
    });
  }

  test("a tool that fails the run leaves the results of those that had ended", async () => {
    app.model.script(callTools(["follow", {}], ["linger", { fatal: true }], ["desk__look", {}]));
    expect((await app.ask("juggler", "q", { key, chat })).error).toContain("dropped");
    expect(await toolsSeenNext()).toEqual([
      ["follow", "desk__look"],
      ["followed", "seen"],
    ]);
  });

  test("force is acknowledged, ends the stream, and keeps its messages", async () => {
    app.model.script(say("start", gate()));
    const run = await begin("plain");
    const { context_id } = (await run.until("stream_start")).props.data;
    await run.until(`"content":"start"`);
    const receipt = {
      context_id,
      type: "force",
      message: "Messages appended successfully",
      timestamp: expect.any(Number),
    };
    expect((await append(run, "force", "enough")).json).toEqual(receipt);
    const events = (await run.finish()).events.map((frame) => frame.props.event);
    expect(events.slice(-2)).toEqual(["message_end", "stream_end"]);
    expect(await stored()).toEqual(["q", "start", "enough"]);
    expect((await append(run, "force")).status).toBe(404);
  });

  test("graceful adds its messages before the next model call, and to the chat", async () => {
    const [held, call] = [gate(), callTool("desk__look")];
    app.model.script({ ...call, steps: [held, ...call.steps] }, say("done"));
    const run = await begin("worker");
    await expect.poll(() => app.model.requests.length).toBe(1);
    expect((await append(run, "graceful", "also this")).status).toBe(200);
    held.open();
    await run.finish();
    expect(app.model.texts().slice(-2)).toEqual([expect.stringContaining("seen"), "also this"]);
    expect((await stored()).slice(-2)).toEqual(["also this", "done"]);
  });

  test("a graceful message that no model call follows is not lost, and does not hide a later force", async () => {
    app.model.script(say("start", gate()));
    const run = await begin("plain");
    await run.until(`"content":"start"`);
    await append(run, "graceful", "late");
    await append(run, "force");
    await run.finish();
    expect(await stored()).toEqual(["q", "start", "late"]);
  });

  test.each(["lingerer", "modelless", "answerer", "class", "runner", "workflow"])(
    "graceful is 404 during the final Next, as nothing would answer it: %s",
    async (id) => {
      const { run, held } = await beginHeld(id);
      const refused = await append(run, "graceful", "late");
      held.open();
      expect([refused.status, refused.json.error?.code]).toEqual([404, "not_found"]);
      expect((await run.until("stream_end")).props.data.status).toBe("completed");
      expect(await stored()).not.toContain("late");
    },
  );

  test.each(["lingerer", "modelless", "class"])(
    "force stops the final Next, and keeps its messages: %s",
    async (id) => {
      const { run } = await beginHeld(id);
      expect((await append(run, "force", "enough")).status).toBe(200);
      expect((await run.until("stream_end")).props.data.status).toBe("cancelled");
      expect((await stored()).at(-1)).toBe("enough");
    },
  );

  test("a delegate of the final Next takes graceful messages again", async () => {
    const { run, held } = await beginHeld("passer");
    const refused = await append(run, "graceful", "too late");
    const answering = gate();
    app.model.script(say("second", answering), say("third"));
    held.open();
    await run.until(`"content":"second"`);
    const taken = await append(run, "graceful", "in time");
    answering.open();
    await run.finish();
    expect([refused.status, taken.status, app.model.texts().at(-1)]).toEqual([404, 200, "in time"]);
    expect(await stored()).toEqual(["q", "ok", "second", "in time", "third"]);
  });

  test.each([
    ["a Next after a round of tools", "checker", [callTool("desk__look")]],
    ["the final Next of a called assistant", "asker", []],
  ])("graceful is answered when it comes during %s", async (_, id, replies) => {
    app.model.script(...replies);
    const { run, held } = await beginHeld(id);
    expect((await append(run, "graceful", "also this")).status).toBe(200);
    held.open();
    await run.finish();
    expect(app.model.texts().at(-1)).toBe("also this");
    expect((await stored()).slice(-2)).toEqual(["also this", "ok"]);
  });

  test("a bad body is 400, and an unknown or foreign run 404", async () => {
    const held = gate();
    app.model.script(say("start", held, " end"));
    const run = await begin("plain");
    const force = { type: "force", messages: [] };
    for (const body of [{ type: "force" }, { type: "soft", messages: [] }, { type: "graceful", messages: [] }, "{"]) {
      expect((await app.post(appendPath(run), body, { key })).status).toBe(400);
    }
    expect((await app.post(appendPath(run), force, { key: "bob" })).status).toBe(404);
    expect((await app.post("/v1/chat/completions/un%00known/append", force, { key })).status).toBe(404);
    held.open();
    await run.finish();
    expect(await stored()).toEqual(["q", "start end"]);
  });
});
