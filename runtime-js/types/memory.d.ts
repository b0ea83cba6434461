import type { Calls, Data, Waited } from "./common";

/** The four scopes of `ctx.memory`. All assistants share them. */
export interface Memories<C extends Calls = "blocking"> {
  /** For `authorized.user_id`. Values last for ever by default. */
  user: Memory<C>;
  /** For `authorized.team_id`, and `undefined` if the caller has none. Values last for ever by default. */
  team: Memory<C>;
  /** For this chat. Values last for 24 hours by default. */
  chat: Memory<C>;
  /** For this request: the way to pass data from `Create` to `Next`. It never waits. */
  context: Memory;
}

/** JSON values by key. Every method is atomic, across servers too. */
export interface Memory<C extends Calls = "blocking"> {
  /** The value, or `null` if it is missing or has expired. */
  Get<T = Data>(key: string): Waited<T | null, C>;
  /** Stores a value. `ttl` is in milliseconds: 0 or none means the scope's default, a negative one for ever. */
  Set(key: string, value: unknown, ttl?: number): Waited<void, C>;
  /** Whether the key has a value. */
  Has(key: string): Waited<boolean, C>;
  /** Removes a key, or with `*` in it every key that matches. */
  Del(key: string): Waited<void, C>;
  /** Removes a key, and gives its value or `null`. */
  GetDel<T = Data>(key: string): Waited<T | null, C>;
  /** Every key, in no particular order. */
  Keys(): Waited<string[], C>;
  /** The number of keys. */
  Len(): Waited<number, C>;
  /** Removes every key of this scope. */
  Clear(): Waited<void, C>;
  /** Adds `by` (1) to an integer, keeping its expiry, and gives the result. Anything else counts as 0. */
  Incr(key: string, by?: number): Waited<number, C>;
  /** Subtracts `by` (1) from an integer, keeping its expiry, and gives the result. */
  Decr(key: string, by?: number): Waited<number, C>;
  /** Adds values to the end of a list. A missing key counts as an empty list. */
  Push(key: string, ...values: unknown[]): Waited<void, C>;
  /** Removes and gives the last item, or with -1 the first. An empty list gives `null`. */
  Pop<T = Data>(key: string, position?: 1 | -1): Waited<T | null, C>;
  /** Removes every item that equals the value. */
  Pull(key: string, value: unknown): Waited<void, C>;
  /** Removes every item that equals one of the values. */
  PullAll(key: string, values: readonly unknown[]): Waited<void, C>;
  /** Adds those values that the list does not hold yet. */
  AddToSet(key: string, ...values: unknown[]): Waited<void, C>;
  /** The number of items. */
  ArrayLen(key: string): Waited<number, C>;
  /** The item at an index, counted from 0, or `null`. */
  ArrayGet<T = Data>(key: string, index: number): Waited<T | null, C>;
  /** Replaces the item at an index. */
  ArraySet(key: string, index: number, value: unknown): Waited<void, C>;
  /** Up to `limit` items, after the first `skip`. */
  ArraySlice<T = Data>(key: string, skip: number, limit: number): Waited<T[], C>;
  /** One page of items. Pages count from 1. */
  ArrayPage<T = Data>(key: string, page: number, pageSize: number): Waited<T[], C>;
  /** Every item. */
  ArrayAll<T = Data>(key: string): Waited<T[], C>;
}
