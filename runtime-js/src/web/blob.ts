import { type ByteStream, streamOfBytes } from "./byte-stream";
import { concat, fromText, isBytes, toText, view } from "./ops";

/** The bytes themselves, which must not be changed. */
export let bytesOfBlob: (blob: Blob) => Uint8Array;

export class Blob {
  #bytes: Uint8Array;
  #type: string;

  static {
    bytesOfBlob = (blob) => blob.#bytes;
  }

  constructor(parts: Iterable<unknown> = [], options?: { type?: string } | null) {
    if (typeof parts !== "object") throw new TypeError("the parts of a Blob must be a list");
    const bytesOf = (part: unknown) =>
      part instanceof Blob ? part.#bytes : isBytes(part) ? view(part) : fromText(`${part}`);
    this.#bytes = concat([...parts].map(bytesOf));
    const type = `${options?.type ?? ""}`;
    this.#type = /^[ -~]*$/.test(type) ? type.toLowerCase() : "";
  }

  get size(): number {
    return this.#bytes.length;
  }

  get type(): string {
    return this.#type;
  }

  slice(start?: number, end?: number, type?: string): Blob {
    return new Blob([this.#bytes.subarray(start, end)], { type });
  }

  async text(): Promise<string> {
    return toText(this.#bytes).replace(/^\uFEFF/, "");
  }

  async bytes(): Promise<Uint8Array> {
    return this.#bytes.slice();
  }

  async arrayBuffer(): Promise<ArrayBufferLike> {
    return this.#bytes.slice().buffer;
  }

  stream(): ByteStream {
    return streamOfBytes(() => this.#bytes);
  }

  get [Symbol.toStringTag](): string {
    return "Blob";
  }
}

export class File extends Blob {
  readonly name: string;
  readonly lastModified: number;

  constructor(parts: Iterable<unknown>, name: string, options?: { type?: string; lastModified?: number } | null) {
    if (name === undefined) throw new TypeError("a File needs a name");
    super(parts, options);
    this.name = `${name}`;
    this.lastModified = Number(options?.lastModified ?? Date.now());
  }

  override get [Symbol.toStringTag](): string {
    return "File";
  }
}
