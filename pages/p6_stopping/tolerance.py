from functools import cache

import numpy as np

import descent
from descent import Problem, Run
from explorable.kit import PEOPLE, Axis, Choice, Figure, Number, Plot, Rate, verdict, written
from explorable.kit.takeaways import Rewritten

BUDGET = 1000
PASSES = Axis("Pass (log scale)", 0.8, 1.3 * BUDGET, log=True)
TOLERANCES = (1e-4, 1)  # on the slider
KILOGRAMS = {"g": 0.001, "kg": 1.0, "t": 1000.0}  # in each unit


@cache
def weighed_in(unit: str) -> Problem:
    return Problem(PEOPLE.x, PEOPLE.y / KILOGRAMS[unit], inputs="centred")


def kilograms_left(run: Run, unit: str) -> float:
    """The level's last distance from the answer, in one unit for all, so that the walks can be compared."""
    return float(run.distances[-1, 0] * KILOGRAMS[unit])


class Tolerance(Figure):
    title = "A walk can settle before it arrives"

    tolerance = Number(0.5, 1e-12, 100, "Tolerance", log=True, slider=TOLERANCES)
    rate = Rate(0.02, 1e-12, 0.055)
    units = Choice("kg", {"g": "Grams", "kg": "Kilograms", "t": "Tonnes"}, "Weigh the people in")

    progress = Plot("Where the level stops", aspect=1.5)
    sizes = Plot("The step, and the distance left", aspect=1.5)

    @property
    def rewritten(self) -> Rewritten | None:
        problem, kilograms = weighed_in(self.units), KILOGRAMS[self.units]
        other = Rewritten(f"weights in {self.units}", lambda p: problem.in_original_units(p) * kilograms)
        return None if self.units == "kg" else other

    def draw(self) -> None:
        run = self.walk(weighed_in(self.units), self.rate, max_passes=BUDGET, tolerance=self.tolerance)
        left = kilograms_left(run, self.units)
        self.draw_sizes(run)
        self.draw_progress(run, left)

        self.show("distance", "Distance left", left, "kg", role="answer")
        self.show("gradient", "Gradient’s size", run.gradient_sizes[-1])
        self.show("loss", "Loss", run.losses[-1], f"{self.units}²")
        self.say(verdict(run))

    def draw_sizes(self, run: Run) -> None:
        """There is room for every tolerance on the slider, so only a typed one can move the axis."""
        plot, passes = self.sizes, np.arange(1, run.passes + 1)
        ends = *TOLERANCES, self.tolerance, run.problem.y.max()
        plot.frame(PASSES, Axis.around(f"Size ({self.units})", ends, log=True, margin=0.18))
        plot.rule("tolerance", y=self.tolerance, at=1, side="below left")
        if not self.answer_hidden:
            plot.path("distance left", passes, run.distances[1:, 0], "level")
            plot.label(1, run.distances[1, 0], "distance left", "level", "above right")
        plot.path("movement", passes, run.movements[1:], marker="diamond")
        plot.label(1, run.movements[1], "movement", "downhill", "above right")

    def draw_progress(self, run: Run, left: float) -> None:
        plot, answer = self.progress, PEOPLE.problem().optimum[0]
        levels = run.parameters[1:, 0] * KILOGRAMS[self.units]
        plot.frame(PASSES, Axis("Level (kg)", -4, 80))
        plot.rule("known answer", y=answer, role="answer", at=0, side="below right")
        plot.segments("", ([run.passes], levels[-1:]), ([run.passes], [answer]), "answer")
        plot.path("Level", np.arange(1, run.passes + 1), levels, "level")
        miss = f"{written(left, 3)} kg {'short' if levels[-1] <= answer else 'too high'}"
        plot.label(run.passes, answer, miss, "answer")


def results() -> dict[str, float]:
    rate = Tolerance.rate.span.default

    def left(unit: str, tolerance: float) -> float:
        return kilograms_left(descent.walk(weighed_in(unit), rate, tolerance=tolerance), unit)

    fake = descent.walk(weighed_in("kg"), 1e-11)
    return {
        "left": left("kg", Tolerance.tolerance.span.default),
        "times": 1 / (rate * weighed_in("kg").curvatures[0]),
        "fake_passes": fake.passes,
        "fake_loss": fake.losses[-1],
        "fake_gradient": fake.gradient_sizes[-1],
        "level": weighed_in("kg").optimum[0],
        "level_tonnes": weighed_in("t").optimum[0],
        "slope_tonnes": weighed_in("t").optimum[1],
        "left_kg": left("kg", 0.001),
        "left_tonnes": left("t", 0.001),
    }
