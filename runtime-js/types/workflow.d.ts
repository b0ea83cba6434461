import type { ClassMarker } from "./classes";
import type { Class, Data, Fields } from "./common";
import type { AgentContext, Turn } from "./turn";
import type { RunUsage } from "./usage";

/** Makes a class a workflow: steps that share one `ctx` and one history. As a step, an agent is one model call. */
export function Workflow(config: WorkflowConfig): ClassMarker;

/** What `@Workflow` takes. */
export interface WorkflowConfig {
  /** Run in order. */
  steps: readonly WorkflowStep[];
  /** The agent whose last answer the client gets. The default is the last answer of all. */
  output?: Class;
  /** Constructed once for each run, for `@state()` parameters and for `until`. */
  state?: Class;
}

/** An agent's class, a `loop` or a `parallel`. */
export type WorkflowStep = Class | StepGroup;

/** What `loop` and `parallel` give. */
export interface StepGroup {
  /** Which of the two made it. */
  readonly kind: "loop" | "parallel";
}

/** Repeats steps. They run once before `until` is first asked. */
export function loop<State = Data>(options: LoopOptions<State>): StepGroup;

/** Runs steps at once, and waits for all of them. */
export function parallel(steps: readonly WorkflowStep[]): StepGroup;

/** What `loop` takes. */
export interface LoopOptions<State = Data> {
  /** One pass. */
  steps: readonly WorkflowStep[];
  /** Asked after each pass. A truthy value, or a promise of one, ends the loop. */
  until: (ctx: AgentContext, state: State) => unknown;
  /** The most passes. The default is 10. */
  maxIterations?: number;
  /** Ends the loop after this many passes in a row whose tool failed. The default is 5. */
  maxFails?: number;
  /** Called when `maxIterations` ends the loop. */
  onExhausted?: (ctx: AgentContext, iterations: number) => unknown;
  /** Called after each pass whose tool failed. */
  onFail?: (ctx: AgentContext, failure: LoopFailure) => unknown;
}

/** What `onFail` is told. */
export interface LoopFailure {
  /** Failures in a row. */
  consecutive: number;
  /** Failures in this loop. */
  total: number;
  /** The tool. */
  toolName?: string;
  /** Its error text. */
  message: string;
}

/** For `until`: the latest turn called no tool. */
export function untilAnswered(ctx: AgentContext): boolean;

/** Whether the latest turn called a tool. */
export function calledTool(ctx: AgentContext): boolean;

/** The latest turn. */
export function turnOf(ctx: AgentContext): Turn | undefined;

/** Whether the latest loop ended at one of its caps. */
export function wasExhausted(ctx: AgentContext): boolean;

/** What a tool's constructor is given. */
export class WorkflowRuntime {
  /** Runs a workflow with a history of its own, and gives its output. */
  run<Output = string>(workflow: Class, options: WorkflowRunOptions): Promise<Output>;
}

/** ThenaJS's entry point. Here it starts a nested workflow, and works only during a run. */
export const Thena: {
  /** Makes a workflow ready to run. */
  create(workflow: Class): WorkflowApp;
};

/** The same as `Thena.create`. */
export function bootstrapWorkflow(workflow: Class): Promise<WorkflowApp>;

/** What `Thena.create` gives. */
export interface WorkflowApp {
  /** Runs the workflow with a history of its own, and gives its output. */
  run<Output = string>(options: WorkflowRunOptions): Promise<Output>;
}

/** During a run: runs a workflow with a history of its own, and gives its output. */
export function runWorkflow<Output = string>(
  workflow: Class,
  text: string,
  memory?: Fields,
  budget?: RunBudget,
): Promise<Output>;

/** During a run: takes one step of an agent, with a history of its own, and gives its output. */
export function run<Output = string>(agent: Class, text: string): Promise<Output>;

/** The start of a nested workflow. */
export interface WorkflowRunOptions {
  /** Its first message: `message` if that is a string, and otherwise the whole object as JSON. */
  input: Fields;
  /** Put into `ctx.state.memory`, as JSON. */
  memory?: Fields;
  /** Its `ctx.data`. */
  data?: Fields;
  /** Limits of its own, within the request's. */
  budget?: RunBudget;
  /** Aborts it. */
  signal?: AbortSignal;
}

/** Limits that are checked between turns. */
export interface RunBudget {
  /** The most model calls. */
  maxChatCalls?: number;
  /** The most tool calls. */
  maxToolCalls?: number;
  /** The most tokens. */
  maxTokens?: number;
  /** The highest price, by the providers' `costPer1kTokens`. */
  maxCostUsd?: number;
  /** The longest time. */
  maxDurationMs?: number;
  /** At a limit, `stop` (the default) gives the output so far, and `throw` throws a `BudgetExceededError`. */
  mode?: "stop" | "throw";
  /** Called at a limit. */
  onExceeded?: (usage: RunUsage) => unknown;
}

/** Thrown at a limit of a budget whose `mode` is `throw`. */
export class BudgetExceededError extends Error {}
