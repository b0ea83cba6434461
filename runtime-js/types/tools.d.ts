import type { Data, Schema } from "./common";
import type { Context } from "./context";
import type { Approval } from "./turn";

/** Makes a tool. Exported from `src/index.ts`, it is offered to the model under the export's name. */
export function tool<Args = Data, Result = unknown>(
  definition: ToolDefinition<Args, Result>,
): DefinedTool<Args, Result>;

/** What `tool` takes. */
export interface ToolDefinition<Args = Data, Result = unknown> {
  /** What the tool does, and when to use it. */
  description: string;
  /** The arguments: a zod object, which gives them their type, or a JSON Schema. */
  schema: Schema<Args>;
  /** Makes every call that a model asks for wait for a person. */
  approval?: Approval;
  /** The name that the model calls, in place of the export's. */
  name?: string;
  /**
   * Does the work, and may be `async`. The model reads a string as it is, any other value as JSON, and a throw as an
   * error. `ctx` blocks, even when a class agent lists the tool.
   */
  execute: (args: Args, ctx: Context) => Result;
}

/** What `tool` gives. A test can call its `execute`. */
export interface DefinedTool<Args = Data, Result = unknown> extends Readonly<ToolDefinition<Args, Result>> {}
