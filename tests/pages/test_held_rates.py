"""While a rate's slider is held, no axis moves. Once it is let go, the picture is the one that its link gives."""

import numpy as np
import pytest

from explorable.kit import Rate
from explorable.runtime.session import Session
from tests.support.sweeping import FIGURES
from tests.support.unpaged import Unpaged


def axes(opened):
    return {name: (plot.x, plot.y) for name, plot in opened.figure.plots.items() if plot.open}


@pytest.mark.parametrize("link", [*FIGURES, "dashboard?instrument=all&log=on"])
def test_the_axes_wait_for_the_end_of_a_drag(figure, link):
    opened = figure(link)
    rates = [key for key in opened.scene.controls if isinstance(opened.figure.settings()[key], Rate)]
    for key in rates:
        before = axes(opened)
        for value in np.geomspace(*opened.scene.controls[key]["ends"], 3):
            assert axes(opened.send("set", key=key, text=str(value), held=True)) == before
        afresh = Unpaged(Session(), opened.module).open(opened.set(key, value).scene.link)
        assert axes(opened) == axes(afresh)
