"""Empties the modules of BokehJS that only serve models which the page's Python cannot make."""

import json
import re
from collections.abc import Collection

# The bundle is a loader, a list of modules, and a table from their names to their places in that list.
_BUNDLE = re.compile(r"(.*\}\)\n\(\[\n)(.*)(\n\], 0, )(.*)", re.DOTALL)
_CATALOGUES = re.compile(r"models/main|models/(\w+/)*index")  # these import models only to register them


def pruned(bundle: str, models: Collection[str]) -> str:
    if not (parts := _BUNDLE.fullmatch(bundle)):
        raise ValueError("BokehJS is no longer bundled as live/pruning.py expects")
    modules = re.split(r",\n(?=function _\()", parts[2])
    places, _ = json.JSONDecoder().raw_decode(parts[4])
    catalogues = {place for name, place in places.items() if _CATALOGUES.fullmatch(name)}
    defining = re.compile(rf"\bclass ({'|'.join(models)}) extends ")

    needed = [0, *(place for place, module in enumerate(modules) if defining.search(module))]
    others = set(range(len(modules))) - {places["models/main"]}
    for place in needed:  # which grows as it goes
        needed += _required(modules[place]) & others - set(needed)
    kept = {*needed, *catalogues}
    bodies = (module if place in kept else "function(){}" for place, module in enumerate(modules))
    return parts[1] + ",\n".join(bodies) + parts[3] + parts[4]


def _required(module: str) -> set[int]:
    """A module's first argument is its `require`. An inner function may reuse that name, so this can find too many."""
    require = re.escape(module.removeprefix("function _(").partition(",")[0])
    return {int(place) for place in re.findall(rf"(?<![\w.$]){require}\((\d+)\)", module)}
