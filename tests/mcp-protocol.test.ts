import { afterAll, describe, expect, test } from "vitest";
import {
  assistant,
  Child,
  callTool,
  evaluate,
  evaluator,
  MIRROR,
  mirrorServer,
  serve,
  serveShared,
  stub,
} from "./support";

const listener = new Child(process.execPath, [MIRROR, "http"]);
afterAll(() => listener.stop());
const [, port] = await listener.printed(/port (\d+)\./);

const TRANSPORTS: [string, (era: string | number) => object][] = [
  ["stdio", mirrorServer],
  ["json", (era) => ({ url: `http://127.0.0.1:${port}/${era}/json` })],
  ["sse", (era) => ({ url: `http://127.0.0.1:${port}/${era}/sse` })],
];
const ERAS = { exits: "exits", ignores: "ignores", unsupported: -32022, unknown: -32601 };

describe.each(TRANSPORTS)("over %s", (transport, server) => {
  const files = Object.entries(ERAS).map(([id, era]) => ({
    [`mcps/${id}.mcp.yao`]: { ...server(era), timeout: "10m" },
    ...assistant(id, { prompt: "Help.", package: { mcp: { servers: [id] } } }),
  }));
  const app = serveShared([...files, evaluator()]);
  const call = (id: string, tool: string, args = {}) =>
    evaluate(app, `ctx.mcp.CallTool("${id}", "${tool}", ${JSON.stringify(args)})`);

  test.each(Object.keys(ERAS))("a server of the era '%s' is listed and called, and gets every digit", async (id) => {
    const args = '{"id":1234567890123456789,"wide":123456789012345678901234567890,"rate":0.12345678901234567890123}';
    app.model.script(callTool(`${id}__request`, args));
    await app.ask(id);
    expect(app.model.texts(-1, "tool")[0]).toContain(args);
  });

  test("a server of 2026-07-28 can announce a new tool, and can ask to be called again", async () => {
    await app.ask("unsupported");
    const learn = () => call("unsupported", "learn", { name: transport }).then(() => app.ask("unsupported"));
    await expect.poll(() => learn().then(() => app.model.tools())).toContain(`unsupported__${transport}`);
    expect(await call("unsupported", "busy")).toBe("later");
  });

  test("half an emoji becomes U+FFFD, in a result, in the JSON that is its text, and in a model's arguments", async () => {
    const give = (text: string) => call("exits", "give", { result: `{"content":[{"type":"text","text":"${text}"}]}` });
    expect(await give(String.raw`cut \ud83d, whole \ud83c\udf75`)).toBe("cut \ufffd, whole 🍵");
    expect(await give(String.raw`[\"\\udf75\"]`)).toEqual(["\ufffd"]);
    app.model.script(callTool("exits__request", String.raw`{"text":"cut \ud83d"}`));
    await app.ask("exits");
    expect(app.model.texts(-1, "tool")[0]).toContain('{"text":"cut \ufffd"}');
  });

  test("an oversized answer fails that call only", async () => {
    await expect(call("exits", "flood")).rejects.toThrow('MCP server "exits"');
    expect(await call("exits", "request")).toContain("sent");
  });
});

test("a server that refuses both openings is quoted for both, though its errors have no id", async () => {
  const server = await stub(({ body }, response) => {
    const error = { code: -32601, message: `no ${JSON.parse(body).method} here` };
    response.writeHead(404, { "content-type": "application/json" });
    response.end(JSON.stringify({ jsonrpc: "2.0", id: null, error }));
  });
  const app = await serve([{ "mcps/far.mcp.yao": { url: server.url } }, evaluator()]);
  await expect(evaluate(app, `ctx.mcp.ListTools("far")`)).rejects.toThrow(
    /no initialize here.*no server\/discover here/,
  );
});
