import math

import numpy as np

from explorable.kit import PEOPLE, Plot, Side, Switch, linked, written

from .one_line import OneLine, level_slider, slope_slider

RATE = 0.02
ARROW = 0.25  # of the frame's height


class Gradient(OneLine):
    title = "The gradient crosses its contour at a right angle"

    level = level_slider(62, 61, 71)
    slope = slope_slider(1.6, -1.4, 2.6)
    equal = Switch(True, "Equal scales on both axes", more=True)

    surface = Plot("The loss surface, from above", aspect=1.4)

    def draw(self) -> None:
        plot, here, gradient = self.surface, np.array(self.line), self.gradient()
        self.frame()
        plot.contours(self.problem, through=here, key="bottom left")
        if gradient.any():
            self.draw_arrows(here, gradient)
            self.say(f"As drawn, the arrows meet the contour at {self.angle():.0f}°.")
            self.draw_step(here - self.carried_rate(RATE) * gradient)
        else:
            self.say("At the minimum the gradient is zero, and no direction is downhill.")
        self.draw_point(plot)

        self.show("loss", "Loss", self.problem.loss(here))
        self.show("gradient-level", "Level’s derivative", gradient[0], role="level")
        self.show("gradient-slope", "Slope’s derivative", gradient[1], role="slope")

    def draw_step(self, landing: np.ndarray) -> None:
        self.surface.point("After one step", landing[0], landing[1], "downhill", marker="ring", size=11)
        level, slope, loss = map(written, (*landing, self.problem.loss(landing)))
        self.say(f"One step lands at ({level}, {slope}), with a loss of {loss}.")

    def frame(self) -> None:
        levels, slopes = ((59, 73), (-4.4, 5.6)) if self.equal else ((38, 94), (-2.9, 4.1))
        across, up = self.axis("level", *levels, holding=self.level), self.axis("slope", *slopes, holding=self.slope)
        self.surface.frame(across, up, equal=self.equal)

    def on_screen(self, step: np.ndarray) -> np.ndarray:
        """A step in the parameters, measured in heights of the frame."""
        plot = self.surface
        return step / (plot.x.length / plot.aspect, plot.y.length)

    def angle(self) -> float:
        by_level, by_slope = self.gradient()
        arrow, contour = self.on_screen(np.array([(by_level, by_slope), (-by_slope, by_level)]))
        return math.degrees(math.acos(min(abs(arrow @ contour) / math.hypot(*arrow) / math.hypot(*contour), 1)))

    def draw_arrows(self, here: np.ndarray, gradient: np.ndarray) -> None:
        plot = self.surface
        arrow = ARROW * gradient / math.hypot(*self.on_screen(gradient))
        top, foot = self.tip(here, arrow), self.tip(here, -arrow)
        plot.line("", (here[0], top[0]), (here[1], here[1]), "level", width=1.5, dashed=True)
        plot.line("", (top[0], top[0]), (here[1], top[1]), "slope", width=1.5, dashed=True)
        for name, tip in (("uphill", top), ("downhill", foot)):
            plot.arrow(f"{name.capitalize()} arrow", here, tip, name, width=2.25)
            across, up = np.abs(self.on_screen(arrow))
            side: Side = "right" if up > across else "above" if name == "uphill" else "below"
            plot.label(tip[0], tip[1], name, name, side)
        if self.equal:
            out, along = 0.2 * arrow, 0.2 * arrow[::-1] * (1, -1)
            corner = here + np.array([out, out + along, along])
            plot.line("", corner[:, 0], corner[:, 1], "uphill", width=1)

    def tip(self, here: np.ndarray, arrow: np.ndarray) -> np.ndarray:
        """An arrow stops short at the frame's edge, so that it keeps its head."""
        x, y = self.surface.x, self.surface.y
        room = np.where(arrow > 0, (x.high, y.high) - here, here - (x.low, y.low)) / np.abs(arrow)
        return here + arrow * np.clip(0.95 * np.nanmin(room), 0, 1)


def results() -> dict[str, float]:
    problem, here = PEOPLE.problem(), np.array([62, 1.6])
    gradient = problem.gradient(here)
    landing = here - RATE * gradient
    stretched = linked(Gradient, "equal=off")
    stretched.frame()
    return {
        "rate": RATE,
        "by_level": gradient[0],
        "by_slope": gradient[1],
        "next_level": landing[0],
        "next_slope": landing[1],
        "before": problem.loss(here),
        "after": problem.loss(landing),
        "angle": stretched.angle(),
    }
