import { ops } from "../host";
import { DOMException } from "./abort";
import { type Bytes, concat, fromText, type Notation, toText, view, wellFormed } from "./ops";

const NO_BYTES = new Uint8Array();

export class TextEncoder {
  get encoding(): string {
    return "utf-8";
  }

  encode(text = ""): Uint8Array {
    return fromText(`${text}`);
  }

  encodeInto(text: string, into: Uint8Array): { read: number; written: number } {
    const written = ops.op_bytes_from_text("utf8", wellFormed(text), view(into));
    return { read: toText(into.subarray(0, written)).length, written };
  }
}

export class TextDecoder {
  readonly encoding: string;
  readonly fatal: boolean;
  readonly ignoreBOM: boolean;
  /** What a streaming call left for the next one. */
  #held: Uint8Array = NO_BYTES;
  #atStart = true;

  constructor(label = "utf-8", options: { fatal?: boolean; ignoreBOM?: boolean } = {}) {
    const encoding = ops.op_charset_name(wellFormed(label));
    if (encoding === null) throw new RangeError(`unknown encoding "${label}"`);
    this.encoding = encoding;
    this.fatal = Boolean(options.fatal);
    this.ignoreBOM = Boolean(options.ignoreBOM);
  }

  decode(input: Bytes = NO_BYTES, { stream = false } = {}): string {
    const bytes = this.#held.length > 0 ? concat([this.#held, view(input)]) : view(input);
    const end = stream ? this.#endOfWholeCharacters(bytes) : bytes.length;
    this.#held = bytes.slice(end);
    const text = ops.op_charset_decode(this.encoding, bytes.subarray(0, end), this.fatal);
    if (text === null) throw new TypeError(`the data is not valid ${this.encoding}`);

    const dropsMark = this.#atStart && !this.ignoreBOM && text.startsWith("\uFEFF");
    this.#atStart = !stream || (this.#atStart && text === "");
    return dropsMark ? text.slice(1) : text;
  }

  /** Only UTF-8 shows where its characters begin. Any other encoding waits for the end of the stream. */
  #endOfWholeCharacters(bytes: Uint8Array): number {
    if (this.encoding !== "utf-8") return 0;
    for (let back = 1; back <= Math.min(3, bytes.length); back++) {
      // The leading ones of a first byte give the character's length. The bytes after it have a single one.
      const length = Math.clz32(~(bytes[bytes.length - back] << 24));
      if (length !== 1) return length > back ? bytes.length - back : bytes.length;
    }
    return bytes.length;
  }
}

export function btoa(binary: string): string {
  return convert(binary, "latin1", "base64");
}

export function atob(base64: string): string {
  return convert(base64, "base64", "latin1");
}

function convert(text: string, from: Notation, to: Notation): string {
  try {
    return toText(fromText(`${text}`, from), to);
  } catch (error) {
    throw error instanceof TypeError ? new DOMException(error.message, "InvalidCharacterError") : error;
  }
}
