import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { afterAll, beforeEach, onTestFinished } from "vitest";

// biome-ignore lint/suspicious/noExplicitAny: tests reach into replies freely, and their assertions check the shape.
export type Json = any;

/** The `data:` payloads of an event stream, `[DONE]` included. */
function payloads(stream: string): string[] {
  return stream.split("\n").flatMap((line) => (line.startsWith("data:") ? [line.slice(5).trim()] : []));
}

/** The JSON events of an event stream. */
function events(stream: string): Json[] {
  return payloads(stream).flatMap((data) => (data === "[DONE]" ? [] : [JSON.parse(data)]));
}

/** A response that has been read to its end. */
export class Reply {
  constructor(
    readonly status: number,
    readonly headers: Headers,
    readonly body: string,
  ) {}

  get streamed(): boolean {
    return this.headers.get("content-type")?.includes("event-stream") ?? false;
  }

  get json(): Json {
    return JSON.parse(this.body);
  }

  /** The chunks or CUI frames of a stream. */
  get events(): Json[] {
    return events(this.body);
  }

  /** Whether the stream ended with `[DONE]`. */
  get done(): boolean {
    return payloads(this.body).at(-1) === "[DONE]";
  }

  /** The answer in the OpenAI format, streamed or not. Throws if the request failed. */
  get text(): string {
    if (this.status !== 200 || this.error) throw new Error(`the request failed with ${this.status}: ${this.body}`);
    if (!this.streamed) return this.json.choices[0].message.content ?? "";
    return this.events.map((chunk) => chunk.choices[0]?.delta.content ?? "").join("");
  }

  /** The `data` that Next returned. Throws if the request failed. */
  get next(): Json {
    if (this.status !== 200 || this.error) throw new Error(`the request failed with ${this.status}: ${this.body}`);
    return this.streamed ? this.events.find((chunk) => "next" in chunk)?.next : this.json.next;
  }

  /** The error's message, from the body or from the stream. */
  get error(): string | undefined {
    return (this.streamed ? this.events : [this.json]).find((value) => value.error)?.error.message;
  }
}

/** A response that is still arriving. */
export class LiveReply {
  readonly status: number;
  readonly headers: Headers;
  #reader: ReadableStreamDefaultReader<string> | undefined;
  #body = "";
  #searched = 0;

  constructor(response: Response) {
    this.status = response.status;
    this.headers = response.headers;
    this.#reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  }

  /** Reads on to the next event that passes the test, or whose JSON contains the text. */
  async until(wanted: string | ((event: Json) => boolean)): Promise<Json> {
    const matches = typeof wanted === "string" ? (event: Json) => JSON.stringify(event).includes(wanted) : wanted;
    for (;;) {
      const end = this.#body.indexOf("\n\n", this.#searched);
      if (end === -1) {
        if (await this.#read()) continue;
        throw new Error(`the stream ended without ${wanted}:\n${this.#body}`);
      }
      const found = events(this.#body.slice(this.#searched, end)).find(matches);
      this.#searched = end + 2;
      if (found) return found;
    }
  }

  /** Reads to the end, and gives the whole response. */
  async finish(): Promise<Reply> {
    while (await this.#read());
    return new Reply(this.status, this.headers, this.#body);
  }

  async disconnect(): Promise<void> {
    await this.#reader?.cancel();
  }

  async #read(): Promise<boolean> {
    const piece = await this.#reader?.read();
    this.#body += piece?.value ?? "";
    return piece?.done === false;
  }
}

/** A request that a `Stub` received. */
export interface Received {
  method: string;
  /** With the query. */
  path: string;
  headers: IncomingHttpHeaders;
  body: string;
}

/** Answers through `response`, or returns a value to send as JSON. */
export type Handler = (request: Received, response: ServerResponse) => unknown;

/** An HTTP server on loopback that stands for an outside service and keeps what it receives. */
export class Stub {
  readonly received: Received[] = [];
  port = 0;
  #server;

  constructor(handler: Handler) {
    this.#server = createServer(async (incoming, response) => {
      const body = await text(incoming).catch(() => undefined);
      if (body === undefined) return; // The caller left before it had sent its request.
      const request = { method: incoming.method ?? "", path: incoming.url ?? "", headers: incoming.headers, body };
      this.received.push(request);
      const value = await handler(request, response);
      if (value === undefined || response.headersSent) return;
      response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(value));
    });
  }

  /** `127.0.0.1:PORT`, as a `net` grant takes it. */
  get host(): string {
    return `127.0.0.1:${this.port}`;
  }

  get url(): string {
    return `http://${this.host}`;
  }

  async listen(): Promise<void> {
    await once(this.#server.listen({ host: "127.0.0.1", port: this.port, backlog: 4096 }), "listening");
    this.port = (this.#server.address() as AddressInfo).port;
  }

  close(): void {
    this.#server.close();
    this.#server.closeAllConnections();
  }
}

/** Starts a `Stub` that lasts until the test ends. */
export async function stub(handler: Handler): Promise<Stub> {
  const server = new Stub(handler);
  onTestFinished(() => server.close());
  await server.listen();
  return server;
}

/** A `Stub` for a whole file, whose address an app's files can hold. What it received is forgotten before each test. */
export async function sharedStub(handler: Handler): Promise<Stub> {
  const server = new Stub(handler);
  beforeEach(() => {
    server.received.length = 0;
  });
  afterAll(() => server.close());
  await server.listen();
  return server;
}
