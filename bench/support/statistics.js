export function percentile(values, fraction) {
  return Float64Array.from(values).sort()[Math.min(values.length - 1, Math.floor(values.length * fraction))];
}

export const median = (values) => percentile(values, 0.5);

/** The system's monotonic clock, which all processes share. */
export function microseconds() {
  const [seconds, nanoseconds] = process.hrtime();
  return seconds * 1e6 + Math.floor(nanoseconds / 1e3);
}

const STAMP_PERIOD = 36 ** 5;

/** The time as five characters, so that a token that carries it is about as long as a real one. It wraps each minute. */
export const stamp = () => (microseconds() % STAMP_PERIOD).toString(36).padStart(5, "0");

/** The microseconds from a stamp to `now`. */
export const since = (stamped, now) => (now - Number.parseInt(stamped, 36)) % STAMP_PERIOD;

export const whole = (number) => Math.round(number).toLocaleString("en-US", { signDisplay: "negative" });
export const times = (ratio) => `${ratio.toFixed(ratio < 0.1 ? 3 : ratio < 10 ? 2 : 1)}x`;
