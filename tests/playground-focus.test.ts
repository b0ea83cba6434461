import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { assistant, serve, sessionPath } from "./support";
import { chat, sharedBrowser, textOf } from "./support/playground";

const open = sharedBrowser();

const PHONE = { viewport: { width: 390, height: 800 } };
const hooks = `export function Create(ctx: any) { ctx.Send("From " + ctx.assistant_id); }`;

/** A page with the chats Third, Second and First, and the assistants a, b and c. */
async function start(options = {}): Promise<Page> {
  const app = await serve(
    ["a", "b", "c"].map((id, at) => assistant(id, { hooks, package: { sort: at + 1 } })),
    { args: ["--record"] },
  );
  for (const title of ["First", "Second", "Third"]) {
    await app.ask("a", title, { chat: title });
    await app.http("PUT", sessionPath(title), { body: { title } });
  }
  const page = await open(app, options);
  await page.getByRole("heading", { name: "a", exact: true }).waitFor();
  await page.locator(".chats a").first().waitFor({ state: "attached" });
  return page;
}

/** The name of what has the focus, or nothing if that is the page itself. */
const focusedName = (page: Page) =>
  page.evaluate(() => {
    const element = document.activeElement as HTMLElement;
    const { textContent } = element.querySelector("span") ?? element;
    return element === document.body ? "" : (element.ariaLabel ?? textContent);
  });
const focused = (page: Page) => expect.poll(() => focusedName(page));

/** Presses Tab until it is at `name`, and then Enter, unless another key or none is given. */
async function tabTo(page: Page, name: string, key: string | null = "Enter"): Promise<void> {
  for (let presses = 0; (await focusedName(page)) !== name; presses++) {
    if (presses > 60) throw new Error(`Tab does not reach ${name}`);
    await page.keyboard.press("Tab");
  }
  if (key) await page.keyboard.press(key);
}

test("the focus follows the choice of a page, a run, a chat and an assistant", async () => {
  const page = await start();
  for (const name of ["Approvals", "Usage"]) {
    await tabTo(page, name);
    await page.locator("main h2:focus", { hasText: name }).waitFor();
  }
  await tabTo(page, "Runs");
  await page.getByRole("table").getByText("Third").waitFor();
  await tabTo(page, "Third");
  await focused(page).toBe("Run");
  await page.goBack();
  await focused(page).toBe("Runs");

  for (const name of ["New chat", "New chat", "Skip to the page"]) {
    await tabTo(page, name);
    await focused(page).toBe("Message");
  }
  await tabTo(page, "Second");
  await textOf(chat(page)).toContain("Second");
  await focused(page).toBe("Message");

  // The arrows step through the closed list, so they leave the focus on it.
  await tabTo(page, "Assistant", "ArrowDown");
  await page.getByRole("heading", { name: "b", exact: true }).waitFor();
  await page.keyboard.press("ArrowDown");
  await page.getByRole("heading", { name: "c", exact: true }).waitFor();
  await focused(page).toBe("Assistant");
  await page.getByLabel("Assistant").selectOption("a");
  await focused(page).toBe("Message");
});

test("the focus stays in the list through a rename and a delete", async () => {
  const page = await start();
  await tabTo(page, "Second", null);
  await tabTo(page, "Rename this chat");
  await focused(page).toBe("Title");
  await page.keyboard.type("Dropped");
  await page.keyboard.press("Escape");
  await focused(page).toBe("Second");
  await tabTo(page, "Rename this chat");
  await page.keyboard.type("Middle");
  await page.keyboard.press("Enter");
  await focused(page).toBe("Middle");

  page.on("dialog", (question) => question.accept());
  for (const next of ["First", "Third", "Search the chats"]) {
    await tabTo(page, "Delete this chat");
    await focused(page).toBe(next);
  }
});

test.each([
  ["wide", {}],
  ["phone's", PHONE],
])("on a %s screen the trace takes the focus and gives it back", async (_, options) => {
  const page = await start(options);
  await page.goto(`${page.url().split("#")[0]}#chat=First`);
  await textOf(chat(page)).toContain("From a");

  await tabTo(page, "Trace");
  await page.locator("aside h2:focus").waitFor();
  await tabTo(page, "Close the trace");
  await page.locator("[role=log] button:focus", { hasText: "Trace" }).waitFor();
  await tabTo(page, "Show the trace");
  await page.locator("aside h2:focus").waitFor();
  await tabTo(page, "Close the trace");
  await focused(page).toBe("Show the trace");
});

test("on a phone's screen the focus goes into the menu and the key's dialog, and back", async () => {
  const page = await start(PHONE);
  await tabTo(page, "Show the chats");
  await focused(page).toBe("Hide the chats");
  await tabTo(page, "API key");
  await focused(page).toBe("Key");
  await page.keyboard.press("Escape");
  await focused(page).toBe("API key");
  await page.keyboard.press("Escape");
  await focused(page).toBe("Show the chats");

  await page.keyboard.press("Enter");
  await tabTo(page, "Second");
  await textOf(chat(page)).toContain("Second");
  await focused(page).toBe("Message");
  await tabTo(page, "Show the chats");
  await tabTo(page, "Runs");
  await page.locator("main h2:focus", { hasText: "Runs" }).waitFor();
});

test("on a phone's screen nothing hidden or covered takes the focus, and no page is too wide", async () => {
  const page = await start(PHONE);
  async function expectEachStopInView(): Promise<void> {
    for (let presses = 0; presses < 20; presses++) {
      await page.keyboard.press("Tab");
      const unseen = await page.evaluate(() => {
        const element = document.activeElement as HTMLElement;
        const { x, y, width, height } = element.getClientRects()[0];
        const isOnTop = element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        return element === document.body || (isOnTop && element.checkVisibility({ opacityProperty: true }))
          ? ""
          : element.outerHTML;
      });
      expect(unseen).toBe("");
    }
    const scrollers = page.locator("html, .page-body");
    expect(await scrollers.evaluateAll((all) => all.some((one) => one.scrollWidth > one.clientWidth))).toBe(false);
  }

  await expectEachStopInView();
  await tabTo(page, "Show the trace");
  await expectEachStopInView();
  await page.keyboard.press("Escape");
  for (const name of ["Usage", "Runs"]) {
    await tabTo(page, "Show the chats");
    await expectEachStopInView();
    await tabTo(page, name);
    await page.getByRole("table").waitFor();
    await expectEachStopInView();
  }
  await tabTo(page, "Third");
  await page.getByLabel("Timeline").waitFor();
  await expectEachStopInView();
});
