// `Buffer`, from the package of that name. Its encodings loop over each byte, so the common ones are left to the host.
import { load } from "../boot";
import { Blob, File } from "../web/blob";
import { atob, btoa, TextDecoder } from "../web/encoding";
import { type Bytes, toText } from "../web/ops";
import { decode, notation, toBuffer } from "./shared/bytes";

interface Buffer extends Uint8Array {
  toString(encoding?: string, start?: number, end?: number): string;
  write(text: string, ...rest: unknown[]): number;
}

interface BufferConstructor {
  prototype: Buffer;
  from(value: unknown, encodingOrOffset?: unknown, length?: number): Buffer;
  byteLength(value: unknown, encoding?: string): number;
  isEncoding(encoding: unknown): boolean;
}

export const { Buffer, SlowBuffer, kMaxLength, INSPECT_MAX_BYTES } = load<
  { Buffer: BufferConstructor } & Record<"SlowBuffer" | "kMaxLength" | "INSPECT_MAX_BYTES", unknown>
>("vendor/buffer");

export { atob, Blob, btoa, File };

export const constants = { MAX_LENGTH: kMaxLength, MAX_STRING_LENGTH: 2 ** 30 - 1 };

export function isUtf8(bytes: Bytes): boolean {
  try {
    new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}

const library = { ...Buffer, asText: Buffer.prototype.toString, write: Buffer.prototype.write };

Buffer.from = (value, encodingOrOffset, length) => {
  const known = typeof value === "string" && notation(typeof encodingOrOffset === "string" && encodingOrOffset);
  return known ? library.from(decode(value, known).buffer) : library.from(value, encodingOrOffset, length);
};

Buffer.byteLength = (value, encoding) => {
  const known = typeof value === "string" && notation(encoding);
  return known ? decode(value, known).length : library.byteLength(value, encoding);
};

Buffer.isEncoding = (encoding) => `${encoding}`.toLowerCase() === "base64url" || library.isEncoding(encoding);

Buffer.prototype.toString = function (encoding, start, end) {
  const known = notation(encoding);
  if (!known) return library.asText.call(this, encoding, start, end);
  return toText(this.subarray(Math.max(start ?? 0, 0), Math.max(end ?? this.length, 0)), known);
};

// The library's base64 reads both alphabets, but it does not know the other name.
Buffer.prototype.write = function (text, ...rest) {
  return library.write.call(this, text, ...rest.map((it) => (it === "base64url" ? "base64" : it)));
};

// The library takes only a `Buffer` where Node takes any bytes.
for (const name of ["copy", "equals"]) {
  const method = Reflect.get(Buffer.prototype, name);
  Reflect.set(Buffer.prototype, name, function (this: Buffer, other: unknown, ...rest: unknown[]): unknown {
    return method.call(this, other instanceof Uint8Array ? toBuffer(other) : other, ...rest);
  });
}
