import { console } from "../console";
import { setTimeout } from "../timers";

export class DOMException extends Error {
  constructor(message = "", name = "Error") {
    super(message);
    this.name = name;
  }
}

interface AbortEvent {
  type: "abort";
  target: AbortSignal;
}

type Listener = ((event: AbortEvent) => void) | { handleEvent(event: AbortEvent): void };

/** Only a controller may abort its signal, so the way in stays within this module. */
let abort: (signal: AbortSignal, reason: unknown) => void;

export class AbortSignal {
  onabort: ((event: AbortEvent) => void) | null = null;
  #reason: unknown;
  #listeners = new Set<Listener>();

  static {
    abort = (signal, reason) => signal.#abort(reason);
  }

  static abort(reason?: unknown): AbortSignal {
    const signal = new AbortSignal();
    signal.#abort(reason);
    return signal;
  }

  static timeout(ms: number): AbortSignal {
    const signal = new AbortSignal();
    setTimeout(() => signal.#abort(new DOMException("The operation timed out", "TimeoutError")), ms);
    return signal;
  }

  static any(signals: Iterable<AbortSignal>): AbortSignal {
    const signal = new AbortSignal();
    for (const source of signals) {
      if (source.aborted) signal.#abort(source.reason);
      else source.addEventListener("abort", () => signal.#abort(source.reason));
    }
    return signal;
  }

  get aborted(): boolean {
    return this.#reason !== undefined;
  }

  get reason(): unknown {
    return this.#reason;
  }

  throwIfAborted(): void {
    if (this.aborted) throw this.#reason;
  }

  addEventListener(type: string, listener: Listener | null, _options?: unknown): void {
    if (type === "abort" && listener) this.#listeners.add(listener);
  }

  removeEventListener(type: string, listener: Listener | null): void {
    if (type === "abort" && listener) this.#listeners.delete(listener);
  }

  #abort(reason: unknown = new DOMException("The operation was aborted", "AbortError")): void {
    if (this.aborted) return;
    this.#reason = reason;
    if (this.onabort) this.#notify(this.onabort);
    for (const listener of this.#listeners) this.#notify(listener);
    this.#listeners.clear();
  }

  /** A listener that throws must not keep the others from hearing of the abort. */
  #notify(listener: Listener): void {
    const event = { type: "abort", target: this } as const;
    try {
      if (typeof listener === "function") listener.call(this, event);
      else listener.handleEvent(event);
    } catch (error) {
      console.error("an abort listener threw:", error);
    }
  }
}

export class AbortController {
  readonly signal = new AbortSignal();

  abort(reason?: unknown): void {
    abort(this.signal, reason);
  }
}
