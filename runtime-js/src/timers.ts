// Timers and `time`. A timer belongs to its session, and never fires after that has ended.

import { describe, typeName, unsupported } from "./errors";
import { after, begin, call, ops } from "./host";
import { isCalledByPackage } from "./modules";
import { current } from "./session";

type Callback = (...args: unknown[]) => void;

let timersMade = 0;

export const time = Object.freeze({
  Sleep: (milliseconds: unknown) => after(call("sleep", duration(milliseconds)), () => null),
  After: unsupported("time.After"),
});

/** Node's form of a timer, which packages get. None keeps a hook from ending, so `unref` has nothing to do. */
class Timeout {
  constructor(
    private readonly id: number,
    private readonly restart: () => void,
  ) {}

  ref = (): this => this;
  unref = (): this => this;
  hasRef = (): boolean => false;

  refresh(): this {
    clearTimeout(this);
    this.restart();
    return this;
  }

  [Symbol.toPrimitive](): number {
    return this.id;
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

export function clearTimeout(timer?: Timer): void {
  const timers = current().timers;
  timers?.get(Number(timer))?.();
  timers?.delete(Number(timer));
}

export const clearInterval = clearTimeout;
export const clearImmediate = clearTimeout;

export function queueMicrotask(callback: () => void): void {
  Promise.resolve().then(() => failOnThrow(callback));
}

function schedule(callback: Callback, milliseconds: unknown, args: unknown[], repeats: boolean): Timer {
  if (typeof callback !== "function") throw new TypeError(`a timer needs a function, not ${typeName(callback)}`);
  const id = ++timersMade;
  const arm = (): void => {
    const session = current();
    const abandon = begin("sleep", duration(milliseconds), undefined, () => {
      if (repeats) arm();
      else session.timers?.delete(id);
      failOnThrow(() => callback(...args));
    });
    session.timers ??= new Map();
    if (abandon) session.timers.set(id, abandon);
  };
  arm();
  return isCalledByPackage() ? new Timeout(id, arm) : id;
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
