// Wherever a script is when its heap fills, only its run fails.
import { expect, test } from "vitest";
import { assistant, EVAL, serve, settings } from "./support";

const ROUNDS = 4;

const keep = (value: string) => `const kept = []; for (let i = 0; ; i++) kept.push(${value})`;

/** Each needs far more than 20 MB: by many small steps, or inside one call of a built-in. */
const FILLERS = [
  keep("'x'.repeat(size) + i"),
  keep("new Error('x'.repeat(size))"),
  keep("(() => { try { null.x; } catch (error) { return [error, error.stack]; } })()"),
  keep("(async () => { throw 'x'.repeat(size); })().catch((text) => text)"),
  keep("new Promise((go) => go(Array(size).fill(i)))"),
  keep("new RegExp('(a|b)' + 'x'.repeat(size) + i)"),
  keep("new Function('return ' + '1+'.repeat(size) + i)"),
  keep("structuredClone({ text: 'x'.repeat(size) + i })"),
  keep("new TextEncoder().encode('x'.repeat(size))"),
  keep("BigInt(i + 1) << BigInt(size * 8)"),
  "const text = 'x'.repeat(size); let last; for (;;) try { last = [last, ...text]; } catch {}",
  "const all = new Map(); for (let i = 0; ; i++) all.set('key' + i, i)",
  "const all = {}; for (let i = 0; ; i++) all['key' + i] = i",
  "JSON.parse('{' + Array(4e5).fill().map((_, i) => '\"' + i + 'k\":0').join() + '}')",
  "const all = Array(6e4).fill(0); let last; for (;;) last = Math.max.bind(last, ...all)",
  "JSON.parse('[' + '[[{}],{\"a\":\"b\"}],'.repeat(3e5) + '0]')",
  "JSON.stringify(Array(1e5).fill('x'.repeat(size)))",
  "'x,'.repeat(3e6).split(',')",
  "Object.entries(new Uint8Array(6e5))",
  "new Function('let a;' + 'a = () => [a, {}];'.repeat(2e5))",
];

test.each([
  ["memory_mb", { memory_mb: 20 }],
  ["total_memory_mb", { total_memory_mb: 64 }],
])("at %s", { timeout: 180_000 }, async (key, limit) => {
  const app = await serve([assistant("fill", { hooks: EVAL }), settings({ limits: { cpu_ms: 60_000, ...limit } })]);
  let seed = 1;
  const below = (most: number) => {
    seed = (seed * 48271) % 2147483647;
    return seed % most;
  };
  for (let round = 0; round < ROUNDS; round++) {
    for (const filler of FILLERS) {
      const code = `const ballast = new Uint8Array(${below(8e6)}), size = ${500 + below(12_000)}; ${filler}`;
      expect((await app.ask("fill", code)).error, code).toContain(`limits.${key}`);
      // The error is sent before the heap has been freed, so for a moment the server may be full.
      await expect.poll(async () => (await app.ask("fill", "ctx.Send('fine')")).text, { message: code }).toBe("fine");
    }
  }
  expect(app.log).not.toMatch(/abandoned|panicked/);
});

test("just as one of the runtime's modules is being entered in its table, a later run gets all of it", async () => {
  // The change to `Map` is made through a computed key, so that it is still in force while the runtime loads.
  const hooks = `export async function Create(ctx, [{ content }]) {
    const maps = new Map()[["__pro", "to__"].join("")];
    const { set } = maps;
    maps.set = new Proxy(set, {
      apply(_, map, [key, value]) {
        set.call(map, key, value);
        if (key !== content) return map;
        maps.set = set;
        new ArrayBuffer(1e9);
      },
    });
    const response = new Response("whole");
    maps.set = set;
    ctx.Send(await response.text());
  }`;
  const app = await serve([assistant("web", { hooks }), settings({ limits: { isolates: 1 } })]);
  for (const name of ["web/fetch", "web/body", "web/blob"]) {
    expect((await app.ask("web", name)).error).toContain("limits.memory_mb");
  }
  expect((await app.ask("web", "nowhere")).text).toBe("whole");
});
