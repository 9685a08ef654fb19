"""The options of `read_table`. The build also writes TypeScript types from these."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypeAlias, TypedDict, cast

Kind: TypeAlias = Literal["number", "text", "date", "time"]


class Options(TypedDict, total=False):
    """Choices that replace the reader's guesses. They are plain data, and lines count from 1."""

    sheet: str | None
    encoding: str | None
    separator: str | None  # one character, or "aligned"
    header: int | Sequence[int] | None  # the line or lines that name the columns; 0 for none
    row_names: bool | None  # if one column has no name: whether it is the first
    keep: Sequence[int] | None  # lines to read as data
    skip: Sequence[int] | None  # lines to leave out
    kinds: Mapping[str, Kind] | None
    decimal: str | Mapping[str, str] | None  # "." or ",", for all columns or by name
    day_first: bool | None
    date_order: Mapping[str, str] | None  # "dmy", "mdy" or "ymd", by name
    first_year: Mapping[str, int] | None  # the earliest year that two digits stand for, by name
    short_times: Mapping[str, str] | None  # whether 4:15 is "h:mm" or "m:ss", by name
    missing: Mapping[str, Sequence[str]] | None  # the marks for no value, by name
    verbatim: Sequence[str] | None  # the columns in which male and Male differ


BY_COLUMN = ("kinds", "decimal", "date_order", "first_year", "short_times", "missing", "verbatim")
CAN_RENAME_COLUMNS = ("sheet", "encoding", "separator", "header", "row_names")


def settle(options: Options, choice: Options) -> Options:
    """Return the options with one more choice added, such as one of a doubt's `choices`.

    A choice of sheet, encoding, separator or header can change the columns' names, so it removes
    the options that refer to a column by name.
    """
    merged: dict[str, Any] = dict(options)
    if choice.keys() & CAN_RENAME_COLUMNS:
        stale = [name for name in BY_COLUMN if not isinstance(merged.get(name), str)]
        if "sheet" in choice:
            stale += ["header", "row_names", "keep", "skip"]
        merged = {name: value for name, value in merged.items() if name not in stale}
    for name, value in cast("dict[str, Any]", choice).items():
        old = merged.get(name)
        if isinstance(old, dict) and isinstance(value, dict):
            value = old | value
        elif name in ("keep", "skip", "verbatim"):
            value = sorted({*(old or ()), *value})
        merged[name] = value
        # A line cannot be both kept and skipped, so the newer choice wins.
        opposite = {"keep": "skip", "skip": "keep"}.get(name)
        if opposite and merged.get(opposite):
            merged[opposite] = sorted({*merged[opposite]} - {*cast("Any", choice)[name]})
    return cast("Options", merged)
