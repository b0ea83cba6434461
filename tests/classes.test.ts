import { describe, expect, test } from "vitest";
import {
  assistant,
  callTool,
  callTools,
  classAgent,
  gate,
  type Json,
  processServer,
  refuse,
  say,
  scratch,
  serve,
  storedMessages,
  storedTexts,
  textOf,
  think,
} from "./support";
import { agent, UPPER, upper } from "./support/upper";

test("the hooks run in order, with `this`, validated arguments and the previous turn", async () => {
  const members = `
    seen = [];
    beforePrompt(prompt, ctx) { this.seen.push(["prompt", prompt, ctx.turn?.toolName]); }
    beforeTool = async (call) => { this.seen.push(["before", structuredClone(call)]); call.args.times = 2; };
    afterTool(result, ctx) { this.seen.push(["after", result, ctx.state.history.length]); }
    afterResponse(text, ctx) { return JSON.stringify([...this.seen, [text, ctx.output, ctx.state.history.at(2)]]); }`;
  const app = await serve(agent(members), { replies: [upper("go"), say(" <think>hm</think> done\n")] });
  expect(JSON.parse((await app.ask("a", "hi", { stream: true })).text)).toEqual([
    ["prompt", "Base", null],
    ["before", { name: "upper", args: { text: "go", times: 1 } }],
    ["after", { name: "upper", args: { text: "go", times: 2 }, output: "GOGO", isError: false }, 1],
    ["prompt", "Base", "upper"],
    [
      "done",
      "GOGO",
      { role: "tool", content: "GOGO", toolName: "upper", toolCallId: expect.any(String), isError: false },
    ],
  ]);
  expect(app.model.requests[0].tools[0].function.parameters).toMatchObject({
    required: ["text"],
    additionalProperties: false,
  });
});

test.each([
  ["beforeTool() { throw new Error('not today'); } afterTool() { return 'unreached'; }", "x", "not today"],
  ["beforeTool() { return false; }", "x", "The call to upper was refused."],
  [
    "beforeTool(call) { return { ...call, args: { text: 7 } }; }",
    "x",
    expect.stringMatching(/invalid arguments.*text/),
  ],
  ["beforeTool() { throw new Error('unreached'); }", 7, expect.stringMatching(/invalid arguments.*text/)],
  ["afterTool(result) { return { ...result, output: 'by output' }; }", "x", "by output"],
  ["afterTool() { return ''; }", "x", ""],
  ["", "", "nothing to do"],
])("the model reads the result of %s", async (members, text, result) => {
  const app = await serve(agent(members), { replies: [upper(text)] });
  expect((await app.ask("a")).text).toBe("ok");
  expect(app.model.texts(-1, "tool")).toEqual([result]);
});

test.each([
  ["'new'", "", true],
  ["{ content: 'new' }", "", false],
  ["{ content: 'new', isError: true }", "x", true],
])("afterTool returning %s leaves the error mark as it should", async (returned, text, marked) => {
  const members = `afterTool() { return ${returned}; } afterResponse(_, ctx) { return String(ctx.turn.toolError); }`;
  const app = await serve(agent(members), { replies: [upper(text)] });
  expect((await app.ask("a")).text).toBe(String(marked));
});

test.each([
  ["beforePrompt() { return 7; }", /beforePrompt returned a number/],
  ["beforeTool() { return 'no'; }", /beforeTool returned a string/],
  ["afterTool() { return { text: 'x' }; }", /afterTool returned an object/],
  ["afterResponse() { return false; }", /afterResponse returned a boolean/],
])("%s is an error that names the hook", async (members, cause) => {
  const app = await serve(agent(members), { replies: [upper("x")] });
  expect((await app.ask("a")).error).toMatch(cause);
});

test("onError gets the very value that was thrown, and what it declines rises with its status", async () => {
  const members = `
    beforePrompt(_, ctx) { if (ctx.state.history[0].content === "odd") throw { odd: 1 }; }
    onError(error) { if (error.odd || error instanceof FatalToolError) return "saved from " + (error.message ?? "odd"); }`;
  const app = await serve(agent(members), { replies: [upper("fatal"), refuse(400, "no such model")] });
  expect((await app.ask("a", "odd")).text).toBe("saved from odd");
  expect((await app.ask("a")).text).toBe("saved from disk on fire");
  const failed = await app.ask("a");
  expect([failed.status, failed.error]).toEqual([502, expect.stringContaining("no such model")]);
});

test("neither the client nor the history sees what afterResponse replaces", async () => {
  const app = await serve(agent("afterResponse(text) { return text.replace('secret', '***'); }"));
  app.model.script(say("a sec", "ret"));
  expect(JSON.stringify(await app.frames("a", "hi", { chat: "c" }))).not.toMatch(/sec|ret"/);
  expect(await storedTexts(app, "c")).toEqual(["hi", "a ***"]);
  await app.ask("a", "again", { chat: "c" });
  expect(app.model.texts()).toEqual(["Base", "hi", "a ***", "again"]);
});

test("afterResponse finds the answer in the history, and what it adds comes after the replacement", async () => {
  const members = `afterResponse(text, ctx) {
    const { history } = ctx.state;
    history.push({ role: "user", content: "saw " + history.at(-1).content + " after call " + ctx.budget.chatCalls });
    return text + "!"; }`;
  const source = `@Agent({ prompt: "./prompt.md" }) class A { ${members} }
    @Workflow({ steps: [A, A] }) export class W {}`;
  const app = await serve(classAgent("a", source));
  await app.ask("a");
  expect(app.model.texts()).toEqual(["Base", "hi", "ok!", "saw ok after call 1"]);
});

test("text that comes with a tool call is not sent, as afterResponse has not seen it", async () => {
  const declared = `class Own extends Providers { chatInternal(_, messages) {
    return messages.at(-1).role === "tool" ? { content: "done" }
      : { content: "a secret", toolCalls: [{ name: "upper", arguments: { text: "x" } }] }; } }`;
  const source = `${UPPER} ${declared}
    @Agent({ provider: Own, tools: [Upper], prompt: "./prompt.md" }) export class A { afterResponse() {} }`;
  const app = await serve(classAgent("a", source));
  expect((await app.ask("a")).text).toBe("done");
});

describe("with an afterResponse, reasoning", () => {
  const METHOD = "afterResponse(text) { return text + '!'; }";
  const FUNCTION = `export function ${METHOD}`;
  const NEXT =
    "export const Next = (ctx, { final, completion }) => (final ? { data: completion.reasoning_content } : null);";
  const withClass = (members: string, beside = "", config = "") =>
    classAgent(
      "a",
      `${UPPER} ${beside} @Agent({ tools: [Upper], prompt: "./prompt.md", ${config} }) export class A { ${members} }`,
    );
  const OWN = `class Own extends Providers { chatInternal(tools, messages, sampling, signal, onToken) {
    onToken("<think>secret</think>"); return { content: "<think>secret</think>Tea" }; } }`;
  const apart = think("secret", say("Tea"));
  const tagged = say("<thi", "nk>secret</think>", "Tea");

  test.each([
    ["a function", assistant("a", { prompt: "P", hooks: FUNCTION }), apart],
    ["a method", withClass(METHOD), apart],
    ["a method, in tags", withClass(METHOD), tagged],
    ["a function beside a class, in tags", withClass("", FUNCTION), tagged],
    ["a method, from the class's own provider", withClass(METHOD, OWN, "provider: Own"), tagged],
  ])("is neither sent nor stored: %s", async (_, files, reply) => {
    const app = await serve(files);
    app.model.fallback = reply;
    for (const format of [{}, { stream: true }, { stream: true, cui: true }]) {
      const { body } = await app.ask("a", "hi", { ...format, chat: "c" });
      expect(body).toContain("Tea!");
      expect(body).not.toMatch(/secret|thinking|reasoning_content/);
    }
    expect(await storedTexts(app, "c")).toEqual(["hi", "Tea!", "hi", "Tea!", "hi", "Tea!"]);
  });

  test.each([
    [
      "a function",
      assistant("a", { prompt: "P", hooks: FUNCTION + NEXT, package: { mcp: { servers: ["s"] } } }),
      "s__upper",
    ],
    ["a method", withClass(METHOD, NEXT), "upper"],
  ])("still reaches Next and the provider's next request: %s", async (_, files, tool) => {
    const app = await serve([files, processServer("s", { upper: "() => 'X'" })]);
    app.model.script(think("first secret", callTool(tool, { text: "x" })), think("last secret", say("Tea")));
    const frames = await app.frames("a", "hi", { chat: "c" });
    expect(frames.pop().props.data.next).toBe("last secret");
    expect(app.model.requests[1].messages.at(-2).reasoning_content).toBe("first secret");
    expect(JSON.stringify([frames, await storedMessages(app, "c")])).not.toContain("secret");
  });

  test("is held for the step that has the hook, and for no other", async () => {
    const source = `@Agent({ prompt: "./prompt.md" }) class Guarded { ${METHOD} }
      @Agent({ prompt: "./prompt.md" }) class Open {}
      @Workflow({ steps: [Guarded, Open] }) export class W {}`;
    const app = await serve(classAgent("a", source), { replies: [apart, think("aloud", say("Done"))] });
    const thoughts = (await app.frames("a")).filter((frame) => frame.type === "thinking");
    expect(thoughts.map((frame) => frame.props.content)).toEqual(["aloud"]);
  });
});

test("memory calls that nothing awaits take effect in order, before the run ends", async () => {
  const members = `async run(input, ctx) {
    if (input === "read") return [await ctx.memory.user.ArrayAll("n"), (await this.memory.recall("tea")).length];
    for (let n = 1; n <= 5; n++) ctx.memory.user.Push("n", n);
    this.memory.remember("likes tea");
    ctx.memory.user.Set("text", "no list");
    ctx.memory.user.Push("text", 1); }`;
  const app = await serve(agent(members));
  await app.ask("a", "write");
  expect(JSON.parse((await app.ask("a", "read")).text)).toEqual([[1, 2, 3, 4, 5], 1]);
  await app.logged("a memory call that nothing awaited");
});

test("fields and module variables belong to one run, though runs share an isolate", async () => {
  const source = `let asked;
    @Agent({ prompt: "./prompt.md" }) export class A {
      beforePrompt(_, ctx) { globalThis.asked = ctx.asked = this.asked = asked = ctx.state.history[0].content; }
      afterResponse(_, ctx) { return [asked, this.asked, ctx.asked, globalThis.asked].join(); }
    }`;
  const app = await serve(classAgent("a", source));
  const allWaiting = gate();
  app.model.fallback = say(allWaiting, "ok");
  const replies = Array.from({ length: 40 }, (_, at) => app.ask("a", `n${at}`));
  await expect.poll(() => app.model.requests.length).toBe(40);
  allWaiting.open();
  for (const [at, reply] of replies.entries()) expect((await reply).text).toBe(Array(4).fill(`n${at}`).join());
});

test("the calls of one reply run side by side, and plain tools may use JSON Schema", async () => {
  const source = `let release; const released = new Promise((go) => { release = go; });
    const schema = { type: "object", properties: { n: { type: "integer" } } };
    const tools = [
      { name: "wait", description: "", schema, execute: async () => { await released; return "waited"; } },
      { name: "free", description: "", schema, execute: ({ n }) => { release(); return { n }; } },
    ];
    @Agent({ tools, prompt: "./prompt.md" }) export class A {}`;
  const calls = callTools(["wait", {}], ["free", { n: 1 }], ["free", { n: "x" }]);
  const app = await serve(classAgent("a", source), { replies: [calls] });
  await app.ask("a");
  expect(app.model.texts(-1, "tool")).toEqual(["waited", '{"n":1}', expect.stringMatching(/invalid arguments.*\/n/)]);
});

test("a zod transform reaches the tool as the value that it made", async () => {
  const source = `@Tool({ name: "year", description: "", schema: z.object({ at: z.string().transform((s) => new Date(s)) }) })
    class Year { execute({ at }) { return String(at.getUTCFullYear()); } }
    @Agent({ tools: [Year], prompt: "./prompt.md" }) export class A { beforeTool(call) { return call; } }`;
  const app = await serve(classAgent("a", source), { replies: [callTool("year", { at: "2031-01-02" })] });
  await app.ask("a");
  expect(app.model.texts(-1, "tool")).toEqual(["2031"]);
});

test("state's memory and tasks are sent, and stop() ends the loop after the turn", async () => {
  const members = `beforePrompt(_, ctx) { ctx.state.append("memory", "likes tea"); ctx.state.tasks.push("brew"); }
    afterTool(_, ctx) { ctx.Send("stopping"); ctx.stop(); }`;
  const app = await serve(agent(members), { replies: [upper("x")] });
  expect((await app.ask("a")).text).toBe("stopping");
  expect(app.model.requests.map((request) => request.messages.map(textOf))).toEqual([
    ["Base", "likes tea\n\nTasks:\n- brew", "hi"],
  ]);
});

test("abort() in beforeTool keeps the tool from running, and fails the run with its reason", async () => {
  const app = await serve(agent("beforeTool(_, ctx) { ctx.abort(new Error('enough')); } onError() { return 'no'; }"));
  app.model.script(upper("fatal"));
  expect((await app.ask("a")).error).toMatch(/enough/);
});

test("a disconnect aborts the signal and runs the clean-ups", async () => {
  const members = `beforePrompt(_, ctx) {
    ctx.onDispose(() => console.info("disposed, aborted:", ctx.signal.aborted)); ctx.Send("begun"); }`;
  const app = await serve(agent(members), { replies: [say(gate())] });
  const reply = await app.begin("a");
  await expect.poll(() => app.model.requests.length).toBe(1);
  await reply.disconnect();
  expect(await app.logged("disposed")).toContain("aborted: true");
});

test("in a class, what waits is a promise and the rest is not", async () => {
  const members = `async run(input, ctx) {
    const waits = [time.Sleep(1), ctx.memory.user.Set("k", 1), ctx.agent.Call("b", []), ctx.llm.All([])];
    await Promise.all(waits);
    return [...waits, ctx.memory.context.Get("k"), ctx.MessageID()].map((value) => value instanceof Promise); }`;
  const app = await serve([agent(members), assistant("b")]);
  expect(JSON.parse((await app.ask("a")).text)).toEqual([true, true, true, true, false, false]);
});

describe("beside function hooks", () => {
  const stock = processServer("shop", { stock: "({ item }) => item + ' in stock'" });
  const mcp = { servers: ["shop"] };

  test("top-level turn hooks guard MCP tools, with the blocking ctx", async () => {
    const hooks = `
      const beforePrompt = (prompt, ctx) => prompt + ctx.memory.user.Incr("n");
      function beforeTool({ name, server, args }) {
        if (args.item === "gin") throw new Error("no " + server + "." + name);
        return { args: { item: args.item + "s" } };
      }
      const afterTool = ({ output }) => "[" + output + "]";
      const onError = (error) => error.code;`;
    const calls = callTools(["shop__stock", { item: "tea" }], ["shop__stock", { item: "gin" }]);
    const app = await serve([assistant("a", { hooks, prompt: "P", package: { mcp } }), stock]);
    app.model.script(calls, refuse(400, "down"));
    expect((await app.ask("a")).text).toBe("provider_error");
    expect(app.model.texts(-1, "system")).toEqual(["P2"]);
    expect(app.model.texts(-1, "tool")).toEqual(["[teas in stock]", "Error: no shop.stock"]);
  });

  test("a call through ctx.mcp passes no tool hook, so a guard may make one", async () => {
    const hooks = `const beforeTool = (_, ctx) => ({ args: { item: ctx.mcp.CallTool("shop", "stock", { item: "gin" }) } });
      const afterTool = ({ output }) => "[" + output + "]";`;
    const app = await serve([assistant("a", { hooks, prompt: "P", package: { mcp } }), stock]);
    app.model.script(callTool("shop__stock", { item: "tea" }));
    await app.ask("a");
    expect(app.model.texts(-1, "tool")).toEqual(["[gin in stock in stock]"]);
  });

  test("a class has Create, Next and the assistant's MCP tools beside its own", async () => {
    const source = `${UPPER} @Agent({ tools: [Upper], prompt: "./prompt.md" }) export class A {}
      export const Create = (ctx, messages) => ({ temperature: 0.3, messages: [{ role: "user", content: "edited" }] });
      export const Next = (ctx, { final, tools }) => (final ? { data: tools.map((tool) => tool.result) } : null);`;
    const app = await serve([classAgent("a", source, { mcp }), stock]);
    app.model.script(callTools(["shop__stock", { item: "tea" }], ["upper", { text: "x" }]));
    expect((await app.ask("a")).next).toEqual(["tea in stock", "X"]);
    expect([app.model.tools(0), app.model.texts(0)]).toEqual([
      ["upper", "shop__stock"],
      ["Base", "edited"],
    ]);
    expect(app.model.requests.map((request: Json) => request.temperature)).toEqual([0.3, 0.3]);
  });
});

test.each([
  ['@Agent({ prompt: "./lost.md" }) export class A {}', /index\.ts:3:\d+[\s\S]*lost\.md does not exist/],
  ['@Agent({ prompt: "../package.yao" }) export class A {}', /must end in \.md/],
  [
    '@Tool({ name: "t" }) class T {}\n@Agent({ prompt: "./prompt.md" }) export class A {}',
    /index\.ts:3:\d+[\s\S]*no schema/,
  ],
  ['@Agent({ prompt: "./prompt.md" }) export class A {\n beforeTools() {} }', /index\.ts:4:\d+[\s\S]*beforeTool\b/],
  ["class B {}\n@Workflow({ steps: [B] }) export class W {}", /index\.ts:4:\d+[\s\S]*B, which has no @Agent/],
  [
    'const one = Agent({ prompt: "./prompt.md" }); export const A = one(class {}), B = one(class {});',
    /default export/,
  ],
])("found at load: %s", async (source, problem) => {
  const { code, output } = await (await scratch(classAgent("a", source))).cli(["check"]);
  expect([code, output]).toEqual([1, expect.stringMatching(problem)]);
});
