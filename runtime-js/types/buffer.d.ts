// The common part of Node's `Buffer`. The rest is there at run time, and in Node's own types.

/** What the `node:` modules share. */
declare namespace YaoNode {
  /** A way to write bytes as text. */
  type Encoding = "utf8" | "utf-8" | "utf16le" | "latin1" | "binary" | "ascii" | "base64" | "base64url" | "hex";

  /** The members `T`, unless Node's own types declare them. */
  type Members<T> = "__filename" extends keyof typeof globalThis ? object : T;

  /** The numbers that a buffer can read and write. */
  type NumberKind = "Int8" | "UInt8" | `${"Int16" | "UInt16" | "Int32" | "UInt32" | "Float" | "Double"}${"BE" | "LE"}`;

  /** Bytes. */
  interface Buffer
    extends Uint8Array<ArrayBuffer>,
      Record<`read${NumberKind}`, (offset?: number) => number>,
      Record<`write${NumberKind}`, (value: number, offset?: number) => number> {
    /** The bytes as text, by default UTF-8. */
    toString(encoding?: Encoding, start?: number, end?: number): string;
    /** A part of the same memory. */
    subarray(start?: number, end?: number): Buffer;
    /** Whether the bytes are the same. */
    equals(other: Uint8Array): boolean;
    /** Writes text into it, and gives the number of bytes. */
    write(text: string, offset?: number, encoding?: Encoding): number;
  }

  /** Makes buffers. */
  interface BufferConstructor {
    /** The bytes of a text. */
    from(text: string, encoding?: Encoding): Buffer;
    /** The same memory. */
    from(memory: ArrayBufferLike, offset?: number, length?: number): Buffer;
    /** A copy. */
    from(bytes: Uint8Array | readonly number[]): Buffer;
    /** That many bytes, which are 0 by default. */
    alloc(size: number, fill?: string | number): Buffer;
    /** One after the other. */
    concat(parts: readonly Uint8Array[]): Buffer;
    /** How many bytes a text takes. */
    byteLength(text: string, encoding?: Encoding): number;
    /** Whether it is a buffer. */
    isBuffer(value: unknown): value is Buffer;
  }
}

/** Bytes. */
interface Buffer extends YaoNode.Members<YaoNode.Buffer> {}
/** Makes buffers. */
interface BufferConstructor extends YaoNode.Members<YaoNode.BufferConstructor> {}
/** Bytes, with Node's ways to turn them into text and numbers. */
declare var Buffer: BufferConstructor;

/** Bytes. */
declare module "*node:buffer" {
  /** The global `Buffer`. */
  export const Buffer: BufferConstructor;
  /** Bytes. */
  export type Buffer = globalThis.Buffer;
}
