"""Read the sheets of a workbook as grids of text, so that one set of rules serves every file."""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from xml.etree.ElementTree import fromstring

from python_calamine import CalamineWorkbook, PasswordError, SheetVisibleEnum

from .grid import Grid, Row, filled_width
from .header import plain
from .messages import MAX_FILLED_LINES, TOO_MANY_ROWS, Assumption, TableError

MAX_UNPACKED_BYTES = 100 * 2**20
_MAX_CELLS = 20_000_000  # The library stores the whole rectangle, up to the furthest stray cell.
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

    def to_try(self, wanted: str) -> list[int]:
        """The sheet of that number; else all that are visible, from the "first" or else from the one left open."""
        numbers = [int(wanted)] if wanted in self._names else [*map(int, self._names)]
        return sorted(numbers, key=lambda number: wanted != "first" and number != self._active)

    def size(self, number: int) -> int:
        return _filled_rows(self._xml(number))

    @_refusing()
    def _xml(self, number: int) -> bytes:
        xml = self._zip.read(self._parts[number]) if self._zip and self._parts else b""
        return re.sub(rb"(</?)\w+:", rb"\1", xml) if b":sheetData>" in xml else xml  # some programs prefix every tag

    def _inspect(self, number: int) -> tuple[frozenset[int], list[tuple[bytes, bytes]]]:
        """The hidden lines, and the formulas with no saved value. A huge sheet is refused before it is loaded."""
        xml = self._xml(number)
        if _filled_rows(xml) > MAX_FILLED_LINES:
            raise TableError(TOO_MANY_ROWS)
        last = re.match(rb'r="(\d+)', xml[xml.rfind(b"<row ", 0, xml.rfind(b"</c>")) + 5 :][:20])
        wide = max(map(_place, set(re.findall(rb'<c r="([A-Z]{2,3})\d+"[^>/]*>', xml))), default=0)
        if last and int(last[1]) * wide > _MAX_CELLS:
            raise TableError(_TOO_MANY_CELLS)
        # Programs that write formulas without working them out leave no value, or 0 for every one.
        formulas = _FORMULA.findall(xml) if b"<f" in xml else []
        stale = self._stale and all(value in (b"", b"0") for *_, value in formulas)
        unsaved = [(letters, line) for letters, line, value in formulas if stale or not value]
        return frozenset(map(int, _HIDDEN.findall(xml))), unsaved

    @_refusing()
    def grid(self, number: int) -> Grid:
        hidden, unsaved = self._inspect(number)
        sheet = self._book.get_sheet_by_index(number, load_merged_cells=False)
        if sheet.total_height * sheet.total_width > _MAX_CELLS:
            raise TableError(_TOO_MANY_CELLS)
        values = sheet.to_python(skip_empty_area=False)
        texts = {line: _as_texts(row) for line, row in enumerate(values, 1) if row.count("") < len(row)}
        for letters, line in unsaved:
            row = texts.setdefault(int(line), [])
            row += [""] * (_place(letters) + 1 - len(row))
            row[_place(letters)] = "#UNSAVED!"
        remarks = [] if self._parts else ["This kind of workbook is read whole, hidden rows included."]
        for cell in (b"".join(formula).decode() for formula in unsaved[:1]):
            remarks.append(f"Formulas such as that in {cell} have no saved value. Recalculate the sheet and save it.")
        lines = sorted(line for line, row in texts.items() if "".join(row).strip(" -"))  # a rule of dashes is blank
        assumed = Assumption("sheet", self._names, str(number), doubtful=len(self._names) > 1)
        return Grid([texts[line] for line in lines], lines, (assumed,), hidden=hidden, remarks=tuple(remarks))


def _filled_rows(xml: bytes) -> int:
    return xml.count(b"</v></c></row>")  # formatted empty rows are no data


def _place(letters: bytes) -> int:
    return sum((letter - 64) * 26**power for power, letter in enumerate(reversed(letters))) - 1


def _as_texts(values: Sequence[object]) -> Row:
    """A row as it might have been typed, without the empty cells at its end."""
    row = [value if isinstance(value, str) else _as_text(value) for value in values]
    return row if row[-1].strip() else row[: filled_width(row)]


def _as_text(value: object) -> str:
    if isinstance(value, float):
        # A stored 1.234 is certain, and a fourth decimal keeps it from being taken for thousands.
        text = repr(value).removesuffix(".0")
        return text + "0" if text[-4:-3] == "." else text
    return str(value).removesuffix(" 00:00:00")
