import { expect, test } from "vitest";
import { classAgent, serve } from "./support";

/** A served agent whose `run` has `start(shop)`, which runs a workflow of `Inner` with that shop as its data. */
const nesting = (inner: string, run: string) =>
  classAgent(
    "a",
    `import { Thena } from "@thenajs/core";
    const shop = () => context().data.shop ?? "none";
    const pause = (ms) => new Promise((go) => setTimeout(go, ms));
    const start = (shop) => Thena.create(Flow).run({ input: { message: shop }, data: { shop } });
    ${inner}
    @Workflow({ steps: [Inner] }) class Flow {}
    @Agent({ prompt: "./prompt.md" }) export default class Outer { async run(input) { ${run} } }`,
  );

test("context() follows each of several runs across awaits, timers and a run within it", async () => {
  const inner = `let open; const shared = new Promise((go) => { open = go; });
    @Agent({ prompt: "./prompt.md" }) class Inner { async run(input, ctx) {
      const seen = [context() === ctx, shop()];
      if (input === "south") setTimeout(open, 5);
      await shared; seen.push(shop());
      await pause(1).then(() => seen.push(shop()));
      seen.push(await new Promise((go) => setTimeout(() => go(shop()), 1)));
      if (input === "north") seen.push("(" + (await start("deep")) + ")");
      return [...seen, shop()].join(" ");
    } }`;
  const run = `const both = Promise.all([start("north"), start("south")]);
    return [shop(), await pause(1).then(shop), ...(await both), shop()].join("|");`;
  const app = await serve(nesting(inner, run));
  const own = (name: string, within = "") => `true ${`${name} `.repeat(4)}${within}${name}`;
  const expected = ["none", "none", own("north", `(${own("deep")}) `), own("south"), "none"].join("|");
  const replies = await Promise.all([1, 2, 3].map(() => app.ask("a")));
  expect(replies.map((reply) => reply.text)).toEqual([expected, expected, expected]);
});

test("a provider factory, a hook and a tool each get their own run's context()", async () => {
  const inner = `const where = { name: "where", description: "", schema: { type: "object" },
      async execute() { await pause(1); return shop(); } };
    class Local extends Providers {
      constructor(made) { super(); this.made = made; }
      async chatInternal() { context().asked = this.made; return { content: "", toolCalls: [{ name: "where", arguments: {} }] }; }
    }
    @Agent({ prompt: "./prompt.md", tools: [where], provider: () => new Local(shop()) })
    class Inner { afterTool({ output }, ctx) { return [ctx.asked, output, shop()].join(" "); } }`;
  const app = await serve(nesting(inner, 'return (await Promise.all([start("north"), start("south")])).join("|");'));
  expect((await app.ask("a")).text).toBe("north north north|south south south");
});

test("a run that a limit stops leaves its context() to no other", async () => {
  const inner = `@Agent({ prompt: "./prompt.md" }) class Inner { async run() { await pause(1); for (;;); } }`;
  const files = nesting(
    inner,
    'return input === "spin" ? start("north") : [shop(), await pause(1).then(shop)].join();',
  );
  const app = await serve([files, { "agent/agent.yml": { limits: { cpu_ms: 200 } } }]);
  expect((await app.ask("a", "spin")).error).toContain("cpu_ms");
  expect((await app.ask("a")).text).toBe("none,none");
});

test("a plugin with middleware is an error, and one that only observes a warning", async () => {
  const inner = '@Agent({ prompt: "./prompt.md" }) class Inner { run() { return "ran"; } }';
  const run = 'return (await Thena.create(Flow).use({ name: "p", [input]() {} })).run({ input: { message: "" } });';
  const app = await serve(nesting(inner, run));
  for (const kind of ["tool", "chat"]) {
    expect((await app.ask("a", kind)).error).toMatch(new RegExp(`app.use.*${kind}.*"p".*beforeTool or beforePrompt`));
  }
  expect((await app.ask("a", "onEvent")).text).toBe("ran");
  await app.logged('the plugin "p" has no effect');
});
