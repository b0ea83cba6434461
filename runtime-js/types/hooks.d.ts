import type { Awaitable, Data, Fields, Nothing, Open } from "./common";
import type { Context } from "./context";
import type { Completion, Content, Message, MessageInput } from "./messages";

/**
 * What `Create` returns: changes to the run, or `null` for none.
 *
 * ```ts
 * export function Create(ctx: agent.Context, messages: agent.Message[]): agent.Create {
 *   return { messages, temperature: 0.2 };
 * }
 * ```
 */
export type Create = CreateResult | Nothing;

/** What `Next` returns. `null` lets the tool loop go on, or ends the run after the model's answer. */
export type Next = NextResult | Nothing;

/** `Create` itself, for a hook written as a `const`. */
export type CreateHook<C extends Content = string> = (
  ctx: Context,
  messages: Message<C>[],
  options: Options,
) => Awaitable<Create>;

/** `Next` itself, for a hook written as a `const`. */
export type NextHook<C extends Content = string> = (
  ctx: Context,
  payload: Payload<C>,
  options: Options,
) => Awaitable<Next>;

/** Yao's other name for `Create`. */
export type HookCreateResponse = Create;

/** Yao's other name for `Payload`. */
export type NextHookPayload<C extends Content = string> = Payload<C>;

/** Yao's other name for `Next`. */
export type NextHookResponse = Next;

/** The changes that `Create` can make to its run. */
export interface CreateResult {
  /** The conversation that the model sees, after the prompts. What is stored does not change. */
  messages?: readonly MessageInput[];
  /** The messages to store in place of this request's input, to keep personal data out of history. */
  store_input?: readonly MessageInput[];
  /** Whether the model is called. By default it is, if the assistant has prompts and Create has not answered. */
  llm?: boolean;
  /** The model: a connector's id, `use::<role>`, or a shorthand such as `openai/gpt-6-luna`. */
  connector?: string;
  /** The sampling temperature. */
  temperature?: number;
  /** The most tokens in a reply, sent to the provider under this name. */
  max_tokens?: number;
  /** The most tokens in a reply, sent to the provider under this name. */
  max_completion_tokens?: number;
  /** Asks an OpenAI-style provider for a spoken reply. */
  audio?: Audio;
  /** The prompts of `prompts/<name>.yml`, in place of `prompts.yml`. */
  prompt_preset?: string;
  /** Leaves out `agent/prompts.yml`, or with `false` puts it back. */
  disable_global_prompts?: boolean;
  /** Servers to offer beside those of package.yao. `[]` turns tools off. */
  mcp_servers?: readonly McpSelection[];
  /** Who describes images and who searches, in this run. */
  uses?: Uses;
  /** Has `uses.vision` describe images even if the model can see them. */
  force_uses?: boolean;
  /** Whether to search the web before the model is called. */
  search?: boolean | SearchIntent;
  /** `ctx.locale` for the rest of the request. */
  locale?: string;
  /** `ctx.theme` for the rest of the request. */
  theme?: string;
  /** `ctx.route` for the rest of the request. */
  route?: string;
  /** Merged into `ctx.metadata`. Prompts read its keys as `$CTX.<key>`. */
  metadata?: Fields;
  /** Hands the request to another assistant. This one's model call and `Next` are skipped. */
  delegate?: Delegate;
}

/** What `Next` can do with its run. */
export interface NextResult {
  /** Hands the request to another assistant, whose output follows this one's. */
  delegate?: Delegate;
  /** The run's result: `response.next` for a calling assistant, the key `next` for an HTTP client. */
  data?: Data;
  /** Returned as `next: { metadata }` when there is no `data`. */
  metadata?: Fields;
}

/** The assistant that takes a request over. */
export interface Delegate {
  /** Its id. */
  agent_id: string;
  /** Its input. With fewer messages than the hook was given, the chat's history goes in front. */
  messages?: readonly MessageInput[];
  /** The options of its run. */
  options?: Options;
  /** `false` keeps the chat's history from it. */
  history?: boolean;
}

/** The options of one run, from the request, a delegate or a call. Hooks get those that are set. */
export interface Options {
  /** The model, unless Create chooses another. */
  connector?: string;
  /** `ctx.locale` for the run. */
  locale?: string;
  /** Free text for hooks to read, such as `chat` or `task`. */
  mode?: string;
  /** Merged into `ctx.metadata`. */
  metadata?: Fields;
  /** Steps to leave out. */
  skip?: Skip;
  /** Whether to search the web, unless Create decides. */
  search?: boolean | SearchIntent;
  /** Leaves out `agent/prompts.yml`, unless Create decides. */
  disable_global_prompts?: boolean;
}

/** Steps that a run leaves out. */
export interface Skip {
  /** Loads and stores no messages. */
  history?: boolean;
  /** Sends nothing to the client. */
  output?: boolean;
  /** Makes no automatic search. */
  search?: boolean;
  /** Searches without extracting keywords first. */
  keyword?: boolean;
  /** Does not convert images and files. */
  content_parsing?: boolean;
  /** Accepted, with no effect. */
  trace?: boolean;
}

/** Who does each helper's job: an assistant's id, `mcp:<server>.<tool>` or `builtin`. */
export interface Uses {
  /** Describes images for a model without vision. An MCP server is named as `mcp:<server>`. */
  vision?: string;
  /** Searches the web. */
  web?: string;
  /** `disabled` turns automatic search off. */
  search?: Open<"disabled">;
  /** Turns the conversation into search keywords. */
  keyword?: string;
  /** Orders search results. */
  rerank?: string;
  /** Accepted, with no effect. */
  audio?: string;
  /** Accepted, with no effect. */
  fetch?: string;
  /** Accepted, with no effect. */
  querydsl?: string;
}

/** A decision on automatic search. */
export interface SearchIntent {
  /** Whether to search. */
  need_search?: boolean;
  /** Where. Empty means everywhere; only `web` has a back end. */
  search_types?: readonly Open<"web">[];
  /** How sure the decision is, from 0 to 1. Informational. */
  confidence?: number;
  /** Why. Informational. */
  reason?: string;
}

/** An MCP server whose tools are offered to the model. */
export interface McpSelection {
  /** The server's id. */
  server_id: string;
  /** The tools to offer. Absent or empty means all. */
  tools?: readonly string[];
  /** Accepted, with no effect. */
  resources?: readonly string[];
}

/** The form of a spoken reply. */
export interface Audio {
  /** One of the provider's voices. */
  voice: string;
  /** The encoding, such as `mp3`. */
  format: string;
}

/** What `Next` is told. */
export interface Payload<C extends Content = string> {
  /** The messages that Create received, not those that it returned. */
  messages: Message<C>[];
  /** The model's latest reply, or `null` if no model was called. */
  completion: Completion | null;
  /** Every tool result of the run so far, or `null` if no tool ran. */
  tools: ToolResult[] | null;
  /** True on the last call of the run; false after a round of tools. */
  final: boolean;
  /** Always empty: a failure ends the run before `Next`. */
  error: string;
}

/** A tool call with its result. `afterTool` gets the simpler `ToolResult` that "@yao/runtime" itself exports. */
export interface ToolResult {
  /** The id of the model's call. */
  toolcall_id: string;
  /** The MCP server's id. */
  server: string;
  /** The tool's name, without the server's. */
  tool: string;
  /** JSON text as the model wrote it. */
  arguments: string;
  /** What the tool gave. Text that is JSON is parsed, and several content items make a list. */
  result: Data;
  /** Why the call failed. The model has been told the same. */
  error?: string;
}

/** What a run gives the assistant that called it. */
export interface Response {
  /** The request's id. */
  request_id: string;
  /** The same as `request_id`. */
  context_id: string;
  /** The request's `ctx.trace.id`. */
  trace_id: string;
  /** The chat's id. */
  chat_id: string;
  /** The assistant that answered. */
  assistant_id: string;
  /** What its `Create` returned. */
  create?: CreateResult;
  /** The `data` that its `Next` returned. */
  next?: Data;
  /** Its model's last reply. */
  completion?: Completion;
  /** Every tool result of the run. */
  tools?: ToolResult[];
}
