import numpy as np
import pytest


def loss_overflows_at(run):
    (label,) = (text for text in run.plot("whole")["drawn"]["labels"]["text"] if text.startswith("pass "))
    return int(label.removeprefix("pass ").replace(",", ""))


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        ("rate=0.02&passes=500", "settled"),
        ("rate=0.02&passes=100", "out_of_passes"),
        ("rate=0.07&watch=on", "diverging"),
        ("", "non_finite"),
    ],
)
def test_each_ending_can_be_brought_about(figure, query, reason):
    assert figure(f"stop-reasons?{query}").text("reason") == reason


def test_the_loss_falls_for_seven_passes_and_overflows_long_after(figure):
    run = figure("stop-reasons")
    losses = run.plot("early")["layers"]["Loss"][1]
    assert (losses.index(min(losses)), run.value("diverging-at")) == (7, 8)
    assert 1000 < loss_overflows_at(run) < run.value("passes")
    marked = {"watch", "loss overflows", "walk stops"}
    assert marked <= set(run.plot("whole")["drawn"]["labels"]["text"])


def test_the_loss_can_overflow_in_a_walk_that_merely_runs_out_of_passes(figure):
    run = figure("stop-reasons?rate=0.1&passes=500")
    assert run.text("reason") == "out_of_passes"
    assert loss_overflows_at(run) == pytest.approx(418, abs=2)


def test_a_tiny_rate_fakes_arrival(figure):
    run = figure("tolerance?rate=1e-11&tolerance=1e-8")
    assert run.value("loss") == pytest.approx(4364)
    assert run.words().startswith("Settled after 1 pass,")
    assert "too small to notice" in run.words()


@pytest.mark.parametrize(("units", "kilograms"), [("g", 0.000024), ("kg", 0.024), ("t", 24)])
def test_a_tolerance_has_units(figure, units, kilograms):
    run = figure(f"tolerance?tolerance=0.001&units={units}")
    assert run.value("distance") == pytest.approx(kilograms, rel=0.05)


@pytest.mark.parametrize(
    ("link", "key"),
    [("stop-reasons", "rate"), ("stop-reasons?watch=on", "rate"), ("tolerance", "rate"), ("tolerance", "tolerance")],
)
def test_the_axes_hold_still_along_a_slider(figure, link, key):
    opened, seen = figure(link), set()
    for value in np.geomspace(*opened.scene.controls[key]["ends"], 9):
        seen.add(tuple((frame.x, frame.y) for frame in opened.set(key, value).scene.frames.values()))
    assert len(seen) == 1
