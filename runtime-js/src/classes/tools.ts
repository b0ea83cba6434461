// An agent's own tools, made for one run.

import type { ScriptOutput, ToolSpec } from "../../generated/host";
import type { ToolConfig } from "../../types/classes";
import { FatalToolError, isRecord, messageOf } from "../errors";
import { toJson } from "../host";
import { type Class, type Injection, injections, tools } from "./decorators";
import { jsonSchemaOf } from "./schema";

export interface BoundTool extends ToolConfig {
  execute(args: unknown): unknown;
}

/** Gives what a decorated parameter asks for. */
export type Injector = (injection: Injection | undefined) => unknown;

/** Of two tools with one name, the first is kept. */
export function bindTools(listed: unknown[], runtime: unknown, inject: Injector): BoundTool[] {
  const bound = listed.map((tool): BoundTool => {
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
  return bound.filter((tool, at) => bound.findIndex(({ name }) => name === tool.name) === at);
}

export function specOf({ name, description, schema }: ToolConfig): ToolSpec {
  return { type: "function", function: { name, description, parameters: jsonSchemaOf(schema) } };
}

/** An ordinary failure is a result that the model reads. Only a `FatalToolError` rises. */
export async function execute(tool: BoundTool, args: unknown): Promise<ScriptOutput> {
  try {
    const returned = await tool.execute(args);
    if (!isRecord(returned) || !("content" in returned)) return { content: textOf(returned), isError: false };
    return { content: textOf(returned.content), isError: Boolean(returned.isError) };
  } catch (error) {
    if (error instanceof FatalToolError) throw error;
    return { content: messageOf(error), isError: true };
  }
}

export function textOf(value: unknown): string {
  return typeof value === "object" && value !== null ? toJson(value) : String(value ?? "");
}
