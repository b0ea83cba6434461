import { queueMicrotask } from "../../timers";

/** The same function in Node's older style, where the last argument hears of the error or the result. */
export function callbackify(work: (...args: never[]) => unknown): (...args: unknown[]) => void {
  return (...args) => {
    const callback = args.pop();
    if (typeof callback !== "function") throw new TypeError("the last argument must be a callback");
    const report = (...outcome: unknown[]) => queueMicrotask(() => callback(...outcome));
    (async () => work(...(args as never[])))().then((value) => report(null, value), report);
  };
}
