import sys
from dataclasses import replace
from typing import ClassVar

import numpy as np

import descent
from descent import Run, StopReason
from explorable.kit import PEOPLE, Axis, LineFigure, Passes, Plot, Rate, Switch, counted, verdict
from explorable.kit.losses import drawn_losses, loss_axis

EARLY = 15  # passes in the close-up


class StopReasons(LineFigure):
    title = "A walk can diverge for a long time before it overflows"
    presets: ClassVar = {
        "Settled": "rate=0.02&passes=500&watch=on",
        "Out of passes": "rate=0.02&passes=100&watch=on",
        "Diverging": "rate=0.07&passes=30&watch=on",
        "Non-finite": "rate=0.07&watch=off",
    }

    rate = Rate(0.07, 0.005, 0.3)
    passes = Passes(2500, 3000, more=True)
    watch = Switch(False, "Watch: stop if diverging")

    early = Plot(f"The first {EARLY} passes", aspect=1.5)
    whole = Plot("The whole walk, on a log scale", aspect=1.5)

    def draw(self) -> None:
        run = self.walk(self.problem, self.rate, max_passes=self.passes, watch=self.watch)
        role = "downhill" if run.diverging_at is None else "uphill"
        overflow = loss_overflows_at(run)
        self.mark("rate", self.problem.rate_limit)

        losses = run.losses[: EARLY + 1]
        self.early.frame(Axis.of_passes(EARLY), Axis.around("Loss", 0, 2 * losses[0], margin=0.04))
        self.early.path("Loss", range(len(losses)), losses, role, dotted=True, exit_text="rising")

        heights = drawn_losses(self, run)
        up = loss_axis(self, Axis.falling("Loss − best loss", run.losses[0], 21), run)
        if not self.watch:  # make room for every number that there is
            up = replace(up, low=1e-15 * up.low, high=sys.float_info.max)
        self.whole.frame(Axis.of_passes(self.passes), up)
        lost = "" if overflow is None else f"pass {counted(overflow)}"
        self.whole.path(up.label, range(len(heights)), heights, role, exit_text=lost)

        if run.diverging_at is not None:
            self.early.rule("watch", x=run.diverging_at, at=0.9, side="left")
            self.whole.rule("watch", x=run.diverging_at, at=0.9)
        if overflow is not None:
            self.whole.rule("loss overflows", x=overflow, at=0.4)
        if run.reason is StopReason.NON_FINITE:
            self.whole.rule("walk stops", x=run.passes, at=0.12, side="left")

        self.show("reason", "Why it stopped", run.reason)
        self.show("passes", "Passes run", run.passes)
        self.show("diverging-at", "Diverging from pass", run.diverging_at)
        self.say(verdict(run))


def loss_overflows_at(run: Run) -> int | None:
    lost = np.isinf(run.losses)
    return int(lost.argmax()) if lost.any() else None


def results() -> dict[str, float]:
    usual = StopReasons()
    run = descent.walk(PEOPLE.problem(), usual.rate, max_passes=usual.passes, watch=usual.watch)
    faster = descent.walk(PEOPLE.problem(), 0.1, watch=False)
    return {
        "falling": int(run.losses.argmin()),
        "watch": run.diverging_at or 0,
        "loss_overflow": loss_overflows_at(run) or 0,
        "overflow": run.passes,
        "largest": sys.float_info.max,
        "faster_overflow": loss_overflows_at(faster) or 0,
    }
