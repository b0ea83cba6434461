// Makes and reads streams of bytes, and loads the library of streams only to make one.
import type { ReadableStream } from "web-streams-polyfill";
import { load } from "../boot";
import { concat, isBytes, view } from "./ops";

export type ByteStream = ReadableStream<Uint8Array>;

/** `next` is called only when somebody reads, and gives nothing at the end. */
export function byteStream(next: () => Promise<Uint8Array | undefined>, cancel?: () => void): ByteStream {
  const { ReadableStream } = load<typeof import("./streams")>("web/streams");
  return new ReadableStream({
    type: "bytes",
    async pull(controller) {
      let piece = await next();
      while (piece?.length === 0) piece = await next();
      if (piece) return controller.enqueue(piece);
      controller.close();
      controller.byobRequest?.respond(0);
    },
    cancel,
  });
}

/** The stream takes over the memory of what it is given, so it gets a copy. */
export function streamOfBytes(bytes: () => Uint8Array): ByteStream {
  const left = [bytes];
  return byteStream(async () => left.pop()?.().slice());
}

export async function readAll(stream: AsyncIterable<unknown>): Promise<Uint8Array> {
  const pieces: Uint8Array[] = [];
  for await (const piece of stream) {
    if (!isBytes(piece)) throw new TypeError("a stream that is a body must give bytes");
    pieces.push(view(piece));
  }
  return concat(pieces);
}
