"""What the reader takes, gives and refuses."""

from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

MAX_BYTES = 50_000_000
MAX_UNPACKED_BYTES = 150_000_000
MAX_ROWS = 2_000_000
MAX_COLUMNS = 2_000
MAX_CELLS = 10_000_000

Kind = Literal["number", "text", "date"]
Cells = NDArray[np.object_]
Lines = NDArray[np.intp]


class TableError(ValueError):
    """The file cannot be read as a table. The message names the cause and what to do."""


@dataclass(eq=False)
class Grid:
    """A file's cells as text, before anything is known of what they mean."""

    rows: list[list[str]]
    lines: Lines  # where each row starts in the file, from 1
    notes: list[str] = field(default_factory=list)
    separator: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    sheets: list[str] = field(default_factory=list)


@dataclass(repr=False, eq=False)
class Table:
    """Columns by name, in file order, and in words all that was skipped or assumed.

    Numbers are float64 with NaN for missing, text is an object array of str with None, and dates
    are datetime64 with NaT.
    """

    columns: dict[str, NDArray[Any]]
    notes: list[str]
    lines: Lines  # each row's line in the file
    header: int  # the line that names the columns, or 0

    @property
    def kinds(self) -> dict[str, Kind]:
        kinds: dict[str, Kind] = {"f": "number", "O": "text", "M": "date"}
        return {name: kinds[values.dtype.kind] for name, values in self.columns.items()}

    def missing(self, name: str) -> NDArray[np.bool_]:
        """Which rows have no value in a column."""
        values = self.columns[name]
        absent: NDArray[np.bool_] = (
            np.equal(values, np.array(None)) if values.dtype == object else np.isnan(values)
        )
        return absent

    def __len__(self) -> int:
        return len(self.lines)

    def __repr__(self) -> str:
        columns = ", ".join(f"{name} ({kind})" for name, kind in self.kinds.items())
        return f"<Table of {len(self):,} rows: {columns}>"


def as_text(value: object) -> str:
    """One of a column's `tolist()`, in full. Missing is empty."""
    if isinstance(value, float):
        return "" if value != value else repr(value).removesuffix(".0")
    return "" if value is None else str(value)


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise TableError(
            f"This file is over the limit of {MAX_BYTES // 10**6} MB. Save fewer rows or columns."
        )


def check_shape(rows: int, columns: int, cells: int) -> None:
    for count, limit, things in (
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (cells, MAX_CELLS, "cells"),
    ):
        if count > limit:
            raise TableError(f"This table is over the limit of {limit:,} {things}. Save a part.")
