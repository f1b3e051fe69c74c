"""Find the separator of a text, and split the text into cells."""

import csv
import re
from collections import Counter
from itertools import pairwise

from .cells import count_values, is_number, is_value
from .grid import Grid, Row, filled_width, spread
from .messages import MAX_COLUMNS, MAX_FILLED_LINES, TOO_MANY_ROWS, Assumption, TableError

SEPARATORS = {"tabs": "\t", "semicolons": ";", "bars": "|", "commas": ",", "gaps": "  ", "spaces": " "}
_HARD = ("tabs", "semicolons", "bars")  # never inside a number and seldom in a name, unlike commas and spaces
_FILLED = re.compile(r'(?s)(?!```).*?[^ \t\xa0,;|"=+:_-]')  # and not blank, or a rule drawn under the header
_MOST_LINES = 2**20 + 1  # a spreadsheet can export every one of its rows, however few are filled
# Python's csv writer leaves \r\r\n on Windows when its file is opened in the default way.
_TIDYING = dict.fromkeys("\0\x1a\ufeff\u200b", "") | dict.fromkeys(("\r\r\n", "\r\n", "\r"), "\n")
_GAP = re.compile(r"\s{2,}|\t")
_POINT = re.compile(r"[(\[][^()\[\]]+[)\]],?")  # as in a maths book: (1, 2)
_CUT = re.compile(r"\d+ +-?\d{1,2}")
_LIST = re.compile(r"[^\W\d][^:=,;]*[:=] *\[?[-−.\d]+, ?[^:=]*")  # x = [1, 2, 3]
_WORDED_DATE = re.compile(r"(?:\d\d?\.? [^\W\d]{3,}\.?|[^\W\d]{3,}\.? \d\d?,) \d{4}(?= )")


def split_text(text: str, wanted: str = "") -> Grid:
    for old, new in _TIDYING.items():
        text = text.replace(old, new)
    # A line that looks blank may still end a quoted cell.
    lines = [
        line if line[:1].isalnum() or _FILLED.match(line) or line.count('"') % 2 else ""
        for line in text.split("\n", _MOST_LINES)
    ]
    if len(lines) - lines.count("") > MAX_FILLED_LINES or "\n" in lines[-1]:
        raise TableError(TOO_MANY_ROWS)
    if all(_POINT.fullmatch(line.strip()) for line in spread([*filter(None, lines)])[1:] or [""]):
        lines = [re.sub(r"^[(\[]|[)\]],?$", "", line.strip()) for line in lines]
    if all(_LIST.fullmatch(line[:999]) for line in lines if line):
        lines = [re.sub(r" *[:=] *\[?", ", ", line, count=1).rstrip("] ") for line in lines]
    filled = [line for line in lines if line]
    sample = [line[:12_000] for line in spread([line for line in filled if line[0] not in "#%"] or filled, 40)]
    name = wanted if wanted in SEPARATORS else _choose_separator(sample)
    rows, numbers = _records(lines, separator := SEPARATORS[name])
    if separator[0] == " ":
        _realign(rows, [lines[number - 1].expandtabs().rstrip() for number in numbers])
    elif separator == "\t" and len(set(map(len, rows))) > 1:
        # Empty cells may only come from pressing Tab until the columns lined up.
        tight = [[cell for cell in row if cell] for row in rows]
        rows = tight if len({len(less) for less, row in zip(tight, rows, strict=True) if len(row) > 1}) < 2 else rows
    assumed = Assumption("separator", {name: name.replace("gaps", "aligned spaces") for name in SEPARATORS}, name)
    return Grid(rows, numbers, (assumed,), separator[0], quoted=bool(filled) and filled[-1].startswith('"'))


def _choose_separator(sample: list[str]) -> str:
    """The one that splits the most lines evenly, whether or not that gives numbers."""
    # Each line is split alone, so that a stray quotation mark spoils only its own.
    splits = {
        name: [row[: MAX_COLUMNS + 1] for line in sample for row in _records([line], separator)[0]]
        for name, separator in SEPARATORS.items()
    }
    usable = {name: sum(count_values(row) >= 2 for row in rows) for name, rows in splits.items()}
    spaced = [len(row) > 1 and all(map(is_number, row)) for row in splits["spaces"]]

    def merit(name: str) -> tuple[float, ...]:
        broken = [sum(not is_value(cell) and any(map(str.isdigit, cell)) for cell in row) for row in splits[name]]
        # The commas in 1,5 2,5 are even too, but they cut what are plainly numbers.
        cuts = [plain or any(map(_CUT.fullmatch, row)) for row, plain in zip(splits[name], spaced, strict=False)]
        whole = [row for row, *signs in zip(splits[name], broken, cuts, strict=False) if not all(signs)]
        widths = {len(row) for row in whole if filled_width(row) > 1 and re.search(r"\d", "".join(row))}
        even = max((sum(len(row) == width for row in whole) for width in widths), default=0)
        likeliest = name == ("spaces" if any(spaced) else "commas")
        return even, name in _HARD, likeliest and name == "commas", usable[name], -sum(broken), likeliest

    return next((name for name in _HARD if 2 * usable[name] > max(usable.values())), max(SEPARATORS, key=merit))


def _records(lines: list[str], separator: str) -> tuple[list[Row], list[int]]:
    """The rows that are not blank, and the line on which each starts."""
    if separator == " ":
        lines = [_date_quoted(line.replace("\t", " ").replace("\xa0", " ").strip()) for line in lines]
    elif separator == "  ":
        lines, separator = [_GAP.sub("\t", line.strip()) for line in lines], "\t"
    # The added space keeps the words apart in a cell that runs over several lines.
    source = (
        lines if separator == " " else [line + " " if '"' in line and line.count('"') % 2 else line for line in lines]
    )
    reader, rows, numbers, start = csv.reader(source, delimiter=separator, skipinitialspace=True), [], [], 1
    try:
        for row in reader:
            if (end := reader.line_num) > start and _swallows_rows(lines[start - 1 : end], separator):
                raise csv.Error
            if row:
                rows.append(row)
                numbers.append(start)
            start = end + 1
    except csv.Error:
        raise TableError(f'Line {start} opens a quotation mark (") that it does not close, or is too long.') from None
    return rows, numbers


def _date_quoted(line: str) -> str:
    """A date in words at the start of a line is one cell, though it has spaces in it."""
    date = _WORDED_DATE.match(line)
    return f'"{date[0]}"{line[date.end() :]}' if date and is_value(date[0]) else line


def _swallows_rows(lines: list[str], separator: str) -> bool:
    """Whether what looks like one row with a line break in a cell is really several rows."""
    return sum(count_values(line.replace('"', "").split(separator)) >= 2 for line in lines[:20]) >= 2 and (
        lines[0].count(separator) == lines[1].count(separator) or len(lines) > 2
    )


def _realign(rows: list[Row], lines: list[str]) -> None:
    """Mend rows that spaces split wrongly, because a cell is blank, has a space in it or touches the next."""
    sample = [(row, line) for row, line in spread([*zip(rows, lines, strict=True)]) if count_values(row[:99]) >= 2]
    # The words of an aligned table lie in columns, and its fullest rows show where those end.
    most, widths = max((len(row) for row, _ in sample), default=0), Counter(len(row) for row, _ in sample)
    words = [[word.span() for word in re.finditer(r"\S+", line)] for _, line in sample if _GAP.search(line)]
    fullest = [spans for spans in words if len(spans) == most]
    ends = [max(end for _, end in column) for column in zip(*fullest, strict=True)]
    aligned = ends and all(spans[k + 1][0] >= end for spans in fullest for k, end in enumerate(ends[:-1]))
    fixed = aligned and all(len(line) == ends[-1] and all(map(is_number, row[1:])) for row, line in sample)
    width = most if fixed else max(widths, key=lambda width: (widths[width], width), default=0)
    for place, (row, line) in enumerate(zip(rows, lines, strict=True)):
        if len(row) == width or line.lstrip().startswith(("#", "%")):
            continue
        tries = [_GAP.split(line.strip()), re.sub(r"(?<=\d)-(?=\d*\.\d)", " -", line).split()]
        if aligned and re.search(r"\d", line) and (len(line) == ends[-1] or all(line[e : e + 1] in " " for e in ends)):
            tries.append([line[start:end].strip() for start, end in pairwise([0, *ends])])
        rows[place] = next((cells for cells in tries if len(cells) == width), row)
