import { once } from "node:events";
import { request } from "node:http";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { expect, test } from "vitest";
import {
  assistant,
  BINARY,
  callTool,
  cashier,
  decide,
  gate,
  type Json,
  paid,
  STAFF,
  say,
  scratch,
  serve,
  serveShared,
  sharedStub,
  shop,
} from "./support";
import { mcpClient, mcpOverHttp } from "./support/clients";

const bank = await sharedStub(() => ({}));
const FILES = [
  assistant("plain", { prompt: "P", package: { name: "Plain", description: "Sells tea" } }),
  assistant("茶 shop", { hooks: "export function Create(ctx) { console.log('noise'); ctx.Send(ctx.referer); }" }),
  assistant("data", { hooks: "export function Next() { return { data: { price: 3 } }; }" }),
  shop(bank, { package: { approval: { tools: ["pay"] } } }),
];
const app = serveShared([STAFF, ...FILES]);
const INITIALIZE = {
  jsonrpc: "2.0",
  id: 0,
  method: "initialize",
  params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "test", version: "1" } },
};
const CALL = { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: "plain", arguments: { message: "q" } } };
const HEADERS = {
  accept: "application/json, text/event-stream",
  authorization: "Bearer ann",
  "content-type": "application/json",
};

test("each assistant is a tool, under a name that MCP allows", async () => {
  const client = await mcpOverHttp(app);
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual([
    "data",
    "plain",
    "shop",
    expect.stringMatching(/^__shop-[0-9a-f]{8}$/),
  ]);
  expect(tools[1]).toMatchObject({ title: "Plain", description: "Sells tea", inputSchema: { required: ["message"] } });
  expect(await client.callTool({ name: tools[3]?.name ?? "", arguments: { message: "q" } })).toMatchObject({
    content: [{ text: "mcp" }],
  });
  expect(await client.callTool({ name: "data", arguments: { message: "q" } })).toMatchObject({
    content: [{ text: '{"price":3}' }],
    structuredContent: { next: { price: 3 } },
  });
});

test.each([
  [{}, "missing field `message`"],
  [{ message: " " }, "`message` is empty"],
  [{ message: "q", chatId: "c" }, "unknown field `chatId`"],
  [{ message: "q", chat_id: 7 }, "`chat_id`"],
])("the arguments %j give a result that says what is wrong", async (given, cause) => {
  const result = await (await mcpOverHttp(app)).callTool({ name: "plain", arguments: given });
  expect(result).toMatchObject({ isError: true, content: [{ text: expect.stringContaining(cause) }] });
});

test("progress says what the run is doing, and goes on while nothing happens", async () => {
  const [held, reports] = [gate(), [] as Json[]];
  app.model.script(callTool("bank__balance"), say("one ", held, "two"));
  const call = { name: "shop", arguments: { message: "q" } };
  const result = (await mcpOverHttp(app)).callTool(call, undefined, { onprogress: (report) => reports.push(report) });
  await expect.poll(() => reports.filter(({ message }) => message === "Writing the answer").length).toBe(2);
  held.open();
  expect([(await result).content, reports.map(({ progress }) => progress - 1)]).toEqual([
    [{ type: "text", text: "one two" }],
    [...reports.keys()],
  ]);
});

test("it answers under a real host name, and a closed connection cancels the run", async () => {
  app.model.script(say("one ", gate()));
  const sent = request(`${app.url}/mcp`, { method: "POST", headers: { ...HEADERS, host: "agents.shop.test" } });
  sent.on("error", () => {}).end(JSON.stringify(CALL));
  await expect.poll(() => app.model.requests.length).toBe(1);
  sent.destroy();
  await expect.poll(() => app.model.abandoned).toBe(1);
});

test("without `auth`, another host name or a foreign page is refused", async () => {
  const open = await serve(FILES);
  for (const foreign of [{ host: "evil.test" }, { origin: "https://evil.test" }]) {
    const sent = request(`${open.url}/mcp`, { method: "POST", headers: { ...HEADERS, ...foreign } }).end(
      JSON.stringify(CALL),
    );
    expect((await once(sent, "response"))[0].resume().statusCode).toBe(403);
  }
});

test("a message may be as large as `limits.body_mb` allows", async () => {
  const client = await mcpOverHttp(app);
  expect(await client.callTool({ name: "data", arguments: { message: "tea ".repeat(1_300_000) } })).toMatchObject({
    isError: false,
  });
});

test("on stdio it keeps chats, and a server on the same store can decide its approvals", async () => {
  const local = await scratch(FILES, { replies: [say("r1"), cashier, cashier] });
  const call = async (name: string, message: string) => {
    const env = { MODEL_URL: local.model.url };
    const client = await mcpClient(
      new StdioClientTransport({ command: BINARY, args: ["mcp", "--app", local.root], env, stderr: "ignore" }),
    );
    const result: Json = await client.callTool({ name, arguments: { message, chat_id: "c" } });
    await client.close();
    return result;
  };
  await call("plain", "q1");
  const { content, structuredContent } = await call("shop", "8");
  const [approval] = structuredContent.approvals;
  expect([local.model.texts(), content[0].text, paid(bank)]).toEqual([
    ["P", "q1", "r1", "8"],
    expect.stringContaining(approval.id),
    [],
  ]);
  await local.start();
  expect((await decide(local, approval)).text).toBe("Result: paid 8");
});

test("stdout holds only JSON-RPC, and the end of stdin ends the process and its runs", async () => {
  const local = await scratch([
    ...FILES,
    assistant("noisy", {
      prompt: "P",
      hooks: "export function Create() { console.log('noise'); console.error('noise'); }",
    }),
  ]);
  local.model.script(say("one ", gate()));
  const child = local.spawn(["mcp"]);
  const lines = [
    INITIALIZE,
    { jsonrpc: "2.0", method: "notifications/initialized" },
    { ...CALL, params: { ...CALL.params, name: "noisy" } },
  ];
  child.process.stdin.write(lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
  await expect.poll(() => local.model.requests.length).toBe(1);
  const { code, stdout, stderr } = await child.finish();
  expect([code, stderr]).toEqual([0, expect.stringContaining("noise")]);
  for (const line of stdout.trim().split("\n")) expect(JSON.parse(line).jsonrpc).toBe("2.0");
  expect(await local.cli(["mcp"])).toMatchObject({ code: 0, stdout: "" });
});
