import { createOpenAI } from "@ai-sdk/openai";
import { generateText } from "ai";
import { expect, test } from "vitest";
import {
  appHooks,
  assistant,
  callTool,
  delta,
  finish,
  gate,
  type Json,
  newChat,
  onBothStores,
  refuse,
  STAFF,
  say,
  serve,
  serveShared,
  sessionPath,
  settings,
  sharedStub,
  shop,
  stream,
  think,
} from "./support";
import { openai } from "./support/clients";

const bank = await sharedStub(() => ({}));
const FILES = [
  STAFF,
  assistant("plain", { prompt: "P" }),
  assistant("greeter", {
    prompt: "P",
    hooks: `export function Create(ctx) { ctx.Send("Hello."); return { llm: true }; }`,
  }),
  assistant("echo", {
    hooks: "export function Create(ctx, messages) { ctx.Send(JSON.stringify([ctx.metadata, messages])); }",
  }),
  shop(bank),
];
const all = async (events: AsyncIterable<Json>) => {
  const seen = [];
  for await (const event of events) seen.push(event);
  return seen;
};
const SCHEMA = { type: "object", properties: { city: { type: "string" } }, required: ["city"] };

onBothStores("responses", (store) => {
  const app = serveShared(FILES, { args: store.args });
  const client = (key?: string) => openai(app, key).responses;

  test("a stream, its retrieval and its replay from any event agree", async () => {
    app.model.script(callTool("bank__balance"), think("hmm", say("You have ", "plenty")));
    const events = await all(await client().create({ model: "shop", input: "rich?", stream: true }));
    const { response } = events.at(-1);
    expect(events.map((event) => event.sequence_number)).toEqual([...events.keys()]);
    expect(response).toMatchObject({
      status: "completed",
      usage: { input_tokens: 20, output_tokens: 10, total_tokens: 30 },
      output: [
        { type: "mcp_call", server_label: "bank", name: "balance", output: "plenty" },
        { type: "reasoning", content: [{ text: "hmm" }] },
        { type: "message", content: [{ text: "You have plenty" }] },
      ],
    });
    expect(await client().retrieve(response.id)).toEqual({ ...response, output_text: "You have plenty" });
    for (const after of events.keys()) {
      const rest = await client().retrieve(response.id, { stream: true, starting_after: after });
      expect(await all(rest)).toEqual(events.slice(after + 1));
    }
  });

  test("history is a tree, and instructions are for one response", async () => {
    app.model.script(say("r1"), say("r2"), say("r3"));
    const first = await client().create({ model: "plain", input: "q1", instructions: "Be brief" });
    expect([app.model.texts().join(), first.instructions]).toEqual([expect.stringContaining("Be brief"), "Be brief"]);
    const next = (input: string, { id }: Json, store = true) =>
      client().create({ model: "plain", input, previous_response_id: id, store });
    const second = await next("q2", first);
    await next("q1", first);
    expect(app.model.texts()).toEqual(["P", "q1", "r1", "q1"]);
    const unstored = await next("aside", second, false);
    expect(app.model.texts()).toEqual(["P", "q1", "r1", "q2", "r2", "aside"]);
    await next("q3", second);
    expect(app.model.texts()).toEqual(["P", "q1", "r1", "q2", "r2", "q3"]);
    await expect(next("more", unstored)).rejects.toMatchObject({ status: 404 });
  });

  test("a system message in the input holds for later responses, and one that a hook adds is not the client's to read", async () => {
    const rules = [
      settings({ redact: [{ pattern: "\\d{10}", with: "[phone]" }] }),
      appHooks(`export function onRequest({ messages }) {
      return { messages: [{ role: "system", content: "POLICY" }, ...messages] };
    }`),
    ];
    const ruled = await serve([...FILES, ...rules], { args: store.args });
    const { responses } = openai(ruled);
    const input = [
      { role: "developer" as const, content: "Rhyme" },
      { role: "user" as const, content: "q1" },
    ];
    const { id } = await responses.create({
      model: "plain",
      input,
      instructions: "Call 0123456789",
      metadata: { to: "0123456789" },
    });
    expect(await responses.retrieve(id)).toMatchObject({
      instructions: "Call [phone]",
      metadata: { to: "[phone]" },
      created_at: expect.any(Number),
    });
    const second = await responses.create({ model: "plain", input: "q2", previous_response_id: id });
    await responses.create({ model: "plain", input: "q3", previous_response_id: second.id });
    expect(ruled.model.texts().join(" ").split(/\s+/)).toEqual(["P", "POLICY", "Rhyme", "q1", "ok", "q2", "ok", "q3"]);
  });

  test("a response that has its client finishes through a SIGTERM, though it has been read meanwhile", async () => {
    const [held, call] = [gate(), callTool("bank__balance")];
    const replies = [stream(delta({ content: "one " }), held, ...call.steps), say("two")];
    const stopping = await serve(FILES, { args: store.args, replies });
    const live = await stopping.open("POST", "/v1/responses", {
      key: "ann",
      body: { model: "shop", input: "q", stream: true },
    });
    await openai(stopping).responses.retrieve((await live.until("response.created")).response.id);
    void stopping.stop("SIGTERM");
    await stopping.logged("stopping");
    held.open();
    expect((await live.finish()).events.at(-1).type).toBe("response.completed");
  });

  test("only its owner reaches a response, and its chat goes with the last one", async () => {
    const first = await client().create({ model: "plain", input: "q1" });
    const second = await client().create({ model: "plain", input: "q2", previous_response_id: first.id });
    const bob = client("bob");
    const borrowed = [
      () => bob.retrieve(first.id),
      () => bob.cancel(first.id),
      () => bob.delete(first.id),
      () => bob.inputItems.list(first.id),
      () => bob.create({ model: "plain", input: "q", previous_response_id: first.id }),
      () => bob.create({ model: "plain", input: [{ type: "item_reference", id: first.output[0]?.id ?? "" }] }),
    ];
    for (const attempt of borrowed) await expect(attempt()).rejects.toMatchObject({ status: 404 });

    const chatStatus = async () => (await app.get(sessionPath(first.conversation?.id ?? ""), { key: "ann" })).status;
    await client().delete(first.id);
    await expect(client().retrieve(first.id)).rejects.toMatchObject({ status: 404 });
    expect(await chatStatus()).toBe(200);
    await client().delete(second.id);
    expect(await chatStatus()).toBe(404);
  });

  test("a chat that was named outlasts its responses, and takes them with it", async () => {
    const [conversation, ann] = [newChat(), { key: "ann" }];
    await client().delete((await client().create({ model: "plain", input: "q1", conversation })).id);
    const { id } = await client().create({ model: "plain", input: "q2", conversation: { id: conversation } });
    expect(app.model.texts()).toEqual(["P", "q1", "ok", "q2"]);
    await app.http("DELETE", sessionPath(conversation), ann);
    await expect(client().retrieve(id)).rejects.toMatchObject({ status: 404 });
  });

  test("the input is listed a page at a time", async () => {
    const input = ["a", "b", "c"].map((content, at) => ({
      role: at % 2 ? ("assistant" as const) : ("user" as const),
      content,
    }));
    const { id } = await client().create({ model: "plain", input });
    const texts = async (query: object) =>
      (await all(client().inputItems.list(id, query))).map((item) => item.content[0].text);
    expect([await texts({ limit: 2 }), await texts({ limit: 1, order: "asc" })]).toEqual([
      ["c", "b", "a"],
      ["a", "b", "c"],
    ]);
  });

  test("a client's function goes back to it, and `parse` skips a hook's greeting", async () => {
    app.model.script(think("hmm", callTool("weather", { city: "Oslo" })));
    app.model.fallback = say('{"city":', '"Oslo"}');
    const asked = {
      model: "greeter",
      tools: [{ type: "function" as const, name: "weather", parameters: SCHEMA, strict: false }],
      text: { format: { type: "json_schema" as const, name: "place", schema: SCHEMA } },
    };
    const first: Json = await client()
      .stream({ ...asked, input: "rain?" })
      .finalResponse();
    expect(first.output.map(({ type }: Json) => type)).toEqual(["message", "reasoning", "function_call"]);
    const result = { type: "function_call_output" as const, call_id: first.output[2].call_id, output: "wet" };
    const forms = [
      { input: [result], previous_response_id: first.id },
      { input: [{ role: "user", content: "rain?" }, ...first.output, result], store: false },
    ];
    for (const form of forms) {
      expect((await client().parse({ ...asked, ...form })).output_parsed).toEqual({ city: "Oslo" });
      expect(app.model.requests.at(-1)).toMatchObject({
        response_format: { json_schema: { name: "place", schema: SCHEMA } },
      });
      expect(app.model.requests.at(-1).messages.slice(-2)).toMatchObject([
        { tool_calls: [{ id: result.call_id }] },
        { tool_call_id: result.call_id, content: "wet" },
      ]);
    }
    app.model.fallback = say("ok");
  });

  test("the AI SDK's provider, which refers to stored items, keeps its history", async () => {
    app.model.script(think("hmm", say("r1")));
    const model = createOpenAI({ baseURL: `${app.url}/v1`, apiKey: "ann" }).responses("plain");
    const question = { role: "user" as const, content: "q1" };
    const { responseMessages } = await generateText({ model, messages: [question] });
    await generateText({ model, messages: [question, ...responseMessages, { role: "user", content: "q2" }] });
    expect(app.model.texts()).toEqual(["P", "q1", "r1", "q2"]);
  });

  test("a call that comes back without its output gets that from the store", async () => {
    app.model.script(callTool("bank__balance"));
    const { output } = await client().create({ model: "shop", input: "rich?" });
    const input: Json = [
      { role: "user", content: "rich?" },
      { ...output[0], output: undefined },
      { role: "user", content: "sure?" },
    ];
    await client().create({ model: "shop", input });
    expect(app.model.texts(-1, "tool")).toEqual(["plenty"]);
    await client("bob").create({ model: "shop", input });
    expect(app.model.texts(-1, "tool")).toEqual([expect.stringContaining("no longer known")]);
  });

  test("where JSON is asked for, prose is commentary from its first event", async () => {
    app.model.script(say('{"city":"Oslo"}'));
    const events = await all(
      await client().create({ model: "greeter", input: "q", stream: true, text: { format: { type: "json_object" } } }),
    );
    expect(events.filter(({ type }) => type === "response.output_item.added").map(({ item }) => item.phase)).toEqual([
      "commentary",
      undefined,
    ]);
  });

  test.each([true, false])(
    "a response under way can be read, rejoined and cancelled (background: %s)",
    async (background) => {
      app.model.script(say("one ", gate()));
      const live = await app.open("POST", "/v1/responses", {
        key: "ann",
        body: { model: "plain", input: "q", stream: true, background },
      });
      const { id } = (await live.until("response.created")).response;
      await live.until("one ");
      expect(await client().retrieve(id)).toMatchObject({ status: "in_progress", output_text: "one " });
      await expect(client().create({ model: "plain", input: "q", previous_response_id: id })).rejects.toThrow(
        "still in progress",
      );
      const rejoined = client().stream({ response_id: id }).finalResponse();
      expect((await client().cancel(id)).status).toBe("cancelled");
      expect(await rejoined).toMatchObject({ status: "cancelled", output_text: "one " });
      expect((await live.finish()).events.at(-1)).toMatchObject({ type: "response.incomplete" });
      await expect.poll(() => app.model.abandoned).toBe(1);
    },
  );

  test("a client that leaves cancels a response that is not in the background", async () => {
    app.model.script(say("one ", gate()));
    const live = await app.open("POST", "/v1/responses", {
      key: "ann",
      body: { model: "plain", input: "q", stream: true },
    });
    const { id } = (await live.until("response.created")).response;
    await live.disconnect();
    await expect.poll(async () => (await client().retrieve(id)).status).toBe("cancelled");
  });

  test("a failure is a status before the first output, and an event after it", async () => {
    app.model.script(
      refuse(400, "no"),
      stream(delta({ content: "half" })),
      stream(delta({ content: "cut" }), finish("length")),
    );
    const streamed = () => client().stream({ model: "plain", input: "q" }).finalResponse();
    await expect(streamed()).rejects.toMatchObject({ status: 502 });
    const failed = await streamed();
    for (const response of [failed, await client().retrieve(failed.id)]) {
      expect(response).toMatchObject({ status: "failed", error: { code: "server_error" }, output_text: "half" });
    }
    expect(await streamed()).toMatchObject({
      status: "incomplete",
      incomplete_details: { reason: "max_output_tokens" },
    });
  });

  test("a hook gets the metadata, and the input in the form of Chat Completions", async () => {
    const content = [
      { type: "input_text" as const, text: "What is it?" },
      { type: "input_image" as const, image_url: "data:image/png;base64,AAAA", detail: "low" as const },
    ];
    const input = [
      { role: "developer" as const, content: [{ type: "input_text" as const, text: "Look" }] },
      { role: "user" as const, content },
    ];
    const { output_text } = await client().create({ model: "echo", input, metadata: { plan: "gold" } });
    expect(JSON.parse(output_text)).toEqual([
      { plan: "gold" },
      [
        { role: "developer", content: "Look" },
        {
          role: "user",
          content: [
            { type: "text", text: "What is it?" },
            { type: "image_url", image_url: { url: "data:image/png;base64,AAAA", detail: "low" } },
          ],
        },
      ],
    ]);
  });

  test.each([
    [{ tools: [{ type: "web_search" }] }, "`web_search`"],
    [{ tools: [{ type: "function" }] }, "`tools[0]`: missing field `name`"],
    [{ tool_choice: { type: "file_search" } }, "`tool_choice`"],
    [{ prompt: { id: "p" } }, "`prompt`"],
    [{ messages: [] }, "here it is `input`"],
    [{ max_tokens: 5 }, "`max_output_tokens`"],
    [{ tools: [{ type: "function", function: { name: "f" } }] }, "no `function` around"],
    [{ input: [] }, "`input`"],
    [{ input: 7 }, "`input`"],
    [
      { input: [{ role: "user", content: [{ type: "input_image", file_id: "f" }] }] },
      "`input[0].content[0]` needs an `image_url`",
    ],
    [{ input: [{ type: "computer_call" }] }, "`computer_call`"],
    [{ input: [{ content: "x" }] }, "`input[0]` needs a `role`"],
    [{ input: [{ type: "mcp_approval_response", approval_request_id: "a", approve: "yes" }] }, "`input[0].approve`"],
    [{ text: { format: { type: "json_schema" } } }, "`schema`"],
    [{ background: true, store: false }, "`background`"],
    [{ conversation: "c", previous_response_id: "resp_1" }, "`conversation`"],
    [{ temperature: "hot" }, "`temperature`"],
    [{ model: null }, "`model`"],
  ])("%j is refused", async (fields, cause) => {
    const reply = await app.post("/v1/responses", { model: "plain", input: "q", ...fields }, { key: "ann" });
    expect([reply.status, reply.error]).toEqual([400, expect.stringContaining(cause)]);
  });

  test("a response expires after `store.keep_responses`", async () => {
    const brief = await serve([settings({ store: { keep_responses: "1s" } }), assistant("plain", { prompt: "P" })], {
      args: store.args,
    });
    const { id } = await openai(brief).responses.create({ model: "plain", input: "q" });
    await expect.poll(async () => (await brief.get(`/v1/responses/${id}`)).error).toContain("store.keep_responses");
  });

  test.skipIf(store.kind === "sqlite")(
    "another server cancels a response that is only in this one's memory",
    async () => {
      const other = await serve(FILES, { args: store.args });
      app.model.script(say("one ", gate()));
      const live = await app.open("POST", "/v1/responses", {
        key: "ann",
        body: { model: "plain", input: "q", stream: true },
      });
      const { id } = (await live.until("response.created")).response;
      expect(await openai(other).responses.cancel(id)).toMatchObject({
        status: "cancelled",
        output: [{ content: [{ text: "one " }] }],
      });
      await expect.poll(() => app.model.abandoned).toBe(1);
    },
  );
});
