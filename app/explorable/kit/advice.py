"""What would help a walk, found by trying it with the controls that the reader has."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from copy import copy
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING, Any
from urllib.parse import urlencode

import numpy as np

from descent import Momentum, Plain, Problem, Run, StopReason
from explorable.figures.axis import round_step
from explorable.figures.settings import Setting
from explorable.markup import Html, tag
from explorable.numbers import counted, typed, written

if TYPE_CHECKING:
    from explorable.kit.figure import Figure

# Each setting that advice may name: its argument in `descent.walk`.
ARGUMENTS = {"passes": "max_passes", "batch": "batch_size"} | {k: k for k in ("rate", "tolerance", "momentum", "decay")}
NARROW = 1000  # a condition number
_MOST_TRIALS = 3  # each costs about as much as the walk itself
_MOST_READ = 10_000_000  # rows, over all the trials

Changes = dict[str, Any]
Inputs = Callable[[str], Problem]


class Trouble(Enum):
    NONE = auto()
    OVERSHOOTING = auto()
    NOISY = auto()
    SLOW = auto()
    STOPPED_SHORT = auto()


@dataclass(frozen=True)
class Advice:
    """Settings to change, in order, and what follows: a lower loss at the end, or settling at the answer."""

    changes: Changes
    was: Mapping[str, Any]
    settles: bool

    def markup(self, noun: str, trouble: Trouble, *, alternative: bool) -> Html:
        *first, last = (self._phrase(key, value, noun) for key, value in self.changes.items())
        steps = f"{', '.join(first)} and {last}" if first else last
        success = "it arrives" if trouble is Trouble.STOPPED_SHORT else "it settles"
        outcome = success if self.settles else "it ends with a lower loss"
        query = urlencode({key: v if isinstance(v, str) else typed(v) for key, v in self.changes.items()})
        opening = f"Or {steps}" if alternative else steps[0].upper() + steps[1:]
        words = f"{opening}, and {outcome}."
        return tag("span", words, data_advice=query, data_promise="settles" if self.settles else "lower")

    def _phrase(self, key: str, value: Any, noun: str) -> str:
        if key == "inputs":
            return f"choose {value} inputs"
        if key == "passes":
            return f"allow {counted(value, noun)}"
        return f"{'raise' if value > self.was[key] else 'lower'} the {key} to {written(value)}"


def dials(figure: Figure, run: Run) -> dict[str, tuple[float, float]]:
    """The ends of each slider that the reader can see, and that this walk took its value from."""
    # There is no telling how a figure made a schedule from its rate.
    usable = ARGUMENTS.keys() - figure.hidden - ({"rate"} if run.schedule else set())
    return {
        key: _ends(figure, setting)
        for key, setting in figure.settings().items()
        if key in usable and setting.control and getattr(figure, setting.name) == getattr(run, ARGUMENTS[key])
    }


def _ends(figure: Figure, setting: Setting[Any]) -> tuple[float, float]:
    span = figure.span(setting)
    low, high = span.slider or (span.low, span.high)
    return (0 if getattr(setting, "log", False) and span.low == 0 else low), high


def advise(figure: Figure, run: Run, trouble: Trouble, needed: int | None, inputs: Inputs | None) -> list[Advice]:
    """`needed` is the pass at which a forecast has this walk settling at the answer, if it does."""
    if trouble is Trouble.NONE or (trouble is Trouble.SLOW and not _worth_hurrying(run)):
        return []
    reach, found = dials(figure, run), []
    was = {key: getattr(run, ARGUMENTS[key]) for key in reach}
    if needed and "passes" in reach and 1.02 * needed <= reach["passes"][1]:
        found.append(Advice({"passes": int(min(round_step(1.02 * needed), reach["passes"][1]))}, was, settles=True))

    trials: list[tuple[Changes, Changes]] = []  # each as settings, and as arguments of the walk
    for idea in _ideas(run, trouble, more_passes=not found and isinstance(run.problem, Problem)):
        changes = _within(reach, was, idea)
        if changes and all(changes != earlier for earlier, _ in trials):
            trials.append((changes, {ARGUMENTS[key]: value for key, value in changes.items()}))
    if standardising := _standardising(figure, run, inputs):
        trials.insert(int(trouble is Trouble.OVERSHOOTING), standardising)
    for changes, arguments in trials[: min(1 if found else _MOST_TRIALS, _affordable(run))]:
        trial = run.again(**arguments)
        settles = trial.reason is StopReason.SETTLED and bool(trial.arrived)
        if settles or (not found and _lower(trial, run)):
            return [*found, Advice(changes, was, settles)]
    return found


def _affordable(run: Run) -> int:
    """How many trials would keep the reader waiting no more than a moment. Only a bowl's passes read no rows."""
    rows = 1 if isinstance(run.problem, Problem) else run.problem.row_count or 1
    return _MOST_READ // (rows * max(run.max_passes, 1))


def _worth_hurrying(run: Run) -> bool:
    """Off a bowl, trials are costly and most good walks use up their budget. So help only one that hardly moves."""
    return isinstance(run.problem, Problem) or run.losses[0] - run.losses[-1] < abs(run.losses[0]) / 10


def _ideas(run: Run, trouble: Trouble, *, more_passes: bool) -> Iterator[Changes]:
    """What might help, likeliest first."""
    problem, rate = run.problem, run.rate
    longer = [{"passes": 10 * run.max_passes}] if more_passes else []
    if trouble is Trouble.SLOW and run.max_passes < 20:
        yield from longer
    if trouble is Trouble.NOISY:
        if rate > (rate_limit(run) or 0) / 4:
            yield {"rate": rate / 4}
        yield {"batch": 10 * (run.batch_size or 1)}
        yield {"rate": rate / 4}
        yield {"decay": max(10 * run.decay, 0.01)}
    elif rate_limit(run) is None or not run.full_batch:
        safe = (rate_limit(run) or np.inf) / 5
        if trouble is Trouble.OVERSHOOTING:
            yield from ({"rate": min(rate / 3, safe) / by} for by in (1, 5, 50))
            yield {"batch": 10 * (run.batch_size or 1)}
            yield {"momentum": run.momentum / 2}
        else:
            yield from [{"decay": run.decay / 30}] if run.decay * run.passes > 10 else []
            yield from [{"rate": min(10 * rate, safe)}] if rate < safe / 2 else []
            yield from longer
    else:
        good, tighter = _good_rate(problem, run.momentum), run.tolerance / 1e6
        momentum = problem.best_momentum[1]
        if run.arrived and run.movements[-1] < 1e-12 * np.abs(run.parameters[-1]).max():  # only rounding still moves
            yield {"tolerance": 20 * run.movements[-1]}
        if run.momentum > momentum and rate < _good_rate(problem, momentum):
            yield {"momentum": momentum}
        if trouble is Trouble.STOPPED_SHORT:
            yield from [{"rate": good}] if rate < good / 100 else []
            yield {"tolerance": tighter}
            yield {"rate": good, "tolerance": tighter}
        yield {"rate": good}
        if trouble is Trouble.OVERSHOOTING:  # a runaway can be ahead for its first few steps
            yield {"rate": good, "passes": max(10 * run.max_passes, 100)}
        yield from [{"decay": 0}] if run.decay else []
        yield {"momentum": momentum, "rate": _good_rate(problem, momentum)} if run.momentum else {}
        yield from longer


def _standardising(figure: Figure, run: Run, inputs: Inputs | None) -> tuple[Changes, Changes] | None:
    """No rate is quick in a narrow valley, so change the valley."""
    if inputs is None or "inputs" in figure.hidden or run.problem.condition_number < NARROW or run.start.any():
        return None
    problem, changed = inputs("standardised"), copy(figure)
    if problem.condition_number > run.problem.condition_number / 10:
        return None
    changed.is_frozen = False
    changed.change("inputs", "standardised")  # which may reset the rate, and move its slider's ends
    rate, changes = getattr(changed, "rate", run.rate), {}
    if "rate" in dials(figure, run):
        reach = {"rate": _ends(changed, changed.settings()["rate"])}
        changes = _within(reach, {"rate": rate}, {"rate": _good_rate(problem, run.momentum)})
    return {"inputs": "standardised", **changes}, {"problem": problem, "rate": changes.get("rate", rate)}


def rate_limit(run: Run) -> float | None:
    """The least rate at which steps on all the rows fail to close in, where that is known."""
    known = isinstance(run.problem, Problem) and isinstance(run.rule, Plain | Momentum) and not run.schedule
    return run.problem.rate_limit * (1 + run.momentum) if known else None


def _good_rate(problem: Problem, momentum: float) -> float:
    return min(problem.best_rate, 0.95 * problem.rate_limit) * (1 + momentum)


def _within(reach: Mapping[str, tuple[float, float]], was: Mapping[str, Any], idea: Changes) -> Changes:
    """An idea in round numbers that the sliders can reach. Empty if it needs one that is not there."""
    if not idea.keys() <= reach.keys():
        return {}
    changes = {}
    for key, value in idea.items():
        low, high = reach[key]
        # A rate goes down, because it may be close to its limit.
        rounded = float({"rate": f"{0.995 * value:.2g}", "momentum": f"{value:.2f}"}.get(key, f"{value:.1g}"))
        rounded = min(max(rounded, low), high)
        if rounded != was[key]:
            changes[key] = int(rounded) if key in ("passes", "batch") else rounded
    return changes


def heights(run: Run) -> np.ndarray:
    """The losses, above their floor if that is known."""
    return run.losses if run.excess_losses is None else run.excess_losses


def lately(run: Run) -> float:
    """The mean height of the last quarter of a walk, which luck at one step cannot decide."""
    return float(heights(run)[run.passes - run.passes // 4 :].mean())


def _lower(trial: Run, run: Run) -> bool:
    """Whether the trial ends clearly lower than the run, and lower than it began."""
    after, before = heights(trial), heights(run)
    if trial.diverging_at is not None or not after[-1] < after[0] or run.arrived:
        return False
    if (limit := rate_limit(trial)) and not trial.decay and trial.rate >= limit:
        return False  # it would run away, given time
    # With no known floor, a fall is measured against the trial's own.
    floor = 0 if trial.excess_losses is not None else after[-1] - (after[0] - after[-1]) / 20
    ends = ((after[-1], before[-1]), (lately(trial), lately(run)))
    return all(not new - floor >= 0.8 * (old - floor) for new, old in ends)
