import { beforeEach, describe, expect, test } from "vitest";
import {
  assistant,
  connector,
  evaluate,
  evaluator,
  gate,
  type Json,
  processServer,
  refuse,
  say,
  serveShared,
  sharedStub,
} from "./support";

// Every kind of batch has three kinds of member: one that succeeds, one that fails, and one that never ends.
// The first two wait until the last has begun, so that each test can see it being cancelled.
let begun = gate();
let hangUps = 0;
const never = gate();
const api = await sharedStub(async ({ path }, response) => {
  if (path === "/never") {
    response.on("close", () => hangUps++);
    begun.open();
    await never;
  }
  await begun;
  return path;
});
const permissions = { net: [api.host] };
const visit = (name: string) => `http.Get("${api.url}/" + ${name})`;
const finder = `function Next(ctx, { messages }) {
  const { query } = JSON.parse(messages[0].content);
  ${visit("query")};
  return { data: { items: query === "good" ? [{ content: "found" }] : [] } };
}`;
const classAgent = `
  import { Agent } from "@thenajs/core";
  @Agent({ prompt: "./prompt.md" })
  export default class {
    async run(input, ctx) {
      const race = ctx.mcp.Race(["never", "good"].map((tool) => ({ mcp: "kit", tool })));
      return JSON.stringify(await Promise.all([race, ctx.mcp.CallTool("kit", "good")]));
    }
  }`;

const app = serveShared([
  evaluator("eval", { package: { permissions, uses: { web: "finder" } } }),
  assistant("finder", { hooks: finder, package: { permissions } }),
  assistant("talker", { prompt: "Talk." }),
  assistant("counter", {
    hooks: `function Next(ctx) { ctx.Send("counted"); return { data: ctx.memory.context.Incr("n") }; }`,
  }),
  processServer("kit", {
    good: `() => ${visit('"good"')} && "fine"`,
    bad: `() => { ${visit('"bad"')}; throw new Error("broken"); }`,
    never: `() => ${visit('"never"')}`,
  }),
  connector("second"),
  assistant("class", { hooks: classAgent, files: { "src/prompt.md": "Help." }, package: { permissions } }),
]);

beforeEach(() => {
  begun = gate();
  hangUps = 0;
  app.model.fallback = async ({ messages }) => {
    const member = messages.at(-1).content;
    if (member === "never") {
      begun.open();
      return say(never);
    }
    await begun;
    return member === "bad" ? refuse(400, "broken") : say("fi", "ne");
  };
});

const user = (content: string) => [{ role: "user", content }];
const MEMBERS = {
  agent: (member: string) => ({ agent: "talker", messages: user(member) }),
  llm: (member: string) => ({ connector: "mock", messages: user(member) }),
  mcp: (member: string) => ({ mcp: "kit", tool: member }),
  search: (member: string) => ({ type: "web", query: member }),
};
const failure = { error: expect.stringContaining("broken") };

function batch(kind: keyof typeof MEMBERS, method: string, ...members: string[]): Promise<Json[]> {
  if (!members.includes("never")) begun.open();
  return evaluate(app, `ctx.${kind}.${method}(${JSON.stringify(members.map<object>(MEMBERS[kind]))})`);
}

const losersWereCancelled = () => expect.poll(() => hangUps + app.model.abandoned).toBe(1);

describe.each([
  ["agent", { agent_id: "talker", content: "fine" }, failure],
  ["mcp", { mcp: "kit", tool: "good", result: "fine" }, failure],
  ["search", { query: "good", items: [{ content: "found" }] }, { query: "bad", items: [] }],
] as const)("ctx.%s keeps a slot for each request", (kind, good, bad) => {
  test("All gives every result, and nothing for no requests", async () => {
    expect(await batch(kind, "All", "bad", "good")).toMatchObject([bad, good]);
    for (const method of ["All", "Any", "Race"]) expect(await batch(kind, method)).toEqual([]);
  });

  test("Any returns at the first success and cancels the rest", async () => {
    const [unfinished, , winner] = await batch(kind, "Any", "never", "bad", "good");
    expect([unfinished, winner]).toMatchObject([null, good]);
    await losersWereCancelled();
  });

  test("Any gives every failure when nothing succeeds", async () => {
    expect(await batch(kind, "Any", "bad", "bad")).toMatchObject([bad, bad]);
  });

  test("Race returns even a failure, and cancels the rest", async () => {
    expect(await batch(kind, "Race", "never", "bad")).toMatchObject([null, bad]);
    await losersWereCancelled();
  });
});

describe("ctx.llm", () => {
  const good = { connector: "mock", content: "fine", response: { finish_reason: "stop" } };

  test("All gives every result in order", async () => {
    expect(await batch("llm", "All", "bad", "good")).toMatchObject([failure, good]);
  });

  test("Any gives only the first success, or else every failure", async () => {
    expect(await batch("llm", "Any", "never", "bad", "good")).toMatchObject([good]);
    await losersWereCancelled();
    expect(await batch("llm", "Any", "bad", "bad")).toMatchObject([failure, failure]);
  });

  test("Race gives only the first to finish", async () => {
    expect(await batch("llm", "Race", "never", "bad")).toMatchObject([failure]);
    await losersWereCancelled();
  });

  test("Stream is a bare call with its own options, whose text reaches the client unless onChunk withholds it", async () => {
    begun.open();
    const stream = (options: string) =>
      app.ask("eval", `ctx.llm.Stream("second", ${JSON.stringify(user("good"))}, ${options}).content`);
    expect((await stream("{ temperature: 0.25, stop: ['x'] }")).text).toBe("fine");
    expect(app.model.requests[0]).toMatchObject({
      model: "second-model",
      temperature: 0.25,
      stop: ["x"],
      messages: user("good"),
    });
    const withheld = await stream("{ onChunk: () => 1 }");
    expect([withheld.text, withheld.next.value]).toEqual(["", "fine"]);
  });

  test("a chunk at which onChunk throws is withheld and logged, and the call goes on", async () => {
    begun.open();
    const onChunk = `({ props }) => { if (props.content === "fi") throw new Error("not that one"); }`;
    const reply = await app.ask(
      "eval",
      `ctx.llm.Stream("mock", ${JSON.stringify(user("good"))}, { onChunk: ${onChunk} })`,
    );
    expect([reply.text, reply.next.value.content]).toEqual(["ne", "fine"]);
    await app.logged("not that one");
  });

  test("a provider's failure is shown to CUI clients, and is no part of the answer", async () => {
    begun.open();
    const call = `ctx.llm.Stream("mock", ${JSON.stringify(user("bad"))})`;
    expect((await app.frames("eval", call)).filter((frame) => frame.type === "error")).toMatchObject([
      { props: failure },
    ]);
    expect((await app.ask("eval", call)).text).toBe("");
  });

  test("an unknown connector or a message without a role is an error result, and a wrong type throws", async () => {
    expect((await evaluate(app, `ctx.llm.Stream("absent", [{ role: "user", content: "x" }])`)).error).toContain(
      "absent",
    );
    expect((await evaluate(app, `ctx.llm.Stream("mock", [{ content: "x" }])`)).error).toContain("role");
    await expect(evaluate(app, `ctx.llm.Stream("mock", "x")`)).rejects.toThrow("array");
  });
});

describe("a batch of assistants", () => {
  beforeEach(() => begun.open());
  const both = JSON.stringify(["good", "good"].map(MEMBERS.agent));

  test("drops malformed requests, and reports an unknown assistant", async () => {
    const results = await evaluate(
      app,
      `ctx.agent.All([null, { agent: "talker" }, { agent: "absent", messages: [] }])`,
    );
    expect(results).toEqual([{ agent_id: "absent", error: expect.stringContaining("absent") }]);
  });

  test("tells onChunk whose chunk it is, and ignores what it throws", async () => {
    const listen = `(id, index, chunk) => { if (chunk.type === "text") heard[index] += id + ":" + chunk.props.content + " "; throw 1; }`;
    const reply = await app.ask(
      "eval",
      `((heard) => (ctx.agent.All(${both}, { onChunk: ${listen} }), heard))(["", ""])`,
    );
    expect(reply.next.value).toEqual(Array(2).fill("talker:fi talker:ne "));
    expect(reply.text).toBe("fine\n\nfine");
  });

  test("gives each branch its own thread, and ids that are unique in the request", async () => {
    const texts = (await app.frames("eval", `ctx.agent.All(${both})`)).filter((frame) => frame.type === "text");
    const distinct = (key: string) => new Set(texts.map((frame) => frame[key])).size;
    expect(["thread_id", "message_id", "chunk_id"].map(distinct)).toEqual([2, 2, texts.length]);
  });

  test("starts each branch with an empty memory.context, while Call shares it", async () => {
    const request = `{ agent: "counter", messages: [] }`;
    const counts = `(ctx.memory.context.Set("n", 10), [...ctx.agent.All([${request}, ${request}]), ctx.agent.Call("counter", [])].map((result) => result.response.next))`;
    expect(await evaluate(app, counts)).toEqual([1, 1, 11]);
  });
});

describe("several calls to one MCP server", () => {
  beforeEach(() => begun.open());

  test.each(["CallTools", "CallToolsParallel"])(
    "%s keeps their order, with an error's text in its slot",
    async (method) => {
      const results = await evaluate(
        app,
        `ctx.mcp.${method}("kit", [{ name: "absent" }, { name: "good" }, { name: "bad" }])`,
      );
      expect(results).toEqual([expect.stringContaining("absent"), "fine", expect.stringContaining("broken")]);
    },
  );

  test("an unknown server throws, except in All, and so does a malformed entry", async () => {
    await expect(evaluate(app, `ctx.mcp.CallTools("absent", [{ name: "good" }])`)).rejects.toThrow("absent");
    expect(await evaluate(app, `ctx.mcp.All([{ mcp: "absent", tool: "good" }])`)).toMatchObject([
      { error: expect.stringContaining("absent") },
    ]);
    await expect(evaluate(app, `ctx.mcp.All([{ mcp: "kit" }])`)).rejects.toThrow("tool");
  });
});

test("in a class agent, batches and single calls are promises that run side by side", async () => {
  expect(JSON.parse((await app.ask("class")).text)).toMatchObject([[null, { result: "fine" }], "fine"]);
  await losersWereCancelled();
});
