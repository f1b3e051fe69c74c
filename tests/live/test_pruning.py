import re
import zipfile

import pytest

from explorable.live.pruning import pruned
from explorable.site import pins


def classes(script):
    return set(re.findall(r"\bclass (\w+) extends ", script))


def test_bokehjs_keeps_the_named_models_and_what_they_import():
    with zipfile.ZipFile(pins.wheel("bokeh")) as wheel:
        whole = wheel.read("bokeh/server/static/js/bokeh.min.js").decode()
    kept = classes(pruned(whole, ["Plot", "Scatter"]))
    assert {"Plot", "Scatter", "Marker", "XYGlyph", "Toolbar"} <= kept
    assert {"HoverTool", "TileRenderer", "Wedge"} <= classes(whole) - kept


def test_another_kind_of_bundle_is_refused():
    with pytest.raises(ValueError, match="no longer"):
        pruned("export class Plot extends Model {}", ["Plot"])
