"""The record of a finished walk, and what can be claimed at each pass of it."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from descent import checks, stopping
from descent.checks import frozen
from descent.stopping import Settings, StopReason


@dataclass(frozen=True)
class Claims:
    """Seven separate facts, because ending, settling and being right are different things."""

    loss_finite: bool
    loss_fell: bool
    gradient_small: bool
    movement_small: bool
    near_answer: bool
    budget_reached: bool
    stopping_rule_met: bool


@dataclass(frozen=True, eq=False)
class Run(Settings):
    """A walk's settings and its trail. Entry k of every array is read after k passes."""

    parameters: np.ndarray = field(repr=False)
    reason: StopReason
    diverging_at: int | None  # where the watch fired or, on an unwatched walk, would have

    @property
    def passes(self) -> int:
        return len(self.parameters) - 1

    @cached_property
    def losses(self) -> np.ndarray:
        return frozen(self.problem.loss(self.parameters))

    @cached_property
    def excess_losses(self) -> np.ndarray:
        return frozen(self.problem.excess_loss(self.parameters))

    @cached_property
    def gradients(self) -> np.ndarray:
        """The gradient over all the rows, even if the walk saw only batches of them."""
        return frozen(self.problem.gradient(self.parameters))

    @cached_property
    @np.errstate(all="ignore")
    def gradient_sizes(self) -> np.ndarray:
        return frozen(np.fmin(np.hypot.reduce(self.gradients, axis=1), np.inf))

    @cached_property
    @np.errstate(all="ignore")
    def movements(self) -> np.ndarray:
        """The furthest that any one parameter moved to get here: 0 at the start."""
        return frozen(np.concatenate([[0.0], stopping.movements(self.parameters)]))

    @cached_property
    def distances(self) -> np.ndarray:
        """Each parameter's distance from the known answer."""
        return frozen(np.fmin(np.abs(self.problem.displacement(self.parameters)), np.inf))

    def claims(self, at_pass: int | None = None, *, small: float = 1e-4, near: float = 1e-3) -> Claims:
        """The status board at one pass, by default the last."""
        k = self.passes if at_pass is None else checks.whole("at_pass", at_pass, 0, self.passes)
        return Claims(
            loss_finite=math.isfinite(self.losses[k]),
            # Near the bottom a fall is too small to show in the loss itself.
            loss_fell=k > 0 and bool(self.excess_losses[k] < self.excess_losses[k - 1]),
            gradient_small=bool(self.gradient_sizes[k] <= checks.non_negative("small", small)),
            movement_small=k > 0 and bool(self.movements[k] <= self.tolerance),
            near_answer=bool(self.distances[k].max() <= checks.non_negative("near", near)),
            budget_reached=k == self.max_passes,
            stopping_rule_met=k == self.passes and self.reason is StopReason.SETTLED,
        )
