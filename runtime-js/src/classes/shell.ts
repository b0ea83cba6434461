// The shell tool. The host runs the command, behind `permissions.run`.

import { callAsync } from "../host";
import { Tool } from "./decorators";
import type { BoundTool, ToolOutput } from "./tools";

interface ShellOptions {
  timeoutMs?: number;
  cwd?: string;
  maxChars?: number;
  allow?: string[];
}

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

export function shellTool(options: ShellOptions = {}): BoundTool {
  return { ...CONFIG, execute: (args) => run(args as { command: string }, options) };
}

export class ShellTool {
  execute(args: { command: string }): Promise<ToolOutput> {
    return run(args, {});
  }
}

Tool(CONFIG)(ShellTool);

function run({ command }: { command: string }, options: ShellOptions): Promise<ToolOutput> {
  return callAsync("shell", { ...options, command });
}
