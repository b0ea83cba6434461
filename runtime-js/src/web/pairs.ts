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

/** The ways to iterate that `Headers` and `URLSearchParams` share. */
export abstract class Pairs {
  abstract entries(): IterableIterator<Pair>;

  *keys(): IterableIterator<string> {
    for (const [name] of this) yield name;
  }

  *values(): IterableIterator<string> {
    for (const [, value] of this) yield value;
  }

  forEach(visit: (value: string, name: string, pairs: this) => void, self?: unknown): void {
    for (const [name, value] of this) visit.call(self, value, name, this);
  }

  [Symbol.iterator](): IterableIterator<Pair> {
    return this.entries();
  }
}
