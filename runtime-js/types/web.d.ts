// The web's globals. A project that has the DOM library or Node's types keeps their fuller declarations.

/** The parts of the web platform that hooks have. */
declare namespace YaoWeb {
  /** The members `T`, unless another library declares them. */
  type Members<T> = Extract<keyof typeof globalThis, "onmessage" | "__filename"> extends never ? T : object;

  /** The DOM's declaration of a global if there is one, or else `T`. */
  type Global<Name extends keyof typeof globalThis, T> = "onmessage" extends keyof typeof globalThis
    ? (typeof globalThis)[Name]
    : T;

  /** Binary data. */
  type Bytes = ArrayBuffer | ArrayBufferView;

  /** Names and values, as an object or as pairs. */
  type PairsInit = Record<string, string> | Iterable<readonly string[]>;

  /** What can be sent. A stream is read to its end first. */
  type BodyInit =
    | string
    | Bytes
    | globalThis.URLSearchParams
    | globalThis.Blob
    | globalThis.FormData
    | globalThis.ReadableStream<Uint8Array>
    | null;

  /** A list of names and values, in which a name may repeat. */
  interface Pairs extends Iterable<[string, string]> {
    /** The value, or `null`. */
    get(name: string): string | null;
    /** Whether the name is there. */
    has(name: string): boolean;
    /** Replaces every value of the name. */
    set(name: string, value: string): void;
    /** Adds a value. */
    append(name: string, value: string): void;
    /** Removes every value of the name. */
    delete(name: string): void;
    /** Each name with its value. */
    entries(): IterableIterator<[string, string]>;
    /** Each name. */
    keys(): IterableIterator<string>;
    /** Each value. */
    values(): IterableIterator<string>;
    /** Calls `visit` for each pair. */
    forEach(visit: (value: string, name: string) => void): void;
  }

  /** HTTP headers. Letter case does not matter in names. */
  interface Headers extends Pairs {
    /** Each `Set-Cookie` value. */
    getSetCookie(): string[];
  }

  /** The parameters of a query string. */
  interface URLSearchParams extends Pairs {
    /** The number of pairs. */
    readonly size: number;
    /** Every value of the name. */
    getAll(name: string): string[];
    /** Sorts by name. */
    sort(): void;
  }

  /** A parsed URL. */
  interface URL {
    /** The whole URL. */
    href: string;
    /** The scheme, host and port. */
    readonly origin: string;
    /** The scheme, with its colon. */
    protocol: string;
    /** The user in front of the host. */
    username: string;
    /** The password in front of the host. */
    password: string;
    /** The host, with its port. */
    host: string;
    /** The host alone. */
    hostname: string;
    /** Empty for the scheme's default. */
    port: string;
    /** The path. */
    pathname: string;
    /** The query, with its `?`. */
    search: string;
    /** The query's parameters. Changing them changes the URL. */
    readonly searchParams: globalThis.URLSearchParams;
    /** The fragment, with its `#`. */
    hash: string;
    /** The whole URL. */
    toJSON(): string;
  }

  /** Makes URLs. */
  interface URLConstructor {
    /** Throws a `TypeError` if the URL is invalid. */
    new (url: string | globalThis.URL, base?: string | globalThis.URL): globalThis.URL;
    /** Whether the URL is valid. */
    canParse(url: string | globalThis.URL, base?: string | globalThis.URL): boolean;
    /** The URL, or `null` if it is invalid. */
    parse(url: string | globalThis.URL, base?: string | globalThis.URL): globalThis.URL | null;
  }

  /** What requests and responses share. A body can be read once. */
  interface Body {
    /** The headers. */
    readonly headers: globalThis.Headers;
    /** The body as it arrives, if there is one. */
    readonly body: globalThis.ReadableStream<Uint8Array> | null;
    /** Whether the body has been read. */
    readonly bodyUsed: boolean;
    /** The body as UTF-8 text. */
    text(): Promise<string>;
    /** The body, parsed. */
    json(): Promise<import("./common").Data>;
    /** The body's bytes. */
    bytes(): Promise<Uint8Array>;
    /** The body's bytes. */
    arrayBuffer(): Promise<ArrayBuffer>;
    /** The body with its content type. */
    blob(): Promise<globalThis.Blob>;
    /** The body as a multipart or URL-encoded form. */
    formData(): Promise<globalThis.FormData>;
    /** A copy whose body can be read separately. */
    clone(): this;
  }

  /** The options of a request. */
  interface RequestInit {
    /** `GET` by default. */
    method?: string;
    /** The headers. */
    headers?: PairsInit;
    /** The body. */
    body?: BodyInit;
    /** `follow` by default. Every address on the way needs a grant. */
    redirect?: "follow" | "manual" | "error";
    /** Cancels the request. */
    signal?: globalThis.AbortSignal | null;
  }

  /** An HTTP request. */
  interface Request extends Body {
    /** Where it goes. */
    readonly url: string;
    /** In capitals. */
    readonly method: string;
    /** What a redirect does. */
    readonly redirect: "follow" | "manual" | "error";
    /** Cancels the request. */
    readonly signal: globalThis.AbortSignal;
  }

  /** The options of a response. */
  interface ResponseInit {
    /** 200 by default. */
    status?: number;
    /** The status in words. */
    statusText?: string;
    /** The headers. */
    headers?: PairsInit;
  }

  /** An HTTP response, whose body may still be arriving. */
  interface Response extends Body {
    /** Whether the status is 200 to 299. */
    readonly ok: boolean;
    /** The status. */
    readonly status: number;
    /** The status in words. */
    readonly statusText: string;
    /** Where the last redirect led. */
    readonly url: string;
    /** Whether a redirect was followed. */
    readonly redirected: boolean;
  }

  /** Makes responses. */
  interface ResponseConstructor {
    /** A response with this body. */
    new (body?: BodyInit, init?: globalThis.ResponseInit): globalThis.Response;
    /** A response with `value` as JSON. */
    json(value: unknown, init?: globalThis.ResponseInit): globalThis.Response;
  }

  /** Tells work to stop. */
  interface AbortSignal extends EventTarget {
    /** Whether it has fired. */
    readonly aborted: boolean;
    /** Why it fired. */
    readonly reason: unknown;
    /** Called when it fires. */
    onabort: (() => void) | null;
    /** Throws `reason` if it has fired. */
    throwIfAborted(): void;
  }

  /** Makes signals. */
  interface AbortSignalConstructor {
    /** One that never fires. */
    new (): globalThis.AbortSignal;
    /** One that has already fired. */
    abort(reason?: unknown): globalThis.AbortSignal;
    /** One that fires after a delay, with a `TimeoutError`. */
    timeout(milliseconds: number): globalThis.AbortSignal;
    /** One that fires with the first of these. */
    any(signals: Iterable<globalThis.AbortSignal>): globalThis.AbortSignal;
  }

  /** Fires a signal. */
  interface AbortController {
    /** The signal to hand to the work. */
    readonly signal: globalThis.AbortSignal;
    /** Fires it. The default reason is an `AbortError`. */
    abort(reason?: unknown): void;
  }

  /** A clock for measuring. */
  interface Performance {
    /** The Unix time at which `now` was 0. */
    readonly timeOrigin: number;
    /** In milliseconds, with a fraction. */
    now(): number;
  }

  /** Turns text into UTF-8. */
  interface TextEncoder {
    /** Always `utf-8`. */
    readonly encoding: string;
    /** The text's bytes. */
    encode(text?: string): Uint8Array;
    /** Writes as many whole characters as fit. */
    encodeInto(text: string, into: Uint8Array): Record<"read" | "written", number>;
  }

  /** Turns bytes into text. */
  interface TextDecoder {
    /** The encoding's standard name. */
    readonly encoding: string;
    /** With `stream`, an unfinished character waits for the next call. */
    decode(bytes?: Bytes, options?: { stream?: boolean }): string;
  }
}

/** HTTP headers. */
interface Headers extends YaoWeb.Members<YaoWeb.Headers> {}
/** The options of a request. */
interface RequestInit extends YaoWeb.Members<YaoWeb.RequestInit> {}
/** An HTTP request. */
interface Request extends YaoWeb.Members<YaoWeb.Request> {}
/** The options of a response. */
interface ResponseInit extends YaoWeb.Members<YaoWeb.ResponseInit> {}
/** An HTTP response. */
interface Response extends YaoWeb.Members<YaoWeb.Response> {}
/** A parsed URL. */
interface URL extends YaoWeb.Members<YaoWeb.URL> {}
/** The parameters of a query string. */
interface URLSearchParams extends YaoWeb.Members<YaoWeb.URLSearchParams> {}
/** Tells work to stop. */
interface AbortSignal extends YaoWeb.Members<YaoWeb.AbortSignal> {}
/** Fires a signal. */
interface AbortController extends YaoWeb.Members<YaoWeb.AbortController> {}

/** Sends an HTTP request. It needs `permissions.net`, and resolves with the headers. The body may have up to 16 MB. */
declare function fetch(input: string | URL | Request, init?: RequestInit): Promise<Response>;
/** Decodes base64, to one character for each byte. */
declare function atob(base64: string): string;
/** Encodes as base64 a text that has one character for each byte. */
declare function btoa(binary: string): string;
/** A deep copy, which keeps dates, maps, sets, typed arrays and cycles. */
declare function structuredClone<T>(value: T): T;

/** HTTP headers. */
declare var Headers: YaoWeb.Global<"Headers", new (init?: YaoWeb.PairsInit) => Headers>;
/** An HTTP request. */
declare var Request: YaoWeb.Global<"Request", new (input: string | URL | Request, init?: RequestInit) => Request>;
/** An HTTP response. */
declare var Response: YaoWeb.Global<"Response", YaoWeb.ResponseConstructor>;
/** A parsed URL. */
declare var URL: YaoWeb.Global<"URL", YaoWeb.URLConstructor>;
/** The parameters of a query string. */
declare var URLSearchParams: YaoWeb.Global<
  "URLSearchParams",
  new (
    init?: string | YaoWeb.PairsInit,
  ) => URLSearchParams
>;
/** Tells work to stop. */
declare var AbortSignal: YaoWeb.Global<"AbortSignal", YaoWeb.AbortSignalConstructor>;
/** Fires a signal. */
declare var AbortController: YaoWeb.Global<"AbortController", new () => AbortController>;
/** An error that is known by its `name`, such as `AbortError`. */
declare var DOMException: YaoWeb.Global<"DOMException", new (message?: string, name?: string) => Error>;
/** Turns text into UTF-8. */
declare var TextEncoder: YaoWeb.Global<"TextEncoder", new () => YaoWeb.TextEncoder>;
/** Turns bytes into text. It knows every encoding of the web. */
declare var TextDecoder: YaoWeb.Global<
  "TextDecoder",
  new (
    encoding?: string,
    options?: { fatal?: boolean; ignoreBOM?: boolean },
  ) => YaoWeb.TextDecoder
>;

/** A clock for measuring. */
interface Performance extends YaoWeb.Members<YaoWeb.Performance> {}
/** A clock for measuring. */
declare var performance: YaoWeb.Global<"performance", Performance>;

/** Facts about the running module. */
interface ImportMeta {
  /** The file's URL, with the app's folder as the root: `file:///assistants/shop/src/index.ts`. */
  url: string;
}
