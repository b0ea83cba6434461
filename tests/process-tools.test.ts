import { describe, expect, test } from "vitest";
import { assistant, callTool, evaluate, evaluator, type Json, processServer, scratch, serveShared } from "./support";

const positional = (...args: unknown[]) => ({
  code: "(...args) => args.map((arg) => (arg?.Send ? 'ctx' : arg))",
  schema: { type: "object", description: "Echoes.", "x-process-args": args },
});
const samples = [1, 2, 3, 4].map((n) => JSON.stringify({ name: `case ${n}`, input: { item: `tea${n}` }, output: n }));

const app = serveShared([
  evaluator(),
  processServer("my_kit.tools", {
    text: `() => "plain words"`,
    nothing: "() => null",
    later: "async ({ n }) => { await new Promise((done) => setTimeout(done, 1)); return [n]; }",
    fail: `() => { throw new Exception("sold out", 409); }`,
    who: `(_, ctx) => { ctx.Send("looking"); return ctx.assistant_id; }`,
    spread: positional("$args.user.name", "$args.missing.deep", "literal", 7, ":arguments"),
    usual: positional(),
  }),
  assistant("kit", { prompt: "Help.", package: { mcp: { servers: ["my_kit.tools"] } } }),
  assistant("shop", {
    prompt: "Sell.",
    package: { mcp: { servers: ["agents.shop.store"] } },
    files: {
      "src/lib/stock.ts": `
        let calls = 0;
        function Count({ item }) { return { item, calls: ++calls }; }
        export const Item = (...args) => ({ args });
        export function Terms(uri) { return "terms at " + uri; }`,
      "mcps/store.mcp.yao": {
        transport: "process",
        tools: { count: "agents.shop.lib.stock.Count" },
        resources: { item: "agents.shop.lib.stock.Item", terms: "agents.shop.lib.stock.Terms" },
        prompts: { pitch: "agents.shop.lib.stock.Terms" },
      },
      "mcps/mapping/store/schemes/count.in.yao": { type: "object", description: "Counts stock." },
      "mcps/mapping/store/schemes/count.jsonl": samples.join("\n"),
      "mcps/mapping/store/resources/item.res.yao": {
        uri: "shop://items/{id}",
        description: "An item",
        mimeType: "application/json",
        "x-process-args": ["$uri.id", ":uri"],
      },
      "mcps/mapping/store/resources/terms.res.yao": { uri: "shop://terms", mimeType: "text/plain" },
      "mcps/mapping/store/prompts/pitch.pmt.yao": {
        description: "A pitch",
        template: "Sell {{item}} to {{who}}.",
        arguments: [{ name: "item", required: true }, { name: "who" }],
      },
    },
  }),
  {
    "scripts/util/Maths.ts": `export function Twice(n) { return n * 2; }\nexport function Fail() { throw new Error("no luck"); }`,
  },
]);
const kit = (tool: string, args = {}) =>
  evaluate(app, `ctx.mcp.CallTool("my_kit.tools", "${tool}", ${JSON.stringify(args)})`);
const store = (method: string, ...args: unknown[]) =>
  evaluate(app, `ctx.mcp.${method}("agents.shop.store", ...${JSON.stringify(args)})`);

describe("a tool", () => {
  test.each([
    ["text", "plain words"],
    ["nothing", ""],
    ["later", "[1]"],
    ["fail", expect.stringContaining("sold out")],
  ])("the model reads what %s gives", async (tool, text) => {
    app.model.script(callTool(`my_kit_tools__${tool}`, { n: 1 }));
    await app.ask("kit");
    expect(app.model.texts(-1, "tool")).toEqual([text]);
  });

  test("gets the calling run's ctx", async () => {
    app.model.script(callTool("my_kit_tools__who"));
    expect((await app.ask("kit")).text).toBe("looking\n\nok");
    expect(app.model.texts(-1, "tool")).toEqual(["kit"]);
  });

  test("x-process-args places the arguments, and is kept from the model", async () => {
    const args = { user: { name: "Ann" } };
    expect(await kit("spread", args)).toEqual(["Ann", null, "literal", 7, args, "ctx"]);
    expect(await kit("usual", args)).toEqual([args, "ctx"]);
    await app.ask("kit");
    const spread = app.model.requests[0].tools.find((tool: Json) => tool.function.name.endsWith("spread"));
    expect(spread.function.description).toBe("Echoes.");
    expect(spread.function.parameters).not.toHaveProperty("x-process-args");
  });

  test("its module starts afresh for each request", async () => {
    for (const item of ["tea", "jam"]) expect(await store("CallTool", "count", { item })).toEqual({ item, calls: 1 });
  });

  test("up to three of its samples follow the prompts", async () => {
    await app.ask("shop");
    const [prompt, shown] = app.model.texts(-1, "system");
    expect([prompt, shown.match(/tea\d/g)]).toEqual(["Sell.", ["tea1", "tea2", "tea3"]]);
  });
});

describe("ctx.mcp", () => {
  test("lists tools and samples", async () => {
    expect(await store("ListTools")).toMatchObject({
      tools: [{ name: "count", description: "Counts stock.", inputSchema: { type: "object" } }],
    });
    expect(await store("ListSamples", "tool", "count")).toMatchObject({ total: 4, samples: { length: 4 } });
    expect(await store("GetSample", "tool", "count", 1)).toMatchObject({
      index: 1,
      name: "case 2",
      item_name: "count",
      input: { item: "tea2" },
      output: 2,
    });
  });

  test("lists and reads resources, with the parameters of their URIs", async () => {
    expect((await store("ListResources")).resources).toContainEqual({
      uri: "shop://items/{id}",
      name: "item",
      description: "An item",
      mimeType: "application/json",
    });
    expect(await store("ReadResource", "shop://terms")).toEqual({
      contents: [{ uri: "shop://terms", mimeType: "text/plain", text: "terms at shop://terms" }],
    });
    const [item] = (await store("ReadResource", "shop://items/42")).contents;
    expect(JSON.parse(item.text)).toEqual({ args: ["42", "shop://items/42"] });
  });

  test("fills in a prompt once, so that an argument is never read as a template", async () => {
    expect((await store("ListPrompts")).prompts).toMatchObject([
      { name: "pitch", arguments: [{ name: "item" }, { name: "who" }] },
    ]);
    expect(await store("GetPrompt", "pitch", { item: "{{who}}", who: "Ann" })).toEqual({
      description: "A pitch",
      messages: [{ role: "user", content: { type: "text", text: "Sell {{who}} to Ann." } }],
    });
  });

  test("throws for an unknown name", async () => {
    for (const method of ["CallTool", "ReadResource", "GetPrompt"])
      await expect(store(method, "absent")).rejects.toThrow("absent");
    await expect(evaluate(app, `ctx.mcp.ListTools("absent")`)).rejects.toThrow(/absent.*my_kit\.tools/);
  });
});

describe("Process", () => {
  test("calls scripts and assistants' files, where only the function's letter case matters", async () => {
    const calls = `[Process("scripts.util.maths.Twice", 21), Process("agents.shop.lib.stock.Item", 1, { a: null })]`;
    expect(await evaluate(app, calls)).toEqual([42, { args: [1, { a: null }] }]);
  });

  test.each([
    ["scripts.util.maths.Fail", "no luck"],
    ["scripts.util.maths.twice", "twice"],
    ["scripts.absent.Run", "absent"],
    ["models.user.Find", "models.user.Find"],
  ])("%s throws", async (name, cause) => {
    await expect(evaluate(app, `Process("${name}")`)).rejects.toThrow(cause);
  });

  test("text.ExtractJSON finds the data in a model's answer", async () => {
    const answers = ['Here:\n```json\n{"a": 1}\n```', 'so {"a": [2]} it is', "```yaml\na: 3\n```", "no data"];
    const found = await evaluate(app, `${JSON.stringify(answers)}.map((text) => Process("text.ExtractJSON", text))`);
    expect(found).toEqual([{ a: 1 }, { a: [2] }, { a: 3 }, null]);
  });
});

test("check reports a tool without a schema file, and one with an invalid schema", async () => {
  const broken = await scratch([
    processServer("invalid", { run: { code: "() => 1", schema: { type: "thing" } } }),
    { "mcps/bare.mcp.yao": { transport: "process", tools: { find: "scripts.invalid.run" } } },
  ]);
  const { code, output } = await broken.cli(["check"]);
  expect(code).toBe(1);
  for (const file of ["find.in.yao", "run.in.yao"]) expect(output).toContain(file);
});
