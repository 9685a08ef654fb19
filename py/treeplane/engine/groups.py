"""Rows that share a value, taken together: where there are few values, that is far less work."""

import numpy as np

from treeplane.engine.criteria import Criterion
from treeplane.engine.level import Array, Level, RunningSides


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

    def scores(self, criterion: Criterion, nodes: Array) -> Array:
        """(groups,): the score of the cut after each. `nodes` has an entry for each line."""
        left, right = sums_either_side(self.lines, criterion.sums(self))
        return criterion.score_sums(left, right, self.lines.spread(nodes))


def sums_either_side(lines: Level, sums: Array) -> tuple[Array, Array]:
    """(statistics, groups) twice, as floats: each line's sums up to each group, and after it."""
    return RunningSides(lines, np.add.reduceat(sums, lines.starts, axis=1)).both(sums)


def _gaps(lasts: Array) -> Array:
    """The sizes of runs, from the index of each one's last member."""
    sizes = lasts + 1
    sizes[1:] -= lasts[:-1] + 1
    return sizes
