"""A column of cells to numbers, however they are written."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from treeplane.tables.cells import (
    DIGITS_TO_NINES,
    MISSING_AMONG_VALUES,
    NumberForm,
    form_of,
    number_form,
    plain,
)
from treeplane.tables.model import Cells, Lines
from treeplane.tables.wording import quoted

Floats = NDArray[np.float64]
AS_NAN = dict.fromkeys(MISSING_AMONG_VALUES, "nan")
# No thousands mark follows a lone zero.
FRACTION = re.compile(r"(?<![\d.,'’])0([.,])\d")


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The decimal mark that most of these cells use, if any of them shows it."""
    forms = filter(None, map(form_of, cells))
    votes = Counter(form.decimal_marks for form in forms if len(form.decimal_marks) == 1)
    return max(votes, key=votes.__getitem__, default=None)


def read_plain_numbers(cells: list[str]) -> Floats | None:
    """The quick way, for the usual column: None unless Python itself reads every cell."""
    for readable in (cells, map(AS_NAN.get, cells, cells)):
        try:
            values = np.fromiter(map(float, readable), np.float64, len(cells))
        except ValueError:
            continue
        return None if "_" in "".join(cells) else values  # to Python, 1_2 is 12
    return None


def read_numbers(cells: Cells, lines: Lines, decimal: str, told: bool) -> tuple[Floats, list[str]]:
    """Numbers, with NaN for each cell that is not one, and what was assumed.

    Cells are read a shape at a time, so that Python loops over a few shapes and not every row.
    `decimal` settles what the column leaves open; unless the user `told` it, a note says so.
    """
    text = plain("\0".join(cells.tolist()))
    cells = np.array(text.split("\0"), object)
    groups = [
        (form, rows)
        for shape, rows in _group(text.translate(DIGITS_TO_NINES).split("\0"))
        if (form := number_form(shape))
    ]
    unit = _common_unit(groups)
    groups = [(form, rows) for form, rows in groups if form.unit in ("", unit)]
    notes = [f"read the numbers without their {quoted(unit)}"] if unit else []

    shown = {form.decimal_marks for form, _ in groups} & {".", ","}
    if not shown and (fraction := FRACTION.search(text)):
        shown = {fraction[1]}
    if len(shown) == 1:
        (decimal,) = shown
    values = np.full(len(cells), np.nan)
    for form, rows in groups:
        mark = decimal if decimal in form.decimal_marks else form.decimal_marks
        values[rows] = _convert(cells[rows], form, mark)

    doubtful = [rows[0] for form, rows in groups if form.has_marks and len(form.decimal_marks) > 1]
    if len(shown) > 1:
        notes.append("some numbers have a decimal point and some a decimal comma")
    elif shown == {","}:
        notes.append("read the commas as decimal marks")
    if doubtful and len(shown) != 1 and not told:
        row = min(doubtful)
        if decimal == "," or "," in cells[row]:
            notes.append(
                f"{quoted(cells[row])} on line {lines[row]} is ambiguous, as its mark could be for "
                f"thousands or for decimals. Read it as {values[row]:.12g}; set the decimal mark "
                "if that is wrong"
            )
    return values, notes


def _group(shapes: list[str]) -> Iterator[tuple[str, NDArray[np.intp]]]:
    """Each shape, with the rows that have it."""
    code_of = {shape: code for code, shape in enumerate(dict.fromkeys(shapes))}
    codes = np.fromiter(map(code_of.__getitem__, shapes), np.intp, len(shapes))
    rows = np.split(np.argsort(codes, kind="stable"), np.bincount(codes).cumsum()[:-1])
    return zip(code_of, rows, strict=True)


def _common_unit(groups: list[tuple[NumberForm, NDArray[np.intp]]]) -> str:
    """The column's unit. A word counts only if most cells have it: "5 plus" is no 5."""
    counts: Counter[str] = Counter()
    for form, rows in groups:
        counts[form.unit] += len(rows)
    unit = max(filter(None, counts), key=counts.__getitem__, default="")
    return "" if unit.isalpha() and counts[unit] * 2 <= counts.total() else unit


def _convert(cells: Cells, form: NumberForm, decimal: str) -> Floats:
    kept = "0123456789" + decimal + ("eE+-" if form.has_exponent else "")
    dropped = dict.fromkeys(set(cells[0]) - set(kept))
    table = str.maketrans({",": ".", **dropped})
    digits = "\0".join(cells.tolist()).translate(table).split("\0")
    sizes: Floats = np.abs(np.fromiter(map(float, digits), np.float64, len(cells)))
    return -sizes if form.negative else sizes
