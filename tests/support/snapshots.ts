const ID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|\b(?:call|rescued)_[\da-f]+\b|(?<="trace_id":")\w+/g;
const TIME = /"(timestamp|created|created_at|updated_at|duration_ms)":(\d+|"[^"]+")/g;

/** JSON text without what differs from run to run. Ids are numbered as they appear, so equal ones stay equal. */
export function normalised(text: string): string {
  const ids = [...new Set(text.match(ID))];
  return text
    .replace(ID, (id) => `#${ids.indexOf(id) + 1}`)
    .replace(TIME, (_, key, value) => `"${key}":${value.startsWith('"') ? '""' : 0}`);
}
