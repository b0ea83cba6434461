import type { ServerResponse } from "node:http";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import {
  assistant,
  Child,
  callTool,
  callTools,
  evaluate,
  evaluator,
  isRunning,
  type Json,
  REPOSITORY,
  say,
  scratch,
  serve,
  serveShared,
  sse,
  stub,
} from "./support";

const EVERYTHING = join(REPOSITORY, "node_modules/@modelcontextprotocol/server-everything/dist/index.js");
const FIXTURES = join(import.meta.dirname, "fixtures");

const stdio = (...args: string[]) => ({ transport: "stdio", command: process.execPath, arguments: args });
const unruly = (mode = "") => stdio(join(FIXTURES, "unruly-mcp.mjs"), mode);
const using = (id: string) => assistant(id, { prompt: "Help.", package: { mcp: { servers: [id] } } });

const listener = new Child(process.execPath, [
  "--import",
  join(FIXTURES, "loopback-only.mjs"),
  EVERYTHING,
  "streamableHttp",
]);
afterAll(() => listener.stop());
const [, port] = await listener.printed(/loopback port (\d+)\./);

describe.each([
  ["stdio", stdio(EVERYTHING, "stdio")],
  ["HTTP", { transport: "http", url: `http://127.0.0.1:${port}/mcp` }],
])("the reference server over %s", (_, server) => {
  const app = serveShared([{ "mcps/all.mcp.yao": server }, using("all"), evaluator()]);

  test("its tools are offered with their schemas, and the model reads their results", async () => {
    app.model.script(callTools(["all__get-sum", { a: 2, b: 3 }], ["all__echo", { message: "日本" }]), say("five"));
    expect((await app.ask("all")).text).toBe("five");
    expect(app.model.texts(-1, "tool")).toEqual(["The sum of 2 and 3 is 5.", "Echo: 日本"]);
    const echo = app.model.requests[0].tools.find((tool: Json) => tool.function.name === "all__echo");
    expect(echo.function.parameters.required).toEqual(["message"]);
  });

  test("a hook gets decoded results", async () => {
    const weather = await evaluate(app, `ctx.mcp.CallTool("all", "get-structured-content", { location: "Chicago" })`);
    expect(weather).toMatchObject({ temperature: expect.any(Number) });
    const items = await evaluate(app, `ctx.mcp.CallTool("all", "get-tiny-image")`);
    expect(items).toContainEqual({ type: "image", mimeType: "image/png", data: expect.any(String) });
  });

  test("a hook lists and reads tools, resources and prompts", async () => {
    const { tools } = await evaluate(app, `ctx.mcp.ListTools("all")`);
    expect(tools).toContainEqual(expect.objectContaining({ name: "echo", inputSchema: expect.any(Object) }));
    const [{ uri }] = (await evaluate(app, `ctx.mcp.ListResources("all")`)).resources;
    expect(await evaluate(app, `ctx.mcp.ReadResource("all", "${uri}")`)).toMatchObject({
      contents: [{ uri, text: expect.any(String) }],
    });
    const { prompts } = await evaluate(app, `ctx.mcp.ListPrompts("all")`);
    expect(prompts).toContainEqual(expect.objectContaining({ name: "simple-prompt", arguments: [] }));
    expect(await evaluate(app, `ctx.mcp.GetPrompt("all", "args-prompt", { city: "Oslo" })`)).toMatchObject({
      messages: [{ role: "user", content: { type: "text", text: expect.stringContaining("Oslo") } }],
    });
  });

  test("an unknown tool, resource or prompt throws", async () => {
    for (const call of ["CallTool", "ReadResource", "GetPrompt"]) {
      await expect(evaluate(app, `ctx.mcp.${call}("all", "demo://nothing")`)).rejects.toThrow("nothing");
    }
  });
});

describe("an unruly stdio server", () => {
  const servers = {
    "mcps/odd.mcp.yao": { ...unruly(), env: { TOKEN: "$ENV.ODD_TOKEN" } },
    "mcps/slow.mcp.yao": { ...unruly(), timeout: "3s" },
    "mcps/names.mcp.yao": unruly("odd-names"),
    "mcps/endless.mcp.yao": unruly("endless"),
    "mcps/late.mcp.yao": unruly("late"),
    "mcps/missing.mcp.yao": { transport: "stdio", command: "./no-such-program" },
    "mcps/quitter.mcp.yao": stdio("-e", "console.error('no licence found'); process.exit(2)"),
  };
  const mixed = assistant("mixed", { prompt: "Help.", package: { mcp: { servers: ["missing", "endless"] } } });
  const app = serveShared([servers, ...["odd", "names", "endless", "late"].map(using), mixed, evaluator()], {
    env: { ODD_TOKEN: "token-for-odd", HOST_KEY: "not for children" },
  });
  const call = (tool: string, server = "odd") => evaluate(app, `ctx.mcp.CallTool("${server}", "${tool}")`);

  test("one process serves all requests, through noise on stdout and megabytes on stderr", async () => {
    const pids = await Promise.all([call("pid"), call("pid"), call("pid")]);
    expect(await call("shout")).toBe("heard");
    expect(pids).toEqual(Array(3).fill(await call("pid")));
  });

  test("it gets its own variables and PATH, and none of the host's keys", async () => {
    const env = await call("env");
    expect(env).toMatchObject({ TOKEN: "token-for-odd", PATH: process.env.PATH });
    for (const name of ["HOST_KEY", "ODD_TOKEN", "MODEL_URL"]) expect(env).not.toHaveProperty(name);
  });

  test("every page of its tools is offered, and again after it announces a change", async () => {
    await app.ask("odd");
    expect(app.model.tools()).toEqual(expect.arrayContaining(["odd__pid", "odd__learn"]));
    await call("learn");
    await expect.poll(() => app.ask("odd").then(() => app.model.tools())).toContain("odd__learnt");
  });

  test("a change that is announced while the list is being read is not lost", async () => {
    await expect.poll(() => app.ask("late").then(() => app.model.tools())).toContain("late__learnt");
  });

  test("a cursor that repeats ends the list with a warning", async () => {
    await app.ask("endless");
    expect(app.model.tools()).toEqual(["endless__first", "endless__second"]);
    await app.logged("repeats a cursor");
  });

  test("awkward tool names become safe, distinct and stable, and reach the right tool", async () => {
    await app.ask("names");
    const [offered, names] = [app.model.requests[0].tools, app.model.tools()];
    expect(new Set(names.filter((name) => /^[\w-]{1,64}$/.test(name))).size).toBe(5);
    app.model.script(callTools(...names.map((name): [string, object] => [name, {}])));
    await app.ask("names");
    expect(app.model.texts(-1, "tool")).toEqual(offered.map((tool: Json) => tool.function.description));
  });

  test("its death in a call is an error result without its secrets, and the next call starts it again", async () => {
    const before = await call("pid");
    app.model.script(callTool("odd__crash"), callTool("odd__pid"));
    expect((await app.ask("odd")).text).toBe("ok");
    const [failure, after] = app.model.texts(-1, "tool");
    expect(failure).toContain("out of ink, with [redacted]");
    expect(Number(after)).toBeGreaterThan(0);
    expect(Number(after)).not.toBe(before);
  });

  test("an oversized answer fails that call only", async () => {
    await expect(call("flood")).rejects.toThrow('MCP server "odd"');
    expect(await call("pid")).toBeGreaterThan(0);
  });

  test("a slow call times out and keeps the server, while a frozen server is replaced", async () => {
    await expect.poll(() => call("pid", "slow")).toBeGreaterThan(0);
    const pid = await call("pid", "slow");
    await expect(call("hang", "slow")).rejects.toThrow("timed out after 3s");
    expect(await call("pid", "slow")).toBe(pid);
    await expect(call("freeze", "slow")).rejects.toThrow("timed out");
    await expect.poll(() => call("pid", "slow")).not.toBe(pid);
    await expect.poll(() => isRunning(pid)).toBe(false);
  });

  test("a client that leaves cancels its call", async () => {
    const before = await call("calls");
    app.model.script(callTool("odd__hang"));
    const leaving = new AbortController();
    const request = app.ask("odd", "hi", { signal: leaving.signal }).catch(() => {});
    await expect.poll(() => call("calls")).toMatchObject({ hanging: before.hanging + 1 });
    leaving.abort();
    await request;
    await expect.poll(() => call("calls")).toMatchObject({ cancelled: before.cancelled + 1 });
  });

  test("a server that cannot start says why, and the model still gets the others' tools", async () => {
    await expect(call("any", "missing")).rejects.toThrow(/cannot start .*no-such-program/);
    await expect(call("any", "quitter")).rejects.toThrow("no licence found");
    expect((await app.ask("mixed")).text).toBe("ok");
    expect(app.model.tools()).toEqual(["endless__first", "endless__second"]);
  });

  test("it stops with the host, and takes its own children along", async () => {
    const host = await serve([{ "mcps/odd.mcp.yao": unruly() }, evaluator()]);
    const pids: number[] = await evaluate(host, `["pid", "helper"].map((tool) => ctx.mcp.CallTool("odd", tool))`);
    expect(pids.map(isRunning)).toEqual([true, true]);
    expect((await host.stop("SIGTERM")).code).toBe(0);
    await expect.poll(() => pids.map(isRunning)).toEqual([false, false]);
  });
});

describe("an HTTP server", () => {
  const TOKEN = "Token 0123456789";

  /** Its tool `session` answers with the session's id. After `forget`, old ids get the given status. */
  async function start(statusForOldSession = 404) {
    let session = 1;
    const server = await stub(({ method, headers, body }, response) => {
      if (method !== "POST") return void response.writeHead(405).end();
      const { id, method: asked, params } = JSON.parse(body);
      if (asked !== "initialize" && headers["mcp-session-id"] !== `${session}`) {
        const error = { code: -32000, message: "No valid session" };
        response.writeHead(statusForOldSession, { "content-type": "application/json" });
        return void response.end(JSON.stringify({ jsonrpc: "2.0", id, error }));
      }
      if (id === undefined) return void response.writeHead(202).end();
      if (params?.name in faults) return faults[params.name](response);
      response.setHeader("mcp-session-id", session);
      return { jsonrpc: "2.0", id, result: results(params)[asked] };
    });
    const results = (params: Json): Json => ({
      initialize: {
        protocolVersion: params?.protocolVersion,
        capabilities: { tools: {} },
        serverInfo: { name: "s", version: "1" },
      },
      "tools/list": {
        tools: ["session", ...Object.keys(faults)].map((name) => ({ name, inputSchema: { type: "object" } })),
      },
      "tools/call": { content: [{ type: "text", text: `${session}` }] },
      ping: {},
    });
    const faults: Record<string, (response: ServerResponse) => undefined> = {
      refuse: (response) => void response.writeHead(403).end(`<html>bad ${TOKEN}</html>`),
      die(response) {
        response.writeHead(200, { "content-type": "text/event-stream" });
        const log = { jsonrpc: "2.0", method: "notifications/message", params: { level: "info", data: "working" } };
        response.write(`id: 1\n${sse(log)}`, () => server.close());
      },
    };
    const file = { transport: "http", url: server.url, authorization_token: TOKEN, timeout: "10m" };
    const app = await serve([{ "mcps/far.mcp.yao": file }, evaluator()]);
    return {
      server,
      forget: () => session++,
      call: (tool: string) => evaluate(app, `ctx.mcp.CallTool("far", "${tool}")`),
    };
  }

  test("authorization_token is the whole header, and never part of an error", async () => {
    const { server, call } = await start();
    expect(await call("session")).toBe(1);
    expect(new Set(server.received.map(({ headers }) => headers.authorization))).toEqual(new Set([TOKEN]));
    await expect(call("refuse")).rejects.toThrow(/403.*bad Token \[redacted\]/);
  });

  test("a session that has expired is replaced within the call", async () => {
    const { forget, call } = await start();
    await call("session");
    forget();
    expect(await call("session")).toBe(2);
  });

  test("a session that is refused with a 400 is replaced for the next call", async () => {
    const { forget, call } = await start(400);
    await call("session");
    forget();
    await expect(call("session")).rejects.toThrow("No valid session");
    expect(await call("session")).toBe(2);
  });

  test("its death in a call is an error long before the timeout, and it is found again once it is back", async () => {
    const { server, call } = await start();
    await expect(call("die")).rejects.toThrow('MCP server "far"');
    await server.listen();
    expect(await call("session")).toBe(1);
  });
});

test("a file for the old SSE transport says what to use", async () => {
  const app = await scratch([{ "mcps/old.mcp.yao": { transport: "sse", url: "$ENV.MODEL_URL" } }, evaluator()]);
  expect((await app.cli(["check"])).output).toMatch(/old\.mcp\.yao[\s\S]*"http"/);
});
