"""The dashboard of any run, which `explorable.show` puts in a notebook."""

from __future__ import annotations

import math
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

import descent
from descent import Run, StopReason
from explorable.figures.axis import Axis
from explorable.figures.figure import Figure
from explorable.figures.settings import Pass, Passes, Rate, Switch
from explorable.kit.plot import Plot
from explorable.numbers import Refusal, counted

_ROLES = ("first", "second", "downhill", "uphill")  # of the parameters that are named
_MOST_LINES = 24
_MOST_DOTS = 1000
_MOST_READ = 2000  # passes at which a loss is worked out, if that means reading every row or calling the reader's code
_QUICK_ROWS = 5000  # a surface reads every row at each of thousands of places, so with more it waits to be asked for


def of_run(run: Run) -> RunFigure:
    """The figure opens on this very run. Its sliders walk again, with the rest of the run's settings."""
    if not isinstance(run, Run):
        raise TypeError(f"show needs a run, which descent.walk returns, and not a {type(run).__name__}")
    problem, members = run.problem, dict[str, Any](pass_=Pass())
    if run.schedule is None:
        members["rate"] = Rate(run.rate, run.rate / 100, run.rate * 100)
    members["passes"] = Passes(run.max_passes, max(2000, 4 * run.max_passes))
    if isinstance(problem, descent.Problem) and problem.size == 2 and problem.row_count:
        members["fit"] = Plot("The line on the data")
    if problem.size <= 2:
        slow = not isinstance(problem, descent.Problem) and (problem.row_count or 0) > _QUICK_ROWS
        if slow:
            members["mapped"] = Switch(False, "Draw the surface")
        members["surface"] = Plot("The trail on the loss", opened_by=(lambda figure: figure.mapped) if slow else None)
    members["parameters"] = Plot("Parameters")
    members["loss"] = Plot("Loss" if problem.optimum is None else "Loss above its floor")
    members["steps"] = Plot("Gradient and movement")
    if problem.optimum is not None:
        members["distances"] = Plot("Distance from the answer")
    figure: RunFigure = type("RunFigure", (RunFigure,), members)(run)
    return figure


def _sample(run: Run) -> tuple[np.ndarray, Run]:
    """The passes at which to read the loss, closest together at the start, and the run with only those."""
    if run.passes <= _MOST_READ or isinstance(run.problem, descent.Problem) or run.problem.size == 1:
        return np.arange(run.passes + 1), run
    spread = np.linspace(0, run.passes, _MOST_READ * 9 // 10), np.geomspace(1, run.passes, _MOST_READ // 10)
    read = np.unique(np.concatenate(spread).round().astype(int))
    return read, replace(run, parameters=run.parameters[read])


class RunFigure(Figure):
    title = "The record of a walk"
    plots: dict[str, Plot]

    def __init__(self, run: Run) -> None:
        super().__init__()
        self._first = self._run = run
        self._sample = lru_cache(1)(_sample)

    def reconcile(self) -> None:
        values = self.values()
        wanted = {"max_passes": values["passes"]} | ({"rate": values["rate"]} if "rate" in values else {})
        for run in (self._run, self._first):
            if all(getattr(run, name) == value for name, value in wanted.items()):
                self._run = run
                return
        try:
            self._run = self._first.again(**wanted)
        except (ValueError, ArithmeticError) as error:
            raise Refusal(f"That walk could not be made: {error}") from error

    def draw(self) -> None:
        run, plots = self._run, self.plots
        problem, now, passes = run.problem, self.scrubbed(run.passes), Axis.of_passes(run.passes)
        if "fit" in plots:
            self._draw_fit(plots["fit"], run.parameters[now])
        if "surface" in plots and plots["surface"].open:
            (self._draw_curve if problem.size == 1 else self._draw_surface)(plots["surface"], now)
        self._draw_parameters(plots["parameters"], passes, run.parameters, Axis.around("Value", run.parameters), now)

        known = problem.optimum is not None
        read, sample = self._sample(run)
        here, k = replace(run, parameters=run.parameters[now : now + 1]), int(np.searchsorted(read, now))
        heights, sizes = sample.excess_losses if known else sample.losses, sample.gradient_sizes
        steep = known or (heights.min() >= 0 and heights.max() > 100 * heights.min())
        plots["loss"].frame(passes, Axis.around("Loss − best loss" if known else "Loss", heights, log=steep))
        moved = np.append(np.nan, run.movements[1:])
        plots["steps"].frame(passes, Axis.around("Size", sizes, moved, log=True, margin=0.15))
        if read[k] != now:
            read, sizes = np.insert(read, k, now), np.insert(sizes, k, here.gradient_sizes)
            heights = np.insert(heights, k, here.excess_losses if known else here.losses)
        plots["loss"].series(plots["loss"].title, heights, passes=read, upto=k)
        plots["steps"].series("gradient", sizes, "uphill", passes=read, upto=k, at=0.4, side="above right")
        plots["steps"].series("movement", moved, upto=now, marker="diamond", at=0.6, side="below left")
        if known:
            far = Axis.around("Distance", run.distances, log=True)
            self._draw_parameters(plots["distances"], passes, run.distances, far, now)

        for j, name in enumerate(problem.parameter_names if problem.size <= len(_ROLES) else ()):
            self.show(f"p{j}", name, run.parameters[now, j])
        self.show("loss", "Loss", (run.losses[now:] if sample is run else here.losses)[0])
        if known:
            self.show("best-loss", "Best loss", problem.best_loss)
        self.show("passes", "Passes run", run.passes)
        self.show("reason", "Why it stopped", run.reason)
        self.say(repr(run))
        if sample is not run:
            self.say(f"The loss and the gradient are drawn at {counted(len(sample.parameters))} of the passes.")
        if problem.size > _MOST_LINES:
            self.say(f"Of {counted(problem.size, 'parameter')}, the {_MOST_LINES} that moved furthest are drawn.")
        if isinstance(problem, descent.Problem) and run.plain:
            self.mark("rate", problem.rate_limit)

    def _draw_parameters(self, plot: Plot, passes: Axis, values: np.ndarray, up: Axis, now: int) -> None:
        """The few that moved furthest are coloured and named."""
        trail, names = self._run.parameters, self._run.problem.parameter_names
        furthest = np.argsort(-np.fmax.reduce(np.abs(trail - trail[0])), kind="stable")[:_MOST_LINES]
        plot.frame(passes, up)
        for k in furthest[len(_ROLES) :]:
            plot.line(names[k], np.arange(len(trail)), values[:, k], "muted", width=1, alpha=0.25)
        for place, (k, role) in enumerate(zip(sorted(furthest[: len(_ROLES)]), _ROLES, strict=False)):
            plot.series(names[k], values[:, k], role, upto=now, at=0.3 + 0.18 * place)

    def _draw_fit(self, plot: Plot, line: np.ndarray) -> None:
        problem = self._run.problem
        across = Axis.around(problem.names[0] if problem.names else "x", problem.x)
        plot.frame(across, Axis.around(problem.target_name or "y", problem.y, margin=0.2))
        plot.straight("Known answer", problem.predict(problem.optimum, [across.low, across.high]), "answer")
        plot.straight("Current line", problem.predict(line, [across.low, across.high]))
        some = np.linspace(0, problem.row_count - 1, min(problem.row_count, _MOST_DOTS)).astype(int)
        plot.points("Data", problem.x.ravel()[some], problem.y[some], size=6, alpha=1 if len(some) < 30 else 0.45)

    @cached_property
    def _window(self) -> list[Axis]:
        """An axis for each parameter, round the first run or, if it ran away, its first steps. They then hold still."""
        run, problem = self._first, self._first.problem
        lost = run.diverging_at is not None or run.reason is StopReason.NON_FINITE
        points = np.vstack(
            [run.parameters[: 3 if lost else None], *([] if problem.optimum is None else [problem.optimum])]
        )
        return [Axis.around(name, points[:, k], margin=0.35) for k, name in enumerate(problem.parameter_names)]

    def _loss_at(self, points: np.ndarray) -> np.ndarray:
        """The picture reaches beyond the walk, to where the reader's function may have no value."""
        try:
            losses = np.asarray(self._first.problem.loss(points))
        except (ValueError, ArithmeticError):
            return np.array(math.nan if points.ndim == 1 else [self._loss_at(part) for part in points])
        return np.where(np.isfinite(losses), losses, math.nan)

    @cached_property
    def _curve(self) -> tuple[np.ndarray, np.ndarray]:
        along = np.linspace(self._window[0].low, self._window[0].high, 301)
        return along, self._loss_at(along[:, None])

    def _draw_curve(self, plot: Plot, now: int) -> None:
        plot.frame(self._window[0], Axis.around("Loss", self._curve[1]))
        plot.line("The loss", *self._curve, "muted", width=1.5)
        plot.path("The walk", self._run.parameters[:, 0], self._run.losses, upto=now, dotted=True)

    def _draw_surface(self, plot: Plot, now: int) -> None:
        problem = self._run.problem
        plot.frame(self._window[0], self._window[1])
        if isinstance(problem, descent.Problem):
            plot.contours(problem)
        else:
            plot.landscape(self._ground, power=3)
            if problem.optimum is not None:
                plot.point("Known answer", problem.optimum[0], problem.optimum[1], "answer", marker="cross", size=19)
        plot.trail(self._run, now)

    def _ground(self, points: np.ndarray) -> np.ndarray:
        """Where the loss has no value, the ground is as high as any on the map."""
        losses = self._loss_at(points)
        return np.where(np.isnan(losses), np.nan_to_num(np.fmax.reduce(losses, axis=None)), losses)
