import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { assistant, gate, STAFF, say, serve, stub } from "./support";
import { chat, finished, send, sharedBrowser, textOf } from "./support/playground";
import { box, button, expectFocus, PHONE, questions } from "./support/playground-chat";

const open = sharedBrowser();

const PLAIN = assistant("a", { prompt: "P", package: { placeholder: { prompts: ["Tell a story"] } } });

const DOT = "R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==";
const IMAGE = { name: "dot.gif", mimeType: "image/gif", buffer: Buffer.from(DOT, "base64") };
const textFile = (name: string, content: string) => ({ name, mimeType: "text/plain", buffer: Buffer.from(content) });

const composer = (page: Page) => page.locator(".composer");
const typed = (page: Page) => expect.poll(() => box(page).inputValue());
const attached = (page: Page) =>
  expect.poll(() =>
    composer(page)
      .getByRole("listitem")
      .evaluateAll((items: HTMLElement[]) => items.map(({ title }) => title)),
  );
const welcomed = (page: Page) => page.getByRole("heading", { name: "a", exact: true }).waitFor();

async function choose(page: Page, ...files: (typeof IMAGE)[]) {
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: /^Attach/ }).press("Enter");
  await (await chooser).setFiles(files);
}

async function enterKey(page: Page, key: string) {
  await page.getByLabel("Key", { exact: true }).fill(key);
  await page.keyboard.press("Enter");
  await welcomed(page);
}

/** An app whose `onRequest` holds each request until `screened` is opened, and refuses the word "no". */
async function screening(replies = [say("ok")]) {
  const screened = gate();
  const screen = await stub(() => screened.then(() => ({})));
  const app = await serve(
    [
      PLAIN,
      {
        "agent/agent.yml": { permissions: { net: [screen.host] } },
        "agent/src/index.ts": `export async function onRequest({ messages }: any) {
          await fetch("${screen.url}");
          if (JSON.stringify(messages).includes('"no"')) throw new Exception("Not that word", 400);
        }`,
      },
    ],
    { replies },
  );
  return { app, screened, held: () => expect.poll(() => screen.received.length).toBe(1) };
}

test("a send that is refused gives back its text and attachments, before what was typed meanwhile", async () => {
  const { app, screened, held } = await screening();
  const page = await open(app);
  await choose(page, textFile("notes.txt", "Tea"));
  await send(page, "no");
  await held();
  await page.keyboard.type("more");
  screened.open();

  await textOf(composer(page).getByRole("alert")).toBe("Not sent: Not that word");
  await typed(page).toBe("no\nmore");
  await attached(page).toEqual(["notes.txt"]);
  expect(await chat(page).count()).toBe(0);
  await send(page, "yes");
  await finished(page);
  expect(app.model.texts(0, "user")).toEqual(["yes[File: notes.txt]\nTea"]);
  expect(await composer(page).getByRole("alert").count()).toBe(0);
});

test("a send to a server that is down keeps its text", async () => {
  const app = await serve(PLAIN);
  const page = await open(app);
  await welcomed(page);
  await app.stop();

  await send(page, "Anyone there?");
  await textOf(composer(page).getByRole("alert")).toContain("cannot be reached");
  await typed(page).toBe("Anyone there?");
  await expectFocus(box(page));
});

test("each chat keeps its own draft, through a switch and a reload, until it is sent", async () => {
  const page = await open(await serve(PLAIN));
  await send(page, "First");
  await finished(page);
  await box(page).fill("For the first");
  await choose(page, IMAGE);
  await attached(page).toEqual(["dot.gif"]);

  await page.getByRole("link", { name: "New chat" }).click();
  await typed(page).toBe("");
  await attached(page).toEqual([]);
  await box(page).fill("For a new one");
  await page.reload();
  await typed(page).toBe("For a new one");
  await page.getByRole("link", { name: /^First/ }).click();
  await typed(page).toBe("For the first");
  await attached(page).toEqual(["dot.gif"]);

  await button(page, "Send").click();
  await button(page, "Regenerate").waitFor();
  await questions(page).toEqual(["First", "For the first"]);
  await finished(page);
  await page.reload();
  await finished(page);
  await typed(page).toBe("");
  await attached(page).toEqual([]);
});

test("a draft says which attachments were too large to outlast a reload", async () => {
  const page = await open(await serve(PLAIN));
  await box(page).fill("See this");
  await choose(page, textFile("large.txt", "x".repeat(2 << 20)));
  await attached(page).toEqual(["large.txt"]);

  await page.reload();
  await textOf(composer(page).getByRole("alert")).toContain("attach again: large.txt");
  await typed(page).toBe("See this");
});

test("drafts are gone when the key changes", async () => {
  const page = await open(await serve([PLAIN, STAFF]));
  await enterKey(page, "ann");
  await box(page).fill("Ann's secret");
  await choose(page, IMAGE);
  await attached(page).toEqual(["dot.gif"]);

  await page.getByRole("button", { name: "API key" }).click();
  await enterKey(page, "bob");
  await typed(page).toBe("");
  await attached(page).toEqual([]);
  expect(await page.evaluate(() => JSON.stringify(sessionStorage))).not.toMatch(/secret|dot\.gif/);
});

test("a double click on Send, or on a suggested prompt, is one send and stops nothing", async () => {
  const [first, second] = [gate(), gate()];
  const app = await serve(PLAIN, { replies: [say("Once", first, " upon"), say("The", second, " end")] });
  const page = await open(app);

  await button(page, "Tell a story").dblclick();
  first.open();
  await finished(page);
  await box(page).fill("More");
  const { x = 0, y = 0 } = (await button(page, "Send").boundingBox()) ?? {};
  await page.mouse.dblclick(x + 16, y + 16);
  // However slow the second click is.
  await textOf(chat(page)).toContain("The");
  await page.mouse.click(x + 16, y + 16);
  await expectFocus(box(page));
  second.open();

  await finished(page);
  await textOf(chat(page)).toMatch(/Once upon.*The end/s);
  expect([app.model.requests.length, app.model.abandoned]).toEqual([2, 0]);
});

test("Esc stops the run from outside the box, unless it is for a dialog, an edit or an input method", async () => {
  const more = gate();
  const app = await serve(PLAIN, { replies: [say("One ", more, "two", gate())] });
  const page = await open(app);
  const stops: string[] = [];
  page.on("request", (request) => request.url().endsWith("/cancel") && stops.push(request.url()));
  await send(page, "Count");
  await textOf(chat(page)).toContain("One");

  await page.getByRole("button", { name: "API key" }).click();
  await page.keyboard.press("Escape");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await button(page, "Edit").click();
  await button(page, "Cancel").press("Escape");
  await page.getByLabel("Edited text").waitFor({ state: "detached" });
  await box(page).dispatchEvent("keydown", { key: "Escape", isComposing: true });
  await box(page).dispatchEvent("keydown", { key: "Escape", keyCode: 229 });
  more.open();
  await textOf(chat(page)).toContain("One two");
  expect(stops).toEqual([]);

  await chat(page).click();
  await page.keyboard.press("Escape");
  await textOf(chat(page)).toMatch(/One two.*Stopped/s);
  await expect.poll(() => app.model.abandoned).toBe(1);
});

test("a stop before the server has accepted the turn is not lost", async () => {
  const { app, screened, held } = await screening([say(gate())]);
  const page = await open(app);
  await send(page, "Go");
  await held();
  await page.keyboard.press("Escape");
  screened.open();
  await textOf(chat(page)).toContain("Stopped");
});

test.each([
  ["wide", {}],
  ["on a phone", PHONE],
])("the focus follows a suggested prompt, a stop, an attachment and the end of a run (%s)", async (_, options) => {
  const rest = gate();
  const page = await open(await serve(PLAIN, { replies: [say("Once", gate()), say("Again", rest)] }), options);

  await button(page, "Tell a story").press("Enter");
  await textOf(chat(page)).toContain("Once");
  await expectFocus(box(page));
  await page.keyboard.press("Tab");
  await expectFocus(button(page, "Stop"));
  await page.keyboard.press("Enter");
  await expectFocus(box(page));

  await button(page, "Retry").press("Enter");
  await textOf(chat(page)).toContain("Again");
  await button(page, "Stop").focus();
  rest.open();
  await expectFocus(box(page));

  await choose(page, IMAGE);
  await expectFocus(box(page));
  await button(page, "Remove dot.gif").press("Enter");
  await attached(page).toEqual([]);
  await expectFocus(box(page));
  expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
});

test("what is chosen, pasted or dropped reaches the model, and shows in the chat after a reopen and a regenerate", async () => {
  const app = await serve(PLAIN);
  const page = await open(app);
  const hand = (type: "paste" | "drop", name: string) =>
    box(page).evaluate(
      (target, [type, name]) => {
        const data = new DataTransfer();
        data.items.add(new File([`By ${type}`], name, { type: "text/plain" }));
        const init = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
        target.dispatchEvent(type === "paste" ? new ClipboardEvent(type, init) : new DragEvent(type, init));
      },
      [type, name] as const,
    );
  await choose(page, IMAGE);
  await attached(page).toEqual(["dot.gif"]);
  await hand("paste", "pasted.txt");
  await attached(page).toHaveLength(2);
  await hand("drop", "<b>dropped.txt");
  await attached(page).toHaveLength(3);
  async function expectShown() {
    await finished(page);
    expect(await chat(page).getByRole("img").getAttribute("src")).toBe(`data:image/gif;base64,${DOT}`);
    expect(await chat(page).innerText()).toMatch(/pasted\.txt\s+<b>dropped\.txt/);
  }

  await button(page, "Send").click();
  await expectShown();
  await page.getByRole("link", { name: /^Image, pasted\.txt/ }).waitFor();
  await page.reload();
  await expectShown();
  await button(page, "Regenerate").click();
  await expect.poll(() => app.model.requests.length).toBe(2);
  for (const { messages } of app.model.requests) {
    expect(messages.at(-1).content).toEqual([
      { type: "image_url", image_url: { url: `data:image/gif;base64,${DOT}` } },
      { type: "text", text: "[File: pasted.txt]\nBy paste" },
      { type: "text", text: "[File: <b>dropped.txt]\nBy drop" },
    ]);
  }
});

test("a file that is over a limit, or empty, is refused by name, and the others stay", async () => {
  const page = await open(await serve(PLAIN));
  const small = Array.from({ length: 11 }, (_, at) => textFile(`${at}.txt`, "x"));

  await choose(page, textFile("huge.txt", "x".repeat((10 << 20) + 1)), textFile("empty.txt", ""), ...small);
  const limits = "a message takes at most 10 files, and 10 MB in all";
  await textOf(composer(page).getByRole("alert")).toBe(
    `huge.txt was not attached: ${limits}.\nempty.txt was not attached: it is empty.\n10.txt was not attached: ${limits}.`,
  );
  await attached(page).toHaveLength(10);
});
