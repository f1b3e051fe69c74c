"""A least-squares problem: its loss, its gradient, its shape and its known answer."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

import numpy as np

from descent import checks, overshooting
from descent.checks import frozen
from descent.model import LinearModel
from descent.reduction import Reduction, reduce_rows
from descent.rules import Momentum, Plain

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from descent.objective import Gradient, Proof
    from descent.settings import Settings


@dataclass(frozen=True, eq=False, init=False)
class Problem(LinearModel):
    """Predict y as p[0] + p[1:] · (x − shift) / scale, with the least mean squared error.

    Ridge adds `ridge` × ‖p[1:]‖² to the sum of squares, before the mean is taken. Wherever a method
    takes parameters `p`, a stack of points gives a stack of results.
    """

    _unpenalised: Reduction = field(repr=False)

    longest_stretch = 2048  # a pass costs so little that a wasted one hardly matters

    def __init__(self, x: ArrayLike, y: ArrayLike, *, inputs: str = "raw", ridge: float = 0.0) -> None:
        self._read(x, y, inputs, ridge)
        first_row = self._table[0]
        reduced = reduce_rows(self._table, self.y)
        deviation = np.sqrt(reduced.weights[1:] @ reduced.rows[1:, 1:] ** 2)
        self._rescale(first_row + reduced.rows[0, 1:], deviation)
        self._set(_unpenalised=reduced.rescaled(first_row - self.shift, self.scale, self.y[0]))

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

    # Row by row: what the formulas say. Each of these costs more with more rows.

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

    def excess_given(self, p: ArrayLike, loss: Any) -> Any:
        return self.excess_loss(p)  # subtracting the floor from the loss would lose those digits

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

    # The known answer, for marking a walk.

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

    @cached_property
    def _spread(self) -> float:
        """The standard deviation of y or, if it never varies, its size."""
        fit = self._unpenalised
        return math.sqrt(fit.floor + fit.weights[1:] @ fit.targets[1:] ** 2) or abs(fit.targets[0]) or 1.0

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

    # What a bowl can do for a walk. None of it uses the known answer.

    def quick_gradient(self) -> Gradient:
        """The gradient of a bowl is linear in the parameters, so no pass needs to visit the rows."""
        hessian, at_zero = self.hessian, self.gradient(np.zeros(self.size))
        return lambda p: hessian.dot(p) + at_zero

    def batch_gradient(self, draws: Iterator[np.ndarray]) -> Gradient:
        def batches() -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
            for chosen in draws:
                rows = self.design(self._table[chosen])
                yield from zip(rows, self.y[chosen], -2 / chosen.shape[1] * rows, strict=True)

        def gradient(p: np.ndarray) -> np.ndarray:
            rows, y, share_per_residual = next(coming)
            return (y - rows.dot(p)).dot(share_per_residual)

        coming = batches()
        return self._with_penalty(gradient)

    def proof_of_divergence(self, settings: Settings) -> Proof | None:
        if settings.schedule or type(settings.rule) not in (Plain, Momentum):
            return None  # nothing can be proved without knowing the steps to come
        return partial(overshooting.diverging, settings)

    def repels(self, before: np.ndarray, after: np.ndarray, rates: np.ndarray) -> np.ndarray:
        if overshooting.surely_safe(self, rates.max()):
            return np.zeros(len(rates), dtype=bool)
        return overshooting.growing(before, after, rates, *self._spectrum)
