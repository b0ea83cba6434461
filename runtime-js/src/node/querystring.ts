import { toText } from "../web/ops";
import { decode as decodeText } from "./shared/bytes";

type Query = Record<string, string | string[]>;
type Convert = (text: string) => string;

const escapeText: Convert = encodeURIComponent;

/** Unlike `decodeURIComponent`, it leaves a stray `%` as it is. */
const unescapeText: Convert = (text) =>
  text.replace(/(%[\da-f]{2})+/gi, (escapes) => toText(decodeText(escapes.replaceAll("%", ""), "hex")));

export function stringify(
  query: unknown,
  and?: string,
  equals?: string,
  options?: { encodeURIComponent?: Convert },
): string {
  const write = options?.encodeURIComponent ?? escapeText;
  const isShown = (value: unknown) => /^(string|boolean|bigint)$/.test(typeof value) || Number.isFinite(value);
  const pairs = Object.entries(typeof query === "object" ? (query ?? {}) : {}).flatMap(([name, values]) =>
    (Array.isArray(values) ? values : [values]).map(
      (value) => `${write(name)}${equals || "="}${isShown(value) ? write(`${value}`) : ""}`,
    ),
  );
  return pairs.join(and || "&");
}

export function parse(text: unknown, and?: string, equals?: string, options?: { decodeURIComponent?: Convert }): Query {
  const read = (part: string) => (options?.decodeURIComponent ?? unescapeText)(part.replaceAll("+", "%20"));
  const query: Query = Object.create(null);
  for (const pair of typeof text === "string" ? text.split(and || "&").filter(Boolean) : []) {
    const [escaped, ...rest] = pair.split(equals || "=");
    const [name, value] = [read(escaped), read(rest.join(equals || "="))];
    const earlier = query[name];
    if (Array.isArray(earlier)) earlier.push(value);
    else query[name] = earlier === undefined ? value : [earlier, value];
  }
  return query;
}

export { escapeText as escape, parse as decode, stringify as encode, unescapeText as unescape };
