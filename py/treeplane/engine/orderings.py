"""Each node's rows, lined up by a column, ready to be cut.

An *ordering* lines up every node of a level at once. Missing values come first. Orderings travel as
two arrays: `order`, (orderings, places) row numbers; and the `column` that each is sorted by,
(orderings, nodes), or (orderings, 1) if all nodes agree.

Several trees grow together as further nodes of the same level. Tree t calls row r `t * n_rows + r`.
"""

import numpy as np

from treeplane.engine.columns import Columns
from treeplane.engine.level import Level
from treeplane.engine.machine import SORT, Array, blocks_of, counting, keep, pick

LEFT, RIGHT = np.array(1, np.int8), np.array(2, np.int8)


class KeptSorted:
    """Every column's ordering, handed down from level to level with no more sorting."""

    def __init__(self, columns: Columns, trees: int) -> None:
        self.trees, self.rows = trees, trees * columns.n_rows
        # Narrow row numbers must be widened for each use, which pays only once the cache is full.
        kind = np.intp if self.rows * columns.n_columns < 2**19 else np.int32
        order = np.empty((columns.n_columns, trees, columns.n_rows), kind)
        order[:] = columns.order[:, None]
        if trees > 1:
            order += np.arange(0, self.rows, columns.n_rows)[:, None]
        self.order, self.column = order.reshape(len(order), -1), counting(len(order))[:, None]

    def regroup(self, level: Level, is_open: Array) -> tuple[Level, Array]:
        """Follow the rows into the open nodes of `level`, in which children come in pairs.

        Picking out the rows of all left children, and then of all right, keeps them sorted.
        Returns a level of the open nodes, and which they are.
        """
        if len(is_open) == self.trees and len(level.rows) == self.rows and all(is_open):
            return level, counting(self.trees)  # whole roots, as they were sorted
        sides = is_open.astype(np.int8)
        sides[1::2] *= RIGHT
        nodes: Array = sides.argsort(kind="stable")[len(sides) - np.count_nonzero(sides) :]
        goes = np.zeros(self.rows, np.int8)  # LEFT, RIGHT, or 0 for a row that is at its leaf
        goes[level.rows] = sides = level.spread(sides)

        old, places = self.order, np.count_nonzero(sides)
        self.order = old.ravel()[: len(old) * places].reshape(len(old), -1)  # in place
        for block in blocks_of(*old.shape):
            order, new = old[block].ravel(), self.order[block]
            sides = pick(goes, order)
            left = keep(order, sides == LEFT).reshape(len(new), -1)
            right = keep(order, sides == RIGHT).reshape(len(new), -1)
            np.concatenate((left, right), 1, new)
        return Level(self.order[0], level.sizes[nodes]), nodes


def sorted_afresh(columns: Columns, level: Level, drawn: Array) -> Array:
    """Orderings for nodes that each try their own few columns: `drawn` is (draws, nodes).

    Sorting a few columns at each level costs less than keeping all of them sorted.
    """
    n_rows = columns.n_rows
    tree_start = level.rows // n_rows * n_rows
    rows = level.rows - tree_start
    key_type = np.int32 if len(level.sizes) * n_rows < 2**31 else np.int64  # smaller sorts faster
    node_key = level.spread(np.arange(len(level.sizes), dtype=key_type) * n_rows)
    order = np.empty((len(drawn), len(rows)), np.intp)
    for block in blocks_of(*order.shape):
        column_start = level.spread(drawn[block] * n_rows)
        keys = pick(columns.position.ravel(), column_start + rows) + node_key
        keys.sort(axis=1, kind=SORT)
        keys -= node_key
        column_start += keys
        np.add(pick(columns.order.ravel(), column_start), tree_start, out=order[block])
    return order
