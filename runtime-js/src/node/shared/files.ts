// What `node:fs` does, for its blocking and its promising forms alike. Each operation yields its requests to the host,
// which resolves each path and checks it against the `read` and `write` grants.
import type { FileRequest, WireBody, WriteMode } from "../../../generated/host";
import { callAsync, callSync } from "../../host";
import { type Bytes, toWire, wellFormed, wireBytes, wireText } from "../../web/ops";
import { URL } from "../../web/url";
import { join } from "../path";
import { fileURLToPath } from "../url";
import { bytesOf, encoded, notation } from "./bytes";

export type Path = string | URL;
export type Options = string | { encoding?: string | null; flag?: string } | null;
type Kind = "file" | "directory" | "link" | "other";
type Request = FileRequest & { path: string };
type Steps<T> = Generator<Request, T, unknown>;

const WRITE_MODES = new Map<string, WriteMode>([
  ["w", "replace"],
  ["a", "append"],
  ["wx", "createNew"],
  ["ax", "createNew"],
]);

function toPath(path: Path): string {
  if (path instanceof URL) return fileURLToPath(path);
  if (typeof path !== "string") throw new TypeError("the path must be a string or a file: URL");
  return wellFormed(path);
}

function toOptions(options?: Options): Exclude<Options, string | null> {
  return typeof options === "string" ? { encoding: options } : (options ?? {});
}

function kindTests(kind: Kind) {
  return {
    isFile: () => kind === "file",
    isDirectory: () => kind === "directory",
    isSymbolicLink: () => kind === "link",
  };
}

export function* readFile(path: Path, options?: Options): Steps<string | Uint8Array> {
  const { encoding } = toOptions(options);
  const body = (yield { op: "readFile", path: toPath(path) }) as WireBody;
  return encoding && notation(encoding) === "utf8" ? wireText(body) : encoded(wireBytes(body), encoding);
}

export function* writeFile(path: Path, data: string | Bytes, options?: Options): Steps<void> {
  const { encoding, flag = "w" } = toOptions(options);
  const mode = WRITE_MODES.get(flag.replace("+", ""));
  if (!mode) throw new TypeError(`unknown flag "${flag}" (known: ${[...WRITE_MODES.keys()].join(", ")})`);
  const body = toWire(notation(encoding) === "utf8" ? data : bytesOf(data, encoding));
  yield { op: "writeFile", path: toPath(path), body, mode };
}

export function appendFile(path: Path, data: string | Bytes, options?: Options): Steps<void> {
  const { encoding, flag = "a" } = toOptions(options);
  return writeFile(path, data, { encoding, flag });
}

export function* readdir(
  path: Path,
  options?: { withFileTypes?: boolean; recursive?: boolean } | null,
): Steps<unknown[]> {
  const top = toPath(path);
  const found = [];
  const folders = [""];
  for (const folder of folders) {
    const parentPath = folder ? `${top}/${folder}` : top;
    for (const { name, kind } of (yield { op: "readdir", path: parentPath }) as { name: string; kind: Kind }[]) {
      const relative = join(folder, name);
      if (options?.recursive && kind === "directory") folders.push(relative);
      found.push(options?.withFileTypes ? { name, parentPath, ...kindTests(kind) } : relative);
    }
  }
  return found;
}

export function* stat(path: Path): Steps<object> {
  const { kind, ...facts } = (yield { op: "stat", path: toPath(path) }) as { kind: Kind; mtimeMs: number };
  return { ...facts, mtime: new Date(facts.mtimeMs), ...kindTests(kind) };
}

export function* access(path: Path): Steps<void> {
  yield* stat(path);
}

export function* mkdir(path: Path, options?: { recursive?: boolean } | null): Steps<void> {
  yield { op: "mkdir", path: toPath(path), recursive: Boolean(options?.recursive) };
}

export function promising<A extends unknown[], T>(operation: (...args: A) => Steps<T>): (...args: A) => Promise<T> {
  return async (...args) => {
    const steps = operation(...args);
    for (let step = steps.next(); ; ) {
      if (step.done) return step.value;
      const request = step.value;
      step = steps.next(await callAsync("files", request).catch((error) => fail(error, request)));
    }
  };
}

export function blocking<A extends unknown[], T>(operation: (...args: A) => Steps<T>): (...args: A) => T {
  return (...args) => {
    const steps = operation(...args);
    for (let step = steps.next(); ; ) {
      if (step.done) return step.value;
      step = steps.next(askAndWait(step.value));
    }
  };
}

function askAndWait(request: Request): unknown {
  try {
    return callSync("files", request);
  } catch (error) {
    fail(error, request);
  }
}

/** Callers test for Node's codes, which the host puts at the start of the message. */
function fail(error: unknown, { path }: Request): never {
  const code = error instanceof Error && /^(E[A-Z]+):/.exec(error.message)?.[1];
  throw code ? Object.assign(error, { code, path }) : error;
}
