"""What nodes ask of a row. Growing and predicting both get their answers here."""

from typing import NamedTuple

import numpy as np

from treeplane.engine.level import whole
from treeplane.engine.machine import Array, pick

CODE_BITS = 32
NO_MEMBERS = np.zeros(0, np.int64)


class Questions(NamedTuple):
    """Yes leads left. A node asks "is it at most `threshold`?" or "is it in my subset?"."""

    feature: Array  # (nodes,) the column asked about
    threshold: Array  # (nodes,) −inf if only missing values go left; NaN for a subset
    missing_left: Array  # (nodes,) the answer for a missing value
    subset: Array  # (nodes,) the number of the node's subset of categories, or −1
    members: Array  # sorted `member_keys` of every category in every subset

    def answer(self, nodes: Array, values: Array, any_missing: bool) -> Array:
        """Whether each of `values` goes left at the matching one of `nodes`."""
        left: Array = values <= pick(self.threshold, nodes)
        if len(self.members):
            subset = pick(self.subset, nodes)
            asked = ((subset >= 0) & (values >= 0)).nonzero()
            keys = member_keys(subset[asked], values[asked])
            left[asked] = self.members.take(self.members.searchsorted(keys), mode="clip") == keys
        if any_missing:
            left |= np.isnan(values) & pick(self.missing_left, nodes)
        return left

    def codes(self, node: int) -> list[int]:
        """The categories that go left at `node`."""
        first = int(self.subset[node]) << CODE_BITS
        start, end = self.members.searchsorted([first, first + (1 << CODE_BITS)])
        codes: list[int] = (self.members[start:end] - first).tolist()
        return codes


def member_keys(subsets: Array, codes: Array) -> Array:
    """One sortable number for each pair of a subset and a category's code."""
    keys: Array = (whole(subsets) << CODE_BITS) + whole(codes)
    return keys


def midpoints(low: Array, high: Array) -> Array:
    """Thresholds that `low` is at most and `high` is above, even for neighbouring floats."""
    middle = low / 2 + high / 2
    return np.where((middle >= high) | (middle < low), low, middle)
