// The host checks the `net` grant, follows redirects and reads the whole response before `fetch` resolves.
/// <reference path="../../types/web.d.ts" />
import type { FetchRequest, WireBody } from "../../generated/host";
import { callAsync } from "../host";
import { AbortSignal } from "./abort";
import { Headers } from "./headers";
import { isBytes, toWire, wireBytes, wireText } from "./ops";
import type { PairsInit } from "./pairs";
import { URL, URLSearchParams } from "./url";

export { Headers };

type Redirect = YaoWeb.Request["redirect"];
type RequestInit = Omit<YaoWeb.RequestInit, "signal"> & { signal?: AbortSignal | null };

/** A body that is already in the host's form, and so needs no converting. */
class Content {
  constructor(readonly wire: WireBody | null) {}
}

/** The content of a body that has not been read. */
let peek: (body: Body) => Content;

/** What requests and responses share. */
class Body {
  readonly headers: Headers;
  #wire: WireBody | null;
  #used = false;

  static {
    peek = (body) => {
      if (body.#used) throw new TypeError("the body has already been read");
      return new Content(body.#wire);
    };
  }

  constructor(body: unknown, headers: PairsInit | undefined) {
    const [wire, type] = extract(body);
    this.#wire = wire;
    this.headers = new Headers(headers);
    if (type && !this.headers.has("content-type")) this.headers.set("content-type", type);
  }

  get bodyUsed(): boolean {
    return this.#used;
  }

  async text(): Promise<string> {
    const text = wireText(this.#read());
    return text.startsWith("\uFEFF") ? text.slice(1) : text;
  }

  async json(): Promise<unknown> {
    return JSON.parse(await this.text());
  }

  async bytes(): Promise<Uint8Array> {
    return wireBytes(this.#read());
  }

  async arrayBuffer(): Promise<ArrayBufferLike> {
    return (await this.bytes()).buffer;
  }

  #read(): WireBody {
    const { wire } = peek(this);
    this.#used = wire !== null;
    return wire ?? { text: "" };
  }
}

function extract(body: unknown): [wire: WireBody | null, contentType?: string] {
  if (body === undefined || body === null) return [null];
  if (body instanceof Content) return [body.wire];
  if (isBytes(body)) return [toWire(body)];
  if (body instanceof URLSearchParams) return [toWire(`${body}`), "application/x-www-form-urlencoded;charset=UTF-8"];
  return [toWire(`${body}`), "text/plain;charset=UTF-8"];
}

export class Request extends Body {
  readonly url: string;
  readonly method: string;
  readonly redirect: Redirect;
  readonly signal: AbortSignal;

  constructor(input: string | URL | Request, init?: RequestInit | null) {
    const base = input instanceof Request ? input : undefined;
    super(init?.body ?? (base && peek(base)), init?.headers ?? base?.headers);
    this.url = base?.url ?? new URL(`${input}`).href;
    this.method = `${init?.method ?? base?.method ?? "GET"}`.toUpperCase();
    this.redirect = init?.redirect ?? base?.redirect ?? "follow";
    this.signal = init?.signal ?? base?.signal ?? new AbortSignal();
    if (peek(this).wire && (this.method === "GET" || this.method === "HEAD")) {
      throw new TypeError(`a ${this.method} request cannot have a body`);
    }
  }

  clone(): Request {
    return new Request(this);
  }
}

export class Response extends Body {
  readonly status: number;
  readonly statusText: string;
  readonly url: string = "";
  readonly redirected: boolean = false;

  static json(value: unknown, init: ResponseInit = {}): Response {
    const headers = new Headers(init.headers);
    if (!headers.has("content-type")) headers.set("content-type", "application/json");
    return new Response(JSON.stringify(value), { ...init, headers });
  }

  constructor(body?: unknown, init: ResponseInit = {}) {
    super(body, init.headers);
    this.status = init.status ?? 200;
    this.statusText = init.statusText ?? "";
  }

  get ok(): boolean {
    return this.status >= 200 && this.status < 300;
  }

  clone(): Response {
    return received(peek(this), this);
  }
}

function received(content: Content, from: ResponseInit & { url: string; redirected: boolean }): Response {
  return Object.assign(new Response(content, from), { url: from.url, redirected: from.redirected });
}

export async function fetch(input: string | URL | Request, init?: RequestInit): Promise<Response> {
  const request = new Request(input, init);
  const { url, method, redirect, signal } = request;
  const wire: FetchRequest = { url, method, redirect, headers: [...request.headers], body: peek(request).wire };
  signal.throwIfAborted();
  try {
    const response = await callAsync("fetch", wire, { signal });
    return received(new Content(response.body), response);
  } catch (error) {
    // On the web a network failure is a TypeError, and retry loops test for that.
    throw isNetworkFailure(error) ? Object.assign(new TypeError(error.message), { code: error.code }) : error;
  }
}

/** Whether the request failed or was refused. Any other error from the host ends the run. */
export function isNetworkFailure(error: unknown): error is Error & { code: string } {
  return error instanceof Error && "code" in error && (error.code === "tool_error" || error.code === "forbidden");
}
