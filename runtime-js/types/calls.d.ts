import type { Calls, Data, Fields, Open, Schema, Waited } from "./common";
import type { Audio, Options, Response } from "./hooks";
import type { Completion, MessageInput } from "./messages";
import type { Chunk } from "./output";

/** Sees a chunk before the client does. Returning a number other than 0 keeps it from the client. */
export type ChunkHandler = (chunk: Chunk) => unknown;

/** The options of a batch. */
export interface BatchOptions {
  /** Sees each chunk, with the assistant or connector that it is from and that request's index. */
  onChunk?: (id: string, index: number, chunk: Chunk) => unknown;
}

/** Runs other assistants. They see only the messages given, store nothing, and stream to the client. */
export interface Agents<C extends Calls = "blocking"> {
  /** Runs one assistant to its end. A failure is reported in `error`, not thrown. */
  Call(agentId: string, messages: readonly MessageInput[], options?: AgentCallOptions): Waited<AgentResult, C>;
  /** Runs several at once, and gives every result in the order of the requests. */
  All(requests: readonly AgentRequest[], options?: BatchOptions): Waited<AgentResult[], C>;
  /** Returns at the first success and cancels the rest, whose slots are `null`. */
  Any(requests: readonly AgentRequest[], options?: BatchOptions): Waited<(AgentResult | null)[], C>;
  /** Returns when the first one ends, even in failure, and cancels the rest, whose slots are `null`. */
  Race(requests: readonly AgentRequest[], options?: BatchOptions): Waited<(AgentResult | null)[], C>;
}

/** The options of `ctx.agent.Call`. They end with the call. */
export interface AgentCallOptions extends Options {
  /** Sees each of the callee's chunks, even with `skip.output`. */
  onChunk?: ChunkHandler;
}

/** One member of a `ctx.agent` batch. */
export interface AgentRequest {
  /** The assistant's id. */
  agent: string;
  /** Its whole conversation. */
  messages: readonly MessageInput[];
  /** The options of its run. */
  options?: Options;
}

/** How a call to an assistant ended. */
export interface AgentResult {
  /** The assistant that was called. */
  agent_id: string;
  /** Its model's text or, if it called no model, the text that it sent. */
  content?: string;
  /** All that it gave. The `data` of its `Next` is `response.next`. */
  response?: Response;
  /** Why it failed. */
  error?: string;
}

/** Calls a model with no prompts, history or tool loop. The reply streams to the client and is not stored. */
export interface Models<C extends Calls = "blocking"> {
  /** Makes one call. A failure is reported in `error`, not thrown. */
  Stream(connector: string, messages: readonly MessageInput[], options?: ModelCallOptions): Waited<ModelResult, C>;
  /** Asks for a value that fits `schema`, and once more if it does not. Nothing reaches the client. */
  Object<Value = Data>(
    connector: string,
    messages: readonly MessageInput[],
    schema: Schema<Value>,
    options?: ObjectOptions,
  ): Waited<ObjectResult<Value>, C>;
  /** Makes several at once, and gives every result in the order of the requests. */
  All(requests: readonly ModelRequest[], options?: BatchOptions): Waited<ModelResult[], C>;
  /** Gives the first success alone and cancels the rest. If all fail, it gives every failure. */
  Any(requests: readonly ModelRequest[], options?: BatchOptions): Waited<ModelResult[], C>;
  /** Gives the first to end alone, even a failure, and cancels the rest. */
  Race(requests: readonly ModelRequest[], options?: BatchOptions): Waited<ModelResult[], C>;
}

/** The parameters of a model call, under OpenAI's names. */
export interface Sampling {
  /** Higher values give more varied text. */
  temperature?: number;
  /** The most tokens in the reply, sent under this name. */
  max_tokens?: number;
  /** The most tokens in the reply, sent under this name. */
  max_completion_tokens?: number;
  /** Samples only from the likeliest tokens that together have this probability. */
  top_p?: number;
  /** How many replies the provider makes. */
  n?: number;
  /** Text that ends the reply. */
  stop?: string | readonly string[];
  /** Discourages tokens that have appeared. */
  presence_penalty?: number;
  /** Discourages tokens by how often they have appeared. */
  frequency_penalty?: number;
  /** A bias for each token id. */
  logit_bias?: Record<string, number>;
  /** The end user, for the provider's records. */
  user?: string;
  /** Makes sampling repeatable, where the provider can. */
  seed?: number;
  /** Asks for JSON. */
  response_format?: {
    /** The form of the reply. */
    type: Open<"text" | "json_object" | "json_schema">;
    /** `{ name, schema, strict? }`, for the type `json_schema`. */
    json_schema?: Fields;
  };
  /** Whether the model must call a tool, or which one. */
  tool_choice?: Open<"auto" | "none" | "required"> | Fields;
  /** How long a reasoning model thinks. */
  reasoning_effort?: Open<"low" | "medium" | "high">;
  /** Asks for a spoken reply. */
  audio?: Audio;
}

/** The options of one model call. */
export interface ModelOptions extends Sampling {
  /** Tools to offer. They are not run: the model's calls come back in `response.tool_calls`. */
  tools?: readonly FunctionTool[];
}

/** The options of `ctx.llm.Stream`. */
export interface ModelCallOptions extends ModelOptions {
  /** Sees each piece of the reply. `() => 1` keeps the whole call private. */
  onChunk?: ChunkHandler;
}

/** A tool in OpenAI's form. */
export interface FunctionTool {
  /** The kind of tool. */
  type: Open<"function">;
  /** What the model is told about it. */
  function: {
    /** The name that it calls. */
    name: string;
    /** What the tool does. */
    description?: string;
    /** A JSON Schema of the arguments. */
    parameters?: Fields;
    /** Has the provider enforce the schema. */
    strict?: boolean;
  };
}

/** One member of a `ctx.llm` batch. */
export interface ModelRequest {
  /** The connector's id. */
  connector: string;
  /** All that the model sees. */
  messages: readonly MessageInput[];
  /** The call's parameters. */
  options?: ModelOptions;
}

/** How a model call ended. */
export interface ModelResult {
  /** The connector that was called. */
  connector: string;
  /** The reply's text. */
  content?: string;
  /** The whole reply. */
  response?: Completion;
  /** Why the call failed. */
  error?: string;
}

/** The options of `ctx.llm.Object`. */
export type ObjectOptions = Omit<Sampling, "response_format" | "tool_choice" | "audio">;

/** How `ctx.llm.Object` ended. Once `error` is ruled out, `value` is there. */
export type ObjectResult<Value = Data> =
  | {
      /** The answer, as the schema leaves it. */
      value: Value;
      /** There was none. */
      error?: undefined;
    }
  | {
      /** There is none. */
      value?: undefined;
      /** Why there is no answer. Typed as words, so that `if (error)` tells the two cases apart. */
      error: `${string} ${string}`;
    };
