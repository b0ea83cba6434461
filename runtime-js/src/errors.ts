// Errors on their way to and from the host.

import type { Failure } from "../generated/host";
import { load } from "./boot";

const { stringify } = JSON;

/** A hook's bad argument is the hook's fault, whatever the same mistake would be in a request. These are not. */
const KEPT_KINDS: unknown[] = ["provider", "rate_limited", "context_length", "store", "overloaded"];

/** What the host said of its errors, so that one that nobody catches keeps its meaning and its HTTP status. */
const origins = new WeakMap<object, Failure>();

export function fromHost(failure: Failure, code: string | undefined, error = new Error()): Error {
  Object.defineProperty(error, "message", { value: failure.message, writable: true, configurable: true });
  if (failure.exception || KEPT_KINDS.includes(failure.kind)) origins.set(error, failure);
  return Object.assign(error, { code });
}

/** The JSON of a `Failure` for any thrown value. */
export function describe(thrown: unknown): string {
  try {
    if (!(thrown instanceof Error)) return stringify({ kind: "hook", message: messageOf(thrown) });
    const origin = origins.get(thrown) ?? { kind: "hook", exception: exceptionOf(thrown) };
    const name = thrown.name === "Error" ? "" : `${thrown.name}: `;
    const cause = thrown.cause instanceof Error ? `\ncaused by ${thrown.cause.stack}` : "";
    return stringify({ ...origin, message: name + thrown.message, stack: `${thrown.stack}${cause}` });
  } catch {
    return "";
  }
}

/** Only an `Exception` chooses the status. Any other error's `code` may be what some other service answered. */
function exceptionOf(error: Error): Failure["exception"] {
  if (!(error instanceof Exception)) return undefined;
  const { code: status, message } = error;
  return Number.isInteger(status) && status >= 400 && status <= 599 ? { status, message: String(message) } : undefined;
}

export function messageOf(thrown: unknown): string {
  if (typeof thrown !== "object" || thrown === null) return String(thrown);
  if ("message" in thrown && typeof thrown.message === "string") return thrown.message;
  try {
    return stringify(thrown);
  } catch {
    return "an object that has no message and is not JSON";
  }
}

/** How a wrong value is named in an error. */
export function typeName(value: unknown): string {
  if (value === null || value === undefined) return String(value);
  if (Array.isArray(value)) return "an array";
  return typeof value === "object" ? "an object" : `a ${typeof value}`;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function expectString(value: unknown, what: string): string {
  if (typeof value !== "string") throw new TypeError(`${what} must be a string, not ${typeName(value)}`);
  return value;
}

export function expectArray(value: unknown, what: string): unknown[] {
  if (!Array.isArray(value)) throw new TypeError(`${what} must be an array, not ${typeName(value)}`);
  return value;
}

/** Stands for a part of Yao that this host does not have. */
export function unsupported(name: string): () => never {
  return function notHere() {
    throw new Error(`${name} is a part of Yao that yao-agent does not have`);
  };
}

/** The warnings for what has no effect. A plain hook has no need of them, so they are loaded on first use. */
export function ignored(): typeof import("./ignored") {
  return load("ignored");
}

/** Yao's error with a status code. */
export class Exception extends Error {
  code: number;

  constructor(message: string, code = 500) {
    super(message);
    this.code = code;
    this.name = `Exception|${code}`;
  }
}

/** Thrown by a tool or by `beforeTool` to end the run, where any other error goes back to the model. */
export class FatalToolError extends Error {
  override name = "FatalToolError";
}
