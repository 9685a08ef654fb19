"""How mixed a node is, and how much of that each cut would remove.

A *score* is the share of its node's impurity that a cut removes, from 0 to 1. It has no units,
which is why a tree does not depend on the units of y or of the weights.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from treeplane.engine.level import ONE, TINY, Level, RunningSides, whole
from treeplane.engine.machine import Array, pick

# Takes (orderings, places) row numbers, sorted within each node, and scores the cut at each place.
# The cut after a node's last row parts nothing, and scores zero.
Scorer = Callable[[Array], Array]


@dataclass(slots=True)
class Summary:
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


def squared_totals(pulls: Array) -> Array:
    """The square of the total pull left of each cut. It may write over `pulls`."""
    flat = pulls.ravel()
    totals: Array = np.add.accumulate(flat, out=flat).astype(float)
    totals *= totals
    return totals.reshape(pulls.shape)


def balance_of(level: Level, variance: Array) -> Array:
    """(places,): what turns that square into a score, when all rows count alike."""
    left, right = level.sides()
    balance: Array = level.spread(np.reciprocal(variance)) / (left * right + TINY)
    return balance


class SquaredError(Criterion):
    """Impurity is the variance of y.

    A row's *pull* is its distance from the node's mean, times its weight. A cut scores
    (total pull on its left)² / (weight on its left × weight on its right). With weights, the units
    are chosen to make that a share. Without, it is then divided by the `variance` of the pulls.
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
        if self.weights is None:
            weight = level.sizes.astype(float)
            y -= level.spread(mean := level.sum(y) / weight)
        else:
            weights = pick(self.weights, level.rows)
            shares, _ = self._share_out(level, weights, weight := level.sum(weights))
            y -= level.spread(mean := level.sum(y * shares))
            y -= level.spread(level.sum(y * shares))  # or a very heavy row magnifies the rounding
        unit = level.sum(np.abs(y)) / ONE + TINY
        y /= level.spread(unit)
        if self.weights is None:
            self.variance = variance = level.sum(y * y) / weight
            self._set_pulls(level, y)
        else:
            pulls = y * shares
            variance = level.sum(pulls * y)
            pulls *= level.spread(ONE / np.sqrt(variance + TINY))
            self._set_pulls(level, pulls)
        return Summary(weight, first + mean, variance * unit * unit, variance.astype(bool))

    def _set_pulls(self, level: Level, pulls: Array) -> None:
        pulls = whole(pulls)
        pulls[level.starts] = pulls[level.starts] - level.count(pulls)  # what rounding left over
        self.pull[level.rows] = pulls

    def scorer(self, level: Level, nodes: Array) -> Scorer:
        if self.weights is None:
            balance = balance_of(level, self.variance[nodes])
        else:
            weigh = self.scales(level, nodes)

        def score(order: Array) -> Array:
            scores = squared_totals(pick(self.pull, order))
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
        return scores / (self.variance[nodes] + TINY) if self.weights is None else scores

    def prefers_groups(self, groups: int, places: int) -> bool:
        return groups * (7 if self.weights is None else 3) < places

    def leanings(self, sums: Array) -> Array:
        means: Array = sums[1] / sums[0]
        return means[None]
