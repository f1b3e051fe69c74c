"""A standalone NumPy script that repeats a walk."""

from __future__ import annotations

import textwrap
from typing import TYPE_CHECKING

import numpy as np

import descent
from descent import Problem, StopReason
from descent.model import Model
from explorable.kit.formula import Formula
from explorable.numbers import Refusal, counted

if TYPE_CHECKING:
    from descent.settings import Settings
    from explorable.kit.takeaways import Units

MOST_WRITTEN_OUT = 3000  # numbers; past this a script holds the rows' sums, and stays short

_SCRIPT = '''\
"""A walk from the Descent lesson. It needs only NumPy."""

import numpy as np

np.seterr(all="ignore")  # a walk may run away

{objective}


def show(name, value):
    print(name, "=", value if np.isfinite(value) else "overflowed")


{settings}

for k in range({count}):
{update}
    parameters = parameters + step

for name, value in zip({names}, parameters):
    show(name, value)
show("loss", loss(parameters))
'''

_INPUTS = {
    "raw": "inputs = x",
    "centred": "inputs = x - x.mean(axis=0)",
    "standardised": "inputs = (x - x.mean(axis=0)) / np.where(np.ptp(x, axis=0) > 0, x.std(axis=0), 1)",
}

# Each model has a `fit`, the mean loss of the rows, and its gradient on any of them.
_LINE = """\
design = np.column_stack([np.ones(len(y)), inputs])


def fit(parameters):
    return np.mean((y - design @ parameters) ** 2)


def fit_gradient(parameters, rows):
    return -2 * (y[rows] - design[rows] @ parameters) @ design[rows] / len(rows)"""

_LOGISTIC = """\
design = np.column_stack([np.ones(len(y)), inputs])


def fit(parameters):
    return np.mean(np.logaddexp(0, (1 - 2 * y) * (design @ parameters)))


def fit_gradient(parameters, rows):
    probabilities = 1 / (1 + np.exp(-design[rows] @ parameters))
    return (probabilities - y[rows]) @ design[rows] / len(rows)"""

_NETWORK = '''\
widths = {widths}


def forwards(parameters, rows):
    """Each layer's weights, and the values that go into it. The last values are the scores."""
    layers, values = [], [inputs.reshape(len(y), -1)[rows]]
    for before, units in zip(widths, widths[1:]):
        table, parameters = np.split(parameters, [(before + 1) * units])
        table = table.reshape(before + 1, units)
        layers.append(table[:-1])
        total = values[-1] @ table[:-1] + table[-1]
        values.append({activation} if parameters.size else total)
    return layers, values


def fit(parameters):
    scores = forwards(parameters, np.arange(len(y)))[1][-1][:, 0]
    return np.mean(np.logaddexp(0, (1 - 2 * y) * scores))


def fit_gradient(parameters, rows):
    layers, values = forwards(parameters, rows)
    blame, parts = (1 / (1 + np.exp(-values.pop())) - y[rows, None]) / len(rows), []
    for weights, out in zip(layers[::-1], values[::-1]):
        parts = [(out.T @ blame).ravel(), blame.sum(axis=0), *parts]
        blame = blame @ weights.T * {derivative}
    return np.concatenate(parts)'''

_ACTIVATIONS = {
    "tanh": ("np.tanh(total)", "(1 - out**2)"),
    "relu": ("np.maximum(total, 0)", "(out > 0)"),
    "sigmoid": ("1 / (1 + np.exp(-total))", "out * (1 - out)"),
    "linear": ("total", "1"),
}

_SQUARE = "square = memory * square + (1 - memory) * g**2"
# For each rule: what it remembers, and how it makes a step from the gradient g.
_RULES: dict[type, tuple[str, list[str]]] = {
    descent.Plain: ("", ["step = -{rate} * g"]),
    descent.Momentum: ("step = 0", ["step = momentum * step - {rate} * g"]),
    descent.RMSProp: ("square = 0", [_SQUARE, "step = -{rate} * g / (np.sqrt(square) + 1e-8)"]),
    descent.Adam: (
        "mean = square = 0",
        [
            "mean = momentum * mean + (1 - momentum) * g",
            _SQUARE,
            "size = np.sqrt(square / (1 - memory ** (k + 1)))",
            "step = -{rate} * mean / (1 - momentum ** (k + 1)) / (size + 1e-8)",
        ],
    ),
}


def as_script(walk: Settings, passes: int, reason: StopReason, units: Units, noun: str) -> str:
    objective = _objective(walk)
    if not objective or type(walk.rule) not in _RULES:
        raise Refusal("This walk cannot be written as a script. Its CSV file has the whole record.")
    memory, update = _RULES[type(walk.rule)]
    rate = "rates[k]" if walk.schedule else "rate / (1 + decay * k)" if walk.decay else "rate"
    count = counted(2, noun).removeprefix("2 ")
    settings = [
        _array("rates", walk.rates_between(0, passes)) if walk.schedule else f"rate = {walk.rate!r}",
        f"decay = {walk.decay!r}" if walk.decay and not walk.schedule else "",
        *(f"{name} = {value!r}" for name, value in vars(walk.rule).items()),
        f"{count} = {passes}  # where the page stopped: {reason.label.replace('passes', count)}",
        _array("parameters", walk.start),
        memory,
    ]
    script = _SCRIPT.format(
        objective=objective,
        settings="\n".join(filter(None, settings)),
        count=count,
        update=textwrap.indent("\n".join(["g = gradient(parameters)", *update]).format(rate=rate), "    "),
        names=ascii(units.walked),
    )
    if units.original:
        script += "\n# The same fit, in the data's own units.\n"
    return script + "".join(f"show({name!a}, {_sum(shares)})\n" for name, shares in units.original.items())


def _sum(shares: np.ndarray) -> str:
    terms = (f"{share!r} * parameters[{j}]" for j, share in enumerate(shares.tolist()) if share)
    return " + ".join(terms).replace("+ -", "- ").removeprefix("1.0 * ") or "0.0"


def _objective(walk: Settings) -> str:
    problem = walk.problem
    if isinstance(problem, Formula):
        return problem.source.strip()
    if isinstance(problem, Problem):
        written_out = 0 < problem.x.size + problem.y.size <= MOST_WRITTEN_OUT or not walk.full_batch
        return _from_rows(walk, problem, _LINE) if written_out else _from_sums(problem)
    if isinstance(problem, descent.Logistic):
        return _from_rows(walk, problem, _LOGISTIC)
    if isinstance(problem, descent.Network):
        (activation, derivative), widths = _ACTIVATIONS[problem.activation], [len(problem.shift), *problem.hidden, 1]
        return _from_rows(walk, problem, _NETWORK.format(widths=widths, activation=activation, derivative=derivative))
    return ""


def _from_rows(walk: Settings, problem: Model, model: str) -> str:
    lines = [_array("x", problem.x), _array("y", problem.y), "", _INPUTS[problem.inputs], model, "", ""]
    loss, gradient = "fit(parameters)", "fit_gradient(parameters, np.arange(len(y)))"
    if not walk.full_batch:
        size = walk.batch_size
        deal = f"yield from np.split(random.permutation(len(y)), range({size}, len(y), {size}))"
        lines += ["def draw(random):", "    while True:"]
        lines += ["        " + (deal if walk.shuffle else f"yield random.randint(0, len(y), {size})"), "", ""]
        lines += [f"batches = draw(np.random.RandomState({walk.seed}))", "", ""]
        gradient = "fit_gradient(parameters, next(batches))"
    if problem.ridge:
        lines += [_array("penalty", problem.penalised.astype(int)) + f" * {problem.ridge!r} / len(y)", "", ""]
        loss, gradient = loss + " + penalty @ parameters**2", gradient + " + 2 * penalty * parameters"
    return "\n".join(lines + _functions(loss, gradient))


def _from_sums(problem: Problem) -> str:
    zero = np.zeros(problem.size)
    lines = [
        "# The loss is a bowl, so these three say all that the rows can tell a walk.",
        f"loss_at_zero = {problem.loss(zero)!r}",
        _array("gradient_at_zero", problem.gradient(zero)),
        _array("hessian", problem.hessian),
    ]
    loss = "loss_at_zero + parameters @ (gradient_at_zero + hessian @ parameters / 2)"
    return "\n".join([*lines, "", "", *_functions(loss, "gradient_at_zero + hessian @ parameters")])


def _functions(loss: str, gradient: str) -> list[str]:
    return [
        "def loss(parameters):",
        f"    return {loss}",
        "",
        "",
        "def gradient(parameters):",
        f"    return {gradient}",
    ]


def _array(name: str, values: np.ndarray) -> str:
    text = f"{name} = np.array({values.tolist()!r})"
    return textwrap.fill(text, 110, subsequent_indent="    ", break_on_hyphens=False)
