import { randomUUID } from "node:crypto";
import { beforeEach, describe, expect, test } from "vitest";
import {
  type AskOptions,
  assistant,
  callTool,
  callTools,
  type Input,
  type Json,
  onBothStores,
  ownStore,
  processServer,
  refuse,
  say,
  serve,
  serveShared,
  sessionPath,
  storedMessages,
  storedTexts,
  think,
} from "./support";

const WINDOW = 6;
/** A Create that masks the input, unless the code in the request's `create` gets in first. */
const MASK = `function mask(ctx) {
  const masked = { store_input: [{ role: "user", content: "card ****" }] };
  return new Function("ctx", "masked", (ctx.metadata.create ?? "") + "; return masked;")(ctx, masked);
}`;
const FILES = [
  { "agent/agent.yml": { store: { max_size: WINDOW } } },
  assistant("plain", { prompt: "P" }),
  assistant("other", { prompt: "O" }),
  assistant("worker", { prompt: "P", package: { mcp: { servers: ["desk"] } } }),
  processServer("desk", {
    look: "({ at }) => 'saw ' + at",
    tell: "({ message }, ctx) => { ctx.Send(message); return 'told'; }",
  }),
  assistant("announcer", {
    prompt: "P",
    package: { mcp: { servers: ["desk"] } },
    hooks: `function beforeTool(_, ctx) { ctx.Send("Looking."); }`,
  }),
  assistant("masker", { prompt: "P", hooks: `${MASK} const Create = mask;` }),
  assistant("importer", {
    prompt: "P",
    hooks: `import { mask } from "./mask"; export const Create = (ctx) => mask(ctx);`,
    files: { "src/mask.ts": `export ${MASK}` },
  }),
  assistant("forwarder", {
    hooks: `const Create = (ctx, messages) => ({ delegate: { agent_id: "masker", messages } });`,
  }),
  assistant("thrower", { hooks: `function Create() { throw new Error("broke"); }` }),
  assistant("mentioner", { prompt: "P", hooks: `function Next() { return { data: "store_input" }; }` }),
  assistant("scripted", {
    prompt: "P",
    hooks: `function Create(ctx, messages) { return new Function("ctx", "messages", ctx.metadata.create)(ctx, messages); }`,
  }),
];

const user = (content: unknown) => ({ role: "user", content });
const answer = (content: string) => ({ role: "assistant", content });
const creating = (create: string) => ({ body: { metadata: { create } } });

onBothStores("history", (store) => {
  const app = serveShared(FILES, { args: store.args });
  let chat = "";
  beforeEach(() => {
    chat = randomUUID();
  });
  const ask = (id: string, input: Input, options?: AskOptions) => app.ask(id, input, { chat, ...options });
  const roles = () => app.model.requests.at(-1).messages.map((message: Json) => message.role);

  test("a chat is kept across assistants, with its roles", async () => {
    await ask("plain", [user("q1"), answer("given"), { ...user("q2"), name: "ann" }]);
    await ask("other", "q3");
    expect(app.model.requests.at(-1).messages.slice(1)).toEqual([
      user("q1"),
      answer("given"),
      { ...user("q2"), name: "ann" },
      answer("ok"),
      user("q3"),
    ]);
  });

  test("a request without a chat id is not stored, unless it is CUI", async () => {
    const standard = (await app.ask("plain", "once")).headers.get("x-yao-chat") ?? "";
    expect((await app.get(sessionPath(standard))).status).toBe(404);
    const cui = (await app.ask("plain", "kept", { cui: true })).headers.get("x-yao-chat") ?? "";
    expect(await storedTexts(app, cui)).toEqual(["kept", "ok"]);
  });

  test("skip.history loads nothing and stores nothing", async () => {
    await ask("plain", "q1");
    await ask("plain", "aside", { body: { skip: { history: true } } });
    expect(app.model.texts()).toEqual(["P", "aside"]);
    expect(await storedTexts(app, chat)).toEqual(["q1", "ok"]);
  });

  test("a client that resends everything has each message stored once, beyond the window too", async () => {
    const transcript: object[] = [{ role: "system", content: "mine" }];
    const said: string[] = [];
    for (let turn = 1; turn <= 6; turn++) {
      app.model.script(say(`r${turn}`));
      transcript.push(user(`q${turn}`));
      await ask("plain", transcript);
      transcript.push(answer(`r${turn}`));
      said.push(`q${turn}`, `r${turn}`);
      const seen = app.model.texts();
      expect(seen).toEqual([...new Set(seen)]);
      expect([seen.slice(0, 2), seen.at(-1)]).toEqual([["P", "mine"], `q${turn}`]);
    }
    expect(await storedTexts(app, chat)).toEqual(said);
  });

  test("content in parts overlaps like text, and a repeated question is a new one", async () => {
    const parts = user([{ type: "text", text: "again" }]);
    await ask("plain", [parts]);
    await ask("plain", [parts, answer("ok"), user("again")]);
    await ask("plain", "again");
    expect(app.model.texts()).toEqual(["P", "again", "ok", "again", "ok", "again"]);
  });

  test("an answer of several messages overlaps as the client saw it", async () => {
    const first = await ask("scripted", "q1", creating(`ctx.Send("one"); ctx.Send("two");`));
    await ask("plain", [user("q1"), answer(first.text), user("q2")]);
    expect(await storedTexts(app, chat)).toEqual(["q1", "one", "two", "q2", "ok"]);
  });

  test("the window is the newest messages; thinking and loading are stored but take no room in it", async () => {
    for (let turn = 1; turn <= 4; turn++) {
      app.model.script(think("hmm", say(`r${turn}`)));
      await ask("scripted", `q${turn}`, creating(`ctx.Send({ type: "loading", props: { message: "wait" } })`));
    }
    await ask("plain", "q5");
    expect(app.model.texts()).toEqual(["P", "q2", "r2", "q3", "r3", "q4", "r4", "q5"]);
    const types = (await storedMessages(app, chat)).map((message) => message.type);
    expect(types.slice(0, 4)).toEqual(["user_input", "loading", "thinking", "text"]);
  });

  test("tool calls are replayed with their results, and trimmed with them", async () => {
    app.model.script(callTools(["desk__look", { at: "a" }], ["desk__look", { at: "b" }]), say("r1"));
    await ask("worker", "q1");
    const live = app.model.requests.at(-1).messages;
    await ask("worker", "q2");
    expect(app.model.requests.at(-1).messages).toEqual([...live, answer("r1"), user("q2")]);

    await ask("worker", "q3");
    const messages: Json[] = app.model.requests.at(-1).messages;
    const calls = messages.flatMap((message) => message.tool_calls ?? []).map((call) => call.id);
    expect(messages.filter((message) => message.role === "tool").map((result) => result.tool_call_id)).toEqual(calls);
    await ask("worker", "q4");
    expect(roles()).not.toContain("tool");
  });

  test.each([
    ["a tool sends text", "worker", callTool("desk__tell", { message: "Looking." }), "told"],
    [
      "a tool sends a custom message",
      "worker",
      callTool("desk__tell", { message: { type: "card", props: { content: "Looking." } } }),
      "told",
    ],
    [
      "a tool sends an action",
      "worker",
      callTool("desk__tell", { message: { type: "action", props: { name: "Looking." } } }),
      "told",
    ],
    ["beforeTool sends text", "announcer", callTool("desk__look", { at: "a" }), "saw a"],
  ])("a call is replayed with its result when %s", async (_, id, call, result) => {
    app.model.script(call, say("r1"));
    await ask(id, "q1");
    const live = app.model.requests.at(-1).messages;
    await ask(id, "q2");
    expect(live.at(-1).content).toBe(result);
    const sent = answer(expect.stringContaining("Looking."));
    expect(app.model.requests.at(-1).messages).toEqual([...live, sent, answer("r1"), user("q2")]);
  });

  test("a transcript with the text that a tool sent overlaps, and gets the call back", async () => {
    app.model.script(callTool("desk__tell", { message: "Looking." }), say("r1"));
    const first = await ask("worker", "q1");
    await ask("worker", [user("q1"), answer(first.text), user("q2")]);
    expect(app.model.texts()).toEqual(["P", "q1", "", "told", "Looking.", "r1", "q2"]);
  });

  test("results that are stored apart from their calls are put after them, even if ids repeat", async () => {
    const roomy = await serve([assistant("mute"), assistant("plain", { prompt: "P" })], { args: store.args });
    const calls = (...ids: string[]) => ({
      role: "assistant",
      tool_calls: ids.map((id) => ({ id, type: "function", function: { name: "look", arguments: "{}" } })),
    });
    const result = (tool_call_id: string, content: string) => ({ role: "tool", tool_call_id, content });
    const first = [user("q1"), calls("a", "b"), answer("one"), answer("two"), result("a", "A1"), result("b", "B1")];
    const second = [user("q2"), calls("a"), answer("three"), result("a", "A2"), answer("r2")];
    await roomy.ask("mute", [...first, ...second], { chat });
    expect((await storedMessages(roomy, chat)).map((row) => row.type).join(" ")).toBe(
      "user_input tool_call tool_call text text tool_result tool_result user_input tool_call text tool_result text",
    );

    await roomy.ask("plain", "q3", { chat });
    expect(roomy.model.requests[0].messages.slice(1)).toMatchObject([
      ...[user("q1"), calls("a", "b"), result("a", "A1"), result("b", "B1"), answer("one"), answer("two")],
      ...[user("q2"), calls("a"), result("a", "A2"), answer("three"), answer("r2"), user("q3")],
    ]);
  });

  test("a transcript without the host's tool calls still overlaps", async () => {
    app.model.script(callTool("desk__look", { at: "a" }), say("r1"));
    await ask("worker", "q1");
    await ask("worker", [user("q1"), answer("r1"), user("q2")]);
    expect(roles()).toEqual(["system", "user", "assistant", "tool", "assistant", "user"]);
  });

  test.each([
    ["the whole transcript", (call: object, result: object) => [user("q1"), call, result]],
    ["the result alone", (_: object, result: object) => [result]],
  ])("a call to the client's own tool is continued by %s", async (_, continuation) => {
    const body = { tools: [{ type: "function", function: { name: "mine", parameters: { type: "object" } } }] };
    app.model.script(callTool("mine"));
    const call = (await ask("plain", "q1", { body })).json.choices[0].message;
    await ask("plain", continuation(call, { role: "tool", tool_call_id: call.tool_calls[0].id, content: "42" }), {
      body,
    });
    expect(roles()).toEqual(["system", "user", "assistant", "tool"]);
    await ask("plain", "q2", { body });
    expect(roles()).toEqual(["system", "user", "assistant", "tool", "assistant", "user"]);
  });

  test("an action is replayed as a summary, and a custom message by its content", async () => {
    const create = `ctx.Send({ type: "action", props: { name: "open", payload: { id: 7 } } });
      ctx.Send({ type: "card", props: { content: "a card" } }); ctx.Send({ type: "bare" }); return { llm: false };`;
    await ask("scripted", "q1", creating(create));
    await ask("plain", "q2");
    const summary = expect.stringMatching(/\[Historical Action Summary\].*open.*"id":7/s);
    expect(app.model.texts()).toEqual(["P", "q1", summary, "a card", "q2"]);
  });

  test("deltas are applied before a message is stored", async () => {
    const create = `const id = ctx.SendStream("draft"); ctx.Replace(id, "final"); ctx.Append(id, "!");`;
    await ask("scripted", "q", creating(create));
    expect(await storedTexts(app, chat)).toEqual(["q", "final!"]);
  });

  test("a delegate shares the history, and a call neither reads it nor adds to it", async () => {
    await ask("plain", "q1");
    await ask("scripted", "q2", creating(`return { delegate: { agent_id: "other", messages: messages.slice(-1) } }`));
    expect(app.model.texts()).toEqual(["O", "q1", "ok", "q2"]);
    await ask(
      "scripted",
      "q3",
      creating(`ctx.agent.Call("other", [{ role: "user", content: "aside" }]); return { llm: false };`),
    );
    expect(app.model.texts()).toEqual(["O", "aside"]);
    expect(await storedTexts(app, chat)).toEqual(["q1", "ok", "q2", "ok", "q3"]);
  });

  test("the input is stored as it was sent, or as store_input gives it", async () => {
    await ask("scripted", "as sent", creating(`return { messages: [{ role: "user", content: "rewritten" }] }`));
    await ask("scripted", "card 4242", creating(`return { store_input: [{ role: "user", content: "card ****" }] }`));
    expect(app.model.texts().at(-1)).toBe("card 4242");
    await ask("scripted", "secret", creating("return { store_input: [] }"));
    expect(await storedTexts(app, chat)).toEqual(["as sent", "ok", "card ****", "ok", "ok"]);
  });

  test("a failed run keeps its input and what it had said", async () => {
    const failed = await ask("scripted", "q", creating(`ctx.Send("so far"); throw new Error("broke");`));
    expect(failed.status).toBe(500);
    expect(await storedTexts(app, chat)).toEqual(["q", "so far"]);
  });

  describe.each([
    ["in its hooks", "masker"],
    ["in a file that it imports", "importer"],
    ["in its delegate", "forwarder"],
  ])("an assistant with store_input %s", (_, id) => {
    test.each([`throw new Error("broke")`, "return { ...masked, temperature: 'hot' }"])(
      "stores no input if Create ends in %s",
      async (ending) => {
        expect((await ask(id, "card 4242", creating(`ctx.Send("so far"); ${ending}`))).status).toBe(500);
        expect(await storedTexts(app, chat)).toEqual(["so far"]);
      },
    );

    test("stores the input once Create has returned, masked or not, even if the run then fails", async () => {
      app.model.script(refuse(400, "down"), refuse(400, "down"));
      await ask(id, "card 4242");
      await ask(id, "harmless", creating("return null"));
      await ask(id, "card 4242", creating(`return { ...masked, delegate: { agent_id: "thrower", messages: [] } }`));
      expect(await storedTexts(app, chat)).toEqual(["card ****", "harmless", "card ****"]);
    });
  });

  test("the input is kept where store_input cannot apply: in a called assistant, or with no Create", async () => {
    const call = `ctx.agent.Call("masker", messages, { metadata: { create: "throw 1" } }); return { llm: false };`;
    await ask("scripted", "q1", creating(call));
    await ask("mentioner", "q2");
    expect(await storedTexts(app, chat)).toEqual(["q1", "q2", "ok"]);
  });

  test("any text survives", async () => {
    const text = "nul \0 quote '; DROP TABLE chats; -- 😀 $1 ?1";
    app.model.script(say(text));
    await app.ask("plain", text, { body: { metadata: { chat_id: text } } });
    expect(await storedTexts(app, text)).toEqual([text, text]);
  });

  test("turns that run at once are stored one after another", async () => {
    const create = `for (const part of [1, 2, 3]) ctx.Send(messages.at(-1).content + "." + part);`;
    await Promise.all(Array.from({ length: 20 }, (_, n) => ask("scripted", `q${n}`, creating(create))));
    const texts = await storedTexts(app, chat);
    const turns = texts.filter((text) => !text.includes("."));
    expect(turns).toHaveLength(20);
    expect(texts).toEqual(turns.flatMap((turn) => [turn, `${turn}.1`, `${turn}.2`, `${turn}.3`]));
  });

  test("store.expiration is logged, and deletes an idle chat", async () => {
    const { args } = await ownStore(store.kind);
    const brief = await serve(
      [assistant("plain", { prompt: "P" }), { "agent/agent.yml": { store: { expiration: 1 } } }],
      { args },
    );
    await brief.logged(/retention.*1s/);
    expect((await brief.ask("plain", "q1", { chat })).text).toBe("ok");
    await expect.poll(() => storedTexts(brief, chat)).toEqual([]);
    await brief.ask("plain", "q2", { chat });
    expect(brief.model.texts()).toEqual(["P", "q2"]);
  });

  test("run --chat continues a chat of the server's", async () => {
    await ask("plain", "q1");
    expect(await app.cli(["run", "plain", "q2", "--chat", chat, ...store.args])).toMatchObject({ code: 0 });
    expect(app.model.texts()).toEqual(["P", "q1", "ok", "q2"]);
    expect(await storedTexts(app, chat)).toEqual(["q1", "ok", "q2", "ok"]);
  });
});
