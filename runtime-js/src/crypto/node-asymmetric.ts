// How `node:crypto` signs, verifies and encrypts with public and private keys.
import { bytesOf, encoded, toBuffer } from "../node/shared/bytes";
import { type Bytes, concat } from "../web/ops";
import { publicHalf, signWith, verifyWith } from "./asymmetric";
import { hashNamed } from "./hash";
import { base64, fail, type Key, NO_BYTES, perform, performTaped, type Scheme } from "./native";
import { constants } from "./node-constants";
import { type KeyInput, keyOf, optionsOf, privateKeyOf } from "./node-keys";

type SigningKey = KeyInput<{ padding?: number; saltLength?: number; dsaEncoding?: string }>;
type EncryptingKey = KeyInput<{ padding?: number; oaepHash?: string; oaepLabel?: string | Bytes }>;
type Data = string | Bytes;

export function sign(hash: string | null | undefined, data: Data, input: SigningKey): Uint8Array {
  const key = privateKeyOf(input);
  return toBuffer(signWith(schemeOf(hash, key, input), key, bytesOf(data)));
}

export function verify(hash: string | null | undefined, data: Data, input: SigningKey, signature: Data): boolean {
  const key = keyOf(input);
  return verifyWith(schemeOf(hash, key, input), key, bytesOf(data), bytesOf(signature));
}

function schemeOf(hashName: string | null | undefined, { kind }: Key, input: SigningKey): Scheme {
  if (kind === "X25519") throw new TypeError("an X25519 key cannot sign or verify");
  if (kind === "Ed25519") {
    if (hashName) throw new TypeError("Ed25519 takes no hash: pass null");
    return { name: "ed25519" };
  }
  const hash = hashNamed(hashName ?? "sha256");
  const { padding = constants.RSA_PKCS1_PADDING, saltLength, dsaEncoding = "der" } = optionsOf(input);
  if (dsaEncoding !== "der" && dsaEncoding !== "ieee-p1363") throw new TypeError("dsaEncoding is der or ieee-p1363");
  if (kind !== "RSA") return { name: "ecdsa", hash, der: dsaEncoding === "der" };
  if (padding === constants.RSA_PKCS1_PADDING) return { name: "pkcs1", hash };
  if (padding !== constants.RSA_PKCS1_PSS_PADDING) {
    fail("NotSupportedError", "the padding of a signature is RSA_PKCS1_PADDING or RSA_PKCS1_PSS_PADDING");
  }
  if (saltLength === undefined || saltLength === constants.RSA_PSS_SALTLEN_AUTO)
    return { name: "pss", hash, salt: "any" };
  return { name: "pss", hash, salt: saltLength === constants.RSA_PSS_SALTLEN_DIGEST ? "digest" : saltLength };
}

/** Collects the data for one signature. */
class Signed {
  #parts: Uint8Array[] = [];

  constructor(protected readonly hash: string) {
    hashNamed(hash);
  }

  update(data: Data, encoding?: string): this {
    this.#parts.push(new Uint8Array(bytesOf(data, encoding)));
    return this;
  }

  write(data: Data, encoding?: string): boolean {
    this.update(data, encoding);
    return true;
  }

  end(data: Data = NO_BYTES, encoding?: string): this {
    return this.update(data, encoding);
  }

  protected data(): Uint8Array {
    return concat(this.#parts);
  }
}

class Sign extends Signed {
  sign(key: SigningKey, encoding?: string): string | Uint8Array {
    return encoded(sign(this.hash, this.data(), key), encoding);
  }
}

class Verify extends Signed {
  verify(key: SigningKey, signature: Data, encoding?: string): boolean {
    return verify(this.hash, this.data(), key, bytesOf(signature, encoding));
  }
}

export function createSign(hash: string): Sign {
  return new Sign(hash);
}

export function createVerify(hash: string): Verify {
  return new Verify(hash);
}

export function publicEncrypt(input: EncryptingKey, data: Data): Uint8Array {
  return toBuffer(performTaped({ op: "rsaEncrypt", ...oaep(publicHalf(keyOf(input)), input) }, bytesOf(data)));
}

export function privateDecrypt(input: EncryptingKey, data: Data): Uint8Array {
  return toBuffer(perform({ op: "rsaDecrypt", ...oaep(privateKeyOf(input), input) }, bytesOf(data)));
}

function oaep(key: Key, input: EncryptingKey) {
  const { padding = constants.RSA_PKCS1_OAEP_PADDING, oaepHash = "sha1", oaepLabel = NO_BYTES } = optionsOf(input);
  if (key.kind !== "RSA") throw new TypeError("only an RSA key can encrypt and decrypt");
  if (padding !== constants.RSA_PKCS1_OAEP_PADDING) {
    fail("NotSupportedError", "RSA encryption is supported only with RSA_PKCS1_OAEP_PADDING");
  }
  return { key, hash: hashNamed(oaepHash), label: base64(bytesOf(oaepLabel)) };
}
