// The web's streams. As in web.d.ts, a project that has the DOM library or Node's types keeps their declarations.

declare namespace YaoWeb {
  /** What a stream's callbacks may return. */
  type Step = import("./common").Awaitable<unknown>;

  /** How much a stream holds before its source has to wait. */
  type Strategy = Partial<Record<"highWaterMark", number>>;

  /** Reads one stream, which is locked meanwhile. */
  interface Reader<R> {
    /** The next chunk. */
    read(): Promise<IteratorResult<R, undefined> & Record<"done", boolean>>;
    /** Tells the source that no more is wanted. For a response, it closes the connection. */
    cancel(reason?: unknown): Promise<void>;
    /** Unlocks the stream. */
    releaseLock(): void;
  }

  /** Writes to one stream, which is locked meanwhile. */
  interface Writer<W> {
    /** Resolves when the chunk has been taken. */
    write(chunk: W): Promise<void>;
    /** Ends the stream. */
    close(): Promise<void>;
    /** Fails the stream. */
    abort(reason?: unknown): Promise<void>;
    /** Unlocks the stream. */
    releaseLock(): void;
  }

  /** Feeds a stream. */
  interface Controller<R> {
    /** Adds a chunk. */
    enqueue(chunk: R): void;
    /** Fails the stream. */
    error(reason?: unknown): void;
  }

  /** Where a stream's chunks come from. `pull` is called when it wants more. */
  type Source<R> = Partial<
    Record<"start" | "pull", (controller: Controller<R> & Record<"close", () => void>) => Step> &
      Record<"cancel", (reason: unknown) => Step>
  >;

  /** Where a stream's chunks go. */
  type Sink<W> = Partial<Record<"write", (chunk: W) => Step> & Record<"close" | "abort", (reason?: unknown) => Step>>;

  /** What is done to each chunk, and at the end. */
  type Transformer<I, O> = Partial<
    Record<"transform", (chunk: I, controller: Controller<O>) => Step> &
      Record<"start" | "flush", (controller: Controller<O>) => Step>
  >;

  /** Chunks that come one after another. `for await` reads them. */
  interface ReadableStream<R> extends AsyncIterable<R> {
    /** Whether something is reading it. */
    readonly locked: boolean;
    /** Locks it, to read chunk by chunk. */
    getReader(): Reader<R>;
    /** Tells the source that no more is wanted. */
    cancel(reason?: unknown): Promise<void>;
    /** What comes out of `transform`. */
    pipeThrough<O>(transform: TransformStream<R, O>): globalThis.ReadableStream<O>;
    /** Resolves when all has been written. */
    pipeTo(destination: globalThis.WritableStream<R>): Promise<void>;
    /** Two streams with the same chunks. */
    tee(): [globalThis.ReadableStream<R>, globalThis.ReadableStream<R>];
  }

  /** Makes readable streams. */
  interface ReadableStreamConstructor {
    /** One that is fed by `source`. */
    new <R>(source?: Source<R>, strategy?: Strategy): globalThis.ReadableStream<R>;
    /** One with these chunks. */
    from<R>(chunks: Iterable<R> | AsyncIterable<R>): globalThis.ReadableStream<R>;
  }

  /** Takes chunks. */
  interface WritableStream<W> {
    /** Whether something is writing to it. */
    readonly locked: boolean;
    /** Locks it, to write chunk by chunk. */
    getWriter(): Writer<W>;
  }

  /** What is written to one end comes out of the other, changed. */
  interface TransformStream<I, O> {
    /** The way in. */
    readonly writable: globalThis.WritableStream<I>;
    /** The way out. */
    readonly readable: globalThis.ReadableStream<O>;
  }

  /** Makes a stream that compresses or decompresses. */
  type CompressionConstructor = new (format: "gzip" | "deflate" | "deflate-raw") => TransformStream<Bytes, Uint8Array>;
}

/** Chunks that come one after another. */
interface ReadableStream<R = import("./common").Data> extends YaoWeb.Members<YaoWeb.ReadableStream<R>> {}
/** Takes chunks. */
interface WritableStream<W = import("./common").Data> extends YaoWeb.Members<YaoWeb.WritableStream<W>> {}
/** Changes chunks on their way. */
interface TransformStream<I = import("./common").Data, O = import("./common").Data>
  extends YaoWeb.Members<YaoWeb.TransformStream<I, O>> {}

/** Chunks that come one after another. */
declare var ReadableStream: YaoWeb.Global<"ReadableStream", YaoWeb.ReadableStreamConstructor>;
/** Takes chunks. */
declare var WritableStream: YaoWeb.Global<
  "WritableStream",
  new <W>(
    sink?: YaoWeb.Sink<W>,
    strategy?: YaoWeb.Strategy,
  ) => WritableStream<W>
>;
/** Changes chunks on their way. */
declare var TransformStream: YaoWeb.Global<
  "TransformStream",
  new <I, O>(
    transformer?: YaoWeb.Transformer<I, O>,
  ) => TransformStream<I, O>
>;
/** Turns text into UTF-8. */
declare var TextEncoderStream: YaoWeb.Global<"TextEncoderStream", new () => TransformStream<string, Uint8Array>>;
/** Turns bytes into text, wherever the chunks are cut. */
declare var TextDecoderStream: YaoWeb.Global<
  "TextDecoderStream",
  new (
    encoding?: string,
    options?: { fatal?: boolean; ignoreBOM?: boolean },
  ) => TransformStream<YaoWeb.Bytes, string>
>;
/** Compresses. The output comes when the input has ended. */
declare var CompressionStream: YaoWeb.Global<"CompressionStream", YaoWeb.CompressionConstructor>;
/** Decompresses. The output comes when the input has ended. */
declare var DecompressionStream: YaoWeb.Global<"DecompressionStream", YaoWeb.CompressionConstructor>;
