// The clients: one checked request, a flood from wrk, many checked requests, and a crowd of open streams.
import { execFile } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { Agent, request } from "node:http";
import * as http2 from "node:http2";
import { connect } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { word } from "./chunks.js";
import { BENCH, modelCertificate, scratchFolder } from "./servers.js";
import { microseconds, since } from "./statistics.js";

export const ROUTE = "/v1/chat/completions";
/** The length of an answer, unless a row says otherwise. */
export const TOKENS = 64;
export const GREETING = [{ role: "user", content: "Hello, is the shop open?" }];

/** About 2 KB for each message, ending on the user's. */
export function conversation(length) {
  const role = (index) => ((length - index) % 2 ? "user" : "assistant");
  return Array.from({ length }, (_, index) => ({ role: role(index), content: `${index} ${"green tea ".repeat(198)}` }));
}

export const payload = (model, messages = GREETING) => JSON.stringify({ model, stream: true, messages });

export const wholeAnswer = (tokens) => Array.from({ length: tokens }, (_, index) => word(index)).join("");

/** Whether a stream holds all the instant model's tokens, in order, and its end. */
export function isWhole(stream, tokens) {
  const answer = Array.from(stream.matchAll(/"(?:content|delta)":"([^"]*)"/g), (match) => match[1]).join("");
  return (
    answer.trimEnd() === wholeAnswer(tokens).trimEnd() &&
    /(data: \[DONE]|event: response.completed\n.*)\n\n$/.test(stream)
  );
}

/** Gives the milliseconds that one request took. Throws unless the answer is whole. */
export async function ask(server, body, tokens = TOKENS, route = ROUTE, agent = undefined) {
  const started = performance.now();
  const [response] = await once(request(server.url + route, { method: "POST", agent }).end(body), "response");
  const stream = await text(response);
  const took = performance.now() - started;
  if (!isWhole(stream, tokens)) throw new Error(`a wrong answer: ${stream.slice(-300)}\n${server.log}`);
  return took;
}

/** Requests a second. With `chats`, requests take turns among that many new chat ids. */
export async function flood(server, { body, connections, chats = 0, route = ROUTE }, seconds) {
  const file = join(scratchFolder(), "body.json");
  writeFileSync(file, body);
  const options = ["-t1", `-c${connections}`, `-d${seconds}s`, "--timeout=60s", "-s", join(BENCH, "support/post.lua")];
  const args = [
    ...options,
    server.url + route,
    "--",
    file,
    String(chats),
    String(microseconds()),
    word(TOKENS - 1).trim(),
  ];
  const { stdout } = await promisify(execFile)("wrk", args);
  const { requests, duration, failures } = JSON.parse(stdout.trim().split("\n").at(-1));
  if (failures > 0) throw new Error(`${failures} requests failed:\n${stdout}\n${server.log}`);
  return requests / (duration / 1e6);
}

/**
 * Each connection asks again and again for `seconds`, and every answer is awaited and checked. wrk drops what is under way
 * at its end, which is much of the work when answers take a second. The connections begin over `rampSeconds`.
 */
export async function askRepeatedly(server, { body, connections, rampSeconds = 0 }, seconds) {
  const [agent, started] = [new Agent({ keepAlive: true }), performance.now()];
  const elapsed = () => (performance.now() - started) / 1000;
  let answers = 0;
  const client = async (_, index) => {
    await sleep((1000 * rampSeconds * index) / connections);
    do {
      await ask(server, body, TOKENS, ROUTE, agent);
      answers++;
    } while (elapsed() < seconds);
  };
  await Promise.all(Array.from({ length: connections }, client));
  agent.destroy();
  return { answers, rate: answers / elapsed() };
}

/**
 * Opens `count` streams of the paced model. Gives how many ended whole, each token's delay in milliseconds,
 * and the tokens a second that a stream got, which fall short of the model's pace on a machine that is too small.
 */
export async function crowd(url, body, count, tokens) {
  const client = url.startsWith("https:") ? modelClient(new URL(url), body) : serverClient(new URL(url), body);
  const delays = [];
  let [firstToken, lastToken] = [0, 0];

  const follow = (ended) => {
    let [unfinished, seen, done] = ["", 0, false];
    const read = (text) => {
      const [now, received] = [microseconds(), unfinished + text];
      const end = received.lastIndexOf("\n") + 1;
      for (let at = received.indexOf("@"); at !== -1 && at < end; at = received.indexOf("@", at + 1)) {
        delays.push(since(received.slice(at + 1, at + 6), now) / 1000);
        seen++;
        firstToken ||= now;
        lastToken = now;
      }
      done ||= received.includes("[DONE]");
      unfinished = received.slice(end);
    };
    const stream = client.open(read);
    stream.setTimeout(60_000, () => stream.destroy());
    stream.on("error", () => {}).on("close", () => ended(done && seen === tokens));
  };

  const streams = [];
  while (streams.length < count) {
    streams.push(new Promise(follow));
    // In waves, since the system caps how many connections may wait to be accepted.
    if (streams.length % 250 === 0) await new Promise((resume) => setTimeout(resume, 100));
  }
  const whole = (await Promise.all(streams)).filter(Boolean).length;
  client.close?.();
  return { whole, delays, rate: delays.length / count / ((lastToken - firstToken) / 1e6) };
}

/** A bare socket for each stream, all reading into one buffer, to leave the cores to what is measured. */
function serverClient({ host, hostname, port, pathname }, body) {
  const head = `POST ${pathname} HTTP/1.1\r\nhost: ${host}\r\nconnection: close\r\ncontent-length: ${body.length}`;
  const buffer = Buffer.alloc(1 << 16);
  const open = (read) => {
    const callback = (length) => read(buffer.latin1Slice(0, length));
    const socket = connect({ host: hostname, port, onread: { buffer, callback } });
    socket.write(`${head}\r\n\r\n${body}`);
    return socket;
  };
  return { open };
}

/** One HTTP/2 connection for all streams, which is how yao-agent reaches the model. */
function modelClient({ origin, pathname }, body) {
  const session = http2.connect(origin, { ca: modelCertificate(), maxSessionMemory: 1024 });
  session.on("connect", () => session.setLocalWindowSize(4 << 20));
  const open = (read) =>
    session.request({ ":method": "POST", ":path": pathname }).setEncoding("latin1").on("data", read).end(body);
  return { open, close: () => session.close() };
}
