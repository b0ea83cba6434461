// The globals that scripts see, and the engine's own that they must not.

import { guardLoading, isLoaded, load, nodeModules } from "./boot";
import { installClock } from "./clock";
import { Exception, unsupported } from "./errors";
import { installLocaleMethods } from "./intl/install";
import { noteLoaded, unloadedGlobals, withoutPatches } from "./realm";
import { currentIfAny } from "./session";

/** The engine's doors, and `FinalizationRegistry`, whose callbacks would run inside another session. */
const REMOVED =
  /^(Deno|__bootstrap|__infra|gc|__v8.*|WebAssembly|SharedArrayBuffer|Atomics|ShadowRealm|FinalizationRegistry)$/;

/** Each module is loaded when one of its globals is first read. */
const PROVIDED: Record<string, string[]> = {
  console: ["console", "log"],
  timers: [
    "time",
    "setTimeout",
    "setInterval",
    "clearTimeout",
    "clearInterval",
    "setImmediate",
    "clearImmediate",
    "queueMicrotask",
  ],
  processes: ["Process"],
  "intl/namespace": ["Intl"],
  "web/abort": ["AbortController", "AbortSignal", "DOMException"],
  "web/blob": ["Blob", "File"],
  "web/clone": ["structuredClone"],
  "web/compression": ["CompressionStream", "DecompressionStream"],
  "web/crypto": ["crypto", "Crypto", "CryptoKey", "SubtleCrypto"],
  "web/encoding": ["TextEncoder", "TextDecoder", "atob", "btoa"],
  "web/events": ["Event", "CustomEvent", "EventTarget"],
  "web/fetch": ["fetch", "Headers", "Request", "Response"],
  "web/form-data": ["FormData"],
  "web/http": ["http"],
  "web/navigator": ["navigator"],
  "web/performance": ["performance"],
  "web/streams": `ReadableStream ReadableStreamDefaultReader ReadableStreamDefaultController ReadableStreamBYOBReader
    ReadableStreamBYOBRequest ReadableByteStreamController WritableStream WritableStreamDefaultWriter
    WritableStreamDefaultController TransformStream TransformStreamDefaultController ByteLengthQueuingStrategy
    CountQueuingStrategy TextEncoderStream TextDecoderStream`.split(/\s+/),
  "web/url": ["URL", "URLSearchParams"],
  "node/buffer": ["Buffer"],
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
      // Polyfills assign to an object that inherits from the global one.
      const set = function (this: object | undefined, value: unknown) {
        define(name, value, this);
      };
      Object.defineProperty(globalThis, name, { get, set, configurable: true });
      unloadedGlobals.add(name);
    }
  }
  for (const name of YAO_ONLY) define(name, unsupported(name));
  define("Exception", Exception);
  define("self", globalThis);
  define("global", globalThis);
  // The runtime's own frames count against the limit, though stacks leave them out.
  Object.assign(Error, { stackTraceLimit: 32 });
  installClock();
  installLocaleMethods();
}

/** From now on, a module that loads in the middle of a script keeps nothing that the script has changed. */
export function guardGlobals(): void {
  guardLoading((evaluate) =>
    withoutPatches(currentIfAny() ?? {}, () => {
      evaluate();
      const globals = Object.entries(PROVIDED).flatMap(([module, names]) => (isLoaded(module) ? names : []));
      noteLoaded(globals, [...nodeModules.values()]);
    }),
  );
}

/** For an isolate with packages, which may reach for any of them. */
export function loadGlobals(): void {
  for (const module of Object.keys(PROVIDED)) load(module);
}

function define(name: string, value: unknown, on: object = globalThis): void {
  Object.defineProperty(on, name, { value, writable: true, configurable: true });
}
