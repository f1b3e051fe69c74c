import math
from statistics import NormalDist

import pytest
from pytest import approx

from descent import gaussian_log_likelihood, mean_squared_error


def test_errors_of_opposite_sign_do_not_cancel():
    assert mean_squared_error([62, 68, 68], [63, 66, 69]) == 2
    assert mean_squared_error([1, 2], [[1, 2], [2, 1], [1e200, math.nan]]).tolist() == [0, 1, math.inf]


def test_likelihood_is_the_product_of_bell_curves():
    densities = [NormalDist(mean, 1.5).pdf(y) for mean, y in [(63, 62), (66, 68), (69, 68)]]
    assert gaussian_log_likelihood([62, 68, 68], [63, 66, 69], 1.5) == approx(math.log(math.prod(densities)))


def test_bad_arguments_are_named():
    with pytest.raises(ValueError, match="predictions"):
        mean_squared_error([1, 2], [[1], [2]])
    with pytest.raises(ValueError, match="sigma"):
        gaussian_log_likelihood([1], [1], 0)
