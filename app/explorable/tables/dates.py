"""Read dates as days, times as hours, and the names of months and quarters as their numbers."""

import re
from contextlib import suppress
from datetime import date
from functools import lru_cache
from itertools import pairwise

import numpy as np

ORDERS = "day", "month"  # which of the two comes first

# How the months' names start in the languages of Europe, Turkish and Indonesian.
_MONTHS = """j[aä]n|ene|gen|янв|sty|oca f[eé][bv]|фев|lut|şub m[aä]r|mrz|maa|mrt|мар a[pbv]r|апр|kwi|nis
ma[yijg]|mei|ма[йя] jun|juin|giu|июн|cze|haz jul|juil|lug|июл|lip|tem a[uoğ]|ag[ou]|авг|sie se[pt]|сен|wrz|eyl
o[ckut]t|окт|paź|eki nov|ноя|lis|kas d[eéi][czs]|дек|gru|ara""".split()  # noqa: SIM905
_CLOCK = r"(\d{1,3})(?::([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?|(?= ?[ap]\.?m)) ?(?:([ap])\.?m\.?)?"
_TIME = re.compile(_CLOCK, re.I)
_TIME_AFTER = re.compile(rf"(?:,? |T){_CLOCK} ?(?:Z|UTC|GMT)?(?:([-+]\d\d):?(\d\d)?)?$", re.I)
_WORD, _SHORT, _GAP = r"(?P<name>[^\W\d]{3,12})", r"\d\d?(?!\d)", r"(?:\.? de |[-/. ]|[.,] )"
_DAY, _YEAR = rf"(?P<day>{_SHORT})(?:st|nd|rd|th|er)?", r"(?P<year>[12]\d{3})"
_QUARTER = r"(?=[QTK] ?[1-4]|[1-4](?:st|nd|rd|th|\.)? ?[QTK])(?:[QTK] ?)?(?P<quarter>[1-4])"  # Q1, T1, 1Q, 1st quarter
_QUARTER += r"(?:(?:st|nd|rd|th|\.)? ?(?:Q|T|qtr|quarter|quartal|kwartaal|trimestre))?"
_FORMS = [
    re.compile(rf"{_YEAR}[-/ :]?{_QUARTER}", re.I),
    re.compile(rf"{_QUARTER}[-/ ,]+{_YEAR}", re.I),
    re.compile(rf"(?=\d?Q){_QUARTER}(?:[-/ '’]+|(?<=Q))(?P<year>[12]\d{{3}}|\d\d)", re.I),  # T1-05 is only a label
]
_FORMS += [
    re.compile(rf"(?:[^\W\d]+\.?,? )??{form}\.?", re.I)  # a weekday may come first
    for form in (
        rf"{_YEAR}[-/.年년] ?(?P<month>{_SHORT})[-/.月월] ?{_DAY}[日일]?",
        rf"{_YEAR}[-/年M](?P<month>{_SHORT})月?",
        r"(?P<year>(?:19|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)",
        rf"(?P<either>{_SHORT})[-/.] ?(?P<other>{_SHORT})[-/.] ?(?P<year>[12]\d{{3}}|\d\d)",
        rf"(?P<month>{_SHORT})[-/.](?P<year>(?:19|20)\d\d)",
        rf"{_DAY}{_GAP}?{_WORD}{_GAP}?(?P<year>[12]\d{{3}}|\d\d)",
        rf"{_WORD}{_GAP}(?:{_DAY},? )?{_YEAR}",
        rf"{_WORD}-(?P<year>\d\d)",
    )
]


def clock(cell: str) -> tuple[float, str] | None:
    """9:30 as 9.5, and its form, since 59:10 beside 1:02:03 is in other units."""
    if not (match := _TIME.fullmatch(cell)):
        return None
    return _hours(*match.groups("")), "h:mm:ss" if match[3] else "h:mm"


def _hours(whole: str, minutes: str, seconds: str, half: str, zone: str = "", zone_minutes: str = "") -> float:
    hours = int(whole) % 12 + 12 * (half in "pP") if half else int(whole)
    offset = int(zone) + int(zone[0] + (zone_minutes or "0")) / 60 if zone else 0
    return hours + int(minutes or 0) / 60 + float(seconds or 0) / 3600 - offset


def days(cell: str) -> dict[str, float]:
    """A date's number with the "day" first and with the "month" first, wherever that makes sense of it."""
    day, fraction = _split(cell)
    return {order: number + fraction for order, number in _whole_days(day).items()}


def column_of_days(cells: list[str]) -> dict[str, np.ndarray]:
    """As `days`, for many cells at once, with NaN where an order makes no sense."""
    places = {cell: place for place, cell in enumerate(dict.fromkeys(cells))}
    dates, fractions = zip(*map(_split, places), strict=True)
    found, where = [*map(_whole_days, dates)], np.array([places[cell] for cell in cells])
    return {order: np.add([ways.get(order, np.nan) for ways in found], fractions)[where] for order in ORDERS}


def _split(cell: str) -> tuple[str, float]:
    """The date, and its time as a fraction of a day."""
    cell = " ".join(cell[:60].split())
    time = _TIME_AFTER.search(cell)
    return (cell[: time.start()], _hours(*time.groups("")) / 24) if time else (cell, 0.0)


@lru_cache(maxsize=20_000)
def _whole_days(text: str) -> dict[str, int]:
    part = next((match.groupdict("") for form in _FORMS if (match := form.fullmatch(text))), None)
    if part is None:
        return {}
    if "name" in part:
        part["month"] = str(_month(part["name"]))
    if "quarter" in part:
        part["month"] = str(3 * int(part["quarter"]) - 2)
    year, found = int(part["year"]), {}
    year += 0 if year > 99 else 1900 if year > 68 else 2000
    for order, (first, second) in zip(ORDERS, (("either", "other"), ("other", "either")), strict=True):
        with suppress(ValueError):
            day = date(year, int(part.get("month") or part[second]), int(part.get("day") or part.get(first) or 1))
            found[order] = day.toordinal()
    return found


def periods(words: list[str], repeated: bool) -> dict[str, int]:
    """The numbers of a column's words, in order, if they are months or quarters with no year."""
    quarters = {word: int(match["quarter"]) for word in words if (match := re.fullmatch(_QUARTER, word, re.I))}
    months = {word: _month(word) for word in words if re.fullmatch(rf"{_WORD}\.?", word) and _month(word)}
    found, cycle = (quarters, 4) if quarters else (months, 12)
    steps = {(later - earlier) % cycle for earlier, later in pairwise(found.values())}
    in_turn = steps in ({1}, {cycle - 1})
    # Mark, Jane and Julia start as months do, so a few must come in the calendar's order.
    if len(found) < max(3, 2 * len(words) / 3) or not (in_turn or len({*found.values()}) > cycle / 2):
        return {}
    if in_turn and not repeated:  # a year from September goes on to 13
        rising = [*found] if steps == {1} else [*reversed(found)]
        return {word: number for number, word in enumerate(rising, found[rising[0]])}
    return dict(sorted(found.items(), key=lambda pair: pair[1]))


def _month(name: str) -> int:
    """From 1, or 0 if it names none."""
    return next((number for number, start in enumerate(_MONTHS, 1) if re.match(start, name, re.I)), 0)
