"""Runs a section's Python at build time: its results, its figure's starting picture and its links."""

import json
from importlib import import_module
from typing import Any


def prerender(name: str, module: str) -> dict[str, Any]:
    from explorable.asking.questions import questions_of
    from explorable.figures import layout
    from explorable.figures.figure import figure_class

    results: dict[str, Any] = getattr(import_module(module), "results", dict)()
    if not isinstance(results, dict):
        raise TypeError("`results` must return a dict, of names and values")
    section: dict[str, Any] = {"results": {key: _plain(key, value) for key, value in results.items()}}
    section["questions"] = {key: question.for_the_page() for key, question in questions_of(module).items()}
    if kind := figure_class(module):
        figure = kind()
        figure.open("")
        scene = figure.updated()
        body, declared = layout.body(name, figure, scene), layout.declarations(figure, scene)
        section["figure"] = {"title": figure.title, "body": body, "declared": declared}
        section["figure"] |= {"minutes": figure.minutes, "practice": figure.practice}
    return section


def link_fault(module: str, query: str) -> str:
    """What is wrong with a link in the prose, if anything. The page forgives unknown keys; the build does not."""
    from explorable.runtime.session import Session

    session = Session()
    reply = json.loads(session.handle(json.dumps({"module": module, "kind": "open", "query": query}))[0])
    if fault := reply.get("traceback") or reply.get("alert"):
        return str(fault)
    unknown = {pair.partition("=")[0] for pair in query.split("&") if pair} - {"view", "hide"}
    return "".join(f"No setting {key}. " for key in unknown - set(session.showing[module].figure.settings()))


def ask(module: str, kind: str, arguments: dict[str, Any]) -> Any:
    """One request, as the page would send it."""
    from explorable.runtime.starting import handle

    return json.loads(handle(json.dumps({"module": module, "kind": kind, **arguments}))[0])


def _plain(key: str, value: Any) -> Any:
    value = value.item() if getattr(value, "size", 0) == 1 else value
    if not isinstance(value, int | float | str):
        raise TypeError(f"the result {key!r} must be a number or text, not {value!r}")
    return value
