"""The dashboard of any run."""

import math

import numpy as np
import pytest

import descent
import explorable
from descent import Function, walk

X = np.random.RandomState(0).randn(40, 3)
Y = (X[:, 0] + X[:, 1] > 0).astype(int)
LINE = descent.Problem([165, 170, 175], [62, 68, 68], inputs="centred")
BANANA = Function(lambda p: (1 - p[0]) ** 2 + 100 * (p[1] - p[0] ** 2) ** 2, None, 2)
ALWAYS = {"parameters", "loss", "steps"}
RUNS = {
    "a line": (lambda: walk(LINE, 0.02), {"fit", "surface", "distances"}),
    "an overflow": (lambda: walk(LINE, 50, watch=False), {"fit", "surface", "distances"}),
    "no passes": (lambda: walk(LINE, 0.02, max_passes=0), {"fit", "surface", "distances"}),
    "no rows": (lambda: walk(LINE.without_rows(), 0.02), {"surface", "distances"}),
    "a flat direction": (lambda: walk(descent.Problem([1, 1], [2, 3]), 0.1), {"fit", "surface", "distances"}),
    "many inputs": (lambda: walk(descent.Problem(X, Y), 0.1, batch_size=5), {"distances"}),
    "a negative loss": (lambda: walk(Function(lambda p: p[0] ** 2 - 5, None, 1), 0.1, start=[3]), {"surface"}),
    "a flat loss": (lambda: walk(Function(lambda p: 1, None, 2), 0.1), {"surface"}),
    "Adam": (lambda: walk(BANANA, 0.1, start=[-1.2, 1], rule=descent.Adam()), {"surface"}),
    "a runaway": (lambda: walk(BANANA, 1, start=[-1.2, 1]), {"surface"}),
    "a logarithm": (
        lambda: walk(Function(lambda p: p[0] - math.log(p[0]) + p[1] ** 2, None, 2), 0.3, start=[9, 1]),
        {"surface"},
    ),
    "two classes": (lambda: walk(descent.Logistic(X[:, 0], Y), 1), {"surface", "distances"}),
    "separable": (lambda: walk(descent.Logistic([1, 2, 3, 4], [0, 0, 1, 1]), 1), {"surface"}),
    "a network": (lambda: walk(descent.Network(X, Y), lambda k: 0.5 / (1 + k), max_passes=60), set()),
}


@pytest.mark.parametrize("case", RUNS)
def test_it_shows_the_run_that_it_was_given(case):
    make, plots = RUNS[case]
    run = make()
    live = explorable.show(run)
    assert set(live.scene.frames) == ALWAYS | plots
    assert (live.readouts["loss"], live.readouts["passes"]) == (run.losses[-1], run.passes)
    assert live.readouts["reason"] == run.reason.value
    assert ("rate" in live.param) == (run.schedule is None)
    assert all(frame.lines or frame.marks or not run.passes for frame in live.scene.frames.values())
    live.pass_ = 0
    assert live.readouts["loss"] == run.losses[0]


def test_a_long_run_is_read_at_some_passes_and_is_true_at_the_one_on_show():
    calls = []
    bowl = Function(lambda p: calls.append(1) or p @ p, lambda p: 2 * p, 3)
    run = walk(bowl, 1e-5, start=[1, 2, 3], max_passes=30_000)
    calls.clear()
    live = explorable.show(run, pass_=12_345)
    assert len(calls) < 2500
    curve = live.scene.frames["loss"].layers[0]
    assert curve.x[-1] == 12_345
    assert curve.y == pytest.approx(14 * (1 - 2e-5) ** (2 * curve.x))
    assert live.readouts["loss"] == curve.y[-1]


def test_its_sliders_walk_again_with_the_other_settings():
    live = explorable.show(RUNS["Adam"][0](), rate=0.02, passes=40)
    again = walk(BANANA, 0.02, start=[-1.2, 1], rule=descent.Adam(), max_passes=40)
    assert [live.readouts["p0"], live.readouts["p1"]] == again.parameters[-1].tolist()


def test_a_walk_that_the_readers_function_refuses_changes_nothing():
    live = explorable.show(RUNS["a logarithm"][0]())
    with pytest.raises(ValueError, match="could not be made"):
        live.rate = 20
    assert live.rate == 0.3


def test_it_needs_a_run():
    with pytest.raises(TypeError, match=r"descent\.walk"):
        explorable.show(LINE)
