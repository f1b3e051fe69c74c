"""Separate the data in a grid from what people put around them: titles, comments, names and units."""

import re
from collections import Counter
from collections.abc import Callable, Container
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

from .cells import coded, count_values, is_missing, is_number, is_value, mostly
from .grid import Grid, Row, cell_at, filled_width, spread
from .header import YEAR, Shape, find_header, plain, usable_names
from .messages import MAX_COLUMNS, MAX_ROWS, NEED_TWO_COLUMNS, TOO_MANY_ROWS, Assumption, TableError, TooLarge

_COMMENT_MARKS = ("#", "%", "//")
LAYOUTS = {"upright": "a row for each point", "sideways": "a column for each point"}
NAMES, UNITS, TITLE, COMMENT = AROUND = "the names", "the units", "a title", "a comment"
HIDDEN, SLIPPED = "hidden in the sheet", "cells that do not match the columns"


class Layout(NamedTuple):
    grid: Grid
    places: dict[str, int]  # where each named column is in a row
    aside: dict[int, str]  # why some rows, by their places in the grid, are not fitted
    note: str  # on where the names were found


def find_layout(grid: Grid, wanted: str = "") -> Layout:
    """Find the table in a grid."""
    if not grid.rows:
        raise TableError("There is nothing to read: the file or text is empty.")
    sideways = _looks_sideways(grid)
    chosen = wanted if wanted in LAYOUTS else "sideways" if sideways else "upright"
    message = "This table may lie sideways, with x in one row and y in another."
    grid = grid._replace(assumptions=(*grid.assumptions, Assumption("layout", LAYOUTS, chosen, message, sideways)))
    grid = _turned(grid) if chosen == "sideways" else grid
    aside = dict.fromkeys(_comments(grid.rows), COMMENT)
    kept = [place for place in range(len(grid.rows)) if place not in aside]
    rows = [grid.rows[place] for place in kept]
    shape = _find_shape(rows, grid.separator)
    named, start = find_header(rows, shape)
    if start == len(rows):
        raise TableError("There are names, but no rows of numbers below them.")
    if len(rows) - start > MAX_ROWS:
        raise TooLarge(TOO_MANY_ROWS)
    aside |= {kept[k]: TITLE if named is None or k < named else UNITS for k in range(start)}
    sample = spread(rows[start:])
    if named is None:
        at = max((place for place in aside if place < kept[start] and aside[place] == COMMENT), default=-1)
        names = _names_in_comment(grid.rows[at], shape) if at >= 0 else []
    else:
        at = kept[named]
        names = _names(grid, at, kept[start], sample, shape.width)
    if at in aside:
        aside[at] = NAMES if names else TITLE

    width = max(shape.width, filled_width(names))
    uneven = [place for place in kept[start:] if len(grid.rows[place]) != width] if grid.separator else []
    aside |= {place: SLIPPED for place in uneven if _slipped(grid.rows[place], shape, width, grid.separator)}
    aside |= {place: HIDDEN for place in (kept[start:] if grid.hidden else ()) if grid.lines[place] in grid.hidden}
    used = [p for p in range(width) if cell_at(names, p) or any(cell_at(row, p) for row in sample)]
    if len(used) > MAX_COLUMNS:
        raise TooLarge(f"This table has more than {MAX_COLUMNS} columns. Keep only the columns that you need.")
    places = dict(zip(usable_names([cell_at(names, place) for place in used]), used, strict=True))
    return Layout(grid, places, aside, f"names on {grid.noun} {grid.lines[at]}" if names else "no names")


def _looks_sideways(grid: Grid) -> bool:
    """Few people bring two rows of many columns, or name the rows and not the columns."""
    rows = [row[:40] for row in spread(grid.rows) if filled_width(row) > 1]
    data = [row[next(k for k, cell in enumerate(row) if cell.strip()) :] for row in rows if count_values(row) >= 3]
    if len(data) == 1 < len(rows) and len(coded(rows[-2][1:])) > 2:  # one series, under months or quarters
        return True
    if not data or len(data) > 12 or len(data) < sum(count_values(row) >= 2 for row in rows):
        return False
    count, headed = min(map(count_values, data)), len(data) < len(rows)
    if any(is_value(row[0]) or not mostly(row[1:]) for row in data):
        return len(data) == 2 < count - 1 and not headed
    # Years or dates along the top are either the names of columns or the x of a single series.
    timed = all(YEAR.fullmatch(cell) or not is_number(cell) for cell in data[0][1:])
    return len(data) > 1 and (len(data) == 2 or (count > len(data) and not headed and not timed))


def _turned(grid: Grid) -> Grid:
    shown = (row for row, line in zip(grid.rows, grid.lines, strict=True) if line not in grid.hidden)
    kept = [row for row in shown if filled_width(row) > 1]
    if len(kept) > MAX_COLUMNS or any(len(row) > MAX_ROWS + 1 for row in kept):
        raise TooLarge(f"Read sideways, this has over {MAX_ROWS:,} points or {MAX_COLUMNS} numbers for each.")
    columns = {k: list(cells) for k, cells in enumerate(zip_longest(*kept, fillvalue=""), 1) if "".join(cells).strip()}
    return grid._replace(rows=list(columns.values()), lines=list(columns), hidden=frozenset(), noun="column")


def _comments(rows: list[Row]) -> list[int]:
    # A rank (#1) or a colour (#ff0000) is no comment, if most rows start with one.
    if mostly([row[0] for row in spread(rows) if count_values(row[:99]) >= 2], re.compile(r"#\w+").fullmatch):
        return []
    return [place for place, row in enumerate(rows) if row[0].startswith(_COMMENT_MARKS) and not is_missing(row[0])]


def _find_shape(rows: list[Row], separator: str) -> Shape:
    sample = [row[: 2 * MAX_COLUMNS] for row in spread(rows)]
    data = [row for row in sample if count_values(row) >= 2] or [row for row in sample if count_values(row)]
    if not data:
        raise TableError(f"This is text, perhaps with column names, but with no rows of numbers. {NEED_TWO_COLUMNS}")
    widths = Counter(map(len, data))
    usual = max(widths, key=lambda width: (widths[width], width == len(sample[0]), width))
    # A sheet's cells cannot slip sideways, so every one counts.
    width, data = (usual, [row for row in data if len(row) == usual]) if separator else (max(widths), data)
    columns = dict(enumerate([cell_at(row, place) for row in data] for place in range(width)))
    values = {k: is_number if mostly(cells, is_number) else is_value for k, cells in columns.items() if mostly(cells)}
    numeric: dict[int, Callable[[str], bool]] = {**values}
    # Spaces also split a lone column of dates, such as Jan 2024, into words and numbers.
    if len(values) == 1 and not (separator == " " and all(map(_is_one_date, data))):
        numeric |= {k: partial(_is_among, codes) for k, cells in columns.items() if (codes := coded(cells))}
    if len(numeric) < 2:
        words = [f", and “{plain(cell, 30)}” is not one" for cell in data[-1] if cell.strip() and not is_value(cell)]
        raise TableError(f"Most rows have only one number or date{''.join(words[:1])}. {NEED_TWO_COLUMNS}")
    # Sentences split at spaces too, but are mostly words and differ in length.
    ragged = 2 * sum(len(row) == width for row in sample) <= max(len(sample), 2)
    if separator == " " and width > 2 * len(numeric) and ragged:
        raise TableError(f"This looks like text, not like a table. {NEED_TWO_COLUMNS}")
    return Shape(width, numeric)


def _is_one_date(row: Row) -> bool:
    return any(map(YEAR.fullmatch, row)) and is_value(" ".join(row))


def _is_among(words: Container[str], cell: str) -> bool:
    return cell.lower() in words


def _names(grid: Grid, at: int, start: int, sample: list[Row], width: int) -> Row:
    """The names as written, one above each column; none if that row turns out to be a title."""
    names, line, below = grid.rows[at], grid.lines[at], grid.lines[start : start + 2]
    lacking = min(width, max(map(filled_width, sample))) - len(names) if grid.separator else 0
    labels, commas = [row[0] for row in sample], grid.separator == ","
    unnamed = len({*labels}) == len(labels) and (not commas or grid.quoted or not any(map(is_number, labels)))
    if lacking == 1 and unnamed:
        return ["row", *names]  # as R writes them
    if lacking > 0 and below[0] - line > 1 == below[-1] - below[0]:  # set apart by a blank line, as a title is
        return []
    if lacking > 0 and commas and len(names) > 1:
        raise TableError(
            f"Line {line} has {len(names)} names, but the rows below it have {len(names) + lacking} cells. If the "
            "numbers have commas in them, separate the columns with semicolons; otherwise name every column."
        )
    return [] if grid.separator == " " and len(names) != width else names


def _names_in_comment(row: Row, shape: Shape) -> Row:
    """NumPy and gnuplot write the header as a comment, and a first column can be called # or % fat."""
    first, *rest = row
    bare = first.lstrip("#%/ ")
    names = rest if not bare and len(rest) == shape.width else [first if first[0] == "%" else bare or first, *rest]
    return names if len(names) == shape.width and shape.words_in(names) > len(shape.values_in(names)) else []


def _slipped(row: Row, shape: Shape, width: int, separator: str) -> bool:
    """Whether a row's cells have moved sideways, so that a number may be under the wrong name."""
    if len(row) < shape.width:
        return separator == " " and any(map(is_value, row))
    extra = next((cell for cell in row[width:] if cell.strip()), "#")
    return not extra.startswith(_COMMENT_MARKS) and (is_value(extra) or shape.words_in(row) > 0)
