"""The half of the lab that decides what is fitted: which table, which of its rows and columns, and read how."""

from __future__ import annotations

import re
from dataclasses import asdict, replace
from typing import Any
from urllib.parse import parse_qsl, quote_plus, urlencode

from explorable.figures.own_data import OwnData
from explorable.figures.owning import Owning
from explorable.figures.state import LONGEST_LINK
from explorable.kit import Choice, Count, Figure, Plot, Refusal, Setting, Span, action, counted

from . import lab_editing as editing
from . import lab_sources as sources
from .lab_fitting import MODELS, RULES, Fitting
from .lab_reading import (
    CHOICE,
    VERSION_1,
    fitting_of,
    items,
    lines_of,
    opened,
    overruled,
    rows_of,
    saved_choice,
    source_of,
)
from .lab_sources import ANSCOMBE, Source

WALK = ("inputs", "rate", "passes", "tolerance", "pass")
ROOM_IN_LINK = 6000  # characters


class Listed(Setting[str]):
    """Items of a given pattern with commas between them, which only links and the lab's own buttons set."""

    def __init__(self, label: str, item: str) -> None:
        super().__init__(Span(""), label, control=False, resets=WALK)
        self.pattern = f"({item}(,{item})*)?"

    def read(self, text: str, span: Span) -> str:
        if not re.fullmatch(self.pattern, text):
            raise Refusal(f"“{text[:40]}” is not a list of {self.label.lower()}.")
        return text


class Choosing(Owning, Figure):
    data = Choice("anscombe-1", {}, "Data", control=False, resets=("*",))
    table = Listed("Numbers", "[^,]*")
    how = Listed("Ways to read a file", r"(sheet|layout|encoding|separator)-\w{1,12}")
    y = Choice("1", {}, "Target, y", control=False, resets=WALK)
    x = Choice("0", {}, "Feature, x", control=False, resets=WALK)
    also = Listed("Columns", r"\d{1,3}")
    marks = Listed("Ways to read columns", r"\d{1,3}[pcdmks]")
    rows = Listed("Lines", r"\d{1,7}[io]")
    model = Choice("", MODELS, "Model", control=False, resets=WALK)
    rule = Choice("plain", {key: label for key, (label, _) in RULES.items()}, "Optimiser", resets=WALK[1:])
    line = Count(None, 1, 2**20, "Show line", control=False)  # in the preview

    @property
    def source(self) -> Source:
        if self.brought and self.data == "mine":
            return source_of(self.brought, self.how)
        return sources.from_link(self.table) if self.data == "linked" else sources.anscombe(self.data)

    @property
    def choice(self) -> dict[str, str]:
        return {key: getattr(self, key) for key in CHOICE}

    @property
    def fitting(self) -> Fitting:
        return fitting_of(self.source.table, self.choice)

    @property
    def draggable(self) -> bool:
        return editing.can_drag(self.source, self.fitting)

    def span(self, setting: Setting[Any]) -> Span:
        if setting.key == "data":
            options = {"mine": "My data"} if self.brought else {}
            options |= {"linked": "In this link"} if self.table else {}
            options |= {key: f"Anscombe {numeral}" for key, (numeral, *_) in ANSCOMBE.items()}
            return Span("linked" if self.table else next(iter(options)), options=options)
        if setting.key == "table":
            return Span(self.table if self.data == "linked" else None)
        if setting.key == "how":
            return Span(saved_choice(self.brought)["how"] if self.brought and self.data == "mine" else "")
        if setting.key == "model":
            saved = self.source.choice["model"] if self.y == self.source.choice["y"] else ""
            return Span(saved or fitting_of(self.source.table, self.choice | {"model": ""}).model, options=MODELS)
        if setting.key in CHOICE:
            names = {str(place): name for place, name in enumerate(self.source.table.names)}
            return Span(self.source.choice[setting.key], options=names)
        if setting.key in WALK[:-1]:
            return replace(setting.span, default=asdict(self.fitting.plan(self.rule))[setting.key])
        return setting.span

    # Links.

    def open(self, query: str) -> list[str]:
        given = dict(parse_qsl(query, keep_blank_values=True)) if len(query) <= LONGEST_LINK else {}
        self.table = given.get("table", "")
        if given.get("data") == "linked" and not self.table:
            raise Refusal("Its table is missing.")
        # The settings in a link that names no model were found for a line.
        if "model" not in given and ("marks" in given or (self.table and given.keys() & {*WALK})):
            query = urlencode((VERSION_1 if given.get("data") == "mine" else {"model": "line"}) | given)
        if self.own and given.get("data", "linked" if self.table else "mine") == "mine":
            try:
                source_of(self.own, saved_choice(self.own)["how"])
            except Refusal as refusal:
                return [f"Your saved table cannot be read. {refusal}", *super().open("data=anscombe-1")]
        return super().open(query)

    def checksum(self, own: OwnData) -> str:
        return own.of_content

    @action()
    def put_in_link(self) -> None:
        fitting = self.fitting
        cells = len(fitting.selection.y) * len(fitting.names)
        table = sources.for_link(fitting.names, fitting.rows) if 2 * cells <= ROOM_IN_LINK else ""
        if not table or len(quote_plus(table, safe=",;")) > ROOM_IN_LINK:
            raise Refusal(
                f"These {counted(cells, 'number')} do not fit in a link, which has room for "
                f"{counted(ROOM_IN_LINK, 'character')} of data. Send the file instead."
            )
        self.data, self.table, self.lent = "linked", table, None
        self.restore(self.source.choice | {"model": fitting.model, "line": None})

    # The reader's own table.

    @action()
    def read(self, file: str, attached: bytes = b"") -> None:
        """A file, or with no name the text that was typed or pasted."""
        try:
            self._keep(editing.edited(self.own, file, attached))
        except Refusal as refusal:
            raise Refusal(f"{refusal} The data shown have not changed.") from None
        self.line = None  # type: ignore[assignment]
        self.arrive()

    @action()
    def copy(self) -> None:
        """Make the data on show the reader's own."""
        self._keep(editing.copied(self.fitting))

    def move_point(self, k: int, plot: Plot, x: float, y: float) -> None:
        source = replace(self.source, choice=self.choice)
        self._keep(editing.with_point_moved(source, self.fitting, k, (x, y), (plot.x.grain, plot.y.grain)))

    def _keep(self, source: Source) -> None:
        """Make this the reader's table, and show it."""
        chosen = fitting_of(source.table, source.choice).selection
        names, x, y = (chosen.features[0], chosen.target), chosen.x[:, 0].copy(), chosen.y.copy()
        self.own, self.lent = OwnData(source.name, source.content, source.choice, names, x, y), None
        self.restore({"data": "mine", "table": None, **source.choice})

    def _settle_on(self, source: Source) -> None:
        """Another way to read the table on show, which is saved only if the table is the reader's."""
        self.restore(source.choice)
        if self.data_key == "mine":
            self._keep(source)
        self.arrive()

    # Its rows and columns.

    def change(self, key: str, text: str) -> None:
        if key == "inputs":
            self.runs.clear()  # The last walk holds a copy of the rows, and the next is about to need its own.
        if key not in CHOICE:
            return super().change(key, text)
        setting = self.settings()[key]
        changes = {key: setting.read(text, self.span(setting))}
        if key == "how":
            return self._read_again(text)
        if (key, text) in (("x", self.y), ("y", self.x)):
            changes = {"x": self.y, "y": self.x}
        return self._choose(**changes, **({"model": ""} if "y" in changes else {}))

    def _read_again(self, how: str) -> None:
        """Another encoding changes only the letters. Anything else gives another table."""
        source, changed = self.source, overruled(how).items() ^ overruled(self.how).items()
        if self.data == "mine":
            same = all(key == "encoding" for key, _ in changed)
            self._settle_on(opened(source.name, source.content, how, [self.choice] if same else []))

    @action()
    def toggle(self, place: int) -> None:
        self._choose(also=",".join(sorted({*items(self.also)} ^ {str(place)}, key=int)))

    @action()
    def use_all(self, wanted: bool) -> None:
        table = self.source.table
        places = [str(table.names.index(name)) for name in table.numeric if wanted and table.varies(name)]
        self._choose(also=",".join(places))

    @action()
    def pick_mark(self, place: int, style: str) -> None:
        rivals = "ks" if style[0] in "ks" else "pcdm"
        others = [mark for mark in items(self.marks) if not re.fullmatch(f"{place}[{rivals}]", mark)]
        self._choose(marks=",".join([*others, f"{place}{style[0]}"]))

    @action()
    def use_line(self, line: int, wanted: bool) -> None:
        lines = lines_of(self.rows)
        if lines.pop(line, wanted) == wanted:  # Otherwise this only takes back an earlier choice.
            lines[line] = wanted
        self._choose(rows=rows_of(lines))

    def _choose(self, **changes: str) -> None:
        self.runs.clear()
        choice = self.choice | changes
        choice["also"] = ",".join(p for p in items(choice["also"]) if p not in (choice["x"], choice["y"]))
        choice["model"] = fitting_of(self.source.table, choice).model
        self._settle_on(replace(self.source, choice=choice))

    @action("Find settings that arrive")
    def arrive(self) -> None:
        """The end of such a walk is the answer, so while that is hidden the walk waits at its start."""
        self.restore(asdict(self.fitting.plan(self.rule)) | {"pass_": 0 if self.answer_hidden else None})
