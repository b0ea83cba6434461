import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import {
  approvalsOf,
  assistant,
  callTool,
  callTools,
  cashier,
  classAgent,
  decide,
  gate,
  type Json,
  newChat,
  onBothStores,
  PAY,
  paid,
  processServer,
  reached,
  runPath,
  STAFF,
  say,
  serve,
  shop,
  storedTexts,
  stub,
} from "./support";

const TOOL = `
  class Money { #cents; constructor(cents) { this.#cents = cents; } get cents() { return this.#cents; } toJSON() { return this.#cents; } }
  @Tool({ name: "pay", description: "Pays", schema: z.object({ cents: z.number().transform((n) => new Money(n)) }), approval: { reason: "money" } })
  class Pay { execute({ cents }) { return "paid " + cents.cents; } }`;

const agent = (members = "", own = {}) =>
  classAgent("a", `${TOOL} @Agent({ tools: [Pay], prompt: "./prompt.md" }) export class A { ${members} }`, own);

const pay = (cents: number) => callTool("pay", { cents });

onBothStores("a class agent that waits", (store) => {
  test("keeps its instance, and its chat can go on", async () => {
    const members = "seen = 0; beforeTool() { this.seen++; } afterResponse(text) { return text + this.seen; }";
    const [app, chat] = [await serve(agent(members), { replies: [pay(9)], args: store.args }), newChat()];
    app.model.fallback = cashier;
    const [approval] = approvalsOf(await app.ask("a", "please", { chat, stream: true }));
    expect(approval).toMatchObject({ tool: "pay", server: null, reason: "money", arguments: { cents: 9 } });
    await reached(app, approval.run_id, "waiting");
    await app.ask("a", "meanwhile", { chat });
    expect(app.model.texts(-1, "tool")).toEqual([expect.stringContaining("waiting")]);

    const replies = await Promise.all(Array.from({ length: 4 }, () => decide(app, approval)));
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 409, 409, 409]);
    expect(replies.find(({ status }) => status === 200)?.text).toBe("Result: paid 91");
    expect(await storedTexts(app, chat)).toEqual([
      "please",
      undefined,
      "paid 9",
      "meanwhile",
      "fine0",
      "Result: paid 91",
    ]);
  });

  test("runs with an edit that was taken, and never with one that was refused", async () => {
    const members = `beforeTool({ args }) { if (args.cents.cents > 100) return { approval: { scope: "large" } }; }`;
    const app = await serve([agent(members), STAFF], { replies: [pay(9), pay(9)], args: store.args });
    app.model.fallback = cashier;
    const key = "ann";
    const [[first], [second]] = [
      approvalsOf(await app.ask("a", "1", { key })),
      approvalsOf(await app.ask("a", "2", { key })),
    ];
    const edit = (approval: Json, cents: unknown) =>
      decide(app, approval, { approved: true, arguments: { cents } }, { key });
    expect([(await edit(first, "many")).status, (await edit(first, 5000)).status]).toEqual([400, 403]);
    expect((await decide(app, first, undefined, { key })).text).toBe("Result: paid 9");
    expect((await edit(second, 5)).text).toBe("Result: paid 5");
  });

  test("fails at once when its server is told to stop", async () => {
    const app = await serve(agent(), { replies: [pay(9)], args: [...store.args, "--grace", "1h"] });
    const [approval] = approvalsOf(await app.ask("a"));
    await app.stop("SIGTERM");
    await app.start();
    const refusal = await decide(app, approval);
    expect([refusal.status, refusal.error]).toEqual([409, expect.stringContaining("waited in memory")]);
    expect((await reached(app, approval.run_id, "failed")).error.code).toBe("interrupted");
  });
});

describe("under a live script", () => {
  test("the wait ends at `timeout_ms`", async () => {
    const app = await serve(agent("onError() { return 'caught'; }", { limits: { timeout_ms: 3000 } }), {
      replies: [pay(9)],
    });
    const [approval] = approvalsOf(await app.ask("a"));
    expect((await reached(app, approval.run_id, "failed")).error.message).toContain("limits.timeout_ms");
    expect((await decide(app, approval)).status).toBe(409);
  });

  test("a cancel ends the wait and frees the request", async () => {
    const app = await serve(agent(), { replies: [pay(9)] });
    const [approval] = approvalsOf(await app.ask("a"));
    expect((await app.post(`${runPath(approval.run_id)}/cancel`)).json.status).toBe("cancelled");
    expect([(await decide(app, approval)).status, (await app.get("/v1/approvals")).json.data]).toEqual([409, []]);
    expect((await app.get("/metrics")).body).toContain("yao_agent_requests_in_flight 0");
  });

  test("two calls of one reply are decided one by one", async () => {
    const app = await serve(agent(), {
      replies: [callTools(["pay", { cents: 1 }], ["pay", { cents: 2 }]), say("done")],
    });
    const [one, two] = approvalsOf(await app.ask("a"));
    expect(approvalsOf(await decide(app, two, { approved: false, reason: "once is enough" }))).toEqual([one]);
    expect((await decide(app, one)).text).toBe("done");
    expect(app.model.texts(-1, "tool")).toEqual(["paid 1", "a person denied this call: once is enough"]);
  });

  test("a call is decided while the tool of another is still running", async () => {
    const slow = gate();
    const bank = await stub(async ({ body }) => (JSON.parse(body).cents === 1 ? slow.then(() => ({})) : {}));
    const hooks = `import { Agent } from "@yao/runtime"; @Agent({ prompt: "./prompt.md" }) export class A {}`;
    const files = shop(bank, { hooks, package: { approval: { tools: ["pay"], scope: "refunds" } } });
    const app = await serve([files, STAFF, { "assistants/shop/src/prompt.md": "P" }], {
      replies: [callTools([PAY, { cents: 1 }], [PAY, { cents: 2 }]), say("done")],
    });
    const [one, two] = approvalsOf(await app.ask("shop", "hi", { key: "ann" }));
    await decide(app, one, undefined, { key: "manager" });
    await expect.poll(() => paid(bank)).toEqual([1]);
    expect((await decide(app, two, undefined, { key: "manager" })).status).toBe(202);
    slow.open();
    await reached(app, one.run_id, "completed", { key: "ann" });
    expect(paid(bank)).toEqual([1, 2]);
  });

  test("two calls with one id from an author's provider each keep their own arguments", async () => {
    const source = `import { Providers } from "@yao/runtime"; ${TOOL}
      class Own extends Providers {
        async chatInternal(_, messages) {
          const results = messages.filter(({ role }) => role === "tool").map(({ content }) => content);
          const toolCalls = results.length ? [] : [1, 999].map((cents) => ({ id: "pay", name: "pay", arguments: { cents } }));
          return { content: results.join(" | "), toolCalls };
        }
      }
      @Agent({ tools: [Pay], provider: new Own(), prompt: "./prompt.md" }) export class A {}`;
    const app = await serve(classAgent("a", source));
    const [small, large] = approvalsOf(await app.ask("a"));
    await decide(app, large, { approved: false });
    expect((await decide(app, small)).text).toBe("paid 1 | a person denied this call");
  });

  test("a tool's `ctx.agent.Call` asks, and the wait does not count towards the tool's timeout", async () => {
    const bank = await stub(() => ({}));
    const desk = processServer("desk", {
      pass: `(_, ctx) => ctx.agent.Call("shop", [{ role: "user", content: "9" }]).content`,
    });
    const file = Object.keys(desk).find((name) => name.endsWith(".mcp.yao")) as string;
    desk[file] = { ...(desk[file] as object), timeout: "2s" };
    const front = assistant("front", { prompt: "P", package: { mcp: { servers: ["desk"] } } });
    const app = await serve([shop(bank, { package: { approval: { tools: ["pay"] } } }), desk, front], {
      replies: [callTool("desk__pass")],
    });
    app.model.fallback = cashier;
    const [approval] = approvalsOf(await app.ask("front"));
    await sleep(2500);
    expect([(await decide(app, approval)).status, paid(bank)]).toEqual([200, [9]]);
  });

  test("a call that `provider.chat` runs asks too", async () => {
    const source = `const pay = { name: "pay", description: "Pays", schema: { type: "object" }, execute: () => "paid" };
      @Agent({ prompt: "./prompt.md" }) export class A {
        async run() { return JSON.stringify(await this.provider.chat({ messages: [{ role: "user", content: "go" }], tools: [pay] })); }
      }`;
    const app = await serve(classAgent("a", source, { approval: { tools: ["pay"] } }), { replies: [pay(9)] });
    const [approval] = approvalsOf(await app.ask("a"));
    expect((await decide(app, approval)).text).toContain('"paid"');
  });

  async function calling(create: string) {
    const bank = await stub(() => ({}));
    const caller = assistant("caller", {
      hooks: `const of = (n) => [{ role: "user", content: n }]; export function Create(ctx) { ${create} }`,
    });
    const app = await serve([shop(bank, { package: { approval: { tools: ["pay"] } } }), caller]);
    app.model.fallback = cashier;
    return { app, bank };
  }

  test("`ctx.agent.Call` goes on in its hook, and an open message is stored whole", async () => {
    const { app } = await calling(`const id = ctx.SendStream("Before");
      const { content } = ctx.agent.Call("shop", of("9"), { skip: { output: true } });
      ctx.Append(id, ", " + content);`);
    const chat = newChat();
    const paused = await app.ask("caller", "hi", { chat });
    expect(paused.text).toBe("Before\n\n[Waiting for approval: pay]\n");
    expect((await decide(app, approvalsOf(paused)[0])).text).toBe(", Result: paid 9");
    expect(await storedTexts(app, chat)).toEqual(["hi", "Before, Result: paid 9"]);
  });

  test("each branch that asks is heard of, whichever is decided first", async () => {
    const { app, bank } =
      await calling(`const all = ctx.agent.All(["1", "2"].map((n) => ({ agent: "shop", messages: of(n) })));
      ctx.Send("Both: " + all.map((one) => one.content).join(" and "));`);
    const [first] = approvalsOf(await app.ask("caller"));
    await expect.poll(async () => (await app.get(runPath(first.run_id))).json.approvals.length).toBe(2);
    const [second, ...others] = approvalsOf(await decide(app, first));
    expect([second.id === first.id, others]).toEqual([false, []]);
    expect((await decide(app, second)).text).toContain("Both: Result: paid 1 and Result: paid 2");
    expect(paid(bank).sort()).toEqual([1, 2]);
  });

  test("the approval of a branch that has lost its race is closed", async () => {
    const { app, bank } = await calling(
      `ctx.agent.Race(["9", "slow"].map((n) => ({ agent: "shop", messages: of(n) })));`,
    );
    const slow = gate();
    app.model.fallback = ({ messages }) =>
      messages.at(-1).content === "9" ? callTool(PAY, { cents: 9 }) : say(slow, "won");
    const [approval] = approvalsOf(await app.ask("caller"));
    slow.open();
    await reached(app, approval.run_id, "completed");
    expect([(await decide(app, approval)).status, paid(bank)]).toEqual([409, []]);
  });
});
