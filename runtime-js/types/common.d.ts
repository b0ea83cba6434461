/** Data whose shape only its author knows: metadata, props, tool arguments and results. */
// biome-ignore lint/suspicious/noExplicitAny: `unknown` would force a cast on every read of the author's own data.
export type Data = any;

/** An object of the author's own data. */
export type Fields = Record<string, Data>;

/** One of the known names, which editors suggest, or any other string. */
export type Open<Known extends string> = Known | (string & {});

/** How a call that takes time returns: it blocks a function hook, and gives a promise in a class agent. */
export type Calls = "blocking" | "async";

/** The result of a call that takes time. */
export type Waited<T, C extends Calls> = C extends "async" ? Promise<T> : T;

/** A value or a promise of one. */
export type Awaitable<T> = T | PromiseLike<T>;

/** What a hook returns to change nothing. */
// biome-ignore lint/suspicious/noConfusingVoidType: only `void` admits a function with no return statement.
export type Nothing = null | undefined | void;

/** A class, whatever its constructor takes. */
export type Class<Instance = object> = new (...parameters: never[]) => Instance;

/** A zod 4 schema whose output is `Value`, or a JSON Schema. */
export type Schema<Value> = Record<"_zod", Record<"output", Value>> | (Fields & Partial<Record<"_zod", never>>);
