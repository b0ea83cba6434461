// The global `crypto`. What `subtle` does is in ../crypto, and is loaded by the first call.
import { CryptoKey } from "../crypto/crypto-key";
import { deferred } from "../deferred";
import { callSync } from "../host";
import { DOMException } from "./abort";
import { toText, view } from "./ops";

export { CryptoKey };

export const MAX_RANDOM_BYTES = 65_536;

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

export class SubtleCrypto {
  get [Symbol.toStringTag](): string {
    return "SubtleCrypto";
  }
}

const METHODS = {
  "crypto/hash": ["digest"],
  "crypto/subtle-keys": ["importKey", "exportKey", "generateKey"],
  "crypto/subtle": ["sign", "verify", "encrypt", "decrypt", "deriveBits", "deriveKey", "wrapKey", "unwrapKey"],
};

for (const [module, names] of Object.entries(METHODS)) {
  const functions = deferred<Record<string, (...args: unknown[]) => unknown>>(module);
  for (const name of names) {
    const value = async (...args: unknown[]) => functions[name](...args);
    Object.defineProperty(SubtleCrypto.prototype, name, { value, writable: true, configurable: true });
  }
}

export class Crypto {
  readonly getRandomValues = getRandomValues;
  readonly randomUUID = randomUUID;
  readonly subtle = new SubtleCrypto();

  get [Symbol.toStringTag](): string {
    return "Crypto";
  }
}

export const crypto = new Crypto();
