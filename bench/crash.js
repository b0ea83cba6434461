// node bench/crash.js [--rounds N] [--store URL]: kills the server at a random moment of each round, while clients ask
// for approvals, decide on them and start runs in the background. Then it lets every run end, and checks the books.
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { resultsIn, startBank, toolsFor } from "./support/bank.js";
import { newId } from "./support/chunks.js";
import { ROUTE } from "./support/load.js";
import { APPROVALS_APP, scratchFolder, startYaoAgent } from "./support/servers.js";

const CLIENTS = 6;
const LONGEST_ROUND_MS = 600;
const DEADLINE_MINUTES = 15;

const { values: flags } = parseArgs({
  options: { rounds: { type: "string", default: "200" }, store: { type: "string" } },
});
const store = flags.store ?? join(scratchFolder(), "store.db");
setTimeout(() => finish([`not done after ${DEADLINE_MINUTES} minutes`]), DEADLINE_MINUTES * 60_000);

/** What clients were told, by their question: the run's id, its approval's, and the decision that was acknowledged. */
const told = new Map();
const undecided = [];
const pause = (most) => sleep(Math.random() * most);

const { modelUrl, books } = await startBank(pause);
const start = () => startYaoAgent(modelUrl, { app: APPROVALS_APP, store });
let server;

async function call(path, body, headers) {
  const response = await fetch(server.url + path, body && { method: "POST", body: JSON.stringify(body), headers });
  return { status: response.status, ...(await response.json()) };
}

const prefix = newId();
const chatOf = (question) => `${prefix}-${question}`;

async function ask(question) {
  const background = question % 2 === 1 || Math.random() < 0.5;
  const body = { model: "shop", messages: [{ role: "user", content: String(question) }], background };
  const { id, approvals = [], error } = await call(ROUTE, body, { "x-yao-chat": chatOf(question) });
  if (error) finish([`question ${question} failed: ${error.message}`]);
  told.set(question, { id, approvalId: approvals[0]?.id });
}

async function decide({ id, arguments: { entry } }) {
  const question = Number(entry.split(" ")[1]);
  const approved = question % 10 !== 0;
  const { error } = await call(`/v1/approvals/${id}`, { approved });
  if (error && error.code !== "conflict") finish([`the decision on question ${question} failed: ${error.message}`]);
  if (!error) told.set(question, { ...told.get(question), approvalId: id, approved });
}

let questions = 0;
async function client() {
  for (;;) {
    if (undecided.length === 0 && Math.random() < 0.3) undecided.push(...(await call("/v1/approvals")).data);
    await (undecided.length > 0 ? decide(undecided.pop()) : ask(++questions));
    await pause(60);
  }
}

for (let round = 0; round < Number(flags.rounds); round++) {
  server = await start();
  const clients = Promise.allSettled(Array.from({ length: CLIENTS }, client));
  await pause(LONGEST_ROUND_MS);
  await server.stop("SIGKILL");
  await clients;
}

server = await start();
const runs = new Map();
for (const [question, { id }] of [...told].filter(([, { id }]) => id)) {
  while (!runs.has(question)) {
    const run = await call(`${ROUTE}/${id}`);
    if (run.status === "waiting") await Promise.all(run.approvals.map(decide));
    else if (run.status === "in_progress") await sleep(200);
    else runs.set(question, run);
  }
}

const problems = [...books].filter(([, count]) => count > 1).map(([entry, count]) => `${entry} ran ${count} times`);
const unknown = { note: 0, pay: 0 };
for (const [question, { approvalId, approved }] of told) {
  const complain = (problem) => problems.push(`question ${question}: ${problem}`);
  const record = approvalId && (await call(`/v1/approvals/${approvalId}`));
  if (record && !record.decision) complain(`its approval is ${record.status}`);
  if (approved !== undefined && record.decision?.approved !== approved) complain("its decision was lost");

  const run = runs.get(question);
  if (!run) continue;
  if (run.status !== "completed") complain(`its run is ${run.status}: ${run.error?.message}`);
  const said = run.choices?.[0].message.content ?? "";
  const [results, tools] = [resultsIn(said), toolsFor(question)];
  if (results.length !== tools.length) complain(`its answer is ${said}`);
  for (const [at, result] of results.entries()) {
    const entry = `${tools[at]} ${question}`;
    if (result.includes("outcome is unknown")) unknown[tools[at]]++;
    else if ((result === `booked ${entry}`) !== books.has(entry)) complain(`the books do not agree with "${result}"`);
  }
  const { messages = [] } = await call(`/v1/chat/sessions/${chatOf(question)}/messages`);
  if (messages.length !== 2 + 2 * tools.length || messages.at(-1).props.content !== said)
    complain("its chat is not whole");
}
for (const entry of books.keys()) if (/^pay \d*0$/.test(entry)) problems.push(`${entry} ran, and was never approved`);

const approvals = [...told.values()].filter(({ approvalId }) => approvalId).length;
console.log(`${flags.rounds} kills, ${runs.size} runs, ${approvals} approvals, ${books.size} tool calls`);
console.log(`cut off, and so reported as unknown: ${unknown.note} plain calls and ${unknown.pay} approved ones`);
finish(problems);

function finish(problems) {
  console.log(
    problems.length
      ? `FAILED:\n${problems.slice(0, 20).join("\n")}`
      : "passed: no tool ran twice, and no approval was lost",
  );
  process.exit(problems.length ? 1 : 0);
}
