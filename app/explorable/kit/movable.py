"""A line figure whose made-up people can be dragged."""

from functools import partial
from typing import Any

from explorable.figures.settings import Pairs
from explorable.kit.line_figure import LineFigure
from explorable.kit.plot import Plot
from explorable.kit.samples import Sample, moved
from explorable.numbers import Refusal


class MovablePeople(LineFigure):
    """Declare `points`, a `Points` that holds the people. The reader's own data cannot be dragged."""

    points: Any

    @property
    def _people(self) -> Pairs:
        return () if self.data == "mine" else self.points

    @property
    def sample(self) -> Sample:
        return moved(self.home, self.points) if self._people else self.home

    def compose(self) -> None:
        if self.problem.redundant_columns:
            raise Refusal("If everyone has the same height, no slope is better than another.")
        super().compose()

    def add_handles(self, plot: Plot) -> None:
        for k, (height, weight) in enumerate(self._people):
            plot.handle(f"Person {k + 1}", height, weight, partial(self._move_person, k))

    def _move_person(self, k: int, height: float, weight: float) -> None:
        self.points = (*self.points[:k], (height, weight), *self.points[k + 1 :])
