import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import {
  approvalsOf,
  assistant,
  cashier,
  decide,
  gate,
  say,
  serve,
  sessionPath,
  shop,
  storedTexts,
  stub,
} from "./support";
import { chat, finished, send, sharedBrowser, textOf } from "./support/playground";
import { box, button, chatIdOf, questions } from "./support/playground-chat";

const open = sharedBrowser();

const notice = (page: Page) => textOf(page.getByRole("main").getByRole("alert"));

/** A page that has asked "One". */
async function begun() {
  const app = await serve(assistant("a", { prompt: "P" }));
  const page = await open(app);
  await send(page, "One");
  await finished(page);
  return { app, page, id: chatIdOf(page) };
}

async function edit(page: Page, text: string) {
  await button(page, "Edit").first().click();
  await page.getByLabel("Edited text").fill(text);
  await button(page, "Save").click();
}

test("a regenerate, an edit or a send in a stale tab shows the newer turns, and loses nothing", async () => {
  const { app, page, id } = await begun();

  await app.ask("a", "Two", { chat: id });
  await button(page, "Regenerate").click();
  await notice(page).toContain("has moved on");
  await questions(page).toEqual(["One", "Two"]);
  await textOf(chat(page).locator("footer").first()).toContain("15 tokens");

  await app.ask("a", "Three", { chat: id });
  await edit(page, "Uno");
  await questions(page).toEqual(["Two", "Three"]);
  await notice(page).toContain("has moved on");
  expect(await page.getByLabel("Edited text").inputValue()).toBe("Uno");
  await button(page, "Cancel").click();

  await app.ask("a", "Four", { chat: id });
  await send(page, "Five");
  await questions(page).toEqual(["One", "Two", "Three", "Four"]);
  await expect.poll(() => box(page).inputValue()).toBe("Five");
  expect(app.model.requests).toHaveLength(4);

  await button(page, "Send").click();
  await expect
    .poll(() => storedTexts(app, id))
    .toEqual(["One", "Two", "Three", "Four", "Five"].flatMap((text) => [text, "ok"]));
});

test("an edit of a question that another client has replaced goes into the box", async () => {
  const { app, page, id } = await begun();
  const [first] = (await app.get(`${sessionPath(id)}/messages`)).json.messages;
  const body = { model: "a", replace_from: first.id, messages: [{ role: "user", content: "Other" }] };
  await app.post(`/v1/chat/completions?chat_id=${id}`, body);

  await edit(page, "Uno");
  await questions(page).toEqual(["Other"]);
  await notice(page).toContain("has moved on");
  expect(await box(page).inputValue()).toBe("Uno");
});

test("a turn that was added while a run waited is noticed, though that run's answer is stored last", async () => {
  const app = await serve(shop(await stub(() => ({})), { package: { approval: { tools: ["pay"] } } }));
  app.model.fallback = cashier;
  const [approval] = approvalsOf(await app.ask("shop", "5", { chat: "c" }));
  const page = await open(app);
  await page.goto(`${app.url}/#chat=c`);
  await button(page, "Approve").waitFor();
  await app.ask("shop", "Meanwhile", { chat: "c" });
  await decide(app, approval);

  await button(page, "Regenerate").click();
  await notice(page).toContain("has moved on");
  await questions(page).toEqual(["5", "Meanwhile"]);
});

test("a tab that is returned to catches up, and follows a run that is under way", async () => {
  const { app, page, id } = await begun();
  await box(page).fill("A draft");
  await app.ask("a", "Two", { chat: id });
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await questions(page).toEqual(["One", "Two"]);

  const rest = gate();
  app.model.script(say("Half", rest, " and half"));
  const body = { model: "a", background: true, messages: [{ role: "user", content: "Three" }] };
  await app.post(`/v1/chat/completions?chat_id=${id}`, body);
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await textOf(chat(page)).toMatch(/Three.*Half/s);
  rest.open();
  await textOf(chat(page)).toContain("Half and half");
  expect(await box(page).inputValue()).toBe("A draft");
});

test("a chat that was deleted elsewhere says so, on a send and when it is opened", async () => {
  const { app, page, id } = await begun();
  await page.getByRole("link", { name: /^One/ }).waitFor();
  await app.http("DELETE", sessionPath(id));

  await send(page, "Two");
  await notice(page).toBe("Not sent: This chat has been deleted.");
  await page.getByRole("link", { name: "New chat" }).click();
  await chat(page).waitFor({ state: "detached" });
  await page.goBack();
  await notice(page).toBe("This chat has been deleted.");
});

test("editing the first question changes a title that was that question, and no other", async () => {
  const { app, page, id } = await begun();
  await page.getByRole("link", { name: /^One/ }).waitFor();
  await edit(page, "Uno");
  await page.getByRole("link", { name: /^Uno/ }).waitFor();
  await finished(page);

  await app.http("PUT", sessionPath(id), { body: { title: "Mine" } });
  await edit(page, "Eins");
  await questions(page).toEqual(["Eins"]);
  await finished(page);
  expect((await app.get(sessionPath(id))).json.title).toBe("Mine");
});
