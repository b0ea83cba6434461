import OpenAI from "openai";
import { describe, expect, test } from "vitest";
import {
  type App,
  type AssistantFiles,
  approvalsOf,
  assistant,
  callTool,
  callTools,
  cashier,
  decide,
  type Files,
  gate,
  type Json,
  mirrorServer,
  newChat,
  onBothStores,
  PAY,
  paid,
  reached,
  runPath,
  STAFF,
  say,
  serve,
  sessionPath,
  shop,
  storedMessages,
  storedTexts,
  stub,
  type TestStore,
  USAGE,
} from "./support";

const ASKS = { package: { approval: { tools: ["pay"] } } };
const BY_AMOUNT = `export function beforeTool({ args }) {
  if (args.cents === 13) throw new Error("unlucky");
  if (args.cents > 1000) return { approval: { reason: "very large", scope: "large" } };
  return args.cents > 100 ? { approval: { reason: "large", scope: "refunds" } } : { approval: true };
}`;

async function open(parts: AssistantFiles = ASKS, more: Files = {}, store?: TestStore) {
  const bank = await stub(() => ({}));
  const app = await serve([shop(bank, parts), more], { args: store?.args });
  app.model.fallback = cashier;
  return { app, bank };
}

async function ask(app: App, cents: number, options = {}): Promise<Json> {
  const [approval] = approvalsOf(await app.ask("shop", String(cents), options));
  return approval;
}

onBothStores("a call that needs an approval", (store) => {
  test("ends the reply normally, and runs once however many approve it", async () => {
    const { app, bank } = await open(ASKS, {}, store);
    const reply = await app.ask("shop", "900");
    const [approval] = approvalsOf(reply);
    expect(approval).toEqual({
      id: expect.any(String),
      run_id: reply.headers.get("x-request-id"),
      user_id: "local",
      tool: "pay",
      server: "bank",
      arguments: { cents: 900 },
      reason: null,
      scope: null,
      expires_at: expect.any(Number),
    });
    expect(Math.round((approval.expires_at - reply.json.created) / 3600)).toBe(24);
    expect([reply.text, reply.json.choices[0].finish_reason]).toEqual(["[Waiting for approval: pay]\n", "stop"]);
    expect(await reached(app, reply.json.id, "waiting")).toMatchObject({ approvals: [approval] });
    expect((await app.get("/metrics")).body).toContain("yao_agent_requests_in_flight 0");

    const replies = await Promise.all(Array.from({ length: 8 }, () => decide(app, approval)));
    expect(replies.map(({ status }) => status).sort()).toEqual([200, ...Array(7).fill(409)]);
    const rest = replies.find(({ status }) => status === 200)?.json;
    expect(rest).toMatchObject({ id: reply.json.id, usage: { total_tokens: 2 * USAGE.total_tokens } });
    expect([rest.choices[0].message.content, paid(bank)]).toEqual(["Result: paid 900", [900]]);
    expect((await app.get(`/v1/approvals/${approval.id}`)).json).toMatchObject({
      status: "approved",
      decision: { approved: true, decided_by: "local", arguments: { cents: 900 }, decided_at: expect.any(Number) },
    });
  });

  test("is decided by its scope, and by nobody else", async () => {
    const { app, bank } = await open({ hooks: BY_AMOUNT }, STAFF, store);
    const [small, large] = [await ask(app, 5, { key: "ann" }), await ask(app, 500, { key: "ann" })];
    const listed = async (key: string) => (await app.get("/v1/approvals", { key })).json.data;
    expect([await listed("ann"), await listed("manager"), await listed("bob")]).toEqual([[small], [large], []]);
    const status = async (approval: Json, key: string) => (await decide(app, approval, undefined, { key })).status;
    expect([await status(large, "ann"), await status(large, "bob"), await status(small, "manager")]).toEqual([
      403, 404, 404,
    ]);

    const accepted = await decide(app, large, { approved: true, stream: true }, { key: "manager" });
    expect([accepted.status, accepted.json.status, accepted.body.includes("Result")]).toEqual([202, "approved", false]);
    expect((await reached(app, large.run_id, "completed", { key: "ann" })).choices[0].message.content).toBe(
      "Result: paid 500",
    );
    for (const [method, path] of [
      ["GET", ""],
      ["GET", "?stream=true"],
      ["POST", "/cancel"],
    ]) {
      expect((await app.http(method, runPath(small.run_id) + path, { key: "manager" })).status).toBe(404);
    }
    await decide(app, small, { approved: false }, { key: "ann" });
    expect(paid(bank)).toEqual([500]);
  });

  test("takes an edit only if the schema, the hook and the decider's scope allow it", async () => {
    const [{ app, bank }, chat] = [await open({ hooks: BY_AMOUNT }, STAFF, store), newChat()];
    const approval = await ask(app, 500, { key: "ann", chat });
    const edit = (body: object) => decide(app, approval, { approved: true, ...body }, { key: "manager" });
    for (const [body, status, cause] of [
      [{ arguments: { cents: "five" } }, 400, "/cents"],
      [{ arguments: { cents: 13 } }, 400, "unlucky"],
      [{ arguments: { cents: 5000 } }, 403, "`large`"],
      [{ args: { cents: 200 } }, 400, "args"],
      [{ approved: "yes" }, 400, "approved"],
    ] as const) {
      const refusal = await edit(body);
      expect([refusal.status, refusal.error]).toEqual([status, expect.stringContaining(cause)]);
    }
    expect((await edit({ arguments: { cents: 200 } })).json.decision.arguments).toEqual({ cents: 200 });
    await reached(app, approval.run_id, "completed", { key: "ann" });
    expect(paid(bank)).toEqual([200]);
    expect(app.model.requests.at(-1).messages.at(-2).tool_calls[0].function.arguments).toBe('{"cents":200}');
    expect((await storedMessages(app, chat, { key: "ann" }))[1].props.arguments).toBe('{"cents":200}');
  });

  test("lets the chat go on, and takes its place in it when the answer comes", async () => {
    const [{ app }, chat] = [await open(ASKS, {}, store), newChat()];
    const approval = await ask(app, 900, { chat });
    expect((await app.ask("shop", "meanwhile", { chat })).text).toBe("fine");
    expect(app.model.texts(-1, "tool")).toEqual([expect.stringContaining("waiting for a person's approval")]);
    await decide(app, approval);
    await app.ask("shop", "afterwards", { chat });
    expect(app.model.texts()).toEqual([
      "P",
      "900",
      "",
      "paid 900",
      "meanwhile",
      "fine",
      "Result: paid 900",
      "afterwards",
    ]);
    expect(JSON.stringify(await storedMessages(app, chat))).not.toMatch(/waiting/i);
  });

  test.each(["expiry", "a cancel"])("never runs after %s, and the chat says so", async (end) => {
    const approval = { tools: ["pay"], expires: end === "expiry" ? "200ms" : "1h" };
    const [{ app, bank }, chat] = [await open({ package: { approval } }, {}, store), newChat()];
    const asked = await ask(app, 900, { chat });
    if (end !== "expiry") expect((await app.post(`${runPath(asked.run_id)}/cancel`)).json.status).toBe("cancelled");
    const run = await reached(app, asked.run_id, end === "expiry" ? "failed" : "cancelled");
    expect(run.error.code).toBe(end === "expiry" ? "approval_expired" : "cancelled");
    expect([(await decide(app, asked)).status, paid(bank)]).toEqual([409, []]);
    expect((await storedTexts(app, chat)).at(-1)).toContain("did not run");
  });

  test("ends with its chat", async () => {
    const [{ app, bank }, chat] = [await open(ASKS, {}, store), newChat()];
    const approval = await ask(app, 900, { chat });
    await app.http("DELETE", sessionPath(chat));
    const after = [decide(app, approval), app.get(runPath(approval.run_id)), app.get(sessionPath(chat))];
    expect([(await Promise.all(after)).map(({ status }) => status), paid(bank)]).toEqual([[404, 404, 404], []]);
  });

  test("waits beside others of its reply, each of which runs as soon as it may", async () => {
    const [{ app, bank }, chat] = [await open(ASKS, {}, store), newChat()];
    app.model.script(callTools([PAY, { cents: 1 }], ["bank__balance", {}], [PAY, { cents: 2 }], [PAY, { cents: 3 }]));
    const [one, two, three] = approvalsOf(await app.ask("shop", "all", { chat }));
    expect((await storedTexts(app, chat)).slice(4)[2]).toBe("plenty");
    expect(approvalsOf(await decide(app, two))).toEqual([one, three]);
    expect(paid(bank)).toEqual([2]);

    const replies = await Promise.all([decide(app, one), decide(app, three, { approved: false, reason: "too many" })]);
    expect(replies.map(({ status }) => status)).toEqual([200, 200]);
    await reached(app, one.run_id, "completed");
    const results = ["paid 1", "plenty", "paid 2", "Error: a person denied this call: too many"];
    expect([app.model.texts(-1, "tool"), paid(bank), app.model.requests.length]).toEqual([results, [2, 1], 2]);
    expect((await storedTexts(app, chat)).slice(5, 9)).toEqual(results);
  });

  test("gets an error result once its user has `waiting_runs` waiting", async () => {
    const keys = ["carol", "dave"].map((key) => ({ key, user_id: key }));
    const { app, bank } = await open(
      ASKS,
      { "agent/agent.yml": { auth: { keys }, limits: { waiting_runs: 3 } } },
      store,
    );
    const replies = await Promise.all(Array.from({ length: 10 }, () => app.ask("shop", "9", { key: "carol" })));
    const waiting = replies.flatMap(approvalsOf);
    expect([
      waiting.length,
      replies.filter(({ text }) => text.includes("limits.waiting_runs")).length,
      paid(bank),
    ]).toEqual([3, 7, []]);
    expect(await ask(app, 9, { key: "dave" })).toBeDefined();

    const first = (await app.get("/v1/approvals?limit=2", { key: "carol" })).json;
    const second = (await app.get(`/v1/approvals?limit=2&after=${first.data[1].id}`, { key: "carol" })).json;
    expect([first.has_more, second.has_more, second.data.length]).toEqual([true, false, 1]);
    await decide(app, waiting[0], { approved: false }, { key: "carol" });
    expect(await ask(app, 9, { key: "carol" })).toBeDefined();
  });
});

describe("asking", () => {
  test("needs every scope of every source, whatever a hook returns", async () => {
    const hooks = `export const beforeTool = ({ args }) => args.cents > 9
      ? { approval: { reason: "big", scope: "large" }, args: { cents: args.cents + 1 } } : { approval: false };`;
    const approval = { tools: ["pay"], scope: "refunds", reason: "money" };
    const { app, bank } = await open({ hooks, package: { approval } }, STAFF);
    expect(await ask(app, 1, { key: "ann" })).toMatchObject({ scope: "refunds", reason: "money" });
    const both = await ask(app, 10, { key: "ann" });
    expect(both).toMatchObject({ scope: "refunds large", reason: "money; big", arguments: { cents: 11 } });
    expect((await decide(app, both, undefined, { key: "manager" })).status).toBe(404);
    // Sent back as they were shown, the arguments are no edit, and do not pass the hook twice.
    await decide(app, both, { approved: true, arguments: both.arguments }, { key: "director" });
    await expect.poll(() => paid(bank)).toEqual([11]);
  });

  test.each([`"yes"`, `{ scopes: "refunds" }`, `{ scope: "" }`, `{ scope: ["refunds"] }`, `{ reason: 1 }`])(
    "with `approval: %s` fails the turn, and the tool does not run",
    async (value) => {
      const { app, bank } = await open({ hooks: `export const beforeTool = () => ({ approval: ${value} });` });
      expect([(await app.ask("shop", "9")).error, paid(bank)]).toEqual([
        expect.stringContaining("beforeTool's approval"),
        [],
      ]);
    },
  );

  test("does not cover a hook's own call", async () => {
    const hooks = `export function Create(ctx) { ctx.mcp.CallTool("bank", "pay", { cents: 7 }); ctx.Send("done"); }`;
    const { app, bank } = await open({ ...ASKS, hooks });
    expect([(await app.ask("shop")).text, paid(bank)]).toEqual(["done", [7]]);
  });

  test("a key that is limited to other assistants neither sees nor decides its user's calls", async () => {
    const keys = [
      { key: "all", user_id: "ann" },
      { key: "limited", user_id: "ann", assistants: [] },
    ];
    const { app } = await open(ASKS, { "agent/agent.yml": { auth: { keys } } });
    const [approval, key] = [await ask(app, 9, { key: "all" }), "limited"];
    expect((await app.get("/v1/approvals", { key })).json.data).toEqual([]);
    expect([
      (await decide(app, approval, undefined, { key })).status,
      (await app.get(runPath(approval.run_id), { key })).status,
    ]).toEqual([404, 404]);
  });
});

describe("a pause", () => {
  test("keeps the delegate, ctx, memory.context and the ids of messages across a restart", async () => {
    const router = assistant("router", {
      hooks: `export function Create(ctx, messages) {
        ctx.Send("Routing"); ctx.memory.context.Set("kept", [1]);
        return { locale: "fr", metadata: { from: "router" }, delegate: { agent_id: "shop", messages } };
      }`,
    });
    const hooks = `export const Next = (ctx, { final }) =>
      final ? { data: [ctx.assistant_id, ctx.locale, ctx.metadata.from, ctx.memory.context.Get("kept"), ctx.authorized.user_id] } : null;`;
    const { app } = await open({ ...ASKS, hooks }, { ...router, ...STAFF });
    const before = await app.frames("router", "9", { key: "ann" });
    const [approval] = before.find((frame) => frame.props.event === "approval_required").props.data.approvals;
    expect(JSON.stringify(before)).not.toContain("[Waiting");
    await app.stop();
    await app.start();

    const after = (await decide(app, approval, undefined, { key: "ann", headers: { "x-yao-accept": "cui-web" } }))
      .events;
    expect([after[0].props.event, after.at(-1).props.data.next]).toEqual([
      "stream_start",
      ["shop", "fr", "router", [1], "ann"],
    ]);
    const ids = [...before, ...after]
      .filter((frame) => frame.props.event === "message_start")
      .map((frame) => frame.props.data.message_id);
    expect(ids).toEqual(["M1", "M2", "M3"]);
    expect((await app.get(runPath(approval.run_id), { key: "ann" })).text).toBe("Routing\n\nResult: paid 9");
  });

  test("does not give `model_calls` back", async () => {
    const { app } = await open({ package: { ...ASKS.package, limits: { model_calls: 1 } } });
    expect((await decide(app, await ask(app, 9))).error).toContain("limits.model_calls");
  });

  test("does not count towards `timeout_ms`", async () => {
    const { app } = await open({ package: { ...ASKS.package, limits: { timeout_ms: 3000 } } });
    const approval = await ask(app, 9);
    await new Promise((done) => setTimeout(done, 3100));
    expect((await decide(app, approval)).text).toBe("Result: paid 9");
  });

  test("survives edits to the assistant, and waits while that is broken", async () => {
    const { app, bank } = await open();
    const [first, second] = [await ask(app, 1), await ask(app, 2)];
    const restartWith = async (files: Files) => {
      await app.stop();
      app.write(files);
      await app.start();
    };
    await restartWith({ "assistants/shop/src/index.ts": "export function (" });
    expect((await decide(app, first)).error).toContain("the approval stays open");
    await restartWith(shop(bank, { hooks: `export const afterResponse = (text) => text + "!";` }));
    expect((await decide(app, first)).text).toBe("Result: paid 1!");
    await restartWith({ "mcps/bank.mcp.yao": { transport: "process", tools: { balance: "scripts.bank.balance" } } });
    expect([(await decide(app, second)).text, paid(bank)]).toEqual([expect.stringContaining("no longer offered"), [1]]);
  });

  test("streams to OpenAI's client, before and after", async () => {
    const { app } = await open();
    const client = new OpenAI({ baseURL: `${app.url}/v1`, apiKey: "unused" });
    const messages = [{ role: "user" as const, content: "9" }];
    const first: Json = await client.chat.completions.stream({ model: "shop", messages }).finalChatCompletion();
    expect(first.choices[0].message.content).toBe("[Waiting for approval: pay]\n");

    const rest = await decide(app, first.approvals[0], { approved: true, stream: true });
    expect([rest.events[0].choices[0].delta.role, rest.text, rest.done]).toEqual(["assistant", "Result: paid 9", true]);
    const whole = await app.get(`${runPath(first.id)}?stream=true`);
    expect(whole.events.slice(-rest.events.length)).toEqual(rest.events);
    expect((await client.chat.completions.retrieve(first.id)).choices[0].message.content).toBe("Result: paid 9");
  });

  test("goes on if the decider hangs up", async () => {
    const [{ app }, answer] = [await open(), gate()];
    const approval = await ask(app, 9);
    app.model.script(say("Do", answer, "ne"));
    const rest = await app.open("POST", `/v1/approvals/${approval.id}`, { body: { approved: true, stream: true } });
    await rest.until("Do");
    await rest.disconnect();
    answer.open();
    expect((await reached(app, approval.run_id, "completed")).choices[0].message.content).toBe("Done");
  });

  test("may come again in the same run", async () => {
    const [{ app, bank }, chat] = [await open(), newChat()];
    app.model.script(callTool(PAY, { cents: 1 }), callTool(PAY, { cents: 2 }));
    const [second] = approvalsOf(await decide(app, await ask(app, 1, { chat })));
    expect([(await decide(app, second)).text, paid(bank)]).toEqual(["Result: paid 2", [1, 2]]);
    const rows = await storedMessages(app, chat);
    expect(rows.map((row) => [row.sequence, row.props.content])).toEqual(
      ["1", undefined, "paid 1", undefined, "paid 2", "Result: paid 2"].map((content, at) => [at + 1, content]),
    );
  });
});

describe("the line that says what is waiting", () => {
  const user = (content: string) => ({ role: "user", content });
  const said = (content: unknown) => ({ role: "assistant", content });

  test("reaches no model, however a stateless client sends it back", async () => {
    const { app } = await open({ hooks: `export const beforeTool = () => ({ approval: { reason: "a](x)\\nb" } });` });
    const line = (await app.ask("shop", "9")).text;
    expect(line).toBe("[Waiting for approval: pay (a (x) b)]\n");
    const forms = [said(line), said(`One\n\n${line}`), said([{ type: "text", text: `${line.trim()}Two` }])];
    await app.ask("shop", [...forms.flatMap((form) => [user("q"), form]), user("last")]);
    expect(app.model.texts()).toEqual(["P", "q", "q", "One", "q", "Two", "last"]);
  });

  describe.each(["server", "client"])("with `history: %s`", (history) => {
    test.each([
      ["while it waits", false, []],
      ["after an answer that the client missed", true, []],
      ["after an answer that the client got", true, [said("Result: paid 9")]],
    ])("makes no difference %s", async (_, isApproved, rest) => {
      const { app } = await open(ASKS, {
        "agent/agent.yml": { auth: { keys: [{ key: "k", user_id: "ann", history }] } },
      });
      const options = { key: "k", chat: "c", stream: true };
      const start = [user("hello"), said((await app.ask("shop", "hello", options)).text), user("9")];
      const paused = await app.ask("shop", start, options);
      if (isApproved) await decide(app, approvalsOf(paused)[0], undefined, { key: "k" });

      const sent = [...start, said(paused.text), ...rest, user("well?")];
      await app.ask("shop", sent, options);
      await app.ask("shop", [...sent, said("fine"), user("thanks")], options);
      const outcome = isApproved ? ["paid 9", "Result: paid 9"] : [expect.stringContaining("waiting")];
      expect(app.model.texts()).toEqual(["P", "hello", "fine", "9", "", ...outcome, "well?", "fine", "thanks"]);
    });
  });
});

test("input of the greatest depth can be read back from a pause", async () => {
  const deep = (levels: number) => JSON.parse("[".repeat(levels) + "]".repeat(levels));
  const { app, bank } = await open();
  app.model.script(callTool(PAY, { cents: 9, more: deep(126) }));
  const [approval] = approvalsOf(await app.ask("shop", "hi", { body: { metadata: { more: deep(124) } } }));
  expect((await app.get("/v1/approvals")).json.data).toHaveLength(1);
  expect([(await decide(app, approval)).status, paid(bank)]).toEqual([200, [9]]);
});

test("an approval stays open while its tool's server is down", async () => {
  const app = await serve([
    { "mcps/mirror.mcp.yao": mirrorServer() },
    assistant("a", {
      prompt: "P",
      hooks: "export const beforeTool = () => ({ approval: true });",
      package: { mcp: { servers: ["mirror"] } },
    }),
  ]);
  app.model.script(({ tools }) => callTool(tools[0].function.name, { text: "hi" }));
  const [approval] = approvalsOf(await app.ask("a"));
  await app.stop();
  app.write({ "mcps/mirror.mcp.yao": { ...mirrorServer(), command: "false" } });
  await app.start();
  expect((await decide(app, approval)).error).toContain("the approval stays open");
  expect((await app.get("/v1/approvals")).json.data).toHaveLength(1);
});
