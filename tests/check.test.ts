import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { assistant, connector, type Files, REPOSITORY, scratch } from "./support";

/** Runs `check`, and gives each problem's heading. */
async function check(...files: Files[]) {
  const app = await scratch(files);
  const exit = await app.cli(["check"]);
  const problems = exit.stdout.match(/\S+:\d+:\d+: (error|warning): .*/g) ?? [];
  return { ...exit, app, problems: problems.map((problem) => problem.replace(/^assistants\//, "")) };
}

const startingWith = (...starts: string[]) => starts.map((start) => expect.stringContaining(start));

test("a sound app passes, and no store is made", async () => {
  const { app, code, stdout } = await check(assistant("a", { prompt: "P" }));
  expect([code, stdout]).toEqual([0, "0 errors, 0 warnings; 1 assistant\n"]);
  expect(existsSync(app.path(".yao-agent"))).toBe(false);
});

test("this repository's examples pass", async () => {
  const { code, stdout } = await (await scratch()).cli(["check", "--app", REPOSITORY]);
  expect(code, stdout).toBe(0);
});

test("every problem is found in one pass, and shown with its line", async () => {
  const { code, stdout, problems } = await check(
    { "agent/agent.yml": "limits:\n  cpu_ms: -1\n  depth: deep\n" },
    { "assistants/a/package.yao": '{ "name": "é", "connector": "mok",\n  "mcp": { "servers": ["crm"] } }' },
    { "assistants/b/package.yao": "{ “name”: 1 }", "assistants/b/prompts.yml": "- role: system\n\tcontent: x\n" },
    { "assistants/b/src/index.ts": "\n\nexport function Create( {" },
    assistant("c", { files: { "src/a_test.ts": "import './gone';", "prompts.yml": Buffer.from("- café", "latin1") } }),
  );
  expect(problems).toEqual(
    startingWith(
      "agent/agent.yml:2:3: error: `limits.cpu_ms`: expected a whole number, 0 or more, found a negative number",
      "agent/agent.yml:3:3: error: `limits.depth`",
      'a/package.yao:1:16: error: unknown connector "mok" (known: mock); did you mean "mock"?',
      'a/package.yao:2:24: error: unknown MCP server "crm"',
      "curly quote",
      "indent with spaces",
      "b/src/index.ts:3:26: error: syntax error",
      "c/prompts.yml:1:6: error: this file's encoding is neither UTF-8 nor UTF-16",
      'c/src/a_test.ts:1:8: error: cannot find "./gone"',
    ),
  );
  expect(stdout).toMatch(/3 │ export function Create\( \{/);
  expect(code).toBe(1);
});

test("slips that do not stop a run are warnings, and pass", async () => {
  const { code, problems } = await check(
    {
      "agent/agent.yml": "auth:\n  keys:\n    - { key: $ENV.SHOP_KEY, user_id: 1001 }\nuses:\n  vision: eyes\n",
      "assistants/a/package.yao":
        '{\n"name": "A",\n"conector": "x",\n"options": { "temprature": 1 },\n"tags": "x",\n"kb": ["k"]\n}',
      "assistants/a/prompts.yaml": "",
      "assistants/a/sandbox.yao": "{}",
      "assistants/a/src/index.ts": "\nexport function create() {}",
      "assistants/lonely/prompts.yml": "",
    },
    assistant("b", { files: { "prompts.yml": "- role: system\n  content: |\n    Hello\n    from $ENV.CITY" } }),
  );
  expect(problems).toEqual(
    startingWith(
      "agent/agent.yml:3:9: warning: the variable SHOP_KEY is not set",
      'agent/agent.yml:5:3: warning: unknown assistant "eyes"',
      'a/package.yao:3:1: warning: unknown key "conector"; did you mean "connector"?',
      'a/package.yao:4:14: warning: unknown key "temprature"; did you mean "temperature"?',
      "a/package.yao:5:1: warning: `tags`: expected a list, found a string; it is ignored",
      "a/package.yao:6:1: warning: yao-agent does not have Yao's knowledge bases",
      "a/prompts.yaml:1:1: warning: this file is not read; should it be prompts.yml?",
      "a/sandbox.yao:1:1: warning: yao-agent does not have Yao's sandboxes",
      'a/src/index.ts:2:17: warning: "create" is not a hook, and nothing calls it; did you mean "Create"?',
      "b/prompts.yml:4:10: warning: the variable CITY is not set",
      "lonely/prompts.yml:1:1: warning: assistants/lonely has no package.yao",
    ),
  );
  expect(code).toBe(0);
});

test("names and grants that hooks spell out are checked", async () => {
  const hooks = `import { readFile, writeFile } from "node:fs/promises";
    export async function Create(ctx) {
      await fetch(\`https://api.example/v1/\${ctx.chat_id}\`);
      await fetch("https://eu.granted.example:8443/" + process.env.REGION + process.env.TOKEN);
      await writeFile("out.txt", await readFile("data/in.txt"));
      try { ctx.agent.Call("helpr", []); } catch {}
      Process("scripts.crm.find", { connector: "usb" });
      return { connector: "big", prompt_preset: "terse",
        mcp_servers: [{ server_id: "crm" }],
        delegate: { agent_id: "nobody" } };
    }`;
  const permissions = { net: ["*.granted.example:8443"], env: ["REGION"], read: ["./data"] };
  const { problems } = await check(assistant("a", { hooks, package: { permissions } }), assistant("helper"), {
    "scripts/crm.ts": "function Find() {}",
  });
  expect(problems).toEqual(
    startingWith(
      ':3:13: error: no net access to "api.example"',
      ':4:77: error: no env access to "TOKEN"',
      ':5:13: error: this needs a grant: add "permissions": { "write"',
      ':6:28: warning: unknown assistant "helpr"; did you mean "helper"?',
      'scripts/crm.ts has no function "find"; did you mean "Find"?',
      ':8:27: error: unknown connector "big"',
      ':8:49: error: unknown prompt preset "terse"',
      ':9:36: error: unknown MCP server "crm"',
      ':10:31: error: unknown assistant "nobody"',
    ),
  );
});

test("class agents are checked, by reading them and by loading them", async () => {
  const agent = (config: string, body = "") =>
    `import { Agent } from "@thenajs/core";\nimport { ShellTool } from "@thenajs/tools";\n@Agent({ ${config} })\nexport class A {\n${body}\n}`;
  const files = { "src/p.md": "P" };
  const { problems } = await check(
    assistant("a", { hooks: agent('prompt: "./p.md"', "beforeTools() {}"), files }),
    assistant("b", { hooks: agent('prompt: "./gone.md"') }),
    assistant("c", { hooks: agent('prompt: "./p.md", tools: [ShellTool]'), files }),
  );
  expect(problems).toEqual([
    expect.stringMatching(/^a\/src\/index\.ts:5:1: error: "beforeTools".*"beforeTool"/),
    expect.stringMatching(/^b\/src\/index\.ts:3:\d+: error: .*gone\.md/),
    expect.stringMatching(/^c\/src\/index\.ts:3:36: error: .*"run"/),
  ]);
});

test("one wrong value does not hide the next", async () => {
  const wrong = { mcp: { servers: [5] }, uses: 3, internal: "yes" };
  const { problems } = await check(assistant("a", { package: wrong }));
  expect(problems).toEqual(startingWith("error: `mcp.servers.0`", "error: `uses`", "error: `internal`"));
});

test("MCP files and their mappings are checked", async () => {
  const { problems } = await check({
    "mcps/bare.mcp.yao": { transport: "stdio" },
    "mcps/old.mcp.yao": { transport: "sse", url: "http://127.0.0.1/sse" },
    "mcps/own.mcp.yao": { transport: "process", tools: { find: "scripts.crm.Find", wipe: "scripts.crm.Wipe" } },
    "mcps/mapping/own/schemes/find.in.yao": { properties: { id: { type: "text" } } },
  });
  expect(problems).toEqual(
    startingWith(
      "mcps/bare.mcp.yao:2:3: error: this transport needs `command`",
      "mcps/mapping/own/schemes/find.in.yao:4:7: error: invalid JSON Schema",
      'mcps/old.mcp.yao:2:3: error: the "sse" transport is not supported; use "transport": "http"',
      "mcps/own.mcp.yao:5:5: error: this needs the file mcps/mapping/own/schemes/wipe.in.yao",
    ),
  );
});

test("what came along with pasted text is named", async () => {
  const { problems } = await check(
    { "agent/agent.yml": "system:\u00a0\n  default:\u00a0mock\n", "assistants/a/package.yao": "```json\n{}\n```" },
    assistant("b", { files: { "prompts.yml": "- role:\u00a0system\n  content: x" } }),
    assistant("c", { files: { "prompts.yml": "- role: SYSTEM" } }),
  );
  expect(problems).toEqual(startingWith("no-break", "Markdown fence", "no-break", 'did you mean "system"'));
});

test("no key is shown", async () => {
  const { stdout, stderr, problems } = await check(connector("odd", { key: 987654321 }), {
    ".env": 'KEY="sk-987654321',
    "agent/agent.yml": "auth:\n  keys:\n    - { key: sk-987654321, userid: u }",
    "connectors/line.conn.yao":
      '{"type": "openai", "options": {"key": "sk-987654321", "model": "m", "host": "nowhere"}}',
  });
  expect(problems).toHaveLength(5);
  expect(stdout + stderr).not.toContain("987654321");
});

test("nor is a key that stands under another name, or under none", async () => {
  const { stdout, problems } = await check({
    "agent/agent.yml": "auth:\n  keys:\n    - sk-987654321",
    "connectors/url.conn.yao": '{"type": "openai", "options": {"model": "m", "host": "htp://me:987654321@llm"}}',
    "mcps/pasted.mcp.yao": '{"cwd": ".", "url": "$ENV.URL", "headers": {"Authorization": "Bearer 987654321"}}',
    "mcps/child.mcp.yao": '{"transport": "stdio", "arguments": ["--pat=987654321"], "env": {"DSN": "a:987654321"}}',
  });
  expect(problems).toHaveLength(5);
  expect(stdout).not.toContain("987654321");
  expect(stdout).toContain('"url": "$ENV.URL", "headers": {"Authorization": "Bearer *********"}');
});

test.each([
  "auht:\n  jwt: { secret: $ENV.SECRET }",
  "auth:\njwt: { secret: $ENV.SECRET }",
  "auth:\nkeys: [{ key: $ENV.KEY, user_id: ann }]",
  "store:\n  max_size: 5\n  auth:\n    keys: [{ key: $ENV.KEY, user_id: ann }]",
])("an auth block that would be passed over keeps the app from starting: %j", async (settings) => {
  const { code, stdout } = await check({ "agent/agent.yml": settings });
  expect([code, stdout]).toEqual([1, expect.stringMatching(/error: unknown key.*the app cannot start/s)]);
});

test.each(["x-shared:\n  jwt: &j { secret: $ENV.SECRET }\nauth:\n  jwt: *j", "store: { keys: 3 }"])(
  "an unknown key that leaves no auth block unread is only a warning: %j",
  async (settings) => {
    const { code, stdout } = await check({ "agent/agent.yml": settings, ".env": `SECRET=${"s".repeat(40)}` });
    expect([code, stdout]).toEqual([0, expect.stringContaining("warning: unknown key")]);
  },
);

test("ordinary words in a line of settings are shown", async () => {
  const { stdout } = await check({ "agent/agent.yml": "stroe: {} # conversations, not sk-987654321" });
  expect(stdout).toContain("stroe: {} # conversations, not ************");
});

test("empty values and numbers in quotes, as files written for Yao have them, are read", async () => {
  const options = { temperature: "0.5", top_p: " .9", max_tokens: "64", seed: "-3", user: "7", stop: "1" };
  const empty = { prompts: "", prompt_presets: [], uses: "", tags: "" };
  const { app, stdout } = await check(assistant("a", { prompt: "P", package: { ...empty, options } }));
  expect(stdout).toContain("0 errors, 0 warnings");
  await app.cli(["run", "a", "hi"]);
  const sent = { temperature: 0.5, top_p: 0.9, max_tokens: 64, seed: -3, user: "7", stop: "1" };
  expect(app.model.requests).toMatchObject([sent]);
});

test("an option that is no number, and a tools.yao, are warned of", async () => {
  const options = { temperature: "NaN", max_tokens: "1.5" };
  const { code, problems } = await check(assistant("a", { package: { options }, files: { "tools.yao": [] } }));
  expect(problems).toEqual(startingWith("`options.temperature`", "`options.max_tokens`", "a/tools.yao:1:1: warning"));
  expect([code, problems[2]]).toEqual([0, expect.stringMatching(/mcps\/.*options\.tools/)]);
});
