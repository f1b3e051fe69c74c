"""How much the reader takes, how it refuses, and how it asks."""

from typing import NamedTuple

MAX_BYTES = 20 * 2**20
MAX_ROWS = 200_000
MAX_COLUMNS = 500
MAX_FEATURES = 50
# Titles and comments are not rows, but the early size checks cannot yet tell them apart.
MAX_FILLED_LINES = MAX_ROWS + 1_000

TOO_LARGE = f"This is larger than {MAX_BYTES // 2**20} MB. Keep only the rows and columns that you need."
TOO_MANY_ROWS = f"This table has more than {MAX_ROWS:,} rows. Keep only the rows that you need."
NEED_TWO_COLUMNS = "A fit needs two columns of numbers, one for x and one for y."


class TableError(ValueError):
    """The data cannot be used. The message is for the student, and is plain text."""


class TooLarge(TableError):
    """There may well be a table, but it is past a limit."""


class Assumption(NamedTuple):
    """Something that a file does not state, and that the student can overrule."""

    about: str  # a column's name, or an argument of read_table
    options: dict[str, str]  # a label for each
    chosen: str
    message: str = ""
    doubtful: bool = False  # whether to ask
