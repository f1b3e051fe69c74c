"""The Bokeh models behind one frame. They are made once; after that only their data and ticks change."""

from __future__ import annotations

from typing import Any

import numpy as np
from bokeh import models
from bokeh.core.property.validation import without_property_validation
from bokeh.core.property.vectorization import Field

from explorable.figures.scene import Area, Dots, Frame, Line, Mark, Scale, Text
from explorable.figures.theme import COLOURS

# The five kinds of glyph, from back to front. Their fields are the columns of a data source.
_KINDS: dict[str, Any] = {"areas": Area, "dots": Dots, "lines": Line, "marks": Mark, "labels": Text}
_CODES = {token: code for code, token in enumerate(COLOURS)}
_NO_SELECTION = {"selection_glyph": None, "nonselection_glyph": None, "muted_glyph": None}


class Styles:
    """What all of a figure's plots share, so that the page can restyle them for a theme or a projector."""

    def __init__(self) -> None:
        palette = [light for light, _ in COLOURS.values()]
        self.colours = models.LinearColorMapper(
            name="colours", tags=list(COLOURS), palette=palette, low=-0.5, high=len(palette) - 0.5
        )
        self.sizes = models.LinearInterpolator(name="sizes", x=[-100, 100], y=[-100, 100])
        self.glyphs = self._glyphs()
        # Nothing is ever selected, filtered or zoomed, so one of each of these serves every plot.
        self.of_sources = {"selected": models.Selection(), "selection_policy": models.UnionRenderers()}
        self.of_axes = {"formatter": models.BasicTickFormatter(), "major_label_policy": models.AllLabels()}
        self.of_plots = {f"{side}_range": models.Range1d() for side in "xy"} | {"toolbar": models.Toolbar()}
        self.of_plots |= {f"{side}_scale": models.LinearScale() for side in "xy"}
        self.every_row = models.AllIndices()

    def _glyphs(self) -> dict[str, Any]:
        colour, fill = Field("colour", self.colours), Field("fill", self.colours)
        size, width, across, down = (Field(name, self.sizes) for name in ("size", "width", "across", "down"))
        at, along = {"x": "u", "y": "v"}, {"xs": "u", "ys": "v"}
        stroke = {"line_color": colour, "line_alpha": "alpha", "line_join": "round"}
        return {
            "areas": models.Patches(
                **along, fill_color=colour, fill_alpha="alpha", line_alpha="outline", line_join="round"
            ),
            "dots": models.Scatter(**at, size=size, fill_color=colour, fill_alpha="alpha", line_color=None),
            "lines": models.MultiLine(**along, **stroke, line_width=width, line_dash=Field("dashed")),
            "marks": models.Scatter(
                **at, **stroke, size=size, marker="shape", angle="angle", fill_color=fill, fill_alpha="alpha"
            ),
            "labels": models.Text(**at, text_color=colour, anchor=Field("anchor"), x_offset=across, y_offset=down),
        }


class Canvas:
    @without_property_validation
    def __init__(self, name: str, styles: Styles) -> None:
        self._frame: Frame | None = None
        self._scales: list[Scale | None] = [None, None]
        self._sent: dict[str, dict[str, Any]] = {
            kind: {name: [] for name in glyph._fields} for kind, glyph in _KINDS.items()
        }
        self._sources = {
            kind: models.ColumnDataSource(data=dict(self._sent[kind]), **styles.of_sources) for kind in _KINDS
        }
        self._axes = [models.LinearAxis(ticker=models.FixedTicker(), **styles.of_axes) for _ in "xy"]
        self.model = models.Plot(
            name=name,
            below=self._axes[:1],
            left=self._axes[1:],
            renderers=[
                models.GlyphRenderer(
                    name=kind,
                    data_source=self._sources[kind],
                    glyph=glyph,
                    view=models.CDSView(filter=styles.every_row),
                    **_NO_SELECTION,
                )
                for kind, glyph in styles.glyphs.items()
            ],
            title=None,
            toolbar_location=None,
            context_menu=None,
            **styles.of_plots,
        )

    @without_property_validation  # checking every column would take longer than computing it
    def show(self, frame: Frame) -> None:
        """Touch only what differs from last time: whatever is touched is sent to the page and repainted."""
        if frame is self._frame:
            return
        self._frame = frame
        for side, (axis, scale) in enumerate(zip(self._axes, (frame.x, frame.y), strict=True)):
            if scale != self._scales[side]:
                self._scales[side] = scale
                marks = {place: _as_text(label) for place, label in scale.ticks}
                axis.ticker.ticks = list(marks)
                axis.update(major_label_overrides=marks, axis_label=_as_text(scale.label))
        for kind, sent in self._sent.items():
            self._sent[kind] = data = _columns(kind, getattr(frame, kind))
            if changed := {name: new for name, new in data.items() if not _same(new, sent[name])}:
                self._sources[kind].data.update(changed)


def _columns(kind: str, glyphs: list[Any]) -> dict[str, Any]:
    columns: dict[str, Any] = {name: [glyph[k] for glyph in glyphs] for k, name in enumerate(_KINDS[kind]._fields)}
    for name in columns.keys() & {"colour", "fill"}:
        columns[name] = [_CODES[token] for token in columns[name]]
    if kind == "lines":
        columns["dashed"] = ["6 6" if dashed else "solid" for dashed in columns["dashed"]]
    if kind == "dots":  # a row for each dot
        counts = np.array([len(dots.u) for dots in glyphs], dtype=int)
        return {
            name: np.concatenate([*column, []]) if name in "uv" else np.repeat(np.array(column, dtype=float), counts)
            for name, column in columns.items()
        }
    return columns


def _as_text(label: str) -> str:
    """An axis would typeset anything between TeX delimiters. An invisible joiner splits them."""
    return label.replace("$", "$\u2060").replace("\\", "\\\u2060")


def _same(new: Any, old: Any) -> bool:
    if len(new) != len(old):
        return False
    if isinstance(new, np.ndarray):
        return new is old or not len(new) or new.tobytes() == old.tobytes()
    if new and isinstance(new[0], np.ndarray):
        return all(map(_same, new, old))
    return bool(new == old)
