"""Where the lesson is. Whichever folder holds it, its modules are imported as `explorable.pages`."""

import sys
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path

PACKAGE = "explorable.pages"
_HERE = Path(__file__).resolve().parent
# A wheel and the page carry the lesson inside the package. In a checkout it stands beside app/.
OURS = _HERE / "pages" if (_HERE / "pages").is_dir() else _HERE.parent.parent / "pages"


def adopt(folder: Path | str = OURS) -> None:
    """Make this folder the lesson. Its modules are imported afresh, so none of an earlier lesson's stands in."""
    for name in [name for name in sys.modules if name.startswith(f"{PACKAGE}.")]:
        del sys.modules[name]
    spec = ModuleSpec(PACKAGE, None, is_package=True)
    spec.submodule_search_locations = [str(Path(folder).absolute())]
    sys.modules[PACKAGE] = module_from_spec(spec)


def folder() -> Path:
    """The lesson's folder: ours, unless another has been adopted."""
    if PACKAGE not in sys.modules:
        adopt()
    return Path(sys.modules[PACKAGE].__path__[0])
