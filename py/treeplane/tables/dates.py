"""A column of cells to dates."""

import re
from collections.abc import Iterable
from datetime import date, datetime, time
from functools import cache

import numpy as np
from numpy.typing import NDArray

from treeplane.tables.cells import DATE, plain
from treeplane.tables.model import Lines
from treeplane.tables.wording import quoted

EPOCH = date(1970, 1, 1)
MICROSECONDS_A_DAY = 86_400 * 10**6
NO_DATE = np.iinfo(np.int64).min  # NaT
SERIAL_ZERO = np.datetime64("1899-12-30")
LAST_SERIAL = 2_958_465  # the end of the year 9999


def shows_day_first(cells: Iterable[str]) -> bool | None:
    """Whether most dates that can be read only one way, such as 31/01/2024, start with the day."""
    lead = 0
    for cell in cells:
        if match := re.match(r"\s*(\d\d?)[-/.](\d\d?)[-/.]\d\d", cell):
            lead += (int(match[1]) > 12) - (int(match[2]) > 12)
    return lead > 0 if lead else None


def read_dates(
    cells: list[str], lines: Lines, day_first: bool | None, told: bool
) -> tuple[NDArray[np.datetime64], list[str]]:
    """Dates, with NaT for each cell that is not one, and what was assumed.

    `day_first` settles what the column leaves open; unless the user `told` it, a note says so.
    """
    matches = {
        cell: match
        for cell in dict.fromkeys(cells)
        if (match := DATE.fullmatch(plain(cell).strip()))
    }
    year_last = list(
        dict.fromkeys(filter(None, (match["year_last"] for match in matches.values())))
    )
    shown = shows_day_first(year_last)
    order = next(choice for choice in (shown, day_first, True) if choice is not None)

    # Far fewer days and times of day than moments are distinct, so each is parsed once.
    days, times = cache(_days), cache(_microseconds)
    moments = {}
    for cell, match in matches.items():
        try:
            day = days(*match.group("year_first", "year_last", "named"), order)
            moments[cell] = day * MICROSECONDS_A_DAY + times(match["time"])
        except (ValueError, OverflowError):
            continue
    counts = np.array([moments.get(cell, NO_DATE) for cell in cells], np.int64)
    values = counts.view("datetime64[us]")

    notes = []
    if year_last and shown is None and not told:
        first, other = ("day", "month") if order else ("month", "day")
        example = next(cell for cell, match in matches.items() if match["year_last"])
        notes.append(
            f"{quoted(example)} on line {lines[cells.index(example)]} is ambiguous, as the day or "
            f"the month could come first. Read it {first} first; set the date order if the {other} "
            "comes first"
        )
    if any(
        not re.search(r"\d{4}", match["year_last"] or match["named"] or "0000")
        for match in matches.values()
    ):
        notes.append("read two-digit years as 1969 to 2068")
    if any(re.search("[-+]", match["time"] or "") for match in matches.values()):
        notes.append("moved times with an offset to UTC")
    return _coarsest(values), notes


def dates_from_numbers(
    numbers: NDArray[np.float64], lines: Lines
) -> tuple[NDArray[np.datetime64], list[str]]:
    """For a column that the user calls dates: 20240131, or a spreadsheet's count of days."""
    if (numbers > LAST_SERIAL).any():
        texts = (f"{number:.0f}" for number in numbers.tolist())
        return read_dates([f"{t[:4]}-{t[4:6]}-{t[6:]}" for t in texts], lines, None, True)
    seconds = np.where(numbers > 0, numbers * 86_400, np.nan).round().astype("timedelta64[s]")
    return _coarsest(SERIAL_ZERO + seconds), ["read the numbers as a spreadsheet's count of days"]


def _coarsest(values: NDArray[np.datetime64]) -> NDArray[np.datetime64]:
    for unit in ("datetime64[D]", "datetime64[s]"):
        if np.array_equal(values.astype(unit), values, equal_nan=True):
            return values.astype(unit)
    return values


def _days(year_first: str | None, year_last: str | None, named: str, day_first: bool) -> int:
    # dateutil would swap a day and month that do not fit, in silence, so it gets only named months.
    if year_first:
        year, month, day = [*map(int, re.split("[-/.]", year_first)), 1][:3]
    elif year_last:
        first, second, year = map(int, re.split("[-/.]", year_last))
        day, month = (first, second) if day_first else (second, first)
    else:
        parsed = _parse(named)
        year, month, day = parsed.year, parsed.month, parsed.day
        year = year if re.search(r"\d{4}", named) else year % 100
    if year < 100 and not year_first:
        year += 1900 if year >= 69 else 2000
    return (date(year, month, day) - EPOCH).days


def _microseconds(text: str | None) -> int:
    """From midnight UTC."""
    if text is None:
        return 0
    is_iso = text[2] == ":" and " " not in text and text[-1] in "0123456789Z"
    clock = time.fromisoformat(text) if is_iso else _parse(text).timetz()
    offset = clock.utcoffset()
    seconds = clock.hour * 3600 + clock.minute * 60 + clock.second
    return (seconds - (int(offset.total_seconds()) if offset else 0)) * 10**6 + clock.microsecond


def _parse(text: str) -> datetime:
    from dateutil.parser import parse

    return parse(text, default=datetime(2000, 1, 1), dayfirst=True)
