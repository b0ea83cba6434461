// Yao's `Process`: calls one of the app's functions by name, within the calling session.

import { expectString } from "./errors";
import { callSync } from "./host";
import { functionOf } from "./modules";

export function Process(name: string, ...args: unknown[]): unknown {
  if (/^text\.extractjson$/i.test(expectString(name, "a process's name"))) {
    return callSync("process.extractJson", String(args[0] ?? ""));
  }
  const [module, functionName] = callSync("process.resolve", name);
  return functionOf(module, functionName)(...args);
}
