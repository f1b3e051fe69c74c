from functools import cache
from itertools import pairwise

import numpy as np

import descent
from explorable.kit import Axis, Figure, Number, Pass, Passes, Plot, Rate, Switch, counted, linked, verdict

from .formulas import WAVE

X, Y = WAVE.defined["x"], WAVE.defined["y"]
LOWEST, HIGHEST = 0.5, 7.0
FREQUENCIES = np.linspace(LOWEST, HIGHEST, 261)
ALONG = np.linspace(X[0], X[-1], 161)
LOSS = Axis("Loss", -0.32, 1.55)


def curvature(w: float) -> float:
    before, after = WAVE.gradient([[w - 1e-5], [w + 1e-5]])[:, 0]
    return float(after - before) / 2e-5


@cache
def heights() -> np.ndarray:
    return WAVE.loss(FREQUENCIES[:, None])


@cache
def level_places() -> tuple[list[float], list[float]]:
    """The minima, and the hilltops between them: Newton's method, from wherever the derivative changes sign."""
    rising = WAVE.gradient(FREQUENCIES[:, None])[:, 0] > 0
    places = FREQUENCIES[:-1][rising[:-1] != rising[1:]].tolist()
    for _ in range(3):
        places = [w - WAVE.gradient([w]).item() / curvature(w) for w in places]
    return [w for w in places if curvature(w) > 0], [w for w in places if curvature(w) < 0]


def fits(loss: float) -> bool:
    """The data lie exactly on one wave, so the global minimum's loss is 0."""
    return loss < 1e-6


class TwoValleys(Figure):
    title = "A loss with several valleys"
    noun = "step"

    start = Number(1.8, -20, 20, "Start", step=0.05, slider=(0.55, HIGHEST))
    pass_ = Pass(label="Step", waits=True)
    rate = Rate(0.05, 0.005, 2, more=True)
    passes = Passes(200, 1000, "Steps allowed", more=True)
    bowl = Switch(False, "Show the parabola that fits here", more=True)

    valleys = Plot("The loss at each frequency", aspect=1.8)
    fit = Plot("The wave on the data", aspect=1.8)

    def run(self) -> descent.Run:
        return self.walk(WAVE, self.rate, start=(self.start,), max_passes=self.passes)

    def draw(self) -> None:
        run = self.run()
        now = self.scrubbed(self.passes) if self.waiting else self.shown(run)
        w, loss = run.parameters[now, 0], run.losses[now]
        self.draw_valleys()
        self.draw_walk(run, now)
        self.draw_fit(w)
        self.show("frequency", "Frequency", w)
        self.show("loss", "Loss", loss)
        self.show("curvature", "Curvature here", curvature(w))
        if self.waiting:
            self.say("Where will this walk end? Guess, and then press Play.")
        elif run.reason is descent.StopReason.SETTLED and abs(run.gradients[-1, 0]) < 1e-4:
            self.say(f"Settled after {counted(run.passes, 'step')}, {ending(run)}")
        else:
            self.say(verdict(run))

    def draw_valleys(self) -> None:
        plot, (minima, hilltops) = self.valleys, level_places()
        plot.frame(Axis("Frequency w", LOWEST, HIGHEST, ticks=tuple((k, str(k)) for k in range(1, 8))), LOSS)
        for (left, right), bottom in zip(pairwise([*hilltops, HIGHEST]), minima, strict=True):
            w = np.linspace(left, right, 50)
            loss, best = WAVE.loss([bottom]), fits(WAVE.loss([bottom]))
            ground = np.append(np.interp(w, FREQUENCIES, heights()), [LOSS.low] * 2)
            plot.area(np.append(w, [right, left]), ground, "ground-5" if best else "ground-14", alpha=0.8)
            plot.line("", (left, left), (LOSS.low, ground[0]), "paper", width=2)
            if best:
                plot.point("The global minimum", bottom, loss, "answer", marker="cross", size=17)
                plot.label(bottom, loss, "global minimum", "answer", "below")
            else:
                plot.point("A local minimum", bottom, loss, "muted", marker="diamond", size=8)
                plot.label(bottom, loss, "local", "muted", "below")
        plot.line("The loss", FREQUENCIES, heights(), "ink", width=1.75)

    def draw_walk(self, run: descent.Run, now: int) -> None:
        plot, w, losses = self.valleys, run.parameters[:, 0], run.losses
        if self.bowl:
            offsets, slope = np.linspace(-1, 1, 41), run.gradients[now, 0]
            bowl = losses[now] + slope * offsets + curvature(w[now]) * offsets**2 / 2
            plot.line("The parabola that fits here", w[now] + offsets, bowl, "second", dashed=True)
        width = 2.5 if run.reason is descent.StopReason.SETTLED else 1.25  # or its hops would fill the valley
        plot.path("The walk", w[: now + 1], losses[: now + 1], dotted=True, width=width)
        plot.point("The start", w[0], losses[0], "downhill", marker="square")
        plot.label(w[0], losses[0], "start   ", "downhill", "left")
        plot.handle("The start", w[0], losses[0], lambda x, _: self.change("start", str(x)))

    def draw_fit(self, w: float) -> None:
        plot = self.fit
        plot.frame(Axis("x", -0.1, 4.1), Axis("y", -1.2, 1.2))
        plot.segments("", (X, np.sin(w * X)), (X, Y))
        plot.line("The wave", ALONG, np.sin(w * ALONG), "downhill", width=2.25)
        plot.points("Data", X, Y, size=7)


def ending(run: descent.Run) -> str:
    """For a walk that has settled on level ground."""
    if curvature(run.parameters[-1, 0]) < 0:
        return "on a hilltop, where the gradient is also zero."
    return "in the global minimum." if fits(run.losses[-1]) else "in a local minimum."


def results() -> dict[str, float]:
    stuck, lucky = TwoValleys().run(), linked(TwoValleys, "start=2.1").run()
    return {
        "points": len(X),
        "start": stuck.start[0],
        "stuck": stuck.parameters[-1, 0],
        "stuck_loss": stuck.losses[-1],
        "best": lucky.parameters[-1, 0],
        "curvature": curvature(lucky.parameters[-1, 0]),
        "limit": 2 / curvature(lucky.parameters[-1, 0]),
    }
