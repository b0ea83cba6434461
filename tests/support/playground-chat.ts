import type { BrowserContextOptions, Locator, Page } from "playwright-core";
import { expect } from "vitest";
import { chat } from "./playground";

export const PHONE: BrowserContextOptions = { viewport: { width: 390, height: 800 }, hasTouch: true };

export const box = (page: Page) => page.getByRole("textbox", { name: "Message", exact: true });
export const button = (page: Page, name: string) => page.getByRole("main").getByRole("button", { name, exact: true });
export const questions = (page: Page) => expect.poll(() => chat(page).locator(".input").allInnerTexts());
export const chatIdOf = (page: Page) => new URLSearchParams(new URL(page.url()).hash.slice(1)).get("chat") ?? "";

export const expectFocus = (locator: Locator) =>
  expect.poll(() => locator.evaluate((element) => element === document.activeElement)).toBe(true);
