// The marking page: opens a class's files, has Python mark them again, and shows the gradebook.
import { counted, make, setText } from "../dom.mjs";
import { contentsOf, Unusable } from "../student/work-file.mjs";
import { save } from "../takeaway/save.mjs";

const MOST_FILES = 2000;
const RUNNERS = Math.min(Math.max(navigator.hardwareConcurrency ?? 2, 2), 4);
const PATIENCE_MS = 30_000; // for code that keeps the runner's own clock from running
const SHOWN_MISTAKES = 12;

/** @param {import("./desk.mjs").Desk} desk */
export function openMarking(desk, dialog) {
  if (!dialog.ondrop) setUp(desk, dialog);
  dialog.showModal();
}

function setUp(desk, dialog) {
  const part = (selector) => dialog.querySelector(selector);
  const tell = (text) => setText(part("[role=status]"), text);
  const files = [];
  const replies = new Map(); // by task and code, so that adding late files runs only what is new
  let turn = Promise.resolve();

  async function add(chosen) {
    if (files.length + chosen.length > MOST_FILES) return tell(`That is too many files: the most is ${MOST_FILES}.`);
    part(".results").hidden = true;
    tell(`Marking ${counted(files.length + chosen.length, "file")}…`);
    for (const file of chosen) files.push(await opened(file));
    const { refused, rows, mistakes, csv } = await marked(desk, files, replies, part("progress"));
    const gradebook = rows.slice(1).map(([name, score, most, , ...rest]) => [name, `${score} of ${most}`, rest.at(-1)]);
    fill(part("[data-list=refused]"), refused);
    fill(part("[data-list=mistakes]"), mistakes.slice(0, SHOWN_MISTAKES));
    fill(part("[data-list=students]"), gradebook);
    part("[data-gradebook]").onclick = () =>
      save(new Blob([csv], { type: "text/csv" }), desk.fileName("gradebook", "csv"));
    part(".results").hidden = false;
    tell(`Marked ${counted(gradebook.length, "student")}. Not marked: ${counted(refused.length, "file")}.`);
  }

  const inTurn = (act) => {
    turn = turn.then(act).catch((error) => tell(`The marking stopped. ${error.message}`));
  };
  const take = ([...chosen]) => chosen.length && inTurn(() => add(chosen));
  const picker = part("input");
  picker.onchange = () => {
    take(picker.files);
    picker.value = "";
  };
  // The page has its own use for a dropped file.
  dialog.ondragover = dialog.ondrop = (event) => {
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "drop") take(event.dataTransfer.files);
  };
  part("[data-choose]").onclick = () => picker.click();
  part("[data-forget]").onclick = () =>
    inTurn(() => {
      files.length = 0;
      part(".results").hidden = true;
      part("[data-choose]").focus();
      tell("");
    });
}

/** A File, as homework/gradebook.py has it. */
async function opened(file) {
  try {
    const { records, saved } = await contentsOf(file, document.documentElement.dataset.lesson);
    const homework = Object.entries(records).filter(([key]) => key.startsWith("homework/"));
    return { file: file.name, saved, records: shallow(Object.fromEntries(homework)) };
  } catch (error) {
    return { file: file.name, fault: error instanceof Unusable ? error.message : "It is damaged." };
  }
}

/** Without what is nested more deeply than any record, which could stop Python from reading the other files. */
function shallow(value, depth = 5) {
  if (!value || typeof value !== "object") return value;
  if (!depth || ArrayBuffer.isView(value)) return null;
  if (Array.isArray(value)) return value.map((item) => shallow(item, depth - 1));
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, shallow(item, depth - 1)]));
}

async function marked(desk, files, replies, progress) {
  const { paper } = desk;
  const { students, refused, runs } = await desk.call("gradebook.admit", { paper, files });
  await desk.page.python.keepImage(); // each runner starts from it
  Object.assign(progress, { hidden: false, value: 0, max: students.length + runs.length });
  const counting = (promise) => promise.finally(() => progress.value++);
  const waiting = [...runs];

  async function runInTurn() {
    const runner = new desk.page.Runner();
    while (waiting.length && !desk.signal.aborted) {
      const run = waiting.shift();
      const [task, key] = [paper.tasks.find(({ id }) => id === run.task), `${run.task}\n${run.code}`];
      if (!replies.has(key)) replies.set(key, await replyTo(runner, task, run));
      run.reply = replies.get(key);
      progress.value++;
    }
    runner.discard();
  }

  const answers = students.map(({ name, given }) => counting(desk.call("paper.mark_answers", { paper, name, given })));
  const [marks] = await Promise.all([Promise.all(answers), ...Array.from({ length: RUNNERS }, runInTurn)]);
  progress.hidden = true;
  return { refused, ...(await desk.call("gradebook.report", { paper, students, marks, runs })) };
}

/** Code that could leave a trace is the last that its Python runs. */
async function replyTo(runner, { source, starter }, { code, may_share }) {
  await runner.warmUp(source, starter);
  const limit = setTimeout(() => runner.stop(), PATIENCE_MS);
  const reply = await runner.run(source, code);
  clearTimeout(limit);
  if (!may_share) runner.discard();
  const { failed, findings } = reply?.outcome ?? {};
  return shallow({ outcome: { failed, findings } });
}

function fill(list, rows) {
  const row = ([first, ...rest]) =>
    make("tr", {}, make("th", { scope: "row" }, first), ...rest.map((cell) => make("td", {}, String(cell))));
  list.querySelector("tbody").replaceChildren(...rows.map(row));
  list.hidden = !rows.length;
}
