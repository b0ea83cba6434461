// What `crypto.subtle` does with keys. `web/crypto.ts` turns each result and each error into a promise.
import { toJson } from "../host";
import { type Bytes, concat, fromText, toText, view } from "../web/ops";
import { count, hashOfKey, type Identifier, Parameters, type Usage } from "./algorithms";
import { type Jwk, signWith, verifyWith } from "./asymmetric";
import { type CryptoKey, type KeyState, stateOf, typeOf } from "./crypto-key";
import { areEqual, hashOf } from "./hash";
import { type AesMode, base64, fail, type Key, NO_BYTES, perform, performTaped, type Scheme } from "./native";
import { exportKey, importKey, type KeyFormat, secretBits } from "./subtle-keys";

/** A key that may be used in the way that was asked for, and the parameters of that use. */
type Use = KeyState & { parameters: Parameters };

export function sign(algorithm: Identifier, key: CryptoKey, data: Bytes): ArrayBufferLike {
  const use = allowed(algorithm, key, "sign");
  if (use.material instanceof Uint8Array) return hashOf(hashOfKey(use.algorithm), view(data), use.material).buffer;
  return signWith(scheme(use), use.material, view(data)).buffer;
}

export function verify(algorithm: Identifier, key: CryptoKey, signature: Bytes, data: Bytes): boolean {
  const use = allowed(algorithm, key, "verify");
  if (!(use.material instanceof Uint8Array)) return verifyWith(scheme(use), use.material, view(data), view(signature));
  return areEqual(hashOf(hashOfKey(use.algorithm), view(data), use.material), view(signature));
}

export function encrypt(algorithm: Identifier, key: CryptoKey, data: Bytes): ArrayBufferLike {
  return encrypted(allowed(algorithm, key, "encrypt"), view(data)).buffer;
}

export function decrypt(algorithm: Identifier, key: CryptoKey, data: Bytes): ArrayBufferLike {
  return decrypted(allowed(algorithm, key, "decrypt"), view(data)).buffer;
}

export function deriveBits(algorithm: Identifier, key: CryptoKey, length?: number | null): ArrayBufferLike {
  const bits = length === undefined || length === null ? undefined : count(length, "the length");
  return derived(allowed(algorithm, key, "deriveBits"), bits).buffer;
}

export function deriveKey(
  algorithm: Identifier,
  key: CryptoKey,
  derivedAlgorithm: Identifier,
  extractable: boolean,
  usages: Usage[],
): CryptoKey {
  const secret = derived(allowed(algorithm, key, "deriveKey"), secretBits(new Parameters(derivedAlgorithm)));
  return importKey("raw", secret, derivedAlgorithm, extractable, usages);
}

export function wrapKey(format: KeyFormat, key: CryptoKey, wrapper: CryptoKey, algorithm: Identifier): ArrayBufferLike {
  const use = allowed(algorithm, wrapper, "wrapKey");
  const exported = exportKey(format, key);
  if (exported instanceof ArrayBuffer) return encrypted(use, view(exported)).buffer;
  const json = fromText(toJson(exported));
  // AES-KW takes only a multiple of 8 bytes, and JSON may end in spaces.
  const spaces = fromText(" ".repeat(use.algorithm.name === "AES-KW" ? -json.length & 7 : 0));
  return encrypted(use, concat([json, spaces])).buffer;
}

export function unwrapKey(
  format: KeyFormat,
  wrapped: Bytes,
  wrapper: CryptoKey,
  algorithm: Identifier,
  unwrappedAlgorithm: Identifier,
  extractable: boolean,
  usages: Usage[],
): CryptoKey {
  const bytes = decrypted(allowed(algorithm, wrapper, "unwrapKey"), view(wrapped));
  return importKey(format, format === "jwk" ? parsed(bytes) : bytes, unwrappedAlgorithm, extractable, usages);
}

/** A key can have only the usages of its algorithm, so what follows need not check that the two fit. */
function allowed(algorithm: Identifier, key: CryptoKey, usage: Usage): Use {
  const [parameters, state] = [new Parameters(algorithm), stateOf(key)];
  const { name } = state.algorithm;
  if (name !== parameters.name) fail("InvalidAccessError", `the key is for ${name}, not for ${parameters.name}`);
  if (!state.usages.includes(usage)) fail("InvalidAccessError", `the key does not have the usage "${usage}"`);
  return { ...state, parameters };
}

function scheme({ algorithm, parameters }: Use): Scheme {
  switch (algorithm.name) {
    case "RSASSA-PKCS1-v1_5":
      return { name: "pkcs1", hash: hashOfKey(algorithm) };
    case "RSA-PSS":
      return { name: "pss", hash: hashOfKey(algorithm), salt: parameters.count("saltLength") };
    case "ECDSA":
      return { name: "ecdsa", hash: parameters.hash(), der: false };
    default:
      return { name: "ed25519" };
  }
}

function encrypted({ material, algorithm, parameters }: Use, data: Uint8Array): Uint8Array {
  return material instanceof Uint8Array
    ? perform({ op: "aesEncrypt", key: base64(material), mode: aesMode(parameters) }, data)
    : performTaped({ op: "rsaEncrypt", key: material, hash: hashOfKey(algorithm), label: label(parameters) }, data);
}

function decrypted({ material, algorithm, parameters }: Use, data: Uint8Array): Uint8Array {
  return material instanceof Uint8Array
    ? perform({ op: "aesDecrypt", key: base64(material), mode: aesMode(parameters) }, data)
    : perform({ op: "rsaDecrypt", key: material, hash: hashOfKey(algorithm), label: label(parameters) }, data);
}

function label(parameters: Parameters): string {
  return base64(parameters.bytes("label", NO_BYTES));
}

function aesMode(parameters: Parameters): AesMode {
  const text = (member: string, fallback?: Bytes) => base64(parameters.bytes(member, fallback));
  switch (parameters.name) {
    case "AES-GCM": {
      const tagBytes = parameters.has("tagLength") ? parameters.count("tagLength") / 8 : 16;
      return { name: "gcm", iv: text("iv"), additionalData: text("additionalData", NO_BYTES), tagBytes };
    }
    case "AES-CBC":
      return { name: "cbc", iv: text("iv"), padded: true };
    case "AES-CTR":
      return { name: "ctr", counter: text("counter"), counterBits: parameters.count("length"), offset: 0 };
    default:
      return { name: "kw" };
  }
}

function derived({ material, parameters }: Use, bits?: number): Uint8Array {
  if (!(material instanceof Uint8Array)) return agreed(material, parameters, bits);
  if (bits === undefined || bits % 8 !== 0) fail("OperationError", "the length must be a multiple of 8 bits");
  const common = { hash: parameters.hash(), salt: base64(parameters.bytes("salt")), length: bits / 8 };
  return parameters.name === "HKDF"
    ? perform({ op: "hkdf", ...common, info: base64(parameters.bytes("info")) }, material)
    : perform({ op: "pbkdf2", ...common, iterations: parameters.count("iterations") }, material);
}

function agreed(key: Key, parameters: Parameters, bits?: number): Uint8Array {
  const { material: peer, algorithm } = stateOf(parameters.required("public") as CryptoKey);
  const fits = algorithm.name === parameters.name && typeOf(peer) === "public" && (peer as Key).kind === key.kind;
  if (!fits) fail("InvalidAccessError", `"public" must be a public ${parameters.name} key on ${key.kind}`);
  const secret = perform({ op: "agree", key, peer: peer as Key });
  if (bits === undefined) return secret;
  if (bits > secret.length * 8) fail("OperationError", `${key.kind} gives at most ${secret.length * 8} bits`);
  const first = secret.slice(0, Math.ceil(bits / 8));
  if (bits % 8 !== 0) first[first.length - 1] &= 0xff00 >> (bits % 8);
  return first;
}

/** The parser's own message could quote the key. */
function parsed(bytes: Uint8Array): Jwk {
  try {
    return JSON.parse(toText(bytes));
  } catch {
    return fail("DataError", "the unwrapped key is not JSON");
  }
}
