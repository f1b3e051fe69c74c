"""Gradient descent for least squares, in NumPy alone.

To read it, start with the loop in `walking.py`, then `problem.py` and `stopping.py`.
"""

from descent.forecasting import Forecast, forecast
from descent.metrics import gaussian_log_likelihood, mean_squared_error
from descent.polynomial import PolynomialFit, fit_polynomial, polynomial_features
from descent.problem import INPUTS, Problem
from descent.record import Claims, Run
from descent.stopping import WORDING, StopReason
from descent.walking import walk

__all__ = [
    "INPUTS",
    "WORDING",
    "Claims",
    "Forecast",
    "PolynomialFit",
    "Problem",
    "Run",
    "StopReason",
    "fit_polynomial",
    "forecast",
    "gaussian_log_likelihood",
    "mean_squared_error",
    "polynomial_features",
    "walk",
]
