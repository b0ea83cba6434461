// The whole process under load: its memory has a bound, and one user cannot take it from the others.
import { readFileSync } from "node:fs";
import { totalmem } from "node:os";
import { describe, expect, test } from "vitest";
import { type App, assistant, classAgent, type Files, gate, type Reply, say, serve, settings } from "./support";

const FINE = assistant("fine", { hooks: `export const Create = (ctx) => void ctx.Send("fine");` });
const PLAIN = assistant("plain", { prompt: "P", hooks: "export const Create = (ctx, messages) => ({ messages });" });
/** It keeps its isolate, and as many bytes as it is told, until the model answers. */
const HOLDING = assistant("holding", {
  hooks: `export function Create(ctx, [{ content }]) {
    const held = new Uint8Array(Number(content)).fill(1);
    ctx.Send(ctx.agent.Call("plain", [{ role: "user", content: "hi" }], { skip: { output: true } }).content + held.length);
  }`,
});
const USERS = { keys: ["first", "second"].map((name) => ({ key: `key-of-${name}`, user_id: name })) };
const [FIRST, SECOND] = USERS.keys.map(({ key }) => ({ key }));

const limits = (keys: object) => settings({ auth: USERS, limits: keys });
const many = <T>(count: number, make: () => T) => Array.from({ length: count }, make);

async function metric(app: App, name: string): Promise<number> {
  return Number((await app.get("/metrics", FIRST)).body.match(new RegExp(`^yao_agent_${name} (\\d+)`, "m"))?.[1]);
}

function statusMb(app: App, field: string): number {
  const status = readFileSync(`/proc/${app.server.process.pid}/status`, "utf8");
  return Number(status.match(new RegExp(`${field}:\\s*(\\d+)`))?.[1]) / 1024;
}

/** `peakMb` leaves out the pages of the program itself, of which the server lets some go after its first request. */
async function serveWithin(totalMb: number, ...files: Files[]): Promise<App & { peakMb(): number }> {
  const app = await serve([FINE, ...files, limits({ total_memory_mb: totalMb })]);
  expect((await app.ask("fine", "hi", FIRST)).text).toBe("fine");
  const atStart = statusMb(app, "RssFile");
  return Object.assign(app, { peakMb: () => statusMb(app, "VmHWM") - Math.max(atStart, statusMb(app, "RssFile")) });
}

/** Some were served, and the others were told why not and when to come back. */
function expectSomeRefused(replies: Reply[]): void {
  const refused = replies.filter((reply) => reply.status !== 200);
  expect(refused.length).toBeGreaterThan(0);
  expect(refused.length).toBeLessThan(replies.length);
  for (const reply of refused) {
    expect([reply.status, reply.headers.get("retry-after"), reply.json.error.code]).toEqual([503, "1", "overloaded"]);
    expect(reply.error).toContain("limits.total_memory_mb");
  }
}

describe.runIf(process.platform === "linux")("total_memory_mb", () => {
  test("is three quarters of what the container or the machine has, until a reload sets it", async () => {
    const app = await serve([FINE, limits({})]);
    const available = Math.min(totalmem(), process.constrainedMemory() || Infinity);
    expect((await metric(app, "memory_limit_bytes")) / available).toBeCloseTo(0.75, 3);
    app.write(limits({ total_memory_mb: 300 }));
    app.server.process.kill("SIGHUP");
    await expect.poll(() => metric(app, "memory_limit_bytes")).toBe(300 << 20);
  });

  test("fails the hooks that would pass it, while small ones go on", async () => {
    const app = await serveWithin(250, PLAIN, HOLDING);
    const model = gate();
    app.model.fallback = say(model, "held ");
    let refused = 0;
    const asked = many(10, () => app.ask("holding", "5e7", FIRST).finally(() => refused++));
    await expect.poll(() => refused + app.model.requests.length).toBe(10);
    for (const user of [FIRST, SECOND]) expect((await app.ask("fine", "hi", user)).text).toBe("fine");
    model.open();
    expectSomeRefused(await Promise.all(asked));
    expect(app.peakMb()).toBeLessThan(270);
    expect((await app.ask("holding", "5e7", FIRST)).text).toBe("held 50000000");
  });

  test.each([
    ["in one piece", "new ArrayBuffer(4e8)"],
    ["in small objects", "for (;;) all.push({ n: all.length })"],
    ["in a text", "for (;;) all.push(JSON.stringify(all.slice(-2)) + 'x'.repeat(1e5))"],
    ["outside its heap", "for (;;) ctx.memory.context.Set(all.push(0), 'x'.repeat(1e6))"],
  ])("cannot be caught or passed by a script that grows %s", async (_, grow) => {
    const code = `const all = []; for (let tries = 0; tries < 9; tries++) try { ${grow}; } catch {} return "survived";`;
    const own = { package: { limits: { memory_mb: 2000, cpu_ms: 60_000 } } };
    const app = await serveWithin(120, assistant("hook", { hooks: `export function Create(ctx) { ${code} }`, ...own }));
    expect((await app.ask("hook", "hi", FIRST)).error).toMatch(/^Create of hook: .*limits.total_memory_mb/);
    expect(app.peakMb()).toBeLessThan(140);
    expect((await app.ask("fine", "hi", FIRST)).text).toBe("fine");
  });

  test("fails a class agent that grows, and not those on its isolate", async () => {
    const agent = (id: string, body: string) =>
      classAgent(id, `@Agent({ prompt: "./prompt.md" }) export class A { ${body} }`);
    const model = gate();
    const app = await serve(
      [agent("calm", ""), agent("hungry", "run() { new ArrayBuffer(12e7); }"), limits({ total_memory_mb: 100 })],
      { replies: [say(model, "ok")] },
    );
    const calm = app.ask("calm", "hi", FIRST);
    await expect.poll(() => app.model.requests.length).toBe(1);
    expect((await app.ask("hungry", "hi", FIRST)).error).toContain("limits.total_memory_mb");
    model.open();
    expect((await calm).text).toBe("ok");
  });

  test("refuses the bodies that would pass it, and gives their memory back", async () => {
    const app = await serveWithin(200, PLAIN);
    const model = gate();
    app.model.fallback = say(model, "ok");
    const [before, long] = [statusMb(app, "RssAnon"), "x".repeat(1e7)];
    let refused = 0;
    const asked = many(16, () => app.ask("plain", long, FIRST).finally(() => refused++));
    await expect.poll(() => refused + app.model.requests.length).toBe(16);
    model.open();
    expectSomeRefused(await Promise.all(asked));
    expect(app.peakMb()).toBeLessThan(230);
    await expect.poll(() => statusMb(app, "RssAnon")).toBeLessThan(before + 25);
  });

  test("counts a body of tiny values for what it grows to", async () => {
    const app = await serveWithin(200);
    const reply = await app.ask("fine", "hi", { ...FIRST, body: { metadata: { zeros: many(5e6, () => 0) } } });
    expect(reply.error).toMatch(/the body cannot be read: .*limits.total_memory_mb/);
    expect(app.peakMb()).toBeLessThan(100);
  });

  test("fails the answers that would pass it", async () => {
    const app = await serveWithin(150, PLAIN);
    const end = gate();
    app.model.fallback = say(...many(60, () => "x".repeat(1e5)), end);
    let refused = 0;
    const asked = many(12, () => app.ask("plain", "hi", FIRST).finally(() => refused++));
    await expect.poll(() => refused).toBeGreaterThan(6);
    end.open();
    const replies = await Promise.all(asked);
    expectSomeRefused(replies);
    expect(replies.find((reply) => reply.status === 200)?.text.length).toBe(6e6);
    expect(app.peakMb()).toBeLessThan(180);
  });

  test("makes hooks wait when there is no memory for more isolates", async () => {
    const sleeping = assistant("a", { hooks: `export function Create(ctx) { time.Sleep(500); ctx.Send("woke"); }` });
    const app = await serveWithin(80, sleeping);
    const replies = await Promise.all(many(60, () => app.ask("a", "hi", FIRST)));
    expect(new Set(replies.map((reply) => reply.text))).toEqual(new Set(["woke"]));
    expect(app.peakMb()).toBeLessThan(100);
  });

  test.each([
    ["hooks", "time.Sleep(1e6)"],
    ["nested runs", `ctx.agent.All(Array(20).fill({ agent: "asleep", messages: [{ role: "user", content: "hi" }] }))`],
  ])("leaves room for another user when one user's %s wait", async (_, wait) => {
    const waiting = (id: string, code: string) => assistant(id, { hooks: `export function Create(ctx) { ${code}; }` });
    const app = await serveWithin(150, waiting("a", wait), waiting("asleep", "time.Sleep(1e6)"));
    const left = new AbortController();
    const asked = many(60, () => app.ask("a", "hi", { ...FIRST, signal: left.signal }).catch(() => undefined));
    await expect.poll(() => metric(app, "memory_bytes")).toBeGreaterThan(100 << 20);
    for (let round = 0; round < 20; round++) expect((await app.ask("fine", "hi", SECOND)).text).toBe("fine");
    left.abort();
    expect(await Promise.all(asked)).toEqual(many(60, () => undefined));
  });

  test("refuses to read more of a stored chat than there is room for", async () => {
    const app = await serveWithin(1000);
    for (let turn = 0; turn < 5; turn++) await app.ask("fine", `${turn}`.repeat(8e6), { ...FIRST, chat: "long" });
    app.write(limits({ total_memory_mb: 100 }));
    app.server.process.kill("SIGHUP");
    await expect.poll(() => metric(app, "memory_limit_bytes")).toBe(100 << 20);
    const read = await app.get("/v1/chat/sessions/long/messages", FIRST);
    expect([read.status, read.error]).toEqual([503, expect.stringContaining("limits.total_memory_mb")]);
    await expect.poll(async () => (await app.ask("fine", "hi", SECOND)).status).toBe(200);
  });

  test("gets back what idle isolates held, burst after burst", async () => {
    const app = await serve([PLAIN, HOLDING, limits({})]);
    const afterBurst = async () => {
      const [model, calls] = [gate(), app.model.requests.length];
      app.model.fallback = say(model, "ok");
      const asked = many(40, () => app.ask("holding", "0", FIRST));
      await expect.poll(() => app.model.requests.length).toBe(calls + 40);
      const during = statusMb(app, "RssAnon");
      model.open();
      await Promise.all(asked);
      await expect.poll(() => metric(app, "isolates")).toBe(1);
      await expect.poll(() => statusMb(app, "RssAnon")).toBeLessThan(during - 60);
      return statusMb(app, "RssAnon");
    };
    const first = await afterBurst();
    await afterBurst();
    await expect.poll(() => statusMb(app, "RssAnon")).toBeLessThan(first + 12);
  });
});

describe("one user", () => {
  test("gets nearly all of the pool, and another's hooks do not wait for those, nested ones neither", async () => {
    const calling = assistant("calling", {
      hooks: `export const Create = (ctx) => void ctx.agent.Call("fine", [{ role: "user", content: "hi" }]);`,
    });
    const holding = assistant("holding", {
      hooks: `export const Create = (ctx) => void ctx.llm.Stream("mock", [{ role: "user", content: "hi" }]);`,
    });
    const app = await serve([FINE, calling, holding, limits({ isolates: 32 })]);
    const model = gate();
    app.model.fallback = say(model, "ok");
    const asked = many(28 + 128, () => app.ask("holding", "hi", FIRST));
    await expect.poll(async () => [app.model.requests.length, await metric(app, "hooks_queued")]).toEqual([28, 128]);
    expect((await app.ask("holding", "hi", FIRST)).error).toContain("limits.isolates");

    const others = await Promise.all(["fine", "calling", "fine", "calling"].map((id) => app.ask(id, "hi", SECOND)));
    expect(others.map((reply) => reply.text)).toEqual(many(4, () => "fine"));
    model.open();
    expect(new Set((await Promise.all(asked)).map((reply) => reply.text))).toEqual(new Set(["ok"]));
    expect(await metric(app, "isolates")).toBeLessThanOrEqual(32);
  });

  test("cannot fill `requests` with onFinish hooks that wait", async () => {
    const hooks = `export const Create = (ctx) => void ctx.Send("ok"); export const onFinish = () => time.Sleep(1e6);`;
    const app = await serve([FINE, assistant("a", { hooks }), limits({ requests: 16 })]);
    for (let round = 0; round < 15; round++) expect((await app.ask("a", "hi", FIRST)).text).toBe("ok");
    await expect.poll(async () => (await app.ask("fine", "hi", FIRST)).status).toBe(503);
    expect((await app.ask("fine", "hi", SECOND)).text).toBe("fine");
    await app.logged("requests are being refused");
  });

  test.each([
    [{ requests_per_user: 3 }, 3, 429, "too_many_requests", "limits.requests_per_user"],
    [{ requests: 16 }, 15, 503, "overloaded", "limits.requests)"],
  ])("under %j has %i requests in flight, and leaves room for another", async (keys, most, status, code, key) => {
    const app = await serve([FINE, PLAIN, limits(keys)]);
    const model = gate();
    app.model.fallback = say(model, "ok");
    const asked = many(most, () => app.ask("plain", "hi", FIRST));
    await expect.poll(() => app.model.requests.length).toBe(most);

    for (const body of [{}, { background: true }]) {
      const refused = await app.ask("fine", "hi", { ...FIRST, body });
      expect([refused.status, refused.json.error.code]).toEqual([status, code]);
      expect([refused.headers.get("retry-after"), refused.headers.get("x-should-retry")]).toEqual(["1", null]);
      expect(refused.error).toContain(key);
    }
    expect((await app.ask("fine", "hi", SECOND)).text).toBe("fine");
    model.open();
    await Promise.all(asked);
    expect((await app.ask("fine", "hi", FIRST)).text).toBe("fine");
  });
});
