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
    "numbergen/*": "a part of param that nothing imports",
    "*.dist-info/*": "installers' records",
    "unittest/*": "test support",
    **dict.fromkeys(
        ("http/*", "ftplib.py", "imaplib.py", "poplib.py", "smtplib.py", "mailbox.py"), "there is no network"
    ),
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
ON_DEMAND = {"panel", "panel.layout", "panel.pane", "panel.models", "panel.theme", "panel.widgets", "bokeh.io"}

# Imported at the top of a module that we use, for a feature that we do not. Each becomes a stand-in whose
# attributes can be imported, subclassed and set up, but raise an error if they are turned into text.
STAND_INS = {
    **dict.fromkeys(
        ("jinja2", "jinja2.environment", "jinja2.loaders", "markupsafe", "bokeh.core.templates"),
        "HTML templates; the build writes the page",
    ),
    **dict.fromkeys(
        ("bokeh.embed", "bokeh.embed.bundle", "bokeh.embed.util", "bokeh.util.compiler", "panel.io.resource_spec"),
        "embedding and script bundles; the page loads BokehJS itself",
    ),
    **dict.fromkeys(("panel.io.save", "panel.io.embed", "bokeh.util.browser"), "saving and opening HTML files"),
    **dict.fromkeys(("panel.io.notebook", "bokeh.io.notebook"), "notebooks"),
    **dict.fromkeys(
        ("bokeh.application.application", "bokeh.server.session", "panel.io.pages", "panel.io.profile"), "the server"
    ),
    **dict.fromkeys(
        ("panel.custom", "panel.links", "panel.models.esm"),
        "components and callbacks written in JavaScript",
    ),
    **dict.fromkeys(
        ("panel.pane.image", "panel.pane.ipywidget", "panel.pane.markup", "panel.widgets.indicators"),
        "panes and widgets other than the Bokeh pane",
    ),
    "bokeh.models.widgets": "controls are native HTML",
    "bokeh.models.map_plots": "maps",
    "panel.io.cache": "pn.cache; figures use functools",
    "panel.io.pyodide": "Panel's own loader and bridge; ours is runtime/session.py",
    "urllib.request": "there is no network; xml.sax and openpyxl import it to read addresses",
    "param.version": "reading a version from git",
    "yaml": "Bokeh's configuration and theme files",
}
# Packages that are wholly stand-ins, and so are not even downloaded.
NOT_FETCHED = ("jinja2", "markupsafe", "yaml")

# The other classes in these modules are built on stand-ins, and become None.
ONLY_CLASSES = {"panel.pane.plot": ("Bokeh", "_BokehNotebookCallback")}

# (old text, new text, reason). The build fails if the old text is not there.
EDITS = {
    "bokeh": [
        (
            "import importlib.metadata as importlib_metadata",
            "importlib_metadata = None",
            "it imports the email package",
        ),
        ('importlib_metadata.version("bokeh")', '"3.10.2"', "as above; BokehJS logs an error if this is not its own"),
    ],
    "bokeh.model.model": [
        ('cls.__module__.startswith("bokeh.models")', "False", "signatures for help(), a third of Bokeh's import time"),
    ],
    "bokeh.core.serialization": [("isinstance(obj, np.ma.MaskedArray)", "False", "asking imports numpy.ma")],
    "panel.io.resources": [("extension_dirs['panel'] = DIST_DIR", "", "bokeh.embed is a stand-in")],
    "bokeh.util.serialization": [("isinstance(array, np.ma.MaskedArray)", "False", "asking imports numpy.ma")],
}

# Panel checks that these exist without reading them, so the trace of what Python reads misses them.
ONLY_LOOKED_FOR = ("panel/theme/css/",)

# Modules that only attach documentation.
EMPTIED = {"numpy._core._add_newdocs", "numpy._core._add_newdocs_scalars"}

# Keyword arguments that hold documentation, by package.
DOCUMENTATION = {"bokeh": "help", "panel": "doc", "param": "doc"}

_STAND_IN = """
__all__ = ()

class _Absent:
    def __init__(self, *args, **kwargs): pass
    def __call__(self, *args, **kwargs): return self
    def __setitem__(self, key, value): pass
    def __getattr__(self, name):
        if name.startswith("__"):
            raise AttributeError(name)
        return self
    def __str__(self):
        raise NotImplementedError(f"{__name__} is not part of this page's Python")

def __getattr__(name):
    if name.startswith("__"):
        raise AttributeError(name)
    return globals().setdefault(name, type(name, (_Absent,), {}))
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
    for old, new, _ in EDITS.get(module, ()):
        if old.encode() not in source:
            raise ValueError(f"{module} no longer contains {old}")
        source = source.replace(old.encode(), new.encode())
    tree = ast.parse(b"" if module in EMPTIED else source)
    if module in ON_DEMAND:
        return ast.parse(f"_ORIGINS = {_origins(tree)!r}\n{_ON_DEMAND}")
    for k, statement in enumerate(tree.body if module in ONLY_CLASSES else ()):
        if isinstance(statement, ast.ClassDef) and statement.name not in ONLY_CLASSES[module]:
            tree.body[k] = ast.parse(f"{statement.name} = None").body[0]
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
