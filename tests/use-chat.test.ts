import { expect, test } from "vitest";
import {
  assistant,
  callTools,
  cashier,
  decide,
  delta,
  gate,
  onBothStores,
  processServer,
  refuse,
  STAFF,
  say,
  serve,
  serveShared,
  sharedStub,
  shop,
  storedTexts,
  stream,
  think,
} from "./support";
import { Page } from "./support/clients";

const bank = await sharedStub(() => ({}));
const FILES = [
  STAFF,
  assistant("plain", { prompt: "P" }),
  assistant("echo", {
    hooks: "export function Create(ctx, messages) { ctx.Send(JSON.stringify([ctx.metadata, messages])); }",
  }),
  assistant("rich", {
    prompt: "P",
    package: { mcp: { servers: ["odd"] } },
    hooks: `export function Create(ctx) {
      const id = ctx.SendStream({ type: "cart", props: { items: 1, open: true } });
      ctx.Merge(id, { items: 2 });
      ctx.End(id);
      ctx.Send({ type: "image", props: { url: "https://shop.test/tea.png" } });
      return { llm: true };
    }
    export function Next(_, { completion }) { if (!completion.tool_calls?.length) return { data: { done: true } }; }`,
  }),
  processServer("odd", { count: "() => ({ left: 3 })", fail: "() => { throw new Error('spilt'); }" }),
  shop(bank, { package: { approval: { tools: ["pay"] } } }),
];
const ann = { key: "ann" };

onBothStores("useChat", (store) => {
  const app = serveShared(FILES, { args: store.args });

  test("it shows every kind of part, and the same after a reload", async () => {
    app.model.script(callTools(["odd__count", { of: "tea" }], ["odd__fail", {}]), think("hmm", say("Three ", "left")));
    const page = new Page(app, "rich");
    await page.say("tea?");
    expect(page.parts).toMatchObject([
      { type: "data-cart", data: { items: 2, open: true } },
      { type: "file", url: "https://shop.test/tea.png", mediaType: "image/*" },
      { type: "tool-count", state: "output-available", input: { of: "tea" }, output: { left: 3 } },
      { type: "tool-fail", state: "output-error", errorText: expect.stringContaining("spilt") },
      { type: "reasoning", text: "hmm", state: "done" },
      { type: "text", text: "Three left", state: "done" },
    ]);
    expect([page.requests, page.messages[1]?.metadata]).toMatchObject([
      ["POST 200"],
      { usage: { total_tokens: 30 }, next: { done: true } },
    ]);
    const again = await page.reloaded();
    expect([again.texts, again.shown, again.messages[1]?.id]).toEqual([page.texts, page.shown, page.messages[1]?.id]);
  });

  test("a hook gets the page's files, and its extra keys as metadata", async () => {
    const files = [
      { type: "file" as const, mediaType: "image/png", url: "data:image/png;base64,AAAA" },
      { type: "file" as const, mediaType: "text/plain", url: "data:text/plain;base64,aGk=", filename: "a.txt" },
    ];
    const page = new Page(app, "echo");
    await page.sendMessage({ text: "See", files }, { body: { plan: "gold", __secret: 1 } });
    const content = [
      { type: "image_url", image_url: { url: files[0]?.url } },
      { type: "file", file: { file_data: files[1]?.url, filename: "a.txt" } },
      { type: "text", text: "See" },
    ];
    expect(JSON.parse(page.texts[1] ?? "")).toEqual([{ plan: "gold" }, [{ role: "user", content }]]);
    expect((await page.reloaded()).messages[0]?.parts).toEqual(page.messages[0]?.parts);
  });

  test("regenerate and edit replace the rest, from the first message too", async () => {
    app.model.fallback = () => say(`r${app.model.requests.length}`);
    let page = new Page(app, "plain");
    const edit = (at: number, text: string) => page.sendMessage({ text, messageId: page.messages[at]?.id });
    const steps: [() => Promise<unknown>, string][] = [
      [() => page.say("a"), "a r1"],
      [() => page.regenerate(), "a r2"],
      [() => page.say("a"), "a r2 a r3"],
      [() => page.regenerate(), "a r2 a r4"],
      [() => edit(2, "b"), "a r2 b r5"],
      [() => page.regenerate({ messageId: page.messages[1]?.id }), "a r6"],
      [() => edit(0, "c"), "c r7"],
      [() => page.say("d"), "c r7 d r8"],
    ];
    for (const [at, [step, expected]] of steps.entries()) {
      await step();
      const texts = expected.split(" ");
      expect([page.texts, app.model.texts(), await storedTexts(app, page.id, ann)]).toEqual([
        texts,
        ["P", ...texts.slice(0, -1)],
        texts,
      ]);
      if (at % 3 === 0) page = await page.reloaded();
    }
    app.model.fallback = say("ok");
  });

  test("a page may send only its last message", async () => {
    app.model.script(say("r1"), say("r2"), say("better"));
    const page = new Page(app, "plain", { lastOnly: true });
    await page.say("q1");
    await page.say("q2");
    await page.regenerate();
    expect([app.model.texts(), await storedTexts(app, page.id, ann)]).toEqual([
      ["P", "q1", "r1", "q2"],
      ["q1", "r1", "q2", "better"],
    ]);
    await page.sendMessage({ text: "other", messageId: page.messages[0]?.id });
    expect(page.error?.message).toContain("send `messages`");
  });

  test("a failure shows as its message, early or late, and the chat goes on", async () => {
    app.model.script(say("r1"), refuse(401, "bad key"), stream(delta({ content: "half" })));
    const page = new Page(app, "plain");
    await page.say("q1");
    await page.say("q2");
    expect([page.requests.at(-1), page.error?.message]).toEqual(["POST 502", expect.stringMatching(/^[^{].*bad key/)]);
    await page.regenerate();
    expect([page.requests.at(-1), page.status, page.texts.at(-1)]).toEqual(["POST 200", "error", "half"]);
    await page.say("q3");
    expect(app.model.texts()).toEqual(["P", "q1", "r1", "q2", "half", "q3"]);
  });

  test("a regenerate that fails leaves the old answer", async () => {
    app.model.script(say("r1"), say("r2"), refuse(401, "no"));
    const page = new Page(app, "plain");
    await page.say("q1");
    await page.say("q2");
    await page.regenerate();
    expect([page.status, (await page.reloaded()).texts]).toEqual(["error", ["q1", "r1", "q2", "r2"]]);
  });

  test("an edit whose server is killed still takes the place of the old turn", async () => {
    const dying = await serve(FILES, { args: store.args, replies: [say("r1"), say("r2"), say("part", gate())] });
    const page = new Page(dying, "plain");
    await page.say("q1");
    await page.say("q2");
    void page.sendMessage({ text: "edited", messageId: page.messages[2]?.id });
    await page.shows("part");
    expect((await page.reloaded()).texts).toEqual(["q1", "r1", "edited"]);
    await dying.stop();
    await dying.start();
    await expect
      .poll(() => storedTexts(dying, page.id, ann), { timeout: 30_000 })
      .toEqual(["q1", "r1", "edited", "part"]);
  });

  test("a chat with a message of sound alone opens, and goes on", async () => {
    const content = [{ type: "input_audio", input_audio: { data: "AAAA", format: "wav" } }];
    const first = new Page(app, "echo");
    await app.ask("echo", [{ role: "user", content }], { ...ann, chat: first.id });
    const page = await first.reloaded();
    await page.say("more");
    expect([page.messages[0]?.parts, page.error]).toMatchObject([
      [{ type: "file", mediaType: "audio/wav" }],
      undefined,
    ]);
  });

  test("a run outlives its page, and a new page rejoins it, after an approval too", async () => {
    const [first, second] = [gate(), gate()];
    app.model.script(say("one ", first, "two"), cashier, say("three ", second, "four"));
    const left = new Page(app, "shop");
    await left.resumeStream();
    expect([left.requests, (await left.reloaded()).messages]).toEqual([["GET 204"], []]);
    void left.say("q");
    await left.shows("one");
    await left.stop();

    const rejoin = async (from: Page, before: string[], text: string, held: typeof first) => {
      const page = await from.reloaded();
      expect(page.texts).toEqual(before);
      const resumed = page.resumeStream();
      await page.shows(text);
      held.open();
      await resumed;
      return page;
    };
    const page = await rejoin(left, ["q"], "one", first);
    await page.say("6");
    void decide(app, page.parts[0].approval, undefined, ann);
    await expect.poll(() => app.model.requests.length).toBe(3);
    const last = await rejoin(page, ["q", "one two", "6", ""], "three", second);
    expect([last.texts, last.states, last.requests]).toEqual([
      ["q", "one two", "6", "three four"],
      ["output-available", "done"],
      ["GET 200"],
    ]);
  });

  test.each(["one ", undefined])(
    "the stop route ends a run with no error, and keeps what it had said (%s)",
    async (said) => {
      app.model.script(said ? say(said, gate()) : say(gate()));
      const page = new Page(app, "plain");
      const sending = page.say("q");
      await (said ? page.shows(said) : expect.poll(() => app.model.requests.length).toBe(1));
      expect((await app.post(`${page.path}/stop`, {}, { key: "bob" })).json).toEqual({ stopped: [] });
      expect((await app.post(`${page.path}/stop`, {}, ann)).json.stopped).toHaveLength(1);
      await sending;
      expect([page.error, await storedTexts(app, page.id, ann)]).toEqual([undefined, said ? ["q", said] : ["q"]]);
      await expect.poll(() => app.model.abandoned).toBe(1);
      await page.say("next");
      expect(app.model.texts()).toEqual(["P", "q", ...(said ? [said] : []), "next"]);
    },
  );

  test.each([false, true])(
    "a page that goes on without its answer ends that run (last message only: %s)",
    async (lastOnly) => {
      app.model.script(say("one ", gate()));
      const page = new Page(app, "plain", { lastOnly });
      void page.say("q1");
      await page.shows("one");
      await page.stop();
      await expect.poll(() => page.status).toBe("ready");
      await page.say("q2");
      expect([await storedTexts(app, page.id, ann), app.model.abandoned]).toEqual([["q1", "one ", "q2", "ok"], 1]);
    },
  );

  test("somebody else's chat is 404 on each route, in plain text", async () => {
    const page = new Page(app, "plain");
    await page.say("mine");
    for (const [method, rest] of [
      ["GET", ""],
      ["GET", "/stream"],
      ["POST", "/stop"],
    ] as const) {
      const reply = await app.http(method, page.path + rest, { key: "bob" });
      expect([reply.status, reply.headers.get("x-yao-error"), reply.body]).toEqual([
        404,
        "not_found",
        expect.stringMatching(/^there is no chat/),
      ]);
    }
  });

  test.each([
    [{ messages: [] }, "`messages`"],
    [{ messages: [{ role: "user", content: "hi" }] }, "`messages[0]`: missing field `parts`"],
    [{ messages: [{ role: "user", parts: [] }] }, "`messages[0]` has no part"],
    [{ messages: [{ role: "assistant", parts: [] }] }, "answers no approval"],
    [{ messages: [{ role: "user", parts: [] }], trigger: "other" }, "`trigger`"],
  ])("%j is refused", async (body, cause) => {
    const reply = await app.post("/v1/ui/plain", { id: "c", ...body }, ann);
    expect([reply.status, reply.body]).toEqual([400, expect.stringContaining(cause)]);
  });

  test.skipIf(store.kind === "sqlite")("another server rejoins and stops a run that still has its page", async () => {
    const other = await serve(FILES, { args: store.args });
    app.model.script(say("one ", gate()));
    const page = new Page(app, "plain");
    const sending = page.say("q");
    await page.shows("one");
    const there = await page.reloaded(other);
    const resumed = there.resumeStream();
    await there.shows("one");
    await other.post(`${page.path}/stop`, {}, ann);
    await Promise.all([sending, resumed]);
    expect([page.texts, there.texts, page.error, there.error]).toEqual([
      ["q", "one "],
      ["q", "one "],
      undefined,
      undefined,
    ]);
  });
});
