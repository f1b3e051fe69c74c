"""When a walk should stop, and why, judged only from where it has been.

Each test takes a stretch of consecutive points and gives one verdict for each pass between them.
"""

from __future__ import annotations

import math
import sys
from dataclasses import dataclass
from enum import StrEnum
from types import MappingProxyType

import numpy as np

from descent.problem import Problem

ROUNDING = 1e-12  # a change this small, relative to the parameters, may be only rounding
PAUSE = 1e3  # a walk has only paused if its gradient is still pushing this many tolerances a pass
BEYOND_NOISE = 1e24  # a run of unlucky batches can raise the loss a long way, but not this many times


class StopReason(StrEnum):
    SETTLED = "settled"
    OUT_OF_PASSES = "out_of_passes"
    DIVERGING = "diverging"
    NON_FINITE = "non_finite"

    @property
    def label(self) -> str:
        return WORDING[self][0]

    @property
    def explanation(self) -> str:
        return WORDING[self][1]


WORDING = MappingProxyType(
    {
        StopReason.SETTLED: ("settled", "No parameter moved by more than the tolerance in the last pass."),
        StopReason.OUT_OF_PASSES: ("out of passes", "The passes allowed ran out before the walk settled."),
        StopReason.DIVERGING: ("diverging", "The steps overshoot by more and more: the rate is too large."),
        StopReason.NON_FINITE: ("non-finite", "A parameter grew too large for the computer to hold."),
    }
)


@dataclass(frozen=True, eq=False)
class Settings:
    """Everything that decides a walk, already checked."""

    problem: Problem
    rate: float
    max_passes: int
    tolerance: float
    start: np.ndarray
    watch: bool
    momentum: float
    batch_size: int | None
    seed: int
    decay: float

    @property
    def full_batch(self) -> bool:
        return self.batch_size is None or self.batch_size >= len(self.problem.y)


def movements(points: np.ndarray) -> np.ndarray:
    """The furthest that any one parameter moved in each pass."""
    return np.fmin(np.abs(points[1:] - points[:-1]).max(axis=1), np.inf)


def non_finite(points: np.ndarray) -> np.ndarray:
    return ~np.isfinite(points[1:]).all(axis=1)


def settled(settings: Settings, points: np.ndarray, done: int) -> np.ndarray:
    """`done` is the number of passes made before this stretch."""
    still = movements(points) <= settings.tolerance
    if (settings.momentum or not settings.full_batch) and still.any():
        # Momentum stands still at the top of a swing, and so does a batch that happens to be fitted.
        rates = settings.rate / (1 + settings.decay * _counts(points, done))
        pushes = rates * np.abs(settings.problem.gradient(points[:-1])).max(axis=1)
        still &= pushes <= PAUSE * settings.tolerance
    return still


def diverging(settings: Settings, points: np.ndarray, done: int) -> np.ndarray:
    """The loss rose, and neither rounding, momentum, batch noise nor a decaying rate will undo it."""
    losses = settings.problem.loss(points)
    rose = losses[1:] > losses[:-1]
    if not rose.any():
        return rose
    counts, sizes = _counts(points, done), movements(points)
    slowing = 1 + settings.decay * counts

    # `overshoot` is the rate as a multiple of the largest that this run's own steps show to be safe.
    if settings.full_batch:
        # The curvature along a step is at most the largest curvature, so this can never overstate.
        steps = (points[1:] - points[:-1]) / sizes[:, None]
        curvatures = ((steps @ settings.problem.hessian) * steps).sum(axis=1) / (steps * steps).sum(axis=1)
        overshoot = settings.rate / slowing * curvatures / (2 * (1 + settings.momentum))
        beyond_doubt = (overshoot - 1) * sizes > ROUNDING * (sizes + np.abs(points[1:]).max(axis=1))
    else:
        # One batch's step proves nothing, so wait for growth that luck cannot explain. A walk that
        # starts at the answer must still climb to its noise floor, hence the loss at zero as well.
        growth = losses[1:] / settings.problem.loss([settings.start, 0 * settings.start]).max()
        factors = np.minimum(growth, sys.float_info.max) ** (0.5 / (counts + 1))
        overshoot = (1 + factors) / 2 / slowing
        beyond_doubt = growth > BEYOND_NOISE

    if settings.decay:
        # A decaying rate becomes safe in the end, so the walk is lost only if it will overflow first.
        # Until then the distance grows, on average, by at least its factor at the halfway pass.
        # Asking for twice the growth that would overflow leaves a margin for noise.
        passes_left = slowing * (overshoot - 1) / settings.decay
        halfway_factor = (3 * overshoot - 1) / (overshoot + 1)
        room = math.log(sys.float_info.max) - np.log(sizes)
        beyond_doubt &= (overshoot > 1) & (passes_left * np.log(halfway_factor) > 2 * room)
    return rose & beyond_doubt


def _counts(points: np.ndarray, done: int) -> np.ndarray:
    """How many passes came before each pass of the stretch."""
    return done + np.arange(len(points) - 1.0)
