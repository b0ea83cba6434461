import type { Browser, BrowserContextOptions, Locator, Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import type { App } from "./app";
import { launchBrowser } from "./browser";

/** One browser for the tests of a file. Gives the function that opens an app's playground in it. */
export function sharedBrowser(): (app: App, options?: BrowserContextOptions) => Promise<Page> {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser?.close());
  return (app, options = {}) => open(browser, app, options);
}

/** Opens the playground. The test fails if the page throws, breaks its policy or asks another host for anything. */
async function open(browser: Browser, app: App, options: BrowserContextOptions): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 1400, height: 900 }, ...options });
  const problems: string[] = [];
  page.setDefaultTimeout(30_000);
  page.on("pageerror", (error) => problems.push(String(error)));
  page.on("console", (line) => /Content Security Policy/i.test(line.text()) && problems.push(line.text()));
  await page.route(
    (url) => url.origin !== app.url,
    (route) => {
      problems.push(`asked for ${route.request().url()}`);
      return route.abort();
    },
  );
  onTestFinished(async () => {
    await page.close();
    expect(problems).toEqual([]);
  });
  await page.goto(app.url);
  return page;
}

export async function send(page: Page, text: string): Promise<void> {
  await page.getByLabel("Message").fill(text);
  await page.getByRole("button", { name: "Send" }).click();
}

export const chat = (page: Page) => page.getByRole("log");
export const trace = (page: Page) => page.getByRole("complementary", { name: "Trace" });
export const textOf = (locator: Locator) => expect.poll(() => locator.innerText());
export const finished = (page: Page) => page.locator("[role=log][aria-busy=false] footer").last().waitFor();
