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
export const nodeModules = new Map<string, object>();
const loading: string[] = [];
let isGuarded = false;
let guard = (work: () => void): void => work();

/** One of our own modules, by its path below this folder. Each is evaluated once for each isolate. */
export function load<T>(name: string): T {
  if (!loaded.has(name)) guarded(() => evaluate(name));
  return loaded.get(name)?.exports as T;
}

/** `node:path` and its like, as `require` gives them: the default export, or else a plain object of the others. */
export function loadNode(specifier: string): unknown {
  if (!nodeModules.has(specifier)) {
    guarded(() => {
      const exports = load<{ default?: object }>(specifier.replace(":", "/"));
      nodeModules.set(specifier, exports.default ?? { ...exports });
    });
  }
  return nodeModules.get(specifier);
}

/** Has `around` run each load that a script sets off. */
export function guardLoading(around: typeof guard): void {
  guard = around;
}

/** The hook that happens to need a module first is not charged for it. */
export function withOwnCpu(of: "runtime" | "package", work: () => void): void {
  ops.op_set_cpu_aside(of === "package");
  try {
    work();
  } finally {
    ops.op_restore_cpu();
  }
}

function guarded(work: () => void): void {
  if (isGuarded) {
    work();
    return;
  }
  isGuarded = true;
  try {
    withOwnCpu("runtime", () => guard(work));
  } finally {
    isGuarded = false;
  }
}

function evaluate(name: string): void {
  const module: CommonJsModule = { exports: {} };
  const require = (specifier: string) =>
    specifier.startsWith("node:") ? loadNode(specifier) : load(resolve(name, specifier));
  // In this order, since a stop can come between the two.
  loading.push(name);
  try {
    loaded.set(name, module);
    const factory = ops.op_builtin(name);
    if (typeof factory === "string") throw new Error(factory);
    factory(module.exports, require, module);
  } catch (error) {
    loaded.delete(name);
    throw error;
  } finally {
    loading.pop();
  }
}

export function isLoaded(name: string): boolean {
  return loaded.has(name);
}

/** A stop runs no `finally`, so it can leave modules half evaluated. */
export function forgetUnfinished(): void {
  for (const name of loading.splice(0)) loaded.delete(name);
  isGuarded = false;
}

function resolve(from: string, specifier: string): string {
  const path = from.split("/").slice(0, -1);
  for (const part of specifier.split("/")) {
    if (part === "..") path.pop();
    else if (part !== ".") path.push(part);
  }
  return path.join("/");
}

declare const exports: Record<string, unknown>;

export function boot(): unknown {
  loaded.set("boot", { exports });
  return load("main");
}
