"""What cannot be fitted gets a message with the cause."""

import zlib

import pytest

from explorable.tables import MAX_BYTES, MAX_COLUMNS, MAX_ROWS, TableError, read_table


def wide(columns):
    return "\n".join(",".join(str(row * place) for place in range(1, columns + 1)) for row in (3, 5, 6))


NO_TABLES = [
    (b"", "empty"),
    (" \n,,\n", "empty"),
    (b"\x89PNG\r\n\x1a\n" + zlib.compress(bytes(range(256)), 0), "not text"),
    (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(20) + b"\xff", "damaged"),
    (bytes(range(32)) * 9, "not text"),
    ("<table>\n<tr><td>1</td><td>2</td></tr>", "no rows of numbers"),
    ('[{"x": 1, "y": 2}]', "two columns"),
    ("Dear class,\nplease read the next chapter.", "text"),
    ("Read pages 3 to 9 by Monday.\nThen do questions 1 and 2 with a friend.", "text"),
    ("x,y\n", "no rows"),
    ("week,sales\nWeek 1 2024,500\nWeek 2 2024,700", "“Week 2 2024” is not one"),
    ("5 ft 10,150\n6 ft 1,180", "“6 ft 1” is not one"),
    ("ages,n\n5 to 9,12\n10 to 14,15", "“10 to 14” is not one"),
    ("when\nJan 2024\nFeb 2024\nMar 2024", "two columns"),
    ("when\nQ3 2023\nQ4 2023\nQ1 2024", "two columns"),
    ("x\n1\n2\n3", "two columns"),
    ("x,y\n1,5,2,5\n2,5,3,5", "semicolons"),
    ('name,x,y\na,1,2\n"b,3,4\nc,5,6\nd,7,8', "Line 3 opens a quotation mark"),
    (b"1" * (MAX_BYTES + 1), "20 MB"),
    ("1,2\n" * (MAX_ROWS + 1), "200,000 rows"),
    ("1,2\n" * (2 * MAX_ROWS), "200,000 rows"),
    (wide(MAX_COLUMNS + 1), "500 columns"),
    (wide(20 * MAX_COLUMNS), "500 columns"),
]


@pytest.mark.parametrize(("data", "cause"), NO_TABLES, ids=[cause for _, cause in NO_TABLES])
def test_no_table(data, cause):
    with pytest.raises(TableError, match=cause):
        read_table(data)


def test_the_limits_themselves_are_allowed():
    assert read_table("x,y\n" + "1,2\n" * MAX_ROWS).row_count == MAX_ROWS
    table = read_table(wide(MAX_COLUMNS))
    assert table.select(table.names[:50], table.names[-1]).x.shape == (3, 50)
    with pytest.raises(TableError, match="at most 50"):
        table.select(table.names[:51], table.names[-1])


@pytest.mark.parametrize(
    ("text", "features", "cause"),
    [
        ("x,y\n1,2", ["x"], "Only one row"),
        ("x,y\n3,2\n3,5\n4,NA", ["x"], "“x” is 3 in every usable row"),
        ("x,y\n1,2\n3,5", ["x", "y"], "cannot also be a feature"),
        ("x,y\n1,2\n3,5", [], "at least one"),
        ("n,x,y\na,1,2\nb,3,5", ["n"], "“n” holds no numbers"),
    ],
)
def test_no_fit(text, features, cause):
    table = read_table(text)
    with pytest.raises(TableError, match=cause):
        table.select(features, "y")
