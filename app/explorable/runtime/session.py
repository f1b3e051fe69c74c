"""Answers the page's requests, one at a time."""

from __future__ import annotations

import json
import traceback
from collections.abc import Callable
from typing import Any, Protocol

from explorable.figures import layout, own_data
from explorable.figures.figure import Figure, figure_class
from explorable.figures.scene import Scene
from explorable.numbers import Refusal
from explorable.runtime import packs, requests
from explorable.runtime.messages import Paint, Reply, View


class Renderer(Protocol):
    def paint(self, scene: Scene) -> tuple[Paint, bytes]: ...


class Showing:
    """A figure and its latest scene."""

    def __init__(self, figure: Figure) -> None:
        self.figure = figure
        self.scene: Scene | None = None

    def answer(self, kind: str, request: dict[str, Any]) -> Reply:
        if kind in requests.QUERIES:
            return {"result": requests.QUERIES[kind](self.figure, self.scene, **request)}
        if kind == "act" and self.scene and request["name"] in self.scene.disabled:
            kind, request = "redraw", {}
        if self.figure.own is not own_data.current:
            self.figure.receive(own_data.current)
            self.scene = self.figure.updated()  # the input may need its handles
        reply = self.apply(kind, request)
        if (own := self.figure.own) and own is not own_data.current:
            own_data.current = own
            text = None if own.name or "attached" in request.get("arguments", ()) else own.content.decode()
            reply["save"] = {"record": own.record(), "text": text}
        reply["view"] = self.view()
        return reply

    def view(self) -> View:
        if (scene := self.scene) is None:
            raise LookupError("nothing has been drawn")
        return {
            "slots": {"readouts": layout.readouts(scene), **{str(slot): html for slot, html in scene.words.items()}},
            "controls": {**scene.controls},
            "disabled": [*scene.disabled],
            "plots": {
                name: {"title": frame.title, "equal": self.figure.plots[name].equal, "handles": [*frame.handles]}
                for name, frame in scene.frames.items()
            },
            "link": scene.link,
            "unlinked": [*scene.unlinked],
            "unfinished": scene.unfinished,
        }

    def apply(self, kind: str, request: dict[str, Any]) -> Reply:
        """An input either takes effect and is drawn, or leaves the figure as it was."""
        figure = self.figure
        before = vars(figure).copy()
        try:
            reply = requests.INPUTS[kind](figure, **request) or {}
            self.scene = figure.updated()
        except BaseException as error:
            figure.__dict__ = before
            if not isinstance(error, Refusal):
                raise
            reply = {"alert": str(error), "refused": True}
            if kind == "open":  # each value was acceptable, but not all of them together
                figure.open("")
                reply = {"alert": f"The link cannot be used. {error} This is the starting picture."}
            self.scene = figure.updated()
        return reply


class Session:
    def __init__(self, renderer: Callable[[], Renderer] | None = None) -> None:
        self.showing: dict[str, Showing] = {}
        self._new_renderer = renderer
        self._renderers: dict[str, Renderer] = {}

    def handle(self, message: str, attached: Any = None) -> tuple[str, bytes]:
        """The reply as JSON, and the arrays of its patch end to end. `attached` is a file's bytes, if any."""
        request = json.loads(message)
        if attached:
            request["arguments"]["attached"] = attached.to_bytes()
        reply: Reply
        arrays = b""
        try:
            reply, arrays = self._answer(request.pop("module"), request.pop("kind"), request)
        except packs.PackNeeded as needed:
            reply = {"needs": needed.args[0]}
        except Refusal as refusal:
            reply = {"alert": str(refusal), "refused": True}
        except Exception as error:
            reply = {"failure": f"{type(error).__name__}: {error}", "traceback": traceback.format_exc()}
        return json.dumps(reply), arrays

    def _answer(self, module: str, kind: str, request: dict[str, Any]) -> tuple[Reply, bytes]:
        if kind == "call":
            return {"result": requests.call(module, **request)}, b""
        if module not in self.showing:
            if (kind_of_figure := figure_class(module)) is None:
                raise LookupError(f"{module} has no figure")
            self.showing[module] = Showing(kind_of_figure())
            self.showing[module].figure.own = own_data.current
            if self._new_renderer:  # someone is watching, and every figure shares this Python
                self.showing[module].figure.patience = 0.012
        showing, arrays = self.showing[module], b""
        if showing.scene is None and kind != "open":
            showing.answer("open", {"query": ""})
        reply = showing.answer(kind, request)
        if "view" in reply and showing.scene and self._new_renderer:
            if module not in self._renderers:
                self._renderers[module] = self._new_renderer()
            reply["paint"], arrays = self._renderers[module].paint(showing.scene)
        return reply, arrays
