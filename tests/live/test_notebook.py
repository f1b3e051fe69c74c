"""The starter notebook in a real kernel, and the examples of docs/notebooks.md."""

import json
import os

import nbformat
import pytest
from nbclient import NotebookClient

from explorable.site.tools import ROOT
from tests.support.project import examples


def test_the_starter_runs_and_says_what_its_prose_says(monkeypatch, tmp_path):
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(ROOT), str(ROOT / "app")]))
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    notebook = nbformat.read(ROOT / "docs" / "starter.ipynb", 4)
    notebook.cells.append(nbformat.v4.new_code_cell("[run.parameters[-1].tolist() for run in (squared, robust)]"))
    NotebookClient(notebook).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert [output.text for output in outputs if output.output_type == "stream"] == []
    assert sum("application/vnd.holoviews_exec.v0+json" in output.data for output in outputs) >= 4
    texts = [output.data.get("text/plain", "") for output in outputs]
    assert {"'diverging'", "The gradient agrees with finite differences."} <= set(texts)
    squared, robust = json.loads(texts[-1])
    assert squared[1] < 0.5
    assert robust == pytest.approx([1, 2], abs=0.3)


def test_the_examples_in_the_manual_run():
    names = {}
    for code in examples(ROOT / "docs" / "notebooks.md", "python"):
        exec(code, names)
    assert (names["dashboard"].readouts["reason"], names["lab"].readouts["rows"]) == ("out_of_passes", 3)
