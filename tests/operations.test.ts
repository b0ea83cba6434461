import { describe, expect, test } from "vitest";
import {
  assistant,
  callTool,
  gate,
  type Json,
  MODEL_KEY,
  processServer,
  refuse,
  say,
  scratch,
  serve,
  stub,
  USAGE,
} from "./support";

const CHAT = assistant("chat", { prompt: "Be kind.", hooks: "const Create = () => null;" });
const NOISY = assistant("noisy", {
  hooks: `function Create(ctx, messages) {
    console.info(messages[0].content);
    throw new Error(messages[0].content);
  }`,
});

describe("logs", () => {
  test("a request that goes well logs nothing", async () => {
    const app = await serve([CHAT, NOISY]);
    const id = (await app.ask("chat")).headers.get("x-request-id");
    await app.ask("noisy", "marker");
    expect(await app.logged("marker")).not.toContain(id);
  });

  test("an entry names its run, and a user's text cannot start a line or drive the terminal", async () => {
    const app = await serve(NOISY);
    const id = (await app.ask("noisy", "one\nforged \x1b[2J")).headers.get("x-request-id");
    const log = await app.logged(/\n {4}at .*noisy\/src\/index\.ts:3/);
    expect(log).toMatch(new RegExp(`INFO .*one\\\\nforged.* run=${id}`));
    expect(log).not.toMatch(/^\s*forged/m);
    expect(log).not.toContain("\x1b");
  });

  test("--log-format json makes each line an object, with no key in any", async () => {
    const app = await serve([CHAT, NOISY], { args: ["--log-format", "json", "--log-level", "trace"] });
    app.model.script(refuse(401, `wrong key ${MODEL_KEY}`));
    await app.ask("chat");
    const run = (await app.ask("noisy", "one\ntwo")).headers.get("x-request-id");
    const { stderr } = await app.stop("SIGTERM");
    const entries = stderr.trim().split("\n");
    const wanted = { level: "INFO", message: "one\ntwo", run, assistant: "noisy" };
    expect(entries.map((line) => JSON.parse(line))).toContainEqual(expect.objectContaining(wanted));
    expect(stderr).not.toContain(MODEL_KEY);
  });
});

describe("/metrics", () => {
  test("counts requests and tokens by assistant, and never by a client's text", async () => {
    const app = await serve([CHAT, NOISY]);
    for (const id of ["chat", "chat", "noisy", "made-up"]) await app.ask(id);
    app.model.script(say("Tea", gate()));
    await app.begin("chat");

    const { body } = await app.get("/metrics");
    expect(body.split("\n")).toEqual(
      expect.arrayContaining([
        'yao_agent_requests_total{assistant="chat",outcome="completed"} 2',
        'yao_agent_requests_total{assistant="noisy",outcome="hook_error"} 1',
        'yao_agent_request_duration_seconds_count{assistant="chat"} 2',
        'yao_agent_first_output_seconds_count{assistant="chat"} 2',
        `yao_agent_input_tokens_total{assistant="chat"} ${2 * USAGE.prompt_tokens}`,
        `yao_agent_output_tokens_total{assistant="chat"} ${2 * USAGE.completion_tokens}`,
        "yao_agent_requests_in_flight 1",
      ]),
    );
    expect(body).not.toContain("made-up");
  });

  test("needs a key when there is auth, unlike /healthz and the playground", async () => {
    const key = "a-key-for-the-monitor-0123456789";
    const app = await serve({ "agent/agent.yml": { auth: { keys: [{ key, user_id: "monitor" }] } } });
    const replies = await Promise.all([
      app.get("/metrics"),
      app.get("/metrics", { key }),
      app.get("/healthz"),
      app.get("/"),
    ]);
    expect(replies.map((reply) => reply.status)).toEqual([401, 200, 200, 200]);
  });
});

describe("OpenTelemetry", () => {
  const attributes = (owner: Json) =>
    Object.fromEntries(owner.attributes.map(({ key, value }: Json) => [key, String(Object.values(value)[0])]));

  test("a run becomes a tree of GenAI spans that hold no message text", async () => {
    const receiver = await stub(() => ({}));
    const env = { OTEL_EXPORTER_OTLP_ENDPOINT: receiver.url, OTEL_EXPORTER_OTLP_PROTOCOL: "http/json" };
    const app = await serve([CHAT, NOISY], { env });
    const id = (await app.ask("chat", "private words", { chat: "c1" })).headers.get("x-request-id");
    await app.ask("noisy", "spilt");
    await app.stop("SIGTERM");

    const batches = receiver.received.flatMap(({ body }) => JSON.parse(body).resourceSpans);
    const spans = batches.flatMap((batch) => batch.scopeSpans.flatMap((scope: Json) => scope.spans));
    const named = (name: string) => spans.find((span) => span.name === name);
    const run = named("invoke_agent chat");
    expect(attributes(batches[0].resource)["service.name"]).toBe("yao-agent");
    expect(attributes(run)).toMatchObject({ "gen_ai.conversation.id": "c1", "yao_agent.run.id": id });
    expect(named("hook Create")).toMatchObject({ traceId: run.traceId, parentSpanId: run.spanId });
    expect(named("chat mock-model")).toMatchObject({ traceId: run.traceId, parentSpanId: run.spanId });
    expect(attributes(named("chat mock-model"))).toMatchObject({
      "gen_ai.operation.name": "chat",
      "gen_ai.provider.name": "openai",
      "gen_ai.request.model": "mock-model",
      "gen_ai.usage.input_tokens": String(USAGE.prompt_tokens),
    });
    expect(attributes(named("invoke_agent noisy"))["error.type"]).toBe("hook_error");
    expect(JSON.stringify(batches)).not.toContain("private words");
  });

  test("no failed span holds its error's text", async () => {
    const receiver = await stub(() => ({}));
    const env = { OTEL_EXPORTER_OTLP_ENDPOINT: receiver.url, OTEL_EXPORTER_OTLP_PROTOCOL: "http/json" };
    const hooks = 'export function onError() { throw new Error("private hook"); }';
    const tools = processServer("till", { pay: "({ card }) => { throw new Error(card); }" });
    const shop = assistant("shop", { prompt: "P", hooks, package: { mcp: { servers: ["till"] } } });
    const replies = [callTool("till__pay", { card: "private card" }), refuse(403, "private prompt")];
    await (await scratch([shop, tools], { env, replies })).cli(["run", "shop", "hi"]);

    const sent = receiver.received.map(({ body }) => body).join();
    for (const what of ["tool call", "model call", "hook", "run"]) expect(sent).toContain(`the ${what} failed`);
    expect(sent).not.toContain("private");
  });

  test("`run` sends its spans before it exits, as protobuf by default", async () => {
    const receiver = await stub((_, response) => void response.end());
    const app = await scratch(CHAT, { env: { OTEL_EXPORTER_OTLP_ENDPOINT: receiver.url } });
    await app.cli(["run", "chat", "hi"]);
    const headers = { "content-type": "application/x-protobuf" };
    expect(receiver.received).toMatchObject([
      { path: "/v1/traces", headers, body: expect.stringContaining("invoke_agent") },
    ]);
  });

  test("a receiver that refuses spans fails no request", async () => {
    const receiver = await stub((_, response) => void response.writeHead(400).end());
    const app = await scratch(CHAT, { env: { OTEL_EXPORTER_OTLP_ENDPOINT: receiver.url } });
    expect(await app.cli(["run", "chat", "hi"])).toMatchObject({ code: 0, stdout: "ok\n" });
    expect(receiver.received).toHaveLength(1);
  });
});
