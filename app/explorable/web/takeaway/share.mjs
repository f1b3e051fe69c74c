// Copy link, the QR code and the iframe snippet.
import { loadScript } from "../assets.mjs";
import { course, DRAFT } from "../course/current.mjs";
import { all, announce, make, on, setText } from "../dom.mjs";
import { addressOf, here } from "../links.mjs";
import { allRecords } from "../student/saved.mjs";
import { hiddenIn, unspoilt } from "../views/hiding.mjs";
import { figureOf, linkOut } from "../views/views.mjs";

/** Python knows what it has drawn from, but not of code that is only in the editor. */
function whatIsLeftOut({ element, unlinked }) {
  if (course.name === DRAFT) return "This link is to your draft, which only this browser has. Save the course first.";
  const hasCode = all("[data-saved-as]", element).some(({ dataset }) => dataset.savedAs in allRecords());
  const things = new Intl.ListFormat("en-GB").format(new Set(hasCode ? [...unlinked, "your code"] : unlinked));
  if (!things) return "";
  return `The link does not carry ${things}, so whoever opens it will not see what you see.`;
}

/** Safari allows a copy only straight from the click, so a figure that is up to date is not waited for. */
async function copyLink(button) {
  const figure = figureOf(button);
  if (figure.element.dataset.state !== "live") await figure.ask({ kind: "link" });
  if (!(await copy(addressOf(linkOut(figure.id)), button, whatIsLeftOut(figure)))) return share(figure);
  const notice = figure.element.querySelector(".unlinked");
  setText(notice, whatIsLeftOut(figure));
  figure.element.addEventListener("reply", () => setText(notice, ""), { once: true });
}

async function copy(text, button, warning = "") {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    return false; // a plain http host or a sandboxed frame has no clipboard
  }
  button.dataset.words ??= button.textContent;
  button.style.minWidth = `${button.offsetWidth}px`;
  setText(button, "Copied");
  announce(`Copied. ${warning}`);
  setTimeout(() => setText(button, button.dataset.words), 1500);
  return true;
}

function snippet(figure, hide) {
  const frame = document.createElement("iframe");
  const attributes = {
    src: addressOf({ ...linkOut(figure.id), query: unspoilt(figure, hide) || null, view: "embed", hide }),
    title: figure.element.querySelector(".figure-title").textContent,
    width: "100%",
    height: Math.ceil(figure.element.offsetHeight / 20) * 20,
    style: "border:0",
    loading: "lazy",
    allow: "clipboard-write",
  };
  for (const [name, value] of Object.entries(attributes)) frame.setAttribute(name, value);
  return frame.outerHTML;
}

/** A tick box for each thing that an embed of the figure can hide. */
function hidingChoices(figure) {
  const hidden = hiddenIn(figure);
  const controls = all("[data-control]", figure.element)
    .filter((control) => getComputedStyle(control).display !== "none" || hidden.includes(control.dataset.control))
    .map((control) => [control.dataset.control, control.querySelector("label").textContent]);
  return [...controls, ["answer", "The known answer"]].map(([value, words]) => {
    const box = make("input", { type: "checkbox", value, checked: hidden.includes(value) });
    return make("label", { className: "tick" }, box, words);
  });
}

/** A slide of questions has a link, but no figure. */
async function share(figure) {
  const dialog = document.getElementById("share");
  const part = (selector) => dialog.querySelector(selector);
  const [picture, status, choices] = [part("img"), part("[role=status]"), part("fieldset div")];
  const [link, embed] = [part("[name=link]"), part("[name=snippet]")];
  const writeSnippet = () => {
    const hide = all(":checked", choices).map(({ value }) => value);
    embed.value = snippet(figure, hide);
  };
  picture.hidden = true;
  link.value = "";
  embed.value = "";
  choices.replaceChildren();
  choices.onchange = writeSnippet;
  setText(part(".unlinked"), "");
  setText(status, "Making the QR code…");
  dialog.showModal();
  try {
    if (figure) {
      await figure.ask({ kind: "link" });
      choices.replaceChildren(...hidingChoices(figure));
      writeSnippet();
    }
    setText(part(".unlinked"), whatIsLeftOut(figure ?? { element: dialog, unlinked: [] }));
    link.value = addressOf(linkOut(figure?.id ?? here().id));
    link.select();
    await loadScript("qr");
    picture.src = globalThis.qrCode(link.value);
    picture.hidden = false;
    setText(status, "");
  } catch (error) {
    setText(status, error.message);
  }
}

export function setUpSharing() {
  on(document, "click", "[data-tool=copy]", copyLink);
  on(document, "click", "[data-tool=share]", (button) => share(figureOf(button)));
  on(document, "click", "dialog [data-close]", (button) => button.closest("dialog").close());
  on(document, "click", "#share [data-copy]", async (button) => {
    const field = document.querySelector(`#share [name=${button.dataset.copy}]`);
    field.select();
    if (!(await copy(field.value, button))) document.execCommand("copy");
  });
}
