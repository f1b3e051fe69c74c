from itertools import chain, islice

import numpy as np

import descent
from explorable.kit import Axis, Count, Figure, Number, Pass, Plot, Rate, counted, linked, verdict, written
from explorable.kit.losses import drawn_losses, loss_axis

from .instruments import ASPECT, menu, on_request
from .noisy import draw_data, draw_line, draw_surface, late_excess, noisy_problem

ROWS = len(noisy_problem().y)
CLOSE_UP = Axis("Loss (log scale)", 0.15, 5, log=True, ticks=((0.3, "0.3"), (1, "1"), (3, "3")))
WHOLE = Axis(CLOSE_UP.label, 0.08, 200, log=True)  # for a walk that would hardly appear in the close-up
LEVEL = 2e-3  # with a gradient this small, a walk is within a pixel of the minimum


class Stochastic(Figure):
    title = "Small batches come near the minimum, but do not settle"
    noun = "step"

    batch = Count(1, 1, ROWS, "Batch size", log=True)
    pass_ = Pass(label="Step")
    instrument = menu(loss="The loss curve", rows="The rows in the batch", excess="The loss minus its best")
    rate = Rate(0.1, 0.001, 1, more=True)
    decay = Number(0, 0, 1, "Decay", log=True, slider=(0.001, 1), more=True)
    passes = Count(500, 1, 2000, "Steps allowed", log=True, more=True)
    seed = Count(1, 0, 2**32 - 1, "Seed", slider=(0, 50), more=True)

    surface = Plot("Two walks, close to the minimum", aspect=ASPECT)
    loss = on_request("loss", "The loss curve")
    fit = on_request("rows", "The batch for the next step")
    excess = on_request("excess", "The loss minus the lowest possible loss")

    def run(self, **options: float) -> descent.Run:
        return self.walk(noisy_problem(), self.rate, max_passes=self.passes, decay=self.decay, **options)

    def in_batches(self) -> descent.Run:
        return self.run(batch_size=self.batch, seed=self.seed)

    def on_all_rows(self) -> descent.Run:
        """For comparison. It stops once no further step could be seen."""
        return self.run(tolerance=LEVEL * self.rate / (1 + self.decay * self.passes))

    def draw(self) -> None:
        run = self.in_batches()
        full = run if run.full_batch else self.on_all_rows()
        now, late = self.shown(run), late_excess(run)
        if run.full_batch:  # a smaller batch can run away below this limit
            self.mark("rate", run.problem.rate_limit)
        # Near the minimum, noise is the lesson and not a fault. Advice, which costs two more walks, is for the rest.
        without_noise = full.excess_losses[min(run.passes // 2, full.passes)]
        jitters = run.reason is descent.StopReason.OUT_OF_PASSES and 3 * without_noise < late < run.problem.best_loss

        draw_surface(self.surface, (2, 5.6), (2.1, 4.3), "top right")
        self.surface.path("In batches", *run.parameters.T, upto=now, width=0.8)
        self.surface.trail(full, now, "ink", "All the rows")
        for x, y in full.parameters[: now + 1][full.parameters[: now + 1, 1] > 2.6][:1]:
            self.surface.label(x, y, "all rows", "ink", "below right")
        if self.loss.open:
            self.draw_loss(run, now)
        elif self.fit.open:
            self.draw_batch(run, now)
        else:
            self.draw_excess(run, now, jitters)

        self.show("loss", "Loss", run.losses[now])
        self.show("epochs", "Passes made", now * self.batch / ROWS, text=written(now * self.batch / ROWS))
        self.show("late-excess", "Average excess", late, role="answer", text=written(late, 2))
        if jitters:
            steps = counted(run.passes, "step")
            self.say(f"After {steps} the walk has not settled: the noise of the batches keeps it moving.")
        else:
            self.say(verdict(run))

    def draw_loss(self, run: descent.Run, now: int) -> None:
        comes_low = np.median(run.losses[run.passes // 2 :]) < 1.5
        self.loss.frame(Axis.of_passes(self.passes, "Step"), CLOSE_UP if comes_low else WHOLE)
        self.loss.series("In batches", run.losses, upto=now, width=1)
        self.loss.rule("lowest possible", y=run.problem.best_loss, role="answer", at=0.5, side="below")

    def draw_excess(self, run: descent.Run, now: int, jitters: bool) -> None:
        plot, losses = self.excess, drawn_losses(self, run)
        plot.frame(Axis.of_passes(self.passes, "Step"), loss_axis(self, Axis("Excess loss", 1e-7, 1e3, log=True), run))
        plot.series("In batches", losses, upto=now, width=0.8)
        if jitters:
            bar = losses[run.passes // 2 + 1 :].mean()
            plot.line("Average of the second half", [run.passes / 2, run.passes], [bar, bar], width=2.5)
            plot.label(0.75 * run.passes, 20 * bar, "average", "ink")

    def draw_batch(self, run: descent.Run, now: int) -> None:
        problem, line, rows = run.problem, run.parameters[now], batch_after(run, now)
        x, y = problem.x[rows], problem.y[rows]
        draw_data(self.fit, -1)
        self.fit.segments("", (x, y), (x, problem.predict(line, x)), "ink")
        draw_line(self.fit, problem, line, "Current line")
        self.fit.points("The batch", x, y, size=10 if len(rows) < 30 else 6)


def batch_after(run: descent.Run, steps: int) -> np.ndarray:
    """The rows that the walk draws next."""
    return np.arange(ROWS) if run.full_batch else next(islice(chain.from_iterable(run.draws()), steps, None))


def results() -> dict[str, float]:
    cases = {"one": "", "ten": "batch=10", "slower": "rate=0.01&passes=2000", "decaying": "decay=0.01&passes=2000"}
    floors = {name: late_excess(linked(Stochastic, query).in_batches()) for name, query in cases.items()}
    return floors | {"rows": ROWS, "steps": ROWS // 10}
