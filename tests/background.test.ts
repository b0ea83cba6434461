import { expect, test } from "vitest";
import {
  assistant,
  gate,
  newChat,
  onBothStores,
  reached,
  refuse,
  runPath,
  STAFF,
  say,
  serve,
  sessionPath,
  storedTexts,
  USAGE,
} from "./support";

const PLAIN = assistant("a", { prompt: "P" });
const body = { background: true };

onBothStores("a run in the background", (store) => {
  const args = store.args;

  test("answers 202, shows its answer so far, and stores its turn", async () => {
    const [more, chat] = [gate(), newChat()];
    const app = await serve(PLAIN, { replies: [say("So ", "far", more, ", so good")], args });
    const started = await app.ask("a", "hi", { body, chat });
    const id = `chatcmpl-${started.headers.get("x-request-id")}`;
    expect([started.status, started.json]).toEqual([202, { id, status: "in_progress" }]);
    await expect.poll(async () => (await app.get(runPath(id))).text).toBe("So far");
    expect((await app.get(runPath(id))).json).toMatchObject({
      status: "in_progress",
      choices: [{ finish_reason: null }],
    });

    more.open();
    const choices = [{ message: { content: "So far, so good" }, finish_reason: "stop" }];
    expect(await reached(app, id, "completed")).toMatchObject({ id, model: "a", usage: USAGE, choices });
    expect(await storedTexts(app, chat)).toEqual(["hi", "So far, so good"]);
    expect((await app.get("/metrics")).body).toContain('requests_total{assistant="a",outcome="completed"} 1');
  });

  test.each([false, true])("can be rejoined after any chunk, with no gap and no repeat (CUI: %s)", async (cui) => {
    const more = gate();
    const app = await serve(PLAIN, { replies: [say("a", "b", more, "c", "d")], args });
    const first = await app.begin("a", "hi", { body, cui });
    const last = await first.until('"b"');
    await first.disconnect();
    const [path, headers] = [
      `${runPath(first.headers.get("x-request-id") ?? "")}?stream=true`,
      { "x-yao-accept": cui ? "cui-web" : "" },
    ];
    const following = await app.open("GET", `${path}&starting_after=${last.sequence_number}`, { headers });
    more.open();
    const [rest, all] = [await following.finish(), await app.get(path, { headers })];

    const timeless = (events: object[]) => JSON.stringify(events).replace(/"timestamp":\d+/g, "");
    expect(all.events.map((chunk) => chunk.sequence_number)).toEqual([...all.events.keys()]);
    expect(timeless(rest.events)).toBe(timeless(all.events.slice(last.sequence_number + 1)));
    for (const after of all.events.keys()) {
      const { events, done } = await app.get(`${path}&starting_after=${after}`, { headers });
      expect([timeless(events), done]).toEqual([timeless(all.events.slice(after + 1)), !cui]);
    }
    expect(app.model.abandoned).toBe(0);
  });

  test("loses nothing of an answer that comes faster than the store writes", async () => {
    const words = Array.from({ length: 20_000 }, (_, at) => `${at} `);
    const app = await serve(PLAIN, { replies: [say(...words)], args });
    expect((await app.ask("a", "hi", { body, stream: true })).text).toBe(words.join(""));
  });

  test("stops when it is cancelled, and keeps what it had said", async () => {
    const [app, chat] = [await serve(PLAIN, { replies: [say("So far", gate())], args }), newChat()];
    const stream = await app.begin("a", "hi", { body, chat });
    const { id } = await stream.until("So far");
    const cancelled = { status: "cancelled", choices: [{ message: { content: "So far" } }] };
    expect((await app.post(`${runPath(id)}/cancel`)).json).toMatchObject(cancelled);
    expect((await app.post(`${runPath(id)}/cancel`)).json).toMatchObject(cancelled);
    expect([(await stream.finish()).error, await storedTexts(app, chat)]).toEqual([
      "the run was cancelled",
      ["hi", "So far"],
    ]);
    await expect.poll(() => app.model.abandoned).toBe(1);
  });

  test("stops when its chat is deleted, and does not bring that back", async () => {
    const [app, chat] = [await serve(PLAIN, { replies: [say("So far", gate())], args }), newChat()];
    const stream = await app.begin("a", "hi", { body, chat });
    const { id } = await stream.until("So far");
    expect((await app.http("DELETE", sessionPath(chat))).status).toBe(200);
    expect((await stream.finish()).error).toContain("deleted");
    await expect.poll(() => app.model.abandoned).toBe(1);
    expect([(await app.get(runPath(id))).status, (await app.get(sessionPath(chat))).status]).toEqual([404, 404]);
  });

  test("says why it has failed, until `store.keep_runs` is up", async () => {
    const app = await serve([PLAIN, { "agent/agent.yml": { store: { keep_runs: "3s" } } }], {
      replies: [refuse(401, "no")],
      args,
    });
    const { id } = (await app.ask("a", "hi", { body })).json;
    expect((await reached(app, id, "failed")).error.code).toBe("provider_error");
    await expect.poll(async () => (await app.get(runPath(id))).status).toBe(404);
  });
});

test("a request for the background is refused as any other is, before it is accepted", async () => {
  const app = await serve([PLAIN, STAFF]);
  await app.ask("a", "hi", { key: "ann", chat: "hers" });
  expect((await app.ask("a", "hi", { key: "bob", chat: "hers", body })).status).toBe(404);
  expect((await app.ask("a", "hi", { key: "bob", body: { background: "yes" } })).error).toContain("`background`");
});

test.each(["stream=true&starting_after=last", "starting_after=3", "stream=maybe"])("?%s is refused", async (query) => {
  const app = await serve(PLAIN);
  const { id } = (await app.ask("a", "hi", { body })).json;
  expect((await app.get(`${runPath(id)}?${query}`)).status).toBe(400);
});

test("an ordinary request can be cancelled, and is not kept", async () => {
  const app = await serve(PLAIN, { replies: [say("So far", gate())] });
  const stream = await app.begin("a");
  const { id } = await stream.until("So far");
  expect((await app.post(`${runPath(id)}/cancel`)).json).toEqual({ id, status: "cancelled" });
  expect([(await stream.finish()).error, (await app.get(runPath(id))).status]).toEqual(["the run was cancelled", 404]);
});

test("a run in the background takes appended messages", async () => {
  const more = gate();
  const app = await serve(PLAIN, { replies: [say("One", more), say("Two")] });
  const stream = await app.begin("a", "hi", { body });
  const { id } = await stream.until("One");
  await app.post(`${runPath(id)}/append`, { type: "graceful", messages: [{ role: "user", content: "and?" }] });
  more.open();
  expect((await stream.finish()).text).toBe("One\n\nTwo");
});

test("a key that is limited to other assistants cannot cancel its user's run", async () => {
  const keys = [
    { key: "all", user_id: "ann" },
    { key: "other", user_id: "ann", assistants: ["b"] },
  ];
  const files = [
    assistant("a", { prompt: "P" }),
    assistant("b", { prompt: "P" }),
    { "agent/agent.yml": { auth: { keys } } },
  ];
  const app = await serve(files, { replies: [say(gate())] });
  const { id } = (await app.ask("a", "hi", { key: "all", body: { background: true } })).json;
  expect((await app.post(`${runPath(id)}/cancel`, undefined, { key: "other" })).status).toBe(404);
  await reached(app, id, "in_progress", { key: "all" });
});
