"""Everything that is cut from or changed in third-party Python before it ships, each with its reason.

The browser test that drives every control of every figure guards these cuts.
"""

import ast
from fnmatch import fnmatch

# Never shipped. Of Panel and Bokeh, only the files that the first figure reads ship at all.
LEFT_OUT = {
    "*/tests/*": "test suites",
    "*_tests.*": "test extensions",
    "bokeh/server/static/*": "BokehJS ships separately",
    "panel/dist/*": "no figure uses a Panel model that needs Panel's own scripts or stylesheets",
    "numpy/testing/*": "test support",
    "numpy/f2py/*": "needs a compiler",
    "numpy/_pyinstaller/*": "packaging hooks",
    "numpy/conftest.py": "test support",
    "numpy/random/_examples/*": "examples",
    "numpy/linalg/lapack_lite*": "NumPy itself does not import it",
    "markupsafe/_speedups*": "built for Linux; MarkupSafe falls back to Python",
    "_pyrepl/*": "there is no terminal",
    "multiprocessing/*": "there are no processes",
    "xmlrpc/*": "there is no network",
    "wsgiref/*": "there is no network",
    "pydoc*": "docstrings are stripped",
    "pdb.py": "there is no terminal",
    "doctest.py": "docstrings are stripped",
    "_pydecimal.py": "the C version is built in",
    "_pydatetime.py": "the C version is built in",
    "_pyio.py": "the C version is built in",
}

# Packages whose __init__ imports every widget, pane or model they have. Each name is imported on first use.
ON_DEMAND = {"panel", "panel.layout", "panel.pane", "panel.models", "panel.theme", "panel.widgets"}

# Imported at the top of a module that we use, for a feature that we do not.
# Each becomes a stand-in whose every attribute is a class that refuses to be called.
STAND_INS = {
    "panel.io.pyodide": "Panel's own loader and bridge; ours is runtime/session.py",
    "panel.io.save": "saving to HTML files",
    "panel.io.embed": "recording widget states into static HTML",
    "panel.io.profile": "the admin page's profiler",
    "unittest.mock": "Panel's cache only asks whether a value is a mock",
    "unittest": "the parent of unittest.mock",
    "yaml": "Bokeh's configuration and theme files",
}
# The stand-ins whose real package is not even downloaded.
NOT_FETCHED = ["yaml"]

# Panel checks that these exist without reading them, so the trace of what Python reads misses them.
ONLY_LOOKED_FOR = ("panel/theme/css/",)

# Modules that only attach documentation.
EMPTIED = {"numpy._core._add_newdocs", "numpy._core._add_newdocs_scalars"}

# Keyword arguments that hold documentation, by package.
DOCUMENTATION = {"bokeh": "help", "panel": "doc", "param": "doc"}

_STAND_IN = """
class _Absent:
    def __init__(self, *args, **kwargs):
        raise NotImplementedError(f"{__name__} is not part of this page's Python")

def __getattr__(name):
    if name.startswith("__"):
        raise AttributeError(name)
    return _Absent
"""

_ON_DEMAND = """
def __getattr__(name):
    if name not in _ORIGINS:
        raise AttributeError(name)
    from importlib import import_module
    module, attribute = _ORIGINS[name]
    found = import_module(module, __name__)
    return getattr(found, attribute) if attribute else found
"""


def is_left_out(path: str) -> bool:
    return any(fnmatch(path, pattern) for pattern in LEFT_OUT)


def trim(module: str, source: bytes) -> ast.Module:
    """The syntax tree that ships for a module."""
    if module in STAND_INS:
        return ast.parse(_STAND_IN)
    tree = ast.parse(b"" if module in EMPTIED else source)
    if module in ON_DEMAND:
        return ast.parse(f"_ORIGINS = {_origins(tree)!r}\n{_ON_DEMAND}")
    if keyword := DOCUMENTATION.get(module.partition(".")[0]):
        for node in ast.walk(tree):
            if isinstance(node, ast.keyword) and node.arg == keyword and _is_text(node.value):
                node.value = ast.copy_location(ast.Constant(""), node.value)
    return tree


def _is_text(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def _origins(tree: ast.Module) -> dict[str, tuple[str, str | None]]:
    """For each name that a package imports from its own modules: the module, and the name within it."""
    origins: dict[str, tuple[str, str | None]] = {}
    for node in tree.body:
        if isinstance(node, ast.ImportFrom) and node.level:
            dots = "." * node.level
            for alias in node.names:
                origin = (dots + node.module, alias.name) if node.module else (dots + alias.name, None)
                origins[alias.asname or alias.name] = origin
    return origins
