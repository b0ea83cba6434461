import type { Calls, Data, Fields, Waited } from "./common";

/** Writes to the server's log and to the run's trace. `format` takes `%s`, `%d`, `%f` and `%v`. */
export interface Log {
  /** Logs the finest detail. */
  Trace(format: unknown, ...values: unknown[]): void;
  /** Logs detail. */
  Debug(format: unknown, ...values: unknown[]): void;
  /** Logs a line. */
  Info(format: unknown, ...values: unknown[]): void;
  /** Logs a warning. */
  Warn(format: unknown, ...values: unknown[]): void;
  /** Logs an error. The run goes on. */
  Error(format: unknown, ...values: unknown[]): void;
  /** The same as `Error`. */
  Fatal(format: unknown, ...values: unknown[]): void;
}

/** Waiting. */
export interface Time<C extends Calls = "blocking"> {
  /** Waits, at no cost to `limits.cpu_ms`. In a class agent, `await` it. */
  Sleep(milliseconds: number): Waited<void, C>;
}

/** Calls `scripts.<path>.<Function>`, `agents.<assistant>.<script>.<Function>` or `text.ExtractJSON`. */
export type ProcessCall = <T = Data>(name: string, ...args: unknown[]) => T;

/** A query string's parameters. */
export type HttpQuery = string | Fields | null;

/** A request's headers. */
export type HttpHeaders = Record<string, string> | Record<string, string>[] | null;

/** Yao's HTTP client. It needs `permissions.net`, and reports a failure in its response. In a class agent, `await` it. */
export interface Http<C extends Calls = "blocking"> {
  /** Sends a GET. */
  Get<T = Data>(url: string, query?: HttpQuery, headers?: HttpHeaders): Waited<HttpResponse<T>, C>;
  /** Sends a HEAD. */
  Head(url: string, payload?: unknown, query?: HttpQuery, headers?: HttpHeaders): Waited<HttpResponse<null>, C>;
  /** Sends a POST. An object goes as JSON. `files` maps form fields to paths, which need `permissions.read`. */
  Post<T = Data>(
    url: string,
    payload?: unknown,
    files?: Record<string, string> | null,
    query?: HttpQuery,
    headers?: HttpHeaders,
  ): Waited<HttpResponse<T>, C>;
  /** Sends a PUT. */
  Put<T = Data>(url: string, payload?: unknown, query?: HttpQuery, headers?: HttpHeaders): Waited<HttpResponse<T>, C>;
  /** Sends a PATCH. */
  Patch<T = Data>(url: string, payload?: unknown, query?: HttpQuery, headers?: HttpHeaders): Waited<HttpResponse<T>, C>;
  /** Sends a DELETE. */
  Delete<T = Data>(
    url: string,
    payload?: unknown,
    query?: HttpQuery,
    headers?: HttpHeaders,
  ): Waited<HttpResponse<T>, C>;
  /** Sends a request with any method. `files` is as for `Post`. */
  Send<T = Data>(
    method: string,
    url: string,
    payload?: unknown,
    query?: HttpQuery,
    headers?: HttpHeaders,
    files?: Record<string, string> | null,
  ): Waited<HttpResponse<T>, C>;
  /** Gives each line of the response to `onLine` as it arrives. Returning 0 or `false` from it stops reading. */
  Stream(
    method: string,
    url: string,
    onLine: (line: string) => unknown,
    payload?: unknown,
    query?: HttpQuery,
    headers?: HttpHeaders,
  ): Waited<HttpResponse<null>, C>;
}

/** What `http` gives. */
export interface HttpResponse<T = Data> {
  /** The HTTP status, or 0 if no response came. */
  status: number;
  /** The same as `status`. */
  code: number;
  /** The body, parsed if it is JSON. */
  data: T;
  /** Each header's values. */
  headers: Record<string, string[]>;
  /** Why the request failed, or `""`. */
  message: string;
}

/** An error with a status code. */
export class Exception extends Error {
  /** `code` is 500 by default. */
  constructor(message: string, code?: number);
  /** The status code. */
  code: number;
}

/** Writes to the server's log and to the run's trace. */
export const log: Log;
/** Waiting. */
export const time: Time;
/** Yao's HTTP client. It needs `permissions.net`. */
export const http: Http;
/** Calls a script's function by name. */
export const Process: ProcessCall;
