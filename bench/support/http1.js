// As much of an HTTP/1.1 server (RFC 9112) as the mock's clients need, since `node:http` would take most of a core at
// 10,000 requests a second. Here a whole reply is one write.
const HEAD_END = "\r\n\r\n";
const RESPONSE_HEAD = "HTTP/1.1 200 OK\r\ncontent-type: text/event-stream; charset=utf-8\r\ntransfer-encoding: chunked";
const LAST_CHUNK = `0${HEAD_END}`;

const chunk = (data) => `${Buffer.byteLength(data).toString(16)}\r\n${data}\r\n`;

/** The response for each reply that was written beforehand. */
const responses = new WeakMap();

class Reply {
  #socket;
  #unsent = RESPONSE_HEAD + HEAD_END;

  constructor(socket) {
    this.#socket = socket;
  }

  write(text) {
    this.#socket.write(this.#unsent + chunk(text));
    this.#unsent = "";
  }

  /** A buffer is a whole reply. */
  end(data) {
    const rest = () => this.#unsent + chunk(data) + LAST_CHUNK;
    if (typeof data === "string") return void this.#socket.write(rest());
    if (!responses.has(data)) responses.set(data, Buffer.from(rest()));
    this.#socket.write(responses.get(data));
  }
}

/** Gives a function that takes the pieces of a request's body, and says whether it has ended. */
function bodyReader(head) {
  if (/^transfer-encoding:/im.test(head)) {
    // The body is JSON with no line breaks, so only the last chunk looks like this.
    const ending = `\r\n${LAST_CHUNK}`;
    let tail = "";
    return (piece) => {
      tail = (tail + piece.subarray(-ending.length).latin1Slice()).slice(-ending.length);
      return tail === ending;
    };
  }
  let awaited = Number(/^content-length: *(\d+)/im.exec(head)?.[1] ?? 0);
  return (piece) => {
    awaited -= piece.length;
    return awaited === 0;
  };
}

/** Calls `answer(path, reply)` once a request has arrived whole. Its body is dropped. Clients must not pipeline. */
export function serveHttp1(socket, answer) {
  let [unread, path, readBody] = [undefined, "", undefined];
  socket.on("error", () => {});
  socket.on("data", (data) => {
    let piece = data;
    if (!readBody) {
      unread = unread ? Buffer.concat([unread, data]) : data;
      const end = unread.indexOf(HEAD_END);
      if (end === -1) return;
      const head = unread.latin1Slice(0, end);
      [path, readBody] = [head.split(" ", 2)[1], bodyReader(head)];
      [piece, unread] = [unread.subarray(end + HEAD_END.length), undefined];
    }
    if (!readBody(piece)) return;
    readBody = undefined;
    answer(path, new Reply(socket));
  });
}
