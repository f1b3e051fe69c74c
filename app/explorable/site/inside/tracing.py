"""Records what Python really imports and reads, for the build's cache and for the first download."""

import sys
from importlib import import_module
from typing import Any

from explorable import lesson

_OURS = ("/lesson/", "/library/descent/", "/library/explorable/")
_opened: set[str] = set()
_sought: set[str] = set()


class _Witness:
    """Sees each import that is tried. One that fails matters too, since adding its file would change the outcome."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> None:
        _sought.add(name)


sys.meta_path.insert(0, _Witness)
sys.addaudithook(lambda event, arguments: _opened.add(str(arguments[0])) if event == "open" else None)


def traced(module: str, function: str, arguments: list[Any]) -> tuple[Any, list[str]]:
    """A function's result for one of the lesson's modules, or none, and the files that can have had a bearing on it.

    The lesson is imported afresh, so that no file hides behind a module that another section loaded. The machinery
    is not, so all of it that has been loaded counts.
    """
    _sought.difference_update([name for name in _sought if name.startswith(f"{lesson.PACKAGE}.")])
    _opened.difference_update([path for path in _opened if path.startswith("/lesson/")])
    lesson.adopt("/lesson")
    if module:
        import_module(module)
    home, _, name = function.rpartition(".")
    value = getattr(import_module(home), name)(*arguments)

    read = set(_opened)
    for name in {*sys.modules, *_sought} - {lesson.PACKAGE}:
        place = f"/library/{name}".replace(f"/library/{lesson.PACKAGE}.", "/lesson/").replace(".", "/")
        read |= {f"{place}.py", f"{place}/__init__.py"}
    return value, sorted(path for path in read if path.startswith(_OURS))


def files_for_start(modules: list[str]) -> list[list[str]]:
    """What Python has read once started, once any figure is live, and once the first of these is. Call it first."""
    import_module("explorable.runtime.starting")
    started = _files_read()
    if failure := _open("explorable.site.inside.specimen"):
        raise RuntimeError(failure)
    drawn = _files_read()
    all(map(_open, modules))  # as far as the first that has a figure
    return [started, drawn, _files_read()]


def _open(module: str) -> str:
    """Bring a module's figure to life, as the page does. Returns what went wrong, if anything."""
    from explorable.site.inside.sections import ask

    replies = ask(module, "open", {"query": ""}), ask(module, "describe", {"tables": True})
    return "".join(reply.get("traceback", "") for reply in replies)


def _files_read() -> list[str]:
    modules = (getattr(loaded, "__dict__", {}).get("__file__") for loaded in list(sys.modules.values()))
    return sorted({*_opened, *filter(None, modules)})
