"""Small changes to the reader's table that leave the rest of it, and what was chosen from it, as they were."""

from __future__ import annotations

import re
from collections.abc import Collection
from contextlib import suppress

import numpy as np

from explorable.figures.own_data import OwnData
from explorable.kit import Refusal
from explorable.tables import unmistakable

from .lab_fitting import Fitting
from .lab_reading import fitting_of, items, lines_of, opened, rows_of, saved_choice, source_of, table_of
from .lab_sources import Source, as_text, choice_of

Pair = tuple[float, float]
MOST_DRAGGED = 20  # points
_NUMBER = re.compile(r"[-−+]?[.,]?\d+(?:[.,]\d+)*(?:[eE][-+]?\d+)?")


def _pieces(content: bytes) -> list[str]:
    """Each line and then its ending."""
    return re.split(r"(\r\r\n|\r\n?|\n)", content.decode(errors="replace"))


def edited(own: OwnData | None, name: str, content: bytes) -> Source:
    """A new table. If it is the last one mended, it keeps the columns and the reading that were chosen."""
    lines, before = ([], []) if name or not own or own.name else (_pieces(content)[::2], _pieces(own.content)[::2])
    if own and own.name == name and (name or {*lines} & {*before} - {""}):
        with suppress(Refusal):
            old = source_of(own, saved_choice(own)["how"])
            choice, was = dict(old.choice), old.table.names
            now = table_of(content, not name, choice["how"]).names
            if now == was or not name:
                places = {str(k): str(now.index(column)) for k, column in enumerate(was) if column in now}
                if len(now) == len(was):  # a column that was renamed is still in its place
                    places = {str(k): str(k) for k, column in enumerate(now) if column not in was} | places
                for key in ("x", "y", "also", "marks"):
                    pairs = (re.split("(?=[a-z])|$", item)[:2] for item in items(choice[key]))
                    choice[key] = ",".join(places[place] + mark for place, mark in pairs if place in places)
                # A line that was put in or out is known by its text, since others may have been added above it.
                marked = [(before[k - 1], k, used) for k, used in lines_of(choice["rows"]).items() if k <= len(before)]
                found = (([n for n, new in enumerate(lines, 1) if new == text], k, used) for text, k, used in marked)
                choice["rows"] = rows_of({min(at, key=lambda n: abs(n - k)): used for at, k, used in found if at})
                return opened(name, content, choice["how"], [choice, choice | {"model": ""}])
    return opened(name, content)


def _on_lines(content: bytes, choice: dict[str, str], lines: Collection[int]) -> Source:
    """Typed text, fitted on just these lines, even if one of them now happens to look like a total."""
    table = table_of(content, True, choice["how"])
    wrong = {*lines} ^ {*fitting_of(table, choice).selection.lines.tolist()}
    rows = rows_of(lines_of(choice["rows"]) | {line: line in lines for line in wrong})
    return Source("", table, choice | {"rows": rows}, content)


def copied(fitting: Fitting) -> Source:
    """The numbers that are being fitted, as text that reads back the same."""
    last = len(fitting.names) - 1
    marks = ",".join(f"{place}p" for place in range(last + 1))
    choice = choice_of(0, last, range(1, last)) | {"how": "layout-upright", "marks": marks, "model": fitting.model}
    return _on_lines(as_text(fitting.names, fitting.rows).encode(), choice, range(2, len(fitting.selection.y) + 2))


def can_drag(source: Source, fitting: Fitting) -> bool:
    """A few typed points, each with its two numbers on a line of its own."""
    table, lines = source.table, fitting.selection.lines
    if not source.typed or fitting.model != "line" or len(fitting.names) > 2 or len(lines) > MOST_DRAGGED:
        return False
    cells = dict(zip(table.names, table.cells(int(lines[0])), strict=True))
    return table.grid.noun == "line" and all(len(_NUMBER.findall(cells[name])) == 1 for name in fitting.names)


def with_point_moved(source: Source, fitting: Fitting, k: int, to: Pair, grains: Pair) -> Source:
    """Only that point's two numbers are rewritten, and each only if it moves by more than the plot's grain."""
    table, pieces, points = source.table, _pieces(source.content), np.array(fitting.rows)
    line = int(fitting.selection.lines[k])
    rest, done, targets = pieces[2 * line - 2], "", dict(zip(fitting.names, enumerate(to), strict=True))
    commas = any(re.search(r"\d,\d", cell) for n in fitting.selection.lines for cell in table.cells(int(n)))
    for name, cell in zip(table.names, table.cells(line), strict=True):
        skipped, written, rest = rest.partition(cell) if cell and cell in rest else ("", "", rest)
        if name in targets:
            column, value = targets[name]
            if abs(value - points[k, column]) > 0.51 * grains[column]:
                points[k, column] = value
                text = unmistakable(np.format_float_positional(value + 0.0, trim="-"))
                written = _NUMBER.sub(text.replace(".", ",") if commas and "." not in cell else text, written, count=1)
        done += skipped + written
    pieces[2 * line - 2] = done + rest
    with suppress(Refusal):
        moved = _on_lines("".join(pieces).encode(), source.choice, fitting.selection.lines.tolist())
        if fitting_of(moved.table, moved.choice).rows == points.tolist():
            return moved
    raise Refusal("That point cannot go there without changing how the rest are read. Type its numbers instead.")
