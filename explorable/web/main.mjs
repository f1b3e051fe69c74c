// Runs in the page's head, so that the downloads start while the article is still being parsed.
import { all, parsed } from "./dom.mjs";
import { bokehBytes, loadBokeh } from "./figure/bokeh.mjs";
import { Figure } from "./figure/figure.mjs";
import { watchFigures } from "./figure/nearness.mjs";
import { followLinks } from "./links.mjs";
import { python, supported } from "./python/python.mjs";
import { setUpLab } from "./student/lab.mjs";
import { setUpQuestions } from "./student/questions.mjs";
import { setUpWriting } from "./student/writing.mjs";
import { setUpGif } from "./takeaway/gif.mjs";

document.documentElement.classList.add("scripted");
loadBokeh();
// On a slow link, the first picture should not have to share the line with Python.
if (supported) bokehBytes.then(() => python.start());

parsed.then(() => {
  document.getElementById("no-python").hidden = supported;
  for (const element of all("figure[data-figure]")) new Figure(element);
  for (const setUp of [setUpLab, setUpWriting, setUpQuestions, setUpGif]) setUp();
  followLinks();
  watchFigures();
  document.addEventListener("rest", () => python.keepImage());
});
