// `node:events`, from the package of that name, with what Node has added since.
import { load } from "../boot";
import type { AbortSignal } from "../web/abort";

type Listener = (...args: unknown[]) => void;

export interface Emitter {
  on(name: string, listener: Listener): this;
  off(name: string, listener: Listener): this;
  emit(name: string, ...args: unknown[]): boolean;
  setMaxListeners(count: number): this;
}

/** Each time that the event happens, until the emitter fails or the signal fires. */
function on(emitter: Emitter, name: string, { signal }: { signal?: AbortSignal } = {}): AsyncGenerator<unknown[]> {
  const [waiting, failures]: [unknown[][], unknown[]] = [[], []];
  let wake = (): void => {};
  const hear: Listener = (...args) => {
    waiting.push(args);
    wake();
  };
  const fail: Listener = (error) => {
    failures.push(error);
    wake();
  };
  signal?.throwIfAborted();
  signal?.addEventListener("abort", () => fail(signal.reason));
  emitter.on(name, hear);
  if (name !== "error") emitter.on("error", fail);
  return (async function* () {
    try {
      while (waiting.length > 0 || failures.length === 0) {
        if (waiting.length > 0) yield waiting.shift() as unknown[];
        else {
          await new Promise<void>((resolve) => {
            wake = resolve;
          });
        }
      }
      throw failures[0];
    } finally {
      emitter.off(name, hear).off("error", fail);
    }
  })();
}

const library = load<(new () => Emitter) & { once(emitter: object, name: string): Promise<unknown[]> }>(
  "vendor/events",
);
const { once: onceWithoutSignal } = library;

function once(emitter: object, name: string, { signal }: { signal?: AbortSignal } = {}): Promise<unknown[]> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    signal?.addEventListener("abort", () => reject(signal.reason));
    onceWithoutSignal(emitter, name).then(resolve, reject);
  });
}

/** An `EventTarget` has no limit here. */
function setMaxListeners(count: number, ...targets: Partial<Emitter>[]): void {
  for (const target of targets) target.setMaxListeners?.(count);
}

export default Object.assign(library, { on, once, setMaxListeners });
