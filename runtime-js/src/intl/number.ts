// `Intl.NumberFormat`, `Intl.PluralRules`, and `toLocaleString` of numbers.

import { apply, applyInParts, integer, numberText, type Part, readOptions, specOf, text, texts } from "./ops";
import { callable, Service, specFor, tag, unsupported } from "./service";

const ROUNDING = {
  ...texts("localeMatcher roundingMode roundingPriority trailingZeroDisplay"),
  minimumIntegerDigits: integer,
  minimumFractionDigits: integer,
  maximumFractionDigits: integer,
  minimumSignificantDigits: integer,
  maximumSignificantDigits: integer,
  roundingIncrement: integer,
};

const READERS = {
  ...texts("numberingSystem style currency currencyDisplay currencySign unit unitDisplay"),
  ...texts("notation compactDisplay signDisplay"),
  ...ROUNDING,
  useGrouping(value: unknown): string | undefined {
    if (value === "true" || value === "false") return undefined;
    if (value === true) return "always";
    return value ? text(value) : "";
  },
};

const DECIMAL = /^\s*(?:\+|(-))?(?=\.?\d)(\d*)(?:\.(\d*))?(e[+-]?\d+)?\s*$/i;

export const NumberFormat = callable(
  class NumberFormat extends Service {
    #format?: (value?: unknown) => string;

    constructor(locales?: unknown, options?: unknown) {
      super("NumberFormat", locales, readOptions(options, READERS));
    }

    get format(): (value?: unknown) => string {
      this.#format ??= (value) => apply(specFor(this), exact(value));
      return this.#format;
    }

    formatToParts(value?: unknown): Part[] {
      return applyInParts(specFor(this), exact(value));
    }

    formatRange(): never {
      return unsupported("a range of numbers");
    }

    formatRangeToParts(): never {
      return unsupported("a range of numbers");
    }
  },
);

export class PluralRules extends Service {
  constructor(locales?: unknown, given?: unknown) {
    const options = readOptions(given, { ...ROUNDING, ...texts("type notation") });
    if ((options.notation ?? "standard") !== "standard") unsupported("the option notation of PluralRules");
    super("PluralRules", locales, options);
  }

  select(value: unknown): string {
    return apply(specFor(this), [numberText(Number(value)), null]);
  }

  selectRange(start: unknown, end: unknown): string {
    if (start === undefined || end === undefined) throw new TypeError("a range needs a start and an end");
    const ends = [Number(start), Number(end)];
    if (ends.some(Number.isNaN)) throw new RangeError("a range cannot start or end with NaN");
    return apply(specFor(this), ends.map(numberText));
  }
}
tag(PluralRules);

export { formatNumber as toLocaleString };

function formatNumber(this: number | bigint, locales: unknown, options: unknown): string {
  return apply(specOf("NumberFormat", locales, readOptions(options, READERS)), exact(this.valueOf()));
}

/** A BigInt or a decimal string keeps all its digits. */
function exact(value: unknown): string {
  if (typeof value === "bigint") return `${value}`;
  const found = typeof value === "string" && DECIMAL.exec(value);
  if (!found) return numberText(Number(value));
  const [, sign = "", whole, fraction, exponent = ""] = found;
  return `${sign}${whole || 0}.${fraction || 0}${exponent}`;
}
