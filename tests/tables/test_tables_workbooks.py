"""Workbooks, recognised by their content."""

import datetime
import io
import subprocess
import sys
import zipfile
from pathlib import Path

import openpyxl
import pytest

from explorable.tables import TableError, read_table, workbook


def saved(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def test_the_first_sheet_with_a_table_is_read():
    day = datetime.date(2024, 1, 2)
    rows = [["Trial"], [], ["day", "x", "y"], [day, 1.234, 5], [day, 2, "#N/A"], [day, "2,5", 1e-7]]
    table = read_table(saved(Notes=[["Read me"]], Data=rows))
    chosen = table.select(["x"], "y")
    assert table.numeric == ("x", "y")
    assert (chosen.x[:, 0].tolist(), chosen.y.tolist()) == ([1.234, 2.5], [5, 1e-7])
    assert (chosen.left_out, chosen.doubts) == ((5,), ())
    assert table.preview.description.startswith("Sheet “Data”; names on line 3")


def test_a_row_of_dashes_is_blank():
    assert read_table(saved(Data=[["x", "y"], ["-", "-"], [1, 2], [3, 5]])).row_count == 2


def test_a_workbook_without_a_table():
    with pytest.raises(TableError, match="empty"):
        read_table(saved(Sheet=[]))


def test_a_zip_that_is_no_workbook():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("data.csv", "1,2\n3,4")
    with pytest.raises(TableError, match=r"not an \.xlsx"):
        read_table(file.getvalue())


@pytest.mark.parametrize(("limit", "cause"), [("MAX_UNPACKED_BYTES", "unpacks"), ("MAX_FILLED_LINES", "rows")])
def test_a_huge_workbook_is_refused_before_it_is_opened(monkeypatch, limit, cause):
    data = saved(Sheet=[[1, 2]] * 20)
    monkeypatch.setattr(workbook, limit, 10)
    monkeypatch.delattr(openpyxl, "load_workbook")
    with pytest.raises(TableError, match=cause):
        read_table(data)


def test_pasted_text_imports_nothing_that_is_downloaded_later():
    script = (
        "import sys, numpy; before = set(sys.modules); from explorable.tables import read_table;"
        "t = read_table('1,2\\n3,5'); t.select([t.default_x], t.default_y);"
        "assert not {'openpyxl', 'charset_normalizer', 'numpy.ma'} & (set(sys.modules) - before)"
    )
    subprocess.run([sys.executable, "-c", script], check=True, cwd=Path(__file__).parents[2])
