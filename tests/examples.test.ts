import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { type App, type AppOptions, approvalsOf, callTool, decide, REPOSITORY, say, scratch, stub } from "./support";

/** A copy of the app at the repository's root, without the developer's own .env. */
async function examples(options: AppOptions = {}): Promise<App> {
  const app = await scratch({}, { ...options, env: { MODEL: "mock", ...options.env } });
  for (const folder of ["agent", "assistants", "connectors", "docs"]) {
    cpSync(join(REPOSITORY, folder), app.path(folder), { recursive: true, verbatimSymlinks: true });
  }
  return app;
}

async function served(options?: AppOptions): Promise<App> {
  const app = await examples(options);
  await app.start();
  return app;
}

test("the examples have no problems, and their own tests pass with no model", async () => {
  const app = await examples();

  const checked = await app.cli(["check"]);
  expect(checked.code, checked.output).toBe(0);
  expect(checked.output).not.toMatch(/assistants\//);
  const tested = await app.cli(["test"], { env: { MODEL: undefined } });
  expect(tested.code, tested.output).toBe(0);
});

test("with nothing set up, hello answers and the others say what to set", async () => {
  const app = await served({ env: { MODEL: undefined } });

  expect((await app.ask("hello")).text).toContain("Hello!");
  expect((await app.ask("research", "The latest news?")).text).toContain("TAVILY_API_KEY");
  for (const id of ["cafe", "triage", "weather", "research", "shell", "writer", "refunds"]) {
    expect((await app.ask(id)).error, id).toMatch(/set MODEL.*\.env/);
  }
});

test("the app's own rules hold for an assistant that has none", async () => {
  const app = await served();

  expect((await app.ask("cafe", "x".repeat(20_001))).status).toBe(413);
  await app.ask("cafe", "Charge 4111 1111 1111 1111");
  expect(app.model.texts(-1, "user")).toEqual(["Charge [card]"]);
  await app.logged("completed for local: 15 tokens, at an unknown cost");
});

test("triage puts its classifier's rating into the prompt", async () => {
  const app = await served({ replies: [say("urgent"), say("We are on it.")] });

  expect((await app.ask("triage", "Checkout is down")).text).toMatch(/^We are on it\./);
  expect(app.model.texts(-1, "system").at(-1)).toContain("priority is urgent");
  expect((await app.ask("triage.classifier")).status).toBe(404);
});

test("refunds asks the customer about a small refund, and a manager about a large one", async () => {
  const refund = (cents: number) => callTool("agents_refunds_tools__refund", { order: "A-17", cents });
  const app = await served({ replies: [refund(900), refund(8000)] });

  const [[small], [large]] = [approvalsOf(await app.ask("refunds")), approvalsOf(await app.ask("refunds"))];
  expect([small.scope, large.scope, (await decide(app, large)).status]).toEqual([null, "refunds", 403]);
  await decide(app, small);
  expect(app.model.texts(-1, "tool")).toEqual(["Refunded 900 cents."]);
});

test("weather gives the model what the REST API answered", async () => {
  const service = await stub(({ path }) =>
    path.startsWith("/v1/search")
      ? { results: [{ name: "Oslo", country: "Norway", latitude: 59.9, longitude: 10.7 }] }
      : { daily: { precipitation_sum: [4.2] } },
  );
  const app = await examples({ replies: [callTool("forecast", { city: "Oslo" }), say("Yes.")] });
  for (const file of ["assistants/weather/package.yao", "assistants/weather/src/index.ts"]) {
    const local = app.read(file).replace(/[\w-]+\.open-meteo\.com/g, service.host);
    app.write({ [file]: local.replaceAll("https:", "http:") });
  }
  await app.start();

  expect((await app.ask("weather", "Rain in Oslo?")).text).toBe("Yes.");
  expect(JSON.parse(app.model.texts(-1, "tool")[0])).toEqual({
    place: "Oslo, Norway",
    daily: { precipitation_sum: [4.2] },
  });
});

test("research searches only for questions about the present", async () => {
  const tavily = await stub(() => ({
    results: [{ title: "News", url: "https://news.example", content: "It snowed." }],
  }));
  const app = await served({ env: { TAVILY_API_KEY: "key", TAVILY_BASE_URL: tavily.url } });

  await app.ask("research", "What is snow?");
  expect(tavily.received).toEqual([]);
  await app.ask("research", "Did it snow today?");
  expect(app.model.texts(-1, "system").at(-1)).toContain("It snowed.");
});

test("manual finds the section of our own manual that answers a question", async () => {
  const app = await served({ replies: [callTool("search_knowledge", { query: "How do I regenerate an answer?" })] });

  await app.ask("manual");
  expect(app.model.texts(-1, "tool")[0]).toMatch(/<ref id="1".*\nstorage\.md: Storage › Regenerate and edit/);
});

test("shell refuses dangerous and repeated commands, and trims long output", async () => {
  const commands = ["rm many/file-number-0", "ls many", "ls many"];
  const app = await served({ replies: [...commands.map((command) => callTool("shell", { command })), say("Done.")] });
  app.write(Object.fromEntries(Array.from({ length: 200 }, (_, index) => [`many/file-number-${index}`, ""])));

  expect((await app.ask("shell")).text).toBe("Done.");
  expect(app.model.texts(-1, "tool")).toEqual([
    expect.stringContaining("could do damage"),
    expect.stringMatching(/file-number-0\n.*more characters were cut\]$/s),
    expect.stringContaining("has already run"),
  ]);
});
