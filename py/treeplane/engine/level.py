"""All the nodes at one depth, side by side, so that one NumPy call serves every one of them."""

from itertools import pairwise

import numpy as np

from treeplane.engine.machine import IN_BROWSER, Array, counting, keep, pick, repeat_by_steps

# These constants are arrays: NumPy takes as long to convert a Python number as to do a short sum.
# Running totals are kept in whole numbers, where ONE stands for a node's total. Whole numbers add
# exactly, so no node feels another's rounding, and the order of tied rows makes no difference.
ONE = np.array(2.0**60)
TINY = np.array(1e-300)  # in place of a zero that would be divided by, or have its logarithm taken
TIE = np.array(1e-10)  # scores closer than this are equal: only rounding could tell them apart
ONE_ROW = np.array(1, np.intp)


class Level:
    """Rows grouped by node. With sizes [2, 3], rows[:2] are one node's and rows[2:] the next's.

    An index into `rows` is a *place*. The cut at a place falls just after it.
    """

    def __init__(self, rows: Array, sizes: Array) -> None:
        self.rows = rows  # (places,) row numbers
        self.sizes = sizes  # (nodes,) how many rows each node has
        self.ends = np.add.accumulate(sizes)  # (nodes,) just past each node's last place
        self.starts = self.ends - sizes  # (nodes,) each node's first place
        # With many small nodes, a call that pays for each node loses to one that pays for each row.
        self.crowded = 200 < len(sizes) > len(rows) // 24
        self._numbers: Array | None = None

    def numbered(self) -> Array:
        """(places,): the node at each place."""
        if self._numbers is None:
            nodes = counting(len(self.sizes))
            self._numbers = self.spread(nodes) if IN_BROWSER else nodes.repeat(self.sizes)
        return self._numbers

    def spread(self, per_node: Array) -> Array:
        """(..., nodes) -> (..., places): give each place its node's value."""
        if IN_BROWSER:
            if per_node.ndim == 1 and len(self.rows) > 1000 + 2 * len(per_node):
                return repeat_by_steps(per_node, self.starts, len(self.rows))
        elif self.crowded:
            return per_node.take(self.numbered(), -1)
        return per_node.repeat(self.sizes, -1)

    def sum(self, per_place: Array) -> Array:
        """(places,) -> (nodes,): add up each node's values."""
        return np.add.reduceat(per_place, self.starts)

    def count(self, per_place: Array) -> Array:
        """The same, for whole numbers."""
        if not self.crowded:
            return self.sum(per_place)
        totals = pick(np.add.accumulate(per_place), self.ends - 1)
        totals[1:] -= totals[:-1].copy()
        return totals

    def only(self, chosen: Array) -> "Level":
        """The nodes at which `chosen`, (nodes,), is true."""
        return Level(keep(self.rows, self.spread(chosen)), self.sizes[chosen])

    def taking(self, nodes: Array) -> "Level":
        """The listed nodes, in that order."""
        sizes = self.sizes[nodes]
        shift = (self.ends[nodes] - np.add.accumulate(sizes)).repeat(sizes)
        return Level(pick(self.rows, shift + np.arange(len(shift))), sizes)

    def stretches(self, length: int) -> list[tuple[slice, slice]]:
        """Neighbouring nodes with about so many rows between them: their numbers and places."""
        firsts = run_starts(self.starts // length).nonzero()[0].tolist()
        return [
            (slice(first, end), slice(self.starts[first], self.ends[end - 1]))
            for first, end in pairwise([*firsts, len(self.sizes)])
        ]

    def turn(self, counts: Array) -> Array:
        """Indices into flattened orderings that move each node's first few rows to its end.

        `counts` is (orderings, nodes), and the result (orderings, places).
        """
        lengths, shifts = np.empty((2, *counts.shape, 2), np.intp)
        lengths[..., 0], lengths[..., 1] = self.sizes - counts, counts
        shifts[..., 0], shifts[..., 1] = counts, counts - self.sizes
        indices: Array = shifts.repeat(lengths.ravel())
        indices += np.arange(len(indices))
        return indices.reshape(len(counts), -1)

    def sides(self) -> tuple[Array, Array]:
        """(places,) twice: how many rows lie left of each cut, and how many right."""
        counted = counting(len(self.rows) + 1)[1:].astype(float)
        left = counted - self.spread(self.starts.astype(float))
        return left, self.spread(self.ends.astype(float)) - counted


class RunningSides:
    """Sums of whole numbers on either side of each cut, given each node's total, (nodes,).

    Each method takes (orderings, places) values, and writes over them.
    """

    def __init__(self, level: Level, totals: Array) -> None:
        ends = np.add.accumulate(totals)  # may overflow and wrap; subtracting wraps it back
        self.before, self.after = level.spread(ends - totals), level.spread(ends)

    def left(self, values: Array) -> Array:
        np.add.accumulate(values, axis=1, out=values)
        values -= self.before
        return values

    def right(self, values: Array) -> Array:
        np.add.accumulate(values, axis=1, out=values)
        np.subtract(self.after, values, out=values)
        return values

    def both(self, values: Array) -> tuple[Array, Array]:
        """As floats."""
        np.add.accumulate(values, axis=1, out=values)
        right = (self.after - values).astype(float)
        values -= self.before
        return values.astype(float), right


def whole(values: Array) -> Array:
    return values.astype(np.int64)


def run_starts(values: Array) -> Array:
    """True wherever a value differs from the one before it."""
    starts = np.empty(len(values), bool)
    starts[:1], starts[1:] = True, values[1:] != values[:-1]
    return starts
