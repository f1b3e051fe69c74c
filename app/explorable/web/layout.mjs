// Laying out the whole article at once would hold the page's thread while Python needs it to start. So at first the
// browser skips the sections that are far from the screen, and then they get their true heights a few at a time.
import { all, make, parsed, pause } from "./dom.mjs";
import { here } from "./links.mjs";

const SLICE_MS = 15;
const HEAD_START_MS = 1500; // the longest that they wait for Python
const root = document.documentElement;
let madeUp = 0; // pixels scrolled only to make up for changes of height

/** Changes when the page is scrolled, but not when it is only being held still. */
export const scrolled = () => scrollY - madeUp;

/** They are inside the page, but a browser would decode them only after it had laid out a frame without them. */
export function loadFirstFonts() {
  for (const face of document.fonts) {
    if (face.family.includes("Source") && face.style === "normal") face.load().catch(() => {});
  }
}

/** Call this before the article is parsed. */
export async function putOffLayout() {
  // A browser restores a reader's place by its distance from the top, which needs the true heights.
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (visit?.type !== "navigate" && !location.hash) return;
  root.classList.add("skipping");
  // As the page loads, Chromium's autofill lays out every section that has a control, unless it is not displayed.
  const id = `#${CSS.escape(here().id || "contents")}`;
  const near = `${id}, ${id} > *, ${id} + *, :has(${id}, ~ ${id})`;
  const undisplayed = make("style", {
    textContent: `@media screen { .part > section:not(${near}) { display: none } }`,
  });
  document.head.append(undisplayed);
  // The top of the part that is on the screen must not move either.
  parsed.then(() => all(`.part > section:has(~ ${id})`).forEach(layOut));
  const display = () =>
    undisplayed.isConnected &&
    inPlace((seen) => {
      undisplayed.remove();
      // The browser would lay out those just above the screen by itself, and so move what is on it.
      for (const section of above(seen)) {
        if (layOut(section).top < seen.getBoundingClientRect().top - 2 * innerHeight) break;
      }
    });
  const finish = () => {
    display();
    if (root.matches(".skipping")) inPlace(() => root.classList.remove("skipping"));
  };
  for (const type of ["wheel", "pointerdown", "keydown"]) addEventListener(type, display, { once: true });
  // A jump to somewhere else needs the true heights at once.
  addEventListener("click", ({ target }) => target.closest?.("a, [data-tool]") && finish(), { capture: true });
  addEventListener("popstate", finish, { capture: true });

  const live = new Promise((resolve) => addEventListener("reply", resolve, { capture: true, once: true }))
    .then(() => new Promise(requestAnimationFrame))
    .then(() => pause(10)); // by when that frame has been painted
  await new Promise((resolve) => addEventListener("load", () => setTimeout(resolve)));
  display();
  // Once a figure is live the reader may be dragging on it, and the page must stop adjusting its scroll beneath them.
  live.then(() => root.matches(".skipping") && inPlace((seen) => above(seen).forEach(layOut)));
  await Promise.race([live, pause(HEAD_START_MS)]);
  await inSlices(all(".part > section"));
  finish();
}

/** What the reader is looking at, unless the page is at its top, where it then stays. */
function inSight() {
  const parts = scrollY ? all("main section, footer") : [];
  return parts.find((part) => part.getBoundingClientRect().bottom > innerHeight / 3);
}

/** The sections before an element, nearest first. */
function above(element) {
  const precedes = (section) => section.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_FOLLOWING;
  return element ? all(".part > section").filter(precedes).reverse() : [];
}

function layOut(section) {
  section.classList.add("laid-out");
  return section.getBoundingClientRect();
}

async function inSlices(sections) {
  while (sections.length && root.matches(".skipping")) {
    const until = performance.now() + SLICE_MS;
    inPlace(() => {
      do layOut(sections.shift());
      while (sections.length && performance.now() < until);
    });
    await pause(0);
  }
}

/** Make a change of heights without moving what is on the screen, which Safari does not see to by itself. */
function inPlace(change) {
  const seen = inSight();
  const before = seen?.getBoundingClientRect().top;
  const shift = () => seen.getBoundingClientRect().top - before;
  change(seen);
  if (!seen || !shift()) return;
  // A page scrolls by whole pixels, so the fraction is made up above the article.
  const { style } = document.querySelector("main");
  const spare = Number.parseFloat(style.paddingTop || "0") - shift();
  style.paddingTop = `${spare - Math.floor(spare)}px`;
  const place = scrolled();
  scrollBy({ top: Math.round(shift()), behavior: "instant" });
  madeUp = scrollY - place;
}
