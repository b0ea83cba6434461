import { callSync } from "../host";
import { DOMException } from "./abort";
import { type Bytes, digest, toText, view } from "./ops";

const MAX_RANDOM_BYTES = 65_536;

/** The bytes come from the host, so that a replay sees the same ones. */
export function getRandomValues<T extends ArrayBufferView>(array: T): T {
  const bytes = view(array);
  if (bytes.length > MAX_RANDOM_BYTES) {
    throw new DOMException(`at most ${MAX_RANDOM_BYTES} random bytes can be made at once`, "QuotaExceededError");
  }
  bytes.set(callSync("random.bytes", { count: bytes.length }));
  return array;
}

export function randomUUID(): string {
  const bytes = getRandomValues(new Uint8Array(16));
  bytes[6] = (bytes[6] & 0x0f) | 0x40; // Version 4.
  bytes[8] = (bytes[8] & 0x3f) | 0x80; // The variant of RFC 9562.
  return toText(bytes, "hex").replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

const subtle = {
  async digest(algorithm: string | { name: string }, data: Bytes): Promise<ArrayBufferLike> {
    return digest(typeof algorithm === "string" ? algorithm : algorithm.name, view(data)).buffer;
  },
};

export const crypto = { getRandomValues, randomUUID, subtle };
