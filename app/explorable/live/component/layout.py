"""A figure's Panel layout: its words, plots, widgets and buttons, brought up to date from each Scene."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import panel as pn

from explorable.figures import description, layout
from explorable.figures.figure import Figure
from explorable.figures.scene import Scene
from explorable.figures.theme import COLOURS
from explorable.live.component.picture import FONT, Picture
from explorable.live.component.widgets import field, made
from explorable.live.component.words import Words
from explorable.markup import tag

_WIDE = {"sizing_mode": "stretch_width", "margin": 0}
_TITLE = {"padding-left": "66px", "color": "var(--muted)", "font": "600 14px/1.2 var(--sans)"}


class Layout:
    """`take` is given each of the reader's inputs, as a request of runtime/requests.py."""

    def __init__(
        self, figure: Figure, take: Callable[..., object], reset: Callable[[], None], styles: list[Path]
    ) -> None:
        self._figure, self._take = figure, take
        self._colours = {token: pair[pn.config.theme == "dark"] for token, pair in COLOURS.items()}
        self._plots: dict[str, Any] = {}
        self._fields = {
            key: field(setting, partial(self._set, key))
            for key, setting in figure.settings().items()
            if setting.control
        }
        presets = [_button(label, partial(take, "preset", query=query)) for label, query in figure.presets.items()]
        self._actions = {
            name: _button(label, partial(take, "act", name=name, arguments={}))
            for name, label in figure.actions.items()
            if label
        }
        self._table = made(pn.widgets.Toggle, "Data table")
        self._table.param.watch(lambda _: take("redraw"), "value")
        buttons = pn.FlexBox(
            *presets, *self._actions.values(), _button("Reset", reset), self._table, gap="8px", **_WIDE
        )
        rows = (one.row for one in self._fields.values())
        shade = {"background": "var(--panel)", "padding": "10px 14px", "gap": "8px"}
        controls = pn.Column(pn.FlexBox(*rows, gap="6px 32px", **_WIDE), buttons, styles=shade, **_WIDE)
        self._above, self._grid, self._below = Words(take, styles), pn.Column(**_WIDE), Words(take, styles)
        tokens = {f"--{token}": colour for token, colour in self._colours.items()}
        paper = {**tokens, "--sans": FONT, "background": "var(--paper)", "padding": "12px", "row-gap": "8px"}
        self.root = pn.Column(self._above, self._grid, controls, self._below, styles=paper, **_WIDE)

    def show(self, scene: Scene, alert: str) -> None:
        with pn.io.hold():
            self._show_plots(scene)
            for key, one in self._fields.items():
                if key in scene.controls:
                    one.show(scene.controls[key], key in scene.disabled)
            for name, button in self._actions.items():
                button.disabled = name in scene.disabled
            slots = {slot: tag("div", words, data_slot=slot) for slot, words in scene.words.items()}
            tables = map(description.data_table, scene.frames.values()) if self._table.value else ()
            self._above.markup = tag("p", self._figure.title, class_="figure-title") + slots["lead"]
            self._below.markup = tag(
                "div",
                tag("p", alert, role="alert"),
                tag("dl", layout.readouts(scene), data_slot="readouts"),
                slots["note"],
                slots["detail"],
                tag("div", *tables, class_="figure-data"),
            )

    def _show_plots(self, scene: Scene) -> None:
        for name, frame in scene.frames.items():
            if name not in self._plots:
                picture = Picture(frame, self._colours, partial(self._take, "drag", plot=name))
                self._plots[name] = pn.Column(pn.pane.HTML(styles=_TITLE, **_WIDE), picture, **_WIDE)
            title, picture = self._plots[name]
            title.object, picture.object = tag("span", frame.title), frame
        if (plots := [self._plots[name] for name in scene.frames]) != self._grid.objects:
            across = layout.declarations(self._figure, scene)["data_across"]
            columns = f"repeat(auto-fill, minmax(max(min(100%, 290px), 100% / {across} - 12px), 1fr))"
            grid = {"display": "grid", "grid-template-columns": columns, "gap": "8px 12px", "align-items": "end"}
            self._grid.param.update(objects=plots, styles=grid)
            self.root.max_width = {1: 640, 2: 960}.get(across, 1200)  # type: ignore[call-overload]

    def _set(self, key: str, text: str) -> None:
        self._take("set", key=key, text=text)


def _button(label: str, press: Callable[[], object]) -> Any:
    return made(pn.widgets.Button, label, on_click=lambda _: press())
