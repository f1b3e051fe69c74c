"""Everything that decides a walk: where it starts, its rule, its rates and its batches."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields
from typing import Generic, TypeVar

import numpy as np

from descent import checks
from descent.objective import Gradient, Objective
from descent.rules import Plain, Rule

Schedule = Callable[[int], float]
Walked = TypeVar("Walked", bound=Objective)

ROWS_A_DRAW = 1024  # batches are drawn many at a time, because each NumPy call costs more than its arithmetic


@dataclass(frozen=True, eq=False)
class Settings(Generic[Walked]):
    """The arguments of `walk`, already checked."""

    problem: Walked
    rate: float  # under a schedule, its first rate
    schedule: Schedule | None
    decay: float
    rule: Rule
    momentum: float
    start: np.ndarray
    max_passes: int
    tolerance: float
    watch: bool
    batch_size: int | None
    shuffle: bool
    seed: int

    @property
    def _rows_and_batch_size(self) -> tuple[int, int]:
        rows = self.problem.row_count or 1  # a loss that is not made of rows is read all at once
        return rows, self.batch_size or rows

    @property
    def full_batch(self) -> bool:
        return self.passes_per_epoch == 1

    @property
    def plain(self) -> bool:
        """Whether every step is simply the whole gradient times a rate that never rises."""
        return self.full_batch and self.schedule is None and type(self.rule) is Plain

    @property
    def passes_per_epoch(self) -> int:
        """How many passes it takes to read as many rows as there are."""
        rows, size = self._rows_and_batch_size
        return math.ceil(rows / size)

    def rates_between(self, done: int, until: int) -> np.ndarray:
        """The rate of each pass after the first `done`, up to pass `until`."""
        slowing = 1 + self.decay * np.arange(done, until)
        if self.schedule is None:
            return self.rate / slowing
        return np.array([scheduled(self.schedule, k) for k in range(done, until)]) / slowing

    def new_gradient(self) -> Gradient:
        """The gradient that the loop follows, beginning with the first batch."""
        return self.problem.quick_gradient() if self.full_batch else self.problem.batch_gradient(self.draws())

    def draws(self) -> Iterator[np.ndarray]:
        """The batches of a walk that has them, in order: tables of row numbers, with a line for each batch."""
        draw = _shuffled if self.shuffle else _with_replacement
        return draw(*self._rows_and_batch_size, np.random.RandomState(self.seed))


SETTINGS = tuple(field.name for field in fields(Settings))


def scheduled(schedule: Schedule, k: int) -> float:
    rate = schedule(k)
    # A plain float is nearly always what comes back, and the full check would slow a small walk.
    return rate if type(rate) is float and 0 <= rate < np.inf else checks.non_negative(f"rate({k})", np.array(rate)[()])


def _with_replacement(rows: int, batch_size: int, random: np.random.RandomState) -> Iterator[np.ndarray]:
    while True:
        yield random.randint(0, rows, (1 + ROWS_A_DRAW // batch_size, batch_size))


def _shuffled(rows: int, batch_size: int, random: np.random.RandomState) -> Iterator[np.ndarray]:
    """Each epoch deals every row once, in a new order. Its last batch takes whatever is left."""
    in_whole_batches, at_a_time = rows - rows % batch_size, 1 + ROWS_A_DRAW // batch_size
    while True:
        order = random.permutation(rows)
        batches = order[:in_whole_batches].reshape(-1, batch_size)
        for first in range(0, len(batches), at_a_time):
            yield batches[first : first + at_a_time]
        if in_whole_batches < rows:
            yield order[None, in_whole_batches:]
