// Which span of the trace a script's logs and throws belong to. The host knows that of a function hook. A class runs all
// its hooks and tools in one session, side by side, so their spans follow them through the async scope.

import { currentScope, inScope } from "./async-scope";
import { describe } from "./errors";
import { callSync } from "./host";
import { current, currentIfAny } from "./session";

/** `span` is absent unless the run is recorded. */
export function inSpan<T>(span: number | undefined, work: () => T): T {
  return span === undefined
    ? work()
    : inScope({ ...currentScope(), span: { id: span, sessionId: current().id } }, work);
}

export function currentSpan(): number | undefined {
  const span = currentScope()?.span;
  // A package may have kept a scope from another run.
  return span?.sessionId === currentIfAny()?.id ? span?.id : undefined;
}

/** For an error of which the host is told only the message. */
export function traceThrow(error: unknown): void {
  const { stack } = JSON.parse(describe(error) || "{}");
  if (stack) callSync("trace.threw", { span: currentSpan(), stack: stack.toWellFormed() });
}
