// Models that refuse parts of a request, and the settings of a connector that reach them.
import { expect, test } from "vitest";
import {
  assistant,
  connector,
  delta,
  finish,
  gate,
  type Json,
  json,
  refuse,
  say,
  scratch,
  serve,
  sse,
  stream,
} from "./support";

const shop = {
  "mcps/shop.mcp.yao": { transport: "process", tools: { stock: "scripts.shop.Stock" } },
  "mcps/mapping/shop/schemes/stock.in.yao": { type: "object", properties: { tea: { type: "string" } } },
  "scripts/shop.ts": 'export function Stock(args: any) { return "3 of " + args.tea; }',
};
const warm = assistant("warm", { prompt: "P", package: { options: { temperature: 0.2 } } });
const seller = (options = {}) =>
  assistant("seller", { prompt: "Sell tea.", package: { mcp: { servers: ["shop"], options } } });

const unsupported = (param: string) =>
  json({ error: { message: `Unsupported parameter: '${param}'.`, param, code: "unsupported_parameter" } }, 400);
const coldModel = (request: Json) => ("temperature" in request ? unsupported("temperature") : say("ok"));

const THOUGHT = { type: "reasoning", id: "rs", summary: [], encrypted_content: "sealed" };
const CALL = { type: "function_call", id: "fc", call_id: "c1", name: "shop__stock", arguments: '{"tea":"sencha"}' };

/** Has tools only on the Responses route, where it calls one and then repeats its result. */
function reasoningModel({ input, seed }: Json) {
  if (!input) return refuse(400, "Function tools with reasoning_effort are not supported in /v1/chat/completions.");
  if (seed) return unsupported("seed");
  const { output: text } = input.at(-1);
  const answer = { type: "message", id: "msg", role: "assistant", content: [{ type: "output_text", text }] };
  const events = [
    ...(text ? [answer] : [THOUGHT, CALL]).map((item, output_index) => ({
      type: "response.output_item.done",
      output_index,
      item,
    })),
    { type: "response.completed", response: {} },
  ];
  return stream(...events.map((event) => sse(event, event.type)));
}

test("requests that are refused together all succeed, with one warning", async () => {
  const app = await serve(warm);
  const allAsked = gate();
  app.model.fallback = async (request) => {
    if (app.model.requests.length === 3) allAsked.open();
    await allAsked;
    return coldModel(request);
  };
  const replies = await Promise.all([1, 2, 3].map(() => app.ask("warm")));
  expect([...replies, await app.ask("warm")].map((reply) => reply.text)).toEqual(["ok", "ok", "ok", "ok"]);
  expect(app.model.requests).toHaveLength(7);
  await app.stop();
  expect(app.log.match(/`temperature` is left out/g)).toHaveLength(1);
});

test("a reload forgets what was learned", async () => {
  const app = await serve(warm, { args: ["--dev"], replies: [coldModel] });
  await app.ask("warm");
  expect(app.model.requests.at(-1)).not.toHaveProperty("temperature");
  app.write(connector("mock", { attempts: 2 }));
  await expect.poll(() => app.ask("warm").then(() => app.model.requests.at(-1).temperature)).toBe(0.2);
});

test("a model that has tools only in Responses is moved there, and gets its reasoning back", async () => {
  const app = await serve([shop, seller()]);
  app.model.fallback = reasoningModel;
  expect((await app.ask("seller", "Any sencha?", { body: { seed: 1 } })).text).toBe("3 of sencha");
  expect(app.model.server.received.map(({ path }) => path)).toEqual([
    "/v1/chat/completions",
    "/v1/responses",
    "/v1/responses",
  ]);
  expect(app.model.requests[2].input.slice(2, 4)).toEqual([THOUGHT, CALL]);
  await app.stop();
  expect(app.log.match(/`seed` is left out/g)).toHaveLength(1);
});

test("a mended run replays with no difference", async () => {
  const app = await scratch([shop, seller()]);
  app.model.fallback = reasoningModel;
  const { request_id } = JSON.parse((await app.cli(["run", "seller", "Any sencha?", "--record", "--json"])).stdout);
  expect((await app.cli(["replay", request_id])).code).toBe(0);
  expect(app.model.requests).toHaveLength(3);
});

test("a class agent gets its reasoning back too", async () => {
  const source = `import { Agent } from "@yao/runtime"; @Agent({ prompt: "./a.md" }) export class A {}`;
  const app = await serve([
    shop,
    seller(),
    connector("mock", { api: "responses" }),
    { "assistants/seller/src/index.ts": source, "assistants/seller/src/a.md": "P" },
  ]);
  app.model.fallback = reasoningModel;
  expect((await app.ask("seller")).text).toBe("3 of sencha");
  expect(app.model.requests[1].input).toContainEqual(THOUGHT);
});

test("Claude's last round keeps its tools, and may call none", async () => {
  const reply = (block: object) => json({ content: [block], stop_reason: "end_turn" });
  const app = await serve([shop, seller({ max_turn: 1 }), connector("mock", {}, "anthropic")], {
    replies: [
      reply({ type: "tool_use", id: "t1", name: "shop__stock", input: { tea: "sencha" } }),
      reply({ type: "text", text: "Three." }),
    ],
  });
  expect((await app.ask("seller")).text).toBe("Three.");
  expect(app.model.requests[1]).toMatchObject({ tools: app.model.requests[0].tools, tool_choice: { type: "none" } });
});

test("a call that Gemini garbled is tried again, and then named", async () => {
  const app = await serve([warm, connector("mock", { attempts: 2 })]);
  app.model.fallback = stream(finish("function_call_filter: MALFORMED_FUNCTION_CALL"));
  expect((await app.ask("warm")).json.error.message).toMatch(/MALFORMED_FUNCTION_CALL.*after 2 tries/);
});

test.each([false, true])("a call in a stopped reply does not go to the client (stream: %s)", async (streamed) => {
  const call = { index: 0, id: "c1", function: { name: "open", arguments: '{"file":"a"}' } };
  const app = await serve(warm, { replies: [stream(delta({ tool_calls: [call] }), finish("length"))] });
  const body = { model: "warm", messages: [{ role: "user", content: "hi" }], stream: streamed };
  const response = await fetch(`${app.url}/v1/chat/completions`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ ...body, tools: [{ type: "function", function: { name: "open" } }] }),
  });
  const text = await response.text();
  expect(text).toContain('"finish_reason":"length"');
  expect(text).not.toContain("tool_calls");
});

test("headers and extra_body are sent, and a header's value is hidden", async () => {
  const options = { headers: { Authorization: "$ENV.GATE", "X-Team": "tea" }, extra_body: { top_k: 4 } };
  const app = await serve([warm, connector("mock", options)], {
    env: { GATE: "Bearer opens-the-gate" },
    replies: [refuse(401, "The token opens-the-gate has expired.")],
  });
  expect((await app.ask("warm")).json.error.message).toContain("The token [redacted] has expired.");
  expect(app.model.server.received[0]?.headers).toMatchObject({
    authorization: "Bearer opens-the-gate",
    "x-team": "tea",
  });
  expect(app.model.requests[0].top_k).toBe(4);
});

test("a header's value is taken out of a recording", async () => {
  const app = await scratch([warm, connector("mock", { headers: { "X-Pass": "opens-the-gate" } })], {
    replies: [say("I saw opens-the-gate.")],
  });
  const { request_id } = JSON.parse((await app.cli(["run", "warm", "hi", "--record", "--json"])).stdout);
  const { saved } = JSON.parse((await app.cli(["replay", request_id, "--save", "--json"])).stdout);
  expect(app.read(saved.path)).toContain("I saw [redacted].");
  expect(app.read(saved.path)).not.toContain("opens-the-gate");
});

test.each<[object, object, string]>([
  [{}, { headers: { "X Team": "a" } }, "a name has a character"],
  [{}, { headers: { "X-Team": "a\nb" } }, "the value of X-Team has a character"],
  [{}, { headers: { "Content-Length": "1" } }, "Content-Length cannot be set"],
  [{}, { headers: { "X-Team": "a", "x-team": "b" } }, "x-team is there twice"],
  [{}, { headers: { Authorization: "Bearer $ENV.GATE" } }, "a variable must be the whole value"],
  [{}, { extra_body: { messages: [] } }, "`options.extra_body.messages` has no effect"],
  [{ supported_params: {} }, { extra_body: { top_k: 4 } }, "`top_k` is not sent"],
  [{ type: "anthropic" }, { api: "responses" }, 'only a connector of type "openai"'],
])("check explains %j with %j", async (top, options, words) => {
  const file = { type: "openai", ...top, options: { model: "m", ...options } };
  const { stdout, stderr } = await (await scratch({ "connectors/odd.conn.yao": file })).cli(["check"]);
  expect(stdout + stderr).toContain(words);
});

test.each([[{ "X Pass": "hush" }], ["X-Pass: hush"], [["X-Pass: hush"]]])(
  "check shows no value of the headers %j",
  async (headers) => {
    const file = JSON.stringify({ type: "openai", options: { model: "m", headers } });
    const { stdout, stderr } = await (await scratch({ "connectors/odd.conn.yao": file })).cli(["check"]);
    expect(stdout + stderr).toContain('"headers":');
    expect(stdout + stderr).not.toContain("hush");
  },
);

test.each([
  ["/anthropic/", "/anthropic/v1/messages"],
  ["/gateway/v1", "/gateway/v1/messages"],
])("ANTHROPIC_BASE_URL with the path %s leads to %s", async (path, expected) => {
  const app = await scratch(assistant("a", { prompt: "P", package: { connector: "anthropic/c" } }));
  await app.cli(["run", "a", "hi"], { env: { ANTHROPIC_BASE_URL: app.model.url + path } });
  expect(app.model.server.received[0]?.path).toBe(expected);
});
