// One call of a tool that was made with `tool()`: the check of its arguments, and later its run.

import type { Executed, Parsed, ScriptOutput } from "../../generated/host";
import { FatalToolError, isRecord } from "../errors";
import { toJson } from "../host";
import { parse } from "../schema";
import { traceThrow } from "../spans";
import { catalog } from "./catalog";
import type { DefinedTool } from "./define";

/**
 * The host keeps the arguments as JSON, through hooks and approvals, and the run parses those. So each field takes
 * zod's output only if parsing that again changes nothing.
 */
export async function checkTool(entry: number, name: string, given: unknown): Promise<Parsed> {
  const { schema } = named(entry, name);
  const once = await parse(schema, given);
  if ("problem" in once) return once;
  if (!isRecord(given) || !isRecord(once.args)) return { args: given };
  const [output, wanted] = [once.args, shown(once.args)];
  const givesTheSame = async (args: object) => {
    const again = await parse(schema, JSON.parse(toJson(args))).catch(() => undefined);
    return again && "args" in again && shown(again.args) === wanted;
  };
  if (isJson(output) && (toJson(given) === wanted || (await givesTheSame(output)))) return once;
  let args = given;
  for (const [key, value] of Object.entries(output)) {
    const changed = { ...args, [key]: value };
    if (isJson(value) && toJson(value) !== toJson(given[key]) && (await givesTheSame(changed))) args = changed;
  }
  return { args };
}

/** What `execute` will get, for `beforeTool` to judge. */
export async function parsedArguments(entry: number, name: string, args: unknown): Promise<Parsed> {
  const parsed = await parse(named(entry, name).schema, args);
  return "problem" in parsed ? parsed : { args: JSON.parse(shown(parsed.args)) };
}

export async function runTool(entry: number, name: string, args: unknown, ctx: object): Promise<Executed> {
  const made = named(entry, name);
  const parsed = await parse(made.schema, args);
  if ("problem" in parsed) {
    return { output: { content: `invalid arguments for ${name}: ${parsed.problem}`, isError: true } };
  }
  try {
    return { output: outputOf(await made.execute(parsed.args, ctx)) };
  } catch (error) {
    if (!(error instanceof FatalToolError)) throw error;
    traceThrow(error);
    return { fatal: error.message };
  }
}

function named(entry: number, name: string): DefinedTool {
  const made = catalog(entry).get(name);
  if (!made) throw new Error(`the tool ${name} must be exported from src/index.ts, or listed in an @Agent's tools`);
  return made;
}

/** A record that has a `content` among other fields is data like any other. */
function outputOf(returned: unknown): ScriptOutput {
  if (isRecord(returned)) {
    const { content, isError, ...others } = returned;
    if (typeof content === "string" && Object.keys(others).length === 0) return { content, isError: Boolean(isError) };
  }
  const content = typeof returned === "object" && returned !== null ? toJson(returned) : String(returned ?? "");
  return { content, isError: false };
}

/** JSON, which shows what a map, a set or a big integer holds too. */
function shown(value: unknown): string {
  const replace = (_: string, inner: unknown) =>
    typeof inner === "bigint" ? `${inner}` : inner instanceof Map || inner instanceof Set ? [...inner] : inner;
  return JSON.stringify(value, replace) ?? "null";
}

/** Whether JSON can carry it, as it cannot a date. */
function isJson(value: unknown): boolean {
  const isPlain = Array.isArray(value) || (isRecord(value) && Object.getPrototypeOf(value) === Object.prototype);
  if (isPlain) return Object.values(value).every(isJson);
  return value === null || ["undefined", "string", "boolean"].includes(typeof value) || Number.isFinite(value);
}
