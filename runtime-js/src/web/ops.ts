// The script side of crates/script/src/text_ops.rs. The engine is an interpreter, so no loop here runs for each byte.
import type { WireBody } from "../../generated/host";
import { ops } from "../host";

/** A way to write bytes as text. */
export type Notation = "utf8" | "latin1" | "base64" | "base64url" | "hex";

declare module "../host" {
  interface Ops {
    op_url_parse(href: string, base: string | null): string | null;
    op_url_set(href: string, part: string, value: string): string | null;
    op_form_parse(query: string): string;
    op_form_encode(text: string): string;
    op_charset_name(label: string): string | null;
    op_charset_decode(label: string, bytes: Uint8Array, fatal: boolean): string | null;
    op_bytes_from_text(notation: Notation, text: string, into: Uint8Array): number;
    op_bytes_to_text(notation: Notation, bytes: Uint8Array): string;
  }
}

export type Bytes = ArrayBuffer | ArrayBufferView;

/** Rust's strings cannot hold half of a surrogate pair, so each becomes U+FFFD, as on the web. */
export function wellFormed(value: unknown): string {
  return (`${value}` as string & { toWellFormed(): string }).toWellFormed();
}

export function isBytes(value: unknown): value is Bytes {
  return value instanceof ArrayBuffer || ArrayBuffer.isView(value);
}

/** The same memory, seen as bytes. */
export function view(bytes: Bytes): Uint8Array {
  if (!isBytes(bytes)) throw new TypeError("expected an ArrayBuffer or a typed array");
  return ArrayBuffer.isView(bytes)
    ? new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength)
    : new Uint8Array(bytes);
}

export function concat(parts: Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}

export function fromText(text: string, notation: Notation = "utf8"): Uint8Array {
  const room = new Uint8Array(text.length * (notation === "utf8" ? 3 : 1));
  const length = ops.op_bytes_from_text(notation, wellFormed(text), room);
  if (length < 0) throw new TypeError(`the text is not valid ${notation}`);
  return room.slice(0, length);
}

export function toText(bytes: Uint8Array, notation: Notation = "utf8"): string {
  return ops.op_bytes_to_text(notation, bytes);
}

export function toWire(body: string | Bytes): WireBody {
  return typeof body === "string" ? { text: wellFormed(body) } : { base64: toText(view(body), "base64") };
}

export function wireBytes(body: WireBody): Uint8Array {
  return "text" in body ? fromText(body.text) : fromText(body.base64, "base64");
}

export function wireText(body: WireBody): string {
  return "text" in body ? body.text : toText(wireBytes(body));
}
