// The file that carries a reader's work between browsers. docs/saved-work.md describes the format.

const [FORMAT, VERSION] = ["descent-work", 1];
export const LARGEST = 60e6; // bytes; the largest table takes about half of this

/** Why a file cannot be opened, in words for the reader. */
export class Unusable extends Error {}

/** The text of a file that holds some records, given by key. */
export function written(lesson, records, now = new Date()) {
  const plain = withContents(records, (bytes) => (bytes instanceof Uint8Array ? { base64: toBase64(bytes) } : bytes));
  const file = { format: FORMAT, version: VERSION, lesson, saved: now, check: checkOf(plain), records: plain };
  return JSON.stringify(file, null, 1);
}

/** Only a record's `content` is ever bytes. Elsewhere, as in a course, a field called `base64` is text like any other. */
function withContents(records, convert) {
  const converted = (record) => (record?.content ? { ...record, content: convert(record.content) } : record);
  return Object.fromEntries(Object.entries(records).map(([key, record]) => [key, converted(record)]));
}

/** A file's `records`, by key, and when it was `saved`. Throws Unusable unless it is whole, and is this lesson's. */
export async function contentsOf(blob, lesson) {
  if (blob.size > LARGEST) throw new Unusable(`It is over ${LARGEST / 1e6} MB, which is too large to be a work file.`);
  const text = await blob.text().catch(() => {
    throw new Unusable("It could not be read. Is it a folder, or has it been moved?");
  });
  const file = attempt(() => JSON.parse(text));
  const damaged = new Unusable("It is damaged: it has been cut short or changed since it was saved.");
  if (!file && text.slice(0, 200).includes(`"${FORMAT}"`)) throw damaged;
  if (file?.format !== FORMAT) throw new Unusable("It is not a file of saved work.");
  if (file.version > VERSION) throw new Unusable("It was saved by a later version of the lesson than this one.");
  if (file.version !== VERSION || file.records?.constructor !== Object || file.check !== checkOf(file.records))
    throw damaged;
  if (file.lesson !== lesson) throw new Unusable("It holds work from another lesson.");
  const records = attempt(() =>
    withContents(file.records, (held) => (held.base64 === undefined ? held : fromBase64(held.base64))),
  );
  if (!records) throw damaged;
  return { records, saved: typeof file.saved === "string" ? file.saved : "" };
}

function attempt(work) {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** Adler-32, as in zlib. The browser's own digests are missing from pages that are served without HTTPS. */
function checkOf(records) {
  const bytes = new TextEncoder().encode(JSON.stringify(records));
  let [low, high] = [1, 0];
  for (let k = 0; k < bytes.length; ) {
    // Neither sum outgrows 31 bits in this many bytes, and dividing is what takes the time.
    for (const end = Math.min(k + 2048, bytes.length); k < end; k++) {
      low += bytes[k];
      high += low;
    }
    [low, high] = [low % 65521, high % 65521];
  }
  return high * 65536 + low;
}

export function toBase64(bytes) {
  let text = "";
  for (let k = 0; k < bytes.length; k += 8192) text += String.fromCharCode.apply(null, bytes.subarray(k, k + 8192));
  return btoa(text);
}

export function fromBase64(base64) {
  const text = atob(base64);
  return new Uint8Array(text.length).map((_, k) => text.charCodeAt(k));
}
