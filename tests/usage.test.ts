import { existsSync } from "node:fs";
import { describe, expect, test } from "vitest";
import {
  type App,
  assistant,
  classAgent,
  connector,
  delta,
  gate,
  type Json,
  onBothStores,
  ownStore,
  refuse,
  say,
  scratch,
  serve,
  settings,
  sse,
  stream,
  USAGE,
} from "./support";

const PLAIN = assistant("a", { prompt: "P" });
/** A scripted reply then costs $0.02. */
const PRICED = connector("mock", { price: { input: 1000, output: 2000, cached_input: 100 } });
const FORMULA = "=SUM(1,2)";
const keys = [
  { key: "ann", user_id: "ann", team_id: "red" },
  { key: "bob", user_id: "bob", team_id: "red" },
  { key: "cy", user_id: "cy" },
  { key: "di", user_id: FORMULA },
  { key: "owner", user_id: "owner", scope: "usage:all" },
];
const withUsers = (more: object = {}) => settings({ auth: { keys }, ...more });

const report = async (app: App, query = "", key?: string): Promise<Json[]> =>
  (await app.get(`/v1/usage?${query}`, { key })).json.data;

describe("cost", () => {
  test("is in the reply, the trace, the metrics and ctx.usage() of both styles", async () => {
    const usage = {
      ...USAGE,
      prompt_tokens_details: { cached_tokens: 4 },
      completion_tokens_details: { reasoning_tokens: 3 },
    };
    const app = await serve(
      [
        PRICED,
        assistant("a", { prompt: "P", hooks: "const Next = (ctx) => ({ data: ctx.usage() });" }),
        classAgent(
          "class",
          '@Agent({ prompt: "./prompt.md" }) export class A { afterResponse = (_, ctx) => JSON.stringify(ctx.usage()); }',
        ),
      ],
      { args: ["--record"] },
    );
    app.model.fallback = stream(delta({ content: "ok" }, "stop"), sse({ choices: [], usage }), "data: [DONE]\n\n");
    const [reply, cost] = [await app.ask("a"), 0.0164];

    expect(reply.json.usage).toEqual({ ...usage, cost });
    const inHooks = { ...USAGE, cached_tokens: 4, reasoning_tokens: 3, cost, costUsd: cost, tokens: 15, chatCalls: 1 };
    expect([reply.next, JSON.parse((await app.ask("class")).text)]).toMatchObject([inHooks, inHooks]);
    const { spans } = (await app.get(`/v1/runs/${reply.headers.get("x-request-id")}`)).json;
    expect(spans.find(({ kind }: Json) => kind === "model").usage.cost).toBe(cost);
    expect((await app.get("/metrics")).body).toContain(`yao_agent_cost_dollars_total{assistant="a"} ${cost}`);
  });

  test("comes from the list for a known model, and is null for any other", async () => {
    const app = await serve([
      PLAIN,
      connector("known", { model: "gpt-4o-mini" }),
      assistant("b", { prompt: "P", package: { connector: "known" } }),
    ]);

    expect([(await app.ask("a")).json.usage.cost, (await app.ask("b")).json.usage.cost]).toEqual([null, 0.0000045]);
    expect(await report(app)).toMatchObject([{ total_tokens: 30, cost: null, unpriced_calls: 1 }]);
    expect((await report(app, "group_by=connector")).map(({ cost }) => cost)).toEqual([0.0000045, null]);
  });

  test("counts calls that fail or are cancelled", async () => {
    const app = await serve([PRICED, PLAIN], { replies: [refuse(400, "no"), say("12345678", gate())] });
    await app.ask("a");
    const live = await app.begin("a", "abc");
    await live.until("1234");
    await live.disconnect();
    await expect.poll(() => report(app)).toMatchObject([{ requests: 2, model_calls: 2, total_tokens: 3, cost: 0.005 }]);
  });

  test("has a limit for one request, which a connector with no price cannot be kept within", async () => {
    const loops = (id: string) =>
      assistant(id, { hooks: `function Create(ctx, m) { for (;;) ctx.llm.Stream("${id}", m); }` });
    const app = await serve([
      settings({ limits: { cost: 0.05 } }),
      PRICED,
      loops("mock"),
      ...["unpriced", "free"].map((id) => assistant(id, { prompt: "P", package: { connector: id } })),
      connector("unpriced"),
      connector("free", { price: { input: 0, output: 0 } }),
    ]);

    expect((await app.ask("mock")).error).toContain("the request cost $0.06 of $0.05 (limits.cost)");
    expect((await app.ask("unpriced")).error).toContain('the connector "unpriced" has no known price');
    expect([(await app.ask("free")).json.usage.cost, app.model.requests.length]).toEqual([0, 4]);
  });
});

onBothStores("usage", ({ kind }) => {
  const open = async (more: object = {}) => {
    const { args } = await ownStore(kind);
    const files = [
      PRICED,
      PLAIN,
      assistant("b", { hooks: 'const Create = (ctx) => void ctx.Send("x");' }),
      withUsers(more),
    ];
    return { app: await serve(files, { args }), files, args };
  };
  const statuses = async (app: App, ...asks: [id: string, key: string][]) => {
    const all = [];
    for (const [id, key] of asks) all.push((await app.ask(id, "hi", { key })).status);
    return all;
  };

  test("is reported to each user, and all of it to the scope usage:all", async () => {
    const { app } = await open();
    const before = Math.floor(Date.now() / 1000);
    await statuses(app, ["a", "ann"], ["a", "ann"], ["b", "ann"], ["a", "bob"]);

    const sums = { prompt_tokens: 20, completion_tokens: 10, total_tokens: 30, cached_tokens: 0, reasoning_tokens: 0 };
    expect(await report(app, "", "ann")).toEqual([
      { requests: 3, model_calls: 2, unpriced_calls: 0, ...sums, cost: 0.04 },
    ]);
    expect(await report(app, "", "cy")).toEqual([]);
    expect(await report(app, `group_by=assistant,user&group_by=team&start_time=${before}`, "owner")).toMatchObject([
      { assistant: "a", user: "ann", team: "red", requests: 2, cost: 0.04 },
      { assistant: "a", user: "bob", requests: 1, cost: 0.02 },
      { assistant: "b", user: "ann", requests: 1, cost: 0 },
    ]);
    const [{ month, day, hour }] = await report(app, "group_by=month,day,hour&user=bob", "owner");
    expect([hour.slice(0, 7), hour.slice(0, 10), hour]).toEqual([month, day, expect.stringMatching(/T\d\d:00:00Z$/)]);
    expect([
      await report(app, "end_time=2020-01-01", "owner"),
      await report(app, `start_time=${before + 600}`, "owner"),
    ]).toEqual([[], []]);

    const slips = ["group_by=asistant", "start_time=yesterday", `start_time=${Date.now()}`, "groupby=day", "user=bob"];
    const replies = await Promise.all(slips.map((query) => app.get(`/v1/usage?${query}`, { key: "ann" })));
    expect(replies.map(({ status }) => status)).toEqual([400, 400, 400, 400, 403]);
  });

  test("is all stored by a shutdown, and printed as a table or as CSV whose cells stay text", async () => {
    const { app, args } = await open();
    await statuses(app, ["a", "ann"], ["a", "di"]);
    await app.stop("SIGTERM");

    const table = (await app.cli(["usage", ...args])).stdout.split("\n").map((line) => line.split(/ +/));
    expect([table[0].slice(0, 3), table[2].slice(0, 3), table[2].at(-1)]).toEqual([
      ["user", "assistant", "requests"],
      ["ann", "a", "1"],
      "0.02",
    ]);
    const csv = (await app.cli(["usage", "--csv", "--group-by", "user", ...args])).stdout.split("\n");
    expect(csv[1]).toBe(`"'${FORMULA}",1,1,0,10,5,15,0,0,0.02`);
  });

  test("has an exact quota of requests, over two servers and a restart", async () => {
    const quotas = [
      { per: "user", period: "month", requests: 7 },
      { per: "assistant", period: "month", requests: 8 },
    ];
    const { app, files, args } = await open({ quotas });
    const other = kind === "postgres" ? await serve(files, { args }) : app;
    const replies = await Promise.all(
      Array.from({ length: 40 }, (_, at) => (at % 2 ? app : other).ask("a", "hi", { key: "ann" })),
    );
    expect(replies.map(({ status }) => status).sort()).toEqual([...Array(7).fill(200), ...Array(33).fill(429)]);

    await app.stop();
    await app.start();
    expect(await statuses(app, ["a", "bob"], ["a", "bob"], ["b", "bob"])).toEqual([200, 429, 200]);
    for (const body of [{ stream: true }, { background: true }]) {
      const { status, json, headers } = await app.ask("b", "hi", { key: "ann", body });
      expect([status, json.error.code, Number(headers.get("retry-after")) > 0]).toEqual([429, "quota_exceeded", true]);
    }
  });

  test.each([{ tokens: 30 }, { cost: 0.03 }])(
    "has a team's quota of %o, where a user with no team is one",
    async (amount) => {
      const { app } = await open({ quotas: [{ per: "team", period: "month", ...amount }] });
      const asks = ["ann", "bob", "ann", "cy", "cy", "cy", "di"].map((key): [string, string] => ["a", key]);
      expect(await statuses(app, ...asks)).toEqual([200, 200, 429, 200, 200, 429, 200]);
    },
  );

  test("from before a quota was set counts against it", async () => {
    const { app } = await open();
    await statuses(app, ["a", "ann"], ["a", "ann"]);
    await app.stop("SIGTERM");
    app.write(withUsers({ quotas: [{ per: "user", period: "month", requests: 3 }] }));
    await app.start();
    expect(await statuses(app, ["a", "ann"], ["a", "ann"])).toEqual([200, 429]);
  });
});

test("a quota on cost refuses a connector with no price, and check warns of it", async () => {
  const app = await serve([PLAIN, settings({ quotas: [{ per: "user", period: "day", cost: 1 }] })]);
  expect((await app.cli(["check"])).output).toContain('warning: the connector "mock" needs `options.price`');
  expect([(await app.ask("a")).error, app.model.requests]).toEqual([
    expect.stringContaining('"mock" has no known price'),
    [],
  ]);
});

test("`run` counts in a store that exists and makes none, and `test` is under no quota", async () => {
  const cases = [1, 2, 3].map((id) => JSON.stringify({ id: `c${id}`, input: "hi" })).join("\n");
  const app = await scratch([PRICED, assistant("a", { prompt: "P", files: { "tests/cases.jsonl": cases } })]);
  await app.cli(["run", "a", "hi"]);
  expect([(await app.cli(["usage", "--json"])).stdout, existsSync(app.path(".yao-agent"))]).toEqual([
    '{"data":[]}\n',
    false,
  ]);

  await app.cli(["run", "a", "hi", "--chat", "c"]);
  await app.cli(["run", "a", "hi"]);
  app.write(settings({ quotas: [{ per: "user", period: "month", requests: 2 }] }));
  expect((await app.cli(["run", "a", "hi"])).stderr).toContain("quota of 2 requests per month is used up");
  expect((await app.cli(["test"])).code).toBe(0);
});

test.each([
  ["quotas: [{ per: user, period: week, requests: 1 }]", "week"],
  ["quotas: [{ per: user, period: day }]", "give it `requests`, `tokens` or `cost`"],
  ["quotas: [{ per: user, period: day, request: 1 }]", "request"],
  ["quota: [{ per: user, period: day, requests: 1 }]", "write `quotas`"],
  ["limits: { cost: -1 }", "expected dollars"],
])("%s is an error", async (yaml, cause) => {
  const { code, output } = await (await scratch({ "agent/agent.yml": yaml })).cli(["check"]);
  expect([code, output]).toEqual([1, expect.stringContaining(cause)]);
});
