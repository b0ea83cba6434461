import { describe, expect, test } from "vitest";
import { type App, assistant, callTool, classAgent, mirrorServer, processServer, serveShared } from "./support";

/** What an echoing tool got, or else the error that the model read. */
async function received(app: App, id: string, tool: string, args: object | string): Promise<unknown> {
  app.model.script(callTool(tool, args));
  await app.ask(id);
  const result = app.model.texts(-1, "tool")[0] as string;
  return result.startsWith("{") ? JSON.parse(result) : result;
}

const text = { type: "string" };
const list = { type: "array", items: { type: "integer" } };
const object = (properties: object, ...required: string[]) => ({ type: "object", properties, required });
const row = object({ name: text, tags: list }, "name");
const ROW = { $ref: "#/$defs/a%20row" };
const invalid = expect.stringContaining("invalid arguments");

/** The schema of the argument `v`, what the model sends for it, and what the tool gets. */
const CASES: Record<string, [schema: object, sent: unknown, got: unknown]> = {
  nullable: [{ ...text, nullable: true }, null, null],
  nullable_enum: [{ type: "array", items: { ...text, enum: ["a"], nullable: true } }, ["a", null], ["a", null]],
  nullable_reference: [{ type: "array", items: { allOf: [ROW], nullable: true } }, [null], [null]],
  nullable_choice: [{ oneOf: [text, list], nullable: true }, null, null],
  nullable_still_checked: [{ ...ROW, nullable: true }, { name: 1 }, invalid],
  nullable_and_text: [{ ...ROW, nullable: true }, '{"name":"a"}', { name: "a" }],
  named_nullable: [object({ nullable: true, n: text }), null, undefined],
  optional_null: [text, null, undefined],
  required_null: [row, { name: null }, expect.stringContaining("/v/name: null is not")],
  null_in_a_list: [list, [1, null], invalid],
  list_as_text: [list, " [1, 2]", [1, 2]],
  wrong_kind_as_text: [list, "{}", invalid],
  number_as_text: [{ type: "integer" }, "1", invalid],
  text_within_text: [{ type: "array", items: ROW }, '[{"name":"[1]","tags":"[1]"}]', [{ name: "[1]", tags: [1] }]],
  optional_union: [{ anyOf: [ROW, { type: "null" }] }, { name: "a", tags: null }, { name: "a" }],
  valid_beside_a_slip: [
    object({ a: { anyOf: [list, text] }, b: { type: ["string", "null"] }, c: list }),
    { a: "[1]", b: null, c: "[1]", d: null },
    { a: "[1]", b: null, c: [1], d: null },
  ],
  the_branch_that_fits: [
    { oneOf: [object({ kind: { const: 1 }, x: list }), object({ kind: { const: 2 }, x: text, y: text })] },
    { kind: 2, x: "[1]", y: null },
    { kind: 2, x: "[1]" },
  ],
  tuple: [{ type: "array", prefixItems: [text, list], items: ROW }, ["[1]", "[1]"], ["[1]", [1]]],
  map: [{ type: "object", additionalProperties: list }, { "a/b": "[1]", c: null }, { "a/b": [1] }],
  recursive: [{ $ref: "#" }, { v: '{"v":null}' }, { v: {} }],
};

describe("a JSON Schema", () => {
  const servers = Object.entries(CASES).map(([id, [v]]) => ({
    ...processServer(id, { echo: { code: "(args) => args", schema: { ...object({ v }), $defs: { "a row": row } } } }),
    ...assistant(id, { prompt: "Help.", package: { mcp: { servers: [id] } } }),
  }));
  const app = serveShared(servers);

  test.each(Object.entries(CASES))("%s", async (id, [, sent, got]) => {
    const result = await received(app, id, `${id}__echo`, { v: sent });
    expect(typeof result === "string" ? result : (result as { v: unknown }).v).toEqual(got);
  });

  test("all of the arguments may come as text", async () => {
    expect(await received(app, "tuple", "tuple__echo", JSON.stringify('{"v":["a"]}'))).toEqual({ v: ["a"] });
  });
});

describe("a zod schema", () => {
  const source = `
    const schema = z.object({
      limit: z.number().default(5),
      note: z.string().nullable().optional(),
      either: z.union([z.array(z.number()), z.string()]).optional(),
      rows: z.array(z.object({ ids: z.array(z.number()), tag: z.enum(["a"]).optional() }).nullable()).optional(),
    });
    @Agent({ prompt: "./prompt.md", tools: [{ name: "echo", description: "", schema, execute: (args) => args }] })
    export class A { beforeTool({ args }) { if (args.rows?.[0].ids[0] === 13) return false; } }`;
  const app = serveShared(classAgent("a", source));

  test("has the same slips corrected, and what is valid left alone", async () => {
    const sent = { limit: null, note: null, either: "[1]", rows: [{ ids: "[1]", tag: null, extra: 1 }, null] };
    expect(await received(app, "a", "echo", sent)).toEqual({ ...sent, limit: 5, rows: [{ ids: [1] }, null] });
    expect(await received(app, "a", "echo", { rows: [{ ids: null }] })).toContain("rows.0.ids");
  });

  test("a guard sees the corrected arguments", async () => {
    expect(await received(app, "a", "echo", { rows: '[{"ids":[13]}]' })).toContain("refused");
  });
});

describe("a long number keeps its digits past beforeTool", () => {
  const [A, B, WIDE] = ["1234567890123456789", "1234567890123456790", "-98765432109876543210.123456789"];
  const sent = `{"id":${A},"rows":[{"id":${A},"n":1},{"id":${B},"n":2}],"deep":{"ids":[${B},${A},${WIDE}]}}`;
  const HOOKS = {
    nothing: ["", sent],
    in_place: ["call.args.rows[0].n = 3;", sent.replace('"n":1', '"n":3')],
    copy: ["return { args: { ...structuredClone(call.args), by: 'me' } };", sent.replace(/}$/, ',"by":"me"}')],
    filtered: ["return { args: { rows: call.args.rows.slice(1) } };", `{"rows":[{"id":${B},"n":2}]}`],
    moved: ["return { args: { id: 7, last: call.args.deep.ids[2] } };", `{"id":7,"last":${WIDE}}`],
  };
  const mcp = { servers: ["s"] };
  const agents = Object.entries(HOOKS).flatMap(([id, [body]]) => [
    assistant(`function_${id}`, { hooks: `export function beforeTool(call) { ${body} }`, package: { mcp } }),
    classAgent(`method_${id}`, `@Agent({ prompt: "./prompt.md" }) export class A { beforeTool(call) { ${body} } }`, {
      mcp,
    }),
  ]);
  const app = serveShared([{ "mcps/s.mcp.yao": mirrorServer() }, ...agents]);

  test.each(Object.entries(HOOKS))("%s", async (id, [, got]) => {
    for (const kind of ["function", "method"]) {
      expect(await received(app, `${kind}_${id}`, "s__request", sent)).toContain(`"arguments":${got}`);
      expect(app.model.requests.at(-1).messages.at(-2).tool_calls[0].function.arguments).toBe(sent);
    }
  });
});
