// The bar along the top: where the reader is, what they have answered, and the contents from anywhere.
import { all, make, on, setText } from "../dom.mjs";
import { navigation } from "../links.mjs";

const answered = new Set(); // questions' elements

/** "2 of 5", of the questions in an element, or "" if it has none. */
function tally(within) {
  const questions = all("[data-question]", within);
  return questions.length ? `${questions.filter((one) => answered.has(one)).length} of ${questions.length}` : "";
}

export function noteAnswer(question, isAnswered) {
  answered[isAnswered ? "add" : "delete"](question);
  showTally();
}

/** Of the reading, or of the whole lesson. */
function showTally() {
  const count = answered.size ? tally(document.querySelector("[data-only] .reading") ?? document) : "";
  setText(document.querySelector("#page--bar .answered"), count && `${count} answered`);
}

function openMenu(menu, current) {
  const contents = /** @type {HTMLElement} */ (document.getElementById("contents").cloneNode(true));
  contents.removeAttribute("id");
  contents.setAttribute("aria-label", "Sections");
  for (const link of all("ol ol a", contents)) {
    const section = document.getElementById((link.dataset.written ?? link.hash).slice(1));
    if (section === current) link.setAttribute("aria-current", "location");
    if (tally(section)) link.append(make("small", { textContent: tally(section) }));
  }
  menu.querySelector("nav")?.remove();
  menu.append(contents);
  menu.showModal();
  menu.querySelector("[aria-current]")?.focus();
}

export function setUpBar() {
  const [bar, menu] = ["page--bar", "page--menu"].map((id) => document.getElementById(id));
  navigation.addEventListener("navigate", showTally);
  let current;
  // The reader is in whichever section crosses a line a third of the way down the screen.
  const watcher = new IntersectionObserver(
    (entries) => {
      current = entries.findLast(({ isIntersecting }) => isIntersecting)?.target ?? current;
      const part = current?.closest(".part:not(.reading)")?.querySelector("h2");
      const headings = [part, current?.querySelector("h3")].filter(Boolean);
      const names = headings.map(({ textContent }) => make("span", { textContent }));
      bar.querySelector(".place").replaceChildren(...names);
    },
    { rootMargin: "-33% 0px -66% 0px" },
  );
  for (const section of all("main section, .part > :not(section)")) watcher.observe(section);

  bar.querySelector("[data-tool=contents]").addEventListener("click", (event) => {
    event.preventDefault();
    event.stopPropagation();
    openMenu(menu, current);
  });
  // Whatever is chosen there happens in the page. So does a click on the backdrop.
  const close = () => /** @type {HTMLDialogElement} */ (menu).close();
  on(menu, "click", "a, button", close);
  menu.addEventListener("click", ({ target }) => target === menu && close());
}
