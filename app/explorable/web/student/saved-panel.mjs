// The reader's work as a whole: saving it to a file, opening one, clearing it, and taking it out of an embed.
import { all, announce, counted, on, setText } from "../dom.mjs";
import { save } from "../takeaway/save.mjs";
import { allRecords, bringIn, clear, loaded, placeOf, suits } from "./saved.mjs";
import { LESSON } from "./shelf.mjs";
import { reportSaving, undoButtons } from "./undo.mjs";
import { contentsOf, Unusable, written } from "./work-file.mjs";

const OPENING = "opening the work file";
const pieces = (count) => `${counted(count, "piece")} of work`;

export function setUpSavedWork() {
  const panel = document.getElementById("saved-work");
  const picker = panel.querySelector("input[type=file]");
  const report = (outcome, refusal = "") => {
    setText(panel.querySelector(".outcome"), outcome);
    setText(panel.querySelector("[role=alert]"), refusal);
    announce(outcome);
  };
  reportSaving(panel.querySelector("[data-saving]"));
  panel.append(undoButtons(({ why }) => why === OPENING));

  on(document, "click", "[data-save-work]", async () => {
    await loaded;
    const records = allRecords();
    const count = Object.keys(records).length;
    if (count) save(new Blob([written(LESSON, records)], { type: "application/json" }), `${LESSON}-work.json`);
    report(count ? `The file holds ${pieces(count)}.` : "You have no work to save yet.");
  });
  on(panel, "click", "[data-open-work]", () => picker.click());
  picker.addEventListener("change", async () => {
    const [file] = picker.files;
    picker.value = ""; // so that the same file can be opened again
    try {
      if (file) report(await open(file));
    } catch (error) {
      if (!(error instanceof Unusable)) throw error;
      report("", `“${file.name}” cannot be opened. ${error.message} Your work has not changed.`);
    }
  });
  on(panel, "click", "[data-next]", async ({ dataset }) => {
    if ("clear" in dataset) await clear();
    report("clear" in dataset ? "Your saved work has been cleared." : "");
    for (const element of all("[data-step]", panel)) element.hidden = element.dataset.step !== dataset.next;
    panel.querySelector(`[data-step=${dataset.next}] button:last-of-type`).focus();
  });
  leaveEmbeds();
}

/** Work that the file does not mention stays as it is. */
async function open(file) {
  const records = Object.entries((await contentsOf(file, LESSON)).records);
  if (records.some((record) => suits(...record) === false)) throw new Unusable("Some of the work in it is damaged.");
  const placed = records.filter((record) => suits(...record));
  await loaded;
  bringIn(Object.fromEntries(placed), OPENING);
  const left = records.length - placed.length;
  const unplaced = left ? ` Left in the file: ${pieces(left)} for sections that this copy of the lesson lacks.` : "";
  return `Opened ${pieces(placed.length)} from “${file.name}”.${unplaced}`;
}

/** An embed's storage is not the new tab's, so the tab asks its opener, which only a page of this origin can do. */
function leaveEmbeds() {
  on(document, "click", "[data-new-tab]", (link) => (link.rel = "opener"));
  addEventListener("work-wanted", ({ detail: give }) => {
    const shown = all(".presented [data-work]").flatMap(({ dataset }) => JSON.parse(dataset.work).map(placeOf));
    give(allRecords(), shown);
  });
  // What the embed showed comes along. Its other work may be stale, and only fills gaps.
  const take = (records, shown) => {
    const here = allRecords();
    const wanted = Object.entries(structuredClone(records)).filter(([key]) => shown.includes(key) || !(key in here));
    bringIn(Object.fromEntries(wanted), "bringing work from the embed");
  };
  loaded.then(() => {
    try {
      if (
        opener.parent === opener ||
        opener.document.documentElement.dataset.lesson !== document.documentElement.dataset.lesson
      )
        return;
    } catch {
      return; // no opener, or another site's
    }
    opener.dispatchEvent(new CustomEvent("work-wanted", { detail: take }));
    window.opener = null; // or a reload would bring it all again
  });
}
