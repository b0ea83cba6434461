import { readdirSync } from "node:fs";
import { afterAll, describe, expect, test } from "vitest";
import { assistant, Child, callTool, evaluate, evaluator, MIRROR, scratch, serve, serveShared, stub } from "./support";

const listener = new Child(process.execPath, [MIRROR, "http"]);
afterAll(() => listener.stop());
const [, port] = await listener.printed(/port (\d+)\./);
const url = `http://127.0.0.1:${port}/exits/json`;

/** `${name}`, as other clients write a variable. */
const variable = (name: string) => `$\{${name}}`;

describe("a server pasted from another client", () => {
  const env = { SHELF: "top", PASS: "open-sesame", PORT_OF_MCP: `${port}` };
  const headers = { "X-Shop": "fixed-in-the-file", Authorization: `Bearer ${variable("PASS")}`, "X-Try": 2 };

  test("takes args, numbers as they are written, and variables within values", async () => {
    const args = [`--shelf=${variable("SHELF")}`, variable("env:SHELF"), variable("NONE:-low"), variable("NONE")];
    const kept = [`echo ${variable("NONE")}`, variable("OWN"), "jq $ENV.SHELF"];
    const file = `{ "command": ${JSON.stringify(process.execPath)},
      "args": ${JSON.stringify([MIRROR, "exits", ...args, ...kept, 8080])},
      "env": { "OWN": "at ${variable("SHELF")}", "VERSION": 1.10, "ID": 123456789012345678901, "DEBUG": true } }`;
    const app = await serve([{ "mcps/s.mcp.yao": file }, evaluator()], { env });
    expect(await evaluate(app, `ctx.mcp.CallTool("s", "process")`)).toMatchObject({
      argv: ["--shelf=top", "top", "low", "", ...kept, "8080"],
      env: { OWN: "at top", VERSION: "1.10", ID: "123456789012345678901", DEBUG: "true" },
    });
    expect((await app.cli(["check"])).output).toContain("the variable NONE is not set");
  });

  test.each([undefined, "http", "streamable-http"])("of the type %s gets its headers", async (type) => {
    const more = { "X-Ours": "at $ENV.SHELF", "X-Unset": `at ${variable("NONE")}`, Accept: "text/html" };
    const file = { type, url: url.replace(`${port}`, variable("PORT_OF_MCP")), headers: { ...headers, ...more } };
    const app = await serve([{ "mcps/s.mcp.yao": file }, evaluator()], { env });
    const sent = (await evaluate(app, `ctx.mcp.CallTool("s", "process")`)).headers;
    expect(sent).toMatchObject({ "x-shop": headers["X-Shop"], authorization: "Bearer open-sesame", "x-try": "2" });
    expect([sent["x-ours"], sent["x-unset"]]).toEqual(["at top", undefined]);
  });

  test("has its headers kept out of errors", async () => {
    const server = await stub(({ headers }, response) => {
      response.writeHead(401).end(`bad ${headers["x-shop"]} or ${headers.authorization}`);
    });
    const app = await serve([{ "mcps/s.mcp.yao": { url: server.url, headers } }, evaluator()], { env });
    await expect(evaluate(app, `ctx.mcp.ListTools("s")`)).rejects.toThrow("bad [redacted] or Bearer [redacted]");
    expect((await app.stop()).output).not.toMatch(/open-sesame|fixed-in-the-file/);
  });

  test("has its headers kept out of recordings", async () => {
    const shop = assistant("shop", { prompt: "Help.", package: { mcp: { servers: ["s"] } } });
    const app = await scratch([{ "mcps/s.mcp.yao": { url, headers } }, shop], {
      env,
      replies: [callTool("s__process")],
    });
    await app.cli(["run", "shop", "hi", "--record"]);
    expect(app.model.texts(-1, "tool")[0]).toContain("open-sesame");
    expect(await app.cli(["replay", "last", "--save"])).toMatchObject({ code: 0 });
    const [name] = readdirSync(app.path("assistants/shop/tests"));
    const saved = app.read(`assistants/shop/tests/${name}`);
    expect(saved).toContain("Bearer [redacted]");
    expect(saved).not.toMatch(/open-sesame|fixed-in-the-file/);
  });

  test.each([
    [{ mcpServers: { s: { command: "x" } } }, "a file holds one server"],
    [{ command: "x", url }, "only one of `command` and `url`"],
    [{ type: "sse", url }, '"sse" transport is not supported'],
    [{ url, headers: { "X Shop": "hush" } }, "not a valid name"],
    [{ url, headers: { "X-Shop": "hush\nhush" } }, "line break"],
    [{ url, authorization_token: "a", headers: { authorization: "hush" } }, "set twice"],
    [{ command: "x", headers: { "X-Shop": "hush" } }, "sends headers"],
    [{ command: "x", env: { A: variable("input:key") } }, "put the value in .env"],
    [{ transport: "stdio", type: "http", command: "x" }, "`type` is ignored"],
  ])("is told what is wrong with %j", async (file, message) => {
    const { output } = await (await scratch([{ "mcps/s.mcp.yao": file }, evaluator()])).cli(["check"]);
    expect(output).toContain(message);
    expect(output).not.toContain("hush");
  });
});

describe("a process server's prompts and resources", () => {
  const each = (...names: string[]) => Object.fromEntries(names.map((name) => [name, "scripts.s.Give"]));
  const app = serveShared([
    evaluator(),
    {
      "scripts/s.ts": `export const Give = () => "given";`,
      "mcps/s.mcp.yao": {
        transport: "process",
        tools: each("give"),
        prompts: each("chat", "broken", "missing", "empty", "textless", "stranger"),
        resources: each("terms", "nowhere"),
      },
      "mcps/mapping/s/schemes/give.in.yao": { type: "object" },
      "mcps/mapping/s/prompts/chat.pmt.yao": {
        messages: [
          { role: "user", content: { type: "text", text: "Count {{item}}" } },
          { role: "assistant", content: "{{item}}, {{unknown}}" },
        ],
      },
      "mcps/mapping/s/prompts/broken.pmt.yao": "{ broken",
      "mcps/mapping/s/prompts/empty.pmt.yao": {},
      "mcps/mapping/s/prompts/textless.pmt.yao": { messages: [{ role: "user", content: { type: "text" } }] },
      "mcps/mapping/s/prompts/stranger.pmt.yao": { messages: [{ role: "usr", content: "hi" }] },
      "mcps/mapping/s/resources/terms.res.yao": { uri: "shop://terms" },
      "mcps/mapping/s/resources/nowhere.res.yao": { description: "It has no URI" },
    },
  ]);

  test("a prompt may hold messages", async () => {
    expect((await evaluate(app, `ctx.mcp.GetPrompt("s", "chat", { item: '"tea"' })`)).messages).toEqual([
      { role: "user", content: { type: "text", text: 'Count "tea"' } },
      { role: "assistant", content: { type: "text", text: '"tea", {{unknown}}' } },
    ]);
  });

  test("a bad file is reported, and only its entry fails", async () => {
    expect(await evaluate(app, `ctx.mcp.CallTool("s", "give")`)).toBe("given");
    expect(await evaluate(app, `ctx.mcp.ReadResource("s", "shop://terms").contents[0].text`)).toBe("given");
    await expect(evaluate(app, `ctx.mcp.ReadResource("s", "shop://nowhere")`)).rejects.toThrow("nowhere.res.yao");
    const { code, output } = await app.cli(["check"]);
    expect([code, output]).toEqual([1, expect.stringContaining("nowhere.res.yao")]);
    for (const name of ["broken", "missing", "empty", "textless", "stranger"]) {
      await expect(evaluate(app, `ctx.mcp.GetPrompt("s", "${name}")`)).rejects.toThrow(`${name}.pmt.yao`);
      expect(output).toContain(`${name}.pmt.yao`);
    }
  });
});
