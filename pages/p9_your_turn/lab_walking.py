"""A walk that reads every row at every pass, made a little at a time so that the sliders still answer."""

from time import perf_counter
from typing import Any

import numpy as np

import descent

_NUMBERS_AT_A_TIME = 2_000_000  # read between looks at the clock, which is all of most tables' walks
_LONGEST = 0.25  # seconds that the next input may have to wait


class Instalments:
    def __init__(self, problem: descent.Logistic, rate: float, max_passes: int, **options: Any) -> None:
        self.run = descent.walk(problem, rate, max_passes=0, **options)
        self._walker, self._budget, self._spent = descent.Walker(self.run), max_passes, 0.0

    @property
    def finished(self) -> bool:
        """Diverging is judged with hindsight, so only the whole budget can decide it."""
        return self.run.max_passes == self._budget or self.run.reason is descent.StopReason.SETTLED

    def go_on(self, seconds: float) -> None:
        """Each instalment is longer than the last, so that little of the time goes on pictures."""
        began, seconds = perf_counter(), max(seconds, min(self._spent, _LONGEST))
        problem = self.run.problem
        stride = 1 + _NUMBERS_AT_A_TIME // (problem.size * len(problem.y))
        while not self.finished:
            known = self.run.losses
            self.run = self._walker.to(min(self.run.max_passes + stride, self._budget))
            # The run would otherwise read every row again for the losses that are known.
            losses = np.append(known, problem.loss(self.run.parameters[len(known) :]))
            vars(self.run)["losses"] = losses[: self.run.passes + 1]
            if perf_counter() - began >= seconds:
                break
        self._spent += perf_counter() - began
