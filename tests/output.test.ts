import { expect, test } from "vitest";
import { assistant, callTools, delta, finish, type Json, serveShared, storedMessages, stream } from "./support";

const app = serveShared([
  assistant("model", { prompt: "Help." }),
  assistant("a", {
    hooks: `export const Create = (ctx, [...all]) => { new Function("ctx", all.pop().content)(ctx) };`,
  }),
]);

/** The frames between `stream_start` and `stream_end`. */
async function frames(code: string): Promise<Json[]> {
  return (await app.frames("a", code)).slice(1, -1);
}

function outline(sent: Json[]): string[] {
  return sent.map(({ type, props, chunk_id }) => (type === "event" ? props.event : chunk_id));
}

async function stored(code: string): Promise<Json[]> {
  const chat = crypto.randomUUID();
  expect((await app.ask("a", code, { chat })).error).toBeUndefined();
  return (await storedMessages(app, chat)).slice(1).map(({ type, props }) => ({ type, props }));
}

test("a block starts with its first message and counts them", async () => {
  const sent = await frames(`const block = ctx.BlockID();
    ctx.Send("a", block); ctx.Append(ctx.SendStream("b", block), "c"); ctx.End("M2");
    ctx.EndBlock(block); ctx.EndBlock("unused");`);
  expect(outline(sent).join(" ")).toBe(
    "block_start message_start C1 message_end message_start C2 C3 message_end block_end",
  );
  expect(sent[6]).toMatchObject({ block_id: "B1", message_id: "M2", delta: true, delta_action: "append" });
  expect(sent[7].props.data).toMatchObject({ chunk_count: 2, extra: { content: "bc" } });
  expect(sent[8].props.data).toMatchObject({ block_id: "B1", message_count: 2 });
});

test("ids that a hook gives are kept, and use up no number", async () => {
  const sent = await frames(`ctx.Send({ type: "text", message_id: "mine", chunk_id: "c", props: { content: "x" } });
    ctx.Send([ctx.MessageID(), ctx.ThreadID(), ctx.BlockID()].join());`);
  expect(sent[1]).toMatchObject({ message_id: "mine", chunk_id: "c" });
  expect(sent[4]).toMatchObject({ message_id: "M2", chunk_id: "C1", props: { content: "M1,T1,B1" } });
});

test("an event is one frame, with no chunk id, and is not stored", async () => {
  const code = `ctx.Send({ type: "event", props: { event: "ping" }, other: 1 })`;
  expect(await frames(code)).toEqual([{ type: "event", props: { event: "ping" }, message_id: "M1" }]);
  expect(await stored(code)).toEqual([]);
});

test("empty fields are left out, and a CUI client's image needs no url", async () => {
  const sent = await frames(
    `ctx.Send({ type: "image", props: { src: "s" }, block_id: "", delta_action: "", delta: null })`,
  );
  expect(sent[1]).toEqual({ type: "image", props: { src: "s" }, chunk_id: "C1", message_id: "M1" });
});

test("a tool call that arrives whole is one merge, inside its own message", async () => {
  app.model.script(callTools(["first", {}], ["second", { n: 1 }]));
  const sent = (await app.frames("model")).slice(1, 7);
  expect(outline(sent).join(" ")).toBe("message_start C1 message_end message_start C2 message_end");
  expect([sent[1], sent[4]]).toMatchObject([
    { delta_action: "merge", props: { type: "function", index: 0, name: "first", arguments: "{}" } },
    { delta_action: "merge", props: { type: "function", index: 1, name: "second", arguments: '{"n":1}' } },
  ]);
});

test("arguments that follow a tool call's name are appended", async () => {
  const fragments = [{ id: "c", function: { name: "f", arguments: "" } }, { function: { arguments: "{}" } }];
  app.model.script(stream(...fragments.map((call) => delta({ tool_calls: [{ index: 0, ...call }] })), finish()));
  const [start, named, appended] = (await app.frames("model")).slice(1);
  expect(start.props.data.tool_call).toEqual({ id: "c", name: "f", index: 0 });
  expect(named.props).toEqual({ id: "c", index: 0, name: "f", type: "function" });
  expect(appended).toMatchObject({ delta_action: "append", delta_path: "arguments", props: { arguments: "{}" } });
});

test("a stream that is left open is closed, and a delta for an unknown id is sent anyway", async () => {
  expect(outline(await frames(`ctx.SendStream("a"); ctx.Append("nobody", "b")`))).toEqual([
    "message_start",
    "C1",
    "C2",
    "message_end",
  ]);
});

test("Merge and Set take bare data, under the type of their message", async () => {
  const code = `const id = ctx.SendStream({ type: "job", props: { progress: 0, rows: [{ name: "a" }] } });
    ctx.Merge(id, { progress: 50 }, "props"); ctx.Set(id, 3, "meta.tries"); ctx.Set(id, "b", "rows.0.name");`;
  expect((await frames(code))[2]).toMatchObject({ type: "job", props: { progress: 50 }, delta_action: "merge" });
  expect(await stored(code)).toEqual([
    { type: "job", props: { progress: 50, rows: [{ name: "b" }], meta: { tries: 3 } } },
  ]);
});

test("history holds what the client ended up showing", async () => {
  const code = `const id = ctx.SendStream({ type: "loading", props: { message: "wait" } });
    ctx.Replace(id, "done"); ctx.End(id, "!"); ctx.Send({ type: "bare" });`;
  expect(await stored(code)).toEqual([
    { type: "text", props: { content: "done!" } },
    { type: "bare", props: {} },
  ]);
});

test.each([
  ["ctx.Send()", /string or an object with a string type, not undefined/],
  ["ctx.Send({ content: 'x' })", /string type/],
  ["ctx.Send({ type: 'text', props: 'x' })", /props/],
  ["ctx.Send({ type: 'image', props: {} })", /props\.url/],
  ["ctx.Append(1, 'x')", /id must be a string/],
  ["ctx.Set('M1', 'x', '')", /path/],
  ["ctx.Set('M1', undefined, 'p')", /needs a value/],
  ["ctx.memory.context.Set('key')", /needs a value/],
])("%s throws", async (code, cause) => {
  expect((await app.ask("a", code)).error).toMatch(cause);
});

test("output reaches the client while the hook is still running", async () => {
  const reply = await app.begin("a", `ctx.SendStream("early"); time.Sleep(1e6)`);
  expect(await reply.until("early")).toBeDefined();
  await reply.disconnect();
});
