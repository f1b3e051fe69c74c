// One marked course on the page: what it asks, whose work it shows, and the way to its Python.
import { all, make, setText } from "../dom.mjs";
import { moveFocus } from "../focus.mjs";

const NOBODY = "homework///"; // an empty folder, so that no one's answers show until a student is seated

/** An element's text, with each formula once. */
function wordsOf(element) {
  const copy = element.cloneNode(true);
  for (const hidden of all("[aria-hidden=true]", copy)) hidden.remove();
  return copy.textContent.trim();
}

/** A Task, as homework/paper.py has it. */
function taskOf(element) {
  const { question, kind, source, savedAs, starter } = element.dataset;
  if (!question) {
    const { figure, module } = element.closest("figure").dataset;
    return { id: figure, key: savedAs, kind: "code", source: module, starter };
  }
  const options = all(".options input", element).map((one) => [one.value, wordsOf(one.parentNode.lastElementChild)]);
  const right = element.querySelector("[data-right]")?.dataset.option;
  return { id: question, key: `answers/${question}`, kind, source, right, options: Object.fromEntries(options) };
}

export class Desk {
  /** @type {{name: string, folder: string, seeds: Record<string, number>} | null} */
  student = null;
  #elements;
  #asides;

  /** @param {typeof import("./entry.mjs").page} page */
  constructor(page, course, panels, signal) {
    this.page = page;
    this.course = course;
    this.panels = panels;
    this.signal = signal;
    const sections = new Set(course.items.flatMap(({ id }) => page.sectionsNamed(id)));
    this.#elements = [...sections].flatMap((section) => all(".question, figure > .editor", section));
    this.paper = { title: course.file.title ?? "", tasks: this.#elements.map(taskOf) };
    this.#asides = this.#elements.map((element) => element.appendChild(this.#aside()));
    this.seat(null);
    signal.addEventListener("abort", () => {
      this.#lock(false);
      for (const aside of this.#asides) aside.remove();
    });
  }

  /** Show one student's numbers and work, or with null, nobody's. */
  seat(student) {
    if (this.signal.aborted) return;
    this.student = student;
    const folder = student?.folder ?? NOBODY;
    document.documentElement.dataset.homework = student ? "begun" : "waiting";
    this.page.assign(student?.seeds ?? {});
    this.page.saved.redirect(Object.fromEntries(this.paper.tasks.map(({ key }) => [key, folder + key])));
    this.#lock(!student);
  }

  /** The seated student's records, by the keys that the tasks have. */
  get work() {
    const records = this.page.saved.allRecords();
    return Object.fromEntries(this.paper.tasks.map(({ key }) => [key, records[this.student.folder + key]]));
  }

  /** Records by the keys that they have in storage. */
  filed(work) {
    return Object.fromEntries(Object.entries(work).map(([key, one]) => [this.student.folder + key, one ?? undefined]));
  }

  whenWorkChanges(listener) {
    this.page.saved.savedWork.addEventListener("change", listener, { signal: this.signal });
  }

  /** Call a function of explorable.homework, such as "paper.enrol". */
  async call(path, given, attached) {
    const [module, name] = path.split(".");
    const owner = { module: `explorable.homework.${module}`, introduction: () => [] };
    const request = { kind: "call", name, arguments: given };
    const reply = await new Promise((done) => this.page.python.send({ owner, request, attached, done }));
    if ("result" in reply) return reply.result;
    throw new Error(reply.alert ?? `Something went wrong (${reply.failure}).`);
  }

  /** Do something, and say why if it fails. */
  async trying(act) {
    try {
      await act(this);
    } catch (error) {
      this.alert(error.message);
    }
  }

  parts = (selector) => this.panels.flatMap((panel) => all(selector, panel));

  /** Show the parts of the panels that are for one stage. The focus is not left in a part that has gone. */
  show(stage) {
    const focused = document.activeElement;
    for (const part of this.parts("[data-stage]")) part.hidden = !part.dataset.stage.split(" ").includes(stage);
    const next = focused.closest("[data-stage][hidden]")?.parentNode.querySelector("[data-stage]:not([hidden])");
    if (next) moveFocus(next.querySelector("input") ?? next);
  }

  say(slot, text) {
    for (const part of this.parts(`[data-says=${slot}]`)) setText(part, text);
  }

  alert(text) {
    this.say("alert", text);
  }

  /** Say something beside one task. */
  remark(id, text) {
    setText(this.#asides[this.paper.tasks.findIndex((task) => task.id === id)].lastElementChild, text);
  }

  fileName(what, suffix) {
    const words = `${this.paper.title.slice(0, 60) || "homework"} ${what}`.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu);
    return `${words.join("-")}.${suffix}`;
  }

  #lock(locked) {
    for (const part of this.#elements.flatMap((element) => all(".options, .typed, .actions", element)))
      part.inert = locked;
  }

  /** Room for a remark, and the way to the name's field, which a section that is shown alone does not have. */
  #aside() {
    const onclick = () => {
      this.page.go({ id: "", course: this.course.name });
      this.parts("input")[0].focus();
    };
    const gate = make("button", { type: "button", onclick }, "Give your name to begin");
    return make("div", { className: "homework-aside" }, gate, make("p", { role: "status" }));
  }
}
