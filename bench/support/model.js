// The mock model, a process of its own: node model.js KEY CERTIFICATE. It is reached as a hosted one is, over TLS, with
// HTTP/2 or HTTP/1.1 as the client picks; and on a second port as a local one is, over plain HTTP/1.1.
// The start of a request's path picks its reply:
//   /instant/TOKENS/…              all the tokens at once, twelve to a sentence
//   /steady/TOKENS/RATE/…          the same tokens, one at a time, about RATE a second
//   /paced/CROWD/TOKENS/RATE/…     nothing until CROWD requests wait; then RATE tokens a second to each
//   /calling/…                     a call to the tool bank__pay
//   /protocol                      the protocol of the request before this one
// A paced token's text is the time at which it was written.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import * as net from "node:net";
import * as tls from "node:tls";
import { ending, newId, opening, token, toolCall, word } from "./chunks.js";
import { serveHttp1 } from "./http1.js";
import { Http2Connection } from "./http2.js";
import { stamp } from "./statistics.js";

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

function steady(reply, tokens, rate) {
  const id = newId();
  reply.write(opening(id));
  let written = 0;
  const next = () => {
    if (written < tokens) return reply.write(token(id, word(written++)));
    clearInterval(timer);
    reply.end(ending(id, tokens));
  };
  // Each stream has a pace of its own, so that their tokens do not arrive together.
  const timer = setInterval(next, (1000 / rate) * (0.85 + 0.3 * Math.random()));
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

let lastProtocol = "";

const answerOver = (protocol) => (path, reply) => {
  const [, kind, ...numbers] = path.split("/");
  if (kind === "protocol") return reply.end(lastProtocol);
  lastProtocol = protocol;
  ({ instant, steady, paced, calling })[kind](reply, ...numbers.map(Number));
};
const [overHttp1, overHttp2] = ["HTTP/1.1", "HTTP/2"].map(answerOver);

const local = net.createServer({ noDelay: true }, (socket) => serveHttp1(socket, overHttp1));
const [key, cert] = process.argv.slice(2).map((file) => readFileSync(file));
const hosted = tls.createServer({ key, cert, ALPNProtocols: ["h2", "http/1.1"], noDelay: true }, (socket) => {
  if (socket.alpnProtocol === "h2") new Http2Connection(socket, overHttp2);
  else serveHttp1(socket, overHttp1);
});

const ADDRESS = { host: "127.0.0.1", port: 0, backlog: 65535 };
await Promise.all([local, hosted].map((server) => once(server.listen(ADDRESS), "listening")));
console.log(
  `http://127.0.0.1:${local.address().port} is plain; listening on https://127.0.0.1:${hosted.address().port}`,
);
