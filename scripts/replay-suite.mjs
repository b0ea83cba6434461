// Runs the black-box suite with every app recording, replays each run on the files that it had, and lists those that
// differ. Tests that expect no recording fail here, which is of no account. Arguments go to vitest.

import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";

/** Tests whose runs depend on what no recording holds, by a part of their titles. */
const EXPECTED = [
  ["is redacted across them", "a hook measures text that the tape has only redacted"],
  ["fail clearly if it has to be replaced", "another request's script breaks the isolate"],
  ["ignores a stop is replaced", "its scripts cannot be stopped, in a replay either"],
  ["off any tape", "its package loads from a stub in the test's process, which waits for the replay"],
  ["a ctx that a package kept", "a package keeps state from an earlier request"],
];

const folder = mkdtempSync(join(tmpdir(), "yao-agent-replays-"));
const report = join(folder, "runs.jsonl");
writeFileSync(report, "");
spawnSync("npx", ["vitest", "run", ...process.argv.slice(2)], {
  env: { ...process.env, REPLAY_REPORT: report },
  stdio: "ignore",
});
const runs = readFileSync(report, "utf8")
  .split("\n")
  .filter(Boolean)
  .map((line) => JSON.parse(line));
rmSync(folder, { recursive: true });

const counts = new Map();
for (const { file = "", test = "", assistant_id, changed, diff, refused } of runs) {
  const reason = EXPECTED.find(([title]) => test.includes(title))?.[1];
  const outcome = changed ? (reason ? `changed, since ${reason}` : "changed") : refused ? "refused" : "unchanged";
  counts.set(outcome, (counts.get(outcome) ?? 0) + 1);
  if (outcome === "changed" || refused)
    console.log(`${outcome}: ${basename(file)} > ${test} (${assistant_id})\n${refused ?? diff}\n`);
}
for (const [outcome, count] of counts) console.log(`${String(count).padStart(6)} ${outcome}`);
process.exitCode = counts.has("changed") || !counts.has("unchanged") ? 1 : 0;
