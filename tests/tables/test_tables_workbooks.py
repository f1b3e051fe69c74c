"""Workbooks, recognised by their content."""

import datetime
import io
import re
import zipfile
from pathlib import Path

import openpyxl
import pytest

from explorable.tables import TableError, read_table, workbook


def saved(change=lambda book: None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    change(book)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def test_the_first_sheet_with_a_table_is_read():
    day = datetime.date(2024, 1, 2)
    rows = [["Trial"], [], ["day", "x", "y"], [day, 1.234, 5], [day, 2, "#N/A"], [day, "2,5", 1e-7]]
    table = read_table(saved(Notes=[["Read me"]], Data=rows))
    chosen = table.select(["x"], "y")
    assert table.numeric == ("day", "x", "y")
    assert (chosen.x[:, 0].tolist(), chosen.y.tolist()) == ([1.234, 2.5], [5, 1e-7])
    assert (chosen.left_out, chosen.assumptions) == ((5,), ())
    assert table.assumptions[0][:3] == ("sheet", {"0": "Notes", "1": "Data"}, "1")


ROWS = [["x", "y"], [1, 52], [2, 55], [4, 61]]


def rewritten(data, *changes):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as before, zipfile.ZipFile(file, "w") as after:
        for name in before.namelist():
            content = before.read(name)
            for old, new in changes:
                content = re.sub(old, new, content)
            after.writestr(name, content)
    return file.getvalue()


def test_the_open_sheet_is_read_and_another_can_be_picked():
    data = saved(lambda book: setattr(book, "active", 1), Key=[["a", "b"], [1, 2], [3, 5]], Data=ROWS)
    assert read_table(data).names == ("x", "y")
    assert read_table(data, sheet="0").names == read_table(data, sheet="first").names == ("a", "b")


def test_a_big_sheet_does_not_stop_a_small_one(monkeypatch):
    monkeypatch.setattr(workbook, "MAX_FILLED_LINES", 10)
    data = saved(Small=ROWS, Big=[[1, 2]] * 20)
    assert read_table(data).row_count == 3
    with pytest.raises(TableError, match="rows"):
        read_table(data, sheet="1")
    (remark,) = read_table(saved(Big=[[1, 2]] * 20, Small=ROWS)).select(["x"], "y").remarks
    assert remark.startswith("The sheet “Big” is not used. This table has more than")


def test_hidden_rows_are_left_out_until_they_are_put_in():
    table = read_table(saved(lambda book: setattr(book["S"].row_dimensions[3], "hidden", True), S=ROWS))
    assert table.select(["x"], "y").reasons[3] == "hidden in the sheet"
    assert table.select(["x"], "y", rows={3: True}).y.tolist() == [52, 55, 61]


def test_a_total_counts_hidden_rows_or_not():
    for total in ([None, 19, 302], [None, 17, 247]):
        rows = [["who", "x", "y"], *(["p", *row] for row in [*ROWS[1:], [5, 64], [7, 70]]), total]
        table = read_table(saved(lambda book: setattr(book["S"].row_dimensions[3], "hidden", True), S=rows))
        assert table.select(["x"], "y").left_out == (3, 7)


@pytest.mark.parametrize("value", [b"<v/>", b"", b"<v>0</v>"])
def test_formulas_without_saved_values_are_named(value):
    def book(rows):
        return rewritten(saved(S=rows), (rb"</f><v ?(/>|></v>)", b"</f>" + value))

    with pytest.raises(TableError, match="B2 have no saved value"):
        read_table(book([["x", "y"], [1, "=A2*2"], [2, "=A3*2"]]))
    table = read_table(book([["x", "z", "y"], [1, 5, "=A2*2"], [2, 4, "=A3*2"]]))
    assert "C2 have no saved value" in table.select(["x"], "z").remarks[0]


def test_formulas_give_their_saved_values():
    data = saved(S=[["x", "y"], [1, "=0"], [2, "=7"]])
    chosen = read_table(rewritten(data, (rb"(\d)</f><v ?(/>|></v>)", rb"\1</f><v>\1</v>"))).select(["x"], "y")
    assert (chosen.y.tolist(), chosen.remarks) == ([0, 7], ())


def test_a_table_away_from_the_corner_keeps_its_lines_and_columns():
    rows = [[], [], *([None, None, *row] for row in [["x", "y"], [1, 52], [2, "=C5*2"], [4, 61]])]
    table = read_table(saved(S=rows))
    assert (table.names, table.cells(5)) == (("x", "y"), ["2", "#UNSAVED!"])
    assert table.select(["x"], "y").lines.tolist() == [4, 6]


def test_the_strict_format():
    usual, strict = b"http://schemas.openxmlformats.org/", b"http://purl.oclc.org/ooxml/"
    changes = [(usual + part + b"/2006/", strict + part + b"/") for part in (b"spreadsheetml", b"officeDocument")]
    assert read_table(rewritten(saved(S=ROWS), *changes)).select(["x"], "y").y.tolist() == [52, 55, 61]


def test_dates_and_times_in_cells():
    rows = [["when", "y"], [datetime.datetime(2024, 2, 28), 1], [datetime.datetime(2024, 3, 1, 12), 2]]
    assert read_table(saved(S=rows)).select(["when"], "y").x.tolist() == [[0], [2.5]]


@pytest.mark.parametrize("column", [20, 100])
def test_a_stray_cell_far_away_is_refused_and_does_not_fill_the_memory(column):
    with pytest.raises(TableError, match="too many cells"):
        read_table(saved(lambda book: book["S"].cell(900_000, column, 1), S=ROWS))


def test_a_row_of_dashes_is_blank():
    assert read_table(saved(Data=[["x", "y"], ["-", "-"], [1, 2], [3, 5]])).row_count == 2


def test_a_workbook_without_a_table():
    with pytest.raises(TableError, match="empty"):
        read_table(saved(Sheet=[]))


def test_a_zip_that_is_no_workbook():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("data.csv", "1,2\n3,4")
    with pytest.raises(TableError, match="not text or a workbook"):
        read_table(file.getvalue())


@pytest.mark.parametrize(("limit", "cause"), [("MAX_UNPACKED_BYTES", "unpacks"), ("MAX_FILLED_LINES", "rows")])
def test_a_huge_workbook_is_refused(monkeypatch, limit, cause):
    data = saved(Sheet=[[1, 2]] * 20)
    monkeypatch.setattr(workbook, limit, 10)
    with pytest.raises(TableError, match=cause):
        read_table(data)


@pytest.mark.parametrize("suffix", ["xls", "xlsb", "ods"])
def test_the_other_formats(suffix):
    data = (Path(__file__).parent / "workbooks" / f"marks.{suffix}").read_bytes()
    table = read_table(data)
    chosen = table.select(["day", "Größe"], "mark")
    assert (chosen.x.tolist(), chosen.y.tolist()) == ([[0, 1.234], [1, 2.5], [6, 4.125]], [52, 55, 73])
    assert (chosen.left_out, chosen.assumptions) == ((4, 6), ())
    assert "hidden rows included" in chosen.remarks[0]
    assert read_table(data, sheet="2").select(["a"], "b").y.tolist() == [2, 8]
    with pytest.raises(TableError, match="damaged"):
        read_table(data[: len(data) // 2])
