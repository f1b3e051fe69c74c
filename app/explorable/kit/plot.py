"""A plot that can also draw a loss surface, flat or tilted, and a walk over it."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from descent import Problem, Run
from explorable.figures import plot
from explorable.figures.axis import Axis
from explorable.figures.scene import Scale
from explorable.figures.settings import Number
from explorable.figures.sketch import Corner
from explorable.figures.theme import GROUND, ROLES
from explorable.kit import ground
from explorable.kit.ground import Ground, Loss, View
from explorable.numbers import written

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from explorable.kit.relief import Block

ROLES.update(level="first", slope="second")
MOST_TILT = 50  # degrees
_WHOLE_FRAME = np.array([0.0, 0, 1, 1]), np.array([0.0, 1, 1, 0])
_FLAT = View(0)
_LIFTED = 12  # degrees, by which the map round a bowl has faded away


class Tilt(Number):
    """How far a surface is tipped back from its map. Declare it as `tilt`."""

    changes_walk = False

    def __init__(self, default: float = 0, **options: Any) -> None:
        super().__init__(default, 0, MOST_TILT, "Tilt", unit="°", step=1, **options)


class Plot(plot.Plot):
    """Whatever is drawn after a tilted surface lies on that surface."""

    _ground: Ground
    _view = _FLAT

    def frame(self, x: Axis, y: Axis, *, equal: bool = False) -> None:
        self._view = _FLAT
        super().frame(x, y, equal=equal)

    def contours(
        self,
        problem: Problem,
        *,
        through: ArrayLike | None = None,
        tilt: float | None = None,
        key: Corner | None = "top right",
    ) -> None:
        """A bowl in bands, with the known answer's cross. `through` adds that point's contour.

        With a `tilt`, even of 0, the bowl has a rim, so give it a frame with the answer near the middle.
        """
        if problem.curvatures[0] > 0:
            bowl = ground.of_bowl(problem, self.x, self.y, rimmed=tilt is not None)
            self.terraces(bowl, tilt or 0, key)
            if tilt is not None:
                self._ribs(bowl)
                self._beyond(problem, bowl)
            if through is not None and math.isfinite(excess := problem.excess_loss(through)):
                ellipse = problem.contour(excess, 361).T
                name = "" if self.hidden else "Contour through the current point"  # its numbers give its centre
                self.line(name, ellipse[0], ellipse[1], "muted", width=1.5)
        else:
            self._fill(_WHOLE_FRAME, GROUND[len(GROUND) // 2], 1)
        across, up = problem.optimum
        self.point("Known answer", across, up, "answer", marker="cross", size=19)

    def landscape(
        self,
        loss: Loss,
        *,
        top: float | None = None,
        power: float = 2,
        tilt: float = 0,
        key: Corner | None = "top right",
        grid: int = 97,
    ) -> None:
        """Any loss of two parameters, in bands up to `top`. A higher `power` puts more of them near the floor.

        It is traced on a `grid` of that many points each way. With a `tilt`, it is a block that is cut off at `top`.
        """
        from explorable.kit import relief  # which needs a library that the first figures do not

        surface = relief.traced(loss, self.x, self.y, top, power, grid)
        if tilt:
            self._carve(relief.block(tilt, surface, self.aspect))
            self._key(key)
        else:
            self.terraces(surface.ground, key=key)

    def in_sight(self, x: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The points of a line on the surface, with gaps where it passes behind a hill."""
        hidden = self._view.hides(self.x.fractions(x), self.y.fractions(y), self._ground.share(x, y))
        return np.where(hidden, np.nan, x), y

    def tilter(self, tilt: float, turn: Callable[[float], None]) -> None:
        """A handle on the near rim. Lifting it tilts the surface, as it would a real bowl."""
        rim_u, rim_v = self._ground.outlines[0]
        k = np.nanargmax(np.where(np.maximum(abs(rim_u - 0.5), abs(rim_v - 0.5)) < 0.48, 0.6 * rim_u - rim_v, -1))
        rim = float(rim_u[k]), float(rim_v[k]), 1
        (u, v), lifts = View(tilt).seen(*rim), np.array([View(angle).seen(*rim)[1] for angle in range(MOST_TILT + 1)])
        self._mark(u, v, "ink", "diamond", 12)
        self._label(u, v, "   tilt", "muted", "right")
        self._grip("The rim, which tilts the surface", u, v, lambda _, v: turn(int(np.abs(lifts - v).argmin())))

    def trail(self, run: Run, upto: int | None = None, role: str = "downhill", name: str = "The walk") -> None:
        """A two-parameter walk over its surface."""
        self.path(name, run.parameters[:, 0], run.parameters[:, 1], role, upto=upto, dotted=True)

    def terraces(self, surface: Ground, tilt: float = 0, key: Corner | None = "top right") -> None:
        """From the top down, so that a tilted surface is seen as if its near side were cut away."""
        self._ground, self._view = surface, View(tilt)
        if tilt < _LIFTED:  # the ground beyond the rim fades as the bowl lifts out of it
            self._fill(_WHOLE_FRAME, GROUND[-1], 1 - tilt / _LIFTED)
        every = ground.TERRACES // len(surface.outlines)
        for k, (height, (u, v)) in enumerate(zip(surface.heights, surface.outlines, strict=True)):
            shade = ground.TERRACES - (k + 1) * every
            ringed = k * every % 2 == 0
            self._fill(self._view.seen(u, v, height) if tilt else (u, v), GROUND[shade], 1, 0.4 * (ringed and not tilt))
        if tilt:  # the rings go on top, so that those of the near side show too
            for height, (u, v) in zip(surface.heights[::2], surface.outlines[::2], strict=True):
                alpha = 0.25 if height < 1 else 0.8
                self._line(*self._view.seen(u, v, height), "muted", 0.75, False, alpha, thin=False)
            name = self.y.label.partition(" (")[0].lower()
            self._frame = replace(self._frame, y=Scale(self.y.label, f"Up: loss. Away: {name}", ()))
        self._key(key)

    def _carve(self, block: Block) -> None:
        self._ground, self._view = block.relief.ground, block
        lifted = min(block.tilt / _LIFTED, 1)  # the map's contours give way to the mesh
        for face, shade in zip(block.faces, (*GROUND, "panel", "far"), strict=True):
            self._fill(face, shade, 1, 0.4 * (1 - lifted) if shade in GROUND else 0.8)
        self._line(*block.mesh, "muted", 1, False, 0.25 * lifted, thin=False)
        across, away = (axis.label.partition(" (")[0].lower() for axis in (self.x, self.y))
        x, y = Scale(self.x.label, f"Across: {across}. Away: {away}", ()), Scale(self.y.label, "Up: loss", ())
        self._frame = replace(self._frame, x=x, y=y)

    def _key(self, corner: Corner | None) -> None:
        surface = self._ground
        if corner:
            floor = written(surface.floor * (surface.floor > 1e-12 * surface.top), 2)
            low, high = ("low loss", "high") if self.hidden else (f"loss {floor}", written(surface.top, 2))
            self.key(GROUND[::2], low, high, corner)

    def _ribs(self, bowl: Ground) -> None:
        """Lines from the rim to the floor, which show the shape where the colours alone would not."""
        u, v = np.array([(u[:-1:8], v[:-1:8]) for u, v in bowl.outlines]).transpose(1, 2, 0)
        gaps = np.full((len(u), 1), np.nan)
        across, up = (np.hstack([part, gaps]).ravel() for part in self._view.seen(u, v, bowl.heights))
        self._line(across, up, "muted", 0.75, False, 0.22 * math.sin(math.radians(self._view.tilt)))

    def _beyond(self, problem: Problem, bowl: Ground) -> None:
        """The map's rings outside the rim."""
        if self._view.tilt < _LIFTED:
            for ellipse in problem.contour((bowl.top - bowl.floor) * (np.arange(9, 15) / 8) ** 2, 97):
                self._line(*super()._places(*ellipse.T), "muted", 0.75, False, 0.25 * (1 - self._view.tilt / _LIFTED))

    def _places(self, x: ArrayLike, y: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
        u, v = super()._places(x, y)
        if not self._view.tilt:
            return u, v
        return self._view.seen(u, v, self._ground.share(np.asarray(x, dtype=float), np.asarray(y, dtype=float)))

    def _place(self, x: float, y: float) -> tuple[float, float]:
        if not self._view.tilt:
            return super()._place(x, y)
        u, v = self._places([x], [y])
        return float(u[0]), float(v[0])

    def _values_at(self, u: float, v: float, near: tuple[float, float]) -> tuple[float, float]:
        """One place on the screen can be on both the near and the far side, so a drag keeps to the side it is on."""
        if self._view.tilt:
            across, up = self._view.behind(u, np.linspace(0, 1, 401))
            across, up = across.clip(0, 1), up.clip(0, 1)
            seen_u, seen_v = self._places(self.x.place(across), self.y.place(up))
            moved = np.hypot(across - self.x.fraction(near[0]), up - self.y.fraction(near[1]))
            k = np.argmin(np.hypot(seen_u - u, seen_v - v) + 0.03 * moved)
            u, v = float(across[k]), float(up[k])
        return super()._values_at(u, v, near)
