import { cpSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { type App, assistant, Child, type Env, REPOSITORY, scratch, serve } from "./support";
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

test("the packed package installs in an empty project, where ordinary hooks pass tsc --strict", async () => {
  const project = await scratch({ "package.json": { private: true } }, { bare: true });
  const packed = await succeeds("npm", ["pack", "--json", join(REPOSITORY, "runtime-js")], project.root);
  const [{ filename, files }] = JSON.parse(packed);
  expect(files.filter(({ path }: { path: string }) => /^(src|vendor)\//.test(path))).toEqual([]);
  await succeeds("npm", ["install", "--offline", "--no-audit", `./${filename}`], project.root);
  cpSync(join(REPOSITORY, "tests/fixtures/types"), project.root, { recursive: true });
  cpSync(join(REPOSITORY, "runtime-js/vendor/zod.d.ts"), project.path("zod.d.ts"));

  const strict = ["--strict", "--noEmit"];
  // With the compiler's defaults, which bring the DOM's globals.
  await tsc(project, ...strict, "hooks.ts", "globals.ts", "crypto.ts");
  // As the package's README sets it up.
  const settings = "--target es2023 --lib es2023 --module preserve --types @yao/runtime --experimentalDecorators";
  await tsc(
    project,
    ...strict,
    ...settings.split(" "),
    "hooks.ts",
    "globals.ts",
    "crypto.ts",
    "classes.ts",
    "tools.ts",
    "zod.d.ts",
  );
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
