// Builds a workflow's steps and runs them.

import type { Part, Served } from "../../generated/host";
import type { RunBudget, WorkflowConfig, WorkflowRunOptions } from "../../types/workflow";
import { currentScope, inScope } from "../async-scope";
import { isRecord, typeName } from "../errors";
import { toJson } from "../host";
import { checkOptions, ignore, warn } from "../ignored";
import { current } from "../session";
import { Agent } from "./agent";
import { agents, type Class, contexts, workflows } from "./decorators";
import { type Group, inLoop, inParallel, inSequence, type Runner } from "./groups";
import { State } from "./history";
import { Run } from "./run";
import { Step } from "./step";

/** `runWorkflow` gives a bare text as the input. */
type NestedOptions = Omit<WorkflowRunOptions, "input"> & { input: unknown };

/** `lastPart` is the part of the last step, if that is a single agent; every other step is an aside. */
export async function perform(config: WorkflowConfig, run: Run, lastPart: Part): Promise<Served> {
  const served: Served = { streamed: false };
  const isHeard = (agent: unknown) => config.output === undefined || config.output === agent;
  // `wanted` is the part for this step if it is a single agent. `inLast` says whether it is, or is within, the last step.
  const build = (step: unknown, wanted: Part, inLast: boolean): Runner => {
    if (typeof step !== "function") {
      const group = step as Group;
      const inner = group.steps.map((member) => build(member, "aside", inLast));
      return group.kind === "loop" ? inLoop(inSequence(inner), group, run) : inParallel(inner);
    }
    const agent = new Agent(step as Class, run, new WorkflowRuntime(run));
    const part = !isHeard(step) || (wanted === "last" && !agent.streams) ? "aside" : wanted;
    const mayAnswer = lastPart !== "aside" && (config.output === undefined ? inLast : config.output === step);
    const turns = new Step(agent, { part, mayAnswer }, (answer) => {
      if (isHeard(step)) served.answer = answer;
    });
    return async (ctx, lane) => {
      if (!(await run.mayGoOn())) return;
      agent.enter(ctx);
      served.streamed = await turns.perform(lane);
    };
  };
  try {
    run.workflowState = config.state && new config.state();
    const last = config.steps.length - 1;
    const steps = config.steps.map((step, at) => build(step, at === last ? lastPart : "aside", at === last));
    await (steps.length === 1 ? (steps[0] as Runner) : inSequence(steps))(run.ctx, "");
    if (run.abortion.aborted) throw run.abortion.reason;
    // The output is what the steps left, in the order written, whichever of them finished last.
    const { output, turn } = run.ctx;
    if (config.output === undefined && !turn?.calledTool && output !== undefined) {
      served.answer = typeof output === "string" ? output : turn?.response;
    }
    return served;
  } catch (error) {
    // The other branches of a `parallel` may still be at work.
    run.abort(error);
    throw error;
  } finally {
    if (run.hasCleanUps) await run.dispose();
  }
}

/** Runs a workflow inside another, with a history of its own. A tool's constructor is given one. */
export class WorkflowRuntime {
  readonly #parent: Run | undefined;

  constructor(parent?: Run) {
    this.#parent = parent;
  }

  async run(workflow: Class, options: NestedOptions): Promise<unknown> {
    const { input, memory, data, budget, signal } = options;
    checkOptions("a workflow's run", options);
    checkOptions("a budget", budget);
    if (!contexts.has(current())) {
      throw new Error("a workflow runs when its assistant is asked: export it from src/index.ts and do not call run");
    }
    const config = workflows.get(workflow) ?? (agents.has(workflow) ? { steps: [workflow] } : undefined);
    if (!config) throw new TypeError(`expected a @Workflow class, not ${workflow?.name ?? typeName(workflow)}`);
    const message = (input as { message?: unknown } | undefined)?.message ?? input;
    const content = typeof message === "string" ? message : toJson(input);
    const run = new Run(new State([{ role: "user", content }], memory ? [toJson(memory)] : []), { data, budget });
    if (this.#parent) run.follow(this.#parent);
    if (signal) run.follow({ signal });
    const scope = { ...currentScope(), sessionId: current().id, ctx: run.ctx };
    const { answer } = await inScope(scope, () => perform(config, run, "aside"));
    return config.output === undefined ? run.ctx.output : answer;
  }
}

// ThenaJS's entry points. Within a run they start a nested workflow.

export const Thena = Object.freeze({
  create(workflow: Class, config?: unknown) {
    checkOptions("Thena.create", config);
    const app = {
      run: (options: NestedOptions) => asHandle(new WorkflowRuntime().run(workflow, options)),
      use(plugin: unknown) {
        declinePlugin(plugin);
        return app;
      },
      dispose: async () => {},
    };
    return app;
  },
});

/** ThenaJS's handle on a run. Beside `result`, its members are there to say what to write instead. */
function asHandle(result: Promise<unknown>): Promise<unknown> {
  const idle = (what: Parameters<typeof ignore>[0], value?: unknown) => ({
    get() {
      ignore(what);
      return value;
    },
  });
  const [listen, nothing] = [() => () => {}, { async *[Symbol.asyncIterator]() {} }];
  return Object.defineProperties(result, {
    result: { value: result },
    runId: idle("a run's runId"),
    signal: idle("a run's signal or abort"),
    abort: idle("a run's signal or abort", () => {}),
    onEvent: idle("listening to a run", listen),
    onToken: idle("listening to a run", listen),
    eventStream: idle("listening to a run", nothing),
    textStream: idle("listening to a run", nothing),
  });
}

/** Plugins never run here. Middleware may be a guard, so going on without it is not safe. */
function declinePlugin(plugin: unknown): void {
  if (!isRecord(plugin)) throw new TypeError(`app.use needs a plugin object, not ${typeName(plugin)}`);
  const named = typeof plugin.name === "string" ? `the plugin "${plugin.name}"` : "this plugin";
  const middleware = ["tool", "chat"].filter((kind) => plugin[kind] != null).join(" and ");
  if (middleware) {
    throw new Error(
      `app.use cannot run the ${middleware} middleware of ${named}: move it to the agent's beforeTool or beforePrompt`,
    );
  }
  warn(`app.use: ${named} has no effect; the run's trace has its events`);
}

export const bootstrapWorkflow = async (workflow: Class, config?: unknown) => Thena.create(workflow, config);

export function runWorkflow(workflow: Class, input: string, memory?: object, budget?: RunBudget): Promise<unknown> {
  return new WorkflowRuntime().run(workflow, { input, memory, budget });
}

export const run = runWorkflow;
