"""Compiles Python for the page, with the Python that must load it."""

import ast
import base64
import marshal
import warnings
import zipfile
from collections.abc import Iterator
from importlib.machinery import FrozenImporter
from importlib.util import MAGIC_NUMBER
from pathlib import Path

from explorable.live.cutting import Cutter
from explorable.live.trimming import CUTS

_STANDARD_LIBRARY = Path("/lib/python314.zip")
_DATA = (".so", ".html", ".jinja", ".js", ".css", ".json", ".svg")


def compile_libraries(wheels: list[str]) -> dict[str, str]:
    """Trimmed bytecode and data files, by path, for the standard library and the wheels."""
    warnings.simplefilter("ignore")
    versions = dict(Path(wheel).name.split("-")[:2] for wheel in wheels)
    files, cutter = {}, Cutter(CUTS.values(), versions)
    for path, content in _files([_STANDARD_LIBRARY, *map(Path, wheels)], cutter):
        if path.endswith(".py"):
            module = path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
            if not FrozenImporter.find_spec(module):  # which is built in, and never read from a file
                files[path + "c"] = compile_file(path, _bare(cutter.trim(module, content)))
        else:
            files[path] = base64.b64encode(content).decode()
    return files | {path + "c": compile_file(path, tree) for path, tree in cutter.finish().items()}


def compile_file(path: str, tree: ast.Module) -> str:
    """A .pyc file in base 64. It has no docstrings and, as no source is shipped to point into, no columns."""
    for node in ast.walk(tree):
        if hasattr(node, "lineno"):
            vars(node).update(end_lineno=node.lineno, col_offset=-1, end_col_offset=-1)
    code = compile(tree, path, "exec", optimize=2)
    return base64.b64encode(MAGIC_NUMBER + bytes(12) + marshal.dumps(code)).decode()


def _bare(tree: ast.Module) -> ast.Module:
    """A library without its line numbers or its functions' type hints. A traceback still names each function."""
    for node in ast.walk(tree):
        if hasattr(node, "lineno"):
            node.lineno = 1
        # A decorator may read the hints, as `singledispatch` does.
        if isinstance(node, ast.FunctionDef) and not any(_registers(one) for one in node.decorator_list):
            node.returns = None
            for part in ast.walk(node.args):
                if isinstance(part, ast.arg):
                    part.annotation = None
    return tree


def _registers(decorator: ast.expr) -> bool:
    return isinstance(decorator, ast.Attribute) and decorator.attr == "register"


def _files(archives: list[Path], cutter: Cutter) -> Iterator[tuple[str, bytes]]:
    for path in archives:
        with zipfile.ZipFile(path) as archive:
            for name in archive.namelist():
                if name.endswith((".py", *_DATA)) and not cutter.leaves_out(name):
                    yield name, archive.read(name)
