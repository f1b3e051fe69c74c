"""What every objective that is fitted to rows of data shares: the rows, their names and their scaling."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from descent import checks
from descent.checks import frozen
from descent.objective import Gradient, Objective
from descent.reduction import Reduction

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

INPUTS = ("raw", "centred", "standardised")
SPELLINGS = {"centered": "centred", "standardized": "standardised"}


@dataclass(frozen=True, eq=False, init=False)
class Model(Objective):
    """Predicts y from the inputs (x − shift) / scale."""

    x: np.ndarray = field(repr=False)
    y: np.ndarray = field(repr=False)
    names: tuple[str, ...] = field(repr=False)  # of x's columns, if it came with any
    target_name: str | None = field(repr=False)
    _count: int = field(repr=False)  # of rows, even if they have been let go
    inputs: str
    ridge: float
    shift: np.ndarray
    scale: np.ndarray

    def _read(self, x: ArrayLike, y: ArrayLike, inputs: str, ridge: float) -> None:
        self._set(inputs=checks.one_of("inputs", SPELLINGS.get(str(inputs), inputs), INPUTS))
        self._set(ridge=checks.non_negative("ridge", ridge), names=_names(x), target_name=next(iter(_names(y)), None))
        x, y = checks.paired(x, y, table=True)
        self._set(x=x, y=y, _count=len(y))

    def _rescale(self, mean: np.ndarray, deviation: np.ndarray) -> None:
        shift = np.zeros_like(mean) if self.inputs == "raw" else mean
        # A constant column has no spread to divide by.
        scale = np.where(deviation > 0, deviation, 1.0) if self.inputs == "standardised" else np.ones_like(mean)
        self._set(shift=frozen(shift), scale=frozen(scale))

    def _set(self, **values: Any) -> None:
        vars(self).update(values)  # a frozen class refuses plain assignment, even while it is being made

    @property
    def row_count(self) -> int:
        return len(self.y)

    @property
    def _table(self) -> np.ndarray:
        return self.x if self.x.ndim == 2 else self.x[:, None]

    def scaled(self, x: ArrayLike | None = None) -> np.ndarray:
        """The inputs as the model sees them, for the data or for another x in original units."""
        table, names = self.x if x is None else checks.numbers("x", x), _names(x)
        if names != self.names and sorted(names) == sorted(self.names):  # the same columns in another order
            table = table[..., [names.index(name) for name in self.names]]
        if len(self.shift) == 1 and table.ndim < 2:
            table = table[..., None]
        if table.shape[-1:] != self.shift.shape:
            raise ValueError(f"x must have {len(self.shift)} column(s), as the data do, not shape {table.shape}")
        return (table - self.shift) / self.scale

    @property
    def penalised(self) -> np.ndarray:
        """True for each parameter that ridge pulls towards zero."""
        raise NotImplementedError

    def _with_penalty(self, gradient: Gradient) -> Gradient:
        if not self.ridge:
            return gradient
        pull = 2 * self.ridge / self.row_count * self.penalised
        return lambda p: gradient(p) + pull * p


class LinearModel(Model):
    """Predicts from the score p[0] + p[1:] · (x − shift) / scale."""

    _unpenalised: Reduction  # least squares on these inputs: it knows their sizes, and which of them add nothing

    @cached_property
    def _reduced(self) -> Reduction:
        return self._unpenalised.penalised(self.ridge / self._count) if self.ridge else self._unpenalised

    @property
    def size(self) -> int:
        """The number of parameters: the constant term, then one slope for each input."""
        return len(self.shift) + 1

    @property
    def parameter_names(self) -> tuple[str, ...]:
        numbered = ["slope"] if self.size == 2 else [f"slope {j}" for j in range(1, self.size)]
        return ("constant", *([f"slope of {name}" for name in self.names] or numbered))

    @property
    def penalised(self) -> np.ndarray:
        return np.arange(self.size) > 0

    def design(self, x: ArrayLike | None = None) -> np.ndarray:
        """What the parameters multiply: for each row of x, a 1 and then its shifted, scaled inputs."""
        scaled = self.scaled(x)
        return np.concatenate([np.ones((*scaled.shape[:-1], 1)), scaled], axis=-1)

    @np.errstate(all="ignore")
    def displacement(self, p: ArrayLike) -> Any:
        """p minus the best parameters; if several tie, minus the nearest of them."""
        return None if self.optimum is None else self._reduced.without_flat_part(self._points(p) - self.optimum)

    @np.errstate(all="ignore")
    def near_answer(self, p: ArrayLike) -> bool | None:
        """A low loss can hide wrong parameters, so each must be within 0.1%, or out by too little to move a score."""
        if self.optimum is None:
            return None
        distances = np.abs(self.displacement(p))
        effects = distances * np.sqrt(self._unpenalised.hessian.diagonal() / 2) / self._spread
        close = (distances <= 1e-3 * np.abs(self.optimum)) | (effects <= 1e-4)
        return bool(close.all() and self.excess_loss(p) <= 0.01 * self.best_loss + 1e-4 * self._spread**2)

    @property
    def _spread(self) -> float:
        """A typical difference between two scores."""
        return 1.0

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


def _names(values: Any) -> tuple[str, ...]:
    """A data frame has `columns`, and one column of it has a `name`."""
    if np.iterable(columns := getattr(type(values), "columns", None) and values.columns):
        return tuple(map(str, columns))
    name = getattr(values, "name", None)
    return () if name is None else (str(name),)
