// The mock model, a process of its own: node model.js KEY CERTIFICATE. It is reached as a hosted one is, over TLS, and
// offers HTTP/2. The start of a request's path picks its reply:
//   /instant/TOKENS/…              all the tokens at once, twelve to a sentence
//   /paced/CROWD/TOKENS/RATE/…     nothing until CROWD requests wait; then RATE tokens a second to each
//   /calling/…                     a call to the tool bank__pay
// A paced token's text is the time at which it was written.
import { readFileSync } from "node:fs";
import * as http from "node:http";
import * as tls from "node:tls";
import { ending, newId, opening, token, toolCall, word } from "./chunks.js";
import { Http2Connection } from "./http2.js";
import { stamp } from "./statistics.js";

const HEADERS = { "content-type": "text/event-stream; charset=utf-8" };
/** Instant replies are written beforehand, to leave the cores to what is measured. This many take turns. */
const VARIANTS = 8;

const instantReplies = new Map();
let answered = 0;

function wholeReply(tokens) {
  const id = newId();
  const words = Array.from({ length: tokens }, (_, index) => token(id, word(index)));
  return Buffer.from(opening(id) + words.join("") + ending(id, tokens));
}

function instant(reply, tokens) {
  if (!instantReplies.has(tokens)) instantReplies.set(tokens, Array(VARIANTS).fill(tokens).map(wholeReply));
  reply.end(instantReplies.get(tokens)[answered++ % VARIANTS]);
}

function calling(reply) {
  const id = newId();
  reply.end(opening(id) + toolCall(id, "bank__pay", { entry: id }) + ending(id, 1, "tool_calls"));
}

let waiting = [];

function paced(reply, crowd, tokens, rate) {
  const id = newId();
  reply.write(opening(id));
  waiting.push({ reply, id });
  if (waiting.length < crowd) return;
  const streams = waiting;
  waiting = [];

  // The streams take turns, so that their tokens are spread evenly over time.
  const started = performance.now();
  let written = 0;
  const timer = setInterval(() => {
    const due = Math.min(((performance.now() - started) / 1000) * rate * crowd, tokens * crowd);
    for (; written < due; written++) {
      const { reply, id } = streams[written % crowd];
      reply.write(token(id, `@${stamp()} `));
    }
    if (written < tokens * crowd) return;
    clearInterval(timer);
    for (const { reply, id } of streams) reply.end(ending(id, tokens));
  }, 1);
}

function answer(path, reply) {
  const [, kind, ...numbers] = path.split("/");
  ({ instant, paced, calling })[kind](reply, ...numbers.map(Number));
}

const overHttp1 = http.createServer((request, response) => {
  // A figure for any other path must not be published by accident.
  if (request.headers["user-agent"]?.startsWith("yao-agent")) return response.writeHead(400).end("expected HTTP/2");
  request.resume().on("end", () => answer(request.url, response.writeHead(200, HEADERS)));
});

const [key, cert] = process.argv.slice(2).map((file) => readFileSync(file));
const server = tls.createServer({ key, cert, ALPNProtocols: ["h2", "http/1.1"], noDelay: true }, (socket) => {
  if (socket.alpnProtocol === "h2") new Http2Connection(socket, answer);
  else overHttp1.emit("connection", socket);
});
server.listen({ host: "127.0.0.1", port: 0, backlog: 65535 }, () => {
  console.log(`listening on https://127.0.0.1:${server.address().port}`);
});
