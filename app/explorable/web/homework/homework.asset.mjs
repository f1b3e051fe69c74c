// A marked course: its panels, and whichever of the two ways of handing in applies. docs/homework.md describes them.
import { fromBase64 } from "../bytes.mjs";
import { baked } from "../course/baking.mjs";
import { make, on, setText } from "../dom.mjs";
import { save } from "../takeaway/save.mjs";
import { Desk } from "./desk.mjs";
import { handInByFile } from "./hand-in.mjs";
import styles from "./homework.css" with { type: "text" };
import { openMarking } from "./marking.mjs";
import panels from "./panels.html" with { type: "text" };
import { reportToPlatform } from "./scorm.mjs";

document.head.append(make("style", {}, styles));

/** @param {typeof import("./entry.mjs").page} page */
globalThis.openHomework = (page, course, signal) => {
  const [opening, closing, marking] = make("template", { innerHTML: panels }).content.children;
  document.querySelector(".reading > [role=alert]").after(opening);
  document.querySelector(".reading > .finish").after(closing);
  document.body.append(marking);
  signal.addEventListener("abort", () => [opening, closing, marking].map((panel) => panel.remove()));

  const desk = new Desk(page, course, [opening, closing], signal);
  if (!desk.paper.tasks.length) return desk.alert("This course is marked, but has no question or coding exercise.");
  if (!page.supported) return desk.alert("Homework needs WebAssembly, which this browser lacks.");
  on(opening, "click", "[data-mark]", () => openMarking(desk, marking));
  on(opening, "click", "[data-package]", (button) => exportPackage(desk, button));
  desk.trying("scorm" in document.documentElement.dataset ? reportToPlatform : handInByFile);
};

async function exportPackage(desk, button) {
  if (button.ariaDisabled === "true") return;
  const status = button.closest("details").querySelector("[role=status]");
  setText(status, "Making the package…");
  try {
    const copy = await baked("homework.json", desk.course.file, desk.course.table); // the reader may never pick a file
    button.ariaDisabled = "true";
    const zip = await desk.call(
      "package.zipped",
      { title: desk.paper.title },
      new Uint8Array(await copy.arrayBuffer()),
    );
    const blob = new Blob([await fromBase64(zip)], { type: "application/zip" });
    const name = desk.fileName("scorm", "zip");
    save(blob, name);
    setText(status, `Saved “${name}”, of ${Math.ceil(blob.size / 1e6)} MB.`);
  } catch (error) {
    setText(status, `The package could not be made. ${error.message}`);
  }
  button.ariaDisabled = "false";
}
