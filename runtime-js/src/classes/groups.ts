// `loop` and `parallel`, and the helpers for `until`.

import type { AgentContext as AuthorsContext, Turn } from "../../types/turn";
import type { LoopOptions } from "../../types/workflow";
import { checkOptions } from "../ignored";
import { checkSteps } from "./decorators";
import { State } from "./history";
import type { AgentContext, Run } from "./run";

/** A step that is ready to run. `lane` names its branch, so that a replay can match the model calls in it. */
export type Runner = (ctx: AgentContext, lane: string) => Promise<void>;

export type Group = ({ kind: "loop" } & LoopOptions) | { kind: "parallel"; steps: unknown[] };

export function loop(options: LoopOptions): Group {
  checkSteps(options?.steps, "loop");
  if (typeof options.until !== "function") throw new TypeError("a loop needs an until function");
  checkOptions("loop", options);
  return { ...options, kind: "loop" };
}

export function parallel(steps: unknown[]): Group {
  checkSteps(steps, "parallel");
  return { kind: "parallel", steps };
}

export const turnOf = (ctx: AgentContext): Turn | undefined => ctx.turn;
export const calledTool = (ctx: AgentContext): boolean => Boolean(ctx.turn?.calledTool);
export const untilAnswered = (ctx: AgentContext): boolean => !calledTool(ctx);
export const wasExhausted = (ctx: AgentContext): boolean => Boolean(ctx.loop?.exhausted);

export function inSequence(steps: Runner[]): Runner {
  return async (ctx, lane) => {
    for (const step of steps) await step(ctx, lane);
  };
}

export function inLoop(body: Runner, options: LoopOptions, run: Run): Runner {
  const { until, maxIterations = 10, maxFails = 5, onExhausted, onFail } = options;
  if (until.length > 1 && !run.workflowState)
    throw new Error("an until that takes the state needs @Workflow({ state })");
  return async (own, lane) => {
    if (!(await run.mayGoOn())) return;
    const ctx = own as unknown as AuthorsContext;
    const fails = { consecutive: 0, total: 0 };
    let iterations = 0;
    let exhausted = false;
    while (!exhausted) {
      await body(own, lane);
      iterations++;
      if (ctx.turn?.toolError) {
        fails.consecutive++;
        fails.total++;
        await onFail?.(ctx, { ...fails, toolName: ctx.turn.toolName, message: ctx.turn.response });
      } else if (ctx.turn?.calledTool) {
        fails.consecutive = 0;
      }
      if (!(await run.mayGoOn())) break;
      const failing = fails.consecutive > 0 && fails.consecutive >= maxFails;
      if (!failing && (await until(ctx, run.workflowState))) break;
      exhausted = failing || iterations >= maxIterations;
      if (exhausted && !failing) await onExhausted?.(ctx, iterations);
    }
    ctx.loop = { iterations, exhausted, maxIterations };
  };
}

/** Each branch has its own history, output and turn, and they are merged in the order written. */
export function inParallel(branches: Runner[]): Runner {
  return async (ctx, lane) => {
    const { history, memory, tasks } = ctx.state;
    const shared = new Set(history);
    const earlierLoop = ctx.loop;
    const views = branches.map(() => branchOf(ctx, new State([...history], memory, tasks)));
    await Promise.all(branches.map((branch, at) => branch(views[at] as AgentContext, `${lane}.${at + 1}`)));
    for (const { state, output, turn, loop } of views) {
      history.push(...state.history.filter((entry) => !shared.has(entry)));
      Object.assign(ctx, { output, turn });
      if (loop !== earlierLoop) ctx.loop = loop;
    }
  };
}

/** A `ctx` that shares every other field with `ctx`. */
function branchOf(ctx: AgentContext, state: State): AgentContext {
  const own = { state, output: ctx.output, turn: ctx.turn, loop: ctx.loop };
  const holder = (key: string | symbol): object => (Object.hasOwn(own, key) ? own : ctx);
  return new Proxy(ctx, {
    get: (_, key) => Reflect.get(holder(key), key),
    set: (_, key, value) => Reflect.set(holder(key), key, value),
  });
}
