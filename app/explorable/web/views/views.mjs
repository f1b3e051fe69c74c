// The views that show one section alone, `view=embed` and `view=lecture`, and the links that lead out of them.
import { dataIn, hidesAnswer, isSelection } from "../address.mjs";
import { bakedName, course, placeOf } from "../course/current.mjs";
import { all, on } from "../dom.mjs";
import { figures } from "../figure/figure.mjs";
import { addressOf, arrival, go, here, navigation, settingsOf } from "../links.mjs";
import { keepEmbedFitted } from "./embed.mjs";
import { hiddenIn, hideControls, rewound } from "./hiding.mjs";

const root = document.documentElement;
const VIEWS = ["embed", "lecture"];
const framed = parent !== window;

/** The figure that is shown alone, if one is. */
export const presented = () => figures.get(document.querySelector(".presented")?.id);
/** The figure that a button acts on. */
export const figureOf = (button) => figures.get(button.closest("figure")?.dataset.figure) ?? presented();

/** Call this before the article is parsed, so that nothing which the link leaves out can flash by. */
export function expectView() {
  const link = here();
  if (VIEWS.includes(link.view)) root.dataset.view = link.view;
  root.toggleAttribute("data-only", isSelection(link) || Boolean(bakedName() && !location.hash));
  root.toggleAttribute("data-expecting", Boolean(link.query) || hidesAnswer(link.hide));
  root.classList.toggle("framed", framed);
  hideControls(link);
}

/** A course page may hold many embeds, and each Python is costly, so one in a frame waits until it is seen. */
export function whenInSight(start) {
  if (!framed) return start();
  const observer = new IntersectionObserver((entries) => {
    if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
    observer.disconnect();
    start();
  });
  observer.observe(root);
}

/** A link to a section as it is now, to be opened elsewhere. The article's prose would tell a hidden answer. */
export function linkOut(id) {
  const [figure, link] = [figures.get(id), here()];
  const hide = figure ? hiddenIn(figure) : link.hide;
  const alone = Boolean(root.dataset.view) && hidesAnswer(hide);
  const item = link.id === id ? link.item : 0;
  return { id, query: figure?.query || null, view: alone ? "embed" : "", hide, course: link.course, item };
}

function show(link) {
  const figure = figures.get(link.id);
  const section = document.getElementById(link.id)?.closest("main section");
  const view = VIEWS.includes(link.view) && section ? link.view : "";
  for (const other of all(".presented")) other.classList.remove("presented", "whole");
  if (view) {
    section.classList.add("presented");
    section.classList.toggle("whole", !figure);
    root.dataset.view = view;
  } else delete root.dataset.view;
  root.removeAttribute("data-expecting");

  for (const other of figures.values()) {
    const cameHere = view && arrival.view && arrival.id === other.id;
    const item = course.items[placeOf({ id: other.id, item: link.id === other.id ? link.item : 0 })];
    const start = item ? settingsOf(item) : "";
    other.home = item?.query || (!item && cameHere && arrival.query) || rewound(other, start, hiddenIn(other));
  }
}

/** A section's words are about the lesson's data, unless its figure exists to take any table. */
function markData({ element, query }) {
  const other = ["mine", "class"].includes(dataIn(query)) && !element.querySelector("[data-read-text]");
  element.closest("section").dataset.shows = other ? dataIn(query) : "";
}

/** A link in an embed can lead to another section, and the frame has no contents by which to come back. */
function returnToEmbedded(event) {
  const button = event.target.closest?.('[data-preset=""], [data-return]');
  const strayed = root.dataset.view === "embed" && arrival.view === "embed" && arrival.id !== here().id;
  if (!button || !strayed) return;
  if (button.matches("[data-return]")) go({ ...arrival, query: null }, { keep: true });
  else if (figures.has(arrival.id)) {
    event.stopPropagation();
    go({ ...arrival, query: arrival.query ?? "" });
  }
}

function pointNewTabLinks() {
  const { id, only } = here();
  for (const anchor of framed ? all("[data-new-tab]") : []) anchor.href = addressOf({ ...linkOut(id), only });
}

export function setUpViews() {
  navigation.addEventListener("navigate", ({ detail: link }) => {
    show(link);
    figures.forEach(markData);
    pointNewTabLinks();
  });
  keepEmbedFitted();
  document.addEventListener("reply", ({ target }) => markData(figureOf(target)), { capture: true });
  document.addEventListener("rest", () => setTimeout(pointNewTabLinks));
  for (const type of ["pointerdown", "click"]) on(document, type, "[data-new-tab]", pointNewTabLinks);
  document.addEventListener("click", returnToEmbedded, { capture: true });
}
