// Node's ciphers. Each `update` gives its output at once, as code that drops the result of `final` counts on.
import { bytesOf, encoded, toBuffer } from "../node/shared/bytes";
import { TextDecoder } from "../web/encoding";
import { type Bytes, concat } from "../web/ops";
import { type Secret, secretOf } from "./key-object";
import { type AesMode, base64, fail, NO_BYTES, perform } from "./native";

type Data = string | Bytes;
type Direction = "aesEncrypt" | "aesDecrypt";
type Aes = (op: Direction, mode: AesMode, data: Uint8Array) => Uint8Array;

interface Options {
  authTagLength?: number;
}

interface Mode {
  update(data: Uint8Array): Uint8Array;
  final(): Uint8Array;
}

const BLOCK = 16;
const CIPHERS = [128, 192, 256].flatMap((bits) => ["cbc", "ctr", "gcm"].map((mode) => `aes-${bits}-${mode}`));

class Cbc implements Mode {
  padded = true;
  #held = NO_BYTES;

  constructor(
    private readonly aes: Aes,
    private readonly direction: Direction,
    private iv: Uint8Array,
  ) {}

  update(data: Uint8Array): Uint8Array {
    const [all, decrypts] = [concat([this.#held, data]), this.direction === "aesDecrypt"];
    // The last block may be the one with the padding.
    const ready = Math.max(all.length - Number(decrypts && this.padded), 0);
    const input = all.subarray(0, ready - (ready % BLOCK));
    this.#held = all.slice(input.length);
    if (input.length === 0) return new Uint8Array();
    const output = this.aes(this.direction, { name: "cbc", iv: base64(this.iv), padded: false }, input);
    this.iv = (decrypts ? input : output).slice(-BLOCK);
    return output;
  }

  final(): Uint8Array {
    return this.aes(this.direction, { name: "cbc", iv: base64(this.iv), padded: this.padded }, this.#held);
  }
}

class Ctr implements Mode {
  #offset = 0;

  constructor(
    private readonly aes: Aes,
    private readonly counter: Uint8Array,
    private readonly counterBits: number,
  ) {}

  update(data: Uint8Array): Uint8Array {
    const mode = { counter: base64(this.counter), counterBits: this.counterBits, offset: this.#offset };
    this.#offset += data.length;
    return this.aes("aesEncrypt", { name: "ctr", ...mode }, data);
  }

  final(): Uint8Array {
    return new Uint8Array();
  }
}

/** GCM is CTR with a tag. So CTR gives the output as the data comes, and one pass at the end makes or checks the tag. */
class Gcm implements Mode {
  readonly additionalData: Uint8Array[] = [];
  tag?: Uint8Array;
  #input: Uint8Array[] = [];
  #stream: Ctr;

  constructor(
    private readonly aes: Aes,
    private readonly direction: Direction,
    private readonly iv: Uint8Array,
    readonly tagBytes?: number,
  ) {
    // Zeros encrypt to the key stream, whose first block decrypts to the first counter.
    const zeros = new Uint8Array(BLOCK);
    const first = aes("aesEncrypt", this.#mode(), zeros).subarray(0, BLOCK);
    this.#stream = new Ctr(aes, aes("aesDecrypt", { name: "cbc", iv: base64(zeros), padded: false }, first), 32);
  }

  update(data: Uint8Array): Uint8Array {
    this.#input.push(new Uint8Array(data));
    return this.#stream.update(data);
  }

  final(): Uint8Array {
    if (this.direction === "aesEncrypt") {
      const input = concat(this.#input);
      this.tag = this.aes(this.direction, this.#mode(), input).slice(input.length);
    } else {
      const tag = this.tag ?? fail("OperationError", "cannot decrypt: setAuthTag has not been called");
      this.aes(this.direction, this.#mode(tag.length), concat([...this.#input, tag]));
    }
    return new Uint8Array();
  }

  #mode(tagBytes = this.tagBytes ?? BLOCK): AesMode {
    return { name: "gcm", iv: base64(this.iv), additionalData: base64(concat(this.additionalData)), tagBytes };
  }
}

class Cipher {
  #mode: Mode;
  #finished = false;
  /** Text is made of groups of bytes, and an incomplete one waits for the next call. */
  #held = NO_BYTES;
  #utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

  constructor(direction: Direction, name: string, key: Secret, iv: Data, options?: Options) {
    const cipher = `${name}`.toLowerCase().replace(/^aes(\d+)$/, "aes-$1-cbc");
    if (!CIPHERS.includes(cipher)) {
      fail("NotSupportedError", `the cipher "${name}" is not supported, only ${CIPHERS.join(", ")}`);
    }
    const [[, bits, mode], secret, start] = [cipher.split("-"), secretOf(key), new Uint8Array(bytesOf(iv))];
    const keyBytes = Number(bits) / 8;
    if (secret.length !== keyBytes)
      throw new RangeError(`${name} needs a key of ${keyBytes} bytes, not ${secret.length}`);
    if (mode !== "gcm" && start.length !== BLOCK) {
      throw new TypeError(`${name} needs an iv of ${BLOCK} bytes, not ${start.length}`);
    }
    const aes: Aes = (op, mode, data) => perform({ op, key: base64(secret), mode }, data);
    if (mode === "gcm") this.#mode = new Gcm(aes, direction, start, options?.authTagLength);
    else this.#mode = mode === "cbc" ? new Cbc(aes, direction, start) : new Ctr(aes, start, 128);
  }

  update(data: Data, inputEncoding?: string | null, outputEncoding?: string): string | Uint8Array {
    return this.#output(this.#unfinished().update(bytesOf(data, inputEncoding ?? undefined)), outputEncoding);
  }

  final(outputEncoding?: string): string | Uint8Array {
    const mode = this.#unfinished();
    this.#finished = true;
    return this.#output(mode.final(), outputEncoding);
  }

  setAutoPadding(padded = true): this {
    if (this.#mode instanceof Cbc) this.#mode.padded = Boolean(padded);
    return this;
  }

  setAAD(data: Data, options?: { encoding?: string }): this {
    this.#unfinished();
    this.#gcm().additionalData.push(new Uint8Array(bytesOf(data, options?.encoding)));
    return this;
  }

  setAuthTag(data: Data, encoding?: string): this {
    this.#unfinished();
    const [gcm, tag] = [this.#gcm(), new Uint8Array(bytesOf(data, encoding))];
    if (tag.length !== (gcm.tagBytes ?? tag.length)) throw new TypeError("the tag's length is not authTagLength");
    gcm.tag = tag;
    return this;
  }

  getAuthTag(): Uint8Array {
    const { tag } = this.#gcm();
    if (!tag) throw new Error("there is no tag until final() has been called");
    return toBuffer(tag.slice());
  }

  #unfinished(): Mode {
    if (this.#finished) throw new Error("the cipher cannot be used after final()");
    return this.#mode;
  }

  #gcm(): Gcm {
    if (!(this.#mode instanceof Gcm)) throw new Error("only GCM has a tag and additional data");
    return this.#mode;
  }

  #output(bytes: Uint8Array, encoding?: string): string | Uint8Array {
    if (!encoding || encoding === "buffer") return toBuffer(bytes);
    if (/^utf-?8$/i.test(encoding)) return this.#utf8.decode(bytes, { stream: !this.#finished });
    const all = concat([this.#held, bytes]);
    const incomplete = this.#finished || !/^base64/i.test(encoding) ? 0 : all.length % 3;
    this.#held = all.slice(all.length - incomplete);
    return encoded(all.subarray(0, all.length - incomplete), encoding);
  }
}

export function createCipheriv(name: string, key: Secret, iv: Data, options?: Options): Cipher {
  return new Cipher("aesEncrypt", name, key, iv, options);
}

export function createDecipheriv(name: string, key: Secret, iv: Data, options?: Options): Cipher {
  return new Cipher("aesDecrypt", name, key, iv, options);
}

export function getCiphers(): string[] {
  return [...CIPHERS];
}
