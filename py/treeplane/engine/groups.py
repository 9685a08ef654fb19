"""Rows that share a value, taken together: where there are few values, that is far less work."""

import numpy as np

from treeplane.engine.level import Level
from treeplane.engine.machine import Array


class Groups(Level):
    """The runs of equal values in some orderings of a level, laid end to end.

    A *line* is one node in one ordering. Line l is node `l % nodes` in ordering `l // nodes`.
    """

    def __init__(self, level: Level, order: Array, is_last: Array) -> None:
        """`is_last`, shaped like `order`, marks the last place of each group."""
        self.cuts = is_last.ravel().nonzero()[0]  # (groups,) as indices into the flattened `order`
        super().__init__(order.ravel(), _gaps(self.cuts))
        line_ends = np.arange(-1, order.size - 1, order.shape[1])[:, None] + level.ends
        last_groups = self.cuts.searchsorted(line_ends.ravel())
        self.lines = Level(np.arange(len(self.cuts)), _gaps(last_groups))  # its "rows" are groups


def sums_either_side(lines: Level, sums: Array) -> tuple[Array, Array]:
    """(statistics, groups) twice, as floats: each line's sums up to each group, and after it."""
    running = np.add.accumulate(sums, axis=1)  # may overflow and wrap; subtracting wraps it back
    line = lines.spread(np.arange(len(lines.sizes)))
    before = running.take(lines.starts, axis=1) - sums.take(lines.starts, axis=1)
    right = running.take(lines.ends - 1, axis=1).take(line, axis=1)
    right -= running
    running -= before.take(line, axis=1)
    return running.astype(float), right.astype(float)


def _gaps(lasts: Array) -> Array:
    """The sizes of runs, from the index of each one's last member."""
    sizes = lasts + 1
    sizes[1:] -= lasts[:-1] + 1
    return sizes
