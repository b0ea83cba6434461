// One step of an agent. The host drives its turns, and calls back for whatever lives in the script.

import type { TokenUsage } from "../../types/providers";
import type { Turn } from "../../types/turn";
import { describe } from "../errors";
import { callAsync, ops } from "../host";
import { callTurnHook, type ToolEvent, type TurnEvent } from "../turn-hooks";
import type { Agent } from "./agent";
import { type Entry, textIn, toEntry, toWire, type WireMessage } from "./history";
import { forHost } from "./providers";
import { isZod, parse } from "./schema";
import { ScriptedCall } from "./scripted";
import { type BoundTool, execute, specOf, textOf } from "./tools";

const HOOKS = ["beforePrompt", "beforeTool", "afterTool", "afterResponse", "onError"];

/** Where a step's answer goes. A `whole` agent is the assistant itself, and takes turns until the model answers. */
export type Part = "whole" | "last" | "aside";

export interface Role {
  part: Part;
  /** Whether its answer may turn out to be the one for the client, in which case the request's sampling applies. */
  mayAnswer: boolean;
}

interface Chat {
  messages: WireMessage[];
  tools: { function: { name: string; parameters: object } }[];
}

interface Finished {
  /** The reply, then the results of its tools. */
  messages: WireMessage[];
  tools: { name: string; isError: boolean }[];
}

type Event =
  | TurnEvent
  | { on: "prepare" }
  | ({ on: "chat" } & Chat)
  | { on: "more" }
  | ({ on: "parse" } & ToolEvent)
  | ({ on: "execute" } & ToolEvent)
  | { on: "added"; messages: WireMessage[] }
  | ({ on: "finished" } & Finished);

export class Step {
  private specs: object[] | undefined;
  private scripted: ScriptedCall | undefined;
  /** Validated arguments by call id. A zod transform can make values that JSON cannot carry. */
  private readonly parsed = new Map<string, unknown>();
  /** The history's entry for an answer that `afterResponse` has been shown, and that answer. */
  private draft: { entry: Entry; text: string } | undefined;
  /** What the agent's code threw last, so that `onError` and the run's caller get the very same value. */
  private thrown: { value: unknown; message: string } | undefined;

  /** `onAnswer` hears of each answer, as opposed to a tool's output. */
  constructor(
    private readonly agent: Agent,
    private readonly role: Role,
    private readonly onAnswer: (text: string) => void,
  ) {}

  /** Gives whether the client has had the answer. */
  async perform(lane: string): Promise<boolean> {
    const { agent } = this;
    if (agent.method("run")) return this.takeOver().then(() => false);
    this.specs ??= agent.tools.map(specOf);
    const params = {
      name: agent.agentClass.name,
      ...this.role,
      lane,
      provider: forHost(agent.provider),
      sampling: agent.sampling,
      hooks: HOOKS.filter((name) => agent.method(name)),
      tools: this.specs,
      checksItself: agent.tools.filter(({ schema }) => isZod(schema)).map(({ name }) => name),
    };
    try {
      return await callAsync("class.step", params, { signal: agent.run.signal, onEvent: this.hear });
    } catch (error) {
      throw this.originOf(error as Error)?.value ?? error;
    }
  }

  private async takeOver(): Promise<void> {
    const { ctx } = this.agent;
    const { history } = ctx.state;
    const input = textIn(this.role.part === "whole" ? history.findLast(({ role }) => role === "user") : history.at(-1));
    ops.op_renew_cpu();
    const output = await this.agent.method("run")?.(input, ctx);
    const response = textOf(output);
    ctx.state.history.push({ role: "assistant", content: response });
    ctx.turn = { calledTool: false, response };
    ctx.output = output;
    this.onAnswer(response);
  }

  /** The first event after a model call brings what that `spent`. */
  private readonly hear = async (event: Event & { spent?: TokenUsage }): Promise<unknown> => {
    ops.op_renew_cpu();
    if (event.spent) this.agent.countModelCall(event.spent);
    try {
      return await this.handle(event);
    } catch (value) {
      this.thrown = { value, message: JSON.parse(describe(value) || "{}").message };
      throw value;
    }
  };

  private handle(event: Event): unknown {
    switch (event.on) {
      case "prepare":
        return this.prepare();
      case "chat":
        return this.chat(event);
      case "more":
        return this.scripted?.next();
      case "parse":
        return this.parse(event);
      case "execute":
        return execute(this.tool(event), this.argumentsOf(event));
      case "added":
        return void this.agent.ctx.state.history.push(...event.messages.map(toEntry));
      case "finished":
        return this.finish(event);
      case "beforePrompt":
        return this.hook(event);
      case "beforeTool":
      case "afterTool":
        return this.hook({ ...event, args: this.argumentsOf(event) });
      case "afterResponse":
        // The hook finds the answer in the history, and what it adds there comes after the answer.
        this.draft = { entry: { role: "assistant", content: event.text }, text: event.text };
        this.agent.ctx.state.history.push(this.draft.entry);
        return this.hook(event);
      case "onError": {
        const origin = this.originOf(event.error);
        return this.hook(origin ? { ...event, thrown: origin.value } : event);
      }
    }
  }

  private async hook(event: TurnEvent): Promise<unknown> {
    const method = this.agent.method(event.on);
    return method ? callTurnHook(event, method, this.agent.ctx) : null;
  }

  private async prepare(): Promise<object> {
    const { config, ctx, run } = this.agent;
    this.thrown = undefined;
    const prompt = (await this.hook({ on: "beforePrompt", prompt: config.prompt })) ?? config.prompt;
    const entries = ctx.state.toMessages();
    const packed = (run.options.given?.pack(entries, "state.history") ?? entries) as (Entry | number)[];
    return { prompt, messages: packed.map((entry) => (typeof entry === "number" ? entry : toWire(entry))) };
  }

  /** Gives the first piece of a reply by the author's own provider. */
  private chat({ messages, tools }: Chat): Promise<unknown> {
    const { provider, sampling, ctx, run } = this.agent;
    const offered = tools.map(({ function: { parameters, ...rest } }) => {
      return this.agent.tools.find(({ name }) => name === rest.name) ?? ({ ...rest, schema: parameters } as BoundTool);
    });
    // Only the history knows a result's `toolName` and `isError`.
    const results = new Map(ctx.state.history.map((entry) => [entry.toolCallId, entry]));
    const entries = messages.map(toEntry).map((entry) => {
      return entry.toolCallId ? { ...results.get(entry.toolCallId), ...entry } : entry;
    });
    this.scripted = new ScriptedCall((onToken) =>
      provider.chatInternal(offered, entries, sampling, run.signal, onToken),
    );
    return this.scripted.next();
  }

  private async parse(event: ToolEvent): Promise<object> {
    const result = await parse(this.tool(event).schema, event.args);
    if ("args" in result) this.parsed.set(event.id, result.args);
    return result;
  }

  /** Gives whether the run should stop. */
  private finish({ messages, tools }: Finished): boolean {
    const { ctx, run } = this.agent;
    const [reply, ...results] = messages.map(toEntry) as [Entry, ...Entry[]];
    tools.forEach(({ name, isError }, at) => {
      Object.assign(results[at] as Entry, { toolName: name, isError });
    });
    this.record(reply, results);
    this.parsed.clear();
    run.spent.toolCalls += tools.length;
    ctx.budget = run.usage();
    ctx.turn = turnFrom(reply, results);
    ctx.output = ctx.turn.response;
    if (!ctx.turn.calledTool) this.onAnswer(ctx.turn.response);
    return run.stopped;
  }

  /** The reply takes the place of its draft, unless the hook has changed that or taken it out. */
  private record(reply: Entry, results: Entry[]): void {
    const { draft } = this;
    const { history } = this.agent.ctx.state;
    this.draft = undefined;
    if (!draft) return void history.push(reply, ...results);
    const at = history.lastIndexOf(draft.entry);
    if (at >= 0 && draft.entry.content === draft.text) history[at] = reply;
  }

  /** What the script threw, if that is what the host's error reports. */
  private originOf(error: { message?: string } | undefined): { value: unknown } | undefined {
    return this.thrown && error?.message?.endsWith(this.thrown.message) ? this.thrown : undefined;
  }

  private tool({ name }: ToolEvent): BoundTool {
    return this.agent.tools.find((tool) => tool.name === name) as BoundTool;
  }

  private argumentsOf({ id, args }: ToolEvent): unknown {
    return this.parsed.has(id) ? this.parsed.get(id) : args;
  }
}

/** Of several calls, the turn reports the first that failed, or else the last. */
function turnFrom(reply: Entry, results: Entry[]): Turn {
  const reported = results.find(({ isError }) => isError) ?? results.at(-1);
  if (!reported) return { calledTool: false, response: textIn(reply) };
  const { toolName, isError: toolError } = reported;
  const toolCallSource = reply.toolCalls?.[0]?.source;
  return { calledTool: true, toolName, toolError, toolCallSource, response: textIn(reported) };
}
