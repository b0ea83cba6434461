/** @param {number} milliseconds */
export function duration(milliseconds) {
  if (milliseconds >= 1000) return `${(milliseconds / 1000).toFixed(2)} s`;
  return `${Number(milliseconds.toFixed(milliseconds < 10 ? 1 : 0))} ms`;
}

/** A time for a list: the hour if it is today, and otherwise the date. @param {string} time */
export function when(time) {
  const date = new Date(time);
  return date.toDateString() === new Date().toDateString()
    ? date.toLocaleTimeString([], { hour: "numeric", minute: "2-digit" })
    : date.toLocaleDateString([], { month: "short", day: "numeric" });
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
