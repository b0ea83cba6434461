// `console` and Yao's `log`.

import type { LogLevel } from "../generated/host";
import { callSync } from "./host";
import { format } from "./inspect";
import { currentSpan } from "./spans";

/** `null` is `console.log`, which shows only in development. */
type Level = LogLevel | null;

function writer(level: Level): (...values: unknown[]) => null {
  return (...values) => callSync("log", { level, text: format(values), span: currentSpan() });
}

const print = writer(null);
const error = writer("error");

export const console = {
  log: print,
  dir: print,
  table: print,
  group: print,
  groupCollapsed: print,
  groupEnd: () => null,
  trace: writer("trace"),
  debug: writer("debug"),
  info: writer("info"),
  warn: writer("warn"),
  error,
  assert: (holds: unknown, ...values: unknown[]) => (holds ? null : error("assertion failed:", ...values)),
};

export const log = {
  Trace: console.trace,
  Debug: console.debug,
  Info: console.info,
  Warn: console.warn,
  Error: error,
  Fatal: error,
  Panic: error,
};
