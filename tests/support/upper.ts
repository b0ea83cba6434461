// A class agent with one tool, and the model's call to it.
import { classAgent } from "./files";
import { callTool } from "./model";

export const UPPER = `
  @Tool({ name: "upper", description: "Upper-cases", schema: z.object({ text: z.string(), times: z.number().default(1) }) })
  class Upper {
    execute({ text, times }) {
      if (text === "fatal") throw new FatalToolError("disk on fire");
      if (text === "") throw new Error("nothing to do");
      return text.toUpperCase().repeat(times);
    }
  }`;

/** A bare agent with the tool `upper`. */
export const agent = (members: string, config = "") =>
  classAgent(
    "a",
    `${UPPER} @Agent({ tools: [Upper], prompt: "./prompt.md", ${config} }) export class A { ${members} }`,
  );

export const upper = (text: unknown) => callTool("upper", { text });
