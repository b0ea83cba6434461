// One appearance of an agent class in a run: its instance, its provider and its tools.

import type { ClassSampling, Spent } from "../../generated/host";
import { callSync } from "../host";
import { checkOptions, ignore } from "../ignored";
import type { Hook } from "../turn-hooks";
import { type AgentConfig, agents, type Class, type Injection, injections } from "./decorators";
import { VectorMemory } from "./memory";
import {
  CALLER,
  type ChatRequest,
  type ChatTurn,
  forHost,
  isBuiltIn,
  type Providers,
  providerFrom,
  settingsOf,
} from "./providers";
import type { AgentContext, Run } from "./run";
import { type BoundTool, bindTools } from "./tools";

const SKIPPED_BY_RUN = ["beforePrompt", "afterResponse", "onError"];

export class Agent {
  readonly config: AgentConfig;
  readonly provider: Providers;
  readonly tools: BoundTool[];
  /** The run's, or its parallel branch's view of that. */
  ctx: AgentContext;
  private readonly instance: Record<string, unknown>;

  /** `runtime` is for the constructors of its tools. */
  constructor(
    readonly agentClass: Class,
    readonly run: Run,
    runtime: unknown,
  ) {
    this.ctx = run.ctx;
    this.config = agents.get(agentClass) as AgentConfig;
    this.provider = providerFrom(this.config.provider);
    const memory = new VectorMemory();
    const inject = (injection: Injection | undefined): unknown => {
      if (injection === "state" && !run.workflowState) throw new Error("@state() needs @Workflow({ state })");
      return injection && { input: undefined, context: this.ctx, state: run.workflowState, memory }[injection];
    };
    this.tools = this.config.tools.length > 0 ? bindTools(this.config.tools, runtime, inject) : [];
    const undecorated: Injection[] = agentClass.length > 0 ? ["memory"] : [];
    const wanted = injections.get(agentClass) ?? undecorated;
    this.instance = wanted.length > 0 ? new agentClass(...Array.from(wanted, inject)) : new agentClass();
    this.instance.memory ??= memory;
    this.instance.provider ??= withChat(this.provider, (request) => this.chat(request));
    this.instance.tools ??= this.tools;
    this.instance.prompt ??= this.config.prompt;
    this.instance.context ??= this.ctx;
    if (isBuiltIn(this.provider)) checkOptions("sampling", this.sampling);
    if (this.has("run") && SKIPPED_BY_RUN.some((hook) => this.has(hook))) ignore("a turn hook beside run");
  }

  get sampling(): ClassSampling {
    return { ...settingsOf(this.provider).sampling, ...this.config.sampling };
  }

  /** Whether its step is sure to end in a model's answer, which can then be streamed. */
  get streams(): boolean {
    return this.tools.length === 0 && !this.has("run");
  }

  has(name: string): boolean {
    return typeof this.instance[name] === "function";
  }

  method(name: string): Hook | undefined {
    const member = this.instance[name];
    return typeof member === "function" ? member.bind(this.instance) : undefined;
  }

  enter(ctx: AgentContext): void {
    if (this.instance.context === this.ctx) this.instance.context = ctx;
    this.ctx = ctx;
  }

  countModelCall({ tokens, costUsd }: Spent): void {
    const { spent } = this.run;
    spent.chatCalls++;
    spent.tokens += tokens;
    spent.costUsd += costUsd;
    this.ctx.budget = this.run.usage();
  }

  /** `this.provider.chat`, which has the agent's sampling and counts toward the run's budget. */
  private async chat(request: ChatRequest): Promise<ChatTurn> {
    const sampling = { ...this.config.sampling, ...request.sampling };
    const turn = await this.provider.chat({ signal: this.run.signal, ...request, sampling, [CALLER]: this });
    if (turn.tool) this.run.spent.toolCalls++;
    const { promptTokens: prompt = 0, completionTokens: completion = 0 } = turn.usage ?? {};
    const costUsd = callSync("class.cost", { provider: forHost(this.provider), prompt, completion }) ?? 0;
    this.countModelCall({ tokens: prompt + completion, costUsd });
    return turn;
  }
}

/** A view, as several agents may share one provider. Its other methods run on the real one, private fields and all. */
function withChat(provider: Providers, chat: Providers["chat"]): Providers {
  return new Proxy(provider, {
    get(_, key) {
      if (key === "chat") return chat;
      const member = Reflect.get(provider, key);
      return typeof member === "function" && key !== "constructor" ? member.bind(provider) : member;
    },
  });
}
