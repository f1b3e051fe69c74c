import descent
from explorable.kit import PEOPLE, Axis, Plot, Points, Rate, moved, verdict, written
from explorable.kit.movable import MovablePeople

from .bowl import NAMES, own_curvature, own_factor

FACTORS = Axis("Factor", -2.2, 1.5, ticks=((-2, "−2"), (-1, "−1"), (0, "0"), (1, "1")))
ROWS = Axis("", -1.7, 0.9, ticks=((0, "level"), (-1, "slope")))
WIDER = ((160.0, 62.0), (170.0, 68.0), (180.0, 68.0))


class Threshold(MovablePeople):
    title = "The steepest direction sets the limit"

    rate = Rate(0.02, 0.001, 1.2)
    points = Points(PEOPLE.pairs, "People")

    fit = Plot("The data, and the walk’s last line", aspect=1.5)
    factors = Plot("The two factors", aspect=1.5)

    def draw(self) -> None:
        problem = self.problem
        run = self.walk(problem, self.rate)
        self.mark("rate", problem.rate_limit)

        self.draw_data(self.fit, run.parameters[-1])
        self.add_handles(self.fit)

        self.factors.frame(FACTORS, ROWS)
        self.factors.area([-1, 1, 1, -1], [ROWS.low, ROWS.low, ROWS.high, ROWS.high], "downhill", alpha=0.1)
        self.factors.label(0, ROWS.high, "converges", "downhill", "below")
        self.factors.label(-1.6, ROWS.high, "diverges", "uphill", "below")
        self.factors.rule("", x=-1, role="uphill")
        for k, name in enumerate(NAMES):
            factor = own_factor(problem, k, self.rate)
            self.factors.line("", [FACTORS.low, FACTORS.high], [-k, -k], "axis", width=1)
            self.factors.path(f"The {name}’s factor", [factor], [-k], name, marker=("dot", "square")[k])
            self.factors.label(factor, -k, written(factor, 3), name)
            self.show(
                f"limit-{name}", f"{name.capitalize()}’s limit", 2 / own_curvature(problem, k), role=name, down=True
            )
        self.show("rate-limit", "Rate limit", problem.rate_limit, down=True)
        self.say(verdict(run))


def results() -> dict[str, float]:
    problem = PEOPLE.problem()
    level_factor, slope_factor = problem.factors(0.02)
    return {
        "level_limit": 2 / problem.curvatures[0],
        "limit": problem.rate_limit,
        "level_factor": level_factor,
        "slope_factor": slope_factor,
        "passes": descent.walk(problem, 0.02).passes,
        "wider_limit": moved(PEOPLE, WIDER).problem().rate_limit,
    }
