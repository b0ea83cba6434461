// Providers. The built-in ones only describe a connector: the host makes every model call.

import type { Chatted, ClassPrice, ClassSampling, Provider } from "../../generated/host";
import type { ProviderOptions, RawAssistant, TokenUsage } from "../../types/providers";
import { typeName } from "../errors";
import { type CallOptions, callAsync } from "../host";
import { checkOptions } from "../ignored";
import { time } from "../timers";
import { isDefined } from "../tools/define";
import { context } from "./decorators";
import { type Entry, toEntry, toWire } from "./history";
import { callerOffering, runRequested } from "./requested-tool";
import { ScriptedCall } from "./scripted";
import type { HookOwner } from "./tool-calls";
import { type BoundTool, bindDefined, specOf } from "./tools";

type Signal = CallOptions["signal"];

/** Marks a request that came through an agent's `this.provider`. */
export const CALLER = Symbol("caller");

export interface ChatRequest {
  messages: Entry[];
  tools?: BoundTool[];
  sampling?: ClassSampling;
  signal?: Signal;
  [CALLER]?: HookOwner;
}

export interface ChatTurn {
  assistant: Entry;
  tool?: Entry;
  usage?: TokenUsage;
  attempts: number;
}

/** Which connector the host uses. With no `connector`, it is the assistant's own. */
type Source = { kind: "connector"; connector?: string } | { kind: "openai" | "ollama" } | { kind: "custom" };

const RETRIED_STATUSES = [408, 425, 429, 500, 502, 503, 504];

/** Kept off the instance, where a subclass's fields could collide with it and a log could show the key. */
const settings = new WeakMap<Providers, Source & ProviderOptions>();

export class Providers {
  constructor(options: ProviderOptions = {}) {
    settings.set(this, { ...options, kind: "custom" });
  }

  /** One model call and the first tool that it asks for. Nothing reaches the client or the history. */
  async chat({
    messages,
    tools: given = [],
    sampling: asked,
    signal,
    [CALLER]: agent,
  }: ChatRequest): Promise<ChatTurn> {
    const caller = agent ?? callerOffering(given);
    const tools = given.map((tool) => (isDefined(tool) && !tool.name ? bindDefined(tool, context) : tool));
    const sampling = { ...settingsOf(this).sampling, ...asked };
    if (isBuiltIn(this)) checkOptions("sampling", sampling);
    let scripted: ScriptedCall | undefined;
    const nextPiece = () => {
      scripted ??= new ScriptedCall((onToken) => this.chatInternal(tools, messages, sampling, signal, onToken));
      return scripted.next();
    };
    const request = { messages, tools, sampling, signal };
    const reply = await askHost(forHost(this), request, nextPiece);
    const { content, toolCalls, usage } = rawAssistant(reply);
    const [call] = reply.message.tool_calls ?? [];
    if (!call) return { assistant: { role: "assistant", content }, usage, attempts: 1 };
    const output = await runRequested(call, tools, caller, signal);
    const tool = { role: "tool", ...output, toolName: call.function.name, toolCallId: call.id };
    return { assistant: { role: "assistant", content, toolCalls }, tool, usage, attempts: 1 };
  }

  async chatInternal(
    tools: BoundTool[],
    messages: Entry[],
    sampling?: ClassSampling,
    signal?: Signal,
    _onToken?: (text: string) => void,
  ): Promise<RawAssistant> {
    const provider = forHost(this);
    if (provider.kind === "custom") throw new Error(`${this.constructor.name} must implement chatInternal`);
    const plain = { ...provider, scripted: false, rescueToolCalls: false };
    return rawAssistant(await askHost(plain, { messages, tools, sampling, signal }));
  }

  async embed(text: string): Promise<number[]> {
    const provider = forHost(this);
    return provider.kind === "custom" ? [] : ((await callAsync("class.embed", { provider, text })) ?? []);
  }

  configure(options: ProviderOptions): void {
    settings.set(this, { ...settingsOf(this), ...options });
  }

  /** `fetch` with the provider's retry policy. It needs the `net` grant like any other. */
  async request(url: string, init?: RequestInit): Promise<{ response: unknown; attempts: number }> {
    const { retry } = settingsOf(this);
    if (settingsOf(this).kind === "custom") checkOptions("the retry of provider.request", retry);
    const policy = retry === false ? { maxAttempts: 1 } : retry;
    const { maxAttempts = 3, initialDelayMs = 500, factor = 2, maxDelayMs = 8000 } = policy ?? {};
    for (let attempts = 1; ; attempts++) {
      try {
        const response = await fetch(url, init);
        if (attempts >= maxAttempts || !RETRIED_STATUSES.includes(response.status)) return { response, attempts };
      } catch (error) {
        // A refused grant and an abort are no network errors, and would only happen again.
        const isFinal = (error as { code?: string } | null)?.code === "forbidden" || init?.signal?.aborted;
        if (attempts >= maxAttempts || isFinal) throw error;
      }
      await time.Sleep(Math.random() * Math.min(initialDelayMs * factor ** (attempts - 1), maxDelayMs));
    }
  }
}

export class OpenAIProvider extends Providers {
  constructor(options: ProviderOptions = {}) {
    super();
    settings.set(this, { ...options, kind: "openai" });
    checkBuiltIn(this, options);
  }
}

export class OllamaProvider extends Providers {
  constructor(options: ProviderOptions = {}) {
    super();
    settings.set(this, { ...options, kind: "ollama" });
    checkBuiltIn(this, options);
  }
}

/** Whether the host makes the calls of an agent's `provider`. Of a factory that is not known until it runs. */
export function isBuiltIn(choice: unknown): boolean {
  if (choice === undefined || choice === null || typeof choice === "string") return true;
  const provider = typeof choice === "function" ? choice.prototype : choice;
  return provider?.chatInternal === Providers.prototype.chatInternal;
}

/** An author's own `chatInternal` may make use of any option. */
function checkBuiltIn(provider: Providers, options: ProviderOptions): void {
  if (!isBuiltIn(provider)) return;
  checkOptions("a provider", options);
  checkOptions("a provider's retry", options.retry);
  checkOptions("sampling", options.sampling);
}

export function settingsOf(provider: Providers): Source & ProviderOptions {
  return settings.get(provider) ?? { kind: "custom" };
}

/** `scripted` has the host call back for each reply, as the author has written `chatInternal`. */
export function forHost(provider: Providers): Provider {
  const own = settingsOf(provider);
  const scripted = own.kind === "custom" || provider.chatInternal !== Providers.prototype.chatInternal;
  return { ...own, scripted, callsSuper: scripted && callsSuper(provider), price: priceOf(provider) };
}

/** The host must know before the call, since the app's rules apply to whichever of the two reaches a model. */
function callsSuper(provider: Providers): boolean {
  for (let own = provider.constructor; own.prototype instanceof Providers; own = Object.getPrototypeOf(own)) {
    if (/\b(super|prototype)\.chatInternal\b/.test(String(own))) return true;
  }
  return false;
}

function priceOf(provider: Providers): ClassPrice | undefined {
  const price = settingsOf(provider).costPer1kTokens;
  if (!price) return undefined;
  // A price may come from the environment, as text.
  const cachedInput = price.cachedInput == null ? undefined : Number(price.cachedInput) || 0;
  return { input: Number(price.input) || 0, output: Number(price.output) || 0, cachedInput };
}

/** The instance for an agent's `provider`: nothing, a connector's id, an instance, a class or a factory. */
export function providerFrom(choice: unknown): Providers {
  if (choice === undefined || choice === null || typeof choice === "string") {
    const provider = new Providers();
    settings.set(provider, { kind: "connector", connector: choice ?? undefined });
    return provider;
  }
  let made: unknown = choice;
  if (typeof choice === "function") {
    const isClass = choice.prototype instanceof Providers || /^class\b/.test(String(choice));
    made = isClass ? Reflect.construct(choice, []) : choice();
  }
  if (typeof made === "string") return providerFrom(made);
  if (made instanceof Providers) return made;
  throw new TypeError(`a provider must be a connector's id or extend Providers; this one is ${typeName(made)}`);
}

function askHost(provider: Provider, request: ChatRequest, onEvent?: () => unknown): Promise<Chatted> {
  const { messages, tools = [], sampling = {}, signal } = request;
  const params = { provider, sampling, tools: tools.map(specOf), messages: messages.map(toWire) };
  return callAsync("class.chat", params, { signal, onEvent });
}

function rawAssistant({ message, usage }: Chatted): RawAssistant {
  const { content, toolCalls } = toEntry(message);
  return { content: content as string, toolCalls, usage: usage ?? undefined };
}
