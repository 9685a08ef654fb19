"""A sheet of an xlsx workbook to a grid of cells."""

import io
import warnings
import zipfile
from collections.abc import Callable
from typing import Any

import numpy as np

from treeplane.tables.model import MAX_UNPACKED_BYTES, Grid, TableError, check_shape
from treeplane.tables.wording import listed, quoted

ROWS_PER_REPORT = 1_000


def read_workbook(data: bytes, sheet: str | None, progress: Callable[[float], None]) -> Grid:
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions, not of cells
            return _read_book(_open(data), sheet, progress)
    except (TableError, MemoryError, ImportError):
        raise
    except Exception as error:  # openpyxl lets through whatever a damaged part raises
        raise TableError(
            "This file is not an xlsx workbook, or is damaged. Save the table as CSV or xlsx."
        ) from error


def _open(data: bytes) -> Any:
    # zipfile never unpacks more than a part declares, so the declared sizes can be trusted.
    size = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
    if size > MAX_UNPACKED_BYTES:
        raise TableError(
            f"This workbook unpacks to {size // 10**6:,} MB, over the limit of "
            f"{MAX_UNPACKED_BYTES // 10**6} MB. Save the sheet that you need as CSV."
        )
    from openpyxl import load_workbook

    return load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)


def _read_book(book: Any, name: str | None, progress: Callable[[float], None]) -> Grid:
    names = [sheet.title for sheet in book.worksheets]
    if name is None:
        name = max(book.worksheets, key=_promise).title
    elif name not in names:
        raise TableError(f"There is no sheet {quoted(name)}, only {listed(map(quoted, names))}.")
    rows = _read_rows(book[name], progress)
    others = listed(quoted(other) for other in names if other != name)
    notes = [f"Read the sheet {quoted(name)}. The workbook also has {others}."] if others else []
    return Grid(rows, np.arange(1, len(rows) + 1), notes, sheet=name, sheets=names)


def _promise(sheet: Any) -> tuple[bool, int]:
    """How much a sheet's top looks like a table, rather than a cover or a page of notes."""
    top = sheet.iter_rows(max_row=30, max_col=50, values_only=True)
    wide_rows = sum(len(row) - row.count(None) > 1 for row in top)
    return sheet.sheet_state == "visible", min(wide_rows, 10)


def _read_rows(sheet: Any, progress: Callable[[float], None]) -> list[list[str]]:
    expected = sheet.max_row
    sheet.reset_dimensions()  # some programs declare a wrong size, which would cut the table
    rows: list[list[str]] = []
    width = cells = 0
    for values in sheet.iter_rows(values_only=True):
        row = list(map(_as_text, values))
        while row and not row[-1]:
            row.pop()
        rows.append(row)
        width = max(width, len(row))
        cells += len(values)
        check_shape(len(rows), width, cells)
        if expected and len(rows) % ROWS_PER_REPORT == 0:
            progress(min(len(rows) / expected, 1))
    check_shape(len(rows), width, sum(map(bool, rows)) * width)
    return [row + [""] * (width - len(row)) if row else row for row in rows]


def _as_text(value: object) -> str:
    text = "" if value is None else str(value).strip()
    # A stored 1.234 is not in doubt as a typed one is, and 1.2340 can be read only one way.
    return text + "0" if isinstance(value, float) and text[-4:-3] == "." else text
