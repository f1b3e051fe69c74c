"""The way in: from a file or a paste to a table."""

import gc
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from .grid import Grid, Row
from .header import usable_names
from .layout import Layout, find_layout
from .messages import MAX_BYTES, TOO_LARGE, Assumption, TableError
from .splitting import split_text
from .table import Table

ENCODINGS = {"utf_8": "UTF-8", "utf_16": "UTF-16", "cp1252": "Western", "latin_1": "Western (ISO)"}
ENCODINGS |= {"mac_roman": "Western (Mac)", "cp1250": "Central European", "cp1251": "Cyrillic", "cp1253": "Greek"}
ENCODINGS |= {"cp1254": "Turkish", "cp1255": "Hebrew", "cp1256": "Arabic", "cp1257": "Baltic", "cp1258": "Vietnamese"}
ENCODINGS |= {"cp874": "Thai", "cp932": "Japanese", "cp949": "Korean", "gb18030": "Chinese", "cp950": "Chinese (Big5)"}


@contextmanager
def _uncollected() -> Iterator[None]:
    """Rows are lists, so the garbage collector would otherwise go through them again and again as they are made."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@_uncollected()
def read_table(data: bytes | str, sheet: str = "", layout: str = "", encoding: str = "", separator: str = "") -> Table:
    """Read the bytes of a file, or pasted text. The other arguments overrule the table's `assumptions`."""
    if len(data) > MAX_BYTES:
        raise TableError(TOO_LARGE)
    text, assumed = (data, ()) if isinstance(data, str) else _decode(data, encoding)
    if len(re.findall(r"[\x00-\x08\x0e-\x19]", text[:50_000].rstrip("\0"))) < 10:
        grid = split_text(text, separator)
        return Table(find_layout(grid._replace(assumptions=(*grid.assumptions, *assumed)), layout))

    from .workbook import Workbook  # its library is a large download

    book = Workbook(data.encode() if isinstance(data, str) else data)
    return book.first_table(sheet, lambda grid: Table(find_layout(grid, layout)))


def exact_table(names: Sequence[str], rows: list[Row]) -> Table:
    """A table that a program wrote, so that nothing about it has to be guessed."""
    places = {name: place for place, name in enumerate(usable_names(list(names)))}
    return Table(Layout(Grid(rows, list(range(2, len(rows) + 2))), places, {}, "plain numbers"), exact=True)


def _decode(data: bytes, encoding: str) -> tuple[str, tuple[Assumption, ...]]:
    from charset_normalizer import from_bytes

    # The library ranks encodings by how much the result looks like prose, which a table does not. With a one-byte
    # sample, the first of these that decodes the whole file wins.
    tried = [encoding] if encoding in ENCODINGS else list(ENCODINGS)[:4]
    match = from_bytes(data, steps=1, chunk_size=1, threshold=10, cp_isolation=tried, preemptive_behaviour=False).best()
    if match is None:
        raise TableError(f"This file is not {ENCODINGS[tried[0]]} text.")
    message = f"The file does not say what its letters are, so they are read as {ENCODINGS[match.encoding]}."
    assumed = Assumption("encoding", ENCODINGS, match.encoding, message, not match.encoding.startswith("utf"))
    return str(match), () if data.isascii() else (assumed,)
