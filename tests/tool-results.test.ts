import { describe, expect, test } from "vitest";
import {
  assistant,
  callTool,
  callTools,
  classAgent,
  connector,
  evaluate,
  evaluator,
  type Json,
  mirrorServer,
  say,
  serveShared,
  sse,
  stream,
} from "./support";

const text = (text: string) => ({ type: "text", text });
const image = (data = "AAAA") => ({ type: "image", mimeType: "image/png", data });
const giving = (...content: object[]): [string, object] => ["s__give", { result: JSON.stringify({ content }) }];
const mcp = { servers: ["s"] };
const FLOW = `
  @Agent({ prompt: "./prompt.md" }) class Look {}
  @Agent({ prompt: "./prompt.md" }) class Tell {
    run(input, ctx) { return [input, ctx.state.history.findLast(({ role }) => role === "user").content].join(); }
  }
  @Workflow({ steps: [Look, Look, Look, Tell] }) export class Flow {}`;

const app = serveShared([
  { "mcps/s.mcp.yao": mirrorServer(), "agent/agent.yml": { system: { vision: "mock" } } },
  connector("blind", { capabilities: { tool_calls: true } }),
  connector("claude", {}, "anthropic"),
  evaluator(),
  assistant("claude", { prompt: "Help.", package: { mcp, connector: "claude" } }),
  assistant("plain", { prompt: "Help.", package: { mcp } }),
  assistant("blind", { prompt: "Help.", package: { mcp, connector: "blind" } }),
  assistant("censor", {
    hooks: `export const afterTool = ({ output }) => (output.includes("secret") ? "withheld" : undefined);`,
    package: { mcp },
  }),
  classAgent("class", `@Agent({ prompt: "./prompt.md" }) export class A {}`, { mcp }),
  classAgent("flow", FLOW, { mcp }),
]);

describe("structuredContent", () => {
  const rows = { rows: ["oolong"] };

  test.each<[string, object[], unknown, string, unknown]>([
    ["beside a summary is read after it", [text("1 row")], rows, '1 row\n{"rows":["oolong"]}', rows],
    ["that repeats the text adds nothing", [text('{ "n": 1.0 }')], { n: 1 }, '{ "n": 1.0 }', { n: 1 }],
    ["that wraps the text adds nothing", [text("12")], { result: "12" }, "12", 12],
    ["that wraps the items adds nothing", [text("a"), text("2")], { result: ["a", 2] }, "a\n2", ["a", 2]],
    ["that wraps a list of one adds nothing", [text("a")], { result: ["a"] }, "a", "a"],
    ["that wraps more is read", [text("a")], { result: "ab" }, 'a\n{"result":"ab"}', { result: "ab" }],
    [
      "is read without base64",
      [image()],
      { png: "AAAA" },
      '[image: image/png]\n{"png":"[binary data]"}',
      { png: "AAAA" },
    ],
  ])("%s", async (_, content, structuredContent, read, value) => {
    const args = { result: JSON.stringify({ content, structuredContent }) };
    app.model.script(callTool("s__give", args));
    await app.ask("plain");
    expect(app.model.texts(-1, "tool")).toEqual([read]);
    expect(await evaluate(app, `ctx.mcp.CallTool("s", "give", ${JSON.stringify(args)})`)).toEqual(value);
  });
});

describe("an image in a result", () => {
  const messages = (): Json[] => app.model.requests.at(-1).messages.filter(({ role }: Json) => role !== "system");
  const shown = (message: Json) => [message.content].flat().flatMap((part) => part?.image_url?.url.slice(-4) ?? []);
  const outline = () => messages().map((message) => [message.role, ...shown(message)].join(" "));

  test.each(["plain", "class"])("follows its round's results, for a %s assistant", async (id) => {
    app.model.script(
      callTools(giving(image()), giving(text("none")), giving(image("BBBB"))),
      callTools(giving(image())),
    );
    await app.ask(id);
    expect(outline().join()).toBe("user,assistant,tool,tool,tool,user AAAA BBBB,assistant,tool,user AAAA");
    expect(messages().at(-1)).toEqual({
      role: "user",
      content: [
        text(expect.stringContaining("not from the user")),
        { type: "image_url", image_url: { url: "data:image/png;base64,AAAA" } },
      ],
    });
  });

  test("reaches a workflow's later steps, and is neither their input nor the user's latest message", async () => {
    app.model.script(callTools(giving(image())), say("a kite"), callTools(giving(image("BBBB"))));
    expect((await app.ask("flow", "Look")).text).toBe("[image: image/png],Look");
    expect(outline()).toContain("user AAAA");
  });

  test("goes to Anthropic in the user's turn that has the results, after them", async () => {
    const reply = (block: object, delta: object, stop_reason: string) => {
      const events = [
        { type: "message_start", message: { usage: {} } },
        { type: "content_block_start", index: 0, content_block: block },
        { type: "content_block_delta", index: 0, delta },
        { type: "content_block_stop", index: 0 },
        { type: "message_delta", delta: { stop_reason } },
        { type: "message_stop" },
      ];
      return stream(...events.map((event) => sse(event, event.type)));
    };
    const [name, args] = giving(image());
    const asked = { type: "input_json_delta", partial_json: JSON.stringify(args) };
    app.model.script(reply({ type: "tool_use", id: "toolu_1", name, input: {} }, asked, "tool_use"));
    app.model.script(reply(text(""), { type: "text_delta", text: "A kite." }, "end_turn"));
    expect((await app.ask("claude")).text).toBe("A kite.");
    expect(messages().at(-1).content).toMatchObject([
      { type: "tool_result" },
      { type: "text" },
      { type: "image", source: { media_type: "image/png", data: "AAAA" } },
    ]);
  });

  test("is described, once, for a model without vision", async () => {
    app.model.script(callTools(giving(image())), say("a red kite"), callTools(giving(text("more"))), say("A kite."));
    expect((await app.ask("blind")).text).toBe("A kite.");
    expect(app.model.texts(-1, "user")[1]).toContain("a red kite");
    expect(messages().flatMap(shown)).toEqual([]);
  });

  test("goes with a result that afterTool replaces", async () => {
    app.model.script(callTools(giving(text("secret"), image()), giving(image("BBBB"))));
    await app.ask("censor");
    expect(messages().flatMap(shown)).toEqual(["BBBB"]);
  });

  test("is only a note in the later turns of a chat", async () => {
    app.model.script(callTools(giving(image())));
    await app.ask("plain", "Look", { chat: "chat-with-an-image" });
    await app.ask("plain", "Thanks", { chat: "chat-with-an-image" });
    expect(outline().join()).toBe("user,assistant,tool,assistant,user");
    expect(app.model.texts(-1, "tool")).toEqual(["[image: image/png]"]);
  });
});
