import type { KeyAlgorithm, Usage } from "./algorithms";
import type { Key } from "./native";

/** A secret's bytes, or an asymmetric key. */
export type Material = Uint8Array | Key;

export type KeyType = "secret" | "public" | "private";

export interface KeyState {
  material: Material;
  algorithm: KeyAlgorithm;
  extractable: boolean;
  usages: Usage[];
}

/** Not on the key itself, so that no log and no JSON shows its bytes. */
const states = new WeakMap<object, KeyState>();

export class CryptoKey {
  constructor() {
    throw new TypeError("a CryptoKey is made by crypto.subtle");
  }

  get type(): KeyType {
    return typeOf(stateOf(this).material);
  }

  get extractable(): boolean {
    return stateOf(this).extractable;
  }

  /** A copy, as `usages` is: to change it grants nothing. */
  get algorithm(): KeyAlgorithm {
    const { algorithm } = stateOf(this);
    const { hash, publicExponent } = algorithm;
    const exponent = publicExponent && { publicExponent: publicExponent.slice() };
    return { ...algorithm, ...(hash && { hash: { ...hash } }), ...exponent };
  }

  get usages(): Usage[] {
    return [...stateOf(this).usages];
  }

  get [Symbol.toStringTag](): string {
    return "CryptoKey";
  }
}

export function newCryptoKey(state: KeyState): CryptoKey {
  const key = Object.create(CryptoKey.prototype);
  states.set(key, state);
  return key;
}

export function stateOf(key: CryptoKey): KeyState {
  const state = states.get(key);
  if (!state) throw new TypeError("expected a CryptoKey");
  return state;
}

export function typeOf(material: Material): KeyType {
  if (material instanceof Uint8Array) return "secret";
  return material.d === undefined ? "public" : "private";
}
