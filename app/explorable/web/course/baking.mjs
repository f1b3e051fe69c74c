// Bakes a course into an offline copy. It shares no state with the page, so any asset can bundle it.

import { toBase64 } from "../bytes.mjs";
import { make } from "../dom.mjs";

const MANIFEST = '<script type="application/json" id="manifest">';
const BAKED = /<script type="application\/json" data-opens [^>]*>[^<]*<\/script>/;
const { source, version } = document.documentElement.dataset;

/** Resolves with the file that the reader picks, and never if they pick none. Call it from a click. */
export function pickFile(accept) {
  const picker = make("input", { type: "file", accept });
  picker.click();
  return new Promise((resolve) => picker.addEventListener("change", () => resolve(picker.files[0])));
}

/** A page that was opened from a disk may not read itself, so it asks to be shown its own file. */
async function offlineCopy() {
  if (source === "file" && location.protocol === "file:") {
    const page = await (await pickFile(".html")).text();
    if (page.includes(`data-source="file" data-version="${version}"`)) return page;
    throw new Error("That file is not an offline copy of this version of the lesson. Choose the one that is open.");
  }
  const address = source === "file" ? location.pathname : `descent.html?version=${version}`;
  const response = await fetch(address).catch(() => null);
  if (response?.ok) return response.text();
  throw new Error(
    `The offline copy could not be loaded: ${response ? `the server answered ${response.status}` : "the connection failed"}.`,
  );
}

/**
 * An offline copy that opens on a course, and holds its table. Call it from a click.
 * @param {string} name by which links will know it
 * @param {import("./format.mjs").Course} course
 * @param {Uint8Array} [table] needed if the course does not carry it
 */
export async function baked(name, course, table) {
  const page = (await offlineCopy()).replace(BAKED, "");
  const at = page.indexOf(MANIFEST);
  if (at < 0 || !page.slice(0, at).includes('data-source="file"'))
    throw new Error("The host sent something other than the offline copy.");
  const lacksTable = course.data && (course.data.text ?? course.data.base64) === undefined;
  if (lacksTable && !table) throw new Error(`The table “${course.data.file}” is missing.`);
  const whole = lacksTable ? { ...course, data: { ...course.data, base64: toBase64(table) } } : course;
  const json = JSON.stringify(whole).replaceAll("<", "\\u003c");
  const safeName = name.replace(/[&"<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);
  const script = `<script type="application/json" data-opens data-course="${safeName}">${json}</script>`;
  return new Blob([page.slice(0, at), script, page.slice(at)], { type: "text/html" });
}
