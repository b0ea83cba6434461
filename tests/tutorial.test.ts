// Follows docs/tutorial.md: writes its files, makes its edits, runs its commands and compares what they print.
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { marked, type Tokens } from "marked";
import { expect, onTestFinished, test } from "vitest";
import { type App, BINARY, Child, callTool, type Env, REPOSITORY, say, scratch, textOf } from "./support";

const [STEPS = "", WITH_NO_MODEL = ""] = readFileSync(join(REPOSITORY, "docs/tutorial.md"), "utf8").split(
  "## With no model",
);
const ADDRESS = "http://127.0.0.1:5099";
const HOOKS = "tea-shop/assistants/shop/src/index.ts";

const blocks = (page: string) => marked.lexer(page).filter((block): block is Tokens.Code => block.type === "code");

/** Matches the lines that the page shows, in which `…` stands for anything. */
function shown(lines: string[]): RegExp {
  const literally = (text: string) => text.replace(/[^\w\s]/g, "\\$&");
  const pieces = lines.join("\n").split(/\n?…\n?/);
  return new RegExp(pieces.map(literally).join(".*"), "s");
}

class Reader {
  readonly #env: Env;
  #address = "";

  constructor(readonly app: App) {
    mkdirSync(app.path("bin"));
    symlinkSync(BINARY, app.path("bin/yao-agent"));
    this.#env = { PATH: `${app.path("bin")}:${process.env.PATH}`, OPENAI_BASE_URL: app.model.url, YAO_AGENT_PORT: "0" };
  }

  async follow({ lang, text }: Tokens.Code): Promise<void> {
    if (lang === "sh") await (text.includes("serve") ? this.#serve(text) : this.#setUp(text));
    else if (lang === "console") for (const exchange of text.split(/^\$ /m).slice(1)) await this.#type(exchange);
    else if (lang === "diff") this.#edit(text);
    else this.#write(text);
  }

  #start(program: string, args: string[], folder = "tea-shop"): Child {
    const child = new Child(program, args, { cwd: this.app.path(folder), env: this.#env });
    onTestFinished(async () => void (await child.stop()));
    return child;
  }

  async #setUp(script: string): Promise<void> {
    const { code, output } = await this.#start("sh", ["-ec", script], ".").finish();
    expect(code, output).toBe(0);
  }

  async #serve(command: string): Promise<void> {
    [this.#address] = await this.#start("sh", ["-c", `exec ${command}`]).printed(/http:\/\/127\.0\.0\.1:\d+(?=\D)/);
  }

  async #type(exchange: string): Promise<void> {
    const [command = "", ...lines] = exchange.trim().replace(ADDRESS, this.#address).split("\n");
    const answer = lines.join("\n").match(/`no <reason>`: (.+)/)?.[1];
    // Only a terminal is asked for an approval. It comes from util-linux's `script`.
    const child = answer ? this.#start("script", ["-qec", command, "/dev/null"]) : this.#start("sh", ["-c", command]);
    if (answer) await child.printed(/`no <reason>`: /).then(() => child.process.stdin.write(`${answer}\n`));

    const { code, output } = await child.exited;
    expect(code, output).toBe(0);
    expect(output.replaceAll("\r", "").replace(/^\S+ +INFO .*\n/gm, ""), command).toMatch(shown(lines));
  }

  #edit(diff: string): void {
    const [before = "", after = ""] = diff.split("\n").map((line) => line.slice(1));
    expect(this.app.read(HOOKS)).toContain(before);
    this.app.write({ [HOOKS]: this.app.read(HOOKS).replace(before, after) });
  }

  #write(text: string): void {
    const [, adds, name] = text.match(/^(?:\/\/|#) (Add to )?(\S+)\n/) ?? [];
    if (!name) throw new Error(`this block names no file:\n${text}`);
    const path = `tea-shop/${name}`;
    this.app.write({ [path]: `${adds ? this.app.read(path) : ""}${text}\n` });
  }
}

test("the six steps", async () => {
  const app = await scratch({}, { bare: true });
  app.model.fallback = ({ messages }) => {
    const [last, text] = [messages.at(-1), textOf(messages.at(-1))];
    if (last.role === "tool")
      return say(`Order ${JSON.parse(text).number} is placed, for ${JSON.parse(text).dollars} dollars.`);
    const tins = text.match(/(\d+) tins/)?.[1];
    return tins ? callTool("order", { tea: "sencha", tins: +tins }) : say("Assam is a good strong start to the day.");
  };
  const reader = new Reader(app);
  for (const block of blocks(STEPS)) await reader.follow(block);

  // One question and two orders. The hook's answers, the replays and the saved test asked nothing.
  expect(app.model.requests).toHaveLength(5);
  const tsc = [join(REPOSITORY, "node_modules/typescript/bin/tsc"), "-p", app.path("tea-shop")];
  expect(await new Child(process.execPath, tsc).finish()).toMatchObject({ code: 0, output: "" });
});

test("with no model", async () => {
  const app = await scratch({}, { bare: true });
  const files = blocks(STEPS.slice(0, STEPS.indexOf("## 5."))).filter(
    ({ lang }) => lang !== "console" && lang !== "ini",
  );
  const reader = new Reader(app);
  for (const block of [...files, ...blocks(WITH_NO_MODEL)]) await reader.follow(block);

  expect(app.model.requests).toEqual([]);
});
