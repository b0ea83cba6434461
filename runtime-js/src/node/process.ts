import { callSync } from "../host";

/** Only granted variables are listed, so listing is never refused. */
function grantedNames(): string[] {
  return callSync("env.keys", null);
}

function read(name: string): string | undefined {
  // Many packages read this one as they load, and expect no error.
  if (name === "NODE_ENV" && !grantedNames().includes(name)) return "production";
  return callSync("env.get", { name }) ?? undefined;
}

/** `await` and `JSON.stringify` look for these on any object. */
function isProbe(name: string): boolean {
  return name === "then" || name === "toJSON" || name in Object.prototype;
}

function refuseChange(): never {
  throw new TypeError("process.env is read-only");
}

/** Asks the host each time, because runs with different grants share this object. */
export const env = new Proxy<Record<string, string | undefined>>(
  {},
  {
    get: (empty, name) => (typeof name === "symbol" || isProbe(name) ? Reflect.get(empty, name) : read(name)),
    has: (_, name) => grantedNames().includes(name as string),
    ownKeys: grantedNames,
    getOwnPropertyDescriptor(_, name) {
      if (typeof name === "symbol" || !grantedNames().includes(name)) return undefined;
      return { value: read(name), enumerable: true, configurable: true };
    },
    set: refuseChange,
    defineProperty: refuseChange,
    deleteProperty: refuseChange,
    preventExtensions: refuseChange,
    setPrototypeOf: refuseChange,
  },
);

/** The app's folder. */
export function cwd(): string {
  return callSync("files", { op: "cwd" }) as string;
}

export function nextTick<A extends unknown[]>(callback: (...args: A) => void, ...args: A): void {
  Promise.resolve().then(() => callback(...args));
}

/** `versions` has no `node`, so that packages take their portable paths. */
export const process = Object.freeze({ env, cwd, nextTick, argv: Object.freeze([]), versions: Object.freeze({}) });

export default process;
