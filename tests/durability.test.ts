import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { copyFileSync } from "node:fs";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { describe, expect, onTestFinished, test } from "vitest";
import {
  type App,
  assistant,
  gate,
  onBothStores,
  ownStore,
  POSTGRES_URL,
  say,
  serve,
  storedTexts,
  textOf,
} from "./support";

const FILES = [
  assistant("plain", { prompt: "P" }),
  assistant("counter", { hooks: `function Create(ctx) { ctx.Send(String(ctx.memory.user.Incr("n"))); }` }),
];

/** The three ways in which a turn is acknowledged: a JSON body, `[DONE]` and `stream_end`. */
async function acknowledged(app: App, format: number, chat: string, question: string): Promise<boolean> {
  const reply = await app.begin("plain", question, { chat, stream: format > 0, cui: format === 2 });
  if (format === 2) return (await reply.until("stream_end")).props.data.status === "completed";
  const whole = await reply.finish();
  return format === 0 ? whole.status === 200 : whole.done;
}

onBothStores("durability", (store) => {
  test("20 kills under load lose no acknowledged turn, and leave no half of one", async () => {
    const app = await serve(FILES, { args: store.args });
    app.model.fallback = (request) => say(`re ${textOf(request.messages.at(-1))}`);

    for (let round = 0; round < 20; round++) {
      const kept = new Map(Array.from({ length: 12 }, (_, client) => [`${round}-${client}`, [] as string[]]));
      let left = 25 + round;
      const clients = [...kept].map(async ([chat, questions], client) => {
        for (let turn = 0; await acknowledged(app, client % 3, chat, `q${turn}`).catch(() => false); turn++) {
          questions.push(`q${turn}`);
          if (--left === 0) app.server.process.kill("SIGKILL");
        }
      });
      await Promise.all([...clients, app.server.exited]);
      await app.start();

      for (const [chat, questions] of kept) {
        // The turn in flight may have been committed without its client hearing of it.
        const possible = [questions, [...questions, `q${questions.length}`]];
        const turns = possible.map((asked) => asked.flatMap((question) => [question, `re ${question}`]));
        expect(turns).toContainEqual(await storedTexts(app, chat));
      }
    }
  }, 300_000);
});

test.runIf(process.platform === "linux")(
  "a full disk fails the turn in every format, until there is room",
  async () => {
    const app = await serve(FILES);
    const limitFiles = (bytes: string) =>
      execFileSync("prlimit", [`--pid=${app.server.process.pid}`, `--fsize=${bytes}:`]);
    await app.ask("plain", "before", { chat: "c" });

    limitFiles("1");
    for (const format of [0, 1, 2]) expect(await acknowledged(app, format, "c", "lost")).toBe(false);
    const refused = await app.ask("plain", "lost", { chat: "c" });
    expect([refused.status, refused.error]).toEqual([503, expect.stringContaining("disk is full")]);
    expect((await app.ask("plain", "stateless")).text).toBe("ok");

    limitFiles("unlimited");
    await app.ask("plain", "after", { chat: "c" });
    expect(await storedTexts(app, "c")).toEqual(["before", "ok", "after", "ok"]);
  },
);

test("after a clean stop the SQLite file alone holds everything", async () => {
  const app = await serve(FILES);
  await app.ask("plain", "q", { chat: "c" });
  await app.stop("SIGTERM");
  copyFileSync(app.path(".yao-agent/store.db"), app.path("copy.db"));
  await app.start(["--store", "copy.db"]);
  expect(await storedTexts(app, "c")).toEqual(["q", "ok"]);
});

/** A way to Postgres that the test can cut. */
async function lineTo(database: URL) {
  const sockets = new Set<Socket>();
  const line = { url: new URL(database), up: true, cut };
  const proxy = createServer((client) => {
    if (!line.up) return client.destroy();
    const server = connect(Number(database.port || 5432), database.hostname);
    for (const socket of [client, server]) sockets.add(socket.on("error", () => {}));
    client.pipe(server).pipe(client);
  });
  function cut() {
    line.up = false;
    for (const socket of sockets) socket.destroy();
  }
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    cut();
    proxy.close();
  });
  line.url.host = `127.0.0.1:${(proxy.address() as AddressInfo).port}`;
  return line;
}

describe.skipIf(!POSTGRES_URL)("Postgres", () => {
  const append = (app: App, run: string | null, type: string, messages: object[] = []) =>
    app.post(`/v1/chat/completions/${run}/append`, { type, messages });

  test("two servers that start together share chats, counters and runs", async () => {
    const { args } = await ownStore("postgres");
    const [one, two] = await Promise.all([serve(FILES, { args }), serve(FILES, { args })]);

    await one.ask("plain", "q1", { chat: "c" });
    await two.ask("plain", "q2", { chat: "c" });
    await one.ask("plain", "q3", { chat: "c" });
    expect(one.model.texts()).toEqual(["P", "q1", "ok", "q2", "ok", "q3"]);

    const counted = await Promise.all(Array.from({ length: 40 }, (_, n) => (n % 2 ? one : two).ask("counter")));
    expect(counted.map((reply) => Number(reply.text)).sort((a, b) => a - b)).toEqual(counted.map((_, n) => n + 1));

    one.model.script(say("start", gate()));
    const run = await one.begin("plain", "q", { chat: "stopped" });
    await run.until("start");
    const [id, long] = [run.headers.get("x-request-id"), "more than a notification holds ".repeat(1000)];
    expect((await append(two, id, "graceful", [{ role: "user", content: long }])).status).toBe(200);
    expect((await append(two, id, "force")).status).toBe(200);
    await run.finish();
    expect(await storedTexts(two, "stopped")).toEqual(["q", "start", long]);
    expect((await append(two, id, "force")).status).toBe(404);
  });

  test("another server refuses a graceful message during the final Next too, and passes on a force", async () => {
    const { args } = await ownStore("postgres");
    const files = assistant("lingerer", {
      prompt: "P",
      hooks: `function Next(ctx) { ctx.Send("lingering"); time.Sleep(500_000); }`,
    });
    const [one, two] = await Promise.all([serve(files, { args }), serve(files, { args })]);
    const run = await one.begin("lingerer", "q", { chat: "c" });
    await run.until(`"content":"lingering"`);
    const id = run.headers.get("x-request-id");
    expect((await append(two, id, "graceful", [{ role: "user", content: "late" }])).status).toBe(404);
    expect((await append(two, id, "force")).status).toBe(200);
    await run.finish();
    expect(await storedTexts(two, "c")).toEqual(["q", "ok", "lingering"]);
  });

  test("a lost connection fails only what needs the store, until it is back", async () => {
    const line = await lineTo((await ownStore("postgres")).url);
    const app = await serve(FILES, { args: ["--store", line.url.href] });
    await app.ask("plain", "before", { chat: "c" });

    const held = gate();
    app.model.script(say("start", held));
    const midway = await app.begin("plain", "lost", { chat: "c" });
    line.cut();
    held.open();
    const unstored = await midway.finish();
    expect([unstored.done, unstored.error]).toEqual([false, expect.stringContaining("Postgres")]);
    for (const reply of [await app.ask("plain", "lost", { chat: "c" }), await app.get("/v1/chat/sessions")]) {
      expect([reply.status, reply.json.error.code]).toEqual([503, "store_error"]);
    }
    expect((await app.ask("counter")).error).toContain("Postgres");
    expect((await app.ask("plain", "stateless")).text).toBe("ok");

    line.up = true;
    await app.ask("plain", "after", { chat: "c" });
    expect(await storedTexts(app, "c")).toEqual(["before", "ok", "after", "ok"]);
    expect((await append(app, "unknown", "force")).status).toBe(404);
  });
});
