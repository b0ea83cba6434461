// What all of Intl's formatters have in common.

import { ask, localeList, type Options, resolve, specOf } from "./ops";

/** The spec of a formatter, which is all its state. */
export let specFor: (formatter: Service) => string;

export class Service {
  readonly #spec: string;

  constructor(kind: string, locales: unknown, options: Options) {
    this.#spec = specOf(kind, locales, options);
    // Bad options are reported here, not at first use.
    resolve(this.#spec);
  }

  static {
    specFor = (formatter) => formatter.#spec;
  }

  static supportedLocalesOf(locales: unknown): string[] {
    return [...new Set(ask<string[]>("supported", localeList(locales)))];
  }

  resolvedOptions(): Options {
    return Object.fromEntries(Object.entries(resolve(this.#spec)).filter(([, value]) => value !== null));
  }
}

type Constructor = new (locales?: unknown, options?: unknown) => object;

export function tag(type: { name: string; prototype: object }): void {
  Object.defineProperty(type.prototype, Symbol.toStringTag, { value: `Intl.${type.name}`, configurable: true });
}

/** The three oldest constructors may be called without `new`. */
export function callable<T extends Constructor>(type: T): T {
  tag(type);
  const proxy = new Proxy(type, { apply: (_type, _this, [locales, options]) => new type(locales, options) });
  type.prototype.constructor = proxy;
  return proxy;
}

export function unsupported(what: string): never {
  throw new RangeError(`${what} is not supported by yao-agent's Intl`);
}
