// `crypto.subtle` and `node:crypto`, with Node as the oracle.
import * as node from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { assistant, type Json, scratch, serveShared } from "./support";
import { evaluate, evaluator } from "./support/evaluate";

const app = serveShared(evaluator("eval", { package: { limits: { cpu_ms: 60_000 } } }));

const PAIRS = {
  RSA: node.generateKeyPairSync("rsa", { modulusLength: 2048 }),
  "P-256": node.generateKeyPairSync("ec", { namedCurve: "P-256" }),
  "P-384": node.generateKeyPairSync("ec", { namedCurve: "P-384" }),
  "P-521": node.generateKeyPairSync("ec", { namedCurve: "P-521" }),
  Ed25519: node.generateKeyPairSync("ed25519"),
  X25519: node.generateKeyPairSync("x25519"),
};
const eachKey = (write: (key: node.KeyObject) => unknown) =>
  JSON.stringify(Object.fromEntries(Object.entries(PAIRS).map(([kind, pair]) => [kind, write(pair.privateKey)])));
const pemOf = (key: node.KeyObject) => key.export({ format: "pem", type: key.type === "public" ? "spki" : "pkcs8" });

const CERTIFICATE = `-----BEGIN CERTIFICATE-----
MIIBhTCCASqgAwIBAgITKgQXA3ju/x2p97o8ThIuEQMzzzAKBggqhkjOPQQDAjAX
MRUwEwYDVQQDDAxzaG9wLmV4YW1wbGUwIBcNMjYxMjI5MTkyOTQ3WhgPMjEyNjEy
MDUxOTI5NDdaMBcxFTATBgNVBAMMDHNob3AuZXhhbXBsZTBZMBMGByqGSM49AgEG
CCqGSM49AwEHA0IABJknp4tL/Ldis5vKPQtEUna2GyDGyqegHcjTDmggXijUaKV1
/+oaG5ZWgtEcVff2fp5RE++sc0eZ0A9wt4/HsjCjUzBRMB0GA1UdDgQWBBQxL6QH
+iKUWlYYHS97BbIBOZgswjAfBgNVHSMEGDAWgBQxL6QH+iKUWlYYHS97BbIBOZgs
wjAPBgNVHRMBAf8EBTADAQH/MAoGCCqGSM49BAMCA0kAMEYCIQDRdnRbuErdeRl8
gusR2/76aIcejQ2vZbJ0iv/3G5q0twIhAMfJpmX5XNjbzje9qN6jG4UNi2wwcr9Z
jIku3uf2KRi6
-----END CERTIFICATE-----
`;

/** What every expression may use. `n` is `node:crypto`. */
const PRELUDE = `
  const [n, { subtle }, JWK, PEM] = [node.crypto, crypto, ${eachKey((key) => key.export({ format: "jwk" }))}, ${eachKey(pemOf)}];
  const bytes = (length, from = 1) => Uint8Array.from({ length }, (_, at) => from + at * 7);
  const hex = (data) => Array.from(new Uint8Array(data), (byte) => byte.toString(16).padStart(2, "0")).join("");
  const unhex = (text) => Uint8Array.from(text.match(/../g) ?? [], (pair) => parseInt(pair, 16));
  const open = ({ d, p, q, dp, dq, qi, ...rest }) => rest;
  const secret = (algorithm, length, ...usages) => subtle.importKey("raw", bytes(length), algorithm, !/KDF/.test(algorithm), usages);
  const own = (kind, algorithm, ...usages) => subtle.importKey("jwk", JWK[kind], { namedCurve: kind, ...algorithm }, true, usages);
  const peer = (kind, algorithm, ...usages) => subtle.importKey("jwk", open(JWK[kind]), { namedCurve: kind, ...algorithm }, true, usages);
  const facts = (key) => [key.type, key.extractable, key.usages.toSorted(), { ...key.algorithm, publicExponent: hex(key.algorithm.publicExponent ?? []) }];
  const called = (work, ...args) => new Promise((done, failed) => work(...args, (error, ...results) => error ? failed(error) : done(results)));
  const HMAC = { name: "HMAC", hash: "SHA-256" };`;

type Side = (expression: string) => Promise<Json>;

const program = (expression: string) => `(async () => { ${PRELUDE} return ${expression}; })()`;
const inHook: Side = (expression) => evaluate(app, program(expression));
const inNode: Side = async (expression) =>
  JSON.parse(JSON.stringify(await new Function("node", `return ${program(expression)}`)({ crypto: node })));
const DIRECTIONS = [
  [inHook, inNode],
  [inNode, inHook],
];
const json = JSON.stringify;

async function same(expression: string): Promise<void> {
  expect(await inHook(expression)).toEqual(await inNode(expression));
}

async function sameFailure(expression: string): Promise<void> {
  const { name } = await inNode(expression).then(
    () => expect.unreachable("Node accepts it"),
    (error) => error,
  );
  await expect(inHook(expression)).rejects.toMatchObject({ name });
}

const SIGNING: [string, object][] = [
  ["RSA", { name: "RSASSA-PKCS1-v1_5", hash: "SHA-256" }],
  ["RSA", { name: "RSASSA-PKCS1-v1_5", hash: "SHA-512" }],
  ["RSA", { name: "RSA-PSS", hash: "SHA-384", saltLength: 48 }],
  ["RSA", { name: "RSA-PSS", hash: "SHA-256", saltLength: 0 }],
  ["Ed25519", { name: "Ed25519" }],
  ...["P-256", "P-384", "P-521"].flatMap((curve) =>
    ["SHA-1", "SHA-256", "SHA-384", "SHA-512"].map((hash): [string, object] => [curve, { name: "ECDSA", hash }]),
  ),
];

const PAIR_ALGORITHMS: [kind: string, algorithm: object, privateUsage: string, publicUsages: string[]][] = [
  ["RSA", { name: "RSASSA-PKCS1-v1_5", hash: "SHA-256" }, "sign", ["verify"]],
  ["RSA", { name: "RSA-PSS", hash: "SHA-512" }, "sign", ["verify"]],
  ["RSA", { name: "RSA-OAEP", hash: "SHA-1" }, "decrypt", ["encrypt"]],
  ["P-256", { name: "ECDSA", namedCurve: "P-256" }, "sign", ["verify"]],
  ["P-384", { name: "ECDH", namedCurve: "P-384" }, "deriveBits", []],
  ["P-521", { name: "ECDSA", namedCurve: "P-521" }, "sign", ["verify"]],
  ["Ed25519", { name: "Ed25519" }, "sign", ["verify"]],
  ["X25519", { name: "X25519" }, "deriveKey", []],
];

describe("subtle", () => {
  test.each(SIGNING)("signs and verifies with %s and %j", async (kind, parameters) => {
    const algorithm = json(parameters);
    for (const [signer, verifier] of DIRECTIONS) {
      const signature = await signer(
        `hex(await subtle.sign(${algorithm}, await own("${kind}", ${algorithm}, "sign"), bytes(40)))`,
      );
      const holds = (given: string, length: number) =>
        `await subtle.verify(${algorithm}, await peer("${kind}", ${algorithm}, "verify"), unhex("${given}"), bytes(${length}))`;
      expect(await verifier(`[${holds(signature, 40)}, ${holds(signature, 41)}, ${holds("", 40)}]`)).toEqual([
        true,
        false,
        false,
      ]);
    }
  });

  test.each(["SHA-1", "SHA-256", "SHA-512"])("encrypts and decrypts with RSA-OAEP and %s", async (hash) => {
    const algorithm = `{ name: "RSA-OAEP", hash: "${hash}", label: bytes(${hash === "SHA-1" ? 0 : 5}) }`;
    for (const [sender, receiver] of DIRECTIONS) {
      const sent = await sender(
        `hex(await subtle.encrypt(${algorithm}, await peer("RSA", ${algorithm}, "encrypt"), unhex("c0ffee")))`,
      );
      expect(
        await receiver(
          `hex(await subtle.decrypt(${algorithm}, await own("RSA", ${algorithm}, "decrypt"), unhex("${sent}")))`,
        ),
      ).toBe("c0ffee");
    }
  });

  test.each([
    `{ name: "AES-GCM", iv: bytes(12) }`,
    `{ name: "AES-GCM", iv: bytes(16), additionalData: bytes(3), tagLength: 96 }`,
    `{ name: "aes-cbc", iv: bytes(16) }`,
    `{ name: "AES-CTR", counter: bytes(16), length: 64 }`,
    `{ name: "AES-CTR", counter: new Uint8Array(16).fill(255), length: 2 }`,
  ])("encrypts and decrypts with %s", (algorithm) =>
    same(`Promise.all([[16, 0], [24, 16], [32, 50]].map(async ([size, length]) => {
      const key = await secret((${algorithm}).name, size, "encrypt", "decrypt");
      const sealed = await subtle.encrypt(${algorithm}, key, bytes(length));
      return [hex(sealed), hex(await subtle.decrypt(${algorithm}, key, sealed)), facts(key), await subtle.exportKey("jwk", key)];
    }))`),
  );

  test.each(PAIR_ALGORITHMS)("reads and writes %s keys for %j", (kind, algorithm, usage, publicUsages) =>
    same(`Promise.all([
      ["pkcs8", await own("${kind}", ${json(algorithm)}, "${usage}")],
      ...${json(kind === "RSA" ? ["spki"] : ["spki", "raw"])}.map((format) => [format, peer("${kind}", ${json(algorithm)}, ...${json(publicUsages)})]),
    ].map(async ([format, key]) => {
      const written = await subtle.exportKey(format, await key);
      const read = await subtle.importKey(format, written, ${json(algorithm)}, true, (await key).usages);
      return [hex(written), facts(read), await subtle.exportKey("jwk", read)];
    }))`),
  );

  test.each(PAIR_ALGORITHMS)("generates %s keys for %j", async (_, algorithm, usage, publicUsages) => {
    const generated = `await subtle.generateKey({ ...${json(algorithm)}, modulusLength: 2048, publicExponent: unhex("010001") }, true, ${json([usage, ...publicUsages])})`;
    await same(`(({ publicKey, privateKey }) => [facts(publicKey), facts(privateKey)])(${generated})`);
    const written = `(async (pair) => [hex(await subtle.exportKey("pkcs8", pair.privateKey)), hex(await subtle.exportKey("spki", pair.publicKey))])(${generated})`;
    const [[pkcs8, spki], [another]] = [await inHook(written), await inHook(written)];
    const key = node.createPrivateKey({ key: Buffer.from(pkcs8, "hex"), format: "der", type: "pkcs8" });
    expect(node.createPublicKey(key).export({ format: "der", type: "spki" }).toString("hex")).toBe(spki);
    expect(another).not.toBe(pkcs8);
  });

  test.each([
    ["P-256", "ECDH"],
    ["P-521", "ECDH"],
    ["X25519", "X25519"],
  ])("agrees on a secret over %s", async (kind, name) => {
    const algorithm = json({ name, namedCurve: kind });
    const other = await inNode(
      `hex(await subtle.exportKey("raw", (await subtle.generateKey(${algorithm}, true, ["deriveBits"])).publicKey))`,
    );
    await same(`(async (key, parameters) => [
      await Promise.all([null, 128].map(async (bits) => hex(await subtle.deriveBits(parameters, key, bits)))),
      await subtle.exportKey("jwk", await subtle.deriveKey(parameters, key, { name: "AES-GCM", length: 256 }, true, ["encrypt"])),
    ])(await own("${kind}", ${algorithm}, "deriveBits", "deriveKey"), { name: "${name}", public: await subtle.importKey("raw", unhex("${other}"), ${algorithm}, true, []) })`);
  });

  test.each([
    `Promise.all(["SHA-1", "SHA-384"].map(async (hash) => { const key = await secret({ name: "HMAC", hash }, 200, "sign", "verify"), mac = await subtle.sign("HMAC", key, bytes(0)); return [hex(mac), await subtle.verify("HMAC", key, mac, bytes(0)), await subtle.verify("HMAC", key, mac.slice(0, 8), bytes(0)), facts(key), await subtle.exportKey("jwk", key)]; }))`,
    `hex(await subtle.deriveBits({ name: "PBKDF2", hash: "SHA-256", salt: bytes(16), iterations: 600000 }, await secret("PBKDF2", 9, "deriveBits"), 256))`,
    `hex(await subtle.deriveBits({ name: "PBKDF2", hash: "SHA-1", salt: bytes(0), iterations: 2 }, await secret("PBKDF2", 0, "deriveBits"), 512))`,
    `hex(await subtle.deriveBits({ name: "HKDF", hash: "SHA-512", salt: bytes(0), info: bytes(4) }, await secret("HKDF", 32, "deriveBits"), 800))`,
    `subtle.exportKey("jwk", await subtle.deriveKey({ name: "HKDF", hash: "SHA-256", salt: bytes(3), info: bytes(0) }, await secret("HKDF", 32, "deriveKey"), HMAC, true, ["sign"]))`,
    `[facts(await subtle.generateKey(HMAC, false, ["sign"])), facts(await subtle.generateKey({ name: "AES-KW", length: 128 }, true, ["wrapKey"]))]`,
    `hex(await subtle.wrapKey("raw", await secret("AES-GCM", 24, "encrypt"), await secret("AES-KW", 32, "wrapKey"), "AES-KW"))`,
    `subtle.exportKey("jwk", await subtle.importKey("raw", unhex("02" + hex(await subtle.exportKey("raw", await peer("P-256", { name: "ECDH" }))).slice(2, 66)), { name: "ECDH", namedCurve: "P-256" }, true, []))`,
    `(async (data) => { const key = await subtle.importKey("raw", data, HMAC, true, ["sign"]); data.fill(0); new Uint8Array(await subtle.exportKey("raw", key)).fill(0); return hex(await subtle.exportKey("raw", key)); })(bytes(8))`,
    `((key) => [key instanceof CryptoKey, subtle instanceof SubtleCrypto, crypto instanceof Crypto, "" + key, n.webcrypto.subtle === subtle])(await secret(HMAC, 8, "sign"))`,
  ])("%s", same);

  test.each([`{ name: "AES-KW" }`, `{ name: "AES-GCM", iv: bytes(12) }`])("wraps a JWK with %s", async (algorithm) => {
    const wrapper = `await secret((${algorithm}).name, 16, "wrapKey", "unwrapKey"), ${algorithm}`;
    for (const [sender, receiver] of DIRECTIONS) {
      const sent = await sender(`hex(await subtle.wrapKey("jwk", await secret(HMAC, 2, "sign"), ${wrapper}))`);
      const key = `await subtle.unwrapKey("jwk", unhex("${sent}"), ${wrapper}, HMAC, true, ["sign"])`;
      expect(await receiver(`hex(await subtle.exportKey("raw", ${key}))`)).toBe("0108");
    }
  });

  test.each([
    `subtle.digest("SHA-0", bytes(1))`,
    `subtle.digest("SHA-256", "text")`,
    `secret("ROT13", 16, "encrypt")`,
    `secret("HMAC", 16, "sign")`,
    `secret(HMAC, 0, "sign")`,
    `secret(HMAC, 16)`,
    `secret(HMAC, 16, "encrypt")`,
    `secret(HMAC, 16, "fly")`,
    `secret("AES-GCM", 15, "encrypt")`,
    `subtle.importKey("raw", bytes(8), "PBKDF2", true, ["deriveBits"])`,
    `subtle.importKey("pem", bytes(8), HMAC, true, ["sign"])`,
    `subtle.importKey("spki", bytes(90), { name: "ECDH", namedCurve: "P-256" }, true, [])`,
    `subtle.importKey("raw", bytes(65, 4), { name: "ECDH", namedCurve: "P-256" }, true, [])`,
    `subtle.importKey("raw", bytes(31), "Ed25519", true, [])`,
    `subtle.importKey("pkcs8", await subtle.exportKey("pkcs8", await own("P-384", { name: "ECDSA" }, "sign")), { name: "ECDSA", namedCurve: "P-256" }, true, ["sign"])`,
    ...[`alg: "HS512"`, `use: "enc"`, `key_ops: ["verify"]`, "ext: false", `kty: "RSA"`].map(
      (member) => `subtle.importKey("jwk", { kty: "oct", k: "AQID", ${member} }, HMAC, true, ["sign"])`,
    ),
    `own("P-256", { name: "ECDSA", namedCurve: "P-384" }, "sign")`,
    `own("P-256", { name: "ECDSA", namedCurve: "P-192" }, "sign")`,
    `peer("RSA", { name: "RSA-PSS", hash: "SHA-256" }, "sign")`,
    `subtle.generateKey("Ed25519", true, ["verify"])`,
    `subtle.generateKey({ name: "AES-CBC", length: 100 }, true, ["encrypt"])`,
    `subtle.wrapKey("raw", await secret(HMAC, 17, "sign"), await secret("AES-KW", 16, "wrapKey"), "AES-KW")`,
    `subtle.unwrapKey("raw", bytes(24), await secret("AES-KW", 16, "unwrapKey"), "AES-KW", HMAC, true, ["sign"])`,
    `subtle.sign("HMAC", await secret(HMAC, 16, "verify"), bytes(1))`,
    `subtle.sign("Ed25519", await secret(HMAC, 16, "sign"), bytes(1))`,
    `subtle.sign("HMAC", {}, bytes(1))`,
    `subtle.sign({ name: "RSA-PSS", saltLength: 300 }, await own("RSA", { name: "RSA-PSS", hash: "SHA-256" }, "sign"), bytes(1))`,
    `subtle.encrypt("RSA-OAEP", await peer("RSA", { name: "RSA-OAEP", hash: "SHA-256" }, "encrypt"), bytes(191))`,
    `subtle.decrypt("RSA-OAEP", await own("RSA", { name: "RSA-OAEP", hash: "SHA-256" }, "decrypt"), bytes(256))`,
    `subtle.encrypt("AES-GCM", await secret("AES-GCM", 16, "encrypt"), bytes(1))`,
    `subtle.encrypt({ name: "AES-GCM", iv: bytes(12), tagLength: 8 }, await secret("AES-GCM", 16, "encrypt"), bytes(1))`,
    `subtle.encrypt({ name: "AES-CBC", iv: bytes(12) }, await secret("AES-CBC", 16, "encrypt"), bytes(1))`,
    `subtle.encrypt({ name: "AES-CTR", counter: bytes(16), length: 1 }, await secret("AES-CTR", 16, "encrypt"), bytes(33))`,
    ...[0, 15, 32].flatMap((length) =>
      ["AES-GCM", "AES-CBC"].map(
        (name) =>
          `subtle.decrypt({ name: "${name}", iv: bytes(16) }, await secret("${name}", 16, "decrypt"), bytes(${length}))`,
      ),
    ),
    `subtle.deriveBits({ name: "PBKDF2", hash: "SHA-1", salt: bytes(1), iterations: 0 }, await secret("PBKDF2", 1, "deriveBits"), 8)`,
    `subtle.deriveBits({ name: "HKDF", hash: "SHA-1", salt: bytes(1), info: bytes(1) }, await secret("HKDF", 1, "deriveBits"), 7)`,
    `subtle.deriveBits({ name: "ECDH", public: await peer("P-384", { name: "ECDH" }) }, await own("P-256", { name: "ECDH" }, "deriveBits"), 8)`,
    `subtle.deriveBits({ name: "X25519", public: await subtle.importKey("raw", new Uint8Array(32), "X25519", true, []) }, await own("X25519", { name: "X25519" }, "deriveBits"), 8)`,
    "new CryptoKey()",
  ])("refuses %s", sameFailure);

  test("changing a key's usages grants nothing", async () => {
    const signed = `((key) => (key.usages.push("sign"), subtle.sign("HMAC", key, bytes(1))))(await secret(HMAC, 8, "verify"))`;
    await expect(inHook(signed)).rejects.toMatchObject({ name: "InvalidAccessError" });
  });
});

describe("node:crypto", () => {
  test.each([
    `[n.hash("sha1", "tea"), n.hash("RSA-SHA256", bytes(3), "base64"), hex(n.hash("md5", "", "buffer"))]`,
    `((hash) => [hash.copy().update("b").digest("hex"), hash.digest("hex")])(n.createHash("SHA256").update("a"))`,
    `["", n.createSecretKey("00ff", "hex")].map((key) => n.createHmac("sha256", key).update("a").digest("hex"))`,
    `[hex(n.pbkdf2Sync("pässword", "salt", 3, 70, "sha512")), hex((await called(n.pbkdf2, "p", "s", 1, 8, "sha1"))[0])]`,
    `[hex(n.hkdfSync("sha256", "key", "salt", "info", 42)), hex((await called(n.hkdf, "sha384", "k", "", "", 8))[0])]`,
    `[n.randomBytes(70000).subarray(-32).some(Boolean), (await called(n.randomBytes, 3))[0].length, n.randomInt(5, 6), await called(n.randomInt, 1)]`,
    `[[...n.randomFillSync(new BigUint64Array(4), 1, 2)].map(Boolean), (await called(n.randomFill, new Uint8Array(32)))[0].some(Boolean)]`,
    `[...new Set(Array.from({ length: 200 }, () => n.randomInt(-1, 2)))].sort()`,
    `((key) => [key.type, key.symmetricKeySize, hex(key.export()), key.export({ format: "jwk" }), key instanceof n.KeyObject, key.equals(n.createSecretKey("tea")), key.equals(n.createSecretKey("tee"))])(n.createSecretKey("tea"))`,
    `hex(n.KeyObject.from(await secret(HMAC, 4, "sign")).export())`,
    `hex(n.diffieHellman({ privateKey: n.createPrivateKey(PEM["P-384"]), publicKey: n.createPublicKey(PEM["P-384"]) }))`,
    `(await called(n.generateKeyPair, "ec", { namedCurve: "secp384r1", publicKeyEncoding: { format: "pem", type: "spki" } })).map((key) => key.asymmetricKeyDetails ?? key.length)`,
    `n.createPublicKey(${json(CERTIFICATE)}).export({ format: "jwk" })`,
  ])("%s", same);

  test.each([
    ...Object.keys(PAIRS).flatMap((kind) => [
      [kind, "Private", "pkcs8"],
      [kind, "Public", "spki"],
    ]),
    ["RSA", "Private", "pkcs1"],
    ["RSA", "Public", "pkcs1"],
    ["P-256", "Private", "sec1"],
    ["P-521", "Private", "sec1"],
  ])("reads and writes a %s %s key as %s", (kind, half, type) =>
    same(`["pem", "der", "jwk"].map((format) => {
      const first = n.create${half}Key(PEM["${kind}"]);
      const written = first.export({ format, type: "${type}" });
      const key = n.create${half}Key({ key: written, format, type: "${type}" });
      const { publicExponent, ...details } = key.asymmetricKeyDetails;
      return [format === "der" ? hex(written) : written, key.equals(first), key.type, key.asymmetricKeyType, details, "" + publicExponent];
    })`),
  );

  test.each([
    ["a BOM and CRLF", `"\\ufeff" + pem.replaceAll("\\n", "\\r\\n")`],
    ["indented lines", `"\\n  " + pem.replaceAll("\\n", "\\n  ")`],
    ["spaces for line breaks", `pem.replaceAll("\\n", " ")`],
    [
      "parameters in front",
      `"-----BEGIN EC PARAMETERS-----\\nBggqhkjOPQMBBw==\\n-----END EC PARAMETERS-----\\n" + pem`,
    ],
    ["a certificate in front", `${json(CERTIFICATE)} + pem`],
  ])("reads PEM with %s", async (_, text) => {
    const read = `((pem) => n.createPrivateKey(${text}).export({ format: "jwk" }))(PEM["P-256"])`;
    expect(await inHook(read)).toEqual(PAIRS["P-256"].privateKey.export({ format: "jwk" }));
  });

  test.each([
    ["RSA", `"RSA-SHA256"`, ""],
    ["RSA", `"sha256"`, "padding: n.constants.RSA_PKCS1_PSS_PADDING"],
    ["RSA", `"sha384"`, "padding: n.constants.RSA_PKCS1_PSS_PADDING, saltLength: n.constants.RSA_PSS_SALTLEN_DIGEST"],
    ["P-256", `"sha256"`, ""],
    ["P-521", `"sha512"`, `dsaEncoding: "ieee-p1363"`],
    ["Ed25519", "null", ""],
  ])("signs and verifies with %s, %s and { %s }", async (kind, hash, options) => {
    const key = `{ key: PEM["${kind}"], ${options} }`;
    for (const [signer, verifier] of DIRECTIONS) {
      const signature = await signer(`hex(n.sign(${hash}, bytes(9), ${key}))`);
      const holds = `[9, 8].map((length) => n.verify(${hash}, bytes(length), ${key}, unhex("${signature}")))`;
      expect(await verifier(holds)).toEqual([true, false]);
    }
  });

  test("signs and verifies data that comes in parts", async () => {
    for (const [signer, verifier] of DIRECTIONS) {
      const signature = await signer(
        `n.createSign("SHA256").update("a").update("62", "hex").sign(PEM["P-384"], "base64")`,
      );
      expect(
        await verifier(`n.createVerify("sha256").update("ab").verify(PEM["P-384"], "${signature}", "base64")`),
      ).toBe(true);
    }
  });

  test("verifies RSA with SHA-1, and PSS with a salt whose length is not given", async () => {
    const [sha1, pss] = await inNode(
      `[n.sign("sha1", bytes(1), PEM.RSA), n.sign("sha256", bytes(1), { key: PEM.RSA, padding: 6, saltLength: 7 })].map(hex)`,
    );
    expect(
      await inHook(
        `[n.verify("sha1", bytes(1), PEM.RSA, unhex("${sha1}")), n.verify("sha256", bytes(1), { key: PEM.RSA, padding: 6 }, unhex("${pss}"))]`,
      ),
    ).toEqual([true, true]);
  });

  test("encrypts and decrypts with RSA", async () => {
    const key = `{ key: PEM.RSA, oaepHash: "sha256" }`;
    for (const [sender, receiver] of DIRECTIONS) {
      const sent = await sender(`hex(n.publicEncrypt(${key}, unhex("c0ffee")))`);
      expect(await receiver(`hex(n.privateDecrypt(${key}, unhex("${sent}")))`)).toBe("c0ffee");
    }
  });

  test.each([
    ["aes-128-cbc", 16, 16],
    ["aes-192-ctr", 24, 16],
    ["aes-256-gcm", 32, 12],
    ["aes-256-gcm", 32, 16],
  ])("%s, with a key of %i bytes and an iv of %i, gives the same parts for any split", (name, size, iv) =>
    same(`Array.from({ length: 50 }, (_, split) => {
      const [text, isGcm] = [new TextEncoder().encode("é日🙂 tea ".repeat(4).slice(0, -split % 5 || undefined)), "${name}".endsWith("gcm")];
      const [cipher, decipher] = [n.createCipheriv, n.createDecipheriv].map((create) => create("${name}", bytes(${size}), bytes(${iv})));
      if (isGcm) for (const each of [cipher, decipher]) each.setAAD(bytes(split));
      const parts = [cipher.update(text.subarray(0, split), undefined, "base64"), cipher.update(text.subarray(split), undefined, "base64"), cipher.final("base64")];
      const sealed = Uint8Array.from(atob(parts.join("")), (each) => each.charCodeAt(0));
      if (isGcm) decipher.setAuthTag(cipher.getAuthTag());
      const plain = decipher.update(sealed.subarray(0, split), undefined, "utf8") + decipher.update(sealed.subarray(split), undefined, "utf8") + decipher.final("utf8");
      return [parts, plain, isGcm && hex(cipher.getAuthTag())];
    })`),
  );

  test("CBC can do without padding", () =>
    same(
      `[n.createCipheriv, n.createDecipheriv].map((create) => create("aes256", bytes(32), bytes(16)).setAutoPadding(false)).map((each) => hex(each.update(bytes(32))) + hex(each.final()))`,
    ));

  test.each([
    `n.createHash("sha0")`,
    `n.createHmac("sha256", n.createPublicKey(PEM.RSA))`,
    `n.createCipheriv("aes-256-cbc", bytes(16), bytes(16))`,
    `n.createCipheriv("aes-128-cbc", bytes(16), bytes(12))`,
    `n.createCipheriv("aes-128-gcm", bytes(16), bytes(12)).getAuthTag()`,
    `n.createDecipheriv("aes-128-gcm", bytes(16), bytes(12)).final()`,
    `n.createDecipheriv("aes-128-gcm", bytes(16), bytes(12)).setAuthTag(bytes(16)).final()`,
    `n.createDecipheriv("aes-128-gcm", bytes(16), bytes(12)).setAuthTag(bytes(0)).final()`,
    `n.createDecipheriv("aes-128-gcm", bytes(16), bytes(12), { authTagLength: 16 }).setAuthTag(bytes(4))`,
    `((cipher) => [cipher.final(), cipher.update("a")])(n.createCipheriv("aes-128-ctr", bytes(16), bytes(16)))`,
    `n.createPrivateKey(n.createPublicKey(PEM.RSA).export({ format: "pem", type: "spki" }))`,
    `n.createPrivateKey(PEM.RSA).export({ format: "pem", type: "sec1" })`,
    `n.sign("sha256", bytes(1), PEM.Ed25519)`,
    `n.pbkdf2Sync("p", "s", 0, 8, "sha1")`,
    "n.randomInt(3, 3)",
    "n.randomFillSync(bytes(4), 2, 3)",
  ])("refuses %s", async (expression) => {
    const message = `(async () => void ${expression})().then(() => "accepted", (error) => error.message)`;
    for (const side of [inNode, inHook])
      expect(await side(message)).not.toMatch(/^accepted$|not a function|not defined/);
  });
});

describe("an error names its cause", () => {
  const small = node.generateKeyPairSync("rsa", { modulusLength: 1024 }).publicKey;
  const koblitz = node.generateKeyPairSync("ec", { namedCurve: "secp256k1" }).privateKey;
  const locked = (type: "pkcs8" | "pkcs1") =>
    PAIRS.RSA.privateKey.export({ format: "pem", type, cipher: "aes-128-cbc", passphrase: "p" });

  test.each([
    ["NotSupportedError", "limited to 1000000 iterations", `n.pbkdf2Sync("p", "s", 1000001, 64, "sha256")`],
    ["NotSupportedError", "at most 8192 bytes", `called(n.pbkdf2, "p", "s", 1, 1e9, "sha256")`],
    ["NotSupportedError", "limited to 65536 bytes", `n.hkdfSync("sha256", "k", "", new Uint8Array(65537), 8)`],
    ["NotSupportedError", "limited to 65536 bytes", `n.createPublicKey(" ".repeat(65537))`],
    [
      "NotSupportedError",
      "longer than 2048 bytes",
      `n.createPrivateKey({ format: "jwk", key: { ...JWK.RSA, p: "B".repeat(4000) } })`,
    ],
    ["NotSupportedError", "2048, 3072 or 4096", `n.generateKeyPairSync("rsa", { modulusLength: 16384 })`],
    ["NotSupportedError", "exponent 65537", `n.generateKeyPairSync("rsa", { modulusLength: 2048, publicExponent: 3 })`],
    ["NotSupportedError", "this one has 1024", `n.createPublicKey(${json(pemOf(small))})`],
    ["NotSupportedError", "1.3.132.0.10", `n.createPrivateKey(${json(pemOf(koblitz))})`],
    ["NotSupportedError", "passphrase", `n.createPrivateKey({ key: ${json(locked("pkcs8"))}, passphrase: "p" })`],
    ["NotSupportedError", "passphrase", `n.createPrivateKey({ key: ${json(locked("pkcs1"))}, passphrase: "p" })`],
    ["NotSupportedError", "only to verify", `n.sign("sha1", bytes(1), PEM.RSA)`],
    ["NotSupportedError", "12 or 16 bytes", `n.createCipheriv("aes-128-gcm", bytes(16), bytes(8))`],
    ["NotSupportedError", "use pbkdf2Sync", `n.scryptSync("p", "s", 32)`],
    ["DataError", "line breaks", String.raw`n.createPrivateKey(PEM.RSA.replaceAll("\n", "\\n"))`],
    [
      "DataError",
      "do not belong together",
      `n.createPrivateKey({ format: "jwk", key: { ...JWK.Ed25519, x: JWK.X25519.x } })`,
    ],
    ["DataError", "not a secret key", `n.createSecretKey(${json(pemOf(small))})`],
    ["TypeError", "not extractable", `n.KeyObject.from(await subtle.generateKey(HMAC, false, ["sign"]))`],
    // Node 20 departs from the standard in the names of these three.
    ["NotSupportedError", "imported as spki", `subtle.importKey("spki", bytes(8), HMAC, true, ["sign"])`],
    [
      "InvalidAccessError",
      "not extractable",
      `subtle.exportKey("raw", await subtle.generateKey(HMAC, false, ["sign"]))`,
    ],
    [
      "InvalidAccessError",
      "not extractable",
      `subtle.wrapKey("raw", await subtle.generateKey(HMAC, false, ["sign"]), await secret("AES-KW", 16, "wrapKey"), "AES-KW")`,
    ],
  ])("%s: %s", async (name, cause, expression) => {
    await expect(inHook(expression)).rejects.toMatchObject({ name, message: expect.stringContaining(cause) });
  });
});

test("a key shows nothing of itself in JSON or in a log line", async () => {
  const keys = `[await secret(HMAC, 8, "sign"), await own("Ed25519", { name: "Ed25519" }, "sign"), n.createSecretKey("hush"), n.createPrivateKey(PEM.RSA), n.createHmac("md5", "hush"), n.createCipheriv("aes-128-cbc", bytes(16), bytes(16))]`;
  const shown = await inHook(`${keys}.map((key) => JSON.stringify(key) + node.util.format(key))`);
  for (const text of shown) expect(text).toMatch(/^[{}\sA-Za-z[\]]{4,40}$/);
});

test("a replay gets the same keys and signatures, and the recording has no imported key and no signature", async () => {
  const hooks = `import * as nodeCrypto from "node:crypto";
    const node = { crypto: nodeCrypto };
    export async function Next() {
      ${PRELUDE}
      const signatures = [n.sign("sha256", bytes(1), PEM["P-256"]), n.sign("sha256", bytes(1), PEM["P-256"]), n.sign("sha256", bytes(1), { key: PEM.RSA, padding: 6 })];
      const made = [
        n.publicEncrypt(PEM.RSA, bytes(1)),
        await subtle.exportKey("raw", await subtle.generateKey(HMAC, true, ["sign"])),
        ...[["rsa", { modulusLength: 2048 }], ["ec", { namedCurve: "P-521" }], ["x25519"]].map((args) => n.generateKeyPairSync(...args).publicKey.export({ format: "der", type: "spki" })),
      ];
      return { data: { signatures: signatures.map(hex), made: made.map(hex), drawn: n.randomInt(1e9) } };
    }`;
  const shop = (hooks: string) => assistant("shop", { hooks, package: { limits: { cpu_ms: 60_000 } } });
  const app = await scratch(shop(hooks));
  const cli = async (...args: string[]) => JSON.parse((await app.cli([...args, "--json"])).stdout);
  const run = await cli("run", "shop", "Sign.", "--record");
  expect(new Set(run.next.signatures).size).toBe(3);
  expect(await cli("replay", run.request_id)).toMatchObject({ changed: false, next: run.next });

  const files = readdirSync(app.root, { recursive: true, encoding: "utf8" }).filter((name) =>
    /\.db(-wal)?$/.test(name),
  );
  const stored = files.map((name) => readFileSync(app.path(name), "latin1")).join();
  expect(stored).toContain("a random outcome");
  for (const { privateKey } of Object.values(PAIRS))
    expect(stored).not.toContain(privateKey.export({ format: "jwk" }).d);
  for (const signature of run.next.signatures)
    expect(stored).not.toContain(Buffer.from(signature, "hex").toString("base64url"));

  // Other data must not be given the recorded signature.
  app.write(shop(hooks.replaceAll("bytes(1)", `unhex("02")`)));
  const [signature] = (await cli("replay", run.request_id)).next.signatures;
  expect(node.verify("sha256", Buffer.of(2), PAIRS["P-256"].publicKey, Buffer.from(signature, "hex"))).toBe(true);
});
