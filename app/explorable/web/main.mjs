// Runs in the page's head, so that the downloads start while the article is still being parsed.

import { loadBokeh } from "../live/bokeh.mjs";
import { articleReceived } from "./assets.mjs";
import { course, delivery } from "./course/current.mjs";
import { setUpCourses } from "./course/editing.mjs";
import { all, parsed, pause } from "./dom.mjs";
import { Figure } from "./figure/figure.mjs";
import { watchFigures } from "./figure/nearness.mjs";
import { setUpHomework } from "./homework/entry.mjs";
import { loadFirstFonts, putOffLayout } from "./layout.mjs";
import { followLinks } from "./links.mjs";
import { saveForOffline } from "./offline/register.mjs";
import { python, supported } from "./python/python.mjs";
import { setUpBar } from "./reading/bar.mjs";
import { setUpTerms } from "./reading/terms.mjs";
import { setUpLending } from "./reading/together.mjs";
import { setUpOwnData } from "./student/own-data.mjs";
import { setUpQuestions } from "./student/questions.mjs";
import { setUpSavedWork } from "./student/saved-panel.mjs";
import { setUpWriting } from "./student/writing.mjs";
import { setUpDownloads } from "./takeaway/downloads.mjs";
import { setUpGif } from "./takeaway/gif.mjs";
import { setUpHandout } from "./takeaway/handout.mjs";
import { setUpSharing } from "./takeaway/share.mjs";
import { setUpLecture } from "./views/lecture.mjs";
import { recallTheme, setUpTheme } from "./views/theme.mjs";
import { expectView, setUpViews, whenInSight } from "./views/views.mjs";

loadFirstFonts();
document.documentElement.classList.add("scripted");
document.documentElement.classList.toggle("local", location.protocol === "file:");
recallTheme();
expectView();
putOffLayout();
const { prelude } = python;
python.prelude = async () => [...(await prelude()), ...(course.table ? [delivery()] : [])];
if (supported) {
  // The article has the line to itself. Bokeh is needed last.
  whenInSight(async () => {
    await python.start(articleReceived());
    loadBokeh();
  });
}

parsed.then(() => {
  document.getElementById("no-python").hidden = supported;
  for (const element of all("figure[data-figure]")) new Figure(element);
  for (const setUp of [setUpSavedWork, setUpOwnData, setUpWriting, setUpQuestions, setUpHomework, setUpGif]) setUp();
  for (const setUp of [setUpViews, setUpLecture, setUpTheme, setUpSharing, setUpDownloads, setUpHandout]) setUp();
  for (const setUp of [setUpBar, setUpCourses, setUpTerms, setUpLending]) setUp();
  followLinks();
  watchFigures();
  whenFree().then(saveForOffline);
  document.addEventListener("rest", () => python.keepImage());
});

/** What prepares for later waits until the first figures are live, and have been painted. */
async function whenFree() {
  do await pause(100);
  while (supported && !python.idle);
  await pause(100);
}
