// The locale methods of the built-in types. This runs in every isolate, so it only forwards to what is loaded on use.

import { load } from "../boot";

const { apply } = Reflect;

export function installLocaleMethods(): void {
  forward(Date.prototype, "date", ["toLocaleString", "toLocaleDateString", "toLocaleTimeString"]);
  forward(Number.prototype, "number", ["toLocaleString"]);
  forward(BigInt.prototype, "number", ["toLocaleString"]);
  forward(Array.prototype, "list", ["toLocaleString"]);
  forward(Object.getPrototypeOf(Int8Array.prototype), "list", ["toLocaleString"]);
  forward(String.prototype, "locale", ["toLocaleLowerCase", "toLocaleUpperCase"], 0);
  forward(String.prototype, "collator", ["localeCompare"], 1);
}

/** With at most `plain` arguments there is no locale, and the engine's own method is right for en-US. */
function forward(prototype: object, module: string, names: string[], plain = -1): void {
  const methods = prototype as Record<string, (...args: unknown[]) => unknown>;
  for (const name of names) {
    const own = methods[name];
    methods[name] = {
      [name](this: unknown, ...args: unknown[]): unknown {
        return apply(args.length <= plain ? own : load<typeof methods>(`intl/${module}`)[name], this, args);
      },
    }[name];
  }
}
