// node bench/soak.js [--requests N] [--minutes N]: of every 100 requests, 1 has a faulty hook, 5 hang up, 2 wait for an
// approval and 2 run in the background. It passes if all but the first six are answered in full, and memory ends within
// 20% of where it was in the first tenth, both under load and at rest. Linux only.
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { TOKENS } from "./support/load.js";
import { startMix } from "./support/mix.js";
import { startModel } from "./support/servers.js";
import { median, whole } from "./support/statistics.js";

const CONNECTIONS = 32;
const MOST_GROWTH = 0.2;
/** Long enough for the server to close its idle isolates and give their memory back. */
const REST_MS = 15_000;

const { values: flags } = parseArgs({
  options: { requests: { type: "string", default: "200000" }, minutes: { type: "string", default: "15" } },
});
const total = Number(flags.requests);
setTimeout(() => finish(false, `not done after ${flags.minutes} minutes`), flags.minutes * 60_000);

const model = await startModel();
const problems = [];
const { server, sendUntil } = await startMix(`${model.url}/instant/${TOKENS}/v1`, {
  connections: CONNECTIONS,
  onFailure: (error) => problems.push(error.message),
});

function finish(passed, verdict) {
  console.log(`${passed ? "passed" : "FAILED"}: ${verdict}`);
  process.exit(passed ? 0 : 1);
}

function report(when, mb) {
  console.log(`${when.padStart(18)} ${whole(mb).padStart(5)} MB ${problems.length} failed`);
  return mb;
}

/**
 * Sends requests until `count` have been sent in all, and gives the median memory over the later half of that.
 * Only this shows a leak inside isolates, since a rest closes them.
 */
async function underLoad(count) {
  const samples = [server.residentMb];
  const sampler = setInterval(() => samples.push(server.residentMb), 50);
  await sendUntil(count);
  clearInterval(sampler);
  return report(`${whole(count)} requests`, median(samples.slice(samples.length >> 1)));
}

/** Shows a smaller leak outside isolates, since the requests' own memory is gone. */
async function atRest() {
  await sleep(REST_MS);
  return report("at rest", server.residentMb);
}

const first = [await underLoad(total / 10), await atRest()];
for (let tenth = 2; tenth < 10; tenth++) await underLoad((total * tenth) / 10);
const last = [await underLoad(total), await atRest()];

for (const problem of [...new Set(problems)].slice(0, 10)) console.log(problem);
const [loaded, rested] = last.map((mb, index) => mb / first[index] - 1);
finish(
  problems.length === 0 && Math.max(loaded, rested) <= MOST_GROWTH,
  `${problems.length} failed, and memory changed by ${whole(loaded * 100)}% under load and ${whole(rested * 100)}% at rest`,
);
