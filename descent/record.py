"""The record of a finished walk, and what can be claimed at each pass of it."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from descent import checks, settling
from descent.checks import frozen
from descent.settings import SETTINGS, Settings, Walked
from descent.stopping import StopReason


@dataclass(frozen=True)
class Claims:
    """Seven separate facts, because ending, settling and being right are different things."""

    loss_finite: bool
    loss_fell: bool
    gradient_small: bool
    movement_small: bool
    near_answer: Any  # True or False, or None if there is no known answer
    budget_reached: bool
    stopping_rule_met: bool


@dataclass(frozen=True, eq=False, repr=False)
class Run(Settings[Walked]):
    """A walk's settings and its trail. Entry k of every array is read after k passes."""

    parameters: np.ndarray
    rates: np.ndarray  # one for each pass made
    reason: StopReason
    diverging_at: int | None  # where the watch fired or, on an unwatched walk, would have

    def __repr__(self) -> str:
        from descent.summary import summary  # which a program that prints no run never needs

        return summary(self)

    @property
    def passes(self) -> int:
        return len(self.parameters) - 1

    @cached_property
    def losses(self) -> np.ndarray:
        return frozen(self.problem.loss(self.parameters))

    @cached_property
    def excess_losses(self) -> Any:
        """The loss above the known answer's, or None if there is no known answer."""
        known = self.problem.optimum is not None
        return frozen(self.problem.excess_given(self.parameters, self.losses)) if known else None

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
        return frozen(np.concatenate([[0.0], settling.movements(self.parameters)]))

    @cached_property
    def distances(self) -> Any:
        """Each parameter's distance from the known answer, or None if there is none."""
        displacement = self.problem.displacement(self.parameters)
        return None if displacement is None else frozen(np.fmin(np.abs(displacement), np.inf))

    @cached_property
    def arrived(self) -> bool | None:
        """Whether the walk ended near the known answer, or None if there is none."""
        return self.problem.near_answer(self.parameters[-1])

    def again(self, **changes: Any) -> Run:
        """The same walk, with some of `walk`'s arguments changed."""
        from descent.walking import walk  # which imports this file

        same = {name: getattr(self, name) for name in SETTINGS if name not in ("schedule", "momentum")}
        same["rate"] = self.schedule or self.rate
        if "momentum" in changes:
            del same["rule"]
        if self.start is self.problem.start:  # it was not chosen, so another problem brings its own
            del same["start"]
        return walk(**same | changes)

    def claims(self, at_pass: int | None = None, *, small: float = 1e-4, near: float = 1e-3) -> Claims:
        """The status board at one pass, by default the last."""
        k = self.passes if at_pass is None else checks.whole("at_pass", at_pass, 0, self.passes)
        near = checks.non_negative("near", near)
        # Near the bottom a fall is too small to show in the loss itself.
        heights = self.losses if self.excess_losses is None else self.excess_losses
        return Claims(
            loss_finite=math.isfinite(self.losses[k]),
            loss_fell=k > 0 and bool(heights[k] < heights[k - 1]),
            gradient_small=bool(self.gradient_sizes[k] <= checks.non_negative("small", small)),
            movement_small=k > 0 and bool(self.movements[k] <= self.tolerance),
            near_answer=None if self.distances is None else bool(self.distances[k].max() <= near),
            budget_reached=k == self.max_passes,
            stopping_rule_met=k == self.passes and self.reason is StopReason.SETTLED,
        )
