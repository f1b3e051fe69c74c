// A figure's native controls: what the reader does to them goes out as text, and Python's state comes back.
import { all, on, setText } from "../dom.mjs";
import { Notches } from "./notches.mjs";
import { followPress } from "./press.mjs";

const SLIDER = "input[type=range][data-setting]";
const ARROWS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };
const shownBy = (slider) => Number(slider.getAttribute("aria-valuetext"));

function notchesOf({ min, max, step, dataset }, stops = []) {
  const places = { min: Number(min), max: Number(max), step: Number(step) };
  const ends = dataset.ends.split(" ").map(Number);
  return new Notches({ ...places, ends, stops, log: "log" in dataset, whole: "whole" in dataset });
}

export class Controls {
  #editing = new Set(); // twins holding text that the reader has not committed, or that was refused
  #pressed = false; // a pointer is on a slider, though it may be scrolling
  #set;
  held = null; // the slider under the pointer

  constructor(figure, set) {
    this.figure = figure;
    this.#set = set;
    on(figure, "input", SLIDER, (slider, event) => {
      const notches = notchesOf(slider);
      // A browser moves the thumb as soon as it is touched, before anyone can know that the finger is not scrolling.
      if (event.isTrusted && this.#pressed) {
        slider.value = notches.placeOf(shownBy(slider));
        return event.stopImmediatePropagation();
      }
      const value = event.detail?.value ?? notches.at(Number(slider.value));
      this.echo(slider.dataset.setting, String(Number(value.toPrecision(7))));
      set(slider.dataset.setting, String(value), true);
    });
    on(figure, "keydown", SLIDER, (slider, event) => {
      this.#pressed = false;
      if (!ARROWS[event.key] || event.altKey || event.metaKey) return;
      event.preventDefault();
      const notches = this.#catching(slider);
      slide(slider, notches, notches.after(shownBy(slider), ARROWS[event.key]));
    });
    on(figure, "pointerdown", SLIDER, (slider, event) => event.button || slider.disabled || this.#press(slider, event));
    on(figure, "touchend", SLIDER, (_, event) => {
      this.#pressed = false;
      if (event.cancelable) event.preventDefault(); // or a tap would be repeated as a click
    });
    const ignoreGreyed = (event) => event.target.closest("[aria-disabled=true]") && event.stopPropagation();
    figure.addEventListener("click", ignoreGreyed, { capture: true });
    on(figure, "input", "input[type=text][data-setting]", (twin) => this.#editing.add(twin));
    const commit = (twin) => {
      if (this.#editing.delete(twin)) set(twin.dataset.setting, twin.value, false);
    };
    on(figure, "focusout", "input[type=text][data-setting]", commit);
    on(figure, "keydown", "input[type=text][data-setting]", (twin, { key }) => {
      if (key === "Enter") commit(this.#editing.add(twin) && twin);
    });
    on(figure, "change", "select[data-setting]", ({ dataset, value }) => set(dataset.setting, value, false));
    on(figure, "change", "input[type=checkbox][data-setting]", ({ dataset, checked }) =>
      set(dataset.setting, checked ? "on" : "off", false),
    );
  }

  /** A slider catches on its mark, its starting value, and what the prose, a preset or the advice would set it to. */
  #catching(slider) {
    const { setting, mark } = slider.dataset;
    const section = this.figure.closest("section") ?? this.figure;
    const links = all(`a[href^="#${this.figure.dataset.figure}?"]`, section).map(({ hash }) => hash.split("?")[1]);
    const offers = all("[data-preset], [data-advice]", this.figure).map(
      ({ dataset }) => dataset.preset ?? dataset.advice,
    );
    const named = [...links, ...offers].map((query) => new URLSearchParams(query).get(setting));
    const start = this.inputs(setting).find(({ type }) => type === "text")?.defaultValue;
    return notchesOf(slider, [mark, start, ...named].filter(Boolean).map(Number));
  }

  #press(slider, start) {
    const notches = this.#catching(slider); // as they are now, so that none shifts under the pointer
    const box = slider.getBoundingClientRect();
    const thumb = Number.parseFloat(getComputedStyle(slider).fontSize);
    const length = box.width - thumb;
    const along = ({ clientX }) => clientX - box.left - thumb / 2;
    const thumbAt = ((slider.value - notches.min) / (notches.max - notches.min)) * length;
    let value = null;
    const move = (event) => {
      value = notches.under(along(event), length);
      slide(slider, notches, value);
    };
    const jump = (event) => Math.abs(along(event) - thumbAt) > thumb / 2 && move(event);
    [this.held, this.#pressed] = [slider, true];
    if (start.pointerType === "mouse") jump(start);
    const end = (outcome, event) => {
      [this.held, this.#pressed] = [null, outcome === "scroll"];
      // The last value goes once more, now that it is not held.
      if (value !== null) this.#set(slider.dataset.setting, String(value), true);
      else if (outcome === "tap") jump(event);
    };
    followPress(start, { move, end });
  }

  inputs = (key) => all(`[data-setting="${CSS.escape(key)}"]`, this.figure);

  /** Show a value at once, before Python has answered. */
  echo(key, text) {
    for (const input of this.inputs(key)) {
      if (input.type === "range") input.setAttribute("aria-valuetext", text);
      else if (input.type === "checkbox") input.checked = text === "on";
      else if (input.value !== text) input.value = text;
      input.removeAttribute("aria-invalid");
      this.#editing.delete(input);
    }
  }

  /** Leave refused text where the reader can mend it. */
  refuse(key, text) {
    for (const twin of this.inputs(key).filter(({ type }) => type === "text")) {
      if (!this.#editing.has(twin)) twin.value = text;
      twin.setAttribute("aria-invalid", "true");
    }
  }

  /** Apply Python's state to every control but those with a newer input on its way. */
  sync(states, newer) {
    for (const [key, state] of Object.entries(states)) {
      const inputs = this.inputs(key);
      if (newer.has(key)) continue;
      for (const input of inputs) {
        if (input.type === "range") this.#syncSlider(input, state);
        if (state.options) syncOptions(input, state.options);
      }
      if (!inputs.some((input) => this.#editing.has(input))) this.echo(key, state.text);
    }
  }

  #syncSlider(slider, { text, position, min, max, step, ends, mark }) {
    for (const [name, value] of Object.entries({
      min,
      max,
      step,
      "data-ends": ends.join(" "),
      "data-mark": mark?.[2] ?? "",
    })) {
      if (slider.getAttribute(name) !== String(value)) slider.setAttribute(name, value);
    }
    // Several notches of a log slider can mean one whole number; moving the thumb back would trap a screen reader.
    const agrees = notchesOf(slider).at(Number(slider.value)) === Number(text);
    if (slider !== this.held && !agrees) slider.value = position;
    const marker = slider.nextElementSibling;
    if (marker.hidden !== !mark) marker.hidden = !mark;
    if (mark) {
      marker.style.setProperty("--at", mark[0]);
      setText(marker, mark[1]);
    }
  }

  /** Buttons stay focusable when greyed out, so that a keyboard does not lose its place. */
  disable(names) {
    for (const button of all("[data-action]", this.figure)) {
      button.setAttribute("aria-disabled", names.includes(button.dataset.action));
    }
    for (const input of all("[data-setting]", this.figure)) input.disabled = names.includes(input.dataset.setting);
  }
}

function slide(slider, notches, value) {
  if (Number(value.toPrecision(7)) === shownBy(slider)) return;
  slider.value = notches.placeOf(value);
  slider.dispatchEvent(new CustomEvent("input", { bubbles: true, detail: { value } }));
}

function syncOptions(select, options) {
  const now = [...select.options].map(({ value, textContent }) => [value, textContent]);
  if (JSON.stringify(now) === JSON.stringify(options)) return;
  select.replaceChildren(...options.map(([value, label]) => new Option(label, value)));
}
