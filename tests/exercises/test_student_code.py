import json

import pytest

from explorable.exercises.diagnosis import diagnose
from explorable.exercises.running import run
from explorable.exercises.trial import Outcome
from explorable.numbers import Refusal

BOTH = "return b - rate * db, w - rate * dw"
IN_TURN = "b -= rate * db; return b, w - rate * gradient(x, y, b, w)[1]"
SLOPE_FIRST = "w -= rate * dw; return b - rate * gradient(x, y, b, w)[0], w"


def code(db="-2 * np.mean(e)", dw="-2 * np.mean(e * x)", update=BOTH, returns="db, dw"):
    return f"""def gradient(x, y, b, w):
    e = y - (b + w * x)
    db = {db}
    dw = {dw}
    return {returns}

def update(x, y, b, w, rate):
    db, dw = gradient(x, y, b, w)
    {update}
"""


def headings(source):
    outcome = json.loads(json.dumps(run(source), allow_nan=False))["outcome"]
    return [finding.heading for finding in diagnose(Outcome.read(outcome))]


@pytest.mark.parametrize(
    "source",
    [
        code(),
        code(returns="[db, dw]"),
        code(returns="np.array([db, dw], dtype=np.float32)"),
        code(returns="(d for d in (db, dw))"),
        code(db="sum(-2 * r for r in e) / len(x)", dw="-2 / len(x) * sum(e[i] * x[i] for i in range(len(x)))"),
        code(db="-2 * e.mean(keepdims=True)", dw="-2 * (x @ e) / x.size; x *= 0; y += 1"),
        code(update="return np.array([b, w]) - rate * np.array([db, dw])"),
        "import math\nimport numpy as np\n" + code() + "assert gradient.__doc__ is None",
    ],
)
def test_right_code_is_accepted_however_it_is_written(source):
    assert headings(source) == []


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (code("2 * e.mean()", "2 * (e * x).mean()"), ["Wrong sign, in both derivatives"]),
        (code(db="2 * e.mean()"), ["Wrong sign, in the derivative for b"]),
        (code("-e.mean()", "-(e * x).mean()"), ["Missing 2, in both derivatives"]),
        (code("-2 * e.sum()", "-2 * e @ x"), ["Sum for mean, in both derivatives"]),
        (code(dw="db"), ["Missing x, in the derivative for w"]),
        (code(update=IN_TURN), ["One after the other, in update"]),
        (code(update=SLOPE_FIRST), ["One after the other, in update"]),
        (code(update="return b + rate * db, w + rate * dw"), ["Wrong sign, in update"]),
        (code(update="return b + rate * db, w"), ["Not right yet: update"]),
        (code(update="return b - db, w - dw"), ["Missing rate, in update"]),
        (code(update="return -rate * db, -rate * dw"), ["Step for result, in update"]),
        (code("-e.sum()", "-e @ x"), ["Missing 2, in both derivatives", "Sum for mean, in both derivatives"]),
        (code(dw="db", update=IN_TURN), ["Missing x, in the derivative for w", "One after the other, in update"]),
        (
            code("2 * e.mean()", "2 * (e * x).mean()", "return b + rate * db, w + rate * dw"),
            ["Wrong sign, in both derivatives", "Wrong sign, in update", "Two wrongs"],
        ),
        (code("-2 * (e * x).mean()", "-2 * e.mean()"), ["Swapped, in gradient"]),
        (code("-2 / 3 * e.sum()", "-2 / 3 * e @ x"), ["Fixed numbers, in gradient"]),
        (code(update="return b - 0.1 * db, w - 0.1 * dw"), ["Fixed numbers, in update"]),
        (code("0", "0", "return b, w"), ["Still to write: gradient"]),
        (code(update="return b, w"), ["Still to write: update"]),
        (code(dw="np.mean(e**2)"), ["Not right yet: the derivative for w"]),
        (code(dw="np.nan"), ["Not right yet: the derivative for w"]),
    ],
)
def test_faults_are_named(source, expected):
    assert headings(source) == expected


@pytest.mark.parametrize(
    ("source", "line", "words"),
    [
        (code(dw="-2 * np.mean(e * x"), 4, "SyntaxError"),
        (code(db="residuals"), 3, "NameError"),
        (code(dw="np.linalg.inv(e)"), 4, "LinAlgError"),
        (code(db="e^2"), 3, "**"),
        (code(db="-2 * e"), 5, "whole array"),
        (code(db="..."), 5, "still"),
        (code(returns="db"), 5, "just one"),
        (code(returns="db, dw, e"), 5, "more"),
        (code(update="b -= rate * db"), 9, "return"),
        (code(update="assert b > 1"), 9, "AssertionError"),
        (code(update="while b < 1: w += 1"), 9, "never ends"),
        (code(db="gradient(x, y, b, w)"), 3, "RecursionError"),
        (code().replace("b, w, rate", "b, w"), 7, "5 arguments"),
        ("import sys\nsys.exit()", 2, "exit"),
        ("input()", 1, "EOFError"),
        ("import torch_of_mine", 1, "no module torch_of_mine"),
        ("", None, "no function called gradient"),
    ],
)
def test_errors_point_at_the_students_line(source, line, words):
    reply = run(source)
    assert (reply["line"], words in reply["error"]) == (line, True), reply


def test_printing_is_shown_and_bounded():
    assert run("print('hello')\n" + code())["printed"] == "hello\n"
    flood = run("while True: print('x' * 1000)")["printed"]
    assert len(flood) < 3100
    assert flood.endswith("not shown.")


@pytest.mark.parametrize("plain", [{}, [], {"gradients": [["a", 1]], "updates": [], "walk": []}])
def test_anything_but_numbers_is_refused(plain):
    with pytest.raises(Refusal):
        Outcome.read(plain)
