// The course that the address names with `course=`: a file beside the page, one baked into it, or the reader's draft.
import { parse } from "../address.mjs";
import { fromBase64 } from "../bytes.mjs";
import { all } from "../dom.mjs";
import { python } from "../python/python.mjs";
import { allRecords, loaded } from "../student/saved.mjs";
import { beside } from "./files.mjs";
import { courseIn, written } from "./format.mjs";

/** The name of the course that is being made in this browser, and the key of its record. */
export const DRAFT = "draft";
export const DRAFT_KEY = "course/draft";
/** Sends "change" when `course` has been replaced, before its link is followed; and "trouble" if its table is bad. */
export const courses = new EventTarget();

/**
 * @typedef {object} Opened
 * @property {string} name as in the link; "" for no course
 * @property {import("./format.mjs").Course} [file] all that the file holds, unless it could not be opened
 * @property {Required<import("../address.mjs").Link>[]} items
 * @property {Uint8Array} [table]
 * @property {string} [trouble] what is wrong with the file or its table
 */

/** @type {Opened} */
export let course = { name: "", items: [] };
let latest = 0;

/** The course that a baked copy opens with. This works before the article is parsed. */
export const bakedName = () => document.querySelector("script[data-course][data-opens]")?.dataset.course ?? "";

async function textOf(name) {
  const inside = all("script[data-course]").find(({ dataset }) => dataset.course === name);
  if (inside) return inside.textContent;
  if (name !== DRAFT) return new TextDecoder().decode(await beside(name));
  await loaded;
  if (!allRecords()[DRAFT_KEY]) throw new Error("A draft stays in the browser that made it.");
  return written(allRecords()[DRAFT_KEY]);
}

/**
 * The bytes of a course's table. One that it does not carry is in the course's own folder.
 * @param {import("./format.mjs").Course["data"]} data
 */
export async function tableOf({ file, text, base64 }, name = "") {
  if (text !== undefined) return new TextEncoder().encode(text);
  if (base64 !== undefined) return fromBase64(base64);
  return beside(name.replace(/[^/]*$/, "") + file);
}

/** @returns {Promise<Opened>} */
async function read(name) {
  const opened = { name, items: [] };
  let what = `The course “${name}”`;
  try {
    if (!name) return opened;
    const file = courseIn(await textOf(name));
    Object.assign(opened, { file, items: file.items.map(parse) });
    what = `The course’s table “${file.data?.file ?? ""}”`;
    return { ...opened, table: file.data ? await tableOf(file.data, name) : undefined };
  } catch (error) {
    return { ...opened, trouble: `${what} could not be opened. ${error.message}` };
  }
}

/** Null if that course is open already. Otherwise, a promise of whether it is still the one wanted once it is read. */
export function openCourse(name, afresh = false) {
  const ticket = ++latest;
  if (name === course.name && !afresh) return null;
  return read(name).then((opened) => ticket === latest && take(opened));
}

function take(opened) {
  const hadTable = course.table;
  course = opened;
  if (hadTable || course.table) python.send(delivery());
  if (course.table) checkTable(course);
  courses.dispatchEvent(new Event("change"));
  return true;
}

/** Where in the course a link is, or -1. `item=` tells apart two items of one section. */
export function placeOf({ id, item }) {
  return course.items[item - 1]?.id === id ? item - 1 : course.items.findIndex((other) => other.id === id);
}

/** The shortest link to an item. */
export function linkTo(place) {
  const { id } = course.items[place];
  return { id, course: course.name, item: placeOf({ id, item: 0 }) === place ? 0 : place + 1 };
}

// The check may wait for a download, and the table must not wait behind it.
const [lender, checker] = [0, 1].map(() => ({ module: "explorable.figures.class_data", introduction: () => [] }));

/** The job that gives Python the table, or tells it that there is none. Python reads it when a figure first asks. */
export function delivery() {
  const { file = "", x = "", y = "" } = course.file?.data ?? {};
  const request = { kind: "call", name: "lend", arguments: { about: course.table ? { file, x, y } : null } };
  return { owner: lender, request, attached: course.table, done() {} };
}

function checkTable(opened) {
  const done = ({ alert, failure }) => {
    opened.trouble = alert ?? failure;
    courses.dispatchEvent(new Event("trouble"));
  };
  python.send({ owner: checker, request: { kind: "call", name: "check", arguments: {} }, done });
}
