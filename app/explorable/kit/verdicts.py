"""Why a run stopped and what would help, and the status board's claims.

Both are finished by the figure that says them, which knows its controls, what it hides and what it calls a step.
As plain text they name no control and give nothing of the answer away.
"""

from __future__ import annotations

from dataclasses import asdict, dataclass, replace
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

import descent
from descent import Run, StopReason
from explorable.kit.advice import NARROW, Inputs, Trouble, advise, dials, heights, lately, rate_limit
from explorable.markup import Html, join, tag
from explorable.numbers import counted, written

if TYPE_CHECKING:
    from explorable.kit.figure import Figure

CLAIMS = {
    "loss_finite": "Loss is finite",
    "loss_fell": "Loss fell in the last {noun}",
    "gradient_small": "Gradient is small",
    "movement_small": "Movement is under the tolerance",
    "near_answer": "Near the known answer",
    "budget_reached": "Budget reached",
    "stopping_rule_met": "Stopping rule met",
}

# Scrubbing asks about one run again and again. Only words are kept, and only for as long as their run is.
_told: WeakKeyDictionary[Run, tuple[object, Html]] = WeakKeyDictionary()


class Board(Html):
    run: Run
    at: int
    absolute: bool

    def told_by(self, figure: Figure) -> Html:
        run, claims = self.run, asdict(self.run.claims(self.at))
        if not self.absolute:
            claims["gradient_small"] = run.gradient_sizes[self.at] <= 1e-6 * run.gradient_sizes[0]
            claims["near_answer"] = run.problem.near_answer(run.parameters[self.at])
        if claims["near_answer"] is None:
            del claims["near_answer"]
        elif figure.answer_hidden:
            claims["near_answer"] = None
        items = (
            tag(
                "li",
                tag("b", "?" if holds is None else "Yes" if holds else "No"),
                " ",
                CLAIMS[name].format(noun=figure.noun),
                data_claim=name,
                data_holds=None if holds is None else int(holds),
            )
            for name, holds in claims.items()
        )
        return tag("ul", *items, class_="board", aria_label=f"Claims at {figure.noun} {self.at}")


def board(run: Run, at_pass: int, *, absolute: bool = False) -> Board:
    """For `Figure.write`. `absolute` judges "small" and "near" as `Run.claims` does, which suits only some units."""
    made = Board()
    made.run, made.at, made.absolute = run, at_pass, absolute
    return made


class Verdict(str):
    run: Run
    inputs: Inputs | None

    def __str__(self) -> str:
        return _diagnose(self.run, "pass", knowing=False).words

    def told_by(self, figure: Figure) -> Html:
        run, noun = self.run, figure.noun
        asked = (noun, set(figure.hidden), dials(figure, run), bool(self.inputs))
        if run not in _told or _told[run][0] != asked:
            found = _diagnose(run, noun, knowing=not figure.answer_hidden)
            advice = advise(figure, run, found.trouble, found.needed, self.inputs)
            sentences = (
                join([" ", one.markup(noun, found.trouble, alternative=k > 0)]) for k, one in enumerate(advice)
            )
            _told[run] = asked, join([found.words, *sentences])
        return _told[run][1]


def verdict(run: Run, *, inputs: Inputs | None = None) -> Verdict:
    """For `Figure.say`. In a figure with an `inputs` menu, `inputs` gives the problem for each option."""
    made = Verdict(_ending(run, "pass") + ".")
    made.run, made.inputs = run, inputs
    return made


@dataclass(frozen=True)
class _Diagnosis:
    words: str
    trouble: Trouble
    needed: int | None = None


def _ending(run: Run, noun: str) -> str:
    if run.reason is StopReason.SETTLED:
        return f"Settled after {counted(run.passes, noun)}"
    if run.reason is StopReason.OUT_OF_PASSES:
        return f"Used up its {counted(run.passes, noun)}"
    why = ", diverging" if run.reason is StopReason.DIVERGING else ": a number overflowed"
    return f"Stopped at {noun} {counted(run.passes)}{why}"


def _diagnose(run: Run, noun: str, *, knowing: bool) -> _Diagnosis:
    """`knowing` is whether the words may draw on the known answer."""
    ending, limit, height = _ending(run, noun), rate_limit(run), heights(run)
    if run.reason is StopReason.SETTLED:
        return _settled(run, ending, knowing)
    if run.reason is not StopReason.OUT_OF_PASSES:
        return _Diagnosis(f"{ending}.{_too_large(run)}", Trouble.OVERSHOOTING)
    if limit and run.full_batch and not run.decay and abs(run.rate / limit - 1) < 1e-12:
        return _Diagnosis(f"{ending}, hopping to and fro: this rate is exactly the limit.", Trouble.OVERSHOOTING)
    if run.diverging_at is not None:
        return _Diagnosis(f"{ending} while running away.{_too_large(run)}", Trouble.OVERSHOOTING)
    if not height[-1] <= height[0]:
        return _Diagnosis(f"{ending}, with the loss higher than it began.{_too_large(run)}", Trouble.OVERSHOOTING)
    if limit and not run.decay and run.rate > limit:
        return _Diagnosis(f"{ending}.{_too_large(run)}", Trouble.OVERSHOOTING)
    if limit and not run.full_batch and lately(run) > 3 * lately(run.again(batch_size=None)):
        return _Diagnosis(f"{ending}. The noise of the batches is what keeps the loss up.", Trouble.NOISY)
    # A forecast knows nothing of rounding, so it cannot say when so fine a tolerance will be met.
    if limit and run.plain and not run.decay and run.tolerance > 1e-13 * abs(run.problem.optimum).max():
        return _forecast(run, ending, knowing)
    half = height[run.passes // 2 :]
    rises = int((half[1:] > half[:-1]).sum())
    if run.full_batch and rises:
        trouble = Trouble.OVERSHOOTING if rises > len(half) / 4 and not limit else Trouble.SLOW
        return _Diagnosis(f"{ending}, with the loss still going up and down.", trouble)
    falling = ", with the loss still falling" if run.full_batch and half[-1] < half[0] else " before settling"
    return _Diagnosis(f"{ending}{falling}.", Trouble.SLOW)


def _settled(run: Run, ending: str, knowing: bool) -> _Diagnosis:
    small = "the steps became too small to notice"
    if knowing and run.arrived is False:
        left = written(run.distances[-1].max(), 3)
        words = f"{ending}, but it has not arrived: {small}, with a parameter still {left} from the answer."
        return _Diagnosis(words, Trouble.STOPPED_SHORT)
    first, last = replace(run, parameters=run.parameters[[0, -1]]).gradient_sizes  # the others can be costly
    if not (knowing and run.arrived) and last > max(first / 1000, 1e-4):
        words = f"{ending}, but the gradient’s size is still {written(last, 3)}: {small}."
        return _Diagnosis(words, Trouble.STOPPED_SHORT)
    most = written(run.tolerance) if run.movements[-1] <= run.tolerance else "rounding"
    return _Diagnosis(f"{ending}: no parameter moved by more than {most}.", Trouble.NONE)


def _too_large(run: Run) -> str:
    limit = rate_limit(run)
    if limit and run.rate > limit:
        return f" This rate is over the limit of {written(limit, down=True)}, so the steps overshoot."
    if limit and not run.full_batch:
        return " A small batch can curve more steeply than the whole data, so its steps can overshoot."
    return ""


def _forecast(run: Run, ending: str, knowing: bool) -> _Diagnosis:
    ahead = descent.forecast(run.problem, run.rate, start=run.start, tolerance=run.tolerance)
    needed = ahead.passes
    if needed is None:
        return _Diagnosis(f"{ending}, and at this rate would as good as never settle.", Trouble.SLOW)
    if needed <= run.passes:
        return _Diagnosis(f"{ending}: rounding keeps it moving by more than the tolerance.", Trouble.SLOW)
    about = counted(needed) if needed < 10**6 else f"about {written(needed, 2)}"
    arrives = run.problem.near_answer(ahead.at(needed))
    short = ", still short of the answer" if knowing and not arrives else ""
    narrow = (
        " The valley is too narrow for any rate to be quick along it." if run.problem.condition_number > NARROW else ""
    )
    words = f"{ending}; at this rate it would settle after {about}{short}.{narrow}"
    return _Diagnosis(words, Trouble.SLOW, needed if arrives else None)
