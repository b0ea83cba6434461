// `node:stream`, from readable-stream, which is Node's own code. It lacks only the ways to and from the web's streams.
import type { WritableStream } from "web-streams-polyfill";
import { load } from "../boot";
import type { Emitter } from "./events";

type Done = (error?: unknown) => void;

export interface Readable extends Emitter, AsyncIterable<unknown> {
  push(chunk: unknown): boolean;
  destroy(error?: unknown): this;
}

export interface Writable extends Emitter {
  readonly destroyed: boolean;
  write(chunk: unknown, done?: Done): boolean;
  end(done?: Done): this;
  destroy(error?: unknown): this;
}

interface Library {
  Readable: { new (options?: object): Readable; from(source: AsyncIterable<unknown>, options?: object): Readable };
  Writable: new (options?: object) => Writable;
  Transform: new (options?: object) => Readable & Writable;
  promises: object;
}

const library = load<Library>("vendor/readable-stream");
const web = () => load<typeof import("../web/streams")>("web/streams");

Object.assign(library.Readable, {
  fromWeb: (stream: AsyncIterable<unknown>, options?: object) =>
    library.Readable.from(stream, { objectMode: false, ...options }),
  toWeb: (stream: Readable) => web().ReadableStream.from(stream),
});

Object.assign(library.Writable, {
  fromWeb(stream: WritableStream, options?: object): Writable {
    const writer = stream.getWriter();
    return new library.Writable({
      ...options,
      write: (chunk: unknown, _: unknown, done: Done) => writer.write(chunk).then(done, done),
      final: (done: Done) => writer.close().then(done, done),
    });
  },
  toWeb(stream: Writable): WritableStream {
    const until = (start: (done: Done) => unknown) =>
      new Promise<void>((resolve, reject) => start((error) => (error ? reject(error) : resolve())));
    return new (web().WritableStream)({
      write: (chunk) => until((done) => stream.write(chunk, done)),
      close: () => until((done) => stream.end(done)),
      abort: (reason) => void stream.destroy(reason),
    });
  },
});

export default library;
