import { load } from "./boot";

/** Stands for a module of functions, which is loaded when one of them is first called. */
export function deferred<Module extends object>(module: string): Module {
  type Functions = Record<PropertyKey, (...args: unknown[]) => unknown>;
  const get =
    (_: Module, name: PropertyKey) =>
    (...args: unknown[]) =>
      load<Functions>(module)[name](...args);
  return new Proxy({} as Module, { get });
}
