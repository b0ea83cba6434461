import { Agent, ShellTool, type ToolCall, type ToolResult } from "@yao/runtime";

const DANGEROUS = /\b(rm|mv|dd|mkfs|chmod|chown|kill|sudo|shutdown|reboot)\b/;
const MAX_OUTPUT = 2000;

@Agent({ tools: [ShellTool], prompt: "./shell.md" })
export class ShellAgent {
  // Each run has an instance of its own, so one user's commands never count against another's.
  private readonly ran = new Set<string>();

  /** A throw cancels this call alone: the model reads the message and goes on. */
  beforeTool({ args: { command } }: ToolCall<{ command: string }>) {
    if (DANGEROUS.test(command)) throw new Error(`Refused: "${command}" could do damage.`);
    if (this.ran.has(command)) throw new Error(`Refused: "${command}" has already run. Use its earlier output.`);
    this.ran.add(command);
  }

  /** A returned string replaces the output, and returning nothing keeps it. */
  afterTool({ output }: ToolResult) {
    if (output.length <= MAX_OUTPUT) return;
    return `${output.slice(0, MAX_OUTPUT)}\n[${output.length - MAX_OUTPUT} more characters were cut]`;
  }
}
