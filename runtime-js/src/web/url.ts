import { ops } from "../host";
import { wellFormed } from "./ops";
import { PAIRS, type Pair, Pairs, type PairsInit, toPairs } from "./pairs";

const SETTABLE = [
  "protocol",
  "username",
  "password",
  "host",
  "hostname",
  "port",
  "pathname",
  "search",
  "hash",
] as const;

type Settable = (typeof SETTABLE)[number];
type Parts = Record<Settable | "href" | "origin", string>;

/** How a URL and its `searchParams` keep each other up to date, out of sight of their users. */
let attach: (params: URLSearchParams, query: string, onChange: (query: string) => void) => void;

export class URLSearchParams extends Pairs {
  #pairs: Pair[];
  #onChange: ((query: string) => void) | undefined;

  static {
    attach = (params, query, onChange) => {
      params.#pairs = parseQuery(query);
      params.#onChange = onChange;
    };
  }

  constructor(init?: string | PairsInit | null) {
    super();
    this.#pairs =
      typeof init === "object" && init !== null
        ? toPairs(init).map(([name, value]) => [wellFormed(name), wellFormed(value)])
        : parseQuery(wellFormed(init ?? ""));
  }

  get size(): number {
    return this.#pairs.length;
  }

  get(name: string): string | null {
    return this.#pairs.find(matching(name))?.[1] ?? null;
  }

  getAll(name: string): string[] {
    return this.#pairs.filter(matching(name)).map(([, value]) => value);
  }

  has(name: string, value?: string): boolean {
    return this.#pairs.some(matching(name, value));
  }

  append(name: string, value: string): void {
    this.#pairs.push([wellFormed(name), wellFormed(value)]);
    this.#changed();
  }

  set(name: string, value: string): void {
    const matches = matching(name);
    const first = this.#pairs.findIndex(matches);
    this.#pairs = this.#pairs.filter((pair) => !matches(pair));
    this.#pairs.splice(first === -1 ? this.size : first, 0, [wellFormed(name), wellFormed(value)]);
    this.#changed();
  }

  delete(name: string, value?: string): void {
    const matches = matching(name, value);
    this.#pairs = this.#pairs.filter((pair) => !matches(pair));
    this.#changed();
  }

  sort(): void {
    this.#pairs.sort(([a], [b]) => Number(a > b) - Number(a < b));
    this.#changed();
  }

  *[PAIRS](): IterableIterator<Pair> {
    for (let index = 0; index < this.size; index++) yield [...this.#pairs[index]];
  }

  override toString(): string {
    return this.#pairs.map(([name, value]) => `${ops.op_form_encode(name)}=${ops.op_form_encode(value)}`).join("&");
  }

  get [Symbol.toStringTag](): string {
    return "URLSearchParams";
  }

  #changed(): void {
    this.#onChange?.(this.toString());
  }
}

function parseQuery(query: string): Pair[] {
  return JSON.parse(ops.op_form_parse(query.startsWith("?") ? query.slice(1) : query));
}

function matching(name: string, value?: string): (pair: Pair) => boolean {
  const wanted = wellFormed(name);
  return (pair) => pair[0] === wanted && (value === undefined || pair[1] === wellFormed(value));
}

function parse(url: string | URL, base?: string | URL): Parts | null {
  return JSON.parse(ops.op_url_parse(wellFormed(url), base === undefined ? null : wellFormed(base)) ?? "null");
}

function parseOrThrow(url: string | URL, base?: string | URL): Parts {
  const parts = parse(url, base);
  // The message leaves the text out, because a URL often holds a key.
  if (!parts) throw Object.assign(new TypeError("Invalid URL"), { code: "ERR_INVALID_URL", input: `${url}` });
  return parts;
}

export class URL {
  declare protocol: string;
  declare username: string;
  declare password: string;
  declare host: string;
  declare hostname: string;
  declare port: string;
  declare pathname: string;
  declare search: string;
  declare hash: string;
  #parts: Parts;
  #params: URLSearchParams | undefined;

  static {
    for (const part of SETTABLE) {
      Object.defineProperty(URL.prototype, part, {
        enumerable: true,
        get(this: URL) {
          return this.#parts[part];
        },
        set(this: URL, value: unknown) {
          this.#set(part, wellFormed(value));
          if (part === "search") this.#refreshParams();
        },
      });
    }
  }

  static canParse(url: string | URL, base?: string | URL): boolean {
    return parse(url, base) !== null;
  }

  static parse(url: string | URL, base?: string | URL): URL | null {
    return URL.canParse(url, base) ? new URL(url, base) : null;
  }

  constructor(url: string | URL, base?: string | URL) {
    this.#parts = parseOrThrow(url, base);
  }

  get href(): string {
    return this.#parts.href;
  }

  set href(url: string) {
    this.#parts = parseOrThrow(url);
    this.#refreshParams();
  }

  get origin(): string {
    return this.#parts.origin;
  }

  get searchParams(): URLSearchParams {
    if (!this.#params) {
      this.#params = new URLSearchParams();
      this.#refreshParams();
    }
    return this.#params;
  }

  toString(): string {
    return this.href;
  }

  toJSON(): string {
    return this.href;
  }

  get [Symbol.toStringTag](): string {
    return "URL";
  }

  #set(part: Settable, value: string): void {
    const parts = ops.op_url_set(this.href, part, value);
    if (parts !== null) this.#parts = JSON.parse(parts);
  }

  #refreshParams(): void {
    if (this.#params) attach(this.#params, this.search, (query) => this.#set("search", query));
  }
}
