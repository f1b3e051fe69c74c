"""Fills computed results into prose: {{loss}}, {{loss:3}}, {{loss:2f}}, {{limit:down}}, {{rate:link}}."""

import re
from collections.abc import Mapping
from typing import Any

from explorable import numbers

# TeX has double braces too, but never around a bare word.
_PLACEHOLDER = re.compile(r"\{\{\s*([A-Za-z_][\w.-]*)(?::([^{}]*))?\s*\}\}")
_LIST_ITEM = re.compile(r" *\d+[.)]\s?")  # which a line that begins "{{passes}}. Then" must not be taken for


def fill(text: str, own: str, results: Mapping[str, Mapping[str, Any]]) -> str:
    """`results` is by section. A name is one of section `own`'s, or another's as {{other.passes}}."""

    def value(match: re.Match[str]) -> str:
        section, _, name = match[1].rpartition(".")
        if section and section not in results:
            raise ValueError(f"{match[0]} quotes the section {section}, which is not in the lesson.")
        known = results.get(section or own, {})
        if name not in known:
            listed = ", ".join(known) or "none"
            raise ValueError(f"{match[0]} is not a result. Those of {section or own} are: {listed}.")
        written = _written(known[name], match[2] or "")
        line = text[text.rfind("\n", 0, match.start()) + 1 : match.start()] + written + text[match.end() :][:2]
        return written + "\\" if written.isdigit() and _LIST_ITEM.fullmatch(line) else written

    return _PLACEHOLDER.sub(value, text)


def _written(value: float | str, style: str) -> str:
    if isinstance(value, str):
        return value
    if style == "link":
        return numbers.typed(value)
    if isinstance(value, int) and not style:
        return numbers.counted(value).replace("-", "−")
    if places := re.fullmatch(r"(\d+)f", style):
        return f"{value:z{',' if abs(value) >= 1e4 else ''}.{places[1]}f}".replace("-", "−")
    if figures := re.fullmatch(r"([1-9]\d*)?(down)?", style):
        return numbers.written(value, int(figures[1] or 4), down=bool(figures[2]))
    raise ValueError(f"“:{style}” is not a number style. Use :3, :2f, :down, :3down or :link.")
