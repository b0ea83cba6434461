// Hashes and HMAC. They have an op of their own, which spares them the JSON of `native.ts`.
import { ops } from "../host";
import { DOMException } from "../web/abort";
import { type Bytes, view } from "../web/ops";

declare module "../host" {
  interface Ops {
    op_digest(algorithm: Hash, keyed: boolean, key: Uint8Array, data: Uint8Array, into: Uint8Array): number;
  }
}

export const HASHES = ["md5", "sha1", "sha256", "sha384", "sha512"] as const;

export type Hash = (typeof HASHES)[number];

const LONGEST_DIGEST = 64;

/** `SHA-256`, `sha256` and `RSA-SHA256` name the same hash. */
function find(name: string): Hash | undefined {
  const bare = `${name}`.toLowerCase().replace(/^rsa-|withrsaencryption$/, "");
  return HASHES.find((hash) => hash === bare.replace("-", ""));
}

export function hashNamed(name: string): Hash {
  const hash = find(name);
  if (!hash) throw new TypeError(`unknown hash "${name}" (known: ${HASHES.join(", ")})`);
  return hash;
}

/** A hash, or with a key an HMAC. */
export function hashOf(hash: Hash, data: Uint8Array, key?: Uint8Array): Uint8Array {
  const room = new Uint8Array(LONGEST_DIGEST);
  const length = ops.op_digest(hash, key !== undefined, key ?? data, data, room);
  if (length < 0) throw new DOMException("the hash failed", "OperationError");
  return room.slice(0, length);
}

/** `subtle.digest`. */
export function digest(algorithm: string | { name: string }, data: Bytes): ArrayBufferLike {
  const name = typeof algorithm === "string" ? algorithm : algorithm.name;
  const hash = find(name);
  if (!hash) throw new DOMException(`the hash "${name}" is not supported`, "NotSupportedError");
  return hashOf(hash, view(data)).buffer;
}

/** Does not stop at the first difference. */
export function areEqual(a: Uint8Array, b: Uint8Array): boolean {
  return a.length === b.length && a.reduce((difference, byte, index) => difference | (byte ^ b[index]), 0) === 0;
}
