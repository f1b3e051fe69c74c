"""Find totals, means and the like by their values.

A row of data can equal a statistic of the others by chance: 3 is the sum of 1 and 2. So each match is weighed by how
unlikely that is, in powers of ten, and a row's label only adds a little to the weight.
"""

import re
from collections import Counter
from collections.abc import Callable
from functools import lru_cache

import numpy as np

from .columns import Floats

_SURE, _SUSPECT = 2.7, 1.8
# What a label adds: none, or one like the rest; one name among names; one unlike the rest; a word such as Total.
_PLAIN, _FREE, _ODD, _WORD = 0.0, 0.1, 1.5, 1.8
_WORDS = re.compile(r"(?i)((grand |sub)?tota+l[es]?|sum(me)?|mean|average|median|gesamt|somme|итого|合[计計]):?")
# These are people's names too, so they count only on a row that holds what they say.
_NAMING = {
    "largest": re.compile(r"(?i)(m[aá](x|ks|ss)(im[ou]m?)?|highest|largest|макс(имум)?|最大值?)[.:]?"),
    "smallest": re.compile(r"(?i)(m[ií]n(im[ou]m?)?|lowest|smallest|мин(имум)?|最小值?)[.:]?"),
    "median": re.compile(r"(?i)(m[eé]di[aá]a?n[ae]?|медиана|中位数|中央値)[.:]?"),
    "standard deviation": re.compile(r"(?i)s\.?d\.?|st(d|andard)?[. ]*(dev(iation)?|abw(eichung)?)?\.?|σ"),
}
_SPREADS = ("standard deviation", "variance", "standard error")
_USUAL, _UNLIKE_DATA = {"sum", "mean"}, {"sum", *_SPREADS}
_RARITY = {"sum": 0, "mean": 0, **dict.fromkeys(("largest", "smallest", "median", "standard deviation"), 0.4)}
Found = dict[int, str]  # the statistic in each row
Labels = Callable[[int], list[str]]  # a row's first cells


def _statistics(values: Floats, cells: Floats) -> list[tuple[str, float]]:
    count, total, least, most = len(values), values.sum(), values.min(), values.max()
    found = [("sum", total), ("mean", total / count), ("count", count), ("range", most - least)]
    found += [("smallest", least), ("largest", most)]
    if count < 1000 or any(_near_a_quartile(values, cell) for cell in cells):  # sorting takes longer than all the rest
        quartiles = np.interp(np.array([1, 2, 3]) * (count - 1) / 4, np.arange(count), np.sort(values))
        found += zip(("lower quartile", "median", "upper quartile"), quartiles, strict=True)
    square = (offsets := values - total / count) @ offsets
    for variance in (square / (count - 1), square / count) if count > 2 else ():
        found += zip(_SPREADS, (variance**0.5, variance, (variance / count) ** 0.5), strict=True)
    return found


def _near_a_quartile(values: Floats, cell: float) -> bool:
    """Whether a cell could be one, by counting the values on each side of it."""
    digit = _last_digit(cell) if np.isfinite(cell) else 0
    below, within = np.count_nonzero(values < cell - digit), np.count_nonzero(values <= cell + digit)
    return any(below - 2 <= quarter * len(values) / 4 <= within + 2 for quarter in (1, 2, 3))


@lru_cache(maxsize=1024)
def _last_digit(value: float, kept: int = 2) -> float:
    """The most that a value can have been rounded to: 0.01 for 1.58, 1 for 60 and 100 for 1200."""
    digits, power = f"{abs(value):.11e}".split("e")
    return 10.0 ** (int(power) - max(len(digits.rstrip("0")) - 2, kept - 1 if int(power) > 0 else 0))


def _weigh(values: Floats, cells: Floats) -> list[dict[str, float] | None]:
    """For each cell that holds a number, the statistics of `values` that it matches, with their weights."""
    values = values[~gaps] if (gaps := np.isnan(values)).any() else values
    if not len(values):
        return [None] * len(cells)
    step = min(_last_digit(value, 1) for value in values[:30].tolist())
    statistics = _statistics(values, cells)
    named = dict(statistics)

    def matches(cell: float) -> dict[str, float]:
        found, digit = {}, _last_digit(cell)
        outside = len(values) < 2 or not named["smallest"] <= cell <= named["largest"]
        for name, value in statistics:
            # A total may have been taken before its terms were rounded.
            slack = 0.51 * digit + (name == "sum" and step < 1) * step * len(values) ** 0.5 / 2
            if (error := abs(cell - value)) <= slack:
                room = max(2.5 * values.std(), abs(cell) * (outside and name in _UNLIKE_DATA), step)
                exact = name in ("sum", "mean") and error <= 1e-9 * abs(value) and len(values) > 2
                chance = max(digit if digit < min(step, 1) else step, 2 * error) / room / (4 if exact else 1)
                ties = (np.sum(values == cell) - 1) / len(values) if cell else 1  # 0 is the sum of too many things
                found[name] = -np.log10(min(max(chance, ties, 1e-9), 1))
        return found

    return [None if np.isnan(cell) else matches(cell) for cell in cells]


def _judge(numbers: Floats, rows: Floats, run: list[int], labels: list[float]) -> tuple[Found, float, float]:
    """The weight of the evidence that each row of a run is another statistic of `rows`: as it is, and less doubts."""
    found: Found = {}
    weight, columns = 0.0, []
    for column in map(_weigh, rows.T, numbers[run].T):
        columns.append(column)
        if (_PLAIN, {}) in zip(labels, column, strict=True):
            return {}, 0, 0
    for row, own, *matches in zip(run, labels, *columns, strict=True):
        cells, weights = [cell for cell in matches if cell is not None], {"summary": 0.0}
        for name in sorted({name for cell in cells for name in cell} - set(found.values()), key=lambda n: n != "mean"):
            # A labelled row of totals often has a mean in one column, and in another what cannot be traced.
            each = [cell.get(name, max(cell.get("mean", 0), cell.get("sum", 0)) - 1 if own else -9) for cell in cells]
            weights[name] = sum(each) - _RARITY.get(name, 1.2)
        if own == _WORD and (numbers[row] > np.fmax.reduce(rows)).sum() == len(cells):
            weights["summary"] = 1
        found[row] = max(weights, key=weights.__getitem__)
        if own < _ODD and (weights[found[row]] < 0.8 or len(cells) < 2 or (own == _PLAIN and max(labels) > own)):
            return {}, 0, 0
        weight += weights[found[row]] - (len(found) > 1) * (0.1 if own >= _ODD else 0.5)
    # A spread is seldom given without a mean, and the first of some rising rows is often near theirs.
    weight -= 0 if _USUAL & {*found.values()} else 3 * bool(_UNLIKE_DATA & {*found.values()})
    if max(labels) >= _ODD:
        return found, weight + max(labels), weight + max(labels)
    # Two terms add up too easily, as do rows in proportion.
    rows, names = np.nan_to_num(rows[:50]), {*found.values()}
    enough = np.sort(np.count_nonzero(rows, axis=0))[-2] > 2
    if _UNLIKE_DATA & names and np.linalg.matrix_rank(rows) > 1:
        return found, weight, weight if enough else min(weight, _SUSPECT)
    # A mean is only a point in the middle, unless it has a name; and sorted data often repeat their extremes.
    if enough and max(labels) and names - {"largest", "smallest"}:
        return found, weight, weight
    together = enough and np.ptp(run) < len(run) and len({tuple(row) for row in numbers[run]}) > 1
    return found, weight, weight - 1.5 if together else min(weight - 1.5 * (not max(labels)), _SUSPECT)


def _in_the_middle(one: Found, weight: float, label: Callable[[int], float]) -> float:
    """Away from the ends there are more rows to match by chance, and a middling one is no surprise."""
    return weight - sum(0.5 if name == "sum" or label(row) >= _ODD else 2.5 for row, name in one.items())


def _subtotals(numbers: Floats, order: Floats, label: Callable[[int], float], text: Labels) -> Found:
    """Rows that each sum or average those since the last: all the way along `order`, or else each beyond doubt."""
    found, sure, total, whole = Found(), Found(), 0.0, order

    def grouped() -> bool:
        """Rows that merely come in pairs are no groups."""
        return 2.2 * len(found) < len(whole) - len(order)

    while len(order) > 1 and (len(found) < 50 or grouped()):
        rows = numbers[order[:1000]]
        sums, counts = np.nancumsum(rows, axis=0)[:-1], np.cumsum(~np.isnan(rows), axis=0)[:-1]
        near = np.isclose(rows[1:], sums, 0.01, 0.51) | np.isclose(rows[1:], sums / counts, 0.01, 0.51)
        sizes = np.flatnonzero(near.sum(axis=1) >= np.maximum(2, np.isfinite(rows[1:]).sum(axis=1) - 1))[:20] + 1
        tried = ((k, *_judge(numbers, rows[:k], [order[k]], [label(order[k]) or _FREE])) for k in sizes)
        size, one, weight, less = next((t for t in tried if _USUAL & {*t[1].values()} and t[2] >= 1), (0, {}, 0, 0))
        if not size:
            break
        found |= one
        sure |= one if size > 2 and _in_the_middle(one, less, label) > _SURE + 0.5 else {}
        total, order = total + weight - 1.2, order[size + 1 :]
    # They may share a label that the data lack.
    shared = {tuple(text(row)) for row in found}
    total += 3 * (len(shared) == 1 and tuple(text(whole[0])) not in shared)
    return found if len(found) > 1 and grouped() and len(order) < 4 and total > _SURE else sure


def _named(numbers: Floats, body: Floats, labels: Labels) -> Found:
    """Rows at either end whose label names a statistic, and whose numbers are all that statistic of the rest."""
    ends = {*body[:8], *body[-8:]}
    said = {row: name for row in ends for name, form in _NAMING.items() if any(map(form.fullmatch, labels(row)))}
    totals = [row for row in ends if any(map(_WORDS.fullmatch, labels(row)))]
    if not said or len(rest := numbers[body[~np.isin(body, [*said, *totals])]]) < 3:
        return {}
    matches = zip(*map(_weigh, rest.T, numbers[[*said]].T), strict=True)
    filled = ([cell for cell in row if cell is not None] for row in matches)
    return {
        row: name
        for (row, name), cells in zip(said.items(), filled, strict=True)
        if len(cells) > 1 and all(name in cell for cell in cells)
    }


def find_summaries(numbers: Floats, body: Floats, labels: Labels) -> tuple[Found, Found]:
    """The rows of `body` that are surely summaries, and those that may be."""

    def forms(row: int) -> list[str]:
        return [re.sub(r"\d+", "9", "a" if len(cell) == 1 and cell.isalpha() else cell) for cell in labels(row)]

    sample = {*body[:: len(body) // 200 + 1], *body[:20], *body[-20:]}
    counts = [Counter(column) for column in zip(*map(forms, sample), strict=True)]

    def unlike(form: str, column: Counter[str]) -> float:
        usual, most = column.most_common(1)[0]
        if 3 * most > len(sample) and (len(usual) < 2 or "9" in usual):  # p1 and p2, a and b, numbers, or blanks
            return _ODD * (form != usual)
        categories = sum(count for count in column.values() if count > 2) > 0.7 * len(sample)
        return _ODD * (column[form] < 2) if categories else _FREE

    def label(row: int) -> float:
        return _WORD if any(map(_WORDS.fullmatch, labels(row))) else max(map(unlike, forms(row), counts))

    with np.errstate(all="ignore"):
        chains = [_subtotals(numbers, order[skip:], label, labels) for order in (body, body[::-1]) for skip in (0, 1)]
        chain = max(chains, key=len)
        inner = chain if len(chain) > 1 else {}  # One alone may be the first of a run at the end.
        body = body[~np.isin(body, list(inner))]
        named = _named(numbers, body, labels)
        ends = [(top, len(body) - end) for top in range(9) for end in range(9) if (top or end) and top * end < 4]
        rows = numbers.T.take(body, axis=1).T  # with each column in one piece
        runs = [(rows[a:b], [*body[:a], *body[b:]]) for a, b in ends if b - a >= 2]
        judged = [_judge(numbers, block, run, [*map(label, run)])[::2] for block, run in runs if {*named} <= {*run}]
        # Sorting a table can put its total or its mean anywhere.
        filled = np.where(np.isnan(rows), 0, rows)
        for share in (2, len(body)) if len(body) > 3 else ():
            k = np.argmin(sum(np.abs(each - each.sum() / share) / (each.std() or 1) for each in filled.T))
            one, _, weight = _judge(numbers, np.delete(rows, k, axis=0), [body[k]], [label(body[k])])
            judged.append((one, _in_the_middle(one, weight, label)))
    outer, weight = max([*judged, (chain, _SURE * (len(chain) == 1))], key=lambda run: run[1])
    return inner | named | (outer if weight >= _SURE else {}), outer if _SUSPECT <= weight < _SURE else {}
