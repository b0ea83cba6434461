import { createHmac, generateKeyPairSync } from "node:crypto";
import { rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { assistant, callTool, connector, type Files, gate, say, scratch, serve, stub } from "./support";
import { record, replay, save } from "./support/replay";

const hooked = (body: string): Files =>
  assistant("shop", {
    package: { permissions: { net: ["127.0.0.1"], env: true } },
    hooks: `import * as crypto from "node:crypto";
      export async function Create(ctx: any, messages: any[]) { const { API, SHOP_KEY } = process.env; ${body} }`,
  });

describe("keys", () => {
  const KEY = "Zk9/q7Lw+Xr4Tn2p==";
  const base64 = (text: string) => Buffer.from(text).toString("base64");
  const signature = createHmac("sha256", KEY).update("order").digest("hex");

  test.each([
    ["as it is", "SHOP_KEY", KEY],
    ["escaped for an address", "encodeURIComponent(SHOP_KEY)", encodeURIComponent(KEY)],
    ["inside base64", `btoa("shop:" + SHOP_KEY)`, base64(`shop:${KEY}`)],
    ["in hex", `Buffer.from(SHOP_KEY).toString("hex")`, Buffer.from(KEY).toString("hex")],
  ])("one that is sent and echoed %s is in no recording, and a replay does without it", async (_, expression, sent) => {
    const service = await stub(({ headers }) => ({ echo: headers["x-shop"], [String(headers["x-shop"])]: 1 }));
    const body = `const sent = ${expression}; console.log(sent);
      const reply = await fetch(API + "/list?key=" + sent, { method: "POST", headers: { "x-shop": sent, authorization: sent }, body: sent });
      ctx.memory.user.Set("echo", (await reply.json()).echo); ctx.Send("listed");`;
    const app = await serve(hooked(body), { args: ["--dev"], env: { API: service.url, SHOP_KEY: KEY } });
    const run = { request_id: (await app.ask("shop")).headers.get("x-request-id") };
    expect(service.received[0]?.headers["x-shop"]).toBe(sent);

    const kept = [(await app.get(`/v1/runs/${run.request_id}`)).body, app.read(await save(app, run))];
    expect(kept.filter((text) => text.includes(sent.slice(8, -4)))).toEqual([]);
    for (const SHOP_KEY of [KEY, "another-0123456789", undefined]) {
      const env = { SHOP_KEY };
      const [replayed, tested] = await Promise.all([app.cli(["replay", "all"], { env }), app.cli(["test"], { env })]);
      expect([replayed, tested]).toMatchObject([{ code: 0 }, { code: 0 }]);
    }
  });

  test("a test has nothing that was made from one, and passes with any or none", async () => {
    const service = await stub(() => "fine");
    const body = `ctx.Send(await (await fetch(API + "?signature=" + crypto.createHmac("sha256", SHOP_KEY).update("order").digest("hex"))).text());`;
    const app = await scratch(hooked(body), { env: { API: service.url, SHOP_KEY: KEY } });
    const run = await record(app, "shop");
    expect(service.received[0]?.path).toContain(signature);
    expect(await replay(app, run)).toMatchObject({ changed: false });
    expect(app.read(await save(app, run))).not.toContain(signature);
    for (const SHOP_KEY of [KEY, undefined]) expect((await app.cli(["test"], { env: { SHOP_KEY } })).code).toBe(0);
  });

  test("a guard that compares one with the input passes in the replay as it did", async () => {
    const app = await scratch(hooked(`ctx.Send(messages[0].content === SHOP_KEY ? "in" : "out");`), {
      env: { SHOP_KEY: KEY },
    });
    const run = JSON.parse((await app.cli(["run", "shop", KEY, "--record", "--json"])).stdout);
    expect(await replay(app, run)).toMatchObject({ changed: false, text: "in" });
  });

  test("saving says so if the run cannot do without one", async () => {
    const pem = generateKeyPairSync("ed25519").privateKey.export({ type: "pkcs8", format: "pem" }).toString();
    const app = await scratch(hooked(`ctx.Send(crypto.createPrivateKey(SHOP_KEY).asymmetricKeyType);`), {
      env: { SHOP_KEY: pem },
    });
    expect(await replay(app, await record(app, "shop"), "--save")).toMatchObject({
      saved: { needs: ["SHOP_KEY"] },
      stderr: expect.stringContaining("the test needs SHOP_KEY"),
    });
    expect((await app.cli(["test"])).code).toBe(0);
  });

  test("one under a name that says nothing stays out of the calls, and words stay in the answers", async () => {
    const service = await stub(() => ({ created_at: "postgres" }));
    const body = `ctx.Send((await (await fetch(API + "?id=" + process.env.WEATHER)).json())[process.env.SORT_KEY]);`;
    const env = { API: service.url, WEATHER: "9f8e7d6c5b4a3928", SORT_KEY: "created_at", DB_PASSWORD: "postgres" };
    const app = await scratch(hooked(body), { env });
    const run = await record(app, "shop");
    expect(await replay(app, run)).toMatchObject({ changed: false, text: "postgres" });
    expect(app.read(await save(app, run))).toSatisfy(
      (text: string) => text.includes("GET $API/?id=$WEATHER") && !text.includes(env.WEATHER),
    );
  });

  test("one that takes the place of another is a change, and is in no error", async () => {
    const service = await stub(() => "fine");
    const pay = (name: string) => `await fetch(API, { headers: { authorization: process.env.${name} } });`;
    const env = { API: service.url, TEST_KEY: "test-0123456789", LIVE_KEY: "live-0123456789" };
    const app = await scratch(hooked(pay("TEST_KEY")), { env });
    const run = await record(app, "shop");
    app.write(hooked(pay("LIVE_KEY")));
    expect((await replay(app, run)).diff).toMatch(/-TEST_KEY\n\+LIVE_KEY/);
    app.write(hooked(`throw new Error("bad " + process.env.LIVE_KEY);`));
    const { output } = await app.cli(["replay", "last"]);
    expect([output.includes("bad [redacted]"), output.includes(env.LIVE_KEY)]).toEqual([true, false]);
  });

  test("a header that only describes the app is none", async () => {
    const headers = { Accept: "application/json", "HTTP-Referer": "https://tea.test", "X-Title": "Tea House" };
    const text = Object.values(headers).join();
    const app = await scratch([assistant("shop", { prompt: "P" }), connector("mock", { headers })], {
      replies: [say(text)],
    });
    expect(await replay(app, await record(app, "shop"))).toMatchObject({ changed: false, text });
  });

  test("a connector that has no key here is taken from the recording", async () => {
    const shop = assistant("shop", { prompt: "P", package: { connector: "openai/small" } });
    const app = await scratch(shop);
    app.write({
      ".env": `OPENAI_API_KEY=${KEY}
OPENAI_BASE_URL=${app.model.url}
`,
    });
    const run = await record(app, "shop");
    await save(app, run);
    app.write({ ".env": "" });
    expect(await app.cli(["test"])).toMatchObject({ code: 0 });
    expect(await app.cli(["replay", "last"])).toMatchObject({
      code: 0,
      stderr: expect.stringContaining("as it was recorded"),
    });
  });
});

const shop = (sign: string): Files =>
  assistant("shop", {
    prompt: `Sign as ${sign}.`,
    hooks: `export function Next(ctx: any) { ctx.Send("${sign}"); return { data: "${sign}" }; }`,
  });

describe("saving again", () => {
  test("replaces a test that is as it was saved, and says so", async () => {
    const app = await scratch(shop("Ann"));
    const run = await record(app, "shop");
    expect((await replay(app, run, "--save")).saved.replaced).toBe(false);
    app.write(shop("Bob"));
    expect(await replay(app, run, "--save")).toMatchObject({
      saved: { replaced: true },
      stderr: expect.stringContaining("in place of"),
    });
    expect((await app.cli(["test"])).code).toBe(0);
  });

  test.each<[string, (text: string) => string]>([
    ["a case added", (text) => `${text}{"id": "by-hand", "input": "hi"}\n`],
    ["an assertion changed", (text) => text.replace(`"type":"equals"`, `"type":"contains"`)],
  ])("keeps one with %s, unless it is told not to", async (_, edit) => {
    const app = await serve(shop("Ann"), { args: ["--dev"] });
    const id = (await app.ask("shop")).headers.get("x-request-id") ?? "";
    const { path } = (await app.post(`/v1/runs/${id}/save`)).json;
    const edited = edit(app.read(path));
    app.write({ [path]: edited });

    expect(await app.post(`/v1/runs/${id}/save`)).toMatchObject({ status: 409, body: expect.stringContaining(path) });
    expect(await app.cli(["replay", id, "--save"])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("--overwrite"),
    });
    expect(app.read(path)).toBe(edited);
    expect((await app.post(`/v1/runs/${id}/save`, { overwrite: true })).json.replaced).toBe(true);
    expect(app.read(path)).not.toBe(edited);
  });
});

test("a run that is saved before its onFinish has ended is saved with that", async () => {
  const finished = gate();
  const service = await stub(() => finished.then(() => "fine"));
  const hooks = `export async function onFinish() { await fetch("${service.url}/done"); }`;
  const app = await serve(
    assistant("shop", { prompt: "P", hooks, package: { permissions: { net: [service.host] } } }),
    { args: ["--dev"] },
  );
  const route = `/v1/runs/${(await app.ask("shop")).headers.get("x-request-id")}`;
  const saving = app.post(`${route}/save`);
  expect((await app.get(route)).json.finishing).toBe(true);
  finished.open();
  expect(app.read((await saving).json.path)).toContain("/done");
});

describe("test --update", () => {
  async function saved() {
    const app = await scratch(shop("Ann"), { replies: [say("Sencha.")] });
    const path = await save(app, await record(app, "shop"));
    rmSync(app.path(".yao-agent"), { recursive: true });
    return { app, path };
  }

  test("shows what changed and expects it from then on, and leaves the rest of the file as it is", async () => {
    const { app, path } = await saved();
    const own = JSON.parse(app.read(path));
    own.assert.push({ type: "contains", on: "text", value: "Sencha" });
    const [before, after] = ["\ufeff// Mine.\r\n", `\r\n{"id": "other",  "input": "hi", "replies": ["ok"]}`];
    app.write([{ [path]: before + JSON.stringify(own) + after }, shop("Bob")]);
    expect(await app.cli(["test"])).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/--update.*\+Sign as Bob/s),
    });

    expect(await app.cli(["test", "--update"])).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/updated run-.*\+Sign as Bob/s),
    });
    const updated = app.read(path);
    expect([updated.startsWith(before), updated.endsWith(after)]).toEqual([true, true]);
    expect(
      JSON.parse(updated.slice(before.length, -after.length)).assert.map(({ value }: { value: unknown }) => value),
    ).toEqual(["Sencha.\n\nBob", "Bob", "Sencha"]);
    expect(await app.cli(["test", "--update"])).toMatchObject({
      code: 0,
      stdout: expect.not.stringContaining("updated"),
    });
    expect([app.read(path), app.model.requests.length]).toEqual([updated, 1]);
  });

  test.each([
    ["throws", `throw new Error("typo");`, "typo"],
    ["asks what was not recorded", `ctx.memory.user.Get("new");`, "replay --live"],
  ])("does not make a test of a run that %s", async (_, body, cause) => {
    const { app, path } = await saved();
    const text = app.read(path);
    app.write(assistant("shop", { hooks: `export function Next(ctx: any) { ${body} }` }));
    expect(await app.cli(["test", "--update"])).toMatchObject({ code: 1, stdout: expect.stringContaining(cause) });
    expect(app.read(path)).toBe(text);
  });
});

test("a test says which variable it lacks, and --update does not accept the throw of a tool that follows", async () => {
  const service = await stub(() => 3);
  const hooks = `import { tool } from "@yao/runtime";
    export const stock = tool({ description: "", schema: { type: "object" }, execute: async () => (await fetch(process.env.SHOP_URL + "/stock")).text() });`;
  const app = await scratch(
    assistant("shop", { prompt: "P", hooks, package: { permissions: { net: [service.host], env: true } } }),
    {
      env: { SHOP_URL: service.url },
      replies: [callTool("stock"), say("Three.")],
    },
  );
  const { saved } = await replay(app, await record(app, "shop"), "--save");
  const [text, env] = [app.read(saved.path), { SHOP_URL: undefined }];
  expect(saved.variables).toEqual(["SHOP_URL"]);
  expect(await app.cli(["test"], { env })).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("SHOP_URL, which is not set here"),
  });
  expect(await app.cli(["test", "--update"], { env })).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("a script now throws"),
  });
  expect(app.read(saved.path)).toBe(text);
});
