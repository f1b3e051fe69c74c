"""What the page must download before each thing can run."""

import json

import pytest

from explorable.site import packs
from tests.support.project import asset


@pytest.fixture(scope="module")
def files(site):
    return {f"assets/{path.name}": path.read_bytes() for path in (site / "assets").iterdir()}


@pytest.fixture(scope="module")
def at_start(files):
    return packs.unpack(asset(files, "start")) | packs.unpack(asset(files, "lesson"))


@pytest.fixture(scope="module")
def index(at_start):
    return {name: needed for needed, names in json.loads(at_start["packs.json"]) for name in names}


def test_the_start_holds_nothing_of_later_sections(at_start, index, sections):
    first, *later = (section for section in sections.values() if section.code.exists())
    assert first.module not in index
    assert [section.id for section in later if section.module not in index] == []
    for package in ("explorable/tables/", "explorable/exercises/", "python_calamine/", "numpy/random/"):
        assert [path for path in at_start if path.startswith(package)] == []


def test_no_section_waits_for_a_large_download(files, index, sections):
    for section in sections.values():
        needed = tuple(f"assets/{name}." for name in index.get(section.module, ()))
        assert sum(len(content) for path, content in files.items() if path.startswith(needed)) < 300_000, section.id


def test_every_module_is_in_a_pack_that_it_asks_for(files, index):
    names = {name for needed in index.values() for name in needed}
    held = {name: set(map(packs.module_of, packs.unpack(asset(files, name)))) for name in names}
    for module, needed in index.items():
        assert module.startswith("data/") or any(module in held[name] for name in needed), module
    assert any("secrets" in held[name] for name in index["numpy.random"]), "which only its compiled code imports"


def test_a_check_that_pyodide_would_skip_is_refused(python):
    with pytest.raises(AssertionError, match="Pyodide skips"):
        python.call("tests.support.unpaged.Unpaged")


def test_a_first_visit_downloads_under_seven_megabytes_and_the_single_file_is_under_fifteen(site, files):
    names = ("worker", "decoder", "emscripten", "interpreter", "extensions", "start", "lesson", "bokeh")
    needed = tuple(f"assets/{name}." for name in names)
    assets = sum(len(content) for path, content in files.items() if path.startswith(needed))
    assert assets + (site / "index.html").stat().st_size < 7e6
    assert (site / "descent.html").stat().st_size < 15e6
