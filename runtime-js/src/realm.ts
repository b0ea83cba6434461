// Keeps one session's globals, and its changes to built-ins, from every other session on the isolate.
//
// This code runs while those changes are in force. So it uses only functions taken at start-up, and no iterators.

const { ownKeys, getOwnPropertyDescriptor, defineProperty, deleteProperty, isExtensible, setPrototypeOf } = Reflect;
const { create, is, getPrototypeOf } = Object;

/** The key under which an object's prototype is noted, as if it were one more property. */
const PARENT = Symbol("parent");

/** A property as a session left it. With no descriptor, the session deleted it. */
export interface Patch {
  target: object;
  key: PropertyKey;
  descriptor: PropertyDescriptor | undefined;
}

interface Patcher {
  mayPatch?: boolean;
  patches?: Patch[];
}

interface Original {
  target: object;
  keys: PropertyKey[];
  descriptors: Record<PropertyKey, PropertyDescriptor | undefined>;
  extensible: boolean;
  parent: object | null;
}

let globals: Original;

/** Any object leads here, as in `target[key][name] = value` with a key from a request, and no scan can see that. */
let objectPrototype: Original;

/** Code that does not look able to change anything can still add to those two. That shows here. */
let enumerableGlobals: number;

/** The built-in objects and their prototypes. Noted only once some code looks able to change them. */
let builtins: Original[] | undefined;

/** Those of Node's that are loaded. */
let modules: object[] = [];

/** Our own globals that are not loaded yet, and that looking at would load. */
export const unloadedGlobals = new Set<PropertyKey>();

/** Makes the globals as they are now the ones that every session starts with. */
export function sealGlobals(): void {
  globals = note(globalThis);
  objectPrototype = note(Object.prototype);
  enumerableGlobals = countEnumerableGlobals();
  if (builtins) builtins = noteBuiltins();
}

/** From now on these globals, and these of Node's modules, are checked like the other built-ins. */
export function noteLoaded(names: string[], nodeModules: object[]): void {
  const hasNews =
    names.filter((name) => unloadedGlobals.delete(name)).length > 0 || nodeModules.length > modules.length;
  modules = nodeModules;
  if (builtins && hasNews) builtins = noteBuiltins();
}

export function expectPatches(session: Patcher): void {
  builtins ??= noteBuiltins();
  session.mayPatch = true;
}

/** Restores the globals and keeps the session's changes for `redoPatches`. Returns whether it could. */
export function undoPatches(session: Patcher): boolean {
  if (!session.mayPatch && countEnumerableGlobals() === enumerableGlobals) return true;
  const patches: Patch[] = [];
  // Without a prototype, no setter that a script put on `Array.prototype` sees the writes.
  setPrototypeOf(patches, null);
  let clean = restore(globals, patches);
  clean = restore(objectPrototype, patches) && clean;
  for (let at = 0; builtins && at < builtins.length; at++) clean = restore(builtins[at] as Original, patches) && clean;
  session.patches = patches;
  return clean;
}

export function redoPatches(session: Patcher): void {
  const patches = session.patches;
  session.patches = undefined;
  for (let at = 0; patches && at < patches.length; at++) {
    const { target, key, descriptor } = patches[at] as Patch;
    put(target, key, descriptor);
  }
}

/** Runs `work`, whose result other sessions will use, with none of this session's changes in force. */
export function withoutPatches(session: Patcher, work: () => void): void {
  undoPatches(session);
  const { patches } = session;
  try {
    work();
  } finally {
    session.patches = patches;
    redoPatches(session);
  }
}

/** The same for work whose own changes are to last: a package is evaluated only once, polyfills and all. */
export function permanently(session: Patcher, work: () => void): void {
  withoutPatches(session, () => {
    try {
      work();
    } finally {
      sealGlobals();
    }
  });
}

/** It runs after every hook, and `Object.keys` takes ten times as long. */
function countEnumerableGlobals(): number {
  let count = 0;
  for (const _ in globalThis) count++;
  return count;
}

function noteBuiltins(): Original[] {
  const targets = new Set<unknown>();
  for (const key of globals.keys) {
    if (unloadedGlobals.has(key)) continue;
    // Read, and not taken from the descriptor, since our own globals are getters.
    const value = Reflect.get(globalThis, key);
    targets.add(value).add(value?.prototype);
  }
  for (const module of modules) {
    const members = Object.values(Object.getOwnPropertyDescriptors(module)).map(({ value }) => value);
    for (const made of [module, ...members]) if (typeof made === "function") targets.add(made).add(made.prototype);
    targets.add(module);
  }
  // Some have no global name: those of iterators and of special functions, and parents such as `TypedArray`.
  const iterators = [[].values(), new Map().values(), new Set().values(), ""[Symbol.iterator](), "".matchAll(/ /g)];
  for (const sample of [...iterators, async () => {}, function* () {}, async function* () {}]) {
    const prototype = getPrototypeOf(sample);
    targets.add(prototype).add(prototype.constructor).add(prototype.prototype);
  }
  for (const target of targets) if (Object(target) === target) targets.add(getPrototypeOf(target));
  targets.delete(globalThis);
  targets.delete(Object.prototype);
  return [...targets].filter((target): target is object => Object(target) === target).map(note);
}

function note(target: object): Original {
  const keys = ownKeys(target);
  const descriptors = create(null);
  for (let at = 0; at < keys.length; at++) descriptors[keys[at] as string] = describe(target, keys[at] as string);
  descriptors[PARENT] = describe(target, PARENT);
  return { target, keys, descriptors, extensible: isExtensible(target), parent: getPrototypeOf(target) };
}

function restore({ target, keys, descriptors, extensible, parent }: Original, patches: Patch[]): boolean {
  let clean = isExtensible(target) === extensible;
  const present = ownKeys(target);
  let kept = 0;
  const undo = (key: PropertyKey) => {
    patches[patches.length] = { target, key, descriptor: describe(target, key) };
    clean = put(target, key, descriptors[key]) && clean;
  };
  if (getPrototypeOf(target) !== parent) undo(PARENT);
  for (let at = 0; at < present.length; at++) {
    const key = present[at] as PropertyKey;
    const was = descriptors[key];
    const now = getOwnPropertyDescriptor(target, key) as PropertyDescriptor;
    if (was) kept++;
    if (!was) undo(key);
    else if (was.get ? was.get !== now.get || was.set !== now.set : !is(was.value, now.value)) undo(key);
    else if (was.writable !== now.writable) undo(key);
  }
  for (let at = 0; kept < keys.length && at < keys.length; at++) {
    if (!getOwnPropertyDescriptor(target, keys[at] as PropertyKey)) undo(keys[at] as PropertyKey);
  }
  return clean;
}

function describe(target: object, key: PropertyKey): PropertyDescriptor | undefined {
  const descriptor = key === PARENT ? { value: getPrototypeOf(target) } : getOwnPropertyDescriptor(target, key);
  if (descriptor) setPrototypeOf(descriptor, null);
  return descriptor;
}

function put(target: object, key: PropertyKey, descriptor: PropertyDescriptor | undefined): boolean {
  if (key === PARENT) return setPrototypeOf(target, descriptor?.value);
  return descriptor ? defineProperty(target, key, descriptor) : deleteProperty(target, key);
}
