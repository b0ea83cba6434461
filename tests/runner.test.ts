import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { type App, assistant, connector, type Files, gate, type Json, say, scratch } from "./support";

const ECHO = "export function Create(ctx: any, messages: any[]) { ctx.Send(messages.at(-1).content); }";

const jsonl = (cases: object[]) => cases.map((each) => `${JSON.stringify(each)}\n`).join("");
const cases = (...list: object[]): Files => ({ "tests/cases.jsonl": jsonl(list) });
const echo = (files: Files) => assistant("echo", { hooks: ECHO, files });

/** Runs `test --json`, and gives each result and each status by its id. */
async function run(app: App, ...args: string[]) {
  const exit = await app.cli(["test", "--json", ...args]);
  const events: Json[] = exit.stdout.split("\n").flatMap((line) => (line ? [JSON.parse(line)] : []));
  const ended = events.filter((event) => event.type === "test_result");
  const results: Record<string, Json> = Object.fromEntries(ended.map((result) => [result.id, result]));
  return { ...exit, events, results, statuses: Object.fromEntries(ended.map(({ id, status }) => [id, status])) };
}

describe("assertions", () => {
  const ORDER = 'Here: ```json\n{"tea": "green", "sizes": [1, 2]}\n```';
  const table: [assertion: object, holds: boolean][] = [
    [{ value: ORDER }, true],
    [{ type: "equals", value: "Here" }, false],
    [{ type: "contains", value: "green" }, true],
    [{ type: "contains", value: "Green" }, false],
    [{ type: "not_contains", value: "black" }, true],
    [{ type: "regex", value: "(?i)^here" }, true],
    [{ type: "json_path", path: "$.sizes[1]", value: 2 }, true],
    [{ type: "json_path", path: "tea", value: ["black", "green"] }, true],
    [{ type: "json_path", path: "$.price", value: null }, true],
    [{ type: "json_path", path: "$.sizes", value: [2, 1] }, false],
    [{ type: "type", value: "string" }, true],
    [{ type: "type", value: "null", on: "next" }, true],
    [{ type: "tool_called", value: "stock" }, false],
    [{ type: "script", script: "scripts.checks.Echoes", value: "green" }, true],
    [{ type: "script", script: "scripts.checks.Echoes", value: "black" }, false],
  ];

  test("each holds or fails, and the other way round under negate", async () => {
    const all = table.flatMap(([assertion, holds], row) => [
      { id: `${row}`, input: ORDER, assert: assertion, holds },
      { id: `not ${row}`, input: ORDER, assert: [{ ...assertion, negate: true }], holds: !holds },
    ]);
    const checks =
      "export const Echoes = (out: string, input: string, word: string) => ({ pass: out === input && out.includes(word) });";
    const app = await scratch([echo(cases(...all)), { "scripts/checks.ts": checks }]);
    const { statuses, code } = await run(app);
    expect(statuses).toEqual(Object.fromEntries(all.map(({ id, holds }) => [id, holds ? "passed" : "failed"])));
    expect(code).toBe(1);
  });

  test("scripted replies drive real tools, with no connector", async () => {
    const replies = [{ tool_calls: [{ name: "shop__stock", arguments: { tea: "sencha", kg: 1 } }] }, "Yes."];
    const check = (id: string, assert: object) => ({ id, input: "Any?", replies, assert });
    const files = cases(
      check("answer", { value: "Yes." }),
      check("called", { type: "tool_called", value: { name: "stock", arguments: { tea: "sencha" } } }),
      check("any of", { type: "tool_called", value: ["order", "shop__stock"] }),
      check("result", { type: "tool_result", value: { tool: "stock", result: { of: "regex:^sen" } } }),
      check("other arguments", { type: "tool_called", value: { name: "stock", arguments: { tea: "mate" } } }),
      check("other result", { type: "tool_result", value: { tool: "stock", result: { left: 4 } } }),
      { id: "too few", input: "Any?", replies: [] },
    );
    const app = await scratch(
      [
        assistant("seller", { prompt: "P", package: { connector: "openai/none", mcp: { servers: ["shop"] } }, files }),
        {
          "mcps/shop.mcp.yao": { transport: "process", tools: { stock: "scripts.shop.Stock" } },
          "mcps/mapping/shop/schemes/stock.in.yao": { type: "object" },
          "scripts/shop.ts": "export const Stock = (args: any) => ({ left: 3, of: args.tea });",
        },
      ],
      { bare: true },
    );
    const { results, statuses } = await run(app);
    expect(Object.values(statuses)).toEqual(["passed", "passed", "passed", "passed", "failed", "failed", "error"]);
    expect(results["other result"].error).toBe(
      'expected stock to give {"left":4}, but it gave {"left":3,"of":"sencha"}',
    );
  });

  test("the output is Next's data, then the model's text; `on` picks another subject", async () => {
    const hooks = `export function Next(ctx: any, { completion }: any) {
      if (completion.content === "fail") throw new Error("out of tea");
      ctx.Send("Anything else?");
      return completion.content === "data" ? { data: { b: 2, a: 1 } } : null;
    }`;
    const files = cases(
      { id: "data", input: "hi", replies: ["data"], expected: { a: 1, b: 2 } },
      { id: "model", input: "hi", replies: ["Tea."], expected: "Tea." },
      { id: "text", input: "hi", replies: ["Tea."], assert: { on: "text", value: "Tea.\n\nAnything else?" } },
      { id: "error", input: "hi", replies: ["fail"], assert: { on: "error", type: "contains", value: "out of tea" } },
    );
    const { statuses } = await run(await scratch(assistant("a", { hooks, prompt: "P", files })));
    expect(statuses).toEqual({ data: "passed", model: "passed", text: "passed", error: "passed" });
  });

  test("the tools that were called before a run failed still count", async () => {
    const hooks = 'export function Next() { throw new Error("spilt"); }';
    const check = (id: string, assert: object) => ({
      id,
      input: "hi",
      replies: [{ tool_calls: [{ name: "till__charge", arguments: { cents: 350 } }] }],
      assert: [{ on: "error", type: "contains", value: "spilt" }, assert],
    });
    const files = cases(
      check("called", { type: "tool_called", value: { name: "till__charge", arguments: { cents: 350 } } }),
      check("result", { type: "tool_result", value: { tool: "charge", result: { paid: true } } }),
      check("never", { type: "tool_called", value: "charge", negate: true }),
    );
    const app = await scratch([
      assistant("a", { hooks, prompt: "P", package: { mcp: { servers: ["till"] } }, files }),
      {
        "mcps/till.mcp.yao": { transport: "process", tools: { charge: "scripts.till.Charge" } },
        "mcps/mapping/till/schemes/charge.in.yao": { type: "object" },
        "scripts/till.ts": "export const Charge = () => ({ paid: true });",
      },
    ]);
    expect((await run(app)).statuses).toEqual({ called: "passed", result: "passed", never: "failed" });
  });

  test("a class agent's output is what afterResponse made of it", async () => {
    const hooks = `import { Agent } from "@yao/runtime";
      @Agent({ prompt: "./prompt.md" })
      export default class Loud { afterResponse(text: string) { return text.toUpperCase(); } }`;
    const files = { "src/prompt.md": "P", ...cases({ id: "loud", input: "hi", replies: ["tea"], expected: "TEA" }) };
    expect((await run(await scratch(assistant("a", { hooks, files })))).statuses).toEqual({ loud: "passed" });
  });

  test("an assistant judges, and one that gives no verdict is an error even under negate", async () => {
    const judged = (id: string, more = {}) => ({
      id,
      input: "Thanks!",
      assert: { type: "agent", use: "agents:judge", value: "polite", options: { metadata: { tone: "warm" } }, ...more },
    });
    const files = cases(judged("yes"), judged("no"), judged("vague", { negate: true }));
    const app = await scratch([echo(files), assistant("judge", { prompt: "Judge." })], {
      replies: [say('```json\n{"passed": true}\n```'), say('{"passed": false, "reason": "curt"}'), say("Hard to say.")],
    });
    const { statuses, results } = await run(app);
    expect(statuses).toEqual({ yes: "passed", no: "failed", vague: "error" });
    expect(results.no.error).toContain("curt");
    expect(JSON.parse(app.model.texts(0)[1])).toEqual({
      output: "Thanks!",
      input: "Thanks!",
      criteria: "polite",
      tone: "warm",
    });
  });
});

describe("a case", () => {
  test("runs in a test's context, which its fields and the flags change", async () => {
    const hooks = `export function Next({ authorized, client, referer, locale, metadata }: any) {
      return { data: { authorized, client, referer, locale, metadata } };
    }`;
    const files = cases(
      { id: "plain", input: "hi" },
      { id: "own", input: "hi", user: "ann", options: { metadata: { vip: true } } },
    );
    const app = await scratch([
      assistant("a", { hooks, files }),
      { "ctx.json": { authorized: { team_id: "tea" }, locale: "fr" } },
    ]);
    const { plain, own } = (await run(app)).results;
    expect(plain.output).toMatchObject({
      authorized: { user_id: "test-user", sub: "test-user", team_id: "test-team", tenant_id: "test-team" },
      client: { type: "test", user_agent: "yao-agent-test/1.0", ip: "127.0.0.1" },
      referer: "test",
      locale: "en-us",
    });
    expect(own.output).toMatchObject({ authorized: { user_id: "ann" }, metadata: { vip: true } });
    const flagged = await run(app, "-u", "bob", "-t", "beaten", "--ctx", "ctx.json");
    expect(flagged.results.own.output).toMatchObject({ authorized: { user_id: "bob", team_id: "tea" }, locale: "fr" });
    expect(readdirSync(app.root)).not.toContain(".yao-agent");
  });

  test("may hold a conversation with a file, and -c beats its connector", async () => {
    const picture = { role: "user", content: [{ type: "image", source: "file://dot.png" }] };
    const input = [{ role: "assistant", content: "Show me." }, picture];
    const files = { ...cases({ id: "sees", input, options: { connector: "mock" } }), "tests/dot.png": "png" };
    const app = await scratch([assistant("a", { prompt: "P", files }), connector("other")]);
    expect((await run(app, "-c", "other")).code).toBe(0);
    expect(app.model.requests).toMatchObject([
      {
        model: "other-model",
        messages: [{}, input[0], { content: [{ image_url: { url: "data:image/png;base64,cG5n" } }] }],
      },
    ]);
  });

  test("can be skipped, time out, or need a simulated user", async () => {
    const files = cases(
      { id: "skipped", input: "hi", skip: true },
      { id: "slow", input: "hi", timeout: "100ms" },
      { id: "simulated", input: "hi", simulator: { use: "x" }, checkpoints: [{ id: "c" }] },
    );
    const app = await scratch(assistant("a", { prompt: "P", files }), { replies: [say(gate())] });
    expect((await run(app)).statuses).toEqual({ skipped: "skipped", slow: "timeout", simulated: "error" });
  });

  test("has fixtures before and after it", async () => {
    const fixtures = `
      export const Open = (ctx: any, all: any[]) => all.length;
      export const Close = (ctx: any, results: any[], count: number) => log.Info(\`closed \${results.length} of \${count}\`);
      export const Seed = (ctx: any, each: any) => ({ data: \`\${each.metadata.tea} for \${ctx.authorized.user_id}\` });
      export function Clean(ctx: any, each: any, result: any, data: string) { throw new Error(\`\${each.id} \${result.status}: \${data}\`); }
      export function Broken() { throw new Error("no database"); }`;
    const files = cases(
      { id: "seeded", input: "hi", metadata: { tea: "mate" }, before: "env.Seed", after: "env_test.Clean" },
      { id: "unseeded", input: "hi", before: "env.Broken", after: "env.Clean" },
    );
    const app = await scratch(echo({ ...files, "src/env_test.ts": fixtures }));
    const { statuses, results, stderr } = await run(app, "--before-all", "env.Open", "--after-all", "env.Close");
    expect(statuses).toEqual({ seeded: "passed", unseeded: "error" });
    expect(results.unseeded.error).toContain("no database");
    expect(stderr).toContain("seeded passed: mate for test-user");
    expect(stderr).toContain("closed 2 of 2");
    expect(stderr).not.toContain("unseeded error");
  });
});

describe("case files", () => {
  test("load as Windows saves them, beside Yao's old reports", async () => {
    const text = `\ufeff// teas\r\n\r\n${JSON.stringify({ id: "é", input: "thé", expected: "thé" })}\r\n`;
    const files = {
      "tests/a.jsonl": text,
      "tests/b.JSONL": Buffer.from(text, "utf16le"),
      "tests/output-20250101120000.jsonl": "{",
    };
    expect((await run(await scratch(echo(files)))).events.at(-1)).toMatchObject({
      type: "summary",
      total: 2,
      passed: 2,
    });
  });

  test("report every bad line with its place, and run nothing", async () => {
    const lines = [
      '{"id": "fine", "input": "hi"}',
      '{"id": "é", "input": hi}',
      '{"id": "a"}',
      '{"id": "b", "input": "hi", "asert": {}}',
      '{"id": "c", "input": "hi", "assert": [{"type": "contain", "value": "x", "negate": true}]}',
      '{"id": "fine", "input": "hi"}',
      '{"id": "d", "input": "hi", "timeout": "soon"}',
      '{"id": "e", "input": "hi", "assert": {"type": "contains"}}',
      '{"id": "f", "input": "hi", "assertions": []}',
      '{"id": "g", "input": "hi", "assert": {"value": "x", "negated": true}}',
      '{"id": "h", "input": "hi", "assert": {"type": "tool_called", "value": {"name": "t", "argument": {}}}}',
      '{"id": "i", "input": "hi", "assert": {"type": "tool_result", "value": {"tool": "t", "results": 1}}}',
    ];
    const { code, stdout, stderr } = await (await scratch(echo({ "tests/cases.jsonl": lines.join("\n") }))).cli([
      "test",
    ]);
    expect([code, stdout]).toEqual([1, ""]);
    expect(stderr.trim().split("\n")).toEqual(
      [
        /assistants\/echo\/tests\/cases.jsonl:2:22: not valid JSON/,
        /:3:1: missing field `input`/,
        /:4:1: .*did you mean "assert"/,
        /:5:1: in `assert\[0\]`: .*did you mean "contains"/,
        /:6:1: .*also used on line 1/,
        /:7:1: field `timeout`/,
        /:8:1: .*needs a `value`/,
        /:9:1: .*did you mean "assert"/,
        /:10:1: .*did you mean "negate"/,
        /:11:1: .*did you mean "arguments"/,
        /:12:1: .*did you mean "result"/,
      ].map((pattern) => expect.stringMatching(pattern)),
    );
  });
});

describe("script tests", () => {
  const source = `import { teas } from "./menu";
let calls = 0;
export function TestEveryAssertion(t: any, ctx: any) {
  const { assert } = t;
  assert.True(1); assert.False(""); assert.Nil(undefined); assert.NotNil(0); assert.NoError(null); assert.Error("e");
  assert.Equal({ a: 1, b: [2] }, { b: [2], a: 1 }); assert.NotEqual([1], [2]); assert.JSONPath({ a: [5] }, "$.a[0]", 5);
  assert.Contains("green", "ee"); assert.NotContains("green", "x"); assert.Match("Tea", "(?i)^t"); assert.NotMatch("a", /b/);
  assert.Len(teas, 2); assert.Len("é", 2); assert.Type([], "array");
  assert.Greater(2, 1); assert.GreaterOrEqual(1, 1); assert.Less(1, 2); assert.LessOrEqual(1, 1);
  assert.Panic(() => { throw 1; }); assert.NoPanic(() => {}); assert.Agent("Thanks!", "judge", { criteria: "polite" });
  assert.Equal([t.name, ctx.chat_id, ++calls], ["TestEveryAssertion", "script-test-TestEveryAssertion", 1]);
}
const TestFresh = async (t: any) => { await t.assert.Panic(async () => { throw 1; }); t.assert.Equal(++calls, 1); };
function TestFails(t: any) { t.assert.Len(teas, 3, "three teas"); t.log("failed:", t.failed); t.skip(); }
function TestSkips(t: any) { t.skip("closed"); t.fail(); }
function TestFatal(t: any) { t.fatal("stop"); t.log("unreached"); }
function TestThrows() { throw new Error("boom"); }
function helper() { throw new Error("not a test"); }`;
  const files = [
    echo({
      "src/lib/menu.ts": 'export const teas = ["green", "black"];',
      "src/lib/menu_test.ts": source,
      ...cases({ id: "case", input: "hi" }),
    }),
    assistant("judge", { hooks: "export const Next = () => ({ data: { passed: true } });" }),
  ];

  test("run in file order, each with fresh modules", async () => {
    const { results } = await run(await scratch(files), "echo", "--scripts", "lib.menu");
    expect(Object.values(results).map(({ id, status, error, logs }) => [id, status, error, logs])).toEqual([
      ["TestEveryAssertion", "passed", undefined, undefined],
      ["TestFresh", "passed", undefined, undefined],
      ["TestFails", "failed", "three teas: expected a length of 3, but got 2", ["failed: true"]],
      ["TestSkips", "skipped", "closed", undefined],
      ["TestFatal", "failed", "stop", undefined],
      ["TestThrows", "error", "Error: boom", undefined],
    ]);
    expect(results.TestFails.stack[0]).toContain("assistants/echo/src/lib/menu_test.ts:14:");
  });

  test("fail the command when they do not compile", async () => {
    const app = await scratch(echo({ "src/a_test.ts": "\nfunction TestA( {", ...cases({ id: "fine", input: "hi" }) }));
    expect(await app.cli(["test"])).toMatchObject({ code: 1, stderr: expect.stringContaining("src/a_test.ts:2:") });
  });
});

describe("the command", () => {
  const mixed = echo(
    cases(
      { id: "good", input: "hello", expected: "hello" },
      { id: "bad", input: "<b>hello</b>\u001b", assert: { type: "contains", value: "bye" } },
      { id: "last", input: "hi" },
    ),
  );

  test("shows progress, then each failure with its place", async () => {
    const { code, stdout } = await (await scratch(mixed)).cli(["eval", "echo"]);
    expect(code).toBe(1);
    expect(stdout.replace(/ \d+ ms| \([\d.]+ s\)/g, "")).toMatchInlineSnapshot(`
      "echo
        ok      good
        FAILED  bad
        ok      last

      FAILED  echo: bad assistants/echo/tests/cases.jsonl:2
                expected the output to contain "bye", but got "<b>hello</b>\\u001b"
                input: <b>hello</b>\\u{1b}
                output: <b>hello</b>\\u{1b}

      2 passed, 1 failed
      "
    `);
  });

  test("filters, lists, stops early, and takes a file or a message", async () => {
    const app = await scratch([mixed, { "extra.jsonl": jsonl([{ id: "extra", input: "hi" }]) }]);
    expect(await run(app, "--run", "^go|st$", "--parallel", "4")).toMatchObject({
      code: 0,
      statuses: { good: "passed", last: "passed" },
    });
    expect((await run(app, "--dry-run")).events.map(({ id }) => id)).toEqual(["good", "bad", "last"]);
    expect((await run(app, "--fail-fast")).statuses).toEqual({ good: "passed", bad: "failed" });
    expect((await run(app, "echo", "@extra.jsonl")).statuses).toEqual({ extra: "passed" });
    expect((await run(app, "-i", "assistants/echo/tests/cases.jsonl")).events.at(-1).total).toBe(3);
    expect(await app.cli(["test", "echo", "Just this."])).toMatchObject({ code: 0, stdout: "Just this.\n" });
  });

  test("does not run a broken assistant's file against the assistant around it", async () => {
    const inner = assistant("echo.inner", { hooks: "function Create( {", files: cases({ id: "own", input: "hi" }) });
    const app = await scratch([mixed, inner]);
    expect(await app.cli(["test", "-i", "assistants/echo/inner/tests/cases.jsonl"])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('"echo.inner" failed to load'),
    });
  });

  test("writes the report of a single message that fails, and prints its error as text", async () => {
    const app = await scratch(assistant("a", { hooks: 'function Create() { throw new Error("spilt\\x1b[2J"); }' }));
    const { code, stderr } = await app.cli(["test", "a", "hi", "-o", "report.json"]);
    expect([code, stderr]).toEqual([1, expect.stringMatching(/^error: .*spilt/m)]);
    expect(stderr).not.toContain("\x1b");
    expect(JSON.parse(app.read("report.json")).summary.errors).toBe(1);
  });

  test("writes reports in which a model's text stays text", async () => {
    const app = await scratch(mixed);
    await app.cli(["test", "-o", "out/report.json", "--junit", "junit.xml"]);
    expect(JSON.parse(app.read("out/report.json"))).toMatchObject({
      summary: { total: 3, passed: 2, failed: 1, agent_id: "echo" },
      results: [{ id: "good", output: "hello", expected: "hello" }, { id: "bad", status: "failed" }, { id: "last" }],
    });
    expect(app.read("junit.xml")).toMatch(/<testsuite name="echo" tests="3".* failures="1"/);
    for (const file of ["report.html", "report.md"]) await app.cli(["test", "-o", file]);
    for (const file of ["junit.xml", "report.html", "report.md"]) {
      expect(app.read(file)).toContain("bye");
      expect(app.read(file)).not.toContain("<b>");
    }
    expect((await app.cli(["test", "--run", "good", "-o", "junit.xml/below.json"])).code).toBe(1);
  });

  test("passes a repeated case only if every run does", async () => {
    const files = cases({ id: "moody", input: "hi", expected: "ok" });
    const app = await scratch(assistant("a", { prompt: "P", files }), { replies: [say("ok"), say("no")] });
    const { code, events } = await run(app, "--runs", "4");
    expect(code).toBe(1);
    expect(events.find(({ type }) => type === "stability")).toMatchObject({
      pass_rate: 75,
      consistency: 0.75,
      stability_class: "unstable",
    });
  });

  test("fails when there is nothing to run, or an assistant is broken", async () => {
    const app = await scratch([mixed, assistant("untested")]);
    const failure = (text: string) => ({ code: 1, stderr: expect.stringContaining(text) });
    expect(await app.cli(["test", "untested"])).toMatchObject(failure("no tests found"));
    expect(await app.cli(["test", "--run", "nothing"])).toMatchObject(failure("no tests match"));
    expect(await app.cli(["test", "ecko"])).toMatchObject(failure("ecko"));
    app.write(assistant("untested", { hooks: "export function Create( {" }));
    expect(await app.cli(["test", "--run", "good"])).toMatchObject(failure("untested/src/index.ts:1:"));
    expect((await app.cli(["test", "echo", "--run", "good"])).code).toBe(0);
  });
});
