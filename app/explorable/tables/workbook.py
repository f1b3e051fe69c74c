"""Read the sheets of a workbook as grids of text, so that one set of rules serves every file."""

import io
import math
import re
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from xml.etree.ElementTree import fromstring

from python_calamine import CalamineWorkbook, PasswordError, SheetVisibleEnum

from .cells import unmistakable
from .grid import Grid, Row, filled_width
from .header import plain
from .messages import MAX_FILLED_LINES, TOO_MANY_ROWS, Assumption, TableError, TooLarge
from .table import Table

MAX_UNPACKED_BYTES = 100 * 2**20
_MAX_CELLS = 10_000_000  # The library stores the whole rectangle, up to the furthest stray cell.
_TOO_MANY_CELLS = "This sheet has too many cells. Copy the columns that you need to a new one."
_FORMULA = re.compile(rb'<c r="([A-Z]+)(\d+)"(?![^>]*t="str")[^>]*><f\b[^>]*>(?:[^<]*</f>)?(?:<v>([^<]*))?')
_HIDDEN = re.compile(rb'<row (?=[^>]*hidden="[1t])[^>]*?\br="(\d+)"')


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except TableError:
        raise
    except PasswordError:
        raise TableError("This workbook has a password. Save a copy without one.") from None
    except Exception as error:  # Other files fail in zipfile, zlib, the XML parser or calamine.
        advice = "Save the table as .csv or .xlsx, or paste its cells."
        raise TableError(f"This file is damaged, or is not text or a workbook. {advice}") from error


class Workbook:
    """The library gives the values. Which sheet is open, what is hidden and what is a formula come from the XML."""

    @_refusing()
    def __init__(self, data: bytes) -> None:
        self._zip = zipfile.ZipFile(io.BytesIO(data)) if zipfile.is_zipfile(io.BytesIO(data)) else None
        self._parts: list[str] = []
        self._active, self._stale = 0, False
        if self._zip and sum(member.file_size for member in self._zip.infolist()) > MAX_UNPACKED_BYTES:
            raise TableError("This workbook unpacks to more than 100 MB. Save the sheet that you need as .csv.")
        self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = enumerate(self._book.sheets_metadata)
        self._names = {str(k): plain(sheet.name) for k, sheet in sheets if sheet.visible == SheetVisibleEnum.Visible}
        if self._zip and "xl/workbook.xml" in self._zip.namelist():
            book, links = (fromstring(self._zip.read(f"xl/{n}")) for n in ("workbook.xml", "_rels/workbook.xml.rels"))
            paths = {link.get("Id"): "xl/" + re.sub("^/xl/", "", link.get("Target", "")) for link in links}
            self._parts = [paths[v] for s in book.iterfind(".//{*}sheet") for k, v in s.items() if k.endswith("}id")]
            self._active = next((int(view.get("activeTab", 0)) for view in book.iterfind(".//{*}workbookView")), 0)
            self._stale = any(rule.get("fullCalcOnLoad") in ("1", "true") for rule in book.iterfind("{*}calcPr"))

    def first_table(self, wanted: str, read: Callable[[Grid], Table]) -> Table:
        """From the sheet of that number; else from any that is visible, trying the "first" or the open one first."""
        numbers = [int(wanted)] if wanted in self._names else [*map(int, self._names)]
        refusals, passed_over = [(-1.0, "This workbook has no visible sheet.")], list[str]()
        for number in sorted(numbers, key=lambda number: wanted != "first" and number != self._active):
            grid = Grid([], [])
            try:
                grid = self._grid(number)
                whole = () if self._parts else ("This kind of workbook is read whole, hidden rows included.",)
                return read(grid._replace(remarks=(*passed_over, *grid.remarks, *whole)))
            except TooLarge as error:
                passed_over.append(f"The sheet “{self._names[str(number)]}” is not used. {error}")
                refusals.append((math.inf, str(error)))
            except TableError as error:  # A workbook often opens on notes or a chart.
                refusals.append((len(grid.rows), " ".join([*grid.remarks, str(error)])))
        raise TableError(max(refusals)[1])  # The longest sheet is most likely the one that the student meant.

    def _inspect(self, number: int) -> tuple[frozenset[int], list[tuple[bytes, bytes]]]:
        """The hidden lines, and the formulas with no saved value. A huge sheet is refused before it is loaded."""
        xml = self._zip.read(self._parts[number]) if self._zip and self._parts else b""
        xml = re.sub(rb"(</?)\w+:", rb"\1", xml) if b":sheetData>" in xml else xml  # some programs prefix every tag
        if xml.count(b"</v></c></row>") > MAX_FILLED_LINES:  # formatted empty rows are no data
            raise TooLarge(TOO_MANY_ROWS)
        last = re.match(rb'r="(\d+)', xml[xml.rfind(b"<row ", 0, xml.rfind(b"</c>")) + 5 :][:20])
        height = int(last[1]) if last else 0
        fewest = 2 if 26 * height <= _MAX_CELLS else 1  # letters, in the name of a column that could be too far out
        far = set(re.findall(rb'<c r="([A-Z]{%d,3})\d+"[^>/]*>' % fewest, xml))
        if height * max(map(_place, far), default=0) > _MAX_CELLS:
            raise TooLarge(_TOO_MANY_CELLS)
        # Programs that write formulas without working them out leave no value, or 0 for every one.
        formulas = _FORMULA.findall(xml) if b"<f" in xml else []
        stale = self._stale and all(value in (b"", b"0") for *_, value in formulas)
        unsaved = [(letters, line) for letters, line, value in formulas if stale or not value]
        return frozenset(map(int, _HIDDEN.findall(xml))), unsaved

    @_refusing()
    def _grid(self, number: int) -> Grid:
        hidden, unsaved = self._inspect(number)
        sheet = self._book.get_sheet_by_index(number, load_merged_cells=False)
        if sheet.total_height * sheet.total_width > _MAX_CELLS:
            raise TooLarge(_TOO_MANY_CELLS)
        margin = [""] * sheet.start[1] if sheet.start else []  # the library leaves out the empty columns at the left
        rows = enumerate(sheet.iter_rows() if sheet.start else (), 1)
        filled = ((line, row) for line, row in rows if row.count("") < len(row))
        texts = {line: margin + _as_texts(row) for line, row in islice(filled, MAX_FILLED_LINES + 1)}
        if len(texts) > MAX_FILLED_LINES:
            raise TooLarge(TOO_MANY_ROWS)
        for letters, line in unsaved:
            row = texts.setdefault(int(line), [])
            row += [""] * (_place(letters) + 1 - len(row))
            row[_place(letters)] = "#UNSAVED!"
        advice = "Formulas such as that in {} have no saved value. Recalculate the sheet and save it."
        remarks = tuple(advice.format(b"".join(cell).decode()) for cell in unsaved[:1])
        lines = sorted(line for line, row in texts.items() if "".join(row).strip(" -"))  # a rule of dashes is blank
        assumed = Assumption("sheet", self._names, str(number), doubtful=len(self._names) > 1)
        return Grid([texts[line] for line in lines], lines, (assumed,), hidden=hidden, remarks=remarks)


def _place(letters: bytes) -> int:
    return sum((letter - 64) * 26**power for power, letter in enumerate(reversed(letters))) - 1


def _as_texts(values: Sequence[object]) -> Row:
    """A row as it might have been typed, without the empty cells at its end."""
    row = [value if isinstance(value, str) else _as_text(value) for value in values]
    return row if row[-1].strip() else row[: filled_width(row)]


def _as_text(value: object) -> str:
    if isinstance(value, float):
        return unmistakable(repr(value).removesuffix(".0"))
    return str(value).removesuffix(" 00:00:00")
