import type { App } from "./app";
import { type AssistantFiles, assistant, type Files } from "./files";
import type { Json } from "./http";

const HOOKS = `
  import * as crypto from "node:crypto";
  import * as fs from "node:fs/promises";
  import * as path from "node:path";
  import * as url from "node:url";
  import * as util from "node:util";

  export async function Next(ctx, payload) {
    const work = new Function("ctx", "node", "return " + payload.messages.at(-1).content);
    try {
      return { data: { value: await work(ctx, { crypto, fs, path, url, util }) } };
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
