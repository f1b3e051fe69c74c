"""Imported once, to start Python in the page. A return visit restores the memory that this leaves."""

import gc

import descent  # noqa: F401  (every lesson walks, and the memory image should hold the library)
from explorable.live.mounting import Mounted
from explorable.runtime import packs
from explorable.runtime.session import Session

handle = Session(Mounted).handle
packs.import_what_came()

gc.freeze()
gc.enable()  # sitecustomize turned it off
packs.watch_imports()
