import { expect, test } from "vitest";
import {
  type App,
  approvalsOf,
  assistant,
  callTool,
  decide,
  type Json,
  MODEL_KEY,
  onBothStores,
  ownStore,
  PAY,
  serve,
  sessionPath,
  shop,
  stub,
} from "./support";

const files = [
  assistant("echo", { hooks: `export function Create(ctx: any) { ctx.Send("heard"); }` }),
  assistant("fails", { hooks: `export function Create() { throw new Error("no"); }` }),
];
const previews = (page: Json) => page.data.map((run: Json) => run.preview);

onBothStores("lists", ({ kind }) => {
  const start = async (more = {}): Promise<App> =>
    serve([...files, more], { args: ["--record", ...(await ownStore(kind)).args] });

  test("runs are filtered, and paged with none twice or missed while new ones arrive", async () => {
    const app = await start();
    await app.ask("echo", "one", { chat: "c" });
    await app.ask("fails", "two", { chat: "c" });
    await app.ask("echo", "three");
    const list = async (query: string) => (await app.get(`/v1/runs?${query}`)).json;

    expect(previews(await list("assistant_id=echo"))).toEqual(["three", "one"]);
    expect(previews(await list("status=error"))).toEqual(["two"]);
    expect(previews(await list("chat_id=c&status=completed"))).toEqual(["one"]);
    expect(await list("limit=3")).toMatchObject({ next: null, recording: true });

    const first = await list("limit=2");
    await app.ask("echo", "four");
    const second = await list(`limit=2&before=${first.next}`);
    expect([previews(first), previews(second), second.next]).toEqual([["three", "two"], ["one"], null]);
  });

  test("a key that is limited to some assistants gets full pages of only theirs", async () => {
    const keys = [
      { key: "all-of-ann", user_id: "ann" },
      { key: "some-of-ann", user_id: "ann", assistants: ["echo"] },
    ];
    const app = await start({ "agent/agent.yml": { auth: { keys } } });
    for (const id of ["echo", "fails", "fails"]) await app.ask(id, id, { key: "all-of-ann" });
    const list = async (query: string) => (await app.get(`/v1/runs?${query}`, { key: "some-of-ann" })).json;

    expect(await list("limit=1")).toMatchObject({ data: [{ preview: "echo" }], next: null });
    expect((await list("assistant_id=fails")).data).toEqual([]);
  });

  test("a search finds a chat by its title, or by its id if it has none", async () => {
    const app = await start();
    for (const chat of ["Cafe-1", "cafe-2", "other"]) await app.ask("echo", "hi", { chat });
    await app.http("PUT", sessionPath("Cafe-1"), { body: { title: "" } });
    await app.http("PUT", sessionPath("cafe-2"), { body: { title: "100% tea" } });
    await app.http("PUT", sessionPath("other"), { body: { title: "At the CAFÉ" } });
    const found = async (text: string) => {
      const { data } = (await app.get(`/v1/chat/sessions?search=${encodeURIComponent(text)}`)).json;
      return data.map((chat: Json) => chat.chat_id).sort();
    };

    expect(await found("cafe")).toEqual(["Cafe-1", "other"]);
    expect(await found("%")).toEqual(["cafe-2"]);
  });
});

test("a preview is the last user message, on one line, cut short and with no key", async () => {
  const app = await serve(files, { args: ["--record"] });
  const earlier = [
    { role: "system", content: "Be brief." },
    { role: "user", content: "First" },
    { role: "assistant", content: "Yes" },
  ];
  await app.ask("echo", [
    ...earlier,
    { role: "user", content: [{ type: "text", text: ` My key\n\nis ${MODEL_KEY}` }] },
  ]);
  await app.ask("echo", "🍵".repeat(201));

  const [long, short] = previews((await app.get("/v1/runs")).json);
  expect(long).toBe(`${"🍵".repeat(200)}…`);
  expect(short).toMatch(/^My key is \[redacted/);
});

test("a wrong filter is refused by name, and the list says that nothing is recorded", async () => {
  const app = await serve(files);
  for (const [name, value] of Object.entries({ status: "failed", limit: "201", before: "x" })) {
    const reply = await app.get(`/v1/runs?${name}=${value}`);
    expect([reply.status, reply.error]).toEqual([400, expect.stringContaining(`\`${name}\``)]);
  }
  expect((await app.get("/v1/runs")).json).toEqual({ data: [], next: null, recording: false });
});

test("a run that waits for an approval is listed as paused, until it has gone on", async () => {
  const bank = await stub(() => ({}));
  const app = await serve(shop(bank, { package: { approval: { tools: ["pay"] } } }), {
    args: ["--record"],
    replies: [callTool(PAY, { cents: 1 })],
  });
  const [approval] = approvalsOf(await app.ask("shop", "Pay"));
  expect(previews((await app.get("/v1/runs?status=paused")).json)).toEqual(["Pay"]);

  await decide(app, approval, { approved: true });
  await expect.poll(async () => (await app.get("/v1/runs")).json.data).toMatchObject([{ status: "completed" }]);
});

test("and as cancelled if it is cancelled in its pause, up to which it still replays", async () => {
  const app = await serve(shop(await stub(() => ({})), { package: { approval: { tools: ["pay"] } } }), {
    args: ["--record"],
    replies: [callTool(PAY, { cents: 1 })],
  });
  const id = (await app.ask("shop", "Pay")).headers.get("x-request-id");
  await app.post(`/v1/chat/completions/${id}/cancel`);
  await expect.poll(async () => (await app.get("/v1/runs")).json.data).toMatchObject([{ status: "cancelled" }]);
  expect((await app.post(`/v1/runs/${id}/replay`)).json).toMatchObject({
    changed: false,
    notes: [expect.stringContaining("waiting for an approval")],
  });
});
