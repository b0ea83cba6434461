// `tool()`, and the names that its tools go by.

import type { ToolConfig } from "../../types/classes";
import { needOf, refuseNearMisses } from "../approval";
import { isRecord, typeName } from "../errors";
import { checkSchema, refuseBareFields } from "../schema";
import { current, type Session } from "../session";

/** An enumerable mark, so that a copy such as `{ ...stock, approval: true }` is a tool too. */
const ORIGIN = Symbol("where tool() was called");
const KEYS = ["description", "schema", "approval", "execute", "name"];

export interface DefinedTool extends Omit<ToolConfig, "name"> {
  name?: string;
  execute(args: unknown, ctx: object): unknown;
  /** Only at load, as a stack takes time to make. */
  [ORIGIN]: Error | undefined;
}

/** The sessions that evaluate a script at load. */
export const inspections = new WeakSet<Session>();

/** The tools that each session's `@Agent` classes list. */
const listed = new WeakMap<Session, Set<DefinedTool>>();

export function tool(definition: unknown): DefinedTool {
  checkDefinition(definition);
  return { ...definition, [ORIGIN]: inspections.has(current()) ? new Error() : undefined };
}

export function checkDefinition(definition: unknown): asserts definition is Omit<DefinedTool, typeof ORIGIN> {
  if (!isRecord(definition)) {
    throw new TypeError(`tool() takes { description, schema, execute }, not ${typeName(definition)}`);
  }
  refuseNearMisses(definition, "a tool");
  const stray = Object.keys(definition).find((key) => !KEYS.includes(key));
  if (stray) throw new TypeError(`a tool has the unknown key "${stray}"; expected ${KEYS.join(", ")}`);
  for (const key of ["name", "description"]) {
    const text = definition[key] ?? "";
    if (typeof text !== "string") throw new TypeError(`a tool's ${key} must be a string, not ${typeName(text)}`);
  }
  checkSchema(definition.schema, "a tool");
  refuseBareFields(definition.schema, "a tool");
  needOf(definition.approval, "a tool's approval");
  if (typeof definition.execute !== "function") throw new TypeError("a tool needs an execute function");
}

export function isDefined(value: unknown): value is DefinedTool {
  return isRecord(value) && ORIGIN in value;
}

export function originOf(made: DefinedTool): Error | undefined {
  return made[ORIGIN];
}

export function listedTools(): Set<DefinedTool> {
  const tools = listed.get(current()) ?? new Set();
  listed.set(current(), tools);
  return tools;
}

/** Its own `name`, or else the one under which a file exports it. The entry file is the first to be asked. */
export function nameOf(made: DefinedTool): string {
  if (made.name) return made.name;
  for (const { exports } of current().modules.values()) {
    const name = Object.keys(exports ?? {}).find((key) => key !== "default" && exports[key] === made);
    if (name) return name;
  }
  throw new TypeError("a tool has no name: export it, as in `export const stock = tool(…)`, or give it a `name`");
}
