"""Properties of ticks, clipping, thinning and label placing, on seeded random cases."""

import math
from itertools import combinations, pairwise

import numpy as np
import pytest

from explorable.figures import geometry
from explorable.figures.axis import Axis, round_step
from explorable.figures.labels import Label, placed

SEEDS = range(5)
INF, NAN = math.inf, math.nan


@pytest.mark.parametrize("seed", SEEDS)
def test_a_round_step_is_the_smallest_that_will_do(seed):
    for least in 10 ** np.random.default_rng(seed).uniform(-200, 200, 200):
        step = round_step(least)
        assert f"{step:e}"[:8] in ("1.000000", "2.000000", "5.000000")
        assert least * (1 - 1e-9) <= step <= 2.5 * least


@pytest.mark.parametrize("log", [False, True])
@pytest.mark.parametrize("seed", SEEDS)
def test_ticks_are_few_distinct_and_on_the_axis(seed, log):
    random = np.random.default_rng(seed)
    for _ in range(300):
        if log:
            low = 10 ** random.uniform(-150, 20)
            axis = Axis("", low, low * 10 ** (10 ** random.uniform(-2, 2.4)), log=True)
        else:
            length = 10 ** random.uniform(-12, 12)
            low = length * random.normal() * 10 ** random.uniform(-1, 5)
            axis = Axis("", low, low + length)
        marks = axis.marks()
        assert 2 <= len(marks) <= 7, axis
        assert len(set(marks.values())) == len(marks), axis
        assert all(-1e-6 <= (place - axis.ends[0]) / axis.length <= 1 + 1e-6 for place in marks), axis


@pytest.mark.parametrize("last", [0, 1, 2, 3, 7, 477, 20_000])
def test_passes_are_ticked_in_whole_numbers(last):
    assert all(place == int(place) >= 0 for place in Axis.of_passes(last).marks())


@pytest.mark.parametrize("log", [False, True])
@pytest.mark.parametrize("values", [[], [0], [5], [1, 1e8], [1, 1e300], [2, INF], [NAN], [-INF, NAN, 0], [1e-320]])
def test_any_values_give_a_usable_axis(values, log):
    axis = Axis.around("", values, log=log)
    assert 0 < axis.length < INF
    assert axis.marks()


@pytest.mark.parametrize("seed", SEEDS)
def test_clipping_keeps_exactly_what_is_in_the_frame(seed):
    random = np.random.default_rng(seed)
    along = np.linspace(0, 1, 2001)[:, None]
    for _ in range(100):
        points = random.normal(0.5, 1.5, (6, 2))
        pieces = np.column_stack(geometry.clipped(*points.T, margin=0))
        assert np.nanmax(np.abs(pieces - 0.5), initial=0) <= 0.5 + 1e-9
        sampled = sum(geometry.inside(*(a + along * (b - a)).T).mean() * math.dist(a, b) for a, b in pairwise(points))
        assert np.nansum(np.hypot(*np.diff(pieces, axis=0).T)) == pytest.approx(sampled, abs=0.02)


@pytest.mark.parametrize("far", [1e8, 1e200, 1e300])
def test_a_step_to_a_far_place_keeps_its_direction(far):
    u, v = geometry.clipped(np.array([0.2, 0.5, far / 2]), np.array([0.2, 0.5, far]), margin=0)
    assert np.column_stack([u, v])[:3] == pytest.approx(np.array([[0.2, 0.2], [0.5, 0.5], [0.75, 1]]))
    assert geometry.exit_point((0.5, 0.5), (far / 2, far)) == pytest.approx((0.75, 1))


@pytest.mark.parametrize(
    ("end", "edge"),
    [
        ((0.4, INF), (0.3, 1)),
        ((0.4, -INF), (0.3, 0)),
        ((0.4, NAN), (0.3, 1)),
        ((NAN, NAN), (0.3, 1)),
        ((NAN, 0.6), (1, 0.5)),
        ((-INF, 0.6), (0, 0.5)),
    ],
)
def test_overflow_leaves_by_an_edge(end, edge):
    assert geometry.exit_point((0.3, 0.5), end) == pytest.approx(edge)


@pytest.mark.parametrize("seed", SEEDS)
def test_thinning_keeps_the_start_the_end_and_the_extremes(seed):
    random = np.random.default_rng(seed)
    for length in (2, 1200, 1201, *random.integers(1202, 50_000, 10)):
        values = random.normal(size=length).cumsum()
        kept = np.arange(length)[geometry.thinned(values)]
        assert len(kept) <= geometry.MOST_POINTS + 1
        assert (np.diff(kept) >= 0).all()
        assert {*range(min(length, 400)), length - 1, values.argmin(), values.argmax()} <= set(kept)


@pytest.mark.parametrize(("width", "height"), [(110, 69), (220, 152)])
@pytest.mark.parametrize("seed", SEEDS)
def test_labels_stay_in_the_frame_and_apart(seed, width, height):
    random = np.random.default_rng(seed)
    sides = ["above", "below", "left", "right", "above right", "below left"]
    for _ in range(60):
        labels = [Label(*random.random(2), str(k) * random.integers(1, 25), "ink", sides[k]) for k in range(6)]
        spots = placed(tuple(labels), width, height)
        assert spots[0].label == labels[0]
        for growth in (1, 2, 4):
            boxes = [spot.box(width * growth, height * growth) for spot in spots]
            assert all(min(b[0], b[2], width * growth - b[1], height * growth - b[3]) >= -3.01 for b in boxes)
            for a, b in combinations(boxes, 2):
                assert min(a[1] - b[0], b[1] - a[0], a[3] - b[2], b[3] - a[2]) < 1e-3


def test_labels_at_one_place_step_aside_and_a_repeat_is_dropped():
    name = Label(0.5, 0.5, "slope", "slope", "right")
    exits = [Label(0.5, 0.5 + shift, "overflowed", "uphill", "right", exit=True) for shift in (0, 0.01)]
    first, second = placed((name, *exits), 220, 152)
    assert (first.label, first.across, first.up) == (exits[0], 9, 0)
    assert second.label == name


@pytest.mark.parametrize(
    ("low", "high", "label", "marks"),
    [
        (1e9 - 22, 1e9 + 22, "y − 10⁹", ["−20", "−10", "0", "10", "20"]),
        (1e9 + 0.4, 1e9 + 9.6, "y − 10⁹", ["2", "4", "6", "8"]),
        (0.94e-6, 1.06e-6, "y (×10⁻⁶)", ["0.95", "1", "1.05"]),
        (0, 10, "y", ["0", "2", "4", "6", "8", "10"]),
    ],
)
def test_what_makes_marks_long_moves_into_the_label(low, high, label, marks):
    title, shown = Axis("y", low, high).lettering()
    assert (title, list(shown.values())) == (label, marks)
