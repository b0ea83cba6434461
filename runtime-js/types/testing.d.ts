import type { Context } from "./agent";

/** The types of script tests: `export function TestMenu(t: testing.T, ctx: testing.Context)`. */
export namespace testing {
  export type { Assert, Context, JudgeOptions, T };
}

/** A script test's first argument. */
interface T {
  /** The test function's name. */
  readonly name: string;
  /** Whether the test has failed so far. */
  readonly failed: boolean;
  /** Assertions. One that fails marks the test as failed, and the test goes on. */
  readonly assert: Assert;
  /** Adds a line that is shown if the test fails, or under `--verbose`. */
  log(...values: unknown[]): void;
  /** Marks the test as failed, and goes on. */
  error(...values: unknown[]): void;
  /** Marks the test as failed, and goes on. */
  fail(why?: string): void;
  /** Marks the test as failed, and leaves it. */
  fatal(why?: string): never;
  /** Leaves the test, as skipped unless it has already failed. */
  skip(why?: string): never;
}

/** What `t.assert.Agent` tells the judge. */
interface JudgeOptions {
  /** What the value must meet. */
  criteria?: unknown;
  /** Further keys of the JSON that the judge is sent. */
  metadata?: Record<string, unknown>;
  /** The judge's connector. */
  connector?: string;
}

/** The assertions of a script test. `message` goes in front of a failure's text. */
interface Assert {
  /** The value is truthy. */
  True(value: unknown, message?: string): void;
  /** The value is falsy. */
  False(value: unknown, message?: string): void;
  /** The two are equal as JSON, in any key order. */
  Equal(actual: unknown, expected: unknown, message?: string): void;
  /** The two differ as JSON. */
  NotEqual(actual: unknown, other: unknown, message?: string): void;
  /** What is at a path such as `$.items[0].id` equals `expected`. */
  JSONPath(value: unknown, path: string, expected: unknown, message?: string): void;
  /** The value is `null` or `undefined`. */
  Nil(value: unknown, message?: string): void;
  /** The value is neither `null` nor `undefined`. */
  NotNil(value: unknown, message?: string): void;
  /** The error is `null` or `undefined`. */
  NoError(error: unknown, message?: string): void;
  /** The error is neither `null` nor `undefined`. */
  Error(error: unknown, message?: string): void;
  /** The value's text, or its JSON, contains `part`. */
  Contains(value: unknown, part: unknown, message?: string): void;
  /** The value's text, or its JSON, does not contain `part`. */
  NotContains(value: unknown, part: unknown, message?: string): void;
  /** The value's text, or its JSON, matches the pattern. */
  Match(value: unknown, pattern: string | RegExp, message?: string): void;
  /** The value's text, or its JSON, does not match the pattern. */
  NotMatch(value: unknown, pattern: string | RegExp, message?: string): void;
  /** An array has this many items, an object this many keys, or a string this many UTF-8 bytes. */
  Len(value: unknown, length: number, message?: string): void;
  /** `a > b` */
  Greater(a: number, b: number, message?: string): void;
  /** `a >= b` */
  GreaterOrEqual(a: number, b: number, message?: string): void;
  /** `a < b` */
  Less(a: number, b: number, message?: string): void;
  /** `a <= b` */
  LessOrEqual(a: number, b: number, message?: string): void;
  /** The value has this type. Arrays and `null` are not objects. */
  Type(
    value: unknown,
    name: "string" | "number" | "boolean" | "array" | "object" | "function" | "null" | "undefined",
    message?: string,
  ): void;
  /** The function throws. If it is `async`, await this. */
  Panic(action: () => unknown, message?: string): void | Promise<void>;
  /** The function does not throw. If it is `async`, await this. */
  NoPanic(action: () => unknown, message?: string): void | Promise<void>;
  /** The assistant, sent `{output, criteria}` as JSON, answers `{"passed": true}`. */
  Agent(output: unknown, assistantId: string, options?: JudgeOptions): void;
}
