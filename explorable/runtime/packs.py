"""Asks the page for a pack of files that is downloaded only when needed.

Python cannot wait for a download. It raises `PackNeeded` instead; the worker installs the pack and sends the
same request again.
"""

import importlib
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
_WORKBOOKS = ("openpyxl", "et_xmlfile")
_NEVER_SHIPPED = ("tqdm",)  # Panel tries this for the first figure, and does without
_installed: set[str] = set()


class PackNeeded(BaseException):
    """Not an Exception, so that no library mistakes it for an optional import that failed."""


class _LastResort:
    """Sees only the imports that nothing installed so far can satisfy."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> None:
        if name in _NEVER_SHIPPED:
            return
        require("library")
        if name in _WORKBOOKS:
            require("workbooks")


def watch_imports() -> None:
    sys.meta_path.append(_LastResort)


def require(pack: str) -> None:
    if pack not in _installed:
        raise PackNeeded(pack)


def installed(pack: str) -> None:
    _installed.add(pack)
    importlib.invalidate_caches()


def data(name: str) -> bytes:
    """A file of pages/data. Each is a pack of its own, named after it."""
    require(Path(name).stem)
    return (ROOT / "pages" / "data" / name).read_bytes()
