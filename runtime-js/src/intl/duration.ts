// `Intl.DurationFormat`, as a list of units.

import { apply, type Options, readOptions, resolve, specOf, texts } from "./ops";
import { Service, tag, unsupported } from "./service";

const UNITS = "years months weeks days hours minutes seconds milliseconds microseconds nanoseconds".split(" ");
const REFUSED = [...UNITS, ...UNITS.map((unit) => `${unit}Display`), "fractionalDigits"];
const READERS = texts(["localeMatcher", "numberingSystem", "style", ...REFUSED].join(" "));

export class DurationFormat {
  static supportedLocalesOf = Service.supportedLocalesOf;

  readonly #options: Options;

  constructor(locales?: unknown, given?: unknown) {
    const { style = "short", ...options } = readOptions(given, READERS);
    for (const name of REFUSED) if (name in options) unsupported(`the option ${name} of DurationFormat`);
    if (style === "digital") unsupported('the style "digital" of DurationFormat');
    const { locale, numberingSystem } = resolve(specOf("RelativeTimeFormat", locales, { ...options, style }));
    this.#options = { locale, numberingSystem, style };
  }

  resolvedOptions(): Options {
    return { ...this.#options };
  }

  format(duration: Record<string, unknown>): string {
    const { locale, numberingSystem, style } = this.#options;
    const given = UNITS.filter((unit) => duration[unit] !== undefined);
    if (given.length === 0) throw new TypeError("a duration needs a unit, such as hours");
    const amounts = given.map((unit) => ({ unit: unit.slice(0, -1), amount: Number(duration[unit]) }));
    const shown = amounts.filter(({ amount }) => amount !== 0);
    if (shown.some(({ amount }) => !Number.isInteger(amount) || amount < 0 !== shown[0].amount < 0)) {
      throw new RangeError("a duration's units must be whole numbers of one sign");
    }
    const items = shown.map(({ unit, amount }, at) => {
      const spec = specOf("NumberFormat", locale, { numberingSystem, style: "unit", unit, unitDisplay: style });
      return apply(spec, `${at === 0 ? amount : Math.abs(amount)}`);
    });
    return apply(specOf("ListFormat", locale, { type: "unit", style }), items);
  }

  formatToParts(): never {
    return unsupported("formatToParts of DurationFormat");
  }
}
tag(DurationFormat);
