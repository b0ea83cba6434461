// One appearance of an agent class in a run. The host drives its turns, and calls back for whatever lives here.

import { describe } from "../errors";
import { callAsync, ops } from "../host";
import { callTurnHook, type ToolEvent, type TurnEvent } from "../turn-hooks";
import { type AgentConfig, agents, type Class, type Injection, injections } from "./decorators";
import { type Entry, textIn, toEntry, toWire, type WireMessage } from "./history";
import { VectorMemory } from "./memory";
import { isScripted, type Providers, providerFrom, settingsOf } from "./providers";
import type { AgentContext, Run } from "./run";
import { isZod, parse } from "./schema";
import { type BoundTool, bindTools, execute, specOf, textOf } from "./tools";

const HOOKS = ["beforePrompt", "beforeTool", "afterTool", "afterResponse", "onError"];

/** Where a step's answer goes. A `whole` agent is the assistant itself, and takes turns until the model answers. */
export type Part = "whole" | "last" | "aside";

interface Finished {
  /** The reply, then the results of its tools. */
  messages: WireMessage[];
  tools: { name: string; isError: boolean }[];
  usage?: { prompt_tokens: number; completion_tokens: number; total_tokens: number };
  calledModel: boolean;
}

type Event =
  | TurnEvent
  | { on: "prepare" }
  | { on: "chat"; messages: WireMessage[]; tools: { function: { name: string; parameters: object } }[] }
  | ({ on: "parse" } & ToolEvent)
  | ({ on: "execute" } & ToolEvent)
  | { on: "added"; messages: WireMessage[] }
  | ({ on: "finished" } & Finished);

export class AgentStep {
  /** Its latest answer, as opposed to a tool's output. */
  answer: string | undefined;
  private readonly config: AgentConfig;
  private readonly provider: Providers;
  private readonly tools: BoundTool[];
  private readonly instance: Record<string, unknown>;
  private specs: object[] | undefined;
  private ctx: AgentContext;
  /** Validated arguments by call id. A zod transform can make values that JSON cannot carry. */
  private readonly parsed = new Map<string, unknown>();
  /** What this agent's code threw last, so that `onError` and the run's caller get the very same value. */
  private thrown: { value: unknown; message: string } | undefined;

  constructor(
    readonly agentClass: Class,
    private readonly run: Run,
    runtime: unknown,
    private readonly onAnswer: (step: AgentStep) => void,
  ) {
    this.ctx = run.ctx;
    this.config = agents.get(agentClass) as AgentConfig;
    this.provider = providerFrom(this.config.provider);
    const memory = new VectorMemory();
    const inject = (injection: Injection | undefined): unknown => {
      if (injection === "state" && !run.workflowState) throw new Error("@state() needs @Workflow({ state })");
      return injection && { input: undefined, context: this.ctx, state: run.workflowState, memory }[injection];
    };
    this.tools = bindTools(this.config.tools, runtime, inject);
    const wanted = injections.get(agentClass) ?? Array(Math.min(agentClass.length, 1)).fill("memory");
    this.instance = new agentClass(...Array.from(wanted, inject));
    this.instance.memory ??= memory;
    this.instance.provider ??= this.provider;
    this.instance.tools ??= this.tools;
    this.instance.prompt ??= this.config.prompt;
    this.instance.context ??= this.ctx;
  }

  /** Whether its step is sure to end in a model's answer, which can then be streamed. */
  get streams(): boolean {
    return this.tools.length === 0 && !this.takesOver;
  }

  get takesOver(): boolean {
    return typeof this.instance.run === "function";
  }

  /** Gives whether the client has had the answer. */
  async perform(ctx: AgentContext, part: Part, lane: string): Promise<boolean> {
    if (this.instance.context === this.ctx) this.instance.context = ctx;
    this.ctx = ctx;
    if (this.takesOver) return this.takeOver(part).then(() => false);
    this.specs ??= this.tools.map(specOf);
    const params = {
      name: this.agentClass.name,
      part,
      lane,
      provider: settingsOf(this.provider),
      scripted: isScripted(this.provider),
      sampling: this.sampling(),
      hooks: HOOKS.filter((name) => typeof this.instance[name] === "function"),
      tools: this.specs,
      checksItself: this.tools.filter(({ schema }) => isZod(schema)).map(({ name }) => name),
    };
    try {
      return await callAsync("class.step", params, { signal: this.run.signal, onEvent: (event: Event) => this.hear(event) });
    } catch (error) {
      throw this.thrown && (error as Error)?.message?.endsWith(this.thrown.message) ? this.thrown.value : error;
    }
  }

  private async takeOver(part: Part): Promise<void> {
    const { ctx } = this;
    const { history } = ctx.state;
    const input = textIn(part === "whole" ? history.findLast(({ role }) => role === "user") : history.at(-1));
    ops.op_renew_cpu();
    const output = await (this.instance.run as (...args: unknown[]) => unknown).call(this.instance, input, ctx);
    const response = textOf(output);
    ctx.state.history.push({ role: "assistant", content: response });
    ctx.turn = { calledTool: false, response };
    ctx.output = output;
    this.answered(response);
  }

  private async hear(event: Event): Promise<unknown> {
    ops.op_renew_cpu();
    try {
      return await this.handle(event);
    } catch (value) {
      this.thrown = { value, message: JSON.parse(describe(value) || "{}").message };
      throw value;
    }
  }

  private handle(event: Event): unknown {
    switch (event.on) {
      case "prepare":
        return this.prepare();
      case "chat":
        return this.chat(event);
      case "parse":
        return this.parse(event);
      case "execute":
        return execute(this.tool(event), this.argumentsOf(event));
      case "added":
        return void this.ctx.state.history.push(...event.messages.map(toEntry));
      case "finished":
        return this.finish(event);
      case "beforeTool":
      case "afterTool":
        return this.hook({ ...event, args: this.argumentsOf(event) });
      case "onError": {
        const { thrown } = this;
        return this.hook(
          thrown && event.error.message.endsWith(thrown.message) ? { ...event, thrown: thrown.value } : event,
        );
      }
      default:
        return this.hook(event);
    }
  }

  private hook(event: TurnEvent): Promise<unknown> {
    return callTurnHook(
      event,
      (this.instance[event.on] as CallableFunction & (() => unknown)).bind(this.instance),
      this.ctx,
    );
  }

  private async prepare(): Promise<object> {
    this.thrown = undefined;
    const written = this.config.prompt;
    const hasHook = typeof this.instance.beforePrompt === "function";
    const prompt = (hasHook ? await this.hook({ on: "beforePrompt", prompt: written }) : null) ?? written;
    const entries = this.ctx.state.toMessages();
    const packed = (this.run.options.given?.pack(entries, "state.history") ?? entries) as (Entry | number)[];
    return { prompt, messages: packed.map((entry) => (typeof entry === "number" ? entry : toWire(entry))) };
  }

  private async chat({ messages, tools }: Extract<Event, { on: "chat" }>): Promise<object> {
    const offered = tools.map(({ function: { parameters, ...rest } }) => {
      return this.tools.find(({ name }) => name === rest.name) ?? ({ ...rest, schema: parameters } as BoundTool);
    });
    const reply = await this.provider.chatInternal(
      offered,
      messages.map(toEntry),
      this.sampling(),
      this.run.signal,
      () => {},
    );
    if (typeof reply !== "object" || reply === null) throw new TypeError("chatInternal must return { content }");
    const message = toWire({ role: "assistant", content: reply.content ?? "", toolCalls: reply.toolCalls });
    return { message, usage: reply.usage };
  }

  private async parse(event: ToolEvent): Promise<object> {
    const result = await parse(this.tool(event).schema, event.args);
    if ("args" in result) this.parsed.set(event.id, result.args);
    return result;
  }

  /** Gives whether the run should stop. */
  private finish({ messages, tools, usage, calledModel }: Finished): boolean {
    const { ctx, run } = this;
    const entries = messages.map(toEntry);
    tools.forEach(({ name, isError }, at) => {
      Object.assign(entries[at + 1] as Entry, { toolName: name, isError });
    });
    ctx.state.history.push(...entries);
    this.parsed.clear();

    const { input = 0, output = 0 } = settingsOf(this.provider).costPer1kTokens ?? {};
    run.spent.chatCalls += Number(calledModel);
    run.spent.toolCalls += tools.length;
    run.spent.tokens += usage?.total_tokens ?? 0;
    run.spent.costUsd += usage ? (usage.prompt_tokens * input + usage.completion_tokens * output) / 1000 : 0;
    ctx.budget = run.usage();

    // Of several calls, the turn reports the first that failed, or else the last.
    const reported = entries.find(({ isError }) => isError) ?? (entries.at(-1) as Entry);
    const response = textIn(reported);
    const toolCallSource = entries[0]?.toolCalls?.[0]?.source;
    ctx.turn = reported.toolName
      ? { calledTool: true, toolName: reported.toolName, toolError: reported.isError, toolCallSource, response }
      : { calledTool: false, response };
    ctx.output = response;
    if (!reported.toolName) this.answered(response);
    return run.stopped;
  }

  private answered(text: string): void {
    this.answer = text;
    this.onAnswer(this);
  }

  private sampling(): object {
    return { ...settingsOf(this.provider).sampling, ...this.config.sampling };
  }

  private tool({ name }: ToolEvent): BoundTool {
    return this.tools.find((tool) => tool.name === name) as BoundTool;
  }

  private argumentsOf({ id, args }: ToolEvent): unknown {
    return this.parsed.has(id) ? this.parsed.get(id) : args;
  }
}
