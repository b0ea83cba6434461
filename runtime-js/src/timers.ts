// Timers and `time`. A timer belongs to its session, and never fires after that has ended.

import { currentScope, inScope } from "./async-scope";
import { load } from "./boot";
import { describe, typeName, unsupported } from "./errors";
import { after, begin, call, ops } from "./host";
import { isCalledByPackage } from "./modules";
import { current } from "./session";

type Callback = (...args: unknown[]) => void;

interface Scheduled {
  id: number;
  delay: number;
  repeats: boolean;
  /** Whether nothing is expected to wait for it. */
  inBackground: boolean;
  run(): void;
  sleep?: Sleep;
}

interface Sleep {
  timer: Scheduled;
  abandon?: () => void;
}

/** Those of one session. */
export interface Timers {
  byId: Map<number, Scheduled>;
  /** Oldest first. */
  byDelay: Map<number, Set<Scheduled>>;
}

let timersMade = 0;

export const time = Object.freeze({
  Sleep: (milliseconds: unknown) => after(call("sleep", duration(milliseconds)), () => null),
  After: unsupported("time.After"),
});

/** Node's form of a timer, which packages get. */
class Timeout {
  constructor(private readonly timer: Scheduled) {}

  ref = (): this => this.#inBackground(false);
  unref = (): this => this.#inBackground(true);
  hasRef = (): boolean => !this.timer.inBackground;

  refresh(): this {
    clearTimeout(this);
    arm(this.timer);
    return this;
  }

  [Symbol.toPrimitive](): number {
    return this.timer.id;
  }

  #inBackground(inBackground: boolean): this {
    this.timer.inBackground = inBackground;
    return this;
  }
}

export type Timer = number | Timeout;

export function setTimeout(callback: Callback, milliseconds?: number, ...args: unknown[]): Timer {
  return schedule(callback, milliseconds, args, false);
}

export function setInterval(callback: Callback, milliseconds?: number, ...args: unknown[]): Timer {
  return schedule(callback, milliseconds, args, true);
}

export function setImmediate(callback: Callback, ...args: unknown[]): Timer {
  return schedule(callback, 0, args, false);
}

export function clearTimeout(id?: Timer): void {
  const timer = current().timers?.byId.get(Number(id));
  timer?.sleep?.abandon?.();
  if (timer) forget(timer);
}

export const clearInterval = clearTimeout;
export const clearImmediate = clearTimeout;

for (const [work, name] of [
  [setTimeout, "setTimeout"],
  [setImmediate, "setImmediate"],
] as const) {
  const get = () => load<Record<string, unknown>>("node/timers/promises")[name];
  Object.defineProperty(work, Symbol.for("nodejs.util.promisify.custom"), { get });
}

export function queueMicrotask(callback: () => void): void {
  Promise.resolve().then(() => failOnThrow(callback));
}

function schedule(callback: Callback, milliseconds: unknown, args: unknown[], repeats: boolean): Timer {
  if (typeof callback !== "function") throw new TypeError(`a timer needs a function, not ${typeName(callback)}`);
  const scope = currentScope();
  const run = () => inScope(scope, () => callback(...args));
  const timer = { id: ++timersMade, delay: duration(milliseconds), repeats, inBackground: repeats, run };
  arm(timer);
  return isCalledByPackage() ? new Timeout(timer) : timer.id;
}

function arm(timer: Scheduled): void {
  const session = current();
  session.timers ??= { byId: new Map(), byDelay: new Map() };
  const { byId, byDelay } = session.timers;
  const queue = byDelay.get(timer.delay) ?? new Set();
  byId.set(timer.id, timer);
  byDelay.set(timer.delay, queue.add(timer));
  const sleep: Sleep = { timer };
  timer.sleep = sleep;
  sleep.abandon = begin("sleep", timer.delay, undefined, () => fire(sleep, queue));
}

/** The host's sleeps end in any order. So the oldest timer of that delay fires, and leaves its own sleep to this one's. */
function fire({ timer: woken }: Sleep, [oldest]: Set<Scheduled>): void {
  woken.sleep = Object.assign(oldest.sleep as Sleep, { timer: woken });
  forget(oldest);
  if (oldest.repeats) arm(oldest);
  failOnThrow(oldest.run);
}

function forget(timer: Scheduled): void {
  const { byId, byDelay } = current().timers as Timers;
  byId.delete(timer.id);
  const queue = byDelay.get(timer.delay);
  if (queue?.delete(timer) && queue.size === 0) byDelay.delete(timer.delay);
}

/** No caller is there to catch what a timer throws, so it fails the hook. */
function failOnThrow(callback: () => void): void {
  try {
    callback();
  } catch (error) {
    ops.op_finish(false, describe(error));
  }
}

export function duration(milliseconds: unknown): number {
  return Math.min(Math.max(Number(milliseconds) || 0, 0), 2 ** 31);
}
