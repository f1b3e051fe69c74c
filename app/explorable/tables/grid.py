"""What a text file and a worksheet have in common, before a header has been looked for."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from .messages import Assumption

Row = list[str]
Item = TypeVar("Item")


class Grid(NamedTuple):
    """The rows that are not blank, each with the line of the file on which it starts."""

    rows: list[Row]
    lines: list[int]
    assumptions: tuple[Assumption, ...] = ()
    separator: str = ""  # none in a worksheet
    quoted: bool = False  # whether the last row starts with a quotation mark, as R's row names do
    hidden: frozenset[int] = frozenset()  # lines
    remarks: tuple[str, ...] = ()
    noun: str = "line"  # what `lines` counts


def cell_at(row: Row, place: int) -> str:
    """A cell of a row that may stop short."""
    return row[place].strip() if place < len(row) else ""


def cells_at(rows: list[Row], place: int) -> list[str]:
    """A column, as it is written."""
    return [row[place] if place < len(row) else "" for row in rows]


def filled_width(row: Row) -> int:
    """The length of a row without the empty cells at its end."""
    return next((width for width in range(len(row), 0, -1) if row[width - 1].strip()), 0)


def spread(items: Sequence[Item], count: int = 60) -> list[Item]:
    """At most `count` items, from the first to the last, so that a long title cannot outvote the data."""
    count = min(count, len(items))
    return [items[step * (len(items) - 1) // max(count - 1, 1)] for step in range(count)]
