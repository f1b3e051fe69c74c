import ast
import gc
import os
import time
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace

import pytest
from playwright.sync_api import sync_playwright

from explorable.figures import own_data
from explorable.lesson import adopt
from explorable.runtime.session import Session
from explorable.site import lesson, packs
from explorable.site.building import build
from explorable.site.publishing import publish
from explorable.site.serving import serve
from explorable.site.tools import ROOT
from tests.support import chromium
from tests.support.reader import Reader
from tests.support.unpaged import Unpaged

adopt()
gc.set_threshold(100_000)  # with Panel and scikit-learn loaded, each of the collector's passes is slow


def pytest_report_header():
    return "A browser that is missing will be installed with apt-get." if chromium.may_install() else []


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames or item.path.is_relative_to(ROOT / "tests" / "browser"):
            item.add_marker("browser")


@pytest.fixture(scope="session")
def python():
    """Pyodide under Node, with the trimmed libraries that ship."""
    with packs.interpreter({"/library/tests": ROOT / "tests"}) as interpreter:

        def call(function, *arguments):
            if function.startswith("tests."):
                source = Path(find_spec(function.rpartition(".")[0]).origin).read_text(encoding="utf-8")
                asserts = [node.lineno for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Assert)]
                assert not asserts, f"Pyodide skips the asserts in the module of {function}. Raise, or return a value."
            return interpreter.call(function, *arguments)

        yield SimpleNamespace(call=call)


@pytest.fixture(scope="session")
def sections():
    return {section.id: section for part in lesson.find_parts() for section in part.sections}


@pytest.fixture
def figure(sections):
    """`figure("dashboard?rate=0.05")` is that figure in that state, with no browser."""

    session = Session()

    def open_figure(link):
        name, _, query = link.partition("?")
        return Unpaged(session, sections[name].module).open(query)

    yield open_figure
    own_data.restore(None)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """Built once, by whichever worker asks first."""
    base = tmp_path_factory.getbasetemp()
    host = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "host"
    folder = host / "some" / "course"
    try:
        host.mkdir()
    except FileExistsError:
        while not (host / "finished").exists():
            time.sleep(0.1)
    else:
        try:
            publish(build(), folder)
        finally:
            (host / "finished").touch()
    assert (folder / "index.html").is_file(), "the other worker could not build the site"
    return folder


@pytest.fixture(scope="session")
def address(site):
    """The site is served from a sub-path, as it often is."""
    server = serve(site.parents[1], 0)
    yield f"{server.address}some/course/"
    server.shutdown()


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield chromium.launch(playwright)


@pytest.fixture
def new_reader(browser, address):
    """Makes readers, given options for their browser. A console error or an outside request fails the test."""
    readers = []

    def make(at=address, **options):
        defaults = {"viewport": {"width": 1280, "height": 900}, "service_workers": "block"}
        readers.append(Reader(browser.new_context(**defaults | options), at))
        return readers[-1]

    yield make
    for reader in readers:
        reader.context.close()
    assert [error for reader in readers for error in reader.errors] == []
    assert [url for reader in readers for url in reader.outside_requests()] == []


@pytest.fixture
def reader(new_reader):
    return new_reader()
