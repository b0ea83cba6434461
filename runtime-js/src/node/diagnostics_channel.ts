// `node:diagnostics_channel`, on which packages report to whoever traces them. Here nobody can subscribe.

type Work = (...args: unknown[]) => unknown;

function refuse(): never {
  throw new Error("node:diagnostics_channel takes no subscribers here");
}

export function channel(name: string): object {
  const runStores = (_: unknown, work: Work, self: unknown, ...args: unknown[]) => work.apply(self, args);
  return { name, hasSubscribers: false, publish() {}, runStores, subscribe: refuse };
}

export function tracingChannel(name: string): object {
  const trace = (work: Work, _: unknown, self: unknown, ...args: unknown[]) => work.apply(self, args);
  const events = ["start", "end", "asyncStart", "asyncEnd", "error"];
  return {
    ...Object.fromEntries(events.map((event) => [event, channel(`tracing:${name}:${event}`)])),
    hasSubscribers: false,
    subscribe: refuse,
    traceSync: trace,
    tracePromise: trace,
    traceCallback: (work: Work, _position: number, ...rest: [unknown, unknown, ...unknown[]]) => trace(work, ...rest),
  };
}

export const hasSubscribers = (): boolean => false;
export const subscribe = refuse;
