// `performance`. Its clock is the taped one where `Date`'s is, and it goes on from one hook call to the next.
import { monotonicNow } from "../clock";
import { currentIfAny } from "../session";

interface Entry {
  name: string;
  entryType: "mark" | "measure";
  startTime: number;
  duration: number;
}

/** The same for every isolate, so that a replay reads what the original run did. */
const TIME_ORIGIN = Date.UTC(2025, 0);

/** Each hook call has its own. */
const timelines = new WeakMap<object, Entry[]>();

function timeline(): Entry[] {
  const session = currentIfAny() ?? timelines;
  if (!timelines.has(session)) timelines.set(session, []);
  return timelines.get(session) as Entry[];
}

function now(): number {
  return (currentIfAny()?.taped ? Date.now() : monotonicNow()) - TIME_ORIGIN;
}

function add(entry: Entry): Entry {
  timeline().push(entry);
  return entry;
}

function timeOf(mark: string | number | undefined, fallback: number): number {
  if (typeof mark !== "string") return mark ?? fallback;
  const found = timeline().findLast(({ name, entryType }) => name === mark && entryType === "mark");
  if (!found) throw new SyntaxError(`there is no mark named "${mark}"`);
  return found.startTime;
}

function clear(type: Entry["entryType"], name?: string): void {
  const entries = timeline();
  const kept = entries.filter((entry) => entry.entryType !== type || (name !== undefined && entry.name !== name));
  entries.splice(0, entries.length, ...kept);
}

export const performance = {
  timeOrigin: TIME_ORIGIN,
  now,
  mark: (name: string, { startTime = now() } = {}): Entry => add({ name, entryType: "mark", startTime, duration: 0 }),
  measure(name: string, from?: string | { start?: string | number; end?: string | number }, to?: string): Entry {
    const { start, end } = typeof from === "object" ? from : { start: from, end: to };
    const startTime = timeOf(start, 0);
    return add({ name, entryType: "measure", startTime, duration: timeOf(end, now()) - startTime });
  },
  getEntries: (): Entry[] => [...timeline()],
  getEntriesByName: (wanted: string): Entry[] => timeline().filter(({ name }) => name === wanted),
  getEntriesByType: (wanted: string): Entry[] => timeline().filter(({ entryType }) => entryType === wanted),
  clearMarks: (name?: string): void => clear("mark", name),
  clearMeasures: (name?: string): void => clear("measure", name),
};
