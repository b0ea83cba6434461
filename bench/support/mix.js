// A server under a mix of requests, for the soak and the guided build. Each request throws unless it ends as it should.
import { once } from "node:events";
import { Agent, request } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { connect, mergeApps } from "./apps.js";
import { resultsIn, startBank } from "./bank.js";
import { GREETING, isWhole, payload, ROUTE, TOKENS, wholeAnswer } from "./load.js";
import { APP, APPROVALS_APP, startYaoAgent } from "./servers.js";

const FAULTS = ["throw", "spin", "promises", "heap", "flood", "stack", "never", "wrong"];
const DENIAL = "not today";

const asking = (question) => [{ role: "user", content: String(question) }];
const answerOf = (completion) => completion.choices?.[0].message.content ?? "";

function check(holds, problem, reply) {
  if (!holds) throw new Error(`${problem}: ${(typeof reply === "string" ? reply : JSON.stringify(reply)).slice(-300)}`);
}

/** `modelUrl` answers the plain requests. `sendUntil` goes on until `count` have been sent in all. */
export async function startMix(modelUrl, { connections, onFailure }) {
  const [bank, app] = [await startBank(), mergeApps(APP, APPROVALS_APP)];
  for (const assistant of ["hooks", "class"]) connect(app, assistant, modelUrl);
  const server = await startYaoAgent(bank.modelUrl, { app });
  const send = createMix(server.url, bank.books);
  let sent = 0;
  async function sendUntil(count) {
    const connection = async () => {
      while (sent < count) await send(sent++).catch(onFailure);
    };
    await Promise.all(Array.from({ length: connections }, connection));
  }
  return { server, sendUntil };
}

/** Gives `send(index)`, which makes the request of that number. `books` are the bank's. */
function createMix(url, books) {
  const agent = new Agent({ keepAlive: true });

  function open(path, body, headers = {}) {
    return request(url + path, { method: body ? "POST" : "GET", agent, headers }).end(body);
  }

  async function read(path, body, headers) {
    const [response] = await once(open(path, body, headers), "response");
    return text(response);
  }

  const call = async (path, body, headers) => JSON.parse(await read(path, JSON.stringify(body), headers));

  /** One in ten is a class agent, and one in ten belongs to a stored chat. */
  async function healthy(index) {
    const headers = index % 10 === 1 ? { "x-yao-chat": `chat-${index % 1000}` } : {};
    const stream = await read(ROUTE, payload(index % 10 === 2 ? "class" : "hooks"), headers);
    check(isWhole(stream, TOKENS), "a healthy request failed", stream);
  }

  async function faulty(fault) {
    const stream = await read(ROUTE, payload("faulty", asking(fault)));
    check(stream.includes('{"error":'), `the fault "${fault}" gave no error`, stream);
  }

  /** Leaves while the run is in its hooks or its model call, or at the first bytes of the answer. */
  async function hangUp(index) {
    const sending = open(ROUTE, payload(index % 3 ? "hooks" : "class")).on("error", () => {});
    await once(sending, index % 2 ? "finish" : "response");
    if (index % 4 === 1) await sleep(1);
    sending.destroy();
  }

  /** To an even question the model asks to pay. Half of these belong to a stored chat. */
  async function approval(question, approved) {
    const [entry, headers] = [`pay ${question}`, question % 200 < 100 ? { "x-yao-chat": `shop-${question}` } : {}];
    const paused = await call(ROUTE, { model: "shop", messages: asking(question) }, headers);
    check(paused.approvals?.[0].arguments.entry === entry, "a run did not ask for its approval", paused);
    check(!books.has(entry), "a tool ran before its approval", paused);

    const rest = await call(
      `/v1/approvals/${paused.approvals[0].id}`,
      approved ? { approved } : { approved, reason: DENIAL },
    );
    const result = resultsIn(answerOf(rest))[1];
    check(result?.includes(approved ? `booked ${entry}` : DENIAL), "a decision had the wrong outcome", rest);
    check((books.get(entry) ?? 0) === Number(approved), "the books do not agree with a decision", rest);
  }

  async function inBackground(model, messages) {
    const started = await call(ROUTE, { model, messages, background: true });
    check(started.id, "a background run did not start", started);
    return `${ROUTE}/${started.id}`;
  }

  async function followed() {
    const stream = await read(`${await inBackground("hooks", GREETING)}?stream=true`);
    check(isWhole(stream, TOKENS), "a followed run failed", stream);
  }

  async function polled(model, messages, expected) {
    const path = await inBackground(model, messages);
    let run;
    do {
      await sleep(10);
      run = await call(path);
    } while (run.status === "in_progress");
    check(run.status === "completed" && answerOf(run).trim() === expected.trim(), "a polled run failed", run);
  }

  return (index) => {
    const [place, hundred] = [index % 100, Math.floor(index / 100)];
    if (place === 0) return faulty(FAULTS[hundred % FAULTS.length]);
    if (place === 20 || place === 60) return approval(index, place === 20);
    if (place === 40) return followed();
    // To an odd question the model calls a tool that needs no approval.
    if (place === 83 && hundred % 2) return polled("shop", asking(index), `<booked note ${index}>`);
    if (place === 83) return polled("hooks", GREETING, wholeAnswer(TOKENS));
    return place > 94 ? hangUp(index) : healthy(index);
  };
}
