// node bench/run.js [--quick] [--before BINARY] [ROW…] prints a Markdown table, and exits with 1 if a target is missed.
// A run that has the rows short, long, single, local and paced also draws docs/performance.svg.
// --quick only shows that the rows work. Linux only.
import { writeFileSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import * as crowds from "./rows/crowds.js";
import * as growth from "./rows/growth.js";
import * as knowledge from "./rows/knowledge.js";
import * as paused from "./rows/paused.js";
import * as throughput from "./rows/throughput.js";
import { chart } from "./support/chart.js";
import { BENCH, PEERS, startModel, versions } from "./support/servers.js";

const GROUPS = [throughput, crowds, paused, growth, knowledge];
const SERVERS = ["yao-agent", ...Object.keys(PEERS)];

const { values: flags, positionals: rows } = parseArgs({
  allowPositionals: true,
  options: { quick: { type: "boolean" }, before: { type: "string" } },
});
const known = GROUPS.flatMap((group) => group.names);
const unknown = rows.find((name) => !known.includes(name));
if (unknown) {
  console.error(`there is no row "${unknown}"; the rows are ${known.join(", ")}`);
  process.exit(2);
}

const print = (cells) => console.log(`| ${cells.join(" | ")} |`);
const columns = ["Work", ...SERVERS, "Result", "Target"];
console.log(`${availableParallelism()} cores (${cpus()[0].model}), ${versions()}\n`);
print(columns);
print(columns.map(() => "---"));

const wanted = (name) => rows.length === 0 || rows.includes(name);
const [model, panels] = [await startModel(), []];
let missed = false;
for (const group of GROUPS.filter(({ names }) => names.some(wanted))) {
  for await (const { title, cells, result = "", target, met, panel } of group.measure({ model, wanted, ...flags })) {
    const verdict = target ? `${target}: ${met ? "met" : "**missed**"}` : "";
    print([title, ...SERVERS.map((_, index) => cells[index] ?? ""), result, verdict]);
    missed ||= met === false;
    if (!panel) continue;
    panels.push({ ...panel, title, values: Object.fromEntries(SERVERS.map((name, at) => [name, panel.values[at]])) });
  }
}

if (throughput.charted.every(wanted) && !flags.quick)
  writeFileSync(join(BENCH, "../docs/performance.svg"), chart(panels));
process.exit(missed && !flags.quick ? 1 : 0);
