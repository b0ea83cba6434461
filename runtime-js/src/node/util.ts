// `node:util`, from the package of that name, with what Node has added since. Values are shown as `console` shows them.
import { load, loadNode } from "../boot";
import * as text from "../inspect";
import { TextDecoder, TextEncoder } from "../web/encoding";

const library = load<{ types: object }>("vendor/util");

function isDeepStrictEqual(first: unknown, second: unknown): boolean {
  try {
    (loadNode("node:assert") as Record<"deepStrictEqual", (a: unknown, b: unknown) => void>).deepStrictEqual(
      first,
      second,
    );
    return true;
  } catch {
    return false;
  }
}

function promisify(work: (...args: unknown[]) => void): unknown {
  if (typeof work !== "function") throw new TypeError("promisify needs a function");
  return (
    Reflect.get(work, promisify.custom) ??
    function (this: unknown, ...args: unknown[]): Promise<unknown> {
      return new Promise((resolve, reject) => {
        work.call(this, ...args, (error: unknown, value: unknown) => (error ? reject(error) : resolve(value)));
      });
    }
  );
}
promisify.custom = Symbol.for("nodejs.util.promisify.custom");

export default {
  ...library,
  TextDecoder,
  TextEncoder,
  isDeepStrictEqual,
  promisify,
  format: (...values: unknown[]): string => text.format(values),
  formatWithOptions: (_: unknown, ...values: unknown[]): string => text.format(values),
  inspect: Object.assign((value: unknown): string => text.inspect(value), {
    custom: Symbol.for("nodejs.util.inspect.custom"),
    defaultOptions: {},
  }),
  deprecate: <F>(work: F): F => work,
  // biome-ignore lint/suspicious/noControlCharactersInRegex: those are what it removes
  stripVTControlCharacters: (styled: string): string => styled.replace(/\x1b\[[0-?]*[ -/]*[@-~]/g, ""),
  // Nothing here is a terminal.
  styleText: (_: unknown, plain: string): string => plain,
};
