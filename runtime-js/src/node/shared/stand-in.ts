// What a package gets for a module of Node's that is not provided. Many import one for a feature that is seldom used.
import { URL } from "../../web/url";

const isIPv4 = (text: string): boolean => /^[\d.]+$/.test(text) && URL.parse(`http://${text}`)?.hostname === text;
const isIPv6 = (text: string): boolean => /^[\da-f:.]+$/i.test(text) && URL.canParse(`http://[${text}]`);

/** The members that do work. */
const WORKING: Record<string, object> = {
  "node:net": { isIPv4, isIPv6, isIP: (text: string): number => (isIPv4(text) ? 4 : isIPv6(text) ? 6 : 0) },
};

export function standIn(specifier: string): object {
  const name = `node:${specifier.replace(/^node:/, "")}`;
  const module = refusing(name);
  return Object.assign(module, { __esModule: true, default: module }, WORKING[name]);
}

/** A function that throws, as does any member of it. */
export function refusing(path: string): object {
  function notHere(): never {
    throw new Error(
      `${path} is a part of Node that is not available here; use the service's HTTP API, or an MCP server`,
    );
  }
  return new Proxy(notHere, {
    get: (own, key) =>
      key in own || typeof key === "symbol" || key === "then" ? Reflect.get(own, key) : refusing(`${path}.${key}`),
  });
}
