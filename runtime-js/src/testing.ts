// The `t` of a script test. `crates/workbench` reads the verdict that `runTest` gives.

import type { testing } from "../types/testing";
import { fromText } from "./web/ops";

interface Verdict {
  status: "passed" | "failed" | "skipped" | "error";
  message?: string;
  stack?: string;
  logs: string[];
}

/** Thrown by `t.fatal` and `t.skip` to leave the test. */
class Stop {}

export async function runTest(
  test: (t: testing.T, ctx: testing.Context) => unknown,
  name: string,
  ctx: testing.Context,
): Promise<Verdict> {
  const verdict: Verdict = { status: "passed", logs: [] };
  // The first outcome stands, so a later skip cannot hide a failure.
  const settle = (status: Verdict["status"], message: string, stack?: string) => {
    if (verdict.status === "passed") Object.assign(verdict, { status, message, stack });
    else if (status !== "skipped") verdict.logs.push(message);
  };
  const fail = (message: string) => settle("failed", message, new Error().stack);
  const t: testing.T = {
    name,
    get failed() {
      return verdict.status === "failed";
    },
    assert: assertions(fail, ctx),
    log: (...values: unknown[]) => void verdict.logs.push(sentence(values)),
    error: (...values: unknown[]) => fail(sentence(values) || "t.error was called"),
    fail: (...why: unknown[]) => fail(sentence(why) || "t.fail was called"),
    fatal(...why: unknown[]) {
      fail(sentence(why) || "t.fatal was called");
      throw new Stop();
    },
    skip(...why: unknown[]) {
      settle("skipped", sentence(why));
      throw new Stop();
    },
  };
  try {
    await test(t, ctx);
  } catch (thrown) {
    if (!(thrown instanceof Stop)) settle("error", text(thrown), thrown instanceof Error ? thrown.stack : undefined);
  }
  return verdict;
}

function assertions(fail: (message: string) => void, ctx: testing.Context): testing.Assert {
  const check = (holds: unknown, expected: string, actual: unknown, message?: string) => {
    if (!holds) fail(`${message ? `${message}: ` : ""}expected ${expected}, but got ${show(actual)}`);
  };
  const nil = (value: unknown, message?: string) => check(value == null, "null or undefined", value, message);
  const ordered =
    (relation: string, holds: (a: number, b: number) => boolean) => (a: number, b: number, message?: string) =>
      check(typeof a === "number" && holds(a, b), `a number ${relation} ${show(b)}`, a, message);
  /** For an `async` function this is a promise, which the test must await. */
  const throwing = (wanted: boolean) => (action: () => unknown, message?: string) => {
    if (typeof action !== "function") return check(false, "a function", action, message);
    const returned = (value: unknown) => check(!wanted, "a throw", value, message);
    const threw = (thrown: unknown) => {
      if (thrown instanceof Stop) throw thrown;
      check(wanted, "no throw", thrown, message);
    };
    try {
      const result = action();
      return result instanceof Promise ? result.then(returned, threw) : returned(result);
    } catch (thrown) {
      threw(thrown);
    }
  };
  return {
    True: (value: unknown, message?: string) => check(value, "a truthy value", value, message),
    False: (value: unknown, message?: string) => check(!value, "a falsy value", value, message),
    Equal: (actual: unknown, expected: unknown, message?: string) =>
      check(same(actual, expected), show(expected), actual, message),
    NotEqual: (actual: unknown, other: unknown, message?: string) =>
      check(!same(actual, other), `anything but ${show(other)}`, actual, message),
    JSONPath(value: unknown, path: string, expected: unknown, message?: string) {
      const actual = atPath(jsonIn(value), path);
      check(same(actual, expected), `${show(expected)} at ${path}`, actual, message);
    },
    Nil: nil,
    NoError: nil,
    NotNil: (value: unknown, message?: string) => check(value != null, "a value", value, message),
    Error: (value: unknown, message?: string) => check(value != null, "an error", value, message),
    Contains: (value: unknown, part: unknown, message?: string) =>
      check(text(value).includes(text(part)), `text with ${show(part)}`, value, message),
    NotContains: (value: unknown, part: unknown, message?: string) =>
      check(!text(value).includes(text(part)), `text without ${show(part)}`, value, message),
    Match: (value: unknown, pattern: string | RegExp, message?: string) =>
      check(matches(value, pattern), `a match for ${pattern}`, value, message),
    NotMatch: (value: unknown, pattern: string | RegExp, message?: string) =>
      check(!matches(value, pattern), `no match for ${pattern}`, value, message),
    Len: (value: unknown, expected: number, message?: string) =>
      check(length(value) === expected, `a length of ${expected}`, length(value) ?? value, message),
    Greater: ordered("above", (a, b) => a > b),
    GreaterOrEqual: ordered("of at least", (a, b) => a >= b),
    Less: ordered("below", (a, b) => a < b),
    LessOrEqual: ordered("of at most", (a, b) => a <= b),
    Type: (value: unknown, name: string, message?: string) =>
      check(typeName(value) === name, `the type ${name}`, value, message),
    Panic: throwing(true),
    NoPanic: throwing(false),
    Agent(output: unknown, assistant: string, { criteria, metadata, connector } = {}) {
      const content = JSON.stringify({ output, criteria, ...metadata });
      const reply = ctx.agent.Call(assistant, [{ role: "user", content }], { connector });
      if (reply.error) return fail(`the judge ${assistant} failed: ${reply.error}`);
      const answer = jsonIn(reply.response?.next ?? reply.content);
      check(
        atPath(answer, "passed") === true,
        `${assistant} to pass ${show(output)}`,
        atPath(answer, "reason") ?? answer,
      );
    },
  };
}

function typeName(value: unknown): string {
  if (value === null) return "null";
  return Array.isArray(value) ? "array" : typeof value;
}

/** Equality as JSON, in any key order. */
function same(left: unknown, right: unknown): boolean {
  const sorted = (_key: string, value: unknown) =>
    typeName(value) === "object"
      ? Object.fromEntries(Object.entries(value as object).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  return JSON.stringify(left ?? null, sorted) === JSON.stringify(right ?? null, sorted);
}

/** A string's length is in UTF-8 bytes, as in Yao. */
function length(value: unknown): number | undefined {
  if (typeof value === "string") return fromText(value).length;
  if (Array.isArray(value)) return value.length;
  return typeName(value) === "object" ? Object.keys(value as object).length : undefined;
}

function matches(value: unknown, pattern: string | RegExp): boolean {
  if (typeof pattern !== "string") return text(value).search(pattern) >= 0;
  // Yao's patterns are RE2, whose flags come first: `(?i)tea`.
  const [prefix = "", flags] = pattern.match(/^\(\?([ims]+)\)/) ?? [];
  return new RegExp(pattern.slice(prefix.length), flags).test(text(value));
}

/** The JSON that a string is, or holds amid prose. */
function jsonIn(value: unknown): unknown {
  if (typeof value !== "string") return value;
  try {
    return JSON.parse(value.match(/[{[].*[\]}]/s)?.[0] ?? value);
  } catch {
    return value;
  }
}

function atPath(value: unknown, path: string): unknown {
  const steps = path.replace(/^\$(?=$|[.[])/, "").match(/[^.[\]]+/g) ?? [];
  return steps.reduce<unknown>((found, step) => (found as Record<string, unknown> | undefined)?.[step], value);
}

function sentence(values: unknown[]): string {
  return values.map(text).join(" ");
}

function text(value: unknown): string {
  return typeof value === "string" ? value : show(value);
}

function show(value: unknown): string {
  if (value instanceof Error || typeof value === "number") return String(value);
  try {
    return JSON.stringify(value) ?? String(value);
  } catch {
    return String(value); // A cycle, or a BigInt.
  }
}
