// Runs the examples of docs/clients.md, with only their addresses and keys filled in.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { build } from "esbuild";
import { marked } from "marked";
import OpenAI from "openai";
import { expect, onTestFinished, test } from "vitest";
import {
  type App,
  assistant,
  BINARY,
  Child,
  callTool,
  gate,
  PAY,
  paid,
  REPOSITORY,
  STAFF,
  say,
  serve,
  sharedStub,
  shop,
  storedTexts,
  stub,
} from "./support";
import { launchBrowser } from "./support/browser";
import { mcpClient } from "./support/clients";
import { token } from "./support/jwt";

const bank = await sharedStub(() => ({}));
const FILES = [
  assistant("cafe", { prompt: "P" }),
  shop(bank, { package: { approval: { tools: ["pay"] } } }, "refunds"),
];
const PAGE = marked.lexer(readFileSync(join(REPOSITORY, "docs/clients.md"), "utf8"));

/** The first block of that language under the heading. */
function example(heading: string, language: string, app?: App): string {
  const start = PAGE.findIndex((block) => block.type === "heading" && block.text === heading);
  const found = PAGE.slice(start).find((block) => block.type === "code" && block.lang === language);
  if (start === -1 || found?.type !== "code") throw new Error(`there is no ${language} under ${heading}`);
  return found.text.replaceAll("http://127.0.0.1:5099", app?.url ?? "");
}

async function printedBy(script: string): Promise<string> {
  const options = { cwd: REPOSITORY, env: { YAO_KEY: "ann" } };
  const { code, stdout, output } = await new Child(process.execPath, ["--input-type=module"], options).finish(script);
  expect(code, output).toBe(0);
  return stdout;
}

test("OpenAI's SDK", async () => {
  const app = await serve([STAFF, ...FILES], { replies: [say("Green and black"), say("One ", "green")] });
  expect(await printedBy(example("OpenAI's SDK", "js", app))).toBe("Green and black\nOne green");
  expect(app.model.texts()).toContain("Green and black");
});

test("the Agents SDK", async () => {
  const app = await serve([STAFF, ...FILES], {
    replies: [callTool(PAY, { cents: 1 }), callTool(PAY, { cents: 2 }), say("Refunded")],
  });
  expect([await printedBy(example("The Agents SDK", "js", app)), paid(bank)]).toEqual(["Refunded\n", [1, 2]]);
});

test("useChat, in a browser on another origin", async () => {
  let script = "";
  const site = await stub(({ path }, response) => {
    response.writeHead(200, { "content-type": path === "/page.js" ? "text/javascript" : "text/html" });
    response.end(path === "/page.js" ? script : '<main></main><script src="/page.js"></script>');
  });
  const [secret, held] = ["a-secret-of-thirty-two-characters", gate()];
  const rules = { "agent/agent.yml": example("`useChat`", "yaml").replace("https://shop.example", site.url) };
  const replies = [callTool(PAY, { cents: 12 }), say("It is ", held, "refunded"), say("Let me ", gate())];
  const app = await serve([rules, ...FILES], { replies, env: { JWT_SECRET: secret } });
  const contents = `${example("`useChat`", "jsx", app)}
    import { createRoot } from "react-dom/client";
    createRoot(document.querySelector("main")).render(<Chat id="c1" token="${token(secret)}" />);`;
  const bundle = await build({
    stdin: { contents, loader: "jsx", resolveDir: REPOSITORY },
    bundle: true,
    jsx: "automatic",
    write: false,
  });
  script = bundle.outputFiles[0]?.text ?? "";

  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const send = async (text: string) => {
    await page.getByRole("textbox").fill(text);
    await page.keyboard.press("Enter");
  };
  await page.goto(site.url);
  await send("Refund A-18");
  await page.getByText('{"cents":12}').waitFor();
  await page.reload();
  await page.getByText("Approve").click();
  await page.getByText("It is").waitFor();
  await page.reload();
  await page.getByText("It is").waitFor();
  held.open();
  await page.getByText("It is refunded").waitFor();
  await send("And another");
  await page.getByText("Let me").waitFor();
  await page.getByText("Stop").click();
  await expect.poll(() => app.model.abandoned).toBe(1);
  expect([await page.locator("p").allTextContents(), paid(bank)]).toEqual([
    ["Refund A-18", "It is refunded", "And another", "Let me "],
    [12],
  ]);
});

test("Open WebUI's settings", async () => {
  const app = await serve([{ "agent/agent.yml": example("Open WebUI", "yaml") }, ...FILES], {
    env: { YAO_KEY: "front" },
  });
  const shell = new Child("sh", [], { env: { YAO_KEY: "front" } });
  const { stdout } = await shell.finish(
    `${example("Open WebUI", "sh", app)}\necho $OPENAI_API_BASE_URL $OPENAI_API_KEY`,
  );
  const [baseURL, apiKey] = stdout.trim().split(" ");
  const headers = { "X-OpenWebUI-User-Id": "42", "X-OpenWebUI-Chat-Id": "c1" };
  const client = new OpenAI({ baseURL, apiKey, defaultHeaders: headers });
  expect((await client.models.list()).data.map(({ id }) => id)).toEqual(["cafe", "refunds"]);
  await client.chat.completions.stream({ model: "cafe", messages: [{ role: "user", content: "Tea?" }] }).done();
  expect(await storedTexts(app, "c1", { key: "front", headers })).toEqual(["Tea?", "ok"]);
});

test("an MCP client's settings", async () => {
  const app = await serve([STAFF, ...FILES]);
  app.write({ ".env": `MODEL_URL=${app.model.url}` });
  const filled = example("An MCP client", "json", app).replace("YOUR_KEY", "ann").replace("/path/to/my-app", app.root);
  const { shop: remote, "shop-local": local } = JSON.parse(filled).mcpServers;
  const transports = [
    new StreamableHTTPClientTransport(new URL(remote.url), { requestInit: { headers: remote.headers } }),
    new StdioClientTransport({ command: BINARY, args: local.args, stderr: "ignore" }),
  ];
  for (const transport of transports) {
    const result = await (await mcpClient(transport)).callTool({ name: "cafe", arguments: { message: "Tea?" } });
    expect(result.content).toEqual([{ type: "text", text: "ok" }]);
  }
});
