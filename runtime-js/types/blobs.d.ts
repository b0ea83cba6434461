// Blobs and forms. As in web.d.ts, a project that has the DOM library or Node's types keeps their declarations.

declare namespace YaoWeb {
  /** What a blob is made of. Text becomes UTF-8. */
  type BlobParts = (string | Bytes | globalThis.Blob)[];

  /** Bytes with a content type, which never change. */
  interface Blob {
    /** In bytes. */
    readonly size: number;
    /** Such as `text/csv`, or empty. */
    readonly type: string;
    /** A part of it. */
    slice(start?: number, end?: number, type?: string): globalThis.Blob;
    /** The bytes as UTF-8 text. */
    text(): Promise<string>;
    /** A copy of the bytes. */
    bytes(): Promise<Uint8Array>;
    /** A copy of the bytes. */
    arrayBuffer(): Promise<ArrayBuffer>;
    /** The bytes as a stream. */
    stream(): globalThis.ReadableStream<Uint8Array>;
  }

  /** A blob with a name. */
  interface File {
    /** Its name. */
    readonly name: string;
    /** In Unix milliseconds. */
    readonly lastModified: number;
  }

  /** The fields of a form, which `fetch` sends as `multipart/form-data`. */
  interface FormData extends Iterable<[string, string | globalThis.File]> {
    /** Adds a field. */
    append(name: string, value: string | globalThis.Blob, filename?: string): void;
    /** Replaces every field of that name. */
    set(name: string, value: string | globalThis.Blob, filename?: string): void;
    /** Removes every field of that name. */
    delete(name: string): void;
    /** The first value, or `null`. */
    get(name: string): string | globalThis.File | null;
    /** Every value. */
    getAll(name: string): (string | globalThis.File)[];
    /** Whether the name is there. */
    has(name: string): boolean;
    /** Each name with its value. */
    entries(): IterableIterator<[string, string | globalThis.File]>;
  }
}

/** Bytes with a content type. */
interface Blob extends YaoWeb.Members<YaoWeb.Blob> {}
/** A blob with a name. */
interface File extends Blob, YaoWeb.Members<YaoWeb.File> {}
/** The fields of a form. */
interface FormData extends YaoWeb.Members<YaoWeb.FormData> {}

/** Bytes with a content type. */
declare var Blob: YaoWeb.Global<"Blob", new (parts?: YaoWeb.BlobParts, options?: { type?: string }) => Blob>;
/** A blob with a name. */
declare var File: YaoWeb.Global<
  "File",
  new (
    parts: YaoWeb.BlobParts,
    name: string,
    options?: { type?: string; lastModified?: number },
  ) => File
>;
/** The fields of a form. */
declare var FormData: YaoWeb.Global<"FormData", new () => FormData>;
