"""The still renderer: a Scene's frames as SVG, for the first paint, for print and for downloads.

Places are percentages of the frame and type is measured in ems, so one drawing fits every screen.
"""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from explorable.figures.geometry import simplified
from explorable.figures.labels import ems
from explorable.figures.scene import Frame, Mark, Text
from explorable.figures.theme import COLOURS
from explorable.markup import Html, tag

_ACROSS = 1000  # units of a path across the frame
_SHAPES = {  # one unit wide
    "circle": "M-.5 0a.5.5 0 1 0 1 0a.5.5 0 1 0-1 0",
    "square": "M-.5-.5h1v1h-1z",
    "x": "M-.354-.354l.708.708m0-.708l-.708.708",
    "diamond": "M0-.5l.333.5L0 .5l-.333-.5z",
    "triangle": "M-.5.289h1L0-.577z",
}
# A sheet's measurements, in pixels.
_TYPE, _HEIGHT, _LEFT, _RIGHT, _TOP, _FOOT = 13, 320, 76, 20, 34, 46


def in_page(frame: Frame) -> Html:
    """It fills the element that holds it, and takes its colours and its weight of stroke from the stylesheet."""
    return tag("svg", *_Pen(themed=True).plot(frame), class_="still", aria_hidden="true")


def sheet(frames: Sequence[Frame], words: Sequence[str] = ()) -> Html:
    """A file of its own in the light colours: plots in a row, under their titles and over any words."""
    pen, parts, left = _Pen(themed=False), [], 0
    for frame in frames:
        width = round(_HEIGHT * frame.aspect)
        title = tag("text", frame.title, y=-14, font_size=_TYPE + 2, fill=pen.paint("ink"))
        place = {"x": left + _LEFT, "y": _TOP, "width": width, "height": _HEIGHT}
        parts.append(tag("svg", title, *pen.plot(frame), overflow="visible", **place))
        left += _LEFT + width + _RIGHT
    height = _TOP + _HEIGHT + _FOOT + 30 * bool(words)
    for k, text in enumerate(words):
        across = _LEFT + k * (left - _LEFT) // len(words)
        parts.append(tag("text", text, x=across, y=height - 12, font_size=_TYPE + 3, fill=pen.paint("ink")))
    ground = _leaf("rect", width="100%", height="100%", fill=pen.paint("paper"))
    size = {"width": left, "height": height, "viewBox": f"0 0 {left} {height}"}
    font = {"font_family": "'Source Sans 3', sans-serif", "font_size": _TYPE}
    return tag("svg", ground, *parts, xmlns="http://www.w3.org/2000/svg", **size, **font)


@dataclass(frozen=True)
class _Pen:
    themed: bool

    def paint(self, token: str) -> str:
        return f"var(--{token})" if self.themed else COLOURS[token][0]

    def plot(self, frame: Frame) -> Iterator[Html]:
        # On a sheet a unit is a pixel, since not every program that opens one can keep a stroke from scaling.
        width = _ACROSS if self.themed else round(_HEIGHT * frame.aspect)
        box = (width, width / frame.aspect)
        shapes = tag("svg", *self._shapes(frame, box), viewBox=f"0 0 {width} {box[1]:.1f}", preserveAspectRatio="none")
        marks = map(self._mark, frame.marks)
        yield tag("svg", shapes, *marks, class_="glyphs", stroke_linejoin="round", font_size=1)
        yield tag("g", *self._axes(frame), fill=self.paint("muted"))
        yield from map(self._label, frame.labels)

    def _stroke(self, colour: str, width: float, alpha: float) -> dict[str, object]:
        weight = f"{width:g}{'em' * self.themed}"
        return {"stroke": self.paint(colour), "stroke_width": weight, "stroke_opacity": _unless_one(alpha)}

    def _shapes(self, frame: Frame, box: tuple[float, float]) -> Iterator[Html]:
        decimals = 0 if self.themed else 1
        for u, v, colour, alpha, outline in frame.areas:
            edge = self._stroke("muted", 0.75, outline) if outline else {}
            outlines = _path(u, v, box, decimals, "z")
            yield _leaf("path", d=outlines, fill=self.paint(colour), fill_opacity=_unless_one(alpha), **edge)
        for u, v, colour, alpha, size in frame.dots:
            # Each is a stroke with no length, and each is a path of its own so that crowded dots darken.
            dots = (_leaf("path", d=f"M{x:g} {y:g}h0") for x, y in _units(u, v, box, decimals).tolist())
            yield tag("g", *dots, stroke_linecap="round", **self._stroke(colour, size, alpha))
        for u, v, colour, alpha, width, dashed in frame.lines:
            stroke = self._stroke(colour, width, alpha)
            yield _leaf("path", d=_path(u, v, box, decimals), fill="none", stroke_dasharray=dashed and 6, **stroke)

    def _mark(self, mark: Mark) -> Html:
        shape = _leaf(
            "path",
            d=_SHAPES[mark.shape],
            fill=self.paint(mark.fill),
            fill_opacity=_unless_one(mark.alpha),
            transform=f"rotate({-math.degrees(mark.angle):.0f})" if mark.angle else None,
            **self._stroke(mark.colour, 1.75 if self.themed else round(1.75 / mark.size, 3), mark.alpha),
        )
        return _at(mark.u, mark.v, shape, width=f"{mark.size:g}em", height=f"{mark.size:g}em", viewBox="0 0 1 1")

    def _axes(self, frame: Frame) -> Iterator[Html]:
        ink = self.paint("axis")
        yield _leaf("line", y2="100%", stroke=ink)
        yield _leaf("line", y1="100%", x2="100%", y2="100%", stroke=ink)
        across = [_leaf("rect", x=_share(u), y="100%", width=1, height=4) for u, _ in frame.x.ticks]
        up = [_leaf("rect", y=_share(1 - v), width=4, height=1) for v, _ in frame.y.ticks]
        yield tag("g", *across, fill=ink, transform="translate(-.5)")
        yield tag("g", *up, fill=ink, transform="translate(-4 -.5)")
        across = [_words(text, x=_share(u), y="100%", dy=".85em") for u, text in frame.x.ticks]
        up = [_words(text, y=_share(1 - v), dy=".3em") for v, text in frame.y.ticks]
        yield tag("g", *across, text_anchor="middle", transform="translate(0 7)")
        yield tag("g", *up, text_anchor="end", transform="translate(-7)")
        yield _at(0.5, 0, _words(frame.x.label, y=9, dy="2.1em", text_anchor="middle"))
        clear = max((ems(text) for _, text in frame.y.ticks), default=0) + 0.33
        upright = {"y": -14 if frame.y.ticks else -4, "dy": f"{-clear:.2f}em", "transform": "rotate(-90)"}
        yield _at(0, 0.5, _words(frame.y.label, text_anchor="middle", **upright))

    def _label(self, label: Text) -> Html:
        width, height = ems(label.text) + 0.3, 1.33
        left, top = -label.anchor[0] * width, -label.anchor[1] * height
        box = {"x": f"{left:.2f}em", "y": f"{top:.2f}em", "width": f"{width:.2f}em", "height": f"{height}em"}
        backing = _leaf("rect", rx=3, fill=self.paint("paper"), fill_opacity=0.72, **box)
        words = _words(label.text, x=f"{left + 0.15:.2f}em", y=f"{top + 1:.2f}em", fill=self.paint(label.colour))
        shift = f"translate({label.across:g} {label.down:g})"
        return _at(label.u, label.v, tag("g", backing, words, transform=shift))


def _share(fraction: float) -> str:
    return f"{round(100 * fraction, 2):g}%"


def _at(u: float, v: float, *children: Html, **more: object) -> Html:
    return tag("svg", *children, x=_share(u), y=_share(1 - v), overflow="visible", **more)


def _leaf(name: str, **attributes: object) -> Html:
    return Html(tag(name, **attributes).removesuffix(f"></{name}>") + "/>")


def _words(text: str, **attributes: object) -> Html:
    """XML forbids most control characters, which a reader's column names may hold. Spaces must not collapse."""
    printable = "".join(c if c >= " " else " " for c in text)
    return tag("text", re.sub(r"^ +| {2,}", lambda run: "\u00a0" * len(run[0]), printable), **attributes)


def _unless_one(alpha: float) -> str | None:
    return None if alpha == 1 else f"{alpha:.2f}"


def _units(u: np.ndarray, v: np.ndarray, box: tuple[float, float], decimals: int) -> np.ndarray:
    return np.column_stack([u * box[0], (1 - v) * box[1]]).round(decimals)


def _path(u: np.ndarray, v: np.ndarray, box: tuple[float, float], decimals: int, closing: str = "") -> str:
    """Relative steps, which are short. A NaN starts a new piece."""
    points, pieces = simplified(_units(u, v, box, 3), 0.7 * 0.1**decimals).round(decimals), []
    gaps = np.flatnonzero(~np.isfinite(points).all(axis=1))
    for start, end in zip([0, *(gaps + 1)], [*gaps, len(points)], strict=True):
        steps = np.diff(points[start:end], axis=0).round(decimals)
        if moves := " ".join(f"{step:g}" for step in steps[steps.any(axis=1)].ravel().tolist()):
            pieces.append(f"M{points[start, 0]:.8g} {points[start, 1]:.8g}l{moves}{closing}")
    return "".join(pieces).replace(" -", "-")
