// `Intl.RelativeTimeFormat` and `Intl.DisplayNames`.

import { apply, applyInParts, numberText, type Part, readOptions, text, texts } from "./ops";
import { Service, specFor, tag } from "./service";

const RELATIVE = texts("localeMatcher numberingSystem style numeric");
const NAMES = texts("localeMatcher style type fallback languageDisplay");

export class RelativeTimeFormat extends Service {
  constructor(locales?: unknown, options?: unknown) {
    super("RelativeTimeFormat", locales, readOptions(options, RELATIVE));
  }

  format(value: unknown, unit: unknown): string {
    return apply(specFor(this), [numberText(Number(value)), singular(unit)]);
  }

  formatToParts(value: unknown, units: unknown): Part[] {
    const unit = singular(units);
    const parts = applyInParts(specFor(this), [numberText(Number(value)), unit]);
    return parts.map((part) => (part.type === "literal" ? part : { ...part, unit }));
  }
}
tag(RelativeTimeFormat);

export class DisplayNames extends Service {
  constructor(locales?: unknown, options?: unknown) {
    super("DisplayNames", locales, readOptions(options, NAMES));
  }

  of(code: unknown): string | undefined {
    return apply<string | null>(specFor(this), text(code)) ?? undefined;
  }
}
tag(DisplayNames);

function singular(unit: unknown): string {
  return text(unit).replace(/s$/, "");
}
