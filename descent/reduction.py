"""Reduce any number of rows to one row per parameter, with exactly the same loss.

The usual shortcut expands the square, as p·XᵀX·p − 2p·Xᵀy + y·y, and loses a small loss in the
difference of large numbers. Here the loss stays a sum of squares:

    loss(p) = Σ weights · (rows @ p − targets)² + floor
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from descent.checks import frozen

EPSILON = 2.0**-52  # the gap between 1 and the next float
BLOCK = 8192  # rows updated at a time, so that a large table is never held twice


@dataclass(frozen=True, eq=False)
class Reduction:
    rows: np.ndarray  # upper triangular, so the equations can be solved from the last one up
    targets: np.ndarray
    weights: np.ndarray  # 0 for a column that adds nothing to the columns before it
    floor: float  # the part of the loss that no parameter can remove

    def excess(self, points: np.ndarray) -> np.ndarray:
        gaps = points @ self.rows.T - self.targets
        # Overflow can leave inf − inf, which is not a number; the loss is then simply infinite.
        return np.fmin((gaps * gaps) @ self.weights, np.inf)

    def gradient(self, points: np.ndarray) -> np.ndarray:
        gaps = points @ self.rows.T - self.targets
        return (2 * self.weights * gaps) @ self.rows

    @cached_property
    def hessian(self) -> np.ndarray:
        half = (self.rows.T * self.weights) @ self.rows
        return frozen(half + half.T)

    def rescaled(self, offset: np.ndarray, scale: np.ndarray, lift: float) -> Reduction:
        """The reduction of the inputs (x + offset) / scale and the targets y + lift."""
        rows, targets = self.rows.copy(), self.targets.copy()
        rows[0, 1:] += offset  # the first row holds the means, and only they move
        rows[:, 1:] /= scale
        targets[0] += lift
        return Reduction(rows, targets, self.weights, self.floor)

    def penalised(self, strength: float) -> Reduction:
        """Ridge is one extra row for each slope, which asks that slope to be zero."""
        size = len(self.rows)
        fit = np.vstack([self.rows.T, self.targets]) * np.sqrt(self.weights)
        penalty = np.sqrt(strength) * np.eye(size + 1, size - 1, k=-1)
        both = _orthogonalise(np.hstack([fit, penalty]), count=1, origin=np.zeros(size + 1))
        return Reduction(both.rows, both.targets, both.weights, both.floor + self.floor)

    def solve(self) -> np.ndarray:
        """The parameters that close every gap. If many do, the ones nearest zero."""
        return self.without_flat_part(np.linalg.solve(self.rows, self.targets))

    def without_flat_part(self, points: np.ndarray) -> np.ndarray:
        """Remove any part of the points that lies along a direction in which the loss is flat."""
        if self.weights.all():
            return points
        flat = np.linalg.inv(self.rows)[:, self.weights == 0]
        # Rounding would otherwise tie an innocent column, in very small units, to a duplicated one.
        effects = np.abs(flat) * np.sqrt(self.hessian.diagonal())[:, None]
        flat[effects < 1e-12 * effects.max(axis=0)] = 0
        flat /= np.abs(flat).max(axis=0)
        return points - points @ np.linalg.pinv(flat).T @ flat.T

    def spectrum(self) -> tuple[np.ndarray, np.ndarray]:
        """The Hessian's eigenvalues, ascending, and its unit eigenvectors as columns."""
        diagonal = self.hessian.diagonal()
        order = np.argsort(diagonal, kind="stable")
        if np.count_nonzero(self.hessian) == np.count_nonzero(diagonal):
            return diagonal[order], np.eye(len(order))[:, order]  # no coupling: the axes themselves

        # The Hessian has already rounded its smallest eigenvalues away. Its square root has not,
        # and the decomposition keeps them if it meets the largest columns first.
        root = (self.rows * np.sqrt(2 * self.weights)[:, None])[self.weights > 0]
        graded = root[:, order[::-1]]
        values = np.linalg.svd(graded, compute_uv=False)
        curvatures = np.concatenate([np.zeros(len(order) - len(values)), values[::-1] ** 2])
        directions = np.empty_like(self.hessian)
        directions[order] = np.linalg.svd(graded)[2][::-1, ::-1].T
        # Either sign would do. Choosing one stops a drawn axis from flipping as the data move.
        leading = directions[np.abs(directions).argmax(axis=0), np.arange(len(order))]
        return curvatures, directions * np.sign(leading)


def reduce_rows(x: np.ndarray, y: np.ndarray) -> Reduction:
    """Reduce a table x and targets y, both measured from their first row.

    Measuring from there keeps the digits that matter in calendar years and timestamps.
    """
    columns = np.empty((x.shape[1] + 2, len(y)))
    columns[0], columns[1:-1], columns[-1] = 1, x.T, y
    origin = columns[:, 0].copy()
    origin[0] = 0
    columns -= origin[:, None]
    return _orthogonalise(columns, len(y), origin)


def _orthogonalise(columns: np.ndarray, count: int, origin: np.ndarray) -> Reduction:
    """Take each column in turn, and subtract from the later ones whatever it explains of them.

    This is modified Gram–Schmidt. The first column is the constant, so the first step is centring.
    The last is the target, and what is left of it at the end is the best fit's residuals.
    """
    size, length = len(columns) - 1, columns.shape[1]
    explained, weights = np.eye(size, size + 1), np.zeros(size)
    recipes = np.eye(size + 1)  # how each column, as it now stands, is made from the originals
    spread = np.sqrt([column @ column / count for column in columns])
    rounding = EPSILON * (np.abs(origin) + (length + 8) * spread)

    for j, column in enumerate(columns[:-1]):
        overlaps = columns[j:] @ column
        if overlaps[0] / count <= (np.abs(recipes[j]) @ rounding) ** 2:
            continue  # only rounding is left: the column is constant, or a mixture of earlier ones
        weights[j] = overlaps[0] / count
        explained[j, j:] = overlaps / overlaps[0]
        amounts = explained[j, j + 1 :, None]
        recipes[j + 1 :] -= amounts * recipes[j]
        for first in range(0, length, BLOCK):
            columns[j + 1 :, first : first + BLOCK] -= amounts * column[first : first + BLOCK]
    return Reduction(explained[:, :-1], explained[:, -1], weights, float(columns[-1] @ columns[-1]) / count)
