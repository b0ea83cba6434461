// The script side of crates/script/src/intl_ops.rs. Options are only given their types here; the host judges them.

import { ops } from "../host";
import { wellFormed as text } from "../web/ops";

declare module "../host" {
  interface Ops {
    op_intl_resolve(spec: string): string;
    op_intl_apply(spec: string, input: string, inParts: boolean): string;
    op_intl_compare(spec: string, left: string, right: string): number;
    op_intl_ask(question: string): string;
  }
}

export type Options = Record<string, unknown>;

/** The options that a constructor reads, each with what gives it its type. */
export type Readers = Record<string, (value: unknown) => unknown>;

export interface Part {
  type: string;
  value: string;
}

/** The tag of each `Intl.Locale`. */
export const tags = new WeakMap<object, string>();

const { parse, stringify } = JSON;

export { text };

/** JSON has no NaN, so what is not a number goes as text, and is refused. */
export function integer(value: unknown): number | string {
  const whole = Math.floor(+(value as number));
  return Number.isFinite(whole) ? whole : text(value);
}

export function texts(names: string): Readers {
  return Object.fromEntries(names.split(" ").map((name) => [name, text]));
}

/** As the host reads a number, with the sign of zero. */
export function numberText(value: number): string {
  return Object.is(value, -0) ? "-0" : `${value}`;
}

export function localeList(locales: unknown): string[] {
  if (locales === undefined) return [];
  if (locales === null) throw new TypeError("the locales must be a string or an array, not null");
  const isOne = typeof locales === "string" || tags.has(locales as object);
  return Array.from(isOne ? [locales] : (locales as ArrayLike<unknown>), (locale) => {
    if (typeof locale !== "string" && Object(locale) !== locale) throw new TypeError("a locale must be a string");
    return tags.get(locale as object) ?? text(locale);
  });
}

export function readOptions(given: unknown, readers: Readers): Options {
  if (given === null) throw new TypeError("the options must be an object, not null");
  const options: Options = {};
  if (given === undefined) return options;
  for (const name in readers) {
    const value = (given as Options)[name];
    if (value !== undefined) options[name] = readers[name](value);
  }
  return options;
}

/** What names a formatter to the host. The standard refuses "", `*` and `zh_cn`, but clients make `ctx.locale` that. */
export function specOf(kind: string, locales: unknown, options: Options): string {
  const wanted = localeList(locales).flatMap((tag) => (tag === "" || tag === "*" ? [] : tag.replaceAll("_", "-")));
  return stringify([kind, wanted, options]);
}

export function resolve(spec: string): Options {
  return result(ops.op_intl_resolve(spec));
}

export function apply<T = string>(spec: string, input: unknown): T {
  return result(ops.op_intl_apply(spec, stringify(input), false));
}

export function applyInParts(spec: string, input: unknown): Part[] {
  return result(ops.op_intl_apply(spec, stringify(input), true));
}

export function compare(spec: string, left: string, right: string): number {
  const order = ops.op_intl_compare(spec, left, right);
  return order <= 1 ? order : apply(spec, [left, right]);
}

export function ask<T>(question: string, about: unknown): T {
  return result(ops.op_intl_ask(stringify({ [question]: about })));
}

function result<T>(json: string): T {
  const reply: { ok: T; rangeError?: string; typeError?: string } = parse(json);
  if (reply.rangeError) throw new RangeError(reply.rangeError);
  if (reply.typeError) throw new TypeError(reply.typeError);
  return reply.ok;
}
