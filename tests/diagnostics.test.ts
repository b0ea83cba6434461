import { expect, test } from "vitest";
import { assistant, connector, MODEL_KEY, serve } from "./support";

const BROKEN = "// A comment\nexport function Create( {{";
const good = assistant("good", { prompt: "P" });

test("under --dev the errors have their places and lines, and say what is still served", async () => {
  const app = await serve([good, assistant("bad", { hooks: BROKEN })], { args: ["--dev"] });
  const report = async () => (await app.get("/v1/diagnostics")).json;
  const error = { path: "assistants/bad/src/index.ts", line: 2, source: "export function Create( {{" };
  expect(await report()).toMatchObject({ dev: true, errors: [error], broken: ["bad"], last_good: [] });

  app.write({ "connectors/mock.conn.yao": `{ "type": "openai", "options": { "key": "${MODEL_KEY}" ]` });
  await expect.poll(async () => (await report()).last_good).toContainEqual({ kind: "connector", id: "mock" });
  expect(JSON.stringify(await report())).not.toContain(MODEL_KEY);

  app.write([connector("mock"), assistant("bad", { hooks: "export function Create() {}" })]);
  await expect.poll(report).toMatchObject({ errors: [], error_count: 0, broken: [], last_good: [] });
});

test("without --dev they tell nothing of the app's files", async () => {
  const app = await serve(assistant("bad", { hooks: BROKEN }), { args: ["--record"] });
  const nothing = { errors: [], error_count: 0, broken: [], last_good: [] };
  expect((await app.get("/v1/diagnostics")).json).toEqual({ dev: false, loaded_at: expect.any(Number), ...nothing });
});

test("they need a key, show no line of the file of keys, and keep to the key's assistants", async () => {
  const keys =
    "auth:\n  keys:\n    - { key: first, user_id: a }\n    - { key: second, user_id: b, assistants: [one] }\n";
  const files = [assistant("one", { hooks: BROKEN }), assistant("two", { hooks: BROKEN }), { "agent/agent.yml": keys }];
  const app = await serve(files, { args: ["--dev"] });
  const report = async (key: string) => (await app.get("/v1/diagnostics", { key })).json;

  expect((await app.get("/v1/diagnostics")).status).toBe(401);
  expect((await report("first")).broken).toEqual(["one", "two"]);
  expect(await report("second")).toMatchObject({ broken: ["one"], errors: [{ path: "assistants/one/src/index.ts" }] });

  app.write({ "agent/agent.yml": `${keys}    - { third` });
  await expect.poll(async () => (await report("first")).last_good).toEqual([{ kind: "app" }]);
  expect((await report("first")).errors[0]).toMatchObject({ path: "agent/agent.yml", source: null });

  app.write({ "agent/agent.yml": `${keys}    - { key:third-0123456789, user_id: c }` });
  await expect.poll(async () => JSON.stringify(await report("first"))).toContain("unknown key");
  expect(JSON.stringify(await report("first"))).not.toContain("third-0123456789");
});
