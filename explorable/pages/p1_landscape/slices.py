import numpy as np

from explorable.kit import PEOPLE, Axis, Marker, Plot
from explorable.pages.p1_landscape.one_line import OneLine


class Slices(OneLine):
    title = "Each slice is a parabola, and its tangent says which way is down"

    by_level = Plot("Vary the level, slope frozen")
    by_slope = Plot("Vary the slope, level frozen")

    def draw(self) -> None:
        loss, gradient = self.problem.loss(self.line), self.gradient()
        up = Axis.around("Loss", 0, self.problem.loss(self.reachable()))  # shared, so the two points stand level

        self.by_level.frame(self.axis("level", 53, 79, holding=self.level), up)
        self.by_slope.frame(self.axis("slope", -2.8, 4, holding=self.slope), up)
        self.draw_slice(self.by_level, 0, "level", "dot")
        self.draw_slice(self.by_slope, 1, "slope", "square")
        self.by_level.handle("The level", self.level, loss, lambda level, _: self.move_line(level, self.slope))
        self.by_slope.handle("The slope", self.slope, loss, lambda slope, _: self.move_line(self.level, slope))

        self.show("loss", "Loss", loss)
        self.show("gradient-level", "Level’s derivative", gradient[0], role="level")
        self.show("gradient-slope", "Slope’s derivative", gradient[1], role="slope")
        pairs = zip(gradient, ("level", "slope"), strict=True)
        advice = [f"{'raise' if derivative < 0 else 'lower'} the {name}" for derivative, name in pairs if derivative]
        self.say(f"To go down, {' and '.join(advice)}." if advice else "Both tangents are flat: this is the bottom.")

    def draw_slice(self, plot: Plot, k: int, name: str, marker: Marker) -> None:
        here, loss, derivative = self.line[k], self.problem.loss(self.line), self.gradient()[k]
        values = np.linspace(plot.x.low, plot.x.high, 81)
        plot.line("Loss along the slice", values, self.problem.slice(self.line, k, values), "muted")

        # The tangent keeps one length on the screen, however steep it is.
        run = 0.22 / np.hypot(1 / plot.x.length, derivative / plot.y.length / plot.aspect) * np.array([-1, 1])
        plot.line("Tangent", here + run, loss + derivative * run, name, width=2.5)
        plot.point("Current line", here, loss, name, marker=marker, size=11)
        if derivative:
            start, tip = here - np.sign(derivative) * plot.x.length * np.array([0.04, 0.16])
            plot.arrow("The way down", (start, loss), (tip, loss), "downhill")
            plot.label(tip, loss, "down", "downhill", "right" if derivative < 0 else "left")


def results() -> dict[str, float]:
    problem = PEOPLE.problem()
    by_level, by_slope = problem.gradient((60, 2))
    before, after = problem.loss([(60, 2), (60.01, 2)])
    return {"by_level": by_level, "by_slope": by_slope, "before": before, "after": after}
