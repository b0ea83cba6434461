// What a release wrote is read by every later one. The README beside the fixtures says what they hold.

import { copyFileSync, cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import postgres from "postgres";
import { describe, expect, test } from "vitest";
import {
  type App,
  type AskOptions,
  approvalsOf,
  assistant,
  cashier,
  connector,
  decide,
  type Files,
  type Json,
  json,
  ownStore,
  POSTGRES_URL,
  paid,
  REPOSITORY,
  scratch,
  sessionPath,
  shop,
  storedTexts,
  stub,
  type TestStore,
} from "./support";

const RELEASE = join(REPOSITORY, "tests/fixtures/release-0.1.0");
const fixture = (name: string) => readFileSync(join(RELEASE, name), "utf8");
const jsonLines = (text: string): Json[] => text.match(/.+/g)?.map((line) => JSON.parse(line)) ?? [];

test.each([
  ["tools", "parallel"],
  ["tools", "equal-arguments"],
  ["tools", "append-during-tools"],
  ["plain", "append-after-answer"],
  ["race", "races"],
  ["router", "delegate"],
  ["world", "effects"],
  ["scholar", "search"],
  ["clerk", "class"],
  ["solo", "provider-chat"],
  ["panel", "workflow"],
])("a case that 0.1.0 saved passes with no connector: %s, %s", async (id, name) => {
  const app = await scratch({}, { bare: true });
  cpSync(join(RELEASE, "app"), app.root, { recursive: true });
  const { code, stdout, output } = await app.cli(["test", id, `@assistants/${id}/tests/${name}.jsonl`, "--json"]);
  const results = jsonLines(stdout).filter((event) => event.type === "test_result");
  expect([code, results], output).toMatchObject([0, [{ status: "passed" }]]);
});

test("a case that 0.1.0 saved expects `[redacted]` for what was a key then", async () => {
  const assert = [{ type: "equals", on: "text", value: "by [redacted]" }];
  const saved = { id: "old", input: "hi", assert, recording: { request: { assistant: "a" }, tape: { answers: {} } } };
  const hooks = `export function Create(ctx) { ctx.Send("by " + process.env.SORT_KEY); }`;
  const files = { "tests/old.jsonl": JSON.stringify(saved) };
  const app = await scratch(assistant("a", { hooks, files, package: { permissions: { env: true } } }), {
    env: { SORT_KEY: "created_at" },
  });
  expect(await app.cli(["test"])).toMatchObject({ code: 0 });
});

test("a case that 0.1.0 saved keeps only its assertions, also when it is updated", async () => {
  const app = await scratch({}, { bare: true });
  cpSync(join(RELEASE, "app"), app.root, { recursive: true });
  const [path, test] = ["assistants/plain/tests/append-after-answer.jsonl", ["test", "plain"]];
  const saved = JSON.parse(app.read(path));
  const hooks = (body: string) => ({ "assistants/plain/src/index.ts": `export function Next(ctx, p) { ${body} }` });
  app.write([{ "assistants/plain/prompts.yml": [{ role: "system", content: "Another prompt." }] }]);
  expect((await app.cli(test)).code).toBe(0);

  app.write(hooks("if (p.final) return { data: 7 };"));
  expect([(await app.cli(test)).code, (await app.cli([...test, "--update"])).code]).toEqual([1, 0]);
  const [text, next] = saved.assert;
  expect(JSON.parse(app.read(path))).toEqual({ ...saved, assert: [text, { ...next, value: 7 }] });
});

const KEYS = ["ann", "bob"].map((name) => ({ key: name, user_id: name, team_id: "sales" }));
/** Long enough for the store to keep a digest in its place. */
const LONG = "long-".repeat(200);
const key = "ann";

/** Serves the release's app from a copy of its store. */
async function open(kind: TestStore["kind"], settings: object = {}, files: Files = {}): Promise<App> {
  const app = await scratch([
    { "agent/agent.yml": { auth: { keys: KEYS }, ...settings } },
    connector("embedder"),
    files,
  ]);
  cpSync(join(RELEASE, "app"), app.root, { recursive: true });
  if (kind === "sqlite") {
    copyFileSync(join(RELEASE, "stores/sqlite.db"), app.path("released.db"));
    await app.start(["--store", "released.db"]);
    return app;
  }
  const store = await ownStore(kind);
  const sql = postgres(store.url.href, { max: 1 });
  await sql.unsafe(fixture("stores/postgres.sql")).finally(() => sql.end());
  await app.start(store.args);
  return app;
}

/** Calls a method of `ctx.memory[scope]`, or of `this.memory` for the scope `notes`. */
async function memory(app: App, call: [scope: string, method: string, ...args: unknown[]], who?: AskOptions) {
  return JSON.parse((await app.ask("keeper", JSON.stringify(call), { key, ...who })).text);
}

async function recalled(app: App, query: string, options = {}, who?: AskOptions): Promise<string[]> {
  return (await memory(app, ["notes", "recall", query, options], who)).map((hit: Json) => hit.id);
}

for (const kind of ["sqlite", "postgres"] as const) {
  describe.skipIf(kind === "postgres" && !POSTGRES_URL)(`a store that 0.1.0 wrote (${kind})`, () => {
    test("gives the same chats, messages, references and runs", async () => {
      const app = await open(kind);
      const answers = jsonLines(fixture(`stores/${kind}-answers.jsonl`));
      expect(answers).toHaveLength(11);
      // A later release may add fields.
      for (const { key, path, answer } of answers)
        expect((await app.get(path, { key })).json, path).toMatchObject(answer);
      expect((await app.get(sessionPath("bobs"), { key })).status).toBe(404);
    });

    test("lets one of its chats wait for an approval, and go on", async () => {
      const bank = await stub(() => ({}));
      const app = await open(kind, {}, shop(bank, { package: { approval: { tools: ["pay"] } } }));
      app.model.fallback = cashier;
      const before = await storedTexts(app, "order", { key });
      const [approval] = approvalsOf(await app.ask("shop", "5", { key, chat: "order" }));
      expect([(await decide(app, approval, { approved: true }, { key })).text, paid(bank)]).toEqual([
        "Result: paid 5",
        [5],
      ]);
      const after = await storedTexts(app, "order", { key });
      expect([after.slice(0, before.length), after.at(-1)]).toEqual([before, "Result: paid 5"]);
    });

    test("goes on with a chat, its tool calls included, and starts others", async () => {
      const app = await open(kind);
      await app.ask("plain", "Thanks.", { key, chat: "order" });
      const [, , { tool_calls }, ...later] = app.model.requests[0].messages;
      expect(tool_calls.map((call: Json) => call.function.arguments)).toEqual(['{"tea":"sencha"}', '{"tea":"gin"}']);
      expect(later).toMatchObject([
        { tool_call_id: tool_calls[0].id, content: '{"tea":"sencha","cents":300}' },
        { tool_call_id: tool_calls[1].id, content: "Error: gin is no tea" },
        ...["300 cents.", "How is it made?", "One moment.", "Steam it. 🍵", "Thanks."].map((content) => ({ content })),
      ]);
      expect((await storedTexts(app, "order", { key })).slice(-3)).toEqual(["Steam it. 🍵", "Thanks.", "ok"]);

      await app.ask("plain", "New.", { key, chat: "new" });
      expect(await storedTexts(app, "new", { key })).toEqual(["New.", "ok"]);
    });

    test("has the memory of every scope, with its owner and its expiry", async () => {
      const app = await open(kind);
      const bob = { key: "bob" };
      expect((await memory(app, ["user", "Keys"])).sort()).toEqual(["for a century", LONG, "profile", "visits"]);
      expect(await memory(app, ["user", "Get", "profile"])).toEqual({
        name: "Ann",
        likes: ["sencha", null],
        note: "é\0",
      });
      expect(await memory(app, ["user", "Get", "profile"], bob)).toEqual({ name: "Bob" });
      expect(await memory(app, ["user", "Get", LONG])).toBe("under a long key");
      expect(await memory(app, ["user", "Incr", "visits"])).toBe(2 ** 40 + 1);
      expect(await memory(app, ["team", "ArrayAll", "orders"], bob)).toEqual(["sencha", "assam"]);
      expect(await memory(app, ["chat", "Get", "table"], { chat: "order" })).toBe(4);
      expect(await memory(app, ["chat", "Get", "table"], { chat: "sources" })).toBeNull();
    });

    test("recalls by words, from old entries and new ones together", async () => {
      const app = await open(kind);
      expect(await memory(app, ["notes", "recall", "CAFE"])).toMatchObject([
        { id: "hours", text: "The café opens at nine", payload: { kind: "hours" } },
      ]);
      expect(await recalled(app, "钥匙在哪里")).toEqual(["key"]);
      expect(await recalled(app, "cafe", { dataset: "menu" })).toEqual(["noir"]);
      expect(await recalled(app, "cafe", { dataset: null, where: { kind: "hours" } })).toEqual(["hours"]);
      expect(await recalled(app, "cafe", {}, { key: "bob" })).toEqual([]);
      expect(await recalled(app, "cafe", { shared: true }, { key: "bob" })).toEqual(["garden"]);

      await memory(app, ["notes", "remember", "cafe", { id: "new" }]);
      expect(await recalled(app, "cafe")).toEqual(["new", "hours"]);
      await memory(app, ["notes", "forget", { ids: ["hours"] }]);
      expect(await recalled(app, "cafe")).toEqual(["new"]);
    });

    test("recalls by meaning", async () => {
      const app = await open(kind, { system: { embedding: "embedder" } });
      app.model.script(json({ data: [{ index: 0, embedding: [0.9, 0.1] }] }));
      expect(await recalled(app, "puppy", { dataset: "meanings" })).toEqual(["dog", "cat", "tax"]);
    });

    test("replays its runs with no difference", async () => {
      const app = await open(kind);
      const runs: Json[] = (await app.get("/v1/runs", { key })).json.data;
      const replays = await Promise.all(runs.map(({ id }) => app.post(`/v1/runs/${id}/replay`, {}, { key })));
      expect(replays.map((reply) => reply.json)).toMatchObject([
        { changed: false, text: "One moment.\n\nSteam it. 🍵" },
        { changed: false, text: "300 cents." },
      ]);
      expect(app.model.requests).toEqual([]);
    });
  });
}
