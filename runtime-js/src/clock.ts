// The clock and `Math.random`. In a run that is recorded or replayed they come from the host.

import { callSync } from "./host";
import { currentIfAny } from "./session";

// The engine's own, which ours replaces.
const { performance: engine } = globalThis as unknown as { performance: { now(): number } };
const ENGINE_ORIGIN = Date.now() - engine.now();

/** Unix time, in fractions of a millisecond, that never goes back. It is not on the tape. */
export function monotonicNow(): number {
  return ENGINE_ORIGIN + engine.now();
}

export function installClock(): void {
  const RealDate = Date;
  const [realNow, realRandom] = [Date.now, Math.random];
  const now = (): number => (currentIfAny()?.taped ? callSync("clock", null) : realNow());
  const TapedDate = new Proxy(RealDate, {
    construct: (target, args, newTarget) => Reflect.construct(target, args.length > 0 ? args : [now()], newTarget),
    apply: () => new RealDate(now()).toString(),
  });
  RealDate.now = now;
  RealDate.prototype.constructor = TapedDate;
  globalThis.Date = TapedDate;
  Math.random = (): number => (currentIfAny()?.taped ? callSync("random", null) : realRandom());
}
