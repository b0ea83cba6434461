import { describe, expect, test } from "vitest";
import { assistant, connector, type HttpOptions, serveShared } from "./support";

const MIRROR = `export function Create(ctx, messages, options) {
  const { assistant_id, chat_id, locale, theme, route, referer, accept, client, metadata } = ctx;
  const said = messages.map((message) => message.content);
  ctx.memory.context.Set("seen", { assistant_id, chat_id, locale, theme, route, referer, accept, client, metadata, options, said });
}
export const Next = (ctx) => ({ data: ctx.memory.context.Get("seen") });`;

const app = serveShared([
  assistant("mirror", { hooks: MIRROR }),
  assistant("shop.mirror", { hooks: MIRROR }),
  assistant("chat", { prompt: "Be kind." }),
  assistant("picky", { prompt: "Be kind.", package: { connector_options: { connectors: ["mock"] } } }),
  assistant("secret", { hooks: MIRROR, package: { internal: true } }),
  assistant("broken", { hooks: "export function Create( {" }),
  connector("big"),
  { "agent/agent.yml": { limits: { body_mb: 1 } } },
]);

const ROUTE = "/v1/chat/completions";
const messages = [{ role: "user", content: "hi" }];

/** What Create saw of a request. */
async function seen(query: string, headers: HttpOptions["headers"] = {}, body: object = {}) {
  return (await app.post(`${ROUTE}?${query}`, { model: "mirror", messages, ...body }, { headers })).next;
}

describe("choosing the assistant", () => {
  test("the path beats the query, then the header, then the model", async () => {
    const header = { "x-yao-assistant": "shop.mirror" };
    const byPath = await app.post("/v1/experts/shop.mirror/chat/completions?assistant_id=mirror", { messages });
    expect(byPath.next.assistant_id).toBe("shop.mirror");
    expect((await seen("assistant_id=mirror", header)).assistant_id).toBe("mirror");
    expect((await seen("assistant_id=", header)).assistant_id).toBe("shop.mirror");
    expect((await seen("model=shop.mirror")).assistant_id).toBe("mirror");
    expect((await seen("model=shop.mirror", {}, { model: undefined })).assistant_id).toBe("shop.mirror");
  });

  test("Yao's model ids name it after their last marker", async () => {
    expect((await app.ask("a-yao_b-yao_shop.mirror")).next.assistant_id).toBe("shop.mirror");
  });

  test("an internal one cannot be told from an unknown one", async () => {
    const [internal, unknown] = [await app.ask("secret"), await app.ask("nobody")];
    expect([internal.status, unknown.status]).toEqual([404, 404]);
    expect(internal.body.replace("secret", "nobody")).toBe(unknown.body);
  });

  test("a broken one answers with its load error", async () => {
    const reply = await app.ask("broken");
    expect([reply.status, reply.headers.get("x-should-retry")]).toEqual([500, "false"]);
    expect(reply.error).toContain("broken/src/index.ts:1");
  });

  test.each([
    ["chat", "big", "big-model"],
    ["chat", "gpt-4o", "mock-model"],
    ["chat", "openai/gpt-4o", "mock-model"],
    ["chat", "x-yao_big", "mock-model"],
    ["picky", "big", "mock-model"],
  ])("with %s named apart, the model %s reaches %s", async (id, model, reached) => {
    const reply = await app.ask(model, "hi", { headers: { "x-yao-assistant": id } });
    expect([reply.json.model, app.model.requests[0].model]).toEqual([model, reached]);
  });
});

describe("selectors", () => {
  test.each([
    ["chat_id", "x-yao-chat", ["one", "two", "three"]],
    ["locale", "accept-language", ["fr", "de", "es"]],
    ["theme", "x-yao-theme", ["dark", "light", "sepia"]],
    ["referer", "x-yao-referer", ["mcp", "jssdk", "schedule"]],
  ])("%s comes from the query, then %s, then metadata", async (name, header, [first, second, third]) => {
    const [headers, body] = [{ [header]: second ?? "" }, { metadata: { [name]: third } }];
    expect((await seen(`${name}=${first}`, headers, body))[name]).toBe(first);
    expect((await seen("", headers, body))[name]).toBe(second);
    expect((await seen("", {}, body))[name]).toBe(third);
  });

  test("each has a default", async () => {
    const defaults = { locale: "", theme: "", route: "", referer: "api", accept: "standard" };
    const { metadata, options, ...rest } = await seen("");
    expect(rest).toMatchObject(defaults);
    expect([metadata, options]).toEqual([{}, {}]);
  });

  test("locale and theme are lower-cased, and only the first language counts", async () => {
    const found = await seen("theme=DARK", { "accept-language": "pt-BR;q=0.1, en" });
    expect(found).toMatchObject({ locale: "pt-br", theme: "dark" });
  });

  test("route, mode and skip", async () => {
    expect((await seen("", { "x-yao-route": "/a" }, { route: "/b" })).route).toBe("/a");
    expect((await seen("", {}, { route: "/b" })).route).toBe("/b");
    expect((await seen("", { "x-yao-mode": "task" })).options.mode).toBe("task");
    expect((await seen("skip_history=1")).options.skip.history).toBe(true);
    expect((await seen("skip_history=1", {}, { skip: {} })).options.skip.history).toBe(false);
  });

  test("an unknown accept or referer gives the default, without trying later sources", async () => {
    const found = await seen("accept=CUI-WEB&referer=other", { "x-yao-accept": "cui-web", "x-yao-referer": "mcp" });
    expect(found).toMatchObject({ accept: "standard", referer: "api" });
  });

  test("metadata is the first source that parses, unmerged", async () => {
    const body = { metadata: { from: "body", more: 1 } };
    const base64 = { "x-yao-metadata": Buffer.from('{"from":"héader"}').toString("base64") };
    expect((await seen('metadata={"from":"query"}', base64, body)).metadata).toEqual({ from: "query" });
    expect((await seen("metadata={", base64, body)).metadata).toEqual({ from: "héader" });
    expect((await seen("", { "x-yao-metadata": '{"theme":"dark"}' })).theme).toBe("");
    expect((await seen("", { "x-yao-metadata": "?" }, body)).metadata).toEqual(body.metadata);
  });

  test("a client cannot claim the host's referers or switches", async () => {
    for (const referer of ["internal", "agent", "agent_fork"]) {
      expect((await seen(`referer=${referer}`)).referer).toBe("api");
    }
    const metadata = { __disable_global_prompts: true, __prompt_preset: "admin", shelf: 7 };
    expect((await seen("", {}, { metadata })).metadata).toEqual({ shelf: 7 });
  });

  test("the query stands in for an empty body", async () => {
    const query = new URLSearchParams({
      model: "mirror",
      messages: JSON.stringify(messages),
      metadata: '{"theme":"x"}',
    });
    expect((await app.post(`${ROUTE}?${query}`)).next).toMatchObject({ said: ["hi"], theme: "x" });
  });

  test("the client is described", async () => {
    const user_agent = "Mozilla/5.0 (Linux; Android 14)";
    expect((await seen("", { "user-agent": user_agent })).client).toEqual({
      type: "android",
      user_agent,
      ip: "127.0.0.1",
    });
  });

  test("the reply's headers name the chat and the run", async () => {
    const reply = await app.ask("mirror");
    expect(reply.headers.get("x-yao-chat")).toBe(reply.next.chat_id);
    expect(reply.json.id).toBe(`chatcmpl-${reply.headers.get("x-request-id")}`);
    const odd = await app.ask("mirror", "hi", { body: { metadata: { chat_id: "a\r\nb: c" } } });
    expect([odd.next.chat_id, odd.headers.get("x-yao-chat")]).toEqual(["a\r\nb: c", "a%0D%0Ab: c"]);
  });

  test("sampling reaches the model, and unknown or null fields are let be", async () => {
    const body = { temperature: 0.5, top_p: 0.9, max_tokens: 7, n: 3, stream: null, tools: null, store: true };
    expect((await app.ask("chat", "hi", { body })).text).toBe("ok");
    expect(app.model.requests[0]).toMatchObject({ temperature: 0.5, top_p: 0.9, max_tokens: 7 });
    expect(app.model.requests[0]).not.toHaveProperty("n");
  });
});

describe("a malformed request", () => {
  const valid = { model: "mirror", messages };

  test.each([
    ["", "`messages`"],
    ["{", "line 1"],
    ["[]", "an object"],
    [{ messages }, "`model`"],
    [{ ...valid, model: 7 }, "`model`"],
    [{ ...valid, messages: [] }, "`messages`"],
    [{ ...valid, messages: "hi" }, "`messages`"],
    [{ ...valid, messages: [{ content: "hi" }] }, "`role`"],
    [{ ...valid, messages: [...messages, { role: "user", content: 7 }] }, "`messages[1].content`"],
    [{ ...valid, temperature: "warm" }, "`temperature`"],
    [{ ...valid, max_tokens: 1.5 }, "`max_tokens`"],
    [{ ...valid, stream: "yes" }, "`stream`"],
    [{ ...valid, stream_options: { include_usage: 1 } }, "`stream_options.include_usage`"],
    [{ ...valid, skip: { history: "yes" } }, "`skip.history`"],
    [{ ...valid, tools: [{ type: "function" }] }, "`tools[0]`"],
    [{ ...valid, metadata: [] }, "`metadata`"],
  ])("%j is a 400 that names %s", async (body, named) => {
    const reply = await app.post(ROUTE, body);
    expect(reply.status).toBe(400);
    const error = { message: expect.stringContaining(named), type: "invalid_request_error", code: "invalid_request" };
    expect(reply.json).toEqual({ error });
  });

  test.each(["metadata", "unknown"])("nesting too deep in %s is a 400", async (field) => {
    const nested = `${'{"a":'.repeat(200)}1${"}".repeat(200)}`;
    const reply = await app.post(ROUTE, `${JSON.stringify(valid).slice(0, -1)},"${field}":${nested}}`);
    expect([reply.status, reply.error]).toEqual([400, expect.stringContaining("recursion")]);
  });

  test("a chat id too long for a header is a 400", async () => {
    const reply = await app.post(ROUTE, { ...valid, metadata: { chat_id: "x".repeat(2000) } });
    expect([reply.status, reply.error]).toEqual([400, expect.stringContaining("chat_id")]);
  });

  test("a body over the limit is a 413, announced or not", async () => {
    const announced = await app.ask("mirror", "x".repeat(1_100_000));
    expect([announced.status, announced.error]).toEqual([413, expect.stringContaining("body_mb")]);
    const init = { method: "POST", body: new Blob([" ".repeat(1_100_000)]).stream(), duplex: "half" };
    expect((await fetch(app.url + ROUTE, init)).status).toBe(413);
    expect((await app.ask("mirror", "x".repeat(900_000))).next.said[0]).toHaveLength(900_000);
  });

  test("a wrong route or method gets the same shape of error", async () => {
    const [route, method] = [await app.post("/chat/completions", valid), await app.get(ROUTE)];
    expect([route.status, route.error]).toEqual([404, expect.stringContaining("/v1")]);
    expect([method.status, method.json.error.code]).toEqual([405, "method_not_allowed"]);
  });
});

describe("models", () => {
  test("the list has the ids of the assistants that work and are public", async () => {
    const { object, data } = (await app.get("/v1/models")).json;
    expect(object).toBe("list");
    expect(data.map((model: { id: string }) => model.id)).toEqual(["chat", "mirror", "picky", "shop.mirror"]);
    expect(data[0]).toEqual({ id: "chat", object: "model", created: expect.any(Number), owned_by: "system" });
    expect(data[0].created).toBeLessThanOrEqual(Date.now() / 1000);
  });

  test("one is found by its id, by Yao's, or under its expert's URL", async () => {
    expect((await app.get("/v1/models/chat")).json.id).toBe("chat");
    expect((await app.get("/v1/models/yao-agents-x-org/llm-yao_chat")).json.id).toBe("chat");
    expect((await app.get("/v1/experts/chat/models")).json.data).toMatchObject([{ id: "chat" }]);
    expect((await app.get("/v1/models/secret")).status).toBe(404);
  });
});

test("the playground is served under a policy that forbids inline and foreign script", async () => {
  const page = await app.get("/");
  expect(page.headers.get("content-type")).toContain("text/html");
  expect(page.headers.get("content-security-policy")).toContain("default-src 'none'; script-src 'self';");
  expect((await app.get("/tsconfig.json")).status).toBe(404);
});

describe("what real clients send", () => {
  test("half an emoji becomes U+FFFD, wherever the JSON is", async () => {
    const [cut, mended] = ["\ude00 🍵 \\ud83d \ud83d", "\ufffd 🍵 \\ud83d \ufffd"];
    const headers = { "x-yao-metadata": Buffer.from(JSON.stringify({ cut })).toString("base64") };
    const { next } = await app.ask("mirror", cut, { headers, chat: "cut" });
    expect([next.said, next.metadata.cut]).toEqual([[mended], mended]);
    await app.http("PUT", "/v1/chat/sessions/cut", { body: { title: cut } });
    expect((await app.get("/v1/chat/sessions/cut")).json.title).toBe(mended);
  });

  test.each([undefined, null, ""])("`parts` with the content %j is refused, not read as empty", async (content) => {
    const sent = [...messages, { role: "user", content, parts: [{ type: "text", text: "Open?" }] }];
    for (const reply of [
      await app.ask("chat", sent),
      await app.post(`${ROUTE}?model=chat&messages=${encodeURIComponent(JSON.stringify(sent))}`, ""),
      await app.post(`${ROUTE}/run/append`, { type: "graceful", messages: sent }),
    ]) {
      expect([reply.status, reply.error]).toEqual([400, expect.stringMatching(/messages\[1\].*`parts`.*`content`/)]);
    }
  });

  test("`parts` beside `content` is ignored", async () => {
    const sent = [{ role: "user", content: "Open?", parts: [{ type: "text", text: "Open?" }] }];
    expect((await app.ask("mirror", sent)).next.said).toEqual(["Open?"]);
  });
});
