"""Logistic regression: a straight boundary between two classes."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

import numpy as np

from descent.checks import frozen
from descent.classifier import Classifier, cross_entropy, sigmoid
from descent.model import LinearModel
from descent.reduction import Reduction, reduce_rows
from descent.separation import can_separate

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from descent.objective import Gradient


def _gradient(signed_rows: np.ndarray, p: np.ndarray) -> np.ndarray:
    """As for a line, minus the mean of residual × input, where a residual is y − its probability.

    Rows whose y is 0 come negated. Then every residual is the small probability of the wrong class,
    which keeps its digits where 1 − 0.999… would lose them.
    """
    shares = (-1 / len(signed_rows)) / (1 + np.exp(signed_rows.dot(p.T)))
    return shares.T.dot(signed_rows)


class Logistic(Classifier, LinearModel):
    """The probability that y is 1 is sigmoid(p[0] + p[1:] · (x − shift) / scale).

    The loss is the mean cross-entropy. Ridge adds `ridge` × ‖p[1:]‖² to the sum, before the mean is taken.
    """

    def __init__(self, x: ArrayLike, y: ArrayLike, *, inputs: str = "standardised", ridge: float = 0.0) -> None:
        self._read(x, y, inputs, ridge)

    def with_ridge(self, ridge: float) -> Logistic:
        other = Logistic(self.x, self.y, inputs=self.inputs, ridge=ridge)
        other._set(names=self.names, target_name=self.target_name)
        return other

    def _scores(self, points: np.ndarray, inputs: np.ndarray) -> np.ndarray:
        return points[:, :1] + points[:, 1:].dot(inputs.T)

    @cached_property
    def _signed_rows(self) -> np.ndarray:
        rows = self.design()
        rows *= 2 * self.y[:, None] - 1
        return frozen(rows)

    def gradient(self, p: ArrayLike) -> np.ndarray:
        return self._in_blocks(p, self.quick_gradient(), self._points_at_a_time(self.row_count), (self.size,))

    def quick_gradient(self) -> Gradient:
        return self._with_penalty(partial(_gradient, self._signed_rows))

    def batch_gradient(self, draws: Iterator[np.ndarray]) -> Gradient:
        batches = (batch for chosen in draws for batch in self._signed_rows[chosen])
        return self._with_penalty(lambda p: _gradient(next(batches), p))

    @property
    def longest_stretch(self) -> int:
        """On a small table a pass costs far less than a look at the walk."""
        return max(super().longest_stretch, min(256, 2**17 // self.x.size))

    # Curvature. Unlike a bowl's, it changes from place to place.

    def hessian(self, p: ArrayLike) -> np.ndarray:
        return self._at_each(p, partial(self._hessian, self._signed_rows, np.eye(self.size)), (self.size, self.size))

    def curvatures(self, p: ArrayLike) -> np.ndarray:
        """The Hessian's eigenvalues at p, ascending. They are never greater than at zero."""
        return np.maximum(np.linalg.eigvalsh(np.nan_to_num(self.hessian(p))), 0)

    @cached_property
    def safe_rate(self) -> float:
        """Below this rate, every plain pass lowers the loss. Larger ones may do so too, where the ground is gentler."""
        return float(2 / self.curvatures(np.zeros(self.size))[-1])

    def _hessian(self, rows: np.ndarray, basis: np.ndarray, p: np.ndarray) -> np.ndarray:
        """The second derivatives along the columns of `basis`, given the signed rows times that basis."""
        margins, slopes = self._signed_rows @ p, basis[1:]
        uncertainty = sigmoid(margins) * sigmoid(-margins)
        return ((rows.T * uncertainty) @ rows + 2 * self.ridge * slopes.T @ slopes) / self.row_count

    # The known answer, for marking a walk.

    @cached_property
    def _unpenalised(self) -> Reduction:  # type: ignore[override]
        return reduce_rows(self._table, self.y).rescaled(self._table[0] - self.shift, self.scale, self.y[0])

    @cached_property
    def separable(self) -> bool:
        """Whether some boundary leaves no row on its wrong side. Rows may lie on it, so long as not all do."""
        return can_separate(self._signed_rows @ _even_basis(self._unpenalised))

    @cached_property
    @np.errstate(all="ignore")
    def optimum(self) -> Any:
        """The best parameters, by Newton's method; or None if the loss falls for ever. Of a tie, those nearest zero."""
        one_class = self.y.min() == self.y.max()  # ridge does not hold back the constant term
        if one_class or (not self.ridge and self.separable):
            return None
        basis, gradient, ones = _even_basis(self._reduced), self.quick_gradient(), np.ones(self.row_count)
        rows, p = self._signed_rows @ basis, np.zeros(self.size)

        def loss(p: np.ndarray) -> float:
            return float(cross_entropy(self._signed_rows @ p, ones) + self.ridge / self.row_count * (p[1:] @ p[1:]))

        for _ in range(1000):  # ten is usual; a very weak ridge on separable classes needs hundreds
            height, slope = loss(p), gradient(p) @ basis
            jump = _solve(self._hessian(rows, basis, p), slope)  # to the local bowl's bottom
            step = -basis @ jump
            if slope @ jump <= 1e-14 * height:  # too near for the loss to show a gain, so the bowl is exact
                p = p + step
                break
            while loss(p + step) > height:
                step /= 2
            p = p + step
            if loss(p) == height:
                break
        return frozen(self._reduced.without_flat_part(p))


def _solve(hessian: np.ndarray, slope: np.ndarray) -> np.ndarray:
    """Even out the diagonal first, or a gentle direction would be lost in a steep one's rounding."""
    sizes = np.sqrt(np.maximum(hessian.diagonal(), 1e-300))
    return np.linalg.lstsq(hessian / sizes / sizes[:, None], slope / sizes, rcond=1e-15)[0] / sizes


def _even_basis(reduced: Reduction) -> np.ndarray:
    """Directions, as columns, that change the scores equally and independently, whatever the inputs' units."""
    useful = reduced.weights > 0
    return np.linalg.inv(reduced.rows)[:, useful] / np.sqrt(reduced.weights[useful])
