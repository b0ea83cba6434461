// `node:path`, for POSIX paths.
import { process } from "./process";

export const sep = "/";
export const delimiter = ":";

function checked(path: string): string {
  if (typeof path !== "string") throw new TypeError(`a path must be a string, not ${typeof path}`);
  return path;
}

/** The names in a path, with each `.` and `..` applied. */
function segments(path: string): string[] {
  const kept: string[] = [];
  for (const name of path.split("/")) {
    if (name === "" || name === ".") continue;
    if (name === ".." && kept.length > 0 && kept.at(-1) !== "..") kept.pop();
    else if (name !== ".." || !isAbsolute(path)) kept.push(name);
  }
  return kept;
}

export function isAbsolute(path: string): boolean {
  return checked(path).startsWith("/");
}

export function normalize(path: string): string {
  const root = isAbsolute(path) ? "/" : "";
  const clean = root + segments(path).join("/") || ".";
  return path.endsWith("/") && clean !== "/" ? `${clean}/` : clean;
}

export function join(...paths: string[]): string {
  return normalize(paths.filter(checked).join("/"));
}

export function resolve(...paths: string[]): string {
  const start = paths.findLastIndex(isAbsolute);
  const parts = start === -1 ? [process.cwd(), ...paths] : paths.slice(start);
  return `/${segments(parts.join("/")).join("/")}`;
}

export function relative(from: string, to: string): string {
  const [source, target] = [segments(resolve(from)), segments(resolve(to))];
  let shared = 0;
  while (shared < source.length && source[shared] === target[shared]) shared++;
  return [...source.slice(shared).fill(".."), ...target.slice(shared)].join("/");
}

export function parse(path: string) {
  const root = isAbsolute(path) ? "/" : "";
  const trimmed = path.replace(/\/+$/, "");
  const slash = trimmed.lastIndexOf("/");
  const base = trimmed.slice(slash + 1);
  const dot = base.lastIndexOf(".");
  const ext = dot > 0 && base !== ".." ? base.slice(dot) : "";
  return {
    root,
    dir: slash > 0 ? trimmed.slice(0, slash) : root,
    base,
    ext,
    name: base.slice(0, base.length - ext.length),
  };
}

export function format({ root = "", dir, base, name = "", ext = "" }: Partial<ReturnType<typeof parse>>): string {
  const file = base || `${name}${ext && !ext.startsWith(".") ? "." : ""}${ext}`;
  return dir && dir !== root ? `${dir}/${file}` : root + file;
}

export function dirname(path: string): string {
  return parse(path).dir || ".";
}

export function basename(path: string, suffix = ""): string {
  const { base } = parse(path);
  return suffix && base !== suffix && base.endsWith(suffix) ? base.slice(0, -suffix.length) : base;
}

export function extname(path: string): string {
  return parse(path).ext;
}

export const posix = {
  basename,
  delimiter,
  dirname,
  extname,
  format,
  isAbsolute,
  join,
  normalize,
  parse,
  relative,
  resolve,
  sep,
};

export default Object.assign(posix, { posix });
