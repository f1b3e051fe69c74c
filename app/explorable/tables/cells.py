"""Read one cell as a number, however it is dressed."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from .dates import clock, days, periods

_MISSING = re.compile(r"|n[/.]?[ad]\.?|-?nan|null|none|nil|missing|<na>|[-–—−.…?*]+|-?inf|\\n|#n/?[adv]|#\S+[!?]", re.I)
# Not NFKC, which would turn 10² into 102.
_PLAIN = str.maketrans("−–—‐‑‒－\xa0\u2007\u2009\u202f'’．，＋٫", "-------      .,+.", "\u200e\u200f")
_CURRENCY = r"[A-Z]{0,2}\$|[¢£¥￥\u20a0-\u20c0]|USD|EUR|GBP|CHF|JPY|INR|CAD|AUD|kr\.?|zł|Kč|Rs\.?"
_DRESSED = re.compile(
    rf"(?P<before>[-+(]?) ?(?P<currency>{_CURRENCY})? *(?P<inside>[-+(]?)"
    r"(?P<digits>[.,]?\d(?:[\d., ]*\d)?\.?)(?P<exponent>[eE][-+]?\d+)?(?: ?(?:±|\+/?-) ?[\d.,]+)?"
    rf" ?(?P<unit>{_CURRENCY}|[%‰]|(?:[°℃℉]|[^\W\d_²³])(?:[^\W\d_]|[°/·.]|\^?[23](?!\d)){{0,12}})?(?P<after>[-)]?)"
)
_SIGNS = {"": "", "+": "", "-": "-", "()": "-"}


class Style(NamedTuple):
    """A way to write numbers."""

    mark: str
    thousands: str
    digits: re.Pattern[str]

    def value(self, text: str) -> float:
        return float(text.replace(" ", "").replace(self.thousands, "").replace(self.mark, "."))


# Groups of two before the last are the Indian way: 12,34,567.
_POINT = re.compile(r"(?:\d*|(?!0)\d{1,3}(?:(?:,\d{3})+|(?:,\d\d)+,\d{3}|(?: \d{3})+))(?:\.\d*)?")
_COMMA = re.compile(r"(?:\d*|(?!0)\d{1,3}(?:(?:\.\d{3})+|(?: \d{3})+))(?:,\d+)?")
STYLES = {"point": Style(".", ",", _POINT), "comma": Style(",", ".", _COMMA)}


@lru_cache(maxsize=4096)
def readings(cell: str) -> tuple[dict[str, float], str]:
    """A cell's value with a decimal "point" and with a decimal "comma", wherever that makes sense; and its unit."""
    cell = cell.strip().translate(_PLAIN) if len(cell) < 200 else ""
    if time := clock(cell):
        return {"point": time[0], "comma": time[0]}, time[1]
    if not (match := _DRESSED.fullmatch(cell)):
        return {}, ""
    before, currency, inside, digits, exponent, unit, after = match.groups("")
    sign, values = _SIGNS.get(before + inside + after), {}
    for name, style in STYLES.items():
        # Nobody groups thousands in 1,234E+05.
        if sign is not None and style.digits.fullmatch(digits) and not (exponent and style.thousands in digits):
            values[name] = style.value(sign + digits + exponent)
    return values, f"{currency} {re.sub(r'(?<=[a-z]{2})s$', '', unit)}".strip() if values else ""


def dressed_like(example: str, style: str) -> Callable[[str], re.Match[str] | None]:
    """A quick test for numbers that have the example's sign or unit, and no other dress. Its group is the digits."""
    dress = _DRESSED.fullmatch(example.strip().translate(_PLAIN))
    currency, unit = (re.escape((dress and dress[part]) or "") for part in ("currency", "unit"))
    pattern = rf" *{currency}(-?(?=\d){STYLES[style].digits.pattern})[ \xa0]?{unit} *"
    return (lambda _: None) if clock(example.strip()) else re.compile(pattern).fullmatch


def unmistakable(number: str) -> str:
    """A number that a program wrote, with a fourth decimal if 1.234 could be taken for thousands."""
    return number + "0" if number[-4:-3] == "." and number[-3:].isdigit() else number


def is_word_unit(unit: str) -> bool:
    """People leave out a sign for money or per cent now and then, and mean the same. Not so with other units."""
    return bool(unit) and not re.fullmatch(f"{_CURRENCY}|%", unit)


@lru_cache(maxsize=4096)
def is_value(cell: str) -> bool:
    return bool(readings(cell)[0] or days(cell))


def is_number(cell: str) -> bool:
    """A value that is no date, and has no unit but a sign."""
    return bool(readings(cell)[0]) and not is_word_unit(readings(cell)[1])


def is_missing(cell: str) -> bool:
    """Whether a cell is one of the usual ways to say that there is no value, or a spreadsheet's error."""
    return bool(_MISSING.fullmatch(cell.strip()))


def count_values(cells: list[str]) -> int:
    return sum(map(is_value, cells))


def coded(cells: list[str]) -> dict[str, int]:
    """A number for each word of a column, in order: 0 and 1 if it has just two, or those of months or quarters."""
    said = [cell.strip().lower() for cell in cells]
    words = [word for word in dict.fromkeys(said) if not is_missing(word)]
    if len(words) == 2 < len(cells) - 1 and not count_values(words):
        return {word: code for code, word in enumerate(sorted(words))}
    return periods(words, repeated=len(words) < sum(map({*words}.__contains__, said))) if len(words) < 30 else {}


def mostly(cells: list[str], test: Callable[[str], object] = is_value) -> bool:
    """Whether at least half of the cells that are not missing pass a test."""
    present = [cell for cell in cells if not is_missing(cell)]
    return bool(present) and 2 * sum(bool(test(cell)) for cell in present) >= len(present)
