// Every link in the manual leads to a file of this repository, and to a heading that it has.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { marked, type Token } from "marked";
import { expect, test } from "vitest";
import { REPOSITORY } from "./support";

const MANUAL = readdirSync(join(REPOSITORY, "docs"))
  .filter((name) => name.endsWith(".md"))
  .map((name) => `docs/${name}`);

function tokens(page: string): Token[] {
  const found: Token[] = [];
  marked.walkTokens(marked.lexer(readFileSync(join(REPOSITORY, page), "utf8")), (token) => void found.push(token));
  return found;
}

/** As GitHub makes them from headings. */
function anchors(page: string): string[] {
  const headings: string[] = tokens(page).flatMap((token) => (token.type === "heading" ? [token.text] : []));
  return headings.map((text) =>
    text
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}

function links(page: string): { file: string; anchor?: string }[] {
  const addresses: string[] = tokens(page).flatMap((token) => ("href" in token ? [token.href] : []));
  return addresses
    .filter((address) => !/^\w+:/.test(address))
    .map((address) => address.split("#"))
    .map(([path, anchor]) => ({ file: path ? join(dirname(page), path) : page, anchor }));
}

test.each(["README.md", "ARCHITECTURE.md", ...MANUAL])("%s has no broken link", (page) => {
  const broken = links(page).filter(
    ({ file, anchor }) => !existsSync(join(REPOSITORY, file)) || (anchor && !anchors(file).includes(anchor)),
  );
  expect(broken).toEqual([]);
});

test("the README leads to every page", () => {
  expect(links("README.md").map(({ file }) => file)).toEqual(expect.arrayContaining(MANUAL));
});
