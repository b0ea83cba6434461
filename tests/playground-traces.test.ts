import type { Locator, Page } from "playwright-core";
import { expect, test } from "vitest";
import { type App, assistant, callTool, classAgent, connector, gate, processServer, say, serve } from "./support";
import { chat, send, sharedBrowser, textOf, trace } from "./support/playground";

const open = sharedBrowser();

/** The page of one run of the assistant `a`. */
async function runOf(app: App, input?: object[]): Promise<Page> {
  const id = (await app.ask("a", input)).headers.get("x-request-id");
  const page = await open(app);
  await page.goto(`${app.url}/#run=${id}`);
  return page;
}

const row = (page: Page, name: RegExp) =>
  page.locator("[aria-label=Timeline] > li").filter({ has: page.locator(".span-label", { hasText: name }) });

async function opened(page: Page, name: RegExp): Promise<Locator> {
  await row(page, name).first().getByRole("button").first().click();
  return row(page, name).first();
}

test("a throw in beforeTool, a tool or onFinish has its file and line on its row", async () => {
  const hooks = `export function beforeTool({ args }: any) {
    if (args.refuse) throw new Error("not now");
  }
  export async function onFinish() { await time.Sleep(300); throw new Error("too late"); }`;
  const files = [
    processServer("shop", { stock: `() => { throw new Error("no stock"); }` }),
    assistant("a", { hooks, prompt: "P", package: { mcp: { servers: ["shop"] } } }),
  ];
  const replies = [callTool("shop__stock", { refuse: true }), callTool("shop__stock")];
  const page = await open(await serve(files, { args: ["--dev"], replies }));
  await send(page, "hi");

  await textOf(row(page, /^onFinish/)).toContain("assistants/a/src/index.ts:4");
  await textOf(row(page, /^stock/).last()).toContain("scripts/shop.ts:1");
  await textOf(await opened(page, /^beforeTool/)).toMatch(/failed.*assistants\/a\/src\/index\.ts:2.*Error: not now/s);
  await trace(page).getByRole("link").click();
  await page.getByRole("heading", { name: "Run", exact: true }).waitFor();
});

test.each([
  ["Anthropic's", connector("mock", {}, "anthropic")],
  ["Responses'", connector("mock", { api: "responses" })],
  ["Chat Completions'", connector("mock")],
])("a request in %s format shows its system prompt, calls and results", async (_, model) => {
  const app = await serve([model, assistant("a", { prompt: "Sell tea." })], { args: ["--record"] });
  const call = { id: "c1", type: "function", function: { name: "stock", arguments: '{"tea":"sencha"}' } };
  const page = await runOf(app, [
    { role: "user", content: "Any sencha?" },
    { role: "assistant", content: null, tool_calls: [call] },
    { role: "tool", tool_call_id: "c1", content: "7 left" },
  ]);

  const conversation = (await opened(page, /^mock-model/)).getByRole("list", { name: "Conversation" });
  await textOf(conversation).toMatch(/^system\s+Sell tea\..*Any sencha\?.*stock\(\{"tea":"sencha"\}\).*7 left$/s);
});

test("a class's logs are on the rows of the hook and the tool that wrote them", async () => {
  const source = `const find = { name: "find", description: "", schema: z.object({}), execute: async () => console.log("in the tool") };
    @Agent({ prompt: "./prompt.md", tools: [find] }) export class A { beforeTool() { console.log("in the hook"); } }`;
  const page = await runOf(await serve(classAgent("a", source), { args: ["--dev"], replies: [callTool("find")] }));

  await textOf((await opened(page, /^find/)).getByLabel("Logs")).toMatch(/^info\s+in the tool$/);
  await textOf((await opened(page, /^beforeTool/)).getByLabel("Logs")).toMatch(/^info\s+in the hook$/);
});

test("tokens and cost are beside each model call and in the totals, where an unknown price is not 0", async () => {
  const hooks = `export function Create(ctx: any, messages: any[]) { ctx.llm.Stream("free", messages); }`;
  const files = [
    connector("mock", { price: { input: 100, output: 200 } }),
    connector("free"),
    assistant("a", { hooks, prompt: "P" }),
  ];
  const page = await runOf(await serve(files, { args: ["--record"], replies: [say("One"), say("Two")] }));

  await textOf(row(page, /^mock-model/)).toContain("15 tokens (10 in, 5 out) · $0.002");
  await textOf(row(page, /^free-model/)).toContain("no known price");
  await textOf(page.locator(".totals")).toMatch(/Tokens\s+30\s+Cost\s+At least \$0\.002/);
});

test("a trace that was cut says by how much, and its last row and its logs still open", async () => {
  const hooks = `export function Create(ctx: any) {
    for (let i = 0; i < 2500; i++) ctx.trace.Add("input " + i, { label: "row " + i }).Complete();
    for (let i = 0; i < 600; i++) console.debug("line " + i);
    for (let i = 0; i < 300; i++) console.debug("x".repeat(16_000));
  }`;
  const page = await runOf(await serve(assistant("a", { hooks, prompt: "P" }), { args: ["--record"] }));

  await page.getByText(/^503 more spans and \d+ more log lines were cut/).waitFor();
  await textOf(page.locator(".totals")).toMatch(/Tokens\s+15/);
  const rows = page.locator("[aria-label=Timeline] > li");
  expect(await rows.count()).toBe(2000);
  await rows.last().locator("button").click();
  await expect.poll(() => rows.last().textContent()).toContain("input 1997");

  await rows.nth(1).locator("button").click();
  expect(await rows.nth(1).locator(".lines li").count()).toBe(500);
  await rows.nth(1).getByText("Show more").click();
  await expect.poll(() => rows.nth(1).locator(".lines li").nth(599).textContent()).toContain("line 599");
});

test("a run that went on after its server was killed says why it has no trace", async () => {
  const replies = [say("First try", gate()), say("Second try")];
  const app = await serve(assistant("a", { prompt: "P" }), { args: ["--record"], replies });
  const page = await open(app);
  await send(page, "Go");
  await textOf(chat(page)).toContain("First try");

  const { port } = new URL(app.url);
  await app.stop("SIGKILL");
  app.spawn(["serve", "--record", "--port", port]);
  await trace(page).getByText("its server was killed").waitFor();
  await textOf(chat(page)).toContain("Second try");
});
