// `Intl.ListFormat`, and `toLocaleString` of arrays.

import { expectString } from "../errors";
import { apply, applyInParts, type Part, readOptions, text, texts } from "./ops";
import { Service, specFor, tag } from "./service";

const READERS = texts("localeMatcher type style");

export class ListFormat extends Service {
  constructor(locales?: unknown, options?: unknown) {
    super("ListFormat", locales, readOptions(options, READERS));
  }

  format(items: Iterable<unknown> = []): string {
    return apply(specFor(this), strings(items));
  }

  formatToParts(items: Iterable<unknown> = []): Part[] {
    return applyInParts(specFor(this), strings(items));
  }
}
tag(ListFormat);

type Item = { toLocaleString(locales: unknown, options: unknown): string } | null | undefined;

export { joinItems as toLocaleString };

function joinItems(this: ArrayLike<Item>, locales: unknown, options: unknown): string {
  return Array.from(this, (item) => item?.toLocaleString(locales, options)).join();
}

function strings(items: Iterable<unknown>): string[] {
  return [...items].map((item) => text(expectString(item, "an item of a list")));
}
