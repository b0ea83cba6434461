import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { assistant, evaluate, evaluator, scratch, serve, serveShared } from "./support";

// So that every hook here runs where the one before it did.
const ONE_ISOLATE = { "agent/agent.yml": { limits: { isolates: 1 } } };

const app = serveShared([
  evaluator(),
  ONE_ISOLATE,
  {
    "node_modules/keeper/package.json": { name: "keeper", main: "index.js" },
    "node_modules/keeper/index.js": "globalThis.polyfilled = true; module.exports = { loads: Math.random() };",
  },
  assistant("counter", {
    hooks: `import keeper from "keeper"; let count = 0;
      export function Create(ctx) { ctx.Send([++count, keeper.loads, polyfilled].join()); }
      export function Next() { return { data: ++count }; }`,
  }),
  assistant("keeper", {
    hooks: `import keeper from "keeper";
      export function Create(ctx, [{ content }]) {
        if (content === "keep") Object.assign(keeper, { ctx, untouched: ctx, send: ctx.Send, user: ctx.memory.user });
        else new Function("kept", content)(keeper);
      }`,
  }),
  assistant("sloppy", { hooks: "function Create(ctx) { undeclared = 1; ctx.Send(String(undeclared)); }" }),
]);

test("the app's modules are evaluated for each call, and packages once", async () => {
  const [first, second] = [await app.ask("counter"), await app.ask("counter")];
  expect(first.text).toMatch(/^1,0\.\d+,true$/);
  expect([second.text, second.next]).toEqual([first.text, 1]);
});

test("the engine's own globals are gone", async () => {
  const names = await evaluate(app, "Reflect.ownKeys(globalThis).map(String)");
  const engine = /^(Deno|__(?!zod)|gc$|WebAssembly|SharedArrayBuffer|Atomics|ShadowRealm|FinalizationRegistry)/;
  expect(names).toContain("JSON");
  expect(names.filter((name: string) => engine.test(name))).toEqual([]);
});

test.each(["ext:core/mod.js", "ext:core/ops", "node:child_process", "/etc/hostname"])("%s cannot be imported", (name) =>
  expect(evaluate(app, `import(${JSON.stringify(name)})`)).rejects.toThrow(),
);

test.each([
  ["globalThis.left = 1", "typeof left", "undefined"],
  ["delete globalThis.Map", "typeof Map", "function"],
  ["globalThis.fetch = 1", "typeof fetch", "function"],
  ["JSON.parse = JSON.stringify = () => 'bent'", "JSON.stringify(1)", "1"],
  ["Array.prototype.last = () => 1", "typeof [].last", "undefined"],
  ["Object.prototype.leaked = 1", "typeof {}.leaked", "undefined"],
  ["delete String.prototype.trim", "' a '.trim()", "a"],
  ["console.info = 1", "typeof console.info", "function"],
  ["Object.defineProperty(globalThis, 'stuck', { value: 1 })", "typeof stuck", "undefined"],
])("after %s the next hook finds things as they were", async (change, probe, original) => {
  await app.ask("eval", `void (${change})`);
  expect(await evaluate(app, probe)).toBe(original);
});

test.each([
  ["keep(JSON)", "JSON.last"],
  ["[Math].forEach(keep)", "Math.last"],
  ["Object.values({ Date }).forEach(keep)", "Date.last"],
  ["keep(text ? http : log)", "http.last"],
  ["keep(imported)", "log.last"],
  ["keep(String.prototype)", "''.last"],
  ["const { constructor } = []; keep(constructor)", "Array.last"],
  ["keep(Object.getPrototypeOf(new Map().keys()))", "new Map().keys().last"],
  ["keep(Object.getPrototypeOf(Uint8Array))", "Int8Array.last"],
  ["Object.setPrototypeOf(JSON, { last: text })", "JSON.last"],
  ["keep({}[text])", "({}).last"],
])("a hook whose only change is %s leaves nothing for the next", async (change, probe) => {
  const hooks = `import { log as imported } from "@yao/runtime";
    export function Create(ctx, [{ content: text }]) {
      const keep = (target) => { target.last = text; };
      const before = ${probe};
      ${change};
      ctx.Send(before + " " + ${probe}); }`;
  const own = await serve([assistant("a", { hooks }), ONE_ISOLATE]);
  for (let round = 0; round < 2; round++) expect((await own.ask("a", "__proto__")).text).toBe("undefined __proto__");
});

test("no script's bytecode is written to the home folder", async () => {
  const { root } = await scratch();
  const own = await serve(evaluator(), { env: { HOME: root } });
  expect(await evaluate(own, "1")).toBe(1);
  expect(readdirSync(root)).not.toContain(".cache");
});

test("an undeclared variable works, as in Yao, and does not outlive its call", async () => {
  expect((await app.ask("sloppy")).text).toBe("1");
  expect(await evaluate(app, "typeof undeclared")).toBe("undefined");
});

test("a timer does not outlive its call", async () => {
  await evaluate(app, "setInterval(() => console.info('still ticking'), 1)");
  await evaluate(app, "new Promise((go) => setTimeout(go, 50)).then(() => console.info('later'))");
  expect(await app.logged("later")).not.toContain("still ticking");
});

test.each(["kept.ctx.Send('x')", "kept.send('x')", "kept.user.Get('k')", "kept.untouched.authorized"])(
  "%s fails on a ctx that a package kept",
  async (use) => {
    await app.ask("keeper", "keep");
    expect((await app.ask("keeper", use)).error).toContain("another hook call");
  },
);
