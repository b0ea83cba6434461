import { randomUUID } from "node:crypto";
import { beforeEach, describe, expect, test } from "vitest";
import {
  type AskOptions,
  assistant,
  connector,
  type Json,
  onBothStores,
  serveShared,
  sessionPath,
  sharedStub,
} from "./support";

const HIT = { title: "Tide tables", url: "https://tides.test", content: "High water is at noon.", score: 1 };
const search = await sharedStub(() => ({ results: [HIT] }));
const TIME = expect.stringMatching(/^\d{4}-\d\d-\d\dT[\d:.]+Z$/);

const FILES = [
  { "agent/agent.yml": { auth: { keys: [{ key: "k", user_id: "ui", team_id: "t", user_header: "x-user" }] } } },
  connector("fast"),
  assistant("plain", {
    prompt: "P",
    package: { name: "{{ name }}" },
    files: { "locales/en-us.yml": { name: "Plain" }, "locales/zh-cn.yml": { name: "普通" } },
  }),
  assistant("blocks", {
    hooks: `function Create(ctx) { ctx.Send("in", "B9"); ctx.Send({ type: "card", props: {}, thread_id: "T9" }); }`,
  }),
  assistant("searcher", { prompt: "P", hooks: "function Create() { return { search: true }; }" }),
];

onBothStores("sessions", (store) => {
  const app = serveShared(FILES, { args: store.args, env: { TAVILY_API_KEY: "key", TAVILY_BASE_URL: search.url } });
  // Each test is a new user, whose chat ids begin with that name.
  let me = "";
  beforeEach(() => {
    me = randomUUID();
  });
  const as = (user = me) => ({ key: "k", headers: { "x-user": user } });
  const path = (chat: string) => sessionPath(me + chat);
  const ask = (id: string, chat: string, input = "hi", { body, headers }: AskOptions = {}) =>
    app.ask(id, input, { key: "k", chat: me + chat, body, headers: { ...as().headers, ...headers } });
  const get = async (route: string) => (await app.get(route, as())).json;
  const put = (chat: string, body: unknown) => app.http("PUT", path(chat), { body, ...as() });
  const listed = async (query: string) =>
    (await get(`/v1/chat/sessions?${query}`)).data.map((chat: Json) => chat.chat_id.slice(me.length));

  test("the first turn makes the chat, and later ones note their connector and mode", async () => {
    await ask("plain", "a", "hi", { body: { metadata: { topic: "tea", workspace_id: "w" } } });
    expect(await get(path("a"))).not.toHaveProperty("last_connector");
    await ask("fast", "a", "hi", { headers: { "x-yao-assistant": "searcher", "x-yao-mode": "task" } });
    expect(await get(path("a"))).toEqual({
      chat_id: `${me}a`,
      assistant_id: "plain",
      last_connector: "fast",
      last_mode: "task",
      last_workspace: "w",
      status: "active",
      public: false,
      share: "private",
      sort: 0,
      metadata: { topic: "tea", workspace_id: "w" },
      last_message_at: TIME,
      created_at: TIME,
      updated_at: TIME,
      __yao_created_by: `ui:${me}`,
      __yao_team_id: "t",
    });
  });

  test("an update changes what it names, and a bad one nothing", async () => {
    await ask("plain", "a", "hi", { body: { metadata: { old: 1 } } });
    const receipt = await put("a", { title: "Tea", metadata: { new: 2 } });
    expect(receipt.json).toEqual({ chat_id: `${me}a`, message: "Chat updated successfully" });
    for (const body of [{ status: "archived" }, {}]) expect((await put("a", body)).status).toBe(200);
    for (const body of [{ status: "gone" }, { title: 5 }, { metadata: [] }, "{", "7", "[]"]) {
      expect((await put("a", body)).status).toBe(400);
    }
    const { title, status, metadata } = await get(path("a"));
    expect({ title, status, metadata }).toEqual({ title: "Tea", status: "archived", metadata: { new: 2 } });
    expect((await put("unknown", {})).status).toBe(404);
  });

  test("a deleted chat is gone, and its id starts afresh", async () => {
    await ask("plain", "a/b", "old");
    const receipt = await app.http("DELETE", path("a/b"), as());
    expect(receipt.json).toEqual({ chat_id: `${me}a/b`, message: "Chat deleted successfully" });
    for (const route of [path("a/b"), `${path("a/b")}/messages`]) expect((await app.get(route, as())).status).toBe(404);
    expect((await app.http("DELETE", path("a/b"), as())).status).toBe(404);
    await ask("plain", "a/b", "new");
    expect(app.model.texts()).toEqual(["P", "new"]);
  });

  test("the list is paged, filtered, ordered and grouped", async () => {
    const empty = { data: [], page: 1, pagecount: 1, pagesize: 20, total: 0 };
    expect(await get("/v1/chat/sessions?group_by=time&pagesize=101&page=x")).toEqual(empty);
    for (const chat of ["a1", "a2", "b_"]) await ask(chat === "a2" ? "blocks" : "plain", chat);
    await put("a1", { title: "Zèbre 100%", status: "archived" });
    await put("a2", { title: "Apple 1000" });

    expect(await listed("")).toEqual(["b_", "a2", "a1"]);
    expect(await get("/v1/chat/sessions?pagesize=2&page=2")).toMatchObject({
      data: [{ title: "Zèbre 100%" }],
      pagecount: 2,
      total: 3,
    });
    expect(await listed("page=18446744073709551615")).toEqual([]);
    expect(await listed("order_by=title&order=ASC")).toEqual(["b_", "a2", "a1"]);
    expect(await listed("order_by=created_at&order=asc")).toEqual(["a1", "a2", "b_"]);
    expect(await listed("assistant_id=blocks")).toEqual(["a2"]);
    expect(await listed("status=archived")).toEqual(["a1"]);
    expect([await listed("keywords=zebre"), await listed("keywords=100%25")]).toEqual([["a1"], ["a1"]]);
    expect([await listed(`chat_id_prefix=${me}a`), await listed(`chat_id_prefix=${me}_`)]).toEqual([["a2", "a1"], []]);

    const { created_at } = await get(path("a2"));
    expect(await listed(`time_field=created_at&start_time=${created_at}&end_time=${created_at}`)).toContain("a2");
    expect(await listed("end_time=2001-01-01T00:00:00%2B01:00&start_time=soon")).toEqual([]);
    for (const query of ["order_by=owner;--", "time_field=1", "order=up"]) {
      expect((await app.get(`/v1/chat/sessions?${query}`, as())).status).toBe(400);
    }

    const grouped = await get("/v1/chat/sessions?group_by=time&pagesize=1");
    const recent = expect.stringMatching(/today|yesterday/i);
    expect(grouped.data).toBeUndefined();
    expect(grouped.groups).toEqual([{ key: recent, label: recent, count: 1, chats: [await get(path("b_"))] }]);
  });

  test("messages carry their turn, and name their assistants in the caller's language", async () => {
    const request_id = (await ask("plain", "a", "hi", { headers: { "x-yao-mode": "task" } })).headers.get(
      "x-request-id",
    );
    const common = {
      id: expect.any(Number),
      chat_id: `${me}a`,
      request_id,
      mode: "task",
      created_at: TIME,
      updated_at: TIME,
    };
    expect(await get(`${path("a")}/messages?locale=zh-CN`)).toMatchObject({
      assistants: { plain: { assistant_id: "plain", name: "普通" } },
      chat_id: `${me}a`,
      count: 2,
      messages: [
        {
          ...common,
          sequence: 1,
          role: "user",
          type: "user_input",
          props: { content: "hi", role: "user" },
          message_id: expect.stringMatching(/^[\da-f-]{36}$/),
        },
        {
          ...common,
          sequence: 2,
          role: "assistant",
          type: "text",
          props: { content: "ok" },
          message_id: "M1",
          assistant_id: "plain",
        },
      ],
    });
  });

  test("messages are filtered and paged, always oldest first", async () => {
    await ask("blocks", "a", "q1");
    const request = (await ask("plain", "a", "q2")).headers.get("x-request-id");
    const page = async (query: string): Promise<Json[]> => (await get(`${path("a")}/messages?${query}`)).messages;
    const texts = async (query: string) => (await page(query)).map(({ props, type }) => props.content ?? type);

    expect(await texts("limit=0&offset=0")).toEqual(["q1", "in", "card", "q2", "ok"]);
    expect(await texts("limit=2")).toEqual(["q2", "ok"]);
    expect(await texts(`limit=2&offset=1&before_id=${(await page("limit=2"))[0].id}`)).toEqual(["in", "card"]);
    expect(await texts("limit=2&offset=2")).toEqual(["card", "q2"]);
    expect(await texts("before_sequence=2")).toEqual(["q1", "q2"]);
    expect(await texts(`request_id=${request}&role=user`)).toEqual(["q2"]);
    expect([await texts("block_id=B9"), await texts("thread_id=T9"), await texts("type=text")]).toEqual([
      ["in"],
      ["card"],
      ["in", "ok"],
    ]);
  });

  test("references belong to their request and its chat", async () => {
    const request_id = (await ask("searcher", "a", "tides")).headers.get("x-request-id");
    const route = `/v1/chat/references/${request_id}`;
    const reference = { index: 1, type: "web", title: HIT.title, url: HIT.url };
    expect(await get(route)).toMatchObject({ references: [reference], request_id, total: 1 });
    expect(await get(`${route}/1`)).toMatchObject(reference);

    const status = async (suffix: string, user = me) => (await app.get(route + suffix, as(user))).status;
    expect([await status("/2"), await status("/0"), await status("/x")]).toEqual([404, 400, 400]);
    expect([await status("", "other"), await status("/1", "other")]).toEqual([404, 404]);
    await app.http("DELETE", path("a"), as());
    expect(await get(route)).toEqual({ references: [], request_id, total: 0 });
  });
});

describe("assistants", () => {
  const app = serveShared([
    { "agent/agent.yml": { system: { light: "mock" } } },
    assistant("shop.tea", {
      prompt: "SECRET prompt",
      hooks: `function Create() { return null; } // SECRET source`,
      package: {
        name: "{{ name }}",
        connector: "use::light",
        sort: 2,
        tags: ["drinks", "shop"],
        mentionable: true,
        modes: ["chat"],
        placeholder: { title: "{{ name }}" },
        options: { temperature: 0.5 },
        prompt_presets: { terse: [{ role: "system", content: "SECRET preset" }] },
        search: { citation: { custom_prompt: "SECRET citation" } },
      },
      files: { "locales/en-us.yml": { name: "Tea" }, "locales/zh-cn.yml": { name: "茶" } },
    }),
    assistant("help", { package: { sort: 1, tags: ["shop"], capabilities: "Refunds", source: "// SECRET" } }),
    assistant("robot", { package: { type: "robot", sort: 3, tags: ["metal"] } }),
    assistant("hidden", { package: { internal: true, tags: ["unlisted"] } }),
  ]);
  const get = async (route: string) => (await app.get(`/v1/agent/assistants${route}`)).json;

  test.each([
    ["", ["help", "shop.tea"]],
    ["type=robot", ["robot"]],
    ["types=robot,assistant", ["help", "shop.tea", "robot"]],
    ["keywords=REFUND", ["help"]],
    ["keywords=茶", ["shop.tea"]],
    ["assistant_id=help", ["help"]],
    ["assistant_ids=hidden,shop.tea", ["shop.tea"]],
    ["tags=drinks,none", ["shop.tea"]],
    ["connector=other", []],
    ["mentionable=yes", ["shop.tea"]],
    ["mentionable=off&sandbox=0", ["help"]],
    ["built_in=true", []],
  ])("?%s lists %j", async (query, ids) => {
    expect((await get(`?${query}`)).data.map((found: Json) => found.assistant_id)).toEqual(ids);
  });

  test("the list is paged and translated", async () => {
    const always = {
      assistant_id: "shop.tea",
      connector: "mock",
      connector_raw: "use::light",
      sandbox: false,
      runnable: true,
    };
    const times = { created_at: expect.any(Number), updated_at: expect.any(Number) };
    const described = {
      name: "Tea",
      type: "assistant",
      sort: 2,
      tags: ["drinks", "shop"],
      mentionable: true,
      share: "private",
    };
    const paging = { next: 0, prev: 1, page: 2, pagecount: 2, pagesize: 1, total: 2 };
    expect(await get("?pagesize=1&page=2")).toEqual({ data: [{ ...always, ...times, ...described }], ...paging });
    expect(await get("/shop.tea?select=name,options,unknown&locale=zh-CN")).toEqual({
      ...always,
      ...times,
      name: "茶",
      options: { temperature: 0.5 },
    });
    expect(await get("/shop.tea")).toMatchObject({ name: "{{ name }}", modes: ["chat"] });
  });

  test("info and tags", async () => {
    const info = {
      assistant_id: "shop.tea",
      name: "Tea",
      connector: "mock",
      connector_raw: "use::light",
      modes: ["chat"],
    };
    expect(await get("/shop.tea/info")).toEqual({ ...info, placeholder: { title: "Tea" } });
    expect(await get("/tags")).toEqual(["drinks", "shop"].map((tag) => ({ value: tag, label: tag })));
  });

  test("prompts and source are never given", async () => {
    const select = "?select=prompts,prompt_presets,source,search,permissions,locales,path";
    for (const route of ["", "/shop.tea", "/help"]) {
      expect(JSON.stringify(await get(route + select))).toMatch(/^(?!.*SECRET).*"path":"\/assistants\//);
    }
  });
});
