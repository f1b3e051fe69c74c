"""Read a student's table, as people really save or type one. Needs nothing else from the project.

Column names, cells and messages are plain text from the file: whoever shows them must escape them.
"""

from .cells import unmistakable
from .messages import MAX_BYTES, MAX_COLUMNS, MAX_FEATURES, MAX_ROWS, Assumption, TableError
from .reading import exact_table, read_table
from .table import Selection, Table

__all__ = ["MAX_BYTES", "MAX_COLUMNS", "MAX_FEATURES", "MAX_ROWS", "Assumption", "Selection", "Table", "TableError"]
__all__ += ["exact_table", "read_table", "unmistakable"]
