"""How mixed a node is, and how much of that each cut would remove.

A *score* is the share of its node's impurity that a cut removes, from 0 to 1. It has no units,
which is why a tree does not depend on the units of y or of the weights.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from treeplane.engine.level import ONE, Array, Level, whole

# Takes (orderings, places) row numbers, sorted within each node, and scores the cut at each place.
Scorer = Callable[[Array], Array]

TINY = 1e-300  # stands in for a zero that would be divided by, or have its logarithm taken


class Summary(NamedTuple):
    weight: Array  # (nodes,)
    value: Array  # (nodes, classes) shares, or (nodes, 1) means
    impurity: Array  # (nodes,)
    mixed: Array  # (nodes,) whether the rows' targets differ at all


class Criterion:
    """Holds the targets while a tree grows. `summarise` a level, then ask for its `scorer`."""

    def __init__(self, y: Array, weights: Array | None, classes: int) -> None:
        self.y = y  # (rows,) numbers, or class indices
        self.weights = weights  # (rows,), or None when all rows count alike
        self.classes = classes  # 0 when y holds numbers
        # (rows,) each row's part of its node's weight, out of ONE
        self.part = np.empty(0 if weights is None else len(y), np.int64)

    def summarise(self, level: Level) -> Summary:
        raise NotImplementedError

    def scorer(self, level: Level, summary: Summary, nodes: Array) -> Scorer:
        """`level` holds some of the nodes that were last summarised: those listed in `nodes`."""
        raise NotImplementedError

    def sums(self, rows: Array, groups: Array) -> Array:
        """(groups, statistics): whole numbers that sum up each run of `rows` from `groups` on."""
        raise NotImplementedError

    def score_sums(self, left: Array, right: Array) -> Array:
        """The scores of splits, from the (..., statistics) sums of their two sides."""
        raise NotImplementedError

    def leanings(self, sums: Array) -> Array:
        """(ways, groups): values to line groups up by, so that good subsets are neighbours."""
        raise NotImplementedError

    def weigh_sides(self, level: Level, order: Array) -> tuple[Array, Array]:
        """(orderings, places) twice: the weight left and right of each cut, out of ONE."""
        left = level.running_totals(self.part.take(order))
        right = level.spread(left[0].take(level.starts + level.sizes - 1) + 1) - left
        return left.astype(float), right.astype(float)  # the + 1 keeps an empty side above zero

    def _weigh(self, level: Level) -> tuple[Array, Array]:
        """Each node's weight, and each place's share of its node's."""
        if self.weights is None:
            return level.sizes, level.spread(1 / level.sizes)
        weights = self.weights.take(level.rows)
        total = level.sum(weights)
        shares = weights / level.spread(total)
        self.part[level.rows] = whole(shares * ONE) + 1
        return total, shares


class SquaredError(Criterion):
    """Impurity is the variance of y.

    A row's *pull* is its distance from the node's mean, in standard deviations, times its share of
    the weight. A cut scores (total pull on its left)² / (share on its left × share on its right).
    """

    def __init__(self, y: Array, weights: Array | None, classes: int) -> None:
        super().__init__(y, weights, classes)
        self.pull = np.empty(len(y), np.int64)  # (rows,) out of ONE

    def summarise(self, level: Level) -> Summary:
        weight, shares = self._weigh(level)
        y = self.y.take(level.rows)
        span = np.maximum.reduceat(y, level.starts) - np.minimum.reduceat(y, level.starts)
        mixed = span > 0
        rough_mean = level.sum(y * shares)
        y -= level.spread(rough_mean)
        correction = level.sum(y * shares)  # matters when y is far from zero
        y -= level.spread(correction)
        y /= level.spread(span + ~mixed)  # so that squares neither overflow nor vanish
        shares *= y
        variance = level.sum(shares * y)
        shares *= level.spread(mixed * ONE / np.sqrt(variance + TINY))
        self._set_pulls(level, shares)
        return Summary(weight, (rough_mean + correction)[:, None], variance * span * span, mixed)

    def _set_pulls(self, level: Level, pulls: Array) -> None:
        pulls = whole(pulls)
        # Each node's pulls now add up to exactly zero, so a running total restarts by itself.
        pulls[level.starts] -= level.sum(pulls)
        self.pull[level.rows] = pulls

    def scorer(self, level: Level, summary: Summary, nodes: Array) -> Scorer:
        if self.weights is None:
            left, right = level.sides()
            balance = level.spread((level.sizes / ONE) ** 2) / (left * right + TINY)

        def score(order: Array) -> Array:
            pulls = self.pull.take(order)
            scores: Array = np.add.accumulate(pulls, axis=1, out=pulls).astype(float)
            scores *= scores
            if self.weights is None:
                scores *= balance
            else:
                left, right = self.weigh_sides(level, order)
                left *= right
                scores /= left
            return scores

        return score

    def sums(self, rows: Array, groups: Array) -> Array:
        if self.weights is None:
            weight = np.diff(groups, append=len(rows))
        else:
            weight = np.add.reduceat(self.part.take(rows), groups)
        return np.column_stack([weight, np.add.reduceat(self.pull.take(rows), groups)])

    def score_sums(self, left: Array, right: Array) -> Array:
        weight = left[..., 0] + right[..., 0]
        balance = left[..., 0] / weight * (right[..., 0] / weight)
        scores: Array = (left[..., 1] / ONE) ** 2 / (balance + TINY)
        return scores

    def leanings(self, sums: Array) -> Array:
        means: Array = sums[:, 1] / sums[:, 0]
        return means[None]
