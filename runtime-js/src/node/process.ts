// `process`, as much of it as means something to a script that has no process of its own.
import { console } from "../console";
import { callSync } from "../host";
import { toText } from "../web/ops";
import { performance } from "../web/performance";
import { arch, platform } from "./os";
import { env } from "./shared/env";

/** The app's folder. */
function cwd(): string {
  return callSync("files", { op: "cwd" }) as string;
}

function nextTick<A extends unknown[]>(callback: (...args: A) => void, ...args: A): void {
  Promise.resolve().then(() => callback(...args));
}

function hrtime([seconds, nanoseconds] = [0, 0]): [seconds: number, nanoseconds: number] {
  const since = hrtime.bigint() - BigInt(seconds) * 1_000_000_000n - BigInt(nanoseconds);
  return [Number(since / 1_000_000_000n), Number(since % 1_000_000_000n)];
}
hrtime.bigint = (): bigint => BigInt(Math.round(performance.now() * 1000)) * 1000n;

/** Loggers write here, and their lines go to the server's log. */
function output(log: (line: string) => void): object {
  const write = (chunk: string | Uint8Array): boolean => {
    log((typeof chunk === "string" ? chunk : toText(chunk)).trimEnd());
    return true;
  };
  return Object.freeze({ write, isTTY: false });
}

/** Its events, such as `exit`, never happen to a script. */
function listen(): object {
  return process;
}

export const process = Object.freeze({
  env,
  cwd,
  nextTick,
  hrtime,
  argv: Object.freeze([]),
  execArgv: Object.freeze([]),
  title: "yao-agent",
  pid: 1,
  arch: arch(),
  platform: platform(),
  /** Packages compare it to learn which functions Node's modules have. */
  version: "v22.0.0",
  /** With no `node` here, packages take their portable paths. */
  versions: Object.freeze({}),
  stdout: output(console.info),
  stderr: output(console.warn),
  emitWarning: (warning: unknown): void => void console.warn(`${warning}`),
  on: listen,
  once: listen,
  off: listen,
  addListener: listen,
  removeListener: listen,
});

export default process;
