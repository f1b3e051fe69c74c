"""A table that has been read, and the numbers chosen from it."""

import re
from bisect import bisect_left
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property, partial
from itertools import compress, count, filterfalse, islice
from typing import NamedTuple

import numpy as np

from .cells import is_missing, is_value, mostly, readings
from .columns import Column, Floats, missing_codes
from .grid import Row, cell_at, cells_at, spread
from .header import YEAR, plain
from .layout import AROUND, HIDDEN, Layout
from .messages import MAX_FEATURES, NEED_TWO_COLUMNS, Assumption, TableError
from .summaries import find_summaries

_TIME = re.compile(r"[xt]|m|time|(hour|day|week|month|year)s?|mo|yr|monat|mois|me[sš]e?|месяц", re.I)
_LABEL = re.compile(r"#|(?i:row|rank|index|idx|no\.?|nr\.?|obs|unnamed: 0)|(?P<id>(?i:(.*[ _.])?id)|.*[a-z]I[dD])")
Picks = Mapping[str, Collection[str]] | None  # the options that the student chose for each column
Rows = Mapping[int, bool] | None  # the lines that the student put in or out
_CODED = {"keep": "a measurement: fit it", "skip": "a code for “missing”: leave it out"}


class Selection(NamedTuple):
    """Numbers to fit, all finite, and what the student should be told about them."""

    features: tuple[str, ...]
    target: str
    x: Floats  # one row for each point, one column for each feature
    y: Floats
    lines: Floats  # of the file, one for each point
    reasons: dict[int, str]  # for every other line that is not blank, why it is not fitted
    unusable: frozenset[int]  # those of them that lack the numbers to be put in
    assumptions: tuple[Assumption, ...]  # still listed once the student has picked, so that the choice can change
    remarks: tuple[str, ...]

    @property
    def left_out(self) -> tuple[int, ...]:
        return tuple(line for line, reason in self.reasons.items() if reason not in AROUND)


def _written(codes: list[float]) -> str:
    return " or ".join(f"{code:.12g}".replace("-", "−") for code in codes)


def _is_time(column: Column) -> bool:
    years = all(map(YEAR.fullmatch, column.sample))
    return column.dated or years or len(column.codes) > 2 or bool(len(column.name) > 1 and _TIME.fullmatch(column.name))


def _sample(rows: list[Row], place: int) -> list[str]:
    """Some cells of a column that are not missing. One that is nearly empty has to be searched."""
    cells = [cell for row in spread(rows) if not is_missing(cell := cell_at(row, place))]
    return cells if len(cells) >= 3 else [*islice(filterfalse(is_missing, filter(None, cells_at(rows, place))), 60)]


class Table:
    """Named columns, each turned into numbers only when it is first used."""

    def __init__(self, layout: Layout, exact: bool = False) -> None:
        self.grid, self._places, self._aside, self.note = layout
        self._exact, self.names, self.assumptions = exact, tuple(layout.places), layout.grid.assumptions
        in_body = [place not in self._aside for place in range(len(self.grid.rows))]
        self._body = [*compress(self.grid.rows, in_body)]
        self.row_count = len(self.grid.rows) - sum(reason in AROUND for reason in self._aside.values())
        self._columns = {
            name: Column(name, partial(cells_at, self.grid.rows, place), in_body, _sample(self._body, place))
            for name, place in self._places.items()
        }
        numeric = [name for name in self.names if mostly(self._columns[name].sample)]
        self.worded = [name for name in self.names if self._columns[name].codes]
        two_valued = [name for name in self.worded if len(self._columns[name].codes) == 2]
        classes = [name for name in two_valued if name == self.names[-1] or len(numeric) == 1][-1:]
        periods = [name for name in self.worded if name not in two_valued and len(numeric) + len(classes) == 1][:1]
        self.numeric = (*periods, *numeric, *classes)  # a column of classes comes last, as a target does
        if len(self.numeric) < 2:
            raise TableError(f"At most one column holds mostly numbers. {NEED_TWO_COLUMNS}")
        self.marks = {"point"} if exact else {mark for name in self.numeric for mark in self._columns[name].proves}
        for column in self._columns.values():
            column.elsewhere, column.separator = self.marks, self.grid.separator
            column.dated &= not exact
        # The target is the last column, as is the custom, unless that is a time: few want to predict the year.
        self.default_y = min(reversed(self._candidates), key=lambda name: _is_time(self._columns[name]))
        self.default_x = next(name for name in self._candidates if name != self.default_y)

    def cells(self, line: int) -> Row:
        """The cells of a line under the table's names, as they are written."""
        row = self.grid.rows[bisect_left(self.grid.lines, line)]
        return [plain(cell_at(row, place)) for place in self._places.values()]

    def varies(self, name: str) -> bool:
        """Whether a column can be used, and holds two different numbers."""
        column = self._columns[name]
        return len(column.units) < 2 and bool(np.fmin.reduce(column.numbers()) < np.fmax.reduce(column.numbers()))

    def select(self, features: Sequence[str], target: str, picks: Picks = None, rows: Rows = None) -> Selection:
        features, picks, rows = tuple(dict.fromkeys(features)), picks or {}, rows or {}
        if not 0 < len(features) <= MAX_FEATURES:
            raise TableError(f"Choose at least one feature and at most {MAX_FEATURES}, not {len(features)}.")
        if target in features:
            raise TableError(f"“{target}” is the target, so it cannot also be a feature.")
        chosen = [(self._columns[name], picks.get(name, ())) for name in (*features, target)]
        lines, (summaries, suspects) = np.array(self.grid.lines), self._summaries
        reasons = self._aside | {int(place): f"the {name} of other rows" for place, name in summaries.items()}
        data, lacking = ~np.isin(np.arange(len(lines)), list(reasons)), np.zeros(len(lines), dtype=bool)
        assumptions = []
        for column, picked in chosen:
            values = column.numbers(picked)
            if np.isnan(values[data]).all():
                raise TableError(" ".join([f"“{column.name}” holds no numbers.", *self.grid.remarks]))
            lacking |= np.isnan(values)
            assumptions += [column.notation._replace(chosen=column.style(picked))] if column.notation.options else []
            if codes := missing_codes(values[data]):
                coded, chose = np.flatnonzero(np.isin(values, codes) & data), "skip" if "skip" in picked else "keep"
                message = f"In “{column.name}”, {_written(codes)} ({len(coded):,} of the rows) lies far from the rest."
                assumptions.append(Assumption(column.name, _CODED, chose, message, True))
                reasons |= dict.fromkeys(coded.tolist() * (chose == "skip"), "a code for a missing value")
        for place in np.flatnonzero(np.isin(lines, list(rows))).tolist():
            reasons[place] = "" if rows[lines[place]] else "your choice"
        reasons |= {k: reasons.get(k) or "no number in a chosen column" for k in np.flatnonzero(lacking).tolist()}
        reasons = {place: reason for place, reason in sorted(reasons.items()) if reason}
        used = ~np.isin(np.arange(len(lines)), list(reasons))
        if used.sum() < 2:
            raise TableError(f"{'Only one' if used.any() else 'No'} row can be fitted, and a line needs at least two.")

        numbers, remarks = np.empty((used.sum(), len(chosen)), order="F"), [*self.grid.remarks]
        for k, (column, picked) in enumerate(chosen):
            numbers[:, k], remark = column.measure(column.numbers(picked)[used], picked)
            remarks.append(remark)
            if column.name != target and not np.ptp(numbers[:, k]):
                raise TableError(f"“{column.name}” is {numbers[0, k]:g} in every usable row, so it predicts nothing.")
        for place in suspects.keys() - reasons.keys():
            line = f"{self.grid.noun.title()} {lines[place]}"
            remarks.append(f"{line} may be the {suspects[place]} of other rows. If so, leave it out in the preview.")
        remarks += [why for name, why in self._faults.items() if name not in (*features, target)][:3]
        by_line = {int(lines[place]): reason for place, reason in reasons.items()}
        told = frozenset(lines[lacking].tolist()), tuple(assumptions), tuple(filter(None, remarks))
        return Selection(features, target, numbers[:, :-1], numbers[:, -1], lines[used], by_line, *told)

    @cached_property
    def _summaries(self) -> tuple[dict[int, str], dict[int, str]]:
        columns = [self._columns[name] for name in dict.fromkeys([*self._candidates[::-1], *self._full])]
        columns = [c for c in columns if not (c.dated or c.codes) and len(c.units) < 2 and len(set(c.sample)) > 1][:5]
        if self._exact or not columns:
            return {}, {}
        numbers = np.array([column.numbers() for column in columns]).T
        filled = np.flatnonzero(~np.isnan(numbers).all(axis=1))
        places = [*self._places.values()][: self.names.index(self.numeric[0]) + 2][:3]

        def labels(row: int) -> list[str]:
            return ["9" if is_value(cell := cell_at(self.grid.rows[row], place)) else cell for place in places]

        # A total may count the hidden rows or not.
        asides = {frozenset(self._aside), frozenset(k for k, reason in self._aside.items() if reason != HIDDEN)}
        found = [find_summaries(numbers, filled[~np.isin(filled, [*aside])], labels) for aside in asides]
        return max(found, key=lambda pair: len(pair[0]))

    @cached_property
    def _faults(self) -> dict[str, str]:
        """Why some columns of numbers make a poor start."""
        faults = {}
        for column in map(self._columns.__getitem__, self.numeric):
            values = np.array([min(readings(cell)[0].values(), default=np.nan) for cell in column.sample])
            if len(column.units) > 1:
                faults[column.name] = f"“{column.name}” is not used: it mixes {' and '.join(column.units[:3])}."
            elif (codes := missing_codes(values)) and np.isin(values, codes).mean() > 0.25:
                faults[column.name] = f"“{column.name}” is often {_written(codes)}, a likely code for a missing value."
        return faults

    @cached_property
    def _full(self) -> list[str]:
        """The columns of numbers, less notes and results beside the table."""
        rows, first = spread(self._body), self._places[self.numeric[1]]
        filled = {name: sum(bool(cell_at(row, self._places[name])) for row in rows) for name in self.numeric}
        gap = next(place for place in count(first) if place not in self._places.values())
        share = {name: 0.5 if self._places[name] < gap else 0.9 for name in self.numeric}
        return [name for name in self.numeric if filled[name] >= share[name] * max(filled.values())]

    @cached_property
    def _candidates(self) -> list[str]:
        """At least two columns, in the file's order, as much like measurements as possible."""

        def is_label(column: Column) -> bool:
            named = _LABEL.fullmatch(column.name) if all(map(str.isdigit, column.sample)) else None
            return bool(named and (named["id"] or column.name != self.names[-1]))

        def counts_rows(column: Column) -> bool:
            start = [cell_at(row, self._places[column.name]) for row in self._body[:20]]
            return start[0] in ("0", "1") and start == [str(int(start[0]) + step) for step in range(len(start))]

        poor: list[Callable[[Column], object]] = [
            lambda column: len(set(column.sample)) < 2,
            lambda column: column.name not in self._full,
            lambda column: column.name.startswith("column "),
            lambda column: column.name in self._faults,
            is_label,
            lambda column: counts_rows(column) and not _TIME.fullmatch(column.name),
            lambda column: column.dated or ":" in column.sample[0],
        ]
        names = list(self.numeric)
        for is_poor in poor:
            better = [name for name in names if not is_poor(self._columns[name])]
            names = better if len(better) >= 2 else names
        return names
