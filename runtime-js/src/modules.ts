// The app's modules. Each is compiled once for each isolate. The app's own are then evaluated afresh for each
// session, so that no module variable carries one user's data to another; packages are evaluated once.

import { type CommonJsModule, type Factory, load, loadNode, ops, withOwnCpu } from "./boot";
import { typeName } from "./errors";
import { expectPatches, permanently } from "./realm";
import { current } from "./session";

interface Compiled {
  factory: Factory;
  require(specifier: string): unknown;
  isPackage: boolean;
  isEsm: boolean;
  patchesGlobals: boolean;
  /** A package's one instance. */
  instance?: CommonJsModule;
  hasFailed?: boolean;
}

type Target = { id: number; name: string } | { builtin: string } | { standIn: true } | { missing: string };

interface Facts {
  name: string;
  packageDigest: string | null;
  isEsm: boolean;
  patchesGlobals: boolean;
  imports: [specifier: string, target: Target][];
}

/** Versions of the app that stay compiled. Runs in flight and last good versions use the older ones. */
const GRAPHS_KEPT = 4;

const graphs = new Map<number, Map<number, Compiled>>();
/** By digest, so that a reload does not evaluate them again. */
const packages = new Map<string, Compiled>();
/** All that the import of one package has evaluated so far. */
let evaluating: Compiled[] | undefined;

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

/** After a stop. What these did to the globals is undone, so even those that had finished must run again. */
export function forgetUnfinishedPackages(): void {
  for (const compiled of evaluating ?? []) compiled.instance = undefined;
  evaluating = undefined;
}

/** They stay compiled. */
export function forgetPackages(): void {
  for (const compiled of packages.values()) compiled.instance = undefined;
}

export function isCalledByPackage(): boolean {
  return packages.size > 0 && ops.op_caller_is_package();
}

export function builtin(name: string): unknown {
  if (name === "empty") return {};
  return name === "zod" ? load("vendor/zod") : loadNode(name);
}

function evaluatePackage(compiled: Compiled): CommonJsModule {
  const module: CommonJsModule = { exports: {} };
  const run = () => {
    evaluating?.push(compiled);
    compiled.instance = module;
    compiled.factory.call(module.exports, module.exports, compiled.require, module);
    if (!compiled.isEsm) addDefault(module.exports);
  };
  try {
    if (evaluating) run();
    // Not after a failure, or a hook could live on trying again.
    else if (compiled.hasFailed) forEverySession(run);
    else withOwnCpu("package", () => forEverySession(run));
  } catch (error) {
    [compiled.instance, compiled.hasFailed] = [undefined, true];
    throw error;
  }
  return module;
}

/** On Node, the default import of CommonJS is all that it exports, even if a compiler has marked it as an ES module. */
function addDefault(exports: Record<string, unknown> | undefined): void {
  if (!exports?.__esModule || "default" in exports) return;
  Reflect.defineProperty(exports, "default", { value: exports, writable: true, configurable: true });
}

/** Which session loads a package is chance, so a tape holds none of the clock readings that this takes. */
function forEverySession(work: () => void): void {
  const session = current();
  const { taped } = session;
  [evaluating, session.taped] = [[], false];
  try {
    permanently(session, work);
  } finally {
    [evaluating, session.taped] = [undefined, taped];
  }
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
    const facts: Facts | null = JSON.parse(ops.op_module_facts(id));
    if (!facts) throw new Error("a package asked for a module that this version of the app does not have");
    const digest = facts.packageDigest;
    compiled = (digest && packages.get(digest)) || compileAfresh(graph, id, facts);
    if (digest) packages.set(digest, compiled);
    modules.set(id, compiled);
  }
  return compiled;
}

function compileAfresh(graph: number, id: number, facts: Facts): Compiled {
  const factory = ops.op_module(id);
  if (typeof factory === "string") throw new SyntaxError(factory);
  const { packageDigest, isEsm, patchesGlobals } = facts;
  return { factory, require: requireFor(graph, facts), isPackage: packageDigest !== null, isEsm, patchesGlobals };
}

function requireFor(graph: number, { name, imports }: Facts): (specifier: string) => unknown {
  const targets = new Map(imports);
  let runtime: unknown;
  return (specifier) => {
    const target = targets.get(specifier) ?? { missing: `cannot find module "${specifier}" from ${name}` };
    // A package outlives its version of the app, and another version numbers its modules differently.
    if ("id" in target) return evaluate(current().graph === graph ? target.id : ops.op_module_id(target.name)).exports;
    if ("missing" in target) throw Object.assign(new Error(target.missing), { code: "MODULE_NOT_FOUND" });
    if ("standIn" in target)
      return load<typeof import("./node/shared/stand-in")>("node/shared/stand-in").standIn(specifier);
    if (target.builtin !== "@yao/runtime") return builtin(target.builtin);
    runtime ??= load<typeof import("./runtime")>("runtime").runtimeFor(name);
    return runtime;
  };
}
