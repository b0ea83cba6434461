import { describe, expect, test } from "vitest";
import { assistant, connector, refuse, say, serve, serveShared, think } from "./support";

/** An assistant whose Create is whatever function body the request's metadata holds. */
const SCRIPTABLE = `
  export function Create(ctx, messages, options) {
    return new Function("ctx", "messages", "options", ctx.metadata.create ?? "")(ctx, messages, options);
  }
  export function Next(ctx, payload, options) {
    return new Function("ctx", "payload", "options", ctx.metadata.next ?? "")(ctx, payload, options);
  }`;

describe("Create and Next", () => {
  const app = serveShared([
    connector("big"),
    { "agent/prompts.yml": [{ role: "system", content: "global" }] },
    assistant("model", {
      hooks: SCRIPTABLE,
      prompt: "own $CTX.LOCALE|$CTX.THEME|$CTX.ROUTE|$CTX.shelf",
      package: { options: { temperature: 0.1, max_tokens: 10, top_p: 0.5 } },
      files: { "prompts/terse.yml": [{ role: "system", content: "terse" }] },
    }),
    assistant("large", { prompt: "P", package: { connector: "big" } }),
    assistant("pure", { hooks: SCRIPTABLE }),
    assistant("unmixed", { hooks: SCRIPTABLE, prompt: "P", package: { mixed_mode: false } }),
  ]);
  const ask = (id: string, create: string, next = "", body = {}) =>
    app.ask(id, "hi", { body: { metadata: { create, next }, ...body } });

  test("with no prompts both hooks run and no model is called", async () => {
    const reply = await ask("pure", "ctx.Send('a')", "ctx.Send('b'); return { data: payload }");
    expect(reply.text).toBe("a\n\nb");
    const messages = [{ role: "user", content: "hi" }];
    expect(reply.next).toEqual({ messages, completion: null, tools: null, error: "", final: true });
    expect(app.model.requests).toEqual([]);
  });

  test("each field of Create's shapes the model's request", async () => {
    await ask(
      "model",
      `return { connector: "big", temperature: 0.7, max_completion_tokens: 99, disable_global_prompts: true,
        audio: { voice: "v", format: "wav" }, locale: "fr", theme: "dark", route: "/r", metadata: { shelf: 7 },
        messages: [{ role: "system", content: "extra" }, ...messages] }`,
    );
    const [request] = app.model.requests;
    expect(app.model.texts()).toEqual(["own fr|dark|/r|7", "extra", "hi"]);
    expect(request).toMatchObject({ model: "big-model", temperature: 0.7, max_completion_tokens: 99, top_p: 0.5 });
    expect(request.audio).toEqual({ voice: "v", format: "wav" });
    expect(request).not.toHaveProperty("max_tokens");
  });

  test("sampling comes from Create, then the request, then package.yao", async () => {
    await ask("model", "return { temperature: 0.7 }", "", { temperature: 0.4, max_tokens: 20 });
    await ask("model", "", "", { temperature: 0.4 });
    expect(app.model.requests).toMatchObject([
      { temperature: 0.7, max_tokens: 20 },
      { temperature: 0.4, max_tokens: 10 },
    ]);
  });

  test("a preset replaces the default prompts, and an unknown one names those that exist", async () => {
    await ask("model", "return { prompt_preset: 'terse' }");
    expect(app.model.texts()).toEqual(["global", "terse", "hi"]);
    expect((await ask("model", "return { prompt_preset: 'curt' }")).error).toMatch(/curt.*terse/);
  });

  test("a message changed in place counts only when it is returned", async () => {
    await ask("model", "messages[0].content = 'lost'");
    await ask("model", "messages[0].content = 'kept'; return { messages }");
    await ask("model", "messages[0].name = 'n'; return { messages: [messages[0], messages[0]] }");
    expect([app.model.texts(0, "user"), app.model.texts(1, "user")]).toEqual([["hi"], ["kept"]]);
    expect(app.model.requests[2].messages.slice(2)).toEqual(Array(2).fill({ role: "user", content: "hi", name: "n" }));
  });

  test("reordered and multi-part messages reach the model as the hook left them", async () => {
    const input = [
      { role: "user", content: [{ type: "text", text: "parts" }] },
      { role: "assistant", content: "日本 🙂" },
      { role: "user", content: "last" },
    ];
    await app.ask("model", input, { body: { metadata: { create: "return { messages: messages.reverse() }" } } });
    expect(app.model.requests[0].messages.slice(2)).toEqual(input.toReversed());
  });

  test("half an emoji, as slice leaves it, becomes a replacement character", async () => {
    expect((await ask("pure", "ctx.Send('a🙂'.slice(0, 2))")).text).toBe("a\ufffd");
  });

  test("Next gets what Create was given, the completion and Create's connector", async () => {
    app.model.script(think("hm", say("an", "swer")));
    const create = "return { connector: 'big', messages: [{ role: 'user', content: 'other' }] }";
    const { next } = await ask("model", create, "return { data: { ...payload, options } }");
    expect(next.messages).toEqual([{ role: "user", content: "hi" }]);
    expect(next.completion).toMatchObject({ content: "answer", reasoning_content: "hm", usage: { total_tokens: 15 } });
    expect(next.options).toEqual({ connector: "big" });
  });

  test.each([
    ["{ data: 0 }", 0],
    ["{ data: '' }", ""],
    ["{ metadata: { a: 1 } }", { metadata: { a: 1 } }],
    ["null", undefined],
  ])("Next returning %s", async (returned, next) => {
    expect((await ask("pure", "", `return ${returned}`)).next).toEqual(next);
  });

  test("Next is not called after a failed model call", async () => {
    app.model.script(refuse(400, "no such model"));
    const reply = await ask("model", "", "ctx.Send('reached')");
    expect([reply.status, reply.error]).toEqual([502, expect.stringContaining("no such model")]);
  });

  test.each([
    ["model", "ctx.Send('x'); return { messages }", "x"],
    ["model", "ctx.Send('x'); return { messages: JSON.parse(JSON.stringify(messages)), metadata: { a: 1 } }", "x"],
    ["model", "ctx.Send('x')", "x"],
    ["model", "ctx.Send(''); return { messages }", "ok"],
    ["model", "ctx.Send({ type: 'action', props: { name: 'n' } })", "ok"],
    ["model", "ctx.Send('x'); return { messages, temperature: 1 }", "x\n\nok"],
    ["model", "ctx.Send('x'); messages[0].content += '!'; return { messages }", "x\n\nok"],
    ["model", "ctx.Send('x'); return { llm: true }", "x\n\nok"],
    ["model", "return { llm: false }", ""],
    ["pure", "return { llm: true }", "ok"],
    ["unmixed", "ctx.Send('x')", "x\n\nok"],
  ])("mixed mode: %s with %s", async (id, create, text) => {
    expect((await ask(id, create)).text).toBe(text);
  });

  test("a copy of a conversation with tool calls is unchanged too", async () => {
    const input = [
      { role: "assistant", tool_calls: [{ id: "c", type: "function", function: { name: "f", arguments: "{}" } }] },
      { role: "tool", tool_call_id: "c", content: "done" },
    ];
    const create = "ctx.Send('x'); return { messages: messages.map((message) => ({ ...message })) }";
    expect((await app.ask("model", input, { body: { metadata: { create } } })).text).toBe("x");
  });

  test("a delegate's empty connector leaves the target its own", async () => {
    await ask("pure", "return { delegate: { agent_id: 'large', messages, options: { connector: '' } } }");
    expect(app.model.requests).toMatchObject([{ model: "big-model" }]);
  });

  test("a search of another type is ignored, with a warning", async () => {
    expect((await ask("model", "return { search: 'auto' }")).text).toBe("ok");
    await app.logged(/search is ignored.*not a string/);
  });

  test("the first skip of the model is logged once, and says how to call it anyway", async () => {
    await ask("model", "ctx.Send('x')");
    await ask("model", "ctx.Send('x'); console.info('marker')");
    expect((await app.logged("marker")).match(/llm: true/g)).toHaveLength(1);
  });

  test.each([
    ["return { temperature: 'hot' }", /Create of model.*temperature.*a number/],
    ["return { max_tokens: 1.5 }", /max_tokens.*whole number/],
    ["return { messages: [{ content: 'x' }] }", /messages\[0\].*role/],
    ["return { messages: [7] }", /messages\[0\].*a number/],
    ["return { delegate: {} }", /delegate.*agent_id/],
    ["return 'text'", /returned a string; expected an object/],
    ["return []", /returned an array/],
    ["const a = {}; a.a = a; return { metadata: a }", /circular/i],
    ["throw 'plain'", /plain/],
    ["throw new Exception('odd', 302)", /Exception\|302: odd/],
    ["throw Object.assign(new Error('theirs'), { code: 404, status: 404 })", /theirs/],
    ["return Promise.reject(new RangeError('late'))", /RangeError: late/],
    ["ctx.sandbox.Exec('ls')", /ctx\.sandbox\.Exec/],
    ["new FS()", /FS is a part of Yao/],
    ["setTimeout(() => { throw new Error('timer') }); return new Promise((go) => setTimeout(go, 9e4))", /timer/],
  ])("%s fails the request, with the cause", async (create, cause) => {
    const reply = await ask("model", create);
    expect([reply.status, reply.error]).toEqual([500, expect.stringMatching(cause)]);
    expect(app.model.requests).toEqual([]);
  });

  test("an unknown key is a warning that suggests the nearest", async () => {
    expect((await ask("model", "return { temprature: 1, locale: null }")).text).toBe("ok");
    await app.logged(/temprature.*did you mean.*temperature/);
  });

  test("a rejection that nobody handles is logged, and one handled late is not", async () => {
    const create = `const late = Promise.reject(new Error("handled")); Promise.reject(new Error("forgotten"));
      return new Promise((go) => setTimeout(go)).then(() => late.catch(() => null))`;
    expect((await ask("model", create)).text).toBe("ok");
    expect(await app.logged("forgotten")).not.toContain(": handled");
  });

  test("ctx can be spread, destructured and logged, and assigning to it lasts for one call", async () => {
    const create = "const { Send } = ctx; Send('s'); ctx.locale = 'xx'; ctx.metadata.a = 1; console.info(ctx)";
    const { next, text } = await ask("pure", create, "return { data: { ...ctx } }");
    expect(text).toBe("s");
    expect(next).toMatchObject({ assistant_id: "pure", locale: "", referer: "api", authorized: { user_id: "local" } });
    expect(next.metadata).not.toHaveProperty("a");
  });

  test("log fills in verbs, and console.log is quiet outside development", async () => {
    await ask("pure", "console.log('quiet'); log.Warn('%s has %d: %v %.1f%%', 'tea', 2, { a: [1] }, 0.25, 'more')");
    expect(await app.logged(/tea has 2: \{.*a.*:\[1\]\} 0\.3% more/)).not.toContain("quiet");
    await ask("pure", "log.Warn('[%3d|%-3s|%02x|%t]', 7, 'a', 10, true)");
    await app.logged("[  7|a  |0a|true]");
  });
});

test.each([
  ["a plain function", "function Create(ctx) { ctx.Send('x') }"],
  ["a const", "const Create = (ctx) => { ctx.Send('x') };"],
  ["an async export", "export async function Create(ctx) { await null; ctx.Send('x') }"],
  ["a renamed export", "function make(ctx) { ctx.Send('x') }\nexport { make as Create };"],
  ["a re-export", "export * from './other';"],
])("a hook may be %s", async (_, hooks) => {
  const files = { "src/other.ts": "export function Create(ctx) { ctx.Send('x') }" };
  expect((await (await serve(assistant("a", { hooks, files }))).ask("a")).text).toBe("x");
});

test("a stack points at the TypeScript lines, across files and awaits, and only the log has it", async () => {
  const files = { "src/lib.ts": "type T = 1;\n\nexport async function fail(é: T) {\n  await é;\n  missing();\n}" };
  const hooks = `import { fail } from "./lib";\ninterface I {}\nexport const Create = () => fail(1);
    export function Next() {}`;
  const app = await serve(assistant("a", { hooks, files }));
  const reply = await app.ask("a");
  expect(reply.error).toBe("Create of a: ReferenceError: missing is not defined");
  expect(reply.body).not.toContain("lib.ts");
  expect(await app.logged("at fail (assistants/a/src/lib.ts:5:3)")).not.toContain("yao:");
});
