// One call of a tool that was made with `tool()`: the check of its arguments, and later its run.

import type { Executed, Parsed, ScriptOutput } from "../../generated/host";
import { FatalToolError, isRecord } from "../errors";
import { toJson } from "../host";
import { parse } from "../schema";
import { catalog } from "./catalog";
import type { DefinedTool } from "./define";

/**
 * The host keeps the arguments as JSON, through hooks and approvals, and the run parses those. So it is given zod's
 * output only if parsing that again changes nothing.
 */
export async function checkTool(entry: number, name: string, args: unknown): Promise<Parsed> {
  const { schema } = named(entry, name);
  const once = await parse(schema, args);
  if ("problem" in once) return once;
  if (isSameJson(once.args, args) || !isRecord(once.args) || !isSameJson(once.args, once.args)) return { args };
  const twice = await parse(schema, JSON.parse(toJson(once.args))).catch(() => undefined);
  return twice && "args" in twice && isSameJson(twice.args, once.args) ? once : { args };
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
    if (error instanceof FatalToolError) return { fatal: error.message };
    throw error;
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

/** False too if either holds what JSON cannot carry, such as a date. */
function isSameJson(one: unknown, other: unknown): boolean {
  if (!isPlain(one) || !isPlain(other)) {
    return (
      one === other && (one === null || typeof one === "string" || typeof one === "boolean" || Number.isFinite(one))
    );
  }
  const keys = Object.keys(one);
  const isAlike = Array.isArray(one) === Array.isArray(other) && keys.length === Object.keys(other).length;
  return isAlike && keys.every((key) => isSameJson(one[key], other[key]));
}

function isPlain(value: unknown): value is Record<string, unknown> {
  return Array.isArray(value) || (isRecord(value) && Object.getPrototypeOf(value) === Object.prototype);
}
