// Writes crates/intl/src/date/patterns.tsv from the CLDR data in the Node that runs it: `node scripts/intl-patterns.mjs`.
//
// ICU4X keeps date patterns by length (long, medium, short), and Intl asks for them by field. Outside American English
// the two differ: a short German date is 05.02.24, and one with a numeric day, month and year is 5.2.2024.
import { writeFileSync } from "node:fs";

const LOCALES =
  `ar bg ca cs da de el en-AU en-CA en-GB en-IE en-IN en-NZ en-SG en-ZA es es-419 es-AR es-CO es-MX es-US fi fr
  fr-CA fr-CH he hi hr hu id it ja ko nl no pl pt pt-PT ro ru sk sv tr uk vi zh zh-Hant`.split(/\s+/);

/** One in each month, on days of the week that vary, and with one digit in each field. */
const SAMPLES = Array.from({ length: 12 }, (_, month) => Date.UTC(2024, month, 5, 9, 7, 6));
const LETTERS = { year: "y", month: "M", day: "d", minute: "m", second: "s" };
const HOURS = { h11: "K", h12: "h", h23: "H", h24: "H" };
const numeric = "numeric";

const formatter = (locale, options) =>
  new Intl.DateTimeFormat(locale, { ...options, timeZone: "UTC", calendar: "gregory", numberingSystem: "latn" });

const names = (format, type) =>
  SAMPLES.map((time) => format.formatToParts(time).find((part) => part.type === type).value).join();

/** The field that gives these names: inside a date or alone, long or short. */
function nameField(locale, format, type, [inside, alone]) {
  const sentence = type === "month" ? { day: numeric } : { hour: numeric, minute: numeric };
  for (const [width, length] of Object.entries({ long: 4, short: 3 })) {
    const isSame = (rest) => names(formatter(locale, { ...rest, [type]: width }), type) === names(format, type);
    if (isSame(sentence)) return inside.repeat(length);
    if (isSame({})) return alone.repeat(length);
  }
  return (type === "month" && !format.resolvedOptions().day ? alone : inside).repeat(4);
}

function pattern(locale, options) {
  const format = formatter(locale, options);
  const field = ({ type, value }) => {
    if (type === "era") return "G";
    if (type === "dayPeriod") return "a";
    if (type === "weekday") return nameField(locale, format, type, "Ec");
    if (!/^\d+$/.test(value)) return nameField(locale, format, type, "ML");
    return (LETTERS[type] ?? HOURS[format.resolvedOptions().hourCycle]).repeat(value.length === 2 ? 2 : 1);
  };
  const parts = format.formatToParts(SAMPLES[1]);
  return parts.map((part) => (part.type === "literal" ? part.value : `{${field(part)}}`)).join("");
}

const byMonth = (rest) => ["long", "short", numeric].map((month) => ({ ...rest, month }));
const byWeekday = (rest) => ["short", "long"].flatMap((weekday) => byMonth({ ...rest, weekday }));
const byPrecision = (hourCycle) =>
  [{}, { minute: numeric }, { minute: numeric, second: numeric }].map((rest) => ({
    ...rest,
    hour: numeric,
    hourCycle,
  }));

const ROWS = {
  styles: ["full", "long", "medium", "short"].map((dateStyle) => ({ dateStyle })),
  ym0: byMonth({ year: numeric }),
  m0d: byMonth({ day: numeric }),
  ym0d: byMonth({ year: numeric, day: numeric }),
  m0de: byWeekday({ day: numeric }),
  ym0de: byWeekday({ year: numeric, day: numeric }),
  j: byPrecision(undefined),
  h: byPrecision("h12"),
  h0: byPrecision("h23"),
};

const lines = LOCALES.flatMap((locale) =>
  Object.entries(ROWS).map(([key, all]) => [`${locale}/${key}:`, ...all.map((one) => pattern(locale, one))].join("\t")),
);
const heading = `# Written by scripts/intl-patterns.mjs, from CLDR ${process.versions.cldr}.`;
writeFileSync(new URL("../crates/intl/src/date/patterns.tsv", import.meta.url), `${[heading, ...lines].join("\n")}\n`);
