"""Seeded properties: nothing crashes the reader, and what is written is what is read."""

import contextlib
import csv
import io
import random

import numpy as np
import pytest

from explorable.tables import TableError, cells, read_table

PIECES = [
    *'0123456789,,;;\t\t  \n\n\n\r".-−#%$()|e_\0é\xa0',
    *["NA", "x", "Total", "1,234", "25.461", "2015", "1e308", "1e999", "1,2\n", "3;4\n", "5 6\n", "a,b\n"],
    *["1/2/24", "3 May 2020", " kg", "9:30", "yes", "no", "-999", "±"],
]


def check_table_or_message(data):
    with contextlib.suppress(TableError):
        table = read_table(data)
        assert all(table.names) and len(set(table.names)) == len(table.names)
        assert all(len(table.cells(line)) == len(table.names) for line in table.grid.lines)
        assert table.default_x != table.default_y
        for style in ("point", "comma"):
            chosen = table.select([table.default_x], table.default_y, dict.fromkeys(table.names, (style,)))
            assert np.isfinite(chosen.x).all() and np.isfinite(chosen.y).all()
            assert len(chosen.y) + len(chosen.left_out) == table.row_count


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(4))
def test_any_input_gives_a_table_or_a_message(seed):
    chance = random.Random(seed)
    for _ in range(150):
        check_table_or_message("".join(chance.choices(PIECES, k=chance.randrange(80))))
        damaged = list(random_table(chance)[0])
        for _ in range(4):
            damaged[chance.randrange(len(damaged))] = chance.choice(PIECES)
        check_table_or_message("".join(damaged))
    for _ in range(30):
        check_table_or_message(chance.choice([b"", b"PK\x03\x04", b"\xff\xfe"]) + chance.randbytes(60))


def random_table(chance):
    """The text of a table in some style, its names (None without a header) and its values."""
    separator = chance.choice(",;\t| ")
    decimal, thousands = chance.choice([".,", ",.", ".'", ",\u202f", (".", ""), (",", "")])
    dress, minus = chance.choice(["{}", "{}", "${}", "{}€"]), chance.choice("-−")
    width, length = chance.randint(2, 5), chance.randint(2, 12)
    values = [[chance.randint(-(10**7), 10**7) / 100 for _ in range(width)] for _ in range(length)]
    marks = str.maketrans({".": decimal, ",": thousands, "-": minus})
    rows = [[dress.format(f"{value:,.2f}".translate(marks)) for value in row] for row in values]
    names = chance.choice([None, ["height", "mass (kg)", "a, b", "Größe", "t"][:width]])
    file = io.StringIO()
    file.write(chance.choice(["", "", "Results\n\n", "# a comment, 1, 2\n"]))
    quoting = chance.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    writer = csv.writer(file, delimiter=separator, quoting=quoting, lineterminator=chance.choice(["\n", "\r\n", "\r"]))
    writer.writerows([names, *rows] if names else rows)
    return file.getvalue(), names, values


@pytest.mark.parametrize("seed", range(4))
def test_a_table_in_any_style_reads_back_equal(seed):
    chance = random.Random(seed)
    for _ in range(100):
        text, names, values = random_table(chance)
        data = text.encode(chance.choice(["utf-8", "utf-8-sig", "utf-16"]))
        table = read_table(data, layout="upright" if len(values) == 2 else "")  # two rows may be x and y
        chosen = table.select(table.names[:-1], table.names[-1])
        assert np.column_stack([chosen.x, chosen.y]).tolist() == values, text
        assert names is None or list(table.names) == names, text
        assert not chosen.assumptions, text


@pytest.mark.parametrize("style", ["point", "comma"])
@pytest.mark.parametrize("example", ["", "$5", "5 kg", "5\xa0€", "5%", "$5 million", "5 m2", "9 am", "9:30"])
def test_the_quick_way_to_read_a_number_agrees_with_the_full_way(example, style):
    chance, usual = random.Random(0), cells.dressed_like(example, style)
    for _ in range(3000):
        digits = "".join(chance.choices(["1", "12", "0", "345", "678", ",", ".", " ", "-"], k=chance.randint(1, 5)))
        cell = chance.choice([example, "5"]).replace("5", digits).replace("9", digits)
        if match := usual(cell):
            values, unit = cells.readings(cell)
            assert (cells.STYLES[style].value(match[1]), unit) == (values[style], cells.readings(example)[1]), cell
