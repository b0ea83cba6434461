import { describe, expect, test } from "vitest";
import { type App, callTool, classAgent, connector, gate, type Json, say, serve, storedTexts } from "./support";
import { agent, UPPER, upper } from "./support/upper";

test("run takes the whole turn, and provider.chat runs a tool in silence", async () => {
  const members = `beforePrompt() { throw new Error("called"); } onError() { return "called"; }
    async run(input) {
      if (input === "throw") throw new Error("mine");
      const { assistant, tool, usage } = await this.provider.chat({ tools: this.tools, messages: [{ role: "user", content: input }] });
      return [this.prompt, assistant.toolCalls[0].arguments.text, tool.content, usage.promptTokens].join(); }`;
  const app = await serve(agent(members), { replies: [upper("go")] });
  expect((await app.ask("a")).text).toBe("Base,go,GO,10");
  expect((await app.ask("a", "throw")).error).toMatch(/mine/);
});

test("provider.chat has the agent's sampling, and counts in ctx.usage()", async () => {
  const members = `async run(input, ctx) {
    await this.provider.chat({ tools: this.tools, messages: [{ role: "user", content: input }], sampling: { seed: 2 } });
    return ctx.usage(); }`;
  const app = await serve(agent(members, "sampling: { temperature: 0.25, seed: 1 }"), { replies: [upper("go")] });
  const reply = await app.ask("a");
  expect(JSON.parse(reply.text)).toMatchObject({ chatCalls: 1, toolCalls: 1, tokens: reply.json.usage.total_tokens });
  expect(app.model.requests).toMatchObject([{ temperature: 0.25, seed: 2 }]);
});

describe("a tool that provider.chat runs", () => {
  const SCHEMAS = {
    zod: "z.object({ text: z.string() })",
    "JSON Schema": `{ type: "object", properties: { text: { type: "string" } }, required: ["text"] }`,
  };
  const BY_HAND = "new OpenAIProvider({ host: process.env.MODEL_URL })";
  const GUARDS = [
    `beforeTool({ name, args: { text } }, ctx) {
      ctx.memory.context.Push("seen", "before " + name + " " + text);
      if (text === "throw") throw new Error("not today");
      if (text === "fatal") throw new FatalToolError("disk on fire");
      return { refuse: false, change: { args: { text: "changed" } }, spoil: { args: { text: 7 } } }[text];
    }`,
    `afterTool({ args, output, isError }, ctx) {
      ctx.memory.context.Push("seen", "after " + args.text + (isError ? " failed" : ""));
      return "[" + output + "]";
    }`,
  ];
  const METHODS = { members: GUARDS.join("\n"), beside: "" };
  const FUNCTIONS = { members: "", beside: GUARDS.map((guard) => `export function ${guard}`).join("\n") };

  /** Declares the tool `shout`, and `chat`, which gives the tool's entry and who saw the call. */
  const declared = (schema = SCHEMAS.zod) => `
    let note;
    const shout = { name: "shout", description: "", schema: ${schema}, execute({ text }) {
      note("ran " + text);
      if (text === "fail") throw new Error("hoarse");
      return text.toUpperCase();
    } };
    async function chat(provider, tools, ctx) {
      note = (text) => ctx.memory.context.Push("seen", text);
      const { tool } = await provider.chat({ tools, messages: [{ role: "user", content: "go" }] });
      return JSON.stringify([tool.content, Boolean(tool.isError), ctx.memory.context.ArrayAll("seen")]);
    }`;
  const served = (source: string) => serve(classAgent("a", source, { permissions: { env: ["MODEL_URL"] } }));
  async function outcome(app: App, text: unknown): Promise<Json> {
    app.model.script(callTool("shout", { text }));
    return JSON.parse((await app.ask("a")).text);
  }
  const CHANGED = ["[CHANGED]", false, ["before shout change", "ran changed", "after changed"]];

  describe.each([
    ["methods", METHODS],
    ["functions", FUNCTIONS],
  ])("passes beforeTool and afterTool as %s", (_, { members, beside }) => {
    test.each([
      ["zod", "this.provider"],
      ["JSON Schema", "this.provider"],
      ["zod", BY_HAND],
      ["JSON Schema", BY_HAND],
    ] as const)("under run(), with %s and %s", async (schema, provider) => {
      const app = await served(`${declared(SCHEMAS[schema])} ${beside}
        @Agent({ tools: [shout], prompt: "./prompt.md" }) export class A {
          ${members} run(_, ctx) { return chat(${provider}, this.tools, ctx); } }`);
      const invalid = expect.stringMatching(/invalid arguments.*text/is);
      expect(await outcome(app, "go")).toEqual(["[GO]", false, ["before shout go", "ran go", "after go"]]);
      expect(await outcome(app, "change")).toEqual(CHANGED);
      expect(await outcome(app, "fail")).toEqual([
        "[hoarse]",
        true,
        ["before shout fail", "ran fail", "after fail failed"],
      ]);
      expect(await outcome(app, "refuse")).toEqual(["The call to shout was refused.", true, ["before shout refuse"]]);
      expect(await outcome(app, "throw")).toEqual(["not today", true, ["before shout throw"]]);
      expect(await outcome(app, "spoil")).toEqual([invalid, true, ["before shout spoil"]]);
      expect(await outcome(app, 7)).toEqual([invalid, true, []]);

      app.model.script(callTool("shout", { text: "fatal" }));
      expect((await app.ask("a")).error).toContain("disk on fire");
    });

    test("inside another hook, and when the agent does not list the tool", async () => {
      const app = await served(`${declared()} ${beside} @Agent({ prompt: "./prompt.md" }) export class A {
        ${members} afterResponse(_, ctx) { return chat(this.provider, [shout], ctx); } }`);
      app.model.script(say("an answer"));
      expect(await outcome(app, "change")).toEqual(CHANGED);
    });

    test("when the class's own chatInternal asks for it", async () => {
      const app = await served(`${declared()} ${beside}
        class Own extends Providers { chatInternal() {
          return { content: "", toolCalls: [{ name: "shout", arguments: { text: "change" } }] }; } }
        @Agent({ provider: Own, tools: [shout], prompt: "./prompt.md" }) export class A {
          ${members} run(_, ctx) { return chat(this.provider, this.tools, ctx); } }`);
      expect(JSON.parse((await app.ask("a")).text)).toEqual(CHANGED);
    });
  });

  test("passes the hooks of an assistant that has no class", async () => {
    const app = await served(`${declared()} ${FUNCTIONS.beside}
      export async function Create(ctx) { ctx.Send(await chat(${BY_HAND}, [shout], ctx)); }`);
    expect(await outcome(app, "change")).toEqual(CHANGED);
  });

  test("gets the value that a zod transform made, and is neither sent nor stored", async () => {
    const source = `@Tool({ name: "year", description: "", schema: z.object({ at: z.string().transform((s) => new Date(s)) }) })
      class Year { execute({ at }) { return String(at.getUTCFullYear()); } }
      @Agent({ tools: [Year], prompt: "./prompt.md" }) export class A {
        beforeTool(call) { return call; }
        async run() { return (await this.provider.chat({ tools: this.tools, messages: [] })).tool.content; } }`;
    const app = await serve(classAgent("a", source), { replies: [callTool("year", { at: "2031-01-02" })] });
    const frames = await app.frames("a", "hi", { chat: "c" });
    expect(frames.filter((frame) => frame.type !== "event").map((frame) => frame.props)).toEqual([{ content: "2031" }]);
    expect(await storedTexts(app, "c")).toEqual(["hi", "2031"]);
  });
});

describe("providers", () => {
  const withProvider = (provider: string, declared = "") =>
    classAgent(
      "a",
      `const host = process.env.MODEL_URL; ${UPPER} ${declared}
      @Agent({ provider: ${provider}, tools: [Upper], sampling: { topP: 0.5 }, prompt: "./prompt.md" }) export class A {}`,
      { permissions: { env: ["MODEL_URL"] } },
    );
  const subclass = `class Own extends OpenAIProvider { constructor() {
    super({ host: host + "/v1", apiKey: "own-key", sampling: { maxTokens: 5, topP: 1 }, raw: { extra: 1 } }); } }`;

  test.each([
    ["'big'", "", { model: "big-model", top_p: 0.5 }],
    ["Own", subclass, { model: "gpt-4o-mini", top_p: 0.5, max_tokens: 5, extra: 1 }],
    ["() => new OllamaProvider({ host, model: 'llama' })", "", { model: "llama" }],
  ])("%s goes through the host's connectors", async (provider, declared, request) => {
    const app = await serve([withProvider(provider, declared), connector("big")]);
    expect((await app.ask("a")).text).toBe("ok");
    expect(app.model.requests).toMatchObject([request]);
  });

  test("a custom chatInternal drives the same tool loop", async () => {
    const declared = `class Own extends Providers { async chatInternal(tools, messages) {
      const last = messages.at(-1);
      if (last.role === "tool") return { content: last.toolName + " " + last.content, usage: { promptTokens: 2, completionTokens: 1 } };
      return { content: "", toolCalls: [{ name: tools[0].name, arguments: { text: last.content } }] }; } }`;
    const app = await serve(withProvider("Own", declared));
    const reply = await app.ask("a");
    expect([reply.text, reply.json.usage.total_tokens, app.model.requests]).toEqual(["upper HI", 3, []]);
  });

  test.each([
    ["Green tea", "Green tea"],
    ["Coffee", "Green\n\nCoffee"],
  ])("onToken streams while chatInternal is at work, which then returns %s", async (content, text) => {
    const declared = `class Own extends Providers { async chatInternal(tools, messages, sampling, signal, onToken) {
      onToken("Green ");
      await new OpenAIProvider({ host }).chat({ messages });
      return { content: "${content}" }; } }`;
    const later = gate();
    const app = await serve(withProvider("Own", declared), { replies: [say(later, "ok")] });
    const reply = await app.begin("a");
    later.open();
    expect((await reply.finish()).text).toBe(text);
  });

  test("a chatInternal that calls super is charged for its tokens once", async () => {
    const declared = `class Own extends OpenAIProvider { chatInternal(...all) { return super.chatInternal(...all); } }`;
    const app = await serve(withProvider("new Own({ host })", declared));
    expect((await app.ask("a")).json.usage.prompt_tokens).toBe(10);
  });

  test("request is not tried again once its signal has fired, whatever the reason", async () => {
    const declared = `class Own extends Providers { chatInternal() {
      this.configure({ retry: { initialDelayMs: 1e9, maxDelayMs: 1e9 } });
      return this.request(host, { signal: AbortSignal.abort(new Error("too late")) }); } }`;
    const app = await serve(withProvider("Own", declared));
    expect((await app.ask("a")).error).toContain("too late");
  });

  test("a custom provider's chat is cleaned of reasoning, and held to model_calls", async () => {
    const source = `class Own extends Providers { #reply = " <think>hm</think> yes "; reply() { return this.#reply; }
        chatInternal() { return { content: this.reply() }; } }
      @Agent({ provider: Own, prompt: "./prompt.md" }) export class A { async run(times) {
        let turn;
        while (times-- > 0) turn = await this.provider.chat({ messages: [] });
        return [turn.assistant.content, this.provider.reply().length, this.provider instanceof Own].join(); } }`;
    const app = await serve(classAgent("a", source, { limits: { model_calls: 2 } }));
    expect((await app.ask("a", "2")).text).toBe("yes,23,true");
    expect((await app.ask("a", "3")).error).toContain("model_calls");
  });

  test.each([
    [true, "ok"],
    [false, expect.stringContaining("<tool_call>")],
  ])("a call written as text runs only with rescueToolCalls: %s", async (rescues, text) => {
    const app = await serve(withProvider(`new OpenAIProvider({ host, rescueToolCalls: ${rescues} })`));
    app.model.script(say('<tool_call>{"name": "upper", "arguments": {"text": "x"}}</tool_call>'));
    expect((await app.ask("a")).text).toEqual(text);
    expect(app.model.texts(-1, "tool")).toEqual(rescues ? ["X"] : []);
  });
});
