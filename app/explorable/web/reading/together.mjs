// Keeps text and figure together: a link shows what it has changed, and one tap goes back to its sentence.
import { all, make } from "../dom.mjs";
import { moveFocus } from "../focus.mjs";

let leaving = new AbortController(); // ends the present offer to go back

const bar = () => document.getElementById("page--bar");
const footOf = (element) => element.getBoundingClientRect().bottom;

function inSight(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return top >= footOf(bar()) - 1 && bottom <= innerHeight + 1;
}

/** Scroll only if need be. As much as fits is shown: the title, or failing that the plots, down to the result. */
export function bringIntoView(figure) {
  const [plots, readouts, note] = [".plots", "[data-slot=readouts]", "[data-slot=note]"].map((part) =>
    figure.querySelector(part),
  );
  const hasReadouts = readouts.children.length > 0;
  if (inSight(plots) && (!hasReadouts || inSight(readouts))) return;
  // A figure that sticks beside its prose is measured where it will be, at the top of its section.
  if (getComputedStyle(figure).position === "sticky") return figure.parentNode.scrollIntoView();
  const foot = Math.max(...[plots, readouts, note, figure.querySelector(":scope > .controls")].map(footOf));
  const fits = (element) => foot - element.getBoundingClientRect().top <= innerHeight - footOf(bar());
  const first = [figure, figure.querySelector("[data-slot=lead]:not(:empty)")].find((part) => part && fits(part));
  scrollBy(0, (first ?? plots).getBoundingClientRect().top - footOf(bar()) - 2);
}

function endWhen(element, isNear, rootMargin) {
  const seen = (entries) => entries.at(-1).isIntersecting === isNear && leaving.abort();
  const watcher = new IntersectionObserver(seen, { rootMargin });
  watcher.observe(element);
  leaving.signal.addEventListener("abort", () => watcher.disconnect());
}

/** Call this before a link is followed, and its result afterwards. If the reader was moved, it offers the way back. */
export function watchDeparture(link) {
  const [top, block] = [link.getBoundingClientRect().top, link.closest("p, li, figure, section")];
  return (target) => {
    leaving.abort();
    if (!target || (link.checkVisibility?.() !== false && inSight(link))) return;
    leaving = new AbortController();
    const words = link.closest(".question") ? "Back to the question" : "Back to the text";
    const button = make("button", { type: "button", textContent: words });
    button.dataset.return = "";
    button.onclick = () => {
      const place = link.isConnected ? link : block; // a redraw may have replaced the link
      scrollBy(0, place.getBoundingClientRect().top - top);
      moveFocus(place);
      leaving.abort();
    };
    // The offer ends when the reader has scrolled back, or has read on to a screen beyond where the link led.
    endWhen(link, true, "-60px 0px");
    endWhen(target.closest("section") ?? target, false, "100% 0px");
    leaving.signal.onabort = () => {
      button.remove();
      bar().classList.remove("returning");
    };
    addEventListener("popstate", () => leaving.abort(), { signal: leaving.signal });
    // It is shown in the bar, but stands where the link led, so that Tab goes on from there.
    // Inside a sticky figure it could not rise above the bar.
    target[target.matches("figure") ? "before" : "prepend"](button);
    bar().classList.add("returning");
    button.focus({ preventScroll: true });
  };
}

/** A section with no figure of its own may go on discussing the one before, which then stays beside it too. */
export function setUpLending() {
  for (const section of all("[data-beside]")) {
    const lender = document.getElementById(section.dataset.beside);
    const lend = () =>
      lender.style.setProperty("--lent", `${lender.nextElementSibling === section ? section.clientHeight : 0}px`);
    new ResizeObserver(lend).observe(section);
  }
}
