import { describe, expect, test } from "vitest";
import {
  assistant,
  callTool,
  classAgent,
  connector,
  type Files,
  type ModelReply,
  processServer,
  say,
  scratch,
  serve,
  stub,
} from "./support";
import { record, replay, save } from "./support/replay";

const GRANTS = { permissions: { net: ["127.0.0.1"], env: ["API"], read: ["."], write: ["."], run: ["echo"] } };

const hooked = (body: string, more = ""): Files =>
  assistant("shop", {
    package: GRANTS,
    hooks: `export async function Create(ctx: any, messages: any[]) { ${body} }\n${more}`,
  });

/** The run replays unchanged and passes as a test. After the edit neither holds, and the diff is given. */
async function diffAfterEdit(
  files: Files[],
  [old, edited]: [string, string],
  replies: ModelReply[] = [],
): Promise<string> {
  const service = await stub(() => ({ fine: true }));
  const app = await scratch(files, { replies, env: { API: service.url } });
  const run = await record(app, "shop");
  const calls = () => [app.model.requests.length, service.received.length];
  const recordedCalls = calls();
  expect(await replay(app, run)).toMatchObject({ changed: false, notes: [] });
  await save(app, run);
  expect(await app.cli(["test"])).toMatchObject({ code: 0 });

  const texts = files.flatMap(Object.keys).map((path) => [path, app.read(path)] as const);
  expect(texts.some(([, text]) => text.includes(old))).toBe(true);
  app.write(Object.fromEntries(texts.map(([path, text]) => [path, text.replace(old, edited)])));
  const [{ changed, diff }, tested] = await Promise.all([replay(app, run), app.cli(["test"])]);
  expect([changed, tested.code, calls()]).toEqual([true, 1, recordedCalls]);
  return diff;
}

describe("an edit shows in the replay, and fails the saved test", () => {
  const post = `await fetch(process.env.API + "/notify", { method: "POST", headers: { "x-shop": "north" }, body: '{"cups":1}' });`;
  const write = `ctx.memory.user.Set("plan", "silver", 5000);`;

  test.each<[string, string, [string, string], RegExp]>([
    [
      "a card",
      `ctx.Send({ type: "card", props: { title: "Sencha" } });`,
      ["Sencha", "Matcha"],
      /\[card\]\n-title: Sencha\n\+title: Matcha/,
    ],
    ["an event", `ctx.Send({ type: "event", props: { event: "opened" } });`, ["opened", "shut"], /\+event: shut/],
    [
      "text that is later replaced",
      `ctx.Replace(ctx.SendStream("Wait"), { type: "text", props: { content: "Done" } });`,
      ["Wait", "Hold"],
      /\+Hold/,
    ],
    [
      "one message that becomes two",
      `ctx.Send("a\\n\\nb");`,
      [`"a\\n\\nb"`, `"a"); ctx.Send("b"`],
      /\+a message: text/,
    ],
    [
      "the message that a delta goes to",
      `const [a, b] = [1, 2].map(() => ctx.SendStream({ type: "card" })); ctx.Merge(a, { n: 1 });`,
      ["Merge(a", "Merge(b"],
      /\+.*message_id: as 1 above/,
    ],
    [
      "a block that is no longer ended",
      `const block = ctx.BlockID(); ctx.Send("hi", block); ctx.EndBlock(block);`,
      ["ctx.EndBlock(block);", ""],
      /-\[the end of a block/,
    ],
    ["a wait that outlasts the request's time", "time.Sleep(5);", ["(5)", "(700_000)"], /\+error: .*timeout_ms/],
    ["how a fetch takes redirects", post, ["method:", `redirect: "manual", method:`], /\+redirect: manual/],
    ["a written value", write, ["silver", "gold"], /memory\.user\].*key: plan\n-value: silver\n\+value: gold/s],
    ["a value's lifetime", write, ["5000", "9000"], /\+ttl: 9000/],
    ["a write that is gone", write, [write, ""], /-\[a write to memory\.user\]/],
    ["a write that is new", `ctx.Send("hi");`, ["ctx.Send", `${write} ctx.Send`], /\+\[a write to memory\.user\]/],
    ["a fetch that is gone", post, [post, ""], /-\[POST \$API\/notify\]/],
    ["a fetch's body", post, [`:1}`, `:2}`], /\+ {2}"cups": 2.*\+error: the fetch POST .* was not recorded/s],
    ["a fetch's header", post, ["north", "south"], /\+x-shop: south/],
    ["a fetch's grant", post, ["127.0.0.1", "tea.test"], /\+error: .*no net access/],
    [
      "the order of a call and a message",
      `${write} ctx.Send("hi");`,
      [`${write} ctx.Send("hi");`, `ctx.Send("hi"); ${write}`],
      /^--- order/,
    ],
    ["a file's content", `(await import("node:fs")).writeFileSync("out.txt", "one");`, [`"one"`, `"two"`], /\+.*two/],
    ["the metadata", `return { metadata: { tier: "low" } };`, ["low", "high"], /\+ {2}"tier": "high"/],
    [
      "what the chat stores",
      `return { store_input: [{ role: "user", content: "masked" }] };`,
      ["masked", "hidden"],
      /\+.*hidden/,
    ],
    ["an error's status", `throw new Exception("No", 403);`, ["403", "404"], /\+ {2}"status": 404/],
    ["a sampling option", `return { llm: true, temperature: 0.2 };`, ["0.2", "0.9"], /\+temperature: 0.9/],
    [
      "a model call that is gone",
      `ctx.llm.Stream("mock", messages, { onChunk: () => 1 });`,
      ["ctx.llm.Stream", "void "],
      /-connector: "mock"/,
    ],
  ])("%s", async (_, body, edit, shown) => {
    expect(await diffAfterEdit([hooked(body)], edit)).toMatch(shown);
  });

  test.each<[string, [string, string], RegExp]>([
    ["another connector for the same model", [`"connector": "mock"`, `"connector": "twin"`], /\+connector: "twin"/],
    ["a header that chooses a feature", ["tools-1", "tools-2"], /\+headers: .*tools-2/],
    ["a connector that does not exist", [`"connector": "mock"`, `"connector": "mok"`], /\+error: .*mok/],
    [
      "a connector's own options",
      [`"temperature": 0.3`, `"temperature": 0.8`],
      /\+connector_options: {"temperature":0.8}/,
    ],
  ])("%s", async (_, edit, shown) => {
    const files = [
      assistant("shop", { prompt: "P" }),
      connector("mock", { temperature: 0.3, headers: { "openai-beta": "tools-1" } }),
      connector("twin", { model: "mock-model" }),
    ];
    expect(await diffAfterEdit(files, edit)).toMatch(shown);
  });

  const shopWithTill = (own: object = {}) =>
    assistant("shop", { prompt: "P", package: { mcp: { servers: ["till"] }, ...own } });

  test.each<[string, [string, string], RegExp]>([
    ["what a tool returns", ["350", "400"], /\[the result of price\]\n-350\n\+400/],
    ["what a tool sends", ["Looking", "Checking"], /\+Checking/],
  ])("%s", async (_, edit, shown) => {
    const till = processServer("till", { price: `(_, ctx) => { ctx.Send("Looking"); return 350; }` });
    expect(await diffAfterEdit([shopWithTill(), till], edit, [callTool("till__price"), say("Done.")])).toMatch(shown);
  });

  test("what an author's own provider answers", async () => {
    const source = `class Own extends Providers { async chatInternal() { return { role: "assistant", content: "Sencha" }; } }
      @Agent({ prompt: "./prompt.md", provider: Own }) export class A {}`;
    expect(await diffAfterEdit([classAgent("shop", source)], ["Sencha", "Matcha"])).toMatch(/\+Matcha/);
  });

  test("what onFinish does", async () => {
    const files = hooked(
      `ctx.Send("hi");`,
      `export function onFinish(_: any, ctx: any) { ctx.memory.user.Set("last", "seen"); }`,
    );
    expect(await diffAfterEdit([files], ["seen", "gone"])).toMatch(/^--- onFinish: calls.*\+value: gone/s);
  });

  test("an approval that is no longer asked for", async () => {
    const shop = (approval: string) =>
      assistant("shop", {
        prompt: "P",
        hooks: `import { tool } from "@yao/runtime";
      export const pay = tool({ description: "Pays", schema: { type: "object" }, ${approval} execute: (_, ctx) => ctx.llm.Stream("mock", [{ role: "user", content: crypto.randomUUID() + Date.now() }], { onChunk: () => 1 }).content });`,
      });
    const app = await serve(shop("approval: true,"), {
      args: ["--record"],
      replies: [callTool("pay"), say("paid"), say("Paid.")],
    });
    const run = { request_id: (await app.ask("shop")).headers.get("x-request-id") };
    await app.post(`/v1/approvals/${(await app.get("/v1/approvals")).json.data[0].id}`, { approved: true });
    await expect.poll(async () => (await app.get(`/v1/runs/${run.request_id}`)).json.text).toBe("Paid.");
    await save(app, run);
    expect((await app.cli(["test"])).code).toBe(0);
    app.write(shop(""));
    expect((await replay(app, run)).diff).toMatch(/^--- calls, recorded\n.*\n@@.*\n([- ].*\n)+$/);
    expect(await app.cli(["test"])).toMatchObject({
      code: 1,
      stdout: expect.stringContaining("-[an approval for the tool pay]"),
    });
  });
});

test("an edit that nobody could notice is no change", async () => {
  const app = await scratch(
    hooked(`ctx.memory.user.Get("unused"); time.Sleep(5); ctx.Append(ctx.SendStream("a"), "bc");`),
  );
  const run = await record(app, "shop");
  app.write(
    hooked(
      `console.log("new"); ctx.memory.context.Set("a", 1); time.Sleep(60_000); ctx.Append(ctx.SendStream("ab"), "c");`,
    ),
  );
  expect(await replay(app, run)).toMatchObject({ code: 0, changed: false, text: "abc" });
});

test("a model call that has moved keeps the reply to its request", async () => {
  const ask = (word: string) =>
    `const ${word} = ctx.llm.Stream("mock", [{ role: "user", content: "${word}" }], { onChunk: () => 1 }).content;`;
  const app = await scratch(hooked(`${ask("tea")} ${ask("cake")} ctx.Send(tea + cake);`), {
    replies: [say("T"), say("C")],
  });
  const run = await record(app, "shop");
  app.write(hooked(`${ask("cake")} ${ask("tea")} ctx.Send(tea + cake);`));
  expect(await replay(app, run)).toMatchObject({ changed: true, text: "TC" });
});

test("a replay that stops early shows the call that differs, and not all that would have followed", async () => {
  const service = await stub(() => 1);
  const body = (query: string) =>
    `await fetch("${service.url}/stock?${query}"); ctx.Send("later"); return { llm: true };`;
  const app = await scratch(hooked(body("v=1")));
  const { request_id } = await record(app, "shop");
  app.write(hooked(body("v=2")));
  const { diff } = await replay(app, { request_id: `chatcmpl-${request_id}` });
  expect(diff.match(/^[+-][^+-].{0,15}/gm)).toEqual(["-[GET http://127.", "+[GET http://127.", "+error: the fetch"]);
});

describe("a read gets no stale answer", () => {
  const [user, fs] = ["ctx.memory.user", `(await import("node:fs"))`];
  async function replayed(old: string, edited: string) {
    const app = await scratch([hooked(old), { "note.txt": "old" }]);
    const run = await record(app, "shop");
    app.write(hooked(edited));
    return replay(app, run);
  }

  test.each([
    [`${user}.Get("a"); ${user}.Set("a", "new");`, `${user}.Set("a", "new"); ctx.Send(${user}.Get("a"));`, "new"],
    [`${user}.Set("a", "old"); ${user}.Get("a");`, `${user}.Set("a", "new"); ctx.Send(${user}.Get("a"));`, "new"],
    [
      `${user}.Set("a", "old"); ${user}.Get("a");`,
      `${user}.Set("a", "old"); ${user}.Del("*"); ctx.Send("" + ${user}.Get("a"));`,
      "null",
    ],
    [
      `${user}.Incr("n"); ${user}.Get("n");`,
      `${user}.Incr("n"); ${user}.Incr("n"); ctx.Send("" + ${user}.Get("n"));`,
      "2",
    ],
  ])("but the one that follows from the replay's own writes: %s", async (old, edited, text) => {
    expect(await replayed(old, edited)).toMatchObject({ code: 0, text });
  });

  test.each([
    [`${user}.Set("a", "old"); ${user}.Get("a");`, `${user}.Get("a");`],
    [
      `${fs}.readdirSync("."); ${fs}.writeFileSync("new.txt", "");`,
      `${fs}.writeFileSync("new.txt", ""); ${fs}.readdirSync(".");`,
    ],
    [
      `${fs}.writeFileSync("note.txt", "a"); ${fs}.readFileSync("./note.txt");`,
      `${fs}.writeFileSync("note.txt", "b"); ${fs}.readFileSync("./note.txt");`,
    ],
    [`${user}.Keys(); ${user}.Set("a", 1);`, `${user}.Set("a", 1); ${user}.Keys();`],
    [
      `${fs}.readFileSync("note.txt"); ${fs}.writeFileSync("note.txt", "new");`,
      `${fs}.writeFileSync("note.txt", "new"); ${fs}.readFileSync("note.txt");`,
    ],
  ])("and the replay stops where it cannot know: %s", async (old, edited) => {
    expect(await replayed(old, edited)).toMatchObject({ code: 1, not_recorded: true });
  });
});

describe("code that does not load is a failure", () => {
  const caller = hooked(`try { ctx.agent.Call("expert", messages); Process("scripts.till.Pay"); } catch {}`);
  const expert = (hooks: string) => assistant("expert", { hooks });

  test.each<[string, Files]>([
    ["shop/src/index.ts:1", assistant("shop", { hooks: "export function Create( {" })],
    ["expert/src/index.ts:1", expert("export function Create( {")],
    ["scripts/till.ts:1", { "scripts/till.ts": "export function Pay( {" }],
    ["agent/src/index.ts:1", { "agent/src/index.ts": "export function onText( {" }],
    ["agent/agent.yml:", { "agent/agent.yml": "limits: [" }],
  ])("though a server still has its last good version: %s", async (place, broken) => {
    const own = {
      "agent/src/index.ts": "export function onText() {}",
      "agent/agent.yml": "limits: {}",
      "scripts/till.ts": "export function Pay() {}",
    };
    const app = await serve([caller, expert("export function Create() {}"), own], { args: ["--dev"] });
    const id = (await app.ask("shop")).headers.get("x-request-id") ?? "";
    app.write(broken);
    for (const action of ["replay", "save"]) {
      await expect.poll(async () => (await app.post(`/v1/runs/${id}/${action}`)).json.error?.message).toContain(place);
    }
    expect(await app.cli(["replay", id])).toMatchObject({
      code: 1,
      stdout: "",
      stderr: expect.stringContaining(place),
    });
  });

  test("but not that of an assistant or a script which takes no part", async () => {
    const app = await scratch([
      hooked(`ctx.Send("hi");`),
      expert("export function Create( {"),
      { "scripts/draft.ts": "export (" },
    ]);
    expect(await replay(app, await record(app, "shop"))).toMatchObject({ code: 0, changed: false });
  });
});
