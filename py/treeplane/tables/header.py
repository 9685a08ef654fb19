"""Tell titles, column names and units from data, by comparing a row with the rows below it."""

import re
from collections import Counter
from itertools import pairwise, zip_longest

from treeplane.tables.cells import is_missing, is_value

Row = list[str]
SAMPLE_ROWS = 150
MOST_TITLE_ROWS = 50


class Profile:
    """What the cells of each column are like, in a sample of rows."""

    def __init__(self, rows: list[Row]) -> None:
        self.seen = [
            Counter(cell.strip() for cell in column if not is_missing(cell))
            for column in zip_longest(*rows, fillvalue="")
        ]
        self.holds_values = [
            sum(count for cell, count in seen.items() if is_value(cell)) > seen.total() * 0.6
            for seen in self.seen
        ]

    def judge(self, row: Row) -> Counter[str]:
        """Count the cells that are "usual", "new" among categories, or a "word" among values."""
        verdicts: Counter[str] = Counter()
        named_by_numbers = _counts_up(row)
        for cell, seen, holds_values in zip(row, self.seen, self.holds_values, strict=False):
            if is_missing(cell):
                continue
            if cell.strip() in seen:
                verdicts["usual"] += 1
            elif holds_values:
                verdicts["usual" if is_value(cell) and not named_by_numbers else "word"] += 1
            elif len(seen) * 2 <= seen.total():
                verdicts["new"] += 1
        return verdicts


def _counts_up(row: Row) -> bool:
    """Whether a row's numbers are years in order, or 0, 1, 2…, as column names can be."""
    values = [cell.strip() for cell in row if is_value(cell)]
    if len(values) < 2 or not all(re.fullmatch("[0-9]{1,4}", cell) for cell in values):
        return False
    numbers = list(map(int, values))
    steps = {after - before for before, after in pairwise(numbers)}
    years = all(1800 <= number <= 2200 for number in numbers) and steps <= {-1, 1, 2, 5, 10}
    return years or (len(numbers) > 2 and numbers == list(range(len(numbers))))


def filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _profile_below(rows: list[Row], index: int) -> Profile:
    step = len(rows) // SAMPLE_ROWS + 1
    sample = rows[index + 1 : index + 20] + rows[index + 20 :: step]
    return Profile([row for row in sample if row != rows[index]])


def _names_columns(rows: list[Row], index: int) -> bool:
    profile, row = _profile_below(rows, index), rows[index]
    if len(row) == len(profile.seen) - 1 and profile.seen[-1]:
        row = ["", *row]  # R writes no name over its row names
    verdicts = profile.judge(row)
    return 3 * verdicts["word"] + verdicts["new"] >= verdicts["usual"]


def could_be_data(rows: list[Row], index: int) -> bool:
    """Whether nothing sets a row apart from those below it."""
    verdicts = _profile_below(rows, index).judge(rows[index])
    return not verdicts["word"] and not verdicts["new"]


def find_top(rows: list[Row]) -> tuple[int, bool]:
    """The table's first row, below any titles, and whether it names the columns."""
    fills = sorted(map(filled, rows[: 2 * MOST_TITLE_ROWS]))
    usual_fill = fills[len(fills) * 3 // 4]
    for index, row in enumerate(rows[:MOST_TITLE_ROWS]):
        if re.match("# |#$|```", row[0]) and filled(row) < usual_fill:
            continue
        unnamed_index = len(row) == 2 and not row[0]
        if filled(row) + unnamed_index <= usual_fill / 2 and not _is_sparse_data(rows, index):
            continue
        if not _names_columns(rows, index):
            return index, False
        if not _is_above_names(rows, index):
            return index, True
    return 0, _names_columns(rows, 0)


def _is_sparse_data(rows: list[Row], index: int) -> bool:
    verdicts = _profile_below(rows, index).judge(rows[index])
    if not verdicts["usual"] or verdicts["word"] or verdicts["new"]:
        return False
    return index + 1 < len(rows) and not _names_columns(rows, index + 1)


def _is_above_names(rows: list[Row], index: int) -> bool:
    """Whether a fuller row of names follows, as it does a row of group names."""
    if index + 2 >= len(rows) or filled(rows[index + 1][1:]) <= filled(rows[index][1:]):
        return False
    verdicts = _profile_below(rows, index + 1).judge(rows[index + 1])
    return verdicts["word"] > 0 and not verdicts["usual"]


def is_units(rows: list[Row], index: int) -> bool:
    """Whether the row under the names gives units, or only underlines them."""
    row = rows[index]
    if index + 1 == len(rows):
        return False
    if all(re.fullmatch(r"[-=:+ ]*", cell) for cell in row):
        return True
    verdicts = _profile_below(rows, index).judge(row)
    others = sum(not is_missing(cell) for cell in row) - verdicts["word"]
    return not verdicts["usual"] and verdicts["word"] > min(others, 1)
