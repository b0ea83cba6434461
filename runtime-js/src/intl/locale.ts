// `Intl.Locale`, the functions of `Intl`, and a string's case by locale.

import { ask, localeList, type Options, readOptions, resolve, specOf, tags, text, texts } from "./ops";
import { tag, unsupported } from "./service";

interface Description {
  tag: string;
  baseName: string;
  language: string;
  script: string | null;
  region: string | null;
  variants: string | null;
  keywords: Record<string, string | undefined>;
}

/** The `-u-` key of each option that has one. */
const KEYS: Record<string, string> = {
  calendar: "ca",
  caseFirst: "kf",
  collation: "co",
  firstDayOfWeek: "fw",
  hourCycle: "hc",
  numberingSystem: "nu",
  numeric: "kn",
};
const DAYS = ["sun", "mon", "tue", "wed", "thu", "fri", "sat", "sun"];

const READERS = {
  ...texts("language script region calendar collation numberingSystem"),
  caseFirst: oneOf("caseFirst", ["upper", "lower", "false"]),
  hourCycle: oneOf("hourCycle", ["h11", "h12", "h23", "h24"]),
  firstDayOfWeek: (day: unknown) => (/^[0-7]$/.test(text(day)) ? DAYS[Number(day)] : text(day)),
  numeric: (value: unknown) => `${Boolean(value)}`,
  variants: () => unsupported("the option variants of Locale"),
};

export class Locale {
  readonly #own: Description;

  constructor(locale: unknown, options?: unknown) {
    const [given] = localeList([locale]);
    const changes = Object.entries(readOptions(options, READERS)).map(([name, value]) => [KEYS[name] ?? name, value]);
    this.#own = ask("describe", [given, Object.fromEntries(changes)]);
    tags.set(this, this.#own.tag);
  }

  static {
    const getter = (name: string, read: (own: Description, locale: Locale) => unknown) =>
      Object.defineProperty(Locale.prototype, name, {
        get(this: Locale) {
          return read(this.#own, this) ?? undefined;
        },
        configurable: true,
      });
    for (const name of ["baseName", "language", "script", "region", "variants"] as const) {
      getter(name, (own) => own[name]);
    }
    for (const [name, key] of Object.entries(KEYS)) getter(name, (own) => own.keywords[key]);
    getter("numeric", (own) => own.keywords.kn === "");
    // The earlier form of these methods, which Node has.
    getter("weekInfo", (_, locale) => locale.getWeekInfo());
    getter("textInfo", (_, locale) => locale.getTextInfo());
  }

  maximize(): Locale {
    return new Locale(ask("maximize", this.#own.tag));
  }

  minimize(): Locale {
    return new Locale(ask("minimize", this.#own.tag));
  }

  getWeekInfo(): Options {
    return ask("week", this.#own.tag);
  }

  getTextInfo(): Options {
    return ask("direction", this.#own.tag);
  }

  getHourCycles(): unknown[] {
    return [resolve(specOf("DateTimeFormat", this, { calendar: "gregory", hour: "numeric" })).hourCycle];
  }

  getNumberingSystems(): unknown[] {
    return [resolve(specOf("NumberFormat", this, {})).numberingSystem];
  }

  toString(): string {
    return this.#own.tag;
  }
}
tag(Locale);

export function getCanonicalLocales(locales: unknown): string[] {
  return [...new Set(ask<string[]>("canonical", localeList(locales)))];
}

export function supportedValuesOf(key: unknown): string[] {
  return ask("values", text(key));
}

export function toLocaleLowerCase(this: string, locales: unknown): string {
  return ask("lowerCase", [localeList(locales)[0] ?? "en-US", text(this.toString())]);
}

export function toLocaleUpperCase(this: string, locales: unknown): string {
  return ask("upperCase", [localeList(locales)[0] ?? "en-US", text(this.toString())]);
}

function oneOf(name: string, known: string[]): (value: unknown) => string {
  return (value) => {
    if (!known.includes(text(value))) throw new RangeError(`invalid option ${name}: expected ${known.join(", ")}`);
    return text(value);
  };
}
