import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { marked } from "marked";
import { describe, expect, test } from "vitest";
import { type App, assistant, Child, type Env, type Files, REPOSITORY, scratch, serve } from "./support";
import { Declarations } from "./support/declarations";

const declarations = new Declarations();

async function succeeds(program: string, args: string[], cwd: string, env?: Env): Promise<string> {
  const { code, stdout, output } = await new Child(program, args, { cwd, env }).finish();
  expect(code, output).toBe(0);
  return stdout;
}

function tsc(project: App, ...args: string[]): Promise<string> {
  return succeeds(process.execPath, [join(REPOSITORY, "node_modules/typescript/bin/tsc"), ...args], project.root);
}

test("the embedded libraries are those of package.json and Cargo.lock", async () => {
  await succeeds(process.execPath, ["scripts/vendor.mjs", "--check"], REPOSITORY, process.env);
});

test("every type and member has a doc comment", () => {
  expect(declarations.undocumented()).toEqual([]);
});

/** An empty project with the packed package, set up as that package's README says. */
async function projectWithPackage(): Promise<App> {
  const [settings = ""] = samples("runtime-js/README.md", "jsonc");
  const project = await scratch({ "package.json": { private: true }, "tsconfig.json": settings }, { bare: true });
  const packed = await succeeds("npm", ["pack", "--json", join(REPOSITORY, "runtime-js")], project.root);
  const [{ filename, files }] = JSON.parse(packed);
  expect(files.filter(({ path }: { path: string }) => !/(\.d\.ts|package\.json|README\.md)$/.test(path))).toEqual([]);
  await succeeds("npm", ["install", "--offline", "--no-audit", `./${filename}`], project.root);
  return project;
}

function samples(page: string, language: string): string[] {
  const blocks = marked.lexer(readFileSync(join(REPOSITORY, page), "utf8"));
  return blocks.flatMap((block) => (block.type === "code" && block.lang === language ? [block.text] : []));
}

/** The manual's TypeScript that is a whole file: it exports something, and needs no file or package that is not shown. */
function wholeSamples(): Files {
  // The tutorial's blocks add up to one file, which its own test checks.
  const manual = readdirSync(join(REPOSITORY, "docs")).filter((name) => name.endsWith(".md") && name !== "tutorial.md");
  const whole = ["README.md", "runtime-js/README.md", ...manual.map((name) => `docs/${name}`)].flatMap((page) =>
    samples(page, "ts")
      .map((text, index) => [`samples/${page}.${index + 1}.ts`, text] as const)
      .filter(([, text]) => /^export /m.test(text) && !/ from "(?!@yao\/runtime"|zod")/.test(text)),
  );
  expect(whole.length).toBeGreaterThan(10);
  return Object.fromEntries(whole);
}

describe("the packed package, installed in an empty project", () => {
  test("passes ordinary hooks under the compiler's defaults, which bring the DOM's globals", async () => {
    const project = await projectWithPackage();
    cpSync(join(REPOSITORY, "tests/fixtures/types"), project.root, { recursive: true });

    await tsc(project, "--strict", "--noEmit", "hooks.ts", "globals.ts", "crypto.ts");
  });

  test.each(["the binary's", "the project's own"])("passes every example, with %s zod", async (zod) => {
    const project = await projectWithPackage();
    const folders = ["agent", "assistants", "deploy/app", "crates/cli/template/assistants", "crates/app/builtin"];
    for (const folder of [...folders, "tests/fixtures/types"]) {
      cpSync(join(REPOSITORY, folder), project.path(folder), { recursive: true, verbatimSymlinks: true });
    }
    project.write(wholeSamples());
    if (zod === "the project's own") {
      cpSync(join(REPOSITORY, "node_modules/zod"), project.path("node_modules/zod"), { recursive: true });
      project.write({ "tsconfig.json": project.read("tsconfig.json").replace(', "@yao/runtime/zod"', "") });
    }

    const checked = await tsc(project, "--listFiles");
    expect(checked).toContain("assistants/weather/src/index.ts");
    expect(checked.includes("vendor/zod.d.ts")).toBe(zod === "the binary's");
  });
});

describe("the types agree with the binary", () => {
  test("on the fields of everything that crosses between a hook and the host", async () => {
    const { $defs } = JSON.parse((await (await scratch()).cli(["schema", "hooks"])).stdout);
    const typeNames = {
      CreateResult: "agent.CreateResult",
      NextResult: "agent.NextResult",
      Response: "agent.Response",
      RunOptions: "agent.Options",
      Chunk: "agent.Chunk",
      Identity: "agent.Authorized",
      Client: "agent.Client",
      Sampling: "agent.Sampling",
    };
    const differences = Object.entries(typeNames).flatMap(([rust, name]) =>
      declarations.differences(declarations.type(name), $defs[rust], $defs, name),
    );
    expect(differences).toEqual([]);
  });

  /** Every name that an object answers to, its prototypes' included. */
  const MEMBERS = `
    function members(object: any): string[] {
      if (object === null || object === Object.prototype) return [];
      return [...Object.getOwnPropertyNames(object), ...members(Object.getPrototypeOf(object))];
    }`;
  /** There only to throw an error that names them, or for the language's own use. */
  const UNTYPED = /^(DB|GenerateImage|FS|Store|Query|Eval|VectorStore|constructor|default|__esModule)$/;
  const sorted = (names: string[]) => [...new Set(names)].filter((name) => !UNTYPED.test(name)).sort();

  test("on the members of a function hook's ctx and payload", async () => {
    const paths = ["memory", "memory.user", "memory.context", "agent", "llm", "mcp", "search", "trace"];
    const hooks = `${MEMBERS}
      export function Next(ctx: any, payload: any) {
        const objects = [ctx, payload, ctx.trace.Add({}), ctx.trace.CreateSpace(), ${paths.map((path) => `ctx.${path}`)}];
        return { data: objects.map(members) };
      }`;
    const app = await serve(assistant("a", { hooks }));

    const declared = [
      ...["Context", "Payload", "TraceNode", "TraceSpace"].map((name) => declarations.members(`agent.${name}`)),
      ...paths.map((path) => declarations.members("agent.Context", ...path.split("."))),
    ];
    expect((await app.ask("a")).next.map(sorted)).toEqual(declared.map(sorted));
  });

  test("on the members of a class agent's ctx and this", async () => {
    const hooks = `import { Agent } from "@yao/runtime"; ${MEMBERS}
      @Agent({ prompt: "./a.md" })
      export class A {
        run(_: string, ctx: any) { return JSON.stringify([ctx, ctx.state, this].map(members)); }
      }`;
    const app = await serve(assistant("a", { hooks, files: { "src/a.md": "P" } }));

    const [ctx, state, self] = JSON.parse((await app.ask("a")).text);
    const setByLaterTurns = ["output", "turn", "loop", "budget"];
    expect(sorted([...ctx, ...setByLaterTurns])).toEqual(sorted(declarations.members("AgentContext")));
    expect(sorted(state)).toEqual(sorted(declarations.members("AgentState")));
    expect(sorted(self)).toEqual(sorted([...declarations.members("AgentBase"), "run"]));
  });

  test("on what @yao/runtime exports", async () => {
    const hooks = `import * as runtime from "@yao/runtime";
      export const Next = () => ({ data: Object.keys(runtime) });`;
    const app = await serve(assistant("a", { hooks }));

    expect(sorted((await app.ask("a")).next)).toEqual(sorted(declarations.values()));
  });
});
