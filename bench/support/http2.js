// As much of an HTTP/2 server (RFC 9113) as the mock's clients need. `node:http2` spends about 15 µs on each write, so
// it cannot feed thousands of streams from one core; here all the frames of one tick share a write.
import hpack from "hpack.js";

const TYPE = { DATA: 0, HEADERS: 1, RST_STREAM: 3, SETTINGS: 4, PING: 6, WINDOW_UPDATE: 8 };
const FLAG = { ACK: 1, END_STREAM: 1, END_HEADERS: 4 };
const INITIAL_WINDOW_SIZE = 4;
const PREFACE_LENGTH = 24;
const HEAD_LENGTH = 9;
const LARGEST_FRAME = 16_384;
const DEFAULT_WINDOW = 65_535;
/** So large that sending a prompt never waits for the mock's permission. */
const RECEIVE_WINDOW = 1 << 30;

function encodeHeaders(headers) {
  const compressor = hpack.compressor.create({ table: { size: 4096 } });
  // Kept out of the connection's table, so that the same bytes serve every response.
  compressor.write(Object.entries(headers).map(([name, value]) => ({ name, value, neverIndex: true })));
  return compressor.read();
}

const RESPONSE_HEADERS = encodeHeaders({ ":status": "200", "content-type": "text/event-stream; charset=utf-8" });

/** A response's body. What the client's windows have no room for waits in `unsent`. */
class Reply {
  unsent = [];
  hasEnded = false;

  constructor(connection, id, path, window) {
    Object.assign(this, { connection, id, path, window });
  }

  write(data) {
    this.unsent.push(typeof data === "string" ? Buffer.from(data) : data);
    this.connection.sendData(this);
  }

  end(data) {
    this.hasEnded = true;
    this.write(data);
  }
}

/** Calls `answer(path, reply)` once a request has arrived whole. Its body is dropped. */
export class Http2Connection {
  #socket;
  #answer;
  #decompressor = hpack.decompressor.create({ table: { size: 4096 } });
  #replies = new Map();
  #blocked = new Set();
  #window = DEFAULT_WINDOW;
  #streamWindow = DEFAULT_WINDOW;
  #received = 0;
  #output = [];

  constructor(socket, answer) {
    [this.#socket, this.#answer] = [socket, answer];
    const setting = Buffer.concat([Buffer.of(0, INITIAL_WINDOW_SIZE), uint32(RECEIVE_WINDOW)]);
    this.#send(TYPE.SETTINGS, 0, 0, setting);
    this.#send(TYPE.WINDOW_UPDATE, 0, 0, uint32(RECEIVE_WINDOW));

    let [unread, at] = [Buffer.alloc(0), PREFACE_LENGTH];
    socket.on("error", () => {});
    socket.on("data", (data) => {
      unread = unread.length > 0 ? Buffer.concat([unread, data]) : data;
      while (at + HEAD_LENGTH <= unread.length) {
        const [length, type, flags] = [unread.readUIntBE(at, 3), unread[at + 3], unread[at + 4]];
        const end = at + HEAD_LENGTH + length;
        // Skipped as it comes, so that a long prompt is not copied together.
        if (type === TYPE.DATA && !(flags & FLAG.END_STREAM)) this.#discard(length);
        else if (end > unread.length) break;
        else this.#receive(type, flags, unread.readUInt32BE(at + 5), unread.subarray(at + HEAD_LENGTH, end));
        at = end;
      }
      [unread, at] = [unread.subarray(at), Math.max(0, at - unread.length)];
    });
  }

  sendData(reply) {
    // The client may have hung up on it.
    if (!this.#replies.has(reply.id)) return;
    while (reply.unsent.length > 0) {
      const [data] = reply.unsent;
      const length = Math.min(data.length, LARGEST_FRAME, reply.window, this.#window);
      if (length <= 0) return void this.#blocked.add(reply);
      if (length === data.length) reply.unsent.shift();
      else reply.unsent[0] = data.subarray(length);
      reply.window -= length;
      this.#window -= length;
      const isLast = reply.hasEnded && reply.unsent.length === 0;
      this.#send(TYPE.DATA, isLast ? FLAG.END_STREAM : 0, reply.id, data.subarray(0, length));
      if (isLast) this.#replies.delete(reply.id);
    }
  }

  #receive(type, flags, id, payload) {
    if (type === TYPE.HEADERS) this.#open(id, flags, payload);
    else if (type === TYPE.DATA) this.#discard(payload.length);
    else if (type === TYPE.RST_STREAM) this.#replies.delete(id);
    else if (type === TYPE.WINDOW_UPDATE) this.#widen(id, payload.readUInt32BE());
    else if (type === TYPE.SETTINGS && !(flags & FLAG.ACK)) this.#apply(payload);
    else if (type === TYPE.PING && !(flags & FLAG.ACK)) this.#send(TYPE.PING, FLAG.ACK, 0, payload);

    const reply = (type === TYPE.HEADERS || type === TYPE.DATA) && flags & FLAG.END_STREAM && this.#replies.get(id);
    if (!reply) return;
    this.#send(TYPE.HEADERS, FLAG.END_HEADERS, id, RESPONSE_HEADERS);
    this.#answer(reply.path, reply);
  }

  #open(id, flags, block) {
    if ((flags & ~FLAG.END_STREAM) !== FLAG.END_HEADERS) throw new Error("the mock reads only a plain HEADERS frame");
    this.#decompressor.write(block);
    this.#decompressor.execute();
    for (let header = this.#decompressor.read(); header; header = this.#decompressor.read()) {
      if (header.name === ":path") this.#replies.set(id, new Reply(this, id, header.value, this.#streamWindow));
    }
  }

  #discard(length) {
    this.#received += length;
    if (this.#received < RECEIVE_WINDOW / 2) return;
    this.#send(TYPE.WINDOW_UPDATE, 0, 0, uint32(this.#received));
    this.#received = 0;
  }

  #widen(id, increment) {
    if (id === 0) this.#window += increment;
    else if (this.#replies.has(id)) this.#replies.get(id).window += increment;
    const blocked = this.#blocked;
    this.#blocked = new Set();
    for (const reply of blocked) this.sendData(reply);
  }

  /** Clients send their settings before any request. */
  #apply(settings) {
    for (let at = 0; at < settings.length; at += 6) {
      if (settings.readUInt16BE(at) === INITIAL_WINDOW_SIZE) this.#streamWindow = settings.readUInt32BE(at + 2);
    }
    this.#send(TYPE.SETTINGS, FLAG.ACK, 0, Buffer.alloc(0));
  }

  #send(type, flags, id, payload) {
    const head = Buffer.allocUnsafe(HEAD_LENGTH);
    head.writeUIntBE(payload.length, 0, 3);
    [head[3], head[4]] = [type, flags];
    head.writeUInt32BE(id, 5);
    if (this.#output.length === 0) process.nextTick(() => this.#socket.write(Buffer.concat(this.#output.splice(0))));
    this.#output.push(head, payload);
  }
}

function uint32(value) {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}
