// A value that follows a piece of work wherever it goes on. The engine carries it across `await` and `then`, and
// `host.ts` across calls to the host, timers among them.

import { getAsyncContext, setAsyncContext } from "./boot";

export interface Scope {
  readonly sessionId?: number;
  /** The `ctx` of a nested run of that session. */
  readonly ctx?: object;
  /** In the trace, of the class's hook or tool that is at work. */
  readonly span?: { id: number; sessionId: number };
  /** The value of each `AsyncLocalStorage`. */
  readonly stores?: ReadonlyMap<object, unknown>;
}

export const currentScope = getAsyncContext as () => Scope | undefined;

export function inScope<T>(scope: Scope | undefined, work: () => T): T {
  const outer = currentScope();
  // The engine starts to carry a value only once one is set, so most isolates never pay for it.
  if (scope === outer) return work();
  setAsyncContext(scope);
  try {
    return work();
  } finally {
    setAsyncContext(outer);
  }
}

/** Between sessions. A stop runs no `finally`. */
export function leaveScope(): void {
  if (currentScope()) setAsyncContext(undefined);
}
