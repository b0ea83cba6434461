// What `@yao/runtime` and `@thenajs/*` export at run time.

import { load } from "./boot";
import { FatalToolError } from "./errors";

const YAO_GLOBALS = ["log", "time", "http", "Process", "Exception", "FS", "Store", "Query", "Eval"];

/** Loaded on first use, as a hook that only imports `log` should not pay for class agents. */
const CLASS_EXPORTS: Record<string, string[]> = {
  "classes/decorators": ["Tool", "Workflow", "AgentBase", "input", "context", "state", "memory"],
  "classes/memory": ["VectorMemory", "VectorStore"],
  "classes/providers": ["Providers", "OpenAIProvider", "OllamaProvider"],
  "classes/shell": ["ShellTool", "shellTool"],
  "classes/groups": ["loop", "parallel", "untilAnswered", "calledTool", "turnOf", "wasExhausted"],
  "classes/run": ["BudgetExceededError"],
  "classes/workflow": ["WorkflowRuntime", "Thena", "bootstrapWorkflow", "runWorkflow", "run"],
};

/** Yao drops the import, so that any global can be named in it. Any other name would silently be `undefined`. */
const OTHER_NAMES = new Proxy(
  {},
  {
    get(_, name) {
      // `await` and `JSON.stringify` look for the last two.
      if (name in globalThis || typeof name === "symbol" || name === "then" || name === "toJSON") {
        return Reflect.get(globalThis, name);
      }
      throw new ReferenceError(`@yao/runtime does not export "${name}"`);
    },
  },
);

/** Each importing module gets its own copy, so that `Agent` knows which file a prompt's path is relative to. */
export function runtimeFor(moduleName: string): object {
  const exports = { __esModule: true, agent: Object.freeze({}), testing: Object.freeze({}), FatalToolError };
  const provide = (name: string, get: () => unknown) => Object.defineProperty(exports, name, { get, enumerable: true });
  for (const name of YAO_GLOBALS) provide(name, () => Reflect.get(globalThis, name));
  for (const [module, names] of Object.entries(CLASS_EXPORTS)) {
    for (const name of names) provide(name, () => load<Record<string, unknown>>(module)[name]);
  }
  provide("tool", () => load<typeof import("./tools/define")>("tools/define").tool);
  provide("Agent", () => load<typeof import("./classes/decorators")>("classes/decorators").agentDecorator(moduleName));
  provide("default", () => exports);
  return Object.freeze(Object.setPrototypeOf(exports, OTHER_NAMES));
}
