"""The table of the course that is open, which figures show as `data=class`. It never becomes the reader's own."""

from __future__ import annotations

from functools import cache
from typing import TypedDict

import numpy as np

from explorable.figures import own_data
from explorable.figures.own_data import OwnData
from explorable.numbers import Refusal, typed


class About(TypedDict):
    """Each is empty if the course does not say."""

    file: str
    x: str
    y: str


lent: tuple[About, bytes] | None = None


def lend(about: About | None, attached: bytes = b"") -> None:
    """The page gives a course's table, or None if there is none."""
    global lent
    lent = (about, attached) if about else None
    table.cache_clear()


@cache
def table() -> OwnData:
    if lent is None:
        raise Refusal("This link shows a class’s data, and no course with a table is open.")
    return _read(*lent)


def _read(about: About, content: bytes) -> OwnData:
    from explorable.tables import TableError, read_table  # the first figures do without it

    try:
        found = read_table(content)
        x, y = about["x"] or found.default_x, about["y"] or found.default_y
        if lacking := [name for name in (x, y) if name not in found.names]:
            raise TableError(f"It has no column “{lacking[0]}”. Its columns are: {', '.join(found.names[:20])}.")
        chosen = found.select([x], y)
        choice = {"how": "", "model": "", "x": str(found.names.index(x)), "y": str(found.names.index(y))}
        return OwnData(about["file"] or "The class’s table", content, choice, (x, y), chosen.x[:, 0], chosen.y)
    except ValueError as error:
        raise Refusal(f"The course’s table cannot be used. {error}") from None


def check() -> None:
    if lent:
        table()


def from_own() -> dict[str, str]:
    """The reader's own table, as a course's "data". Only the two columns that are fitted go to the class."""
    from explorable.tables import unmistakable

    if (own := own_data.current) is None:
        raise Refusal("You have no table of your own yet.")
    x, y = own.names
    header = ",".join('"' + name.replace('"', '""') + '"' for name in own.names)
    cells = ([unmistakable(typed(value)) for value in column.tolist()] for column in (own.x, own.y))
    text = "\n".join([header, *map(",".join, zip(*cells, strict=True))])
    copy = _read({"file": "", "x": x, "y": y}, text.encode())
    if not np.array_equal([copy.x, copy.y], [own.x, own.y]):
        raise Refusal(
            "A course keeps no choices about how its table is read, and without yours the class would get other "
            "numbers. Leave out any row that looks like a total, and any number that looks like a date."
        )
    return {"x": x, "y": y, "text": text}
