import { DOMException } from "./abort";

type ViewConstructor = new (buffer: ArrayBufferLike, offset: number, length: number) => ArrayBufferView;

const ERRORS = [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError];

export function structuredClone<T>(value: T): T {
  return clone(value, new Map()) as T;
}

/** `copies` holds what has been cloned so far, so that cycles and shared members keep their shape. */
function clone(value: unknown, copies: Map<object, object>): unknown {
  if (typeof value === "function" || typeof value === "symbol") throw refusal(typeof value);
  if (typeof value !== "object" || value === null) return value;
  const known = copies.get(value);
  if (known) return known;

  const member = (inner: unknown) => clone(inner, copies);
  const whole = copyWhole(value, member);
  const copy = whole ?? emptyLike(value);
  copies.set(value, copy);
  if (!whole) fill(copy, value, member);
  return copy;
}

/** A copy of an object that cannot contain itself. */
function copyWhole(value: object, member: (inner: unknown) => unknown): object | undefined {
  // These never change.
  if (["Blob", "File", "CryptoKey"].includes(tag(value))) return value;
  if (value instanceof Date) return new Date(value.getTime());
  if (value instanceof RegExp) return new RegExp(value.source, value.flags);
  if (value instanceof ArrayBuffer) return value.slice(0);
  if (value instanceof Boolean || value instanceof Number || value instanceof String) return Object(value.valueOf());
  if (!ArrayBuffer.isView(value)) return undefined;
  const View = (globalThis as unknown as Record<string, ViewConstructor>)[tag(value)];
  const length = "length" in value ? (value.length as number) : value.byteLength;
  return new View(member(value.buffer) as ArrayBuffer, value.byteOffset, length);
}

function emptyLike(value: object): object {
  if (Array.isArray(value)) return new Array(value.length);
  if (value instanceof Map) return new Map();
  if (value instanceof Set) return new Set();
  if (value instanceof Error) return new (ERRORS.find(({ name }) => name === value.name) ?? Error)(value.message);
  if (value instanceof Promise || value instanceof WeakMap || value instanceof WeakSet) throw refusal(tag(value));
  return {};
}

function fill(copy: object, value: object, member: (inner: unknown) => unknown): void {
  // Defined, not assigned, so that a key named `__proto__` stays a key.
  const define = (key: string, enumerable: boolean) => {
    const descriptor = { value: member(Reflect.get(value, key)), enumerable, writable: true, configurable: true };
    Object.defineProperty(copy, key, descriptor);
  };
  if (value instanceof Map) {
    for (const [key, inner] of value) (copy as typeof value).set(member(key), member(inner));
  } else if (value instanceof Set) {
    for (const inner of value) (copy as typeof value).add(member(inner));
  } else if (value instanceof Error) {
    for (const key of ["stack", "cause"]) if (key in value) define(key, false);
  } else {
    for (const key of Object.keys(value)) define(key, true);
  }
}

function tag(value: object): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

function refusal(kind: string): DOMException {
  return new DOMException(`a ${kind} cannot be cloned`, "DataCloneError");
}
