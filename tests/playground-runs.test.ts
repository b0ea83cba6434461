import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { assistant, gate, say, serve } from "./support";
import { sharedBrowser, textOf } from "./support/playground";

const open = sharedBrowser();

const echo = (mark = "Heard") =>
  assistant("echo", {
    hooks: `export function Create(ctx: any, messages: any[]) { ctx.Send("${mark} **" + messages.at(-1).content + "**"); }`,
  });
const fails = assistant("fails", { hooks: `export function Create() { throw new Error("out of tea"); }` });
const listed = (page: Page) => expect.poll(() => page.getByRole("table").getByRole("link").allInnerTexts());

test("a client's request appears by itself, and its address shows it again after a reload", async () => {
  const app = await serve(echo(), { args: ["--dev"] });
  const page = await open(app);
  await page.getByRole("link", { name: "Runs" }).click();
  await page.getByText("No runs yet").waitFor();

  const id = (await app.ask("echo", "From curl")).headers.get("x-request-id");
  await page.getByRole("link", { name: "From curl" }).click();
  expect(page.url()).toBe(`${app.url}/#run=${id}`);
  await page.reload();
  const region = (name: string) => page.getByRole("region", { name });
  await textOf(region("Input")).toContain("From curl");
  await textOf(region("Answer").locator("strong")).toBe("From curl");
  await textOf(region("Trace")).toMatch(/Completed.*Create/s);

  await page.getByRole("button", { name: "Save as test" }).click();
  await textOf(region("Trace")).toContain("assistants/echo/tests/");
  app.write(echo("Got"));
  await expect.poll(async () => (await app.ask("echo")).text).toContain("Got");
  await page.getByRole("button", { name: "Replay" }).click();
  await textOf(page.locator("ins").last()).toContain("Got");
});

test("filters are in the address, and outlast a reload", async () => {
  const app = await serve([echo(), fails], { args: ["--record"] });
  await app.ask("echo", "one", { chat: "c" });
  await app.ask("fails", "two", { chat: "c" });
  await app.ask("echo", "three");
  const page = await open(app);
  await page.goto(`${app.url}/#runs`);
  await listed(page).toEqual(["three", "two", "one"]);

  await page.getByLabel("Status").selectOption("Failed");
  await listed(page).toEqual(["two"]);
  await page.getByRole("link", { name: "Clear the filters" }).click();
  await listed(page).toHaveLength(3);
  await page.getByLabel("Assistant").selectOption("echo");
  await listed(page).toEqual(["three", "one"]);
  await page.getByLabel("Chat id").fill("c");
  await page.keyboard.press("Enter");
  await listed(page).toEqual(["one"]);

  expect(page.url()).toBe(`${app.url}/#runs&assistant_id=echo&chat_id=c`);
  await page.reload();
  await listed(page).toEqual(["one"]);
  expect(await page.getByLabel("Chat id").inputValue()).toBe("c");
});

test("older runs are reached page by page, past the first 200", async () => {
  const app = await serve(assistant("a", { prompt: "P" }), { args: ["--record"] });
  await app.ask("a", "The oldest");
  for (let batch = 0; batch < 20; batch++)
    await Promise.all(Array.from({ length: 10 }, () => app.ask("a", `Batch ${batch}`)));
  const page = await open(app);
  await page.goto(`${app.url}/#runs`);

  for (const batch of [19, 14, 9, 4]) {
    await listed(page).toContain(`Batch ${batch}`);
    await page.getByRole("link", { name: "Older runs" }).click();
  }
  await listed(page).toEqual(["The oldest"]);
  await page.getByRole("link", { name: "Newest runs" }).click();
  await listed(page).toContain("Batch 19");
});

test("the address of a run that has not ended shows it when it has", async () => {
  const rest = gate();
  const app = await serve(assistant("a", { prompt: "P" }), {
    args: ["--record"],
    replies: [say("Slow ", rest, "tea")],
  });
  const reply = await app.begin("a");
  const page = await open(app);
  await page.goto(`${app.url}/#run=${reply.headers.get("x-request-id")}`);

  await page.getByText("no recorded run with this id").waitFor();
  rest.open();
  await textOf(page.getByRole("region", { name: "Answer" })).toContain("Slow tea");
});

test("a server that does not record says so", async () => {
  const page = await open(await serve(echo()));
  await page.getByRole("link", { name: "Runs" }).click();
  await textOf(page.getByRole("main")).toContain(
    "This server does not record runs. Start it with --dev or --record, or set",
  );
});

test("a replay that stops at a call that was not recorded can go on live", async () => {
  const app = await serve(echo(), { args: ["--dev"] });
  const id = (await app.ask("echo")).headers.get("x-request-id");
  app.write(assistant("echo", { hooks: "export function Create() {}", prompt: "P" }));
  await expect.poll(async () => (await app.ask("echo")).text).toBe("ok");
  app.model.script(say("Fresh"));
  const page = await open(app);
  await page.goto(`${app.url}/#run=${id}`);

  await page.getByRole("button", { name: "Replay" }).click();
  await page.getByRole("button", { name: "Replay live" }).press("Enter");
  await textOf(page.locator(".diff")).toContain("Fresh");
  expect(await page.locator(":focus").getAttribute("role")).toBe("status");
});

test("a replay says that a run failed as before, and saving asks before it replaces an edited test", async () => {
  const app = await serve(fails, { args: ["--dev"] });
  const id = (await app.ask("fails")).headers.get("x-request-id");
  const page = await open(app);
  await page.goto(`${app.url}/#run=${id}`);
  const press = (name: string) => page.getByRole("button", { name }).click();

  await press("Replay");
  await page.getByText("it ended just as the recorded run did").waitFor();
  expect(await page.getByRole("button", { name: "Replay live" }).count()).toBe(0);

  const { path } = (await app.post(`/v1/runs/${id}/save`)).json;
  app.write({ [path]: `${app.read(path)}// Mine.\n` });
  await press("Save as test");
  await page.getByText("has been edited").waitFor();
  expect(app.read(path)).toContain("Mine");
  await press("Replace it");
  await page.getByText("in place of the earlier save").waitFor();
  expect(app.read(path)).not.toContain("Mine");
});
