/** @param {number} milliseconds */
export function duration(milliseconds) {
  if (milliseconds >= 1000) return `${(milliseconds / 1000).toFixed(2)} s`;
  return `${Number(milliseconds.toFixed(milliseconds < 10 ? 1 : 0))} ms`;
}

/** A time for a list: the hour if it is today, and otherwise the date. @param {string | number} time */
export function when(time) {
  const date = new Date(time);
  return date.toDateString() === new Date().toDateString()
    ? date.toLocaleTimeString([], { hour: "numeric", minute: "2-digit" })
    : date.toLocaleDateString([], { month: "short", day: "numeric" });
}

/** @param {number} number @param {string} noun */
export function count(number, noun) {
  return `${number.toLocaleString()} ${noun}${number === 1 ? "" : "s"}`;
}

/** One call often costs far less than a cent. @param {number} amount */
export function dollars(amount) {
  const digits = amount > 0 && amount < 0.1 ? { maximumSignificantDigits: 3 } : {};
  return amount.toLocaleString("en-US", { style: "currency", currency: "USD", ...digits });
}

/** The sum of costs, of which `null` is unknown and never counts as 0. @param {(number | null | undefined)[]} costs */
export function totalCost(costs) {
  const known = costs.filter((cost) => typeof cost === "number");
  const sum = known.reduce((sum, cost) => sum + cost, 0);
  if (known.length === costs.length) return dollars(sum);
  return sum > 0 ? `At least ${dollars(sum)}` : "Unknown";
}

/** A string as it is, and anything else as JSON. @param {unknown} value */
export function show(value) {
  return typeof value === "string" ? value : (JSON.stringify(value, null, 2) ?? "");
}

/** Like `show`, but a string that holds JSON is indented too. @param {unknown} value */
export function showJson(value) {
  try {
    return show(typeof value === "string" ? JSON.parse(value) : value);
  } catch {
    return show(value);
  }
}

/** The text of a message's content, with other parts named in brackets. @param {unknown} content */
export function contentText(content) {
  if (!Array.isArray(content)) return show(content ?? "");
  return content.map((part) => show(part?.text ?? `[${part?.type}]`)).join("\n");
}

/** @param {unknown} error */
export function reason(error) {
  return error instanceof Error ? error.message : String(error);
}
