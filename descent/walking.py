"""Gradient descent: one loop, for full batches, mini-batches, decay and momentum."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import count, islice
from typing import TYPE_CHECKING

import numpy as np

from descent import checks, stopping
from descent.problem import Problem
from descent.record import Run
from descent.stopping import Settings, StopReason

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

Gradient = Callable[[np.ndarray], np.ndarray]


def _descend(settings: Settings, gradient: Gradient) -> Iterator[np.ndarray]:
    """The whole algorithm: the parameters after each pass, for as long as anyone asks."""
    rate, decay, momentum = settings.rate, settings.decay, settings.momentum
    parameters, step = settings.start, np.zeros_like(settings.start)
    for k in count():
        downhill = -rate / (1 + decay * k) * gradient(parameters)
        step = downhill + momentum * step if momentum else downhill
        parameters = parameters + step
        yield parameters


def _full_gradient(problem: Problem) -> Gradient:
    """The gradient of a bowl is linear in the parameters, so no pass needs to visit the rows."""
    hessian, at_zero = problem.hessian, problem.gradient(np.zeros(problem.size))
    return lambda parameters: hessian.dot(parameters) + at_zero


def _batch_gradient(problem: Problem, batch_size: int, seed: int) -> Gradient:
    """The gradient on a fresh batch of rows at each call, drawn with replacement."""
    n = len(problem.y)
    penalty = np.full(problem.size, 2 * problem.ridge / n)
    penalty[0] = 0

    def draw() -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
        random, table = np.random.RandomState(seed), problem.x.reshape(n, -1)
        while True:  # many batches at a time, because each NumPy call costs more than its arithmetic
            chosen = random.randint(0, n, (1 + 1024 // batch_size, batch_size))
            rows = problem.design(table[chosen])
            yield from zip(rows, problem.y[chosen], -2 / batch_size * rows, strict=True)

    batches = draw()

    def gradient(parameters: np.ndarray) -> np.ndarray:
        rows, y, share_per_residual = next(batches)
        from_rows = (y - rows.dot(parameters)).dot(share_per_residual)
        return from_rows + penalty * parameters if problem.ridge else from_rows

    return gradient


def walk(
    problem: Problem,
    rate: float,
    *,
    max_passes: int = 500,
    tolerance: float = 1e-8,
    start: ArrayLike | None = None,
    watch: bool = True,
    momentum: float = 0.0,
    batch_size: int | None = None,
    seed: int = 0,
    decay: float = 0.0,
) -> Run:
    """Walk downhill until the walk settles, overflows, is seen to diverge or runs out of passes.

    A pass is one update, from all the rows or from `batch_size` of them. After k passes the rate is
    rate / (1 + decay × k), and each step also repeats `momentum` times the step before it.
    """
    settings = Settings(
        problem=problem,
        rate=checks.positive("rate", rate),
        max_passes=checks.whole("max_passes", max_passes, 0),
        tolerance=checks.non_negative("tolerance", tolerance),
        start=checks.start(start, problem.size),
        watch=bool(watch),
        momentum=checks.non_negative("momentum", momentum, below=1),
        batch_size=None if batch_size is None else checks.whole("batch_size", batch_size, 1),
        seed=checks.whole("seed", seed, 0, 2**32 - 1),
        decay=checks.non_negative("decay", decay),
    )
    if settings.batch_size is None or settings.full_batch:
        gradient = _full_gradient(problem)
    else:
        gradient = _batch_gradient(problem, settings.batch_size, settings.seed)
    return _record(settings, _descend(settings, gradient))


@np.errstate(all="ignore")  # a runaway is a result, not a fault
def _record(settings: Settings, passes: Iterator[np.ndarray]) -> Run:
    """Follow a walk to the first pass at which it should stop.

    Judging one pass costs more than making it, so passes are judged a stretch at a time, and any
    beyond the stop are thrown away. The result is the same as if each were judged as it was made.
    """
    trail, done = [settings.start[None]], 0
    reason, diverging_at = StopReason.OUT_OF_PASSES, None
    while done < settings.max_passes and reason is StopReason.OUT_OF_PASSES:
        length = min(64 + done, 2048, settings.max_passes - done)
        points = np.array([trail[-1][-1], *islice(passes, length)])
        overflowed, settled = stopping.non_finite(points), stopping.settled(settings, points, done)
        stops = overflowed | settled
        if stops.any():
            length = int(stops.argmax()) + 1
            reason = StopReason.NON_FINITE if overflowed[length - 1] else StopReason.SETTLED
        if diverging_at is None:
            fires = (stopping.diverging(settings, points, done) & ~stops)[:length]
            if fires.any():
                diverging_at = done + int(fires.argmax()) + 1
                if settings.watch:
                    reason, length = StopReason.DIVERGING, diverging_at - done
        trail.append(points[1 : length + 1])
        done += length
    parameters = checks.frozen(np.concatenate(trail))
    return Run(**vars(settings), parameters=parameters, reason=reason, diverging_at=diverging_at)
