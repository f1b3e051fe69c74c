import numpy as np

import descent
from explorable.kit import (
    PEOPLE,
    Axis,
    LineFigure,
    Marker,
    Pass,
    Passes,
    Plot,
    Rate,
    Side,
    Switch,
    board,
    verdict,
)

PARAMETERS: list[tuple[int, str, Marker, Side]] = [
    (0, "level", "dot", "below right"),
    (1, "slope", "square", "above right"),
]


class Dashboard(LineFigure):
    title = "One record, six instruments"

    pass_ = Pass()
    rate = Rate(0.02, 0.001, 0.2)
    passes = Passes(500)
    watch = Switch(True, "Stop if diverging")

    fit = Plot("The line on the data", aspect=1.6)
    surface = Plot("The trail on the surface", aspect=1.6)
    parameters = Plot("Level and slope", aspect=1.6)
    loss = Plot("Loss above its floor", aspect=1.6)
    steps = Plot("Gradient and movement", aspect=1.6)
    distances = Plot("Distance from the answer", aspect=1.6)

    def draw(self) -> None:
        run = self.walk(self.problem, self.rate, max_passes=self.passes, watch=self.watch)
        now, passes = self.shown(run), Axis.of_passes(run.passes)
        self.mark("rate", self.problem.rate_limit)

        self.draw_data(self.fit, run.parameters[now], down_to=0)
        self.draw_surface(self.surface)
        self.surface.trail(run, now)

        # Level and slope have different units, so each is shown as a share of its own answer.
        shares = 100 * run.parameters / self.problem.optimum
        self.parameters.frame(passes, Axis("% of the answer", -20, 220))
        self.parameters.rule("", y=100, role="answer")
        self.distances.frame(passes, Axis.falling("Distance", run.distances[0].max(), 12))
        for k, name, marker, side in PARAMETERS:
            self.parameters.series(name, shares[:, k], name, upto=now, marker=marker, at=0.08, side=side)
            self.distances.series(name, run.distances[:, k], name, upto=now, marker=marker, at=0.5, side="above right")

        self.loss.frame(passes, Axis.falling("Loss − best loss", run.excess_losses[0], 19))
        self.loss.series("Loss above its floor", run.excess_losses, upto=now)

        self.steps.frame(passes, Axis.falling("Size", run.gradient_sizes[0], 12))
        self.steps.rule("tolerance", y=run.tolerance, at=0, side="below")
        self.steps.series("gradient", run.gradient_sizes, "uphill", upto=now, at=0.3, side="above right")
        self.steps.series(
            "movement",
            np.append(np.nan, run.movements[1:]),
            upto=now,
            marker="diamond",
            at=0.55,
            side="below left",
        )

        self.show_line(run.parameters[now])
        self.show("passes", "Passes run", run.passes)
        self.show("reason", "Why it stopped", run.reason)
        self.say(verdict(run))
        self.write("detail", board(run, now))


def results() -> dict[str, float]:
    run = descent.walk(PEOPLE.problem(), 0.02)
    return {
        "slope": run.problem.optimum[1],
        "slope_done": int(np.argmax(run.distances[:, 1] < 0.00005)),
        **{f"level_{k}": run.parameters[k, 0] for k in (10, 100, 200)},
        "floor": run.problem.best_loss,
        "passes": run.passes,
    }
