// Keeps text and figure together: a link shows what it has changed, and one tap goes back to its sentence.
import { all, make } from "../dom.mjs";

let leaving = new AbortController(); // ends the present offer to go back

const barFoot = () => document.getElementById("page--bar").getBoundingClientRect().bottom;

function inSight(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return top >= barFoot() - 1 && bottom <= innerHeight + 1;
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
  const fits = (element) => foot - element.getBoundingClientRect().top <= innerHeight - barFoot();
  const first = [figure, figure.querySelector("[data-slot=lead]:not(:empty)")].find((part) => part && fits(part));
  scrollBy(0, (first ?? plots).getBoundingClientRect().top - barFoot() - 2);
}

const footOf = (element) => element.getBoundingClientRect().bottom;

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
      place.focus({ preventScroll: true });
      leaving.abort();
    };
    const watcher = new IntersectionObserver(([{ isIntersecting }]) => isIntersecting && leaving.abort(), {
      rootMargin: "-60px 0px",
    });
    watcher.observe(link);
    leaving.signal.onabort = () => {
      watcher.disconnect();
      button.remove();
      document.getElementById("page--bar").classList.remove("returning");
    };
    addEventListener("popstate", () => leaving.abort(), { signal: leaving.signal });
    // It is shown in the bar, but stands where the link led, so that Tab goes on from there.
    // Inside a sticky figure it could not rise above the bar.
    target[target.matches("figure") ? "before" : "prepend"](button);
    document.getElementById("page--bar").classList.add("returning");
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
