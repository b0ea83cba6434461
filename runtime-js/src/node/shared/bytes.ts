// Node's encodings. `Buffer` is loaded only where one is given out.
import { load } from "../../boot";
import { type Bytes, fromText, type Notation, toText, view } from "../../web/ops";

/** Those that the host converts. */
const NOTATIONS = new Map<string, Notation>([
  ["utf8", "utf8"],
  ["utf-8", "utf8"],
  ["latin1", "latin1"],
  ["binary", "latin1"],
  ["base64", "base64"],
  ["base64url", "base64url"],
  ["hex", "hex"],
]);

export function notation(encoding: unknown): Notation | undefined {
  return NOTATIONS.get(`${encoding || "utf8"}`.toLowerCase());
}

/** As Node reads it, which passes over or stops at what does not belong, and never fails. */
export function decode(text: string, notation: Notation): Uint8Array {
  if (notation === "utf8") return fromText(text);
  if (notation === "latin1") {
    return fromText(
      text.replace(/[^\0-\xff]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) & 0xff)),
      notation,
    );
  }
  if (notation === "hex") {
    const [digits] = text.split(/[^\da-f]/i, 1);
    return fromText(digits.slice(0, digits.length & ~1), notation);
  }
  const digits = text.split("=", 1)[0].replace(/[^\w+/-]/g, "");
  return fromText(digits.length % 4 === 1 ? digits.slice(0, -1) : digits, "base64url");
}

function buffers(): typeof import("../buffer") {
  return load("node/buffer");
}

export function bytesOf(data: string | Bytes, encoding?: string | null): Uint8Array {
  if (typeof data !== "string") return view(data);
  const known = notation(encoding);
  return view(known ? decode(data, known) : buffers().Buffer.from(data, encoding));
}

/** The same memory, seen as a `Buffer`. */
export function toBuffer(bytes: Uint8Array): Uint8Array & { toString(encoding?: string): string } {
  return buffers().Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** Text if an encoding is given, as Node's functions do. */
export function encoded(bytes: Uint8Array, encoding?: string | null): string | Uint8Array {
  if (!encoding || encoding === "buffer") return toBuffer(bytes);
  const known = notation(encoding);
  return known ? toText(bytes, known) : toBuffer(bytes).toString(encoding);
}
