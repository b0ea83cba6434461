// Keeps one session's globals, and its changes to built-ins, from every other session on the isolate.
//
// This code runs while those changes are in force. So it uses only functions taken at start-up, and no iterators.

const { ownKeys, getOwnPropertyDescriptor, defineProperty, deleteProperty, isExtensible, setPrototypeOf } = Reflect;
const { create, is } = Object;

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
}

let globals: Original;

/** Code that does not look able to change a global can still add one, by assigning to `this`. That shows here. */
let enumerableGlobals: number;

/** The built-in objects and their prototypes. Noted only once some code looks able to change them. */
let builtins: Original[] | undefined;

/** Makes the globals as they are now the ones that every session starts with. */
export function sealGlobals(): void {
  globals = note(globalThis);
  enumerableGlobals = countEnumerableGlobals();
  if (builtins) builtins = noteBuiltins();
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

/** Runs `work`, whose changes are to last for the isolate: a package is evaluated only once, polyfills and all. */
export function lastingly(session: Patcher, work: () => void): void {
  undoPatches(session);
  try {
    work();
  } finally {
    sealGlobals();
    redoPatches(session);
  }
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
    // Read, and not taken from the descriptor, so that our own globals are loaded and noted too.
    const value = Reflect.get(globalThis, key);
    targets.add(value).add(value?.prototype);
  }
  targets.add(Object.getPrototypeOf(Uint8Array.prototype)).add(Object.getPrototypeOf([].values()));
  targets.delete(globalThis);
  return [...targets].filter((target): target is object => Object(target) === target).map(note);
}

function note(target: object): Original {
  const keys = ownKeys(target);
  const descriptors = create(null);
  for (let at = 0; at < keys.length; at++) descriptors[keys[at] as string] = describe(target, keys[at] as string);
  return { target, keys, descriptors, extensible: isExtensible(target) };
}

function restore({ target, keys, descriptors, extensible }: Original, patches: Patch[]): boolean {
  let clean = isExtensible(target) === extensible;
  const present = ownKeys(target);
  let kept = 0;
  const undo = (key: PropertyKey) => {
    patches[patches.length] = { target, key, descriptor: describe(target, key) };
    clean = put(target, key, descriptors[key]) && clean;
  };
  for (let at = 0; at < present.length; at++) {
    const key = present[at] as PropertyKey;
    const was = descriptors[key];
    const now = getOwnPropertyDescriptor(target, key) as PropertyDescriptor;
    if (was) kept++;
    if (!was || (was.get ? was.get !== now.get : !is(was.value, now.value) || was.writable !== now.writable)) undo(key);
  }
  for (let at = 0; kept < keys.length && at < keys.length; at++) {
    if (!getOwnPropertyDescriptor(target, keys[at] as PropertyKey)) undo(keys[at] as PropertyKey);
  }
  return clean;
}

function describe(target: object, key: PropertyKey): PropertyDescriptor | undefined {
  const descriptor = getOwnPropertyDescriptor(target, key);
  if (descriptor) setPrototypeOf(descriptor, null);
  return descriptor;
}

function put(target: object, key: PropertyKey, descriptor: PropertyDescriptor | undefined): boolean {
  return descriptor ? defineProperty(target, key, descriptor) : deleteProperty(target, key);
}
