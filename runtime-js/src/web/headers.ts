import { wellFormed } from "./ops";
import { PAIRS, type Pair, Pairs, type PairsInit, toPairs } from "./pairs";

export class Headers extends Pairs {
  #values = new Map<string, string[]>();

  constructor(init?: PairsInit | null) {
    super();
    for (const [name, value] of toPairs(init ?? [])) this.append(name as string, value as string);
  }

  get(name: string): string | null {
    return this.#values.get(headerName(name))?.join(", ") ?? null;
  }

  getSetCookie(): string[] {
    return [...(this.#values.get("set-cookie") ?? [])];
  }

  has(name: string): boolean {
    return this.#values.has(headerName(name));
  }

  set(name: string, value: string): void {
    this.#values.set(headerName(name), [headerValue(name, value)]);
  }

  append(name: string, value: string): void {
    const key = headerName(name);
    this.#values.set(key, [...(this.#values.get(key) ?? []), headerValue(name, value)]);
  }

  delete(name: string): void {
    this.#values.delete(headerName(name));
  }

  *[PAIRS](): IterableIterator<Pair> {
    for (const [name, values] of [...this.#values].sort(([a], [b]) => (a < b ? -1 : 1))) {
      // A cookie may hold a comma, so cookies are never joined.
      for (const value of name === "set-cookie" ? values : [values.join(", ")]) yield [name, value];
    }
  }

  get [Symbol.toStringTag](): string {
    return "Headers";
  }
}

function headerName(name: string): string {
  if (!/^[\w!#$%&'*+.^`|~-]+$/.test(name)) throw new TypeError(`invalid header name ${JSON.stringify(name)}`);
  return `${name}`.toLowerCase();
}

function headerValue(name: string, value: string): string {
  const trimmed = wellFormed(value).trim();
  if (/[\0\r\n]/.test(trimmed)) throw new TypeError(`the value of the header "${name}" has a line break or a NUL`);
  return trimmed;
}
