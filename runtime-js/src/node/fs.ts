// `node:fs/promises`. The host resolves each path and checks it against the `read` and `write` grants.
import type { FileRequest, WireBody, WriteMode } from "../../generated/host";
import { callAsync } from "../host";
import { type Bytes, toWire, wellFormed, wireBytes, wireText } from "../web/ops";
import { URL } from "../web/url";
import { bytesOf, encoded, notation } from "./buffer";
import { join } from "./path";
import { fileURLToPath } from "./url";

type Path = string | URL;
type Kind = "file" | "directory" | "link" | "other";
type Options = { encoding?: string | null; flag?: string };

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

async function ask<T>(request: FileRequest & { path: string }): Promise<T> {
  try {
    return (await callAsync("files", request)) as T;
  } catch (error) {
    // Callers test for Node's codes, which the host puts at the start of the message.
    const code = error instanceof Error && /^(E[A-Z]+):/.exec(error.message)?.[1];
    throw code ? Object.assign(error, { code, path: request.path }) : error;
  }
}

function toOptions(options?: string | Options | null): Options {
  return typeof options === "string" ? { encoding: options } : (options ?? {});
}

function kindTests(kind: Kind) {
  return {
    isFile: () => kind === "file",
    isDirectory: () => kind === "directory",
    isSymbolicLink: () => kind === "link",
  };
}

export async function readFile(path: Path, options?: string | Options | null) {
  const { encoding } = toOptions(options);
  const body = await ask<WireBody>({ op: "readFile", path: toPath(path) });
  return encoding && notation(encoding) === "utf8" ? wireText(body) : encoded(wireBytes(body), encoding);
}

export async function writeFile(path: Path, data: string | Bytes, options?: string | Options | null): Promise<void> {
  const { encoding, flag = "w" } = toOptions(options);
  const mode = WRITE_MODES.get(flag.replace("+", ""));
  if (!mode) throw new TypeError(`unknown flag "${flag}" (known: ${[...WRITE_MODES.keys()].join(", ")})`);
  const body = toWire(encoding && notation(encoding) !== "utf8" ? bytesOf(data, encoding) : data);
  await ask({ op: "writeFile", path: toPath(path), body, mode });
}

export function appendFile(path: Path, data: string | Bytes, options?: string | Options | null): Promise<void> {
  const { encoding, flag = "a" } = toOptions(options);
  return writeFile(path, data, { encoding, flag });
}

export async function readdir(path: Path, options?: { withFileTypes?: boolean; recursive?: boolean } | null) {
  const top = toPath(path);
  const found = [];
  const folders = [""];
  for (const folder of folders) {
    const parentPath = folder ? `${top}/${folder}` : top;
    for (const { name, kind } of await ask<{ name: string; kind: Kind }[]>({
      op: "readdir",
      path: toPath(parentPath),
    })) {
      const relative = join(folder, name);
      if (options?.recursive && kind === "directory") folders.push(relative);
      found.push(options?.withFileTypes ? { name, parentPath, ...kindTests(kind) } : relative);
    }
  }
  return found;
}

export async function stat(path: Path) {
  const { kind, ...facts } = await ask<{ kind: Kind; size: number; mode: number; mtimeMs: number }>({
    op: "stat",
    path: toPath(path),
  });
  return { ...facts, mtime: new Date(facts.mtimeMs), ...kindTests(kind) };
}

export async function access(path: Path): Promise<void> {
  await stat(path);
}

export async function mkdir(path: Path, options?: { recursive?: boolean } | null): Promise<void> {
  await ask({ op: "mkdir", path: toPath(path), recursive: Boolean(options?.recursive) });
}

export default { access, appendFile, mkdir, readdir, readFile, stat, writeFile };
