import { callAsync } from "../../host";
import { duration } from "../../timers";
import type { AbortSignal } from "../../web/abort";

type Options = { signal?: AbortSignal };

export async function setTimeout<T>(milliseconds?: number, value?: T, options?: Options): Promise<T | undefined> {
  await callAsync("sleep", duration(milliseconds), { signal: options?.signal });
  return value;
}

export function setImmediate<T>(value?: T, options?: Options): Promise<T | undefined> {
  return setTimeout(0, value, options);
}

export async function* setInterval<T>(
  milliseconds?: number,
  value?: T,
  options?: Options,
): AsyncGenerator<T | undefined> {
  while (true) yield await setTimeout(milliseconds, value, options);
}
