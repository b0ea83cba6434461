// The script side of crates/script/src/crypto_ops.rs.
import { callSync, ops, toJson } from "../host";
import { currentIfAny } from "../session";
import { DOMException } from "../web/abort";
import { concat, fromText, toText } from "../web/ops";
import { type Hash, hashOf } from "./hash";

declare module "../host" {
  interface Ops {
    op_crypto(request: string, data: Uint8Array, into: Uint8Array): string;
  }
}

/** Bytes as base64url. */
type Base64 = string;

export type KeyKind = "RSA" | "P-256" | "P-384" | "P-521" | "Ed25519" | "X25519";
export type KeyNumber = "n" | "e" | "x" | "y" | "d" | "p" | "q" | "dp" | "dq" | "qi";

/** A public key, or with `d` a pair. Its numbers are those of a JWK. */
export type Key = { kind: KeyKind } & Partial<Record<KeyNumber, Base64>>;

export type Format = "spki" | "pkcs8" | "pkcs1" | "sec1";

export type Scheme =
  | { name: "pkcs1"; hash: Hash }
  | { name: "pss"; hash: Hash; salt: number | "digest" | "any" }
  | { name: "ecdsa"; hash: Hash; der: boolean }
  | { name: "ed25519" };

export type AesMode =
  | { name: "gcm"; iv: Base64; additionalData: Base64; tagBytes: number }
  | { name: "cbc"; iv: Base64; padded: boolean }
  | { name: "ctr"; counter: Base64; counterBits: number; offset: number }
  | { name: "kw" };

type Request =
  | { op: "checkKey"; key: Key }
  | { op: "readPoint"; kind: KeyKind }
  | { op: "readDer"; format: Format }
  | { op: "readPem" }
  | { op: "writeDer" | "writePem"; key: Key; format: Format }
  | { op: "generate"; kind: KeyKind; bits: number }
  | { op: "sign"; key: Key; scheme: Scheme }
  | { op: "verify"; key: Key; scheme: Scheme; signature: Base64 }
  | { op: "agree"; key: Key; peer: Key }
  | { op: "aesEncrypt" | "aesDecrypt"; key: Base64; mode: AesMode }
  | { op: "rsaEncrypt" | "rsaDecrypt"; key: Key; hash: Hash; label: Base64 }
  | { op: "pbkdf2"; hash: Hash; salt: Base64; iterations: number; length: number }
  | { op: "hkdf"; hash: Hash; salt: Base64; info: Base64; length: number };

type Failure = "NotSupportedError" | "DataError" | "OperationError" | "InvalidAccessError" | "SyntaxError";

export const NO_BYTES: Uint8Array = new Uint8Array();

/** What AES adds to its data at most. */
const AES_GROWTH = 16;
/** No other result is longer. */
const LONGEST_RESULT = 8192;
const QUESTION_BYTES = 16;

export function fail(name: Failure, message: string): never {
  throw new DOMException(message, name);
}

export function base64(bytes: Uint8Array): Base64 {
  return toText(bytes, "base64url");
}

export function perform(request: Request, data = NO_BYTES): Uint8Array {
  const room = new Uint8Array("mode" in request ? data.length + AES_GROWTH : LONGEST_RESULT);
  const reply: number | { name: Failure; message: string } = JSON.parse(ops.op_crypto(toJson(request), data, room));
  return typeof reply === "number" ? room.slice(0, reply) : fail(reply.name, reply.message);
}

/**
 * For a result that the library makes with randomness of its own, which a replay must be given again.
 *
 * A signature can be a credential. So the tape gets the result under a mask, and the mask and the question both come
 * from the whole request: without its key and its data, neither says anything.
 */
export function performTaped(request: Request, data = NO_BYTES): Uint8Array {
  const fresh = perform(request, data);
  if (!currentIfAny()?.taped) return fresh;
  const secret = concat([hashOf("sha256", fromText(toJson(request))), hashOf("sha256", data)]);
  const derived = (length: number) => perform({ op: "hkdf", hash: "sha256", salt: "", info: "", length }, secret);
  const masked = (bytes: Uint8Array) => {
    const mask = derived(QUESTION_BYTES + bytes.length).subarray(QUESTION_BYTES);
    return bytes.map((byte, at) => byte ^ mask[at]);
  };
  const outcome = { question: base64(derived(QUESTION_BYTES)), fresh: base64(masked(fresh)) };
  return masked(fromText(callSync("random.outcome", outcome), "base64url"));
}
