// Calls to the host. Everything that a script does to the world passes through here.

import type { Failure, HostCalls, Message } from "../generated/host";
import { currentScope, inScope } from "./async-scope";
import { type Factory, ops } from "./boot";
import { describe, fromHost } from "./errors";
import { current, type Listener } from "./session";

export { ops };

export interface Ops {
  op_call(method: string, params: string): string;
  op_wait(ticket: number): string;
  op_abort(ticket: number): void;
  op_answer(ask: number, ok: boolean, json: string): void;
  op_finish(ok: boolean, json: string): void;
  op_renew_cpu(): void;
  op_set_cpu_aside(forPackage: boolean): void;
  op_restore_cpu(): void;
  op_messages(): [messages: Message[], objects: unknown[], originals: string[]];
  op_pack(packed: unknown[], objects: unknown[], originals: string[], at: number, index: number): number;
  op_module_facts(id: number): string;
  op_module_id(name: string): number;
  op_module(id: number): Factory | string;
  op_node_modules(): string;
  op_caller_is_package(): boolean;
  op_builtin(name: string): Factory | string;
}

/** What the host says about a call: its result, its failure, that it is under way, or an event for its listener. */
interface News {
  ok?: unknown;
  error?: Failure;
  code?: string;
  ticket?: number;
  ask?: number;
  event?: unknown;
}

export interface Signal {
  readonly aborted: boolean;
  readonly reason: unknown;
  addEventListener(type: "abort", listener: () => void): void;
  removeEventListener(type: "abort", listener: () => void): void;
}

export interface CallOptions {
  signal?: Signal | null;
  onEvent?: Listener;
}

export type Method = keyof HostCalls;
export type Params<M extends Method> = HostCalls[M]["params"];
export type Reply<M extends Method> = HostCalls[M]["reply"];

export type Eventually<T> = T | Promise<T>;

// Taken now, so that a script that replaces them does not change what the host is told.
const { parse, stringify } = JSON;

export function toJson(value: unknown): string {
  return stringify(value) ?? "null";
}

/** Blocks until the result is there. In a class agent, only for calls that the host answers at once. */
export function callSync<M extends Method>(method: M, params: Params<M>, onEvent?: Listener): Reply<M> {
  let news: News = parse(ops.op_call(method, toJson(params)));
  const ticket = news.ticket;
  if (ticket !== undefined) {
    if (!current().blocks) {
      ops.op_abort(ticket);
      throw new Error(`${method} cannot block in a class agent`);
    }
    for (news = parse(ops.op_wait(ticket)); news.ask !== undefined; news = parse(ops.op_wait(ticket))) {
      // A promise cannot settle while its script is blocked, so an async listener counts as returning nothing.
      answer(news.ask, () => settledOrNothing(onEvent?.(news.event as never)));
    }
  }
  if (news.error) throw fromHost(news.error, news.code);
  return news.ok as Reply<M>;
}

export function callAsync<M extends Method>(
  method: M,
  params: Params<M>,
  { signal, onEvent }: CallOptions = {},
): Promise<Reply<M>> {
  // Made now, while the stack still shows the caller.
  const origin = new Error();
  return new Promise((resolve, reject) => {
    if (signal?.aborted) return reject(signal.reason);
    let abort: (() => void) | undefined;
    const stop = begin(method, params, onEvent, (news) => {
      if (abort) signal?.removeEventListener("abort", abort);
      if (news.error) reject(fromHost(news.error, news.code, origin));
      else resolve(news.ok as Reply<M>);
    });
    if (!signal || !stop) return;
    abort = () => {
      stop();
      reject(signal.reason);
    };
    signal.addEventListener("abort", abort);
  });
}

/** The result itself in a function hook, and a promise of it in a class agent. */
export function call<M extends Method>(method: M, params: Params<M>, onEvent?: Listener): Eventually<Reply<M>> {
  return current().blocks ? callSync(method, params, onEvent) : callAsync(method, params, { onEvent });
}

/** Goes on from the result of `call`, in whichever form it came. */
export function after<T, U>(
  value: Eventually<T>,
  onValue: (value: T) => Eventually<U>,
  onError?: (error: unknown) => U,
): Eventually<U> {
  return value instanceof Promise ? value.then(onValue, onError) : onValue(value);
}

/** Starts a call. Returns a way to abandon it, unless it has settled already. */
export function begin<M extends Method>(
  method: M,
  params: Params<M>,
  onEvent: Listener | undefined,
  settle: (news: News) => void,
): (() => void) | undefined {
  const session = current();
  const news: News = parse(ops.op_call(method, toJson(params)));
  const ticket = news.ticket;
  if (ticket === undefined) return void settle(news);
  session.pending ??= new Map();
  session.pending.set(ticket, { onEvent, settle: settle as Listener, scope: currentScope() });
  return () => {
    if (session.pending?.delete(ticket) && session === current()) ops.op_abort(ticket);
  };
}

/** Hands news from the event loop to the call that awaits it. */
export function receive(ticket: number, json: string): void {
  const pending = current().pending;
  const waiting = pending?.get(ticket);
  const news: News = parse(json);
  if (news.ask !== undefined) {
    answer(news.ask, () => inScope(waiting?.scope, () => waiting?.onEvent?.(news.event as never)));
  } else {
    pending?.delete(ticket);
    inScope(waiting?.scope, () => waiting?.settle(news as never));
  }
}

/** Runs `work`, which may be async, and reports the JSON of what it gives or throws. */
export function conclude(work: () => unknown, report: (ok: boolean, json: string) => void): void {
  const fail = (error: unknown) => report(false, describe(error));
  try {
    const value = work();
    if (value instanceof Promise) value.then((settled) => conclude(() => settled, report), fail);
    else report(true, toJson(value));
  } catch (error) {
    fail(error);
  }
}

function answer(ask: number, work: () => unknown): void {
  conclude(work, (ok, json) => ops.op_answer(ask, ok, json));
}

function settledOrNothing(value: unknown): unknown {
  return value instanceof Promise ? undefined : value;
}
