"""All the nodes at one depth, side by side, so that one NumPy call serves every one of them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

# Running totals are kept in whole numbers, where ONE stands for a node's total. Whole numbers add
# exactly, so no node feels another's rounding, and the order of tied rows makes no difference.
ONE = 2.0**60


class Level:
    """Rows grouped by node. With sizes [2, 3], rows[:2] are one node's and rows[2:] the next's.

    An index into `rows` is a *place*. The cut at a place falls just after it.
    """

    def __init__(self, rows: Array, sizes: Array) -> None:
        self.rows = rows  # (places,) row numbers
        self.sizes = sizes  # (nodes,) how many rows each node has
        self.starts = np.add.accumulate(sizes) - sizes  # (nodes,) each node's first place

    def spread(self, per_node: Array) -> Array:
        """(nodes,) -> (places,): give each place its node's value."""
        return per_node.repeat(self.sizes)

    def sum(self, per_place: Array) -> Array:
        """(places,) -> (nodes,): add up each node's values."""
        return np.add.reduceat(per_place, self.starts)

    def only(self, chosen: Array) -> "Level":
        """The nodes at which `chosen`, (nodes,), is true."""
        return Level(self.rows.compress(self.spread(chosen)), self.sizes[chosen])

    def sides(self) -> tuple[Array, Array]:
        """(places,) twice: how many rows lie left of each cut, and how many right."""
        left = np.arange(1.0, len(self.rows) + 1) - self.spread(self.starts)
        return left, self.spread(self.sizes) - left

    def running_totals(self, values: Array, start_at: Array | int = 0) -> Array:
        """Cumulative sums that start afresh in each node, written over `values`.

        `values` is (orderings, places), whole numbers, with the same total for a node in every
        ordering. A sum that overflows wraps round, and the subtraction wraps it back.
        """
        first = values[0].take(self.starts)
        np.add.accumulate(values, axis=1, out=values)
        values -= self.spread(values[0].take(self.starts) - first - start_at)
        return values


def whole(values: Array) -> Array:
    return values.astype(np.int64)


def run_starts(values: Array) -> Array:
    """True wherever a value differs from the one before it."""
    starts = np.ones(len(values), bool)
    starts[1:] = values[1:] != values[:-1]
    return starts
