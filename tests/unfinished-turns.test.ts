import { expect, test } from "vitest";
import {
  type App,
  approvalsOf,
  assistant,
  cashier,
  delta,
  finish,
  gate,
  MODEL_KEY,
  newChat,
  onBothStores,
  refuse,
  runPath,
  STAFF,
  say,
  serve,
  sessionPath,
  shop,
  storedMessages,
  stream,
  stub,
} from "./support";

const PLAIN = assistant("a", { prompt: "P" });

/** The type of each message that has the mark, with the mark. */
const marks = async (app: App, chat: string) =>
  (await storedMessages(app, chat)).flatMap(({ type, metadata }) =>
    metadata?.unfinished ? [[type, metadata.unfinished]] : [],
  );

onBothStores("a turn that has no whole answer", ({ args }) => {
  test.each([false, true])("says why on its last message (background: %s)", async (background) => {
    const hooks = `export function Create() { throw new Exception("x".repeat(3000), 402); }`;
    const replies = [say("Whole"), stream(delta({ content: "Cut" }), finish("length")), say("So far", gate())];
    const app = await serve([PLAIN, assistant("throws", { hooks })], { args, replies });
    const [chat, body] = [newChat(), { background }];

    const ends = [await app.frames("a", "1", { chat, body }), await app.frames("a", "2", { chat, body })];
    expect(ends.map((frames) => frames.at(-1).props.data.finish_reason)).toEqual([undefined, "length"]);
    const stopped = await app.begin("a", "3", { chat, body });
    await app.post(`${runPath((await stopped.until("So far")).id)}/cancel`);
    await stopped.finish();
    await app.frames("throws", "4", { chat, body });

    expect(await marks(app, chat)).toEqual([
      ["text", { status: "completed", finish_reason: "length" }],
      ["text", { status: "cancelled", error: "the run was cancelled" }],
      ["user_input", { status: "error", error: `${"x".repeat(2000)}…` }],
    ]);
  });

  test("is marked when it is cancelled while it waits, and not before", async () => {
    const bank = await stub(() => ({}));
    const [app, chat] = [await serve(shop(bank, { package: { approval: { tools: ["pay"] } } }), { args }), newChat()];
    app.model.fallback = cashier;
    const [approval] = approvalsOf(await app.ask("shop", "5", { chat }));
    expect(await marks(app, chat)).toEqual([]);
    expect((await app.get(`${sessionPath(chat)}/runs`)).json.data).toMatchObject([
      { id: approval.run_id, status: "waiting" },
    ]);

    await app.post(`${runPath(approval.run_id)}/cancel`);
    expect(await marks(app, chat)).toEqual([["user_input", { status: "cancelled", error: "the run was cancelled" }]]);
  });

  test("is listed among its chat's runs while it goes on, for its owner alone", async () => {
    const [rest, chat, key] = [gate(), newChat(), "ann"];
    const app = await serve([PLAIN, STAFF], { args, replies: [say("Old"), refuse(401, "no"), say("So far", rest)] });
    const listed = (user: string) => app.get(`${sessionPath(chat)}/runs`, { key: user });
    await app.ask("a", "first", { chat, key });
    await app.ask("a", "second", { chat, key });
    const [, answer, second] = await storedMessages(app, chat, { key });
    const edit = await app.begin("a", "edited", { chat, key, body: { background: true, replace_from: second.id } });
    await edit.until("So far");

    const [id, input] = [edit.headers.get("x-request-id"), [{ role: "user", content: "edited" }]];
    expect((await listed(key)).json).toEqual({ data: [{ id, status: "in_progress", input, after_id: answer.id }] });
    expect((await listed("bob")).status).toBe(404);
    rest.open();
    await edit.finish();
    expect((await listed(key)).json).toEqual({ data: [] });
  });
});

test("a key in a hook's error is neither stored with the turn nor logged", async () => {
  const hooks = `export function Next() { throw new Error("bad ?key=${MODEL_KEY}"); }`;
  const app = await serve(assistant("a", { prompt: "P", hooks }));
  await app.ask("a", "hi", { chat: "tea-chat" });
  expect((await storedMessages(app, "tea-chat")).at(-1).metadata.unfinished.error).toContain("?key=[redacted]");
  expect(await app.logged("?key=[redacted]")).not.toContain(MODEL_KEY);
});
