// The globals that the host itself provides. Those of the web platform are in web.d.ts.

/** Writes to the server's log and to the run's trace. */
declare var log: typeof import("./builtins").log;
/** Waiting. */
declare var time: typeof import("./builtins").time;
/** Yao's HTTP client. It needs `permissions.net`. */
declare var http: typeof import("./builtins").http;
/** Calls a script's function by name. */
declare var Process: typeof import("./builtins").Process;
/** An error with a status code. */
declare var Exception: typeof import("./builtins").Exception;

/** Writes to the server's log and to the run's trace. */
interface Console {
  /** Logs detail. */
  debug(...values: unknown[]): void;
  /** Logs a line that only development shows. */
  log(...values: unknown[]): void;
  /** Logs a line. */
  info(...values: unknown[]): void;
  /** Logs a warning. */
  warn(...values: unknown[]): void;
  /** Logs an error. The run goes on. */
  error(...values: unknown[]): void;
}

/** Writes to the server's log and to the run's trace. */
declare var console: Console;

/** Calls `callback` once, after a delay. */
declare function setTimeout<A extends unknown[]>(
  callback: (...args: A) => void,
  milliseconds?: number,
  ...args: A
): number;
/** Calls `callback` again and again. */
declare function setInterval<A extends unknown[]>(
  callback: (...args: A) => void,
  milliseconds?: number,
  ...args: A
): number;
/** Cancels a timer. */
declare function clearTimeout(id: number | undefined): void;
/** Cancels a timer. */
declare function clearInterval(id: number | undefined): void;
/** Calls `callback` as soon as the running code has returned. */
declare function queueMicrotask(callback: () => void): void;
