"""Gini impurity and entropy, at a cost that does not grow with the number of classes.

Both add up one term for each class. Moving a cut past one row changes only the term of that row's
class, so a running total of those changes scores every cut.
"""

from collections.abc import Callable

import numpy as np

from treeplane.engine.criteria import TINY, Criterion, Scorer, SquaredError, Summary
from treeplane.engine.level import ONE, Array, Level, whole

# Takes a class's share of the node that lies left of a cut, and the share that lies right.
Term = Callable[[Array, Array], Array]


class ClassCriterion(Criterion):
    @staticmethod
    def impurity(shares: Array) -> Array:
        """(..., classes) -> (...)"""
        raise NotImplementedError

    def summarise(self, level: Level) -> Summary:
        weight = level.sizes if self.weights is None else self._weigh(level)[0]
        shares = self._tally(level, self.weights) / weight[:, None]
        labels = self.y.take(level.rows)
        mixed = np.maximum.reduceat(labels, level.starts) > np.minimum.reduceat(
            labels, level.starts
        )
        return Summary(weight, shares, self.impurity(shares) * mixed, mixed)

    def _tally(self, level: Level, weights: Array | None) -> Array:
        """(nodes, classes): the weight of each class in each node."""
        size = len(level.sizes) * self.classes
        cells = level.spread(np.arange(0, size, self.classes)) + self.y.take(level.rows)
        counted = None if weights is None else weights.take(level.rows)
        return np.bincount(cells, counted, size).reshape(-1, self.classes)

    def sums(self, rows: Array, groups: Array) -> Array:
        runs = Level(rows, np.diff(groups, append=len(rows)))
        if self.weights is None:
            return self._tally(runs, None)
        sums = np.zeros((len(groups), self.classes), np.int64)
        cells = runs.spread(np.arange(0, sums.size, self.classes)) + self.y.take(rows)
        np.add.at(sums.ravel(), cells, self.part.take(rows))
        return sums

    def score_sums(self, left: Array, right: Array) -> Array:
        def cost(sums: Array) -> Array:
            weight = sums.sum(axis=-1)
            costs: Array = weight * self.impurity(sums / (weight[..., None] + TINY))
            return costs

        before = cost(left + right)
        scores: Array = np.maximum(before - cost(left) - cost(right), 0) / (before + TINY)
        return scores

    def leanings(self, sums: Array) -> Array:
        shares: Array = sums.T / sums.sum(axis=1)
        return shares[1:] if self.classes == 2 else shares

    def _class_totals(self, level: Level, *terms: Term) -> Callable[[Array], list[Array]]:
        """A function from orderings to each term's sum over the classes, at every cut."""
        counts = self._tally(level, None).T
        node = counts.nonzero()[1]
        # Sorting an ordering by class lines its rows up in runs: one for each class of each node.
        runs = Level(level.rows, counts[counts > 0])
        scale = ONE / 2 / self.classes.bit_length()  # leaves room for the largest entropy

        def changes(seen: Array, unit: Array | float) -> list[tuple[Array, Array]]:
            """For each term: how each row changes it, and each node's total before any row."""
            total = seen[0].take(runs.starts + runs.sizes - 1)
            each = unit if isinstance(unit, float) else runs.spread(unit)
            left, right = seen * each, (runs.spread(total) - seen) * each
            found = []
            for term in terms:
                before = whole(term(total * 0.0, total * unit) * scale)
                after = whole(term(left, right) * scale)
                steps = np.empty_like(after)
                np.subtract(after[:, 1:], after[:, :-1], out=steps[:, 1:])
                steps[:, runs.starts] = after.take(runs.starts, axis=1) - before
                start_at = np.zeros(len(level.sizes), np.int64)
                np.add.at(start_at, node, before)
                found.append((steps, start_at))
            return found

        if self.weights is None:  # then the changes are the same for every ordering
            shared = changes(runs.sides()[0][None], 1 / level.sizes[node])

        def totals(order: Array) -> list[Array]:
            by_class = self.y.take(order).argsort(axis=1, kind="stable")
            by_class += np.arange(0, order.size, order.shape[1])[:, None]
            if self.weights is None:
                found = shared
            else:
                found = changes(runs.running_totals(self.part.take(order.take(by_class))), 1 / ONE)
            results = []
            for steps, start_at in found:
                in_order = np.empty(order.shape, np.int64)
                in_order.ravel()[by_class] = steps
                results.append(level.running_totals(in_order, start_at) / scale)
            return results

        return totals

    def _side_shares(self, level: Level) -> Callable[[Array], tuple[Array, Array]]:
        """A function from orderings to the shares of the weight left and right of each cut."""
        if self.weights is None:
            sizes = level.spread(level.sizes)
            left, right = level.sides()
            shares = left / sizes, right / sizes + TINY
            return lambda order: shares

        def weigh(order: Array) -> tuple[Array, Array]:
            left, right = self.weigh_sides(level, order)
            return left / ONE, right / ONE

        return weigh


class Gini(ClassCriterion):
    """The chance that two rows, drawn at random, differ in class: 1 − Σ share²."""

    @staticmethod
    def impurity(shares: Array) -> Array:
        impurities: Array = np.add.reduce(shares * (1 - shares), axis=-1)
        return impurities

    def scorer(self, level: Level, summary: Summary, nodes: Array) -> Scorer:
        squares = self._class_totals(level, lambda left, _: left**2, lambda _, right: right**2)
        side_shares = self._side_shares(level)
        impurity = level.spread(summary.impurity[nodes]) + TINY

        def score(order: Array) -> Array:
            (purity, right_squares), (left, right) = squares(order), side_shares(order)
            purity /= left
            right_squares /= right
            purity += right_squares
            purity -= 1 - impurity
            purity /= impurity
            scores: Array = np.abs(purity, out=purity)  # rounding can leave a zero just negative
            return scores

        return score


class TwoClassGini(SquaredError):
    """With two classes, called 0 and 1, Gini impurity is twice their variance."""

    def summarise(self, level: Level) -> Summary:
        weight, shares = self._weigh(level)
        cells = level.spread(np.arange(0, 2 * len(weight), 2)) + self.y.take(level.rows)
        counted = None if self.weights is None else self.weights.take(level.rows)
        value = np.bincount(cells, counted, 2 * len(weight)).reshape(-1, 2)
        value = value / (value[:, :1] + value[:, 1:])
        variance = value[:, 0] * value[:, 1]
        distances = value[:, ::-1] * (-ONE, ONE) / np.sqrt(variance + TINY)[:, None]
        self._set_pulls(level, distances.take(cells) * shares)
        return Summary(weight, value, 2 * variance, variance > 0)


def _surprise(shares: Array) -> Array:
    bits: Array = -shares * np.log2(shares + TINY)
    return bits


class Entropy(ClassCriterion):
    """The bits needed to name a row's class: −Σ share × log₂ share."""

    @staticmethod
    def impurity(shares: Array) -> Array:
        impurities: Array = np.add.reduce(_surprise(shares), axis=-1) + 0.0
        return impurities

    def scorer(self, level: Level, summary: Summary, nodes: Array) -> Scorer:
        def term(left: Array, right: Array) -> Array:
            bits: Array = _surprise(left) + _surprise(right)
            return bits

        class_bits, side_shares = self._class_totals(level, term), self._side_shares(level)
        impurity = level.spread(summary.impurity[nodes]) + TINY

        def score(order: Array) -> Array:
            (bits,) = class_bits(order)
            bits -= term(*side_shares(order)) + impurity
            bits /= impurity
            scores: Array = np.abs(bits, out=bits)
            return scores

        return score


def make_criterion(name: str, y: Array, weights: Array | None, classes: int) -> Criterion:
    if not classes:
        return SquaredError(y, weights, 0)
    kind = Entropy if name != "gini" else TwoClassGini if classes == 2 else Gini
    return kind(y.astype(np.min_scalar_type(classes)), weights, classes)
