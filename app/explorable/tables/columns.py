"""Read a whole column as numbers, and say what had to be assumed."""

import re
from collections import Counter
from collections.abc import Callable, Collection
from contextlib import suppress
from datetime import date
from functools import cached_property
from itertools import chain, compress, filterfalse

import numpy as np

from .cells import STYLES, coded, dressed_like, is_number, is_word_unit, mostly, readings
from .dates import ORDERS, column_of_days, days
from .header import plain
from .messages import Assumption, TableError

Floats = np.ndarray  # numpy.typing would cost the reader a download
_BLOCK = 1000  # cells
_ALIKE = bytes.maketrans(b"23456789", b"11111111")  # only a 0 can change how a number is read: 0.125 and 1.125


class Column:
    """`fetch` gives a cell for every row of the file, and `body` says which of those rows are the data."""

    def __init__(self, name: str, fetch: Callable[[], list[str]], body: list[bool], sample: list[str]) -> None:
        self.name, self.sample, self._fetch, self._body = name, sample, fetch, body
        # 20240131 and 10.2024 are numbers too, so they are dates only if the whole column is.
        self.dated = mostly(sample, days) and (not mostly(sample, is_number) or all(map(days, sample)))
        self.proves = set() if self.dated else _proven([readings(cell)[0] for cell in sample])
        self.codes = coded(sample) and coded(self._data())  # a number for each word, if it holds words
        self.elsewhere, self.separator = set[str](), ""  # the decimal marks that the whole file proves, and its own
        self._last: tuple[str, Floats] | None = None

    def _data(self) -> list[str]:
        return [*compress(self._fetch(), self._body)]

    @cached_property
    def _example(self) -> str:
        """A cell with the column's usual sign or unit. A few of those, among plain numbers, are only faulty cells."""
        if self.dated or not mostly(self.sample, lambda cell: readings(cell)[1]):
            return ""
        usual = Counter(unit for cell in self.sample if (unit := readings(cell)[1])).most_common(1)[0][0]
        return next(cell for cell in self.sample if readings(cell)[1] == usual)

    @cached_property
    def units(self) -> list[str]:
        """Those in the column, with the usual one first."""
        if not self._example:
            return []
        styles, usual = readings(self._example)
        others = dict.fromkeys(filterfalse(dressed_like(self._example, min(styles)), self._data()))
        return [*filter(None, dict.fromkeys([usual, *(readings(cell)[1] for cell in others)]))]

    @cached_property
    def _days(self) -> dict[str, Floats]:
        return column_of_days(self._fetch())

    @cached_property
    def notation(self) -> Assumption:
        """The way to read the cells. It has options only if they leave it open."""
        return self._order_of_dates() if self.dated else self._decimal_mark()

    def _order_of_dates(self) -> Assumption:
        day, month = (self._days[order][self._body] for order in ORDERS)
        sound = {"day": ~np.isnan(day), "month": ~np.isnan(month)}
        either = sound["day"] & sound["month"]
        proven, doubts = [o for o in ORDERS if (sound[o] & ~either).any()], np.flatnonzero(either & (day != month))
        if not len(doubts) and all(map(is_number, self.sample)):
            options = {"day": "a date", "point": "a plain number"}
            return self._ask(self.sample[0], options, "day", not self.sample[0].startswith("0"))
        if len(proven) == 1 or not len(doubts):
            return Assumption(self.name, {}, min(proven, default="day"))
        cell = self._data()[doubts[0]]
        options = {order: f"{_day(value)} ({order} first)" for order, value in days(cell).items()}
        # Until the student says, take the order that packs the dates closer together.
        closer = "month" if np.ptp(month[sound["month"]]) < np.ptp(day[sound["day"]]) else "day"
        return self._ask(cell, options, closer, True)

    def _decimal_mark(self) -> Assumption:
        telling = self.sample
        if len(self.proves) != 1:
            shapes = {cell.encode().translate(_ALIKE): cell for cell in reversed(self._data()) if not cell.isdigit()}
            telling = [*self.sample, *shapes.values()]
        own = _proven([readings(cell)[0] for cell in telling])
        cell = next((cell for cell in telling if len(set(readings(cell)[0].values())) > 1), None)
        if cell is None or (len(own) == 1 and not self._cut_short):
            return Assumption(self.name, {}, own.pop() if len(own) == 1 else "point")
        mark, others = "comma" if "," in cell else "point", self.elsewhere
        roles = {style: "marks decimals" if style == mark else "separates thousands" for style in STYLES}
        options = {style: f"{value:.12g} (the {mark} {roles[style]})" for style, value in readings(cell)[0].items()}
        if mark == "comma":
            settled = len(others) == 1 and not own
            usual = "comma" if self.separator == ";" else "point"
            return self._ask(cell, options, min(others) if settled else usual, not settled)
        # Whoever writes 1.200 for 1.2 would write 950.000 for 950.
        grouped = not own and not others and any(re.fullmatch(r"\d{3}", cell) for cell in self.sample)
        thousands = grouped or (others == {"comma"} and self.separator != "," and not own)
        doubtful = grouped or "comma" in others or (not others and self.separator not in ("", ","))
        return self._ask(cell, options, "comma" if thousands else "point", doubtful)

    def _ask(self, cell: str, options: dict[str, str], chosen: str, doubtful: bool) -> Assumption:
        message = f"In “{self.name}”, {cell.strip()} could mean {' or '.join(options.values())}."
        return Assumption(self.name, options, chosen, message, doubtful)

    @cached_property
    def _cut_short(self) -> bool:
        """Whether a spreadsheet may have taken thousands for decimals, so that 28.900 became 28.9 beside 25.461."""
        ends = [re.fullmatch(r"-?[1-9]\d{0,2}\.(\d{1,3})", cell) for cell in self.sample if not cell.isdigit()]
        lengths = [len(end[1]) for end in ends if end]
        return "comma" in self.elsewhere and all(ends) and len(lengths) / 2 < lengths.count(3) < len(lengths)

    def style(self, picks: Collection[str]) -> str:
        """A pick left over from another file must not change a column that is in no doubt."""
        return next((option for option in self.notation.options if option in picks), self.notation.chosen)

    def numbers(self, picks: Collection[str] = ()) -> Floats:
        """A number for each row of the file, or NaN. Dates are counted in days."""
        if len(self.units) > 1:
            raise TableError(f"“{self.name}” mixes {' and '.join(self.units[:3])}. Give the whole column in one unit.")
        if self._last is None or self._last[0] != self.style(picks):
            self._last = self.style(picks), self._parse(self._fetch(), self.style(picks))
        return self._last[1]

    def _parse(self, cells: list[str], style: str) -> Floats:
        if self.codes:
            return np.array([self.codes.get(cell.strip().lower(), np.nan) for cell in cells])
        if style in ORDERS:
            return self._days[style]
        if style == "comma" and self._cut_short:
            values = self._parse(cells, "point")
            # 31.000 was cut all the way to 31, but 850 beside 1.2 and 1.234 was never in thousands.
            largest = np.fmax.reduce(np.abs(values[["." in cell for cell in cells]]))
            return np.where(np.abs(values) <= largest + 1, np.round(values * 1000), values)
        unit, value = "".join(filter(is_word_unit, self.units)), STYLES[style].value
        usual = dressed_like(self._example, style)
        bare = not self.units and not any(STYLES[style].thousands in cell for cell in self.sample)

        def number(cell: str) -> float:
            """The two quick ways give what `readings` would."""
            if bare and cell and "_" not in cell and (style == "point" or "." not in cell):
                try:
                    return float(cell if style == "point" else cell.replace(",", "."))
                except ValueError:
                    pass
            if match := usual(cell):
                return value(match[1])
            values, own = readings(cell)
            if not values or (own if is_word_unit(own) else "") != unit:
                return np.nan
            return values.get(style, next(iter(values.values())))  # people who type mix 1.5 and 2,5

        def numbers(block: list[str]) -> list[float]:
            """A clean block needs no Python for each cell."""
            with suppress(ValueError):
                if bare and style == "point" and "_" not in "".join(block):
                    return [*map(float, block)]
            return [*map(number, block)]

        blocks = (numbers(cells[start : start + _BLOCK]) for start in range(0, len(cells), _BLOCK))
        values = np.fromiter(chain.from_iterable(blocks), float, len(cells))
        return np.where(np.isinf(values), np.nan, values)

    def measure(self, values: Floats, picks: Collection[str]) -> tuple[Floats, str]:
        """The values as they are fitted, and a sentence on how, unless they are just as written."""
        if self.style(picks) in ORDERS:
            first = np.floor(values.min())
            return values - first, f"“{self.name}” is counted in days since {_day(first)}."
        if self.codes:
            (first, low), *between, (last, high) = self.codes.items()
            words = f"In “{self.name}”, “{plain(first)}” counts as {low} and “{plain(last)}” as {high}"
            return values, f"{words}, by the calendar." if between else f"{words}."
        if any(":" in unit for unit in self.units):
            return values, f"“{self.name}” holds times, which are read as decimals: 9:30 is 9.5, and 1 pm is 13."
        if any(re.search(r"\d ?(±|\+/?-)", cell) for cell in self.sample):
            return values, f"In “{self.name}”, what follows ± is not used."
        return values, f"“{self.name}” is in {self.units[0]}." if any(map(is_word_unit, self.units)) else ""


def _proven(cells: list[dict[str, float]]) -> set[str]:
    """The ways of reading that are the only way for some cell."""
    return {min(ways) for ways in cells if len(ways) == 1}


def _day(number: float) -> str:
    return f"{date.fromordinal(int(number)):%d %B %Y}".lstrip("0")


def missing_codes(values: Floats) -> list[float]:
    """Values such as −999 or −0.99 that lie well apart from the rest, as codes for "not measured" do."""
    values = values[~np.isnan(values)]
    for code in (values.min(), values.max()) if len(values) else ():
        rest = values[values != code]
        # Any two of these make a code: it is all nines, it is large, and it is repeated.
        nines = bool(re.fullmatch(r"-0?[9.]+|99[9.]*", f"{code:.12g}"))
        signs = nines + int(code <= -99 or (nines and code >= 999)) + (len(values) - len(rest) > 1)
        if signs > 1 and len(rest) > 1 and np.ptp(rest) and (rest / code).max() < 0.25:
            return [float(code), *missing_codes(rest)] if nines else [float(code)]
    return []
