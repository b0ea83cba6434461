import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import {
  type App,
  assistant,
  callTool,
  callTools,
  classAgent,
  delta,
  finish,
  gate,
  processServer,
  refuse,
  say,
  serve,
  storedTexts,
  stream,
} from "./support";
import { chat, finished, send, sharedBrowser, textOf, trace } from "./support/playground";
import { box, button, chatIdOf, expectFocus, questions } from "./support/playground-chat";

const open = sharedBrowser();

const PLAIN = assistant("a", { prompt: "P" });
const answers = (page: Page) => expect.poll(() => chat(page).locator("[data-type=text]").allInnerTexts());
const listed = (page: Page, title: string) => page.getByRole("link", { name: new RegExp(`^${title}`) });
const chatCount = async (app: App) => (await app.get("/v1/chat/sessions")).json.total;

test("after a reload in mid-answer the page rejoins the run, which is still recorded", async () => {
  const [second, third] = [gate(), gate()];
  const app = await serve(PLAIN, { replies: [say("One ", second, "two ", third, "three")], args: ["--dev"] });
  const page = await open(app);

  await send(page, "Count");
  await answers(page).toEqual(["One"]);
  await listed(page, "Count").waitFor();
  await page.reload();
  await answers(page).toEqual(["One"]);
  second.open();
  await answers(page).toEqual(["One two"]);
  await page.reload();
  await button(page, "Stop").waitFor();
  third.open();

  await finished(page);
  await answers(page).toEqual(["One two three"]);
  await questions(page).toEqual(["Count"]);
  expect([app.model.requests.length, app.model.abandoned]).toEqual([1, 0]);
  await trace(page).getByRole("button", { name: "Replay" }).click();
  await textOf(trace(page)).toContain("changed nothing");
});

test("an answer goes on while another chat is open, and never shows there", async () => {
  const [second, third] = [gate(), gate()];
  const app = await serve(PLAIN, { replies: [say("One ", second, "two ", third, "three"), say("Other")] });
  const page = await open(app);

  await send(page, "Count");
  await answers(page).toEqual(["One"]);
  await page.getByRole("link", { name: "New chat" }).click();
  await chat(page).waitFor({ state: "detached" });
  second.open();
  await send(page, "Else");
  await finished(page);
  await answers(page).toEqual(["Other"]);

  await listed(page, "Count").click();
  await answers(page).toEqual(["One two"]);
  third.open();
  await finished(page);
  await answers(page).toEqual(["One two three"]);
});

test("the chat follows a long answer, until its reader scrolls up", async () => {
  const [second, third, lines] = [gate(), gate(), "Line\n\n".repeat(60)];
  const page = await open(await serve(PLAIN, { replies: [say(lines, second, lines, "Middle", third, lines)] }));
  const fromEnd = () => chat(page).evaluate((log) => log.scrollHeight - log.scrollTop - log.clientHeight);

  await send(page, "Go");
  await textOf(chat(page)).toContain("Line");
  second.open();
  await textOf(chat(page)).toContain("Middle");
  await expect.poll(fromEnd).toBeLessThan(2);
  await chat(page).evaluate((log) => {
    log.scrollTo({ top: 0 });
    return new Promise((resolve) => requestAnimationFrame(resolve));
  });
  third.open();
  await finished(page);
  expect(await chat(page).evaluate((log) => log.scrollTop)).toBe(0);
});

test("the page outlasts a restart of the server, and drops the text of the call that was cut off", async () => {
  const app = await serve(PLAIN, { replies: [say("First try", gate()), say("Second try")], args: ["--grace", "0"] });
  const page = await open(app);
  await send(page, "Go");
  await answers(page).toEqual(["First try"]);

  const { port } = new URL(app.url);
  await app.stop();
  await page.getByText("Reconnecting…").waitFor();
  app.spawn(["serve", "--port", port]);

  await finished(page);
  await answers(page).toEqual(["Second try"]);
  expect(await page.getByText("Reconnecting…").count()).toBe(0);
});

test.each([
  ["failed", () => refuse(401, "Wrong key"), /Wrong key/],
  ["was stopped", () => say("Half", gate()), /Half.*Stopped/s],
  ["hit the token limit", () => stream(delta({ content: "Half" }), finish("length")), /Half.*token limit/s],
])("a turn that %s is marked, live and reopened, and a retry asks its question once", async (how, reply, mark) => {
  const app = await serve(PLAIN, { replies: [say("Hello"), reply(), reply(), say("Whole")] });
  const page = await open(app);
  async function expectMarked(requests: number) {
    await expect.poll(() => app.model.requests.length).toBe(requests);
    if (how === "was stopped") {
      await textOf(chat(page).locator("[data-status=running]")).toContain("Half");
      await button(page, "Stop").click();
    }
    await expect.poll(async () => (await app.get(`/v1/chat/sessions/${chatIdOf(page)}/runs`)).json.data).toEqual([]);
    await finished(page);
    await textOf(chat(page)).toMatch(mark);
  }
  await send(page, "Hi");
  await finished(page);

  await send(page, "Tell me");
  await expectMarked(2);
  await button(page, "Retry").click();
  await expectMarked(3);
  await page.reload();
  await textOf(chat(page)).toMatch(mark);
  expect(await chat(page).locator(".notice").count()).toBe(1);
  await button(page, "Retry").press("Enter");

  await answers(page).toEqual(["Hello", "Whole"]);
  await finished(page);
  await expectFocus(box(page));
  await questions(page).toEqual(["Hi", "Tell me"]);
  expect(app.model.texts()).toEqual(["P", "Hi", "Hello", "Tell me"]);
  expect(await storedTexts(app, chatIdOf(page))).toEqual(["Hi", "Hello", "Tell me", "Whole"]);
  expect(await chat(page).innerText()).not.toMatch(mark);
});

test("a turn that failed before it stored anything can be retried", async () => {
  const hooks = `export function Create(ctx: any) {
    if (ctx.memory.user.Incr("tries", 1) === 1) throw new Error("Not yet");
    return { store_input: [{ role: "user", content: "[kept out]" }] };
  }`;
  const app = await serve(assistant("a", { prompt: "P", hooks }));
  const page = await open(app);

  await send(page, "A secret");
  await button(page, "Retry").click();
  await answers(page).toEqual(["ok"]);
  await finished(page);
  expect(await storedTexts(app, chatIdOf(page))).toEqual(["[kept out]", "ok"]);
});

test("a chat that is deleted in mid-answer stays deleted, and its run stops", async () => {
  const app = await serve(PLAIN, { replies: [say("So far", gate())] });
  const page = await open(app);
  await send(page, "Go on");
  await answers(page).toEqual(["So far"]);

  page.once("dialog", (question) => question.accept());
  await listed(page, "Go on").hover();
  await page.getByRole("button", { name: /^Delete/ }).click();
  await listed(page, "Go on").waitFor({ state: "detached" });
  await chat(page).waitFor({ state: "detached" });
  await expect.poll(() => app.model.abandoned).toBe(1);
  await app.stop();
  await app.start();
  expect(await chatCount(app)).toBe(0);
});

test("a page says so when its chat is deleted from elsewhere in mid-answer", async () => {
  const app = await serve(PLAIN, { replies: [say("So far", gate())] });
  const page = await open(app);
  await send(page, "Go on");
  await answers(page).toEqual(["So far"]);

  await app.http("DELETE", `/v1/chat/sessions/${chatIdOf(page)}`);
  await textOf(page.getByRole("main")).toContain("deleted");
  await listed(page, "Go on").waitFor({ state: "detached" });
  expect(await chatCount(app)).toBe(0);
});

test("an answer is regenerated, and an edit takes the place of all that followed, through a reload", async () => {
  const rest = gate();
  const replies = [say("Oslo"), say("Paris"), say("Lyon"), say("Rome"), say("Ber", rest, "lin")];
  const app = await serve(PLAIN, { replies });
  const page = await open(app);
  async function ask(text: string, all: string[]) {
    await send(page, text);
    await answers(page).toEqual(all);
    await finished(page);
  }
  await ask("Norway", ["Oslo"]);
  await ask("France", ["Oslo", "Paris"]);
  await button(page, "Regenerate").click();
  await answers(page).toEqual(["Oslo", "Lyon"]);
  await ask("Italy", ["Oslo", "Lyon", "Rome"]);

  const edit = button(page, "Edit").nth(1);
  await edit.press("Enter");
  await page.keyboard.press("Escape");
  await expectFocus(edit);
  await page.keyboard.press("Enter");
  await page.keyboard.type("? No, Germany");
  await page.keyboard.press("Enter");
  await answers(page).toEqual(["Oslo", "Ber"]);
  await expectFocus(box(page));
  await page.reload();
  await answers(page).toEqual(["Oslo", "Ber"]);
  await questions(page).toEqual(["Norway", "France? No, Germany"]);

  rest.open();
  await finished(page);
  expect(app.model.texts()).toEqual(["P", "Norway", "Oslo", "France? No, Germany"]);
  expect(await storedTexts(app, chatIdOf(page))).toEqual(["Norway", "Oslo", "France? No, Germany", "Berlin"]);
});

test("an edit that the server refuses keeps its text, and the chat as it was", async () => {
  const hooks = {
    "agent/src/index.ts": `export function onRequest({ messages }: any) {
      if (messages[0].content === "Sweden") throw new Exception("Not that country", 400);
    }`,
  };
  const page = await open(await serve([PLAIN, hooks], { replies: [say("Oslo")] }));
  await send(page, "Norway");
  await finished(page);

  await button(page, "Edit").click();
  await page.getByLabel("Edited text").fill("Sweden");
  await button(page, "Save").click();
  await textOf(chat(page).getByRole("alert")).toBe("Not sent: Not that country");
  expect(await page.getByLabel("Edited text").inputValue()).toBe("Sweden");
  await answers(page).toEqual(["Oslo"]);
});

test("an answer that another client regenerated shows under its question, and can be regenerated again", async () => {
  const app = await serve(PLAIN, { replies: [say("Oslo"), refuse(401, "Wrong key"), say("Paris"), say("Lyon")] });
  for (const text of ["Norway", "France", "France"]) await app.ask("a", text, { chat: "c" });
  const page = await open(app);
  await page.goto(`${app.url}/#chat=c`);

  await button(page, "Regenerate").click();
  await answers(page).toEqual(["Oslo", "Lyon"]);
  await questions(page).toEqual(["Norway", "France"]);
});

test("a live turn gets its tools' results and failures, as a reopened one has them", async () => {
  const tools = processServer("shop", { stock: `() => "7 left"`, order: `() => { throw new Error("closed"); }` });
  const files = assistant("a", { prompt: "P", package: { mcp: { servers: ["shop"] } } });
  const replies = [callTools(["shop__stock", {}], ["shop__order", {}]), callTool("shop__stock"), say("Sorry")];
  const page = await open(await serve([tools, files], { replies }));
  const rows = () => expect.poll(() => chat(page).locator(".message").allTextContents());
  const expected = [
    /Tool call.*stock/,
    /Tool call.*order/,
    /Result.*7 left/s,
    /Failed.*closed/s,
    /Tool call/,
    /Result/,
    /Sorry/,
  ];

  await send(page, "Order");
  await rows().toEqual(expected.map((row) => expect.stringMatching(row)));
  await textOf(chat(page).locator("footer")).toContain("45 tokens");
  await page.reload();
  await rows().toEqual(expected.map((row) => expect.stringMatching(row)));
});

test("a class agent's live turn gets its results, and a workflow's keeps the steps that are not stored", async () => {
  const agent = `const find = { name: "find", description: "", schema: z.object({}), execute: async () => "found it" };
    @Agent({ prompt: "./prompt.md", tools: [find] }) export class Act {}`;
  const workflow = `${agent}
    @Workflow({ steps: [loop({ steps: [Act], until: untilAnswered, maxIterations: 3 })] }) export class Steps {}`;
  const replies = [callTool("find"), say("Done"), callTool("find"), say("Done")];
  const app = await serve([classAgent("a", agent), classAgent("b", workflow)], { replies });
  const page = await open(app);
  async function ask(id: string) {
    await page.goto(`${app.url}/#assistant=${id}`);
    await page.getByRole("heading", { name: id, exact: true }).waitFor();
    await send(page, "Go");
  }
  await ask("a");
  await expect.poll(() => chat(page).textContent()).toMatch(/Tool call.*found it.*Done/s);

  const stored = page.waitForResponse(/type=tool_call/);
  await ask("b");
  expect((await (await stored).json()).messages).toEqual([]);
  await finished(page);
  await textOf(chat(page)).toMatch(/Tool call.*Done/s);
});

test("a turn that ends well with no output says so", async () => {
  const page = await open(await serve(assistant("a", { hooks: "export function Create() {}" })));
  await send(page, "Hi");
  await textOf(chat(page)).toContain("No output.");
  await page.reload();
  await textOf(chat(page)).toContain("No output was stored.");
});
