import descent
from descent import Run
from explorable.kit import PEOPLE, Axis, Choice, LineFigure, Pass, Plot, Rate, Side, verdict, written

from .bowl import HOPS, NAMES, draw_hops, manner, own_factor, start_of, steeper
from .lanes import Lanes

PASSES = 60
ORDER = ("first", "second", "third", "fourth")
# Where each loss curve carries its rate. One that is diverging carries it at its end.
LABELS: list[tuple[int, Side]] = [(35, "above right"), (20, "above right"), (42, "below"), (13, "below left")]


def together(figure: "FourRates") -> bool:
    return figure.show_ == "all"


def alone(figure: "FourRates") -> bool:
    return not together(figure)


class FourRates(LineFigure):
    title = "The same walk at four learning rates"

    pass_ = Pass()
    first = Rate(0.005, 0.001, 0.1, "First rate", more=True)
    second = Rate(0.02, 0.001, 0.1, "Second rate", more=True)
    third = Rate(0.055, 0.001, 0.1, "Third rate", more=True)
    fourth = Rate(0.07, 0.001, 0.1, "Fourth rate")
    show_ = Choice("all", {"all": "All four walks"} | {name: f"The {name} walk" for name in ORDER}, "Show")

    losses = Plot("The loss curve at each rate", aspect=1.5, opened_by=together)
    lanes = Lanes("What the slope does", aspect=1.5, opened_by=together)
    surface = Plot("The walk on the map", aspect=1.5, opened_by=alone)
    hops = Plot(f"Its first {HOPS} steps, in a slice", aspect=1.5, opened_by=alone)

    def change(self, key: str, text: str) -> None:
        """The walk on show is the one whose rate was last changed, so that no slider seems dead."""
        super().change(key, text)
        if key in ORDER and alone(self):
            self.show_ = key

    def draw(self) -> None:
        for name in ORDER:
            self.mark(name, self.problem.rate_limit)
        if together(self):
            self.compare([self.walk_at(name) for name in ORDER])
        else:
            self.follow(self.show_)

    def walk_at(self, name: str) -> Run:
        return self.walk(self.problem, getattr(self, name), max_passes=PASSES, start=start_of(self), watch=False)

    def compare(self, runs: list[Run]) -> None:
        k, now, passes = steeper(self.problem), self.shown(*runs), Axis.of_passes(PASSES)
        best, rates = float(self.problem.optimum[k]), [written(run.rate, 3) for run in runs]
        reach = 2.4 * abs(best - runs[0].start[k])
        start = runs[0].losses[0]
        self.losses.frame(passes, Axis.around("Loss", -0.16 * start, 1.05 * start, margin=0.07))
        self.lanes.title = f"What the {NAMES[k]} does"
        self.lanes.divide(passes, Axis(self.named(NAMES[k]), best - reach, best + reach), "Rate", rates)

        manners = []
        for lane, (name, rate, run) in enumerate(zip(ORDER, rates, runs, strict=True)):
            factor, losses = own_factor(self.problem, k, run.rate), run.losses
            role, label = "uphill" if factor < -1 else "downhill", f"{name.capitalize()} rate, {rate}"
            self.losses.path(label, range(len(losses)), losses, role, upto=now, exit_text=rate)
            at, side = LABELS[lane]
            at = run.passes if role == "uphill" else min(at, run.passes)
            if at <= now:
                self.losses.label(at, losses[at], rate, role, "above left" if role == "uphill" else side)
            self.lanes.fill(lane, label, run.parameters[: now + 1, k], role, best)
            self.show(f"{name}-loss", f"Loss at {rate}", losses[min(now, run.passes)])
            manners.append(f"at {rate} it {manner(factor)}")
        self.say(f"Follow the {NAMES[k]}: {'; '.join(manners)}.")

    def follow(self, name: str) -> None:
        run = self.walk_at(name)
        now = self.shown(run)
        self.surface.title = f"The walk at a rate of {written(run.rate)}"
        self.draw_surface(self.surface, key="bottom left")
        self.surface.trail(run, now)
        draw_hops(self, self.hops, run, room=1.85, upto=now)
        self.show_line(run.parameters[now])
        self.say(verdict(run))


def results() -> dict[str, float]:
    problem = PEOPLE.problem()
    values = {"answer": problem.optimum[0], "floor": problem.best_loss, "limit": problem.rate_limit}
    for name in ORDER:
        run = descent.walk(problem, getattr(FourRates, name).span.default, max_passes=PASSES, watch=False)
        level, slope = run.parameters[-1]
        values |= {f"{name}_level": level, f"{name}_loss": run.losses[-1], f"{name}_slope": slope}
    return values
