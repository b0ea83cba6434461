// One hook call, or one run of a class agent. The host runs one session at a time.

import type { Scope } from "./async-scope";
import type { CommonJsModule } from "./boot";
import type { Patch } from "./realm";
import type { Timers } from "./timers";

export type Listener = (event: never) => unknown;

export interface Session {
  readonly id: number;
  /** Whether it has the isolate to itself, so that its calls may block. */
  readonly blocks: boolean;
  /** Whether the clock and random numbers come from the host, which records or replays them. */
  taped: boolean;
  readonly graph: number;
  /** The app's modules, evaluated afresh for each session. */
  readonly modules: Map<number, CommonJsModule>;
  pending?: Map<number, { onEvent?: Listener; settle: Listener; scope?: Scope }>;
  timers?: Timers;
  /** Each waits for the end of a response whose body the script has not touched. */
  unread?: Set<() => Promise<void>>;
  /** Whether its code may have changed a global or a built-in. */
  mayPatch?: boolean;
  /** Those changes, while they are undone for other sessions. */
  patches?: Patch[];
  onCancel?: () => void;
}

let running: Session | undefined;

export function current(): Session {
  if (!running) throw new Error("no hook is running");
  return running;
}

export function currentIfAny(): Session | undefined {
  return running;
}

export function switchTo(session: Session | undefined): void {
  running = session;
}

/** Guards everything on a `ctx`, which a package could keep after its run has ended. */
export function assertRunning(session: Session): void {
  if (session !== running) throw new Error("this ctx belongs to another hook call, and can no longer be used");
}
