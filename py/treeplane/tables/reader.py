"""The way from a file to a table."""

from collections.abc import Callable, Mapping
from os import PathLike
from pathlib import Path

from treeplane.tables.columns import read_columns
from treeplane.tables.delimited import read_delimited
from treeplane.tables.layout import find_layout
from treeplane.tables.model import MAX_BYTES, Grid, Kind, Table, TableError, check_bytes
from treeplane.tables.workbook import read_workbook

SAVE_AS = "Save the table as CSV or xlsx."
OTHER_FORMATS = {
    (b"%PDF",): "a PDF",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a"): "a picture",
    (b"\xd0\xcf\x11\xe0",): "an old Office file (such as .xls) or one locked with a password",
    (b"\x1f\x8b",): "a compressed archive",
    (b"PAR1\x15",): "a Parquet file",
    (b"{\\rtf",): "a rich text document",
    (b'{"', b"{\n", b"{\r", b"[{", b"[[", b"[\n", b"[\r"): "JSON",
    (b"<!DOCTYPE", b"<!doctype", b"<html", b"<?xml", b"<svg xmlns"): "a web page or XML",
}


def read_table(
    path: str | PathLike[str],
    *,
    header: int | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    kinds: Mapping[str, Kind] | None = None,
    day_first: bool | None = None,
    decimal: str | None = None,
) -> Table:
    """Read a CSV, TSV, space-separated or xlsx file, or raise a TableError that says why not.

    Whatever is not given is worked out from the file, and told in the result's `notes`.

    header: the line that names the columns, counted from 1; 0 if there is none.
    sheet: the name of a workbook's sheet.
    encoding: such as "cp1251", for text that is neither Unicode nor Western European.
    kinds: "number", "text" or "date", by column name.
    day_first: whether 01/02/2024 is in February, where a column leaves that open.
    decimal: "." or ",": the decimal mark, where a column leaves that open, as 1,234 does.
    """
    with Path(path).open("rb") as file:
        grid = read_grid(file.read(MAX_BYTES + 1), sheet, encoding)
    return make_table(grid, header=header, kinds=kinds, day_first=day_first, decimal=decimal)


def read_grid(
    data: bytes,
    sheet: str | None = None,
    encoding: str | None = None,
    progress: Callable[[float], None] = lambda _: None,
) -> Grid:
    """Split a file into cells. `progress` hears how much of a long workbook is read."""
    check_bytes(len(data))
    if data.startswith(b"PK\x03\x04"):
        return read_workbook(data, sheet, progress)
    for signatures, name in OTHER_FORMATS.items():
        if data.startswith(signatures):
            raise TableError(f"This file looks like {name}, not a table. {SAVE_AS}")
    if sheet is not None:
        raise TableError("Only an xlsx workbook has sheets, and this file is not one.")
    return read_delimited(data, encoding)


def make_table(
    grid: Grid,
    *,
    header: int | None = None,
    kinds: Mapping[str, Kind] | None = None,
    day_first: bool | None = None,
    decimal: str | None = None,
) -> Table:
    """Find the table among a file's cells and give each column its kind."""
    if decimal not in (None, ".", ","):
        raise TableError(f'decimal must be "." or ",", not {decimal!r}.')
    layout = find_layout(grid, header)
    columns, notes = read_columns(layout, kinds or {}, day_first, decimal, grid.separator)
    return Table(columns, grid.notes + layout.notes + notes, layout.lines, layout.header)
