// `ctx.memory`. Only `context` is kept in the process, so only it never waits.

import type { MemoryOp, ScopeName } from "../../generated/host";
import { expectArray, ignored } from "../errors";
import { after, call, callSync } from "../host";
import type { Session } from "../session";
import { guarded } from "./context";

type Scope = Exclude<ScopeName, "trace">;

export function members(session: Session): object {
  const scopes: Partial<Record<Scope, object>> = {};
  const scope = (name: Scope) => {
    scopes[name] ??= guarded(session, methods(name));
    return scopes[name];
  };
  const hasTeam = callSync("memory.hasTeam", null);
  const memory = {
    get user() {
      return scope("user");
    },
    get team() {
      return hasTeam ? scope("team") : undefined;
    },
    get chat() {
      return scope("chat");
    },
    get context() {
      return scope("context");
    },
  };
  return { memory };
}

function methods(scope: Scope): Record<string, (key: unknown, ...rest: never[]) => unknown> {
  const read = (op: MemoryOp) => (scope === "context" ? callSync : call)("memory", [scope, op]);
  const write = (op: MemoryOp) => after(read(op), () => undefined);
  const named = (key: unknown): string => {
    if (key === undefined) throw new TypeError(`memory.${scope}: a key is required`);
    return String(key);
  };
  return {
    Get: (key) => read({ op: "Get", key: named(key) }),
    Set(key, ...rest: unknown[]) {
      if (rest.length === 0) throw new TypeError(`memory.${scope}: Set needs a value`);
      const [value, given] = rest;
      const ttl = typeof given === "number" ? Math.min(given, 2 ** 52) : undefined;
      if (given != null && ttl === undefined) ignored().ignore("a ttl that is no number");
      return write({ op: "Set", key: named(key), value: value ?? null, ttl });
    },
    Has: (key) => read({ op: "Has", key: named(key) }),
    Del: (key) => write({ op: "Del", key: named(key) }),
    GetDel: (key) => read({ op: "GetDel", key: named(key) }),
    Keys(pattern) {
      if (pattern !== undefined) ignored().ignore("an argument of Keys()");
      return read({ op: "Keys" });
    },
    Len: () => read({ op: "Len" }),
    Clear: () => write({ op: "Clear" }),
    Incr: (key, by: unknown) => read({ op: "Incr", key: named(key), by: integer(by, 1) }),
    Decr: (key, by: unknown) => read({ op: "Incr", key: named(key), by: -integer(by, 1) }),
    Push: (key, ...values: unknown[]) => write({ op: "Push", key: named(key), values }),
    Pop: (key, position: unknown) => read({ op: "Pop", key: named(key), position: integer(position, 1) }),
    Pull: (key, value: unknown) => write({ op: "Pull", key: named(key), value: value ?? null }),
    PullAll: (key, values: unknown) =>
      write({ op: "PullAll", key: named(key), values: expectArray(values, "PullAll's values") }),
    AddToSet: (key, ...values: unknown[]) => write({ op: "AddToSet", key: named(key), values }),
    ArrayLen: (key) => read({ op: "ArrayLen", key: named(key) }),
    ArrayGet: (key, index: number) => read({ op: "ArrayGet", key: named(key), index }),
    ArraySet: (key, index: number, value: unknown) =>
      write({ op: "ArraySet", key: named(key), index, value: value ?? null }),
    ArraySlice: (key, skip: number, limit: number) => read({ op: "ArraySlice", key: named(key), skip, limit }),
    ArrayPage: (key, page: number, size: number) => read({ op: "ArrayPage", key: named(key), page, page_size: size }),
    ArrayAll: (key) => read({ op: "ArrayAll", key: named(key) }),
  };
}

function integer(value: unknown, fallback: number): number {
  return typeof value === "number" && Number.isFinite(value) ? Math.trunc(value) : fallback;
}
