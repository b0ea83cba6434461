// Keeps the table in docs/packages.md true: each package there runs in a hook, within the default limits.
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { CASES } from "./packages/cases";
import { App, assistant, delta, finish, REPOSITORY, sharedStub, sse } from "./support";

const FOLDER = join(REPOSITORY, "tests/packages");

const ANTHROPIC_EVENTS = [
  { type: "message_start", message: { role: "assistant", content: [], usage: {} } },
  { type: "content_block_start", index: 0, content_block: { type: "text", text: "" } },
  ...["Black", " tea"].map((text) => ({ type: "content_block_delta", index: 0, delta: { type: "text_delta", text } })),
  { type: "content_block_stop", index: 0 },
  { type: "message_stop" },
];

const STREAMS: Record<string, string[]> = {
  openai: [delta({ content: "Green " }), delta({ content: "茶" }), finish()],
  anthropic: ANTHROPIC_EVENTS.map((event) => sse(event, event.type)),
};

const api = await sharedStub(({ path, body }, response) => {
  const events = STREAMS[path.split("/")[1]];
  if (!events) return { ok: true, path, body };
  response.writeHead(200, { "content-type": "text/event-stream" });
  for (const event of events) response.write(event);
  return void response.end();
});

const idOf = (name: string) => name.replace(/\W/g, "");
const app = new App();

beforeAll(async () => {
  const assistants = Object.entries(CASES).map(([name, [imports, body]]) =>
    assistant(idOf(name), {
      hooks: `${imports}
        async function work(api) { ${body} }
        export const Next = async () => ({ data: [await work("${api.url}")] });`,
      package: { permissions: { net: [api.host] } },
    }),
  );
  await app.create(assistants);
  // Imports cannot follow a link out of the app.
  cpSync(join(FOLDER, "node_modules"), app.path("node_modules"), {
    recursive: true,
    filter: (path) => !/\.(map|d\.[cm]?ts)$/.test(path),
  });
  await app.start();
}, 300_000);
afterAll(() => app.remove());

test.each(Object.entries(CASES))("%s works, and again once it is loaded", async (name, [, , expected]) => {
  for (const _ of [1, 2]) expect((await app.ask(idOf(name))).next).toEqual([expected]);
});

test("the manual lists exactly these, with their versions", () => {
  const { dependencies } = JSON.parse(readFileSync(join(FOLDER, "package.json"), "utf8"));
  const manual = readFileSync(join(REPOSITORY, "docs/packages.md"), "utf8");
  const table = manual.slice(manual.indexOf("## What is tested")).split("\n## ")[0];
  const listed = [...table.matchAll(/`([@\w/.-]+)` (\d+\.\d+)/g)].map(([, name, version]) => `${name} ${version}`);
  const tested = Object.keys(CASES).map((name) => `${name} ${dependencies[name].replace(/\.\d+$/, "")}`);
  expect(listed.sort()).toEqual(tested.sort());
});
