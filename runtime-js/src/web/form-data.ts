// `FormData`, and its form on the wire.
import { hashOf } from "../crypto/hash";
import { Blob, bytesOfBlob, File } from "./blob";
import { concat, fromText, toText, wellFormed } from "./ops";
import { PAIRS, Pairs } from "./pairs";

type Value = string | File;

export class FormData extends Pairs<Value> {
  #entries: [name: string, value: Value][] = [];

  append(name: string, value: unknown, filename?: string): void {
    this.#entries.push([wellFormed(name), toValue(value, filename)]);
  }

  set(name: string, value: unknown, filename?: string): void {
    const at = this.#entries.findIndex(([other]) => other === `${name}`);
    this.delete(name);
    this.#entries.splice(at < 0 ? this.#entries.length : at, 0, [wellFormed(name), toValue(value, filename)]);
  }

  delete(name: string): void {
    this.#entries = this.#entries.filter(([other]) => other !== `${name}`);
  }

  get(name: string): Value | null {
    return this.getAll(name)[0] ?? null;
  }

  getAll(name: string): Value[] {
    return this.#entries.filter(([other]) => other === `${name}`).map(([, value]) => value);
  }

  has(name: string): boolean {
    return this.getAll(name).length > 0;
  }

  *[PAIRS](): IterableIterator<[string, Value]> {
    for (const [name, value] of this.#entries) yield [name, value];
  }

  get [Symbol.toStringTag](): string {
    return "FormData";
  }
}

function toValue(value: unknown, filename?: string): Value {
  if (!(value instanceof Blob)) {
    if (filename !== undefined) throw new TypeError("only a Blob or a File can have a file name");
    return wellFormed(value);
  }
  if (value instanceof File && filename === undefined) return value;
  return new File([value], filename ?? "blob", value);
}

/** The boundary is a hash of the parts: none can contain it, and the same form is the same request to a replay. */
export function toMultipart(form: FormData): [body: Uint8Array, contentType: string] {
  const withCrLf = (text: string) => text.replace(/\r\n|\r|\n/g, "\r\n");
  const quoted = (name: string) => `"${name.replace(/["\r\n]/g, encodeURIComponent)}"`;
  const parts = [...form].map(([name, value]) => {
    const head = `Content-Disposition: form-data; name=${quoted(withCrLf(name))}`;
    if (typeof value === "string") return fromText(`${head}\r\n\r\n${withCrLf(value)}`);
    const type = value.type || "application/octet-stream";
    return concat([
      fromText(`${head}; filename=${quoted(value.name)}\r\nContent-Type: ${type}\r\n\r\n`),
      bytesOfBlob(value),
    ]);
  });
  const boundary = toText(hashOf("sha256", concat(parts.map((part) => hashOf("sha256", part)))), "hex");
  const pieces = parts.flatMap((part) => [fromText(`--${boundary}\r\n`), part, fromText("\r\n")]);
  return [concat([...pieces, fromText(`--${boundary}--\r\n`)]), `multipart/form-data; boundary=${boundary}`];
}

export function fromMultipart(body: Uint8Array, boundary: string): FormData {
  const form = new FormData();
  // As Latin-1, each byte is one character.
  for (const part of `\r\n${toText(body, "latin1")}`.split(`\r\n--${boundary}`).slice(1, -1)) {
    const end = part.indexOf("\r\n\r\n");
    const [head, content] = [toText(fromText(part.slice(0, end), "latin1")), fromText(part.slice(end + 4), "latin1")];
    const [name, filename] = [/;\s*name="([^"]*)"/i, /;\s*filename="([^"]*)"/i].map((parameter) =>
      parameter.exec(head)?.[1].replace(/%(22|0A|0D)/g, decodeURIComponent),
    );
    if (end < 0 || name === undefined) throw new TypeError("the body is not a valid multipart form");
    const type = /^content-type:\s*(.*)$/im.exec(head)?.[1] ?? "text/plain";
    form.append(name, filename === undefined ? toText(content) : new File([content], filename, { type }));
  }
  return form;
}
