// Expected values are written down, since each Node has its own version of the locale data.
import { describe, expect, test } from "vitest";
import { assistant, evaluate, evaluator, scratch, serve, serveShared } from "./support";

const app = serveShared(evaluator("eval", { package: { limits: { cpu_ms: 60_000 } } }));

/** Monday, 5 February 2024, at 09:07:06.789 in New York. */
const WINTER = "1707142026789";
const SUMMER = "Date.UTC(2024, 6, 1, 20)";
const DAY = 86_400_000;

const gives = (cases: [expression: string, expected: unknown][]) =>
  test.each(cases)("%s", async (expression, expected) => expect(await evaluate(app, expression)).toEqual(expected));

const dates = (locale: string, options: object) =>
  `new Intl.DateTimeFormat("${locale}", ${JSON.stringify({ timeZone: "America/New_York", ...options })})`;
const date = (locale: string, options: object = {}, time = WINTER) => `${dates(locale, options)}.format(${time})`;
const number = (locale: string, options: object, value: string | number) =>
  `new Intl.NumberFormat("${locale}", ${JSON.stringify(options)}).format(${value})`;
const money = (currency: string, rest: object = {}) => ({ style: "currency", currency, ...rest });
const parts = (call: string) => `${call}.map((part) => Object.values(part).join(":"))`;

describe("dates", () => {
  const clock = { hour: "2-digit", minute: "2-digit" };
  gives([
    [date("en-US"), "2/5/2024"],
    [date("en-GB"), "05/02/2024"],
    [date("de-DE"), "5.2.2024"],
    [date("ja-JP"), "2024/2/5"],
    [date("th-TH"), "5/2/2567"],
    [date("ar-EG", { day: "numeric" }), "٥"],
    [date("en-US", { dateStyle: "full", timeStyle: "long" }), "Monday, February 5, 2024 at 9:07:06 AM EST"],
    [date("fr", { dateStyle: "long", timeStyle: "short" }), "5 février 2024 à 09:07"],
    [date("de", { dateStyle: "short" }), "05.02.24"],
    [date("de", { weekday: "short", day: "numeric", month: "short" }), "Mo., 5. Feb."],
    [date("ru", { month: "long" }), "февраль"],
    [date("ru", { month: "long", day: "numeric" }), "5 февраля"],
    [date("en", { weekday: "long", hour: "numeric" }), "Monday 9 AM"],
    [date("en-GB", { hour: "numeric", minute: "2-digit", hour12: true }), "9:07 am"],
    [date("en", { minute: "2-digit", second: "2-digit", fractionalSecondDigits: 2 }), "07:06.78"],
    [date("en", { year: "numeric", era: "short" }, "-7e13"), "250 BC"],
    [date("en", { calendar: "hebrew", dateStyle: "long" }), "26 Shevat 5784"],
    [date("en", { ...clock, timeZone: "UTC", hour12: false }, "0"), "00:00"],
    [date("en", { ...clock, timeZone: "UTC", hourCycle: "h24" }, "0"), "24:00"],
    [date("en-u-hc-h11", { ...clock, timeZone: "UTC" }, "0"), "00:00 AM"],
    [date("en-GB", { ...clock, timeZone: "europe/berlin" }, SUMMER), "22:00"],
    [date("en-GB", { ...clock, timeZone: "+0545" }, SUMMER), "01:45"],
    [date("en-GB", { ...clock, timeZone: "Europe/Paris" }, "8.64e15"), "02:00"],
    [date("en", { hour: "numeric", timeZoneName: "long" }, SUMMER), "4 PM Eastern Daylight Time"],
    [date("en", { hour: "numeric", timeZoneName: "shortGeneric" }), "9 AM ET"],
    [date("en", { hour: "numeric", timeZoneName: "longOffset" }), "9 AM GMT-05:00"],
    [date("en", { hour: "numeric", timeZoneName: "short", timeZone: "Europe/London" }), "2 PM GMT"],
    [
      parts(`${dates("en", { ...clock, second: "2-digit", fractionalSecondDigits: 1 })}.formatToParts(${WINTER})`),
      "hour:09|literal::|minute:07|literal::|second:06|literal:.|fractionalSecond:7|literal: |dayPeriod:AM".split("|"),
    ],
    [
      `[1, 30, 366].map((days) => ${dates("en", { month: "short", day: "numeric" })}.formatRange(${WINTER}, ${WINTER} + days * ${DAY}).replace(/\\s/g, " "))`,
      ["Feb 5 – 6", "Feb 5 – Mar 6", "Feb 5, 2024 – Feb 5, 2025"],
    ],
    [
      parts(`${dates("de", { month: "long", day: "numeric" })}.formatRangeToParts(${WINTER}, ${WINTER} + ${DAY})`),
      ["day:5:startRange", "literal:.–:shared", "day:6:endRange", "literal:. :shared", "month:Februar:shared"],
    ],
    [
      `${dates("en-GB-u-co-emoji", { hour: "numeric", timeZone: "asia/kolkata" })}.resolvedOptions()`,
      {
        locale: "en-GB",
        calendar: "gregory",
        numberingSystem: "latn",
        timeZone: "Asia/Kolkata",
        hourCycle: "h23",
        hour12: false,
        hour: "2-digit",
      },
    ],
    [
      `["toLocaleString", "toLocaleDateString", "toLocaleTimeString"].map((name) => new Date(0)[name](undefined, { timeZone: "UTC" }))`,
      ["1/1/1970, 12:00:00 AM", "1/1/1970", "12:00:00 AM"],
    ],
    ["new Date(NaN).toLocaleString()", "Invalid Date"],
  ]);

  test("the default zone is that of Date", async () => {
    const tokyo = await serve(evaluator(), { env: { TZ: "JST-9" } });
    expect(await evaluate(tokyo, `[new Date(0).getHours(), new Date(0).toLocaleTimeString("en-GB")]`)).toEqual([
      9,
      "09:00:00",
    ]);
  });

  test("a replay formats the time that was recorded", async () => {
    const hooks = `export function Next() {
      return { data: new Intl.DateTimeFormat("en", { minute: "numeric", second: "numeric", fractionalSecondDigits: 3 }).format() };
    }`;
    const folder = await scratch(assistant("clock", { hooks }));
    const run = JSON.parse((await folder.cli(["run", "clock", "When?", "--record", "--json"])).stdout);
    expect(run.next).toMatch(/^\d\d:\d\d\.\d{3}$/);
    expect(JSON.parse((await folder.cli(["replay", run.request_id, "--json"])).stdout).next).toBe(run.next);
  });
});

describe("numbers", () => {
  gives([
    ["[(1234.5678).toLocaleString(), (1234567).toLocaleString('en-IN')]", ["1,234.568", "12,34,567"]],
    ["[(10n ** 20n + 1n).toLocaleString('de'), (-0).toLocaleString()]", ["100.000.000.000.000.000.001", "-0"]],
    ["[[1e3, null, 'x'].toLocaleString('de'), new Uint16Array([2e3]).toLocaleString('de')]", ["1.000,,x", "2.000"]],
    ["[1e3, NaN, -Infinity].map(Intl.NumberFormat('de').format)", ["1.000", "NaN", "-∞"]],
    [number("en", { maximumFractionDigits: 20 }, "'0.12345678901234567890123'"), "0.1234567890123456789"],
    [number("en", { style: "percent", minimumFractionDigits: 1 }, 0.256), "25.6%"],
    [number("tr", { style: "percent" }, -0.25), "-%25"],
    [number("en", money("usd"), 1.005), "$1.01"],
    [number("en", money("JPY"), 1234.5), "¥1,235"],
    [number("en", money("KWD"), 1), "KWD\u00a01.000"],
    [number("de", money("EUR"), -1234.5), "-1.234,50\u00a0€"],
    [number("nl", money("EUR", { signDisplay: "always" }), 1), "€\u00a0+1,00"],
    [number("en", money("USD", { currencySign: "accounting" }), -5), "($5.00)"],
    [number("en", money("CAD", { currencyDisplay: "narrowSymbol" }), 5), "$5.00"],
    [number("fr", money("USD", { currencyDisplay: "name" }), 2), "2,00 dollars des États-Unis"],
    [number("en", money("CHF", { roundingIncrement: 5 }), 1.03), "CHF\u00a01.05"],
    [number("en", money("USD", { trailingZeroDisplay: "stripIfInteger" }), 5), "$5"],
    [number("en", { maximumFractionDigits: 0, roundingMode: "halfEven" }, 2.5), "2"],
    [number("en", { maximumSignificantDigits: 2, minimumIntegerDigits: 4, useGrouping: false }, 123), "0120"],
    [number("en", { signDisplay: "exceptZero" }, -0.0001), "0"],
    [`[${number("es", {}, 1234)}, ${number("es", { useGrouping: true }, 1234)}]`, ["1234", "1.234"]],
    [
      "[999, 1250, 123456, 999999].map(new Intl.NumberFormat('en', { notation: 'compact' }).format)",
      ["999", "1.3K", "123K", "1M"],
    ],
    [number("de", { notation: "compact", compactDisplay: "long" }, 2e6), "2 Millionen"],
    [number("ja", { notation: "compact" }, 12345), "1.2万"],
    [number("en", { notation: "engineering" }, 0.01234), "12.34E-3"],
    [number("ru", { style: "unit", unit: "day", unitDisplay: "long" }, 22), "22 дня"],
    [number("en", { style: "unit", unit: "megabyte-per-second" }, 5), "5 MB/s"],
    [number("en", { style: "unit", unit: "kilometer-per-hour", unitDisplay: "long" }, 1), "1 kilometer per hour"],
    [
      parts(`new Intl.NumberFormat("en", { style: "currency", currency: "USD" }).formatToParts(-1234.5)`),
      ["minusSign:-", "currency:$", "integer:1", "group:,", "integer:234", "decimal:.", "fraction:50"],
    ],
  ]);
});

describe("words", () => {
  const sorted = (words: string, compare: string) => `"${words}".split(" ").sort(${compare}).join(" ")`;
  const segments = (granularity: string, text: string) =>
    `[...new Intl.Segmenter("en", { granularity: "${granularity}" }).segment("${text}")].filter((one) => one.isWordLike ?? true).map((one) => one.segment)`;
  gives([
    ["[1, 2, 5, 1.5].map((n) => new Intl.PluralRules('pl').select(n))", ["one", "few", "many", "other"]],
    ["[1, 22, 13].map((n) => new Intl.PluralRules('en', { type: 'ordinal' }).select(n))", ["one", "two", "other"]],
    ["new Intl.PluralRules('en', { minimumFractionDigits: 1 }).select(1)", "other"],
    [sorted("z ä a", "new Intl.Collator('de').compare"), "a ä z"],
    [sorted("z ä a", "(a, b) => a.localeCompare(b, 'sv')"), "a z ä"],
    [sorted("z Ä a", "(a, b) => a.localeCompare(b)"), "a Ä z"],
    [sorted("a10 a2", "Intl.Collator('en', { numeric: true }).compare"), "a2 a10"],
    ["['base', 'accent'].map((sensitivity) => 'a'.localeCompare('Á', 'en', { sensitivity }))", [0, -1]],
    ["['I'.toLocaleLowerCase('tr'), 'i'.toLocaleUpperCase('tr'), 'I'.toLocaleLowerCase()]", ["ı", "İ", "i"]],
    ["new Intl.ListFormat('en', { type: 'disjunction' }).format(new Set('abc'))", "a, b, or c"],
    ["new Intl.ListFormat('es').format(['Pedro', 'Isabel'])", "Pedro e Isabel"],
    ["new Intl.RelativeTimeFormat('en').format(-1, 'days')", "1 day ago"],
    ["new Intl.RelativeTimeFormat('de', { numeric: 'auto' }).format(2, 'day')", "übermorgen"],
    [
      parts("new Intl.RelativeTimeFormat('en').formatToParts(3, 'weeks')"),
      ["literal:in ", "integer:3:week", "literal: weeks"],
    ],
    ["new Intl.DurationFormat('en', { style: 'long' }).format({ hours: 1, minutes: 30 })", "1 hour, 30 minutes"],
    [
      "['en-GB', 'sr-Latn-RS', 'xx'].map((code) => new Intl.DisplayNames('en', { type: 'language' }).of(code))",
      ["British English", "Serbian (Latin, Serbia)", "xx"],
    ],
    ["new Intl.DisplayNames('fr', { type: 'region' }).of('de')", "Allemagne"],
    [segments("grapheme", "a👨‍👩‍👧🇩🇪"), ["a", "👨‍👩‍👧", "🇩🇪"]],
    [segments("word", "It's 3.5 cups."), ["It's", "3.5", "cups"]],
    [segments("sentence", "Tea? Yes."), ["Tea? ", "Yes."]],
  ]);
});

describe("locales", () => {
  gives([
    ["Intl.getCanonicalLocales(['EN-us', 'iw', 'en-US'])", ["en-US", "he"]],
    ["Intl.NumberFormat.supportedLocalesOf(['xx', 'de-XX', 'zh-TW'])", ["de-XX", "zh-TW"]],
    [
      "[undefined, 'xx', ['xx', new Intl.Locale('fr')]].map((l) => Intl.Collator(l).resolvedOptions().locale)",
      ["en-US", "en-US", "fr"],
    ],
    [
      "((l) => [l.maximize() + '', l.region, l.hourCycle, l.numeric])(new Intl.Locale('zh-tw', { hourCycle: 'h12' }))",
      ["zh-Hant-TW-u-hc-h12", "TW", "h12", false],
    ],
    ["[ctx.locale, (1e3).toLocaleString(ctx.locale)]", ["", "1,000"]],
    ["new Intl.Locale('de').getWeekInfo()", { firstDay: 1, weekend: [6, 7], minimalDays: 4 }],
    [
      "[Intl.DateTimeFormat() instanceof Intl.DateTimeFormat, Intl.NumberFormat() + '']",
      [true, "[object Intl.NumberFormat]"],
    ],
  ]);

  test.each([
    ["timeZone", "new Intl.DateTimeFormat('en', { timeZone: value }).format(0)"],
    ["calendar", "new Intl.DateTimeFormat('en', { calendar: value, dateStyle: 'full' }).format(0)"],
    ["numberingSystem", "(1).toLocaleString('en', { numberingSystem: value })"],
    ["unit", "(1).toLocaleString('en', { style: 'unit', unit: value, unitDisplay: 'long' })"],
    ["collation", "'a'.localeCompare('b', 'en', { collation: value })"],
  ])("each supported %s can be used", async (key, use) => {
    const results = await evaluate(app, `Intl.supportedValuesOf("${key}").map((value) => ${use})`);
    expect(results.length).toBeGreaterThan(5);
    expect(results.every(Boolean)).toBe(true);
  });
});

test.each([
  [date("en US"), "RangeError", '"en US" is not a language tag'],
  [date("en", { timeZone: "Mars/Olympus" }), "RangeError", 'unknown time zone "Mars/Olympus"'],
  [date("en", { month: "full" }), "RangeError", "invalid option month: got `full`, expected one of"],
  [date("en", { dateStyle: "long", hour: "numeric" }), "TypeError", "dateStyle and timeStyle cannot be used with"],
  [date("en", {}, "NaN"), "RangeError", "Invalid time value"],
  [date("en", { calendar: "chinese" }), "RangeError", 'the calendar "chinese" is not supported'],
  [date("en", { dayPeriod: "long" }), "RangeError", "dayPeriod is not supported"],
  [number("en", { style: "currency" }, 1), "TypeError", "needs the option currency"],
  [number("en", { maximumFractionDigits: 101 }, 1), "RangeError", "maximumFractionDigits must be from 0 to 100"],
  [number("en", { maximumFractionDigits: "few" }, 1), "RangeError", "invalid option maximumFractionDigits"],
  [
    number("de", { style: "unit", unit: "byte", unitDisplay: "long" }, 1),
    "RangeError",
    '"byte" in de is not supported',
  ],
  [number("en", {}, "'1e10000'"), "RangeError", "at most 10000 digits"],
  ["'a'.repeat(5e6).localeCompare('b', 'en')", "RangeError", "at most 4 MB"],
  ["'\\u0f71'.repeat(1e5).localeCompare('b', 'en')", "RangeError", "at most 30 combining marks"],
  ["Intl.Collator(Array(1e4).fill('en'))", "RangeError", "at most 16 KB"],
  ["Intl.PluralRules()", "TypeError", "new"],
])("%s is refused", async (expression, name, message) => {
  await expect(evaluate(app, expression)).rejects.toMatchObject({ name, message: expect.stringContaining(message) });
});

test("any mix of date options gives parts that join to the text, with a part for each field", async () => {
  const choices = {
    weekday: ["long", "short", "narrow"],
    era: ["long", "short"],
    year: ["numeric", "2-digit"],
    month: ["numeric", "2-digit", "long", "short", "narrow"],
    day: ["numeric", "2-digit"],
    hour: ["numeric", "2-digit"],
    minute: ["numeric"],
    second: ["2-digit"],
    timeZoneName: ["short", "long", "shortOffset", "longGeneric"],
  };
  const failures = await evaluate(
    app,
    `Array.from({ length: 300 }, (_, seed) => {
      let state = seed + 1;
      const pick = (all) => all[(state = (state * 48271) % 2147483647) % all.length];
      const locale = pick("en en-GB de fi ja zh-TW ko ar fa he th hi sw eu am".split(" "));
      const fields = Object.entries(${JSON.stringify(choices)}).filter(() => pick([true, false]));
      const options = Object.fromEntries(fields.map(([name, values]) => [name, pick(values)]));
      const format = new Intl.DateTimeFormat(locale, { ...options, hourCycle: pick([undefined, "h12", "h23"]) });
      const time = pick([0, ${WINTER}, -8.64e15, 8.64e15]);
      const parts = format.formatToParts(time);
      const hasAll = fields.every(([name]) => parts.some((part) => part.type === name));
      return hasAll && parts.map((part) => part.value).join("") === format.format(time) ? [] : [{ locale, options, parts }];
    }).flat()`,
  );
  expect(failures).toEqual([]);
});

describe("what a client sends fails no request", () => {
  gives([
    [`["", "*", "de_de"].map((locale) => (1234.5).toLocaleString(locale))`, ["1,234.5", "1,234.5", "1.234,5"]],
    [
      `[...new Intl.Segmenter("en", { granularity: "word" }).segment("tea 绿茶 ชาเขียว")].map((it) => it.segment)`,
      ["tea", " ", "绿茶", " ", "ชาเขียว"],
    ],
  ]);
});
