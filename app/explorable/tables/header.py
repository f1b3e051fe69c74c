"""Find the column names among the first rows, and make them usable."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from itertools import count, pairwise
from typing import NamedTuple

from .cells import is_missing, is_number
from .grid import Row, cell_at, filled_width

YEAR = re.compile(r"(?:19|20)\d\d")
_UNIT = r"(?i)[(\[].*[)\]]|.*[/%°$€£²³].*|[kcmµμn]?(?:[mgslnjwvak]|pa|hz|mol|wh)|in|ft|lbs?|min|sec|h|ppm|mph"
_UNIT += r"|usd|eur|gbp|(?:unit|year|day|hour|count)s?"


class Shape(NamedTuple):
    """What most rows of data look like."""

    width: int
    numeric: Mapping[int, Callable[[str], bool]]  # what belongs in each column of values: above 3 and 5, 10m is a name

    def values_in(self, row: Row) -> list[str]:
        return [cell for place, belongs in self.numeric.items() if belongs(cell := cell_at(row, place))]

    def words_in(self, row: Row) -> int:
        return sum(not is_missing(cell_at(row, place)) for place in self.numeric) - len(self.values_in(row))


def find_header(rows: list[Row], shape: Shape) -> tuple[int | None, int]:
    """The place of the names, and of the first row of data. A row between them holds units."""
    head = rows[:1000]
    data = (k for k, row in enumerate(head) if len(shape.values_in(row)) >= 2 and not _is_header(head, k, shape))
    first = next(data, len(head))
    named = [place for place in range(first) if _is_header(head, place, shape)]
    if not named:
        # Export details such as "Sample, 4, 20" can pass for data until the real header turns up.
        for place in range(first + 1, min(first + 10, len(head) - 2)):
            if shape.words_in(head[place]) == len(shape.numeric) <= _distinct(head[place]):
                return place, place + 1
        # A row of full width above the first complete one is data with a gap in it, and not a title.
        while first and len(row := head[first - 1]) >= shape.width and (shape.values_in(row) or all(row)):
            first -= 1
        return None, first
    last = named[-1]
    if last - 1 in named and _is_units(head[last], head[last - 1], shape):
        return last - 1, last + 1
    # A row of data with words in place of numbers has fewer names to offer than the header above it.
    best = max(reversed(named), key=lambda place: min(_distinct(head[place]), shape.width))
    return best, best + 1


def _distinct(row: Row) -> int:
    return len({cell.strip() for cell in row if cell.strip() and not is_number(cell)})


def _is_header(rows: list[Row], place: int, shape: Shape) -> bool:
    row, below = rows[place], rows[place + 1] if place + 1 < len(rows) else []
    filled = [cell.strip() for cell in row if cell.strip()]
    words, numbers, half = shape.words_in(row), shape.values_in(row), len(shape.numeric) / 2
    least = 1 if len(row) == 2 == shape.width and not row[0].strip() else max(2, half)
    if len(filled) < least or (len(row) < shape.width - 1 and words < half):
        return False
    if numbers and all(map(YEAR.fullmatch, numbers)):
        # Years in order can name columns, provided that what stands under them is not more years.
        years = [column for column in shape.numeric if YEAR.fullmatch(cell_at(row, column))]
        steps = {int(later) - int(earlier) for earlier, later in pairwise(numbers)}
        ordered = steps and any(all(0 < way * step <= 25 for step in steps) for way in (1, -1))
        if (words or ordered) and not all(YEAR.fullmatch(cell_at(below, column)) for column in years):
            return True
    # pandas writes ",0,1,2" above columns without names.
    if numbers and place == 0 and not row[0].strip() and cell_at(below, 0) == "0":
        return words > 0 or filled == [str(number) for number in range(len(filled))]
    return words > len(numbers)


def _is_units(row: Row, above: Row, shape: Shape) -> bool:
    """Whether the row holds units for the names above, and not names under a row of groups or a title."""
    if filled_width(above) > shape.width or _distinct(above) < max(_distinct(row), shape.width - 1):
        return False
    cells = [cell_at(row, place) for place in shape.numeric]
    units = sum(bool(re.fullmatch(_UNIT, cell[:40])) for cell in cells)
    return 2 * units > len(cells) - sum(map(is_missing, cells))


def plain(text: str, longest: int = 80) -> str:
    """One short line of printable text."""
    words = unicodedata.normalize("NFC", text[: 4 * longest]).split()
    line = "".join(filter(str.isprintable, " ".join(words))).strip()
    return line if len(line) <= longest else line[: longest - 1] + "…"


def usable_names(names: list[str]) -> list[str]:
    """Names that are plain, not empty and all different. A name that is already so never changes."""
    names, result = [plain(name) for name in names], list[str]()
    for number, name in enumerate(names, start=1):
        stem = name or f"column {number}"
        tries = (stem if copy == 1 else f"{stem} ({copy})" for copy in count(1))
        result.append(next(new for new in tries if new not in result and (new == name or new not in names)))
    return result
