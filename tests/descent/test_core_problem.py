from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from pytest import approx
from sklearn.linear_model import Ridge
from sklearn.preprocessing import StandardScaler

from descent import INPUTS, Problem, walk


def test_the_three_people_come_out_exactly(people):
    assert people.optimum.tolist() == [66, 0.6]
    assert people.in_original_units(people.optimum).tolist() == [-36, 0.6]
    assert people.best_loss == 2
    assert people.loss([0, 0]) == 4364
    assert people.gradient([0, 0]).tolist() == [-132, -20]
    assert people.rate_limit == 0.06


def test_the_first_pass_row_by_row(people):
    assert_allclose(people.residuals([2.64, 0.4]), [61.36, 65.36, 63.36])
    assert_allclose(3 * people.gradient_shares([0, 0]), [[-124, 620], [-136, 0], [-136, -680]])
    assert people.predict(people.optimum, 180) == approx(72)
    assert_allclose(people.predict([[66, 0.6], [60, 0]], [160, 180]), [[60, 72], [60, 60]])


def test_curvatures_and_rates(people, raw_people, noisy_line):
    assert_allclose(people.curvatures, [2, 100 / 3])
    assert_allclose(people.factors(0.02), [0.96, 1 / 3])
    assert (people.best_rate, people.condition_number) == approx((3 / 53, 50 / 3))
    assert_allclose(raw_people.curvatures, [0.0011526979123842, 57835.33218063542], rtol=1e-12)
    assert_allclose(noisy_line.curvatures, [0.322, 4.131], atol=5e-4)
    standardised = Problem(people.x, people.y, inputs="standardised")
    assert_allclose(standardised.curvatures, [2, 2])
    assert standardised.optimum[1] == approx(6**0.5)


@pytest.mark.parametrize("inputs", INPUTS)
@pytest.mark.parametrize("ridge", [0, 7.5])
class TestEveryKindOfProblem:
    @pytest.fixture
    def problem(self, make_table, inputs, ridge):
        return Problem(*make_table(0), inputs=inputs, ridge=ridge)

    @pytest.fixture
    def points(self):
        return np.random.RandomState(1).randn(5, 4)

    def test_optimum_agrees_with_scikit_learn(self, problem, inputs, ridge):
        scaler = StandardScaler(with_mean=inputs != "raw", with_std=inputs == "standardised")
        x = scaler.fit_transform(problem.x)
        oracle = Ridge(alpha=ridge).fit(x, problem.y)
        assert_allclose(problem.optimum, [oracle.intercept_, *oracle.coef_], rtol=1e-10)
        assert_allclose(problem.predict(problem.optimum), oracle.predict(x), rtol=1e-10)
        assert problem.best_loss == approx(problem.loss(problem.optimum))

    def test_loss_is_the_textbook_formula(self, problem, points, ridge):
        squares = (problem.residuals(points) ** 2).sum(axis=1) + ridge * (points[:, 1:] ** 2).sum(axis=1)
        assert_allclose(problem.loss(points), squares / 40, rtol=1e-12)

    def test_gradient_matches_finite_differences(self, problem, points):
        nudges = 1e-4 * np.eye(4)
        for p in points:
            slopes = (problem.loss(p + nudges) - problem.loss(p - nudges)) / 2e-4
            assert_allclose(problem.gradient(p), slopes, atol=1e-7)

    def test_shares_sum_to_the_gradient(self, problem, points):
        assert_allclose(problem.gradient_shares(points).sum(axis=1), problem.gradient(points), rtol=1e-10)

    def test_directions_are_unit_eigenvectors(self, problem):
        directions = problem.directions
        assert_allclose(problem.hessian @ directions, directions * problem.curvatures, atol=1e-11)
        assert_allclose(directions.T @ directions, np.eye(4), atol=1e-13)
        assert (np.diff(problem.curvatures) >= 0).all()

    def test_original_units_describe_the_same_line(self, problem, points):
        original = problem.in_original_units(points)
        assert_allclose(Problem(problem.x, problem.y).predict(original), problem.predict(points))
        assert_allclose(problem.from_original_units(original), points)

    def test_duplicating_the_rows_changes_nothing(self, problem, points, inputs, ridge):
        # 300 copies is more rows than the reduction updates at a time.
        many = Problem(np.tile(problem.x, (300, 1)), np.tile(problem.y, 300), inputs=inputs, ridge=300 * ridge)
        assert_allclose(many.loss(points), problem.loss(points), rtol=1e-10)
        assert_allclose(many.optimum, problem.optimum, rtol=1e-10)

    def test_with_ridge_matches_a_fresh_problem(self, problem, inputs):
        before = problem.optimum.copy()
        fresh = Problem(problem.x, problem.y, inputs=inputs, ridge=2)
        assert_array_equal(problem.with_ridge(2).optimum, fresh.optimum)
        assert_array_equal(problem.optimum, before)


def test_slices_are_parabolas(people):
    assert_allclose(people.slice([0, 0.6], 0, [64, 66, 69]), [6, 2, 11])
    assert_allclose(people.slice([66, 9], 1, [0, 0.6, 1.2]), [8, 2, 8])


def test_contours_are_closed_and_level(people, raw_people, noisy_line):
    for problem in people, raw_people, noisy_line:
        ellipses = problem.contour([0.5, 100], points=33)
        assert ellipses.shape == (2, 33, 2)
        assert_array_equal(ellipses[:, 0], ellipses[:, -1])
        assert_allclose(problem.excess_loss(ellipses) / [[0.5], [100]], 1, rtol=1e-9)
        assert_array_equal(problem.contour(100, points=33), ellipses[1])


def test_small_losses_survive(people):
    assert people.excess_loss([66 + 2**-40, 0.6]) == approx(2**-80, rel=1e-9, abs=0)
    x = np.arange(1000.0)
    nearly_exact = Problem(x, 1e6 + 3 * x + 2**-20 * np.tile([1, -1, -1, 1], 250))
    assert nearly_exact.loss([1e6, 3]) == approx(2**-40, rel=1e-6, abs=0)


@pytest.mark.parametrize("inputs", INPUTS)
@pytest.mark.parametrize(("first", "step"), [(1990, 1), (1.7e9, 1), (1.7e9, 86400), (1.7e12, 0.25)])
def test_years_and_timestamps_against_exact_fractions(first, step, inputs):
    x, y = first + step * np.arange(30.0), np.arange(30) + np.random.RandomState(0).randn(30)
    xs, ys = [Fraction(v) for v in x], [Fraction(v) for v in y]
    mean = sum(xs) / 30
    variance = sum((v - mean) ** 2 for v in xs) / 30
    slope = sum((v - mean) * w for v, w in zip(xs, ys, strict=True)) / 30 / variance
    problem = Problem(x, y, inputs=inputs)
    exact = [float(sum(ys) / 30 - slope * mean), float(slope)]
    assert_allclose(problem.in_original_units(problem.optimum), exact, rtol=1e-13)
    # The curvatures multiply to the Hessian's determinant, which pins down the tiny one.
    assert problem.curvatures.prod() == approx(4 * float(variance) / problem.scale[0] ** 2, rel=1e-12)


def test_columns_in_wildly_different_units(make_table):
    x, y = make_table(2, columns=4)
    units = np.array([1, 1e9, 1e-6, 1e3])
    plain, wild = Problem(x, y), Problem(x * units, y)
    assert_allclose(wild.optimum * [1, *units], plain.optimum, rtol=1e-11)
    assert wild.curvatures.prod() == approx(plain.curvatures.prod() * units.prod() ** 2, rel=1e-9)


@pytest.mark.parametrize("inputs", INPUTS)
@pytest.mark.parametrize("extra", [lambda x: 0 * x[:, 0] + 0.1, lambda x: x[:, 0], lambda x: x @ [0.3, -1]])
def test_a_redundant_column_gives_the_answer_that_a_walk_reaches(make_table, inputs, extra):
    x, y = make_table(3, columns=2)
    problem = Problem(np.column_stack([x, extra(x)]), y, inputs=inputs)
    assert problem.redundant_columns == (2,)
    assert problem.curvatures[0] == 0 < problem.curvatures[1]
    assert problem.best_loss == approx(Problem(x, y).best_loss)
    assert_allclose(problem.optimum, np.linalg.lstsq(problem.design(), y, rcond=1e-10)[0], atol=1e-10)
    run = walk(problem, problem.best_rate, max_passes=20_000)
    assert_allclose(run.parameters[-1], problem.optimum, atol=1e-5)
    assert walk(problem, problem.best_rate, max_passes=20_000, start=[5, 5, 5, 5]).claims().near_answer
    assert problem.with_ridge(1).curvatures[0] > 0


def test_a_duplicated_timestamp_beside_a_tiny_column():
    random = np.random.RandomState(0)
    tiny, time = 1e-6 * random.randn(50), 1.7e9 + 1e6 * random.rand(50)
    y = 1e6 * tiny + 1e-6 * time + random.randn(50)
    problem = Problem(np.column_stack([tiny, time, time]), y)
    assert problem.redundant_columns == (2,)
    assert (problem.residuals(problem.optimum) ** 2).mean() == approx(problem.best_loss, rel=1e-9)


def test_fewer_rows_than_parameters_are_fitted_exactly(make_table):
    problem = Problem(*make_table(0, rows=3, columns=6))
    assert_allclose(problem.optimum, np.linalg.pinv(problem.design()) @ problem.y)
    assert_allclose(Problem([3], [5], inputs="standardised").optimum, [5, 0])


def test_a_problem_is_frozen_and_owns_its_data():
    x = np.array([1.0, 2, 3])
    problem = Problem(x, [2, 4, 6])
    x[0] = 99
    assert problem.x[0] == 1
    with pytest.raises(AttributeError):
        problem.ridge = 1
    for name in "x", "y", "shift", "scale", "optimum", "hessian", "curvatures", "directions":
        assert not getattr(problem, name).flags.writeable


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda p: Problem([], []), "x is empty"),
        (lambda p: Problem([1, 2], [1, 2, 3]), "x has 2 and y has 3"),
        (lambda p: Problem([[1, 2], [3, np.nan]], [1, 2]), "x .* row 2, column 2 .* not finite"),
        (lambda p: Problem([1, 2], [np.inf, 2]), "y .* row 1 .* not finite"),
        (lambda p: Problem([1, 1e200], [1, 2]), "x .* too large"),
        (lambda p: Problem(["a", "b"], [1, 2]), "x must hold only real numbers"),
        (lambda p: Problem([[1], [2, 3]], [1, 2]), "x .* equal length"),
        (lambda p: Problem([1, 2], [1j, 2]), "y must hold only real numbers"),
        (lambda p: Problem([1, 2], [[1], [2]]), "y must be a list"),
        (lambda p: Problem([1, 2], [1, 2], inputs="scaled"), "inputs"),
        (lambda p: Problem([1, 2], [1, 2], ridge=-1), "ridge"),
        (lambda p: p.with_ridge(np.nan), "ridge"),
        (lambda p: p.loss([1, 2, 3]), "parameters must be 2 numbers"),
        (lambda p: p.predict([1, 2], [[1, 2]]), "x must have 1 column"),
        (lambda p: p.slice([0, 0], 2, [1]), "index"),
        (lambda p: p.contour(-1), "excess"),
        (lambda p: Problem([2, 2], [1, 3]).contour(1), "same in every row"),
        (lambda p: Problem(np.eye(3), [1, 2, 3]).contour(1), "two parameters"),
    ],
)
def test_bad_input_is_named(people, call, message):
    with pytest.raises(ValueError, match=message):
        call(people)


def test_a_problem_without_its_rows_keeps_its_landscape():
    whole = Problem([165, 170, 175], [62, 68, 68], inputs="centred")
    bare = whole.without_rows()
    assert (bare.x.size, bare.y.size, bare.x.base) == (0, 0, None)
    assert bare.loss([0, 0]) == pytest.approx(4364)
    assert bare.with_ridge(50).optimum == pytest.approx([66, 0.3])
    assert bare.predict(bare.optimum, [180]) == pytest.approx([72])
