// The `Intl` object. Each module is loaded when one of its members is first read.

import { load } from "../boot";

const MEMBERS: Record<string, string[]> = {
  collator: ["Collator"],
  date: ["DateTimeFormat"],
  duration: ["DurationFormat"],
  list: ["ListFormat"],
  locale: ["Locale", "getCanonicalLocales", "supportedValuesOf"],
  number: ["NumberFormat", "PluralRules"],
  segmenter: ["Segmenter"],
  words: ["DisplayNames", "RelativeTimeFormat"],
};

const members: object = Object.defineProperty({}, Symbol.toStringTag, { value: "Intl", configurable: true });

for (const [module, names] of Object.entries(MEMBERS)) {
  for (const name of names) {
    Object.defineProperty(members, name, {
      get: () => load<Record<string, unknown>>(`intl/${module}`)[name],
      set: (value) => Object.defineProperty(members, name, { value, writable: true, configurable: true }),
      configurable: true,
    });
  }
}

export { members as Intl };
