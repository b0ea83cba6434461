// Yao's `http`. It blocks in function hooks and gives promises in class agents, and reports failures in its result.
import type { FetchRequest, FetchResponse, WireBody } from "../../generated/host";
import type { HttpResponse } from "../../types/builtins";
import { after, call, type Eventually } from "../host";
import { textOrBase64 } from "./charset";
import { randomUUID } from "./crypto";
import { isNetworkFailure } from "./download";
import { Headers } from "./headers";
import { concat, fromText, isBytes, toWire, wireBytes } from "./ops";
import type { Pair } from "./pairs";
import { URL, URLSearchParams } from "./url";

/** An object, or a list of objects. A value that is a list repeats its name. */
type Fields = Record<string, unknown> | Record<string, unknown>[] | null;
type Query = Fields | string;
/** A form field's name, and the path of the file to send in it. */
type Uploads = Record<string, string> | null;

export const http = {
  Get: (url: string, query?: Query, headers?: Fields) => send("GET", url, undefined, query, headers),
  Head: withPayload("HEAD"),
  Post: (url: string, payload?: unknown, files?: Uploads, query?: Query, headers?: Fields) =>
    send("POST", url, payload, query, headers, files),
  Put: withPayload("PUT"),
  Patch: withPayload("PATCH"),
  Delete: withPayload("DELETE"),
  Send: send,
  Stream: stream,
};

function withPayload(method: string) {
  return (url: string, payload?: unknown, query?: Query, headers?: Fields) =>
    send(method, url, payload, query, headers);
}

function send(method: string, url: string, payload?: unknown, query?: Query, headers?: Fields, files?: Uploads) {
  return reportingFailure(url, () => {
    const ready = withUploads(prepare(method, url, payload, query, headers), payload, files);
    return after(ready, (request: FetchRequest) => after(call("fetch", request), toResult));
  });
}

/** Calls `onLine` with each line of the response, until it returns `false`, 0 or less. */
function stream(
  method: string,
  url: string,
  onLine: (line: string) => unknown,
  payload?: unknown,
  query?: Query,
  headers?: Fields,
) {
  if (typeof onLine !== "function") throw new TypeError("http.Stream: the callback must be a function");
  const goesOn = (line: unknown) =>
    after(onLine(line as string), (verdict) => (typeof verdict === "number" ? verdict > 0 : verdict !== false));
  return reportingFailure(url, () => {
    const answer = call("fetch.lines", prepare(method, url, payload, query, headers), goesOn);
    return after(answer, ({ status }: { status: number }) => withoutData(status, ""));
  });
}

function reportingFailure(url: string, work: () => Eventually<HttpResponse>): Eventually<HttpResponse> {
  if (url === undefined || url === null) throw new TypeError("http: a URL is required");
  const report = (error: unknown) => {
    if (!isNetworkFailure(error)) throw error;
    return withoutData(0, error.message);
  };
  try {
    const result = work();
    return result instanceof Promise ? result.catch(report) : result;
  } catch (error) {
    return report(error);
  }
}

function prepare(method: string, url: string, payload: unknown, query?: Query, fields?: Fields): FetchRequest {
  const headers = new Headers(flatten(fields));
  const body = payload === undefined || payload === null ? null : encode(payload, headers);
  return { method, url: withQuery(`${url}`, query), headers: [...headers], body };
}

function withQuery(href: string, query?: Query): string {
  const added = `${new URLSearchParams(typeof query === "string" ? query : flatten(query))}`;
  // An invalid URL goes on to the host, which says what is wrong with it.
  const url = added ? URL.parse(href) : null;
  if (!url) return href;
  url.search += url.search ? `&${added}` : added;
  return url.href;
}

function flatten(fields?: Fields): Pair[] {
  const entries = [fields ?? []].flat().flatMap((object) => Object.entries(object));
  return entries.flatMap(([name, values]) => [values ?? []].flat().map((value): Pair => [name, asText(value)]));
}

function asText(value: unknown): string {
  return typeof value === "object" ? JSON.stringify(value) : `${value}`;
}

function encode(payload: unknown, headers: Headers): WireBody {
  if (isBytes(payload)) return toWire(payload);
  const type = headers.get("content-type");
  if (type === null) {
    const isProse = typeof payload === "string" && parseJson(payload) === undefined;
    headers.set("content-type", `${isProse ? "text/plain" : "application/json"}; charset=utf-8`);
  }
  const isForm = typeof payload === "object" && type?.includes("x-www-form-urlencoded");
  return toWire(isForm ? `${new URLSearchParams(flatten(payload as Fields))}` : asText(payload));
}

/** Makes the request a multipart form if it has files or says that it is one. Files need the `read` grant. */
function withUploads(request: FetchRequest, payload: unknown, files?: Uploads): Eventually<FetchRequest> {
  const headers = new Headers(request.headers);
  const uploads = Object.entries(files ?? {});
  if (uploads.length === 0 && headers.get("content-type") !== "multipart/form-data") return request;

  const boundary = randomUUID();
  const quoted = (name: string) => `"${name.replace(/["\r\n]/g, encodeURIComponent)}"`;
  const part = (disposition: string, content: Uint8Array) =>
    concat([
      fromText(`--${boundary}\r\nContent-Disposition: form-data; ${disposition}\r\n\r\n`),
      content,
      fromText("\r\n"),
    ]);
  const fields = flatten(typeof payload === "object" ? (payload as Fields) : null);
  const parts = fields.map(([name, value]) => part(`name=${quoted(name)}`, fromText(value)));

  const finish = (contents: WireBody[]): FetchRequest => {
    for (const [index, [name, path]] of uploads.entries()) {
      const filename = path.slice(path.lastIndexOf("/") + 1);
      parts.push(part(`name=${quoted(name)}; filename=${quoted(filename)}`, wireBytes(contents[index])));
    }
    headers.set("content-type", `multipart/form-data; boundary=${boundary}`);
    return { ...request, headers: [...headers], body: toWire(concat([...parts, fromText(`--${boundary}--\r\n`)])) };
  };
  const reads = uploads.map(([, path]) => call("files", { op: "readFile", path }) as Eventually<WireBody>);
  return reads[0] instanceof Promise ? Promise.all(reads).then(finish) : finish(reads as WireBody[]);
}

function toResult({ status, statusText, headers: pairs, body }: FetchResponse): HttpResponse {
  // Yao spells names as Go does, and gives each a list of values.
  const headers = new Map<string, string[]>();
  for (const [lower, value] of pairs) {
    const name = lower.replace(/(^|-)[a-z]/g, (start) => start.toUpperCase());
    headers.set(name, [...(headers.get(name) ?? []), value]);
  }
  const type = headers.get("Content-Type")?.[0] ?? "";
  const text = textOrBase64(body, type);
  const parsed = type.includes("json") ? parseJson(text) : undefined;
  const data = parsed === undefined ? text || null : parsed;
  const reason = (data as { message?: unknown } | null)?.message;
  const message = status < 400 ? "" : typeof reason === "string" ? reason : statusText;
  return { status, code: status, data, headers: Object.fromEntries(headers), message };
}

function withoutData(status: number, message: string): HttpResponse {
  return { status, code: status, data: null, headers: {}, message };
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
