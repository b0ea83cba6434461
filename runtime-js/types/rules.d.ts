import type { FunctionTool, Sampling } from "./calls";
import type { Awaitable, Nothing } from "./common";
import type { Context } from "./context";
import type { Message } from "./messages";
import type { RequestUsage } from "./usage";

/**
 * The four hooks around a request, which an assistant or `agent/src/index.ts` exports as functions.
 * What they send, and what the calls that they make say, reaches no client.
 */
export interface RequestHooks {
  /** Gets the input before anything is stored. Throw `new Exception(text, 403)` to refuse it. */
  onRequest?(request: IncomingRequest, ctx: Context): Awaitable<Partial<IncomingRequest> | Nothing>;
  /** Gets every model call. What it returns changes that call alone. */
  beforeModel?(call: ModelCall, ctx: Context): Awaitable<Partial<ModelCall> | Nothing>;
  /** Gets each sentence or line of a model's text and reasoning. Throwing ends the answer. */
  onText?(text: string, ctx: Context): Awaitable<string | Nothing>;
  /** Is called once the client has had the end of its reply. */
  onFinish?(request: FinishedRequest, ctx: Context): unknown;
}

/** A request that has just arrived. */
export interface IncomingRequest {
  /** What the client sent, without the chat's history. */
  messages: Message[];
}

/** A model call that is about to be made. */
export interface ModelCall extends Sampling {
  /** The connector's id. Return another to use another model. */
  connector: string;
  /** That connector's model. */
  readonly model: string;
  /** All that the model will read: prompts, history, input and tool results. */
  messages: Message[];
  /** The tools that it is offered. */
  tools: FunctionTool[];
}

/** The failure of a request. */
export interface RequestError extends Error {
  /** The one that the client was given, such as `provider_error`. */
  code: string;
}

/** A request that has ended. */
export interface FinishedRequest {
  /** How it ended. */
  status: "completed" | "failed" | "cancelled";
  /** Why, unless it completed. */
  error: RequestError | null;
  /** The answer, as far as it got. */
  text: string;
  /** What all its model calls used. */
  usage: RequestUsage;
}
