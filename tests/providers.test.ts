import { describe, expect, test } from "vitest";
import {
  assistant,
  connector,
  delta,
  finish,
  gate,
  json,
  MODEL_KEY,
  type ModelResponse,
  refuse,
  say,
  serve,
  serveShared,
  sse,
  stream,
  stub,
} from "./support";

const AT_ONCE = { "retry-after": "0" };

const shop = {
  "mcps/shop.mcp.yao": { transport: "process", tools: { stock: "scripts.shop.Stock" } },
  "mcps/mapping/shop/schemes/stock.in.yao": { type: "object", properties: { tea: { type: "string" } } },
  "scripts/shop.ts": 'export function Stock(args: any) { return "3 of " + (args.tea ?? "each"); }',
};
const seller = (id: string, connector: string) =>
  assistant(id, { prompt: "Sell tea.", package: { connector, mcp: { servers: ["shop"] } } });

const app = serveShared([
  shop,
  assistant("plain", { prompt: "Be brief." }),
  seller("seller", "mock"),
  seller("claude", "claude"),
  connector("claude", { thinking: { type: "enabled", budget_tokens: 1024 } }, "anthropic"),
  assistant("azure", { prompt: "P", package: { connector: "azure", options: { max_completion_tokens: 20 } } }),
  {
    "connectors/azure.conn.yao": {
      type: "openai",
      auth_mode: "api-key",
      supported_params: { top_k: null, max_tokens: null, temperature: { max: 1 } },
      options: {
        host: "$ENV.MODEL_URL",
        version: "2024-10-21",
        model: "deployment",
        key: MODEL_KEY,
        temperature: 1.5,
        max_tokens: 99,
        extra_body: { top_k: 4, unlisted: true },
      },
    },
  },
  assistant("hasty", { prompt: "P", package: { connector: "hasty" } }),
  connector("hasty", { idle_timeout: "100ms", attempts: 1 }),
]);

const fragment = (fields: object) => delta({ tool_calls: [fields] });

describe("an OpenAI-compatible server", () => {
  test("gets the whole request, with the key in its header", async () => {
    await app.ask("plain", "hi", { body: { temperature: 0.3 } });
    expect(app.model.server.received).toMatchObject([
      { path: "/v1/chat/completions", headers: { authorization: `Bearer ${MODEL_KEY}` } },
    ]);
    expect(app.model.requests[0]).toEqual({
      model: "mock-model",
      temperature: 0.3,
      stream: true,
      stream_options: { include_usage: true },
      messages: [
        { role: "system", content: "Be brief." },
        { role: "user", content: "hi" },
      ],
    });
  });

  test("may be Azure, with parameters from its connector file", async () => {
    await app.ask("azure");
    expect(app.model.server.received).toMatchObject([
      { path: "/v1/chat/completions?api-version=2024-10-21", headers: { "api-key": MODEL_KEY } },
    ]);
    const { messages, stream, stream_options, ...params } = app.model.requests[0];
    expect(params).toEqual({ model: "deployment", temperature: 1, top_k: 4, max_completion_tokens: 20 });
  });

  test("may answer with plain JSON", async () => {
    app.model.script(json({ choices: [{ message: { content: "Whole." }, finish_reason: "stop" }] }));
    expect((await app.ask("plain", "hi", { stream: true })).text).toBe("Whole.");
  });

  test("may stream calls with no index or id, and gets its reasoning back", async () => {
    app.model.script(
      stream(
        delta({ reasoning: "Check first." }),
        fragment({ function: { name: "shop__stock", arguments: '{"tea":' }, signature: "s" }),
        fragment({ function: { name: "shop__stock", arguments: '"sencha"}' } }),
        fragment({ function: { name: "shop__stock", arguments: "{}" } }),
        finish("stop"),
      ),
      say("Plenty."),
    );
    expect((await app.ask("seller")).text).toBe("Plenty.");
    const [asked, ...results] = app.model.requests[1].messages.slice(2);
    expect(asked).toMatchObject({ reasoning: "Check first.", tool_calls: [{ signature: "s" }, {}] });
    expect(results).toEqual([
      { role: "tool", tool_call_id: asked.tool_calls[0].id, content: "3 of sencha" },
      { role: "tool", tool_call_id: asked.tool_calls[1].id, content: "3 of each" },
    ]);
  });

  test("is told when its arguments are not JSON", async () => {
    app.model.script(stream(fragment({ id: "a", function: { name: "shop__stock", arguments: "tea?" } }), finish()));
    expect((await app.ask("seller")).text).toBe("ok");
    expect(app.model.texts(1, "tool")).toEqual([expect.stringContaining("JSON")]);
  });
});

describe("Anthropic", () => {
  function message(stopReason: string, ...blocks: [start: object, delta: object][]) {
    const events = [
      { type: "message_start", message: { id: "m", content: [], usage: { input_tokens: 5 } } },
      ...blocks.flatMap(([content_block, delta], index) => [
        { type: "content_block_start", index, content_block },
        { type: "content_block_delta", index, delta },
        { type: "content_block_stop", index },
      ]),
      { type: "message_delta", delta: { stop_reason: stopReason }, usage: { output_tokens: 2 } },
      { type: "message_stop" },
    ];
    return stream(...events.map((event) => sse(event, event.type)));
  }

  test("gets its signed thinking back in a tool loop", async () => {
    const use = { type: "tool_use", id: "t1", name: "shop__stock" };
    app.model.script(
      message(
        "tool_use",
        [
          { type: "thinking", thinking: "Check." },
          { type: "signature_delta", signature: "sig" },
        ],
        [
          { ...use, input: {} },
          { type: "input_json_delta", partial_json: '{"tea":"sencha"}' },
        ],
      ),
      message("end_turn", [
        { type: "text", text: "" },
        { type: "text_delta", text: "Three." },
      ]),
    );
    const reply = await app.ask("claude", "Any sencha?");
    expect(reply.text).toBe("Three.");
    expect(reply.json.usage).toEqual({ prompt_tokens: 10, completion_tokens: 4, total_tokens: 14, cost: null });
    expect(app.model.requests[1]).toMatchObject({
      system: [{ type: "text", text: "Sell tea." }],
      thinking: { budget_tokens: 1024 },
      messages: [
        { role: "user", content: "Any sencha?" },
        {
          role: "assistant",
          content: [
            { type: "thinking", thinking: "Check.", signature: "sig" },
            { ...use, input: { tea: "sencha" } },
          ],
        },
        { role: "user", content: [{ type: "tool_result", tool_use_id: "t1", content: "3 of sencha" }] },
      ],
    });
  });
});

describe("a failing provider", () => {
  test("is tried again, unseen by the client", async () => {
    app.model.script(refuse(503, "busy", AT_ONCE), refuse(429, "slow down", AT_ONCE), say("At last."));
    expect((await app.ask("plain", "hi", { stream: true })).text).toBe("At last.");
  });

  test("gives 429 when its limit outlasts the tries", async () => {
    app.model.script(refuse(429, "quota", { "retry-after": "86400" }));
    expect([(await app.ask("plain")).status, app.model.requests.length]).toEqual([429, 1]);
  });

  test("cannot put the key in the reply or the log", async () => {
    app.model.script(refuse(401, `${MODEL_KEY} was revoked`));
    const reply = await app.ask("plain");
    expect([reply.status, reply.error]).toEqual([
      502,
      expect.stringContaining("401 Unauthorized: [redacted] was revoked"),
    ]);
    expect(await app.logged("was revoked")).not.toContain(MODEL_KEY);
  });

  test("ends a stream with an error once text has gone out", async () => {
    app.model.script(stream(delta({ content: "Half" }), sse({ error: { code: 503, message: "melted" } })));
    const reply = await app.ask("plain", "hi", { stream: true });
    expect([reply.error, app.model.requests.length]).toEqual([expect.stringContaining("melted"), 1]);
  });

  test("runs no tool from a reply that was cut off", async () => {
    const call = fragment({ index: 0, id: "a", function: { name: "shop__stock", arguments: "{}" } });
    app.model.script({ ...stream(call), cut: true });
    expect([(await app.ask("seller")).status, app.model.requests.length]).toEqual([502, 1]);
  });

  test("is left at its connector's idle timeout", async () => {
    app.model.script(say(gate()));
    expect((await app.ask("hasty")).error).toContain("sent nothing for 100ms");
  });
});

describe("a call that does not end well counts against `tokens`", () => {
  /** About 100 tokens, where they are estimated. */
  const LONG = "tea ".repeat(100);
  const melted = sse({ error: { code: 400, message: "melted" } });
  const claude = (event: { type: string; [field: string]: unknown }) => sse(event, event.type);
  const started = (input_tokens: number) =>
    claude({
      type: "message_start",
      message: { id: "m", role: "assistant", usage: { input_tokens, output_tokens: 1 } },
    });
  const begun = [
    claude({ type: "content_block_start", index: 0, content_block: { type: "text", text: "" } }),
    claude({ type: "content_block_delta", index: 0, delta: { type: "text_delta", text: "Half" } }),
  ];
  const broken = claude({ type: "error", error: { type: "invalid_request_error", message: "melted" } });

  const limited = (hooks: string, protocol = "openai") =>
    serve([
      assistant("a", { hooks, prompt: "P", package: { limits: { tokens: 250 } } }),
      assistant("plain", { prompt: "P" }),
      connector("mock", { attempts: 1 }, protocol),
      connector("quick"),
    ]);
  const STUBBORN = `function Create(ctx, messages) {
    for (let tries = 0; tries < 8; tries++) ctx.llm.Stream("mock", messages, { onChunk: () => 1 });
    ctx.Send("gave up");
  }`;

  test.each<[string, string, string, ModelResponse]>([
    ["the usage reported before its text", "anthropic", "hi", stream(started(100), ...begun, broken)],
    ["the usage reported before any output", "anthropic", "hi", stream(started(100), broken)],
    ["the usage reported, and no estimate beside it", "anthropic", LONG, stream(started(100), ...begun, broken)],
    [
      "the usage in a chunk",
      "openai",
      "hi",
      stream(sse({ choices: [], usage: { prompt_tokens: 99, completion_tokens: 1, total_tokens: 100 } }), melted),
    ],
    ["an estimate of its text", "openai", "hi", stream(delta({ content: LONG }), melted)],
    ["an estimate of its input, once text came", "openai", LONG, { ...stream(delta({ content: "Half" })), cut: true }],
    ["an estimate, once reasoning came", "openai", LONG, stream(delta({ reasoning_content: "Hm" }), melted)],
    [
      "an estimate, once a tool call began",
      "openai",
      LONG,
      stream(fragment({ index: 0, id: "a", function: { name: "f", arguments: "{" } }), melted),
    ],
  ])("a failed one by %s", async (_, protocol, input, reply) => {
    const own = await limited(STUBBORN, protocol);
    own.model.fallback = reply;
    const { error } = await own.ask("a", input);
    expect([error, own.model.requests.length]).toEqual([expect.stringContaining("limits.tokens"), 3]);
  });

  test.each([
    ["was refused", refuse(400, "no")],
    ["failed in its stream", stream(delta({ role: "assistant", content: "" }), melted)],
  ])("but not one that %s with no output and no usage", async (_, reply) => {
    const own = await limited(STUBBORN);
    own.model.fallback = reply;
    expect([(await own.ask("a", LONG)).text, own.model.requests.length]).toEqual(["gave up", 8]);
  });

  test("and onError cannot recover from that", async () => {
    const own = await limited(`const onError = () => "recovered";`, "anthropic");
    own.model.script(stream(started(300), broken));
    expect((await own.ask("a")).error).toEqual(expect.stringContaining("limits.tokens"));
  });

  const MODELS = `ctx.llm.Race(["mock", "quick"].map((connector) => ({ connector, messages })))`;
  const AGENTS = `ctx.agent.Race(["mock", "quick"].map((connector) => ({ agent: "plain", messages, options: { connector } })))`;
  test.each([
    ["models", "its reported usage", MODELS, "anthropic", [started(300), ...begun]],
    ["models", "an estimate", MODELS, "openai", [delta({ content: `Half ${LONG.repeat(3)}` })]],
    ["assistants", "its reported usage", AGENTS, "anthropic", [started(300), ...begun]],
  ])("the loser of a race of %s, by %s", async (_, __, race, protocol, steps) => {
    const own = await limited(
      `function Create(ctx, messages) { ${race}; return { llm: true, connector: "quick" }; }`,
      protocol,
    );
    const loserHasSpoken = gate();
    own.model.fallback = ({ model }) =>
      model === "mock-model" ? stream(...steps, gate()) : say(loserHasSpoken, "won");
    const run = await own.begin("a", "hi", { cui: true });
    await run.until("Half");
    loserHasSpoken.open();
    expect((await run.until("stream_end")).props.data.error).toEqual(expect.stringContaining("limits.tokens"));
  });
});

test.each([
  ["", "from the proxy"],
  ["127.0.0.1", "ok"],
])("a call goes through HTTP_PROXY unless NO_PROXY (%j) names its host", async (exempt, answer) => {
  const proxy = await stub(() => ({ choices: [{ message: { content: "from the proxy" }, finish_reason: "stop" }] }));
  const own = await serve(assistant("a", { prompt: "P" }), { env: { HTTP_PROXY: proxy.url, NO_PROXY: exempt } });
  expect((await own.ask("a")).text).toBe(answer);
  expect(proxy.received.map(({ path }) => path)).toEqual(exempt ? [] : [`${own.model.url}/v1/chat/completions`]);
});

test("a provider on plain HTTP is reached from a machine with no certificates", async () => {
  const env = { SSL_CERT_FILE: "/no/such/file", SSL_CERT_DIR: "/no/such/folder" };
  const bare = await serve([assistant("plain", { prompt: "Be brief." })], { env });
  bare.model.script(say("Hello."));
  expect((await bare.ask("plain")).text).toBe("Hello.");
});
