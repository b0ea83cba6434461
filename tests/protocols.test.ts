// What holds whichever protocol a client speaks.
import { describe, expect, test } from "vitest";
import {
  appHooks,
  assistant,
  callTool,
  cashier,
  decide,
  type Json,
  newChat,
  onBothStores,
  PAY,
  paid,
  processServer,
  say,
  serve,
  serveShared,
  sessionPath,
  settings,
  sharedStub,
  shop,
  storeBytes,
  storedTexts,
} from "./support";
import { PROTOCOLS } from "./support/clients";

const bank = await sharedStub(() => ({}));
const KEYS = [
  { key: "ann", user_id: "ann" },
  { key: "bob", user_id: "bob" },
  { key: "narrow", user_id: "ann", assistants: ["shop"] },
];
const CARD = "4242424242424242";
const RULES = { auth: { keys: KEYS }, redact: [{ pattern: "\\b\\d{16}\\b", with: "[card]" }] };
const FILES = [
  settings(RULES),
  appHooks(`export function onRequest({ messages }) {
    if (messages.at(-1).content === "rude") throw new Exception("Be kind", 403);
  }`),
  assistant("plain", { prompt: "P" }),
  assistant("inner", { prompt: "P", package: { internal: true } }),
  assistant("slow", { hooks: "export function Create() { for (;;); }", package: { limits: { timeout_ms: 300 } } }),
  shop(bank, { package: { approval: { tools: ["pay"] } } }),
  processServer("vault", { lookup: "() => 'SECRET-RESULT'" }),
  assistant("open", { prompt: "P", package: { mcp: { servers: ["vault"] } } }),
  assistant("discreet", { prompt: "P", package: { mcp: { servers: ["vault"] }, expose_tools: false } }),
  assistant("front", {
    hooks: `export function Create(_, messages) { return { delegate: { agent_id: "open", messages } }; }`,
    package: { expose_tools: false },
  }),
];
const protocols = Object.entries(PROTOCOLS);

onBothStores("every protocol", (store) => {
  const app = serveShared(FILES, { args: [...store.args, "--record"] });
  const ann = { key: "ann" };

  describe.each(protocols)("%s", (_, ask) => {
    test("a key reaches only its own assistants and chats", async () => {
      const chat = newChat();
      expect((await ask(app, "plain", "mine", { chat })).text).toBe("ok");
      await expect(ask(app, "plain", "hi", { key: "wrong" })).rejects.toThrow("API key");
      await expect(ask(app, "plain", "hi", { key: "narrow" })).rejects.toThrow(/there is no (assistant|tool) `plain`/);
      await expect(ask(app, "inner", "hi")).rejects.toThrow(/there is no (assistant|tool) `inner`/);
      await expect(ask(app, "plain", "yours?", { chat, key: "bob" })).rejects.toThrow("there is no chat");
      expect([app.model.requests.length, await storedTexts(app, chat, ann)]).toEqual([1, ["mine", "ok"]]);
    });

    test("limits and the app's hooks hold", async () => {
      await expect(ask(app, "slow", "hi")).rejects.toThrow("limits.timeout_ms");
      await expect(ask(app, "plain", "rude")).rejects.toThrow("Be kind");
      await expect(ask(app, "plain", "hi", { chat: "c".repeat(1025) })).rejects.toThrow("longer than 1024 bytes");
      expect(app.model.requests).toEqual([]);
    });

    test("what is redacted reaches no model, client or store", async () => {
      app.model.script(say("It is 42424242", "42424242."));
      const { text, whole } = await ask(app, "plain", `Mine is ${CARD}`, { chat: newChat() });
      expect([text, app.model.texts()]).toEqual(["It is [card].", ["P", "Mine is [card]"]]);
      expect(JSON.stringify(whole)).not.toContain(CARD);
      if (store.kind === "sqlite") expect(storeBytes(app)).not.toContain(CARD);
    });

    test("a run is recorded, replays unchanged, and is counted", async () => {
      const requests = async () => (await app.get("/v1/usage", ann)).json.data[0]?.requests ?? 0;
      const [chat, before] = [newChat(), await requests()];
      await ask(app, "plain", "q1", { chat });
      await ask(app, "plain", "q2", { chat });
      const runs = (await app.get(`/v1/runs?chat_id=${chat}`, ann)).json.data;
      const replays = runs.map(async ({ id }: Json) => (await app.post(`/v1/runs/${id}/replay`, {}, ann)).json.changed);
      expect([await Promise.all(replays), await requests()]).toEqual([[false, false], before + 2]);
    });

    test("a call that needs an approval waits, and any route can decide it", async () => {
      app.model.script(cashier, cashier);
      const { approvals } = await ask(app, "shop", "7", { chat: newChat() });
      expect([approvals.length, paid(bank)]).toEqual([1, []]);
      expect((await decide(app, { id: approvals[0] }, undefined, ann)).text).toBe("Result: paid 7");
      expect(app.model.tools(0)).toContain(PAY);
    });

    test.each(["discreet", "front"])("`expose_tools: false` on %s hides calls there and on every route", async (id) => {
      const chat = newChat();
      app.model.script(callTool("vault__lookup", { who: "SECRET-ARGUMENT" }), say("Found"));
      const { text, whole } = await ask(app, id, "look", { chat });
      expect([text, app.model.texts(-1, "tool")]).toEqual(["Found", ["SECRET-RESULT"]]);

      const run = (await app.get(`/v1/runs?chat_id=${chat}`, ann)).json.data[0].id;
      const paths = [`${sessionPath(chat)}/messages?all=1`, `/v1/ui/open/${chat}`, `/v1/runs/${run}`];
      const replies = await Promise.all(paths.map((path) => app.get(path, ann)));
      expect(replies.map(({ status }) => status)).toEqual([200, 200, 200]);
      replies.push(
        await app.get(`/v1/responses/resp_${run}?stream=true`, ann),
        await app.post(`/v1/runs/${run}/replay`, {}, ann),
      );
      expect(JSON.stringify([whole, replies.map(({ body }) => body)])).not.toContain("SECRET");

      await ask(app, id, "again", { chat });
      expect(app.model.texts(-1, "tool")).toEqual(["SECRET-RESULT"]);
    });
  });

  test("one chat goes through them all", async () => {
    const [chat, said] = [newChat(), [] as string[]];
    for (const [name, ask] of [...protocols, ...protocols.toReversed()]) {
      app.model.script(say(`r${said.length}`));
      said.push(`${name} ${said.length}`, (await ask(app, "plain", `${name} ${said.length}`, { chat })).text);
      expect(app.model.texts()).toEqual(["P", ...said.slice(0, -1)]);
    }
  });

  test("`expose_tools: false` hides calls from Yao's own stream", async () => {
    for (const [id, isShown] of [
      ["open", true],
      ["discreet", false],
    ] as const) {
      app.model.script(callTool("vault__lookup", { who: "SECRET-ARGUMENT" }), say("Found"));
      expect(JSON.stringify(await app.frames(id, "look", ann)).includes("SECRET")).toBe(isShown);
    }
  });
});

test.each(protocols)("a quota refuses %s", async (_, ask) => {
  const app = await serve([
    settings({ quotas: [{ per: "user", period: "month", requests: 1 }] }),
    assistant("plain", { prompt: "P" }),
  ]);
  expect((await ask(app, "plain", "one")).text).toBe("ok");
  await expect(ask(app, "plain", "two")).rejects.toThrow("quota");
  expect((await app.get("/metrics")).body).toMatch(/assistant="plain",\w+="completed"} 1\n/);
});
