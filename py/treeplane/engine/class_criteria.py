"""Gini impurity and entropy, at a cost that does not grow with the number of classes.

Both add up one term for each class. Moving a cut past one row changes only the term of that row's
class, so a running total of those changes scores every cut.
"""

import numpy as np

from treeplane.engine.criteria import Criterion, Scorer, SquaredError, Summary, TwoClassGini
from treeplane.engine.level import ONE, TINY, Array, Level, RunningSides, whole


class ClassCriterion(Criterion):
    @staticmethod
    def impurity(shares: Array) -> Array:
        """(..., classes) -> (...)"""
        raise NotImplementedError

    def summarise(self, level: Level) -> Summary:
        cells, size = self._cells(level), len(level.sizes) * self.classes
        self.counts = tally = np.bincount(cells, None, size).reshape(-1, self.classes)
        mixed = tally.take(cells.take(level.starts)) < level.sizes
        weight = level.sizes
        if self.weights is not None:
            weights = self.weights.take(level.rows)
            tally = np.bincount(cells, weights, size).reshape(tally.shape)
            _, parts = self._share_out(level, weights, weight := np.einsum("ij->i", tally))
            self.class_parts = np.zeros(tally.shape, np.int64)
            np.add.at(self.class_parts.ravel(), cells, parts)
        shares = tally / weight[:, None]
        self.summary = Summary(weight, shares, self.impurity(shares), mixed)
        return self.summary

    def _cells(self, level: Level) -> Array:
        """(places,): where each row counts in a flattened (nodes, classes) table."""
        cells = level.spread(np.arange(0, len(level.sizes) * self.classes, self.classes))
        cells += self.y.take(level.rows)
        return cells

    def sums(self, groups: Level) -> Array:
        sums = np.zeros((len(groups.sizes), self.classes), np.int64)
        amounts = 1 if self.weights is None else self.part.take(groups.rows)
        np.add.at(sums.ravel(), self._cells(groups), amounts)
        return sums

    def score_sums(self, left: Array, right: Array) -> Array:
        def cost(sums: Array) -> Array:
            weight = np.einsum("...i->...", sums)
            costs: Array = weight * self.impurity(sums / (weight[..., None] + TINY))
            return costs

        before = cost(left + right)
        scores: Array = np.maximum(before - cost(left) - cost(right), 0) / (before + TINY)
        return scores

    def leanings(self, sums: Array) -> Array:
        shares: Array = sums.T / sums.sum(axis=1)
        return shares[1:] if self.classes == 2 else shares


class ClassRuns(Level):
    """An ordering sorted again by class: a run of rows for each class of each node.

    The runs are the same for every ordering. Only the order within each differs.
    """

    def __init__(self, criterion: ClassCriterion, level: Level, nodes: Array) -> None:
        counts = criterion.counts.take(nodes, axis=0).T
        present = counts.nonzero()
        super().__init__(level.rows, counts[present])
        self.node = present[1]  # (runs,)
        self.y = criterion.y
        if criterion.weights is not None:
            self.parts = criterion.class_parts[nodes[self.node], present[0]]  # (runs,)

    def sort(self, order: Array) -> Array:
        """(orderings, places): for each place in the runs, its index in the flattened `order`."""
        by_class: Array = self.y.take(order).argsort(axis=1, kind="stable")
        if len(order) > 1:
            by_class += np.arange(0, order.size, order.shape[1])[:, None]
        return by_class

    def changes(self, terms: Array) -> Array:
        """How much each row adds to `terms`, whole numbers that start from zero in each run."""
        changes = np.empty_like(terms)
        np.subtract(terms[:, 1:], terms[:, :-1], out=changes[:, 1:])
        changes[:, self.starts] = terms.take(self.starts, axis=1)
        return changes


def _unsorted(by_class: Array, values: Array) -> Array:
    """`values`, which are in class runs, put back in the order of the cuts."""
    in_order = np.empty(by_class.shape, np.int64)
    in_order.ravel()[by_class] = values
    return in_order


class Gini(ClassCriterion):
    """The chance that two rows, drawn at random, differ in class: 1 − Σ share².

    A cut leaves 1 − Σ left² / (weight on the left) − Σ right² / (weight on the right).
    """

    @staticmethod
    def impurity(shares: Array) -> Array:
        impurities: Array = np.einsum("...i,...i->...", shares, 1 - shares)
        return impurities

    def scorer(self, level: Level, nodes: Array) -> Scorer:
        runs = ClassRuns(self, level, nodes)
        impurity = self.summary.impurity[nodes] + TINY
        uncut = level.spread((1 - impurity) / impurity)
        lasts = level.ends - 1

        if self.weights is None:
            # A class's nth row adds n² − (n − 1)² = 2n − 1 on the left, and likewise on the right.
            odd = np.arange(1, 2 * len(level.rows), 2, dtype=np.int64)
            added, removed = odd - runs.spread(2 * runs.starts), runs.spread(2 * runs.ends) - odd
            counts = whole(self.counts.take(nodes, axis=0))
            squares = RunningSides(level, np.einsum("ij,ij->i", counts, counts))
            unit = level.spread(1 / (impurity * level.sizes))
            left_rows, right_rows = level.sides()
            right_rows[lasts] = 1
            per_left, per_right = unit / left_rows, unit / right_rows

            def score(order: Array) -> Array:
                by_class = runs.sort(order)
                scores = squares.left(_unsorted(by_class, added)) * per_left
                scores += squares.right(_unsorted(by_class, removed)) * per_right
                return finish(scores)

        else:
            weigh, unit = self.scales(level, nodes), level.spread(1 / impurity)
            seen, total = RunningSides(runs, runs.parts), runs.spread(runs.parts * ONE**-0.5)
            whole_squares, node_squares = whole(np.square(runs.parts * ONE**-0.5)), whole(nodes * 0)
            np.add.at(node_squares, runs.node, whole_squares)
            squares, all_squared = RunningSides(level, node_squares), runs.spread(whole_squares)

            def score(order: Array) -> Array:
                by_class, parts = runs.sort(order), self.part.take(order)
                left = seen.left(parts.take(by_class)) * ONE**-0.5
                right = total - left
                left *= left
                right *= right
                added, removed = runs.changes(whole(left)), runs.changes(all_squared - whole(right))
                left, right = weigh(parts)
                scores: Array = np.divide(squares.left(_unsorted(by_class, added)), left, out=left)
                scores += np.divide(squares.right(_unsorted(by_class, removed)), right, out=right)
                scores *= unit
                return finish(scores)

        def finish(scores: Array) -> Array:
            scores -= uncut
            scores[:, lasts] = 0
            np.abs(scores, out=scores)  # rounding can leave a zero just negative
            return scores

        return score


def _bits(shares: Array) -> Array:
    """share × log₂ share, which is never positive."""
    bits: Array = np.log2(shares + TINY)
    bits *= shares
    return bits


class Entropy(ClassCriterion):
    """The bits needed to name a row's class: −Σ share × log₂ share.

    A cut gains the entropy of its two sides' shares, less that within each class.
    """

    @staticmethod
    def impurity(shares: Array) -> Array:
        impurities: Array = 0.0 - np.einsum("...i->...", _bits(shares))
        return impurities

    def scorer(self, level: Level, nodes: Array) -> Scorer:
        runs = ClassRuns(self, level, nodes)
        unit = level.spread(1 / (self.summary.impurity[nodes] + TINY))
        lasts, run_lasts = level.ends - 1, runs.ends - 1

        def changes(left: Array, right: Array) -> Array:
            terms = _bits(left)
            terms += _bits(right)
            terms -= runs.spread(terms[0].take(run_lasts))  # so each run ends as it starts, at zero
            terms *= ONE
            return runs.changes(whole(terms))

        if self.weights is None:
            size = runs.spread(level.sizes[runs.node])
            shared = changes(*(side[None] / size for side in runs.sides()))
            size = level.spread(level.sizes)
            between = sum(_bits(side / size) for side in level.sides())
        else:
            weigh = self.scales(level, nodes)
            seen = RunningSides(runs, runs.parts)

        def score(order: Array) -> Array:
            by_class = runs.sort(order)
            if self.weights is None:
                steps, sides = shared, between
            else:
                parts = self.part.take(order)
                steps = changes(*(side / ONE for side in seen.both(parts.take(by_class))))
                sides = sum(_bits(side / ONE) for side in weigh(parts))
            within = _unsorted(by_class, steps)
            scores: Array = np.add.accumulate(within, axis=1, out=within) * (1 / ONE)
            scores -= sides
            scores *= unit
            scores[:, lasts] = 0
            np.abs(scores, out=scores)
            return scores

        return score


def make_criterion(name: str, y: Array, weights: Array | None, classes: int) -> Criterion:
    if not classes:
        return SquaredError(y, weights, 0)
    if name == "gini" and classes == 2:
        return TwoClassGini(y.astype(float), weights, classes)
    kind = Gini if name == "gini" else Entropy
    return kind(y.astype(np.min_scalar_type(classes)), weights, classes)
