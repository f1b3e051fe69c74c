from dataclasses import replace
from typing import Any

from descent import Run
from explorable.kit import Number, Pass, Passes, Plot, Points, Rate, Setting, Span, Tilt, counted, verdict, written
from explorable.kit.movable import MovablePeople

MILESTONES = (0, 1, 2, 3, 5, 8, 16, 28, 44, 70)  # passes that leave a faint line, and a footprint on the map


class Playground(MovablePeople):
    title = "Fitting a line is walking downhill"
    offered = ("people", "crowd")

    pass_ = Pass()
    rate = Rate(0.01, 0.001, 0.1)
    passes = Passes(400, more=True)
    tilt = Tilt(48, more=True)
    level = Number(51, -100, 200, "Starting level", role="level", control=False)
    slope = Number(-4, -20, 20, "Starting slope", role="slope", control=False)
    points = Points((), "People")

    fit = Plot("A line learns to fit the data", aspect=1.6)
    surface = Plot("The same line walks down a bowl", aspect=1.6)

    def span(self, setting: Setting[Any]) -> Span:
        if setting.key == "points" and self.data != "mine":
            return replace(setting.span, default=self.home.pairs)
        return super().span(setting)

    def draw(self) -> None:
        run = self.walk(self.problem, self.rate, max_passes=self.passes, start=(self.level, self.slope), watch=False)
        now = self.shown(run)
        self.mark("rate", self.problem.rate_limit)

        self.draw_data(self.fit, run.parameters[now], residuals=True, down_to=47, up_to=76)
        earlier = run.parameters[[k for k in MILESTONES if k < now]]
        for line in earlier:
            self.draw_line(self.fit, line, name="", faint=True)
        self.add_handles(self.fit)

        self.draw_bowl(self.surface, (25.2, 9.5), (self.level, self.slope))
        self.surface.trail(run, now)
        self.surface.points("", earlier[:, 0], earlier[:, 1], "downhill", size=5)
        self.surface.point("", run.parameters[now, 0], run.parameters[now, 1], "downhill", size=13)
        level, slope = self.problem.optimum
        self.surface.label(level, slope, "  best line", "answer", side="below right")
        self.surface.label(self.level, self.slope, "   start", "ink", "right")
        self.surface.handle("Start of the walk", self.level, self.slope, self.move_line)

        self.show_line(run.parameters[now])
        self.say(self.summary(run))

    def summary(self, run: Run) -> str:
        """Settling has not been explained yet, so a walk that has as good as arrived just says so."""
        first, last = written(run.losses[0]), written(run.losses[-1])
        if first == last or not run.excess_losses[-1] < 1e-3 * run.excess_losses[0]:
            return verdict(run)
        return f"In {counted(run.passes, 'pass')} the line’s error, its loss, falls from {first} to {last}."


def results() -> dict[str, float]:
    return {"passes": Playground().passes}
