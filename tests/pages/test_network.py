import csv
import io
import tracemalloc
from random import Random

import numpy as np
import pytest

import descent
from tests.test_takeaways import printed

SHORT = "network?passes=2000"


def shown(opened):
    """All that is drawn or written, in a form that can be compared."""
    return opened.ask("describe", tables=True)["result"], opened.view


def parameters(opened):
    table = list(csv.reader(io.StringIO(opened.ask("download", index=0, suffix="csv")["result"])))
    return np.array(table[-1][3:], dtype=float)


def finished(opened):
    """Ask for the rest, as the page does. Returns how many times."""
    count = 0
    while opened.view["unfinished"]:
        opened.send("resume")
        count += 1
    return count


def is_inside(areas, u, v):
    """By the number of times that each area's rings wind round the point, as a canvas decides."""
    turns = (np.angle(z[1:] * z[:-1].conj()) for z in (area.u - u + 1j * (area.v - v) for area in areas))
    return [abs(np.nansum(turn)) > 1 for turn in turns]


def test_it_waits_for_play_and_then_learns_the_rings(figure):
    opened = figure("network")
    assert "pass=0" in opened.scene.link and opened.value("wrong") > 80
    assert opened.set("pass", 5000).value("wrong") <= 6
    assert "epoch 200" in opened.words()


@pytest.mark.parametrize("batch", [16, 249, 250])
def test_any_step_is_that_of_one_plain_walk(figure, batch):
    opened = figure(f"{SHORT}&pass=777&pattern=xor&optimiser=adam&first=5&second=3&activation=relu&seed=7&{batch=}")
    data = opened.figure.training().recipe.pattern
    network = descent.Network(*data.training, (5, 3), "relu", seed=7)
    run = descent.walk(network, 0.003, rule=descent.Adam(), batch_size=batch, shuffle=True, seed=7, max_passes=777)
    for step in (777, 123, 700, 150, 149, 1, 0):
        here = run.parameters[step]
        assert parameters(opened.set("pass", step)).tolist() == here.tolist()
        assert opened.value("train-loss") == pytest.approx(network.loss(here), rel=1e-12)
        assert opened.value("validation-loss") == pytest.approx(network.loss_on(here, *data.validation), rel=1e-12)
        assert opened.value("wrong") == (network.predict(here, data.validation[0]) != data.validation[1]).sum()


@pytest.mark.parametrize("settings", ["rate=0.1", "rate=10&activation=relu", "rate=3&activation=linear", "rate=10"])
def test_a_link_shows_the_same_however_its_step_was_reached(figure, settings):
    opened, random = figure(f"{SHORT}&{settings}&pass=0"), Random(0)
    opened.figure.patience = 0
    for _ in range(5):
        opened.set("pass", random.randrange(900))
    finished(opened.set("pass", 437))
    by_scrubbing, link = shown(opened), opened.scene.link
    opened.figure.patience = np.inf
    assert shown(opened.open("seed=9&pass=0").open(link)) == by_scrubbing


def test_a_far_step_comes_in_instalments_that_another_input_can_replace(figure):
    opened = figure("network")
    opened.figure.patience = 0
    assert opened.open("passes=50000").view["unfinished"]
    assert "50 of 50,000 steps" in opened.words() and "pass=50000" in opened.scene.link
    assert finished(opened.set("pass", 500)) == 8
    assert not opened.set("pass", 3).view["unfinished"]


def test_a_long_walk_keeps_far_less_than_its_steps(figure):
    opened = figure("network?first=8&second=8&optimiser=adam&pass=0")
    tracemalloc.start()
    training = opened.figure.training()
    training.reach(2000)
    kept = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert kept < 2000 * training.parameters(0).nbytes / 6


def test_each_way_to_break_it_does_so_for_the_reason_given(figure):
    assert figure(SHORT).value("train-loss") < 0.4

    losses = np.array(figure(f"{SHORT}&rate=10").plot("loss")["layers"]["Training loss"][1])
    assert np.median(losses) > losses[0] and (np.diff(losses) > 0).mean() > 0.3

    zero = figure(f"{SHORT}&start=zero")
    assert not parameters(zero)[:-1].any() and "same score" in zero.words()

    raw = figure(f"{SHORT}&pattern=penguins&inputs=raw")
    assert max(raw.plot("units")["layers"]["Hidden layer 1"][1]) < 1e-9 and "same score" in raw.words()
    assert raw.value("wrong") > 5 * raw.set("inputs", "standardised").value("wrong")


def test_the_other_claims_of_the_prose(figure):
    assert figure("network?pattern=spirals").value("wrong") > 60
    assert figure("network?pattern=spirals&first=8&second=8&optimiser=adam").value("wrong") < 12
    assert figure("network?first=2&second=0").value("wrong") > 40
    assert figure("network?first=3&second=0").value("wrong") < 12
    curves = figure("network?noise=1.2&first=8&second=8&optimiser=adam&rate=0.01").plot("loss")["layers"]
    training, validation = (np.array(curves[name][1]) for name in ("Training loss", "Validation loss"))
    assert training[-20:].mean() < training[20:40].mean() and validation[-20:].mean() > 1.2 * validation[20:40].mean()


def test_a_runaway_is_said_to_be_one(figure):
    opened = figure("network?activation=linear&rate=10")
    assert "run away" in opened.words() and "nan" not in str(shown(opened)).lower()


@pytest.mark.parametrize("settings", ["rate=0.2", "pattern=penguins", "pattern=xor&second=0&rate=0.2&held-out=on"])
def test_the_shading_under_a_point_is_that_of_its_predicted_class(figure, settings):
    opened = figure(f"{SHORT}&{settings}")
    network, plot, areas = (
        opened.figure.training().network,
        opened.figure.boundary,
        opened.scene.frames["boundary"].areas,
    )
    places = np.random.RandomState(0).uniform(0.01, 0.99, (60, 2))
    inputs = np.column_stack([plot.x.place(places[:, 0]), plot.y.place(places[:, 1])])
    for place, score in zip(places, network.scores(parameters(opened), inputs), strict=True):
        colours = {area.colour for area, inside in zip(areas, is_inside(areas, *place), strict=True) if inside}
        assert abs(score) < 0.3 or colours == {"second" if score > 0 else "first"}


def test_a_units_picture_is_its_own_output(figure):
    opened = figure(f"{SHORT}&rate=0.2")
    frame, network = opened.scene.frames["units"], opened.figure.training().network
    borders = np.column_stack([frame.lines[-1].u, frame.lines[-1].v]).reshape(-1, 6, 2)
    for share in np.random.RandomState(0).uniform(0.02, 0.98, (12, 2)):
        outputs = np.hstack(network.activations(parameters(opened), [12 * share - 6]))[0]
        for (low, _, high, *_), output in zip(borders, outputs, strict=True):
            inside = is_inside(frame.areas, *(low + share * (high - low)))
            colours = {area.colour for area, within in zip(frame.areas, inside, strict=True) if within}
            assert abs(output) < 0.5 or colours == {"second" if output > 0 else "first"}


@pytest.mark.parametrize(
    "settings",
    [
        "seed=1",
        "pattern=penguins&optimiser=momentum&activation=sigmoid&batch=7",
        "pattern=penguins&inputs=raw&batch=250",
        "pattern=spirals&optimiser=adam&first=8&second=8&activation=relu&seed=3",
        "pattern=xor&optimiser=rmsprop&second=0&noise=1",
        "start=zero",
    ],
)
def test_the_script_repeats_the_walk_as_far_as_the_step_on_show(figure, settings):
    opened = figure(f"network?{settings}&pass=613")
    *walked, loss = map(float, printed(opened.ask("download", index=0, suffix="py")["result"]).values())
    assert walked == pytest.approx(parameters(opened), abs=1e-7)
    assert loss == pytest.approx(opened.value("train-loss"), rel=1e-7)
