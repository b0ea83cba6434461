// Node's `KeyObject`. What it takes to read and write one is in `node-keys.ts`.

import { deferred } from "../deferred";
import { bytesOf } from "../node/shared/bytes";
import type { Bytes } from "../web/ops";
import { CryptoKey, type KeyType, type Material, stateOf, typeOf } from "./crypto-key";
import type { Encoding } from "./node-keys";

const keys = deferred<typeof import("./node-keys")>("crypto/node-keys");

/** Not on the key itself, so that no log and no JSON shows its bytes. */
const materials = new WeakMap<object, Material>();

export type Secret = string | Bytes | KeyObject | CryptoKey;

export class KeyObject {
  constructor() {
    throw new TypeError("a KeyObject is made by createSecretKey, createPublicKey or createPrivateKey");
  }

  static from(key: CryptoKey): KeyObject {
    return newKeyObject(materialOf(key));
  }

  get type(): KeyType {
    return typeOf(materialOf(this));
  }

  get symmetricKeySize(): number | undefined {
    const material = materialOf(this);
    return material instanceof Uint8Array ? material.length : undefined;
  }

  get asymmetricKeyType(): string | undefined {
    const material = materialOf(this);
    if (material instanceof Uint8Array) return undefined;
    return material.y ? "ec" : material.kind.toLowerCase();
  }

  get asymmetricKeyDetails(): object | undefined {
    const material = materialOf(this);
    return material instanceof Uint8Array ? undefined : keys.detailsOf(material);
  }

  get [Symbol.toStringTag](): string {
    return "KeyObject";
  }

  export(encoding?: Encoding): string | object {
    return keys.written(materialOf(this), encoding);
  }

  equals(other: KeyObject): boolean {
    return keys.areSame(materialOf(this), materialOf(other));
  }
}

export function newKeyObject(material: Material): KeyObject {
  const key = Object.create(KeyObject.prototype);
  materials.set(key, material);
  return key;
}

export function isKey(value: unknown): value is KeyObject | CryptoKey {
  return value instanceof KeyObject || value instanceof CryptoKey;
}

/** Node's functions know nothing of usages, so they take only a `CryptoKey` that could be exported anyway. */
export function materialOf(key: KeyObject | CryptoKey): Material {
  const own = materials.get(key);
  if (own) return own;
  const { material, extractable } = stateOf(key as CryptoKey);
  if (!extractable) throw new TypeError("node:crypto cannot use a CryptoKey that is not extractable");
  return material;
}

/** A copy, which stays as it is whatever becomes of the caller's bytes. */
export function secretOf(key: Secret, encoding?: string): Uint8Array {
  const material = isKey(key) ? materialOf(key) : bytesOf(key, encoding);
  if (!(material instanceof Uint8Array)) throw new TypeError(`expected a secret key, not a ${typeOf(material)} one`);
  return new Uint8Array(material);
}
