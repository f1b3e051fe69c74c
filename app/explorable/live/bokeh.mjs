// Loads BokehJS, and dresses its plots in the page's colours, type and sizes.
import { loadScript } from "../web/assets.mjs";
import { CUTS, clipEveryGlyph, measureTextInEms } from "./bokeh-trimming.mjs";
import DRESS from "./dress.json" with { type: "json" };

const FONT = '"Source Sans 3", sans-serif';
// These go on Bokeh's upper canvas, so that a step of a walk does not repaint the ground, the data or the axes.
const MOVING = ["lines", "marks", "labels"];
let loading;

export function loadBokeh() {
  loading ??= loadScript("bokeh").then(async () => {
    await document.fonts.load(`13px ${FONT}`).catch(() => {}); // a canvas does not redraw when its font arrives
    Bokeh.set_log_level("error");
    for (const cut of Object.values(CUTS)) cut();
    measureTextInEms();
    clipEveryGlyph();
  });
  return loading;
}

/** The measurements that the stylesheet gives a plot's stage. Equal looks need no redraw. */
export function lookOf(stage, picture) {
  const tokens = picture.get_model_by_name("colours").tags;
  const style = getComputedStyle(stage);
  const [box, frame] = [stage, stage.querySelector(".frame")].map((element) => element.getBoundingClientRect());
  const number = (name) => parseFloat(style.getPropertyValue(name));
  return {
    width: Math.round(frame.width),
    height: Math.round(frame.height),
    left: Math.round(frame.left - box.left),
    right: Math.round(box.right - frame.right),
    top: Math.round(frame.top - box.top),
    bottom: Math.round(box.bottom - frame.bottom),
    type: number("--type"),
    stroke: number("--stroke"),
    colours: Object.fromEntries(tokens.map((token) => [token, style.getPropertyValue(`--${token}`).trim()])),
    font: FONT,
    ratio: devicePixelRatio,
  };
}

export function dress(plot, look) {
  const { colours, type, stroke } = look;
  const named = { ...colours, font: FONT, size: `${type}px` };
  const set = (model, values) => {
    const filled = Object.entries(values).map(([name, value]) => [
      name,
      value?.[0] === "@" ? named[value.slice(1)] : value,
    ]);
    model.setv(Object.fromEntries(filled), { sync: false, silent: true });
  };
  // The frame's size is fixed, not left to what the labels leave, so equal scales stay equal at every width.
  set(plot, {
    ...DRESS.plot,
    frame_width: look.width,
    frame_height: look.height,
    min_border_left: look.left,
    min_border_right: look.right,
    min_border_top: look.top,
    min_border_bottom: look.bottom,
  });
  // These put each label where svg.py does.
  const below = { major_label_standoff: Math.round(3 - 0.15 * type), axis_label_standoff: Math.round(9 + 1.1 * type) };
  set(plot.below[0], { ...DRESS.axis, ...below, axis_label_standoff_mode: "axis" });
  set(plot.left[0], DRESS.axis);
  for (const renderer of plot.renderers) {
    const { name, glyph } = renderer;
    if (MOVING.includes(name)) set(renderer, { level: "overlay" });
    const values = DRESS.glyphs[name] ?? {};
    set(glyph, { ...values, ...(values.line_width && { line_width: values.line_width * stroke }) });
  }
  const { fill_color, size } = plot.renderers.find(({ name }) => name === "dots").glyph;
  set(fill_color.transform, { palette: Object.values(colours) });
  size.transform.setv({ y: size.transform.x.map((pixels) => pixels * stroke) }, { sync: false });
}
