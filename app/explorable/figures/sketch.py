"""The primitive layers of a plot: points, lines, areas, arrows, labels and handles.

A figure draws its whole picture for every input. The live renderer works out what changed.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Literal

import numpy as np

from explorable.figures import geometry
from explorable.figures.axis import Axis
from explorable.figures.labels import Label, abreast, is_narrow, placed, spaced, strokes
from explorable.figures.scene import Area, Dots, Frame, Handle, Layer, Line, Mark, Shape, Text
from explorable.figures.theme import GROUND, ROLES

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

Side = Literal["above", "below", "left", "right", "above left", "above right", "below left", "below right"]
Corner = Literal["top left", "top right", "bottom left", "bottom right"]
Marker = Literal["dot", "ring", "square", "cross", "diamond"]
Outline = tuple[np.ndarray, np.ndarray]
_MARKERS: dict[Marker, Shape] = {
    "dot": "circle",
    "ring": "circle",
    "square": "square",
    "cross": "x",
    "diamond": "diamond",
}
_FEW = 12  # up to this many points are marks, in front of the lines; more are dots, behind them


class Sketch:
    """Each layer's `name` is read out to people who cannot see it. Decoration is named ""."""

    title: str
    aspect: float
    narrowest: float  # the frame's width on the smallest phone, in pixels

    def begin(self, x: Axis, y: Axis, hidden: str | None) -> None:
        self.x, self.y, self._hidden = x, y, hidden
        self.moves: list[Callable[[float, float], None]] = []  # what each handle does, given its place
        narrow = is_narrow(self.narrowest)
        self._frame = Frame(self.title, self.aspect, spaced(x.scale(narrow), self.narrowest), y.scale(narrow))
        self._labels: list[Label] = []

    def point(
        self, name: str, x: float, y: float, role: str = "ink", *, marker: Marker = "dot", size: float = 10
    ) -> None:
        """A filled dot is now, a ring is next, and the known answer is a cross."""
        if self._admit(name, role, [x], [y]):
            self._mark(*self._place(x, y), role, marker, size)

    def points(
        self,
        name: str,
        x: ArrayLike,
        y: ArrayLike,
        role: str = "ink",
        *,
        marker: Marker = "dot",
        size: float = 8,
        alpha: float = 1,
    ) -> None:
        if not self._admit(name, role, x, y):
            return
        u, v = self._places(x, y)
        if marker != "dot" or len(u) <= _FEW:
            for place in zip(u.tolist(), v.tolist(), strict=True):
                self._mark(*place, role, marker, size, alpha)
        else:
            self._dots(u, v, role, size, alpha)

    def line(
        self,
        name: str,
        x: ArrayLike,
        y: ArrayLike,
        role: str = "ink",
        *,
        width: float = 2,
        dashed: bool = False,
        alpha: float = 1,
    ) -> None:
        """A line through the points, broken at each NaN. The known answer is always dashed."""
        if self._admit(name, role, x, y, joined=True):
            self._line(*self._places(x, y), role, width, dashed, alpha)

    def segments(
        self,
        name: str,
        start: tuple[ArrayLike, ArrayLike],
        end: tuple[ArrayLike, ArrayLike],
        role: str = "muted",
        *,
        width: float = 1.25,
        dashed: bool = False,
        alpha: float = 1,
    ) -> None:
        """Separate strokes, such as residuals or bars, from each (x, y) of `start` to that of `end`."""
        x0, y0, x1, y1, gaps = np.broadcast_arrays(*start, *end, np.nan)
        if self._admit(name, role, x1, y1):
            x, y = np.column_stack([x0, x1, gaps]).ravel(), np.column_stack([y0, y1, gaps]).ravel()
            self._line(*self._places(x, y), role, width, dashed, alpha, thin=False)

    def area(self, x: ArrayLike, y: ArrayLike, role: str, *, alpha: float = 0.12) -> None:
        if role != self._hidden:
            self._fill(outline(self.x, self.y, x, y), role, alpha)

    def arrow(self, name: str, start: ArrayLike, end: ArrayLike, role: str, *, width: float = 2) -> None:
        """An uphill arrow has an open head, and any other a filled one."""
        x, y = np.transpose([start, end])
        if self._admit(name, role, x, y, joined=True):
            u, v = self._places(x, y)
            self._line(u, v, role, width, False, 1)
            if 0.01 < math.hypot(u[1] - u[0], v[1] - v[0]) < math.inf:
                self._head(float(u[1]), float(v[1]), u[1] - u[0], v[1] - v[0], role)

    def label(self, x: float, y: float, text: str, role: str = "muted", side: Side = "above") -> None:
        """Text beside a point. It steps aside from edges and earlier labels, and is dropped if it cannot."""
        if role != self._hidden:
            self._label(*self._place(x, y), text, role, side)

    def handle(self, name: str, x: float, y: float, move: Callable[[float, float], None]) -> None:
        """A place to drag, by pointer or by arrow keys. `move` is given the new x and y."""
        self._grip(name, *self._place(x, y), lambda u, v: move(*self._values_at(u, v, (x, y))))

    def key(self, roles: Sequence[str], low: str, high: str, corner: Corner = "top right") -> None:
        """A strip of colours in a corner, with words at its ends."""
        width = max(0.72 if is_narrow(self.narrowest) else 0.36, min(abreast((low, high), self.narrowest), 0.96))
        left, right = (0.02, 0.02 + width) if "left" in corner else (0.98 - width, 0.98)
        top = 0.975 if "top" in corner else 0.025 + 0.024 * self.aspect
        foot = top - 0.024 * self.aspect
        ends = np.linspace(left, right, len(roles) + 1)
        for k, role in enumerate(roles):
            self._fill((ends[[k, k, -1, -1]], np.array([foot, top, top, foot])), role, 1)
        self._fill((ends[[0, 0, -1, -1]], np.array([foot, top, top, foot])), "paper", 0, 0.9)
        v, side = (foot, "under") if "top" in corner else (top, "over")
        self._labels += [Label(left, v, low, "muted", f"{side} start"), Label(right, v, high, "muted", f"{side} end")]

    def finish(self) -> Frame:
        """Everything drawn since `begin`. The labels are placed last, when all that they must avoid is known."""
        labels, self._labels = self._labels, []
        if labels:
            spots = placed(labels, self.narrowest, self.narrowest / self.aspect, strokes(self._frame))
            for label, anchor, across, up, *_ in spots:
                self._frame.labels.append(Text(label.u, label.v, ROLES[label.role], label.text, anchor, across, -up))
        return self._frame

    # Between the axes' units and fractions of the frame. A plot that is not flat overrides these three.

    def _places(self, x: ArrayLike, y: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
        return self.x.fractions(x), self.y.fractions(y)

    def _place(self, x: float, y: float) -> tuple[float, float]:
        return self.x.fraction(x), self.y.fraction(y)

    def _values_at(self, u: float, v: float, near: tuple[float, float]) -> tuple[float, float]:
        return self.x.value_at(u), self.y.value_at(v)

    # From here on, places are fractions of the frame.

    def _grip(self, name: str, u: float, v: float, move: Callable[[float, float], None]) -> None:
        u, v = (0.5 if math.isnan(f) else round(min(max(f, 0), 1), 4) for f in (u, v))
        self._frame.handles.append(Handle(f"{name}. Arrow keys move it.", u, v))
        self.moves.append(move)

    def _admit(self, name: str, role: str, x: ArrayLike, y: ArrayLike, joined: bool = False) -> bool:
        if "_frame" not in vars(self):
            raise TypeError(f"The plot “{self.title}” needs its `frame` before anything is drawn on it.")
        if role not in ROLES:
            raise ValueError(f"{role!r} is not a role. They are: {', '.join(r for r in ROLES if r not in GROUND)}.")
        if name and role != self._hidden:
            self._frame.layers.append(Layer(name, np.ravel(x).astype(float), np.ravel(y).astype(float), joined))
        return role != self._hidden

    def _line(
        self,
        u: np.ndarray,
        v: np.ndarray,
        role: str,
        width: float,
        dashed: bool,
        alpha: float,
        thin: bool = True,
    ) -> None:
        if len(u) < 2:
            return
        if thin:
            kept = geometry.thinned(v)
            u, v = u[kept], v[kept]
        if np.fmax.reduce(np.abs(np.concatenate([u, v]))) > 4:
            u, v = geometry.clipped(u, v)
        self._frame.lines.append(Line(u, v, ROLES[role], alpha, width, dashed or role == "answer"))

    def _fill(self, shape: Outline, role: str, alpha: float, edge: float = 0) -> None:
        self._frame.areas.append(Area(*shape, ROLES[role], alpha, edge))

    def _dots(self, u: np.ndarray, v: np.ndarray, role: str, size: float, alpha: float) -> None:
        seen = geometry.inside(u, v)
        self._frame.dots.append(Dots(u[seen], v[seen], ROLES[role], alpha, size))

    def _mark(self, u: float, v: float, role: str, marker: Marker, size: float, alpha: float = 1) -> None:
        if -0.01 <= u <= 1.01 and -0.01 <= v <= 1.01:
            fill = ROLES["paper" if marker == "ring" else role]
            self._frame.marks.append(Mark(u, v, ROLES[role], alpha, size - 1, fill, _MARKERS[marker], 0))

    def _head(self, u: float, v: float, across: float, up: float, role: str) -> None:
        if -0.01 <= u <= 1.01 and -0.01 <= v <= 1.01:
            angle = math.atan2(up, across * self.aspect) - math.pi / 2
            fill = ROLES["paper" if role == "uphill" else role]
            self._frame.marks.append(Mark(u, v, ROLES[role], 1, 9, fill, "triangle", angle))

    def _label(self, u: float, v: float, text: str, role: str, side: Side, *, exit: bool = False) -> None:
        if text and -0.01 <= u <= 1.01 and -0.01 <= v <= 1.01:
            self._labels.append(Label(float(u), float(v), text, role, side, exit))


def outline(across: Axis, up: Axis, x: ArrayLike, y: ArrayLike) -> Outline:
    """A shape's corners as they are drawn: near enough to the frame for a canvas to fill it."""
    u, v = geometry.pulled_in(np.column_stack([across.fractions(x), up.fractions(y)]), 2000).T
    return u, v
