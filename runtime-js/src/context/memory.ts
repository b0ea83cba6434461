// `ctx.memory`. Only `context` is kept in the process, so only it never waits.

import { expectArray } from "../errors";
import { after, call, callSync } from "../host";
import type { Session } from "../session";
import { guarded } from "./context";

type Scope = "user" | "team" | "chat" | "context";

export function members(session: Session): object {
  const scopes: Partial<Record<Scope, object>> = {};
  const scope = (name: Scope) => {
    scopes[name] ??= guarded(session, methods(name));
    return scopes[name];
  };
  const hasTeam = callSync<boolean>("memory.hasTeam");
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
  const send = scope === "context" ? callSync : call;
  const whole = (op: string) => send("memory", [scope, { op }]);
  const read = (op: string, key: unknown, more?: object) => {
    if (key === undefined) throw new TypeError(`memory.${scope}: a key is required`);
    return send("memory", [scope, { op, key: String(key), ...more }]);
  };
  const write = (op: string, key: unknown, more?: object) => after(read(op, key, more), () => undefined);
  return {
    Get: (key) => read("Get", key),
    Set(key, ...rest: unknown[]) {
      if (rest.length === 0) throw new TypeError(`memory.${scope}: Set needs a value`);
      const [value, ttl] = rest;
      return write("Set", key, {
        value: value ?? null,
        ttl: typeof ttl === "number" ? Math.min(ttl, 2 ** 52) : undefined,
      });
    },
    Has: (key) => read("Has", key),
    Del: (key) => write("Del", key),
    GetDel: (key) => read("GetDel", key),
    Keys: () => whole("Keys"),
    Len: () => whole("Len"),
    Clear: () => after(whole("Clear"), () => undefined),
    Incr: (key, by: unknown) => read("Incr", key, { by: integer(by, 1) }),
    Decr: (key, by: unknown) => read("Incr", key, { by: -integer(by, 1) }),
    Push: (key, ...values: unknown[]) => write("Push", key, { values }),
    Pop: (key, position: unknown) => read("Pop", key, { position: integer(position, 1) }),
    Pull: (key, value: unknown) => write("Pull", key, { value: value ?? null }),
    PullAll: (key, values: unknown) => write("PullAll", key, { values: expectArray(values, "PullAll's values") }),
    AddToSet: (key, ...values: unknown[]) => write("AddToSet", key, { values }),
    ArrayLen: (key) => read("ArrayLen", key),
    ArrayGet: (key, index: unknown) => read("ArrayGet", key, { index }),
    ArraySet: (key, index: unknown, value: unknown) => write("ArraySet", key, { index, value: value ?? null }),
    ArraySlice: (key, skip: unknown, limit: unknown) => read("ArraySlice", key, { skip, limit }),
    ArrayPage: (key, page: unknown, pageSize: unknown) => read("ArrayPage", key, { page, page_size: pageSize }),
    ArrayAll: (key) => read("ArrayAll", key),
  };
}

function integer(value: unknown, fallback: number): number {
  return typeof value === "number" && Number.isFinite(value) ? Math.trunc(value) : fallback;
}
