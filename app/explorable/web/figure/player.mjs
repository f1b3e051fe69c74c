// Play moves the pass slider, as a hand would. Its button holds the figure's `Pace`.
import { on, setText } from "../dom.mjs";

const CALM_STEP_MS = 700; // with reduced motion, the walk is shown as a series of stills

export class Player {
  #frame = 0;

  constructor(figure, isSettled) {
    this.isSettled = isSettled;
    this.button = figure.querySelector("[data-play]");
    this.slider = figure.querySelector("input[type=range][data-setting=pass]");
    on(figure, "click", "[data-play]", () => (this.playing ? this.pause() : this.#play()));
    on(figure, "input", "[data-setting=pass]", (_, event) => event.detail === "player" || this.pause());
  }

  get playing() {
    return this.#frame !== 0;
  }

  pause() {
    if (!this.playing) return;
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    setText(this.button, "Play");
  }

  #play() {
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const [slowest, quickening, fastest] = this.button.dataset.play.split(" ").map(Number);
    const atEnd = () => Number(this.slider.value) >= Number(this.slider.max);
    let pass = 0;
    let before = null;
    const tick = (now) => {
      this.#frame = requestAnimationFrame(tick);
      if (!this.isSettled()) return;
      // A press that came before Python waits here, so that it starts from the walk that Python has drawn.
      if (before === null) [pass, before] = [atEnd() ? 0 : Number(this.slider.value), now];
      else if (calm && now - before < CALM_STEP_MS) return;
      const seconds = Math.min(Math.max(now - before, 0), calm ? CALM_STEP_MS : 100) / 1000;
      pass += seconds * Math.min(Math.max(slowest, pass * quickening), fastest);
      before = now;
      this.#seek(pass);
      if (atEnd()) this.pause();
    };
    setText(this.button, "Pause");
    tick(performance.now());
  }

  #seek(pass) {
    if (Math.floor(pass) === Number(this.slider.value)) return;
    this.slider.value = Math.floor(pass);
    this.slider.dispatchEvent(new CustomEvent("input", { bubbles: true, detail: "player" }));
  }
}
