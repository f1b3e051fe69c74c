import numpy as np

from explorable.figures.own_data import OwnData
from explorable.kit import PEOPLE, Number, Plot, Switch, action, written

from .one_line import OneLine, level_slider, slope_slider

MOST_SQUARES = 20  # any more would hide one another
MOST_LABELS = 3


class ByHand(OneLine):
    title = "Every line has one loss"

    level = level_slider(62)
    slope = slope_slider(-0.6)
    best_level = Number(None, -1e100, 1e100, "Level of the best line so far", control=False)
    best_slope = Number(None, -1e100, 1e100, "Slope of the best line so far", control=False)
    revealed = Switch(False, "Answer revealed", control=False)

    fit = Plot("The residuals and their squares", aspect=1.5)

    @action("How near did I come?")
    def reveal(self) -> None:
        self.revealed = True

    @property
    def best(self) -> tuple[float, float]:
        return self.best_level, self.best_slope

    def open(self, query: str) -> list[str]:
        """A link that names no best line leaves the reader's own. Reset, whose query is empty, clears it."""
        data, best = self.data, self.best
        notices = super().open(query)
        if query and self.data == data and None in self.best:
            self.best_level, self.best_slope = best
        return notices

    def receive(self, own: OwnData | None) -> None:
        if self.data_key == "mine":
            self.restore({"best_level": None, "best_slope": None})
        super().receive(own)

    def reconcile(self) -> None:
        if None in self.best or self.problem.loss(self.line) < self.problem.loss(self.best):
            self.best_level, self.best_slope = self.line

    def draw(self) -> None:
        loss, best = self.problem.loss(self.line), self.best
        revealed = self.revealed and not self.answer_hidden

        self.draw_data(self.fit, self.line, residuals=True, answer=revealed, up_to=76, holding=self.level)
        if len(self.sample.x) <= MOST_SQUARES:
            self.draw_squares()
        if len(self.sample.x) <= MOST_LABELS:
            self.label_residuals()
        if best != self.line:
            self.draw_line(self.fit, best, "muted", "Best line so far", faint=True)
            edge = self.fit.x.value_at(0.02)
            self.fit.label(edge, float(self.problem.predict(best, edge)), "best so far", side="above right")

        self.show("loss", "Loss", loss)
        self.show("best-so-far", "Best so far", self.problem.loss(best))
        self.show(
            "best-loss", "Best possible", self.sample.loss(self.problem.optimum) if revealed else None, role="answer"
        )
        if revealed:
            self.say(self.marked(best))
        else:
            self.say(f"Your best line so far has level {written(best[0])} and slope {written(best[1])}.")
        if self.revealed or self.answer_hidden:
            self.disable("reveal")

    def draw_squares(self) -> None:
        """Square on the screen, whatever the units of the two axes."""
        plot, residuals = self.fit, self.problem.residuals(self.line)
        widths = np.abs(residuals) / plot.y.length * plot.x.length / plot.aspect
        for x, y, residual, width in zip(self.sample.x, self.sample.y, residuals, widths, strict=True):
            far = x - width if residual * self.slope > 0 else x + width  # the side that the line does not cross
            plot.area((x, far, far, x), (y, y, y - residual, y - residual), "uphill", alpha=0.14)

    def label_residuals(self) -> None:
        for x, y, residual in zip(self.sample.x, self.sample.y, self.problem.residuals(self.line), strict=True):
            self.fit.label(x, y, f"e = {written(residual, 3)}", "ink", "above" if residual >= 0 else "below")

    def marked(self, best: tuple[float, float]) -> str:
        level, slope = map(written, self.sample.tidy(self.problem.optimum))
        answer = f"The best line, dashed, has level {level} and slope {slope}."
        excess = self.problem.excess_loss(best)
        if excess <= 1e-9 * self.sample.spread[0] ** 2:
            return f"{answer} You found it exactly."
        return f"{answer} Your best loss is {written(excess)} above its loss."


def results() -> dict[str, float]:
    problem, flat = PEOPLE.problem(), (65, 0)
    e1, e2, e3 = problem.residuals(flat)
    return {"e1": e1, "e2": e2, "e3": e3, "square": e1**2, "loss": problem.loss(flat)}
