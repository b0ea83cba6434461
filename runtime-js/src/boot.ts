// The first script of an isolate, and the loader of all the others in this folder. It imports nothing.

import type { Ops } from "./host";

export interface CommonJsModule {
  exports: Record<string, unknown>;
  /** Gives any top-level binding of an app's module, exported or not. */
  local?(name: string): unknown;
}

export type Factory = (exports: unknown, require: (specifier: string) => unknown, module: CommonJsModule) => void;

declare const Deno: { core: { ops: Ops; getAsyncContext(): unknown; setAsyncContext(value: unknown): void } };

export const { ops, getAsyncContext, setAsyncContext } = Deno.core;

const loaded = new Map<string, CommonJsModule>();
const loading: string[] = [];

/** One of our own modules, by its path below this folder. Each is evaluated once for each isolate. */
export function load<T>(name: string): T {
  return (loaded.get(name) ?? evaluate(name)).exports as T;
}

/** The hook that happens to need a module first is not charged for it. */
function evaluate(name: string): CommonJsModule {
  const module: CommonJsModule = { exports: {} };
  loaded.set(name, module);
  if (loading.push(name) === 1) ops.op_exempt_cpu(true);
  try {
    const factory = ops.op_builtin(name);
    if (typeof factory === "string") throw new Error(factory);
    factory(module.exports, (specifier) => load(resolve(name, specifier)), module);
    return module;
  } catch (error) {
    loaded.delete(name);
    throw error;
  } finally {
    loading.pop();
    if (loading.length === 0) ops.op_exempt_cpu(false);
  }
}

export function isLoaded(name: string): boolean {
  return loaded.has(name);
}

/** A stop runs no `finally`, so it can leave modules half evaluated. */
export function forgetUnfinished(): void {
  for (const name of loading.splice(0)) loaded.delete(name);
}

function resolve(from: string, specifier: string): string {
  const path = from.split("/").slice(0, -1);
  for (const part of specifier.split("/")) {
    if (part === "..") path.pop();
    else if (part !== ".") path.push(part);
  }
  return path.join("/");
}

export function boot(): unknown {
  loaded.set("boot", { exports: { ops, getAsyncContext, setAsyncContext, load, isLoaded, forgetUnfinished } });
  return load("main");
}
