// `node:module`. Files are found when the app loads, so a `require` that is made later reaches only Node's own modules.
import { loadNode, ops } from "../boot";

const NAMES = ops.op_node_modules().split(" ");

export const builtinModules = [...NAMES];

export function isBuiltin(specifier: string): boolean {
  return NAMES.includes(specifier.replace(/^node:/, ""));
}

export function createRequire(): (specifier: string) => unknown {
  return (specifier) => {
    if (isBuiltin(specifier)) return loadNode(specifier.replace(/^(node:)?/, "node:"));
    const message = `cannot find module "${specifier}": createRequire gives only Node's built-in modules here`;
    throw Object.assign(new Error(message), { code: "MODULE_NOT_FOUND" });
  };
}
