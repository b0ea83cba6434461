// `node:fs`. The blocking functions are for function hooks and tools, since a class agent cannot block.
import { loadNode } from "../boot";
import * as promises from "./fs/promises";
import { callbackify } from "./shared/callbacks";
import * as files from "./shared/files";
import type Stream from "./stream";

export { promises };

export const constants = { F_OK: 0, R_OK: 4, W_OK: 2, X_OK: 1 };

export const access = callbackify(promises.access);
export const appendFile = callbackify(promises.appendFile);
export const mkdir = callbackify(promises.mkdir);
export const readdir = callbackify(promises.readdir);
export const readFile = callbackify(promises.readFile);
export const stat = callbackify(promises.stat);
export const writeFile = callbackify(promises.writeFile);

export const accessSync = files.blocking(files.access);
export const appendFileSync = files.blocking(files.appendFile);
export const mkdirSync = files.blocking(files.mkdir);
export const readdirSync = files.blocking(files.readdir);
export const readFileSync = files.blocking(files.readFile);
export const statSync = files.blocking(files.stat);
export const writeFileSync = files.blocking(files.writeFile);

export function existsSync(path: files.Path): boolean {
  try {
    accessSync(path);
    return true;
  } catch (error) {
    // With no code it is not the file system's answer, but a call that could not be made.
    if (error instanceof Error && "code" in error) return false;
    throw error;
  }
}

/** The file comes as one piece. */
export function createReadStream(path: files.Path, options?: files.Options): object {
  async function* pieces() {
    const { start = 0, end = Infinity } = Object(options);
    yield ((await promises.readFile(path)) as Uint8Array).subarray(start, end + 1);
  }
  const encoding = typeof options === "string" ? options : options?.encoding;
  const { Readable } = loadNode("node:stream") as typeof Stream;
  return Object.assign(Readable.from(pieces(), { objectMode: false, encoding }), { path });
}

export function createWriteStream(path: files.Path, options?: { flags?: string }): object {
  const { Writable } = loadNode("node:stream") as typeof Stream;
  const construct = (done: () => void) => writeFile(path, "", { flag: options?.flags }, done);
  const write = (chunk: Uint8Array, _: unknown, done: () => void) => appendFile(path, chunk, done);
  return Object.assign(new Writable({ construct, write }), { path });
}
