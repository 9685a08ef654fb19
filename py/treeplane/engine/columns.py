"""The table with each column sorted, once, for every tree that will be grown on it."""

from functools import cached_property

import numpy as np

from treeplane.engine.level import Array, run_starts
from treeplane.engine.schema import Schema


class Columns:
    def __init__(self, X: Array, schema: Schema) -> None:
        self.X = X  # (rows, columns) numbers and category codes; NaN is missing
        self.schema = schema
        self.n_rows, self.n_columns = X.shape
        self.is_category = np.array([names is not None for names in schema.categories])

        shape = self.n_columns, self.n_rows
        self.order = np.empty(shape, np.int32)  # row numbers from low to high, then the missing
        self.missing = np.zeros(self.n_columns, np.intp)  # how many values each column lacks
        self.tied = np.zeros(self.n_columns, bool)  # whether a column repeats a value
        ranks = np.zeros(shape, np.uint32)
        most: int = 0
        for column in range(self.n_columns):
            values = np.ascontiguousarray(X[:, column])
            gaps = np.isnan(values)
            if gaps.any():
                self.missing[column] = gaps.sum()
                values = np.where(gaps, np.inf, values)
            self.order[column] = order = values.argsort()
            is_new = run_starts(values.take(order))
            distinct = int(np.count_nonzero(is_new))
            if distinct < self.n_rows:
                self.tied[column], most = True, max(most, distinct)
                ranks[column][order] = is_new.cumsum(dtype=np.uint32)
        # A rank is equal where values are equal. Small types are quicker to look up.
        if self.tied.any():
            for column in (~self.tied).nonzero()[0]:
                ranks[column][self.order[column]] = np.arange(self.n_rows)
                most = self.n_rows
        self.ranks = ranks.astype(np.min_scalar_type(most), copy=False)  # (columns, rows)
        self.has_missing = bool(self.missing.any())
        self.has_ties = bool(self.tied.any())
        self.has_categories = bool(self.is_category.any())

    @cached_property
    def position(self) -> Array:
        """(columns, rows): where each row stands in `order`."""
        position = np.empty_like(self.order)
        for column, order in enumerate(self.order):
            position[column][order] = np.arange(self.n_rows)
        return position

    def values(self, rows: Array, columns: Array) -> Array:
        values: Array = self.X.take(rows * self.n_columns + columns)
        return values
