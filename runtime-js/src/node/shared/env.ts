// `process.env`. To the app's own code, reading a variable that is not granted is an error. Packages look for `DEBUG`
// and the like unasked, so to them it is unset, however they have come by this object.
import { callSync } from "../../host";
import { isCalledByPackage } from "../../modules";

/** What packages have set, or with `undefined` deleted. Only they see it. */
const setByPackages = new Map<string, string | undefined>();

/** Only granted variables are listed, so listing is never refused. */
function grantedNames(): string[] {
  return callSync("env.keys", null);
}

function visibleNames(): string[] {
  if (setByPackages.size === 0 || !isCalledByPackage()) return grantedNames();
  const names = [...new Set([...grantedNames(), ...setByPackages.keys()])];
  return names.filter((name) => !setByPackages.has(name) || setByPackages.get(name) !== undefined);
}

function read(name: string): string | undefined {
  if (setByPackages.has(name) && isCalledByPackage()) return setByPackages.get(name);
  if (!grantedNames().includes(name)) {
    if (name === "NODE_ENV") return "production";
    if (isCalledByPackage()) return callSync("env.withheld", { name }) ?? undefined;
  }
  return callSync("env.get", { name }) ?? undefined;
}

function write(name: string | symbol, value: string | undefined): true {
  if (!isCalledByPackage()) refuseChange();
  setByPackages.set(String(name), value);
  return true;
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
    has: (_, name) => visibleNames().includes(name as string),
    ownKeys: visibleNames,
    getOwnPropertyDescriptor(_, name) {
      if (typeof name === "symbol" || !visibleNames().includes(name)) return undefined;
      return { value: read(name), enumerable: true, configurable: true };
    },
    set: (_, name, value) => write(name, `${value}`),
    deleteProperty: (_, name) => write(name, undefined),
    defineProperty: refuseChange,
    preventExtensions: refuseChange,
    setPrototypeOf: refuseChange,
  },
);
