"""CSV, TSV and space-separated text to a grid of cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from math import inf
from typing import TYPE_CHECKING

import numpy as np

from treeplane.tables.cells import is_number
from treeplane.tables.model import Grid, TableError, check_shape
from treeplane.tables.wording import on_lines

if TYPE_CHECKING:
    from _csv import Reader

# The few accents of a table cannot tell the old regional encodings apart, so those are chosen.
ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]
SEPARATORS = "\t;|, "  # the earlier wins a tie: commas and spaces turn up inside cells too
ALIGNED = "  "  # columns lined up with spaces, whose cells may hold single ones
SAMPLE_CHARACTERS = 200_000
SAMPLE_ROWS = 200
CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
NOT_TEXT = "This file is not text or an xlsx workbook. Save the table as CSV or xlsx."


def read_delimited(data: bytes, encoding: str | None) -> Grid:
    text, encoding, notes = _decode(data, encoding)
    lines = io.StringIO(text, newline=None).readlines()
    hint = re.match(r'"?sep=(\S|\t)"?[\r\n]', text)  # Excel's way to name the separator
    if hint:
        lines[0] = "\n"
    separator = hint[1] if hint and hint[1] != '"' else _find_separator(lines)
    if separator == ALIGNED:
        lines, separator = _with_tabs(lines), "\t"
    check_shape(len(lines), 0, 0 if separator == " " else text.count(separator) + len(lines))

    reader, rows, ends = _reader(lines, separator), [], [0]
    try:
        for row in reader:
            rows.append(row)
            ends.append(reader.line_num)
    except csv.Error:
        raise _open_quote(ends[-1] + 1) from None
    check_shape(len(rows), max(map(len, rows), default=0), sum(map(len, rows)))

    starts = np.array(ends[:-1], dtype=np.intp) + 1
    tall = np.flatnonzero(np.diff(ends) > 1)
    for row_number in tall:
        _check_quotes(lines, ends[row_number], ends[row_number + 1], separator)
    if len(tall):
        notes.append(f"A cell in quotes runs over several lines, from {on_lines(starts[tall])}.")
    return Grid(rows, starts, notes, separator, encoding)


def _decode(data: bytes, chosen: str | None) -> tuple[str, str, list[str]]:
    from charset_normalizer import from_bytes

    # No threshold: a table's codes and symbols look like a mess beside prose.
    allowed = [chosen] if chosen else ENCODINGS
    match = from_bytes(data, cp_isolation=allowed, threshold=inf, preemptive_behaviour=False).best()
    if match is None:
        raise TableError(f"This file is not in the encoding {chosen}." if chosen else NOT_TEXT)
    text, notes = str(match), []
    start = text[:10_000]
    if len(CONTROL.findall(start)) > 2 + len(start) / 50:
        raise TableError(NOT_TEXT)
    if not chosen and not match.encoding.startswith("utf"):
        notes.append(
            "The file does not say which alphabet it uses. Read it as Western European; if letters "
            "look wrong, set the encoding or save the file as CSV UTF-8."
        )
    return text.replace("\0", "").replace("\ufeff", "").rstrip("\x1a"), match.encoding, notes


def _reader(lines: list[str], separator: str, strict: bool = False) -> "Reader":
    source: Iterator[str] = iter(lines)
    if separator == " ":
        source = (line.replace("\t", " ").strip(" \n") + "\n" for line in lines)
    return csv.reader(source, delimiter=separator, skipinitialspace=True, strict=strict)


def _find_separator(lines: list[str]) -> str:
    """The separator that cuts the most lines into the same number of cells."""
    sample, size = [], 0
    for line in islice(filter(str.strip, lines), SAMPLE_ROWS):
        sample.append(line[:SAMPLE_CHARACTERS])
        size += len(line)
        if size > SAMPLE_CHARACTERS:
            break
    sample = [line for line in sample if not line.startswith("# ")] or sample
    scores = {separator: _evenness(sample, separator) for separator in SEPARATORS}
    scores[ALIGNED] = _evenness(_with_tabs(sample), "\t")
    best = max(scores, key=scores.__getitem__)
    return best if scores[best][0] else "\t"


def _with_tabs(lines: list[str]) -> list[str]:
    return [re.sub(" {2,}", "\t", line.strip(" \n")) + "\n" for line in lines]


def _evenness(lines: list[str], separator: str) -> tuple[float, bool]:
    """The share of rows that have the commonest width, and whether any cell is a number."""
    try:
        rows = list(_reader(lines, separator))
    except csv.Error:
        rows = [line.split(separator) for line in lines]
    cut = [row for row in rows if len(row) > 1]
    if separator == " ":
        cut = [row for row in cut if not any(map(_holds_separator, row))]
    if not cut or len(cut) * (2 if separator == " " else 4) <= len(rows):
        return 0, False
    commonest = max(Counter(map(len, cut)).values())
    return commonest / len(rows), any(map(is_number, chain.from_iterable(cut[-5:])))


def _holds_separator(cell: str) -> bool:
    return bool(re.search("[,;|]", cell)) and " " not in cell and not is_number(cell)


def _check_quotes(lines: list[str], start: int, end: int, separator: str) -> None:
    """A stray quote would swallow the rows after it into one cell."""
    try:
        list(_reader(lines[start:end], separator, strict=True))
    except csv.Error:
        raise _open_quote(start + 1) from None


def _open_quote(line: int) -> TableError:
    return TableError(
        f'Line {line} has a cell that does not end. Look for a quote (") that is never closed.'
    )
