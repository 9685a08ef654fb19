"""Finds the rows that are sums or means of others. It uses arithmetic, so any language works.

The evidence for a row is its weight, in powers of ten. A weight of 3 means that about one row of
real data in 1,000 would fit as well by chance.
"""

import re
from decimal import Decimal
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from treeplane.tables.cells import is_number, kind_of
from treeplane.tables.model import Cells
from treeplane.tables.notation import is_missing

Floats = NDArray[np.float64]  # with NaN for missing
Rows = NDArray[np.intp]
POSSIBLE, SURE = 2.5, 5.0  # the weights at which a row raises a doubt, and at which it is skipped
LABEL_WEIGHT = 2.0  # how much a row's label can add to its weight, or take from it
MOST_SUMMARIES = 6  # at either end of a table
# The next subtotal is sought within each of these distances. The near search is cheaper.
GROUP_SIZES = (64, 4096)
SAMPLE_ROWS = 200
# A total may differ by this share from the sum of its parts, which were rounded afterwards.
ROUNDING = 2e-3
TOTAL = re.compile(r"\b(sub)?totals?\b", re.IGNORECASE)


@np.errstate(all="ignore")
def find_totals(numbers: Floats, cells: Cells) -> Floats:
    """Return each row's weight as a summary of other rows.

    `numbers` holds the table's numeric columns, and `cells` holds the text of all its columns.
    """
    rows = np.arange(len(numbers))
    weights = np.maximum(
        _weigh_subtotals(numbers, cells, rows), _weigh_subtotals(numbers, cells, rows[::-1])
    )
    for order in (rows, rows[::-1]):
        order = order[weights[order] < POSSIBLE]
        found = _weigh_last_rows(numbers, cells, order)
        weights[order[len(order) - len(found) :]] = found
    data = rows[weights < POSSIBLE][-SAMPLE_ROWS:]
    largest, data_cells = np.nanmax(np.abs(numbers[data]), axis=0, initial=0), cells[data]
    for row in rows[weights >= SURE]:
        # The payment of a balance is a sum too, but only in one column, and has no label "total".
        has_many_sums = np.count_nonzero(np.abs(numbers[row]) > 2 * largest) > 1
        if has_many_sums or any(map(TOTAL.search, cells[row])):
            continue
        if _is_a_record(cells[row], cells[row - 1], data_cells):
            weights[row] = POSSIBLE
    # A grade book's first row may give the full marks: round numbers that no row exceeds.
    full = numbers[:SAMPLE_ROWS, ~np.isnan(numbers[0])]
    is_round_maximum = not (full[0] % 5).any() and not (full > full[0]).any()
    others_are_not_round = (full % 5 > 0).any(axis=0).all()
    if full.shape[1] > 2 and is_round_maximum and others_are_not_round:
        weights[0] = max(weights[0], POSSIBLE)
    return weights


def _is_a_record(row: Cells, above: Cells, data: Cells) -> bool:
    """Whether a row looks like real data, although it is a sum of other rows.

    It does if it has its own date, the next serial number, or only labels that other rows have.
    """
    known_labels = []
    for cell, previous, column in zip(row, above, data.T, strict=True):
        kind = kind_of(cell)
        if kind == "date" and cell != previous:
            return True
        if kind == "text":
            known_labels.append(not is_missing(cell) and cell in column)
        elif len(column) > 2 and all(each.isdecimal() for each in (*column[-3:], cell)):
            serials = [Decimal(each) for each in (*column[-3:], cell)]
            if all(after - before == 1 for before, after in pairwise(serials)):
                return True
    return bool(known_labels) and all(known_labels)


def _weigh_last_rows(numbers: Floats, cells: Cells, order: Rows) -> Floats:
    """Return the weights of the summaries at the end of `order`, or an empty array.

    Summaries are next to each other, so each of the last few rows is tried as the end of the data.
    """
    first = max(len(order) - MOST_SUMMARIES, len(order) // 2 + 1, 2)
    best, most = np.zeros(0), 0.0
    bulk = numbers.T.take(order[:first], axis=1)  # (columns, rows), which is faster to sum
    present = ~np.isnan(bulk)
    sums, counts = bulk.sum(axis=1, where=present), np.count_nonzero(present, axis=1)
    for end in range(first, len(order)):
        sample, last = order[:end][:: end // SAMPLE_ROWS + 1], order[end:]
        row, slack = numbers[order[end]], np.zeros(len(sums))
        # The largest row of real data is often near the sum of the others. So only a last row whose
        # text suggests a total may differ by more than ROUNDING.
        if len(last) == 1 and _weigh_labels(cells[last[0]], cells[sample]) >= LABEL_WEIGHT:
            slack = _rounding_error(row, counts, numbers[sample])
        found = np.array(
            [_weigh_row(each, sums, counts, numbers[sample], slack) for each in numbers[last]]
        )
        if slack.any() and not _is_labelled_as_a_total(cells[last[0]]):
            # Real data may have a new category or an empty cell, so a rough fit is only a doubt.
            exact = _weigh_row(row, sums, counts, numbers[sample])
            found = np.minimum(found, max(exact, POSSIBLE - LABEL_WEIGHT))
        if found.any():
            label_weights = np.array([_weigh_labels(each, cells[sample]) for each in cells[last]])
            if (
                len(last) == 1
                and label_weights[0] > 0
                and _is_close(row, sums, slack)[~np.isnan(row)].all()
            ):
                # So small a sum proves little, but with this label it deserves a doubt.
                found = np.maximum(found, POSSIBLE - label_weights)
            # A last row that does not fit, such as a maximum beside a mean, only raises a doubt. It
            # also lowers the weight of the rows that do fit.
            fits = (found > 0) & (found + label_weights >= POSSIBLE)
            found += label_weights - (LABEL_WEIGHT - label_weights[~fits]).sum()
            if found[fits].max(initial=0) >= POSSIBLE and found[fits].sum() >= most:
                best, most = np.maximum(found * fits, POSSIBLE), found[fits].sum()
        sums, counts = sums + np.nan_to_num(row), counts + ~np.isnan(row)
    return best


def _is_labelled_as_a_total(row: Cells) -> bool:
    """Whether a row is called "Total", or has no text at all."""
    text = [cell for cell in row if cell.strip() and not is_number(cell)]
    return not text or any(map(TOTAL.search, text))


def _is_close(values: Floats, sums: Floats, slack: Floats | float = 0) -> NDArray[np.bool_]:
    return np.isclose(values, sums, ROUNDING, 1e-9 + slack)


def _rounding_error(row: Floats, counts: Rows, sample: Floats) -> Floats:
    """Return how far a total may be from each column's sum, if it or its parts were rounded.

    This is 0 where the row is no larger than a part, as such a value would often fit by chance.
    """
    # The errors of the parts partly cancel, so their sum grows as the square root of their count.
    of_parts, of_total = _decimal_step(sample) * np.sqrt(counts), _decimal_step(row[None]) / 2
    is_largest = np.abs(row) > np.nanmax(np.abs(sample), axis=0, initial=0)
    return np.where(is_largest, np.maximum(of_parts, of_total), 0)


def _decimal_step(values: Floats) -> Floats:
    """Return the last decimal place that each column uses: 10 for 30 and 150, and 0.1 for 2.5."""
    powers = 10.0 ** np.arange(-6, 7)
    scaled = np.nan_to_num(values)[..., None] / powers
    divides = np.isclose(scaled, scaled.round(), 1e-12, 0).all(axis=0)
    steps: Floats = np.where(divides, powers, powers[0]).max(axis=1)
    return steps


def _weigh_row(
    row: Floats, sums: Floats, counts: Rows, sample: Floats, slack: Floats | float = 0
) -> float:
    """Return the weight of a row as the sums or the means of some other rows.

    `sums` and `counts` are for all those rows, by column. `sample` holds some of them. `slack` is
    how much further than usual the row may be from the sums.
    """
    filled = ~np.isnan(row) & (np.abs(sample) > 0).any(axis=0)
    own_step, means = _decimal_step(row[None]), sums / counts
    doubling = (
        (len(sample) > 2) & _is_close(row, 2 * sample[-1]) & _is_close(row, 4 * sample[-2:][0])
    )
    # In a series that doubles, such as 1, 2, 4, 8, each value is near the sum of the earlier ones.
    summed = _is_close(row, sums, slack) & ~doubling
    fits = filled & (summed | (np.abs(row - means) <= np.minimum(own_step, 1) * 0.501))
    new = fits & ~(sample == row).any(axis=0)  # a value that other rows have proves nothing
    if not new.any():
        return 0
    error, own_step = (np.abs(row - sums) * summed)[new], own_step[new]
    row, sample, step = row[new], sample[:, new], _decimal_step(sample[:, new])
    both = np.vstack([sample, row])
    span, excess = np.nanmax(both, 0) - np.nanmin(both, 0), abs(row) / np.nanmax(abs(sample), 0)
    # A chance fit is less likely if there are many possible values, or if no other row is as large
    # or as precise as this one.
    odds = 1 + span / (np.minimum(step, own_step) + 4 * error)
    odds *= np.where((excess > 1) | (own_step < np.minimum(step, 1)), counts[new] + 1, 1)
    odds *= np.maximum(excess, 1) ** 2
    # Columns in proportion, such as a count and its cost, are one piece of evidence.
    shapes = [column.tobytes() for column in (sample / span).round(2).T]
    least = dict(sorted(zip(shapes, odds.tolist(), strict=True), reverse=True))
    weight = np.log10(list(least.values())).sum()
    # A column that does not fit may hold rates. But each such column makes a chance fit likelier.
    if misses := filled.sum() - fits.sum():
        weight -= 1 + min(misses, fits.sum()) * np.log10(filled.sum())
    return float(np.nan_to_num(max(weight, 0)))


def _weigh_labels(row: Cells, others: Cells) -> float:
    """Return the weight that a row's text adds, which may be negative.

    A total has an empty cell or a word of its own. It seldom has a date or one of the data's
    categories.
    """
    clue, against = 0.0, 0
    for cell, column in zip(row, others.T, strict=True):
        seen = set(column.tolist())
        if kind_of(cell) == "date" or (cell in seen and not is_number(cell)):
            if len(seen) > 1 and not is_missing(cell):
                against += 1
        elif not is_number(cell):
            few = len(column) > 2 and len(seen) * 2 <= len(column) and len(cell) > 1
            odd = few or not cell.strip() or (len(cell) > 2 and all(map(is_number, seen)))
            # A new label means little in a column where every row has its own.
            clue = max(clue, LABEL_WEIGHT if odd or TOTAL.search(cell) else LABEL_WEIGHT / 10)
    return clue - LABEL_WEIGHT * against


def _weigh_subtotals(numbers: Floats, cells: Cells, order: Rows) -> Floats:
    """Return each row's weight as the sum of the rows since the previous subtotal.

    Subtotals are sure only if they continue to the end of the table.
    """
    weights = np.zeros(len(order))
    for start in (0, 1):  # a grand total may come first
        found: list[int] = []
        groups: list[Floats] = []
        weight = 0.0
        while weight >= len(groups) - 5 and (size := _group_size(numbers, order[start:])):
            parts, row = numbers[order[start : start + size]], order[start + size]
            groups.append(np.nansum(parts, axis=0))
            counts = np.count_nonzero(~np.isnan(parts), axis=0)
            weight += _weigh_row(numbers[row], groups[-1], counts, parts[-SAMPLE_ROWS:])
            found.append(row)
            start += size + 1
            # A pivot table also sums the last few groups, at each of its levels.
            summed = _is_close(numbers[row], groups[-1])
            levels = np.cumsum(groups[:-SAMPLE_ROWS:-1], axis=0)[1:, summed]
            while (
                start < len(order) and _is_close(numbers[order[start], summed], levels).all(1).any()
            ):
                found.append(order[start])
                start += 1
        reaches_the_end = len(order) - start <= 2
        least_groups, least_weight = (2, len(groups)) if reaches_the_end else (1, SURE)
        if len(groups) >= least_groups and weight >= least_weight:
            rest = cells[np.setdiff1d(order, found)[:SAMPLE_ROWS]]
            # A group may have any size, which makes a chance fit likelier.
            weight += _weigh_labels(cells[found[0]], rest) - len(groups) / 2
            if reaches_the_end:
                weights[found] = weight
            elif weight >= SURE - 1:
                weights[found] = POSSIBLE
            break
    return np.where(weights >= POSSIBLE, weights, 0.0)


def _group_size(numbers: Floats, order: Rows) -> int:
    """Count the rows before the first one that is their sum in most columns.

    Return 0 if none is.
    """
    for size in GROUP_SIZES:
        block = numbers[order[:size]]
        used = np.abs(block[1:]) > 0
        hits = (used & _is_close(block[1:], np.nancumsum(block[:-1], axis=0))).sum(axis=1)
        sums = np.flatnonzero(hits * 2 > used.sum(axis=1))
        if len(sums):
            best = sums[hits[sums] == hits[sums].max()]
            return int(best[-1]) + 1  # an earlier fit is chance, like the 3 in 1, 2, 3, 6
    return 0
