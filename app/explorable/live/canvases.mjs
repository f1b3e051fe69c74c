// A figure's live plots: a copy of Python's Bokeh document, and its canvases, which exist only near the screen.

import { dress, loadBokeh, lookOf } from "./bokeh.mjs";
import { having, paintEveryFrame } from "./bokeh-trimming.mjs";

export class Canvases {
  #views = [];
  #looks = "";
  #turn = Promise.resolve();
  #serialised = ""; // the document, while it is not open
  #opened = null;

  /** @param {Map<string, HTMLElement>} plots by name */
  constructor(plots) {
    this.plots = plots;
  }

  get showing() {
    return this.#views.length > 0;
  }

  /** Draw, or redraw if the size or the theme has changed. Until Python has sent a document, there is nothing to do. */
  show() {
    return this.#inTurn(async () => {
      if (!this.#serialised) return;
      const stages = [...this.plots.values()].map((plot) => plot.querySelector(".stage"));
      const looks = stages.map((stage) => lookOf(stage, this.#document));
      if (JSON.stringify(looks) === this.#looks) return;
      this.#remove();
      this.#looks = JSON.stringify(looks);
      for (const [k, name] of [...this.plots.keys()].entries()) {
        if (looks[k].width < 1) continue; // hidden
        const model = this.#document
          .roots()
          .flatMap(({ children }) => children)
          .find((plot) => plot.name === name);
        if (!model) continue; // it has been given room before Python has drawn it
        this.#views.push(await draw(model, looks[k], stages[k].querySelector(".picture")));
      }
    });
  }

  release() {
    return this.#inTurn(() => this.#remove());
  }

  /**
   * Patches wait their turn, because a view that is half built would miss them.
   * @param {import("../web/python/messages").Paint} paint
   */
  apply({ document, patch, arrays }, bytes) {
    return this.#inTurn(async () => {
      if (document) {
        await loadBokeh();
        this.#close();
        this.#serialised = document;
      } else if (patch) {
        const buffers = new Map();
        let at = 0;
        for (const [id, size] of arrays) {
          buffers.set(id, bytes.buffer.slice(at, at + size));
          at += size;
        }
        this.#document.apply_json_patch(JSON.parse(patch), buffers);
      }
    });
  }

  get #document() {
    this.#opened ??= Bokeh.require("document").Document.from_json(JSON.parse(this.#serialised));
    return this.#opened;
  }

  #inTurn(work) {
    const done = this.#turn.then(work);
    this.#turn = done.catch(() => {});
    return done;
  }

  /** A document holds on to every view that it has had, so it goes with them and is opened again when needed. */
  #remove() {
    if (!this.showing) return;
    this.#serialised = JSON.stringify(this.#opened.to_json(false));
    this.#close();
  }

  #close() {
    this.#views.splice(0).forEach(discard);
    this.#looks = "";
    if (!this.#opened) return;
    Bokeh.documents.splice(Bokeh.documents.indexOf(this.#opened), 1);
    having(this.#opened, "_cancel_recompute_all_models")._cancel_recompute_all_models(); // its timer would keep it for half a minute
    this.#opened = null;
  }
}

/** One plot, painted into an element now and not at the next frame. */
async function draw(model, look, element) {
  dress(model, look);
  const view = await Bokeh.require("core/build_views").build_view(model);
  paintEveryFrame(view);
  view.build(element);
  view.el.inert = true; // Bokeh would make it a stop for Tab, with nothing to do there
  if (having(view, "_needs_paint")._needs_paint) view.paint();
  Bokeh.index.add(view);
  return view;
}

function discard(view) {
  const { primary, overlays } = view.canvas_view;
  Bokeh.index.delete(view);
  view.remove();
  // A canvas keeps its pixels until it is collected, unless it is given none.
  for (const { canvas } of [primary, overlays]) Object.assign(canvas, { width: 0, height: 0 });
}
