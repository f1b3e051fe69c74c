"""Curves that are linear in their parameters, though not in x."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import combinations_with_replacement
from typing import TYPE_CHECKING

import numpy as np

from descent import checks
from descent.problem import Problem

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


@np.errstate(all="ignore")
def polynomial_features(x: ArrayLike, degree: int) -> np.ndarray:
    """Every product of up to `degree` inputs: x, x², x³ for one input; a, b, a², ab, b² for two."""
    x = checks.data("x", x, table=True)
    inputs = np.ascontiguousarray(x.reshape(len(x), -1).T)
    products: dict[tuple[int, ...], np.ndarray] = {}
    for order in range(1, checks.whole("degree", degree, 1) + 1):
        for chosen in combinations_with_replacement(range(len(inputs)), order):
            products[chosen] = products.get(chosen[:-1], 1.0) * inputs[chosen[-1]]
    return np.array(list(products.values())).T


@dataclass(frozen=True, eq=False)
class PolynomialFit:
    degree: int
    ridge: float
    coefficients: np.ndarray  # of 1, x, x², …: to look at, since adding them up cancels most digits
    _problem: Problem
    _span: tuple[float, float] | None  # the range of the Chebyshev basis; None for plain powers

    @np.errstate(all="ignore")
    def predict(self, x: ArrayLike) -> np.ndarray:
        x = checks.numbers("x", x)
        columns = _basis(x.reshape(-1), self.degree, self._span)
        return self._problem.predict(self._problem.optimum, columns).reshape(x.shape)


@np.errstate(all="ignore")
def fit_polynomial(x: ArrayLike, y: ArrayLike, degree: int, *, ridge: float = 0.0) -> PolynomialFit:
    """The best polynomial in one input. Ridge penalises the coefficients of x, x², … as they stand."""
    x, y = checks.paired(x, y)
    degree, ridge = checks.whole("degree", degree, 0), checks.non_negative("ridge", ridge)
    # High powers of x are so alike that rounding cannot tell them apart. Ridge needs them, and also
    # steadies them. Without it any basis gives the same curve, so choose one whose members differ.
    low, high = float(x.min()), float(x.max())
    span = None if ridge and degree else ((low + high) / 2, (high - low) / 2 or 1.0)
    problem = Problem(checks.data("x to this degree", _basis(x, degree, span), table=True), y, ridge=ridge)
    if span is None and problem.curvatures[0] == 0:
        raise ValueError(f"ridge is too weak to tell the powers of x apart at degree {degree}: rescale x")
    coefficients = problem.optimum if span is None else problem.optimum @ _in_powers(degree, span)
    return PolynomialFit(degree, ridge, checks.frozen(coefficients), problem, span)


def _basis(x: np.ndarray, degree: int, span: tuple[float, float] | None) -> np.ndarray:
    """Plain powers of x, or Chebyshev polynomials, which each swing between ±1 across the span."""
    if degree == 0:
        return np.zeros((len(x), 1))  # a Problem needs an input; this one leaves only the constant
    if span is None:
        return x[:, None] ** np.arange(1.0, degree + 1)
    middle, radius = span
    t = (x - middle) / radius
    columns = [np.ones_like(t), t]
    while len(columns) <= degree:
        columns.append(2 * t * columns[-1] - columns[-2])
    return np.array(columns[1:]).T


def _in_powers(degree: int, span: tuple[float, float]) -> np.ndarray:
    """The same recurrence on coefficients: row j is Chebyshev polynomial j in plain powers of x."""
    middle, radius = span
    times_t = (np.eye(degree + 1, k=1) - middle * np.eye(degree + 1)) / radius
    rows = [np.eye(degree + 1)[0], times_t[0]]
    while len(rows) <= degree:
        rows.append(2 * rows[-1] @ times_t - rows[-2])
    return np.array(rows)
