from functools import cache

import numpy as np

import descent
from explorable.kit import Axis, Choice, Figure, Pass, Passes, Plot, Points, Rate, verdict

from .penguins import axis_label, two_species

BIRDS = (("Adélie", "first"), ("Chinstrap", "second"))  # for a y of 0 and of 1: its species, and its role
BILLS = Axis(axis_label("bill length"), 31, 59, ticks=tuple((k, str(k)) for k in range(35, 60, 5)))
ALONG = np.linspace(BILLS.low, BILLS.high, 141)
CHANCE = Axis("Probability of Chinstrap", -0.33, 1.2, ticks=((0, "0"), (0.5, "0.5"), (1, "1")))


@cache
def problem() -> descent.Logistic:
    x, y = two_species("Adélie", "Chinstrap", "bill length")
    return descent.Logistic(x[:, 0], y)


@cache
def piles() -> np.ndarray:
    """Where each bird is drawn: just outside 0 or 1, piled on those whose bills are within the same millimetre."""
    x, y = problem().x, problem().y
    alike = (np.floor(x) == np.floor(x)[:, None]) & (y == y[:, None])
    return y + (2 * y - 1) * (0.02 + 0.0135 * np.tril(alike, -1).sum(axis=1))


def boundary(parameters: np.ndarray) -> float | None:
    """The bill length whose probability is a half."""
    intercept, slope = problem().in_original_units(parameters)
    return -intercept / slope if slope else None


class Logistic(Figure):
    title = "Fitting a curve of probabilities"
    noun = "step"
    names = ("bill length", "Chinstrap")

    pass_ = Pass(label="Step")
    rate = Rate(5, 0.1, 100)
    plot = Choice("surface", {"surface": "The loss surface", "costs": "Each bird’s loss"}, "Second plot")
    passes = Passes(200, 1000, "Steps allowed", more=True)
    start = Points(((0, 0),), "Start", low=-20, high=20)

    fit = Plot("The curve on the data", aspect=1.7)
    surface = Plot("The loss surface", aspect=1.7, opened_by=lambda figure: figure.plot == "surface")
    costs = Plot("Each bird’s loss", aspect=1.7, opened_by=lambda figure: figure.plot == "costs")

    def run(self) -> descent.Run:
        return self.walk(problem(), self.rate, start=self.start[0], max_passes=self.passes)

    def move(self, level: float, slope: float) -> None:
        self.start = ((level, slope),)

    def draw(self) -> None:
        run = self.run()
        now = self.shown(run)
        here = run.parameters[now]
        self.draw_fit(here)
        if self.surface.open:
            self.draw_surface(run, now)
        else:
            self.draw_costs(here)
        self.show("loss", "Loss", problem().loss(here))
        self.show("boundary", "Boundary", boundary(here), "mm")
        self.show("wrong", "Birds wrong", problem().misclassified(here))
        self.say(verdict(run))

    def draw_fit(self, here: np.ndarray) -> None:
        plot, x, y = self.fit, problem().x, problem().y
        plot.frame(BILLS, CHANCE)
        chances = problem().probabilities(here)
        for label, (name, role) in enumerate(BIRDS):
            own = y == label
            plot.segments(name, (x[own], chances[own]), (x[own], y[own]), role, width=1, alpha=0.25)
            plot.points("", x[own], piles()[own], role, size=4.5, alpha=0.8)
        plot.label(BILLS.high, -0.15, "Adélie: y = 0", "first", "left")
        plot.label(BILLS.low, 1.09, "Chinstrap: y = 1", "second", "right")
        plot.line("The probability", ALONG, problem().probabilities(here, ALONG), "downhill", width=2.5)
        if (bill := boundary(here)) is not None:
            plot.rule("boundary", x=bill, role="ink", at=CHANCE.fraction(0.5), side="below right")
            plot.point("The decision boundary", bill, 0.5, "downhill", size=8)

    def draw_surface(self, run: descent.Run, now: int) -> None:
        plot = self.surface
        plot.frame(Axis("Level", -6, 2.5), Axis("Slope (per SD)", -1.5, 9))
        plot.landscape(problem().loss, top=1.2, power=3, key="bottom left", grid=49)
        level, slope = problem().optimum
        plot.point("Known answer", level, slope, "answer", marker="cross", size=19)
        plot.trail(run, now)
        plot.point("The start", *self.start[0], "downhill", marker="square")
        plot.label(*self.start[0], "start", "downhill", "right")
        plot.handle("The start", *self.start[0], self.move)

    def draw_costs(self, here: np.ndarray) -> None:
        plot, y = self.costs, problem().y
        plot.frame(Axis("Probability given to its true species", 0, 1.02), Axis("The bird’s loss", -0.3, 5.5))
        every = np.geomspace(1e-3, 1, 80)
        plot.line("Minus the logarithm", every, -np.log(every), "muted", width=1.5)
        plot.rule("wrong", x=0.5, side="left", at=0.9)
        plot.label(0.5, plot.y.place(0.9), "correct", side="right")
        losses = np.logaddexp(0, (1 - 2 * y) * problem().scores(here))
        for label, (name, role) in enumerate(BIRDS):
            plot.points(name, np.exp(-losses[y == label]), losses[y == label], role, size=7, alpha=0.6)
        if beyond := int((losses > plot.y.high).sum()):
            plot.label(0.02, plot.y.high, f"{beyond} higher", "uphill", "below right")


def results() -> dict[str, float | None]:
    run = Logistic().run()
    end = run.parameters[-1]
    return {
        "birds": len(problem().y),
        "first_loss": run.losses[0],
        "loss": run.losses[-1],
        "boundary": boundary(end),
        "wrong": problem().misclassified(end),
        "early_wrong": problem().misclassified(run.parameters[1]),
        "sure": -np.log(0.9),
        "mistaken": -np.log(0.01),
        "first_curvature": problem().curvatures(run.start)[-1],
        "last_curvature": problem().curvatures(problem().optimum)[-1],
        "safe": problem().safe_rate,
    }
