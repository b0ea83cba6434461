import { describe, expect, onTestFinished, test } from "vitest";
import {
  approvalsOf,
  BINARY,
  Child,
  callTool,
  cashier,
  classAgent,
  decide,
  type Files,
  PAY,
  paid,
  scratch,
  serve,
  shop,
  stub,
} from "./support";

const ASKS = { package: { approval: { tools: ["pay"] } } };

async function shopApp(parts: object = ASKS, more: Files = {}) {
  const bank = await stub(() => ({}));
  const app = await scratch([shop(bank, parts), more]);
  app.model.fallback = cashier;
  return { app, bank };
}

describe("a slip in package.yao breaks the assistant, so that the tool does not run unasked", () => {
  test.each([
    [{ approval: { tools: ["pya"] } }, 'did you mean "pay"'],
    [{ approval: { tools: [PAY] } }, "unknown tool"],
    [{ approval: { tools: "pay" } }, "approval.tools"],
    [{ approval: { tool: ["pay"] } }, "tool"],
    [{ approval: { tools: ["pay"], scopes: "refunds" } }, "scopes"],
    [{ approval: { tools: ["pay"], scope: "" } }, "approval.scope"],
    [{ approval: { tools: ["pay"], scope: "$ENV.UNSET" } }, "approval.scope"],
    [{ approval: { tools: ["pay"], expires: "soon" } }, "approval.expires"],
    [{ approval: { tools: ["pay"], expires: 0 } }, "approval.expires"],
    [{ approval: { scope: "refunds" } }, "approval.tools"],
    [{ approval: true }, "approval"],
    [{ approval: ["pay"] }, "approval"],
    [{ approvals: { tools: ["pay"] } }, "top level"],
    [{ require_approval: ["pay"] }, "would ask nobody"],
    [{ mcp: { servers: ["bank"], approval: { tools: ["pay"] } } }, "top level"],
  ])("%j", async (own, cause) => {
    const { app, bank } = await shopApp({ package: own });
    const checked = await app.cli(["check"]);
    expect([checked.code, checked.output]).toEqual([1, expect.stringContaining(cause)]);
    expect([(await app.cli(["run", "shop", "9"])).stderr, paid(bank)]).toEqual([
      expect.stringContaining("package.yao:"),
      [],
    ]);
  });
});

test.each([
  ['approval: { scpoe: "a" }', 'unknown key "scpoe"'],
  ["aproval: true", 'did you mean "approval"'],
  ["needsApproval: true", 'did you mean "approval"'],
  ['approval: true, scope: "a"', "write approval: { scope }"],
])("`%s` fails `check` in a tool, and pays nothing from `beforeTool`", async (keys, cause) => {
  const { app, bank } = await shopApp({ hooks: `export const beforeTool = ({ args }) => ({ args, ${keys} });` });
  expect([(await app.cli(["run", "shop", "9"])).stderr, paid(bank)]).toEqual([expect.stringContaining(cause), []]);
  const source = `@Tool({ name: "pay", description: "", schema: {}, ${keys} }) class Pay { execute() {} }
    @Agent({ tools: [Pay], prompt: "./prompt.md" }) export class A {}`;
  expect((await (await scratch(classAgent("a", source))).cli(["check"])).output).toContain(cause);
});

describe("run", () => {
  test("off a terminal prints the id and exits 1, and a server can then take the decision", async () => {
    const { app, bank } = await shopApp();
    const { code, stderr, stdout } = await app.cli(["run", "shop", "9", "--json"]);
    const [approval] = JSON.parse(stdout).approvals;
    expect([code, stderr, paid(bank)]).toEqual([1, expect.stringContaining(approval.id), []]);
    await app.start();
    expect((await decide(app, approval)).text).toBe("Result: paid 9");
  });

  const inClass = classAgent("shop", `@Agent({ prompt: "./prompt.md" }) export class A {}`);
  // The terminal comes from util-linux's `script`.
  test.runIf(process.platform === "linux").each([
    ["y", {}, "Result: paid 9"],
    ["no too much", {}, "denied this call: too much"],
    [
      "yes",
      { "assistants/shop/src/index.ts": inClass["assistants/shop/src/index.ts"], "assistants/shop/src/prompt.md": "P" },
      "Result: paid 9",
    ],
  ])("asks on a terminal, and takes %j", async (typed, more, answer) => {
    const { app } = await shopApp({ package: { approval: { tools: ["pay"], scope: "refunds" } } }, more);
    const env = { BINARY, MODEL_URL: app.model.url };
    const terminal = new Child("script", ["-qec", '"$BINARY" run shop 9', "/dev/null"], { cwd: app.root, env });
    onTestFinished(async () => void (await terminal.stop()));
    await terminal.printed(/Run pay \{"cents":9\}\?/);
    terminal.process.stdin.write(`perhaps\n${typed}\n`);
    expect(await terminal.exited).toMatchObject({ code: 0, output: expect.stringContaining(answer) });
  });
});

test("a test case scripts its decisions, and fails if it has too few or too many", async () => {
  const replies = [{ tool_calls: [{ name: PAY, arguments: { cents: 9 } }] }, "Done"];
  const edit = [{ approved: true, arguments: { cents: 5 } }];
  const decisions = { yes: [true], no: [false], edit, none: undefined, spare: [false, true] };
  const cases = Object.entries(decisions).map(([id, approvals]) =>
    JSON.stringify({ id, input: "hi", replies, approvals, expected: "Done" }),
  );
  const { app, bank } = await shopApp(ASKS, { "assistants/shop/tests/cases.jsonl": cases.join("\n") });
  const { output } = await app.cli(["test"]);
  expect([output, paid(bank).sort()]).toEqual([
    expect.stringMatching(/none.*needs an approval.*no call asked for 1 .*3 passed/s),
    [5, 9],
  ]);
});

describe("a recording", () => {
  test("holds the run on both sides of its pauses and of a restart, and replays with its decisions", async () => {
    const bank = await stub(() => ({}));
    const hooks = "export const beforeTool = () => ({ approval: { reason: String(Math.random()) } });";
    const app = await serve(shop(bank, { hooks }), {
      args: ["--record"],
      replies: [callTool(PAY, { cents: 1 }), callTool(PAY, { cents: 2 })],
    });
    app.model.fallback = cashier;
    const [first] = approvalsOf(await app.ask("shop", "go"));
    const replay = async () => (await app.cli(["replay", first.run_id])).output;
    expect(await replay()).toContain("No change");

    const [second] = approvalsOf(await decide(app, first, { approved: false }));
    await app.stop();
    await app.start();
    await decide(app, second, { approved: true, arguments: { cents: 3 } });
    const run = (await app.get(`/v1/runs/${first.run_id}`)).json;
    expect([run.text, run.spans.filter((span: { kind: string }) => span.kind === "model").length]).toEqual([
      "Result: paid 3",
      3,
    ]);
    expect(await replay()).toContain("No change");
    await app.cli(["replay", first.run_id, "--save"]);
    expect([(await app.cli(["test"])).code, paid(bank)]).toEqual([0, [3]]);
  });
});
