import re

import pytest

from explorable.site.publishing import publish
from explorable.site.tools import RECORD, BuildError


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and not path.name.startswith("."))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_a_rebuild_removes_only_its_own_old_files(tmp_path):
    publish({"index.html": b"1", "assets/old.bin": b"1"}, tmp_path)
    (tmp_path / "assets" / "mine.bin").write_bytes(b"mine")
    publish({"index.html": b"2", "assets/new.bin": b"2"}, tmp_path)
    assert contents(tmp_path) == {"index.html": b"2", "assets/new.bin": b"2", "assets/mine.bin": b"mine"}


def test_someone_elses_page_is_never_overwritten(tmp_path):
    (tmp_path / "index.html").write_bytes(b"my homepage")
    with pytest.raises(BuildError, match="not written by this build"):
        publish({"assets/a.bin": b"1", "index.html": b"1"}, tmp_path)
    assert contents(tmp_path) == {"index.html": b"my homepage"}


@pytest.mark.parametrize("record", [b"[", b"3", b"\xff"])
def test_a_damaged_list_of_files_gets_a_message(tmp_path, record):
    (tmp_path / RECORD).write_bytes(record)
    with pytest.raises(BuildError, match="is damaged"):
        publish({"index.html": b"1"}, tmp_path)


def test_a_file_in_place_of_the_folder_gets_a_message(tmp_path):
    (tmp_path / "out").touch()
    with pytest.raises(BuildError, match="Could not write"):
        publish({"index.html": b"1"}, tmp_path / "out")


def test_the_site_suits_any_plain_host(site):
    assert (site / ".nojekyll").exists()
    assert max(path.stat().st_size for path in site.rglob("*")) < 25 * 2**20
    assert (site / "descent.html").stat().st_size <= 18_000_000
    assert all(re.fullmatch(r"[\w-]+\.[0-9a-f]{12}\.(bin|woff2)", path.name) for path in (site / "assets").iterdir())


def test_the_site_carries_its_licence_notices(site):
    notices = (site / "licences.txt").read_text(encoding="utf-8")
    for name in ("Pyodide", "numpy", "bokeh", "panel", "param", "katex", "source-serif", "gifenc", "uqr", "calamine"):
        assert re.search(rf"=\n[^\n]*{name}[^\n]*\n=+\n\n[^=](?s:.){{100}}", notices), name
