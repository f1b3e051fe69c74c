"""A target with two values in the lab, and the choice of optimiser."""

import numpy as np
import pytest
from explorable.pages.p9_your_turn import lab_walking
from sklearn.linear_model import LogisticRegression

import descent

CHANCE = np.random.default_rng(3)
X = np.round(CHANCE.normal([5, 300], [2, 40], (60, 2)), 2)
Y = (X @ [0.9, 0.02] - 10.5 + CHANCE.logistic(size=60) > 0).astype(int)


def opened(figure, values, x=X, y=Y):
    rows = (",".join([*map(str, row), str(values[k])]) for row, k in zip(x, y, strict=True))
    return figure("lab").act("read", "\n".join([",".join("abc"[: x.shape[1] + 1]), *rows]).encode(), file="mine.csv")


def best(x):
    fitted = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-12).fit(x, Y)
    return pytest.approx([fitted.intercept_[0], fitted.coef_[0, 0]], rel=1e-6)


@pytest.mark.parametrize("values", [(0, 1), (2, 4), ("fail", "pass"), ("FALSE", "TRUE")])
def test_two_values_are_fitted_by_logistic_regression(figure, values):
    shown = opened(figure, values)
    assert [shown.value("best-intercept"), shown.value("best-slope")] == best(X[:, :1])
    shown.act("use_all", wanted=True)
    assert [shown.value("best-intercept"), shown.value("best-slope")] == best(X)
    assert shown.text("reason") == "settled"
    for inputs in ("raw", "centred", "decorrelated"):
        assert shown.set("inputs", inputs).alert == ""
    walked, exact = shown.words("detail").split()[-2:]
    assert float(walked) == pytest.approx(float(exact), rel=1e-4)
    link = shown.act("put_in_link").view["link"]
    assert [figure(f"lab?{link}").value("best-intercept"), shown.value("best-slope")] == best(X)


def test_a_large_table_is_walked_in_instalments_that_another_input_can_replace(figure):
    chance = np.random.default_rng(5)
    x = np.round(chance.normal(5, 2, (30_000, 1)), 3)
    y = (0.9 * x[:, 0] - 4 + chance.logistic(size=len(x)) > 0).astype(int)
    shown = opened(figure, (0, 1), x, y)
    shown.figure.patience = 0
    assert shown.set("rate", 0.5).view["unfinished"] and "Still walking" in shown.words()
    assert shown.set("rate", 2).set("pass", 150).view["unfinished"] and "pass=150" in shown.view["link"]
    while shown.view["unfinished"]:
        shown.send("resume")
    rows, p, losses = np.column_stack([np.ones(len(x)), (x - x.mean()) / x.std()]), np.zeros(2), []
    for _ in range(151):
        losses.append(np.logaddexp(0, (1 - 2 * y) * (rows @ p)).mean())
        p -= 2 * rows.T @ (1 / (1 + np.exp(-rows @ p)) - y) / len(y)
    [run] = shown.figure.runs.values()
    assert run.losses[:151] == pytest.approx(losses[: run.passes + 1], rel=1e-10)
    assert shown.value("loss") == pytest.approx(losses[-1]) and "Still" not in shown.words()


@pytest.mark.parametrize("rate", [0.5, 1e6, 1e7, 1e9, 1e60])
def test_a_walk_in_instalments_ends_as_a_whole_one_does(rate, monkeypatch):
    monkeypatch.setattr(lab_walking, "_NUMBERS_AT_A_TIME", 300)
    problem = descent.Logistic(X, Y)
    walking, whole = lab_walking.Instalments(problem, rate, 100), descent.walk(problem, rate, max_passes=100)
    while not walking.finished:
        walking.go_on(0)
    assert (walking.run.reason, walking.run.passes) == (whole.reason, whole.passes)
    assert walking.run.losses == pytest.approx(whole.losses)


def test_the_model_can_be_overruled_and_follows_the_target(figure):
    shown = opened(figure, (0, 1)).set("model", "line")
    assert shown.value("best-slope") == pytest.approx(np.polyfit(X[:, 0], Y, 1)[0])
    assert "two values" in shown.set("y", 1).set("model", "logistic").alert
    assert "model=logistic" in shown.set("y", 2).view["link"]


def test_an_old_link_to_two_values_is_still_a_line(figure):
    table = "table=a,b;1,0;2,1;3,0;4,1"
    assert figure(f"lab?{table}&rate=0.1").value("best-slope") == pytest.approx(0.2)
    assert "model=logistic" in figure(f"lab?{table}").view["link"]


@pytest.mark.parametrize("rule", ["plain", "momentum", "rmsprop", "adam"])
def test_separated_classes_are_explained(figure, rule):
    shown = opened(figure, ("no", "yes"), X[:, :1], (X[:, 0] > 5).astype(int)).set("rule", rule)
    assert "no best fit" in shown.words() and shown.text("best-slope") == ""
    slope = float(shown.words("detail").split()[-2])
    assert float(shown.set("passes", 2000).words("detail").split()[-2]) > slope > 0


@pytest.mark.parametrize("rule", ["momentum", "rmsprop", "adam"])
@pytest.mark.parametrize("target", [Y, X @ [3, 0.1] + Y, 1e4 * X[:, 0] + 1e3 * Y])
def test_every_optimiser_starts_from_settings_that_get_close(figure, rule, target):
    shown = opened(figure, target, y=range(60)).set("rule", rule)
    walked, exact = map(float, shown.words("detail").replace(",", "").split()[-2:])
    assert walked == pytest.approx(exact, rel=0.03 if rule == "rmsprop" else 1e-4)
    assert rule == "rmsprop" or shown.text("reason") == "settled"
    assert figure(f"lab?{shown.view['link']}").words("detail") == shown.words("detail")


@pytest.mark.parametrize("inputs", ["standardised", "decorrelated"])
def test_the_download_gives_the_coefficients_in_original_units(figure, inputs):
    shown = opened(figure, ("fail", "pass")).act("use_all", wanted=True).set("inputs", inputs)
    last = shown.ask("download", index=0, suffix="csv")["result"].splitlines()[-1].split(",")
    for readout in ("best-intercept", "best-slope"):
        assert np.isclose([*map(float, filter(None, last))], shown.value(readout), rtol=1e-4).any()
    compile(shown.ask("download", index=0, suffix="py")["result"], "script", "exec")
