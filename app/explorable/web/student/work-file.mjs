// The file that carries a reader's work between browsers. docs/saved-work.md describes the format.
import { fromBase64, toBase64 } from "../bytes.mjs";

const [FORMAT, VERSION] = ["descent-work", 1];
export const LARGEST = 60e6; // bytes; the largest table takes about half of this

/** Why a file cannot be opened, in words for the reader. */
export class Unusable extends Error {}

/** Only a table's `content` is ever bytes. Elsewhere, as in a course, a field called `base64` is text like any other. */
const withoutBytes = (record) =>
  record?.content instanceof Uint8Array ? { ...record, content: { base64: toBase64(record.content) } } : record;

/** The text of a file that holds some records, given by key. */
export function written(lesson, records, now = new Date()) {
  const plain = Object.fromEntries(Object.entries(records).map(([key, record]) => [key, withoutBytes(record)]));
  const file = { format: FORMAT, version: VERSION, lesson, saved: now, check: checkOf(plain), records: plain };
  return JSON.stringify(file, null, 1);
}

/** A file's `records`, by key, and when it was `saved`. Throws Unusable unless it is whole, and is this lesson's. */
export async function contentsOf(blob, lesson) {
  if (blob.size > LARGEST) throw new Unusable(`It is over ${LARGEST / 1e6} MB, which is too large to be a work file.`);
  const text = await blob.text().catch(() => {
    throw new Unusable("It could not be read. Is it a folder, or has it been moved?");
  });
  const file = parsed(text);
  const damaged = new Unusable("It is damaged: it has been cut short or changed since it was saved.");
  if (!file && text.slice(0, 200).includes(`"${FORMAT}"`)) throw damaged;
  if (file?.format !== FORMAT) throw new Unusable("It is not a file of saved work.");
  if (file.version > VERSION) throw new Unusable("It was saved by a later version of the lesson than this one.");
  if (file.version !== VERSION || file.records?.constructor !== Object || file.check !== checkOf(file.records))
    throw damaged;
  if (file.lesson !== lesson) throw new Unusable("It holds work from another lesson.");
  for (const record of Object.values(file.records).filter((one) => one?.content?.base64 !== undefined)) {
    record.content = await fromBase64(record.content.base64).catch(() => Promise.reject(damaged));
  }
  return { records: file.records, saved: typeof file.saved === "string" ? file.saved : "" };
}

function parsed(text) {
  try {
    return JSON.parse(text);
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
