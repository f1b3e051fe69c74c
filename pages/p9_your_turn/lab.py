from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from descent import Run
from explorable.kit import Choice, Html, Number, Pass, Passes, Plot, Rate, Setting, Span, counted, verdict
from explorable.kit.takeaways import Rewritten

from . import lab_forms, lab_plots
from .lab_choosing import Choosing
from .lab_fitting import MOMENTUM, RULES, SCALINGS
from .lab_reading import fitting_of
from .lab_sources import anscombe
from .lab_walking import Instalments

SEPARATED = (
    "Some boundary leaves no row on its wrong side, so there is no best fit. Making the slopes steeper always lowers "
    "the loss, and they grow for as long as the walk goes on. Trust where the boundary lies, but not how sure it seems."
)


class Lab(Choosing):
    title = "The same walk fits any table"
    practice, minutes = True, 5

    # The data decide where these start, and what their sliders cover.
    pass_ = Pass()
    rate = Rate(0.1, 1e-120, 1e60)
    passes = Passes(200, 5000)
    tolerance = Number(1e-8, 1e-120, 1e60, "Tolerance", log=True)
    inputs = Choice("standardised", SCALINGS, "Inputs")

    fit = Plot("The fit", aspect=1.6)
    surface = Plot("The trail on the surface", aspect=1.6)
    loss = Plot("The loss", aspect=1.6)
    curvatures = Plot("The curvatures", aspect=1.6)

    _form: tuple[object, Html] = (None, Html())
    _walking: Mapping[object, Instalments] = {}  # the latest, by its settings

    @property
    def names(self) -> tuple[str, ...]:
        return self.fitting.names

    @property
    def rewritten(self) -> Rewritten | None:
        original = partial(self.fitting.in_original_units, self.inputs)
        return Rewritten(self.inputs, original) if self.inputs == "decorrelated" else None

    @property
    def reach(self) -> float | None:
        """The rate × curvature at which a direction is unstable. The adaptive rules have none."""
        return {"plain": 2, "momentum": 2 * (1 + MOMENTUM)}.get(self.rule)

    def span(self, setting: Setting[Any]) -> Span:
        span = super().span(setting)
        if setting.key == "rate" and self.inputs in SCALINGS:
            problem = self.fitting.problem(self.inputs)
            limit = problem.rate_limit if self.model == "line" else 10 * problem.safe_rate
            limit = limit * self.reach / 2 if self.reach else 30 * span.default
            return replace(span, slider=(float(f"{limit / 1000:.0e}"), float(f"{limit * 3:.0e}")))
        if setting.key == "tolerance":
            return replace(span, slider=(float(f"{span.default / 1e4:.0e}"), float(f"{span.default * 1e10:.0e}")))
        if setting.key == "passes":
            return replace(span, high=self.fitting.most_passes, slider=(1, min(5000, self.fitting.most_passes)))
        return span

    def walk_on(self, problem: Any) -> tuple[Run, bool]:
        """The walk so far, and whether that is all of it. A pass on a bowl reads no rows, so it is always quick."""
        options = {"max_passes": self.passes, "tolerance": self.tolerance, **RULES[self.rule][1]}
        key = (problem, self.rate, *options.items())
        if self.model == "line":
            self._walking = {}
            return self.walk(problem, self.rate, **options), True
        self._walking = {key: self._walking.get(key) or Instalments(problem, self.rate, **options)}
        walking = self._walking[key]
        walking.go_on(self.patience)
        self.runs[key] = walking.run
        return walking.run, walking.finished

    def draw(self) -> None:
        fitting, draggable = self.fitting, self.draggable
        problem, exact = fitting.problem(self.inputs), fitting.exact
        run, finished = self.walk_on(problem)
        last = run.passes if finished else self.passes
        now = min(self.scrubbed(last), run.passes)
        line = fitting.in_original_units(self.inputs, run.parameters[now])

        lab_plots.draw_fit(self.fit, fitting, line, room=0.2 if draggable else 0.08)
        for k, (x, y) in enumerate(fitting.rows if draggable else ()):
            self.fit.handle(f"Point {k + 1}", x, y, partial(self.move_point, k, self.fit))
        lab_plots.draw_surface(self.surface, fitting, run, now, self.answer_hidden)
        lab_plots.draw_loss(self, self.loss, fitting, run, now, last)
        curvatures = problem.curvatures if self.model == "line" else problem.curvatures(run.parameters[now])
        lab_plots.draw_curvatures(self.curvatures, curvatures, self.reach and self.reach / self.rate)

        self.write("lead", lab_forms.BRING)
        self.write("lead", self.form())
        self.show("rows", "Rows used", len(problem.y))
        first, text = "Best slope" if len(fitting.names) == 2 else "Best slope for x", "none" if exact is None else None
        self.show("best-slope", first, None if exact is None else exact[1], role="answer", text=text)
        self.show("best-intercept", "Best intercept", None if exact is None else exact[0], role="answer", text=text)
        if self.model == "line":
            self.show("condition-number", "Steepest ÷ gentlest, κ", problem.condition_number)
            if self.reach:
                self.mark("rate", problem.rate_limit * self.reach / 2)
        else:
            self.show("loss", "Loss", run.losses[now])
            self.show("misclassified", "Misclassified", int(problem.misclassified(run.parameters[now])))
        self.show("reason", "Why it stopped", run.reason if finished else None)
        if not finished:
            self.postpone()
            self.say(f"Still walking: each pass reads all {counted(len(problem.y), 'row')}.")
        elif exact is None:
            self.say(SEPARATED)
        else:
            self.say(verdict(run, inputs=fitting.problem if self.model == "line" else None))
        if self.inputs == fitting.plan().inputs == "decorrelated":
            self.say("These features are too alike for standardising to be enough, so the walk is on mixtures of them.")
        self.write("detail", lab_forms.coefficients(fitting, fitting.swept(line), now, self.answer_hidden))

    def form(self) -> Html:
        """It can be long, and no slider changes it."""
        key = (self.source, self.choice, self.own is None, self.data_control(), self.table, self.line, self.hidden)
        if key != self._form[0]:
            self._form = (key, lab_forms.choices(self))
        return self._form[1]


def results() -> dict[str, float]:
    source = anscombe("anscombe-1")
    standard = fitting_of(source.table, source.choice).standard
    intercept, slope = standard.in_original_units(standard.optimum)
    return {"intercept": intercept, "slope": slope}
