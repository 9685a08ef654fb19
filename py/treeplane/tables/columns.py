"""Give each column its kind: number, date or text."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import chain
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from treeplane.tables.cells import is_date, is_missing, is_number, sample_of
from treeplane.tables.dates import dates_from_numbers, read_dates, shows_day_first
from treeplane.tables.layout import Layout
from treeplane.tables.model import Cells, Kind, Lines, TableError
from treeplane.tables.numbers import decimal_mark, read_numbers, read_plain_numbers
from treeplane.tables.wording import counted, listed, on_lines, quoted
from treeplane.tables.words import read_words

Column = tuple[NDArray[Any], list[str]]  # values, and notes on them
MOST_STRAYS = 0.1  # the share of a column of numbers or dates that may be something else
LARGEST_EXACT = 2**53
PADDED_CODE = re.compile(r"0\d{2,}")


@dataclass
class Habits:
    """How this file writes numbers and dates, for the columns that do not show it themselves."""

    decimal: str
    told_decimal: bool
    day_first: bool | None
    told_day_first: bool


def read_columns(
    layout: Layout,
    kinds: Mapping[str, Kind],
    day_first: bool | None,
    decimal: str | None,
    separator: str | None,
) -> tuple[dict[str, NDArray[Any]], list[str]]:
    _check_kinds(kinds, layout.names)
    samples = [sample_of(cells) for cells in layout.cells.T]
    habits = Habits(
        decimal or decimal_mark(chain(*samples)) or ("," if separator == ";" else "."),
        decimal is not None,
        shows_day_first(chain(*samples)) if day_first is None else day_first,
        day_first is not None,
    )
    columns = {}
    names_by_note = defaultdict(list)
    marks: Counter[str] = Counter()
    for name, cells, sample in zip(layout.names, layout.cells.T, samples, strict=True):
        values, notes = _read_column(cells, layout.lines, sample, kinds.get(name), habits)
        columns[name] = values
        absent = np.equal(values, np.array(None)) if values.dtype == object else np.isnan(values)
        marks.update(cells[absent].tolist())
        for note in notes + ["there are no values"] * bool(absent.all()):
            names_by_note[note].append(quoted(name))
    notes = [f"In {listed(names)}: {note}." for note, names in names_by_note.items()]
    return columns, notes + _missing_marks(marks)


def read_cell(text: str, kind: Kind) -> NDArray[Any]:
    """A typed value, as a column of one."""
    habits = Habits(".", True, None, True)
    return _read_column(np.array([text], object), np.ones(1, np.intp), [], kind, habits)[0]


def _check_kinds(kinds: Mapping[str, Kind], names: list[str]) -> None:
    for name, kind in kinds.items():
        if name not in names:
            raise TableError(f"There is no column {quoted(name)} in {listed(map(quoted, names))}.")
        if kind not in get_args(Kind):
            raise TableError(f'A kind is "number", "text" or "date", not {kind!r}.')


def _missing_marks(cells: Counter[str]) -> list[str]:
    marks: Counter[str] = Counter()
    for cell, count in cells.items():
        if cell.strip() and is_missing(cell):
            marks[cell.strip()] += count
    found = listed(f"{quoted(mark)} ({counted(count, 'cell')})" for mark, count in marks.items())
    return [f"Read {found} as missing."] if found else []


def _read_column(
    cells: Cells, lines: Lines, sample: list[str], chosen: Kind | None, habits: Habits
) -> Column:
    kind = chosen or _likely_kind(sample)
    if kind == "text":
        return read_words(cells.tolist())
    values, notes = _read_values(cells, lines, kind, habits)
    unread = np.flatnonzero(~np.isfinite(values))
    others = {cell for cell in set(cells[unread]) if not is_missing(cell)}
    strays = [row for row in unread.tolist() if cells[row] in others] if others else []
    values[unread] = None
    if strays:
        example = f"{quoted(cells[strays[0]])} on line {lines[strays[0]]} is not a {kind}"
        read = len(cells) - len(unread)
        if not chosen and len(strays) > max(MOST_STRAYS * (read + len(strays)), read >= 3):
            return _as_text(cells, example)
        rest = f", as are the cells on {on_lines(lines[strays[1:]])}" if strays[1:] else ""
        notes.append(f"{example}, so it is taken as missing{rest}")
    if kind == "number":
        long = cells[np.abs(values) >= LARGEST_EXACT]
        if not chosen and len(long) and "".join(long).isdecimal():
            return _as_text(cells, f"{quoted(long[0])} has more digits than a number can keep")
        notes += _suspect_codes(values, sample)
    return values, notes


def _likely_kind(sample: list[str]) -> Kind:
    if sum(map(is_number, sample)) * 2 >= len(sample):
        return "number"
    return "date" if sum(map(is_date, sample)) * 2 >= len(sample) else "text"


def _read_values(cells: Cells, lines: Lines, kind: Kind, habits: Habits) -> Column:
    if kind == "date":
        if (numbers := read_plain_numbers(cells.tolist())) is not None:
            return dates_from_numbers(numbers, lines)
        return read_dates(cells.tolist(), lines, habits.day_first, habits.told_day_first)
    if habits.decimal == "." and (values := read_plain_numbers(cells.tolist())) is not None:
        return values, []
    return read_numbers(cells, lines, habits.decimal, habits.told_decimal)


def _as_text(cells: Cells, reason: str) -> Column:
    values, notes = read_words(cells.tolist())
    return values, [f"read as text, because {reason}", *notes]


def _suspect_codes(values: NDArray[np.float64], sample: list[str]) -> list[str]:
    if code := next(filter(PADDED_CODE.fullmatch, sample), None):
        return [f"read {quoted(code)} as a number. If these are codes, set the kind to text"]
    negative = values[values < 0]
    if len(negative) and negative[0] in (-99, -999, -9999) and (negative == negative[0]).all():
        return [f"kept {negative[0]:g} as a number. If it stands for missing, empty those cells"]
    return []
