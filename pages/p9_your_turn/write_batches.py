from collections.abc import Callable
from random import Random
from typing import Any

import numpy as np

from descent import Problem
from explorable.coding import Coder, Compare, Picture, parts, plain, task
from explorable.kit import Axis, Pass, Plot

from . import slips
from .model_answers import LINES, in_order, stepped
from .side_by_side import TwoWalks, walk

Batch = tuple[np.ndarray, np.ndarray]
ROWS, SIZE, RATE, PASSES = 30, 4, 0.1, 20
_random = Random(0)  # for the model answer, so that its picture is always the same

# Made up: a line that bends up at its end, so that the order of the rows matters, with noise that has no pattern.
X = np.arange(1, ROWS + 1) / 15
Y = 4 + 3 * X + 0.8 * X * (X - 1) ** 2 + (np.arange(ROWS) * 17 % 11 - 5) / 6
PROBLEM = Problem(X, Y)


def numbered(rows: int, size: int) -> tuple[Any, ...]:
    return list(range(1, rows + 1)), [10 * (k + 1) for k in range(rows)], size


def read(batch: Any) -> Batch:
    x, y = (np.ravel(plain(part)) for part in parts(batch, 2))
    return x, y


def behaviour(call: Callable[[], Any], x: np.ndarray, y: np.ndarray, size: int) -> tuple[Any, ...]:
    """Any shuffle will do, so this says what is true of many. Few rows need more calls, to rule out luck."""
    calls = [[read(batch) for batch in parts(call())] for _ in range(30 if len(x) < 7 else 7)]
    inputs = [[batch[0].tolist() for batch in batches] for batches in calls]
    orders = [[value for batch in batches for value in batch] for batches in inputs]
    partners = dict(zip(x.tolist(), y.tolist(), strict=True))
    paired = all([*map(partners.get, a.tolist())] == b.tolist() for batches in calls for a, b in batches)
    if any(len(set(order)) < len(order) for order in orders):
        use = "some rows more than once"
    else:
        use = "each row once" if all(set(order) == set(partners) for order in orders) else "not every row"
    if all(order == sorted(order) for order in orders):
        mixing = "the first order"
    elif all(order == orders[0] for order in orders):
        mixing = "the same order in every call"
    elif 1 < size < len(x) and len({frozenset(map(frozenset, batches)) for batches in inputs}) == 1:
        mixing = "the same rows together in every call"
    else:
        mixing = "a new order in each call"
    return sorted(map(len, inputs[0]), reverse=True), "each x with its own y" if paired else "mixed up", use, mixing


def slices(coder: Coder, n: int, size: int) -> list[slice]:
    count = -(-n // size)
    if even := coder.which(slips.COUNT_FOR_SIZE, "size", "rounded up", "rounded down"):
        pieces = np.array_split(range(n), {"size": size, "rounded up": count, "rounded down": max(n // size, 1)}[even])
        return [slice(piece[0], piece[-1] + 1) if len(piece) else slice(0) for piece in pieces]
    if coder.makes(slips.LAST_BATCH_DROPPED):
        count = n // size
    elif coder.makes(slips.LAST_BATCH_DROPPED, "even a full one"):
        count -= 1
    elif coder.makes(slips.EMPTY_BATCH):
        count = n // size + 1
    elif coder.makes(slips.RETURN_IN_LOOP):
        count = 1
    wrong = coder.which(slips.WRONG_SLICE, "to size", "one short", "overlapping", "from every row")
    starts = range(n) if wrong == "from every row" else range(count) if wrong == "overlapping" else None
    starts = starts or range(0, count * size, size)
    return [slice(k, size if wrong == "to size" else k + size - (wrong == "one short")) for k in starts]


@task(
    "the list of batch sizes",
    "the pairing of x and y",
    "the use of the rows",
    "the order of the rows",
    cases=[numbered(7, 3), numbered(8, 3), numbered(12, 4), numbered(5, 1), numbered(23, 5), numbered(4, 4)],
    rows=("x", "y"),
    observe=behaviour,
    wanted="a list of batches, each a pair such as (x[rows], y[rows])",
)
def make_batches(coder: Coder, x: np.ndarray, y: np.ndarray, size: int) -> list[Batch]:
    rows, cuts = range(len(x)), slices(coder, len(x), size)
    random = Random(1) if coder.makes(slips.SAME_SHUFFLE) else _random
    if coder.makes(slips.NOT_SHUFFLED):
        order = list(rows)
    elif coder.makes(slips.SAME_SHUFFLE, "of whole batches"):
        order, cuts = list(rows), random.sample(cuts, len(cuts))
    else:
        order = (random.choices if coder.makes(slips.WITH_REPLACEMENT) else random.sample)(rows, k=len(x))
    others = random.sample(rows, len(x)) if coder.makes(slips.SHUFFLED_APART) else order
    if coder.makes(slips.SHUFFLED_APART, "only y"):
        order, others = list(rows), order
    x, y = x[order], y[others]
    if pick := coder.which(slips.WITH_REPLACEMENT, "full batches", "full batches of different rows"):
        picks = (random.choices(rows, k=size) if pick == "full batches" else random.sample(rows, size) for _ in cuts)
        return [(x[some], y[some]) for some in picks]
    return [(x[cut], y[cut]) for cut in cuts]


def gradient(x: np.ndarray, y: np.ndarray, b: float, w: float) -> tuple[float, float]:
    e = y - (b + w * x)
    return -2 * e.sum() / len(e), -2 * (e @ x) / len(e)


def cut(line: tuple[Any, ...], size: int, rate: float) -> tuple[Any, ...]:
    x, y = np.array(line[:2], dtype=float)
    return [(x[k : k + size], y[k : k + size]) for k in range(0, len(x), size)], *line[2:], rate


@task(
    "the new b",
    "the new w",
    cases=[cut(LINES[0], 2, 0.1), cut(LINES[1], 2, 0.03), cut(LINES[2], 1, 0.05), cut(LINES[4], 3, 0.07)],
)
def one_pass(coder: Coder, batches: list[Batch], b: float, w: float, rate: float) -> tuple[Any, Any]:
    if coder.makes(slips.RETURN_IN_LOOP, "of batches"):
        batches = batches[:1]
    elif coder.makes(slips.LAST_BATCH_ONLY):
        batches = batches[-1:]
    rate /= len(batches) if coder.makes(slips.DIVIDED_TWICE, "by the batches") else 1
    stale, line = coder.makes(slips.STALE_START), (b, w)
    for x, y in batches:
        line = stepped(coder, (lambda x, y, *_: gradient(x, y, b, w)) if stale else gradient, x, y, line, rate)
    return in_order(coder, *line)


class WriteBatches(TwoWalks):
    title = "Your mini-batch walk, beside a right one"
    tasks, problem = (make_batches, one_pass), PROBLEM
    starter = """\
def make_batches(x, y, size):
    # 1. Shuffle the rows.
    # 2. Cut them into pieces.
    # 3. Return the (x, y) pairs.
    return [(x, y)]

def one_pass(batches, b, w, rate):
    # One step for each batch.
    return b, w

# This function is finished.
def gradient(x, y, b, w):
    e = y - (b + w * x)
    db = -2 * np.mean(e)
    dw = -2 * np.mean(e * x)
    return db, dw"""

    pass_ = Pass()
    code = Compare(slips.SHUFFLED_APART, slips.NOT_SHUFFLED, slips.LAST_BATCH_ONLY)

    surface = Plot("The line after each pass")
    loss = Plot("The loss on all the rows")

    @staticmethod
    def demonstrate(coder: Coder) -> dict[str, Any]:
        def after_a_pass(line: tuple[float, float]) -> Any:
            batches = [read(batch) for batch in parts(coder.call("make_batches", X, Y, SIZE))]
            return coder.call("one_pass", batches, *line, RATE)

        _random.seed(0)
        return {"lines": walk(after_a_pass, (0.0, 0.0), PASSES)}

    def frame(self, right: Picture) -> None:
        self.surface.frame(Axis("Intercept b", -0.6, 8), Axis("Slope w", -1.2, 6))
        self.surface.contours(PROBLEM)
        self.surface.label(0, 0, "start", side="below")
        self.loss.frame(Axis.of_passes(PASSES), Axis("Loss", 0.1, 100, log=True))


def results() -> dict[str, float]:
    return {"rows": ROWS, "size": SIZE, "steps": -(-ROWS // SIZE), "last": ROWS % SIZE, "passes": PASSES}
