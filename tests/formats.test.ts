import { describe, expect, test } from "vitest";
import {
  assistant,
  callTool,
  delta,
  finish,
  gate,
  type Json,
  refuse,
  say,
  serve,
  serveShared,
  stream,
  think,
  UNPRICED_USAGE,
} from "./support";

const create = (id: string, body: string, prompt?: string) =>
  assistant(id, { hooks: `export function Create(ctx, messages) {\n${body}\n}`, prompt });

const app = serveShared([
  assistant("chat", { prompt: "Be kind." }),
  assistant("graded", { prompt: "Be kind.", hooks: "export const Next = () => ({ data: { grade: 5 } });" }),
  create("sends", "for (const message of JSON.parse(messages[0].content)) ctx.Send(message);"),
  create(
    "progress",
    'const id = ctx.SendStream("1%"); ctx.Replace(id, "Done"); ctx.Replace(id, "Done!"); ctx.End(id);',
  ),
  create("blocks", 'const id = ctx.SendStream("He", "B1"); ctx.Append(id, "y"); ctx.End(id); ctx.EndBlock("B1");'),
  create(
    "both",
    'ctx.agent.All(["a", "b"].map((content) => ({ agent: "chat", messages: [{ role: "user", content }] })));',
  ),
  create("early", 'throw new Error("no tea");'),
  create("late", 'ctx.Send("Pouring"); throw new Error("spilt");'),
]);

const deltas = (events: Json[]) => events.map((chunk) => chunk.choices[0]?.delta);

describe("the standard format", () => {
  test("unstreamed, it is one chat.completion", async () => {
    app.model.script(think("Hm", say("Green ", "tea")));
    const reply = await app.ask("graded");
    expect(reply.headers.get("content-type")).toBe("application/json");
    const message = { role: "assistant", content: "Green tea", refusal: null, reasoning_content: "Hm" };
    expect(reply.json).toEqual({
      id: expect.stringMatching(/^chatcmpl-/),
      object: "chat.completion",
      created: expect.any(Number),
      model: "graded",
      choices: [{ index: 0, message, logprobs: null, finish_reason: "stop" }],
      usage: UNPRICED_USAGE,
      next: { grade: 5 },
    });
  });

  test("a stream has the role, the pieces, the finish reason, the usage and [DONE]", async () => {
    app.model.script(think("Hm", say('"Green"\n', "🍵")));
    const reply = await app.ask("graded", "hi", { stream: true, body: { stream_options: { include_usage: true } } });
    const { id, created } = reply.events[0];
    const common = { id, created, object: "chat.completion.chunk", model: "graded" };
    const chunk = (delta: object, finish_reason: string | null = null) => ({
      ...common,
      choices: [{ index: 0, delta, finish_reason }],
    });
    expect(reply.events).toEqual([
      chunk({ role: "assistant", content: "" }),
      chunk({ reasoning_content: "Hm" }),
      chunk({ content: '"Green"\n' }),
      chunk({ content: "🍵" }),
      { ...chunk({}, "stop"), next: { grade: 5 } },
      { ...common, choices: [], usage: UNPRICED_USAGE },
    ]);
    expect(reply.done).toBe(true);
    const headers = { "cache-control": "no-cache", "x-accel-buffering": "no" };
    expect(Object.fromEntries(reply.headers)).toMatchObject(headers);
  });

  test("usage comes only when asked for, and the model's finish reason is kept", async () => {
    app.model.script(stream(delta({ content: "Gre" }), finish("length")));
    expect((await app.ask("chat", "hi", { stream: true })).events.at(-1).choices[0].finish_reason).toBe("length");
  });

  test("a token leaves before the next one exists", async () => {
    const later = gate();
    app.model.script(say("Green ", later, "tea"));
    const reply = await app.begin("chat");
    await reply.until("Green");
    later.open();
    expect((await reply.finish()).text).toBe("Green tea");
  });

  test.each([
    ["nothing", [], ""],
    ["separate messages", ["one", "two\n", "three"], "one\n\ntwo\nthree"],
    ["an error message", [{ type: "error", props: { message: "Sold out" } }], "Sold out"],
    ["an image", [{ type: "image", props: { url: "/a.png" } }], "![Image](/a.png)"],
    ["what has no text", [{ type: "action", props: { name: "go" } }, { type: "card" }, { type: "loading" }], ""],
  ])("%s: both forms have the same text", async (_, sent, text) => {
    for (const stream of [false, true]) {
      expect((await app.ask("sends", JSON.stringify(sent), { stream })).text).toBe(text);
    }
  });

  test("a replaced message streams what is new, and is final when unstreamed", async () => {
    expect((await app.ask("progress", "hi", { stream: true })).text).toBe("1%\n\nDone!");
    expect((await app.ask("progress")).text).toBe("Done!");
  });

  test("parallel branches do not interleave, and their usage adds up", async () => {
    const [aBegan, bBegan] = [gate(), gate()];
    const reply = (request: Json) => {
      const [name, own, other] =
        request.messages.at(-1).content === "a" ? ["a", aBegan, bBegan] : ["b", bBegan, aBegan];
      own.open();
      return say(`${name}1`, other, `${name}2`);
    };
    app.model.script(reply, reply);
    const both = await app.ask("both", "hi", { stream: true, body: { stream_options: { include_usage: true } } });
    expect(both.text).toBe("a1a2\n\nb1b2");
    expect(both.events.at(-1).usage.total_tokens).toBe(2 * UNPRICED_USAGE.total_tokens);
  });

  test("a call to the client's own tool goes back to it", async () => {
    const body = { tools: [{ type: "function", function: { name: "brew", parameters: { type: "object" } } }] };
    const call = { id: expect.any(String), type: "function", function: { name: "brew", arguments: '{"cups":2}' } };
    app.model.script(callTool("brew", { cups: 2 }), callTool("brew", { cups: 2 }));
    const whole = (await app.ask("chat", "hi", { body })).json.choices[0];
    expect(whole).toMatchObject({ message: { content: null, tool_calls: [call] }, finish_reason: "tool_calls" });
    const { events } = await app.ask("chat", "hi", { body, stream: true });
    expect(deltas(events).slice(1)).toEqual([{ tool_calls: [{ index: 0, ...call }] }, {}]);
    expect(events.at(-1).choices[0].finish_reason).toBe("tool_calls");
  });

  test("with skip.output the answer is empty", async () => {
    const reply = await app.ask("chat", "hi", { stream: true, body: { skip: { output: true } } });
    expect([reply.text, reply.done, app.model.requests.length]).toEqual(["", true, 1]);
  });
});

describe("a failure in the standard format", () => {
  test.each([false, true])("before any text it has a status (stream: %s)", async (stream) => {
    const reply = await app.ask("early", "hi", { stream });
    expect([reply.status, reply.headers.get("x-should-retry")]).toEqual([500, "false"]);
    expect(reply.headers.get("x-request-id")).toMatch(/^[\da-f-]{36}$/);
    const error = { message: expect.stringContaining("no tea"), type: "server_error", code: "hook_error" };
    expect(reply.json).toEqual({ error });
  });

  test("after some text it is the last frame, with no finish reason", async () => {
    const reply = await app.ask("late", "hi", { stream: true });
    expect([reply.status, reply.done]).toEqual([200, false]);
    expect(reply.events.slice(0, -1).map((chunk) => chunk.choices[0].finish_reason)).toEqual([null, null]);
    expect(reply.events.at(-1).error).toMatchObject({ message: expect.stringContaining("spilt"), code: "hook_error" });
    expect((await app.ask("late")).status).toBe(500);
  });

  test("a provider's refusal is a 502, which a client must not retry", async () => {
    app.model.script(refuse(400, "too long"));
    const reply = await app.ask("chat", "hi", { stream: true });
    expect([reply.status, reply.headers.get("x-should-retry")]).toEqual([502, "false"]);
    expect(reply.error).toContain("too long");
  });

  test("the stack is sent only under --dev", async () => {
    expect((await app.ask("early")).json.error).not.toHaveProperty("stack");
    const dev = await serve(create("early", 'throw new Error("no tea");'), { args: ["--dev"] });
    expect((await dev.ask("early")).json.error.stack).toContain("early/src/index.ts:2");
  });
});

describe("the CUI format", () => {
  const event = (event: string, message: string, data: object) => ({
    type: "event",
    props: { event, message, data: { timestamp: expect.any(Number), ...data } },
  });
  const ended = { duration_ms: expect.any(Number), status: "completed" };

  test("a hook's stream in a block, frame by frame", async () => {
    const reply = await app.ask("blocks", "hi", { cui: true, chat: "c1" });
    const id = reply.headers.get("x-request-id");
    const ids = { request_id: id, context_id: id, trace_id: expect.stringMatching(/^\d{20}$/) };
    const [block, message] = [
      { block_id: "B1", type: "mixed" },
      { message_id: "M1", type: "text" },
    ];
    const card = { assistant_id: "blocks", type: "assistant", name: "blocks" };
    expect(reply.events).toEqual([
      event("stream_start", "Stream started", { ...ids, chat_id: "c1", assistant: card }),
      event("block_start", "Block started", block),
      event("message_start", "Message started", message),
      { ...message, props: { content: "He" }, chunk_id: "C1", block_id: "B1" },
      { ...message, props: { content: "y" }, chunk_id: "C2", block_id: "B1", delta: true, delta_action: "append" },
      event("message_end", "Message completed", { ...message, ...ended, chunk_count: 2, extra: { content: "Hey" } }),
      event("block_end", "Block completed", { ...block, ...ended, message_count: 1 }),
      event("stream_end", "Stream completed", { ...ids, ...ended }),
    ]);
    expect(reply.done).toBe(false);
  });

  test("a model's pieces are deltas, and the end has the usage, the metadata and Next's data", async () => {
    app.model.script(think("Hm", say("Tea")));
    const frames = await app.frames("graded", "hi", { body: { metadata: { shelf: 7 } } });
    expect(frames.filter((frame) => frame.type !== "event")).toEqual([
      { type: "thinking", props: { content: "Hm" }, chunk_id: "C1", message_id: "M1", delta: true },
      { type: "text", props: { content: "Tea" }, chunk_id: "C2", message_id: "M2", delta: true },
    ]);
    expect(frames.at(-1).props.data).toMatchObject({
      usage: UNPRICED_USAGE,
      metadata: { shelf: 7 },
      next: { grade: 5 },
    });
  });

  test("a failure is the status of stream_end", async () => {
    const frames = await app.frames("early");
    expect(frames.map((frame) => frame.props.event)).toEqual(["stream_start", "stream_end"]);
    expect(frames[1].props.data).toMatchObject({ status: "error", error: expect.stringContaining("no tea") });
  });

  test("a failed model call also sends an error message", async () => {
    app.model.script(refuse(400, "too long"));
    const errors = (await app.frames("chat")).filter((frame) => frame.type === "error");
    expect(errors).toMatchObject([{ props: { code: "stream_error", message: expect.stringContaining("too long") } }]);
  });

  test("with skip.output there is no frame at all", async () => {
    const reply = await app.ask("chat", "hi", { cui: true, body: { skip: { output: true } } });
    expect([reply.status, reply.body]).toEqual([200, ""]);
  });
});
