import { expect } from "vitest";
import type { App } from "./app";
import { type AssistantFiles, assistant, type Files } from "./files";
import type { Json } from "./http";

/** By their names below `node`. */
const MODULES = Object.entries({
  assert: "assert",
  asyncHooks: "async_hooks",
  buffer: "buffer",
  consumers: "stream/consumers",
  crypto: "crypto",
  events: "events",
  fs: "fs/promises",
  fsSync: "fs",
  http: "http",
  path: "path",
  punycode: "punycode",
  querystring: "querystring",
  stream: "stream",
  stringDecoder: "string_decoder",
  timers: "timers/promises",
  url: "url",
  util: "util",
  zlib: "zlib",
});

const HOOKS = `
  const node = { ${MODULES.map(([name, module]) => `get ${name}() { return require("node:${module}"); }`)} };

  export async function Next(ctx, payload) {
    const work = new Function("ctx", "node", "return " + payload.messages.at(-1).content);
    try {
      return { data: { value: await work(ctx, node) } };
    } catch ({ name, message, code }) {
      return { data: { thrown: { name, message, code } } };
    }
  }`;

/** An assistant whose hook runs what `evaluate` sends it. */
export function evaluator(id = "eval", parts: AssistantFiles = {}): Files {
  return assistant(id, { ...parts, hooks: HOOKS });
}

/** The value of an expression inside a hook, with `ctx` and the modules `node.*` in scope. Throws what it throws. */
export async function evaluate(app: App, expression: string, id = "eval"): Promise<Json> {
  const { value, thrown } = (await app.ask(id, `(${expression})`)).next;
  if (thrown) throw Object.assign(new Error(), thrown);
  return value;
}

/** Runs the expression in a hook and in Node, and expects the same value, or an error of the same name. */
export async function expectAsInNode(app: App, expression: string): Promise<void> {
  const guarded = `(async () => ${expression})().then((value) => ({ value }), (error) => ({ error: error.name }))`;
  const modules = await Promise.all(
    MODULES.map(async ([name, module]) => [name, (await import(/* @vite-ignore */ `node:${module}`)).default]),
  );
  const inNode = await new Function("node", `return ${guarded}`)(Object.fromEntries(modules));
  expect(await evaluate(app, guarded)).toEqual(JSON.parse(JSON.stringify(inNode)));
}

/** A hook that runs the user's message as the body of a function of `ctx`. It imports nothing. */
export const EVAL = `export const Create = (ctx, [{ content }]) => new Function("ctx", content)(ctx);`;
