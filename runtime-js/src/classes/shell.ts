// The shell tool. The host runs the command, behind `permissions.run`.

import type { ScriptOutput, ShellRequest } from "../../generated/host";
import type { ShellArguments, ShellToolOptions } from "../../types/classes";
import { callAsync } from "../host";
import { checkOptions } from "../ignored";
import { Tool } from "./decorators";
import type { BoundTool } from "./tools";

const CONFIG = {
  name: "shell",
  description: "Runs a shell command, and gives its output, its errors and its exit code.",
  schema: {
    type: "object",
    properties: { command: { type: "string", description: "The command line to run" } },
    required: ["command"],
    additionalProperties: false,
  },
};

export function shellTool(options: ShellToolOptions = {}): BoundTool {
  checkOptions("shellTool", options);
  return { ...CONFIG, execute: (args) => run(args as ShellArguments, options) };
}

export class ShellTool {
  execute(args: ShellArguments): Promise<ScriptOutput> {
    return run(args, {});
  }
}

Tool(CONFIG)(ShellTool);

function run({ command }: ShellArguments, options: ShellToolOptions): Promise<ScriptOutput> {
  return callAsync("shell", { ...options, command } as ShellRequest);
}
