// The class that `src/index.ts` exports, as an assistant.

import type { Served } from "../../generated/host";
import { Given } from "../messages";
import { current } from "../session";
import { agents, type Class, contexts, workflows } from "./decorators";
import { State, toEntry } from "./history";
import { Run } from "./run";
import { perform } from "./workflow";

type Exports = Record<string, unknown>;

export function serveClass(exports: Exports): Promise<Served> {
  const served = choose(exports);
  const given = new Given(toEntry);
  const run = new Run(new State(given.messages), { given });
  const session = current();
  contexts.set(session, run.ctx);
  session.onCancel = () => {
    run.abort(new Error("the run was cancelled"));
    run.dispose();
  };
  const workflow = workflows.get(served);
  return workflow ? perform(workflow, run, "last") : perform({ steps: [served] }, run, "whole");
}

/** At load. Evaluating the module has already made the decorators check what they were given. */
export function inspectClass(exports: Exports): void {
  choose(exports);
}

/** The default export, else the only workflow, else the only agent. */
function choose(exports: Exports): Class {
  const fallback = exports.default as Class;
  if (workflows.has(fallback) || agents.has(fallback)) return fallback;
  for (const [kind, registry] of [["@Workflow", workflows] as const, ["@Agent", agents] as const]) {
    const found = [...new Set(Object.values(exports))].filter((value) => registry.has(value as object));
    if (found.length === 1) return found[0] as Class;
    if (found.length > 1)
      throw new Error(`it exports several ${kind} classes: make the one to serve the default export`);
  }
  throw new Error("it exports no @Agent or @Workflow class: export the one to serve");
}
