// One step of an agent. The host drives its turns, and calls back for whatever lives in the script.

import type {
  ClassEvent,
  FinishedTool,
  Message,
  Part,
  Piece,
  Prepared,
  Spent,
  ToolSpec,
  TurnEvent,
} from "../../generated/host";
import type { Turn } from "../../types/turn";
import { after, callAsync, type Eventually, ops } from "../host";
import { inSpan } from "../spans";
import { callTurnHook, type HookEvent } from "../turn-hooks";
import type { Agent } from "./agent";
import { attachImages, type Entry, imagesAfter, textIn, toEntry, toWire } from "./history";
import { forHost } from "./providers";
import { duringStepOf } from "./requested-tool";
import { ScriptedCall } from "./scripted";
import { LastThrown } from "./thrown";
import { ToolCalls } from "./tool-calls";
import { type BoundTool, specOf, textOf } from "./tools";

export interface Role {
  /** Where its answer goes. A `whole` agent is the assistant itself, and takes turns until the model answers. */
  part: Part;
  /** Whether its answer may turn out to be the one for the client, in which case the request's sampling applies. */
  mayAnswer: boolean;
}

type Event = ClassEvent | TurnEvent;
type EventOn<Name> = Extract<Event, { on: Name }>;

export class Step {
  private specs: ToolSpec[] | undefined;
  private scripted: ScriptedCall | undefined;
  private readonly calls: ToolCalls;
  private readonly thrown = new LastThrown();
  /** The history's entry for an answer that `afterResponse` has been shown, and that answer. */
  private draft: { entry: Entry; text: string } | undefined;

  /** `onAnswer` hears of each answer, as opposed to a tool's output. */
  constructor(
    private readonly agent: Agent,
    private readonly role: Role,
    private readonly onAnswer: (text: string) => void,
  ) {
    this.calls = new ToolCalls(agent.tools, agent);
  }

  /** Gives whether the client has had the answer. */
  perform(lane: string): Promise<boolean> {
    const { agent } = this;
    return duringStepOf(agent, () => (agent.has("run") ? this.takeOver().then(() => false) : this.askHost(lane)));
  }

  private askHost(lane: string): Promise<boolean> {
    const { agent } = this;
    this.specs ??= agent.tools.map(specOf);
    const params = {
      name: agent.agentClass.name,
      ...this.role,
      lane,
      provider: forHost(agent.provider),
      sampling: agent.sampling,
      tools: this.specs,
      members: this.calls.members(),
    };
    return this.thrown.rethrowing(callAsync("class.step", params, { signal: agent.run.abortion, onEvent: this.hear }));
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
  private readonly hear = (event: Event & { spent?: Spent; span?: number }): unknown => {
    ops.op_renew_cpu();
    if (event.spent) this.agent.countModelCall(event.spent);
    return this.thrown.during(() => inSpan(event.span, () => this.handle(event)));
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
      case "beforeTool":
      case "execute":
      case "afterTool":
        return this.calls.handle(event);
      case "added":
        return void this.agent.ctx.state.history.push(...event.messages.map(toEntry));
      case "finished":
        return this.finish(event);
      case "beforePrompt":
        return this.hook(event);
      case "afterResponse":
        // The hook finds the answer in the history, and what it adds there comes after the answer.
        this.draft = { entry: { role: "assistant", content: event.text }, text: event.text };
        this.agent.ctx.state.history.push(this.draft.entry);
        return this.hook(event);
      case "onError": {
        const origin = this.thrown.originOf(event.error);
        return this.hook(origin ? { ...event, thrown: origin.value } : event);
      }
    }
  }

  private hook(event: HookEvent): unknown {
    const method = this.agent.method(event.on);
    return method ? callTurnHook(event, method, this.agent.ctx) : null;
  }

  private prepare(): Eventually<Prepared> {
    const { config, ctx, run } = this.agent;
    this.thrown.clear();
    return after(this.hook({ on: "beforePrompt", prompt: config.prompt }), (changed) => {
      const entries = ctx.state.toMessages();
      const packed = (run.options.given?.pack(entries, "state.history") ?? entries) as (Entry | number)[];
      const messages: Prepared["messages"] = [];
      for (let at = 0; at < packed.length; at++) {
        const entry = packed[at] as Entry | number;
        if (typeof entry === "number") messages.push(entry);
        else messages.push(toWire(entry), ...imagesAfter(entry));
      }
      return { prompt: (changed as string | null) ?? config.prompt, messages };
    });
  }

  /** Gives the first piece of a reply by the author's own provider. */
  private chat({ messages, tools }: EventOn<"chat">): Promise<Piece> {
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

  /** Gives whether the run should stop. */
  private finish({ messages, tools, images }: EventOn<"finished">): boolean {
    const { ctx, run } = this.agent;
    const reply = toEntry(messages[0] as Message);
    const results: Entry[] = [];
    for (let at = 0; at < tools.length; at++) {
      const { name, isError } = tools[at] as FinishedTool;
      results.push(Object.assign(toEntry(messages[at + 1] as Message), { toolName: name, isError }));
    }
    if (images !== null) attachImages(results, images);
    this.record(reply, results);
    this.calls.endTurn();
    run.spent.toolCalls += tools.length;
    ctx.budget = run.usage();
    const turn = turnFrom(reply, results);
    ctx.turn = turn;
    ctx.output = turn.response;
    if (!turn.calledTool) this.onAnswer(turn.response);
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
}

/** Of several calls, the turn reports the first that failed, or else the last. */
function turnFrom(reply: Entry, results: Entry[]): Turn {
  const reported = results.find(({ isError }) => isError) ?? results.at(-1);
  if (!reported) return { calledTool: false, response: textIn(reply) };
  const { toolName, isError: toolError } = reported;
  const toolCallSource = reply.toolCalls?.[0]?.source;
  return { calledTool: true, toolName, toolError, toolCallSource, response: textIn(reported) };
}
