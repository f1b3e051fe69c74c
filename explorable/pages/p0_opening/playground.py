from dataclasses import replace
from functools import partial
from typing import Any

from explorable.kit import (
    LineFigure,
    Number,
    Pass,
    Passes,
    Plot,
    Points,
    Rate,
    Refusal,
    Sample,
    Setting,
    Span,
    moved,
    verdict,
)


class Playground(LineFigure):
    title = "Fitting a line is walking downhill"
    offered = ("people", "crowd")

    pass_ = Pass()
    rate = Rate(0.02, 0.001, 0.1)
    passes = Passes(80)
    level = Number(46, -100, 200, "Starting level", role="level", control=False)
    slope = Number(-1.5, -10, 10, "Starting slope", role="slope", control=False)
    points = Points((), "People")

    fit = Plot("The line through the data")
    surface = Plot("The same line, as a point on a map")

    def span(self, setting: Setting[Any]) -> Span:
        if setting.key == "points" and self.data != "mine":
            return replace(setting.span, default=super().sample.pairs)
        return super().span(setting)

    @property
    def sample(self) -> Sample:
        return moved(super().sample, self.points) if self.points else super().sample

    def draw(self) -> None:
        if self.problem.redundant_columns:
            raise Refusal("If everyone has the same height, no slope is better than another.")
        run = self.walk(self.problem, self.rate, max_passes=self.passes, start=(self.level, self.slope))
        now = self.shown(run)
        self.mark("rate", self.problem.rate_limit)

        self.draw_data(self.fit, run.parameters[now], residuals=True, down_to=40)
        for earlier in (0, 1, 2, 4, 8, 16, 32):
            if earlier < now:
                self.draw_line(self.fit, run.parameters[earlier], name="", faint=True)
        for k, (height, weight) in enumerate(self.points):
            self.fit.handle(f"Person {k + 1}", height, weight, partial(self.move_person, k))

        self.surface.frame(self.axis("level", 42, 84), self.axis("slope", -2.6, 3.8))
        self.surface.contours(self.problem)
        self.surface.trail(run, now)
        self.surface.label(self.level, self.slope, "start", side="below")
        self.surface.handle("Start of the walk", self.level, self.slope, self.move_start)

        self.show_line(run.parameters[now])
        self.say(verdict(run))

    def move_person(self, k: int, height: float, weight: float) -> None:
        self.points = (*self.points[:k], (height, weight), *self.points[k + 1 :])

    def move_start(self, level: float, slope: float) -> None:
        self.level, self.slope = level, slope


def results() -> dict[str, float]:
    return {"passes": Playground.settings()["passes"].span.default}
