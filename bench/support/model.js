// The mock model, a process of its own. It speaks HTTP on bare sockets, to leave the cores to what is measured.
// The start of a request's path picks its reply:
//   /instant/TOKENS/…              all the tokens at once
//   /paced/CROWD/TOKENS/RATE/…     nothing until CROWD requests wait; then RATE tokens a second to each
// A paced token's text is the time at which it was written.
import { createServer } from "node:net";
import { stamp } from "./statistics.js";

const HEAD = "HTTP/1.1 200 OK\r\ncontent-type: text/event-stream\r\n";

function event(choices, rest = "") {
  return `data: {"id":"mock","object":"chat.completion.chunk","created":0,"model":"mock","choices":[${choices}]${rest}}\n\n`;
}

const token = (text) => event(`{"index":0,"delta":{"content":"${text}"},"finish_reason":null}`);
const ENDING = [
  event('{"index":0,"delta":{},"finish_reason":"stop"}'),
  event("", ',"usage":{"prompt_tokens":20,"completion_tokens":64,"total_tokens":84}'),
  "data: [DONE]\n\n",
].join("");

const instantReplies = new Map();

function instant(socket, tokens) {
  if (!instantReplies.has(tokens)) {
    const body = Array.from({ length: tokens }, (_, index) => token(`word${index} `)).join("") + ENDING;
    instantReplies.set(tokens, Buffer.from(`${HEAD}content-length: ${body.length}\r\n\r\n${body}`));
  }
  socket.write(instantReplies.get(tokens));
}

let waiting = [];

function paced(socket, crowd, tokens, rate) {
  socket.write(`${HEAD}connection: close\r\n\r\n`);
  waiting.push(socket);
  if (waiting.length < crowd) return;
  const sockets = waiting;
  waiting = [];

  // The streams take turns, so that their tokens are spread evenly over time.
  const started = performance.now();
  let written = 0;
  const timer = setInterval(() => {
    const due = Math.min(((performance.now() - started) / 1000) * rate * crowd, tokens * crowd);
    for (; written < due; written++) sockets[written % crowd].write(token(`@${stamp()} `));
    if (written < tokens * crowd) return;
    clearInterval(timer);
    for (const each of sockets) each.end(ENDING);
  }, 1);
}

const REPLIES = { instant, paced };

function accept(socket) {
  let [head, path, unread] = ["", undefined, 0];
  socket.on("error", () => {});
  socket.on("data", (data) => {
    if (path === undefined) {
      const before = head.length;
      head += data.latin1Slice(0, Math.min(data.length, 2048));
      const end = head.indexOf("\r\n\r\n");
      if (end === -1) return;
      path = head.split(" ", 2)[1];
      unread = Number(/content-length: *(\d+)/i.exec(head)?.[1] ?? 0) + end + 4 - before;
    }
    unread -= data.length;
    if (unread > 0) return;
    const [, kind, ...numbers] = path.split("/");
    [head, path] = ["", undefined];
    REPLIES[kind](socket, ...numbers.map(Number));
  });
}

const server = createServer({ noDelay: true }, accept);
server.listen({ host: "127.0.0.1", port: 0, backlog: 65535 }, () => {
  console.log(`listening on http://127.0.0.1:${server.address().port}`);
});
