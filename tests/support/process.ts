import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";

export const REPOSITORY = resolve(import.meta.dirname, "../..");

/** The binary under test: `$YAO_AGENT`, or else the debug build. */
export const BINARY = resolve(
  REPOSITORY,
  process.env.YAO_AGENT ?? join(process.env.CARGO_TARGET_DIR ?? "target", "debug/yao-agent"),
);

/** Variables for a child. `undefined` unsets one. */
export type Env = Record<string, string | undefined>;

export interface Exit {
  /** `null` if a signal ended it. */
  code: number | null;
  stdout: string;
  stderr: string;
  /** Both streams, in the order of arrival. */
  output: string;
}

/** A running program and what it has printed so far. */
export class Child {
  readonly process: ChildProcessWithoutNullStreams;
  readonly exited: Promise<Exit>;
  stdout = "";
  stderr = "";
  output = "";

  constructor(program: string, args: string[], options: { cwd?: string; env?: Env } = {}) {
    // Only the basics are inherited, so that the developer's own keys and settings never reach a test.
    const { PATH, HOME, TMPDIR, LLVM_PROFILE_FILE } = process.env;
    const env = { PATH, HOME, TMPDIR, LLVM_PROFILE_FILE, NO_COLOR: "1", ...options.env };
    this.process = spawn(program, args, { cwd: options.cwd, env });
    for (const stream of ["stdout", "stderr"] as const) {
      this.process[stream].setEncoding("utf8").on("data", (text: string) => {
        this[stream] += text;
        this.output += text;
      });
    }
    // A program may well exit without reading its input.
    this.process.stdin.on("error", () => {});
    this.exited = new Promise((done, fail) => {
      const finish = (code: number | null) =>
        done({ code, stdout: this.stdout, stderr: this.stderr, output: this.output });
      this.process.on("error", fail).on("close", finish);
      // Children of a killed program can keep its pipes open, and then `close` never comes.
      this.process.on("exit", (code, signal) => signal && finish(code));
    });
  }

  /** Waits until the output matches, and fails if the program exits first. */
  printed(pattern: RegExp): Promise<RegExpMatchArray> {
    return new Promise((found, fail) => {
      const look = () => {
        const match = this.output.match(pattern);
        if (!match) return;
        this.process.stdout.off("data", look);
        this.process.stderr.off("data", look);
        found(match);
      };
      this.process.stdout.on("data", look);
      this.process.stderr.on("data", look);
      this.exited.then(({ code }) => fail(new Error(`exited with ${code} before ${pattern}:\n${this.output}`)), fail);
      look();
    });
  }

  stop(signal: NodeJS.Signals = "SIGKILL"): Promise<Exit> {
    this.process.kill(signal);
    return this.exited;
  }

  /** Gives the program its whole input and waits for it to end. */
  finish(stdin = ""): Promise<Exit> {
    this.process.stdin.end(stdin);
    return this.exited;
  }
}

/** Whether a process with this id is running. One that has died but is not yet reaped is not. */
export function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return process.platform !== "linux" || !/^State:\s+Z/m.test(readFileSync(`/proc/${pid}/status`, "utf8"));
  } catch {
    return false;
  }
}
