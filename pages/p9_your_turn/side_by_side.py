"""How the exercises draw the reader's result beside the right one."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from descent import Problem
from explorable.coding import Exercise, Picture
from explorable.kit import Axis, Plot, written

from . import slips
from .model_answers import X, Y

EXAMPLE = Problem(X, Y)
GONE = 1e100  # a walk is followed no further than this, so that the reader's own arithmetic never overflows


def walk(step: Callable[[Any], Any], start: Any, count: int) -> np.ndarray:
    points = [start]
    while len(points) <= count and np.abs(points[-1]).max() < GONE:
        points.append(step(points[-1]))
    return np.array(points, dtype=float)


class SideBySide(Exercise):
    symptoms = slips.SYMPTOMS

    def compare(self, right: Picture, other: Picture | None, name: str) -> None:
        self.frame(right)
        for picture, key in ((right, "right"), (other, name)):
            self.add(picture, key, "answer" if key == "right" else "downhill")

    def frame(self, right: Picture) -> None:
        """Start the plots."""
        raise NotImplementedError

    def add(self, picture: Picture | None, key: str, role: str) -> None:
        """Draw one result, and show its readouts, which are blank if there is no result."""
        raise NotImplementedError

    def read_out(self, key: str, name: str, label: str, value: Any) -> None:
        if np.ndim(value):
            value = ", ".join(written(round(part, 9), 3) for part in value.tolist())
        self.show(f"{key}-{name}", f"{label} ({key})", value, role="answer" if key == "right" else "")


class TwoWalks(SideBySide):
    """For a picture that is the `lines` of a walk: its trail on the surface, and its losses."""

    problem: Problem
    surface: Plot
    loss: Plot

    def add(self, picture: Picture | None, key: str, role: str) -> None:
        now, line = self.scrubbed(len(self.model_picture()["lines"]) - 1), None
        if picture:
            lines = picture["lines"]
            line = lines[min(now, len(lines) - 1)]
            trail(self.surface, key, role, lines, now)
            series(self.loss, key, role, self.problem.loss(lines), now)
        self.read_out(key, "line", "b, w", line)
        self.read_out(key, "loss", "Loss", None if line is None else self.problem.loss(line))


def trail(plot: Plot, key: str, role: str, lines: np.ndarray, upto: int | None = None) -> None:
    right, (b, w) = key == "right", lines.T
    plot.path(f"The walk ({key})", b, w, role, upto=upto, marker="ring" if right else "dot", dotted=not right)


def series(plot: Plot, key: str, role: str, values: np.ndarray, upto: int | None = None) -> None:
    if key == "right":
        plot.series(key, values, role, upto=upto, marker="ring", at=0.6, side="below left")
    else:
        plot.series(key, values, role, upto=upto, at=0.6, side="above right")


def example_surface(plot: Plot) -> None:
    plot.frame(Axis("Intercept b", -1.2, 2.4), Axis("Slope w", -0.7, 2.9))
    plot.contours(EXAMPLE, key="top left")  # a runaway leaves by the top right
    plot.label(0, 0, "start", side="below")
