"""Scores for predictions. Each takes one set of predictions, or a stack of them."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from descent import checks

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


@np.errstate(all="ignore")
def mean_squared_error(y: ArrayLike, predictions: ArrayLike) -> Any:
    """Square each residual, then take the mean. In the other order, errors would cancel."""
    y, predictions = checks.data("y", y), checks.numbers("predictions", predictions)
    if predictions.shape[-1:] != y.shape:
        raise ValueError(f"predictions must be {len(y)} numbers, one for each y, not {predictions.shape}")
    error = np.fmin(((y - predictions) ** 2).mean(axis=-1), np.inf)
    return error if error.ndim else float(error)


@np.errstate(all="ignore")
def gaussian_log_likelihood(y: ArrayLike, predictions: ArrayLike, sigma: float) -> Any:
    """How likely y is if each value is its prediction plus Gaussian noise of deviation sigma.

    The predictions enter only through the squared error: the likeliest line is the least-squares line.
    """
    sigma, error = checks.positive("sigma", sigma), mean_squared_error(y, predictions)
    return -np.size(y) * (error / sigma / sigma / 2 + math.log(sigma * math.sqrt(2 * math.pi)))
