"""What Python answers. What the page may ask is the functions of requests.py, with their arguments.

web/python/messages.d.ts is generated from the two, by `python3 build.py check --fix`.
"""

from typing import Any, TypedDict

from explorable.figures.own_data import Record
from explorable.figures.scene import Control


class PlotView(TypedDict):
    title: str
    equal: bool
    handles: list[tuple[str, float, float]]


class View(TypedDict):
    """All of a Scene that is not painted."""

    slots: dict[str, str]
    controls: dict[str, Control]
    disabled: list[str]
    plots: dict[str, PlotView]  # those that are open
    link: str
    unlinked: list[str]
    unfinished: bool


class Paint(TypedDict, total=False):
    document: str
    patch: str
    arrays: list[tuple[str, int]]  # the name and size of each, in the bytes that come with the reply


class Description(TypedDict):
    summaries: dict[str, str]
    stills: dict[str, str]
    tables: str


class Save(TypedDict):
    """The reader's data have been replaced."""

    record: Record
    text: str | None  # the content, unless it is a file's, which the page has already


class Reply(TypedDict, total=False):
    result: Any
    view: View
    paint: Paint
    save: Save
    alert: str
    # After any of these three, the settings and the reader's data are as they were.
    refused: bool
    needs: list[str]  # packs, after which the request is to be repeated
    failure: str
    traceback: str
