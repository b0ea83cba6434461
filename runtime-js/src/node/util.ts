// The few functions of `node:util` that packages commonly load.
import * as text from "../inspect";
import { TextDecoder, TextEncoder } from "../web/encoding";

export { TextDecoder, TextEncoder };

export function format(...values: unknown[]): string {
  return text.format(values);
}

export const inspect = Object.assign((value: unknown) => text.inspect(value), {
  custom: Symbol.for("nodejs.util.inspect.custom"),
});

export function promisify(work: (...args: unknown[]) => void) {
  return function (this: unknown, ...args: unknown[]): Promise<unknown> {
    return new Promise((resolve, reject) => {
      work.call(this, ...args, (error: unknown, value: unknown) => (error ? reject(error) : resolve(value)));
    });
  };
}

export function inherits(child: { prototype: object }, parent: { prototype: object }): void {
  Object.setPrototypeOf(child.prototype, parent.prototype);
  Object.assign(child, { super_: parent });
}

export function deprecate<F>(work: F): F {
  return work;
}

export default { deprecate, format, inherits, inspect, promisify, TextDecoder, TextEncoder };
