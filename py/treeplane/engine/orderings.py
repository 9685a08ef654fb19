"""Each node's rows, lined up by a column, ready to be cut.

An *ordering* lines up every node of a level at once. Missing values come first.

Several trees grow together as further nodes of the same level. Tree t calls row r `t * n_rows + r`.
"""

from typing import NamedTuple

import numpy as np

from treeplane.engine.columns import Columns
from treeplane.engine.level import Level
from treeplane.engine.machine import SORT, Array, keep, pick

BLOCK = 2**16  # places to work on at once: few enough to stay in the processor's cache
LEFT, RIGHT = np.array(1, np.int8), np.array(2, np.int8)


class Orderings(NamedTuple):
    order: Array  # (orderings, places) row numbers
    column: Array  # (orderings, nodes) what each is sorted by; (orderings, 1) if all nodes agree


def blocks_of(count: int, places: int) -> list[slice]:
    step = max(BLOCK // places, 1)
    return [slice(start, start + step) for start in range(0, count, step)]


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
        self.orderings = Orderings(order.reshape(len(order), -1), np.arange(len(order))[:, None])

    def regroup(self, level: Level, is_open: Array) -> Array:
        """Follow the rows into the open nodes of `level`, in which children come in pairs.

        Picking out the rows of all left children, and then of all right, keeps them sorted.
        Returns the open nodes, in their new order.
        """
        if len(is_open) == self.trees and len(level.rows) == self.rows and all(is_open):
            return np.arange(self.trees)  # whole roots, as they were sorted
        sides = is_open.astype(np.int8)
        sides[1::2] *= RIGHT
        nodes: Array = sides.argsort(kind="stable")[len(sides) - np.count_nonzero(sides) :]
        goes = np.zeros(self.rows, np.int8)  # LEFT, RIGHT, or 0 for a row that is at its leaf
        goes[level.rows] = sides = level.spread(sides)

        old, column = self.orderings
        new = old.ravel()[: len(old) * np.count_nonzero(sides)].reshape(len(old), -1)  # in place
        for block in blocks_of(*old.shape):
            count, order = len(old[block]), old[block].ravel()
            sides = pick(goes, order)
            left = keep(order, sides == LEFT).reshape(count, -1)
            right = keep(order, sides == RIGHT).reshape(count, -1)
            np.concatenate((left, right), axis=1, out=new[block])
        self.orderings = Orderings(new, column)
        return nodes


def sorted_afresh(columns: Columns, level: Level, drawn: Array) -> Orderings:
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
    return Orderings(order, drawn)
