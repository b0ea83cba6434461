import { describe, expect, test } from "vitest";
import {
  assistant,
  callTool,
  callTools,
  gate,
  type Json,
  processServer,
  refuse,
  say,
  serveShared,
  sharedStub,
} from "./support";

let meeting = gate();
/** Answers `/first` only after `/second` has come, so two calls finish only if they run at once. */
const api = await sharedStub(async ({ path }) => {
  if (path === "/second") meeting.open();
  if (path === "/first") await meeting;
  return path;
});

const NUMBERS = { type: "object", properties: { a: { type: "number" }, b: { type: "number" } }, required: ["a", "b"] };
const looping = (id: string, hooks?: string, mcp: object = {}) =>
  assistant(id, {
    prompt: "Help.",
    hooks,
    package: { permissions: { net: [api.host] }, mcp: { servers: ["calc"], ...mcp } },
  });
const WATCHER = `function Next(ctx, { final, tools }) {
  ctx.memory.context.Push("seen", [Boolean(final), (tools ?? []).length]);
  return final ? { data: { seen: ctx.memory.context.Get("seen"), tools } } : null;
}`;

const app = serveShared([
  processServer("calc", {
    add: { code: "({ a, b }) => ({ sum: a + b })", schema: NUMBERS },
    fail: `() => { throw new Error("connection forbidden"); }`,
    visit: `({ path }) => http.Get("${api.url}" + path).data`,
  }),
  processServer("other", { secret: `() => http.Get("${api.url}/secret").data`, open: `() => "open"` }),
  looping("plain"),
  looping("watcher", WATCHER),
  looping("brief", WATCHER, { options: { max_turn: 2 } }),
  looping("once", undefined, { options: { tool_loop: false } }),
  looping("presenter", "function Next(ctx, { tools }) { ctx.Send('Sum: ' + tools[0].result.sum); }"),
  looping("silent", "function Next() { return { data: 1 }; }"),
  looping("chooser", "function Create(ctx) { return { mcp_servers: ctx.metadata.servers }; }"),
]);
const add = (a: number, b: number) => callTool("calc__add", { a, b });

describe("the loop", () => {
  test("feeds calls and results back until the model answers, and shows the client only the answer", async () => {
    app.model.script(add(1, 2), add(3, 4), say("seven"));
    const reply = await app.ask("plain", "sum", { stream: true });
    expect(reply.text).toBe("seven");
    expect(reply.body).not.toContain("calc__add");
    const [, , asked, answered, ...later] = app.model.requests[2].messages;
    expect(asked.tool_calls).toMatchObject([{ function: { name: "calc__add", arguments: '{"a":1,"b":2}' } }]);
    expect(answered).toMatchObject({ role: "tool", tool_call_id: asked.tool_calls[0].id, content: '{"sum":3}' });
    expect(later.map((message: Json) => message.role)).toEqual(["assistant", "tool"]);
  });

  test("runs the calls of one reply at once, each only once, and keeps their order", async () => {
    meeting = gate();
    app.model.script(
      callTools(["calc__visit", { path: "/first" }], ["calc__fail", {}], ["calc__visit", { path: "/second" }]),
    );
    await app.ask("plain");
    expect(app.model.texts(-1, "tool")).toEqual(["/first", expect.stringContaining("connection forbidden"), "/second"]);
    expect(api.received).toHaveLength(2);
  });

  test("asks once more after max_turn rounds, with tools off", async () => {
    app.model.script(add(1, 1), add(2, 2), say("enough"));
    const reply = await app.ask("brief");
    expect(reply.text).toBe("enough");
    expect(reply.next.seen).toEqual([
      [false, 1],
      [false, 2],
      [true, 2],
    ]);
    const last = app.model.requests[2];
    expect(last.tools === undefined || last.tool_choice === "none").toBe(true);
  });

  test("ends even if the model asks for tools when they are off", async () => {
    app.model.script(...Array.from({ length: 4 }, () => callTool("calc__visit", { path: "/again" })));
    const [choice] = (await app.ask("brief")).json.choices;
    expect([choice.finish_reason, choice.message.tool_calls]).toEqual(["stop", undefined]);
    expect([app.model.requests.length, api.received.length]).toEqual([3, 2]);
  });

  test("runs one round when tool_loop is false", async () => {
    app.model.script(callTool("calc__visit", { path: "/once" }));
    expect((await app.ask("once")).status).toBe(200);
    expect([app.model.requests.length, api.received.length]).toEqual([1, 1]);
  });

  test("a model failure after a tool has run tells the client not to retry", async () => {
    app.model.script(add(1, 1), refuse(400, "too long"));
    const reply = await app.ask("plain");
    expect([reply.status, reply.headers.get("x-should-retry")]).toEqual([502, "false"]);
  });
});

describe("a failed call goes back to the model and into payload.tools", () => {
  test.each([
    ["arguments that are not JSON", "calc__add", "{oops", /JSON/],
    ["arguments that are not an object", "calc__add", "[1]", /object/],
    ["an argument of the wrong type", "calc__add", '{"a":"1","b":2}', /\ba\b.*number/],
    ["no arguments where some are required", "calc__add", "", /required/],
    ["an unknown tool", "calc__divide", "{}", /calc__divide/],
    ["a name without a server", "divide", "{}", /divide/],
    ["a tool that was not offered", "other__secret", "{}", /other__secret/],
    ["a tool that throws", "calc__fail", "{}", /connection forbidden/],
  ])("%s", async (_, name, args, cause) => {
    app.model.script(callTool(name, args), say("sorry"));
    const reply = await app.ask("watcher");
    expect(reply.text).toBe("sorry");
    expect(app.model.texts(-1, "tool")).toEqual([expect.stringMatching(cause)]);
    expect(reply.next.tools).toMatchObject([{ error: expect.stringMatching(cause) }]);
    expect(api.received).toEqual([]);
  });
});

describe("Next", () => {
  test("is called after each round with all results so far, and last with final", async () => {
    app.model.script(add(1, 2), add(3, 4), say("done"));
    const { seen, tools } = (await app.ask("watcher")).next;
    expect(seen).toEqual([
      [false, 1],
      [false, 2],
      [true, 2],
    ]);
    expect(tools[0]).toEqual({
      toolcall_id: expect.any(String),
      server: "calc",
      tool: "add",
      arguments: '{"a":1,"b":2}',
      result: { sum: 3 },
    });
  });

  test("ends the loop by sending text", async () => {
    app.model.script(add(1, 2));
    expect((await app.ask("presenter")).text).toBe("Sum: 3");
    expect(app.model.requests).toHaveLength(1);
  });

  test("ends the loop by returning a value, with a warning that the user got no text", async () => {
    app.model.script(add(1, 2));
    expect((await app.ask("silent")).next).toBe(1);
    expect(app.model.requests).toHaveLength(1);
    await app.logged(/WARN.*no text/);
  });
});

describe("Create's mcp_servers", () => {
  test.each([
    [null, ["calc__add", "calc__fail", "calc__visit"]],
    [[], []],
    [[{ server_id: "calc", tools: ["add"] }], ["calc__add"]],
    [[{ server_id: "other", tools: ["open"] }], ["calc__add", "calc__fail", "calc__visit", "other__open"]],
  ])("%j offers %j", async (servers, offered) => {
    await app.ask("chooser", "hi", { body: { metadata: { servers } } });
    expect(app.model.tools().sort()).toEqual(offered);
  });
});

describe("the client's own tools", () => {
  const body = { tools: [{ type: "function", function: { name: "open_file", parameters: { type: "object" } } }] };

  test("a call returns to the client, which goes on with its result", async () => {
    app.model.script(callTool("open_file", { path: "a" }), say("read it"));
    const [choice] = (await app.ask("plain", "open", { body })).json.choices;
    expect(app.model.tools()).toEqual(expect.arrayContaining(["open_file", "calc__add"]));
    expect(choice).toMatchObject({
      finish_reason: "tool_calls",
      message: { tool_calls: [{ function: { name: "open_file", arguments: '{"path":"a"}' } }] },
    });

    const result = { role: "tool", tool_call_id: choice.message.tool_calls[0].id, content: "its text" };
    expect((await app.ask("plain", [{ role: "user", content: "open" }, choice.message, result], { body })).text).toBe(
      "read it",
    );
    expect(app.model.requests[1].messages.at(-1)).toEqual(result);
  });

  test("in a reply that mixes both kinds, the client sees only its own", async () => {
    app.model.script(callTools(["calc__add", { a: 1, b: 2 }], ["open_file", {}]));
    const choices = (await app.ask("plain", "open", { body, stream: true })).events.flatMap((chunk) => chunk.choices);
    expect(choices.flatMap((choice) => choice.delta.tool_calls ?? [])).toMatchObject([
      { index: 0, function: { name: "open_file" } },
    ]);
    expect(choices.at(-1).finish_reason).toBe("tool_calls");
  });
});
