import { existsSync } from "node:fs";
import { describe, expect, onTestFinished, test } from "vitest";
import { assistant, BINARY, Child, gate, say, scratch, serve, think, UNPRICED_USAGE } from "./support";

const ECHO = assistant("echo", {
  hooks: 'export function Create(ctx, messages) { ctx.Send("You said: " + messages.at(-1).content); }',
  package: { description: "Repeats you" },
});
const CHAT = assistant("chat", { prompt: "Be kind." });

describe("run", () => {
  test("prints the answer, from any folder of the app, and makes no store", async () => {
    const app = await scratch(ECHO);
    const exit = await app.cli(["run", "echo", "hi"], { cwd: "assistants/echo/src" });
    expect([exit.code, exit.stdout]).toEqual([0, "You said: hi\n"]);
    expect(existsSync(app.path(".yao-agent"))).toBe(false);
  });

  test("reads the message from stdin", async () => {
    const app = await scratch(ECHO);
    expect((await app.cli(["run", "echo"], { stdin: "two\nlines\n" })).stdout).toBe("You said: two\nlines\n");
    expect((await app.cli(["run", "echo"], { stdin: "\n" })).code).toBe(2);
  });

  test("--json prints one document", async () => {
    const graded = assistant("graded", { prompt: "Be kind.", hooks: "const Next = () => ({ data: [5] });" });
    const app = await scratch(graded, { replies: [think("Hm", say("Tea"))] });
    expect(JSON.parse((await app.cli(["run", "graded", "hi", "--json"])).stdout)).toEqual({
      request_id: expect.any(String),
      chat_id: expect.any(String),
      text: "Tea",
      reasoning: "Hm",
      next: [5],
      usage: UNPRICED_USAGE,
    });
  });

  test("prints Next's data when there is no text", async () => {
    const app = await scratch(assistant("data", { hooks: "const Next = () => ({ data: { tins: 3 } });" }));
    expect(JSON.parse((await app.cli(["run", "data", "hi"])).stdout)).toEqual({ tins: 3 });
  });

  test("--chat goes on from one command to the next", async () => {
    const app = await scratch(CHAT, { replies: [say("first")] });
    for (const message of ["one", "two"]) await app.cli(["run", "chat", message, "--chat", "c1"]);
    expect(app.model.texts()).toEqual(["Be kind.", "one", "first", "two"]);
  });

  test("a failure exits with 1, with its cause and place on stderr", async () => {
    const app = await scratch(assistant("clumsy", { hooks: '\nfunction Create() { throw new Error("spilt"); }' }));
    const plain = await app.cli(["run", "clumsy", "hi"]);
    expect([plain.code, plain.stdout]).toEqual([1, ""]);
    expect(plain.stderr).toMatch(/spilt[\s\S]*clumsy\/src\/index\.ts:2/);
    const json = await app.cli(["run", "nobody", "hi", "--json"]);
    expect([json.code, JSON.parse(json.stdout).error.code]).toEqual([1, "not_found"]);
  });

  test("an error's text cannot drive the terminal", async () => {
    const app = await scratch(assistant("a", { hooks: 'function Create() { throw new Error("spilt\\x1b[2J"); }' }));
    const { stderr } = await app.cli(["run", "a", "hi"]);
    expect(stderr).toMatch(/^error: .*spilt/m);
    expect(stderr).not.toContain("\x1b");
  });

  // The terminal comes from util-linux's `script`.
  test.runIf(process.platform === "linux")("a conversation keeps its turns, and SIGTERM ends it", async () => {
    const app = await scratch(CHAT, { replies: [say("first"), say(gate())] });
    const terminal = new Child("script", ["-qec", 'echo "pid $$."; exec "$BINARY" run chat', "/dev/null"], {
      cwd: app.root,
      env: { BINARY, MODEL_URL: app.model.url },
    });
    onTestFinished(async () => void (await terminal.stop()));
    const [, pid] = await terminal.printed(/pid (\d+)\./);
    terminal.process.stdin.write("one\ntwo\n");
    await expect.poll(() => app.model.requests).toHaveLength(2);
    expect(app.model.texts()).toEqual(["Be kind.", "one", "first", "two"]);
    process.kill(Number(pid), "SIGTERM");
    expect((await terminal.exited).code).toBe(0);
  });

  test("Ctrl-C cancels the model call", async () => {
    const app = await scratch(CHAT, { replies: [say(gate())] });
    const child = app.spawn(["run", "chat", "hi", "--json"]);
    await expect.poll(() => app.model.requests).toHaveLength(1);
    const exit = await child.stop("SIGINT");
    expect([exit.code, JSON.parse(exit.stdout).error.code]).toEqual([1, "cancelled"]);
  });
});

describe("serve", () => {
  test("prints the assistants, and a curl line that works", async () => {
    const app = await serve([CHAT, ECHO, assistant("hidden", { package: { internal: true } })]);
    const [curl] = await app.server.printed(/curl .*\n/);
    expect(app.server.stdout).toMatch(/echo +Repeats you/);
    expect(app.server.stdout).not.toContain("hidden");
    expect((await new Child("sh", ["-c", curl]).finish()).stdout).toContain("You said: Hello");
  });

  test("takes its flags from YAO_AGENT_* variables", async () => {
    const app = await scratch(ECHO);
    const env = { YAO_AGENT_APP: app.root, YAO_AGENT_PORT: "0", YAO_AGENT_DEV: "1", YAO_AGENT_STORE: app.path("a.db") };
    await app.spawn(["serve"], { env, cwd: ".." }).printed(/reloading on save/);
    expect(existsSync(app.path("a.db"))).toBe(true);
  });

  test("says so when its port is taken", async () => {
    const app = await scratch(ECHO);
    const exit = await app.cli(["serve", "--port", String(app.model.server.port)]);
    expect([exit.code, exit.stderr]).toEqual([1, expect.stringContaining(`cannot listen on ${app.model.server.host}`)]);
  });

  test("does not start with a broken agent.yml", async () => {
    const app = await scratch({ "agent/agent.yml": "limits:\n\tdepth: 2\n" });
    const exit = await app.cli(["serve", "--port", "0"]);
    expect([exit.code, exit.stderr]).toEqual([1, expect.stringContaining("agent/agent.yml:2")]);
  });
});

test.each([[[]], [["fly"]], [["run"]], [["serve", "--port", "high"]], [["serve", "--grace", "soon"]]])(
  "wrong usage %j exits with 2",
  async (args) => expect((await (await scratch()).cli(args)).code).toBe(2),
);

test("outside an app, the error says what to do", async () => {
  const app = await scratch({}, { bare: true });
  const exit = await app.cli(["run", "echo", "hi"]);
  expect([exit.code, exit.stderr]).toEqual([1, expect.stringContaining("yao-agent init")]);
  expect((await app.cli(["run", "echo", "hi", "--app", "missing"])).stderr).toContain("cannot open the app missing");
});

test("help does not show the store's password", async () => {
  const exit = await (await scratch()).cli(["serve", "--help"], {
    env: { YAO_AGENT_STORE: "postgres://a:hunter2@db" },
  });
  expect(exit.stdout).toContain("YAO_AGENT_STORE");
  expect(exit.stdout).not.toContain("hunter2");
});

test.each(["bash", "zsh", "fish"])("completions for %s know the flags", async (shell) => {
  expect((await (await scratch()).cli(["completions", shell])).stdout).toContain("no-auth");
});
