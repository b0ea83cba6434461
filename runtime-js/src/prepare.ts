// Loads what a script imports, ahead of its first call.

import { loadGlobals } from "./globals";
import { callAsync } from "./host";
import { builtin, evaluate } from "./modules";
import type { Session } from "./session";

/** How long a package may take over what it starts as it loads, such as a timer that resolves a promise. */
const [WAITS, WAIT_MS] = [50, 20];

export async function prepare(packages: number[], builtins: string[], session: Session): Promise<void> {
  builtins.forEach(builtin);
  if (packages.length > 0) loadGlobals();
  packages.forEach(evaluate);
  for (let waits = 0; waits < WAITS && session.pending?.size; waits++) await callAsync("sleep", WAIT_MS);
}
