from typing import ClassVar

import numpy as np

import descent
from explorable.kit import PEOPLE, Axis, LineFigure, Pass, Passes, Plot, Rate, board, verdict

from .instruments import ASPECT, draw_loss_curve, movements

NEAR = 1e-3  # as `Run.claims` has it


class Convergence(LineFigure):
    title = "Ending, settling and being right are different things"
    presets: ClassVar = {
        "100 passes": "passes=100",
        "400 passes": "passes=400",
        "500 passes": "passes=500",
        "Tiny rate": "rate=1e-11",
        "Huge rate": "rate=0.2&passes=500",
    }

    pass_ = Pass(waits=True)
    rate = Rate(0.02, 0.001, 0.2, more=True)
    passes = Passes(100, more=True)

    loss = Plot("The loss curve", aspect=ASPECT)
    tests = Plot("Has it settled? Is it right?", aspect=ASPECT)

    def draw(self) -> None:
        run = self.walk(self.problem, self.rate, max_passes=self.passes, watch=False)
        now, passes, distances = self.shown(run), Axis.of_passes(run.passes), run.distances.max(axis=1)
        self.mark("rate", self.problem.rate_limit)

        draw_loss_curve(self.loss, passes, run, now)

        # One scale for both, since both are measured in the parameters' own units.
        sizes = run.gradient_sizes if self.answer_hidden else distances
        self.tests.frame(passes, Axis.falling("Size (log scale)", 10 * sizes[0], 14))
        self.tests.series("movement", movements(run), upto=now, marker="diamond", at=0.6, side="below left")
        self.draw_goal("settled", run.tolerance, "downhill")
        if not self.answer_hidden:
            self.tests.series("distance left", distances, "ink", upto=now, at=0.6, side="above right")
            if self.data != "mine":  # other data have other units
                self.draw_goal("right", NEAR, "ink")

        self.show("loss", "Loss", run.losses[now])
        self.show("distance", "Distance left", distances[now], role="answer")
        self.show("reason", "Why it stopped", run.reason, text="?" if self.waiting else None)
        self.say("Make your guess, and then press Play." if self.waiting else verdict(run))
        self.write("detail", board(run, now, absolute=self.data != "mine"))

    def draw_goal(self, claim: str, goal: float, role: str) -> None:
        """The line that the reading of the same colour must fall to."""
        if self.tests.y.low < goal < self.tests.y.high:
            self.tests.rule(claim, y=goal, role=role, at=0.02, side="below right")


def results() -> dict[str, float]:
    run = descent.walk(PEOPLE.problem(), 0.02)
    return {"short": run.distances[100, 0], "near_from": int(np.argmax(run.distances.max(axis=1) <= NEAR))}
