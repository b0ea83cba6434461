// With `$REPLAY_REPORT`, every app records its runs, and replays them before its files change or it is removed.
// The outcomes are added to that file, which `scripts/replay-suite.mjs` reads.

import { spawnSync } from "node:child_process";
import { appendFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { BINARY, type Env } from "./process";

const REPORT = process.env.REPLAY_REPORT;

export class ReplayCheck {
  /** Runs that began before this may have had other files than today's. */
  #since = Number.POSITIVE_INFINITY;
  /** A run that was waiting at an edit has had both versions. */
  readonly #seen = new Set<string>();
  #files = "";
  #env: Env = {};

  /** For a process that is about to load the app. Gives the variables that make it record. */
  beforeSpawn(root: string, [command]: string[], env: Env): Env {
    if (!REPORT || (command !== "serve" && command !== "run")) return {};
    if (this.#files !== fingerprint(root) || JSON.stringify(env) !== JSON.stringify(this.#env)) this.replay(root);
    [this.#since, this.#files, this.#env] = [Math.min(this.#since, Date.now()), fingerprint(root), env];
    return { YAO_AGENT_RECORD: "true" };
  }

  replay(root: string): void {
    const since = this.#since;
    this.#since = Number.POSITIVE_INFINITY;
    if (!REPORT || since === Number.POSITIVE_INFINITY || this.#files !== fingerprint(root)) return;
    const { PATH, HOME } = process.env;
    const options = { cwd: root, env: { PATH, HOME, ...this.#env }, timeout: 100_000, maxBuffer: 1 << 30 };
    const { stdout, error } = spawnSync(BINARY, ["replay", "all", "--json"], { ...options, encoding: "utf8" });
    const { testPath, currentTestName } = expect.getState();
    const outcomes = stdout
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line));
    for (const { id, created_at, changed, diff, refused, notes, assistant_id } of [
      ...outcomes,
      ...(error ? [{ changed: true, diff: error.message }] : []),
    ]) {
      if (created_at < since || this.#seen.has(id)) continue;
      this.#seen.add(id);
      const entry = {
        file: testPath,
        test: currentTestName,
        assistant_id,
        changed,
        diff: diff?.slice(0, 4000),
        refused,
        notes,
      };
      appendFileSync(REPORT, `${JSON.stringify(entry)}\n`);
    }
  }
}

/** Of the files that an app is loaded from. */
function fingerprint(root: string): string {
  const times = (path: string): string[] => {
    const found = statSync(path, { throwIfNoEntry: false });
    if (!found?.isDirectory()) return [`${path} ${found?.mtimeMs}`];
    const entries = readdirSync(path, { withFileTypes: true });
    const own = entries.filter((entry) => !entry.isSymbolicLink() && !["node_modules", "tests"].includes(entry.name));
    return own.flatMap(({ name }) => times(join(path, name)));
  };
  return ["assistants", "agent", "connectors", "mcps", "scripts", ".env"]
    .flatMap((name) => times(join(root, name)))
    .join();
}
