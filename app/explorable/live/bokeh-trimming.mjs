// Every change made to BokehJS, with its reason. Those made to Python are in trimming.py.

/** The object, once it is known to have these members. An upgrade that moves one must fail, not carry on without it. */
export function having(object, ...members) {
  const missing = members.filter((member) => !(member in object));
  if (missing.length) throw new Error(`BokehJS no longer has ${missing.join(" or ")}: see bokeh-trimming.mjs`);
  return object;
}

/** Give one of a class's members a new value. Returns the method that it replaces. */
function replace(module, name, member, value) {
  const { prototype } = having(Bokeh.require(module), name)[name];
  const before = Object.getOwnPropertyDescriptor(having(prototype, member), member)?.value;
  Object.defineProperty(prototype, member, { value });
  return before;
}

const nothing = () => {};

/** Each stays only while it saves 1% of drawing a figure or of a paint. */
export const CUTS = {
  // Each paint asks for computed styles, which makes the browser restyle the page. `dress` sets every visual, in pixels.
  styles() {
    replace("core/visuals/visual", "VisualProperties", "_get_css_value", () => "");
    replace("models/plots/plot_canvas", "PlotView", "base_font_size", 13);
  },
  // Python has already left out whatever is off the plot, and nothing is hit-tested, so no layer need know its bounds.
  bounds() {
    replace("models/renderers/renderer", "RendererView", "update_position", nothing);
    replace("models/plots/range_manager", "RangeManager", "update_dataranges", nothing);
    const { Indices } = having(Bokeh.require("core/types"), "Indices");
    replace("models/glyphs/glyph", "GlyphView", "index_data", nothing);
    replace(
      "models/glyphs/glyph",
      "GlyphView",
      "mask_data",
      /** @this {any} */ function () {
        return Indices.all_set(this.data_size);
      },
    );
  },
  // Each layer keeps four more copies of itself up to date: selected, unselected, muted and thinned.
  copies() {
    const steps = ["set_base", "set_data", "set_visuals", "after_visuals", "after_lazy_visuals", "map_data"];
    const { GlyphView } = Bokeh.require("models/glyphs/glyph");
    having(GlyphView.prototype, ...steps);
    const renderer = "models/renderers/glyph_renderer";
    const build = replace(
      renderer,
      "GlyphRendererView",
      "build_glyph_view",
      /** @this {any} */ function (model) {
        const idle = { model, ...Object.fromEntries(steps.map((step) => [step, nothing])) };
        return model === this.model.glyph ? build.call(this, model) : idle;
      },
    );
    const children = replace(
      renderer,
      "GlyphRendererView",
      "children_views",
      /** @this {any} */ function () {
        return children.call(this).filter((view) => view?.set_data !== nothing);
      },
    );
  },
  // Before each paint every axis measures its labels again, though it asks for a layout whenever they change.
  // It also keeps each label that it has ever had, and goes through them all at each change.
  axes() {
    replace("core/layout/side_panel", "SideLayout", "has_size_changed", () => false);
    const make = replace(
      "models/axes/axis",
      "AxisView",
      "_init_major_labels",
      /** @this {any} */ function () {
        this._major_label_views.clear();
        return make.call(this);
      },
    );
  },
  // Each of a plot's forty parts parses stylesheets of its own, though most of them are only painted on its canvas.
  sheets() {
    replace("models/renderers/renderer", "RendererView", "_update_stylesheets", nothing);
    replace("models/canvas/canvas_panel", "CanvasPanelView", "_update_stylesheets", nothing);
  },
};

/** Bokeh sizes a line of text by what it says and by the browser's rounding. This is the box that svg.py gives it. */
export function measureTextInEms() {
  replace(
    "core/graphics",
    "TextBox",
    "_text_line",
    /** @this {any} */ function () {
      const em = Number(this.font.match(/([\d.]+)px/)[1]);
      return { ascent: em, descent: 0.33 * em, height: 1.33 * em };
    },
  );
}

/** Bokeh lets whatever is on its upper canvas run over the axes, and `dress` puts the moving glyphs there. */
export function clipEveryGlyph() {
  replace("models/renderers/glyph_renderer", "GlyphRendererView", "needs_clip", true);
}

/** Bokeh waits on a timer between paints, which makes it miss every other frame of a drag. */
export function paintEveryFrame(view) {
  let next = null;
  const paint = (resolve) => {
    next = null;
    if (!view.is_destroyed) view.repaint();
    resolve();
  };
  const { stop } = having(having(view, "throttled_paint", "is_destroyed").throttled_paint, "stop");
  const request = () => (next ??= new Promise((resolve) => requestAnimationFrame(() => paint(resolve))));
  view.throttled_paint = Object.assign(request, { stop });
}
