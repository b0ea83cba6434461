// `Intl.Segmenter`.

import { apply, readOptions, text, texts } from "./ops";
import { Service, specFor, tag } from "./service";

interface Segment {
  segment: string;
  index: number;
  input: string;
  isWordLike?: boolean;
}

const READERS = texts("localeMatcher granularity");

export class Segmenter extends Service {
  readonly #findsWords: boolean;

  constructor(locales?: unknown, given?: unknown) {
    const options = readOptions(given, READERS);
    super("Segmenter", locales, options);
    this.#findsWords = options.granularity === "word";
  }

  segment(value: unknown): Iterable<Segment> & { containing(index?: unknown): Segment | undefined } {
    const input = `${value}`;
    // The end of a word is negative.
    const ends = apply<number[]>(specFor(this), text(input));
    const at = (place: number): Segment => {
      const index = Math.abs(ends[place - 1] ?? 0);
      const segment = { segment: input.slice(index, Math.abs(ends[place])), index, input };
      return this.#findsWords ? { ...segment, isWordLike: ends[place] < 0 } : segment;
    };
    return {
      *[Symbol.iterator]() {
        for (let place = 0; place < ends.length; place++) yield at(place);
      },
      containing(given) {
        const index = Math.trunc(Number(given)) || 0;
        return index < 0 || index >= input.length ? undefined : at(ends.findIndex((end) => Math.abs(end) > index));
      },
    };
  }
}
tag(Segmenter);
