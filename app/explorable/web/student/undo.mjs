// What goes beside a piece of work: its Undo and Redo buttons, and a notice if it is not being saved as usual.
import { announce, make, setText } from "../dom.mjs";
import { allowUndo, nextStep, placeOf, savedWork, step, trouble } from "./saved.mjs";

const NOT_SAVING = {
  blocked: "Not saving: this browser blocks storage here. Your work lasts until you leave the page.",
  full: "Not saving: this browser’s storage is full. Your latest work lasts until you leave the page.",
  corrupt:
    "Not saving all of your work: some that was saved earlier cannot be read. Clear it, at the foot of the lesson, to save again.",
  later: "Not saving: this browser holds work from a later version of the lesson, which has been left as it is.",
};
const SAVING = {
  yes: "Your work is saved in this browser, but a browser may clear it, some after a week away. To keep it, save it to a file.",
  apart: "Inside another site, a browser saves your work apart from the lesson’s own page, and may not keep it.",
};

/** Whether the page is framed by another origin, where browsers give it storage of its own. */
function isApart() {
  try {
    return top.origin !== origin;
  } catch {
    return true;
  }
}

function whenChanged(update) {
  savedWork.addEventListener("change", update);
  update();
}

/** Keep an element saying whether some keys, or all, are being saved. Its `data-saving` is yes, apart or no. */
export function reportSaving(element, keys) {
  whenChanged(() => {
    const cause = trouble(keys?.map(placeOf));
    element.dataset.saving = cause ? "no" : isApart() ? "apart" : "yes";
    setText(element, NOT_SAVING[cause] ?? SAVING[element.dataset.saving]);
  });
}

/** Buttons for the earlier versions that pass `concern`. Neither shows until there is one. */
export function undoButtons(concern) {
  const row = make("div", { className: "undo" });
  let turn = Promise.resolve();
  for (const side of ["Undo", "Redo"]) {
    const button = row.appendChild(make("button", { type: "button" }));
    button.onclick = () => {
      if (button.matches("[aria-disabled=true]")) return;
      announce(`${button.textContent}: done.`);
      turn = turn.then(() => step(side, concern));
    };
    whenChanged(() => {
      const [next] = nextStep(side, concern);
      setText(button, next ? `${side} ${next.why}` : side);
      button.setAttribute("aria-disabled", !next);
    });
  }
  return row;
}

/** The buttons and the notice for the work that is saved under some keys. */
export function undoControl(...keys) {
  allowUndo(keys);
  const words = make("span", { role: "status" });
  reportSaving(words, keys);
  const offer = make("button", { type: "button" }, "Save your work to a file");
  offer.dataset.saveWork = "";
  const buttons = undoButtons(({ key }) => keys.map(placeOf).includes(key));
  const control = make("div", {}, buttons, make("p", { className: "saving" }, words, " ", offer));
  control.dataset.work = JSON.stringify(keys);
  return control;
}
