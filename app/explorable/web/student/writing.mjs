// The editors of the coding exercises. Code runs only on Run, and only its outcome goes to the figure.
import { loadScript } from "../assets.mjs";
import { all, announce, make, on, setText } from "../dom.mjs";
import { figures } from "../figure/figure.mjs";
import { supported } from "../python/python.mjs";
import { follow, replace, store } from "./saved.mjs";
import { undoControl } from "./undo.mjs";
import { Runner } from "./writing-runner.mjs";

const runner = new Runner(); // every editor shares it
const FAILED = { failed: true, findings: [], picture: {} };

class Editor {
  sheet = null; // CodeMirror; until it has come, the textarea serves
  #running = false;
  #checked = null; // the last code that was run, and its outcome

  constructor(element) {
    this.part = (selector) => element.querySelector(selector);
    this.figure = figures.get(element.closest("figure").dataset.figure);
    this.key = element.dataset.savedAs;
    this.field = this.part("textarea");
    this.starter = this.field.defaultValue;
    element.dataset.starter = this.starter; // for a homework, since CodeMirror replaces the textarea
    this.field.addEventListener("input", () => this.#edited());
    element.addEventListener("focusin", () => this.upgrade().then(() => this.#warmUp()));
    element.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      this.#run();
    });
    on(element, "click", "[data-run]", () => this.#run());
    on(element, "click", "[data-stop]", () => this.#running && runner.stop());
    on(element, "click", "[data-restart]", () => {
      replace({ [this.key]: undefined }, "Start again");
      this.#showCode();
    });
    on(element, "click", "[data-edit]", ({ dataset }) => this.sheet?.edit(dataset.edit));
    on(element, "click", "[data-line]", ({ dataset }) => this.sheet?.goTo(Number(dataset.line)));
    on(element, "mousedown", "[data-edit]", (_, event) => event.preventDefault()); // keeps a phone's keyboard open
    this.part(".actions").after(undoControl(this.key));
    const isSound = (saved) => typeof saved === "string";
    follow(this.key, (saved) => this.#showCode(saved), isSound);
  }

  get code() {
    return (this.sheet ?? this.field).value;
  }

  async upgrade() {
    await loadScript("editor");
    this.sheet ??= new CodeSheet(this.field, () => this.#edited());
  }

  #warmUp() {
    if (supported) runner.warmUp(this.figure.module, this.starter);
  }

  #edited() {
    store(this.key, this.code);
    this.#status("");
    this.#draw();
  }

  /** Code that was not typed here has nothing to do with the last run. */
  #showCode(code = this.starter) {
    if (this.#running) runner.stop();
    (this.sheet ?? this.field).value = code;
    this.field.rows = code.split("\n").length;
    this.#checked = null;
    this.#show({});
    this.#status("");
    this.#draw();
  }

  async #run() {
    const { code } = this;
    if (this.#running) return;
    if (!supported) return this.#show({ error: "Running code needs WebAssembly, which this browser lacks." });
    this.#warmUp();
    this.#running = true;
    this.#show({});
    this.#status("Starting Python…");
    const result = await runner.run(this.figure.module, code, () => this.#status("Running…"));
    if (result) this.figure.element.dispatchEvent(new CustomEvent("ran", { bubbles: true, detail: result }));
    this.#warmUp();
    this.#checked = result && { code, outcome: result.outcome ?? FAILED };
    this.#show(result ?? {});
    await this.#draw();
    this.#running = false;
    this.#status(result ? "" : "Stopped.");
    announce(this.figure.element.querySelector(".findings").textContent);
  }

  /** As a mode, so that a new worker is given the same outcome without the code being run again. */
  async #draw() {
    const outcome = this.#checked?.outcome ?? null;
    const edited = outcome !== null && this.#checked.code !== this.code;
    const shown = this.figure.modes.get("act")?.arguments ?? { outcome: null, edited: false };
    if (shown.outcome === outcome && shown.edited === edited) return;
    await this.figure.setMode({ kind: "act", name: "take", arguments: { outcome, edited } });
  }

  #status(words) {
    setText(this.part(".actions [role=status]"), words);
    this.part("[data-run]").setAttribute("aria-disabled", this.#running);
    this.part("[data-stop]").setAttribute("aria-disabled", !this.#running);
  }

  /** @param {{ error?: string, line?: number, call?: string, printed?: string }} result */
  #show({ error = "", line, call, printed = "" }) {
    const jump = make("button", { type: "button" }, `Line ${line}`);
    jump.dataset.line = line;
    const pieces = [line && jump, line && " ", error, call && make("small", {}, call)];
    this.part(":scope > [role=alert]").replaceChildren(...pieces.filter(Boolean));
    setText(this.part(".output"), printed);
    this.part(".output").hidden = !printed;
    this.sheet?.blame(line);
  }
}

export function setUpWriting() {
  for (const element of all("figure > .editor")) {
    const editor = new Editor(element);
    // CodeMirror waits until the figure beside it is live, so that it never delays one.
    const upgrade = () => editor.figure.near && editor.upgrade();
    for (const type of ["rest", "back"]) editor.figure.element.addEventListener(type, upgrade);
  }
}
