import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** Contents by path. Anything but text or bytes is written as JSON, which is also valid YAML. */
export type Files = Record<string, string | Uint8Array | object>;

export interface AssistantFiles {
  /** The source of `src/index.ts`. */
  hooks?: string;
  /** The one system prompt of `prompts.yml`. */
  prompt?: string;
  /** Keys of `package.yao`, over its name and the connector `mock`. */
  package?: Record<string, unknown>;
  /** Further files, relative to the assistant's folder. */
  files?: Files;
}

/** The files of one assistant. A dotted id makes a nested one. */
export function assistant(id: string, parts: AssistantFiles = {}): Files {
  const own: Files = { "package.yao": { name: id, connector: "mock", ...parts.package } };
  if (parts.hooks !== undefined) own["src/index.ts"] = parts.hooks;
  if (parts.prompt !== undefined) own["prompts.yml"] = [{ role: "system", content: parts.prompt }];
  const folder = `assistants/${id.replaceAll(".", "/")}`;
  const entries = Object.entries({ ...own, ...parts.files });
  return Object.fromEntries(entries.map(([path, content]) => [`${folder}/${path}`, content]));
}

/** The key that `connector` files hold, for checking where it does and does not appear. */
export const MODEL_KEY = "sk-scripted-key";

/** A connector file that points at the scripted model and asks it for the model `<id>-model`. */
export function connector(id: string, options: Record<string, unknown> = {}, type = "openai"): Files {
  const defaults = { host: "$ENV.MODEL_URL", model: `${id}-model`, key: MODEL_KEY };
  return { [`connectors/${id}.conn.yao`]: { type, options: { ...defaults, ...options } } };
}

export function writeFiles(root: string, files: Files): void {
  for (const [name, content] of Object.entries(files)) {
    const path = join(root, name);
    const verbatim = typeof content === "string" || content instanceof Uint8Array;
    mkdirSync(dirname(path), { recursive: true });
    // Written aside and renamed, so that `serve --dev` never reads half a file.
    writeFileSync(`${path}~`, verbatim ? content : JSON.stringify(content, null, 2));
    renameSync(`${path}~`, path);
  }
}

/** An assistant whose `source`, from line 3 on, has the class API and zod in scope. `./prompt.md` says "Base". */
export function classAgent(id: string, source: string, own: Record<string, unknown> = {}): Files {
  const names = `Agent, Tool, Workflow, FatalToolError, Providers, OpenAIProvider, OllamaProvider, loop, parallel,
    untilAnswered, wasExhausted, input, context, state`.replace("\n", "");
  const hooks = `import { ${names} } from "@thenajs/core";\nimport { z } from "zod";\n${source}`;
  return assistant(id, { hooks, package: own, files: { "src/prompt.md": "Base" } });
}
