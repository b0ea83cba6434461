// The globals that scripts see, and the engine's own that they must not.

import { load } from "./boot";
import { installClock } from "./clock";
import { Exception, unsupported } from "./errors";

/** The engine's doors, and `FinalizationRegistry`, whose callbacks would run inside another session. */
const REMOVED =
  /^(Deno|__bootstrap|__infra|gc|__v8.*|WebAssembly|SharedArrayBuffer|Atomics|ShadowRealm|FinalizationRegistry)$/;

/** Each module is loaded when one of its globals is first read. */
const PROVIDED: Record<string, string[]> = {
  console: ["console", "log"],
  timers: ["time", "setTimeout", "setInterval", "clearTimeout", "clearInterval", "queueMicrotask"],
  processes: ["Process"],
  "web/abort": ["AbortController", "AbortSignal", "DOMException"],
  "web/clone": ["structuredClone"],
  "web/crypto": ["crypto"],
  "web/encoding": ["TextEncoder", "TextDecoder", "atob", "btoa"],
  "web/fetch": ["fetch", "Headers", "Request", "Response"],
  "web/http": ["http"],
  "web/url": ["URL", "URLSearchParams"],
  "node/process": ["process"],
};

const YAO_ONLY = "FS Store Query Job Plan WebSocket MCP Trace Use Eval Authorized All Any Race $L".split(" ");

export function installGlobals(): void {
  for (const key of Reflect.ownKeys(globalThis)) {
    if (typeof key === "string" && REMOVED.test(key)) Reflect.deleteProperty(globalThis, key);
  }
  for (const [module, names] of Object.entries(PROVIDED)) {
    for (const name of names) {
      const get = () => load<Record<string, unknown>>(module)[name];
      Object.defineProperty(globalThis, name, { get, set: (value) => define(name, value), configurable: true });
    }
  }
  for (const name of YAO_ONLY) define(name, unsupported(name));
  define("Exception", Exception);
  define("self", globalThis);
  define("global", globalThis);
  // The runtime's own frames count against the limit, though stacks leave them out.
  Object.assign(Error, { stackTraceLimit: 32 });
  installClock();
}

function define(name: string, value: unknown): void {
  Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
}
