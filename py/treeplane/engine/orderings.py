"""Each node's rows, lined up by a column, ready to be cut.

An *ordering* lines up every node of a level at once. A column with missing values has two: one
with them last, to try them on the right of each cut, and one with them first.

Several trees grow together as further nodes of the same level. Tree t calls row r `t * n_rows + r`.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from treeplane.engine.columns import Columns
from treeplane.engine.level import Array, Level

BLOCK = 2**15  # places to work on at once: few enough to stay in the processor's cache
LEFT, RIGHT = 1, 2  # where a row goes next; 0 is nowhere, for a row that has reached its leaf


class Block(NamedTuple):
    """A few orderings of one level."""

    order: Array  # (orderings, places) row numbers
    column: Array  # (orderings, nodes) what each is sorted by; (orderings, 1) if all nodes agree
    missing_first: Array  # (orderings,)


def blocks_of(count: int, places: int) -> Iterator[slice]:
    step = max(BLOCK // places, 1)
    return (slice(start, min(start + step, count)) for start in range(0, count, step))


class KeptSorted:
    """Every column's ordering, handed down from level to level with no more sorting."""

    def __init__(self, columns: Columns, trees: int) -> None:
        twice = (columns.missing > 0) & ~columns.is_category
        self.column = np.arange(columns.n_columns).repeat(1 + twice)
        self.missing_first = np.zeros(len(self.column), bool)
        self.missing_first[1:] = self.column[1:] == self.column[:-1]
        order = np.empty((len(self.column), trees, columns.n_rows), np.intp)
        order[~self.missing_first] = columns.order[:, None]
        for ordering in self.missing_first.nonzero()[0]:
            column = self.column[ordering]
            order[ordering] = np.roll(columns.order[column], columns.missing[column])
        if trees > 1:
            order += np.arange(trees)[:, None] * columns.n_rows
        self.order = order.reshape(len(order), -1)  # (orderings, places)

    def blocks(self) -> Iterator[Block]:
        for block in blocks_of(*self.order.shape):
            yield Block(self.order[block], self.column[block, None], self.missing_first[block])

    def regroup(self, goes: Array, places: int) -> None:
        """Pick out the rows that go LEFT, then those that go RIGHT. Picking keeps them sorted."""
        count = len(self.order)
        regrouped = self.order.ravel()[: count * places].reshape(count, places)  # the same memory
        for block in blocks_of(*self.order.shape):
            order = self.order[block]
            sides = goes.take(order).ravel()
            left = order.compress(sides == LEFT).reshape(len(order), -1)
            right = order.compress(sides == RIGHT).reshape(len(order), -1)
            np.concatenate([left, right], axis=1, out=regrouped[block])
        self.order = regrouped


def sorted_afresh(columns: Columns, level: Level, drawn: Array) -> Iterator[Block]:
    """Orderings for nodes that each try their own few columns: `drawn` is (draws, nodes).

    Sorting a few columns at each level costs less than keeping all of them sorted.
    """
    n_rows = columns.n_rows
    tree_start = level.rows // n_rows * n_rows
    rows = level.rows - tree_start
    key_type = np.int32 if len(level.sizes) * n_rows < 2**31 else np.int64
    node_key = level.spread(np.arange(len(level.sizes), dtype=key_type) * n_rows)
    for block in blocks_of(len(drawn), len(rows)):
        column_start = (drawn[block] * n_rows).repeat(level.sizes, axis=1)
        position = columns.position.take(column_start + rows)
        for missing_first in (False, True)[: 1 + columns.has_missing]:
            if missing_first:
                missing = columns.missing[drawn[block]].repeat(level.sizes, axis=1)
                position = (position + missing) % n_rows
            keys = position + node_key
            keys.sort(axis=1)
            keys -= node_key
            if missing_first:
                keys = (keys - missing) % n_rows
            order = columns.order.take(np.add(column_start, keys, dtype=np.intp)) + tree_start
            yield Block(order, drawn[block], np.full(len(order), missing_first))
