import { expect, test } from "vitest";
import { assistant, connector, type Files, serve } from "./support";
import { chat, send, sharedBrowser, textOf } from "./support/playground";

const open = sharedBrowser();

const saying = (text: string) => assistant("a", { hooks: `export function Create(ctx: any) { ctx.Send("${text}"); }` });
const good: Files = {
  ...saying("good"),
  ...connector("mock"),
  "agent/agent.yml": {},
  "agent/src/index.ts": "export function onRequest() {}",
};
const BROKEN = "// A comment\nconst tea = ;";

test("a broken save shows its file and line by itself, says what still serves, and goes when mended", async () => {
  const app = await serve(good, { args: ["--dev"] });
  const page = await open(app);
  const errors = page.getByRole("alert", { name: "Errors in the app" });
  await page.getByRole("heading", { name: "a", exact: true }).waitFor();

  for (const [path, content, kept] of [
    ["assistants/a/src/index.ts", BROKEN, "the assistant “a”"],
    ["assistants/a/package.yao", '{\n"name": ] }', "the assistant “a”"],
    ["connectors/mock.conn.yao", '{\n"type": ] }', "the connector “mock”"],
    ["agent/agent.yml", "record:\n  keep: many", "the whole app"],
    ["agent/src/index.ts", `export function onRequest() {}\nthrow new Error("no");`, "the app's hooks"],
  ]) {
    app.write({ [path]: content });
    await textOf(errors).toContain(`${path}:2:`);
    await textOf(errors).toMatch(new RegExp(`The last good version of .*${kept}.* is still being served`));
    app.write({ [path]: good[path] });
    await errors.waitFor({ state: "detached" });
  }
});

test("an assistant that was broken from the start can be picked, shows why, and answers once mended", async () => {
  const app = await serve([assistant("fine", { prompt: "P" }), assistant("a", { hooks: BROKEN })], { args: ["--dev"] });
  const page = await open(app);
  const errors = page.getByRole("alert", { name: "Errors in the app" });

  await page.getByLabel("Assistant").selectOption({ label: "a (did not load)" });
  await textOf(errors).toMatch(/Not being served: “a”.*assistants\/a\/src\/index\.ts:2:13.*const tea = ;/s);
  await page.getByText("This assistant is not being served").waitFor();

  app.write(saying("mended"));
  await page.getByText("This assistant is not being served").waitFor({ state: "detached" });
  expect(await errors.count()).toBe(0);
  await send(page, "hi");
  await textOf(chat(page)).toContain("mended");
});

test("a new assistant appears in the list by itself, and the open one stays", async () => {
  const app = await serve(saying("good"), { args: ["--dev"] });
  const page = await open(app);
  await page.getByRole("heading", { name: "a", exact: true }).waitFor();

  app.write(assistant("newer", { prompt: "P", package: { sort: -1 } }));
  await expect.poll(() => page.getByRole("option").allTextContents()).toEqual(["newer", "a"]);
  expect(await page.getByLabel("Assistant").inputValue()).toBe("a");
});

test("without --dev a broken assistant's page has no path and no source", async () => {
  const app = await serve(assistant("a", { hooks: BROKEN }));
  const page = await open(app);
  await page.goto(`${app.url}/#assistant=a`);

  await page.getByText("Run yao-agent check to see why").waitFor();
  expect(await page.content()).not.toMatch(/index\.ts|const tea/);
});
