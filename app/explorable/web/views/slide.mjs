// Lays one section out on the screen. What cannot share a screen in large type is split into pages.
import { all } from "../dom.mjs";

const AMPLE = 0.17; // of the screen; words leave the plots' page if the frames would otherwise cover less
const SIDES = [0, 64, 56, 48, 40]; // per cent of the width for the plots, with the words beside them; 0 is below
const NARROWEST = 380; // pixels, for a plot with its axes
const TALLER = [1.5, 1.4, 1.3, 1.2, 1.1, 1]; // than its shape in the article
const DETAIL = "[data-slot=detail]";
const NOTE = "[data-slot=note]";
const LEAVING = [[], [DETAIL], [DETAIL, NOTE]];
const QUESTION_TYPE = [1.67, 1.5, 1.33, 1.17, 1.08, 1]; // times the slide's type

/** @typedef {{kind: string, shown?: HTMLElement[]}} Page Of code, plots, words, a question or prose. */

export const spills = (section) =>
  section.scrollHeight > section.clientHeight ||
  [section, ...all("figure .scroller", section)].some((part) => part.scrollWidth > part.clientWidth + 1);

const openPlots = (section) => all("[data-plot]:not([hidden])", section);
const areaOf = (frames) => frames.reduce((sum, frame) => sum + frame.offsetWidth * frame.offsetHeight, 0);

/** Large type leaves room for one row of plots at a time. */
function rowsOf(figure) {
  const plots = openPlots(figure);
  const across = Math.min(plots.length === 3 ? 3 : 2, Math.floor(innerWidth / NARROWEST) || 1);
  return plots.filter((_, k) => k % across === 0).map((_, row) => plots.slice(row * across, (row + 1) * across));
}

function arrange(section, { side, across, share, tall = 1 }) {
  section.toggleAttribute("data-side", side > 0);
  for (const [name, value] of Object.entries({ side: `${side}%`, columns: across, fit: share, tall }))
    section.style.setProperty(`--${name}`, String(value));
}

/** Try the words below and beside the plots, and keep whichever gives the largest frames. Returns their area. */
function fitPlots(section, plots) {
  const frames = plots.map((plot) => plot.querySelector(".frame"));
  let best = { side: 0, across: plots.length, share: 0.5, area: 0 };
  for (const side of SIDES) {
    for (const across of new Set(side ? [Math.ceil(plots.length / 2), plots.length] : [plots.length])) {
      const fits = (share) => {
        arrange(section, { side, across, share });
        return !spills(section);
      };
      let [low, high] = [fits(1) ? 1 : 0, 1];
      if (areaOf(frames) <= best.area) continue;
      while (high - low > 0.02) {
        const middle = (low + high) / 2;
        [low, high] = fits(middle) ? [middle, high] : [low, middle];
      }
      if (low && fits(low) && areaOf(frames) > best.area) best = { side, across, share: low, area: areaOf(frames) };
    }
  }
  // Plots that already take the whole width grow into what is left of the height, unless their scales are equal.
  for (const tall of plots.some((plot) => "equal" in plot.dataset) ? [1] : TALLER) {
    arrange(section, { ...best, tall });
    if (!spills(section)) break;
  }
  return best.area;
}

/** @type {(section: HTMLElement, page: Page) => void} */
function turnTo(section, { kind, shown = [] }) {
  section.dataset.page = kind;
  section.removeAttribute("data-side");
  for (const part of all(".on-page", section)) part.classList.remove("on-page");
  for (const part of shown) part.classList.add("on-page");
}

/** Mark the words that get a page of their own. A figure that works in stages keeps its working beside its plots. */
function sendWordsOn(section, figure, plots) {
  const mark = (selectors) => {
    for (const words of all(`${DETAIL}, ${NOTE}`, figure))
      words.classList.toggle("later", selectors.some((one) => words.matches(one)) && words.hasChildNodes());
  };
  turnTo(section, { kind: "plots", shown: plots });
  let best = { leaving: [], area: 0 };
  for (const leaving of "steps" in figure.dataset ? [[]] : LEAVING) {
    mark(leaving);
    const area = fitPlots(section, plots);
    if (area > best.area * 1.3) best = { leaving, area };
    if (best.area > AMPLE * innerWidth * innerHeight) break;
  }
  mark(best.leaving);
  return all(".later", figure);
}

/**
 * Decide on a section's pages. This disturbs the layout, so `showPage` must follow.
 * @returns {Page[]}
 */
export function pagesOf(section) {
  const figure = section.querySelector("figure[data-figure]");
  const rows = figure ? rowsOf(figure) : [];
  const pageOf = (kind) => (shown) => (shown.length ? [{ kind, shown }] : []);
  const pages = [
    ...pageOf("code")(all("figure > .editor", section)),
    ...rows.flatMap(pageOf("plots")),
    ...(figure && !rows.length ? [{ kind: "plots" }] : []),
    ...pageOf("words")(rows.length ? sendWordsOn(section, figure, rows[0]) : []),
    ...all(".question", section).flatMap((question) => pageOf("question")([question])),
  ];
  return pages.length ? pages : [{ kind: "prose" }];
}

/** @param {Page} page */
export function showPage(section, page) {
  turnTo(section, page);
  if (page.kind === "plots" && page.shown) fitPlots(section, page.shown);
  if (page.kind !== "question") return;
  for (const size of QUESTION_TYPE) {
    section.style.setProperty("--question-type", `${size}em`);
    if (!spills(section)) break;
  }
}
