"""Imported once, to start Python in the page. A return visit restores the memory that this leaves."""

import gc

# Imports make many objects and almost no garbage, so collecting during them is wasted time.
gc.disable()

import panel.io  # noqa: E402
import panel.theme.native  # noqa: E402, F401  (Panel would otherwise import it for the first figure)

from explorable import kit  # noqa: E402, F401
from explorable.runtime import packs, session  # noqa: E402, F401

gc.freeze()
gc.enable()
packs.watch_imports()
