// How `crypto.subtle` makes, imports and exports keys.
import { getRandomValues } from "../web/crypto";
import { type Bytes, concat, isBytes, view } from "../web/ops";
import { type Identifier, type KeyAlgorithm, Parameters, USAGES, type Usage, usagesFor } from "./algorithms";
import {
  EC_CURVES,
  fromJwk,
  generate,
  integer,
  type Jwk,
  jwkBytes,
  keyType,
  modulusLength,
  publicHalf,
  readKey,
  toJwk,
} from "./asymmetric";
import { type CryptoKey, type KeyState, type Material, newCryptoKey, stateOf, typeOf } from "./crypto-key";
import { base64, fail, type KeyKind, perform } from "./native";

const FORMATS = ["raw", "jwk", "spki", "pkcs8"] as const;

export type KeyFormat = (typeof FORMATS)[number];

const AES_BITS = [128, 192, 256];
const UNCOMPRESSED_POINT = Uint8Array.of(4);

export function importKey(
  format: KeyFormat,
  data: Bytes | Jwk,
  algorithm: Identifier,
  extractable: boolean,
  usages: Iterable<Usage>,
): CryptoKey {
  const parameters = new Parameters(algorithm);
  const material = read(knownFormat(format), data, parameters);
  const key = newKey(material, parameters, extractable, listed(usages));
  if (format === "jwk") checkPurpose(data as Jwk, stateOf(key));
  return key;
}

export function exportKey(format: KeyFormat, key: CryptoKey): ArrayBufferLike | Jwk {
  knownFormat(format);
  const state = stateOf(key);
  const { material, algorithm } = state;
  if (!state.extractable) fail("InvalidAccessError", "the key is not extractable");
  if (format === "jwk") {
    const numbers = material instanceof Uint8Array ? { kty: "oct", k: base64(material) } : toJwk(material);
    const alg = algorithm.name === "ECDSA" ? undefined : jwkAlgorithms(algorithm)[0];
    return { ...numbers, ...(alg && { alg }), key_ops: [...state.usages], ext: true };
  }
  const type = typeOf(material);
  if (material instanceof Uint8Array) {
    if (format === "raw") return material.slice().buffer;
  } else if (format === "raw" && type === "public" && material.kind !== "RSA") {
    const x = jwkBytes(material, "x");
    return (material.y ? concat([UNCOMPRESSED_POINT, x, jwkBytes(material, "y")]) : x).buffer;
  } else if (format === (type === "public" ? "spki" : "pkcs8")) {
    return perform({ op: "writeDer", key: material, format }).buffer;
  }
  const hasFormat = type !== "secret" && !(format === "raw" && algorithm.modulusLength);
  const message = `a ${type} ${algorithm.name} key cannot be exported as ${format}`;
  return fail(hasFormat ? "InvalidAccessError" : "NotSupportedError", message);
}

export function generateKey(
  algorithm: Identifier,
  extractable: boolean,
  usages: Iterable<Usage>,
): CryptoKey | Record<"publicKey" | "privateKey", CryptoKey> {
  const [parameters, wanted] = [new Parameters(algorithm), listed(usages)];
  const kind = kindOf(parameters);
  if (!kind) {
    const bits = secretBits(parameters) ?? fail("NotSupportedError", `${parameters.name} keys cannot be generated`);
    return newKey(getRandomValues(new Uint8Array(bits / 8)), parameters, extractable, wanted);
  }
  const key =
    kind === "RSA"
      ? generate(kind, parameters.count("modulusLength"), integer(parameters.bytes("publicExponent")))
      : generate(kind);
  const forPublic = wanted.filter((usage) => usagesFor(parameters.name, "public")?.includes(usage));
  const forPrivate = wanted.filter((usage) => !forPublic.includes(usage));
  return {
    publicKey: newKey(publicHalf(key), parameters, true, forPublic),
    privateKey: newKey(key, parameters, extractable, forPrivate),
  };
}

/** The length of a new secret key. PBKDF2 and HKDF have none. */
export function secretBits(parameters: Parameters): number | undefined {
  if (isDerivation(parameters)) return undefined;
  if (kindOf(parameters)) fail("NotSupportedError", `${parameters.name} keys cannot be derived`);
  if (parameters.name !== "HMAC") {
    const bits = parameters.count("length");
    return AES_BITS.includes(bits) ? bits : fail("OperationError", "an AES key has 128, 192 or 256 bits");
  }
  if (!parameters.has("length")) return ["sha1", "sha256"].includes(parameters.hash()) ? 512 : 1024;
  const bits = parameters.count("length");
  if (bits === 0) fail("OperationError", "an HMAC key cannot be empty");
  return bits % 8 === 0 ? bits : fail("NotSupportedError", "the length of an HMAC key must be a multiple of 8");
}

function isDerivation({ name }: Parameters): boolean {
  return name === "PBKDF2" || name === "HKDF";
}

/** None if the algorithm's keys are secrets. */
function kindOf(parameters: Parameters): KeyKind | undefined {
  const { name } = parameters;
  if (name.startsWith("RSA")) return "RSA";
  if (name === "Ed25519" || name === "X25519") return name;
  if (!name.startsWith("EC")) return undefined;
  const curve = parameters.required("namedCurve") as KeyKind;
  if (EC_CURVES.includes(curve)) return curve;
  return fail("NotSupportedError", `the curve "${curve}" is not supported, only ${EC_CURVES.join(", ")}`);
}

function knownFormat(format: KeyFormat): KeyFormat {
  if (!FORMATS.includes(format)) throw new TypeError(`a key's format is one of ${FORMATS.join(", ")}`);
  return format;
}

function listed(usages: Iterable<Usage>): Usage[] {
  const list = typeof usages === "object" ? [...new Set(usages)] : undefined;
  if (list?.every((usage) => USAGES.includes(usage))) return list;
  throw new TypeError(`a key's usages are a list of some of ${USAGES.join(", ")}`);
}

function read(format: KeyFormat, data: Bytes | Jwk, parameters: Parameters): Material {
  const kind = kindOf(parameters);
  const refuse = () => fail("NotSupportedError", `${parameters.name} keys cannot be imported as ${format}`);
  if (format === "raw") {
    if (kind === "RSA") refuse();
    return kind ? readKey({ op: "readPoint", kind }, view(data as Bytes)) : view(data as Bytes).slice();
  }
  if (!kind && (format !== "jwk" || isDerivation(parameters))) refuse();
  if (format !== "jwk") {
    const key = readKey({ op: "readDer", format }, view(data as Bytes));
    return key.kind === kind ? key : fail("DataError", `the key is ${key.kind}, not ${kind}`);
  }
  if (typeof data !== "object" || data === null || isBytes(data)) throw new TypeError("a JWK must be an object");
  const kty = kind ? keyType(kind) : "oct";
  if (data.kty !== kty) fail("DataError", `the JWK's "kty" must be ${kty} for ${parameters.name}`);
  if (kind && kind !== "RSA" && data.crv !== kind) fail("DataError", `the JWK's "crv" must be ${kind}`);
  return kind ? fromJwk(data) : jwkBytes(data, "k");
}

function newKey(material: Material, parameters: Parameters, extractable: boolean, usages: Usage[]): CryptoKey {
  const [{ name }, type] = [parameters, typeOf(material)];
  const algorithm = describe(material, parameters);
  const misfit = usages.find((usage) => !usagesFor(name, type)?.includes(usage));
  if (misfit) fail("SyntaxError", `a ${type} ${name} key cannot have the usage "${misfit}"`);
  if (usages.length === 0 && type !== "public") fail("SyntaxError", `a ${type} key needs at least one usage`);
  if (extractable && isDerivation(parameters)) fail("SyntaxError", `${name} keys cannot be extractable`);
  return newCryptoKey({ material, algorithm, extractable: Boolean(extractable), usages });
}

function describe(material: Material, parameters: Parameters): KeyAlgorithm {
  const { name } = parameters;
  if (!(material instanceof Uint8Array)) {
    if (material.kind !== "RSA") return material.y ? { name, namedCurve: material.kind } : { name };
    const hash = { name: parameters.hashName() };
    return { name, modulusLength: modulusLength(material), publicExponent: jwkBytes(material, "e"), hash };
  }
  if (isDerivation(parameters)) return { name };
  const length = material.length * 8;
  if (name !== "HMAC") {
    return AES_BITS.includes(length) ? { name, length } : fail("DataError", "an AES key has 128, 192 or 256 bits");
  }
  if (length === 0) fail("DataError", "an HMAC key cannot be empty");
  if (parameters.has("length") && parameters.count("length") !== length) {
    fail("DataError", `the HMAC key has ${length} bits, which is not its "length"`);
  }
  return { name, hash: { name: parameters.hashName() }, length };
}

/** A JWK may say what it is for, and is then good for nothing else. */
function checkPurpose({ alg, use, key_ops, ext }: Jwk, { algorithm, usages, extractable }: KeyState): void {
  const refuse = (member: string) => fail("DataError", `the JWK's "${member}" does not allow this use of it`);
  const names = jwkAlgorithms(algorithm);
  const signs = /^(HMAC|RSASSA|RSA-PSS|ECDSA|Ed25519)/.test(algorithm.name);
  if (alg !== undefined && names.length > 0 && !names.includes(alg)) refuse("alg");
  if (use !== undefined && usages.length > 0 && use !== (signs ? "sig" : "enc")) refuse("use");
  if (key_ops !== undefined && !usages.every((usage) => key_ops.includes(usage))) refuse("key_ops");
  if (ext === false && extractable) refuse("ext");
}

/** What a JWK's `alg` may be. */
function jwkAlgorithms({ name, hash, length, namedCurve }: KeyAlgorithm): string[] {
  const bits = hash?.name.slice("SHA-".length);
  switch (name) {
    case "HMAC":
      return [`HS${bits}`];
    case "RSASSA-PKCS1-v1_5":
      return [`RS${bits}`];
    case "RSA-PSS":
      return [`PS${bits}`];
    case "RSA-OAEP":
      return [bits === "1" ? name : `${name}-${bits}`];
    case "ECDSA":
      return [namedCurve === "P-521" ? "ES512" : `ES${namedCurve?.slice("P-".length)}`];
    case "Ed25519":
      return [name, "EdDSA"];
    default:
      return name.startsWith("AES-") ? [`A${length}${name.slice("AES-".length)}`] : [];
  }
}
