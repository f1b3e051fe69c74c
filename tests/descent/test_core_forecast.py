import numpy as np
import pytest
from numpy.testing import assert_allclose

from descent import INPUTS, Problem, forecast, walk

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize(
    ("rate", "passes"),
    [(1e-11, 1), (0.001, 8191), (0.02, 477), (0.03, 321), (3 / 53, 172), (0.06, None), (1e308, None)],
)
def test_passes_for_the_three_people(people, rate, passes):
    assert forecast(people, rate).passes == passes


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("fraction", [0.3, 0.5, 0.98])
def test_agrees_with_the_walk(make_table, seed, fraction):
    problem = Problem(*make_table(seed), inputs=INPUTS[seed % 3], ridge=seed % 2)
    settings = {"start": np.random.RandomState(seed).randn(4), "tolerance": 10.0 ** -(2 + seed % 5)}
    run = walk(problem, fraction * problem.rate_limit, max_passes=100_000, **settings)
    ahead = forecast(problem, run.rate, **settings)
    assert ahead.passes == run.passes
    assert_allclose(ahead.at(np.arange(run.passes + 1)), run.parameters, atol=1e-10)
    target = 1.0001 * run.excess_losses[run.passes // 2]
    assert ahead.passes_to_reach(target) == np.argmax(run.excess_losses <= target)


def test_follows_a_runaway(people):
    ahead = forecast(people, 0.07)
    assert_allclose(ahead.at([0, 1, 2]), [[0, 0], [9.24, 1.4], [17.1864, -7 / 15]])
    assert_allclose(ahead.at(60), [65.9922473351418, -18813752.784446344])
    assert not np.isfinite(ahead.at(10**6)).all()
    assert ahead.passes_to_reach(1) is None


def test_a_factor_of_zero_arrives_at_once_and_is_noticed_a_pass_later(people):
    ahead = forecast(Problem(people.x, people.y, inputs="standardised"), 0.5)
    assert_allclose(ahead.at([0, 1]), [[0, 0], [66, 6**0.5]])
    assert ahead.passes == 2


def test_raw_heights_take_hundreds_of_millions_of_passes(raw_people):
    ahead = forecast(raw_people, raw_people.best_rate)
    assert 4e8 < ahead.passes < 5e8
    assert_allclose(ahead.at(10**12), [-36, 0.6])


def test_timestamps_barely_move_their_intercept():
    problem = Problem(1.7e9 + 3600 * np.arange(10.0), np.arange(10.0))
    run = walk(problem, 0.1 * problem.rate_limit, tolerance=0, max_passes=20)
    assert_allclose(forecast(problem, run.rate).at(np.arange(21)), run.parameters, rtol=1e-4)


def test_a_flat_direction_stays_where_it_started():
    problem = Problem([2, 2, 2], [1, 2, 6], inputs="centred")
    ahead = forecast(problem, 0.1, start=[0, 7])
    assert_allclose(ahead.at(1000), [3, 7])
    assert ahead.passes == walk(problem, 0.1, start=[0, 7]).passes


def test_bad_arguments_are_named(people):
    with pytest.raises(ValueError, match="rate"):
        forecast(people, 0)
    with pytest.raises(ValueError, match="tolerance"):
        forecast(people, 0.02, tolerance=0)
    for k in -1, 0.5, np.inf:
        with pytest.raises(ValueError, match="k must"):
            forecast(people, 0.02).at(k)
