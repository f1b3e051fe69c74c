"""A figure's words and tables in Panel, in the page's own styles."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any

import param
from panel.custom import JSComponent

_HERE = Path(__file__).parent
_OF_THE_PAGE = [_HERE.parents[1] / "web" / "styles" / f"{name}.css" for name in ("article", "figure", "controls")]


class Words(JSComponent):
    """A figure may write buttons and menus among its words. `take` is given their requests.

    `styles` are the lesson's own stylesheets.
    """

    markup = param.String()
    _esm = (_HERE / "words.mjs").read_text(encoding="utf-8")

    def __init__(self, take: Callable[..., object], styles: list[Path]) -> None:
        sheets = [*_OF_THE_PAGE, *styles, _HERE / "words.css"]
        rules = "".join(path.read_text(encoding="utf-8-sig") for path in sheets)
        super().__init__(stylesheets=[rules], sizing_mode="stretch_width", margin=0)
        self._take = take

    def _handle_msg(self, request: dict[str, Any]) -> None:
        if request["kind"] in ("set", "act"):
            self._take(**request)
