import { join } from "node:path";
import type { Files } from "./files";

export interface ToolSource {
  /** The function, as TypeScript. */
  code: string;
  schema?: object;
}

/** A `process` MCP server, whose tools are the functions of one file in `scripts/`. */
export function processServer(id: string, tools: Record<string, string | ToolSource>): Files {
  const folder = id.replaceAll(".", "/");
  const files: Files = {};
  const processes: Record<string, string> = {};
  let script = "";
  for (const [name, tool] of Object.entries(tools)) {
    const { code, schema = { type: "object" } } = typeof tool === "string" ? { code: tool } : tool;
    script += `export const ${name} = ${code};\n`;
    processes[name] = `scripts.${id}.${name}`;
    files[`mcps/mapping/${folder}/schemes/${name}.in.yao`] = schema;
  }
  return {
    ...files,
    [`scripts/${folder}.ts`]: script,
    [`mcps/${folder}.mcp.yao`]: { transport: "process", tools: processes },
  };
}

export const MIRROR = join(import.meta.dirname, "../fixtures/mirror-mcp.mjs");

/** The file of a stdio server whose tool `request` shows what it was sent, and whose `give` gives its `result`. */
export function mirrorServer(era: string | number = "exits"): object {
  return { transport: "stdio", command: process.execPath, arguments: [MIRROR, `${era}`] };
}
