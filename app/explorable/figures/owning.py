"""Figures that can show the reader's own data, as `data=mine`, or their class's, as `data=class`."""

from __future__ import annotations

import re
from typing import Any
from urllib.parse import parse_qsl

from explorable.figures import class_data
from explorable.figures.figure import Figure
from explorable.figures.own_data import OwnData
from explorable.figures.scene import Control
from explorable.numbers import Refusal

MISSING = (
    "This link was made with someone’s own data, which it does not carry, and you have none here. "
    "This is the starting picture."
)
DIFFERENT = "This link was made with other data, which it does not carry. Showing your own data instead."


def _with_data(query: str, key: str) -> str:
    return re.sub(r"(^|&)data=[^&]*", rf"\1data={key}", query)


class Owning(Figure):
    """A link's numbers suit the data that it was made with, so they are not applied to any others.

    To a section, the class's table is just "mine": it reads `brought`, whoever brought it.
    """

    data: Any  # a `Choice`, which offers "mine" while there are such data
    lent: OwnData | None = None  # the class's table, while it is on show; `own` is only ever the reader's

    @property
    def brought(self) -> OwnData | None:
        """The table that "mine" stands for."""
        return self.lent or self.own

    @property
    def data_key(self) -> str:
        """What a link or a menu calls the data on show."""
        return "class" if self.lent and self.data == "mine" else str(self.data)

    def data_control(self) -> Control:
        """The state of the menu of data."""
        options = dict(self.span(self.settings()["data"]).options or {})
        if self.own is None:
            options.pop("mine", None)
        if class_data.lent:
            options["class"] = "Class data"
        return {"text": self.data_key, "options": [*options.items()]}

    def checksum(self, own: OwnData) -> str:
        """Of as much of the data as this figure reads."""
        return own.of_numbers

    def open(self, query: str) -> list[str]:
        given = dict(parse_qsl(query))
        self.lent = None
        if given.get("data") == "class":
            try:
                self.lent = class_data.table()
            except Refusal as refusal:
                return [f"{refusal} This is the starting picture.", *super().open("")]
            return super().open(_with_data(query, "mine"))
        if given.get("data") == "mine":
            if self.own is None:
                return [MISSING, *super().open("")]
            if given.get("of") not in (None, self.checksum(self.own)):
                return [DIFFERENT, *super().open("data=mine")]
        return super().open(query)

    def change(self, key: str, text: str) -> None:
        if key == "data":
            self.lent = class_data.table() if text == "class" else None
            text = "mine" if self.lent else text
        super().change(key, text)

    def link(self, **shown: Any) -> str:
        query = super().link(**shown)
        if self.data_key == "class":
            return _with_data(query, "class")
        return query + (f"&of={self.checksum(self.own)}" if self.own and self.data == "mine" else "")

    def receive(self, own: OwnData | None) -> None:
        super().receive(own)
        if self.data_key == "mine":
            self.open("data=mine" if own else "")

    def unlinked(self) -> list[str]:
        return ["your data"] * (self.data_key == "mine") + super().unlinked()

    def _controls(self, values: dict[str, Any]) -> dict[str, Control]:
        states = super()._controls(values)
        if "data" in states:
            states["data"] = self.data_control()
        return states
