// Values as text for the log.

const DEPTH = 5;
const ITEMS = 100;
const VERB = /%([-+#0]*)(\d{0,2})(?:\.(\d\d?))?([sdifgvqtxjoO%])/g;

/** Joins values with spaces. A first string may hold verbs, in JavaScript's style or Go's: `%s`, `%d`, `%.2f`, `%v`. */
export function format(values: unknown[]): string {
  const [first, ...rest] = values;
  if (typeof first !== "string" || rest.length === 0) return values.map(display).join(" ");
  const filled = first.replace(VERB, (written, flags: string, width: string, digits?: string, verb?: string) => {
    if (verb === "%") return "%";
    if (rest.length === 0) return written;
    const text = convert(rest.shift(), verb, digits);
    if (flags.includes("-")) return text.padEnd(Number(width));
    return text.padStart(Number(width), flags.includes("0") ? "0" : " ");
  });
  return [filled, ...rest.map(display)].join(" ");
}

function convert(value: unknown, verb?: string, digits?: string): string {
  if (verb === "f" && digits) return Number(value).toFixed(Number(digits));
  if (verb === "x" && typeof value === "number") return value.toString(16);
  return verb === "q" || verb === "j" ? inspect(value) : display(value);
}

function display(value: unknown): string {
  return typeof value === "string" ? value : inspect(value);
}

/** JSON where that is possible, and something readable where it is not. */
export function inspect(value: unknown, ancestors: unknown[] = []): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "function") return `[function ${value.name}]`;
  if (typeof value !== "object" || value === null || value instanceof RegExp) return String(value);
  if (value instanceof Error) return value.stack ?? String(value);
  if (value instanceof Promise) return "[promise]";
  if (ancestors.includes(value)) return "[circular]";
  if (ancestors.length >= DEPTH) return "…";
  const inner = (item: unknown) => inspect(item, [...ancestors, value]);
  if ("toJSON" in value && typeof value.toJSON === "function") return inner(value.toJSON());
  if (Array.isArray(value) || value instanceof Set || value instanceof Map) return `[${some([...value], inner)}]`;
  return `{${some(Object.entries(value), ([key, item]) => `${JSON.stringify(key)}:${inner(item)}`)}}`;
}

function some<T>(items: T[], show: (item: T) => string): string {
  const more = items.length > ITEMS ? [`… ${items.length - ITEMS} more`] : [];
  return [...items.slice(0, ITEMS).map(show), ...more].join(",");
}
