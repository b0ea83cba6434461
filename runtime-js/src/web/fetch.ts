// The host checks the `net` grant and follows redirects. A request's body is gathered before it is sent.
/// <reference path="../../types/blobs.d.ts" />
/// <reference path="../../types/events.d.ts" />
/// <reference path="../../types/streams.d.ts" />
/// <reference path="../../types/web.d.ts" />
import type { FetchHead, Redirect } from "../../generated/host";
import { AbortSignal } from "./abort";
import { Body, Content, contentsOf, copyOf } from "./body";
import { Download } from "./download";
import { Headers } from "./headers";
import { toWire } from "./ops";
import type { PairsInit } from "./pairs";
import { URL } from "./url";

export { Headers };

interface RequestInit {
  method?: string;
  headers?: PairsInit;
  body?: unknown;
  redirect?: Redirect;
  signal?: AbortSignal | null;
}

interface ResponseInit {
  status?: number;
  statusText?: string;
  headers?: PairsInit;
}

const STATUSES_WITHOUT_BODY = [101, 204, 205, 304];

export class Request extends Body {
  readonly url: string;
  readonly method: string;
  readonly redirect: Redirect;
  readonly signal: AbortSignal;

  constructor(input: string | URL | Request, init?: RequestInit | null) {
    const base = input instanceof Request ? input : undefined;
    const body = init?.body ?? (base && copyOf(base));
    super(body, init?.headers ?? base?.headers);
    this.url = base?.url ?? new URL(`${input}`).href;
    this.method = `${init?.method ?? base?.method ?? "GET"}`.toUpperCase();
    this.redirect = init?.redirect ?? base?.redirect ?? "follow";
    this.signal = init?.signal ?? base?.signal ?? new AbortSignal();
    const hasBody = (body instanceof Content ? body.source : (body ?? null)) !== null;
    if (hasBody && (this.method === "GET" || this.method === "HEAD")) {
      throw new TypeError(`a ${this.method} request cannot have a body`);
    }
  }

  clone(): Request {
    return new Request(this);
  }

  get [Symbol.toStringTag](): string {
    return "Request";
  }
}

export class Response extends Body {
  readonly status: number;
  readonly statusText: string;
  readonly type: string = "default";
  readonly url: string = "";
  readonly redirected: boolean = false;

  static json(value: unknown, init: ResponseInit = {}): Response {
    const headers = new Headers(init.headers);
    if (!headers.has("content-type")) headers.set("content-type", "application/json");
    return new Response(JSON.stringify(value), { ...init, headers });
  }

  static redirect(url: string | URL, status = 302): Response {
    return new Response(null, { status, headers: { location: new URL(`${url}`).href } });
  }

  static error(): Response {
    return Object.assign(new Response(null, { status: 0 }), { type: "error" });
  }

  constructor(body?: unknown, init?: ResponseInit | null) {
    super(body, init?.headers);
    this.status = init?.status ?? 200;
    this.statusText = init?.statusText ?? "";
  }

  get ok(): boolean {
    return this.status >= 200 && this.status < 300;
  }

  clone(): Response {
    return received(copyOf(this), this);
  }

  get [Symbol.toStringTag](): string {
    return "Response";
  }
}

function received(content: Content, from: Response | FetchHead): Response {
  const { url, redirected, type = "basic" } = from as Partial<Response>;
  return Object.assign(new Response(content, from), { url, redirected, type });
}

export async function fetch(input: string | URL | Request, init?: RequestInit): Promise<Response> {
  const request = new Request(input, init);
  const { url, method, redirect, signal } = request;
  // With no `await` for a body that is whole, the request has left by the time that `fetch` returns.
  const contents = contentsOf(request);
  const body = contents instanceof Promise ? await contents : contents;
  signal.throwIfAborted();
  const wire = { url, method, redirect, headers: [...request.headers], body: body === null ? null : toWire(body) };
  const download = new Download(wire, signal);
  const head = await download.head;
  return received(
    new Content(method === "HEAD" || STATUSES_WITHOUT_BODY.includes(head.status) ? null : download),
    head,
  );
}
