"""What the classifiers share: labels of 0 and 1, a score for each row, and cross-entropy as the loss."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from descent import checks
from descent.model import Model

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

BLOCK = 2**17  # numbers worked on at a time, when many points each meet every row


def sigmoid(scores: np.ndarray) -> np.ndarray:
    """Squeeze scores into probabilities. If the exponential overflows, the result is still right: 0."""
    return 1 / (1 + np.exp(-scores))


def cross_entropy(scores: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The mean of −log(the probability given to the true class).

    A probability can round to 0, whose logarithm is infinite, so this works from the scores instead.
    """
    wrongness = scores * (1 - 2 * y)
    surprise = np.maximum(wrongness, 0) + np.log1p(np.exp(-np.abs(wrongness)))  # log(1 + exp(wrongness))
    return surprise @ np.full(len(y), 1 / len(y))


class Classifier(Model):
    """Gives each row a score, whose sigmoid is the probability that its y is 1."""

    def _read(self, x: ArrayLike, y: ArrayLike, inputs: str, ridge: float) -> None:
        super()._read(x, _labels(y), inputs, ridge)
        offsets = self._table - self._table[0]  # so that a constant column has a spread of exactly 0
        mean = offsets.mean(axis=0)
        offsets -= mean
        self._rescale(self._table[0] + mean, np.sqrt(np.einsum("ij,ij->j", offsets, offsets) / len(offsets)))

    def _scores(self, points: np.ndarray, inputs: np.ndarray) -> np.ndarray:
        """Points × rows, from a table of points and a table of scaled inputs."""
        raise NotImplementedError

    def _points_at_a_time(self, rows: int) -> int:
        return 1 + BLOCK // (rows + 1)

    def scores(self, p: ArrayLike, x: ArrayLike | None = None) -> np.ndarray:
        """The log-odds that y is 1, for the data or for other inputs x given in original units."""
        inputs = self.scaled(x)
        table, shape = inputs.reshape(-1, inputs.shape[-1]), inputs.shape[:-1]
        most = self._points_at_a_time(len(table))
        return self._in_blocks(p, lambda points: self._scores(points, table).reshape(len(points), *shape), most, shape)

    @np.errstate(all="ignore")
    def probabilities(self, p: ArrayLike, x: ArrayLike | None = None) -> np.ndarray:
        return sigmoid(self.scores(p, x))

    def predict(self, p: ArrayLike, x: ArrayLike | None = None) -> np.ndarray:
        """The likelier class, 0 or 1; NaN where there is no score."""
        return np.heaviside(self.scores(p, x), 0)

    def misclassified(self, p: ArrayLike) -> Any:
        """How many rows of the data are not given their own class."""
        return (self.predict(p) != self.y).sum(axis=-1)

    def loss(self, p: ArrayLike) -> Any:
        return self._loss(p, self.scaled(), self.y, self.ridge)

    def loss_on(self, p: ArrayLike, x: ArrayLike, y: ArrayLike) -> Any:
        """The mean cross-entropy on other rows, such as those held out for validation. It leaves out ridge."""
        _, labels = checks.paired(x, _labels(y), table=True)
        return self._loss(p, self.scaled(x), labels, 0)

    def _loss(self, p: ArrayLike, inputs: np.ndarray, y: np.ndarray, ridge: float) -> Any:
        def losses(points: np.ndarray) -> np.ndarray:
            penalty = ridge / len(y) * (points[:, self.penalised] ** 2).sum(axis=1) if ridge else 0
            # Overflow can leave inf − inf, which is not a number; the loss is then simply infinite.
            return np.fmin(cross_entropy(self._scores(points, inputs), y) + penalty, np.inf)

        return self._in_blocks(p, losses, self._points_at_a_time(len(y)))


def _labels(y: ArrayLike) -> ArrayLike:
    """The same y, once it is known to hold only 0 and 1."""
    advice = 'y must hold only the labels 0 and 1 (for two other values, use a comparison such as y == "yes")'
    try:
        values = checks.numbers("y", y)
    except ValueError:
        raise ValueError(advice) from None
    values = checks.data("y", values)
    if len(others := np.flatnonzero((values != 0) & (values != 1))):
        raise ValueError(f"{advice}, but row {others[0] + 1} has {values[others[0]]:g}")
    return y
