// Web Crypto's algorithms: what the keys of each may do, and how its parameters are read.
import { type Bytes, isBytes, view } from "../web/ops";
import type { KeyType } from "./crypto-key";
import { type Hash, hashNamed } from "./hash";
import { fail, type KeyKind } from "./native";

export const USAGES = [
  "encrypt",
  "decrypt",
  "sign",
  "verify",
  "deriveKey",
  "deriveBits",
  "wrapKey",
  "unwrapKey",
] as const;

export type Usage = (typeof USAGES)[number];

const SIGNING = { private: ["sign"], public: ["verify"] } as const;
const AGREEING = { private: ["deriveKey", "deriveBits"], public: [] } as const;
const ENCRYPTING = { secret: ["encrypt", "decrypt", "wrapKey", "unwrapKey"] } as const;
const DERIVING = { secret: ["deriveKey", "deriveBits"] } as const;

const ALGORITHMS = {
  HMAC: { secret: ["sign", "verify"] },
  "RSASSA-PKCS1-v1_5": SIGNING,
  "RSA-PSS": SIGNING,
  "RSA-OAEP": { private: ["decrypt", "unwrapKey"], public: ["encrypt", "wrapKey"] },
  ECDSA: SIGNING,
  ECDH: AGREEING,
  Ed25519: SIGNING,
  X25519: AGREEING,
  "AES-GCM": ENCRYPTING,
  "AES-CBC": ENCRYPTING,
  "AES-CTR": ENCRYPTING,
  "AES-KW": { secret: ["wrapKey", "unwrapKey"] },
  PBKDF2: DERIVING,
  HKDF: DERIVING,
} as const;

const NAMES = Object.keys(ALGORITHMS) as Name[];
const HASH_NAMES = ["SHA-1", "SHA-256", "SHA-384", "SHA-512"];

export type Name = keyof typeof ALGORITHMS;

/** An algorithm as a script writes it. */
export type Identifier = string | { name: string };

export interface KeyAlgorithm {
  name: Name;
  hash?: { name: string };
  length?: number;
  modulusLength?: number;
  publicExponent?: Uint8Array;
  namedCurve?: KeyKind;
}

/** What a key of that type may be used for. Nothing at all if the algorithm has no such key. */
export function usagesFor(name: Name, type: KeyType): readonly Usage[] | undefined {
  return (ALGORITHMS[name] as Partial<Record<KeyType, readonly Usage[]>>)[type];
}

/** Only for the algorithms whose keys name a hash. */
export function hashOfKey({ hash }: KeyAlgorithm): Hash {
  return hashNamed(hash?.name ?? "");
}

export class Parameters {
  readonly name: Name;
  #members: Record<string, unknown>;

  constructor(algorithm: Identifier) {
    this.name = known(algorithm, NAMES, "algorithm");
    this.#members = typeof algorithm === "string" ? {} : algorithm;
  }

  has(member: string): boolean {
    return this.#members[member] !== undefined;
  }

  required(member: string): unknown {
    if (!this.has(member)) throw new TypeError(`${this.name} needs the parameter "${member}"`);
    return this.#members[member];
  }

  bytes(member: string, fallback?: Bytes): Uint8Array {
    const value = fallback && !this.has(member) ? fallback : this.required(member);
    if (!isBytes(value)) throw new TypeError(`${this.name}'s "${member}" must be an ArrayBuffer or a typed array`);
    return view(value);
  }

  count(member: string): number {
    return count(this.required(member), `${this.name}'s "${member}"`);
  }

  hashName(): string {
    return known(this.required("hash") as Identifier, HASH_NAMES, "hash");
  }

  hash(): Hash {
    return hashNamed(this.hashName());
  }
}

export function count(value: unknown, what: string): number {
  const number = Math.trunc(Number(value));
  if (!(number >= 0 && number < 2 ** 32)) throw new TypeError(`${what} must be a number from 0 to 2^32 - 1`);
  return number;
}

function known<T extends string>(identifier: Identifier, names: T[], what: string): T {
  const name = typeof identifier === "string" ? identifier : identifier?.name;
  if (typeof name !== "string") throw new TypeError(`the ${what} must be a name, or an object that has one`);
  const found = names.find((each) => each.toLowerCase() === name.toLowerCase());
  return found ?? fail("NotSupportedError", `the ${what} "${name}" is not supported, only ${names.join(", ")}`);
}
