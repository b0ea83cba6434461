import type { ToolType } from "./classes";
import type { Awaitable, Class, Fields } from "./common";
import type { DefinedTool } from "./tools";
import type { HistoryMessage, RequestedCall } from "./turn";

/** A connector's id, a provider, its class, or a function that makes one for each run. */
export type ProviderChoice = string | Providers | Class<Providers> | (() => Providers);

/** A model. For one that no connector can reach, extend this class and write `chatInternal`. */
export abstract class Providers {
  /** Takes the options that all providers share. */
  constructor(options?: ProviderOptions);
  /** Makes one model call and runs the first tool that it asks for. Nothing goes to the client or into history. */
  chat(request: ChatRequest): Promise<ChatTurn>;
  /** The text's embedding. */
  embed(text: string): Promise<number[]>;
  /** Sets the options that all providers share. */
  protected configure(options: ProviderOptions): void;
  /** A `fetch` that retries by the `retry` option. It needs `permissions.net`. */
  protected request(url: string, init?: RequestInit): Promise<ProviderResponse>;
  /** Makes one call to the model. Text given to `onToken` is streamed, and the `content` should begin with it. */
  protected chatInternal(
    tools: ToolType[],
    messages: HistoryMessage[],
    sampling?: SamplingParams,
    signal?: AbortSignal,
    onToken?: (text: string) => void,
  ): Awaitable<RawAssistant>;
}

/** An OpenAI-compatible server, called by the host. It needs no `net` grant. */
export class OpenAIProvider extends Providers {
  /** Says where the server is. */
  constructor(options?: OpenAIOptions);
}

/** An Ollama server, called by the host. It needs no `net` grant. */
export class OllamaProvider extends Providers {
  /** Says where the server is. */
  constructor(options: OllamaOptions);
}

/** The options that all providers share. */
export interface ProviderOptions {
  /** The default sampling. */
  sampling?: SamplingParams;
  /** Further keys of the request's body. */
  raw?: Fields;
  /** Runs a call that the model wrote as JSON in its text. Off by default. */
  rescueToolCalls?: boolean;
  /** Prices in US dollars, for `ctx.usage().costUsd`. */
  costPer1kTokens?: {
    /** Of tokens read. */
    input?: number;
    /** Of tokens written. */
    output?: number;
    /** Of tokens read from the provider's cache. */
    cachedInput?: number;
  };
  /** How failed requests are repeated. `false` means never. */
  retry?: false | RetryPolicy;
}

/** What `OpenAIProvider` takes. */
export interface OpenAIOptions extends ProviderOptions {
  /** The API key. With neither this nor `host`, `OPENAI_API_KEY` and `OPENAI_BASE_URL` are used. */
  apiKey?: string;
  /** The base URL, with its `/v1`. The default is OpenAI's. */
  host?: string;
  /** The chat model. The default is `gpt-4o-mini`. */
  model?: string;
  /** The model for `embed`. The default is `text-embedding-3-small`. */
  embedModel?: string;
}

/** What `OllamaProvider` takes. */
export interface OllamaOptions extends ProviderOptions {
  /** The server's address, such as `http://127.0.0.1:11434`. */
  host: string;
  /** The chat model. */
  model: string;
  /** The model for `embed`. The default is the chat model. */
  embedModel?: string;
}

/** How failed requests are repeated. */
export interface RetryPolicy {
  /** Attempts in all. The default is 3. */
  maxAttempts?: number;
  /** For `request`: the longest first wait. The default is 500. */
  initialDelayMs?: number;
  /** For `request`: how much longer each further wait may be. The default is 2. */
  factor?: number;
  /** For `request`: the longest wait. The default is 8,000. */
  maxDelayMs?: number;
  /** How long an OpenAI or Ollama server may stay silent. */
  timeoutMs?: number;
}

/** The parameters of a class agent's model calls. */
export interface SamplingParams {
  /** Higher values give more varied text. */
  temperature?: number;
  /** Samples only from the likeliest tokens that together have this probability. */
  topP?: number;
  /** Makes sampling repeatable, where the provider can. */
  seed?: number;
  /** The most tokens in a reply. */
  maxTokens?: number;
  /** Text that ends a reply. */
  stop?: readonly string[];
  /** Only a `chatInternal` of your own gets it. */
  topK?: number;
  /** Only a `chatInternal` of your own gets it. */
  numCtx?: number;
  /** Only a `chatInternal` of your own gets it. */
  repeatPenalty?: number;
}

/** What `provider.chat` takes. */
export interface ChatRequest {
  /** All that the model sees. */
  messages: readonly HistoryMessage[];
  /** The tools to offer. */
  tools?: readonly (ToolType | DefinedTool)[];
  /** Overrides the provider's sampling, key by key. */
  sampling?: SamplingParams;
  /** Cancels the call. */
  signal?: AbortSignal;
}

/** What `provider.chat` gives. */
export interface ChatTurn {
  /** The model's reply. */
  assistant: HistoryMessage;
  /** The result of the tool that it called. */
  tool?: HistoryMessage;
  /** The tokens used. */
  usage?: TokenUsage;
  /** Always 1: the host's own retries are not counted. */
  attempts: number;
}

/** What `chatInternal` gives. */
export interface RawAssistant {
  /** The reply's text. */
  content: string;
  /** The tools that the model asks for. */
  toolCalls?: RequestedCall[];
  /** The tokens used. */
  usage?: TokenUsage;
}

/** Token counts. */
export interface TokenUsage {
  /** Tokens read. */
  promptTokens?: number;
  /** Tokens written. */
  completionTokens?: number;
}

/** What `request` gives. */
export interface ProviderResponse {
  /** The last attempt's response. */
  response: Response;
  /** How many attempts it took. */
  attempts: number;
}
