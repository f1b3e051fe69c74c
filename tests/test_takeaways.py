import contextlib
import csv
import io

import numpy as np
import pytest

from descent import Adam, Function, Logistic, Network, Problem, RMSProp, walk
from explorable.kit import Refusal
from explorable.kit.formula import Formula
from explorable.kit.scripts import as_script
from explorable.kit.takeaways import Rewritten, as_csv, title, units_of

PEOPLE = [165, 170, 175], [62, 68, 68]
CENTRED = Problem(*PEOPLE, inputs="centred")
random = np.random.RandomState(1)
X = random.normal(5, [1, 2, 3], (4000, 3))
Y = X @ [1, -2, 0.5] + random.normal(size=4000)
FEW, LABELS = X[:50], Y[:50] > -2
NAMES = ('=HYPERLINK("x");=1+1', "a'b\"\nimport os", "größe,@x", "y")

RUNS = {
    "plain": walk(CENTRED, 0.02),
    "diverging": walk(CENTRED, 0.07),
    "raw": walk(Problem(*PEOPLE), 3e-5, start=(1, -1)),
    "momentum": walk(CENTRED, 0.02, momentum=0.7, max_passes=30),
    "batches": walk(Problem(X[:80], Y[:80], inputs="standardised", ridge=3), 0.05, batch_size=7, seed=4, decay=0.01),
    "many rows": walk(Problem(X, Y, inputs="standardised", ridge=10), 0.1, max_passes=20),
    "adam": walk(CENTRED, 0.5, rule=Adam(0.8, 0.99), max_passes=40),
    "rmsprop": walk(Logistic(FEW, LABELS, ridge=2), 0.01, rule=RMSProp(), max_passes=40),
    "epochs": walk(Logistic(FEW, LABELS), lambda k: 1 / (5 + k), batch_size=7, shuffle=True, decay=0.1, max_passes=40),
    **{
        name: walk(Network(FEW, LABELS, (4, 3), name, ridge=1), 0.1, batch_size=9, momentum=0.5, max_passes=30)
        for name in ("tanh", "relu", "sigmoid", "linear")
    },
}


def printed(script):
    with contextlib.redirect_stdout(io.StringIO()) as output, np.errstate():
        exec(script, {})
    return dict(line.rpartition(" = ")[::2] for line in output.getvalue().splitlines())


def script_of(run, units, noun):
    return as_script(run, run.passes, run.reason, units, noun)


def last_row(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))[-1]


@pytest.mark.parametrize("name", RUNS)
def test_a_script_repeats_the_walk(name):
    run = RUNS[name]
    values = [float(text) for text in printed(script_of(run, units_of(run.problem, NAMES), "step")).values()]
    assert values[: run.problem.size + 1] == pytest.approx([*run.parameters[-1], run.losses[-1]], rel=1e-9)
    assert title(run, run.passes, "step").startswith("Rate ")


def test_a_formula_is_written_out_but_a_function_cannot_be():
    run = walk(Function(lambda p: p[0] ** 4, lambda p: 4 * p**3, 1), 0.1, start=[1], max_passes=2)
    source = "def loss(p):\n    return p[0] ** 4\n\n\ndef gradient(p):\n    return 4 * p**3"
    again = run.again(problem=Formula(source, "w"))
    assert float(printed(script_of(again, units_of(again.problem), "step"))["w"]) == pytest.approx(0.6 - 0.4 * 0.6**3)
    assert last_row(as_csv(run, units_of(run.problem), "step"))["step"] == "2"
    with pytest.raises(Refusal):
        script_of(run, units_of(run.problem), "step")


@pytest.mark.parametrize("rate", [0.07, 0.1, 0.2, 1000])
def test_an_overflow_is_called_that(rate):
    run = walk(CENTRED, rate, max_passes=2500, watch=False)
    said = printed(script_of(run, units_of(run.problem), "pass"))
    assert said["loss"] == "overflowed"
    assert not {"nan", "inf", "-inf"} & set(said.values())
    assert "nan" not in as_csv(run, units_of(run.problem), "pass")


@pytest.mark.parametrize("rows", [80, 4000])
@pytest.mark.parametrize("inputs", ["centred", "standardised", "mixed"])
def test_a_plain_name_is_in_the_data_s_own_units(inputs, rows):
    x, y, mixing = X[:rows], Y[:rows], np.array([[1, 0.2, 0], [0, 0.5, 0], [0.1, 0, 0.3]])
    problem, rewritten = Problem(x @ mixing, y, inputs="centred"), None
    if inputs == "mixed":
        rewritten = Rewritten("mixed", lambda p: np.append(problem.in_original_units(p)[0], mixing @ p[1:]))
    else:
        problem = Problem(x, y, inputs=inputs)
    run = walk(problem, problem.best_rate, tolerance=1e-12)
    units = units_of(run.problem, "abcy", rewritten)
    right = np.linalg.lstsq(np.column_stack([np.ones(rows), x]), y)[0]
    for found in (printed(script_of(run, units, "pass")), last_row(as_csv(run, units, "pass"))):
        names = ("intercept", "slope of a", "slope of b", "slope of c")
        assert [float(found[name]) for name in names] == pytest.approx(right, abs=1e-8)
        assert {"centred": "level", "standardised": "slope of a (per SD)", "mixed": "slope 1 (mixed)"}[inputs] in found


def test_a_script_for_many_rows_stays_short():
    run = RUNS["many rows"]
    assert len(script_of(run, units_of(run.problem), "pass").splitlines()) < 55


def test_the_csv_is_the_record():
    rows = list(csv.DictReader(io.StringIO(as_csv(RUNS["plain"], units_of(RUNS["plain"].problem), "pass"))))
    assert len(rows) == 478
    expected = {"pass": 1, "level": 2.64, "slope": 0.4, "loss": 4017.1563, "gradient level": -126.72, "movement": 2.64}
    assert {key: float(rows[1][key]) for key in expected} == pytest.approx(expected)


@pytest.mark.parametrize("delimiter", ",;\t")
def test_no_column_name_becomes_a_formula(delimiter):
    run = RUNS["many rows"]
    header = next(csv.reader(io.StringIO(as_csv(run, units_of(run.problem, NAMES), "pass")), delimiter=delimiter))
    assert "größe" in "".join(header)
    assert not [cell for cell in header if cell.startswith(tuple("=+-@"))]


@pytest.mark.parametrize("inputs", ["centred", "standardised", "decorrelated"])
def test_the_lab_s_downloads_give_the_line_on_its_screen(figure, inputs):
    lab = figure("lab").set("inputs", inputs).set("passes", 5000).set("rate", 0.05)
    files = lab.figure.downloads()[0].files
    for found in (printed(files["py"][1]()), last_row(files["csv"][1]())):
        line = [float(found["intercept"]), float(found[f"slope of {lab.figure.names[0]}"])]
        assert line == pytest.approx([lab.value("best-intercept"), lab.value("best-slope")], rel=1e-6)
