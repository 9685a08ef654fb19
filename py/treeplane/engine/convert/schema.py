"""The columns of a converted model."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from treeplane.engine.arrays import Array
from treeplane.engine.export.numbers import shortest
from treeplane.engine.inputs.features import Encoded, Schema
from treeplane.engine.inputs.tables import category_columns


@dataclass(eq=False, kw_only=True)
class ForeignSchema(Schema):
    """The columns of a model from another library."""

    is_converted = True
    is_float32: bool  # whether the library casts values to float32 before it compares them

    def original(self, threshold: float) -> float | None:
        if not math.isfinite(threshold):
            return None
        if not self.is_float32:  # a midpoint such as 2.45 is stored within two steps of that
            short = shortest(threshold, 2 * math.ulp(threshold))
            return short if float(f"{short:.14g}") == short else threshold
        # "At most low" and "less than high" ask the same of a float32.
        low = np.float32(threshold)
        high = np.nextafter(low, np.inf)
        return float(str(high) if self.strict else min(str(low), str(high), key=len)) + 0.0

    def as_plain_data(self) -> dict[str, Any]:
        raise TypeError("A converted model cannot be pickled or copied. Keep the original model.")


@dataclass(eq=False, kw_only=True)
class CodedSchema(ForeignSchema):
    """The columns of a library that reads a category by its code: its index in a list.

    Such a library takes a number in an array as a code, and replaces a pandas category by its code.
    Treeplane reads both as the category itself, so an X for which that differs is refused.
    """

    from_pandas: frozenset[int]  # the columns whose categories the library has recorded

    def lists_all(self, column: int) -> bool:
        is_boolean = bool in map(type, self.categories[column] or ())  # see `with_booleans`
        return column in self.from_pandas or is_boolean

    def encode(self, X: Any) -> Array:
        if isinstance(X, Encoded):
            return X.cells
        typed = category_columns(X)
        for column in sorted(self.from_pandas):
            has_numbers = any(not isinstance(each, str) for each in self.categories[column] or ())
            if has_numbers and column not in typed:
                raise ValueError(
                    f"X must be a pandas frame with the type 'category' in {self.label(column)}, "
                    "as it was at fit. Otherwise its numbers could be categories or their codes."
                )
        if unrecorded := {each for each in typed if each < len(self.categories)} - self.from_pandas:
            raise ValueError(
                f"X has the type 'category' in {self.label(min(unrecorded))}, but the model has "
                "not recorded those categories. Give the numbers that it was fitted on, such as "
                "those of .cat.codes."
            )
        return super().encode(X)

    def _encode_categories(self, index: int, cells: list[Any]) -> Array:
        codes = super()._encode_categories(index, cells)
        if index not in self.from_pandas:
            for row in (codes < 0).nonzero()[0].tolist():
                if cells[row] % 1:
                    raise self._other_kind(index, cells[row])
        return codes
