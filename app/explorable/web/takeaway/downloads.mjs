// Any plot as SVG or PNG, and whatever else a figure offers.
import { all, make, on, setText } from "../dom.mjs";
import { figureOf } from "../views/views.mjs";
import { save } from "./save.mjs";
import { asPng, asSvg } from "./sheet.mjs";

async function savePlot(figure, plot, suffix) {
  const sheet = await figure.ask({ kind: "picture", plot });
  save(await (suffix === "svg" ? asSvg : asPng)(sheet), `${figure.id}-${plot.replaceAll("_", "-")}.${suffix}`);
}

async function saveOffered(figure, index, suffix) {
  const text = await figure.ask({ kind: "download", index, suffix });
  save(new Blob([text]), `${figure.id}-walk${index ? `-${index + 1}` : ""}.${suffix}`);
}

async function offer(figure) {
  const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("downloads"));
  const [list, status] = [dialog.querySelector("ul"), dialog.querySelector("[role=status]")];
  const working = async (work) => {
    setText(status, "Working…");
    try {
      await work();
      setText(status, "");
    } catch (error) {
      setText(status, `That did not work: ${error.message}`);
    }
  };
  const row = (words, formats, saveAs) => {
    const button = ([suffix, name]) =>
      make("button", { ariaLabel: `${name}: ${words}`, onclick: () => working(() => saveAs(suffix)) }, name);
    list.append(make("li", {}, make("span", {}, words), ...Object.entries(formats).map(button)));
  };
  list.replaceChildren();
  dialog.showModal();
  await working(async () => {
    const offered = await figure.ask({ kind: "downloads" });
    list.replaceChildren();
    for (const plot of all("[data-plot]:not([hidden])", figure.element)) {
      const title = plot.querySelector(".plot-title").textContent;
      row(title, { svg: "SVG", png: "PNG" }, (suffix) => savePlot(figure, plot.dataset.plot, suffix));
    }
    for (const [k, [title, formats]] of offered.entries()) row(title, formats, (s) => saveOffered(figure, k, s));
  });
}

export function setUpDownloads() {
  on(document, "click", "[data-tool=download]", (button) => offer(figureOf(button)));
}
