// The web's streams, from web-streams-polyfill, and the two that turn text into bytes and back.
import type * as Streams from "web-streams-polyfill";
import { load } from "../boot";
import { TextDecoder } from "./encoding";
import { type Bytes, fromText } from "./ops";

export const {
  ByteLengthQueuingStrategy,
  CountQueuingStrategy,
  ReadableByteStreamController,
  ReadableStream,
  ReadableStreamBYOBReader,
  ReadableStreamBYOBRequest,
  ReadableStreamDefaultController,
  ReadableStreamDefaultReader,
  TransformStream,
  TransformStreamDefaultController,
  WritableStream,
  WritableStreamDefaultController,
  WritableStreamDefaultWriter,
} = load<typeof Streams>("vendor/web-streams");

export class TextEncoderStream extends TransformStream<string, Uint8Array> {
  readonly encoding = "utf-8";

  constructor() {
    // The first half of a surrogate pair waits for the next chunk.
    let held = "";
    super({
      transform(chunk, output) {
        const text = `${held}${chunk}`;
        held = /[\ud800-\udbff]/.test(text.slice(-1)) ? text.slice(-1) : "";
        if (text !== held) output.enqueue(fromText(text.slice(0, text.length - held.length)));
      },
      flush: (output) => void (held && output.enqueue(fromText(held))),
    });
  }
}

export class TextDecoderStream extends TransformStream<Bytes, string> {
  readonly encoding: string;
  readonly fatal: boolean;
  readonly ignoreBOM: boolean;

  constructor(label?: string, options?: { fatal?: boolean; ignoreBOM?: boolean }) {
    const decoder = new TextDecoder(label, options);
    const pass = (text: string, output: Streams.TransformStreamDefaultController<string>) =>
      void (text && output.enqueue(text));
    super({
      transform: (chunk, output) => pass(decoder.decode(chunk, { stream: true }), output),
      flush: (output) => pass(decoder.decode(), output),
    });
    this.encoding = decoder.encoding;
    this.fatal = decoder.fatal;
    this.ignoreBOM = decoder.ignoreBOM;
  }
}
