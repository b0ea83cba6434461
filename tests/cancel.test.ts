import { randomUUID } from "node:crypto";
import { beforeEach, expect, test } from "vitest";
import {
  assistant,
  callTool,
  gate,
  type LiveReply,
  onBothStores,
  processServer,
  say,
  serveShared,
  storedTexts,
} from "./support";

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
  }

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
