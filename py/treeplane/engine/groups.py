"""Rows that share a value, taken together: where there are few values, that is far less work."""

import numpy as np

from treeplane.engine.level import Level
from treeplane.engine.machine import Array, pick


class Groups(Level):
    """The runs of equal values in some orderings of a level, laid end to end.

    A *line* is one node in one ordering. Line l is node `l % nodes` in ordering `l // nodes`.
    """

    def __init__(self, level: Level, order: Array, is_last: Array) -> None:
        """`is_last`, shaped like `order`, marks the last place of each group."""
        self.cuts = is_last.ravel().nonzero()[0]  # (groups,) as indices into the flattened `order`
        super().__init__(order.ravel(), _gaps(self.cuts))
        line_ends = np.zeros(order.shape, bool)
        line_ends[:, level.ends - 1] = True
        last_groups = pick(line_ends.ravel(), self.cuts).nonzero()[0]
        self.lines = Level(np.arange(len(self.cuts)), _gaps(last_groups))  # its "rows" are groups


def sums_either_side(lines: Level, sums: Array, cuts: Array) -> tuple[Array, Array]:
    """(statistics, cuts) twice: a line's sums up to each of the groups `cuts`, and after it."""
    running = np.add.accumulate(sums, axis=1)  # may overflow and wrap; subtracting wraps it back
    line, left = pick(lines.numbered(), cuts), running.take(cuts, axis=1)
    ends = running.take(lines.ends - 1, axis=1)
    right = ends.take(line, axis=1)
    right -= left
    ends[:, -1] = 0  # and so before the first line
    left -= ends.take(line - 1, axis=1)
    return left, right


def _gaps(lasts: Array) -> Array:
    """The sizes of runs, from the index of each one's last member."""
    sizes = lasts + 1
    sizes[1:] -= lasts[:-1] + 1
    return sizes
