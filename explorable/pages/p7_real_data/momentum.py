import descent
from explorable.kit import PEOPLE, Axis, Count, LineFigure, Number, Pass, Plot, Rate, action, counted, verdict

MOST = 0.999  # at 1, a walk would never slow down


def outcome(run: descent.Run) -> str:
    settled = run.reason is descent.StopReason.SETTLED
    return counted(run.passes, "pass") if settled else run.reason.label


class Momentum(LineFigure):
    title = "Remembering the last step speeds up a narrow valley"

    pass_ = Pass()
    momentum = Number(0.6, 0, MOST, "Momentum β", step=0.01, slider=(0, 0.99))
    rate = Rate(0.03, 0.001, 0.2)
    passes = Count(200, 1, 2000, "Passes allowed", log=True)

    surface = Plot("Two walks down one valley")
    loss = Plot("Loss above its floor")

    @action("Use the best pair")
    def best_pair(self) -> None:
        rate, momentum = self.problem.best_momentum
        self.momentum = min(momentum, MOST)
        # If the momentum had to be cut, so must the rate, to stay inside its limit.
        self.rate = rate if momentum <= MOST else MOST * (1 + MOST) * self.problem.rate_limit

    def draw(self) -> None:
        problem = self.problem
        run = self.walk(problem, self.rate, max_passes=self.passes, momentum=self.momentum)
        plain = self.walk(problem, problem.best_rate, max_passes=self.passes)
        now = self.shown(run, plain)
        self.mark("rate", problem.rate_limit * (1 + self.momentum))

        self.draw_surface(self.surface)
        self.surface.trail(plain, now, "muted", "Plain, at its best rate")
        self.surface.trail(run, now, name="With momentum")

        self.loss.frame(Axis.of_passes(self.passes), Axis.falling("Loss − best loss", run.excess_losses[0], 22))
        self.loss.series("plain", plain.excess_losses, "muted", upto=now, at=0.7, side="above right")
        self.loss.series("momentum", run.excess_losses, upto=now, at=0.75, side="below left")

        self.show("passes", "With momentum", run.passes, text=outcome(run), role="downhill")
        self.show("plain-passes", "Plain, at its best rate", plain.passes, text=outcome(plain))
        self.show("loss", "Loss with momentum", run.losses[min(now, run.passes)])
        self.say(verdict(run))


def race(problem: descent.Problem) -> tuple[int, int]:
    """The passes needed to settle, plain and with momentum, each at its best."""
    rate, momentum = problem.best_momentum
    plain = descent.walk(problem, problem.best_rate, max_passes=10**6)
    return plain.passes, descent.walk(problem, rate, momentum=momentum, max_passes=10**6).passes


def results() -> dict[str, float]:
    problem = PEOPLE.problem()
    found = dict(zip(("rate", "momentum"), problem.best_momentum, strict=True))
    for name, stretch in (("people", 1), ("ten", 10)):
        stretched = descent.Problem(stretch * PEOPLE.x, PEOPLE.y, inputs="centred")
        found[f"{name}_kappa"] = stretched.condition_number
        found[f"{name}_plain"], found[f"{name}_quick"] = race(stretched)
    return found | {
        "limit": problem.rate_limit,
        "start": descent.walk(problem, 0.03, momentum=0.6).passes,
        "without": descent.walk(problem, 0.03).passes,
    }
