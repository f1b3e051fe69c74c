import itertools
import re
from decimal import Decimal, localcontext

import numpy as np
import pytest
from explorable.pages.p7_real_data.noisy import late_excess, noisy_problem
from pytest import approx

import descent
from explorable.lesson import OURS


def test_the_likelihood_peaks_where_the_loss_dips_whatever_the_noise(figure):
    for noise in (1, 1.5, 4):
        bells = figure(f"why-squares?slope=0.6&noise={noise}")
        slopes, likelihoods = bells.plot("chance")["layers"]["At each slope"]
        _, losses = bells.set("instrument", "loss").plot("loss")["layers"]["At each slope"]
        assert [slopes[np.argmax(likelihoods)], slopes[np.argmin(losses)]] == approx([0.6, 0.6])
        heights = np.exp(-(np.array([-1, 2, -1]) ** 2) / 2 / noise**2) / noise / np.sqrt(2 * np.pi)
        assert bells.value("likelihood") == approx(heights.prod())


def test_the_formula_fits_the_noisy_line_and_the_wrong_bracket_scores_zero(figure):
    fit = figure("closed-form")
    assert [fit.value(key) for key in ("slope", "intercept", "rmse")] == approx([2.984234, 4.111076, 0.498106])
    assert fit.set("noise", 2).value("rmse") == approx(4 * 0.498106)
    assert fit.plot("scores")["layers"]["With the wrong brackets"][1] == approx([0] * 81, abs=1e-12)


@pytest.mark.parametrize(
    ("rate", "passes", "loss"),
    [(0.01, 100, 0.3602627), (0.1, 100, 0.248387), (0.45, 100, 0.2481097), (0.5, 100, 16963157), (0.1, 500, 0.2481097)],
)
def test_the_noisy_line_at_four_rates(figure, rate, passes, loss):
    assert figure(f"noisy-line?rate={rate}&passes={passes}").value("loss") == approx(loss)


def test_the_printed_numpy_walks_as_the_figure_does(figure):
    prose = (OURS / "p7_real_data" / "30-noisy-line.md").read_text(encoding="utf-8")
    (lines,) = re.findall(r"```python\n(.*?)```", prose, re.S)
    exec(lines, whole := {})
    assert [whole["b"], whole["w"]] == approx([4.111075474451672, 2.9842338123809142], rel=1e-12)
    # Only the early passes would show a one-after-the-other update.
    exec(lines.replace("range(500)", "range(2)"), early := {})
    shown = figure("noisy-line?pass=2")
    assert [early["b"], early["w"]] == approx([shown.value("intercept"), shown.value("slope")], rel=1e-12)


@pytest.fixture
def many_digits():
    with localcontext(prec=150):
        yield


def exact_fit(x, y, degree, ridge):
    """The normal equations, solved with as many digits as the context has."""
    rows = [[Decimal(v) ** k for k in range(degree + 1)] + [Decimal(t)] for v, t in zip(x, y, strict=True)]
    system = [[sum(row[i] * row[j] for row in rows) for j in range(degree + 2)] for i in range(degree + 1)]
    for i in range(1, degree + 1):
        system[i][i] += Decimal(ridge)
    for i, j in itertools.permutations(range(degree + 1), 2):
        share = system[j][i] / system[i][i]
        system[j] = [a - share * b for a, b in zip(system[j], system[i], strict=True)]
    return [row[-1] / row[i] for i, row in enumerate(system)]


def exact_loss(coefficients, x, y):
    predictions = (sum(c * Decimal(v) ** k for k, c in enumerate(coefficients)) for v in x)
    return np.mean([float(Decimal(t) - p) ** 2 for t, p in zip(y, predictions, strict=True)])


@pytest.mark.parametrize("ridge", [0, 1e-15, 1e-10, 0.001, 1000])
def test_every_degree_matches_a_solution_to_150_digits(figure, many_digits, ridge):
    curve = figure(f"overfitting?ridge={ridge}&instrument=weights")
    layers = curve.plot("fit")["layers"]
    for degree in range(1, 15):
        curve.set("degree", degree)
        exact = exact_fit(*layers["Training points"], degree, ridge)
        assert curve.value("train-loss") == approx(exact_loss(exact, *layers["Training points"]), rel=1e-5)
        assert curve.value("validation-loss") == approx(exact_loss(exact, *layers["Validation points"]), rel=1e-5)
        assert curve.plot("sizes")["layers"]["Weights"][1] == approx([abs(float(c)) for c in exact[1:]], rel=1e-4)


@pytest.mark.parametrize(
    ("query", "losses"),
    [
        ("degree=1", [0.0930019, 0.3090997]),
        ("degree=3", [0.02029703, 0.075513]),
        ("degree=14", [0, 696885570761.6]),
        ("degree=14&ridge=0.001", [0.0337974, 0.0590305]),
    ],
)
def test_the_sine_losses(figure, query, losses):
    curve = figure(f"overfitting?{query}")
    assert [curve.value("train-loss"), curve.value("validation-loss")] == approx(losses)


def test_a_ridge_that_rounding_would_swamp_is_refused(figure):
    curve = figure("overfitting?ridge=0.001").set("ridge", "1e-30")
    assert "Use 0, or at least" in curve.alert
    assert "ridge=0.001" in curve.view["link"]


def test_a_walk_on_the_wave_overfits_as_a_hand_written_loop_does(figure):
    layers = figure("overfitting").plot("fit")["layers"]
    (x, y), (new_x, new_y) = (np.array(layers[name]) for name in ("Training points", "Validation points"))
    rows, new_rows = (np.polynomial.legendre.legvander(2 * values - 1, 9) for values in (x, new_x))
    p, losses = np.zeros(10), {}
    for k in range(1, 3001):
        p += 0.3 * 2 / len(y) * rows.T @ (y - rows @ p)
        losses[k] = [np.mean((y - rows @ p) ** 2), np.mean((new_y - new_rows @ p) ** 2)]
    for stop in (1, 30, 777, 3000):
        shown = figure(f"overfitting?instrument=walk&stop={stop}")
        assert [shown.value("train-loss"), shown.value("validation-loss")] == approx(losses[stop])
    layers = figure("overfitting?instrument=walk").plot("curves")["layers"]
    training, validation = layers["Training loss"][1], layers["Validation loss"][1]
    assert (np.diff(training) < 1e-12).all()
    assert min(validation) < validation[0] / 5 < validation[-1] / 100


def test_every_degree_has_a_walk_that_converges(figure):
    for degree in range(1, 15):
        _, training = figure(f"overfitting?instrument=walk&degree={degree}").plot("curves")["layers"]["Training loss"]
        assert (np.diff(training) < 1e-12).all()


@pytest.mark.parametrize(
    ("rate", "batch", "decay", "floor"),
    [(0.1, 1, 0, 0.07463214), (0.1, 10, 0, 0.00693639), (0.01, 1, 0, 0.00567694), (0.1, 1, 0.01, 0.000320582)],
)
def test_the_noise_floors_of_long_walks(rate, batch, decay, floor):
    run = descent.walk(noisy_problem(), rate, max_passes=20_000, batch_size=batch, seed=1, decay=decay)
    assert late_excess(run) == approx(floor, 1e-5)


def test_each_cure_lowers_the_noise_floor_about_tenfold(figure):
    floor = figure("stochastic").value("late-excess")
    for cure in ("batch=10", "rate=0.01&passes=2000", "decay=0.01&passes=2000"):
        assert 7 < floor / figure(f"stochastic?{cure}").value("late-excess") < 15


@pytest.mark.parametrize(("batch", "step"), [(1, 0), (1, 1500), (10, 10), (7, 400), (99, 33), (100, 5)])
def test_the_rows_on_show_are_those_that_make_the_next_step(figure, batch, step):
    shown = figure(f"stochastic?batch={batch}&passes=2000&pass={step}&instrument=rows")
    x, y = np.array(shown.plot("fit")["layers"]["The batch"])
    assert shown.value("epochs") == approx(batch * step / 100)
    b, w = np.array(shown.set("pass", step + 1).plot("surface")["layers"]["In batches"])[:, -2:]
    e = y - b[0] - w[0] * x
    assert [len(x), b[1], w[1]] == approx([batch, b[0] + 0.2 * e.mean(), w[0] + 0.2 * (e * x).mean()])


def test_noise_is_blamed_only_near_the_minimum_and_costs_no_further_walks(figure, monkeypatch):
    for query in ("rate=0.001", "decay=1", "passes=5", "batch=100", "batch=100&passes=50", "rate=1"):
        assert "noise" not in figure(f"stochastic?{query}").words(), query
    monkeypatch.delattr(descent.Run, "again")
    for query in ("batch=1", "batch=10", "batch=99", "rate=0.05", "decay=0.01&passes=2000"):
        assert "the noise of the batches keeps it moving" in figure(f"stochastic?{query}").words(), query


@pytest.mark.parametrize(("rate", "decay"), [(0.1, 0), (0.001, 0), (0.01, 0.1), (0.45, 0), (0.45, 0.001)])
def test_the_walk_for_comparison_is_cut_short_only_where_that_cannot_be_seen(figure, rate, decay):
    drawn = figure(f"stochastic?rate={rate}&decay={decay}&batch=50&passes=2000").plot("surface")["layers"]
    whole = descent.walk(noisy_problem(), rate, decay=decay, max_passes=2000)
    assert np.array(drawn["All the rows"])[:, -1] == approx(whole.parameters[-1], abs=0.007)


def test_the_noisy_line_waits_for_a_guess(figure):
    waiting = figure("noisy-line")
    assert waiting.plot("surface")["layers"]["The walk"] == [[0], [0]]
    assert "guess" in waiting.words()


def test_a_batch_of_one_jitters_and_a_batch_of_all_does_not(figure):
    trails = figure("stochastic?pass=100").plot("surface")["layers"]
    assert [values[-1] for values in trails["In batches"]] == approx([3.88598087, 2.90600988])
    trails = figure("stochastic?batch=100").plot("surface")["layers"]
    assert trails["In batches"] == trails["All the rows"]


def test_the_best_pair_beats_the_best_plain_walk(figure):
    race = figure("momentum").act("best_pair")
    settings = dict(pair.split("=") for pair in race.view["link"].split("&"))
    assert [float(settings["rate"]), float(settings["momentum"])] == approx([0.07742445, 0.367832])
    assert race.value("passes") < race.value("plain-passes") / 3


def test_a_hundred_times_the_condition_number_costs_momentum_about_ten_times_the_passes(python):
    found = python.call("explorable.pages.p7_real_data.momentum.results")
    assert found["ten_plain"] / found["people_plain"] == approx(100, rel=0.2)
    assert found["ten_quick"] / found["people_quick"] == approx(10, rel=0.2)


EXTREMES = {
    "why-squares": {"slope": (-0.6, 1.8), "level": (63, 69), "noise": (1, 4)},
    "closed-form": {"noise": (0, 2), "rows": (3, 500), "seed": (0, 2**32 - 1)},
    "noisy-line": {"rate": (1e-15, 1000), "passes": (1, 20_000), "pass": (0, 10**6)},
    "housing": {"inputs": ("raw", "centred", "standardised"), "rate": (1e-15, 1000), "passes": (1, 20_000)},
    "overfitting": {"degree": (1, 14), "ridge": (0, 1000), "stop": (1, 100_000)},
    "housing-ridge": {"ridge": (0, 1e-300, 1e5), "clip": ("on", "off"), "reveal": ("on", "off")},
    "stochastic": {"batch": (1, 99, 100), "rate": (1e-15, 1000), "decay": (0, 1), "passes": (1, 2000)},
    "momentum": {"momentum": (0, 0.999), "rate": (1e-15, 1000), "passes": (1, 2000)},
}


@pytest.mark.parametrize("name", EXTREMES)
def test_every_mixture_of_typed_extremes_draws(figure, name):
    extremes = dict(EXTREMES[name])
    if menu := figure(name).scene.controls.get("instrument"):
        extremes["instrument"] = [value for value, _ in menu["options"]]
    for values in itertools.product(*extremes.values()):
        query = "&".join(f"{key}={value}" for key, value in zip(extremes, values, strict=True))
        drawn = figure(f"{name}?{query}")
        assert drawn.alert == "", query
        assert not re.search(r"\b(nan|inf)\b", drawn.words("readouts") + drawn.words()), query
