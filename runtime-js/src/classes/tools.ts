// An agent's own tools, made for one run.

import type { ScriptOutput, ToolSpec } from "../../generated/host";
import type { ToolConfig } from "../../types/classes";
import { FatalToolError, isRecord, messageOf } from "../errors";
import { toJson } from "../host";
import { checkOptions, ignore } from "../ignored";
import { jsonSchemaOf } from "../schema";
import { traceThrow } from "../spans";
import { type DefinedTool, isDefined, nameOf } from "../tools/define";
import { type Class, type Injection, injections, tools } from "./decorators";

export interface BoundTool extends ToolConfig {
  execute(args: unknown): unknown;
}

/** Gives what a decorated parameter asks for. */
export type Injector = (injection: Injection | undefined) => unknown;

/** Of two tools with one name, the first is kept. */
export function bindTools(listed: unknown[], runtime: unknown, inject: Injector): BoundTool[] {
  const bound = listed.map((tool): BoundTool => {
    if (isDefined(tool)) return bindDefined(tool, () => inject("context") as object);
    const config = tools.get(tool as object);
    if (!config) return tool as BoundTool;
    const instance = new (tool as Class)(runtime);
    const method = instance.execute;
    if (typeof method !== "function") throw new TypeError(`the tool "${config.name}" has no execute method`);
    const wanted = injections.get(Object.getPrototypeOf(instance)) ?? ["input"];
    const execute = (args: unknown) =>
      method.apply(
        instance,
        Array.from(wanted, (injection) => (injection === "input" ? args : inject(injection))),
      );
    return {
      name: config.name,
      description: config.description,
      schema: config.schema,
      approval: config.approval,
      execute,
    };
  });
  const distinct = bound.filter((tool, at) => bound.findIndex(({ name }) => name === tool.name) === at);
  if (distinct.length < bound.length) ignore("a second tool of one name");
  return distinct;
}

/** The host runs it for a model, in a session of its own. This `execute` is for a class that calls it by hand. */
export function bindDefined(tool: DefinedTool, ctx: () => object): BoundTool {
  return { ...tool, name: nameOf(tool), execute: (args: unknown) => tool.execute(args, ctx()) };
}

export function specOf({ name, description, schema }: ToolConfig): ToolSpec {
  return { type: "function", function: { name, description, parameters: jsonSchemaOf(schema) } };
}

/** An ordinary failure is a result that the model reads. Only a `FatalToolError` rises. */
export async function execute(tool: BoundTool, args: unknown): Promise<ScriptOutput> {
  try {
    const returned = await tool.execute(args);
    if (!isRecord(returned) || !("content" in returned)) return { content: textOf(returned), isError: false };
    checkOptions("a tool's result", returned);
    return { content: textOf(returned.content), isError: Boolean(returned.isError) };
  } catch (error) {
    if (error instanceof FatalToolError) throw error;
    traceThrow(error);
    return { content: messageOf(error), isError: true };
  }
}

export function textOf(value: unknown): string {
  return typeof value === "object" && value !== null ? toJson(value) : String(value ?? "");
}
