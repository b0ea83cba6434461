// What requests and responses share. A body becomes a stream only if somebody asks for one, as most are read whole.
import type { WireBody } from "../../generated/host";
import { Blob, bytesOfBlob } from "./blob";
import { type ByteStream, byteStream, readAll, streamOfBytes } from "./byte-stream";
import type { Download } from "./download";
import { FormData, fromMultipart, toMultipart } from "./form-data";
import { Headers } from "./headers";
import { concat, fromText, isBytes, toText, view, wellFormed, wireBytes } from "./ops";
import type { PairsInit } from "./pairs";
import { URLSearchParams } from "./url";

type Whole = string | Uint8Array;
type Source = Whole | Download | ByteStream | null;

const URL_ENCODED = "application/x-www-form-urlencoded";

/** A body that is already in one of our own forms. */
export class Content {
  constructor(readonly source: Source) {}
}

/** The content of a body that has not been read, which stays readable itself. */
export let copyOf: (body: Body) => Content;
/** All of a body, which is used up unless it was whole already. */
export let contentsOf: (body: Body) => Promise<Whole> | Whole | null;

export class Body {
  #headers: Headers;
  #source: Source;
  #used = false;

  static {
    copyOf = (body) => body.#copy();
    contentsOf = (body) => (body.#source === null || isWhole(body.#source) ? body.#source : body.#read());
  }

  constructor(body: unknown, headers: PairsInit | undefined) {
    const [source, type] = extract(body);
    this.#source = source;
    this.#headers = new Headers(headers);
    if (type && !this.#headers.has("content-type")) this.#headers.set("content-type", type);
  }

  get headers(): Headers {
    return this.#headers;
  }

  get bodyUsed(): boolean {
    return this.#used;
  }

  get body(): ByteStream | null {
    const source = this.#source;
    if (source === null || isStream(source)) return source;
    // After a `clone`, it may be the other body that draws on this stream.
    const use = <T>(value: T): T => {
      this.#used ||= this.#source === stream;
      return value;
    };
    const stream: ByteStream = isWhole(source)
      ? streamOfBytes(() => use(toBytes(source)))
      : byteStream(
          () => use(source.next()).then((piece) => piece && wireBytes(piece)),
          () => use(source.cancel()),
        );
    this.#source = stream;
    return stream;
  }

  async text(): Promise<string> {
    const whole = await this.#read();
    const text = typeof whole === "string" ? whole : toText(whole);
    return text.startsWith("\uFEFF") ? text.slice(1) : text;
  }

  async json(): Promise<unknown> {
    return JSON.parse(await this.text());
  }

  async bytes(): Promise<Uint8Array> {
    return toBytes(await this.#read()).slice();
  }

  async arrayBuffer(): Promise<ArrayBufferLike> {
    return (await this.bytes()).buffer;
  }

  async blob(): Promise<Blob> {
    return new Blob([await this.#read()], { type: this.#headers.get("content-type") ?? "" });
  }

  async formData(): Promise<FormData> {
    const type = this.#headers.get("content-type") ?? "";
    const boundary = /^multipart\/form-data\s*;.*boundary="?([^";]+)/i.exec(type)?.[1];
    if (boundary) return fromMultipart(await this.bytes(), boundary);
    if (!type.toLowerCase().startsWith(URL_ENCODED)) throw new TypeError(`a body of the type "${type}" is not a form`);
    const form = new FormData();
    for (const [name, value] of new URLSearchParams(await this.text())) form.append(name, value);
    return form;
  }

  #unread(): Source {
    const source = this.#source;
    if (this.#used || (isStream(source) && source.locked)) throw new TypeError("the body has already been read");
    return source;
  }

  #copy(): Content {
    const source = this.#unread();
    if (source === null || isWhole(source)) return new Content(source);
    const [own, other] = (this.body as ByteStream).tee();
    this.#source = own;
    return new Content(other);
  }

  async #read(): Promise<Whole> {
    const source = this.#unread();
    if (source === null) return "";
    this.#used = true;
    return isWhole(source) ? source : isStream(source) ? readAll(source) : readDownload(source);
  }
}

function extract(body: unknown): [source: Source, contentType?: string] {
  if (body === undefined || body === null) return [null];
  if (body instanceof Content) return [body.source];
  if (isBytes(body)) return [view(body).slice()];
  if (body instanceof Blob) return [bytesOfBlob(body), body.type];
  if (body instanceof FormData) return toMultipart(body);
  if (body instanceof URLSearchParams) return [`${body}`, `${URL_ENCODED};charset=UTF-8`];
  if (isStream(body)) return [body];
  if (typeof body !== "object" || !(Symbol.asyncIterator in body))
    return [wellFormed(body), "text/plain;charset=UTF-8"];
  const pieces = (body as AsyncIterable<Whole>)[Symbol.asyncIterator]();
  return [
    byteStream(() => pieces.next().then(({ done, value }) => (done ? undefined : new Uint8Array(toBytes(value))))),
  ];
}

async function readDownload(download: Download): Promise<Whole> {
  const pieces: WireBody[] = [];
  for (let piece = await download.next(); piece; piece = await download.next()) pieces.push(piece);
  if (pieces.every((piece) => "text" in piece)) return pieces.map(({ text }) => text).join("");
  return concat(pieces.map(wireBytes));
}

function isWhole(source: unknown): source is Whole {
  return typeof source === "string" || source instanceof Uint8Array;
}

function isStream(value: unknown): value is ByteStream {
  return typeof (value as ByteStream | null)?.getReader === "function";
}

function toBytes(whole: Whole): Uint8Array {
  return typeof whole === "string" ? fromText(whole) : whole;
}
