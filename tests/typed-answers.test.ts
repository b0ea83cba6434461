import { describe, expect, test } from "vitest";
import {
  assistant,
  classAgent,
  connector,
  delta,
  finish,
  type Json,
  type ModelReply,
  refuse,
  say,
  scratch,
  serve,
  serveShared,
  sse,
  stream,
  USAGE,
} from "./support";

/** The user's message is the source of the arguments after the messages. */
const ASKER = `import { z } from "zod";
  export function Next(ctx, { messages }) {
    const [connector, ...rest] = new Function("z", "return [" + messages[0].content + "]")(z);
    return { data: ctx.llm.Object(connector, [{ role: "user", content: "Rate it" }], ...rest) };
  }`;

const STARS = "z.object({ stars: z.number().max(5) })";

const app = serveShared([
  assistant("a", { hooks: ASKER }),
  connector("responses", { api: "responses" }),
  connector("claude", {}, "anthropic"),
]);

async function ask(args: string, replies: (string | ModelReply)[], on = "mock"): Promise<Json> {
  app.model.script(...replies.map((reply) => (typeof reply === "string" ? say(reply) : reply)));
  const reply = await app.ask("a", `"${on}", ${args}`);
  expect([reply.error, reply.text]).toEqual([undefined, ""]);
  return reply.next;
}

const format = () => app.model.requests.at(-1).response_format.json_schema;

function claude(text: string) {
  const events = [
    { type: "message_start", message: { id: "m", model: "claude", usage: { input_tokens: 1, output_tokens: 1 } } },
    { type: "content_block_start", index: 0, content_block: { type: "text", text: "" } },
    { type: "content_block_delta", index: 0, delta: { type: "text_delta", text } },
    { type: "message_delta", delta: { stop_reason: "end_turn" }, usage: { output_tokens: 1 } },
    { type: "message_stop" },
  ];
  return stream(...events.map((event) => sse(event, event.type)));
}

test.each([
  ["bare", '{"stars": 4}'],
  ["in a fence", '```json\n{"stars": 4}\n```'],
  ["in a fence with CRLF", 'Here:\r\n```\r\n{"stars": 4}\r\n```'],
  ["among prose", 'I give it {"stars": 4}, I think.'],
  ["after reasoning", '<think>Not {"stars": 1}.</think>{"stars": 4}'],
])("an answer is read %s", async (_, text) => {
  expect(await ask(`${STARS}, { temperature: 0 }`, [text])).toEqual({ value: { stars: 4 } });
  expect(app.model.requests).toMatchObject([{ temperature: 0, response_format: { type: "json_schema" } }]);
});

test.each([
  ["zod", STARS],
  ["a JSON Schema", '{ type: "object", properties: { stars: { type: "number", maximum: 5 } }, required: ["stars"] }'],
])("an answer that %s refuses is asked for once more, with the reason", async (_, schema) => {
  expect(await ask(schema, ['{"stars": 9}', '{"stars": 4}'])).toEqual({ value: { stars: 4 } });
  expect(app.model.texts()).toEqual(["Rate it", '{"stars": 9}', expect.stringMatching(/stars: .*5/)]);

  expect(await ask(schema, ["Nice!", '{"stars": 9}'])).toEqual({ error: expect.stringMatching(/second.*stars/) });
  expect(app.model.requests).toHaveLength(4);
});

test.each([
  ["two values", "From source [1], the list is [5, 6]"],
  ["two fences", "```json\n[1]\n```\nor\n```json\n[2]\n```"],
  ["a piece of a broken value", 'Here: {"list": [1]'],
])("%s is no answer", async (_, text) => {
  expect(await ask("z.array(z.number())", [text, "[7]"])).toEqual({ value: [7] });
});

test("the value is zod's output", async () => {
  const schema = `z.object({
    n: z.number().transform((n) => n * 2), unit: z.string().default("kg"),
    note: z.string().optional(), owner: z.string().nullable().optional() })`;

  const { value } = await ask(schema, ['{"n": 2, "unit": null, "note": null, "owner": null}']);
  expect(value).toEqual({ n: 4, unit: "kg", owner: null });
  expect(format().schema.properties.note).toEqual({ anyOf: [{ type: "string" }, { type: "null" }] });
});

test.each([
  ["a refusal", stream(delta({ refusal: "I cannot." }), finish()), /refused to answer: I cannot\./],
  ["a filter", stream(finish("content_filter")), /filter/],
  ["the token limit", stream(delta({ content: '{"stars": 4}' }), finish("length")), /cut off.*max_tokens/],
  ["a provider's failure", refuse(400, "no such model"), /no such model/],
])("%s is an error, with no second try", async (_, reply, error) => {
  expect(await ask(STARS, [reply])).toEqual({ error: expect.stringMatching(error) });
  expect(app.model.requests).toHaveLength(1);
});

test("a refinement that would have to wait in a function hook is named", async () => {
  expect((await ask("z.number().refine(async () => true)", ["1"])).error).toContain("async refinement");
});

test("an unknown connector is an error, and what is no schema throws", async () => {
  expect((await ask(STARS, [], "mok")).error).toContain('did you mean "mock"');
  expect((await app.ask("a", '"mock"')).error).toContain("ctx.llm.Object has no schema");
  expect((await app.ask("a", '"mock", { type: "thing" }')).error).toContain("not a valid JSON Schema");
  expect(app.model.requests).toEqual([]);
});

describe("the schema that is sent", () => {
  const KEYWORDS =
    /^(type|title|description|enum|const|format|(exclusiveM|m)(in|ax)imum|multipleOf|m(in|ax)Items|items|anyOf|properties|required|additionalProperties|\$defs|\$ref)$/;

  /** The rules of OpenAI's strict mode. */
  function expectStrict(schema: Json, root: Json): void {
    for (const key of Object.keys(schema)) expect(key).toMatch(KEYWORDS);
    if (schema.$ref) {
      expect(Object.keys(schema)).toEqual(["$ref"]);
      expect(schema.$ref === "#" || schema.$ref.replace("#/$defs/", "") in root.$defs).toBe(true);
      return;
    }
    expect(schema.type ?? schema.anyOf).toBeDefined();
    if (schema.type === "object") {
      expect([schema.required, schema.additionalProperties]).toEqual([Object.keys(schema.properties), false]);
    }
    const inner = [schema.properties, schema.$defs, schema.anyOf].flatMap((group) => Object.values(group ?? {}));
    for (const part of schema.type === "array" ? [...inner, schema.items] : inner) expectStrict(part, root);
  }

  const TREE = "(() => { const T = z.object({ get kids() { return z.array(T); } }); return T; })()";
  const NESTED = "(() => { const L = z.array(z.lazy(() => L)); return L; })()";

  test.each([
    ["z.array(z.string())", '{"value": ["a"]}', ["a"]],
    ["z.array(z.string())", '["a"]', ["a"]],
    ['z.enum(["low", "high"])', '{"value": "low"}', "low"],
    ["z.boolean()", "false", false],
    ["z.object({ value: z.number() })", '{"value": 1}', { value: 1 }],
    [
      'z.discriminatedUnion("k", [z.object({ k: z.literal("a"), n: z.int().optional() }), z.object({ k: z.literal("b") })])',
      '{"value": {"k": "a", "n": null}}',
      { k: "a" },
    ],
    [
      "z.object({ to: z.email(), link: z.url().optional(), code: z.string().min(2).regex(/^(?!x)/) })",
      '{"to": "a@b.example", "link": null, "code": "ab"}',
      { to: "a@b.example", code: "ab" },
    ],
    [TREE, '{"kids": [{"kids": []}]}', { kids: [{ kids: [] }] }],
    [NESTED, '{"value": [[]]}', [[]]],
    ['{ enum: ["a", 1] }', '{"value": 1}', 1],
  ])("for %s is strict", async (schema, text, value) => {
    expect(await ask(schema, [text])).toEqual({ value });
    expect([format().strict, format().schema.type]).toEqual([true, "object"]);
    expectStrict(format().schema, format().schema);
  });

  test("is strict for any nesting of closed shapes, and the nulls that it forces are taken out", async () => {
    let seed = 7;
    const pick = (count: number) => {
      seed = (seed * 48271) % 2147483647;
      return seed % count;
    };
    type Shape = [source: string, written: unknown, meant: unknown];
    const shape = (depth: number): Shape => {
      if (depth === 0) return ["z.string().max(9)", "s", "s"];
      const [source, written, meant] = shape(depth - 1);
      const shapes: Shape[] = [
        [`z.array(${source})`, [written], [meant]],
        [`z.object({ a: ${source}, b: z.int().optional() })`, { a: written, b: null }, { a: meant }],
        [`z.object({ a: ${source}.optional() })`, { a: written }, { a: meant }],
        [`z.union([z.boolean(), ${source}])`, written, meant],
        [`${source}.nullable()`, written, meant],
      ];
      return shapes[pick(shapes.length)];
    };
    for (let round = 0; round < 30; round++) {
      const [source, written, meant] = shape(1 + pick(5));
      const reply = ({ response_format }: Json) =>
        say(JSON.stringify("value" in response_format.json_schema.schema.properties ? { value: written } : written));
      expect(await ask(source, [reply]), source).toEqual({ value: meant });
      expectStrict(format().schema, format().schema);
    }
  });

  test.each([
    ["z.record(z.string(), z.number())", { a: 1 }],
    ['{ allOf: [{ type: "object", required: ["a"] }, { type: "object", required: ["b"] }] }', { a: 1, b: 2 }],
    ["z.object({ extra: z.any() })", { extra: [1] }],
    ["z.object({ pair: z.tuple([z.string(), z.number()]) })", { pair: ["a", 1] }],
  ])("for %s is not strict, and Claude is told it in words", async (schema, value) => {
    expect(await ask(schema, [JSON.stringify(value)])).toEqual({ value });
    expect(format().strict).toBe(false);

    expect(await ask(schema, [claude(JSON.stringify(value))], "claude")).toEqual({ value });
    expect(app.model.requests[1].output_config).toBeUndefined();
    expect(JSON.stringify(app.model.requests[1].system)).toContain("must fit this JSON Schema");
  });

  test("is Claude's output format, unless it is recursive", async () => {
    expect(await ask(STARS, [claude('{"stars": 4}')], "claude")).toEqual({ value: { stars: 4 } });
    await ask(TREE, [claude('{"kids": []}')], "claude");

    const properties = { stars: { type: "number", description: "{maximum: 5}" } };
    const schema = { type: "object", properties, required: ["stars"], additionalProperties: false };
    const sent = app.model.requests.map((request) => request.output_config);
    expect(sent).toEqual([{ format: { type: "json_schema", schema } }, undefined]);
  });

  test("is the text format of Responses", async () => {
    const events = [
      { type: "response.output_text.delta", output_index: 0, delta: '{"stars": 4}' },
      { type: "response.completed", response: { status: "completed", output: [] } },
    ];
    const reply = stream(...events.map((event) => sse(event, event.type)));

    expect(await ask(STARS, [reply], "responses")).toEqual({ value: { stars: 4 } });
    const schema = { required: ["stars"] };
    expect(app.model.requests[0].text.format).toMatchObject({
      type: "json_schema",
      name: "answer",
      strict: true,
      schema,
    });
  });
});

test("in a class agent it gives a promise, and zod may wait", async () => {
  const source = `@Agent({ prompt: "./prompt.md" })
    export class A {
      async run(content, ctx) {
        const schema = z.object({ on: z.iso.date().refine(async (day) => day > "2000").transform((day) => new Date(day)) });
        const answer = ctx.llm.Object("mock", [{ role: "user", content }], schema);
        return [answer instanceof Promise, (await answer).value.on.getUTCFullYear()].join();
      }
    }`;
  const own = await serve(classAgent("a", source), {
    replies: [say('{"on": "1999-01-01"}'), say('{"on": "2031-03-09"}')],
  });

  expect((await own.ask("a")).text).toBe("true,2031");
});

test("the app's rules, usage and replay cover both tries, and the client hears neither", async () => {
  const hooks = `import { z } from "zod";
    export const Create = (ctx, messages) => void ctx.Send(ctx.llm.Object("mock", messages, ${STARS}).value.stars + " stars");`;
  const rules = { "agent/src/index.ts": "export const beforeModel = (call) => ({ ...call, seed: 1 });" };
  const own = await scratch([assistant("a", { hooks }), rules], {
    replies: [say('{"stars": 9}'), say('{"stars": 4}')],
  });
  await own.start(["--dev"]);

  const reply = await own.ask("a");
  expect([reply.text, reply.json.usage.total_tokens]).toEqual(["4 stars", 2 * USAGE.total_tokens]);
  await own.stop();
  const replayed = await own.cli(["replay", "last"]);
  expect(replayed.code, replayed.output).toBe(0);
  expect(own.model.requests.map((request) => request.seed)).toEqual([1, 1]);
});
