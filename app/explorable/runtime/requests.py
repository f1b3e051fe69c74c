"""What the page can ask. An input is followed by a redraw; a query only answers."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from typing import Any, TypeVar

from explorable.figures import description, svg
from explorable.figures.figure import Figure
from explorable.figures.scene import Scene
from explorable.figures.settings import Rate
from explorable.runtime.messages import Description, Reply

Request = TypeVar("Request", bound=Callable[..., Any])
INPUTS: dict[str, Callable[..., Reply | None]] = {}
QUERIES: dict[str, Callable[..., Any]] = {}

_NUDGE = 0.02  # of the frame, for one press of an arrow key


def _input(function: Request) -> Request:
    INPUTS[function.__name__.rstrip("_")] = function
    return function


def _query(function: Request) -> Request:
    QUERIES[function.__name__] = function
    return function


def call(module: str, name: str, arguments: dict[str, Any]) -> Any:
    """The one request that is for no figure. Its module is imported only when it is first wanted."""
    return getattr(import_module(module), name)(**arguments)


@_input
def open_(figure: Figure, query: str) -> Reply:
    return {"alert": " ".join(figure.open(query))}


@_input
def preset(figure: Figure, query: str) -> Reply:
    return {"alert": " ".join(figure.preset(query))}


@_input
def set_(figure: Figure, key: str, text: str, held: bool = False) -> None:
    """A rate changes how long a walk is and where it goes, so the axes wait until its slider is let go."""
    figure.change(key, text)
    for plot in figure.plots.values():
        plot.held = held and plot.open and isinstance(figure.settings()[key], Rate)


@_input
def act(figure: Figure, name: str, arguments: dict[str, Any]) -> Reply:
    if name not in figure.actions:
        raise LookupError(f"{name} is not an action")
    return {"result": getattr(figure, name)(**arguments)}


@_input
def drag(figure: Figure, plot: str, handle: int, u: float, v: float, held: bool) -> None:
    target = figure.plots[plot]
    target.held = held
    if handle < len(target.moves):  # an earlier input may have taken the handle away
        target.moves[handle](u, v)


@_input
def nudge(figure: Figure, plot: str, handle: int, across: float, up: float) -> None:
    for grip in figure.plots[plot].finish().handles[handle : handle + 1]:
        drag(figure, plot, handle, grip.u + across * _NUDGE, grip.v + up * _NUDGE, held=False)


@_input
def step(figure: Figure, by: int) -> Reply:
    return {"result": figure.step(by)}


@_input
def hide(figure: Figure, names: list[str]) -> None:
    figure.hidden = frozenset(names)


@_input
def pin(figure: Figure, pinned: bool) -> None:
    for plot in figure.plots.values():
        plot.ghosts = plot.walks if pinned else []


@_input
def redraw(figure: Figure) -> None:
    """For when the reader's data have changed."""


@_input
def resume(figure: Figure) -> None:
    """For when the last scene was unfinished."""


@_query
def describe(figure: Figure, scene: Scene, tables: bool) -> Description:
    return {
        "summaries": {name: description.summary(frame) for name, frame in scene.frames.items()},
        "stills": {name: svg.in_page(frame) for name, frame in scene.frames.items()},
        "tables": "".join(map(description.data_table, scene.frames.values())) if tables else "",
    }


@_query
def link(figure: Figure, scene: Scene) -> str:
    return scene.link


@_query
def picture(figure: Figure, scene: Scene, plot: str) -> str:
    return svg.sheet([scene.frames[plot]])


@_query
def film(figure: Figure, scene: Scene) -> tuple[str, float]:
    """The link to film, and its last pass."""
    return scene.link, scene.controls["pass"]["max"]


@_query
def film_frame(figure: Figure, scene: Scene, query: str, at_pass: int) -> str:
    """Every plot and readout at one pass of a link. A copy draws it, so the reader may carry on meanwhile."""
    double = type(figure)()
    double.own, double.hidden = figure.own, figure.hidden
    double.open(query)
    double.change("pass", str(at_pass))
    still, settings = double.updated(), double.settings()
    words = [f"{settings[key].label}  {control['text']}" for key, control in still.controls.items()]
    return svg.sheet([*still.frames.values()], words + [f"{one.label}  {one.text}" for one in still.readouts])


@_query
def downloads(figure: Figure, scene: Scene) -> list[tuple[str, dict[str, str]]]:
    return [(title, {suffix: name for suffix, (name, _) in files.items()}) for title, files in figure.downloads()]


@_query
def download(figure: Figure, scene: Scene, index: int, suffix: str) -> str:
    return figure.downloads()[index].files[suffix][1]()
