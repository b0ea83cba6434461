import { getRandomValues, randomUUID, crypto as webcrypto } from "../web/crypto";
import { type Bytes, concat, digest, view } from "../web/ops";
import { bytesOf, encoded, toBuffer } from "./shared/bytes";

export { getRandomValues, randomUUID, webcrypto };

export const { subtle } = webcrypto;

class Hash {
  #parts: Uint8Array[] = [];
  #finish: (data: Uint8Array) => Uint8Array;

  constructor(algorithm: string, key?: Uint8Array) {
    this.#finish = (data) => digest(algorithm, data, key);
    // An unknown algorithm fails here, as in Node.
    this.#finish(new Uint8Array());
  }

  update(data: string | Bytes, encoding?: string): this {
    this.#parts.push(bytesOf(data, encoding).slice());
    return this;
  }

  digest(encoding?: string) {
    return encoded(this.#finish(concat(this.#parts)), encoding);
  }
}

export function createHash(algorithm: string): Hash {
  return new Hash(algorithm);
}

export function createHmac(algorithm: string, key: string | Bytes): Hash {
  return new Hash(algorithm, bytesOf(key).slice());
}

export function randomBytes(count: number): Uint8Array {
  return toBuffer(getRandomValues(new Uint8Array(count)));
}

export const randomFillSync = getRandomValues;

export function timingSafeEqual(first: Bytes, second: Bytes): boolean {
  const [a, b] = [view(first), view(second)];
  if (a.length !== b.length) throw new RangeError("the two inputs must have the same length");
  return a.reduce((difference, byte, index) => difference | (byte ^ b[index]), 0) === 0;
}

export default {
  createHash,
  createHmac,
  getRandomValues,
  randomBytes,
  randomFillSync,
  randomUUID,
  subtle,
  timingSafeEqual,
  webcrypto,
};
