"""Runs inside Pyodide, to show the tests what a figure drew."""

import json

import numpy as np

from explorable.runtime.session import _mounted


def view(module):
    return _mounted[module].view


def plot(module, name):
    drawn = _mounted[module].figure.plots[name]
    return {
        "x": [float(drawn.x.low), float(drawn.x.high)],
        "y": [float(drawn.y.low), float(drawn.y.high)],
        "layers": {one.name: [np.ravel(one.x).tolist(), np.ravel(one.y).tolist()] for one in drawn.layers},
        "drawn": json.loads(json.dumps(drawn.columns(), default=lambda array: array.tolist())),
    }
