// As much of Node's Buffer as the results of `readFile` and `node:crypto` need.
import { type Bytes, fromText, type Notation, toText, view } from "../web/ops";

const NOTATIONS = new Map<string, Notation>([
  ["utf8", "utf8"],
  ["utf-8", "utf8"],
  ["latin1", "latin1"],
  ["binary", "latin1"],
  ["ascii", "latin1"],
  ["base64", "base64"],
  ["base64url", "base64url"],
  ["hex", "hex"],
]);

export function notation(encoding: string): Notation {
  const known = NOTATIONS.get(`${encoding}`.toLowerCase());
  if (!known) throw new TypeError(`unknown encoding "${encoding}" (known: ${[...NOTATIONS.keys()].join(", ")})`);
  return known;
}

class Buffer extends Uint8Array {
  override toString(encoding = "utf8"): string {
    return toText(this, notation(encoding));
  }
}

export function bytesOf(data: string | Bytes, encoding = "utf8"): Uint8Array {
  return typeof data === "string" ? fromText(data, notation(encoding)) : view(data);
}

export function toBuffer(bytes: Uint8Array): Buffer {
  return new Buffer(bytes.buffer as ArrayBuffer, bytes.byteOffset, bytes.length);
}

/** Text if an encoding is given, as Node's functions do. */
export function encoded(bytes: Uint8Array, encoding?: string | null): string | Buffer {
  return encoding ? toText(bytes, notation(encoding)) : toBuffer(bytes);
}
