import { deferred } from "../deferred";
import { URL, URLSearchParams } from "../web/url";
import { resolve } from "./path";

export { URL, URLSearchParams };

export function fileURLToPath(url: string | URL): string {
  const { protocol, host, pathname } = new URL(url);
  if (protocol !== "file:" || host !== "") throw new TypeError("the URL must begin with file:///");
  if (/%2f/i.test(pathname)) throw new TypeError("a file URL cannot hold an encoded /");
  return decodeURIComponent(pathname);
}

export function pathToFileURL(path: string): URL {
  const url = new URL("file:///");
  const absolute = resolve(path);
  const folderMark = path.endsWith("/") && absolute !== "/" ? "/" : "";
  // The setter escapes everything else.
  url.pathname = absolute.replace(/[%\\\t\r\n]/g, encodeURIComponent) + folderMark;
  return url;
}

/** Node's older functions, from the package `url`, which few scripts have to load. */
const legacy = deferred<Record<"parse" | "resolve" | "format", (...args: unknown[]) => unknown>>("vendor/url");

export const { parse } = legacy;
const resolveUrl = legacy.resolve;

export { resolveUrl as resolve };

export function format(url: unknown): unknown {
  return url instanceof URL ? url.href : legacy.format(url);
}

export function domainToASCII(domain: string): string {
  return URL.parse(`http://${domain}`)?.hostname ?? "";
}

export function urlToHttpOptions({
  protocol,
  hostname,
  port,
  pathname,
  search,
  username,
  password,
  href,
}: URL): object {
  const auth = username || password ? decodeURIComponent(`${username}:${password}`) : undefined;
  return {
    protocol,
    hostname,
    port: port ? Number(port) : undefined,
    pathname,
    search,
    path: pathname + search,
    auth,
    href,
  };
}
