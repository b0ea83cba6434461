import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { type App, assistant, gate, serve, sessionPath } from "./support";
import { chat, send, sharedBrowser, textOf, trace } from "./support/playground";
import { expectFocus } from "./support/playground-chat";

const open = sharedBrowser();

const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true };
const echo = assistant("a", {
  hooks: `export function Create(ctx: any) { ctx.Send("For " + ctx.authorized.user_id); }`,
});

async function addChat(app: App, id: string, title: string, key?: string): Promise<void> {
  await app.ask("a", title, { chat: id, key });
  await app.http("PUT", sessionPath(id), { body: { title }, key });
}

const titles = (page: Page) => expect.poll(() => page.locator(".chats a > span").allTextContents());

test("one chat among 200 is found, renamed and deleted, by touch alone", async () => {
  const app = await serve(echo);
  await addChat(app, "wanted", "Crème brûlée");
  for (let batch = 0; batch < 20; batch++) {
    await Promise.all(Array.from({ length: 10 }, (_, at) => app.ask("a", "hi", { chat: `chat-${batch}-${at}` })));
  }
  const page = await open(app, PHONE);
  const tap = (name: string) => page.getByRole("button", { name }).tap();

  await tap("Show the chats");
  await titles(page).toHaveLength(50);
  await tap("Older chats");
  await titles(page).toHaveLength(100);
  await page.getByLabel("Search the chats").fill("CREME");
  await titles(page).toEqual(["Crème brûlée"]);

  await tap("Rename this chat");
  await page.getByLabel("Title", { exact: true }).fill(" ");
  await tap("Save the title");
  await page.getByText("A title cannot be empty").waitFor();
  await page.getByLabel("Title", { exact: true }).fill("Crème caramel");
  await tap("Save the title");
  await titles(page).toEqual(["Crème caramel"]);
  expect((await app.get(sessionPath("wanted"))).json.title).toBe("Crème caramel");

  const remove = page.getByRole("button", { name: "Delete this chat" });
  expect(await remove.evaluate((button) => getComputedStyle(button).opacity)).toBe("1");
  page.once("dialog", (question) => question.accept());
  await remove.tap();
  await page.getByText("0 chats found").waitFor();
  expect((await app.get(sessionPath("wanted"))).status).toBe(404);
});

test("the focus goes to the search box when a renamed chat no longer matches", async () => {
  const app = await serve(echo);
  await addChat(app, "one", "Green tea");
  await addChat(app, "two", "Black tea");
  const page = await open(app);
  await page.getByLabel("Search the chats").fill("tea");
  await page.getByText("2 chats found").waitFor();

  await page.getByRole("button", { name: "Rename this chat" }).first().press("Enter");
  await page.getByLabel("Title", { exact: true }).fill("Coffee");
  await page.keyboard.press("Enter");
  await titles(page).toEqual(["Green tea"]);
  await expectFocus(page.getByLabel("Search the chats"));
});

/** A page on which Ann has a chat and a run, and has entered her key. */
async function asAnn(): Promise<{ app: App; page: Page }> {
  const keys = ["ann", "bob"].map((user) => ({ key: `key-of-${user}`, user_id: user }));
  const app = await serve([echo, { "agent/agent.yml": { auth: { keys } } }], { args: ["--record"] });
  await addChat(app, "secret-chat", "Secret plan", "key-of-ann");
  await addChat(app, "of-bob", "Bob's list", "key-of-bob");
  const page = await open(app);
  await page.goto(`${app.url}/#chat=secret-chat`);
  await enter(page, "key-of-ann");
  await titles(page).toEqual(["Secret plan"]);
  return { app, page };
}

async function enter(page: Page, key: string): Promise<void> {
  await page.getByLabel("Key", { exact: true }).fill(key);
  await page.keyboard.press("Enter");
}

async function changeKey(page: Page, key: string): Promise<void> {
  await page.getByRole("button", { name: "API key" }).click();
  await enter(page, key);
}

async function expectNothingOfAnn(page: Page): Promise<void> {
  const typed = await page
    .locator("textarea, input")
    .evaluateAll((all: HTMLInputElement[]) => all.map((one) => one.value));
  const stored = await page.evaluate(() => JSON.stringify([{ ...sessionStorage }, { ...localStorage }]));
  expect([page.url(), await page.content(), typed, stored].join()).not.toMatch(/secret|For ann|key-of-ann/i);
}

test.each([
  ["another user's", "key-of-bob", "Bob's list"],
  ["one that is refused", "wrong", "did not accept that key"],
  ["none", "", "This server needs a key"],
])("when the key becomes %s, the last user's titles, chat, trace and draft are gone", async (_, key, shown) => {
  const { page } = await asAnn();
  await textOf(chat(page)).toContain("For ann");
  await textOf(trace(page)).toContain("Create");
  await page.getByLabel("Message").fill("A secret draft");

  await changeKey(page, key);
  await page.getByText(shown).waitFor();
  await expectNothingOfAnn(page);
  expect(await page.getByLabel("Timeline").count()).toBe(0);
});

test.each(["Runs", "Usage"])(
  "forgetting the key empties the page of %s before the server has answered",
  async (name) => {
    const { page } = await asAnn();
    await page.getByRole("link", { name }).click();
    await page.getByRole("table").waitFor();

    await page.route("**/v1/**", () => {});
    await page.getByRole("button", { name: "API key" }).click();
    await page.getByRole("button", { name: "Forget the key" }).click();
    await page.getByRole("table").waitFor({ state: "detached" });
    await expectNothingOfAnn(page);
  },
);

test("a slow reply to the last key does not reach the next user", async () => {
  const { page } = await asAnn();
  const [asked, late, delivered] = [gate(), gate(), gate()];
  await page.route(/\/v1\/chat\/sessions\?.*search=plan/, async (route) => {
    const response = await route.fetch();
    asked.open();
    await late;
    await route.fulfill({ response });
    delivered.open();
  });
  await page.getByLabel("Search the chats").fill("plan");
  await asked;

  await changeKey(page, "key-of-bob");
  await titles(page).toEqual(["Bob's list"]);
  late.open();
  await delivered;
  await send(page, "Who am I?");
  await textOf(chat(page)).toContain("For bob");
  await expectNothingOfAnn(page);
});
