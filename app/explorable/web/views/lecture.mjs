// The lecture view: one section a slide, moved through with a clicker.
import { hidesAnswer, isSelection } from "../address.mjs";
import { course, linkTo, placeOf } from "../course/current.mjs";
import { all, announce, on, setText } from "../dom.mjs";
import { figures } from "../figure/figure.mjs";
import { go, here, navigation } from "../links.mjs";
import { hiddenIn, unspoilt } from "./hiding.mjs";
import { sectionsNamed } from "./reading.mjs";
import { pagesOf, showPage, spills } from "./slide.mjs";
import { figureOf, presented } from "./views.mjs";

const CLICKER = { PageDown: 1, PageUp: -1 };
const KEYS = { ...CLICKER, ArrowRight: 1, ArrowDown: 1, " ": 1, ArrowLeft: -1, ArrowUp: -1 };
const TAKES_EVERY_KEY = "textarea, [contenteditable]";
const TAKES_ARROWS = "input:not([type=checkbox]), select, .frame > button, .scroller";
const TAKES_SPACE = "input, select, button, summary";

const root = document.documentElement;
const slide = () => (root.dataset.view === "lecture" ? document.querySelector(".presented") : null);
let entry = null; // where the reader was in the article
/** @type {import("./slide.mjs").Page[]} */
let pages = [];
let page = 0;
let fitted = ""; // the plots for which the pages were made
let clicks = Promise.resolve();

/** The slides: a course's items, a reading's sections, or else the article's figures. `place` is in the course. */
function deck() {
  if (course.name)
    return course.items.flatMap(({ id }, place) => sectionsNamed(id).map((section) => ({ id: section.id, place })));
  const sections = isSelection(here()) ? ".reading > section" : "section:has(> [data-figure]), .presented";
  return all(sections).map(({ id }) => ({ id, place: -1 }));
}

let lastPlace = -1; // a link in a slide may lead off the deck, and the clicker then goes on from where it was
function placeInDeck() {
  const link = here();
  const item = placeOf(link);
  const found = deck().findIndex(({ id, place }) => id === link.id && (item < 0 || place === item));
  if (found >= 0) lastPlace = found;
  return lastPlace;
}

const placeInWords = () => `${placeInDeck() + 1} of ${deck().length}`;

/** Change the view, or what is hidden, and leave the figure's settings as they are. */
function restage(id, changes, { replace = false } = {}) {
  const [figure, link] = [figures.get(id), here()];
  const state = { query: figure?.query || null, hide: figure ? hiddenIn(figure) : link.hide };
  go({ ...link, id, item: link.id === id ? link.item : 0, ...state, ...changes }, { keep: true, replace });
}

function leave() {
  const [section, figure] = [slide(), presented()];
  restage(section.id, { view: "" });
  if (figure) figure.element.querySelector("[data-tool=answer]").hidden = !hidesAnswer(hiddenIn(figure));
  const returning = entry?.id === section.id;
  if (returning) scrollTo(0, entry.scrollY);
  const button = returning && entry.button.offsetParent ? entry.button : null;
  (button ?? section.querySelector(".tool-menu > summary") ?? section.querySelector("a")).focus({
    preventScroll: true,
  });
  entry = null;
}

/** The tick box that shows the answer to the question on the screen, unless answers are withheld. */
function revealer() {
  const { kind, shown } = pages[page];
  return kind === "question" && !("homework" in root.dataset) ? shown[0].querySelector(".reveal input") : null;
}

function reveal(wanted) {
  revealer().checked = wanted;
  turn(page);
}

function turn(to) {
  if (to !== page) slide().scrollTo(0, 0);
  page = to;
  showPage(slide(), pages[page]);
  presented()?.setNear(true);
  labelLectern();
}

const plotsOnShow = () =>
  String(all("[data-plot]:not([hidden])", slide()).map(({ dataset }) => [dataset.plot, "equal" in dataset]));

function fit() {
  if (!slide()) return;
  [pages, fitted] = [pagesOf(slide()), plotsOnShow()];
  turn(Math.min(page, pages.length - 1));
}

/** Move within the slide, if anything is left that way: a stage, the rest of a long page, an answer, another page. */
async function stepInside(by) {
  const [section, figure] = [slide(), presented()];
  const staged = figure && "steps" in figure.element.dataset && figure.element.dataset.state !== "failed";
  if (staged && page === 0 && (await figure.input({ kind: "step", by })).result) return true;
  if (slide() !== section) return true;
  const top = section.scrollTop;
  section.scrollBy(0, by * section.clientHeight * 0.8);
  if (section.scrollTop !== top) return true;
  if (revealer() && revealer().checked !== by > 0) reveal(by > 0);
  else if (pages[page + by]) turn(page + by);
  else return false;
  return true;
}

/** A figure keeps what the lecturer did to it, unless the course uses it again in another state. */
function linkToSlide({ id, place }) {
  const [from, figure, item] = [here(), figures.get(id), course.items[place]];
  const hidByLecturer = hidesAnswer(from.hide) && !hidesAnswer(course.items[placeOf(from)]?.hide ?? []);
  const hide = [...new Set([...(item?.hide ?? []), ...(hidByLecturer ? ["answer"] : [])])];
  const link = { ...from, ...(item && linkTo(place)), id, hide, query: null };
  if (!figure || course.items.filter((other) => other.id === id).length > 1) return { link, keep: false };
  const query = hidByLecturer ? unspoilt(figure, hide) : figure.query;
  return { link: { ...link, query: query || null }, keep: query === figure.query };
}

/** Clicks keep their order. */
function step(by) {
  clicks = clicks.then(async () => {
    if (!slide() || (await stepInside(by))) return;
    const next = deck()[placeInDeck() + by];
    if (!next) return;
    const { link, keep } = linkToSlide(next);
    go(link, { replace: true, keep });
    if (by < 0) turn(pages.length - 1);
  });
}

function toggleAnswer(figure) {
  if (slide() && revealer()) return reveal(!revealer().checked);
  const others = hiddenIn(figure).filter((name) => name !== "answer");
  restage(figure.id, { hide: hidesAnswer(hiddenIn(figure)) ? others : [...others, "answer"] }, { replace: true });
}

function togglePin(figure) {
  figure.pinned = !figure.pinned;
  figure.input({ kind: "pin", pinned: figure.pinned });
  label(figure);
  labelLectern();
}

const BUTTONS = {
  previous: () => step(-1),
  next: () => step(1),
  page: () => turn((page + 1) % pages.length),
  more: (figure) => figure.element.querySelector(".more").toggleAttribute("open"),
  answer: toggleAnswer,
  pin: togglePin,
  reset: (figure) => figure.open(figure.home, { byReader: true }),
  leave,
};

/** What a lecture has left pinned or hidden can also be undone from under the figure. */
function label(figure) {
  figure.element.querySelector("[data-tool=pin]").hidden = !figure.pinned;
  figure.element.querySelector("[data-tool=answer]").hidden ||= !hidesAnswer(hiddenIn(figure));
}

function labelLectern() {
  if (!slide()) return;
  const lectern = document.getElementById("lectern");
  const figure = pages[page].kind === "question" ? null : presented();
  const hidden = figure ? hidesAnswer(hiddenIn(figure)) : !revealer()?.checked;
  const following = { plots: "Other plots", words: "Details", code: "Code", question: "Next question" };
  const next = pages[(page + 1) % pages.length].kind;
  const words = {
    page: pages.length > 1 && (next === "plots" && pages[page].kind !== next ? "Plots" : following[next]),
    more: figure?.element.querySelector(".more") && "More",
    answer: (figure || revealer()) && (hidden ? "Reveal answer" : "Hide answer"),
    pin: figure && "walks" in figure.element.dataset && (figure.pinned ? "Unpin run" : "Pin run"),
    reset: figure && "Reset",
  };
  setText(lectern.querySelector("span"), placeInWords());
  for (const [name, text] of Object.entries(words)) {
    const button = Object.assign(lectern.querySelector(`[data-lectern=${name}]`), { hidden: !text });
    setText(button, text || "");
  }
}

/** A control keeps the keys that work it, but a clicker's two keys also work from a slider or a menu. */
function pressed(event) {
  const { key, target, shiftKey } = event;
  if (!slide() || event.altKey || event.ctrlKey || event.metaKey || document.querySelector("dialog[open]")) return;
  if (target.closest(TAKES_EVERY_KEY) || !(key in KEYS || key === "Escape")) return;
  if (key in KEYS && !(key in CLICKER) && target.matches(key === " " ? TAKES_SPACE : TAKES_ARROWS)) return;
  event.preventDefault();
  if (key === "Escape") leave();
  else step(key === " " && shiftKey ? -1 : KEYS[key]);
}

export function setUpLecture() {
  on(document, "click", "[data-tool=present]", (button) => {
    const [figure, [first]] = [figureOf(button), deck()];
    if (!figure && !first) return;
    entry = { id: figure?.id ?? first.id, button, scrollY };
    if (figure || first.place < 0) return restage(entry.id, { view: "lecture" });
    const { link, keep } = linkToSlide(first);
    go({ ...link, view: "lecture" }, { keep });
  });
  on(document, "click", "[data-lectern]", ({ dataset }) => BUTTONS[dataset.lectern](presented()));
  on(document, "click", "[data-tool=pin], [data-tool=answer]", (button) => {
    const figure = figureOf(button);
    figure.element.querySelector(".tool-menu > summary").focus({ preventScroll: true }); // this button is about to go
    BUTTONS[button.dataset.tool](figure);
  });
  addEventListener("keydown", pressed, { capture: true });
  let last;
  navigation.addEventListener("navigate", ({ detail: { keep } }) => {
    const isNew = !keep || last !== slide();
    if (isNew) page = 0;
    // An answer that was revealed to a class is hidden again for the next.
    for (const box of last && last !== slide() ? all(".reveal input", last) : []) box.checked = false;
    last = slide();
    for (const figure of figures.values()) label(figure);
    fit();
    if (isNew && slide()) announce(`Slide ${placeInWords()}: ${slide().querySelector("h2, h3").textContent}`);
  });
  addEventListener("resize", fit);
  document.fonts.addEventListener("loadingdone", fit);
  document.addEventListener("toggle", fit, { capture: true });
  on(document, "click", ".presented .question", () => slide() && requestAnimationFrame(() => turn(page)));
  // A new link's picture is fitted at once. After that the plots hold still, unless the slide no longer fits.
  const replied = ({ target, detail: { request } }) => {
    if (!slide()?.contains(target) || request.held) return;
    if (fitted !== plotsOnShow() || request.kind === "open" || (request.kind === "step" && spills(slide()))) fit();
  };
  document.addEventListener("reply", replied, { capture: true });
  document.addEventListener("rest", ({ detail: { figure } }) => {
    label(figure);
    if (slide() && spills(slide())) fit();
    labelLectern();
  });
}
