// One figure on the page: passes the reader's inputs to Python, and shows what comes back.
import { Canvases } from "../../live/canvases.mjs";
import { START } from "../assets.mjs";
import { all, announce, morph, on, setText } from "../dom.mjs";
import { python, supported } from "../python/python.mjs";
import * as status from "../status.mjs";
import { Controls } from "./controls.mjs";
import { Handles } from "./handles.mjs";
import { Player } from "./player.mjs";

/** @typedef {import("../python/messages").Request} Request */
/** @typedef {import("../python/messages").Reply} Reply */

const REST_MS = 350; // after this long without input, a gesture is over
const SLOW_MS = 400; // after this long at work, a figure says so

/**
 * Every figure, by section id. Each sends a bubbling "rest" event when a gesture on it is over,
 * and "back" when it nears the screen already live.
 * @type {Map<string, Figure>}
 */
export const figures = new Map();

export class Figure {
  query = ""; // the state as a link; a new worker is brought back to it
  modes = new Map(); // requests that a link does not hold, by kind, to be repeated to a new worker
  awaitedPack = null;
  home = ""; // the query that Reset opens
  unlinked = []; // what is on show that the link does not carry, in words
  speaks = false; // a link in the prose has set it, so its next rest is announced
  near = false;
  pinned = false; // a run is kept as a ghost
  wanted = false; // Python has been asked to take the figure over
  #attached = false;
  #unfinished = false; // Python is still on its way to the picture that was asked for
  #painting = 0;
  #failure = "";
  #touched = false;
  #slots = {};
  #rest;
  #slow;

  constructor(element) {
    this.element = element;
    this.id = element.dataset.figure;
    this.module = element.dataset.module;
    this.packs = element.dataset.packs?.split(" ");
    this.plots = new Map(all("[data-plot]", element).map((plot) => [plot.dataset.plot, plot]));
    this.canvases = new Canvases(this.plots);
    this.controls = new Controls(element, (key, text, sliding) =>
      this.input({ kind: "set", key, text, held: this.controls.held !== null }, sliding && `set ${key}`),
    );
    this.handles = new Handles(element, (request, merge) => this.input(request, merge));
    this.player = new Player(element, () => this.#attached && !this.#unfinished && this.#inputs().length < 2);
    on(element, "click", "[data-play]", () => {
      if (supported) this.attach();
      this.showState();
      if (this.player.playing && !this.#attached) announce(element.querySelector(".figure-status").textContent);
    });
    on(element, "click", "[data-action]", ({ dataset }) =>
      this.input({ kind: "act", name: dataset.action, arguments: JSON.parse(dataset.arguments ?? "{}") }),
    );
    on(element, "click", "[data-preset]", ({ dataset }) => {
      if (!dataset.preset) return this.open(this.home, { byReader: true });
      this.player.pause();
      this.input({ kind: "preset", query: dataset.preset });
    });
    on(element, "click", "[data-tool=table]", (button) => {
      button.setAttribute("aria-expanded", !element.querySelector(".figure-data").toggleAttribute("hidden"));
      this.describe();
    });
    figures.set(this.id, this);
  }

  /**
   * Send an input. Resolves with the reply, unless a later input with the same `merge` replaces it.
   * @param {Request} request
   * @returns {Promise<Reply>}
   */
  input(request, merge = "", attached = undefined) {
    this.#touched = true;
    return this.#send(request, merge, attached);
  }

  /**
   * Ask for something that changes nothing, such as the walk as CSV.
   * @param {Request} request
   */
  async ask(request) {
    this.attach();
    const reply = await new Promise((done) => python.send({ owner: this, request, done, asks: true }));
    if (reply.failure || reply.refused) throw new Error(reply.failure ?? reply.alert);
    return reply.result;
  }

  /** Go to the state of a link's query. Until Python has drawn it, the old picture is covered. */
  open(query, { byReader = false } = {}) {
    this.player.pause();
    this.#touched ||= byReader;
    this.query = query;
    if (!this.#attached) {
      if (query) this.cover();
      for (const [key, text] of new URLSearchParams(query)) this.controls.echo(key, text);
    }
    return this.#send({ kind: "open", query });
  }

  /** As `open`, but a figure that Python has not taken over waits until it is near. */
  prepare(query) {
    if (this.wanted) return this.open(query);
    this.query = query;
    if (query) this.cover();
  }

  /** Hide the picture until Python has answered every input so far. */
  cover() {
    this.element.toggleAttribute("data-covered", true);
  }

  /** Hide these controls, and perhaps "answer". Whatever could give the answer away is covered until it is redrawn. */
  hide(names) {
    const before = this.modes.get("hide")?.names ?? [];
    if (String(names) === String(before)) return;
    if (names.includes("answer") && !before.includes("answer")) this.cover();
    if (this.wanted) this.setMode({ kind: "hide", names });
    else this.modes.set("hide", { kind: "hide", names }); // Python hears of it before it first draws this figure
  }

  /** @param {Request} request */
  setMode(request) {
    this.modes.set(request.kind, request);
    return this.#send(request);
  }

  attach() {
    if (!this.wanted) this.#send({ kind: "open", query: this.query });
  }

  /** The jobs that a worker needs before `first`, the first that it gets from this figure. */
  introduction(first) {
    this.#slots = {};
    const opening = first.request.kind === "open" ? [] : [{ kind: "open", query: this.query }];
    const modes = [...this.modes.values()].filter((request) => request !== first.request);
    return [...modes, ...opening].map((request) => this.#job(request));
  }

  /** The worker has gone. The picture stays until a new one takes over. */
  detach() {
    this.#attached = this.pinned = false;
    this.wanted = python.jobsOf(this).length > 0;
    this.showState();
  }

  async setNear(near) {
    this.near = near;
    if (!near) this.player.pause();
    try {
      await (near ? this.canvases.show() : this.canvases.release());
    } catch (error) {
      this.#failure = `This figure could not be drawn: ${error.message}`;
    }
    this.showState();
    if (near && this.#attached) this.element.dispatchEvent(new Event("back"));
  }

  showState() {
    const needed = ["bokeh", this.awaitedPack, ...(this.#attached ? [] : START)];
    const failure = this.#failure || status.failure(...needed);
    const working = this.#painting > 0 || this.#inputs().length > 0;
    let [state, words] = [working ? "busy" : "live", ""];
    if (failure) [state, words] = ["failed", failure];
    else if (!this.#attached) state = this.element.matches("[data-covered]") ? "waiting" : "drawn";
    if (!failure && supported && (!this.#attached || this.awaitedPack)) {
      const [doing, progress] = [python.ready ? "Preparing this figure" : "Starting Python", status.progress()];
      if (this.player.playing) words = `Waiting to play: ${progress || "nearly there…"}`;
      else words = progress ? `Downloading: ${progress}` : `${doing}…`;
    }
    const line = this.element.querySelector(".figure-status");
    clearTimeout(this.#slow);
    if (state === "busy" && !words) this.#slow = setTimeout(() => setText(line, "Working…"), SLOW_MS);
    setText(line, words);
    line.classList.toggle("awaited", Boolean(words) && !failure && this.player.playing);
    if (this.element.dataset.state !== state) this.element.dataset.state = state;
  }

  alert(text) {
    setText(this.element.querySelector(":scope > [role=alert]"), text);
  }

  #inputs = () => python.jobsOf(this).filter((job) => !job.asks);

  /** @param {Request} request */
  #send(request, merge = "", attached = undefined) {
    this.wanted = true;
    clearTimeout(this.#rest);
    const yields = merge === "set pass" && this.player.playing; // the reader need not wait for Play's next picture
    const replied = new Promise((resolve) => python.send({ ...this.#job(request, resolve), merge, yields, attached }));
    this.showState();
    return replied;
  }

  #job(request, resolve) {
    return { owner: this, request, done: (reply, arrays) => this.#receive(request, reply, arrays).then(resolve) };
  }

  /** @param {Reply} reply */
  async #receive(request, reply, arrays) {
    if (!this.#inputs().some((job) => job.request.kind === "open")) this.query = reply.view?.link ?? this.query;
    this.#unfinished = reply.view?.unfinished ?? false;
    if (this.#unfinished && !this.#inputs().length) this.#send({ kind: "resume" });
    this.#painting++;
    try {
      if (reply.view) await this.#paint(reply, arrays);
      this.#failure = reply.failure ? `This figure failed (${reply.failure}). Reset starts it again.` : "";
      if (reply.view) this.#showReply(request, reply);
    } catch (error) {
      this.#failure = `This figure could not be drawn: ${error.message}`;
    }
    this.#painting--;
    this.element.dispatchEvent(new CustomEvent("reply", { detail: { request, reply } }));
    if (reply.traceback) console.error(reply.traceback);
    if (this.#failure) this.player.pause();
    else this.#rest = setTimeout(() => this.#atRest(), REST_MS);
    this.showState();
    return reply;
  }

  /** @param {Reply} reply */
  async #paint({ paint, view }, arrays) {
    await this.canvases.apply(paint, arrays);
    let rearranged = false;
    for (const [name, plot] of this.plots) {
      rearranged ||= plot.hidden === name in view.plots;
      if (plot.hidden === name in view.plots) plot.hidden = !plot.hidden;
      if (!plot.hidden) setText(plot.querySelector(".plot-title"), view.plots[name].title);
      plot.toggleAttribute("data-equal", view.plots[name]?.equal ?? false);
    }
    if (rearranged) this.element.querySelector(".plots").dataset.count = Object.keys(view.plots).length;
    if (this.near && (paint.document || rearranged)) await this.canvases.show();
    // The still pictures catch up when the gesture is over. Until then they must not be seen.
    if (paint.patch || this.element.matches("[data-covered]")) this.element.toggleAttribute("data-stale", true);
  }

  /** @param {Reply} reply */
  #showReply(request, reply) {
    const { slots, controls, disabled, plots, unlinked } = reply.view;
    const waiting = this.#inputs().map((job) => job.request);
    [this.#attached, this.unlinked] = [true, unlinked];
    for (const [slot, html] of Object.entries(slots)) {
      if (this.#slots[slot] !== html) morph(this.element.querySelector(`[data-slot=${slot}]`), html);
    }
    this.#slots = slots;
    this.controls.sync(controls, new Set(waiting.map(({ key }) => key)));
    this.controls.disable(disabled);
    if (!waiting.some(({ kind }) => kind === "drag")) {
      this.handles.sync(Object.fromEntries(Object.entries(plots).map(([name, { handles }]) => [name, handles])));
    }
    if (reply.refused && request.kind === "set") this.controls.refuse(request.key, request.text);
    if (!this.modes.has(request.kind) && request.kind !== "resume") this.alert(reply.alert ?? "");
    if (!waiting.some(({ kind }) => kind === "open" || this.modes.has(kind)))
      this.element.removeAttribute("data-covered");
  }

  async #atRest() {
    clearTimeout(this.#rest);
    if (this.controls.held || this.handles.held || this.player.playing || this.#inputs().length) {
      this.#rest = setTimeout(() => this.#atRest(), REST_MS);
      return;
    }
    const [byReader, speaks] = [this.#touched, this.#touched || this.speaks];
    this.#touched = this.speaks = false;
    this.element.dispatchEvent(new CustomEvent("rest", { bubbles: true, detail: { figure: this, byReader } }));
    const summaries = await this.describe();
    if (!speaks) return;
    const readouts = all("[data-slot=readouts] > *", this.element).map(({ children }) =>
      [...children].map(({ textContent }) => textContent).join(" "),
    );
    const note = this.element.querySelector("[data-slot=note]").textContent;
    announce([`${readouts.join(", ")}.`, note, ...Object.values(summaries ?? {}).slice(0, 2)].join(" "));
  }

  /** Bring the summaries, the still pictures and any table up to date. */
  async describe() {
    const panel = this.element.querySelector(".figure-data");
    /** @type {Partial<import("../python/messages").Description>} */
    const { summaries, stills, tables } = await this.ask({ kind: "describe", tables: !panel.hidden }).catch(() => ({}));
    for (const [name, text] of Object.entries(summaries ?? {})) {
      const picture = this.plots.get(name).querySelector(".picture");
      picture.setAttribute("aria-label", text);
      picture.querySelector(".still")?.remove();
      picture.insertAdjacentHTML("afterbegin", stills[name]);
    }
    if (stills && !this.#inputs().length) this.element.removeAttribute("data-stale");
    if (tables) morph(panel, tables);
    return summaries;
  }
}
