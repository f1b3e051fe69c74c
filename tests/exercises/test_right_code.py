"""A right answer passes, whatever its style."""

# One sample of code to a line, however long.
# ruff: noqa: E501

import re

import numpy as np
import pytest

from tests.support.coding import RIGHT, edited, faults

PLAIN_LOSS = """
def loss(xs, ys, bias, weight):
    total = 0
    for x, y in zip(list(xs), list(ys)):
        total += (bias + weight * x - y) ** 2
    return total / len(xs)
"""
COLUMNS = """
def gradient(x, y, b, w):
    X, theta = np.c_[np.ones(len(x)), x], np.array([[b], [w]])
    return 2 / len(x) * X.T @ (X @ theta - y.reshape(-1, 1))

def update(x, y, b, w, rate):
    return np.array([[b], [w]]) - rate * gradient(x, y, b, w)
"""
NUDGED = """
cost = lambda x, y, b, w: ((y - b - w * x) ** 2).mean()
def gradient(x, y, b, w, h=1e-4):
    return [(cost(x, y, b + p, w + q) - cost(x, y, b - p, w - q)) / (2 * h) for p, q in ((h, 0), (0, h))]
update = lambda x, y, b, w, rate: [v - rate * g for v, g in zip((b, w), gradient(x, y, b, w))]
"""
LIST_LOOP = """
import math
def descend(gradient, start, rate, tolerance, passes):
    history = [list(start)]
    while len(history) <= passes:
        old = history[-1]
        new = [v - rate * g for v, g in zip(old, gradient(old))]
        if not all(map(math.isfinite, new)):
            return history, "NON_FINITE"
        history.append(new)
        if all(abs(a - b) < tolerance for a, b in zip(old, new)):
            return history, "Settled"
    return history, "out_of_passes"
"""
LOOPED_MANY = """
import statistics
def standardise(train, test):
    for j in range(train.shape[1]):
        mean, std = statistics.fmean(train[:, j]), statistics.pstdev(train[:, j].tolist())
        train[:, j] = (train[:, j] - mean) / std
        test[:, j] = (test[:, j] - mean) / std
    return train.tolist(), test

def gradient(X, y, p):
    found = [0.0] * len(p)
    for i in range(len(X)):
        row = [1] + list(X[i])
        e = y[i] - sum(a * b for a, b in zip(row, p))
        for j in range(len(p)):
            found[j] -= 2 * e * row[j] / len(X)
    return found
"""
PAIRS = """
import random
def make_batches(x, y, size):
    pairs = list(zip(x, y))
    random.shuffle(pairs)
    while pairs:
        some, pairs = pairs[:size], pairs[size:]
        yield zip(*some)
"""
PLAIN_LOGISTIC = """
from math import exp, log
def probability(x, b, w):
    return [1 / (1 + exp(-b - w * v)) for v in x]

def loss(x, y, b, w):
    return sum(-log(p if t else 1 - p) for p, t in zip(probability(x, b, w), y)) / len(y)

def gradient(x, y, b, w):
    misses = [p - t for p, t in zip(probability(x, b, w), y)]
    return sum(misses) / len(y), sum(m * v for m, v in zip(misses, x)) / len(y)
"""
CLIP, CROSS_ENTROPY = "p = np.clip(p, 1e-12, 1 - 1e-12)", "-np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))"
SHUFFLE = "np.random.permutation(len(x))"

STYLES = [
    *RIGHT.items(),
    ("write-loss", PLAIN_LOSS),
    ("write-loss", edited("write-loss", "np.mean(e ** 2)", "e[None] @ e[:, None] / e.size")),
    ("write-loss", edited("write-loss", "e = y - (b + w * x)", "x *= w; x += b; y -= x; e = np.float32(y)")),
    ("write-loss", "from fractions import Fraction\n" + edited("write-loss", "np.mean(e ** 2)", "Fraction(e @ e) / len(e)")),
    ("write-it", COLUMNS),
    ("write-it", NUDGED),
    ("write-it", edited("write-it", "return db, dw", "return (d for d in (db, dw))")),
    ("write-it", edited("write-it", "return db, dw", "return np.matrix([db, dw]).T", "= gradient(x, y, b, w)", "= gradient(x, y, b, w).flat")),
    ("write-it", edited("write-it", "np.mean(e)", "e.mean(keepdims=True)", "np.mean(e * x)", "x @ e / x.size; x *= 0")),
    ("write-it", "from numpy import *\n" + RIGHT["write-it"] + "assert update.__doc__ is None"),
    ("write-loop", LIST_LOOP),
    ("write-loop", edited("write-loop", "p = p - step", "p -= step", "[p]", "[p.copy()]", "append(p)", "append(p.copy())")),
    ("write-loop", edited("write-loop", "p = start", "p = start.reshape(-1, 1)", "return history", "return np.array(history)")),
    ("write-many", LOOPED_MANY),
    ("write-many", edited("write-many", "y - A @ p", "y[:, None] - A @ p[:, None]")),
    ("write-many", edited("write-many", "-2 / len(y) * A.T @ e", "np.r_[-2 * e.mean(), -2 * (X * e[:, None]).mean(0)]")),
    ("write-batches", RIGHT["write-batches"] + PAIRS),
    ("write-batches", "rng = np.random.default_rng(3)\n" + edited("write-batches", SHUFFLE, "rng.permutation(len(x))")),
    ("write-batches", edited("write-batches", "return batches", "return batches[::-1]", "x[piece]", "x[piece, None]")),
    ("write-logistic", PLAIN_LOGISTIC),
    ("write-logistic", edited("write-logistic", CLIP, "z = b + w * x", CROSS_ENTROPY, "np.mean(np.logaddexp(0, z) - y * z)")),
    ("write-logistic", edited("write-logistic", CLIP, "", "log(p)", "log(p + 1e-7)", "1 - p)", "1 - p + 1e-7)")),
    ("write-logistic", edited("write-logistic", "1 / (1 + np.exp(-z))", "(1 + np.tanh(z / 2)) / 2")),
]  # fmt: skip


@pytest.mark.parametrize(("name", "code"), STYLES, ids=[f"{name}-{k}" for k, (name, _) in enumerate(STYLES)])
def test_right_code_passes_and_is_drawn_like_the_right_result(check, figure, name, code):
    reply = check(name, code)
    assert (reply.get("error"), faults(reply)) == (None, [])
    shown = figure(name).act("take", outcome=reply["outcome"])
    assert " right." in shown.words("lead")
    readout = "passes" if name == "write-loop" else "loss"
    near = 0.6 if name == "write-batches" else 1e-3  # the student's own shuffle can end that much higher
    assert shown.value(f"yours-{readout}") == pytest.approx(shown.value(f"right-{readout}"), rel=near, abs=near)


@pytest.mark.parametrize("name", RIGHT)
def test_the_starting_code_runs_and_every_function_is_still_to_write(check, figure, name):
    shown = figure(name)
    reply = check(name, shown.figure.starter)
    ((_, heading, places, _),) = reply["outcome"]["findings"]
    assert (heading, re.split(", | and ", places)) == ("Still to write", [task.name for task in shown.figure.tasks])
    assert "1 thing to fix" in shown.act("take", outcome=reply["outcome"]).words("lead")


def test_the_right_results_are_those_of_the_library(figure):
    from explorable.pages.p9_your_turn import write_logistic, write_loop, write_many

    import descent

    line = descent.Problem([1, 2, 3], [2, 4, 6])
    assert figure("write-loss?slope=0.5").value("right-loss") == pytest.approx((0.5**2 + 2**2 + 3.5**2) / 3)
    assert figure("write-it?pass=1").text("right-line") == "0.8, 1.87"
    for key, rate in write_loop.RATES.items():
        run, shown = (
            descent.walk(line, rate, tolerance=0.002, max_passes=100, watch=False),
            figure(f"write-loop?rate={key}"),
        )
        assert shown.text("right-reason") == run.reason.label
        assert shown.value("right-passes") == pytest.approx(run.passes, abs=1 if key == "1000" else 0)
    x, y = write_many.districts()
    run = descent.walk(descent.Problem(x[:60], y[:60], inputs="standardised"), 0.15, max_passes=25)
    assert figure("write-many").value("right-loss") == pytest.approx(run.losses[-1])
    run = descent.walk(descent.Logistic(write_logistic.HOURS, write_logistic.PASSED, inputs="raw"), 0.6, max_passes=100)
    assert figure("write-logistic").value("right-loss") == pytest.approx(run.losses[-1])
    assert figure("write-logistic?pass=0").value("right-loss") == pytest.approx(np.log(2))
