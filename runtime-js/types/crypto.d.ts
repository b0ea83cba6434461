// The global `crypto`, and `node:crypto`. The DOM's and Node's own types win where a project has them.

/** The parts of the web platform that hooks have. */
declare namespace YaoWeb {
  /** What a key may be used for. */
  type KeyUsage = "encrypt" | "decrypt" | "sign" | "verify" | "deriveKey" | "deriveBits" | "wrapKey" | "unwrapKey";

  /** A way to write a key as bytes. */
  type KeyFormat = "raw" | "spki" | "pkcs8";

  /** `SHA-1`, `SHA-256`, `SHA-384` or `SHA-512`. */
  type HashIdentifier = string | Record<"name", string>;

  /** An algorithm, with those of the parameters that it needs. */
  interface Algorithm {
    /** Such as `HMAC`, `RSA-PSS`, `ECDSA`, `Ed25519`, `AES-GCM` or `PBKDF2`. */
    name: string;
    /** For the keys of HMAC and RSA, to sign with ECDSA, and to derive with PBKDF2 and HKDF. */
    hash?: HashIdentifier;
    /** The bits of an AES or HMAC key, or of AES-CTR's counter. */
    length?: number;
    /** `P-256`, `P-384` or `P-521`. */
    namedCurve?: string;
    /** The bits of an RSA key: 2048, 3072 or 4096 for a new one. */
    modulusLength?: number;
    /** Of an RSA key: `new Uint8Array([1, 0, 1])` for a new one. */
    publicExponent?: Uint8Array;
    /** The bytes of RSA-PSS's salt. */
    saltLength?: number;
    /** For RSA-OAEP. */
    label?: Bytes;
    /** 12 or 16 bytes for AES-GCM, and 16 for AES-CBC. */
    iv?: Bytes;
    /** What AES-GCM authenticates without encrypting it. */
    additionalData?: Bytes;
    /** The bits of AES-GCM's tag, by default 128. */
    tagLength?: number;
    /** AES-CTR's first block. */
    counter?: Bytes;
    /** For PBKDF2 and HKDF. */
    salt?: Bytes;
    /** For PBKDF2. */
    iterations?: number;
    /** For HKDF. */
    info?: Bytes;
    /** The other side's key, for ECDH and X25519. */
    public?: CryptoKey;
  }

  /** An algorithm. Its name is enough if it needs no parameter. */
  type AlgorithmIdentifier = string | Algorithm;

  /** A JSON Web Key. Its numbers are base64url. */
  interface JsonWebKey
    extends Partial<Record<"kty" | "crv" | "alg" | "use", string>>,
      Partial<Record<"k" | "n" | "e" | "x" | "y" | "d" | "p" | "q" | "dp" | "dq" | "qi", string>> {
    /** The usages that it allows. */
    key_ops?: string[];
    /** Whether it may be extractable. */
    ext?: boolean;
  }

  /** A key. No log and no JSON shows its bytes. */
  interface CryptoKey {
    /** Which kind it is. */
    readonly type: "secret" | "public" | "private";
    /** Whether it can be exported or wrapped. */
    readonly extractable: boolean;
    /** The one algorithm that it is for. */
    readonly algorithm: Algorithm;
    /** What it may be used for. */
    readonly usages: KeyUsage[];
  }

  /** Two keys that belong together. */
  type CryptoKeyPair = Record<"publicKey" | "privateKey", CryptoKey>;

  /** What every new key is given: its algorithm, whether it can be exported, and what it may be used for. */
  type KeyOptions<A = AlgorithmIdentifier> = [algorithm: A, extractable: boolean, usages: readonly KeyUsage[]];

  /** Web Crypto. */
  interface SubtleCrypto {
    /** The hash of the data. */
    digest(algorithm: HashIdentifier, data: Bytes): Promise<ArrayBuffer>;
    /** Reads a JSON Web Key. */
    importKey(format: "jwk", key: JsonWebKey, ...options: KeyOptions): Promise<CryptoKey>;
    /** Reads a key from bytes. */
    importKey(format: KeyFormat, key: Bytes, ...options: KeyOptions): Promise<CryptoKey>;
    /** Writes an extractable key as a JSON Web Key. */
    exportKey(format: "jwk", key: CryptoKey): Promise<JsonWebKey>;
    /** Writes an extractable key as bytes. */
    exportKey(format: KeyFormat, key: CryptoKey): Promise<ArrayBuffer>;
    /** Makes a secret key. */
    generateKey(...options: KeyOptions<Algorithm & Record<"name", "HMAC" | `AES-${string}`>>): Promise<CryptoKey>;
    /** Makes a pair of keys. */
    generateKey(...options: KeyOptions): Promise<CryptoKeyPair>;
    /** The signature or the HMAC of the data. */
    sign(algorithm: AlgorithmIdentifier, key: CryptoKey, data: Bytes): Promise<ArrayBuffer>;
    /** Whether the signature is that of the data. */
    verify(algorithm: AlgorithmIdentifier, key: CryptoKey, signature: Bytes, data: Bytes): Promise<boolean>;
    /** Encrypts. AES-GCM puts its tag last. */
    encrypt(algorithm: AlgorithmIdentifier, key: CryptoKey, data: Bytes): Promise<ArrayBuffer>;
    /** Decrypts, or rejects with an `OperationError`. */
    decrypt(algorithm: AlgorithmIdentifier, key: CryptoKey, data: Bytes): Promise<ArrayBuffer>;
    /** Derives a secret of `length` bits. */
    deriveBits(algorithm: AlgorithmIdentifier, key: CryptoKey, length?: number | null): Promise<ArrayBuffer>;
    /** Derives a secret key. */
    deriveKey(derivation: AlgorithmIdentifier, key: CryptoKey, ...options: KeyOptions): Promise<CryptoKey>;
    /** Exports a key and encrypts it. */
    wrapKey(
      format: KeyFormat | "jwk",
      key: CryptoKey,
      wrapper: CryptoKey,
      wrapping: AlgorithmIdentifier,
    ): Promise<ArrayBuffer>;
    /** Decrypts a key and imports it. */
    unwrapKey(
      format: KeyFormat | "jwk",
      wrapped: Bytes,
      wrapper: CryptoKey,
      wrapping: AlgorithmIdentifier,
      ...options: KeyOptions
    ): Promise<CryptoKey>;
  }

  /** Random values, and Web Crypto. */
  interface Crypto {
    /** A version 4 UUID. */
    randomUUID(): string;
    /** Fills the array, of at most 65,536 bytes. */
    getRandomValues<T extends ArrayBufferView>(array: T): T;
    /** Hashes, signatures, ciphers and keys. */
    readonly subtle: SubtleCrypto;
  }

  /** A class that is there only for `instanceof`. */
  type Abstract<T> = abstract new () => T;
}

/** A key. */
interface CryptoKey extends YaoWeb.Members<YaoWeb.CryptoKey> {}
/** Two keys that belong together. */
interface CryptoKeyPair extends YaoWeb.Members<YaoWeb.CryptoKeyPair> {}
/** A JSON Web Key. */
interface JsonWebKey extends YaoWeb.Members<YaoWeb.JsonWebKey> {}
/** Web Crypto. */
interface SubtleCrypto extends YaoWeb.Members<YaoWeb.SubtleCrypto> {}
/** Random values, and Web Crypto. */
interface Crypto extends YaoWeb.Members<YaoWeb.Crypto> {}

/** Random values, and Web Crypto. */
declare var crypto: YaoWeb.Global<"crypto", YaoWeb.Crypto>;
/** The class of `crypto`. */
declare var Crypto: YaoWeb.Global<"Crypto", YaoWeb.Abstract<YaoWeb.Crypto>>;
/** The class of `crypto.subtle`. */
declare var SubtleCrypto: YaoWeb.Global<"SubtleCrypto", YaoWeb.Abstract<YaoWeb.SubtleCrypto>>;
/** The class of the keys that `crypto.subtle` makes. */
declare var CryptoKey: YaoWeb.Global<"CryptoKey", YaoWeb.Abstract<YaoWeb.CryptoKey>>;

/** Hashes, random values, ciphers, signatures and keys. */
declare module "*node:crypto" {
  /** A hash function. */
  type Algorithm = "md5" | `${"sha" | "SHA" | "RSA-SHA"}${1 | 256 | 384 | 512}`;
  /** Text, by default as UTF-8, or bytes. */
  type Data = string | YaoWeb.Bytes;
  /** A secret key. */
  type Secret = Data | KeyObject;
  /** Gets an error or a result. */
  type Callback<T> = (error: Error | null, result: T) => void;
  /** AES, in one of three modes. */
  type CipherName = `aes-${128 | 192 | 256}-${"cbc" | "ctr" | "gcm"}`;
  /** A structure for a key. */
  type KeyStructure = "spki" | "pkcs8" | "pkcs1" | "sec1";
  /** How a key is written. */
  type KeyEncoding<Format> = Record<"format", Format> & Record<"type", KeyStructure>;
  /** A public or a private key: PEM text, a `KeyObject`, or either with options. */
  type KeyInput = Data | KeyObject | KeyOptions;
  /** A kind of key pair. */
  type PairType = "rsa" | "ec" | "ed25519" | "x25519";
  /** A key as its encoding `E` writes it. */
  type Written<E> = E extends { format: "pem" }
    ? string
    : E extends { format: "der" }
      ? YaoNode.Buffer
      : E extends { format: "jwk" }
        ? YaoWeb.JsonWebKey
        : KeyObject;
  /** Any way to write a key. */
  type AnyEncoding = KeyEncoding<"pem" | "der"> | Record<"format", "jwk">;

  /** A key, how it is written, and how it is to be used. */
  interface KeyOptions {
    /** The key. */
    key: Data | KeyObject | YaoWeb.JsonWebKey;
    /** PEM by default. */
    format?: "pem" | "der" | "jwk";
    /** Needed for DER. */
    type?: KeyStructure;
    /** How `key` is written, if it is text. */
    encoding?: YaoNode.Encoding;
    /** One of `constants`, for RSA. */
    padding?: number;
    /** The bytes of a PSS salt, or one of `constants`. */
    saltLength?: number;
    /** How an ECDSA signature is written, by default as DER. */
    dsaEncoding?: "der" | "ieee-p1363";
    /** SHA-1 by default. */
    oaepHash?: Algorithm;
    /** OAEP's label. */
    oaepLabel?: Data;
  }

  /** What pair to make. A key with no encoding is a `KeyObject`. */
  interface PairOptions<Public, Private> {
    /** For RSA: 2048, 3072 or 4096. */
    modulusLength?: number;
    /** For RSA. */
    publicExponent?: 65537;
    /** For EC: `P-256`, `P-384` or `P-521`, or OpenSSL's name for one. */
    namedCurve?: string;
    /** How to write the public key. */
    publicKeyEncoding?: Public;
    /** How to write the private key. */
    privateKeyEncoding?: Private;
  }

  /** A key. No log and no JSON shows its bytes. */
  export class KeyObject {
    private constructor();
    /** The same key as an extractable one of `crypto.subtle`. */
    static from(key: YaoWeb.CryptoKey): KeyObject;
    /** Which kind it is. */
    readonly type: "secret" | "public" | "private";
    /** The bytes of a secret key. */
    readonly symmetricKeySize?: number;
    /** The kind of a public or a private key. */
    readonly asymmetricKeyType?: PairType;
    /** The size or the curve of a public or a private key. */
    readonly asymmetricKeyDetails?: Partial<
      Record<"modulusLength", number> & Record<"publicExponent", bigint> & Record<"namedCurve", string>
    >;
    /** The bytes of a secret key. */
    export(): YaoNode.Buffer;
    /** The key as PEM, DER or a JSON Web Key. */
    export<E extends AnyEncoding>(encoding: E): Written<E>;
    /** Whether the two are the same key. */
    equals(other: KeyObject): boolean;
  }

  /** Takes data in parts. */
  interface Updatable {
    /** Adds data. */
    update(data: Data, encoding?: YaoNode.Encoding): this;
  }

  /** A hash that is being computed. */
  export interface Hash extends Updatable {
    /** Another, with the data so far. */
    copy(): Hash;
    /** The result. */
    digest(): YaoNode.Buffer;
    /** The result as text. */
    digest(encoding: YaoNode.Encoding): string;
  }

  /** A signature that is being made. */
  export interface Sign extends Updatable {
    /** The signature. */
    sign(key: KeyInput): YaoNode.Buffer;
    /** The signature as text. */
    sign(key: KeyInput, encoding: YaoNode.Encoding): string;
  }

  /** A signature that is being checked. */
  export interface Verify extends Updatable {
    /** Whether the signature is that of the data. */
    verify(key: KeyInput, signature: Data, encoding?: YaoNode.Encoding): boolean;
  }

  /** Data that is being encrypted or decrypted. */
  export interface Cipher {
    /** Adds data, and gives the output so far. */
    update(data: Data, from?: YaoNode.Encoding): YaoNode.Buffer;
    /** Adds data, and gives the output so far as text. */
    update(data: Data, from: YaoNode.Encoding | undefined, to: YaoNode.Encoding): string;
    /** The rest of the output. To decrypt, it throws if the padding or the tag is wrong. */
    final(): YaoNode.Buffer;
    /** The rest of the output as text. */
    final(to: YaoNode.Encoding): string;
    /** Turns CBC's padding on or off. */
    setAutoPadding(padded?: boolean): this;
    /** Adds data that GCM authenticates without encrypting it. */
    setAAD(data: Data): this;
    /** GCM's tag, after `final`. */
    getAuthTag(): YaoNode.Buffer;
    /** The tag that GCM's `final` is to check. */
    setAuthTag(tag: Data, encoding?: YaoNode.Encoding): this;
  }

  /** The global `crypto`. */
  export const webcrypto: YaoWeb.Crypto;
  /** The global `crypto.subtle`. */
  export const subtle: YaoWeb.SubtleCrypto;
  /** The values of `padding` and `saltLength`. */
  export const constants: Record<
    `RSA_${"PKCS1" | "PKCS1_OAEP" | "PKCS1_PSS"}_PADDING` | `RSA_PSS_SALTLEN_${"DIGEST" | "MAX_SIGN" | "AUTO"}`,
    number
  >;

  /** Starts a hash. */
  export function createHash(algorithm: Algorithm): Hash;
  /** Starts an HMAC. */
  export function createHmac(algorithm: Algorithm, key: Secret): Hash;
  /** A hash as text, by default hex. */
  export function hash(algorithm: Algorithm, data: Data, encoding?: YaoNode.Encoding): string;
  /** The names of the hashes. */
  export function getHashes(): string[];
  /** Compares two inputs of one length, without stopping at the first difference. */
  export function timingSafeEqual(a: YaoWeb.Bytes, b: YaoWeb.Bytes): boolean;

  /** A version 4 UUID. */
  export function randomUUID(): string;
  /** Fills the array, of at most 65,536 bytes. */
  export function getRandomValues<T extends ArrayBufferView>(array: T): T;
  /** Gives random bytes to a callback. */
  export function randomBytes(count: number, callback: Callback<YaoNode.Buffer>): void;
  /** Random bytes. */
  export function randomBytes(count: number): YaoNode.Buffer;
  /** A whole number from `min`, by default 0, up to but not including `max`. */
  export function randomInt(...range: [max: number] | [min: number, max: number]): number;
  /** Fills the array, or `size` of its elements. */
  export function randomFillSync<T extends YaoWeb.Bytes>(array: T, offset?: number, size?: number): T;
  /** Fills the array, and calls back. */
  export function randomFill<T extends YaoWeb.Bytes>(array: T, callback: Callback<T>): void;

  /** Derives `length` bytes from a password. */
  export function pbkdf2Sync(
    password: Data,
    salt: Data,
    iterations: number,
    length: number,
    hash: Algorithm,
  ): YaoNode.Buffer;
  /** The same, with a callback. */
  export function pbkdf2(...args: [...Parameters<typeof pbkdf2Sync>, callback: Callback<YaoNode.Buffer>]): void;
  /** Derives `length` bytes from a secret. */
  export function hkdfSync(hash: Algorithm, key: Secret, salt: Data, info: Data, length: number): ArrayBuffer;
  /** The same, with a callback. */
  export function hkdf(...args: [...Parameters<typeof hkdfSync>, callback: Callback<ArrayBuffer>]): void;

  /** Starts to encrypt. */
  export function createCipheriv(name: CipherName, key: Secret, iv: Data, options?: { authTagLength?: number }): Cipher;
  /** Starts to decrypt. */
  export const createDecipheriv: typeof createCipheriv;
  /** The names of the ciphers. */
  export function getCiphers(): CipherName[];

  /** A key for HMAC or AES. */
  export function createSecretKey(key: Data, encoding?: YaoNode.Encoding): KeyObject;
  /** Reads a public key, or takes it from a private one or from a certificate. */
  export function createPublicKey(key: KeyInput): KeyObject;
  /** Reads a private key. */
  export function createPrivateKey(key: KeyInput): KeyObject;
  /** Makes a pair of keys. */
  export function generateKeyPairSync<
    Public extends AnyEncoding | undefined = undefined,
    Private extends AnyEncoding | undefined = undefined,
  >(
    type: PairType,
    options?: PairOptions<Public, Private>,
  ): Record<"publicKey", Written<Public>> & Record<"privateKey", Written<Private>>;
  /** The same, with a callback. */
  export function generateKeyPair<
    Public extends AnyEncoding | undefined = undefined,
    Private extends AnyEncoding | undefined = undefined,
  >(
    type: PairType,
    options: PairOptions<Public, Private>,
    callback: (error: Error | null, publicKey: Written<Public>, privateKey: Written<Private>) => void,
  ): void;
  /** The secret that two EC or X25519 keys agree on. */
  export function diffieHellman(keys: Record<"privateKey" | "publicKey", KeyObject>): YaoNode.Buffer;

  /** The signature of the data. Ed25519 takes `null` for the hash. */
  export function sign(hash: Algorithm | null, data: Data, key: KeyInput): YaoNode.Buffer;
  /** Whether the signature is that of the data. */
  export function verify(hash: Algorithm | null, data: Data, key: KeyInput, signature: YaoWeb.Bytes): boolean;
  /** Starts a signature. */
  export function createSign(hash: Algorithm): Sign;
  /** Starts to check a signature. */
  export function createVerify(hash: Algorithm): Verify;
  /** Encrypts with RSA-OAEP. */
  export function publicEncrypt(key: KeyInput, data: Data): YaoNode.Buffer;
  /** Decrypts with RSA-OAEP. */
  export function privateDecrypt(key: KeyInput, data: YaoWeb.Bytes): YaoNode.Buffer;
}
