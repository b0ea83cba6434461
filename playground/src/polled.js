// Keeps what a route answers up to date. The page asks again, since an open stream for each tab would soon use up the
// six connections that a browser allows.

import { useEffect, useState } from "../vendor/libraries.js";

/**
 * Calls `load` whenever `inputs` change, and again after the milliseconds that `pause` gives, if it gives any. A tab that
 * is hidden asks nothing. The last value stays until the next one is there.
 *
 * @template T
 * @param {() => Promise<T>} load
 * @param {unknown[]} inputs
 * @param {(result: { value?: T, error?: unknown }) => number | false} pause
 */
export function usePolled(load, inputs, pause) {
  const [shown, setShown] = useState(/** @type {{ value?: T, error?: unknown }} */ ({}));
  useEffect(() => {
    const ended = new AbortController();
    const { signal } = ended;
    let [timer, last] = [0, ""];
    async function ask() {
      /** @type {{ value?: T, error?: unknown }} */
      const result = await load().then(
        (value) => ({ value }),
        (error) => ({ error }),
      );
      if (signal.aborted) return;
      const text = result.error ? String(result.error) : JSON.stringify([result.value]);
      if (text !== last) setShown(({ value }) => ({ value, ...result }));
      last = text;
      const milliseconds = pause(result);
      if (milliseconds) timer = setTimeout(askWhenVisible, milliseconds);
    }
    function askWhenVisible() {
      if (document.hidden) document.addEventListener("visibilitychange", ask, { once: true, signal });
      else ask();
    }
    ask();
    return () => {
      ended.abort();
      clearTimeout(timer);
    };
  }, inputs);
  return shown;
}
