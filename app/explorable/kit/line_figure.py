"""What the figures about one straight line share: their data, the data plot and the surface."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any
from urllib.parse import parse_qsl, urlencode

import numpy as np

from descent import Objective, Problem, Run
from explorable.figures.axis import Axis, round_step
from explorable.figures.owning import Owning
from explorable.figures.settings import Choice, Number, Rate, Setting, Span
from explorable.figures.sketch import Corner
from explorable.kit.advice import NARROW
from explorable.kit.figure import Figure
from explorable.kit.plot import Plot
from explorable.kit.samples import PEOPLE, SAMPLES, Sample, sample_of
from explorable.markup import tag

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

_NAMES = {"people": "Three people", "crowd": "A crowd of 15", "mine": "My data"}
_VALLEY = 1.8  # how many times as long as it is wide a contour looks
_MOST_RESIDUALS = 40  # more would hide the data


class LineFigure(Owning, Figure):
    """Ranges are declared for the three people, and carried over to the reader's own data.

    That holds for every `Rate`, and for every `Number` whose role is "level" or "slope".
    """

    tilt: Any  # a `Tilt`, in a figure that draws the bowl
    offered: tuple[str, ...] = ("people",)
    data = Choice("people", _NAMES, "Data", resets=("*",))

    @property
    def home(self) -> Sample:
        """The chosen data, before any point is dragged."""
        return sample_of(self.brought) if self.brought and self.data == "mine" else SAMPLES.get(self.data, PEOPLE)

    @property
    def sample(self) -> Sample:
        return self.home

    @property
    def problem(self) -> Problem:
        return self.sample.problem()

    @property
    def names(self) -> tuple[str, ...]:
        return (self.sample.x_label, self.sample.y_label) if self.data == "mine" else ()

    def span(self, setting: Setting[Any]) -> Span:
        span = setting.span
        if setting.key == "data":
            return replace(span, options={k: _NAMES[k] for k in (*self.offered, "mine") if k != "mine" or self.brought})
        if self.data != "mine" or not isinstance(setting, Number):
            return span
        if isinstance(setting, Rate):
            default, low, high = (float(f"{self.carried_rate(r):.3g}") for r in (span.default, *(span.slider or ())))
            return Span(default, min(span.low, low), max(span.high, high), (low, high))
        if setting.role in ("level", "slope"):
            ends = self.carried(setting.role, *(span.slider or (span.low, span.high)))
            step = round_step((ends[1] - ends[0]) / 400)
            default, low, high, first, last = (
                float(f"{round(value / step) * step:.14g}")
                for value in (*self.carried(setting.role, span.default, span.low, span.high), *ends)
            )
            if not span.default:  # a walk from zero starts there whatever the data
                return Span(0, min(low, 0), max(high, 0))
            return Span(default, low, high, (first, last), step)
        return span

    def preset(self, query: str) -> list[str]:
        """The data stay as they are, and the preset's rates are carried over to them."""
        given = {"data": self.data_key} | dict(parse_qsl(query))
        for key, text in given.items():
            if isinstance(self.settings().get(key), Rate):
                given[key] = repr(self.carried_rate(float(text)))
        return self.open(urlencode(given))

    def walk(self, problem: Objective, rate: float | Callable[[int], float], **options: Any) -> Run:
        """The usual tolerance suits kilograms. With a much smaller y, it would stop every walk at once."""
        decades = math.ceil(math.log10(self.home.spread[0] / PEOPLE.spread[0]))
        finer = {"tolerance": 10.0 ** (decades - 8)} if decades < -1 else {}
        return super().walk(problem, rate, **finer | options)

    def carried_rate(self, rate: float) -> float:
        """The rate that stands to the limit of the reader's data as the given one does to the three people's."""
        return rate / PEOPLE.problem().rate_limit * self.home.problem().rate_limit if self.data == "mine" else rate

    def carried(self, parameter: str, *values: float) -> list[float]:
        """Levels or slopes that stand to the reader's data as the given ones do to the three people."""
        if self.data != "mine":
            return list(values)
        mine, k = self.home, ("level", "slope").index(parameter)
        stretch = mine.spread[k] / PEOPLE.spread[k]
        return [float(mine.problem().optimum[k] + (v - PEOPLE.problem().optimum[k]) * stretch) for v in values]

    def compose(self) -> None:
        super().compose()
        if self.data == "mine":
            rows, drawn = len(self.sample.x), len(self.sample.shown[0])
            thinned = f" Plots draw {drawn:,} of the {rows:,} rows; the fit uses all." if drawn < rows else ""
            ours = self.data_key == "class"  # the page then leaves that text out
            words = " The text around this figure describes the three people." * (not ours) + thinned
            whose = "the class’s" if ours else "your"
            if self.problem.condition_number > NARROW:
                words += " Centring x leaves these data a narrow valley, so walks crawl; the lab standardises it."
            self.write("lead", tag("p", tag("strong", f"Showing {whose} data."), words, class_="mine"))

    def axis(self, parameter: str, low: float, high: float, *, holding: float | None = None) -> Axis:
        """The axis of the "level" or the "slope", with a range given for the three people.

        It grows only if the value that it is `holding` lies outside that range.
        """
        low, high = self.carried(parameter, low, high)
        if holding is not None and not low <= holding <= high:
            return Axis.around(self.named(parameter), (low, high, holding), margin=0.15)
        return Axis(self.named(parameter), low, high)

    def named(self, parameter: str) -> str:
        unit = self.sample.level_unit if parameter == "level" else self.sample.slope_unit
        return parameter.capitalize() + (f" ({unit})" if unit else "")

    def draw_data(
        self,
        plot: Plot,
        line: ArrayLike,
        *,
        residuals: bool = False,
        answer: bool = True,
        down_to: float = 54,
        up_to: float = 78,
        holding: ArrayLike = (),
    ) -> None:
        """The data and the current line.

        `down_to=0` makes room for a line that starts from nothing, and `holding` for any other values of y.
        """
        sample, home = self.sample, self.home  # the axes ignore dragged points
        people = self.data != "mine"
        across = Axis(home.x_label, 158, 182) if people else Axis.around(home.x_label, home.extent[0])
        lowest = self.carried("level", down_to) if down_to else 0
        highest = self.carried("level", up_to)
        up = Axis.around(home.y_label, lowest, highest, () if people else home.extent[1], holding, margin=0.1)
        plot.frame(across, up)
        x, y = sample.shown
        if residuals:
            some = slice(None, None, -(-len(x) // _MOST_RESIDUALS))
            plot.segments("", (x[some], y[some]), (x[some], self.problem.predict(line, x[some])))
        if answer:
            self.draw_line(plot, self.problem.optimum, "answer", "Known answer")
        self.draw_line(plot, line)
        plot.points("Data", x, y, size=9 if len(x) < 30 else 5, alpha=1 if len(x) < 30 else 0.45)

    def draw_line(
        self,
        plot: Plot,
        line: ArrayLike,
        role: str = "downhill",
        name: str = "Current line",
        *,
        faint: bool = False,
    ) -> None:
        ends = np.array([plot.x.low, plot.x.high])
        if faint:
            plot.line(name, ends, self.problem.predict(line, ends), role, width=1.25, alpha=0.3)
        else:
            plot.straight(name, self.problem.predict(line, ends), role)

    def draw_surface(self, plot: Plot, *, equal: bool = False, key: Corner | None = "top right") -> None:
        """Contours, framed to hold a walk from zero to the answer. Whatever the data, the valley runs across."""
        (level, slope), (rise, tilt) = self.home.problem().optimum, self.home.spread
        far = max(abs(level), rise)
        across = Axis.around(self.named("level"), 0, level - 0.2 * far, level + 0.2 * far)
        reach = _VALLEY * across.length / plot.aspect * tilt / rise / 2
        if abs(slope) > 0.8 * reach:  # the start is further across the valley than along it
            across, reach = across.widened(across.length * abs(slope) / (0.8 * reach)), abs(slope) / 0.8
        plot.frame(across, Axis(self.named("slope"), slope - reach, slope + reach), equal=equal)
        plot.contours(self.problem, key=key)

    def draw_bowl(self, plot: Plot, reach: tuple[float, float], inside: ArrayLike, *, ringed: bool = False) -> None:
        """The surface as a bowl, in a figure with a `tilt`. It grows to keep the point `inside` within its rim.

        `reach` is from the answer to the frame's sides, for the three people. `ringed` draws the point's contour.
        """
        problem, sides = self.problem, np.array(reach) * self.home.spread / PEOPLE.spread
        if problem.curvatures[0] > 0:
            needed = np.abs(problem.contour(problem.excess_loss(inside)) - problem.optimum).max(axis=0)
            sides *= max(1, (needed / sides).max() / 0.97)
        ends = zip(("level", "slope"), problem.optimum - sides, problem.optimum + sides, strict=True)
        plot.frame(*(Axis(self.named(name), low, high) for name, low, high in ends))
        plot.contours(problem, through=inside if ringed else None, tilt=self.tilt, key="bottom left")
        if problem.curvatures[0] > 0:
            plot.tilter(self.tilt, partial(setattr, self, "tilt"))

    def move_line(self, level: float, slope: float) -> None:
        """Set `level` and `slope` from a drag, within the limits that a link would accept."""
        for parameter, value in (("level", level), ("slope", slope)):
            span = self.span(self.settings()[parameter])
            setattr(self, parameter, min(max(value, span.low), span.high))

    def show_line(self, line: ArrayLike) -> None:
        level, slope = self.sample.tidy(line)
        self.show("level", "Level", level, self.sample.level_unit, role="level")
        self.show("slope", "Slope", slope, self.sample.slope_unit, role="slope")
        self.show("loss", "Loss", self.sample.loss(line))
