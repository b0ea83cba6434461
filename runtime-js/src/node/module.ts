// `node:module`. Files are found when the app loads, so a `require` that is made later reaches only Node's own modules.
import { loadNode } from "../boot";

export function createRequire(): (specifier: string) => unknown {
  return (specifier) => {
    try {
      return loadNode(`node:${/^(?:node:)?(?!shared)(\w+(\/\w+)?)$/.exec(specifier)?.[1]}`);
    } catch {
      const message = `cannot find module "${specifier}": createRequire gives only Node's built-in modules here`;
      throw Object.assign(new Error(message), { code: "MODULE_NOT_FOUND" });
    }
  };
}
