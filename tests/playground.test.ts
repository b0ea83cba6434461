import { expect, test } from "vitest";
import { assistant, callTool, gate, refuse, say, serve, stub, think } from "./support";
import { chat, finished, send, sharedBrowser, textOf, trace } from "./support/playground";

const open = sharedBrowser();

const sending = (...statements: string[]) => `export function Create(ctx: any) { ${statements.join("\n")} }`;

test("the chosen assistant's Markdown shows while it is still streaming", async () => {
  const rest = gate();
  const reply = say("A **bold** start", rest, "\n\n| Tea | Price |\n|-|-:|\n| Q&amp;A | 3 |\n\n```\na < b\n```");
  const assistants = [assistant("first", { hooks: sending() }), assistant("shop", { prompt: "P" })];
  const page = await open(await serve(assistants, { replies: [think("Let me see.", reply)] }));

  await page.getByLabel("Assistant").selectOption("shop");
  await page.getByRole("heading", { name: "shop" }).waitFor();
  await send(page, "Prices?");
  await textOf(chat(page).locator("strong")).toBe("bold");
  await textOf(chat(page)).toContain("Let me see.");

  rest.open();
  await finished(page);
  expect(await chat(page).getByRole("cell").allInnerTexts()).toEqual(["Q&A", "3"]);
  expect(await chat(page).locator("pre").innerText()).toBe("a < b");
  expect(await chat(page).innerText()).toContain("15 tokens");
});

test("built-in message types and deltas look the same live and in a reopened chat", async () => {
  const dot = "data:image/gif;base64,R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==";
  const hooks = sending(
    `ctx.Replace(ctx.SendStream({ type: "loading", props: { message: "Wait" } }), { type: "loading", props: { done: true } });`,
    `ctx.Append(ctx.Replace(ctx.SendStream("draft"), "final"), " text");`,
    `const id = ctx.SendStream({ type: "progress", props: { percent: 0, steps: ["one"], job: { name: "a" } } });`,
    `ctx.Merge(id, { percent: 50 }, "props");`,
    `ctx.Set(id, "b", "job.name");`,
    `ctx.Append(id, { type: "progress", props: { steps: ["two"] } }, "steps");`,
    `ctx.Send({ type: "image", props: { url: "${dot}", alt: "A dot" } });`,
    `ctx.Send({ type: "error", props: { message: "Out of stock", code: "E42" } });`,
    `ctx.Send({ type: "action", props: { name: "navigate", payload: { to: "/cart" } } });`,
  );
  const page = await open(await serve(assistant("a", { hooks })));
  async function check() {
    await finished(page);
    const shown = (type: string) => chat(page).locator(`[data-type=${type}]`);
    expect(await shown("text").innerText()).toBe("final text");
    expect(JSON.parse(await shown("progress").locator("pre").innerText())).toEqual({
      percent: 50,
      steps: ["one", "two"],
      job: { name: "b" },
    });
    expect(await chat(page).getByRole("img", { name: "A dot" }).getAttribute("src")).toBe(dot);
    expect(await shown("error").innerText()).toBe("E42 Out of stock");
    expect(await shown("action").innerText()).toContain("navigate");
    expect(await shown("loading").isVisible()).toBe(false);
  }

  await send(page, "go");
  await check();
  await page.getByRole("link", { name: /^go/ }).waitFor();
  await page.reload();
  await check();
});

test("text from a user, a model or a hook never becomes markup", async () => {
  const markup = `<img src=x onerror="document.title='run'"><script>document.title='run'</script>`;
  const markdown = `${markup}\n\nInline ${markup} [link](javascript:document.title='run') ![pixel](https://img.invalid/p)`;
  const hooks = `export function Next(ctx: any) {
    const markup = ${JSON.stringify(markup)};
    console.log(markup);
    ctx.Send({ type: markup, props: { type: "script", props: { children: markup } } });
    ctx.Send({ type: "error", props: { message: { type: "script", props: { children: markup } }, code: markup } });
    ctx.Send({ type: "video", props: { url: "javascript:document.title='run'" } });
    throw new Error(markup);
  }`;
  const files = assistant("a", { hooks, prompt: "P", package: { name: markup, description: markup } });
  const page = await open(await serve(files, { replies: [say(markdown)], args: ["--dev"] }));

  await send(page, markup);
  await trace(page).getByRole("button", { name: /^Next/ }).click();
  await textOf(trace(page)).toContain(markup);
  await textOf(chat(page).getByRole("alert")).toContain(markup);
  expect(await chat(page).locator("[data-type=text]").innerText()).toContain(`Inline ${markup} link pixel`);
  expect(await page.locator("body :is(script, video, [onerror], [href^=javascript]), main img").count()).toBe(0);
  expect(await page.title()).not.toBe("run");
});

test("a list keeps the number that it starts with", async () => {
  const replies = [say("0. zero\n1. one\n\nThen\n\n7. seven\n\nAnd\n\n- dot")];
  const page = await open(await serve(assistant("a", { prompt: "P" }), { replies }));

  await send(page, "Count");
  await finished(page);
  const lists = chat(page).locator("ol");
  expect(await lists.evaluateAll((all: HTMLOListElement[]) => all.map(({ start }) => start))).toEqual([0, 7]);
  expect(await chat(page).locator("ul").innerText()).toBe("dot");
});

test("a model's failure is shown once, whether or not the run outlives it", async () => {
  const caller = sending(`ctx.agent.Call("a", [{ role: "user", content: "hi" }]);`, `ctx.Send("Going on.");`);
  const assistants = [assistant("a", { prompt: "P" }), assistant("caller", { hooks: caller })];
  const app = await serve(assistants);
  app.model.fallback = refuse(401, "Wrong key");
  const page = await open(app);

  for (const id of ["a", "caller"]) {
    await page.goto(`${app.url}/#assistant=${id}`);
    await page.getByRole("heading", { name: id, exact: true }).waitFor();
    await send(page, "hi");
    await finished(page);
    expect(await chat(page).getByText("Wrong key").count(), id).toBe(1);
  }
});

test("a citation becomes a number, with its source listed below the answer", async () => {
  const tavily = await stub(() => ({ results: [{ title: "Tides", url: "https://tides.example/", content: "Noon." }] }));
  const cited = say(`At noon<a class="ref" data-ref-id="1" data-ref-type="web" href="#ref:1">[1]</a>.`);
  const files = assistant("a", { prompt: "P", hooks: "export const Create = () => ({ search: true });" });
  const env = { TAVILY_API_KEY: "key", TAVILY_BASE_URL: tavily.url };
  const page = await open(await serve(files, { replies: [cited], env }));

  await send(page, "When is high water?");
  expect(await chat(page).getByRole("link", { name: "Tides" }).getAttribute("href")).toBe("https://tides.example/");
  expect(await chat(page).locator("sup").innerText()).toBe("1");
});

test("by keyboard alone, a run is started and stopped, and what it had said stays", async () => {
  const app = await serve(assistant("a", { prompt: "P" }), { replies: [say("Once upon", gate())] });
  const page = await open(app);
  await page.getByRole("heading", { name: "a", exact: true }).waitFor();

  await page.getByText("Enter sends").waitFor();
  await page.keyboard.type("A story");
  await page.keyboard.press("Shift+Enter");
  await page.keyboard.type("please");
  await page.keyboard.press("Enter");
  await textOf(chat(page)).toContain("Once upon");
  await page.keyboard.press("Escape");

  await textOf(chat(page)).toMatch(/Once upon.*Stopped/s);
  await expect.poll(() => app.model.abandoned).toBe(1);
  expect(app.model.texts(0, "user")).toEqual(["A story\nplease"]);
});

test("a chat is listed, reopened, continued and deleted", async () => {
  const app = await serve(assistant("a", { prompt: "P" }), { replies: [say("Oslo"), say("Bergen")] });
  const page = await open(app);
  const listed = page.getByRole("link", { name: /^Name a city/ });

  await send(page, "Name a city");
  await listed.waitFor();
  await page.getByRole("link", { name: "New chat" }).click();
  await chat(page).waitFor({ state: "detached" });
  await listed.click();
  await textOf(chat(page)).toContain("Oslo");
  await send(page, "Another");
  await textOf(chat(page)).toContain("Bergen");
  await finished(page);
  expect(app.model.texts()).toEqual(["P", "Name a city", "Oslo", "Another"]);

  page.once("dialog", (question) => question.accept());
  await listed.hover();
  await page.getByRole("button", { name: "Delete this chat" }).click();
  await listed.waitFor({ state: "detached" });
  expect((await app.get("/v1/chat/sessions")).json.total).toBe(0);
});

test("a server with auth asks for a key until it gets the right one", async () => {
  const settings = { "agent/agent.yml": { auth: { keys: [{ key: "right-key", user_id: "ada" }] } } };
  const page = await open(
    await serve([settings, assistant("a", { hooks: sending("ctx.Send(ctx.authorized.user_id)") })]),
  );
  async function enter(key: string) {
    await page.getByLabel("Key", { exact: true }).fill(key);
    await page.keyboard.press("Enter");
  }

  await enter("wrong-key");
  await page.getByText("did not accept that key").waitFor();
  await enter("right-key");
  await page.getByRole("heading", { name: "a", exact: true }).waitFor();
  await send(page, "Who am I?");
  await textOf(chat(page)).toContain("ada");
});

test("a run's trace shows each step, replays through edited hooks and is saved as a test", async () => {
  const version = (mark: string) =>
    assistant("a", {
      prompt: "Be brief.",
      package: { mcp: { servers: ["agents.a.shop"] } },
      hooks: `export function Create() { console.log("looking it up"); }
        export function Next(ctx: any, payload: any) { if (payload.final) ctx.Send("${mark}"); }`,
      files: {
        "mcps/shop.mcp.yao": { transport: "process", tools: { stock: "agents.a.shop.Stock" } },
        "mcps/mapping/shop/schemes/stock.in.yao": { type: "object" },
        "src/shop.ts": `export const Stock = () => "7 in stock";`,
      },
    });
  const replies = [callTool("agents_a_shop__stock"), say("Seven.")];
  const app = await serve(version("old footer"), { replies, args: ["--dev"] });
  const page = await open(app);
  const press = (name: string | RegExp) => trace(page).getByRole("button", { name }).first().click();

  await send(page, "How many?");
  await press(/^Create/);
  await press(/^mock-model/);
  await press(/stock/);
  await textOf(trace(page)).toMatch(/looking it up.*Be brief\..*7 in stock/s);

  await press("Replay");
  await textOf(trace(page)).toContain("changed nothing");
  await press("Save as test");
  await textOf(trace(page)).toContain("assistants/a/tests/");
  expect(await app.cli(["test", "a"])).toMatchObject({ code: 0 });

  app.write(version("new footer"));
  await expect.poll(async () => (await app.ask("a")).text).toContain("new footer");
  const asked = app.model.requests.length;
  await press("Replay");
  await textOf(trace(page).locator("ins").last()).toContain("new footer");
  expect(await trace(page).locator("del").last().innerText()).toContain("old footer");
  expect(app.model.requests).toHaveLength(asked);
});

test("without --dev the trace says how to get one", async () => {
  const page = await open(await serve(assistant("a", { hooks: sending(`ctx.Send("hi")`) })));

  await send(page, "hi");
  await textOf(trace(page)).toContain("serve --dev");
});

test("the theme follows the system until one is chosen, and the choice outlasts a reload", async () => {
  const page = await open(await serve(assistant("a", { prompt: "P" })), { colorScheme: "dark" });
  const isWhite = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor === "rgb(255, 255, 255)");

  expect(await isWhite()).toBe(false);
  await page.getByRole("button", { name: "Switch between light and dark" }).click();
  await page.reload();
  expect(await isWhite()).toBe(true);
});
