"""A walk to take away, as CSV or as a script, in the units that it was walked in and in the data's own."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from descent import Momentum, Objective, Plain, Run, StopReason
from descent.model import LinearModel, Model
from explorable.figures.figure import Download
from explorable.numbers import counted, typed

if TYPE_CHECKING:
    from descent.settings import Settings
    from explorable.kit.figure import Figure


@dataclass(frozen=True)
class Rewritten:
    """A figure's `rewritten`, if it changed the data before making its problem from them."""

    units: str  # a few words for what was walked on
    original: Callable[[np.ndarray], np.ndarray]  # one point's intercept and slopes, for the data as they came


@dataclass(frozen=True, eq=False)
class Units:
    """What a walk's parameters are called, and how to get any that differ in the data's own units."""

    walked: list[str]
    original: dict[str, np.ndarray]  # for each name, its share of each walked parameter


def download(figure: Figure, run: Run) -> Download:
    def table() -> str:
        return as_csv(run, units_of(run.problem, figure.names, figure.rewritten), figure.noun)

    return offer(figure, run, run.passes, run.reason, table)


def offer(figure: Figure, walk: Settings, passes: int, reason: StopReason, table: Callable[[], str]) -> Download:
    """The same for a walk whose record was not kept. `table` writes its CSV file."""

    def script() -> str:
        from explorable.kit.scripts import as_script  # which most readers never ask for

        return as_script(walk, passes, reason, units_of(walk.problem, figure.names, figure.rewritten), figure.noun)

    return Download(title(walk, passes, figure.noun), {"csv": ("CSV", table), "py": ("NumPy script", script)})


def title(walk: Settings, passes: int, noun: str) -> str:
    """Enough of a walk's settings to tell it from the others in its figure."""
    details = [f"Rate {typed(walk.rate, 4)}" + (" at first" if walk.schedule else "")]
    details += [] if isinstance(walk.rule, Plain | Momentum) else [type(walk.rule).__name__]
    details += [f"{walk.problem.inputs} inputs"] if isinstance(walk.problem, Model) else []
    details += [f"{name} {typed(value, 4)}" for name in ("momentum", "decay") if (value := getattr(walk, name))]
    details += [] if walk.full_batch else [f"batch {walk.batch_size}"]
    return ", ".join([*details, counted(passes, noun), *(() if walk.watch else ("unwatched",))])


def units_of(problem: Objective, names: Sequence[str] = (), rewritten: Rewritten | None = None) -> Units:
    """`names` are the data's columns, features first. A plain name is always in the data's own units."""
    if not isinstance(problem, LinearModel):
        scaling = f" ({problem.inputs} inputs)" if isinstance(problem, Model) and problem.inputs != "raw" else ""
        return Units([name + scaling for name in problem.parameter_names], {})
    convert = rewritten.original if rewritten else problem.in_original_units
    shares = np.column_stack([convert(point) for point in np.eye(problem.size)])
    original = ["intercept", *_slopes(names or problem.names, len(shares) - 1)]
    constant = "intercept" if problem.inputs == "raw" else "level"
    if rewritten:
        walked = [f"{name} ({rewritten.units})" for name in (constant, *_slopes((), problem.size - 1))]
    else:
        walked = [constant, *(name + " (per SD)" * (problem.inputs == "standardised") for name in original[1:])]
    return Units(walked, {name: row for name, row in zip(original, shares, strict=True) if name not in walked})


def _slopes(names: Sequence[str], count: int) -> list[str]:
    if len(names) < count:
        return ["slope"] if count == 1 else [f"slope {j + 1}" for j in range(count)]
    # No cell starts with the reader's text, wherever a spreadsheet splits the line, so none can be a formula.
    slopes = ["slope of " + re.sub(r'[,;"\s]+', " ", name) for name in names[:count]]
    return [name if slopes.count(name) == 1 else f"{name} (input {j + 1})" for j, name in enumerate(slopes)]


@np.errstate(all="ignore")
def as_csv(run: Run, units: Units, noun: str) -> str:
    """One row for the start, and one after each update."""
    text = io.StringIO()
    writer = csv.writer(text)
    gradients = (f"gradient {name}" for name in units.walked)
    writer.writerow([noun, *units.walked, "loss", *gradients, "movement", *units.original])
    original = (run.parameters @ shares for shares in units.original.values())
    record = np.column_stack([run.parameters, run.losses, run.gradients, run.movements, *original])
    record[np.isnan(record)] = np.inf
    writer.writerows([k, *row] for k, row in enumerate(record.tolist()))
    # A spreadsheet reads accents properly only after a byte-order mark, which other readers are better without.
    return text.getvalue() if text.getvalue().isascii() else "\ufeff" + text.getvalue()
