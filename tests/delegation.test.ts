import { expect, test } from "vitest";
import { assistant, connector, type Json, refuse, say, serve, serveShared, storedMessages } from "./support";

const HOOKS = `
  const run = (ctx, name, value) => new Function("ctx", "value", ctx.metadata[name] ?? "")(ctx, value);
  export const Create = (ctx, messages) => run(ctx, ctx.assistant_id + ".Create", messages);
  export const Next = (ctx, payload) => run(ctx, ctx.assistant_id + ".Next", payload);`;

const app = serveShared([
  connector("big"),
  assistant("a", { hooks: HOOKS, prompt: "a" }),
  assistant("pure", { hooks: HOOKS }),
  assistant("expert", { hooks: HOOKS, prompt: "expert $CTX.LOCALE $CTX.REFERER" }),
  assistant("plain", { prompt: "plain" }),
]);

/** Each hook's body, by its assistant and name. In it, `value` is the messages or the payload. */
const ask = (id: string, metadata: Record<string, string>, options = {}) =>
  app.ask(id, "hi", { body: { metadata }, ...options });

test("a delegate from Create takes over, with its options and the caller's memory", async () => {
  const reply = await ask("a", {
    "a.Create": `ctx.memory.context.Set("k", 1);
      return { delegate: { agent_id: "expert", messages: value, options: { connector: "big", locale: "fr" } } }`,
    "a.Next": "ctx.Send('not reached')",
    "expert.Next": "return { data: [ctx.memory.context.Get('k'), ctx.assistant_id, ctx.root_assistant_id] }",
  });
  expect([reply.text, reply.next]).toEqual(["ok", [1, "expert", "a"]]);
  expect(app.model.requests).toMatchObject([{ model: "big-model" }]);
  expect(app.model.texts()).toEqual(["expert fr agent", "hi"]);
});

test("a delegate from Next follows the first answer on its own thread, and usage counts both", async () => {
  app.model.script(say("first"), say("second"));
  const chat = crypto.randomUUID();
  const next = "return { data: 'ignored', delegate: { agent_id: 'plain', messages: value.messages } }";
  const { events } = await ask("a", { "a.Next": next }, { cui: true, stream: true, chat });
  const texts = events.filter((frame) => frame.type === "text");
  expect(texts.map((frame) => [frame.props.content, typeof frame.thread_id])).toEqual([
    ["first", "undefined"],
    ["second", "string"],
  ]);
  expect(events.at(-1).props.data).toMatchObject({ usage: { total_tokens: 30 } });
  expect((await storedMessages(app, chat)).slice(1).map((row) => row.assistant_id)).toEqual(["a", "plain"]);
});

test.each([
  ["messages: value.slice(-1)", ["hi", "ok", "hi"]],
  ["messages: value.slice(-1), history: false", ["hi"]],
  ["messages: value.map((m) => ({ ...m, content: m.content + '!' }))", ["hi!", "ok!", "hi!"]],
])("a delegate with %s", async (fields, conversation) => {
  const chat = crypto.randomUUID();
  await ask("plain", {}, { chat });
  await ask("a", { "a.Create": `return { delegate: { agent_id: "plain", ${fields} } }` }, { chat });
  expect(app.model.texts().slice(1)).toEqual(conversation);
});

test("an unknown delegate is the app's fault, and no 404", async () => {
  const reply = await ask("a", { "a.Create": "return { delegate: { agent_id: 'export' } }" });
  expect([reply.status, reply.error]).toEqual([500, expect.stringMatching(/a cannot delegate.*export/)]);
});

test("a call gives the model's text, or else what the callee sent, and its overrides end with it", async () => {
  const { next, text } = await ask("a", {
    "a.Create": `const skip = { output: true };
      const results = ["expert", "pure"].map((id) => ctx.agent.Call(id, value, { skip, metadata: { x: 1 } }));
      ctx.memory.context.Set("results", results);`,
    "expert.Create": "return { locale: 'fr' }",
    "pure.Create": "ctx.Send('one'); ctx.SendStream('two')",
    "pure.Next": "return { data: ctx.referer }",
    "a.Next": "return { data: [ctx.memory.context.Get('results'), ctx.locale, ctx.referer, ctx.metadata.x] }",
  });
  const [[expert, pure], ...own] = next;
  expect(expert).toMatchObject({ agent_id: "expert", content: "ok", response: { create: { locale: "fr" } } });
  expect(pure).toMatchObject({ content: "one\n\ntwo", response: { next: "agent_fork", assistant_id: "pure" } });
  expect([text, own]).toEqual(["ok", ["", "api", null]]);
});

test("a failed call is a result, and is logged", async () => {
  app.model.script(refuse(400, "bad day"));
  const next = `return { data: [["plain", value.messages], ["nobody", []], ["plain", [{}]]]
    .map((call) => ctx.agent.Call(...call).error) }`;
  const errors = [/bad day/, /nobody/, /role/].map((cause) => expect.stringMatching(cause));
  expect((await ask("pure", { "pure.Next": next })).next).toEqual(errors);
  await app.logged("bad day");
});

test("onChunk sees each chunk first, and withholds one by a number or a throw", async () => {
  app.model.script(say("a", "secret", "b", "hidden", "c"));
  const next = `const seen = [];
    const { content } = ctx.agent.Call("plain", value.messages, { onChunk({ props }) {
      seen.push(props.event ?? props.content);
      if (props.content === "hidden") throw new Error("withheld by a throw");
      return props.content === "secret" ? 1 : true;
    } });
    return { data: { seen, content } }`;
  const { events } = await ask("pure", { "pure.Next": next }, { cui: true, stream: true });
  expect(events.pop().props.data.next).toEqual({
    seen: ["message_start", "a", "secret", "b", "hidden", "c", "message_end"],
    content: "asecretbhiddenc",
  });
  expect(events.flatMap((frame: Json) => frame.props.content ?? [])).toEqual(["a", "b", "c"]);
  expect(JSON.stringify(events.slice(1))).not.toContain("secret");
  await app.logged("withheld by a throw");
});

const STREAMING = `const id = ctx.SendStream("one"); ctx.Append(id, "two"); ctx.End(id, "three");
  ctx.SendStream({ type: "card", props: { content: "four" } });`;

test.each([
  `ctx.agent.Call("a", value, { onChunk })`,
  `ctx.agent.Call("a", value, { onChunk, skip: { output: true } })`,
  `ctx.agent.All([{ agent: "a", messages: value }], { onChunk: (id, index, chunk) => onChunk(chunk) })`,
])("onChunk sees the chunk that opens a stream, in %s", async (call) => {
  const reply = await ask("pure", {
    "pure.Create": `const onChunk = ({ type, props }) => { if (type !== "event") ctx.memory.chat.Push("seen", props.content); };
      ${call};`,
    "pure.Next": `return { data: ctx.memory.chat.Get("seen") }`,
    "a.Create": STREAMING,
  });
  expect(reply.next).toEqual(["one", "two", "three", "four"]);
});

test("onChunk can withhold the chunk that opens a stream", async () => {
  const hooks = {
    "pure.Create": `ctx.agent.Call("a", value, { onChunk: ({ props }) => Number(["one", "four"].includes(props.content)) });`,
    "a.Create": STREAMING,
  };
  expect((await ask("pure", hooks)).text).toBe("twothree");
  // The first and last frames have the request's metadata, which is the hooks' code.
  const frames = (await ask("pure", hooks, { cui: true, stream: true })).events.slice(1, -1);
  expect(frames.flatMap((frame) => frame.props.content ?? [])).toEqual(["two", "three"]);
  expect(JSON.stringify(frames)).not.toMatch(/one|four/);
});

test("onChunk may send and call while its hook is blocked, and covers the callee's delegates", async () => {
  const reply = await ask("pure", {
    "pure.Create": `const skip = { output: true }, id = ctx.SendStream("");
      ctx.agent.Call("a", value, { skip, onChunk({ type, props }) {
        if (type === "text") ctx.Append(id, props.content + ctx.agent.Call("plain", value, { skip }).content);
      } });`,
    "a.Create": "return { delegate: { agent_id: 'plain', messages: value } }",
  });
  expect(reply.text).toBe("okok");
});

test("a cycle ends at `depth`, names its chain, and cannot be caught", async () => {
  const hooks = (other: string) => `export function Create(ctx, messages) {
    try { ctx.agent.Call("${other}", messages); ctx.agent.Call("${other}", messages); } catch {}
    ctx.Send("survived"); }`;
  const own = await serve([
    assistant("ping", { hooks: hooks("pong"), package: { limits: { depth: 3 } } }),
    assistant("pong", { hooks: hooks("ping") }),
  ]);
  expect((await own.ask("ping")).error).toMatch(/ping -> pong -> ping -> pong -> ping \(limits\.depth\)/);
});
