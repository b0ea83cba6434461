import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { assistant, callTool, classAgent, type Files, processServer, REPOSITORY, scratch, serve } from "./support";

/** The warnings of `check`, which must find no error. */
async function warnings(files: Files | Files[]): Promise<string[]> {
  const { code, stdout } = await (await scratch(files, { env: { ANTHROPIC_API_KEY: "key" } })).cli(["check"]);
  expect(code, stdout).toBe(0);
  return stdout.match(/\S+: warning: .*/g) ?? [];
}

/** Each warning names its setting and goes on to advice. */
const named = (found: string[]) =>
  found.map((line) => /`([^`]+)` has no effect[^:]*: \S/.exec(line)?.[1] ?? line).sort();

const SEARCH = {
  options: { skip_threshold: 5 },
  web: { engine: "bing" },
  weights: { user: 2 },
  citation: { format: "[n]", auto_inject_prompt: false },
};
const SEARCH_KEYS = ["options", "web.engine", "weights.user", "citation.format", "citation.auto_inject_prompt"];
const USES = { audio: "a", fetch: "a", querydsl: "a", search: "a" };
const USES_KEYS = Object.keys(USES).map((key) => `uses.${key}`);

test.each<[string, Files[], string[]]>([
  [
    "package.yao",
    [
      processServer("s", { t: "() => 1" }),
      assistant("a", {
        prompt: "P",
        hooks: "export const Next = () => null;",
        files: { "prompts/terse.yml": [] },
        package: {
          connector: "anthropic/claude",
          options: { stream: false, n: 2, seed: 1 },
          mcp: { servers: [{ server_id: "s", resources: ["r"] }, { s: { resources: ["r"] } }] },
          uses: USES,
          search: SEARCH,
          ...{ assistant_id: "b", path: "/b", workflow: { steps: [1] }, dependencies: { b: "1" } },
          ...{ public: false, share: "private", connector_options: { filters: ["vision", "json"] } },
          ...{ prompts: [{ role: "system", content: "Q" }], prompt_presets: { long: [] }, source: "1" },
        },
      }),
    ],
    [
      ...[
        "options.stream",
        "options.n",
        "options.seed",
        "mcp.servers.0.resources",
        "mcp.servers.1.s.resources",
        ...USES_KEYS,
      ],
      ...SEARCH_KEYS.map((key) => `search.${key}`),
      ...["assistant_id", "path", "workflow", "dependencies", "public", "share", "connector_options.filters.1"],
      ...["prompts", "prompt_presets", "source"],
    ],
  ],
  [
    "agent.yml and search.yml",
    [
      assistant("a"),
      {
        "agent/search.yml": SEARCH,
        "agent/agent.yml": {
          ...{ cache: "lru", runner: "local", store: { connector: "db", ttl: "9d", expiration: "9d" } },
          uses: { ...USES, default: "a", title: "a", prompt: "a", robot_prompt: "a" },
          system: { querydsl: "mock", entity: "mock", robot_prompt: "mock" },
        },
      },
    ],
    [
      ...["cache", "runner", "store.connector", "store.ttl", ...USES_KEYS, ...SEARCH_KEYS],
      ...["uses.default", "uses.title", "uses.prompt", "uses.robot_prompt"],
      ...["system.querydsl", "system.entity", "system.robot_prompt"],
    ],
  ],
  [
    "a connector",
    [
      {
        "connectors/c.conn.yao": {
          type: "openai",
          version: "1",
          options: {
            ...{ model: "m", host: "http://127.0.0.1", proxy: "http://127.0.0.1" },
            capabilities: { streaming: false, json: false, stt: true, embedding: true, max_input_tokens: 9 },
          },
        },
      },
    ],
    [
      ...["version", "options.proxy"],
      ...["streaming", "json", "stt", "max_input_tokens"].map((key) => `options.capabilities.${key}`),
    ],
  ],
  [
    "MCP servers",
    [
      {
        "mcps/a.mcp.yao": { command: "true", endpoint: "/a", capabilities: { tools: {} }, tools: { t: "t" } },
        "mcps/b.mcp.yao": { url: "http://127.0.0.1/mcp", env: { A: "1" } },
        "mcps/c.mcp.yao": { transport: "process", authorization_token: "t", prompts: { p: "scripts.a.P" } },
        "mcps/mapping/c/prompts/p.pmt.yao": { template: "T", meta: { by: "me" } },
      },
    ],
    ["endpoint", "capabilities", "tools", "env", "authorization_token", "prompts.p", "meta"],
  ],
])("check names each idle setting of %s", async (_, files, keys) => {
  expect(named(await warnings(files))).toEqual(keys.sort());
});

test("settings that are empty, that describe, or that say what happens anyway get no warning", async () => {
  const own = {
    ...{ tags: ["t"], modes: ["chat"], public: true, share: "team", workflow: {}, dependencies: null },
    ...{ uses: { search: "disabled", audio: "" }, mcp: { servers: [{ server_id: "s", resources: [] }] } },
  };
  const options = { model: "m", capabilities: { streaming: true, json: true, embedding: false } };
  const described = { "connectors/c.conn.yao": { type: "openai", label: "C", description: "d", options } };

  expect(await warnings([assistant("a", { package: own }), processServer("s", { t: "() => 1" }), described])).toEqual(
    [],
  );
});

test("check says what to write for a retired hook, a result's schema and a part that is not built", async () => {
  const found = await warnings([
    assistant("a", { hooks: "function Done() {}\nfunction Fail() {}\nFail();", package: { sandbox: { image: "i" } } }),
    processServer("s", { t: "() => 1" }),
    { "mcps/mapping/s/schemes/t.out.yao": { type: "number" } },
  ]);

  expect(found).toEqual([
    expect.stringMatching(/package\.yao.*sandboxes.*tools instead/),
    expect.stringMatching(/index\.ts:1:10: .*"Done" is no longer a hook.*Next/),
    expect.stringMatching(/t\.out\.yao.*check the result in the tool/),
  ]);
});

const CLASS = `const provider = new OllamaProvider({ host: "http://127.0.0.1", model: "m", retry: { factor: 3 } });
  @Tool({ name: "t", description: "d", schema: z.object({}), timeout: 5 }) class T { execute() {} }
  @Agent({ prompt: "./prompt.md", tools: [T], contract: {}, sampling: { topK: 4, seed: 1 } }) class A {}
  @Workflow({ steps: [loop({ steps: [A], until: untilAnswered, max: 2 })], name: "w" }) export class W {}`;

test("check names the idle options of decorators, each at its line", async () => {
  const found = await warnings(classAgent("a", CLASS));

  const placed = found.map((line) => `${/index\.ts:(\d+)/.exec(line)?.[1]} ${named([line])}`);
  expect(placed.sort()).toEqual(["3 factor", "4 timeout", "5 contract", "5 topK", "6 max", "6 name"]);
});

const LAST = assistant("last", { hooks: 'export const Create = () => void log.Info("the end");' });

/** The log's warnings after two requests that both succeed. */
async function loggedTwice(files: Files, ...replies: ReturnType<typeof callTool>[]): Promise<string[]> {
  const app = await serve([files, LAST, assistant("b"), processServer("s", { t: "() => 1" })], { replies });
  for (const id of ["a", "a", "last"]) expect((await app.ask(id)).error).toBeUndefined();
  return (await app.logged("the end")).split("\n").filter((line) => line.includes("has no effect"));
}

const once = (found: string[], texts: string[]) => {
  expect(texts.map((text) => [text, found.filter((line) => line.includes(text)).length])).toEqual(
    texts.map((text) => [text, 1]),
  );
  expect(found).toHaveLength(texts.length);
};

test("what was reported at load is not logged again", async () => {
  expect(await loggedTwice(classAgent("a", CLASS))).toHaveLength(6);
});

test("what a hook asks for in vain is logged once", async () => {
  const hooks = `export function Create(ctx, messages) {
    ctx.Release(ctx.sandbox.workdir);
    ctx.Replace(ctx.SendStream({ type: "card", content: "x" }), { type: "card" }, "title");
    ctx.memory.context.Set("k", 1, "60s");
    ctx.memory.context.Keys("k*");
    ctx.trace.CreateSpace({ label: "s" });
    ctx.agent.Call("b", messages, { temperature: 0, skip: { history: false, trace: true } });
    ctx.agent.All([{ agent: "b", messages, options: { onChunk() {} } }, { agent: "b" }]);
    ctx.llm.Stream("mock", messages, { skip: { output: true } });
    ctx.llm.All([{ connector: "mock", messages }], { onChunk: () => 1 });
    ctx.llm.Object("mock", messages, { type: "object" }, { tools: [] });
    ctx.search.Web("tea", { threshold: 1 });
    return { uses: { audio: "b" }, mcp_servers: [{ server_id: "s", resources: ["r"] }] };
  }
  export const Next = () => ({ data: 1, delegate: { agent_id: "b" } });`;

  once(await loggedTwice(assistant("a", { hooks })), [
    ...["Release()", "`content` has no effect in a message: put it in `props`", "the path of ctx.Replace", "a ttl"],
    ...[
      "ctx.sandbox",
      "Keys()",
      "CreateSpace()",
      "`temperature`",
      "skip.history: false",
      "`skip.trace`",
      "`onChunk`",
      "not whole",
    ],
    ...["`skip` has", "a batch's onChunk", "`tools`", "`threshold`", "Create's `uses.audio`", "Next's `data`"],
    ...["Create's `mcp_servers.0.resources`", "Create's `mcp_servers` has no effect, as no model is called"],
  ]);
});

test("so are Create's settings beside a delegate", async () => {
  const hooks = `export const Create = () => ({ connector: "mock", temperature: 0, locale: "de", delegate: { agent_id: "b" } });`;

  once(await loggedTwice(assistant("a", { hooks })), ["`connector` has no effect beside `delegate`", "`temperature`"]);
});

test("and what a class agent asks for in vain", async () => {
  const source = `import { Thena } from "@thenajs/core";
    const t = { name: "t", description: "d", schema: z.object({}), execute: () => ({ content: "c", data: 1 }) };
    @Agent({ prompt: "./prompt.md" }) class Inner { run() { return "inner"; } onError() {} }
    @Agent({ prompt: "./prompt.md", tools: [t, t] })
    export default class A {
      beforeTool(call) { return { ...call, name: "other" }; }
      async afterResponse() {
        const handle = Thena.create(Inner, { report: true }).run({ input: { message: "m" }, observe: true });
        handle.onToken(() => {});
        await this.memory.recall("tea", { topK: 2 });
        if ((await handle.result) !== "inner") throw new Error("no result");
      }
    }`;

  once(await loggedTwice(classAgent("a", source), callTool("t")), [
    ...["a second tool", "a name that beforeTool returns", "`data`", "`report`", "`observe`", "listening to a run"],
    ...["a turn hook beside run", "`topK` has no effect in recall"],
  ]);
});

test("a provider of the author's own may read any sampling", async () => {
  const source = `class Own extends Providers { chatInternal(_, __, { topK }) { return { content: "top " + topK }; } }
    @Agent({ prompt: "./prompt.md", provider: Own, sampling: { topK: 4 } }) export class A {}`;

  expect(await loggedTwice(classAgent("a", source))).toEqual([]);
});

test("a nested workflow follows the signal that it is given", async () => {
  const source = `import { Thena } from "@thenajs/core";
    @Agent({ prompt: "./prompt.md" }) class Inner {}
    @Agent({ prompt: "./prompt.md" })
    export default class A {
      run() { return Thena.create(Inner).run({ input: {}, signal: AbortSignal.abort("enough") }).catch(String); }
    }`;
  const app = await serve(classAgent("a", source));

  expect([(await app.ask("a")).text, app.model.requests]).toEqual(["enough", []]);
});

test("a new app has no warning once its model is named", async () => {
  const app = await scratch({}, { bare: true, env: { MODEL: "openai", OPENAI_API_KEY: "key" } });
  await app.cli(["init"]);

  expect((await app.cli(["check"])).stdout).toContain("0 errors, 0 warnings");
});

test.each([
  ["README.md", /Yao's 1\.0 agent API.*ThenaJS 0\.9/],
  ["docs/moving-from-yao.md", /Yao's 1\.0 agent API.*ThenaJS 0\.9/],
  ["docs/class-agents.md", /ThenaJS 0\.9/],
])("%s names the versions that are followed", (page, versions) => {
  expect(readFileSync(join(REPOSITORY, page), "utf8")).toMatch(versions);
});
