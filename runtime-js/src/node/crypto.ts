// `node:crypto`. Hashes and random values are here. The rest is in ../crypto, and is loaded by the first call.

import { areEqual, HASHES, hashNamed, hashOf } from "../crypto/hash";
import { KeyObject, type Secret, secretOf } from "../crypto/key-object";
import { constants } from "../crypto/node-constants";
import { deferred } from "../deferred";
import { queueMicrotask } from "../timers";
import { DOMException } from "../web/abort";
import { getRandomValues, MAX_RANDOM_BYTES, randomUUID, crypto as webcrypto } from "../web/crypto";
import { type Bytes, concat, view } from "../web/ops";
import { bytesOf, encoded, toBuffer } from "./shared/bytes";

export { constants, getRandomValues, KeyObject, randomUUID, webcrypto };

export const { subtle } = webcrypto;

const keys = deferred<typeof import("../crypto/node-keys")>("crypto/node-keys");
const asymmetric = deferred<typeof import("../crypto/node-asymmetric")>("crypto/node-asymmetric");
const ciphers = deferred<typeof import("../crypto/node-cipher")>("crypto/node-cipher");

export const { createSecretKey, createPublicKey, createPrivateKey, diffieHellman } = keys;
export const { generateKeyPairSync, pbkdf2Sync, hkdfSync } = keys;
export const { createSign, createVerify, publicEncrypt, privateDecrypt } = asymmetric;
export const { createCipheriv, createDecipheriv, getCiphers } = ciphers;

export const sign = withCallback(asymmetric.sign);
export const verify = withCallback(asymmetric.verify);
export const pbkdf2 = withCallback(pbkdf2Sync, { required: true });
export const hkdf = withCallback(hkdfSync, { required: true });
export const randomBytes = withCallback((count: number) => toBuffer(randomFillSync(new Uint8Array(count))));
export const randomFill = withCallback(randomFillSync, { required: true });
export const randomInt = withCallback(randomBetween);

export const generateKeyPair = Object.assign(
  withCallback(generateKeyPairSync, { required: true, results: (pair) => [pair.publicKey, pair.privateKey] }),
  {
    [Symbol.for("nodejs.util.promisify.custom")]: async (...args: Parameters<typeof generateKeyPairSync>) =>
      generateKeyPairSync(...args),
  },
);

export const scrypt = lacking("scrypt", "pbkdf2");
export const scryptSync = lacking("scryptSync", "pbkdf2Sync");
export const createECDH = lacking("createECDH", "generateKeyPairSync and diffieHellman");

/** `randomInt` draws six bytes. */
const RANDOM_INTS = 2 ** 48;

class Hash {
  #parts: Uint8Array[];
  #finish: (data: Uint8Array) => Uint8Array;

  constructor(finish: (data: Uint8Array) => Uint8Array, parts: Uint8Array[] = []) {
    this.#finish = finish;
    this.#parts = parts;
  }

  update(data: string | Bytes, encoding?: string): this {
    this.#parts.push(new Uint8Array(bytesOf(data, encoding)));
    return this;
  }

  copy(): Hash {
    return new Hash(this.#finish, [...this.#parts]);
  }

  digest(encoding?: string): string | Uint8Array {
    return encoded(this.#finish(concat(this.#parts)), encoding);
  }
}

export function createHash(algorithm: string): Hash {
  const name = hashNamed(algorithm);
  return new Hash((data) => hashOf(name, data));
}

export function createHmac(algorithm: string, key: Secret, options?: { encoding?: string }): Hash {
  const [name, secret] = [hashNamed(algorithm), secretOf(key, options?.encoding)];
  return new Hash((data) => hashOf(name, data, secret));
}

export function hash(algorithm: string, data: string | Bytes, encoding = "hex"): string | Uint8Array {
  return createHash(algorithm).update(data).digest(encoding);
}

export function getHashes(): string[] {
  return [...HASHES];
}

export function timingSafeEqual(first: Bytes, second: Bytes): boolean {
  const [a, b] = [view(first), view(second)];
  if (a.length !== b.length) throw new RangeError("the two inputs must have the same length");
  return areEqual(a, b);
}

/** `offset` and `size` count the array's elements. */
export function randomFillSync<T extends Bytes>(array: T, offset = 0, size?: number): T {
  const [bytes, width] = [view(array), (array as { BYTES_PER_ELEMENT?: number }).BYTES_PER_ELEMENT ?? 1];
  const [start, end] = [offset * width, size === undefined ? bytes.length : (offset + size) * width];
  if (!(start >= 0 && start <= end && end <= bytes.length)) throw new RangeError("the range is outside the array");
  for (let at = start; at < end; at += MAX_RANDOM_BYTES) {
    getRandomValues(bytes.subarray(at, Math.min(at + MAX_RANDOM_BYTES, end)));
  }
  return array;
}

function randomBetween(first: number, second?: number): number {
  const [min, max] = second === undefined ? [0, first] : [first, second];
  if (!Number.isSafeInteger(min) || !Number.isSafeInteger(max)) throw new TypeError("randomInt needs whole numbers");
  const range = max - min;
  if (range < 1 || range >= RANDOM_INTS) throw new RangeError("max must be above min, by less than 2^48");
  for (;;) {
    const drawn = getRandomValues(new Uint8Array(6)).reduce((number, byte) => number * 256 + byte, 0);
    // The last, partial run of the range would favour the low numbers.
    if (drawn < RANDOM_INTS - (RANDOM_INTS % range)) return min + (drawn % range);
  }
}

/** Lets a function take a callback last. The work is done at once, and a wrong argument still throws. */
function withCallback<Args extends unknown[], Result>(
  work: (...args: Args) => Result,
  { required = false, results = (result: Result): unknown[] => [result] } = {},
): (...args: unknown[]) => Result | undefined {
  return (...args) => {
    const callback = args.at(-1);
    if (typeof callback !== "function") {
      if (required) throw new TypeError("the last argument must be a callback");
      return work(...(args as Args));
    }
    try {
      const result = work(...(args.slice(0, -1) as Args));
      queueMicrotask(() => callback(null, ...results(result)));
    } catch (error) {
      if (!(error instanceof DOMException)) throw error;
      queueMicrotask(() => callback(error));
    }
    return undefined;
  };
}

function lacking(name: string, instead: string): () => never {
  return () => {
    throw new DOMException(`${name} is not supported: use ${instead}`, "NotSupportedError");
  };
}
