// A term's entry in the glossary opens in place, under the paragraph that uses it.
import { announce, make, on } from "../dom.mjs";

const opened = new WeakMap(); // for each link, its definition while that is on show

function toggle(link) {
  const shown = opened.get(link);
  link.setAttribute("aria-expanded", !shown);
  if (shown) {
    opened.delete(link);
    return shown.remove();
  }
  const entry = document.getElementById(link.getAttribute("href").slice(1));
  const [term, meaning] = [...entry.children].map((part) => [...part.cloneNode(true).childNodes]);
  const note = make("span", { className: "definition" }, make("b", {}, ...term), " ", ...meaning);
  (link.closest("p, li, td, dd") ?? link.parentNode).append(note);
  announce(note.textContent);
  opened.set(link, note);
  note.scrollIntoView({ block: "nearest" });
}

export function setUpTerms() {
  on(document.body, "click", "a.term", (link, event) => {
    event.preventDefault();
    event.stopPropagation();
    toggle(link);
  });
}
