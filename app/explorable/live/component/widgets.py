"""A setting's Panel widgets, kept in the state that the Scene gives its control."""

from __future__ import annotations

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from panel import Row, widgets
from panel.io.callbacks import PeriodicCallback

from explorable import numbers
from explorable.figures.scene import Control
from explorable.figures.settings import Choice, Number, Pass, Setting
from explorable.figures.theme import ROLES

Change = Callable[[str], None]  # given the reader's text for the setting
_RULES = Path(__file__).with_name("widgets.css").read_text(encoding="utf-8")
_BEAT = 120  # milliseconds between pictures, while playing


def made(kind: Any, label: str = "", **options: Any) -> Any:
    return kind(label=label, **{"margin": 0, "align": "center", "stylesheets": [_RULES]} | options)


class Field:
    """The widgets of one setting, in a row. Only the reader's changes to them are passed on."""

    def __init__(self, change: Change, *parts: Any, **styles: str) -> None:
        self.row = Row(*parts, margin=0, styles={"gap": "16px", "align-self": "center", **styles})
        self._change, self._showing = change, False

    def show(self, now: Control, disabled: bool) -> None:
        self._showing = True
        try:
            self._show(now)
            for widget in self.row:
                widget.disabled = disabled
        finally:
            self._showing = False

    def _show(self, now: Control) -> None:
        raise NotImplementedError

    def _listen(self, widget: Any, text: Callable[[Any], str] = str) -> None:
        widget.param.watch(lambda event: self._showing or self._change(text(event.new)), "value")


class Box(Field):
    def __init__(self, setting: Setting[Any], change: Change) -> None:
        self.box = made(widgets.Checkbox, setting.label)
        super().__init__(change, self.box)
        self._listen(self.box)

    def _show(self, now: Control) -> None:
        self.box.value = now["text"] == "on"


class Menu(Field):
    def __init__(self, setting: Setting[Any], change: Change) -> None:
        self.menu = made(widgets.Select, setting.label, width=None, width_policy="auto")
        super().__init__(change, self.menu)
        self._listen(self.menu)

    def _show(self, now: Control) -> None:
        self.menu.param.update(options={label: value for value, label in now["options"]}, value=now["text"])
        self.row.visible = len(now["options"]) > 1


class Slider(Field):
    """A slider, which holds logarithms if its setting asks for them, and a typed twin."""

    def __init__(self, setting: Number, change: Change) -> None:
        label = setting.label + (f" ({setting.unit})" if setting.unit else "")
        self.slider = made(widgets.FloatSlider, label, show_value=False, tooltips=False, sizing_mode="stretch_width")
        self.twin = made(widgets.TextInput, width=92)
        accent = "downhill" if isinstance(setting, Pass) else ROLES.get(setting.role, "ink")
        styles = {"flex": "1 1 270px", "max-width": "560px", "--accent": f"var(--{accent})"}
        super().__init__(change, self.slider, self.twin, **styles)
        self._setting = setting
        self._listen(self.slider, self._text_at)
        self._listen(self.twin)

    def _text_at(self, position: float) -> str:
        now, setting = self._now, self._setting
        if not now["min"] + now["step"] / 2 < position < now["max"] - now["step"] / 2:
            return numbers.typed(now["ends"][position > (now["min"] + now["max"]) / 2])
        value = 10**position if setting.log else round(position / now["step"]) * now["step"]
        return numbers.typed(round(value)) if setting.whole else numbers.typed(value, 3 if setting.log else 12)

    def _show(self, now: Control) -> None:
        self._now = now
        at, words, _ = now["mark"] or (0, "", 0)
        mark = {"--at": f"{at:.2%}", "--mark": json.dumps(words, ensure_ascii=False) if words else "none"}
        self.slider.param.update(start=now["min"], end=now["max"], step=now["step"], styles=mark)
        if self._text_at(self.slider.value) != now["text"] or not now["min"] <= self.slider.value <= now["max"]:
            self.slider.value = now["position"]  # and otherwise it is left under the reader's hand
        self.twin.value = now["text"]


class Scrubber(Slider):
    """Play moves the slider, slowly at first, because the early passes are the long ones."""

    def __init__(self, setting: Pass, change: Change) -> None:
        super().__init__(setting, change)
        self._pace = setting.pace
        self.play = made(widgets.Button, "Play", width=64, on_click=lambda _: self._toggle())
        self.row.insert(0, self.play)
        self.row.styles = self.row.styles | {"flex-basis": "346px"}
        self._clock = PeriodicCallback(callback=self._advance, period=_BEAT)
        self._expected = 0.0

    def _toggle(self) -> None:
        if self._clock.running:
            self._clock.stop()
        else:
            self._seek(0 if self.slider.value >= self.slider.end else self.slider.value)
            self._clock.start()
        self.play.label = "Pause" if self._clock.running else "Play"

    def _advance(self) -> None:
        moved_by_hand = self.slider.value != self._expected
        if not moved_by_hand:
            slowest, quickening, fastest = self._pace
            speed = min(max(slowest, self._expected * quickening), fastest)
            self._seek(min(self._expected + max(1, round(speed * _BEAT / 1000)), self.slider.end))
        if moved_by_hand or self._expected >= self.slider.end:
            self._toggle()

    def _seek(self, position: float) -> None:
        self.slider.value = self._expected = position


def field(setting: Setting[Any], change: Change) -> Field:
    if isinstance(setting, Number):
        return Scrubber(setting, change) if isinstance(setting, Pass) else Slider(setting, change)
    return (Menu if isinstance(setting, Choice) else Box)(setting, change)
