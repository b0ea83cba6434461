import { describe, expect, test } from "vitest";
import {
  type App,
  assistant,
  callTool,
  classAgent,
  EVAL,
  gate,
  processServer,
  say,
  serve,
  serveShared,
  settings,
} from "./support";

const FINE = assistant("fine", { hooks: `export async function Create(ctx) { await null; ctx.Send("fine"); }` });

async function isolates(app: App): Promise<number> {
  return Number((await app.get("/metrics")).body.match(/^\w*isolates (\d+)/m)?.[1]);
}

describe("a faulty hook fails alone", () => {
  const app = serveShared([
    FINE,
    assistant("cpu", { hooks: EVAL, package: { limits: { cpu_ms: 150 } } }),
    assistant("heap", { hooks: EVAL, package: { limits: { cpu_ms: 60_000, memory_mb: 20, output_mb: 1 } } }),
    assistant("top", { hooks: "for (;;); export function Create() {}", package: { limits: { cpu_ms: 150 } } }),
  ]);

  test.each([
    ["cpu", "for (;;) try { for (;;); } catch {} finally { for (;;); }", "cpu_ms"],
    ["cpu", "/(a+)+$/.test('a'.repeat(64) + '!')", "cpu_ms"],
    ["cpu", "return (async () => { for (;;) await null; })()", "cpu_ms"],
    ["cpu", "async function f() { await null; f(); f(); } f()", "cpu_ms"],
    ["cpu", "(function again() { Promise.resolve().then(again, again); })()", "cpu_ms"],
    ["cpu", "for (;;) new Promise(() => { for (;;); })", "cpu_ms"],
    ["cpu", "const big = Array(2e4).fill('0123456789'); for (;;) JSON.stringify(big)", "cpu_ms"],
    ["cpu", "for (;;) try { new Error().stack; new URL('no'); } catch {}", "cpu_ms"],
    ["cpu", "for (;;) { time.Sleep(0); for (let i = 0; i < 1e5; i++); }", "cpu_ms"],
    ["cpu", "return new Promise(() => setInterval(() => { for (let i = 0; i < 1e5; i++); }))", "cpu_ms"],
    ["cpu", "return { get metadata() { for (;;); } }", "cpu_ms"],
    ["cpu", "throw { get message() { for (;;); } }", "cpu_ms"],
    ["top", "", "cpu_ms"],
    ["heap", "const all = []; for (;;) all.push({ n: all.length })", "memory_mb"],
    ["heap", "const all = []; for (;;) try { all.push(new Uint8Array(1e6)); } catch {}", "memory_mb"],
    ["heap", "try { new ArrayBuffer(1e9); } catch {} ctx.Send('survived')", "memory_mb"],
    ["heap", "globalThis.kept = []; for (;;) kept.push('x'.repeat(1e4) + kept.length)", "memory_mb"],
    ["heap", "async function f() { await null; f(); f(); } f()", "memory_mb"],
    [
      "heap",
      "const all = []; for (;;) all.push(ctx.MessageID(), new Error().stack, atob('AAAA'.repeat(99)))",
      "memory_mb",
    ],
    ["heap", "for (let i = 0; ; i++) ctx.memory.context.Set(i, 'x'.repeat(1e6))", "memory_mb"],
    ["heap", "for (;;) setTimeout(() => {}, 1e6)", "memory_mb"],
    ["heap", "for (;;) try { ctx.Send('x'.repeat(1e4)); } catch {}", "output_mb"],
    ["heap", "for (;;) ctx.Send('')", "output_mb"],
    ["heap", "(function deeper() { deeper(); })()", "call stack"],
    ["heap", "JSON.parse('['.repeat(1e6))", "call stack"],
    ["heap", "return new Promise(() => {})", "can never settle"],
    ["heap", "return new Promise((go) => clearTimeout(setTimeout(go, 1e6)))", "can never settle"],
  ])("%s: %s", async (id, code, cause) => {
    expect((await app.ask(id, code)).error).toContain(cause);
    expect((await app.ask("heap", "ctx.Send(typeof kept + new Uint8Array(1e7).length)")).text).toBe(
      "undefined10000000",
    );
    expect(app.log.match(/abandoned/)?.[0]).toBeUndefined();
  });

  test("waiting is not CPU time", async () => {
    expect((await app.ask("cpu", "time.Sleep(400); ctx.Send('woke')")).text).toBe("woke");
  });

  test("garbage that a large hook leaves does not fail later ones", async () => {
    await app.ask("heap", "const all = Array.from({ length: 14 }, () => [new Uint8Array(1e6)]); all.push(all)");
    const cyclic = "const cycle = [new Uint8Array(4e6)]; cycle.push(cycle); ctx.Send('fine')";
    for (let round = 0; round < 20; round++) expect((await app.ask("heap", cyclic)).text).toBe("fine");
  });
});

test("loading the runtime's own modules neither uses up cpu_ms nor adds to it", async () => {
  const hooks = `import { z } from "zod";
    export function Create(ctx, [{ content }]) {
      const loaded = [z, fetch, URL, TextEncoder, structuredClone, crypto, http, ctx.memory, ctx.agent, ctx.mcp];
      const steps = Number(content);
      for (let step = 0; step < steps; step++);
      ctx.Send("done"); }`;
  const app = await serve(assistant("a", { hooks, package: { limits: { cpu_ms: 100 } } }));
  expect((await app.ask("a", "3e7")).error).toContain("cpu_ms");
  await app.stop();
  await app.start();
  expect((await app.ask("a", "0")).text).toBe("done");
});

test("hooks that spin or sleep keep nobody waiting, and a disconnect frees their isolates", async () => {
  const app = await serve([FINE, assistant("slow", { hooks: EVAL, package: { limits: { cpu_ms: 1e6 } } })]);
  const stuck = [
    "for (;;);",
    "for (;;);",
    "for (;;);",
    "time.Sleep(1e6)",
    "return new Promise((go) => setTimeout(go, 1e6))",
  ];
  const start = () => Promise.all(stuck.map((code) => app.begin("slow", `ctx.Send("in"); ${code}`)));
  const replies = await start();
  expect((await app.ask("fine")).text).toBe("fine");
  await Promise.all(replies.map((reply) => reply.disconnect()));
  await expect.poll(() => app.log.match(/cancelled/g)?.length).toBe(stuck.length);
  await start();
  expect(await isolates(app)).toBeLessThan(2 * stuck.length);
});

test("an isolate that ignores a stop is replaced, and past a few of those /healthz fails", async () => {
  const app = await serve([FINE, assistant("deaf", { hooks: EVAL, package: { limits: { cpu_ms: 50 } } })]);
  const ignoreStop = () => app.ask("deaf", "Array.prototype.indexOf.call({ length: 2 ** 53 - 1 }, 1)");
  expect((await ignoreStop()).error).toContain("cpu_ms");
  await app.logged("abandoned");
  expect([(await app.ask("fine")).text, (await app.get("/healthz")).status]).toEqual(["fine", 200]);
  await Promise.all([ignoreStop(), ignoreStop(), ignoreStop()]);
  await expect.poll(async () => (await app.get("/healthz")).status).toBe(503);
});

describe("one budget spans a request", () => {
  const calls = `export function Create(ctx, messages) {
    for (;;) try { ctx.agent.Call("plain", messages, { skip: { output: true } }); } catch {} }`;

  test.each([
    [{ model_calls: 3 }, "model_calls", 3],
    [{ tokens: 40 }, "tokens", 3],
  ])("%j", async (limits, key, made) => {
    const app = await serve([
      assistant("a", { hooks: calls, package: { limits } }),
      assistant("plain", { prompt: "P" }),
    ]);
    expect([(await app.ask("a")).error, app.model.requests.length]).toEqual([expect.stringContaining(key), made]);
  });

  test("timeout_ms cancels a nested model call, and onError cannot recover from it", async () => {
    const hooks = `${calls} export const onError = () => "recovered";`;
    const limits = { timeout_ms: 1500 };
    const app = await serve([assistant("a", { hooks, package: { limits } }), assistant("plain", { prompt: "P" })]);
    app.model.fallback = say(gate());
    expect((await app.ask("a")).error).toContain("timeout_ms");
    await expect.poll(() => app.model.abandoned).toBe(app.model.requests.length);
  });

  test("a tool that spins fails the run, and is no result for the model", async () => {
    const own = { mcp: { servers: ["s"] }, limits: { cpu_ms: 100 } };
    const app = await serve([assistant("a", { package: own }), processServer("s", { spin: "() => { for (;;); }" })]);
    app.model.script(callTool("s__spin"));
    expect((await app.ask("a")).error).toContain("cpu_ms");
  });
});

describe("a small pool", () => {
  const chain = (id: string, next: string) =>
    assistant(id, {
      hooks: `export function Create(ctx, messages) {
        const { content, error } = ctx.agent.Call("${next}", messages, { skip: { output: true } });
        ctx.Send(content ?? error); }`,
    });
  const pool = (isolates: number) => ({ "agent/agent.yml": { limits: { isolates } } });

  test("queues requests, and keeps isolates for their nested runs", async () => {
    const app = await serve([pool(16), chain("a", "b"), chain("b", "fine"), FINE]);
    const replies = await Promise.all(Array.from({ length: 40 }, () => app.ask("a")));
    expect(new Set(replies.map((reply) => reply.text))).toEqual(new Set(["fine"]));
    expect(await isolates(app)).toBeLessThanOrEqual(16);
  });

  test("fails a nested run at once when its ancestors hold every isolate", async () => {
    const app = await serve([pool(2), chain("a", "b"), chain("b", "fine"), FINE]);
    expect((await app.ask("a")).text).toContain("limits.isolates");
  });

  /** Calls `width` of itself at once, as many levels down as its message says, and sends how many runs that made. */
  const tree = (width: number) =>
    assistant("tree", {
      hooks: `export function Create(ctx, [{ content }]) {
        time.Sleep(20);
        const messages = [{ role: "user", content: String(content - 1) }];
        const call = { agent: "tree", messages, options: { skip: { output: true } } };
        const results = content > 1 ? ctx.agent.All(Array(${width}).fill(call)) : [];
        const failed = results.find((result) => result.error);
        if (failed) throw new Error(failed.error);
        ctx.Send(String(results.reduce((sum, result) => sum + Number(result.content), 1))); }`,
    });
  const burst = async (app: App, count: number, id: string, text?: string) => {
    const replies = await Promise.all(Array.from({ length: count }, () => app.ask(id, text)));
    return [...new Set(replies.map((reply) => reply.error || reply.text))];
  };

  test.each([
    { size: 16, levels: 5, width: 1, runs: 5, most: 16 },
    { size: 8, levels: 3, width: 4, runs: 21, most: 8 },
    { size: 4, levels: 4, width: 2, runs: 15, most: 6 },
  ])("of $size queues a burst of calls $levels deep and $width wide", async ({ size, levels, width, runs, most }) => {
    const app = await serve([pool(size), tree(width)]);
    expect(await burst(app, size + 2, "tree", String(levels))).toEqual([String(runs)]);
    expect(await isolates(app)).toBeLessThanOrEqual(most);
  });

  test("runs the members of a batch side by side while it has room", async () => {
    const hooks = `export function Create(ctx, messages) { ctx.agent.All(Array(8).fill({ agent: "b", messages })); }`;
    const app = await serve([pool(16), assistant("a", { hooks }), chain("b", "c"), assistant("c", { prompt: "P" })]);
    const release = gate();
    app.model.fallback = say(release, "ok");
    const reply = app.ask("a");
    await expect.poll(() => app.model.requests.length).toBe(8);
    release.open();
    expect((await reply).status).toBe(200);
  });

  test("fails only the chain that is too long, in a burst of others", async () => {
    const app = await serve([pool(3), tree(1)]);
    const replies = await Promise.all([burst(app, 6, "tree", "3"), burst(app, 2, "tree", "4")]);
    expect(replies).toEqual([["3"], [expect.stringContaining("limits.isolates")]]);
  });

  test("counts the class agents of a chain as one isolate, and a process tool as another", async () => {
    const calling = (id: string, call: string) =>
      classAgent(id, `@Agent({ prompt: "./prompt.md" }) export class A { async run(_, ctx) { return ${call}; } }`);
    const app = await serve([
      pool(3),
      calling("outer", `(await ctx.agent.Call("inner", [], { skip: { output: true } })).content`),
      calling("inner", `await ctx.mcp.CallTool("s", "relay", {})`),
      processServer("s", {
        relay: `(_, ctx) => { time.Sleep(20); return ctx.agent.Call("fine", [], { skip: { output: true } }).content; }`,
      }),
      FINE,
    ]);
    expect(await burst(app, 12, "outer")).toEqual(["fine"]);
    expect(await isolates(app)).toBeLessThanOrEqual(4);
  });

  test("refuses with 503 once its queue is full, and then works the queue off", async () => {
    const app = await serve([pool(1), FINE, chain("a", "plain"), assistant("plain", { prompt: "P" })]);
    const release = gate();
    app.model.script(say(release, "ok"));
    const holder = app.ask("a");
    await expect.poll(() => app.model.requests.length).toBe(1);
    const queued = Array.from({ length: 129 }, () => app.ask("fine"));
    const refused = await Promise.race(queued);
    expect([refused.status, refused.headers.has("retry-after")]).toEqual([503, true]);
    release.open();
    expect((await Promise.all([holder, ...queued])).filter((reply) => reply.status === 200)).toHaveLength(129);
  });
});

describe("class agents that share an isolate", () => {
  const source = `@Agent({ prompt: "./prompt.md" }) export class A {
    async beforePrompt(_, ctx) { await null; await new Function(ctx.state.history[0].content)(); }
    async afterResponse(text) { await null; return text + "!"; }
    onError() { return "recovered"; } }`;
  const limits = { cpu_ms: 3000, memory_mb: 24 };

  async function withWaitingRun() {
    // With room for more, a slice that a busy machine has slowed would send the next run to another isolate.
    const app = await serve([classAgent("a", source, { limits }), settings({ limits: { isolates: 1 } })]);
    const release = gate();
    app.model.script(say(release, "ok"));
    const waiting = app.ask("a", "");
    await expect.poll(() => app.model.requests.length).toBe(1);
    return { app, release, waiting };
  }

  test.each([
    ["for (;;);", "cpu_ms"],
    ["async function f() { await null; f(); f(); } f()", /cpu_ms|memory_mb/],
    ["const all = []; for (;;) all.push(new Uint8Array(1e6))", "memory_mb"],
    ["return new Promise(() => {})", "can never settle"],
  ])("outlive a neighbour's %s", async (code, cause) => {
    const { app, release, waiting } = await withWaitingRun();
    expect((await app.ask("a", code)).error).toMatch(cause);
    release.open();
    expect([(await waiting).text, await isolates(app)]).toEqual(["ok!", 1]);
  });

  test("each have memory_mb to themselves, so one that leaks fails alone", async () => {
    const hoarder = `@Agent({ prompt: "./prompt.md" }) export class A {
      kept = [];
      take(ctx) { this.kept.push(new Uint8Array(Number(ctx.state.history[0].content))); }
      beforePrompt(_, ctx) { this.take(ctx); }
      afterResponse(text, ctx) { this.take(ctx); return text; } }`;
    const app = await serve([classAgent("a", hoarder, { limits }), settings({ limits: { isolates: 1 } })]);
    const release = gate();
    app.model.fallback = say(release, "ok");
    const replies = [];
    for (const bytes of ["15e6", "8e6", "8e6", "8e6"]) {
      replies.push(app.ask("a", bytes));
      await expect.poll(() => app.model.requests.length).toBe(replies.length);
    }
    expect((await app.ask("a", "26e6")).error).toContain("limits.memory_mb");
    release.open();
    const [leaking, ...modest] = await Promise.all(replies);
    expect(leaking.error).toContain("limits.memory_mb");
    expect(modest.map((reply) => reply.text)).toEqual(["ok", "ok", "ok"]);
  });

  test("fail clearly if it has to be replaced", async () => {
    const { app, waiting } = await withWaitingRun();
    await app.ask("a", "Object.freeze(Array.prototype)");
    expect((await waiting).error).toContain("its isolate had to be replaced");
    expect((await app.ask("a", "Array.prototype.extra = 1")).text).toBe("ok!");
  });

  test("are spread out when their messages together would fill its heap", async () => {
    const app = await serve(classAgent("a", `@Agent({ prompt: "./prompt.md" }) export class A {}`, { limits }));
    const release = gate();
    app.model.fallback = say(release, "ok");
    const replies = Array.from({ length: 10 }, () => app.ask("a", "x".repeat(3e6)));
    await expect.poll(() => app.model.requests.length).toBe(replies.length);
    release.open();
    for (const reply of replies) expect((await reply).text).toBe("ok");
  });

  test("cannot pile up memory outside it, in calls that nothing awaits", async () => {
    const flood = `@Agent({ prompt: "./prompt.md" }) export class A {
      run(_, ctx) { for (;;) ctx.memory.user.Set("k", "x".repeat(1e5)); } }`;
    const app = await serve(classAgent("a", flood, { limits: { cpu_ms: 60_000, memory_mb: 10 } }));
    expect((await app.ask("a")).error).toMatch(/calls that are pending.*memory_mb/);
  });

  test("get a whole cpu_ms for each hook", async () => {
    const busy = "const until = Date.now() + 250; while (Date.now() < until);";
    const steps = `@Agent({ prompt: "./prompt.md" }) class A { afterResponse() { ${busy} } }
      @Workflow({ steps: [loop({ steps: [A], until: () => false, maxIterations: 4 })] }) export class W {}`;
    const app = await serve(classAgent("a", steps, { limits: { cpu_ms: 500 } }));
    expect((await app.ask("a")).text).toBe("ok");
  });
});
