import { expect, test } from "vitest";
import {
  assistant,
  callTool,
  callTools,
  cashier,
  classAgent,
  decide,
  delta,
  finish,
  onBothStores,
  PAY,
  paid,
  STAFF,
  say,
  serveShared,
  sharedStub,
  shop,
  stream,
} from "./support";
import { Page } from "./support/clients";

const bank = await sharedStub(() => ({}));
const GUARDED = { approval: { tools: ["pay"], reason: "It costs money" } };
const FILES = [
  STAFF,
  assistant("fan", {
    hooks: `export function Create(ctx, messages) { ctx.agent.All([1, 2].map(() => ({ agent: "shop", messages }))); ctx.Send("End"); }`,
  }),
  shop(bank, { package: GUARDED }),
  shop(bank, { package: { ...GUARDED, expose_tools: false } }, "discreet"),
  classAgent(
    "class",
    `@Tool({ name: "pay", description: "Pays", schema: z.object({}), approval: true })
    class Pay { execute() { return "paid"; } }
    @Agent({ prompt: "./prompt.md", tools: [Pay] }) export default class Cashier {}`,
  ),
];
const ann = { key: "ann" };

onBothStores("approvals in useChat", (store) => {
  const app = serveShared(FILES, { args: store.args });

  test.each([
    [true, "output-available", [1, 2]],
    [false, "output-denied", []],
  ])("approvals are answered within one message, after a reload too (%s)", async (approved, state, payments) => {
    app.model.script(callTools(["bank__balance", {}], [PAY, { cents: 1 }], [PAY, { cents: 2 }]), say("Done"));
    const first = new Page(app, "shop");
    await first.say("pay both");
    const page = await first.reloaded();
    expect([first.states, page.shown]).toEqual([
      ["output-available", "approval-requested", "approval-requested"],
      first.shown,
    ]);
    expect(page.parts[1].approval).toEqual(first.parts[1].approval);

    await page.decide(approved, "my reason");
    expect([page.states, page.texts, page.requests]).toEqual([
      ["output-available", state, state, "done"],
      ["pay both", "Done"],
      ["POST 200"],
    ]);
    expect([(await page.reloaded()).shown, app.model.texts().join().includes("my reason")]).toEqual([
      page.shown,
      !approved,
    ]);
    // The page that was left open answers too late, and is shown what happened.
    await first.decide(true);
    expect([first.shown, paid(bank).sort()]).toEqual([page.shown, payments]);
  });

  test.each([
    ["say", ["r2", "Result: paid 5", "q3"]],
    ["regenerate", []],
  ] as const)("after an answer that came late, the page can %s with nothing twice", async (step, rest) => {
    app.model.script(cashier, say("r2"), say("Result: paid 5"));
    const page = new Page(app, "shop");
    await page.say("5");
    const { approval } = page.parts[0];
    await page.say("q2");
    await decide(app, approval, undefined, ann);
    await (step === "say" ? page.say("q3") : page.regenerate());
    expect(app.model.texts()).toEqual(["P", "5", "", "paid 5", "q2", ...rest]);
  });

  test("parallel branches keep their calls apart, though the model gives them the same id", async () => {
    const numbered = (cents: number) =>
      stream(
        delta({ tool_calls: [{ index: 0, id: "call_0", function: { name: PAY, arguments: `{"cents":${cents}}` } }] }),
        finish("tool_calls"),
      );
    app.model.script(numbered(1), numbered(2));
    const first = new Page(app, "fan");
    await first.say("pay");
    await expect
      .poll(async () => (await first.reloaded()).states)
      .toEqual(["approval-requested", "approval-requested"]);
    const page = await first.reloaded();
    await page.decide(true);
    const calls = page.parts.filter((part) => part.input).map(({ input, output }) => `${input.cents} ${output}`);
    expect(calls.sort()).toEqual(["1 paid 1", "2 paid 2"]);
  });

  test("a class agent's approval, which waits in memory, is answered the same way", async () => {
    app.model.script(callTool("pay"), say("Done"));
    const page = new Page(app, "class");
    await page.say("pay");
    await page.decide(true);
    expect([page.error, page.parts[0], page.requests.length]).toMatchObject([
      undefined,
      { state: "output-available", output: "paid" },
      2,
    ]);
  });

  test("with `expose_tools: false` only the waiting call shows, and never its result", async () => {
    app.model.script(say("No"), callTools(["bank__balance", {}], [PAY, { cents: 3 }]), say("Done"));
    const page = new Page(app, "discreet");
    await page.say("pay");
    await page.regenerate();
    for (const either of [page, await page.reloaded()])
      expect(either.parts).toMatchObject([{ type: "tool-pay", input: { cents: 3 } }]);
    await page.decide(true);
    expect([page.states, page.requests.length, paid(bank)]).toEqual([["output-available", "done"], 3, [3]]);
    expect(JSON.stringify([page.messages, (await page.reloaded()).messages])).not.toMatch(/plenty|paid 3/);
  });

  test("an approval of another chat is not answered", async () => {
    app.model.script(cashier);
    const page = new Page(app, "shop");
    await page.say("4");
    const other = new Page(app, "shop", { messages: structuredClone(page.messages) });
    await other.decide(true);
    expect([other.requests, paid(bank)]).toEqual([["POST 404"], []]);
  });
});
