"""A Panel pane for one frame. Each place that shows it gets Bokeh models of its own."""

from __future__ import annotations

import json
import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar

from bokeh.core.property.vectorization import Value
from bokeh.models import CustomJS
from panel.pane.base import Pane

from explorable.figures.scene import Frame, Mark
from explorable.live.canvas import Canvas, Styles

FONT = '"Source Sans 3", Helvetica, Arial, sans-serif'
_DRESS = json.loads((Path(__file__).parents[1] / "dress.json").read_bytes())
_BORDERS = {"min_border_left": 66, "min_border_right": 14, "min_border_top": 8, "min_border_bottom": 46}
# The frame's height follows its width, whatever room the labels take, so that equal scales stay equal.
_KEEP_SHAPE = "cb_obj.setv({frame_height: Math.round(cb_obj.inner_width / aspect)}, {sync: false})"
_JOINER = "\u2060"  # invisible; stock Bokeh gives a label that is only a number a shorter box, and so a different place
_REACH = 0.12  # of the frame's height: how near a handle a drag must start, if there are several


class Picture(Pane):
    """`move` is told where the reader puts a handle: its number, the place, and whether it is still held."""

    priority = False
    _updates = True
    _rename: ClassVar[Mapping[str, str | None]] = {"object": None}

    def __init__(self, frame: Frame, colours: Mapping[str, str], move: Callable[..., object]) -> None:
        super().__init__(frame, sizing_mode="stretch_width", margin=0)
        self._colours, self._move = colours, move
        self._canvases: dict[str, Canvas] = {}
        self._held: int | None = None

    @classmethod
    def applies(cls, candidate: object) -> bool:
        return isinstance(candidate, Frame)

    def _get_model(self, doc: Any, root: Any = None, parent: Any = None, comm: Any = None) -> Any:
        styles = Styles()
        canvas = Canvas(self.object.title, styles)
        plot, aspect = canvas.model, self.object.aspect
        styles.colours.palette = list(self._colours.values())
        self._dress(plot, _DRESS["plot"] | _BORDERS)
        for axis in (*plot.below, *plot.left):
            self._dress(axis, _DRESS["axis"])
        for kind, values in _DRESS["glyphs"].items():
            self._dress(styles.glyphs[kind], values)
        plot.update(sizing_mode="stretch_width", frame_height=round(300 / aspect), frame_align=False)
        plot.js_on_change("inner_width", CustomJS(args={"aspect": aspect}, code=_KEEP_SHAPE))
        self._register_events("tap", "panstart", "pan", "panend", model=plot, doc=doc, comm=comm)
        ref = (root or plot).ref["id"]
        self._models[ref], self._canvases[ref] = (plot, parent), canvas
        self._update(ref, plot)
        return plot

    def _dress(self, model: Any, values: dict[str, Any]) -> None:
        look = {f"@{name}": value for name, value in {**self._colours, "font": FONT, "size": "12px"}.items()}
        for name, given in values.items():
            value = look.get(str(given), given)
            setattr(model, name, Value(value) if name in model.dataspecs() else value)  # or text would name a column

    def _update(self, ref: str, model: Any) -> None:
        frame: Frame = self.object
        rings = [Mark(u, v, "muted", 0.3, 22, "paper", "circle", 0) for _, u, v in frame.handles]
        labels = [label._replace(text=label.text + _JOINER) for label in frame.labels]
        self._canvases[ref].show(replace(frame, marks=rings + frame.marks, labels=labels))

    def _cleanup(self, root: Any = None) -> None:
        if root is not None:
            self._canvases.pop(root.ref["id"], None)
        super()._cleanup(root)

    def _process_event(self, event: Any) -> None:
        """A tap brings the nearest handle to it, and a drag carries one."""
        frame: Frame = self.object
        if not frame.handles or event.x is None or event.y is None:
            return
        u, v, gesture = event.x, event.y, event.event_name
        if gesture in ("tap", "panstart"):
            gaps = [math.hypot((u - grip.u) * frame.aspect, v - grip.v) for grip in frame.handles]
            meant = gesture == "tap" or len(gaps) == 1 or min(gaps) < _REACH
            self._held = gaps.index(min(gaps)) if meant and 0 <= u <= 1 and 0 <= v <= 1 else None
        if self._held is not None:
            place = {"u": min(max(u, 0), 1), "v": min(max(v, 0), 1)}
            self._move(handle=self._held, held=gesture in ("panstart", "pan"), **place)
