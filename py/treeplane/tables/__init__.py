"""A user's file, as people really save it, to typed columns.

bytes -> Grid (delimited, workbook) -> Layout (layout) -> Table (columns, numbers, dates)
"""

from treeplane.tables.columns import read_cell
from treeplane.tables.model import Grid, Kind, Table, TableError, as_text
from treeplane.tables.reader import make_table, read_grid, read_table

__all__ = [
    "Grid",
    "Kind",
    "Table",
    "TableError",
    "as_text",
    "make_table",
    "read_cell",
    "read_grid",
    "read_table",
]
