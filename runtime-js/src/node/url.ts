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

export default { fileURLToPath, pathToFileURL, URL, URLSearchParams };
