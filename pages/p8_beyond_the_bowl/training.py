"""A network's walk, made a little at a time and only as far as it is wanted."""

import csv
import io
from dataclasses import dataclass
from itertools import chain, groupby, islice
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np

import descent
from descent import StopReason, stopping
from descent.classifier import cross_entropy
from descent.loop import descend
from explorable.kit.takeaways import units_of

from .patterns import Pattern

STRETCH = 50  # steps between readings of the loss curves, and between looks at the clock


@dataclass(frozen=True)
class Recipe:
    """Everything that decides the walk."""

    pattern: Pattern
    hidden: tuple[int, ...]
    activation: str
    inputs: str
    from_zero: bool
    rule: descent.Rule
    rate: float
    batch: int
    seed: int


class Stretch(NamedTuple):
    """All that it takes to make some steps again, which is far smaller than the steps themselves."""

    start: np.ndarray
    memory: Any  # the rule's
    draws: list[np.ndarray]  # the row numbers of its batches


class Training:
    """It always makes whole stretches, so what it finds does not depend on where it was interrupted."""

    def __init__(self, recipe: Recipe) -> None:
        self.recipe, pattern = recipe, recipe.pattern
        self.network = network = descent.Network(
            *pattern.training, recipe.hidden, recipe.activation, recipe.seed, inputs=recipe.inputs
        )
        self.settings = settings = descent.walk(
            network,
            recipe.rate,
            start=np.zeros(network.size) if recipe.from_zero else None,
            rule=recipe.rule,
            batch_size=recipe.batch,
            shuffle=True,
            seed=recipe.seed,
            max_passes=0,
            tolerance=0,
            watch=False,
        )
        self.steps = 0  # made so far
        self.ending: StopReason | None = None
        self._all_rows = np.vstack([pattern.training[0], pattern.validation[0]])
        self._batches = chain.from_iterable(() if settings.full_batch else settings.draws())
        self._stretches = [self._stretch_from(settings.start, recipe.rule.first_memory)]  # the last is still to make
        self._first, self._trail = 0, settings.start[None]  # the stretch at hand: its first step, and its points
        self._readings = [self.losses(0)]

    def reach(self, step: int, seconds: float = np.inf) -> int:
        """Walk until that step has been made, or the time is up. Returns the nearest step that there is."""
        deadline = perf_counter() + seconds
        while self.steps < step and not self.ending:
            self._advance()
            if perf_counter() >= deadline:
                break
        return min(step, self.steps)

    def parameters(self, step: int) -> np.ndarray:
        if not 0 <= step - self._first < len(self._trail):
            self._make(step // STRETCH)
        return self._trail[step - self._first]

    def _stretch_from(self, start: np.ndarray, memory: Any) -> Stretch:
        by_size, small = groupby(islice(self._batches, STRETCH), len), np.min_scalar_type(self.network.row_count)
        return Stretch(start.copy(), memory, [np.array([*batches], small) for _, batches in by_size])

    @np.errstate(all="ignore")
    def _make(self, index: int) -> Any:
        """Bring that stretch to hand. Returns the rule's memory at its end."""
        (start, memory, draws), recipe = self._stretches[index], self.recipe
        gradient = self.network.batch_gradient(iter(draws)) if draws else self.network.quick_gradient()
        points, memory = descend(start, gradient, recipe.rule.step, memory, [recipe.rate] * STRETCH)
        self._first, self._trail = index * STRETCH, np.array([start, *points])
        return memory

    @np.errstate(all="ignore")
    def _advance(self) -> None:
        memory = self._make(self.steps // STRETCH)
        self._stretches.append(self._stretch_from(self._trail[-1], memory))
        stop = stopping.first_stop(self.settings, self._trail, np.full(STRETCH, self.recipe.rate), 0)
        made, self.ending = stop or (STRETCH, None)
        self.steps += made
        self._readings.append(self.losses(self.steps))
        first, latest = self._readings[0][0], self._readings[-1][0]
        if latest > stopping.RUNAWAY * first and not self.recipe.rule.adaptive:
            self.ending = self.ending or StopReason.DIVERGING

    def scores(self, step: int) -> tuple[np.ndarray, np.ndarray]:
        """Of the training rows, and of the validation rows."""
        scores, count = self.network.scores(self.parameters(step), self._all_rows), self.network.row_count
        return scores[:count], scores[count:]

    @np.errstate(all="ignore")
    def losses(self, step: int) -> np.ndarray:
        """The training loss and the validation loss."""
        pairs = zip(self.scores(step), (self.network.y, self.recipe.pattern.validation[1]), strict=True)
        return np.fmin([cross_entropy(scores, y) for scores, y in pairs], np.inf)

    def wrong(self, step: int) -> int:
        """How many validation rows are not given their own class."""
        return int((np.heaviside(self.scores(step)[1], 0) != self.recipe.pattern.validation[1]).sum())

    def curves(self, step: int) -> tuple[np.ndarray, np.ndarray]:
        """The start of each stretch before that step, and the step itself; and both losses at each of them."""
        earlier = np.arange(0, step, STRETCH)
        return np.append(earlier, step), np.array([*self._readings[: len(earlier)], self.losses(step)])

    def as_csv(self, step: int) -> str:
        """A row for each point of the curves. One for every step could run to a hundred megabytes."""
        steps, losses = self.curves(step)
        points = [stretch.start for stretch in self._stretches[: len(steps) - 1]]
        record = np.column_stack([losses, [*points, self.parameters(step)]])
        record[np.isnan(record)] = np.inf
        text = io.StringIO()
        writer = csv.writer(text)
        writer.writerow(["step", "loss", "validation loss", *units_of(self.network).walked])
        writer.writerows([k, *row] for k, row in zip(steps.tolist(), record.tolist(), strict=True))
        return text.getvalue()
