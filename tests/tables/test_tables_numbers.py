"""Number styles, doubts about them, and the choice of columns and rows."""

import pytest

from explorable.tables import read_table


def column(*cells, separator="\t", x="{}"):
    rows = [f'{x.format(place)}{separator}"{cell}"' for place, cell in enumerate(cells)]
    return read_table("\n".join([f"x{separator}y", *rows]))


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("−1.5", -1.5),
        ("$1,234.50", 1234.5),
        ("-$5", -5),
        ("$ (1,200.00)", -1200),
        ("12.5-", -12.5),
        ("1.234,5 €", 1234.5),
        ("R$ 3,5", 3.5),
        ("1\u202f234,5", 1234.5),
        ("1'234.5", 1234.5),
        ("12,34,567", 1234567),
        ("1.234.567", 1234567),
        ("1,234E+05", 123400),
        ("0,125", 0.125),
        ("12 %", 12),
        ("１２．５", 12.5),
    ],
)
def test_dressed_numbers(cell, value):
    chosen = column(cell, "7").select(["x"], "y")
    assert chosen.y.tolist() == [value, 7]
    assert not chosen.doubts


@pytest.mark.parametrize(
    "cell",
    ["", "NA", "?", "#N/A", "#DIV/0!", "nan", "inf", "1e999", "1_0", "10²", "1.2.2024", "1 2", "<5", "(5"],
)
def test_cells_without_a_number_leave_their_row_out(cell):
    chosen = column("1", cell, "3", "4").select(["x"], "y")
    assert (chosen.y.tolist(), chosen.left_out) == ([1, 3, 4], (3,))


def test_only_chosen_columns_leave_rows_out():
    table = read_table("a,b,c\n1,2,NA\n\n2,?,5\n3,5,6\n4,9,8\nSource: me")
    assert table.select(["a"], "b").left_out == (4, 7)
    both = table.select(["c", "a"], "b")
    assert both.x.tolist() == [[6, 3], [8, 4]]
    assert both.left_out_message == "3 rows left out, for lack of a number in a chosen column: lines 2, 4 and 7."


def test_an_ambiguous_comma_is_named_and_can_be_picked():
    table = column("1,234", "2,500")
    assert table.doubt("y").message == (
        "In “y”, 1,234 (line 2) could mean 1234 (the comma separates thousands) or 1.234 (the comma marks decimals)."
    )
    assert table.select(["x"], "y").y.tolist() == [1234, 2500]
    picked = table.select(["x"], "y", {"y": "comma"})
    assert (picked.y.tolist(), len(picked.doubts)) == ([1.234, 2.5], 1)


@pytest.mark.parametrize(
    ("cells", "separator", "x", "first", "in_doubt"),
    [
        (("1,234", "2,5"), "\t", "{}", 1.234, False),
        (("1,234", "1,000,000"), "\t", "{}", 1234, False),
        (("1,234", "2,500"), "\t", "{}.5", 1234, False),
        (("1,234", "2,500"), "\t", "{},5", 1.234, False),
        (("1,234", "2,500"), ";", "{}", 1.234, True),
        (("1.234", "2.500"), ",", "{}", 1.234, False),
        (("1.234", "2.500"), ";", "{}", 1.234, True),
        (("1.234", "2.500"), ";", "{},5", 1234, True),
        (("1.234", "2.500"), ",", '"{},5"', 1.234, True),
        (("1.5", "2,5"), "\t", "{}", 1.5, False),
    ],
)
def test_evidence_for_the_decimal_mark(cells, separator, x, first, in_doubt):
    chosen = column(*cells, separator=separator, x=x).select(["x"], "y")
    assert (chosen.y[0], bool(chosen.doubts)) == (first, in_doubt)


def test_thousands_that_lost_their_zeros():
    table = column("12.345", "17.5", "19.001", "14", "850", separator=",", x='"{},5"')
    assert table.select(["x"], "y").y.tolist() == [12.345, 17.5, 19.001, 14, 850]
    assert table.select(["x"], "y", {"y": "comma"}).y.tolist() == [12345, 17500, 19001, 14000, 850]


def test_a_pick_does_not_change_a_column_in_no_doubt():
    assert column("1.234", "0.5").select(["x"], "y", {"y": "comma"}).y.tolist() == [1.234, 0.5]


def test_a_missing_value_code_is_pointed_out_and_kept():
    chosen = column("3", "-999", "4", "6").select(["x"], "y")
    assert chosen.y.tolist() == [3, -999, 4, 6]
    assert "−999 in 1 row" in chosen.remarks[0]
    assert not column("-180", "-200", "4", "6").select(["x"], "y").remarks


def test_a_total_without_a_label_is_pointed_out():
    assert "Line 5 is the sum" in read_table("a,b\n1,5\n2,7\n4,1\n7,13").select(["a"], "b").remarks[0]


def test_defaults_avoid_labels_constants_and_predicting_the_year():
    table = read_table("n,user_id,k,name,a,b,year\n1,70,1,p,5,6,2001\n2,31,1,q,7,9,2002\n3,55,1,r,8,4,2004")
    assert table.numeric == ("n", "user_id", "k", "a", "b", "year")
    assert (table.default_x, table.default_y) == ("a", "b")


def test_a_counter_is_x_when_nothing_else_is():
    table = read_table("1 5\n2 7\n3 8")
    assert (table.default_x, table.default_y) == table.names


def test_a_nearly_empty_column_still_counts_as_numbers():
    rows = [f"{n},{n * n},{n if n in (501, 502) else ''}" for n in range(2000)]
    table = read_table("\n".join(["a,b,c", *rows]))
    assert table.select(["a"], "c").y.tolist() == [501, 502]
