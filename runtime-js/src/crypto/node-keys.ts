// How `node:crypto` makes, reads and writes keys, and derives secrets.
import { bytesOf, toBuffer } from "../node/shared/bytes";
import { type Bytes, fromText, isBytes, toText } from "../web/ops";
import {
  fromJwk,
  generate,
  integer,
  type Jwk,
  jwkBytes,
  modulusLength,
  publicHalf,
  readKey,
  toJwk,
} from "./asymmetric";
import { type Material, typeOf } from "./crypto-key";
import { areEqual, hashNamed } from "./hash";
import { isKey, type KeyObject, materialOf, newKeyObject, type Secret, secretOf } from "./key-object";
import { base64, type Format, fail, type Key, type KeyKind, perform } from "./native";

export interface Encoding {
  format?: "pem" | "der" | "jwk" | "buffer";
  type?: Format;
  cipher?: string;
  passphrase?: string | Bytes;
}

/** A key alone, or with the options that say how it is written and used. */
export type KeyInput<Options = object> = Secret | (Encoding & Options & { key: Secret | Jwk; encoding?: string });

interface PairOptions {
  modulusLength?: number;
  publicExponent?: number;
  namedCurve?: string;
  publicKeyEncoding?: Encoding;
  privateKeyEncoding?: Encoding;
}

const CURVE_NAMES: Partial<Record<KeyKind, string>> = {
  "P-256": "prime256v1",
  "P-384": "secp384r1",
  "P-521": "secp521r1",
};
const FORMATS = { public: ["spki", "pkcs1"], private: ["pkcs8", "pkcs1", "sec1"] };

export function createSecretKey(key: string | Bytes, encoding?: string): KeyObject {
  const secret = secretOf(key, encoding);
  // `jsonwebtoken` comes here with a public key that it could not read, and would then let anyone sign with its text.
  if (/-----BEGIN [A-Z ]*(KEY|CERTIFICATE)-----/.test(toText(secret, "latin1"))) {
    fail("DataError", "PEM text is not a secret key: createPublicKey or createPrivateKey will say what it lacks");
  }
  return newKeyObject(secret);
}

export function createPublicKey(input: KeyInput): KeyObject {
  return newKeyObject(publicHalf(keyOf(input)));
}

export function createPrivateKey(input: KeyInput): KeyObject {
  return newKeyObject(privateKeyOf(input));
}

export function optionsOf<Options>(input: KeyInput<Options>): Partial<Options> & Exclude<KeyInput, Secret> {
  const isAlone = typeof input !== "object" || input === null || isBytes(input) || isKey(input);
  return (isAlone ? { key: input } : input) as Partial<Options> & Exclude<KeyInput, Secret>;
}

export function keyOf(input: KeyInput): Key {
  const { key, format = "pem", type, encoding } = optionsOf(input);
  if (isKey(key)) {
    const material = materialOf(key);
    if (material instanceof Uint8Array) throw new TypeError("expected a public or a private key, not a secret one");
    return material;
  }
  if (format === "jwk") return fromJwk(key as Jwk);
  if (typeof key !== "string" && !isBytes(key)) throw new TypeError("a key must be text, bytes or a KeyObject");
  if (format === "pem") return readKey({ op: "readPem" }, bytesOf(key, encoding));
  const der = oneOf(type, [...new Set([...FORMATS.public, ...FORMATS.private])], format);
  return readKey({ op: "readDer", format: der }, bytesOf(key, encoding));
}

export function privateKeyOf(input: KeyInput): Key {
  const key = keyOf(input);
  return typeOf(key) === "private" ? key : fail("DataError", "expected a private key, not a public one");
}

export function written(material: Material, { format, type, cipher, passphrase }: Encoding = {}): string | object {
  if (cipher || passphrase) fail("NotSupportedError", "a key with a passphrase is not supported");
  if (material instanceof Uint8Array) {
    if (format === "jwk") return { kty: "oct", k: base64(material) };
    if (format && format !== "buffer") throw new TypeError("the format of a secret key is buffer or jwk");
    return toBuffer(material.slice());
  }
  if (format === "jwk") return toJwk(material);
  const request = { key: material, format: oneOf(type, material.d ? FORMATS.private : FORMATS.public, format) };
  if (format === "der") return toBuffer(perform({ op: "writeDer", ...request }));
  return toText(perform({ op: "writePem", ...request }));
}

function oneOf(type: Format | undefined, types: string[], format?: string): Format {
  if (format !== "pem" && format !== "der") throw new TypeError("the key's format must be pem, der or jwk");
  if (!type || !types.includes(type)) throw new TypeError(`the key's type must be one of ${types.join(", ")}`);
  return type;
}

export function detailsOf(key: Key): object {
  if (key.kind === "RSA") return { modulusLength: modulusLength(key), publicExponent: integer(jwkBytes(key, "e")) };
  return key.y ? { namedCurve: CURVE_NAMES[key.kind] } : {};
}

export function areSame(a: Material, b: Material): boolean {
  const bytes = (key: Material) => (key instanceof Uint8Array ? key : fromText(Object.values(toJwk(key)).join()));
  return typeOf(a) === typeOf(b) && areEqual(bytes(a), bytes(b));
}

export function generateKeyPairSync(type: string, options: PairOptions = {}): Record<string, string | object> {
  const key = generated(type, options);
  const result = (half: Key, encoding?: Encoding) => (encoding ? written(half, encoding) : newKeyObject(half));
  return {
    publicKey: result(publicHalf(key), options.publicKeyEncoding),
    privateKey: result(key, options.privateKeyEncoding),
  };
}

function generated(type: string, { modulusLength, publicExponent = 65_537, namedCurve }: PairOptions): Key {
  if (type === "rsa") return generate("RSA", whole(modulusLength, "modulusLength"), BigInt(publicExponent));
  if (type === "ed25519") return generate("Ed25519");
  if (type === "x25519") return generate("X25519");
  if (type !== "ec") fail("NotSupportedError", `"${type}" keys are not supported, only rsa, ec, ed25519 and x25519`);
  const curve = Object.entries(CURVE_NAMES).find((names) => names.includes(`${namedCurve}`));
  return curve
    ? generate(curve[0] as KeyKind)
    : fail("NotSupportedError", `the curve "${namedCurve}" is not supported`);
}

export function diffieHellman({ privateKey, publicKey }: Record<"privateKey" | "publicKey", KeyObject>): Uint8Array {
  return toBuffer(perform({ op: "agree", key: privateKeyOf(privateKey), peer: keyOf(publicKey) }));
}

export function pbkdf2Sync(
  password: string | Bytes,
  salt: string | Bytes,
  iterations: number,
  length: number,
  hash: string,
): Uint8Array {
  const counts = { iterations: whole(iterations, "iterations", 1), length: whole(length, "the length") };
  const request = { op: "pbkdf2", hash: hashNamed(hash), salt: base64(bytesOf(salt)), ...counts } as const;
  return toBuffer(perform(request, bytesOf(password)));
}

export function hkdfSync(
  hash: string,
  key: Secret,
  salt: string | Bytes,
  info: string | Bytes,
  length: number,
): ArrayBufferLike {
  const context = { salt: base64(bytesOf(salt)), info: base64(bytesOf(info)) };
  const request = { op: "hkdf", hash: hashNamed(hash), ...context, length: whole(length, "the length") } as const;
  return perform(request, secretOf(key)).buffer;
}

function whole(value: number | undefined, what: string, least = 0): number {
  if (typeof value !== "number") throw new TypeError(`${what} must be a number`);
  if (!Number.isInteger(value) || value < least)
    throw new RangeError(`${what} must be a whole number from ${least} up`);
  return value;
}
