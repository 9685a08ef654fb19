"""Find the table in a grid: its column names, and which rows and columns are data."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from itertools import chain, compress

import numpy as np
from numpy.typing import NDArray

from treeplane.tables.cells import is_missing, is_number
from treeplane.tables.header import Row, could_be_data, filled, find_top, is_units
from treeplane.tables.model import Cells, Grid, Lines, TableError, check_shape
from treeplane.tables.wording import counted, listed, on_lines, quoted

TOTAL = re.compile(r"((grand|sub) ?)?totals?:?|(sum|summe|gesamt|average|mean):?", re.IGNORECASE)
MOST_FOOTNOTES = 20
MOST_NOTES_OF_A_KIND = 5


@dataclass
class Layout:
    names: list[str]
    cells: Cells  # (rows, columns) of str
    lines: Lines
    header: int
    notes: list[str]

    def skip(self, rows: NDArray[np.bool_], reason: str) -> None:
        if rows.any():
            self.notes.append(f"Skipped {on_lines(self.lines[rows])}: {reason}.")
            self.cells, self.lines = self.cells[~rows], self.lines[~rows]


def find_layout(grid: Grid, header: int | None) -> Layout:
    used = np.array([any(map(str.strip, row)) for row in grid.rows], bool)
    rows, lines = list(compress(grid.rows, used.tolist())), grid.lines[used]
    if not rows:
        raise TableError("This file is empty." if grid.sheet is None else "This sheet is empty.")
    top, named = find_top(rows) if header is None else _chosen_top(lines, header)
    names, start, notes = rows[top] if named else [], top + named, []
    if top:
        notes.append(f"Skipped {on_lines(lines[:top])}, above the table: {_excerpt(rows[0])}.")
    if not named:
        notes.append("No line names the columns, so they are called column 1, column 2 and so on.")
    elif start < len(rows) and is_units(rows, start):
        notes.append(f"Skipped line {lines[start]}, under the names: {_excerpt(rows[start])}.")
        start += 1
    elif header is None and could_be_data(rows, top):
        notes.append(f"Took line {lines[top]} as the column names, though it could be data.")
    blank = grid.lines[~used]
    blank = blank[(blank > lines[top]) & (blank < lines[-1])]
    if len(blank):
        notes.append(f"Skipped blank {on_lines(blank)}.")
    end = _find_end(rows, lines, start)
    if end < len(rows):
        notes.append(f"Skipped {on_lines(lines[end:])}, below the table: {_excerpt(rows[end])}.")

    layout = _square(names, rows[start:end], lines[start:end], notes)
    layout.header = int(lines[top]) if named else 0
    _skip_repeated_names(layout)
    _skip_totals(layout)
    if not len(layout.lines):
        raise TableError(f"There are no rows of data under {_excerpt(rows[top])}.")
    _refuse_prose(layout, grid.separator)
    _name_columns(layout)
    return layout


def _excerpt(row: Row) -> str:
    return quoted(", ".join(filter(None, row)))


def _chosen_top(lines: Lines, header: int) -> tuple[int, bool]:
    if header and header not in lines:
        raise TableError(f"Line {header} cannot name the columns: there is nothing on it.")
    return int(np.searchsorted(lines, header)), bool(header)


def _find_end(rows: list[Row], lines: Lines, start: int) -> int:
    """Where footnotes begin: the last rows, each a lone cell, set off by a gap or a mark."""
    first = len(rows)
    while first > max(start + 1, len(rows) - MOST_FOOTNOTES) and _is_lone(rows[first - 1]):
        first -= 1
    for index in range(first, len(rows)):
        marked = re.match(r"(?i)[*#©`]|(sources?|notes?):", rows[index][0])
        if filled(rows[first - 1]) > 1 and (marked or lines[index] > lines[index - 1] + 1):
            return index
    return len(rows)


def _is_lone(row: Row) -> bool:
    return filled(row) == 1 and not any(map(is_number, row))


def _square(names: Row, rows: list[Row], lines: Lines, notes: list[str]) -> Layout:
    """Bring the rows to one width. A row with a cell too few or too many could put any of its
    values under the wrong name, so it is left out."""
    lengths = np.fromiter(map(len, rows), np.intp, len(rows))
    width = int(np.bincount(lengths, minlength=1).argmax())
    while names and not names[-1].strip():
        names = names[:-1]
    commonest = list(compress(rows[:200], lengths[:200] == width))
    if _has_row_names(names, commonest):
        names = ["", *names]
        notes.append("The rows have one cell more than there are names: took the first as unnamed.")
    needed = len(names) or width
    if names and (lengths == needed).sum() >= (lengths > needed).sum() / 4:
        width = needed
    width = max(width, needed)
    check_shape(len(rows), width, len(rows) * width)

    # Some programs, and people, leave off the empty cells at a row's end.
    short = (lengths < needed) & (lengths > 1)
    ragged = bool(names) and short.sum() >= max(3, len(rows) / 5)
    if ragged:
        notes.append(f"Took the cells that {on_lines(lines[short])} lack at the end as missing.")
    keep = np.ones(len(rows), bool)
    for index in np.flatnonzero(lengths != width).tolist():
        row = rows[index]
        keep[index] = (len(row) >= needed or (ragged and short[index])) and not filled(row[width:])
        if keep[index]:
            rows[index] = row[:width] + [""] * (width - len(row))
    notes += _broken_rows(list(compress(rows, ~keep)), lines[~keep], needed, len(rows))

    kept = chain.from_iterable(compress(rows, keep.tolist()))
    cells = np.fromiter(kept, object, keep.sum() * width).reshape(keep.sum(), width)
    return Layout(names + [""] * (width - len(names)), cells, lines[keep], 0, notes)


def _has_row_names(names: Row, rows: list[Row]) -> bool:
    """R writes a name before each row, and nothing above those names."""
    return (
        len(names) > 1
        and len(rows) > 1
        and all(len(row) == len(names) + 1 and row[-1] for row in rows)
        and len({row[0] for row in rows}) == len(rows)
    )


def _broken_rows(rows: list[Row], lines: Lines, width: int, total: int) -> list[str]:
    causes = [
        f"line {line}, which has {counted(len(row), 'cell')} where the table has {width}: "
        f"{quoted(', '.join(row), 90)}"
        for row, line in zip(rows[:MOST_NOTES_OF_A_KIND], lines, strict=False)
    ]
    if len(rows) > min(total / 2, max(total / 3, 3)):
        raise TableError(f"This is not a table: many lines do not fit the rest. See {causes[0]}.")
    others = lines[MOST_NOTES_OF_A_KIND:]
    if len(others):
        causes.append(f"{on_lines(others)}, with too few or too many cells as well")
    return [f"Skipped {cause}." for cause in causes]


def _skip_repeated_names(layout: Layout) -> None:
    """Tables pasted one under another bring their names again, and perhaps a title."""
    if not layout.header:
        return
    names = [name.strip() for name in layout.names]
    column = next((index for index, name in enumerate(names) if name), 0)
    repeats = layout.cells[:, column] == layout.names[column]
    for index in np.flatnonzero(repeats).tolist():
        repeats[index] = [cell.strip() for cell in layout.cells[index]] == names
        if repeats[index] and index and len(names) > 1 and _is_lone(list(layout.cells[index - 1])):
            repeats[index - 1] = True
    layout.skip(repeats, "the table's heading again")


def _skip_totals(layout: Layout) -> None:
    """The last rows, where they open with a word such as Total that no row above does."""
    totals = np.zeros(len(layout.lines), bool)
    for index in range(len(totals) - 1, max(len(totals) - 4, 1), -1):
        row = [(column, cell) for column, cell in enumerate(layout.cells[index]) if cell]
        if len(row) < 2 or not TOTAL.fullmatch(row[0][1].strip()):
            break
        (column, label), *others = row
        only_numbers = all(is_number(cell) or is_missing(cell) for _, cell in others)
        totals[index] = only_numbers and label not in layout.cells[:index, column]
    layout.skip(totals, "a summary of the rows above")


def _refuse_prose(layout: Layout, separator: str | None) -> None:
    cells = layout.cells[:200].ravel().tolist()
    wordy = sum(cell.count(" ") > 3 for cell in cells) > len(cells) / 2
    sentences = separator == " " and any("lack at the end" in note for note in layout.notes)
    if (wordy and len(layout.names) == 1) or sentences:
        raise TableError(
            "This looks like running text, not a table. Put a comma, a semicolon or a tab between "
            "the cells of each row."
        )


def _name_columns(layout: Layout) -> None:
    """Drop the columns that hold no data, and give each of the rest a name of its own."""
    names = [" ".join(unicodedata.normalize("NFC", name).split()) for name in layout.names]
    kept = [index for index, name in enumerate(names) if name or any(layout.cells[:, index])]
    if len(kept) < len(names):
        layout.notes.append(f"Skipped {counted(len(names) - len(kept), 'empty, unnamed column')}.")
    if layout.header and len(kept) > 1 and _is_index(names[kept[0]], layout.cells[:, kept[0]]):
        layout.notes.append("Skipped the first column, which has no name and numbers the rows.")
        del kept[0]
    if len(kept) < len(names):
        layout.cells = layout.cells[:, kept]

    layout.names, renamed = [], []
    uses: Counter[str] = Counter()
    taken = set(names)
    for position, index in enumerate(kept, 1):
        name = wanted = names[index] or f"column {position}"
        uses[wanted] += 1
        if uses[wanted] > 1 or (not names[index] and wanted in taken):
            while name in taken:
                name = f"{wanted} ({max(uses[wanted], 2)})"
                uses[wanted] += name in taken
        taken.add(name)
        layout.names.append(name)
        if layout.header and name != names[index]:
            renamed.append(quoted(name))
    if renamed:
        layout.notes.append(f"Made up {listed(renamed)} where a name was missing or repeated.")


def _is_index(name: str, cells: Cells) -> bool:
    return name in ("", "Unnamed: 0") and "".join(cells).isdecimal() and len({*cells}) == len(cells)
