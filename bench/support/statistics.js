export function percentile(values, fraction) {
  return Float64Array.from(values).sort()[Math.min(values.length - 1, Math.floor(values.length * fraction))];
}

export const median = (values) => percentile(values, 0.5);

/** The system's monotonic clock, which all processes share. */
export function microseconds() {
  const [seconds, nanoseconds] = process.hrtime();
  return seconds * 1e6 + Math.floor(nanoseconds / 1e3);
}

export const whole = (number) => Math.round(number).toLocaleString("en-US");
export const times = (ratio) => `${ratio.toFixed(ratio < 0.1 ? 3 : ratio < 1 ? 2 : 1)}x`;
