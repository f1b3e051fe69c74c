"""An axis: its label, its range and its ticks.

A log axis is a linear axis of logarithms, so that 0, 10³⁰⁰ and infinity are just places off the edge.
"""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np

from explorable.figures.scene import Scale
from explorable.numbers import power_of_ten, written

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

_LONGEST_MARK = 8  # characters; more would push an upright axis's label out of the picture


def round_step(least: float) -> float:
    """The smallest of 1, 2, 5, 10, 20… (or a power of ten times one) that is at least `least`."""
    power = math.floor(math.log10(least))
    return next(step for m in (1, 2, 5, 10) if (step := float(f"{m}e{power}")) >= least * (1 - 1e-9))


def _abbreviated(marks: dict[float, str]) -> dict[float, str]:
    largest = max(map(abs, marks), default=0)
    if not 1e4 <= largest < 1e9:
        return marks
    unit, suffix = (1e6, "M") if largest >= 1e6 else (1e3, "k")
    return {place: written(place / unit, 13) + suffix * bool(place) for place in marks}


@dataclass(frozen=True)
class Axis:
    """`ticks` replaces the automatic ticks with (value, label) pairs; `whole` keeps them on whole numbers."""

    label: str
    low: float
    high: float
    log: bool = False
    whole: bool = False
    ticks: tuple[tuple[float, str], ...] | None = None

    @classmethod
    def around(cls, label: str, *values: ArrayLike, log: bool = False, margin: float = 0.08) -> Axis:
        """An axis that holds every finite value, with a margin. One value, or none, still gives a range."""
        with np.errstate(all="ignore"):
            places = np.concatenate([np.ravel(np.log10(v) if log else v) for v in values]).astype(float)
        places = places[np.abs(places) < (290 if log else 1e290)]
        low, high = (float(places.min()), float(places.max())) if places.size else (0.0, 0.0)
        room = (high - low) * margin
        if room <= 1e-13 * abs(high):
            room = 1 if log else abs(high) / 10 or 1
        if log:
            return cls(label, 10 ** max(low - room, -300), 10 ** min(high + room, 300), log=True)
        return cls(label, low - room, high + room)

    @classmethod
    def falling(cls, label: str, start: float, decades: float) -> Axis:
        """A log axis that stands still whatever the walk does: a little above `start`, and far below it."""
        top = math.log10(start) if 1e-200 < start < 1e200 else 0
        return cls(label, 10 ** (top - decades), 10 ** (top + decades / 7), log=True)

    @classmethod
    def of_passes(cls, last: int, label: str = "Pass") -> Axis:
        last = max(last, 1)
        return cls(label, -0.03 * last, 1.03 * last, whole=True)

    @cached_property
    def ends(self) -> tuple[float, float]:
        """The range as it is drawn."""
        return (math.log10(self.low), math.log10(self.high)) if self.log else (self.low, self.high)

    @cached_property
    def length(self) -> float:
        return self.ends[1] - self.ends[0]

    def widened(self, length: float) -> Axis:
        middle = (self.low + self.high) / 2
        return replace(self, low=middle - length / 2, high=middle + length / 2)

    def fractions(self, values: ArrayLike) -> np.ndarray:
        """How far along the axis each value is: 0 at its start and 1 at its end."""
        values = np.asarray(values, dtype=float)
        return ((np.log10(np.maximum(values, 0)) if self.log else values) - self.ends[0]) / self.length

    def fraction(self, value: float) -> float:
        """The same for one value, without NumPy's cost for each call."""
        if self.log:
            value = -math.inf if value <= 0 else math.log10(value)
        return (float(value) - self.ends[0]) / self.length

    def place(self, fraction: Any) -> Any:
        """The value, or on a log axis its logarithm, at a fraction of the axis or an array of them."""
        return self.ends[0] + fraction * self.length

    @cached_property
    def grain(self) -> float:
        """The step in which a handle moves along this axis."""
        return round_step(self.length / 400)

    def value_at(self, fraction: float) -> float:
        """The value at a place on the axis, rounded so that a drag leaves tidy numbers."""
        place = self.place(min(max(fraction, 0), 1))
        place = round(place / self.grain) * self.grain
        return float(f"{10**place:.3g}" if self.log else f"{place:.14g}")

    def marks(self, most: int = 5) -> dict[float, str]:
        """Tick labels by drawn place. Long labels are fewer, so that they fit a phone."""
        if self.ticks is not None:
            return {math.log10(v) if self.log else float(v): label for v, label in self.ticks}
        if self.log and self.length >= 2:
            return {p: written(10.0**p) if abs(p) < 4 else power_of_ten(int(p)) for p in self._places(most, 1)}
        if self.log:
            decades = range(math.floor(self.ends[0]), math.ceil(self.ends[1]) + 1)
            values = [v for d in decades for m in (1, 2, 5) if self.low <= (v := m * 10.0**d) <= self.high]
            if len(values) < 2:
                values = list(replace(self, log=False).marks(most))
            return {math.log10(v): written(v, 6) for v in values if v > 0}
        marks = {place: written(place, 13) for place in self._places(most, 1 if self.whole else 0)}
        longest = max(map(len, marks.values()), default=0)
        # Passes always run across, where labels sit side by side.
        if longest <= (3 if self.whole else 6) or most <= 3 or len(marks) <= 3:
            return marks
        fewer = self.marks(most - 2)
        return fewer if len(fewer) > 1 else dict(list(marks.items())[::2])  # one tick alone gives no scale

    def lettering(self) -> tuple[str, dict[float, str]]:
        """The label and the marks. An offset or a power of ten that would make the marks too long joins the label."""
        marks = self.marks()
        if self.log or self.ticks is not None or max(map(len, marks.values()), default=0) <= _LONGEST_MARK:
            return self.label, marks
        places = self._places(5, 0)
        far = abs(self.low) > 100 * self.length
        offset = round(self.low, -math.ceil(math.log10(self.length)) - 1) if far else 0
        power = math.floor(math.log10(max(abs(self.low - offset), abs(self.high - offset))))
        power = 0 if -3 < power < 5 else power
        label = self.label + (f" {'−' if offset > 0 else '+'} {written(abs(offset), 13)}" if offset else "")
        label += f" (×{power_of_ten(power)})" if power else ""
        step = round_step(self.length / 5.5)
        return label, {place: written(round((place - offset) / step) * step / 10.0**power, 6) for place in places}

    @lru_cache(maxsize=128)  # noqa: B019  (axes are small values, made afresh for every picture)
    def scale(self, narrow: bool = False) -> Scale:
        """Beside a `narrow` frame there is room for 200k, but not for 200,000."""
        label, marks = self.lettering()
        if narrow and label == self.label and not self.log and self.ticks is None:
            marks = _abbreviated(marks)
        along = ((place - self.ends[0]) / self.length for place in marks)
        ticks = zip(along, marks.values(), strict=True)
        return Scale(
            self.label, label, tuple((min(max(u, 0.0), 1.0), text) for u, text in ticks if abs(u - 0.5) < 0.500001)
        )

    def _places(self, most: int, finest: float) -> list[float]:
        step = max(round_step(self.length / (most + 0.5)), finest)
        first, last = math.ceil(self.ends[0] / step - 1e-9), math.floor(self.ends[1] / step + 1e-9)
        return [float(f"{k * step:.14g}") for k in range(first, last + 1)]
