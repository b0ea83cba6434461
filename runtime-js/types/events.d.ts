// Events. As in web.d.ts, a project that has the DOM library or Node's types keeps their declarations.

declare namespace YaoWeb {
  /** Something that has happened. */
  interface Event {
    /** Its name. */
    readonly type: string;
    /** Where it was dispatched. */
    readonly target: globalThis.EventTarget | null;
    /** Whether a listener has cancelled it. */
    readonly defaultPrevented: boolean;
    /** Cancels it, if it is `cancelable`. */
    preventDefault(): void;
    /** Keeps it from the listeners that have not heard it yet. */
    stopImmediatePropagation(): void;
  }

  /** An event that carries a value. */
  interface CustomEvent<T> {
    /** That value. */
    readonly detail: T;
  }

  /** Hears of events. */
  type Listener = ((event: globalThis.Event) => void) | Record<"handleEvent", (event: globalThis.Event) => void>;

  /** Something to listen to. */
  interface EventTarget {
    /** Calls `listener` for each such event, or `once`, or until the signal fires. */
    addEventListener(
      type: string,
      listener: Listener,
      options?: { once?: boolean; signal?: globalThis.AbortSignal },
    ): void;
    /** Forgets a listener. */
    removeEventListener(type: string, listener: Listener): void;
    /** Calls the listeners now. False if one of them cancelled the event. */
    dispatchEvent(event: globalThis.Event): boolean;
  }
}

/** Something that has happened. */
interface Event extends YaoWeb.Members<YaoWeb.Event> {}
/** An event that carries a value. */
interface CustomEvent<T = import("./common").Data> extends Event, YaoWeb.Members<YaoWeb.CustomEvent<T>> {}
/** Something to listen to. */
interface EventTarget extends YaoWeb.Members<YaoWeb.EventTarget> {}

/** Something that has happened. */
declare var Event: YaoWeb.Global<"Event", new (type: string, init?: { cancelable?: boolean }) => Event>;
/** An event that carries a value. */
declare var CustomEvent: YaoWeb.Global<
  "CustomEvent",
  new <T>(
    type: string,
    init?: { detail?: T; cancelable?: boolean },
  ) => CustomEvent<T>
>;
/** Something to listen to. */
declare var EventTarget: YaoWeb.Global<"EventTarget", new () => EventTarget>;
