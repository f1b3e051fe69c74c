"""Runs inside Pyodide, to draw one layer on a bare plot."""

import json

import numpy as np

from explorable.kit import Axis, Plot


def drawn(layer, x, y, log):
    """The columns for a "path", "straight" or "area" in a frame from 0 to 10 (or 1 to 10¹⁰). Values come as text."""
    plot = Plot("")
    x, y = np.array(x, dtype=float), np.array(y, dtype=float)
    with np.errstate(all="ignore"):
        plot.frame(Axis("", 0, 10), Axis("", 1, 1e10, log=True) if log else Axis("", 0, 10))
        if layer == "path":
            plot.path("Walk", x, y, dotted=True)
        elif layer == "straight":
            plot.straight("Line", y)
        else:
            plot.area(x, y, "ink")
    return json.dumps(plot.columns(), default=lambda array: array.tolist())
