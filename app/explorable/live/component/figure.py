"""A figure as a Panel component, with each of its settings as a parameter."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Any, cast

import panel
import param
from panel.viewable import Viewer

from explorable import lesson
from explorable.figures.figure import Figure, figure_class
from explorable.figures.scene import Scene
from explorable.figures.settings import Choice, Number, Pass, Points, Setting, Switch
from explorable.live.component.layout import Layout
from explorable.runtime.messages import Reply
from explorable.runtime.session import Showing
from explorable.site.lesson import find_parts, find_styles

_AS_A_LINK = "view=notebook"  # no prose here asks for a guess, so a figure opens as it does for a link


class LiveFigure(Viewer):
    """Assigning to a setting redraws the figure, or raises ValueError and changes nothing."""

    def __init__(self, figure: Figure, settings: Mapping[str, Any]) -> None:
        super().__init__()
        self._showing, self._first = Showing(figure), settings
        self._layout = Layout(figure, self._take, self.reset, find_styles(lesson.folder()))
        self._copying = False
        self.reset()
        if names := list(figure.values()):
            self.param.watch(self._assigned, names)

    @property
    def scene(self) -> Scene:
        """Everything on show, as plain data."""
        return cast(Scene, self._showing.scene)

    @property
    def readouts(self) -> dict[str, float | str | None]:
        """The numbers and words under the plots, by key and unrounded."""
        return {readout.key: _parsed(readout.value) for readout in self.scene.readouts}

    def reset(self) -> None:
        """Go back to the settings that it was made with."""
        self._showing.apply("open", {"query": _AS_A_LINK})
        self._assign(self._first)

    def act(self, name: str, /, **arguments: Any) -> None:
        """Do one of the figure's actions, as its button would."""
        if name not in (actions := self._showing.figure.actions):
            raise ValueError(_unknown("action", name, actions))
        if (reply := self._take("act", name=name, arguments=arguments)).get("refused"):
            raise ValueError(reply["alert"])

    def __panel__(self) -> Any:
        return self._layout.root

    def _repr_mimebundle_(self, include: Any = None, exclude: Any = None) -> Any:
        if not panel.extension._loaded:
            panel.extension(inline=True)  # from the installed files, so that a notebook works offline
        return super()._repr_mimebundle_(include, exclude)

    def __setattr__(self, name: str, value: Any) -> None:
        if not (name.startswith("_") or hasattr(type(self), name)):
            raise AttributeError(_unknown("setting", name, self._showing.figure.values()))
        super().__setattr__(name, value)

    def _take(self, kind: str, **request: Any) -> Reply:
        """One of the reader's inputs. A refusal is shown under the controls."""
        idle = kind == "act" and request["name"] in self.scene.disabled
        reply = {} if idle else self._showing.apply(kind, request)
        self._show(reply.get("alert", ""))
        return reply

    def _assigned(self, *events: Any) -> None:
        if not self._copying:
            self._assign({event.name: event.new for event in events})

    def _assign(self, values: Mapping[str, Any]) -> None:
        """All of them, or none."""
        figure = self._showing.figure
        before = figure.values()
        names = {name: setting for key, setting in figure.settings().items() for name in (key, setting.name)}
        if unknown := [name for name in values if name not in names]:
            raise TypeError(_unknown("setting", unknown[0], before))
        given = {names[name]: value for name, value in values.items()}
        try:
            # The pass goes last, since how far it can go depends on the rest.
            for setting in sorted(figure.in_order(), key=lambda one: isinstance(one, Pass)):
                if setting in given:
                    self._set(setting, given[setting])
        except BaseException:
            figure.restore(before)
            self._showing.apply("redraw", {})
            raise
        finally:
            self._show("")

    def _set(self, setting: Setting[Any], value: Any) -> None:
        if value is None and isinstance(setting, Pass):
            value = setting.span.high
        text = str(value)
        if isinstance(setting, Points) and not isinstance(value, str) and isinstance(value, Iterable):
            text = ";".join(",".join(map(str, pair)) if isinstance(pair, Iterable) else "" for pair in value)
        if (reply := self._showing.apply("set", {"key": setting.key, "text": text})).get("refused"):
            raise ValueError(f"{setting.name}={value!r} cannot be used. {reply['alert']}")

    def _show(self, alert: str) -> None:
        figure = self._showing.figure
        self._layout.show(self.scene, alert)
        self._copying = True
        try:
            for setting in figure.settings().values():
                if isinstance(setting, Choice):
                    self.param[setting.name].objects = list(figure.span(setting).options or ())
            self.param.update(figure.values())
        finally:
            self._copying = False


def live(figure: Figure, settings: Mapping[str, Any]) -> LiveFigure:
    parameters = {setting.name: _parameter(setting) for setting in figure.settings().values()}
    if taken := sorted(parameters.keys() & set(dir(LiveFigure))):
        raise TypeError(f"A setting may not be called {taken[0]}, which is part of every Panel component.")
    kind: type[LiveFigure] = type(type(figure).__name__, (LiveFigure,), parameters)
    return kind(figure, settings)


def of_section(name: str) -> Figure:
    """A new figure, of the section with that id."""
    sections = (section for part in find_parts(lesson.folder()) for section in part.sections)
    modules = {section.id: section.module for section in sections if section.code.is_file()}
    if isinstance(name, str) and name in modules and (kind := figure_class(modules[name])):
        return kind()
    raise ValueError(_unknown("figure", name, [other for other in modules if figure_class(modules[other])]))


def _parameter(setting: Setting[Any]) -> Any:
    """Its range is not the parameter's to check, because that may depend on other settings."""
    options = {"default": setting.span.default, "label": setting.label}
    if isinstance(setting, Number):
        ends = setting.span.slider or (setting.span.low, setting.span.high)
        return param.Number(softbounds=ends, allow_None=isinstance(setting, Pass), **options)
    if isinstance(setting, Choice):
        return param.Selector(objects=list(setting.span.options or ()), check_on_set=False, **options)
    return (param.Boolean if isinstance(setting, Switch) else param.Parameter)(**options)


def _parsed(value: str) -> float | str | None:
    try:
        return float(value)
    except ValueError:
        return value or None


def _unknown(kind: str, name: object, known: Iterable[str]) -> str:
    known = list(known)
    guess = "".join(f" Did you mean {close!r}?" for close in get_close_matches(str(name), known, 1))
    return f"There is no {kind} called {name!r}.{guess} The {kind}s are: {', '.join(known) or 'none'}."
