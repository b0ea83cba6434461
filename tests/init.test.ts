import { join } from "node:path";
import { expect, test } from "vitest";
import { Child, callTool, REPOSITORY, scratch } from "./support";

async function fresh() {
  const app = await scratch({}, { bare: true, env: { MODEL: undefined, OPENAI_BASE_URL: undefined } });
  expect((await app.cli(["init"])).code).toBe(0);
  return app;
}

test("a new app answers, checks and passes its test with no key", async () => {
  const app = await fresh();
  expect((await app.cli(["run", "hello", "Hi"])).stdout).toBe("Hello! You said: Hi\n");
  expect((await app.cli(["check"])).stdout).toContain("0 errors");
  expect((await app.cli(["test"])).code).toBe(0);
  expect(app.read(".gitignore")).toMatch(/^\.env$/m);
});

test("its greeter repeats the text of a message that has an attachment", async () => {
  const app = await fresh();
  await app.start();
  const content = [
    { type: "text", text: "Look" },
    { type: "image_url", image_url: { url: "data:image/png;base64,AAAA" } },
  ];
  expect((await app.ask("hello", [{ role: "user", content }])).text).toBe("Hello! You said: Look [image_url]");
});

test("its model assistant says what to set, and works once that is set", async () => {
  const app = await fresh();
  expect((await app.cli(["run", "chat", "Hi"])).stderr).toContain("set MODEL");
  app.write({ ".env": `${app.read(".env.example")}MODEL=openai/any\nOPENAI_BASE_URL=${app.model.url}\n` });
  expect((await app.cli(["run", "chat", "Hi"])).stdout).toBe("ok\n");
});

test("its tool is run for the model", async () => {
  const app = await fresh();
  app.write({ ".env": `MODEL=openai/any\nOPENAI_BASE_URL=${app.model.url}\n` });
  app.model.script(callTool("roll", { count: 2 }));
  await app.cli(["run", "dice", "Roll two"]);
  expect(app.model.texts(-1, "tool")).toEqual([expect.stringMatching(/^\[[1-6],[1-6]\]$/)]);
});

test("it type-checks with nothing installed", async () => {
  const app = await fresh();
  app.write({
    "scripts/more.ts": `import { Agent } from "@thenajs/core"; import { z } from "zod";
      @Agent({ prompt: "./a.md" }) export class A { text: string = z.string().parse(""); }`,
  });
  const tsc = await new Child(join(REPOSITORY, "node_modules/.bin/tsc"), ["-p", app.root], {}).finish();
  expect([tsc.stdout, tsc.code]).toEqual(["", 0]);
});

test("no file is overwritten", async () => {
  const app = await scratch({ "deep/app/tsconfig.json": "mine" }, { bare: true });
  const { code, stdout } = await app.cli(["init", "deep/app"]);
  expect([code, app.read("deep/app/tsconfig.json")]).toEqual([0, "mine"]);
  expect(stdout).toContain("Kept tsconfig.json");
  expect(app.read("deep/app/assistants/hello/package.yao")).toContain("Hello");
});

test("a folder that cannot be made is named", async () => {
  const { code, stderr } = await (await scratch({ taken: "" })).cli(["init", "taken"]);
  expect(stderr).toContain("cannot write taken/");
  expect(code).toBe(1);
});

test.each([
  ["package", "permissions"],
  ["connector", "options"],
  ["mcp", "transport"],
  ["agent", "auth"],
])("the %s schema is printed, and is the one that a new app has", async (name, key) => {
  const app = await fresh();
  const { stdout } = await app.cli(["schema", name]);
  expect(JSON.parse(stdout).properties).toHaveProperty(key);
  expect(app.read(`schemas/${name}.schema.json`)).toBe(stdout);
});
