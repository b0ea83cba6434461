// `ctx`. Most hooks use little of it, so each member is made when it is first read.

import { load } from "../boot";
import { ignored, unsupported } from "../errors";
import { callSync } from "../host";
import { assertRunning, type Session } from "../session";

type Fields = Record<PropertyKey, unknown>;

/** A module of this folder exports `members`, which makes all the members that are listed for it. */
const MODULES: Record<string, string> = {
  ...from("output", "Send SendStream Append Replace Merge Set End EndBlock MessageID BlockID ThreadID"),
  ...from("memory", "memory"),
  ...from("calls", "agent llm search"),
  ...from("mcp", "mcp"),
  ...from("trace", "trace"),
};

const PROPERTIES = new Set(
  "chat_id assistant_id root_assistant_id locale theme route referer accept client metadata authorized".split(" "),
);

const NAMES = [...PROPERTIES, ...Object.keys(MODULES), "usage", "Release"];
const YAO_ONLY = new Set(["sandbox", "computer", "workspace"]);

function from(module: string, names: string): Record<string, string> {
  return Object.fromEntries(names.split(" ").map((name) => [name, `context/${module}`]));
}

class Lazy implements ProxyHandler<Fields> {
  constructor(private readonly session: Session) {}

  get(fields: Fields, key: string | symbol): unknown {
    if (key in fields || typeof key === "symbol") return fields[key];
    const members = this.make(key);
    for (const name in members) if (!(name in fields)) fields[name] = members[name];
    return YAO_ONLY.has(key) ? new Proxy({}, { get: (_, name) => this.absent(key, name) }) : fields[key];
  }

  has(fields: Fields, key: string | symbol): boolean {
    return key in fields || NAMES.includes(key as string);
  }

  ownKeys(fields: Fields): (string | symbol)[] {
    for (const name of NAMES) this.get(fields, name);
    return Reflect.ownKeys(fields);
  }

  getOwnPropertyDescriptor(fields: Fields, key: string | symbol): PropertyDescriptor | undefined {
    this.get(fields, key);
    return Reflect.getOwnPropertyDescriptor(fields, key);
  }

  private make(key: string): Fields | undefined {
    if (key === "Release" || key === "__release") return { [key]: () => ignored().ignore("Release()") };
    if (key === "usage") return guarded(this.session, { usage: () => callSync("usage", null) });
    const module = MODULES[key];
    if (!module && !PROPERTIES.has(key)) return undefined;
    assertRunning(this.session);
    return module
      ? load<{ members(session: Session): Fields }>(module).members(this.session)
      : callSync("context", null);
  }

  private absent(api: string, name: string | symbol): unknown {
    // `await` and `JSON.stringify` look for the last two.
    if (typeof name !== "string" || name === "then" || name === "toJSON") return undefined;
    if (/^[A-Z]/.test(name)) return unsupported(`ctx.${api}.${name}`);
    return ignored().ignore("ctx.sandbox, computer or workspace");
  }
}

/** `fields` are further members, and receive whatever a hook assigns. */
export function createContext<T extends object>(session: Session, fields: T = {} as T): T {
  return new Proxy(fields as Fields, new Lazy(session)) as T;
}

/** Ties each method to the session, so that a `ctx` kept from another run can do nothing. */
export function guarded<T extends Record<string, (...args: never[]) => unknown>>(session: Session, methods: T): T {
  const tied: Fields = {};
  for (const name in methods) {
    const method = methods[name] as (...args: never[]) => unknown;
    tied[name] = (...args: never[]) => {
      assertRunning(session);
      return method(...args);
    };
  }
  return tied as T;
}
