// The address bar and the history: follows links, and keeps the address true to the figure last used.
import { dataIn, fragment, isSelection, onward, parse } from "./address.mjs";
import { bakedName, course, openCourse, placeOf } from "./course/current.mjs";
import { on } from "./dom.mjs";
import { figures } from "./figure/figure.mjs";
import { moveFocus } from "./focus.mjs";
import { scrolled } from "./layout.mjs";
import { bringIntoView, watchDeparture } from "./reading/together.mjs";
import { applyHiding, hiddenIn, rewound } from "./views/hiding.mjs";
import { sectionsNamed, showReading } from "./views/reading.mjs";

export const navigation = new EventTarget(); // "navigate", before the page scrolls
/** The link by which the reader came from outside the page, or which they typed. */
export let arrival = parse(location.hash);

/** The link in the address bar. */
export const here = () => parse(location.hash);
export const addressOf = (link) => location.href.split("#")[0] + fragment(link);

/** Rewrite the current history entry. It also records every figure's state, for Back and Forward. */
export function remember(address = location.href) {
  const queries = Object.fromEntries([...figures.values()].map(({ id, query }) => [id, query]));
  try {
    history.replaceState({ queries, arrival }, "", address);
  } catch {} // a sandboxed frame or a busy Safari may refuse, and the figure is none the worse
}

/** Go to a link, as a new history entry unless `replace`. With `keep`, its figure is already in that state. */
export function go(link, options = {}) {
  const address = addressOf(link);
  remember(options.replace ? address : location.href);
  try {
    if (address !== location.href) history.pushState({ arrival }, "", address);
  } catch {}
  follow(parse(fragment(link)), options);
}

/** In a course, a link with no settings of its own stands for its item. */
function inCourse(link, keep) {
  const items = course.items.slice(Math.max(link.item - 1, 0));
  const id = link.id || (link.view && items.flatMap((item) => sectionsNamed(item.id))[0]?.id) || "";
  const item = course.items[placeOf({ ...link, id })];
  if (!item || keep || link.query !== null) return { ...link, id };
  return { ...link, id, query: settingsOf(item), hide: [...new Set([...link.hide, ...item.hide])] };
}

/** An item with no settings shows the class's data, if its figure can. */
export function settingsOf({ id, query }) {
  const takesData = figures.get(id)?.element.querySelector("select[data-setting=data]");
  return query || (course.table && takesData ? "data=class" : "");
}

/** Every figure of a course starts as its first item has it, and no other keeps the last course's data. */
function setFigures(except) {
  for (const figure of [...figures.values()].filter((one) => one !== except)) {
    const item = course.items[placeOf({ id: figure.id, item: 0 })];
    if (item) figure.prepare(item.query || rewound(figure, settingsOf(item), hiddenIn(figure)));
    else if (dataIn(figure.query) === "class") figure.prepare("");
  }
}

async function follow(written, { queries = {}, toFigure = false, scroll = true, keep = false, afresh = false } = {}) {
  const entering = openCourse(written.course, afresh);
  if (entering && !(await entering)) return;
  // What is wrong with a course is said at the top of its reading.
  const troubled = Boolean(entering && course.trouble);
  const link = inCourse(troubled ? { ...written, view: "" } : written, keep);
  if (link.id !== written.id || link.view !== written.view)
    remember(addressOf({ ...written, id: link.id, view: link.view }));
  const figure = figures.get(link.id);
  showReading(link);
  applyHiding(link);
  if (entering) setFigures(link.query !== null && figure);
  // A link with settings means what it says. Without any, a hidden answer is not given away by a finished walk.
  const waits = figure && !link.query && !keep && !(link.id in queries);
  const query = waits ? rewound(figure, link.query, link.hide) : link.query;
  if (query !== null && !keep) figure?.open(query);
  for (const [id, earlier] of Object.entries(queries)) {
    const other = figures.get(id);
    if (other && other.query !== earlier && !(other === figure && query !== null)) other.open(earlier);
  }
  navigation.dispatchEvent(new CustomEvent("navigate", { detail: { ...link, keep } }));
  if (document.documentElement.dataset.view || troubled) return scrollTo(0, 0);
  if (!scroll) return;
  if (toFigure && figure) return bringIntoView(figure.element);
  if (!link.id && !isSelection(link)) return;
  land(link);
  // The browser does this only for a link with no settings. A frame must not take the focus from the page round it.
  const target = link.id ? document.getElementById(link.id) : document.querySelector(".reading");
  if (target && (parent === window || document.hasFocus())) moveFocus(target);
}

/** A reading is seen from its top, where it says what it holds. */
function land({ id }) {
  if (document.querySelector("[data-only] .reading > section")?.id === id || !id) scrollTo(0, 0);
  else document.getElementById(id)?.scrollIntoView({ behavior: "instant" });
}

/**
 * Make a link in the page keep the view, the reading and what is hidden.
 * Its `href` is changed, since a browser's menu and middle button open that without asking the page.
 */
function aim(anchor) {
  anchor.dataset.written ??= anchor.hash;
  const written = parse(anchor.dataset.written);
  const from = here();
  const source = figures.get(anchor.closest("section")?.id);
  const staysInside = document.getElementById(written.id)?.closest("section, footer");
  const alone = from.view || isSelection(from);
  // In the whole article, hiding belongs to one section, and a plain link is a way out of it.
  const hides = !alone && source && written.query !== null && hiddenIn(source).length;
  if (!staysInside || !(alone || hides)) {
    anchor.href = anchor.dataset.written;
    return;
  }
  const link = onward(hides ? { ...from, id: source.id, hide: hiddenIn(source) } : from, written);
  const target = figures.get(link.id);
  if (target && link.course && link.query !== null) link.hide = [...new Set([...link.hide, ...hiddenIn(target)])];
  const setsPass = !target || link.query === null || new URLSearchParams(link.query).has("pass");
  anchor.href = fragment(setsPass ? link : { ...link, query: rewound(target, link.query, link.hide) });
}

function followClicks() {
  const ANCHORS = 'a[href^="#"]:not([data-new-tab], .term)';
  for (const type of ["pointerdown", "focusin", "click"]) on(document, type, ANCHORS, aim);
  on(document, "click", ANCHORS, (anchor, event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    const link = parse(anchor.hash);
    const figure = link.query === null ? null : figures.get(link.id);
    const arrived = anchor.closest("nav, dialog, h2, h3, .onward") ? () => {} : watchDeparture(anchor);
    if (anchor.hash.includes("?")) {
      event.preventDefault();
      go(link, { toFigure: Boolean(figure || link.item) });
      arrived(figure?.element ?? document.getElementById(link.id));
    } else {
      remember();
      setTimeout(() => arrived(document.getElementById(link.id)), 50); // once the browser has gone there
    }
    if (figure) figure.speaks = true;
  });
}

/** The address follows the reader's inputs, and also a linked figure that changes by itself, as when its data go. */
function followFigures() {
  const rested = new Map(); // each figure's query at its last rest since a link was followed
  navigation.addEventListener("navigate", () => rested.clear());
  document.addEventListener("rest", ({ detail: { figure, byReader } }) => {
    const { id, query } = figure;
    const link = here();
    const changed = rested.has(id) && rested.get(id) !== query;
    rested.set(id, query);
    const due = link.id === id ? byReader || changed : byReader && !document.documentElement.dataset.view;
    const item = link.id === id ? link.item : 0;
    if (due) remember(addressOf({ ...link, id, item, query: query || null, hide: hiddenIn(figure) }));
  });
}

export function followLinks() {
  // The browser restores the scroll position of an entry that we have seen before.
  addEventListener("popstate", ({ state }) => {
    arrival = state?.arrival ?? here();
    follow(here(), { queries: state?.queries, scroll: !state });
  });
  followClicks();
  followFigures();

  if (bakedName() && !location.hash) remember(addressOf({ id: "", course: bakedName() }));
  const link = here();
  arrival = history.state?.arrival ?? link; // by a reload, the address may have moved on
  follow(link);
  if (link.id && !link.view) holdPlace(link);
}

/** Fonts, and sections that get their true heights, can still move the text above. This lasts until the reader moves. */
function holdPlace(link) {
  let landed = scrolled();
  const landAgain = () => {
    if (course.trouble) return;
    land(link);
    landed = scrolled();
  };
  const watch = new ResizeObserver(() => (scrolled() === landed ? landAgain() : release()));
  const release = () => {
    watch.disconnect();
    removeEventListener("load", landAgain);
  };
  watch.observe(document.querySelector("main"));
  addEventListener("load", landAgain); // by when WebKit has scrolled to a plain link by itself
  for (const type of ["pointerdown", "wheel", "keydown", "popstate"]) addEventListener(type, release, { once: true });
}
