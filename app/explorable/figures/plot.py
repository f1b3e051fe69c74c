"""A plot, and the layers that may run out of its frame: paths, series, straight lines and rules."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from explorable.figures import geometry
from explorable.figures.axis import Axis
from explorable.figures.scene import Layer
from explorable.figures.sketch import Marker, Side, Sketch
from explorable.numbers import written

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

_LONGEST_NAME = 20  # characters of an axis's name that an exit has room for
_DOTTED_PASSES = 60


class Plot(Sketch):
    """Declared on a figure's class. `aspect` is the frame's width over its height, on every screen but a slide."""

    def __init__(
        self,
        title: str,
        *,
        aspect: float = 1.45,
        whole_row: bool = False,
        opened_by: Callable[[Any], bool] | None = None,
    ) -> None:
        self.opened_by, self.open = opened_by, True  # given the figure, it says whether this plot is on show
        self.whole_row = whole_row  # on a phone, where three or more plots otherwise go two to a row
        self.title, self.aspect, self.narrowest = title, aspect, 220
        self.hidden: str | None = None  # a role that is not drawn
        self.waiting = False  # for the reader's guess, so no path shows where it is going
        self.held = False  # a rate, or a handle here, is being dragged, so the axes stand still
        self.equal = False  # a slide may make any other frame taller
        self.ghosts: list[Layer] = []
        self.walks: list[Layer] = []
        self._drawn_from: tuple[object, ...] = ()

    def stale(self, *sources: object) -> bool:
        """Whether these differ from last time. If not, a figure may skip this plot, which keeps its picture."""
        now = (*sources, self.narrowest, self.hidden, self.waiting, self.held, *self.ghosts)
        before, self._drawn_from = self._drawn_from, now
        return before != self._drawn_from

    def frame(self, x: Axis, y: Axis, *, equal: bool = False) -> None:
        """Start the picture. `equal` widens one axis until a unit is as long across as it is up."""
        self.equal = equal
        if equal:
            height = max(y.length, x.length / self.aspect)
            x, y = x.widened(height * self.aspect), y.widened(height)
        if self.held and (x.label, y.label) == (self.x.label, self.y.label):
            x, y = self.x, self.y
        self.begin(x, y, self.hidden)
        self.walks = []
        for ghost in self.ghosts:
            self._admit(f"Pinned: {ghost.name}", "muted", ghost.x, ghost.y, joined=True)
            u, v, _ = self._until_gone(ghost.x, ghost.y)
            self._line(u, v, "muted", 3, False, 0.45)

    def rule(
        self,
        text: str,
        *,
        x: float | None = None,
        y: float | None = None,
        role: str = "muted",
        at: float = 1,
        side: Side | None = None,
    ) -> None:
        """A dashed line across the frame at one x or one y, labelled `at` that fraction of its length."""
        if role == self.hidden:
            return
        if x is not None:
            u = self.x.fraction(x)
            self._line(np.array([u, u]), np.array([0.0, 1.0]), role, 1.25, True, 1)
            place: tuple[float, float] = (u, at)
        elif y is None:
            raise TypeError("a rule needs x or y")
        else:
            v = self.y.fraction(y)
            self._line(np.array([0.0, 1.0]), np.array([v, v]), role, 1.25, True, 1)
            place = (at, v)
        if text:
            self._label(*place, text, role, side or ("above" if x is None else "right"))

    def straight(self, name: str, heights: ArrayLike, role: str = "downhill") -> None:
        """A line with the given heights at the frame's two sides. If it misses the frame, says where it went."""
        left, right = np.asarray(heights, dtype=float).tolist()
        self.line(name, (self.x.low, self.x.high), (left, right), role, width=1.5 if role == "answer" else 2.25)
        ends = self.y.fraction(left), self.y.fraction(right)
        if role != self.hidden and not (min(ends) <= 1 and max(ends) >= 0 and abs(ends[0] - ends[1]) < 1e12):
            self._exit((0.5, 0.5), (0.5, -1e3 if max(ends) < 0 else 1e3), self.x.low, max(left, right, key=abs), role)

    def series(
        self,
        name: str,
        values: ArrayLike,
        role: str = "downhill",
        *,
        upto: int | None = None,
        marker: Marker = "dot",
        dashed: bool = False,
        at: float | None = None,
        side: Side = "above",
        width: float = 1.75,
        passes: np.ndarray | None = None,
    ) -> None:
        """One value for each pass, or for each of `passes`. `at` writes its name that far along its visible part."""
        y = np.asarray(values, dtype=float)
        passes = np.arange(len(y)) if passes is None else passes
        self.path(name, passes, y, role, upto=upto, marker=marker, dashed=dashed, width=width)
        if at is not None:
            seen = np.flatnonzero(geometry.inside(self.x.fractions(passes), self.y.fractions(y)))
            seen = seen[seen <= upto] if upto is not None and (self.waiting or self.hidden) else seen
            for k in seen[round(at * (seen.size - 1)) :][:1]:
                self.label(passes[k], y[k], name, role, side)

    def path(
        self,
        name: str,
        x: ArrayLike,
        y: ArrayLike,
        role: str = "downhill",
        *,
        upto: int | None = None,
        marker: Marker = "dot",
        dashed: bool = False,
        dotted: bool = False,
        width: float = 1.75,
        exit_text: str = "",
    ) -> None:
        """Steps that may run away: solid up to step `upto`, faint after it, with the way out marked.

        The mark gives the value at step `upto`, unless there is an `exit_text`.
        """
        x, y = np.asarray(x, dtype=float), np.asarray(y, dtype=float)
        now = len(x) - 1 if upto is None else min(upto, len(x) - 1)
        if not self._admit(name, role, x[: now + 1], y[: now + 1], joined=True):
            return
        self.walks.append(Layer(name, x, y))
        u, v, seen = self._until_gone(x, y)
        if not (self.waiting or self.hidden):  # the steps to come lead to the answer
            self._line(u[now:], v[now:], role, min(width, 1.25), dashed, 0.3)
        self._line(u[: now + 1], v[: now + 1], role, width, dashed, 1)
        if dotted:
            early = min(now, _DOTTED_PASSES, len(u) - 1)
            apart = np.hypot(u[1 : early + 1] - u[:early], v[1 : early + 1] - v[:early]) > 0.02
            self._dots(u[:early][apart], v[:early][apart], role, 5, 1)
        if seen[now]:
            self._mark(float(u[now]), float(v[now]), role, marker, 9)
        elif seen[:now].any() or not math.isnan(y[now]):  # a series may have no value at the start
            if seen[:now].any():
                k = np.flatnonzero(seen[:now])[-1]
                start, end = (u[k], v[k]), (u[k + 1], v[k + 1])
            else:  # it has never been in the frame, so point to it from the nearest place that is
                end = self._place(x[now], y[now])
                start = end[0] if 0 <= end[0] <= 1 else 0.5, end[1] if 0 <= end[1] <= 1 else 0.5
            self._exit(start, end, float(x[now]), float(y[now]), role, exit_text)

    def _until_gone(self, x: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """A runaway keeps crossing the frame, so it is drawn only until it stops landing there."""
        u, v = self._places(x, y)
        seen = geometry.inside(u, v)
        end = len(u) - int(seen[::-1].argmax()) + 1 if seen.any() else 2
        return u[:end], v[:end], seen

    def _exit(
        self, start: tuple[float, float], end: tuple[float, float], x: float, y: float, role: str, text: str = ""
    ) -> None:
        """An arrowhead where the step from `start` to `end` leaves the frame, labelled with where (x, y) now is."""
        u, v = geometry.exit_point(start, end)
        through_side = min(u, 1 - u) < min(v, 1 - v)
        text = text or self._whereabouts(x, y, through_side, u if through_side else v)
        # Leaving by the foot of a log axis is good news, not a runaway.
        role = role if self.y.log and not through_side and v < 0.5 else "uphill"
        u, v = min(max(u, 0.025), 0.975), min(max(v, 0.04), 0.96)
        # Square to the edge, because a tilted triangle could be pointing any of three ways.
        self._head(u, v, (u - 0.5) * through_side, (v - 0.5) * (not through_side), role)
        self._label(u, v, text, role, "right", exit=True)

    def _whereabouts(self, x: float, y: float, through_side: bool, edge: float) -> str:
        """The quantity that is off the plot, by name, and its value."""
        x_lost, y_lost = not 0 <= self.x.fraction(x) <= 1, not 0 <= self.y.fraction(y) <= 1
        # It is the one that left, unless that has since come back and the other is lost.
        sideways = x_lost and (through_side or not y_lost)
        axis, value = (self.x, x) if sideways else (self.y, y)
        # A swinging runaway may have left by one edge and be beyond the opposite one now.
        swung = math.isfinite(value) and sideways == through_side and (edge - 0.5) * (axis.fraction(value) - 0.5) < 0
        figures = 1 if swung and abs(value) >= 1e6 else 3  # any longer, and it would cover the trail on a phone
        name = axis.label.partition(" (")[0]
        named = f"{name}: " if 0 < len(name) <= _LONGEST_NAME else ""
        return named + ("now " if swung else "") + written(value, figures)
