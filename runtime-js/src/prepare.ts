// Loads what a script imports, ahead of its first call.

import { loadGlobals } from "./globals";
import { callAsync } from "./host";
import { builtin, evaluate, forgetPackages } from "./modules";
import type { Session } from "./session";

/** How long a package may take over what it starts as it loads, such as a request whose answer it keeps. */
const [WAITS, WAIT_MS] = [50, 20];

export async function prepare(packages: number[], builtins: string[], session: Session): Promise<void> {
  builtins.forEach(builtin);
  if (packages.length > 0) loadGlobals();
  packages.forEach(evaluate);
  for (let waits = 0; waits < WAITS && isBusy(session); waits++) await callAsync("sleep", WAIT_MS);
  // That work ends with this session, and whoever awaited it would wait for ever. A hook will start it again.
  if (isBusy(session)) forgetPackages();
}

function isBusy({ pending, timers }: Session): boolean {
  const inBackground = [...(timers?.byId.values() ?? [])].filter((timer) => timer.inBackground);
  return (pending?.size ?? 0) > inBackground.length;
}
