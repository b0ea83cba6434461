// The client half of `node:http` and `node:https`. It goes the way of `fetch`, so grants and recording cover it.
import type { FetchHead } from "../../../generated/host";
import { load } from "../../boot";
import { clearTimeout, setTimeout, type Timer } from "../../timers";
import { AbortController, type AbortSignal } from "../../web/abort";
import { Download } from "../../web/download";
import { concat, fromText, toText, toWire, wireBytes } from "../../web/ops";
import { URL } from "../../web/url";
import EventEmitter from "../events";
import stream from "../stream";
import { urlToHttpOptions } from "../url";
import { refusing } from "./stand-in";

type Done = (error?: unknown) => void;
type Listener = (...args: unknown[]) => void;

interface Options {
  protocol?: string;
  host?: string;
  hostname?: string;
  port?: string | number;
  path?: string;
  method?: string;
  auth?: string;
  headers?: Record<string, unknown>;
  timeout?: number;
  signal?: AbortSignal;
  agent?: { options?: object };
}

/** The host makes the connection. To go on without one of these would be less safe than the caller thinks. */
const UNSUPPORTED_OPTIONS = ["ca", "cert", "pfx", "socketPath", "checkServerIdentity"];

class IncomingMessage extends stream.Readable {
  readonly httpVersion = "1.1";
  readonly statusCode: number;
  readonly statusMessage: string;
  readonly rawHeaders: string[];
  readonly headers: Record<string, string | string[]> = {};
  complete = false;

  constructor(head: FetchHead, download: Download) {
    const pass = (piece?: Parameters<typeof wireBytes>[0]): void => {
      this.complete = !piece;
      this.push(piece ? wireBytes(piece) : null);
    };
    super({
      read: () => download.next().then(pass, (error) => this.destroy(error)),
      destroy(error: unknown, done: Done) {
        download.cancel();
        done(error);
      },
    });
    // The host has undone these encodings, which a client would undo again.
    const isDecoded = head.headers.some(([name, value]) => name === "content-encoding" && /gzip|deflate/i.test(value));
    const headers = head.headers.filter(([name]) => !(isDecoded && /^content-(encoding|length)$/.test(name)));
    this.statusCode = head.status;
    this.statusMessage = head.statusText;
    this.rawHeaders = headers.flat();
    for (const [name, value] of headers) {
      const all = [Object.hasOwn(this.headers, name) ? this.headers[name] : [], value].flat();
      this.headers[name] = name === "set-cookie" ? all : all.join(", ");
    }
  }
}

class ClientRequest extends stream.Writable {
  readonly method: string;
  readonly path: string;
  #origin: string;
  #headers = new Map<string, unknown>();
  #controller = new AbortController();
  #timer?: Timer;
  #isAnswered = false;

  constructor(options: Options) {
    const body: Uint8Array[] = [];
    super({
      autoDestroy: false,
      write(piece: Uint8Array, _: unknown, done: Done) {
        body.push(piece);
        done();
      },
      final: (done: Done) => {
        this.#send(concat(body));
        done();
      },
      destroy: (error: unknown, done: Done) => done(this.#close(error)),
    });
    const all: Record<string, unknown> = { ...options.agent?.options, ...options };
    const unsupported = UNSUPPORTED_OPTIONS.find((name) => all[name]);
    if (unsupported) throw new Error(`the option "${unsupported}" of a request is not available here`);
    const host = options.hostname || options.host || "localhost";
    const isBareIPv6 = /^[^[].*:.*:|^::/.test(host);
    this.#origin = `${options.protocol}//${isBareIPv6 ? `[${host}]` : host}${options.port ? `:${options.port}` : ""}`;
    this.method = (options.method ?? "GET").toUpperCase();
    this.path = options.path ?? "/";
    if (!this.path.startsWith("/"))
      throw new TypeError("a request's path must begin with /; proxies are not available here");
    if (options.auth) this.setHeader("authorization", `Basic ${toText(fromText(options.auth), "base64")}`);
    for (const [name, value] of Object.entries(options.headers ?? {})) this.setHeader(name, value);
    if (options.timeout) this.setTimeout(options.timeout);
    options.signal?.addEventListener("abort", () => this.destroy(options.signal?.reason));
    if (options.signal?.aborted) this.destroy(options.signal.reason);
  }

  setHeader(name: string, value: unknown): this {
    this.#headers.set(name.toLowerCase(), value);
    return this;
  }

  getHeader = (name: string): unknown => this.#headers.get(name.toLowerCase());
  getHeaders = (): object => Object.fromEntries(this.#headers);
  hasHeader = (name: string): boolean => this.#headers.has(name.toLowerCase());
  removeHeader = (name: string): void => void this.#headers.delete(name.toLowerCase());
  abort = (): void => void this.destroy();

  /** It covers the wait for the response's headers. */
  setTimeout(milliseconds: number, listener?: Listener): this {
    clearTimeout(this.#timer);
    if (milliseconds > 0 && !this.#isAnswered) this.#timer = setTimeout(() => this.emit("timeout"), milliseconds);
    return listener ? this.on("timeout", listener) : this;
  }

  // These tune a socket, and the host has its own.
  flushHeaders(): void {}
  setNoDelay(): void {}
  setSocketKeepAlive(): void {}

  #send(body: Uint8Array): void {
    const headers = [...this.#headers].flatMap(([name, values]) =>
      [values ?? []].flat().map((value): [string, string] => [name, `${value}`]),
    );
    const [url, method] = [this.#origin + this.path, this.method];
    const request = { url, method, headers, body: body.length > 0 ? toWire(body) : null, redirect: "manual" as const };
    const download = new Download(request, this.#controller.signal);
    const answer = (head: FetchHead): void => {
      this.#isAnswered = true;
      clearTimeout(this.#timer);
      this.emit(
        "response",
        new IncomingMessage(head, download).on("close", () => this.destroy()),
      );
    };
    download.head.then(answer, (error) => this.destroy(error));
  }

  /** Gives the error that the request ends with. */
  #close(error: unknown): unknown {
    clearTimeout(this.#timer);
    this.#controller.abort(error ?? undefined);
    return error ?? (this.#isAnswered ? undefined : Object.assign(new Error("socket hang up"), { code: "ECONNRESET" }));
  }
}

export function httpModule(protocol: string): object {
  function request(...args: unknown[]): ClientRequest {
    const onResponse = typeof args.at(-1) === "function" ? (args.pop() as Listener) : undefined;
    const toOptions = (it: unknown) =>
      typeof it === "string" || it instanceof URL ? urlToHttpOptions(new URL(it)) : it;
    const options: Options = Object.assign({}, ...args.map(toOptions));
    const made = new ClientRequest({ ...options, protocol: options.protocol || protocol });
    return onResponse ? made.on("response", onResponse) : made;
  }

  /** Only holds its options, since the host pools connections. Older packages call it on their own objects. */
  function Agent(this: object, options: object = {}): void {
    Object.assign(this, { options, protocol });
  }
  Agent.prototype = Object.assign(Object.create(EventEmitter.prototype), { constructor: Agent, destroy() {} });

  return {
    request,
    get: (...args: unknown[]) => request(...args).end(),
    Agent,
    globalAgent: Reflect.construct(Agent, []),
    ClientRequest,
    IncomingMessage,
    METHODS: ["DELETE", "GET", "HEAD", "OPTIONS", "PATCH", "POST", "PUT"],
    STATUS_CODES: load<{ message: object }>("vendor/statuses").message,
    createServer: refusing("node:http.createServer"),
    Server: refusing("node:http.Server"),
    ServerResponse: refusing("node:http.ServerResponse"),
  };
}
