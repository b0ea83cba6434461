import { describe, expect, test } from "vitest";
import {
  type App,
  approvalsOf,
  assistant,
  cashier,
  decide,
  gate,
  newChat,
  onBothStores,
  ownStore,
  POSTGRES_URL,
  paid,
  STAFF,
  say,
  serve,
  sessionPath,
  shop,
  storedTexts,
  stub,
} from "./support";

const FILES = [
  assistant("a", {
    prompt: "P",
    hooks: `export function Create(ctx: any) { ctx.memory.chat.Set("begun", 1); }
      export function Next(ctx: any) { ctx.memory.chat.Set("answered", 1); }
      export function onFinish(_: any, ctx: any) { ctx.memory.chat.Set("finished", 1); console.log("onFinish is over"); }`,
  }),
  assistant("keys", { hooks: "export const Next = (ctx: any) => ({ data: { keys: ctx.memory.chat.Keys() } });" }),
];

const remove = async (app: App, chat: string, key?: string) =>
  (await app.http("DELETE", sessionPath(chat), { key })).status;

async function expectGone(app: App, chat: string) {
  expect((await app.get(sessionPath(chat))).status).toBe(404);
  expect((await app.get(`/v1/runs?chat_id=${chat}`)).json.data).toEqual([]);
  const { next } = await app.ask("keys", "hi", { chat, body: { skip: { history: true } } });
  expect(next).toEqual({ keys: [] });
}

/** Each begins an answer in the chat. */
const CLIENTS: Record<string, (app: App, chat: string) => ReturnType<App["open"]>> = {
  "a stream": (app, chat) => app.begin("a", "hi", { chat }),
  "a CUI stream": (app, chat) => app.begin("a", "hi", { chat, cui: true }),
  "a background run": (app, chat) => app.begin("a", "hi", { chat, body: { background: true } }),
  "a response": (app, chat) =>
    app.open("POST", "/v1/responses", { body: { model: "a", input: "hi", conversation: chat, stream: true } }),
  "a page's run": (app, chat) =>
    app.open("POST", "/v1/ui/a", {
      body: { id: chat, messages: [{ id: "q", role: "user", parts: [{ type: "text", text: "hi" }] }] },
    }),
};

onBothStores("deleting a chat", ({ args: storeArgs }) => {
  const args = [...storeArgs, "--dev"];

  test.each(Object.entries(CLIENTS))(
    "stops %s, in its first turn or a later one, and leaves nothing",
    async (_, begin) => {
      const app = await serve(FILES, { args });
      for (const [at, isLater] of [false, true].entries()) {
        const chat = newChat();
        if (isLater) await app.ask("keys", "earlier", { chat });
        app.model.script(say("So far", gate()));
        const stream = await begin(app, chat);
        await stream.until("So far");

        expect(await remove(app, chat)).toBe(200);
        await stream.finish();
        await expect.poll(() => app.model.abandoned).toBe(at + 1);
        await expect.poll(() => app.log.match(/onFinish is over/g)?.length).toBe(at + 1);
        await expectGone(app, chat);
      }
    },
  );

  test("tells the client why its run has ended, and spares other chats and other users", async () => {
    const [rest, chat, other] = [gate(), newChat(), newChat()];
    const app = await serve([...FILES, STAFF], { args, replies: [say("One", gate()), say("Two", rest)] });
    const doomed = await app.begin("a", "hi", { chat, key: "ann" });
    const spared = await app.begin("a", "hi", { chat: other, key: "ann" });

    expect([await remove(app, other, "bob"), await remove(app, chat, "ann")]).toEqual([404, 200]);
    rest.open();
    expect([(await doomed.finish()).error, (await spared.finish()).text]).toEqual(["the chat was deleted", "Two"]);
    expect(await storedTexts(app, other, { key: "ann" })).toEqual(["hi", "Two"]);
  });

  test("does not wait for an onFinish, which can then write nothing to it, and its id starts afresh", async () => {
    const [rest, chat] = [gate(), newChat()];
    const slow = await stub(() => rest.then(() => ({})));
    const hooks = `export async function onFinish(_: any, ctx: any) {
      await fetch("${slow.url}"); ctx.memory.chat.Set("late", 1); console.log("onFinish is over"); }`;
    const late = assistant("late", { prompt: "P", hooks, package: { permissions: { net: [slow.host] } } });
    const app = await serve([...FILES, late], { args });
    await app.ask("late", "hi", { chat });
    await expect.poll(() => slow.received.length).toBe(1);

    expect(await remove(app, chat)).toBe(200);
    await app.ask("a", "anew", { chat });
    rest.open();
    await expect.poll(() => app.log.match(/onFinish is over/g)?.length).toBe(2);
    expect(await storedTexts(app, chat)).toEqual(["anew", "ok"]);
    expect((await app.ask("keys", "hi", { chat })).next).toEqual({ keys: ["answered", "begun", "finished"] });
  });

  test("ends a run that waits for an approval, on disk or in memory", async () => {
    const bank = await stub(() => ({}));
    const caller = assistant("caller", {
      hooks: `export function Create(ctx: any) { ctx.agent.Call("shop", [{ role: "user", content: "5" }]); }`,
    });
    const app = await serve([...FILES, shop(bank, { package: { approval: { tools: ["pay"] } } }), caller], { args });
    app.model.fallback = cashier;
    for (const id of ["shop", "caller"]) {
      const chat = newChat();
      const [approval] = approvalsOf(await app.ask(id, "5", { chat }));

      expect(await remove(app, chat)).toBe(200);
      expect([(await decide(app, approval)).status, (await app.get("/v1/approvals")).json.data]).toEqual([404, []]);
      await expectGone(app, chat);
    }
    expect(paid(bank)).toEqual([]);
  });
});

describe.skipIf(!POSTGRES_URL)("deleting a chat through another server on Postgres", () => {
  test.each(["a stream", "a background run"])("stops %s", async (kind) => {
    const [args, chat] = [[...(await ownStore("postgres")).args, "--dev"], newChat()];
    const holder = await serve(FILES, { args, replies: [say("So far", gate())] });
    const other = await serve(FILES, { args });
    const stream = await CLIENTS[kind]?.(holder, chat);
    await stream?.until("So far");

    expect(await remove(other, chat)).toBe(200);
    expect((await stream?.finish())?.error).toContain("deleted");
    await holder.logged("onFinish is over");
    await expectGone(other, chat);
  });
});

test("a process on the same SQLite file, which hears of no deletion, does not bring the chat back", async () => {
  const [rest, chat] = [gate(), newChat()];
  const holder = await serve(FILES, { args: ["--dev"], replies: [say("So far", rest)] });
  const other = await serve(FILES, { args: ["--dev", "--store", holder.path(".yao-agent/store.db")] });
  await other.ask("keys", "earlier", { chat });
  const stream = await holder.begin("a", "hi", { chat });
  await stream.until("So far");

  expect(await remove(other, chat)).toBe(200);
  rest.open();
  expect((await stream.finish()).error).toContain("was deleted");
  await holder.logged("onFinish is over");
  await expectGone(other, chat);
});
