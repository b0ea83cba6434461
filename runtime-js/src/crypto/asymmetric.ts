// Public and private keys, as `crypto.subtle` and `node:crypto` both use them.
import { fromText, toText } from "../web/ops";
import { base64, fail, type Key, type KeyKind, type KeyNumber, perform, performTaped, type Scheme } from "./native";

export type Jwk = Partial<Record<KeyNumber | "kty" | "crv" | "k" | "alg" | "use", string>> & {
  key_ops?: string[];
  ext?: boolean;
};

export const EC_CURVES: KeyKind[] = ["P-256", "P-384", "P-521"];

const PUBLIC: KeyNumber[] = ["n", "e", "x", "y"];
const PRIVATE: KeyNumber[] = ["d", "p", "q", "dp", "dq", "qi"];
const RSA_EXPONENT = 65_537n;

export function readKey(request: Parameters<typeof perform>[0], data?: Uint8Array): Key {
  return JSON.parse(toText(perform(request, data)));
}

export function generate(kind: KeyKind, bits = 0, exponent = RSA_EXPONENT): Key {
  if (exponent !== RSA_EXPONENT) fail("NotSupportedError", `a new RSA key has the public exponent ${RSA_EXPONENT}`);
  return JSON.parse(toText(performTaped({ op: "generate", kind, bits })));
}

export function publicHalf(key: Key): Key {
  return { kind: key.kind, ...numbers(key, PUBLIC) };
}

export function keyType(kind: KeyKind): "RSA" | "EC" | "OKP" {
  if (kind === "RSA") return kind;
  return EC_CURVES.includes(kind) ? "EC" : "OKP";
}

export function toJwk(key: Key): Jwk {
  const curve = key.kind === "RSA" ? {} : { crv: key.kind };
  return { kty: keyType(key.kind), ...curve, ...numbers(key, [...PUBLIC, ...PRIVATE]) };
}

export function fromJwk(jwk: Jwk): Key {
  const kind = (jwk.kty === "RSA" ? jwk.kty : jwk.crv) as KeyKind;
  if (!kind) fail("DataError", 'the JWK has neither the "kty" RSA nor a "crv"');
  if (!["RSA", ...EC_CURVES, "Ed25519", "X25519"].includes(kind)) {
    fail("NotSupportedError", `the curve "${kind}" is not supported`);
  }
  if (jwk.kty !== keyType(kind)) fail("DataError", `the "kty" of a JWK on ${kind} must be ${keyType(kind)}`);
  const key: Key = { kind };
  for (const name of [...PUBLIC, ...PRIVATE]) if (jwk[name] !== undefined) key[name] = base64(jwkBytes(jwk, name));
  return readKey({ op: "checkKey", key });
}

export function jwkBytes(jwk: Jwk, name: KeyNumber | "k"): Uint8Array {
  const text = jwk[name];
  try {
    if (typeof text === "string") return fromText(text, "base64url");
  } catch {
    // The error below names the member.
  }
  return fail("DataError", `the JWK's "${name}" is missing or is not base64url`);
}

export function modulusLength(key: Key): number {
  const modulus = jwkBytes(key, "n");
  return (modulus.length - 1) * 8 + modulus[0].toString(2).length;
}

export function integer(bytes: Uint8Array): bigint {
  return BigInt(`0x0${toText(bytes, "hex")}`);
}

export function signWith(scheme: Scheme, key: Key, data: Uint8Array): Uint8Array {
  const isRandom = scheme.name === "pss" || scheme.name === "ecdsa";
  return (isRandom ? performTaped : perform)({ op: "sign", key, scheme }, data);
}

export function verifyWith(scheme: Scheme, key: Key, data: Uint8Array, signature: Uint8Array): boolean {
  return perform({ op: "verify", key: publicHalf(key), scheme, signature: base64(signature) }, data)[0] === 1;
}

function numbers(key: Key, names: KeyNumber[]): Partial<Record<KeyNumber, string>> {
  return Object.fromEntries(names.filter((name) => name in key).map((name) => [name, key[name]]));
}
