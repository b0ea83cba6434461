import { describe, expect, test } from "vitest";
import {
  type App,
  assistant,
  callTool,
  connector,
  delta,
  type Files,
  gate,
  type Json,
  type ModelReply,
  processServer,
  refuse,
  say,
  scratch,
  serve,
  storedMessages,
  stream,
  think,
} from "./support";

const NEXT = "export function Next(ctx, { completion, final }) { if (final) return { data: completion.connector }; }";
const DOWN = refuse(503, "down");

function falling(id: string, fallbacks: string[], options: Record<string, unknown> = {}): Files {
  const files = Object.entries(connector(id, { attempts: 1, ...options }));
  return Object.fromEntries(files.map(([path, file]) => [path, { ...(file as object), fallbacks }]));
}

/** `mock` falls back on `second`, and then `third`. Each model that `replies` does not name says "ok". */
async function served(replies: Record<string, ModelReply>, ...files: Files[]): Promise<App> {
  const usual = [falling("mock", ["second", "third"]), falling("second", []), falling("third", [])];
  const app = await serve([...usual, assistant("a", { prompt: "P", hooks: NEXT }), ...files], { args: ["--record"] });
  app.model.fallback = (body) => {
    const reply = replies[body.model.replace("-model", "")] ?? say("ok");
    return typeof reply === "function" ? reply(body) : reply;
  };
  return app;
}

const asked = (app: App) => app.model.requests.map((body) => body.model.replace("-model", ""));
const WORKER = [
  assistant("worker", { prompt: "P", package: { mcp: { servers: ["desk"] } } }),
  processServer("desk", { look: "() => 'seen'" }),
];

describe("a connector that is unavailable", () => {
  test.each([
    ["a 5xx", DOWN],
    ["a 429", refuse(429, "slow down")],
    ["silence", say(gate())],
  ])("is followed by its fallbacks in order, after %s", async (_, failure) => {
    const impatient = falling("mock", ["second", "third"], { idle_timeout: "300ms" });
    const app = await served({ mock: failure, second: refuse(401, "wrong key") }, impatient);
    expect((await app.ask("a")).text).toBe("ok");
    expect(asked(app)).toEqual(["mock", "second", "third"]);
  });

  test("is not named by Next, the usage, the chat or the trace, and a replay agrees", async () => {
    const app = await served({ mock: DOWN });
    const reply = await app.ask("a", "hi", { chat: "c" });
    expect([reply.next, reply.json.usage.connector]).toEqual(["second", "second"]);
    expect((await storedMessages(app, "c")).at(-1).connector).toBe("second");
    const { spans } = (await app.get(`/v1/runs/${reply.headers.get("x-request-id")}`)).json;
    expect(spans.filter((span: Json) => span.kind === "model")).toMatchObject([
      { attributes: { connector: "mock" }, error: expect.stringContaining("down") },
      { attributes: { connector: "second" }, usage: { total_tokens: 15 } },
    ]);
    const replayed = JSON.parse((await app.cli(["replay", "last", "--json"])).stdout);
    expect(replayed).toMatchObject({ changed: false, next: "second" });
  });

  test("has its own retries first, and is then passed over", async () => {
    const app = await served(
      { mock: refuse(503, "down", { "retry-after": "0" }) },
      falling("mock", ["second"], { attempts: 3 }),
    );
    await app.ask("a");
    await app.ask("a");
    expect(asked(app)).toEqual(["mock", "mock", "mock", "second", "second"]);
  });

  test("is still asked when nothing else answers, and the error has every cause", async () => {
    const replies: Record<string, ModelReply> = { mock: DOWN, second: refuse(404, "odd"), third: refuse(401, "key") };
    const app = await served(replies);
    for (const _ of [1, 2, 3])
      expect((await app.ask("a", "q1", { chat: "c" })).error).toMatch(/down.*second.*odd.*third.*key/);
    replies.mock = say("back");
    expect((await app.ask("a", "q2", { chat: "c" })).text).toBe("back");
    expect(app.model.texts()).toEqual(["P", "q1", "q2"]);
  });

  test("does not end a chat with what its fallback refuses", async () => {
    const picky = (body: Json) => (JSON.stringify(body).includes("odd") ? refuse(400, "no") : say("ok"));
    const roles = { "agent/agent.yml": { system: { light: "second" } } };
    const app = await served({ mock: DOWN, second: picky }, falling("mock", ["use::light"]), roles);
    expect((await app.ask("a", "odd", { chat: "c" })).status).toBe(502);
    expect((await app.ask("a", "well?", { chat: "c" })).text).toBe("ok");
    expect((await storedMessages(app, "c")).map((row) => row.refused)).toEqual([true, undefined, undefined]);
  });

  test("keeps a question that is too long only for its fallback", async () => {
    const replies = { mock: DOWN, second: refuse(400, "prompt is too long"), third: DOWN };
    const app = await served(replies);
    expect((await app.ask("a", "q1", { chat: "c" })).status).toBe(502);
    replies.mock = say("back");
    await app.ask("a", "q2", { chat: "c" });
    expect(app.model.texts()).toEqual(["P", "q1", "q2"]);
  });

  test("leaves out a fallback that lacks what the request needs", async () => {
    const app = await served({ mock: DOWN }, falling("second", [], { capabilities: {} }), ...WORKER);
    await app.ask("worker");
    await app.ask("a", [
      { role: "user", content: [{ type: "image_url", image_url: { url: "data:image/png;base64,AA==" } }] },
    ]);
    await app.ask("a");
    expect(asked(app)).toEqual(["mock", "third", "mock", "third", "mock", "second"]);
  });

  test("keeps its reasoning from the fallback that goes on with its tool loop", async () => {
    const app = await served({ mock: DOWN }, ...WORKER);
    app.model.script(think("mine", callTool("desk__look")));
    expect((await app.ask("worker")).text).toBe("ok");
    expect(app.model.requests.map((body) => JSON.stringify(body).includes("mine"))).toEqual([false, true, false]);
  });

  test("gives a fallback of another protocol the conversation in that form", async () => {
    const app = await served({ mock: DOWN, second: DOWN }, connector("second", { attempts: 1 }, "anthropic"));
    await app.ask("a");
    expect(app.model.server.received[1]?.path).toBe("/v1/messages");
    expect(app.model.texts(1)).toEqual(["hi"]);
  });
});

test.each([
  ["a refusal", refuse(400, "no")],
  ["a wrong key", refuse(401, "no")],
  ["a failure after output", { ...stream(delta({ content: "so" })), cut: true }],
])("no fallback is asked after %s", async (_, failure) => {
  const app = await served({ mock: failure });
  expect((await app.ask("a")).status).toBe(502);
  expect(asked(app)).toEqual(["mock"]);
});

test.each([
  [1, /unknown connector "secnod".*second/, [falling("mock", ["secnod"]), falling("second", [])]],
  [1, /circle: mock -> second -> mock/, [falling("mock", ["second"]), falling("second", ["mock"])]],
  [1, /circle: mock -> mock/, [falling("mock", ["mock"])]],
  [0, /ANTHROPIC_API_KEY.*left out/, [falling("mock", ["anthropic/claude"])]],
])("check exits with %i and says %s", async (code, message, files) => {
  const exit = await (await scratch([...files, assistant("a", { prompt: "P" })])).cli(["check"]);
  expect(exit.stdout + exit.stderr).toMatch(message);
  expect(exit.code).toBe(code);
});
