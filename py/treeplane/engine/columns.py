"""The table with each column sorted, once, for every tree that will be grown on it."""

from functools import cached_property

import numpy as np

from treeplane.engine.machine import SORT, Array, blocks_of, cells_before, counting, pick
from treeplane.engine.schema import Schema


class Columns:
    def __init__(self, X: Array, schema: Schema) -> None:
        self.X = X  # (rows, columns) numbers and category codes; NaN is missing
        self.schema = schema
        self.n_rows, self.n_columns = X.shape
        # Freeing one large block teaches the C library to keep memory rather than hand it back
        # after every step, which on Linux can take a quarter of the time.
        np.empty(min(32 * self.n_rows, 4_000_000))

        shape = self.n_columns, self.n_rows
        # Row numbers: the missing, then from low to high. Small types are quick to look up.
        self.order = np.empty(shape, np.uint16 if self.n_rows < 2**16 else np.int32)
        self.tied = np.zeros(self.n_columns, bool)  # whether a column repeats a value
        self.ranked = np.zeros(self.n_columns, bool)  # whether it repeats or lacks any
        # 0 for missing, or else 1; in a tied column, 1 for the lowest value, 2 for the next…
        self.ranks = np.ones(shape, np.uint8)
        self.has_missing = bool(np.count_nonzero(np.isnan(X)))
        for block in blocks_of(*shape):
            values = X.T[block].astype(float, order="C")
            if self.has_missing:
                np.fmax(values, -np.inf, out=values)
            cells, values = sort_with_order(values)
            self.order[block] = cells - cells_before(cells)
            is_new = np.empty(values.shape, bool)
            is_new[:, 0], is_new[:, 1:] = values[:, 0] > -np.inf, values[:, 1:] > values[:, :-1]
            if np.count_nonzero(is_new) < is_new.size:
                self._rank(block, cells, is_new, values > -np.inf)
        self.has_ranks = bool(np.count_nonzero(self.ranked))
        self.is_category = np.array([names is not None for names in schema.categories])
        self.has_categories = bool(np.count_nonzero(self.is_category))

    def _rank(self, block: slice, cells: Array, is_new: Array, is_present: Array) -> None:
        """The arrays are (columns, rows), for the columns in `block`, each in its sorted order."""
        distinct = np.array([np.count_nonzero(column) for column in is_new])
        self.ranked[block] = distinct < self.n_rows
        self.tied[block] = tied = (is_new != is_present).any(axis=1)
        roomy = np.promote_types(self.ranks.dtype, np.min_scalar_type((distinct * tied).max()))
        self.ranks = self.ranks.astype(roomy, copy=False)
        ranks = is_present.astype(roomy)
        ranks[tied] = is_new[tied].cumsum(axis=1, dtype=roomy)
        self.ranks[block].ravel()[cells.ravel()] = ranks.ravel()

    @cached_property
    def position(self) -> Array:
        """(columns, rows): where each row stands in `order`."""
        position = np.empty_like(self.order)
        for column, order in enumerate(self.order):
            position[column][order] = np.arange(self.n_rows)
        return position

    def values(self, rows: Array, columns: Array) -> Array:
        """As float64. `rows` may be any tree's: see orderings.py."""
        values: Array = self.X[rows % self.n_rows, columns]
        return values.astype(float, copy=False)


def sort_with_order(values: Array) -> tuple[Array, Array]:
    """Sort along the last axis: indices into the flattened `values`, and the values in that order.

    Sorting whole numbers is far quicker than `argsort`, so each value carries its index in place
    of its last few bits. The rare values that differ only in those bits are put right after.
    """
    low_bits = (1 << values.size.bit_length()) - 1
    bits = values.view(np.int64)
    keys = bits ^ ((bits >> 63) & (2**63 - 1))  # whole numbers in the same order as the values
    keys &= ~low_bits
    keys |= counting(values.size).reshape(values.shape)
    keys.sort(kind=SORT)
    keys &= low_bits
    order = keys.astype(np.intp, copy=False)
    values = pick(values.ravel(), order)
    if np.count_nonzero(values[..., 1:] < values[..., :-1]):
        again = values.argsort(kind="stable")
        return np.take_along_axis(order, again, -1), np.take_along_axis(values, again, -1)
    return order, values
