import type { ServerResponse } from "node:http";
import { type Json, type Received, Stub } from "./http";

/** Bytes to write, or something to wait for before the next ones. */
export type Step = string | Uint8Array | PromiseLike<unknown>;

export interface ModelResponse {
  status: number;
  headers: Record<string, string>;
  steps: Step[];
  /** Cuts the connection after the last step, instead of ending the response. */
  cut?: boolean;
}

/** One reply of the model, or a function from the request's body to one. */
export type ModelReply = ModelResponse | ((request: Json) => ModelResponse | Promise<ModelResponse>);

/** What every scripted reply reports. */
export const USAGE = { prompt_tokens: 10, completion_tokens: 5, total_tokens: 15 };
/** The same as a client is told it, by a connector with no price. */
export const UNPRICED_USAGE = { ...USAGE, cost: null };

/** One server-sent event. */
export function sse(data: unknown, event?: string): string {
  return `${event ? `event: ${event}\n` : ""}data: ${JSON.stringify(data)}\n\n`;
}

/** One chunk of OpenAI's stream. */
export function delta(fields: object, finishReason: string | null = null): string {
  return sse({ object: "chat.completion.chunk", choices: [{ index: 0, delta: fields, finish_reason: finishReason }] });
}

/** The finish reason, the usage and `[DONE]`. */
export function finish(reason = "stop"): string {
  return `${delta({}, reason)}${sse({ choices: [], usage: USAGE })}data: [DONE]\n\n`;
}

/** An event stream of exactly these steps. */
export function stream(...steps: Step[]): ModelResponse {
  return { status: 200, headers: { "content-type": "text/event-stream" }, steps };
}

/** A text answer with one chunk for each piece. It pauses at a promise or a `gate()`. */
export function say(...pieces: (string | PromiseLike<unknown>)[]): ModelResponse {
  return stream(...pieces.map((piece) => (typeof piece === "string" ? delta({ content: piece }) : piece)), finish());
}

/** Reasoning, and then the given reply. */
export function think(reasoning: string, reply: ModelResponse): ModelResponse {
  return { ...reply, steps: [delta({ reasoning_content: reasoning }), ...reply.steps] };
}

let callCount = 0;

/** Asks for tools. Arguments that are a string go out as they are, valid JSON or not. */
export function callTools(...calls: [name: string, args: object | string][]): ModelResponse {
  const chunks = calls.map(([name, args], index) => {
    const called = { name, arguments: typeof args === "string" ? args : JSON.stringify(args) };
    return delta({ tool_calls: [{ index, id: `call_${++callCount}`, type: "function", function: called }] });
  });
  return stream(...chunks, finish("tool_calls"));
}

export function callTool(name: string, args: object | string = {}): ModelResponse {
  return callTools([name, args]);
}

/** A plain JSON response, such as embeddings. */
export function json(body: unknown, status = 200, headers: Record<string, string> = {}): ModelResponse {
  return { status, headers: { "content-type": "application/json", ...headers }, steps: [JSON.stringify(body)] };
}

/** An HTTP error in OpenAI's shape. */
export function refuse(status: number, message: string, headers: Record<string, string> = {}): ModelResponse {
  return json({ error: { message } }, status, headers);
}

/** Something to wait for that the test opens by hand, so that no test depends on timing. */
export function gate(): Promise<void> & { open(): void } {
  let open = () => {};
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  return Object.assign(opened, { open });
}

/** The text of a message, whether its content is a string or parts. */
export function textOf(message: Json): string {
  if (!Array.isArray(message.content)) return message.content ?? "";
  return message.content.map((part: Json) => part.text ?? "").join("");
}

/** A provider that gives its replies in order, and then `fallback` for ever. */
export class Model {
  readonly server = new Stub((request, response) => this.#answer(request, response));
  /** The body of each request. `server.received` has their paths and headers. */
  readonly requests: Json[] = [];
  fallback: ModelReply = say("ok");
  /** How many callers hung up before their reply was complete. */
  abandoned = 0;
  #replies: ModelReply[] = [];

  get url(): string {
    return this.server.url;
  }

  /** Adds to the replies that are still to be given. */
  script(...replies: ModelReply[]): void {
    this.#replies.push(...replies);
  }

  /** The texts of one request's messages, by default the latest request's. */
  texts(request = -1, role?: string): string[] {
    const messages: Json[] = this.requests.at(request).messages;
    return messages.filter((message) => role === undefined || message.role === role).map(textOf);
  }

  /** The names of the tools that one request offered. */
  tools(request = -1): string[] {
    return (this.requests.at(request).tools ?? []).map((tool: Json) => tool.function?.name ?? tool.name);
  }

  reset(): void {
    this.#replies = [];
    this.requests.length = 0;
    this.server.received.length = 0;
    this.abandoned = 0;
  }

  async #answer(request: Received, response: ServerResponse): Promise<void> {
    const body = JSON.parse(request.body || "null");
    this.requests.push(body);
    let complete = false;
    response.on("close", () => {
      if (!complete) this.abandoned += 1;
    });

    const scripted = this.#replies.shift() ?? this.fallback;
    const reply = typeof scripted === "function" ? await scripted(body) : scripted;
    response.writeHead(reply.status, reply.headers).flushHeaders();
    for (const step of reply.steps) {
      if (typeof step === "string" || step instanceof Uint8Array) response.write(step);
      else await step;
    }
    complete = true;
    if (reply.cut) response.socket?.end();
    else response.end();
  }
}
