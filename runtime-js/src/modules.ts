// The app's modules. Each is compiled once for each isolate. The app's own are then evaluated afresh for each
// session, so that no module variable carries one user's data to another; packages are evaluated once.

import { type CommonJsModule, type Factory, isLoaded, load, ops } from "./boot";
import { typeName } from "./errors";
import { expectPatches, permanently } from "./realm";
import { current } from "./session";

interface Compiled {
  factory: Factory;
  require(specifier: string): unknown;
  isPackage: boolean;
  patchesGlobals: boolean;
  /** A package's one instance. */
  instance?: CommonJsModule;
}

interface Facts {
  name: string;
  isPackage: boolean;
  patchesGlobals: boolean;
  imports: [specifier: string, target: number | string][];
}

/** Versions of the app that stay compiled. Runs in flight and last good versions use the older ones. */
const GRAPHS_KEPT = 4;

const BUILTINS: Record<string, string> = { zod: "zod", "node:fs/promises": "node/fs" };

const graphs = new Map<number, Map<number, Compiled>>();
const loadingPackages: Compiled[] = [];

export function evaluate(id: number): CommonJsModule {
  const session = current();
  const existing = session.modules.get(id);
  if (existing) return existing;
  const compiled = compile(session.graph, id);
  if (compiled.isPackage) return compiled.instance ?? evaluatePackage(compiled);
  if (compiled.patchesGlobals) expectPatches(session);
  const module: CommonJsModule = { exports: {} };
  session.modules.set(id, module);
  try {
    compiled.factory.call(module.exports, module.exports, compiled.require, module);
  } catch (error) {
    session.modules.delete(id);
    throw error;
  }
  return module;
}

/** A top-level function of a module, exported or not. */
export function functionOf(id: number, name: string): (...args: unknown[]) => unknown {
  const module = evaluate(id);
  const found = (Object.hasOwn(module.exports, name) ? module.exports[name] : undefined) ?? module.local?.(name);
  if (typeof found !== "function") throw new TypeError(`${name} must be a function, not ${typeName(found)}`);
  return found as (...args: unknown[]) => unknown;
}

export function forgetUnfinishedPackages(): void {
  for (const compiled of loadingPackages.splice(0)) compiled.instance = undefined;
}

function evaluatePackage(compiled: Compiled): CommonJsModule {
  const module: CommonJsModule = { exports: {} };
  const run = () => compiled.factory.call(module.exports, module.exports, compiled.require, module);
  compiled.instance = module;
  try {
    if (loadingPackages.push(compiled) === 1) permanently(current(), run);
    else run();
  } catch (error) {
    compiled.instance = undefined;
    throw error;
  } finally {
    loadingPackages.pop();
  }
  return module;
}

function compile(graph: number, id: number): Compiled {
  let modules = graphs.get(graph);
  if (!modules) {
    if (graphs.size >= GRAPHS_KEPT) graphs.delete(graphs.keys().next().value as number);
    modules = new Map();
    graphs.set(graph, modules);
  }
  let compiled = modules.get(id);
  if (!compiled) {
    const found = ops.op_module(id);
    if (typeof found === "string") throw new SyntaxError(found);
    const facts: Facts = JSON.parse(found[1]);
    const { isPackage, patchesGlobals } = facts;
    compiled = { factory: found[0], require: requireFor(facts), isPackage, patchesGlobals };
    modules.set(id, compiled);
  }
  return compiled;
}

function requireFor({ name, imports }: Facts): (specifier: string) => unknown {
  const targets = new Map(imports);
  let runtime: unknown;
  return (specifier) => {
    const target = targets.get(specifier);
    if (typeof target === "number") return evaluate(target).exports;
    if (target === undefined) {
      throw Object.assign(new Error(`cannot find module "${specifier}" from ${name}`), { code: "MODULE_NOT_FOUND" });
    }
    if (target !== "@yao/runtime") return builtin(target);
    runtime ??= load<typeof import("./runtime")>("runtime").runtimeFor(name);
    return runtime;
  };
}

function builtin(target: string): unknown {
  if (target === "empty") return {};
  const name = BUILTINS[target] ?? target.replace("node:", "node/");
  // zod keeps its registry in a global.
  if (!isLoaded(name)) permanently(current(), () => load(name));
  return load(name);
}
