"""A small neural network that tells two classes apart, and backpropagation for its gradient."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, repeat
from typing import TYPE_CHECKING

import numpy as np

from descent import checks
from descent.classifier import Classifier, sigmoid

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from descent.objective import Gradient

Layer = tuple[np.ndarray, np.ndarray]  # weights, as inputs × units; and a bias for each unit
Elementwise = Callable[[np.ndarray], np.ndarray]

# Each function, and its derivative in terms of the function's own output.
ACTIVATIONS: dict[str, tuple[Elementwise, Elementwise]] = {
    "tanh": (np.tanh, lambda out: 1.0 - out * out),
    "relu": (lambda total: np.maximum(total, 0.0), np.sign),
    "sigmoid": (sigmoid, lambda out: out * (1.0 - out)),
    "linear": (np.positive, np.ones_like),
}


def forwards(layers: list[Layer], activate: Elementwise, inputs: np.ndarray) -> list[np.ndarray]:
    """The inputs, each hidden layer's outputs, and last the scores: all as rows × units."""
    values = [inputs]
    for weights, biases in layers[:-1]:
        values.append(activate(values[-1].dot(weights) + biases))
    weights, biases = layers[-1]
    values.append(values[-1].dot(weights) + biases)
    return values


def backwards(
    layers: list[Layer], derivative: Elementwise, values: list[np.ndarray], blame: np.ndarray, into: list[Layer]
) -> None:
    """The chain rule, from the last layer to the first. It adds up the blame for each parameter `into` its place.

    `blame` is how much each unit answers for, in each row. It begins as the residuals, at the scores.
    """
    every_row = np.ones(len(blame))
    for k in reversed(range(len(layers))):
        for_weights, for_biases = into[k]
        values[k].T.dot(blame, for_weights)
        every_row.dot(blame, for_biases)
        if k:
            weights, _ = layers[k]
            blame = blame.dot(weights.T) * derivative(values[k])


@dataclass(frozen=True, eq=False, init=False)
class Network(Classifier):
    """Layers of `hidden` units, then one score. The loss is the mean cross-entropy; ridge spares the biases."""

    hidden: tuple[int, ...]
    activation: str
    seed: int

    def __init__(
        self,
        x: ArrayLike,
        y: ArrayLike,
        hidden: Sequence[int] | int = (8,),
        activation: str = "tanh",
        seed: int = 0,
        *,
        inputs: str = "standardised",
        ridge: float = 0.0,
    ) -> None:
        self._read(x, y, inputs, ridge)
        widths = hidden if np.iterable(hidden) else [hidden]
        self._set(hidden=tuple(checks.whole("hidden", units, 1) for units in widths))
        self._set(activation=checks.one_of("activation", activation, ACTIVATIONS), seed=checks.seed(seed))

    # The parameters are one flat list: each layer's weights, row by row, and then its biases.

    @cached_property
    def _shapes(self) -> list[tuple[int, int]]:
        return list(pairwise([len(self.shift), *self.hidden, 1]))

    @cached_property
    def size(self) -> int:
        return sum((inputs + 1) * units for inputs, units in self._shapes)

    def layers(self, p: ArrayLike) -> list[Layer]:
        """The weights and biases of each layer, the score's last. They are views of p, not copies."""
        rest, layers = self._points(p), []
        for inputs, units in self._shapes:
            count = (inputs + 1) * units
            table, rest = rest[..., :count].reshape(*rest.shape[:-1], inputs + 1, units), rest[..., count:]
            layers.append((table[..., :-1, :], table[..., -1, :]))
        return layers

    @cached_property
    def start(self) -> np.ndarray:
        """Random, because units that start alike stay alike; and sized so that no layer swells or fades its inputs."""
        start = np.random.RandomState(self.seed).normal(size=self.size)
        gain = 2 if self.activation == "relu" else 1  # relu silences half of what it is given
        for weights, biases in self.layers(start):
            weights *= np.sqrt(gain / len(weights))
            biases *= 0.1
        return checks.frozen(start)

    @cached_property
    def penalised(self) -> np.ndarray:
        marks = np.zeros(self.size)
        for weights, _ in self.layers(marks):
            weights += 1
        return marks > 0

    # Forwards.

    def activations(self, p: ArrayLike, x: ArrayLike | None = None) -> list[np.ndarray]:
        """Each hidden layer's outputs at one point, as rows × units, for the data or for another x."""
        p, inputs = self._points(p), self.scaled(x)
        if p.ndim > 1:
            raise ValueError(f"parameters must be one point here, not a stack of shape {p.shape}")
        with np.errstate(all="ignore"):
            values = self._forwards(p, inputs.reshape(-1, inputs.shape[-1]))
        return [outputs.reshape(*inputs.shape[:-1], outputs.shape[-1]) for outputs in values[1:-1]]

    def _forwards(self, point: np.ndarray, inputs: np.ndarray) -> list[np.ndarray]:
        activate, _ = ACTIVATIONS[self.activation]
        return forwards(self.layers(point), activate, inputs)

    def _scores(self, points: np.ndarray, inputs: np.ndarray) -> np.ndarray:
        return np.array([self._forwards(point, inputs)[-1][:, 0] for point in points])

    # Backwards. Each batch is its inputs and a column of signs: +1 where y is 1, and −1 where it is 0.

    def gradient(self, p: ArrayLike) -> np.ndarray:
        return self._at_each(p, self.quick_gradient(), (self.size,))

    def quick_gradient(self) -> Gradient:
        return self._gradient_on(repeat(self._all_rows))

    def batch_gradient(self, draws: Iterator[np.ndarray]) -> Gradient:
        inputs, signs = self._all_rows
        return self._gradient_on(batch for chosen in draws for batch in zip(inputs[chosen], signs[chosen], strict=True))

    @cached_property
    def _all_rows(self) -> tuple[np.ndarray, np.ndarray]:
        return self.scaled(), 2 * self.y[:, None] - 1

    def _gradient_on(self, batches: Iterator[tuple[np.ndarray, np.ndarray]]) -> Gradient:
        activate, derivative = ACTIVATIONS[self.activation]
        # Cutting a flat list into layers costs as much as a small batch does, so cut these two once and refill them.
        point, result = np.empty(self.size), np.empty(self.size)
        layers, parts = self.layers(point), self.layers(result)

        def gradient(p: np.ndarray) -> np.ndarray:
            inputs, signs = next(batches)
            point[:] = p
            values = forwards(layers, activate, inputs)
            residuals = signs / (1.0 + np.exp(signs * values[-1]))  # y − its probability
            backwards(layers, derivative, values, residuals, parts)
            return result * (-1 / len(inputs))

        return self._with_penalty(gradient)
