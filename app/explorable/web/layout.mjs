// Laying out the whole article takes as long as starting Python on a return visit. So at first the browser skips the
// sections that are far from the screen, and then they are given their true heights one at a time.
import { all, make, parsed, pause } from "./dom.mjs";
import { here } from "./links.mjs";

const LONGEST_MS = 1500;
const root = document.documentElement;
let madeUp = 0; // pixels scrolled only to make up for changes of height

/** Changes when the page is scrolled, but not when it is only being held still. */
export const scrolled = () => scrollY - madeUp;

/** Call this before the article is parsed. `isFree` resolves when the page has nothing more urgent to do. */
export async function putOffLayout(isFree) {
  // A browser restores a reader's place by its distance from the top, which needs the true heights.
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (visit?.type !== "navigate" && !location.hash) return;
  root.classList.add("skipping");
  // As the page loads, Chromium's autofill lays out every section that has a control, unless it is not displayed.
  const id = `#${CSS.escape(here().id || "contents")}`;
  const unparsed = make("style", {
    textContent: `@media screen { .part > section:not(${id}, ${id} > *, ${id} + *, :has(${id})) { display: none } }`,
  });
  document.head.append(unparsed);
  const display = () =>
    unparsed.isConnected &&
    inPlace((seen) => {
      unparsed.remove();
      if (seen) layOutAbove(seen);
    });
  const finish = () => {
    display();
    if (root.matches(".skipping")) inPlace(() => root.classList.remove("skipping"));
  };
  for (const type of ["wheel", "pointerdown", "keydown"]) addEventListener(type, display, { once: true });
  addEventListener("load", () => setTimeout(display));
  // A jump to somewhere else needs the true heights at once.
  addEventListener("click", ({ target }) => target.closest?.("a, [data-tool]") && finish(), { capture: true });
  addEventListener("popstate", finish, { capture: true });
  await parsed;
  await Promise.race([isFree, pause(LONGEST_MS)]);
  for (const section of all(".part > section")) {
    await new Promise((resolve) => (window.requestIdleCallback ?? setTimeout)(resolve));
    if (root.matches(".skipping")) inPlace(() => section.classList.add("laid-out"));
  }
  finish();
}

/** The browser would lay out those just above the screen by itself, and so move what is on it. */
function layOutAbove(seen) {
  const isAbove = (section) => section.compareDocumentPosition(seen) & Node.DOCUMENT_POSITION_FOLLOWING;
  for (const section of all(".part > section").filter(isAbove).reverse()) {
    section.classList.add("laid-out");
    if (seen.getBoundingClientRect().top - section.getBoundingClientRect().top > 3 * innerHeight) return;
  }
}

/** Make a change of heights without moving what is on the screen, which Safari does not see to by itself. */
function inPlace(change) {
  const seen = all("main section, footer").find((part) => part.getBoundingClientRect().bottom > innerHeight / 3);
  if (!seen || !scrollY) return change(null); // a page that is at its top stays there
  const before = seen.getBoundingClientRect().top;
  const shift = () => seen.getBoundingClientRect().top - before;
  change(seen);
  if (!shift()) return;
  // A page scrolls by whole pixels, so the fraction is made up above the article.
  const { style } = document.querySelector("main");
  const spare = Number.parseFloat(style.paddingTop || "0") - shift();
  style.paddingTop = `${spare - Math.floor(spare)}px`;
  const place = scrolled();
  scrollBy({ top: Math.round(shift()), behavior: "instant" });
  madeUp = scrollY - place;
}
