"""Asks the page for packs of files that are downloaded only when needed.

Python cannot wait for a download. It raises `PackNeeded` instead; the worker installs the packs and sends the
same request again.
"""

import json
import sys
from functools import cache
from importlib import import_module
from pathlib import Path

from explorable import lesson

# Written by the build: [packs, the modules and data files that need them]. Anywhere but in the page, there is none.
INDEX = Path(__file__).parents[2] / "packs.json"
_installed: set[str] = set()


class PackNeeded(BaseException):
    """Holds a list of packs. Not an Exception, so that no library mistakes it for an optional import that failed."""


class _Gate:
    """Stops an import before it begins, unless all that it will import in turn is here."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> None:
        _require(name)


@cache
def _index() -> dict[str, list[str]]:
    groups = json.loads(INDEX.read_bytes()) if INDEX.exists() else []
    return {name: packs for packs, names in groups for name in names}


def _require(name: str) -> None:
    if missing := [pack for pack in _index().get(name, ()) if pack not in _installed]:
        raise PackNeeded(missing)


def import_what_came() -> None:
    """Import our own modules that came with the start, all of which the first figure needs, for the memory image."""
    library = INDEX.parent
    for path in sorted(library.glob("explorable/**/*.pyc")) if _index() else ():
        name = ".".join(path.relative_to(library).with_suffix("").parts).removesuffix(".__init__")
        if name not in sys.modules and not name.startswith(lesson.PACKAGE):
            import_module(name)


def watch_imports() -> None:
    if _index():
        sys.meta_path.insert(0, _Gate)


def installed(pack: str) -> None:
    _installed.add(pack)
    sys.path_importer_cache.clear()  # not importlib.invalidate_caches, which imports more than a start does


def data(name: str) -> bytes:
    """A file of the lesson's data folder. Each is a pack of its own."""
    _require(f"data/{name}")
    return (lesson.folder() / "data" / name).read_bytes()
