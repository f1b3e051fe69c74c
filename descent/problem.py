"""A least-squares problem: its loss, its gradient, its shape and its known answer."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from descent import checks
from descent.checks import frozen
from descent.reduction import Reduction, reduce_rows

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

INPUTS = ("raw", "centred", "standardised")


@dataclass(frozen=True, eq=False, init=False)
class Problem:
    """Predict y as p[0] + p[1:] · (x − shift) / scale, with the least mean squared error.

    Ridge adds `ridge` × ‖p[1:]‖² to the sum of squares, before the mean is taken. Wherever a method
    takes parameters `p`, a stack of points gives a stack of results.
    """

    x: np.ndarray = field(repr=False)
    y: np.ndarray = field(repr=False)
    inputs: str
    ridge: float
    shift: np.ndarray
    scale: np.ndarray
    _count: int = field(repr=False)  # of rows
    _unpenalised: Reduction = field(repr=False)

    def __init__(self, x: ArrayLike, y: ArrayLike, *, inputs: str = "raw", ridge: float = 0.0) -> None:
        if inputs not in INPUTS:
            raise ValueError(f"inputs must be 'raw', 'centred' or 'standardised', not {inputs!r}")
        ridge = checks.non_negative("ridge", ridge)
        x, y = checks.paired(x, y, table=True)
        table = x.reshape(len(y), -1)
        reduced = reduce_rows(table, y)

        shift, scale = np.zeros(table.shape[1]), np.ones(table.shape[1])
        if inputs != "raw":
            shift = table[0] + reduced.rows[0, 1:]
        if inputs == "standardised":
            deviation = np.sqrt(reduced.weights[1:] @ reduced.rows[1:, 1:] ** 2)
            scale = np.where(deviation > 0, deviation, 1.0)  # a constant column has no spread to divide by
        # A frozen class refuses plain assignment, even here.
        vars(self).update(x=x, y=y, inputs=inputs, ridge=ridge, shift=frozen(shift), scale=frozen(scale))
        vars(self).update(_count=len(y), _unpenalised=reduced.rescaled(table[0] - shift, scale, y[0]))

    def with_ridge(self, ridge: float) -> Problem:
        """The same problem at another ridge strength, without reading the rows again."""
        return self._with(ridge=checks.non_negative("ridge", ridge))

    def without_rows(self) -> Problem:
        """The same landscape with an empty x and y, so that a large table can be let go."""
        return self._with(x=frozen(self.x[:0].copy()), y=frozen(self.y[:0].copy()))

    def _with(self, **changes: Any) -> Problem:
        other = object.__new__(Problem)
        vars(other).update({name: getattr(self, name) for name in self.__dataclass_fields__} | changes)
        return other

    @cached_property
    def _reduced(self) -> Reduction:
        return self._unpenalised.penalised(self.ridge / self._count) if self.ridge else self._unpenalised

    @property
    def size(self) -> int:
        """The number of parameters: the constant term, then one slope for each input."""
        return len(self.shift) + 1

    # Row by row: what the formulas say. Each of these costs more with more rows.

    def design(self, x: ArrayLike | None = None) -> np.ndarray:
        """What the parameters multiply: for each row of x, a 1 and then its shifted, scaled inputs."""
        x = self.x if x is None else checks.numbers("x", x)
        if self.size == 2 and x.ndim < 2:
            x = x[..., None]
        if x.shape[-1:] != self.shift.shape:
            raise ValueError(f"x must have {self.size - 1} column(s), as the data do, not shape {x.shape}")
        return np.concatenate([np.ones((*x.shape[:-1], 1)), (x - self.shift) / self.scale], axis=-1)

    @np.errstate(all="ignore")
    def predict(self, p: ArrayLike, x: ArrayLike | None = None) -> np.ndarray:
        """Predictions for the data, or for other inputs x given in original units."""
        return np.inner(self._points(p), self.design(x))

    def residuals(self, p: ArrayLike) -> np.ndarray:
        return self.y - self.predict(p)

    @np.errstate(all="ignore")
    def gradient_shares(self, p: ArrayLike) -> np.ndarray:
        """Each row's share of the gradient, as rows × parameters. The rows share ridge equally."""
        n = self._count
        shares = -2 / n * self.residuals(p)[..., None] * self.design()
        if self.ridge:
            shares[..., 1:] += 2 * self.ridge / n**2 * self._points(p)[..., None, 1:]
        return shares

    # The landscape, from the reduced rows. These cost the same for a million rows as for three.

    def loss(self, p: ArrayLike) -> Any:
        return self.excess_loss(p) + self._reduced.floor

    @np.errstate(all="ignore")
    def excess_loss(self, p: ArrayLike) -> Any:
        """The loss above its floor, accurate even when it is far smaller than the floor."""
        excess = self._reduced.excess(self._points(p))
        return excess if excess.ndim else float(excess)

    @np.errstate(all="ignore")
    def gradient(self, p: ArrayLike) -> np.ndarray:
        return self._reduced.gradient(self._points(p))

    def slice(self, p: ArrayLike, index: int, values: ArrayLike) -> np.ndarray:
        """The losses as parameter `index` takes each of the values, with the others held at p."""
        varies = np.arange(self.size) == checks.whole("index", index, 0, self.size - 1)
        return self.loss(np.where(varies, checks.numbers("values", values)[..., None], self._points(p)))

    @np.errstate(all="ignore")
    def contour(self, excess: ArrayLike, points: int = 129) -> np.ndarray:
        """The closed ellipse on which the loss is `excess` above its floor: (levels ×) points × 2."""
        if self.size != 2:
            raise ValueError(f"a contour needs a problem with two parameters, and this has {self.size}")
        if self.curvatures[0] == 0:
            raise ValueError("x is the same in every row, so the contours are straight lines, not ellipses")
        excess = checks.numbers("excess", excess)
        if not (excess >= 0).all():
            raise ValueError("excess must be 0 or more: no point lies below the floor")
        points = checks.whole("points", points, 3)
        angles = np.arange(points) % (points - 1) * (2 * math.pi / (points - 1))
        circle = np.array([np.cos(angles), np.sin(angles)]).T
        # Going a distance d along a direction of curvature c raises the loss by c·d²/2.
        ellipse = (circle * np.sqrt(2 / self.curvatures)) @ self.directions.T
        return self.optimum + np.sqrt(excess)[..., None, None] * ellipse

    # The known answer, for marking a walk. The walk itself never looks.

    @cached_property
    def optimum(self) -> np.ndarray:
        """The best parameters. If several tie, those nearest zero, where a walk from zero ends."""
        return frozen(self._reduced.solve())

    @property
    def best_loss(self) -> float:
        return self._reduced.floor

    @property
    def redundant_columns(self) -> tuple[int, ...]:
        """The columns of x, counted from 0, that are constant or are mixtures of earlier columns."""
        return tuple(j for j, weight in enumerate(self._unpenalised.weights[1:]) if weight == 0)

    @np.errstate(all="ignore")
    def displacement(self, p: ArrayLike) -> np.ndarray:
        """p minus the best parameters; if several tie, minus the nearest of them."""
        return self._reduced.without_flat_part(self._points(p) - self.optimum)

    # Curvature, and what it says about the rate.

    @property
    def hessian(self) -> np.ndarray:
        return self._reduced.hessian

    @cached_property
    def _spectrum(self) -> tuple[np.ndarray, np.ndarray]:
        return self._reduced.spectrum()

    @property
    def curvatures(self) -> np.ndarray:
        """The Hessian's eigenvalues, ascending. Each redundant column gives a 0, unless there is ridge."""
        return frozen(self._spectrum[0])

    @property
    def directions(self) -> np.ndarray:
        """The unit direction of each curvature, as columns."""
        return frozen(self._spectrum[1])

    @cached_property
    def _extremes(self) -> tuple[float, float]:
        # A walk never moves along a flat direction, so it is not slowed by one.
        curved = self.curvatures[self.curvatures > 0]
        return float(curved[0]), float(curved[-1])

    @np.errstate(all="ignore")
    def factors(self, rate: float) -> np.ndarray:
        """What one pass multiplies the distance by, in each direction."""
        return 1 - checks.positive("rate", rate) * self.curvatures

    @property
    def rate_limit(self) -> float:
        """A plain walk converges at any rate below this."""
        return 2 / self._extremes[1]

    @property
    def best_rate(self) -> float:
        """The rate at which the gentlest and the steepest direction shrink equally fast."""
        return 2 / sum(self._extremes)

    @property
    def condition_number(self) -> float:
        gentlest, steepest = self._extremes
        return steepest / gentlest

    @property
    def best_momentum(self) -> tuple[float, float]:
        """The rate and momentum that together converge fastest."""
        low, high = map(math.sqrt, self._extremes)
        # Past a condition number of 10³² the momentum would round to 1, which never slows down.
        return (2 / (high + low)) ** 2, min(((high - low) / (high + low)) ** 2, math.nextafter(1, 0))

    # One line, two descriptions.

    @np.errstate(all="ignore")
    def in_original_units(self, p: ArrayLike) -> np.ndarray:
        """The intercept and slopes that give the same predictions from x as it was supplied."""
        p = self._points(p).copy()
        p[..., 1:] /= self.scale
        p[..., 0] -= p[..., 1:] @ self.shift
        return p

    @np.errstate(all="ignore")
    def from_original_units(self, p: ArrayLike) -> np.ndarray:
        p = self._points(p).copy()
        p[..., 0] += p[..., 1:] @ self.shift
        p[..., 1:] *= self.scale
        return p

    def _points(self, p: ArrayLike) -> np.ndarray:
        p = checks.numbers("parameters", p)
        if p.shape[-1:] != (self.size,):
            raise ValueError(f"parameters must be {self.size} numbers, constant first, not shape {p.shape}")
        return p
