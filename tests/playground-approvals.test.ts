import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import {
  type App,
  approvalsOf,
  assistant,
  callTool,
  callTools,
  cashier,
  decide,
  type Files,
  gate,
  PAY,
  paid,
  STAFF,
  serve,
  shop,
  stub,
} from "./support";
import { chat, finished, send, sharedBrowser, textOf, trace } from "./support/playground";
import { button, expectFocus, PHONE, questions } from "./support/playground-chat";

const open = sharedBrowser();

const cards = (page: Page) => page.getByRole("group", { name: "Approval of pay" });

async function shopApp(approval: object = {}, ...more: Files[]) {
  const bank = await stub(() => ({}));
  const app = await serve([shop(bank, { package: { approval: { tools: ["pay"], ...approval } } }), ...more]);
  app.model.fallback = cashier;
  return { app, bank };
}

async function openAs(app: App, key: string, hash = "") {
  const page = await open(app);
  await page.getByLabel("Key", { exact: true }).fill(key);
  await page.keyboard.press("Enter");
  await page.getByRole("heading", { name: "shop" }).waitFor();
  if (hash) await page.goto(`${app.url}/${hash}`);
  return page;
}

test("a waiting call is approved in the chat after a reload, and its answer joins its own turn", async () => {
  const { app, bank } = await shopApp({ reason: "It moves money" });
  const page = await open(app, PHONE);
  await send(page, "5");
  expect(await page.getByText("Enter sends").isVisible()).toBe(false);
  await textOf(cards(page)).toMatch(/Waiting for approval.*It moves money.*"cents": 5/s);
  await send(page, "Meanwhile");
  await button(page, "Regenerate").waitFor();
  await page.reload();

  await button(page, "Approve").press("Enter");
  const first = chat(page).getByRole("article").first();
  await textOf(first).toMatch(/Approved.*Result: paid 5/s);
  await expectFocus(cards(page));
  await finished(page);
  await page.reload();
  await textOf(first).toMatch(/Approved.*Result: paid 5/s);
  await questions(page).toEqual(["5", "Meanwhile"]);
  expect(paid(bank)).toEqual([5]);
});

test("edited arguments are checked, stay in the form while they are wrong, and are what the tool gets", async () => {
  const { app, bank } = await shopApp();
  const page = await open(app);
  await send(page, "5");
  await button(page, "Edit arguments").press("Enter");
  await page.keyboard.press("Escape");
  await expectFocus(button(page, "Edit arguments"));
  await page.keyboard.press("Enter");
  const field = page.getByLabel("Arguments, as JSON");
  await expectFocus(field);

  for (const [text, why] of Object.entries({
    "{": "not valid JSON",
    null: "a JSON object",
    '{"cents": "x"}': "cents",
  })) {
    await field.fill(text);
    await button(page, "Approve as edited").click();
    await textOf(cards(page).getByRole("alert")).toContain(why);
    expect(await field.inputValue()).toBe(text);
  }
  await field.fill('{"cents": 3}');
  await button(page, "Approve as edited").click();
  await textOf(chat(page)).toMatch(/Approved.*"cents": 3.*Arguments edited.*Result: paid 3/s);
  await expect
    .poll(() => chat(page).locator(".message, .approval").allTextContents())
    .toEqual(
      [/Tool call.*"cents": 3/s, /Approved/, /Result\s*pay.*paid 3/s, /Result: paid 3/].map((row) =>
        expect.stringMatching(row),
      ),
    );
  await expectFocus(cards(page));
  expect(paid(bank)).toEqual([3]);
});

test("a long number in the arguments is shown with all its digits", async () => {
  const { app } = await shopApp();
  app.model.script(callTool(PAY, '{"cents": 5, "account": 9007199254740993}'));
  const page = await open(app);
  await send(page, "Pay");
  await textOf(cards(page)).toContain("9007199254740993");
});

test("of two calls one is denied with a reason that the model reads, and the other approved", async () => {
  const { app, bank } = await shopApp();
  app.model.script(callTools([PAY, { cents: 1 }], [PAY, { cents: 2 }]));
  const page = await open(app);
  await send(page, "Pay both");
  await expect.poll(() => button(page, "Deny").count()).toBe(2);

  await button(page, "Deny").first().press("Enter");
  await page.keyboard.type("Too soon");
  await page.keyboard.press("Enter");
  await textOf(cards(page).first()).toMatch(/Denied.*Too soon/s);
  await expectFocus(cards(page).first());
  await button(page, "Approve").click();
  await textOf(chat(page)).toContain("Result: paid 2");
  expect([app.model.texts(-1, "tool")[0], paid(bank)]).toEqual([expect.stringContaining("Too soon"), [2]]);
  expect(await cards(page).count()).toBe(2);
});

test("a call that waits in memory, under a called assistant, is approved in the same way", async () => {
  const hooks = `export function Create(ctx: any) { ctx.agent.Call("shop", [{ role: "user", content: "5" }]); }`;
  const { app, bank } = await shopApp({}, assistant("caller", { hooks }));
  const page = await open(app);
  await page.getByRole("heading", { name: "caller" }).waitFor();
  await send(page, "Go");
  await cards(page).waitFor();
  await page.reload();
  await button(page, "Approve").click();
  await textOf(chat(page)).toMatch(/Approved.*Result: paid 5/s);
  expect(paid(bank)).toEqual([5]);
});

/** A page whose run waits in memory, on a server that records. */
async function waitingInMemory() {
  const hooks = `export function Create(ctx: any) { ctx.agent.Call("shop", [{ role: "user", content: "5" }]); }`;
  const files = shop(await stub(() => ({})), { package: { approval: { tools: ["pay"] } } });
  const app = await serve([files, assistant("caller", { hooks })], { args: ["--record", "--grace", "0"] });
  app.model.fallback = cashier;
  const page = await open(app);
  await page.getByRole("heading", { name: "caller" }).waitFor();
  await send(page, "Go");
  await cards(page).waitFor();
  return { app, page };
}

test("the trace of a run that waits in memory says that it comes at the end, and does", async () => {
  const { page } = await waitingInMemory();
  await textOf(trace(page)).toContain("gets its trace when it ends");
  await button(page, "Approve").click();
  await textOf(trace(page)).toContain("Completed");
});

test("a decision that comes after its run has failed shows the failure once", async () => {
  const { app, page } = await waitingInMemory();
  // The page must not learn of the failure before it decides.
  const decided = gate();
  await page.route(/starting_after/, (route) => decided.then(() => route.continue()));
  const { port } = new URL(app.url);
  await app.stop();
  app.spawn(["serve", "--port", port]);
  await expect
    .poll(() => app.get("/v1/approvals").then(({ json }) => json.data, String), { timeout: 30_000 })
    .toEqual([]);

  await button(page, "Approve").click();
  await textOf(cards(page)).toContain("No longer waiting");
  decided.open();
  await button(page, "Retry").waitFor();
  expect(await chat(page).getByRole("alert").count()).toBe(1);
});

test("a waiting call is closed when its run is cancelled, or its question is edited away", async () => {
  const { app } = await shopApp();
  const page = await open(app);
  const waiting = () => expect.poll(async () => (await app.get("/v1/approvals")).json.data.length);
  await send(page, "5");
  await button(page, "Cancel the run").click();
  await textOf(chat(page)).toMatch(/No longer waiting.*Stopped/s);
  await waiting().toBe(0);

  await button(page, "Retry").click();
  await button(page, "Approve").waitFor();
  await button(page, "Edit").click();
  await page.getByLabel("Edited text").fill("Never mind");
  await button(page, "Save").click();
  await waiting().toBe(0);
  await button(page, "Regenerate").waitFor();
  await page.reload();
  await questions(page).toEqual(["Never mind"]);
  expect(await cards(page).count()).toBe(0);
});

test("an approver's queue shows a call as it comes, and its owner's chat goes on once it is decided", async () => {
  const { app, bank } = await shopApp({ scope: "refunds" }, STAFF);
  const [manager, ann] = [await openAs(app, "manager", "#approvals"), await openAs(app, "ann")];
  await manager.getByText("Nothing is waiting.").waitFor();

  await send(ann, "5");
  await textOf(cards(ann)).toContain("Waits for somebody with the scope refunds");
  expect(await button(ann, "Approve").count()).toBe(0);
  await textOf(cards(manager)).toContain("Asked for ann");
  await button(manager, "Approve").press("Enter");

  await manager.getByText("Approved pay for ann.").waitFor();
  await expectFocus(manager.getByText("Nothing is waiting."));
  await textOf(chat(ann)).toMatch(/Approved.*Decided by manager.*Result: paid 5/s);
  expect(paid(bank)).toEqual([5]);
});

test("the queue drops what somebody else decides, moves the focus on, and is emptied by a change of key", async () => {
  const { app, bank } = await shopApp({ scope: "refunds" }, STAFF);
  const [first] = approvalsOf(await app.ask("shop", "1", { key: "ann" }));
  for (const cents of ["2", "3"]) await app.ask("shop", cents, { key: "ann" });
  const page = await openAs(app, "manager", "#approvals");
  const shown = () => expect.poll(() => cards(page).count());
  await shown().toBe(3);

  await decide(app, first, { approved: false }, { key: "director" });
  await shown().toBe(2);
  await button(page, "Approve").first().dblclick();
  await shown().toBe(1);
  await expectFocus(cards(page));
  await expect.poll(() => paid(bank)).toEqual([2]);

  await page.getByRole("button", { name: "API key" }).click();
  await page.getByLabel("Key", { exact: true }).fill("bob");
  await page.keyboard.press("Enter");
  await page.getByText("Nothing is waiting.").waitFor();
});
