"""How mixed a node is, and how much of that each cut would remove.

A *score* is the share of its node's impurity that a cut removes, from 0 to 1. It has no units,
which is why a tree does not depend on the units of y or of the weights.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from treeplane.engine.level import ONE, TINY, Level, RunningSides, whole
from treeplane.engine.machine import Array, pick

# Takes (orderings, places) row numbers, sorted within each node, and scores the cut at each place.
# The cut after a node's last row parts nothing, and scores zero.
Scorer = Callable[[Array], Array]


class Summary(NamedTuple):
    weight: Array  # (nodes,)
    value: Array  # (nodes,) means, or (nodes, 2) shares, or the share in each of `cells`
    impurity: Array  # (nodes,)
    mixed: Array  # (nodes,) whether the rows' targets differ at all
    cells: tuple[Array, Array] | None = None  # the nodes and classes that hold any rows


class Criterion:
    """Holds the targets while a tree grows. `summarise` a level, then ask for its `scorer`."""

    def __init__(self, y: Array, weights: Array | None, classes: int) -> None:
        self.y = y  # (rows,) numbers, or class indices
        self.weights = weights  # (rows,), or None when all rows count alike
        self.classes = classes  # 0 when y holds numbers
        if weights is not None:
            self.part = np.empty(len(y), np.int64)  # each row's share of its node, out of ONE

    def summarise(self, level: Level) -> Summary:
        raise NotImplementedError

    def scorer(self, level: Level, nodes: Array) -> Scorer:
        """`level` holds some of the nodes that were last summarised: those listed in `nodes`."""
        raise NotImplementedError

    def sums(self, groups: Level) -> Array:
        """(statistics, groups): whole numbers that sum up each group of one node's rows."""
        raise NotImplementedError

    def score_sums(self, left: Array, right: Array, nodes: Array) -> Array:
        """The scores of splits of `nodes`, from the (statistics, ...) sums of their two sides."""
        raise NotImplementedError

    def prefers_groups(self, groups: int, places: int) -> bool:
        """Whether `sums` and `score_sums` would be quicker than a `scorer`."""
        raise NotImplementedError

    def leanings(self, sums: Array) -> Array:
        """(ways, groups): values to line groups up by, so that good subsets are neighbours."""
        raise NotImplementedError

    def scales(self, level: Level, nodes: Array) -> Callable[[Array], tuple[Array, Array]]:
        """A function from orderings' `part`s to the weight left and right of each cut."""
        sides = RunningSides(level, self.total_part[nodes])
        sides.after += 1  # keeps an empty side above zero
        return sides.both

    def _share_out(self, level: Level, weights: Array, totals: Array) -> tuple[Array, Array]:
        """(places,) twice: each row's share of its node's weight, out of 1 and out of ONE."""
        shares: Array = weights / level.spread(totals)
        self.part[level.rows] = parts = whole(shares * ONE) + 1
        self.total_part = level.count(parts)
        return shares, parts


class SquaredError(Criterion):
    """Impurity is the variance of y.

    A row's *pull* is its distance from the node's mean, times its weight. A cut scores
    (total pull on its left)² / (weight on its left × weight on its right). With weights, the units
    are chosen to make that a share. Without, it is then multiplied by the node's `scale`.
    """

    def __init__(self, y: Array, weights: Array | None, classes: int) -> None:
        super().__init__(y, weights, classes)
        # (rows,) whole numbers. A node's add up to zero, so a running total restarts by itself.
        self.pull = np.empty(len(y), np.int64)

    def summarise(self, level: Level) -> Summary:
        # Measuring y from each node's first value, in a unit of the node's own, keeps the sums
        # precise however large, small or far from zero y is.
        y = pick(self.y, level.rows)
        first = y[level.starts]
        y -= level.spread(first)
        unit = level.sum(np.abs(y)) + TINY
        y /= level.spread(unit)
        if self.weights is None:
            weight = level.sizes.astype(float)
            y -= level.spread(mean := level.sum(y) / weight)
            variance, size = level.sum(y * y) / weight, ONE / weight
            self._set_pulls(level, y, size / np.sqrt(variance + TINY))
            self.scale = np.reciprocal(size * size)
        else:
            weights = pick(self.weights, level.rows)
            shares, _ = self._share_out(level, weights, weight := level.sum(weights))
            y -= level.spread(mean := level.sum(y * shares))
            y -= level.spread(level.sum(y * shares))  # or a very heavy row magnifies the rounding
            pulls = y * shares
            variance = level.sum(pulls * y)
            self._set_pulls(level, pulls, ONE / np.sqrt(variance + TINY))
        return Summary(weight, first + mean * unit, variance * unit * unit, variance.astype(bool))

    def _set_pulls(self, level: Level, pulls: Array, factors: Array) -> None:
        pulls *= level.spread(factors)
        pulls = whole(pulls)
        pulls[level.starts] -= level.count(pulls)  # what the rounding left over
        self.pull[level.rows] = pulls

    def scorer(self, level: Level, nodes: Array) -> Scorer:
        if self.weights is None:
            left, right = level.sides()
            balance = level.spread(self.scale[nodes]) / (left * right + TINY)
        else:
            weigh = self.scales(level, nodes)

        def score(order: Array) -> Array:
            pulls = pick(self.pull, order)
            scores: Array = np.add.accumulate(pulls, axis=1, out=pulls).astype(float)
            scores *= scores
            if self.weights is None:
                scores *= balance
            else:
                left, right = weigh(pick(self.part, order))
                left *= right
                scores /= left
            return scores

        return score

    def sums(self, groups: Level) -> Array:
        rows = groups.rows
        weight = groups.sizes if self.weights is None else groups.count(pick(self.part, rows))
        return np.array([weight, groups.count(pick(self.pull, rows))])

    def score_sums(self, left: Array, right: Array, nodes: Array) -> Array:
        scores: Array = np.square(left[1]) / (left[0] * right[0] + TINY)
        return scores * self.scale[nodes] if self.weights is None else scores

    def prefers_groups(self, groups: int, places: int) -> bool:
        return groups * (7 if self.weights is None else 3) < places

    def leanings(self, sums: Array) -> Array:
        means: Array = sums[1] / sums[0]
        return means[None]


class TwoClassGini(SquaredError):
    """With two classes, called 0 and 1, Gini impurity is twice their variance."""

    def summarise(self, level: Level) -> Summary:
        ones = pick(self.y, level.rows)
        value = np.empty((2, len(level.sizes)))
        if self.weights is None:  # counted in parts of 1 / size, the pulls are whole already
            value[1] = count = level.count(ones)
            value[0] = level.sizes - count
            ones *= level.spread(level.sizes)
            ones -= level.spread(count)
            self.pull[level.rows] = ones
            self.scale = np.reciprocal(value[0] * value[1] + TINY)
            value /= (weight := level.sizes.astype(float))
            variance = value[0] * value[1]
        else:
            weights = pick(self.weights, level.rows)
            ones *= weights
            zeros = weights - ones
            value[0], value[1] = level.sum(zeros), level.sum(ones)
            value /= (weight := value[0] + value[1])
            variance = value[0] * value[1]
            self._share_out(level, weights, weight)
            pulls = ones * level.spread(value[0]) - zeros * level.spread(value[1])
            self._set_pulls(level, pulls, np.reciprocal(weight * np.sqrt(variance) / ONE + TINY))
        return Summary(weight, value.T, variance + variance, variance.astype(bool))
