import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { type App, assistant, gate, say, serve } from "./support";

const DEV = { args: ["--dev"] };
const saying = (id: string, text: string) =>
  assistant(id, { hooks: `const Create = (ctx) => void ctx.Send("${text}");` });

async function answer(app: App, id: string): Promise<string | number> {
  const reply = await app.ask(id);
  return reply.status === 200 ? reply.text : reply.status;
}

test("--dev follows saves, new assistants and removed ones", async () => {
  const app = await serve(saying("a", "one"), DEV);
  app.write(saying("a", "two"));
  await expect.poll(() => answer(app, "a")).toBe("two");
  app.write(saying("team.b", "new"));
  await expect.poll(() => answer(app, "team.b")).toBe("new");
  rmSync(app.path("assistants/a"), { recursive: true });
  await expect.poll(() => answer(app, "a")).toBe(404);
});

test("--dev follows .env, and an import from a folder that is new", async () => {
  const app = await serve([assistant("a", { prompt: "$ENV.TEA" }), { ".env": "TEA=green" }], DEV);
  app.write({ ".env": "TEA=black" });
  await expect.poll(() => app.ask("a").then(() => app.model.texts()[0])).toBe("black");

  const hooks = 'import { word } from "../../../lib/word";\nconst Create = (ctx) => void ctx.Send(word);';
  app.write(assistant("b", { hooks }));
  for (const word of ["one", "two"]) {
    app.write({ "lib/word.ts": `export const word = "${word}";` });
    await expect.poll(() => answer(app, "b")).toBe(word);
  }
});

test("a broken save keeps the last good version and shows the error", async () => {
  const app = await serve(saying("a", "one"), DEV);
  app.write(assistant("a", { hooks: "\nfunction Create( {" }));
  await app.logged("a/src/index.ts:2");
  app.write({ "agent/agent.yml": "limits:\n\tdepth: 2\n" });
  await app.logged("agent/agent.yml:2");
  expect(await answer(app, "a")).toBe("one");

  app.write([saying("a", "mended"), { "agent/agent.yml": {} }]);
  await expect.poll(() => answer(app, "a")).toBe("mended");
});

test("a run in flight finishes on the version it began with", async () => {
  const signing = (name: string) => assistant("a", { prompt: "P", hooks: `const Next = () => ({ data: "${name}" });` });
  const later = gate();
  const app = await serve(signing("old"), { ...DEV, replies: [say("Tea", later)] });
  const running = await app.begin("a");
  app.write(signing("new"));
  await expect.poll(async () => (await app.ask("a")).next).toBe("new");
  later.open();
  expect((await running.finish()).next).toBe("old");
});

test("without --dev, only SIGHUP reloads", async () => {
  const app = await serve(saying("a", "one"));
  app.write(saying("a", "two"));
  expect(await answer(app, "a")).toBe("one");
  app.server.process.kill("SIGHUP");
  await app.logged("reloaded");
  expect(await answer(app, "a")).toBe("two");
});
