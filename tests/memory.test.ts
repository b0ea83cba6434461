import { randomUUID } from "node:crypto";
import { describe, expect, test } from "vitest";
import {
  type App,
  assistant,
  connector,
  gate,
  type Json,
  json,
  onBothStores,
  ownStore,
  serve,
  serveShared,
  sessionPath,
} from "./support";

const KEYS = [
  { key: "ann", user_id: "ann", team_id: "sales" },
  { key: "bob", user_id: "bob", team_id: "sales" },
  { key: "eve", user_id: "eve" },
];

/** Each answers with the value of the function body that it is sent. */
const hook = (id: string) =>
  assistant(id, {
    hooks: `function Next(ctx, { messages }) {
      return { data: { value: new Function("ctx", messages.at(-1).content)(ctx) } };
    }`,
  });
const agent = (id: string) =>
  assistant(id, {
    hooks: `import { Agent } from "@yao/runtime";
      @Agent({ prompt: "./prompt.md" })
      export class Keeper {
        async run(input: string, ctx) {
          const work = new Function("memory", "ctx", "return (async () => {" + input + "})()");
          return JSON.stringify((await work(this.memory, ctx)) ?? null);
        }
      }`,
    files: { "src/prompt.md": "P" },
  });
const FILES = [
  { "agent/agent.yml": { auth: { keys: KEYS } } },
  hook("hook"),
  hook("second"),
  agent("agent"),
  agent("peer"),
];

interface Who {
  id?: string;
  key?: string;
  chat?: string;
}

const inHook = async (app: App, code: string, { id = "hook", ...who }: Who = {}) =>
  (await app.ask(id, code, { key: "ann", ...who })).next.value;
const inAgent = async (app: App, code: string, { id = "agent", ...who }: Who = {}) =>
  JSON.parse((await app.ask(id, code, { key: "ann", ...who })).text);
const recalled = (query: string, options = {}) =>
  `return (await memory.recall(${JSON.stringify(query)}, ${JSON.stringify(options)})).map((hit) => hit.text);`;

onBothStores("ctx.memory", (store) => {
  const app = serveShared(FILES, { args: store.args });

  describe.each(["user", "team", "chat", "context"])("%s", (scope) => {
    const run = (code: string) => inHook(app, `const m = ctx.memory.${scope}; m.Clear(); ${code}`);

    test("holds any JSON value under a key that is made a string", async () => {
      const code = `const set = m.Set(7, { a: [null, "é\\0"] }); m.Set("none", null);
        return [typeof set, m.Get("7"), m.Get("no"), m.Has("none"), m.Keys("x").sort(), m.GetDel(7), m.Has(7), m.Len()];`;
      const value = { a: [null, "é\0"] };
      expect(await run(code)).toEqual(["undefined", value, null, true, ["7", "none"], value, false, 1]);
    });

    test("deletes by pattern", async () => {
      const code = `for (const key of ["a:1", "a:2", "b%", "bc"]) m.Set(key, 1);
        m.Del("missing"); m.Del("a:*"); m.Del("b%*"); return m.Keys();`;
      expect(await run(code)).toEqual(["bc"]);
    });

    test("counts in whole numbers, beyond 32 bits", async () => {
      const code = `m.Set("n", "5");
        return [m.Incr("n"), m.Incr("n", 2.9), m.Incr("n", "9"), m.Decr("n"), m.Decr("n", 5), m.Incr("big", 2 ** 40)];`;
      expect(await run(code)).toEqual([1, 3, 4, 3, -2, 2 ** 40]);
    });

    test("expires by the millisecond, which Incr and Push leave in force", async () => {
      const code = `m.Set("n", 5, 500); m.Incr("n", 0); m.Set("l", [1], 500); m.Push("l", 2);
        m.Set("ever", 1, -1); m.Set("usual", 1, "1"); m.Set("zero", 1, 0);
        time.Sleep(510);
        return [m.Get("n") === 5, m.ArrayAll("l").includes(1), m.Has("ever"), m.Has("usual"), m.Has("zero")];`;
      expect(await run(code)).toEqual([false, false, true, true, true]);
    });

    test("keeps lists", async () => {
      const code = `m.Push("l", 1, 2, 2, { a: 1 }); m.AddToSet("l", { a: 1 }, 3, 4, 5, 6); m.Pull("l", 2);
        m.PullAll("l", [6]); m.ArraySet("l", 1, "two");
        return [m.ArrayAll("l"), m.ArrayLen("l"), m.ArrayGet("l", 2), m.ArraySlice("l", 1, 2), m.ArrayPage("l", 3, 2),
          m.Pop("l"), m.Pop("l", -1), m.Pop("empty"), m.Get("l")];`;
      expect(await run(code)).toEqual([[1, "two", 3, 4, 5], 5, 3, ["two", 3], [5], 5, 1, null, ["two", 3, 4]]);
      await expect(run(`m.Set("text", "x"); m.Push("text", 1)`)).rejects.toThrow(/`text`.*not a list/);
    });
  });

  test("each scope reaches its own people, through any assistant", async () => {
    const [key, chat] = [randomUUID(), randomUUID()];
    const each = (call: string) => `return ["user", "team", "chat", "context"].map((s) => ctx.memory[s]?.${call} ?? 0)`;
    await inHook(app, each(`Set("${key}", 1)`), { chat });
    const seenBy = (who: Who) => inHook(app, each(`Get("${key}")`), who);
    expect(await seenBy({ id: "second", chat })).toEqual([1, 1, 1, 0]);
    expect(await seenBy({})).toEqual([1, 1, 0, 0]);
    expect(await seenBy({ key: "bob" })).toEqual([0, 1, 0, 0]);
    expect(await inHook(app, "return typeof ctx.memory.team", { key: "eve" })).toBe("undefined");

    await app.http("DELETE", sessionPath(chat), { key: "ann" });
    expect(await seenBy({ chat })).toEqual([1, 1, 0, 0]);
  });

  test("context is shared with a call, and a branch starts with none", async () => {
    const code = `ctx.memory.context.Set("k", "mine");
      const messages = [{ role: "user", content: "ctx.memory.context.Set('seen', ctx.memory.context.Get('k')); return ctx.memory.context.Get('k')" }];
      ctx.agent.Call("second", messages);
      const [branch] = ctx.agent.All([{ agent: "second", messages }]);
      return [ctx.memory.context.Get("seen"), branch.response.next.value];`;
    expect(await inHook(app, code)).toEqual(["mine", null]);
  });

  test("a class agent awaits the same memory", async () => {
    await inHook(app, `ctx.memory.user.Set("both", 1)`);
    expect(await inAgent(app, `return await ctx.memory.user.Incr("both")`)).toBe(2);
  });

  test("all but context outlives a kill", async () => {
    const chat = randomUUID();
    const count = `return ["user", "team", "chat", "context"].map((scope) => ctx.memory[scope].Incr("${chat}"))`;
    await inHook(app, count, { chat });
    await app.stop();
    await app.start();
    expect(await inHook(app, count, { chat })).toEqual([2, 2, 2, 1]);
  });
});

onBothStores("this.memory", (store) => {
  const app = serveShared(FILES, { args: store.args });

  test("recalls by any word, in the default dataset unless told otherwise", async () => {
    const ids = await inAgent(
      app,
      `await memory.forget();
      return [await memory.remember("The café opens at nine", { payload: { kind: "hours" } }),
        ...(await memory.rememberMany([{ text: "备用钥匙在花盆下面", id: "key" }, { text: "cafe noir", dataset: "menu" }]))];`,
    );
    expect(ids).toEqual([expect.stringMatching(/^[\da-f-]{36}$/), "key", expect.any(String)]);
    const text = "The café opens at nine";
    expect(await inAgent(app, `return memory.recall("When's the CAFE open?")`)).toEqual([
      {
        id: ids[0],
        score: expect.any(Number),
        text,
        dataset: "default",
        payload: { kind: "hours", text, dataset: "default" },
      },
    ]);
    expect(await inAgent(app, recalled("钥匙在哪里"))).toEqual(["备用钥匙在花盆下面"]);
    expect(await inAgent(app, recalled("cafe", { dataset: null }))).toEqual(["cafe noir", text]);
    expect(await inAgent(app, recalled("cafe", { dataset: null, where: { kind: "hours" } }))).toEqual([text]);
    expect(await inAgent(app, recalled("cafe", { scoreThreshold: 1 }))).toEqual([]);
  });

  test("gives five entries unless told otherwise, and forgets by selector", async () => {
    const code = `await memory.forget();
      await memory.rememberMany([0, 1, 2, 3, 4, 5, 6].map((n) => ({ id: "t" + n, text: "tea", payload: { odd: n % 2 } })));
      const count = async (limit) => (await memory.recall("tea", { limit })).length;
      const counts = [await count(), await count(9)];
      for (const selector of [{ ids: [] }, { ids: ["t0"] }, { where: { odd: 1 } }, { dataset: "none" }, { dataset: "default" }]) {
        await memory.forget(selector);
        counts.push(await count(9));
      }
      return counts;`;
    expect(await inAgent(app, code)).toEqual([5, 7, 7, 6, 3, 3, 0]);
  });

  test("belongs to one assistant and one user, unless it is shared", async () => {
    await inAgent(
      app,
      `await memory.remember("plum private"); await memory.remember("plum common", { shared: true });`,
    );
    await inAgent(app, "await memory.forget()", { key: "bob" });
    expect(await inAgent(app, recalled("plum"))).toEqual(["plum private"]);
    expect(await inAgent(app, recalled("plum"), { key: "bob" })).toEqual([]);
    expect(await inAgent(app, recalled("plum", { shared: true }), { key: "bob" })).toEqual(["plum common"]);
    expect(await inAgent(app, recalled("plum", { shared: true }), { id: "peer" })).toEqual([]);
  });

  test.each([
    `remember(5)`,
    `recall("x", { limit: -1 })`,
    `forget({ ids: "one" })`,
    `forget({ id: "one" })`,
    `forget({ where: { topic: undefined } })`,
    `rememberMany([{}])`,
  ])("refuses %s", async (call) => {
    expect(await inAgent(app, `try { await memory.${call}; } catch (error) { return "refused"; }`)).toBe("refused");
  });

  test("ranks by meaning once system.embedding names a connector", async () => {
    const settings = { "agent/agent.yml": { system: { embedding: "embedder" } } };
    const embedded = await serve([settings, connector("embedder"), agent("embedded")], { args: store.args });
    const meanings: Record<string, number[]> = {
      dog: [1, 0],
      cat: [0.6, 0.8],
      tax: [0, 1],
      puppy: [0.9, 0.1],
      odd: [1, 0, 0],
    };
    embedded.model.fallback = ({ input }: Json) =>
      json({ data: input.map((text: string, index: number) => ({ index, embedding: meanings[text] })) });
    const run = (code: string) => inAgent(embedded, code, { id: "embedded" });

    await run(`await memory.rememberMany([{ text: "tax" }, { text: "dog" }, { text: "cat" }])`);
    expect(await run(recalled("puppy"))).toEqual(["dog", "cat", "tax"]);
    expect(await run(recalled("puppy", { scoreThreshold: 0.9 }))).toEqual(["dog"]);
    await expect(run(`await memory.remember("odd")`)).rejects.toThrow("2 dimensions");
  });

  test("several users can store the first vectors of a store at once", async () => {
    const settings = { "agent/agent.yml": { auth: { keys: KEYS }, system: { embedding: "embedder" } } };
    const { args } = await ownStore(store.kind);
    const fresh = await serve([settings, connector("embedder"), agent("agent")], { args });
    const allAsked = gate();
    fresh.model.fallback = async ({ input }: Json) => {
      if (fresh.model.requests.length === KEYS.length) allAsked.open();
      await allAsked;
      return json({ data: input.map((_: string, index: number) => ({ index, embedding: [1, index] })) });
    };
    const code = `return (await memory.rememberMany(Array(50).fill({ text: "tea" }))).length`;
    expect(await Promise.all(KEYS.map(({ key }) => inAgent(fresh, code, { key })))).toEqual([50, 50, 50]);
  });
});
