// The tools of an assistant's script: those that src/index.ts exports, and those that its classes list.

import type { FoundTool } from "../../generated/host";
import { needOf } from "../approval";
import { messageOf } from "../errors";
import { warn } from "../ignored";
import { evaluate } from "../modules";
import { isZod, jsonSchemaOf } from "../schema";
import { current } from "../session";
import { checkDefinition, type DefinedTool, inspections, isDefined, listedTools, nameOf, originOf } from "./define";

/** What every provider takes. */
const VALID_NAME = /^[\w-]{1,64}$/;
const HOOK = /^(Create|Next|before(Prompt|Tool|Model)|after(Tool|Response)|on(Error|Request|Text|Finish))$/;

export function catalog(entry: number): Map<string, DefinedTool> {
  const found = new Map<string, DefinedTool>();
  const add = (made: DefinedTool, exportedAs?: string) =>
    atItsOrigin(made, () => {
      if (exportedAs === "default" && !made.name) {
        throw new TypeError("a default export has no name to offer: write `export const stock = tool(…)`");
      }
      if (HOOK.test(exportedAs ?? "")) throw new TypeError(`${exportedAs} is a hook's name; give the tool another`);
      const name = made.name || exportedAs || nameOf(made);
      if ((found.get(name) ?? made) !== made) throw new TypeError(`two tools are named "${name}"`);
      found.set(name, made);
    });
  for (const [name, value] of exportsOf(entry)) if (isDefined(value)) add(value, name);
  for (const made of listedTools()) add(made);
  return found;
}

/** At load: all that the host needs to offer them, so that no request has to ask. */
export function inspectTools(entry: number): FoundTool[] {
  inspections.add(current());
  const tools = catalog(entry);
  const offered = new Set(tools.values());
  for (const [name, value] of exportsOf(entry)) {
    const [held] = toolsIn(value).filter((made) => !offered.has(made));
    if (!held) continue;
    atItsOrigin(held, () => {
      throw new TypeError(`a tool inside the export "${name}" is not offered: export each tool under its own name`);
    });
  }
  warnOfTwins(tools);
  if (tools.size === 0) warnOfStrays();
  return Array.from(tools, ([name, made]) => atItsOrigin(made, () => describe(name, made)));
}

function warnOfStrays(): void {
  for (const { exports } of current().modules.values()) {
    for (const [name, made] of Object.entries(exports ?? {})) {
      if (!isDefined(made)) continue;
      warn(
        `the tool ${name} is not offered: export it from src/index.ts too, as in \`export { ${name} } from …\``,
        originOf(made),
      );
    }
  }
}

/** An approval goes by the name, so the same tool under another would run without it. */
function warnOfTwins(tools: Map<string, DefinedTool>): void {
  const all = [...tools];
  for (const [name, made] of all) {
    const [first, twin] = all.find(([, it]) => it.execute === made.execute && it.schema === made.schema) ?? [];
    if (first !== name && (twin === made || Boolean(twin?.approval) !== Boolean(made.approval))) {
      warn(
        `the tools "${first}" and "${name}" are the same, and an approval for one does not cover the other: offer one`,
        originOf(made),
      );
    }
  }
}

function describe(name: string, made: DefinedTool): FoundTool {
  // It may be a copy, which `tool()` has not seen.
  checkDefinition(made);
  if (!VALID_NAME.test(name)) {
    throw new TypeError(`"${name}" cannot be a tool's name: use up to 64 of the letters A to Z, digits, _ and -`);
  }
  const parameters: { type?: unknown } = jsonSchemaOf(made.schema);
  if (![parameters.type ?? "object"].flat().includes("object")) {
    throw new TypeError(`the schema of the tool "${name}" must be an object's, such as z.object({ … })`);
  }
  return {
    spec: { type: "function", function: { name, description: made.description, parameters } },
    approval: needOf(made.approval, "a tool's approval"),
    checksItself: isZod(made.schema),
    isListed: listedTools().has(made),
    stack: originOf(made)?.stack ?? "",
  };
}

function exportsOf(entry: number): [string, unknown][] {
  const { exports } = evaluate(entry);
  return isDefined(exports) ? [["default", exports]] : Object.entries(exports ?? {});
}

function toolsIn(value: unknown): DefinedTool[] {
  if (typeof value !== "object" || value === null) return [];
  // Descriptors, so that no getter of the author's runs.
  return Object.values(Object.getOwnPropertyDescriptors(value))
    .map((property) => property.value)
    .filter(isDefined);
}

/** Has what `work` throws point at the line that made the tool. */
function atItsOrigin<T>(made: DefinedTool, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw Object.assign(originOf(made) ?? new Error(), { message: messageOf(error) });
  }
}
