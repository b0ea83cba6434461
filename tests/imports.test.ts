import { symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { assistant, type Files, scratch, serve, serveShared } from "./support";

/** A hook that gives `value` as its data. */
const giving = (value: string, head = "") =>
  `${head}\nexport async function Next() { return { data: { value: ${value} } }; }`;

function npm(name: string, manifest: object, files: Files): Files {
  const own = Object.entries({ "package.json": { name, ...manifest }, ...files });
  return Object.fromEntries(own.map(([path, content]) => [`node_modules/${name}/${path}`, content]));
}

const SHARED: Files[] = [
  {
    "tsconfig.json": `{ "extends": "not-installed", // a note
      "compilerOptions": { "paths": { "@scripts/*": ["./missing/*", "./scripts/*"], "zod": ["./types/zod.d.ts"] }, } }`,
    "types/zod.d.ts": "export {};",
    "scripts/ids.ts": "export const id = (n: number) => 'id-' + n; export default 'default';",
    "scripts/folder/index.ts": "export * from '../ids';",
    "scripts/prices.json": { tea: 3 },
    "scripts/even.ts": "import { odd } from './odd'; export const even = (n: number): boolean => !n || odd(n - 1);",
    "scripts/odd.ts": "import { even } from './even'; export const odd = (n: number): boolean => !!n && even(n - 1);",
    "scripts/hen.ts": "import { laid } from './egg'; export function lay() { return laid; }",
    "scripts/egg.ts": "import { lay } from './hen'; export const laid = typeof lay;",
    "scripts/live.ts": "export function mood() { return 1; } export function cheer() { [mood] = [() => 2]; }",
    "scripts/cast.ts": "export function cast() { [cast as any] = [() => 3]; }",
    "scripts/told.ts": "export function told() { eval('told = () => 4'); }",
    "scripts/strict.ts": "'use strict'; export function self() { return typeof this; }",
    "scripts/shadow.ts": "const exports = 5; export function own() { return exports; }",
    "scripts/shapes.ts": "export interface Shape {}\ntype Side = 1;\nexport type { Side };\nexport const sides = 4;",
    "scripts/barrel.ts": "import { Shape, Side, sides } from './shapes'; export { Shape, Side, sides };",
    "assistants/bare/src/lib/tax.ts": "export const rate = 7;",
    "scripts/bad.ts": "export const a = 1;\nconst = 2;",
  },
  npm(
    "common",
    {},
    {
      "index.js": "module.exports = () => [require('./mode'), typeof global];",
      "mode.js": "module.exports = process.env.PATH ?? process.env.NODE_ENV;",
    },
  ),
  npm(
    "@scope/modern",
    { type: "module", exports: { ".": { node: "./node.js", import: "./main.js" }, "./sub": "./sub.js" } },
    { "main.js": "import common from 'common'; export const nested = common;", "sub.js": "export default 'sub';" },
  ),
  npm("@scope/modern/node_modules/common", { main: "lib" }, { "lib.js": "module.exports = 'its own copy';" }),
  npm(
    "careful",
    { browser: { os: false } },
    { "index.js": "require('os'); try { require('net'); } catch { exports.net = false; }" },
  ),
  npm(
    "@scope/native",
    {},
    {
      "index.js":
        "const { spawn } = require('child_process');\nexports.run = () => spawn('ls');\nexports.later = () => require('gone');",
    },
  ),
];

const WORKING: Record<string, [hooks: string, value: unknown]> = {
  relative: [
    giving("[id(1), fallback]", "import fallback, { id } from '../../../scripts/ids.js';"),
    ["id-1", "default"],
  ],
  folder: [giving("all.id(2)", "import * as all from '@scripts/folder';"), "id-2"],
  json: [
    giving("[prices, tea]", "import prices, { tea } from '@scripts/prices.json' with { type: 'json' };"),
    [{ tea: 3 }, 3],
  ],
  cycle: [giving("even(4)", "import { even } from '@scripts/even';"), true],
  hoisted: [giving("lay()", "import { lay } from '@scripts/hen';"), "function"],
  reassigned: [giving("(cheer(), mood())", "import { cheer, mood } from '@scripts/live';"), 2],
  recast: [giving("(cast(), cast())", "import { cast } from '@scripts/cast';"), 3],
  evaluated: [giving("(told(), told())", "import { told } from '@scripts/told';"), 4],
  directive: [giving("self.call(undefined)", "import { self } from '@scripts/strict';"), "undefined"],
  shadowed: [giving("own()", "import { own } from '@scripts/shadow';"), 5],
  namespace: [giving("Object.keys(all)", "import * as all from '@scripts/shadow';"), ["own"]],
  dynamic: [giving("(await import('@scripts/ids')).id(3)"), "id-3"],
  types: [giving("1 as T", "import { T } from './gone'; import { agent } from '../../yao';"), 1],
  aliased: [giving("typeof P", "import { Process as P } from '@yaoapps/types';"), "function"],
  anyGlobal: [giving("[typeof $L, btoa('a')]", "import { $L, btoa } from '@yao/runtime';"), ["function", "YQ=="]],
  bare: [giving("rate", "import { rate } from 'lib/tax';"), 7],
  barrel: [giving("sides", "import { sides } from '@scripts/barrel';"), 4],
  lookalike: [giving(`"import a from './gone'; export b"`), "import a from './gone'; export b"],
  syntax: [
    giving(
      "[Size.Big, N.n, new A(2).double]",
      "enum Size { Big = 2 } namespace N { export const n = 1; } class A { double = this.n * 2; constructor(private n: number) {} }",
    ),
    [2, 1, 4],
  ],
  commonjs: [giving("common()", "import common from 'common';"), ["production", "object"]],
  esm: [
    giving("[nested, sub]", "import { nested } from '@scope/modern'; import sub from '@scope/modern/sub';"),
    ["its own copy", "sub"],
  ],
  optional: [giving("net", "import { net } from 'careful';"), false],
  zod: [giving("z.string().parse('valid')", "import { z } from 'zod';"), "valid"],
  hidden: ["const module = 'mine'; const Next = async () => ({ data: { value: module } });", "mine"],
  renamed: ["function after() { return { data: { value: 1 } }; }\nexport { after as Next };", 1],
};

const FAILING: Record<string, [hooks: string, error: string]> = {
  missing: ["\nimport '@scripts/Ids';", 'src/index.ts:2:8: cannot find "@scripts/Ids"; did you mean "ids"?'],
  misspelt: [
    giving("ids", "import { ids } from '@scripts/ids';"),
    'src/index.ts:1:10: scripts/ids.ts does not export "ids"; did you mean "id"?',
  ],
  defaultless: [giving("all", "import all from '@scripts/even';"), "`import * as` gives all its exports"],
  unheardOf: [giving("Proces()", "import { Proces } from '@yao/runtime';"), '@yao/runtime does not export "Proces"'],
  uninstalled: ["import 'lodash';", 'cannot find the package "lodash"'],
  unparsable: ["import '@scripts/bad';", "scripts/bad.ts:2:7: syntax error"],
  native: [
    giving("run()", "import { run } from '@scope/native';"),
    "node:child_process.spawn is a part of Node that is not available here",
  ],
  deferred: [giving("later()", "import { later } from '@scope/native';"), 'cannot find the package "gone"'],
  spawning: ["import 'child_process';", `src/index.ts:1:8: this file needs Node's built-in module "child_process"`],
  awaiting: ["await 1;\nexport {};", "src/index.ts:1:1: top-level await is not supported"],
  throwing: ["import { fail } from './lib';\nexport function Create() { fail(); }", "oops"],
};

describe("in one app", () => {
  const app = serveShared([
    ...SHARED,
    ...Object.entries({ ...WORKING, ...FAILING }).map(([id, [hooks]]) => assistant(id, { hooks })),
    { "assistants/throwing/src/lib.ts": "type T = 1;\n\nexport function fail(): T {\n  throw new Error('oops');\n}" },
    assistant("passed", { hooks: "export * from './next';", files: { "src/next.ts": giving("1") } }),
    assistant("plain", { files: { "src/index.js": "module.exports = { Next: () => ({ data: { value: 010 } }) };" } }),
    assistant("unused", { hooks: giving("1"), files: { "src/draft.ts": "((", "src/index_test.ts": "((" } }),
  ]);

  test.each(Object.entries(WORKING))("%s", async (id, [, value]) => {
    expect((await app.ask(id)).next).toEqual({ value });
  });

  test.each(Object.entries(FAILING))("%s fails alone", async (id, [, error]) => {
    expect((await app.ask(id)).error).toContain(error);
  });

  test("a hook may come from another file, or from plain JavaScript", async () => {
    expect((await app.ask("passed")).next).toEqual({ value: 1 });
    expect((await app.ask("plain")).next).toEqual({ value: 8 });
  });

  test("a broken file that the hooks do not import leaves them working", async () => {
    expect((await app.ask("unused")).next).toEqual({ value: 1 });
  });

  test("a stack has the TypeScript line of each file", async () => {
    await app.ask("throwing");
    await app.logged("assistants/throwing/src/lib.ts:4:");
    expect(await app.logged("assistants/throwing/src/index.ts:")).toContain("assistants/throwing/src/index.ts:2:");
  });
});

test.each([
  ["paths", { paths: { "@lib/*": ["../lib/*"] } }, "@lib/n"],
  ["baseUrl", { baseUrl: ".." }, "lib/n"],
])("tsconfig.json takes %s from the files that it extends", async (_, compilerOptions, specifier) => {
  const app = await serve([
    {
      "tsconfig.json": { extends: ["not-installed", "./config/base"] },
      "config/base.json": { extends: "../tsconfig.json", compilerOptions },
      "lib/n.ts": "export const n = 5;",
    },
    assistant("a", { hooks: giving("n", `import { n } from '${specifier}';`) }),
  ]);
  expect((await app.ask("a")).next).toEqual({ value: 5 });
});

test("nothing outside the app's folder can be imported or included", async () => {
  const outer = await scratch(
    { "secret.ts": "export {};", "secret.md": "secret", ...npm("above", {}, { "index.js": "" }) },
    { bare: true },
  );
  const specifiers = ["../../../../secret", outer.path("secret.ts"), "./link", "@up/secret", "above"];
  outer.write({
    "app/tsconfig.json": { compilerOptions: { paths: { "@up/*": ["../*"] } } },
    "app/assistants/a/package.yao": { name: "A" },
    "app/assistants/a/prompts.yml": "- role: system\n  content: @assets/../../../../secret.md",
    "app/assistants/a/assets/keep.md": "",
    "app/assistants/a/src/index.ts": specifiers.map((specifier) => `import ${JSON.stringify(specifier)};`).join("\n"),
  });
  symlinkSync(outer.path("secret.ts"), outer.path("app/assistants/a/src/link.ts"));

  const { stdout } = await outer.cli(["check", "--app", "app"]);
  const refused = [...stdout.matchAll(/assistants\/a\/(\S+:\d+):\d+: error: .*outside the app's folder/g)].map(
    ([, place]) => place,
  );
  expect(refused).toEqual([
    "prompts.yml:2",
    ...specifiers.map((_, index) => `src/index.ts:${index + 1}`),
    "src/link.ts:1",
  ]);
});
