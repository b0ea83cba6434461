// One run of a workflow or an agent: its `ctx`, its usage, and the ways in which it ends early.

import type { AgentContext as AuthorsContext } from "../../types/turn";
import type { RunUsage } from "../../types/usage";
import type { RunBudget } from "../../types/workflow";
import { createContext } from "../context/context";
import { describe } from "../errors";
import { callSync, type Eventually, type Signal } from "../host";
import type { Given } from "../messages";
import { current } from "../session";
import type { AbortController } from "../web/abort";
import { Abortion } from "./abortion";
import type { State } from "./history";

/** The members of `ctx` that the runtime itself reads and writes. */
export interface AgentContext extends Pick<AuthorsContext, "output" | "turn" | "loop" | "budget"> {
  state: State;
}

export interface RunOptions {
  /** The chat's messages, if the history began as those. */
  given?: Given;
  data?: object;
  budget?: RunBudget;
}

export class BudgetExceededError extends Error {
  override name = "BudgetExceededError";
}

export class Run {
  readonly ctx: AgentContext;
  readonly spent = { chatCalls: 0, toolCalls: 0, tokens: 0, costUsd: 0 };
  /** The instance of the workflow's `state` class. */
  workflowState: unknown;
  stopped = false;
  readonly abortion = new Abortion();
  private readonly began = Date.now();
  private readonly cleanUps: (() => unknown)[] = [];

  constructor(
    state: State,
    readonly options: RunOptions,
  ) {
    const { abortion } = this;
    this.ctx = createContext(current(), {
      state,
      data: options.data ?? {},
      logs: [],
      get signal(): AbortController["signal"] {
        return abortion.signal;
      },
      set signal(value) {
        Object.defineProperty(this, "signal", { value, writable: true });
      },
      get runId(): string {
        return callSync("requestId", null);
      },
      usage: () => ({ ...callSync("usage", null), ...this.usage() }),
      stop: () => {
        this.stopped = true;
      },
      abort: (reason?: unknown) => this.abort(reason),
      onDispose: (cleanUp: () => unknown) => void this.cleanUps.push(cleanUp),
      meta: (facts: object) => void callSync("trace.note", facts),
    });
  }

  get signal(): AbortController["signal"] {
    return this.abortion.signal;
  }

  abort(reason?: unknown): void {
    this.abortion.abort(reason);
  }

  /** Is aborted when the other is. */
  follow({ signal }: { signal: Signal }): void {
    const abort = () => this.abort(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    this.cleanUps.push(() => signal.removeEventListener("abort", abort));
  }

  usage(): RunUsage {
    const { chatCalls, toolCalls, tokens, costUsd } = this.spent;
    return { chatCalls, toolCalls, tokens, costUsd, elapsedMs: Date.now() - this.began };
  }

  /** Whether another step may begin. Throws if the run was aborted. */
  mayGoOn(): Eventually<boolean> {
    if (this.abortion.aborted) throw this.abortion.reason;
    const { budget } = this.options;
    return budget && !this.stopped && this.exceeds(budget) ? this.stopFor(budget) : !this.stopped;
  }

  get hasCleanUps(): boolean {
    return this.cleanUps.length > 0;
  }

  /** Runs the clean-ups, last first. One that fails is logged, and does not hide the run's own result. */
  async dispose(): Promise<void> {
    for (const cleanUp of this.cleanUps.splice(0).reverse()) {
      try {
        await cleanUp();
      } catch (error) {
        const { message, stack } = JSON.parse(describe(error) || "{}");
        callSync("log", { level: "error", text: `an onDispose function failed: ${stack ?? message}` });
      }
    }
  }

  private async stopFor(budget: RunBudget): Promise<false> {
    this.stopped = true;
    await budget.onExceeded?.(this.usage());
    if (budget.mode === "throw") throw new BudgetExceededError("the workflow's budget is spent");
    return false;
  }

  private exceeds(budget: RunBudget): boolean {
    const { chatCalls, toolCalls, tokens, costUsd, elapsedMs } = this.usage();
    const reached = (used: number, limit = Number.POSITIVE_INFINITY) => used >= limit;
    return (
      reached(chatCalls, budget.maxChatCalls) ||
      reached(toolCalls, budget.maxToolCalls) ||
      reached(tokens, budget.maxTokens) ||
      reached(costUsd, budget.maxCostUsd) ||
      reached(elapsedMs, budget.maxDurationMs)
    );
  }
}
