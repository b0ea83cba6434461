export type Pair = [name: string, value: string];

export type PairsInit = Iterable<readonly unknown[]> | Record<string, unknown>;

/** The pairs of a list of pairs or of an object, as `Headers` and `URLSearchParams` take them. */
export function toPairs(init: PairsInit): (readonly unknown[])[] {
  const pairs = Symbol.iterator in init ? [...init] : Object.entries(init);
  if (pairs.some((pair) => !Array.isArray(pair) || pair.length !== 2)) {
    throw new TypeError("each entry must be a [name, value] pair");
  }
  return pairs;
}

/** The method that the others iterate by. It is hidden, since a package's subclass may define any of them by another. */
export const PAIRS = Symbol("pairs");

/** The ways to iterate that `Headers`, `URLSearchParams` and `FormData` share. */
export abstract class Pairs<Value = string> {
  abstract [PAIRS](): IterableIterator<[string, Value]>;

  entries(): IterableIterator<[string, Value]> {
    return this[PAIRS]();
  }

  *keys(): IterableIterator<string> {
    for (const [name] of this[PAIRS]()) yield name;
  }

  *values(): IterableIterator<Value> {
    for (const [, value] of this[PAIRS]()) yield value;
  }

  forEach(visit: (value: Value, name: string, pairs: this) => void, self?: unknown): void {
    for (const [name, value] of this[PAIRS]()) visit.call(self, value, name, this);
  }

  [Symbol.iterator](): IterableIterator<[string, Value]> {
    return this[PAIRS]();
  }
}
