// `Intl.Collator` and `localeCompare`.

import { compare, readOptions, specOf, text, texts } from "./ops";
import { callable, Service, specFor } from "./service";

const READERS = {
  ...texts("localeMatcher usage collation caseFirst sensitivity"),
  numeric: Boolean,
  ignorePunctuation: Boolean,
};

export const Collator = callable(
  class Collator extends Service {
    #compare?: (left: unknown, right: unknown) => number;

    constructor(locales?: unknown, options?: unknown) {
      super("Collator", locales, readOptions(options, READERS));
    }

    get compare(): (left: unknown, right: unknown) => number {
      const spec = specFor(this);
      this.#compare ??= (left, right) => compare(spec, text(left), text(right));
      return this.#compare;
    }
  },
);

export function localeCompare(this: unknown, other: unknown, locales: unknown, options: unknown): number {
  if (this === undefined || this === null) throw new TypeError(`localeCompare was called on ${this}`);
  return compare(specOf("Collator", locales, readOptions(options, READERS)), text(this), text(other));
}
