// `Event` and `EventTarget`. With no tree of targets there is nothing to capture or bubble through.
import { console } from "../console";
import { performance } from "./performance";

type Listener = ((event: Event) => unknown) | { handleEvent(event: Event): unknown };

interface Options {
  capture?: boolean;
  once?: boolean;
  signal?: EventTarget & { aborted: boolean };
}

interface Registration {
  listener: Listener;
  capture: boolean;
  once: boolean;
  removed?: true;
}

interface EventInit {
  bubbles?: boolean;
  cancelable?: boolean;
  composed?: boolean;
}

/** Those for which no further listener is called. */
const halted = new WeakSet<Event>();

export class Event {
  readonly type: string;
  readonly bubbles: boolean;
  readonly cancelable: boolean;
  readonly composed: boolean;
  readonly timeStamp = performance.now();
  readonly isTrusted = false;
  target: EventTarget | null = null;
  currentTarget: EventTarget | null = null;
  defaultPrevented = false;

  constructor(type: string, init?: EventInit | null) {
    if (type === undefined) throw new TypeError("an event needs a type");
    this.type = `${type}`;
    this.bubbles = Boolean(init?.bubbles);
    this.cancelable = Boolean(init?.cancelable);
    this.composed = Boolean(init?.composed);
  }

  preventDefault(): void {
    this.defaultPrevented ||= this.cancelable;
  }

  stopPropagation(): void {}

  stopImmediatePropagation(): void {
    halted.add(this);
  }

  composedPath(): EventTarget[] {
    return this.currentTarget ? [this.currentTarget] : [];
  }
}

export class CustomEvent extends Event {
  readonly detail: unknown;

  constructor(type: string, init?: (EventInit & { detail?: unknown }) | null) {
    super(type, init);
    this.detail = init?.detail ?? null;
  }
}

export class EventTarget {
  #registered = new Map<string, Registration[]>();

  addEventListener(type: string, listener: Listener | null, options?: Options | boolean | null): void {
    const { capture, once, signal } = typeof options === "object" ? { ...options } : ({ capture: options } as Options);
    if (!listener || signal?.aborted || this.#find(type, listener, capture)) return;
    const registration = { listener, capture: Boolean(capture), once: Boolean(once) };
    this.#registered.set(type, [...(this.#registered.get(type) ?? []), registration]);
    signal?.addEventListener("abort", () => this.#remove(type, registration));
  }

  removeEventListener(type: string, listener: Listener | null, options?: Options | boolean | null): void {
    const registration = this.#find(type, listener, typeof options === "object" ? options?.capture : options);
    if (registration) this.#remove(type, registration);
  }

  dispatchEvent(event: Event): boolean {
    if (!(event instanceof Event)) throw new TypeError("dispatchEvent needs an Event");
    event.target = event.currentTarget = this;
    for (const registration of this.#registered.get(event.type) ?? []) {
      if (registration.removed || halted.has(event)) continue;
      if (registration.once) this.#remove(event.type, registration);
      notify(registration.listener, event);
    }
    event.currentTarget = null;
    halted.delete(event);
    return !event.defaultPrevented;
  }

  #find(type: string, listener: Listener | null, capture: unknown): Registration | undefined {
    return this.#registered.get(type)?.find((it) => it.listener === listener && it.capture === Boolean(capture));
  }

  #remove(type: string, registration: Registration): void {
    registration.removed = true;
    this.#registered.set(type, this.#registered.get(type)?.filter((other) => other !== registration) ?? []);
  }
}

/** A listener that throws must not keep the others from hearing of the event. */
function notify(listener: Listener, event: Event): void {
  try {
    if (typeof listener === "function") listener.call(event.currentTarget, event);
    else listener.handleEvent(event);
  } catch (error) {
    console.error(`a listener for "${event.type}" threw:`, error);
  }
}
