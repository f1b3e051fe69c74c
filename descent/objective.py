"""What a walk goes down: a loss and its gradient, and whatever else is known about them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from descent import checks

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from descent.settings import Settings

Gradient = Callable[[np.ndarray], np.ndarray]
# Given consecutive points and the number of passes before them: which of these passes show that the walk is lost?
Proof = Callable[[np.ndarray, int], np.ndarray]


class Objective:
    """Wherever a method takes parameters `p`, a stack of points gives a stack of results."""

    @property
    def size(self) -> int:
        """The number of parameters."""
        raise NotImplementedError

    def loss(self, p: ArrayLike) -> Any:
        raise NotImplementedError

    def gradient(self, p: ArrayLike) -> np.ndarray:
        raise NotImplementedError

    @cached_property
    def start(self) -> np.ndarray:
        """Where a walk begins, unless it is told otherwise."""
        return checks.frozen(np.zeros(self.size))

    @property
    def parameter_names(self) -> tuple[str, ...]:
        return tuple(f"p[{j}]" for j in range(self.size))

    # The known answer, for marking a walk. Each of these is None if there is none.

    @property
    def optimum(self) -> Any:
        return None

    @cached_property
    def best_loss(self) -> Any:
        return None if self.optimum is None else self.loss(self.optimum)

    def excess_loss(self, p: ArrayLike) -> Any:
        return None if self.optimum is None else self.excess_given(p, self.loss(p))

    def excess_given(self, p: ArrayLike, loss: Any) -> Any:
        """The same from the loss at p, where there is a known answer. It saves reading the rows twice."""
        return np.maximum(loss - self.best_loss, 0)

    def displacement(self, p: ArrayLike) -> Any:
        return None if self.optimum is None else self._points(p) - self.optimum

    def near_answer(self, p: ArrayLike) -> bool | None:
        """Whether one point is as good as the known answer, in any units."""
        return None

    # What a walk asks for. An objective that knows more about itself can give better answers.

    @property
    def longest_stretch(self) -> int:
        """Passes to make between looks at the walk: enough to make a look cheap, and few enough to stay in cache."""
        return max(4, min(32, 2**15 // self.size))

    @property
    def row_count(self) -> int | None:
        """How many rows a batch is drawn from, or None if the loss is not made of rows."""
        return None

    def starting_point(self, start: ArrayLike | None) -> np.ndarray:
        return self.start if start is None else checks.point("start", start, self.size)

    def quick_gradient(self) -> Gradient:
        """The gradient at one point, for the loop: it need not check its argument."""
        return self.gradient

    def batch_gradient(self, draws: Iterator[np.ndarray]) -> Gradient:
        """The same on the next batch at each call. Each draw is a table of row numbers, with a line for each batch."""
        raise NotImplementedError

    def proof_of_divergence(self, settings: Settings) -> Proof | None:
        """A way to know early that this walk will never come back, if there is one."""
        return None

    def repels(self, before: np.ndarray, after: np.ndarray, rates: np.ndarray) -> Any:
        """Which of these plain steps begin a runaway, however small they are; None if that cannot be known."""
        return None

    # For subclasses.

    def _points(self, p: ArrayLike) -> np.ndarray:
        p = checks.numbers("parameters", p)
        if p.shape[-1:] != (self.size,):
            raise ValueError(f"parameters must be {self.size} numbers, not shape {p.shape}")
        return p

    def _at_each(self, p: ArrayLike, function: Callable[[np.ndarray], Any], shape: tuple[int, ...] = ()) -> Any:
        """Apply a function of one point, whose result has this shape, to a point or a stack."""
        return self._in_blocks(p, lambda block: function(block[0]), 1, shape)

    @np.errstate(all="ignore")
    def _in_blocks(
        self, p: ArrayLike, function: Callable[[np.ndarray], Any], most: int, shape: tuple[int, ...] = ()
    ) -> Any:
        """The same for a function of up to `most` points, so that a tall stack never fills the memory."""
        p = self._points(p)
        points = p.reshape(-1, self.size)
        results = np.empty((len(points), *shape))
        for first in range(0, len(points), most):
            results[first : first + most] = function(points[first : first + most])
        results = results.reshape(p.shape[:-1] + shape)
        return results if results.ndim else float(results)
