// node bench/soak.js [--requests N] [--minutes N]: of every 100 requests, 1 has a faulty hook and 5 hang up.
// It passes if every other request is answered in full, and memory ends within 20% of where it was after
// the first tenth. Linux only.
import { once } from "node:events";
import { Agent, request } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { isWhole, payload, ROUTE } from "./support/load.js";
import { startModel, startYaoAgent } from "./support/servers.js";
import { whole } from "./support/statistics.js";

const CONNECTIONS = 32;
const FAULTS = ["throw", "spin", "promises", "heap", "flood", "stack", "never", "wrong"];

const { values: flags } = parseArgs({
  options: { requests: { type: "string", default: "200000" }, minutes: { type: "string", default: "15" } },
});
const total = Number(flags.requests);
setTimeout(() => finish(false, `not done after ${flags.minutes} minutes`), flags.minutes * 60_000);

const model = await startModel();
const server = await startYaoAgent(`${model.url}/instant/64/v1`);
const agent = new Agent({ keepAlive: true });
const problems = [];
let sent = 0;

function finish(passed, verdict) {
  console.log(`${passed ? "passed" : "FAILED"}: ${verdict}`);
  process.exit(passed ? 0 : 1);
}

function post(body, headers = {}) {
  return request(server.url + ROUTE, { method: "POST", agent, headers }).end(body);
}

async function read(call) {
  const [response] = await once(call, "response");
  return text(response);
}

/** One in ten is a class agent, and one in ten belongs to a stored chat. */
async function healthy(index) {
  const headers = index % 10 === 1 ? { "x-yao-chat": `chat-${index % 1000}` } : {};
  const stream = await read(post(payload(index % 10 === 2 ? "class" : "hooks"), headers));
  if (!isWhole(stream, 64)) throw new Error(`a healthy request failed: ${stream.slice(-300)}`);
}

async function faulty(fault) {
  const stream = await read(post(payload("faulty", [{ role: "user", content: fault }])));
  if (!stream.includes('{"error":')) throw new Error(`the fault "${fault}" gave no error: ${stream.slice(-300)}`);
}

/** Leaves while the run is in its hooks or its model call, or at the first bytes of the answer. */
async function hangUp(index) {
  const call = post(payload(index % 3 ? "hooks" : "class")).on("error", () => {});
  await once(call, index % 2 ? "finish" : "response");
  if (index % 4 === 1) await sleep(1);
  call.destroy();
}

function send(index) {
  const place = index % 100;
  if (place === 0) return faulty(FAULTS[(index / 100) % FAULTS.length]);
  return place > 94 ? hangUp(index) : healthy(index);
}

/** Sends requests until `count` have been sent in all, and gives the server's memory once it is at rest. */
async function advanceTo(count) {
  const connection = async () => {
    while (sent < count) await send(sent++).catch((error) => problems.push(error.message));
  };
  await Promise.all(Array.from({ length: CONNECTIONS }, connection));
  await sleep(1000);
  console.log(
    `${whole(sent).padStart(9)} requests ${whole(server.residentMb).padStart(5)} MB ${problems.length} failed`,
  );
  return server.residentMb;
}

const sizes = [];
for (let tenth = 1; tenth <= 10; tenth++) sizes.push(await advanceTo((total * tenth) / 10));

for (const problem of [...new Set(problems)].slice(0, 10)) console.log(problem);
const growth = sizes.at(-1) / sizes[0] - 1;
finish(
  problems.length === 0 && growth <= 0.2,
  `${problems.length} failed, and memory changed by ${whole(growth * 100)}%`,
);
