// The parts of Node that hooks have. The module names are patterns, so that Node's own types win where they are installed.
// The modules that mostly packages use, such as `node:stream`, have no types but those.

/** The names under which Node's own types declare `process`. */
declare namespace NodeJS {
  /** Environment variables. */
  interface ProcessEnv {
    /** Reading a variable that `permissions.env` does not list throws. */
    [name: string]: string | undefined;
  }

  /** A little of Node's `process`. */
  interface Process {
    /** The variables that `permissions.env` lists, from the environment and `.env`. Read-only. */
    env: ProcessEnv;
    /** The app's folder. */
    cwd(): string;
  }
}

/** A little of Node's `process`. */
declare var process: NodeJS.Process;

/** A little of Node's `process`. */
declare module "*node:process" {
  /** The variables that `permissions.env` lists. */
  export const env: NodeJS.ProcessEnv;
  /** The app's folder. */
  export function cwd(): string;
  export default process;
}

/** Files, behind `permissions.read` and `permissions.write`. Paths are relative to the app's folder. */
declare module "*fs/promises" {
  /** What a name on disk is. */
  interface Kind {
    /** Whether it is a regular file. */
    isFile(): boolean;
    /** Whether it is a folder. */
    isDirectory(): boolean;
    /** Whether it is a symbolic link. */
    isSymbolicLink(): boolean;
  }

  /** An entry of a folder. */
  export interface Dirent extends Kind {
    /** Its name. */
    name: string;
    /** The folder that holds it. */
    parentPath: string;
  }

  /** Facts about a file or a folder. */
  export interface Stats extends Kind {
    /** In bytes. */
    size: number;
    /** The type and permission bits. */
    mode: number;
    /** When it last changed. */
    mtime: Date;
    /** When it last changed, in Unix milliseconds. */
    mtimeMs: number;
  }

  /** How to write. */
  interface WriteOptions {
    /** How text becomes bytes. UTF-8 by default. */
    encoding?: YaoNode.Encoding;
    /** `w` replaces, `a` appends, and `wx` fails if the file exists. */
    flag?: "w" | "a" | "wx" | "ax";
  }

  /** A file's bytes, up to 16 MB. */
  export function readFile(path: string | URL): Promise<YaoNode.Buffer>;
  /** A file's text, up to 16 MB. */
  export function readFile(
    path: string | URL,
    encoding: YaoNode.Encoding | Record<"encoding", YaoNode.Encoding>,
  ): Promise<string>;
  /** Makes or replaces a file. */
  export function writeFile(
    path: string | URL,
    data: string | YaoWeb.Bytes,
    options?: YaoNode.Encoding | WriteOptions,
  ): Promise<void>;
  /** Adds to the end of a file. */
  export const appendFile: typeof writeFile;
  /** The entries of a folder, sorted by name. */
  export function readdir(path: string | URL, options: { withFileTypes: true; recursive?: boolean }): Promise<Dirent[]>;
  /** The names in a folder, sorted. */
  export function readdir(path: string | URL, options?: { recursive?: boolean }): Promise<string[]>;
  /** Facts about a file or a folder. Links are followed. */
  export function stat(path: string | URL): Promise<Stats>;
  /** Rejects unless the path exists and may be read. */
  export function access(path: string | URL): Promise<void>;
  /** Makes a folder, and with `recursive` its missing parents. */
  export function mkdir(path: string | URL, options?: { recursive?: boolean }): Promise<void>;
}

/** Files, by calls that block. They are for function hooks and tools, and need the same grants as `node:fs/promises`. */
declare module "*node:fs" {
  /** A file's bytes, up to 16 MB. */
  export function readFileSync(path: string | URL): YaoNode.Buffer;
  /** A file's text, up to 16 MB. */
  export function readFileSync(
    path: string | URL,
    encoding: YaoNode.Encoding | Record<"encoding", YaoNode.Encoding>,
  ): string;
  /** Makes or replaces a file. */
  export function writeFileSync(path: string | URL, data: string | YaoWeb.Bytes, encoding?: YaoNode.Encoding): void;
  /** Adds to the end of a file. */
  export const appendFileSync: typeof writeFileSync;
  /** The names in a folder, sorted. */
  export function readdirSync(path: string | URL, options?: { recursive?: boolean }): string[];
  /** Whether the path exists and may be read. */
  export function existsSync(path: string | URL): boolean;
  /** Makes a folder, and with `recursive` its missing parents. */
  export function mkdirSync(path: string | URL, options?: { recursive?: boolean }): void;
}

/** POSIX paths. */
declare module "*node:path" {
  /** The parts of a path. */
  export type ParsedPath = Record<"root" | "dir" | "base" | "name" | "ext", string>;
  /** What separates names. */
  export const sep: "/";
  /** Joins and normalises. */
  export function join(...paths: string[]): string;
  /** An absolute path, starting from the app's folder. */
  export function resolve(...paths: string[]): string;
  /** Applies each `.` and `..`. */
  export function normalize(path: string): string;
  /** The way from one path to another. */
  export function relative(from: string, to: string): string;
  /** Whether it begins with `/`. */
  export function isAbsolute(path: string): boolean;
  /** All but the last name. */
  export function dirname(path: string): string;
  /** The last name, without `suffix`. */
  export function basename(path: string, suffix?: string): string;
  /** The extension, with its dot. */
  export function extname(path: string): string;
  /** Splits a path into its parts. */
  export function parse(path: string): ParsedPath;
  /** Builds a path from its parts. */
  export function format(parts: Partial<ParsedPath>): string;
}

/** File URLs. */
declare module "*node:url" {
  /** The global `URL`. */
  export const URL: typeof globalThis.URL;
  /** The global `URLSearchParams`. */
  export const URLSearchParams: typeof globalThis.URLSearchParams;
  /** The path of a `file:` URL. */
  export function fileURLToPath(url: string | URL): string;
  /** The `file:` URL of a path. */
  export function pathToFileURL(path: string): URL;
}

/** Formatting. */
declare module "*node:util" {
  /** Fills in `%s`, `%d` and `%j`, as `console.log` does. */
  export function format(...values: unknown[]): string;
  /** A value as `console.log` shows it. */
  export function inspect(value: unknown): string;
  /** Turns a function that takes a callback last into one that gives a promise. */
  export function promisify<A extends unknown[], T>(
    work: (...args: [...A, (error: unknown, value: T) => void]) => void,
  ): (...args: A) => Promise<T>;
  /** Makes one constructor's prototype inherit from another's. */
  export function inherits(child: Record<"prototype", object>, parent: Record<"prototype", object>): void;
  /** Gives `work` itself, and never warns. */
  export function deprecate<F>(work: F, message?: string, code?: string): F;
}
