import { describe, expect, test } from "vitest";
import {
  approvalsOf,
  assistant,
  callTool,
  callTools,
  decide,
  type Files,
  type Json,
  processServer,
  say,
  scratch,
  serve,
  stub,
} from "./support";

/** The source begins on line 3. */
function withTools(id: string, source: string, own: Record<string, unknown> = {}, files: Files = {}): Files {
  const hooks = `import { Agent, FatalToolError, Workflow, tool } from "@yao/runtime";\nimport { z } from "zod";\n${source}`;
  return assistant(id, { hooks, package: own, files: { "src/a.md": "Base", ...files } });
}

const STOCK = `export const stock = tool({
  description: "Counts an item",
  schema: z.object({ item: z.string() }),
  execute: ({ item }, ctx) => ({ left: item.length, visits: ctx.memory.user.Incr("visits") }),
});`;

const plain = (execute = '() => "done"', more = "") =>
  `tool({ description: "d", schema: z.object({}), execute: ${execute}, ${more} })`;

test("an exported tool gives its assistant a model step, and is offered under the export's name", async () => {
  const app = await serve(withTools("a", `${STOCK}\nexport const other = { description: "d", execute() {} };`), {
    replies: [callTools(["stock", { item: "tea" }], ["stock", { item: 3 }]), say("Three.")],
  });

  expect((await app.ask("a")).text).toBe("Three.");
  expect(app.model.requests[0].tools).toMatchObject([
    { function: { name: "stock", description: "Counts an item", parameters: { required: ["item"] } } },
  ]);
  expect(app.model.texts(-1, "tool")).toEqual([
    '{"left":3,"visits":1}',
    expect.stringMatching(/^Error: invalid arguments for stock: item: /),
  ]);
});

test("the script is run once to learn its tools, and not at all if it has none", async () => {
  const app = await serve([
    withTools("a", `log.Info("a was evaluated"); ${STOCK}`),
    assistant("b", {
      hooks: `import { log } from "@yao/runtime"; const tool = { role: "tool" }; log.Info("b was evaluated", tool);`,
    }),
    assistant("last", { hooks: `export const Create = () => void log.Info("the end");` }),
  ]);

  await app.ask("a");
  await app.ask("last");
  expect((await app.logged("the end")).match(/\w was evaluated/g)).toEqual(["a was evaluated"]);
  expect(app.model.tools()).toEqual(["stock"]);
});

test.each([
  [
    "a re-export",
    `export { one as found } from "./lib";`,
    `import { tool } from "@yao/runtime"; export const one = MADE;`,
  ],
  ["export *", `export * from "./lib";`, `import { tool } from "@thenajs/core"; export const found = MADE;`],
  [
    "a helper function",
    `import { make } from "./lib"; export const found = make();`,
    `import { tool } from "@yao/runtime"; export const make = () => MADE;`,
  ],
  ["an alias", `import { tool as t } from "@yao/runtime"; const tool = t; export const found = MADE;`, ""],
  ["a namespace", `import * as yao from "@yao/runtime"; export const found = yao.MADE;`, ""],
  ["the app's own module", `import { tool } from "./lib"; export const found = MADE;`, `export * from "@yao/runtime";`],
  ["require", `const { tool } = require("@yao/runtime"); exports.found = MADE;`, ""],
  ["a name of its own", `import { tool } from "@yao/runtime"; export const a = { ...MADE, name: "found" };`, ""],
])("a tool is found through %s", async (_, index, lib) => {
  const made = 'tool({ description: "d", schema: { type: "object" }, execute: () => "done" })';
  const files = { "src/lib.ts": lib.replace("MADE", made) };
  const app = await serve(assistant("a", { hooks: index.replace("MADE", made), files }), {
    replies: [callTool("found")],
  });

  await app.ask("a");
  expect([app.model.tools(), app.model.texts(-1, "tool")]).toEqual([["found"], ["done"]]);
});

test("execute gets zod's output, with each transform applied once, and hooks see what JSON can carry of it", async () => {
  const source = `
    const echo = (schema) => tool({ description: "d", schema, execute: async (args) => args });
    export const filled = echo(z.object({ city: z.string().trim(), days: z.number().default(3) }));
    export const doubled = echo(z.object({ n: z.number().transform((n) => n * 2) }));
    export const mapped = tool({
      description: "d",
      schema: z.object({ ages: z.record(z.string(), z.number()).transform((ages) => new Map(Object.entries(ages))) }),
      execute: ({ ages }) => ages.get("ann"),
    });
    export const refined = echo(z.object({ n: z.number().refine(async (n) => n % 2 === 0, "must be even") }));
    export const afterTool = ({ args, output }) => JSON.stringify(args) + " gave " + output;`;
  const calls = callTools(
    ["filled", { city: " Oslo ", days: null }],
    ["doubled", { n: 2 }],
    ["mapped", { ages: { ann: 30 } }],
    ["refined", { n: 1 }],
  );
  const app = await serve(withTools("a", source), { replies: [calls] });

  await app.ask("a");
  expect(app.model.texts(-1, "tool")).toEqual([
    '{"city":"Oslo","days":3} gave {"city":"Oslo","days":3}',
    '{"n":2} gave {"n":4}',
    '{"ages":{"ann":30}} gave 30',
    "Error: invalid arguments for refined: n: must be even",
  ]);
});

test("a schema that cannot write its own JSON Schema, as zod/mini's cannot, is converted by our zod", async () => {
  const source = `const schema = z.object({ n: z.number() });
    Object.defineProperty(schema, "toJSONSchema", { value: undefined });
    export const count = tool({ description: "d", schema, execute: () => 1 });`;
  const app = await serve(withTools("a", source));
  await app.ask("a");
  expect(app.model.requests[0].tools[0].function.parameters.required).toEqual(["n"]);
});

test("beforeTool judges what execute will get, and only a field that it changes is parsed again", async () => {
  const source = `
    const schema = z.object({
      cents: z.string().transform((text) => Number(text.replace(",", ""))),
      fee: z.number().default(9), note: z.string().nullish().transform((text) => text?.trim()) });
    export const pay = tool({ description: "d", schema, execute: (args) => args });
    export function beforeTool({ args }) {
      if (args.cents + args.fee > 5000) throw new Error("too much: " + JSON.stringify(args));
      return { args: { ...args, note: " seen " } };
    }`;
  const app = await serve(withTools("a", source), {
    replies: [callTools(["pay", { cents: "4,995", note: null }], ["pay", { cents: "1,000" }])],
  });

  await app.ask("a");
  expect(app.model.texts(-1, "tool")).toEqual([
    expect.stringContaining('too much: {"cents":4995,"fee":9}'),
    '{"cents":1000,"fee":9,"note":"seen"}',
  ]);
});

test("check names a tool with two names, a schema of bare fields and a forgotten import or export", async () => {
  const made = (schema: string) =>
    `export const pay = tool({ description: "d", schema: ${schema}, execute: () => 1 });`;
  const app = await scratch([
    withTools("twins", `${made("z.object({})")} export { pay as refund };`),
    withTools("bare", made('{ item: { type: "string" } }')),
    assistant("stray", {
      hooks: "import './tools';",
      files: { "src/tools.ts": `import { tool } from "@yao/runtime"; ${made("{}")}` },
    }),
    assistant("forgot", { hooks: made("{}") }),
  ]);
  const { stdout } = await app.cli(["check"]);
  for (const words of [
    '"pay" and "refund" are the same',
    "lists only fields",
    "tool is not defined",
    "export it from src/index.ts too",
  ]) {
    expect(stdout).toContain(words);
  }
});

test("a JSON Schema is checked, and so are the arguments that beforeTool returns", async () => {
  const source = `
    const schema = { type: "object", properties: { n: { type: "integer" } }, required: ["n"] };
    export const count = tool({ description: "d", schema, execute: ({ n }) => n });
    export const beforeTool = ({ args }) => ({ args: { n: args.n / 2 } });`;
  const app = await serve(withTools("a", source), {
    replies: [callTools(["count", { n: 4 }], ["count", { n: 3 }], ["count", {}])],
  });

  await app.ask("a");
  expect(app.model.texts(-1, "tool")).toEqual([
    "2",
    expect.stringContaining("1.5"),
    expect.stringContaining("required"),
  ]);
});

test("any value is a result, a throw is one for the model, and a FatalToolError ends the run", async () => {
  const results = [
    ["null", ""],
    ["false", "false"],
    ["[1]", "[1]"],
    ['({ title: "T", content: "C" })', '{"title":"T","content":"C"}'],
    ['({ content: "sold out", isError: true })', "Error: sold out"],
    ['{ throw new Error("no such shelf"); }', "Error: no such shelf"],
  ];
  const source = results.map(([body], at) => `export const t${at} = ${plain(`() => ${body}`)};`).join("\n");
  const fatal = `export const fatal = ${plain('() => { throw new FatalToolError("the till is gone"); }')};`;
  const app = await serve(withTools("a", source + fatal), {
    replies: [callTools(...results.map((_, at): [string, object] => [`t${at}`, {}])), say("ok"), callTool("fatal")],
  });

  await app.ask("a");
  expect(app.model.texts(-1, "tool")).toEqual(results.map(([, text]) => text));
  await app.logged("assistants/a/src/index.ts:8:");
  expect((await app.ask("a")).error).toBe("the tool fatal of a: the till is gone");
});

test.each([
  ["its own approval", "approval: true", {}],
  ["package.yao", "", { approval: { tools: ["pay"] } }],
])("a run that %s pauses goes on after a restart", async (_, approval, own) => {
  const source = `export const pay = tool({
    description: "d", schema: z.object({ dollars: z.number().transform((dollars) => dollars * 100) }), ${approval}
    ${approval && ","} execute: ({ dollars }) => "paid " + dollars });`;
  const app = await serve(withTools("a", source, own), { replies: [callTool("pay", { dollars: 5 }), say("Paid.")] });

  const [asked] = approvalsOf(await app.ask("a"));
  expect(asked).toMatchObject({ tool: "pay", arguments: { dollars: 5 } });
  await app.stop("SIGKILL");
  await app.start();
  expect((await decide(app, asked, { approved: true, arguments: { dollars: "six" } })).status).toBe(400);
  expect((await decide(app, asked, { approved: true, arguments: { dollars: 6 } })).text).toBe("Paid.");
  expect(app.model.texts(-1, "tool")).toEqual(["paid 600"]);
});

test("a call is traced, and a replay does not make it again", async () => {
  const service = await stub(() => "charged");
  const source = `export const charge = ${plain(`() => http.Post("${service.url}", {}).data`)};`;
  const app = await serve(withTools("a", source, { permissions: { net: [service.host] } }), {
    args: ["--dev"],
    replies: [callTool("charge"), say("Done.")],
  });

  const id = (await app.ask("a")).headers.get("x-request-id");
  await expect.poll(async () => (await app.get(`/v1/runs/${id}`)).status).toBe(200);
  const { spans } = (await app.get(`/v1/runs/${id}`)).json;
  expect(spans.filter((span: Json) => span.kind === "tool")).toMatchObject([{ name: "charge", output: "charged" }]);
  const replayed = await app.cli(["replay", String(id)]);
  expect(replayed.code, replayed.output).toBe(0);
  expect([service.received.length, app.model.requests.length]).toEqual([1, 2]);
});

test("a client sees a call unless expose_tools is false", async () => {
  const app = await serve([withTools("shown", STOCK), withTools("hidden", STOCK, { expose_tools: false })]);
  const seesCall = async (id: string) => {
    app.model.script(callTool("stock", { item: "tea" }), say("ok"));
    return (await app.frames(id)).some((frame) => frame.type === "tool_call");
  };

  expect([await seesCall("shown"), await seesCall("hidden")]).toEqual([true, false]);
});

test("it runs for a client of Responses too", async () => {
  const app = await serve(withTools("a", STOCK), { replies: [callTool("stock", { item: "tea" }), say("Three.")] });

  const { json } = await app.post("/v1/responses", { model: "a", input: "Any tea?" });
  expect([json.output.at(-1).content[0].text, app.model.texts(-1, "tool")]).toEqual([
    "Three.",
    ['{"left":3,"visits":1}'],
  ]);
});

test("a package can make one", async () => {
  const kit = `const { tool } = require("@yao/runtime");
    exports.kit = tool({ description: "d", schema: { type: "object" }, execute: () => "done" });`;
  const files = [assistant("a", { hooks: 'export { kit } from "kit";' }), { "node_modules/kit/index.js": kit }];
  const app = await serve(files, { replies: [callTool("kit")] });

  await app.ask("a");
  expect(app.model.texts(-1, "tool")).toEqual(["done"]);
});

test("an approval is not passed on to a server's tool of the same name", async () => {
  const own = withTools("a", `export const pay = ${plain(undefined, "approval: true")};`, {
    mcp: { servers: ["bank"] },
  });
  const app = await serve([own, processServer("bank", { pay: '() => "paid"' })], { replies: [callTool("bank__pay")] });

  expect((await app.ask("a")).text).toBe("ok");
  expect([app.model.tools(), app.model.texts(-1, "tool")]).toEqual([["pay", "bank__pay"], ["paid"]]);
});

test("a reload learns the tools again, and keeps the last good ones if it cannot", async () => {
  const app = await serve(withTools("a", STOCK), { args: ["--dev"] });
  const offered = async () => (await app.ask("a")) && app.model.tools();

  app.write(withTools("a", `export const fresh = ${plain()};`));
  await expect.poll(offered).toEqual(["fresh"]);
  app.write(withTools("a", `export default ${plain()};`));
  await app.logged("a default export has no name");
  expect(await offered()).toEqual(["fresh"]);
});

describe("in a class agent", () => {
  test("a listed tool keeps its blocking ctx, and passes the class's hooks", async () => {
    const source = `${STOCK}
      @Agent({ prompt: "./a.md", tools: [stock] })
      export class A { beforeTool({ args }) { return { args: { item: args.item + "pot" } }; } }`;
    const app = await serve(withTools("a", source), { replies: [callTool("stock", { item: "tea" })] });

    await app.ask("a");
    expect([app.model.tools(), app.model.texts(-1, "tool")]).toEqual([["stock"], ['{"left":6,"visits":1}']]);
  });

  test("a listed tool is for those that list it, and one that none lists is for all", async () => {
    const lib = `import { tool } from "@yao/runtime"; import { z } from "zod"; export const imported = ${plain()};`;
    const source = `import { imported } from "./lib"; ${STOCK}
      export const common = ${plain()};
      @Agent({ prompt: "./a.md", tools: [stock, imported, ${plain(undefined, 'name: "inline"')}] }) class First {}
      @Agent({ prompt: "./a.md" }) class Second {}
      @Workflow({ steps: [First, Second] }) export class Both {}`;
    const app = await serve(withTools("a", source, {}, { "src/lib.ts": lib }), {
      replies: [callTools(["imported", {}], ["inline", {}], ["common", {}]), say("All done.")],
    });

    expect((await app.ask("a")).text).toBe("All done.");
    expect([app.model.tools(0), app.model.tools(1)]).toEqual([["stock", "imported", "inline", "common"], ["common"]]);
    expect(app.model.texts(-1, "tool")).toEqual(["done", "done", "done"]);
  });

  test("a listed tool waits for its approval", async () => {
    const source = `export const pay = ${plain(undefined, 'approval: { reason: "money" }')};
      @Agent({ prompt: "./a.md", tools: [pay] }) export class A {}`;
    const app = await serve(withTools("a", source), { replies: [callTool("pay"), say("Paid.")] });

    const [asked] = approvalsOf(await app.ask("a"));
    expect([asked.reason, app.model.requests.length]).toEqual(["money", 1]);
    expect([(await decide(app, asked)).text, app.model.texts(-1, "tool")]).toEqual(["Paid.", ["done"]]);
  });

  test("provider.chat runs one", async () => {
    const source = `${STOCK}
      @Agent({ prompt: "./a.md" })
      export class A {
        async run(content) {
          return (await this.provider.chat({ messages: [{ role: "user", content }], tools: [stock] })).tool.content;
        }
      }`;
    const app = await serve(withTools("a", source), { replies: [callTool("stock", { item: "tea" })] });

    expect((await app.ask("a")).text).toBe('{"left":3,"visits":1}');
  });
});

test("a mistake is reported at load, at the line that made the tool", async () => {
  const mistakes: [source: string, message: string, own?: Record<string, unknown>][] = [
    ["export const t = tool();", "tool() takes { description, schema, execute }, not undefined"],
    ['export const t = tool({ description: "d", execute() {} });', "a tool has no schema"],
    ['export const t = tool({ description: "d", schema: z.object({}) });', "a tool needs an execute function"],
    ["export const t = tool({ parameters: z.object({}), execute() {} });", 'the unknown key "parameters"'],
    ["export const t = tool({ schema: { n: z.number() }, execute() {} });", "must be wrapped in z.object"],
    ["export const t = tool({ schema: z.string(), execute() {} });", "must be an object's"],
    ["export const t = tool({ schema: { required: 3 }, execute() {} });", 'the tool "t" has an invalid JSON Schema'],
    [`export const t = ${plain(undefined, "needsApproval: true")};`, 'did you mean "approval"'],
    [`export default ${plain()};`, "a default export has no name"],
    [`export const $t = ${plain()};`, `"$t" cannot be a tool's name`],
    [`export const onError = ${plain()};`, "onError is a hook's name"],
    [`export const t = ${plain()}, u = ${plain(undefined, 'name: "t"')};`, 'two tools are named "t"'],
    [`export const tools = { t: ${plain()} };`, 'a tool inside the export "tools" is not offered'],
    [`@Agent({ prompt: "./a.md", tools: [${plain()}] }) export class A {}`, "a tool has no name"],
    [`export const t = ${plain()};`, "is in `options.tools`", { options: { tools: [{ function: { name: "t" } }] } }],
  ];
  const app = await scratch([
    ...mistakes.map(([source, , own], at) => withTools(`m${at}`, source, own)),
    withTools("unguarded", STOCK, { approval: { tools: ["stok"] } }),
    withTools("forgetful", `const t = ${plain()};`),
  ]);

  const { stdout } = await app.cli(["check"]);
  const about = (id: string) => stdout.split("\n").filter((line) => line.includes(`assistants/${id}/`));
  mistakes.forEach(([, message], at) => {
    expect(about(`m${at}`)).toEqual([expect.stringMatching(/src\/index\.ts:3:\d+: error/)]);
    expect(about(`m${at}`)[0]).toContain(message);
  });
  expect(about("unguarded")).toEqual([expect.stringMatching(/package\.yao.*error.*did you mean "stock"/)]);
  expect(about("forgetful")).toEqual([expect.stringMatching(/:3:7: warning: the tool "t" is not offered.*`export`/)]);
});
