import { describe, expect, test } from "vitest";
import {
  appHooks,
  approvalsOf,
  assistant,
  callTool,
  cashier,
  classAgent,
  connector,
  decide,
  type Files,
  gate,
  type Json,
  newChat,
  onBothStores,
  PAY,
  paid,
  runPath,
  type Stub,
  say,
  serve,
  settings,
  shop,
  storeBytes,
  storedTexts,
  stub,
  think,
} from "./support";

const PLAIN = assistant("a", { prompt: "P" });
const withHooks = (hooks: string) => assistant("a", { prompt: "P", hooks });
const user = (content: string) => ({ role: "user", content });

test("the four count only as exported functions, which may stand beside a class", async () => {
  const throwing = (prefix: string) =>
    ["onRequest", "beforeModel", "onText", "onFinish"]
      .map((name) => `${prefix}${name}() { throw new Error("called"); }`)
      .join("\n");
  const app = await serve([
    withHooks(throwing("function ")),
    classAgent(
      "class",
      `@Agent({ prompt: "./prompt.md" }) export class A { ${throwing("")} }\nexport const onText = (text) => text + "!";`,
    ),
  ]);
  expect([(await app.ask("a")).text, (await app.ask("class")).text]).toEqual(["ok", "ok!"]);
  expect((await app.stop("SIGTERM")).output).not.toContain("Error: called");
});

describe("onRequest", () => {
  const masking = `export function onRequest({ messages }) {
    if (messages.at(-1).content === "forbidden") throw new Exception("Not here", 403);
    return { messages: messages.map((message) => ({ ...message, content: message.content.replace("hunter2", "***") })) };
  }`;

  test("is the app's first, and is called once however many assistants run", async () => {
    const tag = (name: string) => `export function onRequest({ messages }) { messages[0].content += " ${name}"; }`;
    const delegates = `${tag("front")} const Create = (ctx, messages) => ({ delegate: { agent_id: "a", messages } });`;
    const app = await serve([appHooks(tag("app")), assistant("front", { hooks: delegates }), withHooks(tag("a"))]);
    await app.ask("front");
    expect(app.model.texts(-1, "user")).toEqual(["hi app front"]);
  });

  test("leaves nothing of what it refused or replaced in the store, a recording or a replay", async () => {
    const app = await serve([appHooks(masking), PLAIN], { args: ["--dev"] });
    for (const body of [{}, { stream: true }, { background: true }]) {
      const refused = await app.ask("a", "forbidden", { chat: "c", body });
      expect([refused.status, refused.error]).toEqual([403, "Not here"]);
    }
    await app.ask("a", "It is hunter2", { chat: "c", body: { background: true, stream: true } });
    await app.ask("a", [user("It is hunter2"), { role: "assistant", content: "ok" }, user("hunter2!")], { chat: "c" });

    expect(await storedTexts(app, "c")).toEqual(["It is ***", "ok", "***!", "ok"]);
    expect((await app.cli(["replay", "last"])).stdout).toContain("No change");
    expect(storeBytes(app)).not.toMatch(/hunter2|forbidden/);
  });

  test("screens the messages that a client appends", async () => {
    const later = gate();
    const app = await serve([appHooks(masking), PLAIN], { replies: [say("One", later)] });
    const run = await app.begin("a");
    const append = (text: string) =>
      app.post(`${runPath(run.headers.get("x-request-id") ?? "")}/append`, {
        type: "graceful",
        messages: [user(text)],
      });

    expect([(await append("forbidden")).status, (await append("hunter2")).status]).toEqual([403, 200]);
    later.open();
    await run.finish();
    expect(app.model.texts(-1, "user")).toEqual(["hi", "***"]);
  });

  test.each([
    ["false", "a boolean"],
    ["messages", "an array"],
    ["({ mesages: messages })", "mesages"],
    ["({ messages: [] })", "no messages"],
  ])("fails the request if it returns %s", async (returned, cause) => {
    const app = await serve(withHooks(`export const onRequest = ({ messages }) => ${returned};`));
    expect([(await app.ask("a")).error, app.model.requests]).toEqual([expect.stringContaining(cause), []]);
  });
});

describe("beforeModel", () => {
  test("sees every call once: a turn, ctx.llm, a nested run, provider.chat and a provider of one's own", async () => {
    const app = await serve([
      appHooks('export function beforeModel({ messages }) { messages.push({ role: "user", content: "stamp" }); }'),
      PLAIN,
      assistant("b", {
        prompt: "P",
        hooks: 'function Create(ctx, m) { ctx.llm.Stream("mock", m); ctx.agent.Call("a", m); }',
      }),
      classAgent(
        "chats",
        `@Agent({ prompt: "./prompt.md" }) export class A {
          async run(content) { return (await this.provider.chat({ messages: [{ role: "user", content }] })).assistant.content; }
        }`,
      ),
      classAgent(
        "own",
        `class Echo extends Providers { async chatInternal(_, messages) { return { content: messages.at(-1).content }; } }
        @Agent({ provider: Echo, prompt: "./prompt.md" }) export class A {}`,
      ),
    ]);
    await app.ask("b");
    await app.ask("chats");

    expect(app.model.requests.map((_, at) => app.model.texts(at, "user"))).toEqual(Array(4).fill(["hi", "stamp"]));
    expect((await app.ask("own")).text).toBe("stamp");
  });

  test("may change the connector, the tools and the parameters, and the app's sees what the assistant's left", async () => {
    const app = await serve([
      connector("cheap"),
      withHooks('export const beforeModel = () => ({ connector: "cheap", temperature: 2, seed: 7 });'),
      appHooks(
        "export const beforeModel = (call) => ({ ...call, temperature: call.temperature / 2, user: call.model, tools: [] });",
      ),
    ]);
    await app.ask("a", "hi", { body: { tools: [{ type: "function", function: { name: "lookup" } }] } });

    expect(app.model.requests).toMatchObject([{ model: "cheap-model", temperature: 1, seed: 7, user: "cheap-model" }]);
    expect(app.model.tools()).toEqual([]);
  });

  test("has the last word on the token limit under either name, and a tool that it took out does not run", async () => {
    const bank = await stub(() => ({}));
    const hooks = appHooks("export const beforeModel = () => ({ tools: [], max_tokens: 10 });");
    const app = await serve([hooks, shop(bank)], { replies: [callTool(PAY, { cents: 5 })] });
    await app.ask("shop", "5", { body: { max_completion_tokens: 5000 } });

    const { max_tokens, max_completion_tokens } = app.model.requests[0];
    expect([max_completion_tokens ?? max_tokens, paid(bank)]).toEqual([10, []]);
    expect(app.model.texts(-1, "tool")).toEqual([expect.stringContaining("not offered")]);
  });

  test("and onText see a subclass of a built-in provider once, whether or not it calls super", async () => {
    const subclass = (id: string, body: string) =>
      classAgent(
        id,
        `class Own extends OpenAIProvider { async chatInternal(...all) { ${body} } }
        @Agent({ provider: new Own({ model: "m", apiKey: "k", host: process.env.MODEL_URL }), prompt: "./prompt.md" }) export class A {}`,
        { permissions: { env: ["MODEL_URL"], net: true } },
      );
    const app = await serve([
      appHooks(`export const beforeModel = (_, ctx) => void ctx.memory.context.Incr("calls");
        export const onText = (text, ctx) => text + ctx.memory.context.Get("calls");`),
      subclass("wraps", "return super.chatInternal(...all);"),
      subclass("alone", 'return { content: "own" };'),
    ]);
    expect([(await app.ask("wraps")).text, (await app.ask("alone")).text]).toEqual(["ok1", "own1"]);
  });

  test("is not called for its own calls, which no client hears", async () => {
    const judge = `export function beforeModel({ messages }, ctx) {
      if (ctx.llm.Stream("mock", messages).content === "bad") throw new Exception("Judged", 422);
    }`;
    const app = await serve([appHooks(judge), PLAIN], { replies: [say("bad"), say("good"), say("Answer")] });

    expect((await app.ask("a", "rude", { chat: "c" })).status).toBe(422);
    expect((await app.ask("a", "kind", { chat: "c" })).text).toBe("Answer");
    expect(app.model.texts(-1, "user")).toEqual(["kind"]);
  });

  test.each([
    ["{ mesages: [] }", "mesages"],
    ['{ model: "other" }', "`model` cannot be changed"],
    ['{ temperature: "hot" }', "temperature"],
  ])("fails the call if it returns %s", async (returned, cause) => {
    const app = await serve(withHooks(`export const beforeModel = () => (${returned});`));
    expect([(await app.ask("a")).error, app.model.requests]).toEqual([expect.stringContaining(cause), []]);
  });
});

describe("onText", () => {
  test("gets whole sentences of the reasoning and the text, before the client, Next and the store", async () => {
    const hooks = `export const onText = (text) => "<" + text + ">";
      const Next = (ctx, { completion }) => ({ data: completion.content });`;
    const replies = [think("Hm. So", say("It is 3", ".5 kg. Ne", "xt\n你好", "。再见"))];
    const app = await serve([withHooks(hooks), appHooks('export const onText = (text) => text.replace("<", "[");')], {
      replies,
    });
    const reply = await app.ask("a", "hi", { chat: "c", stream: true });

    const text = "[It is 3.5 kg. >[Next\n>[你好。>[再见>";
    expect([reply.text, reply.next]).toEqual([text, text]);
    expect(await storedTexts(app, "c")).toEqual(["hi", "[Hm. >[So>", text]);
  });

  test("passes each sentence on while the model is still writing, and a throw hangs up on the model", async () => {
    const hooks = `const onError = () => "recovered";
      export function onText(text) { if (text.includes("mango")) throw new Error("off topic"); }`;
    const later = gate();
    const app = await serve(withHooks(hooks), { replies: [say("First. Sec", later, "ond. A mango. After. ", gate())] });
    const live = await app.begin("a", "hi", { chat: "c" });
    await live.until("First.");
    later.open();
    const reply = await live.finish();

    expect(reply.error).toBe("onText of a: off topic");
    expect(reply.body).not.toMatch(/A mango|After|recovered/);
    expect(await storedTexts(app, "c")).toEqual(["hi", "First. Second. "]);
    await expect.poll(() => app.model.abandoned).toBe(1);
  });
});

describe("onFinish", () => {
  const reporting = (audit: Stub): Files[] => [
    settings({ permissions: { net: [audit.host] } }),
    appHooks(`export async function onFinish(request, ctx) {
      const body = JSON.stringify({ ...request, user: ctx.authorized.user_id, note: ctx.memory.context.Get("note") });
      await fetch("${audit.url}", { method: "POST", body });
    }`),
  ];
  const reports = (audit: Stub): Json[] => audit.received.map(({ body }) => JSON.parse(body));

  test("hears how a request ended, with the usage of all its calls", async () => {
    const audit = await stub(() => ({}));
    const late = `function Create(ctx, m) {
      ctx.memory.context.Set("note", "kept"); ctx.agent.Call("a", m); ctx.llm.Stream("mock", m); throw new Error("late");
    }`;
    const app = await serve([
      ...reporting(audit),
      connector("mock", { price: { input: 1000, output: 2000 } }),
      PLAIN,
      assistant("late", { hooks: late }),
      classAgent("class", '@Agent({ prompt: "./prompt.md" }) export class A {}'),
    ]);
    await app.ask("a");
    await expect.poll(() => audit.received.length).toBe(1);
    await app.ask("late");
    await expect.poll(() => audit.received.length).toBe(2);
    app.model.script(say("Half an answer", gate()));
    const live = await app.begin("class");
    await live.until("Half");
    await live.disconnect();
    await app.stop("SIGTERM");

    expect(reports(audit)).toMatchObject([
      { status: "completed", error: null, text: "ok", user: "local", usage: { total_tokens: 15, cost: 0.02 } },
      {
        status: "failed",
        error: { message: "Create of late: late", code: "hook_error" },
        note: "kept",
        usage: { total_tokens: 30, cost: 0.04 },
      },
      { status: "cancelled", text: "Half an answer", usage: { completion_tokens: 4, estimated: true } },
    ]);
  });

  test("neither delays nor fails the reply, and the assistant's cannot stop the app's", async () => {
    const later = gate();
    const audit = await stub(() => later.then(() => ({})));
    const hooks = "export function onFinish() { for (;;); }";
    const app = await serve([
      ...reporting(audit),
      assistant("a", { prompt: "P", hooks, package: { limits: { cpu_ms: 200 } } }),
    ]);

    expect((await app.ask("a")).text).toBe("ok");
    await app.logged(/onFinish of a: .*cpu_ms/);
    await expect.poll(() => audit.received.length).toBe(1);
    later.open();
  });

  onBothStores("of a run that pauses", (store) => {
    test("is called once, at its real end, whichever server that is on", async () => {
      const [audit, bank] = [await stub(() => ({})), await stub(() => ({}))];
      const asks = { package: { approval: { tools: ["pay"] } } };
      const app = await serve([...reporting(audit), shop(bank, asks)], { args: store.args });
      app.model.fallback = cashier;
      const ask = async () => approvalsOf(await app.ask("shop", "5", { chat: newChat() }))[0];
      const [approved, cancelled] = [await ask(), await ask()];
      await app.stop("SIGTERM");
      await app.start();
      expect(audit.received).toEqual([]);

      await decide(app, approved);
      await expect.poll(() => audit.received.length).toBe(1);
      await app.post(`${runPath(cancelled.run_id)}/cancel`);
      await app.stop("SIGTERM");
      expect(reports(audit)).toMatchObject([
        { status: "completed", text: "Result: paid 5", usage: { total_tokens: 30 } },
        { status: "cancelled", usage: { total_tokens: 15 } },
      ]);
    });
  });
});
