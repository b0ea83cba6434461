// `Intl.DateTimeFormat`, and the locale methods of `Date`.

import { apply, applyInParts, integer, type Options, type Part, readOptions, specOf, texts } from "./ops";
import { callable, Service, specFor } from "./service";

const READERS = {
  ...texts("localeMatcher formatMatcher calendar numberingSystem hourCycle timeZone dateStyle timeStyle"),
  ...texts("weekday era year month day dayPeriod hour minute second timeZoneName"),
  hour12: Boolean,
  fractionalSecondDigits: integer,
};

const DATE = { year: "numeric", month: "numeric", day: "numeric" };
const TIME = { hour: "numeric", minute: "numeric", second: "numeric" };
const DATE_FIELDS = ["weekday", "year", "month", "day", "dateStyle"];
const TIME_FIELDS = ["dayPeriod", "hour", "minute", "second", "fractionalSecondDigits", "timeStyle"];
const ALL_FIELDS = [...DATE_FIELDS, ...TIME_FIELDS];
const LATEST = 8.64e15;

const { getTime } = Date.prototype;

export const DateTimeFormat = callable(
  class DateTimeFormat extends Service {
    #format?: (date?: unknown) => string;

    constructor(locales?: unknown, options?: unknown) {
      super("DateTimeFormat", locales, withDefaults(options, ALL_FIELDS, DATE));
    }

    get format(): (date?: unknown) => string {
      this.#format ??= (date = Date.now()) => apply(specFor(this), [timeOf(date), null]);
      return this.#format;
    }

    formatToParts(date: unknown = Date.now()): Part[] {
      return applyInParts(specFor(this), [timeOf(date), null]);
    }

    formatRange(start: unknown, end: unknown): string {
      return apply(specFor(this), rangeOf(start, end));
    }

    formatRangeToParts(start: unknown, end: unknown): Part[] {
      return applyInParts(specFor(this), rangeOf(start, end));
    }
  },
);

export { dateAndTime as toLocaleString };

function dateAndTime(this: Date, locales: unknown, options: unknown): string {
  return format(this, locales, withDefaults(options, ALL_FIELDS, { ...DATE, ...TIME }));
}

export function toLocaleDateString(this: Date, locales: unknown, given: unknown): string {
  const options = withDefaults(given, DATE_FIELDS, DATE);
  if (options.timeStyle) throw new TypeError("toLocaleDateString takes no timeStyle");
  return format(this, locales, options);
}

export function toLocaleTimeString(this: Date, locales: unknown, given: unknown): string {
  const options = withDefaults(given, TIME_FIELDS, TIME);
  if (options.dateStyle) throw new TypeError("toLocaleTimeString takes no dateStyle");
  return format(this, locales, options);
}

function format(date: Date, locales: unknown, options: Options): string {
  const time = getTime.call(date);
  return Number.isNaN(time) ? "Invalid Date" : apply(specOf("DateTimeFormat", locales, options), [time, null]);
}

function withDefaults(given: unknown, fields: string[], defaults: Options): Options {
  const options = readOptions(given, READERS);
  return fields.some((field) => field in options) ? options : Object.assign(options, defaults);
}

function timeOf(date: unknown): number {
  const time = Math.trunc(+(date as number));
  if (!(Math.abs(time) <= LATEST)) throw new RangeError("Invalid time value");
  return time;
}

function rangeOf(start: unknown, end: unknown): number[] {
  if (start === undefined || end === undefined) throw new TypeError("a range needs a start and an end");
  return [timeOf(start), timeOf(end)];
}
