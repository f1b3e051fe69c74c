"""One walk for every objective: run the loop, look for a reason to stop, and keep the record."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Generic

import numpy as np

from descent import checks, stopping
from descent.loop import descend
from descent.record import Run
from descent.rules import Momentum, Plain, Rule
from descent.settings import SETTINGS, Schedule, Settings, Walked, scheduled
from descent.stopping import StopReason

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


def walk(
    problem: Walked,
    rate: float | Schedule,
    *,
    max_passes: int = 500,
    tolerance: float = 1e-8,
    start: ArrayLike | None = None,
    watch: bool = True,
    rule: Rule | None = None,
    momentum: float = 0.0,
    batch_size: int | None = None,
    shuffle: bool = False,
    seed: int = 0,
    decay: float = 0.0,
) -> Run[Walked]:
    """Walk downhill until the walk settles, overflows, is seen to diverge or runs out of passes.

    A pass is one update, from all the rows or from `batch_size` of them. After k passes the rate is
    `rate`, or `rate(k)` if that is a function, divided by 1 + decay × k.
    """
    problem, rule = _walkable(problem), _chosen_rule(rule, momentum)
    if batch_size is not None and problem.row_count is None:
        raise ValueError("batch_size needs a loss that is made of rows, and this one has none")
    settings = Settings(
        problem=problem,
        rate=scheduled(rate, 0) if callable(rate) else checks.positive("rate", rate),
        schedule=rate if callable(rate) else None,
        decay=checks.non_negative("decay", decay),
        rule=rule,
        momentum=float(rule.momentum) if isinstance(rule, Momentum) else 0.0,
        start=problem.starting_point(start),
        max_passes=checks.whole("max_passes", max_passes, 0),
        tolerance=checks.non_negative("tolerance", tolerance),
        watch=bool(watch),
        batch_size=None if batch_size is None else checks.whole("batch_size", batch_size, 1),
        shuffle=bool(shuffle),
        seed=checks.seed(seed),
    )
    return Walker(settings).to(settings.max_passes)


class Walker(Generic[Walked]):
    """A walk in instalments, with the settings of a given run. No pass is made twice."""

    def __init__(self, settings: Settings[Walked]) -> None:
        self._settings = settings
        self._gradient, self._memory = settings.new_gradient(), settings.rule.first_memory
        self._proof = settings.problem.proof_of_divergence(settings)
        self._proof_is_complete = bool(self._proof) and settings.full_batch  # if it does not fire, the walk is safe
        self._trail, self._rates, self._done = settings.start[None], np.empty(1), 0
        self._stop: tuple[int, StopReason] | None = None  # the pass beyond which no budget will take it, and why
        self._proved_at: int | None = None  # the pass at which the proof fired

    @np.errstate(all="ignore")  # a runaway is a result, not a fault
    def to(self, max_passes: int) -> Run[Walked]:
        """Exactly what `walk` returns with this `max_passes`, whether it is more than last time or less."""
        settings, max_passes = self._settings, checks.whole("max_passes", max_passes, 0)
        # Judging one pass costs more than making it, so passes are made a stretch at a time, and any
        # beyond the stop are ignored. The result is the same as if each were judged as it was made.
        while self._done < max_passes and self._stop is None:
            done = self._done
            until = min(done + min(64 + done, settings.problem.longest_stretch), max_passes)
            self._make_room(until, max_passes)
            self._advance(until)
            self._judge(done)

        passes, reason, diverging_at = self._ending(max_passes)
        same: dict[str, Any] = {name: getattr(settings, name) for name in SETTINGS if name != "max_passes"}
        return Run(
            **same,
            max_passes=max_passes,
            parameters=checks.frozen(self._trail[: passes + 1]),
            rates=checks.frozen(self._rates[:passes]),
            reason=reason,
            diverging_at=diverging_at,
        )

    def _make_room(self, until: int, max_passes: int) -> None:
        """Copying the record is slow, so it doubles until the whole budget is in sight, and then takes that at once."""
        if until >= len(self._trail):
            wanted = max_passes if max_passes <= 16 * until else 2 * until
            room = 1 + max(wanted, until + self._done // 8)  # a little extra, in case more instalments follow
            self._trail, self._rates = _lengthened(self._trail, room), _lengthened(self._rates, room)

    def _advance(self, until: int) -> None:
        done, rates = self._done, self._settings.rates_between(self._done, until)
        points, self._memory = descend(
            self._trail[done], self._gradient, self._settings.rule.step, self._memory, rates.tolist()
        )
        np.concatenate(points, out=self._trail[done + 1 : until + 1].reshape(-1))
        self._rates[done:until], self._done = rates, until

    def _judge(self, done: int) -> None:
        """Look for a reason to stop among the passes after the first `done`."""
        trail = self._trail[: self._done + 1]
        self._stop = stopping.first_stop(self._settings, trail, self._rates[: self._done], done)
        if self._proof and self._proved_at is None:
            before_stop = self._stop[0] - done - 1 if self._stop else None
            lost = self._proof(trail[done:], done)[:before_stop]
            if lost.any():
                self._proved_at = done + int(lost.argmax()) + 1
                if self._settings.watch:
                    self._stop = self._proved_at, StopReason.DIVERGING

    def _ending(self, max_passes: int) -> tuple[int, StopReason, int | None]:
        """With this budget: the pass at which the walk ends, why, and the pass from which it was diverging."""
        passes, reason = max_passes, StopReason.OUT_OF_PASSES
        if self._stop and self._stop[0] <= max_passes:
            passes, reason = self._stop
        diverging_at = self._proved_at if self._proved_at and self._proved_at <= passes else None
        if diverging_at is None and (reason is StopReason.SETTLED or not self._proof_is_complete):
            diverging_at = stopping.ran_away_at(self._settings, self._trail[: passes + 1])
        if diverging_at and self._settings.watch:
            return diverging_at, StopReason.DIVERGING, diverging_at
        return passes, reason, diverging_at


def _lengthened(array: np.ndarray, length: int) -> np.ndarray:
    longer = np.empty((length, *array.shape[1:]))
    longer[: len(array)] = array
    return longer


def _chosen_rule(rule: Rule | None, momentum: float) -> Rule:
    momentum = checks.non_negative("momentum", momentum, below=1)
    if rule is None:
        return Momentum(momentum) if momentum else Plain()
    if not isinstance(rule, Rule):
        raise ValueError(f"rule must be an update rule such as descent.Adam(), with its brackets, not {rule!r}")
    if momentum:
        raise ValueError("momentum is a rule of its own, so give either momentum or rule")
    return rule


def _walkable(problem: Any) -> Any:
    """An objective's shortcuts hold only for the gradient that they were written beside. Any other is a Function."""
    author = next((kind for kind in type(problem).__mro__ if "gradient" in vars(kind)), object)
    if "quick_gradient" in vars(author):
        return problem
    if not all(hasattr(problem, name) for name in ("loss", "gradient", "size")):
        raise ValueError("problem must have a size, a loss and a gradient: give a plain function to descent.Function")
    from descent.function import Function

    return Function(problem.loss, problem.gradient, problem.size)
