// Earlier versions of the reader's work, for Undo and Redo: their names in storage, and which are worth keeping.
// All that is known of one is in its name, so that a visit need not read the versions themselves.

const PREFIX = "earlier/";
const MOST = { versions: 30, size: 50e6 }; // of each record
const LONGEST_SLIP = 40; // characters; an edit that removes more at a stroke is worth undoing

export const isVersion = (name) => name.startsWith(PREFIX);

/** `side` is "Undo" or "Redo". Versions that one act displaced have the same `time`. */
export const nameOf = ({ key, time, side, why, size }) => PREFIX + JSON.stringify([key, time, side, why, size]);

/** The versions among some names, oldest first. */
export function versionsIn(names) {
  const versions = [...names].filter(isVersion).map((name) => {
    const [key, time, side, why, size] = JSON.parse(name.slice(PREFIX.length));
    return { name, key, time, side, why, size };
  });
  return versions.sort((a, b) => a.time - b.time);
}

/** The key of the record that a name stands for, or is an earlier version of. */
export const keyOf = (name) => versionsIn([name])[0]?.key ?? name;

/** Which of one record's versions must go. A run of like acts is thinned first, so many drags spare what was typed. */
export function surplus(versions) {
  const kept = [...versions];
  const isOver = () => kept.length > MOST.versions || kept.reduce((sum, { size }) => sum + size, 0) > MOST.size;
  while (kept.length > 1 && isOver()) {
    const repeat = kept.slice(0, -1).findIndex(({ why }, k) => why === kept[k - 1]?.why);
    kept.splice(Math.max(repeat, 0), 1);
  }
  return versions.filter((version) => !kept.includes(version));
}

export const sizeOf = (value) =>
  typeof value === "string" || value instanceof Uint8Array
    ? value.length
    : Object.values(value ?? {}).reduce((sum, part) => sum + sizeOf(part), 8);

export function same(a, b) {
  if (a === b || !a || !b || typeof a !== "object" || typeof b !== "object") return a === b;
  if (!(a instanceof Uint8Array)) return Object.keys({ ...a, ...b }).every((key) => same(a[key], b[key]));
  let k = 0; // `every` takes ten times as long over a large table
  while (k < a.length && a[k] === b[k]) k++;
  return k === a.length && k === b.length;
}

/** Whether an edit took away a stretch of text, as a paste over all of it does. */
export function wipesOut(before, after = "") {
  if (typeof before !== "string") return false;
  let [start, end] = [0, 0];
  const shorter = Math.min(before.length, after.length);
  while (start < shorter && before[start] === after[start]) start++;
  while (start + end < shorter && before.at(-1 - end) === after.at(-1 - end)) end++;
  return before.length - start - end > Math.min(LONGEST_SLIP, Math.max(before.length / 2, 5));
}
