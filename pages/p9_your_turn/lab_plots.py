"""The lab's pictures, for any number of features and numbers of any size."""

from __future__ import annotations

from functools import lru_cache

import numpy as np

from descent import Problem, Run
from descent.classifier import sigmoid
from explorable.figures.own_data import label
from explorable.figures.sketch import Corner
from explorable.kit import Axis, Figure, Plot, written
from explorable.kit.losses import drawn_losses, loss_axis, withhold

from .lab_fitting import Fitting

_ROUND_ENOUGH = 30  # up to this κ, equal scales show the bowl's true shape and still leave room for the walk
_MOST_SHADED = 2000  # rows, each of which is read for every point of the shading


def draw_fit(plot: Plot, fitting: Fitting, line: np.ndarray, room: float) -> None:
    """One feature gives a line through the data. Several give each row's prediction against its target."""
    x, y = fitting.drawn
    up = Axis.around(label(fitting.names[-1]), y, margin=room)
    size, alpha = (9, 1.0) if len(y) < 30 else (5, 0.45) if len(y) < 400 else (4, 0.3)
    if fitting.model == "logistic":
        _draw_classes(plot, fitting, line, size, alpha)
        return
    if x.shape[1] == 1 and fitting.exact is not None:
        plot.frame(Axis.around(label(fitting.names[0]), x, margin=room), up)
        ends = np.array([plot.x.low, plot.x.high])
        plot.straight("Known answer", fitting.exact[0] + fitting.exact[1] * ends, "answer")
        plot.straight("Current line", line[0] + line[1] * ends)
        plot.points("Data", x[:, 0], y, size=size, alpha=alpha)
        return
    plot.frame(Axis("Predicted", up.low, up.high), up)
    plot.line("A perfect prediction", (up.low, up.high), (up.low, up.high), "muted", width=1.25, dashed=True)
    predictions = line[0] + x @ line[1:]
    plot.points("Rows", predictions, y, "downhill", size=size, alpha=alpha)
    if not ((up.low <= predictions) & (predictions <= up.high)).any():
        plot.label((up.low + up.high) / 2, up.high, "all off the plot", "uphill", "below")


def _draw_classes(plot: Plot, fitting: Fitting, line: np.ndarray, size: float, alpha: float) -> None:
    """The probability against the one feature or, with several, against each row's score."""
    (x, y), alone = fitting.drawn, len(fitting.names) == 2
    across = x[:, 0] if alone else np.clip(np.nan_to_num(line[0] + x @ line[1:]), -1e100, 1e100)
    chance = f"Probability of {written(fitting.selection.y.max())}"
    axis = Axis.around(label(fitting.names[0]), across) if alone else Axis.around("Score", across, -4, 4)
    plot.frame(axis, Axis(chance, -0.08, 1.08))
    along = np.linspace(axis.low, axis.high, 200)

    def curve(fitted: np.ndarray) -> np.ndarray:
        return sigmoid(fitted[0] + fitted[1] * along if alone else along)

    if alone and fitting.exact is not None:
        plot.line("Known answer", along, curve(fitting.exact), "answer", dashed=True)
    plot.line("Current curve", along, curve(line), "downhill")
    plot.points("Data", across, y, size=size, alpha=alpha)


def _parameter_names(inputs: str, alone: bool) -> tuple[str, str]:
    slope = "Slope" if inputs in ("raw", "centred") else "Scaled slope"
    return "Intercept" if inputs == "raw" else "Level", slope if alone else "First slope"


def _clear_of(slope: float) -> Corner:
    """Where the key will not cover the end of a walk from zero to this slope."""
    return "bottom right" if slope > 0 else "top right"


def _draw_ground(plot: Plot, fitting: Fitting, run: Run, now: int) -> None:
    """Logistic regression's loss is no bowl. With several features, no plane holds the walk, so none is shaded."""
    problem = run.problem
    far = np.nan_to_num(run.parameters[-1] if problem.optimum is None else problem.optimum)[:2].clip(-1e100, 1e100)
    if problem.optimum is None:  # In powers of two, so that the shading is seldom traced again.
        far = np.sign(far) * 2 ** np.ceil(np.log2(np.abs(far) + 1e-100))
    room = 1.5 / np.sqrt(4 * problem.hessian(np.zeros(problem.size)).diagonal()[:2].clip(1e-200))
    names = _parameter_names(problem.inputs, alone=len(fitting.names) == 2)
    plot.frame(
        *(Axis.around(n, 0, end - gap, end + gap, -gap, gap) for n, end, gap in zip(names, far, room, strict=True))
    )
    if len(fitting.names) == 2 and len(fitting.y) <= _MOST_SHADED:
        plot.landscape(problem.loss, key=_clear_of(far[1]))
    if problem.optimum is not None:
        plot.point("Known answer", problem.optimum[0], problem.optimum[1], "answer", marker="cross", size=19)
    plot.trail(run, now)


def draw_surface(plot: Plot, fitting: Fitting, run: Run, now: int, answer_hidden: bool) -> None:
    problem = run.problem
    if fitting.model == "logistic":
        _draw_ground(plot, fitting, run, now)
        return
    if len(fitting.names) > 2 and answer_hidden:
        withhold(plot)
        return
    if len(fitting.names) == 2:
        level, slope = problem.optimum
        rise = fitting.spread / np.sqrt(problem.hessian.diagonal() / 2)
        first, second = _parameter_names(problem.inputs, alone=True)
        across = Axis.around(first, 0, level + np.array([-1, 1]) * rise[0])
        overshoot = -problem.rate_limit * problem.gradient([0, 0])[1]  # where the boldest safe first step lands
        up = Axis.around(second, 0, overshoot, slope - rise[1], slope + rise[1])
        plot.frame(across, up, equal=problem.condition_number < _ROUND_ENOUGH)
        plot.contours(problem, key=_clear_of(slope))
        plot.trail(run, now)
        return
    # Seen along its own directions a bowl has no tilt, so two of them show the walk with no distortion.
    ends = [int(np.argmax(problem.curvatures > 0)), -1]
    gentle, steep = ((run.parameters - problem.optimum) @ problem.directions[:, ends]).T
    reach = max(abs(gentle[0]), abs(steep[0])) or fitting.spread
    wide, high = (1.25 * max(abs(way[0]), 1e-6 * reach) for way in (gentle, steep))
    across, up = Axis("Gentlest direction", -wide, wide), Axis("Steepest direction", -high, high)
    plot.frame(across, up, equal=problem.condition_number < _ROUND_ENOUGH)
    plot.contours(_bowl(problem.condition_number), key=None)
    plot.path("The walk", gentle, steep, upto=now, dotted=True)


@lru_cache(maxsize=2)
def _bowl(condition_number: float) -> Problem:
    """A surface with its lowest point at zero, that many times steeper up than across."""
    return Problem(np.sqrt(condition_number) * np.array([-1, 1]), [0, 0])


def draw_loss(figure: Figure, plot: Plot, fitting: Fitting, run: Run, now: int, last: int) -> None:
    losses = drawn_losses(figure, run)
    usual = Axis.falling("Loss − floor", losses[0], np.log10(max(losses[0] / fitting.plan().tolerance ** 2, 1e6)))
    if losses is run.losses:
        usual = Axis.falling("Loss", losses[0], 5)
    plot.frame(Axis.of_passes(last), loss_axis(figure, usual, run))
    plot.series("The loss", losses, upto=now)


def draw_curvatures(plot: Plot, curvatures: np.ndarray, bearable: float | None) -> None:
    """A direction is safe while its curvature is below what the rate can bear, if the optimiser has such a limit."""
    curvatures = curvatures[curvatures > 0] if curvatures[-1] > 0 else np.full(1, 1e-300)
    places = np.arange(1, len(curvatures) + 1)
    up = Axis.around("Curvature", curvatures[0] / 5, curvatures[-1] * 40, log=True)
    plot.frame(Axis("Direction", 0.4, len(places) + 0.6, whole=True), up)
    plot.segments("", (places, up.low), (places, curvatures))
    size = 9 if len(places) < 13 else 5
    if bearable is None:
        plot.points("Curvatures", places, curvatures, size=size)
        return
    ceiling = min(max(bearable, up.low), up.high)
    plot.area([0, 99, 99, 0], [ceiling, ceiling, up.high, up.high], "uphill", alpha=0.08)
    plot.rule("", y=bearable, role="uphill")
    if bearable < up.high:
        plot.label(plot.x.low, up.high, "too steep", "uphill", "below right")
    for name, role, among in (("Safe", "ink", curvatures < bearable), ("Too steep", "uphill", curvatures >= bearable)):
        plot.points(f"{name} at this rate", places[among], curvatures[among], role, size=size)
