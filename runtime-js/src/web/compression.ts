// The host works on all the data at once, so a stream gives its output when its input has ended.
import { type Bytes, concat, view } from "./ops";
import { TransformStream } from "./streams";
import { compress, decompress, FORMATS, type Format } from "./zlib";

class ConvertingStream extends TransformStream<Bytes, Uint8Array> {
  constructor(format: Format, convert: (format: Format, bytes: Uint8Array) => Uint8Array) {
    if (!FORMATS.includes(format)) throw new TypeError(`unknown format "${format}" (known: ${FORMATS.join(", ")})`);
    const pieces: Uint8Array[] = [];
    super({
      transform: (chunk) => void pieces.push(view(chunk).slice()),
      flush: (output) => output.enqueue(convert(format, concat(pieces))),
    });
  }
}

export class CompressionStream extends ConvertingStream {
  constructor(format: Format) {
    super(format, compress);
  }
}

export class DecompressionStream extends ConvertingStream {
  constructor(format: Format) {
    super(format, decompress);
  }
}
