"""What Gini impurity and entropy share, at a cost that does not grow with the number of classes.

Both add up one term for each class. Moving a cut past one row changes only the term of that row's
class, so a running total of those changes scores every cut.
"""

import numpy as np

from treeplane.engine.criteria import Criterion, Summary
from treeplane.engine.level import TINY, Level
from treeplane.engine.machine import Array, cells_before, pick


class ClassCriterion(Criterion):
    @staticmethod
    def cost(sums: Array, weight: Array | float) -> Array:
        """Impurity times weight, from the (classes, ...) sums that make up that weight."""
        raise NotImplementedError

    @staticmethod
    def term(shares: Array) -> Array:
        """What a class with each of these shares adds to its node's impurity."""
        raise NotImplementedError

    def summarise(self, level: Level) -> Summary:
        count = len(level.sizes)
        cells = pick(self.y, level.rows).astype(np.intp)  # of a flattened (classes, nodes) table
        cells *= count
        cells += level.numbered()
        tally = np.bincount(cells, None, self.classes * count)
        self.counts = tally.reshape(-1, count)
        held = tally.astype(bool).nonzero()[0]  # most nodes hold few of the classes
        label = held // count
        node = held - label * count
        mixed = tally[cells[level.starts]] < level.sizes
        if self.weights is None:
            weight, amounts = level.sizes.astype(float), pick(tally, held)
        else:
            weights = pick(self.weights, level.rows)
            amounts = pick(np.bincount(cells, weights), held)
            _, parts = self._share_out(level, weights, weight := np.bincount(node, amounts))
            self.class_parts = np.zeros(self.counts.shape, np.int64)
            np.add.at(self.class_parts.ravel(), cells, parts)
        shares = amounts / pick(weight, node)
        self.impurity = np.bincount(node, self.term(shares))
        return Summary(weight, shares, self.impurity, mixed, (node, label))

    def per_impurity(self, level: Level, nodes: Array) -> Array:
        """(places,): what turns each cut's gain into its score."""
        factors = level.spread(np.reciprocal(self.impurity[nodes] + TINY))
        factors[level.ends - 1] = 0
        return factors

    def sums(self, groups: Level) -> Array:
        size = len(groups.sizes) * self.classes
        cells = groups.spread(np.arange(0, size, self.classes))
        cells += pick(self.y, groups.rows)
        sums = np.zeros(size, np.int64)
        np.add.at(sums, cells, 1 if self.weights is None else pick(self.part, groups.rows))
        return sums.reshape(-1, self.classes).T.copy()

    def score_sums(self, left: Array, right: Array, nodes: Array) -> Array:
        weights = np.add.reduce(left), np.add.reduce(right)
        after = self.cost(left, weights[0] + TINY) + self.cost(right, weights[1] + TINY)
        before = (weights[0] + weights[1]) * self.impurity[nodes]
        scores: Array = np.maximum(1 - after / (before + TINY), 0)
        return scores

    def prefers_groups(self, groups: int, places: int) -> bool:
        return groups * (self.classes + 1) < places * (2 if self.weights is None else 4)

    def leanings(self, sums: Array) -> Array:
        shares: Array = sums / sums.sum(axis=0)
        return shares[1:] if self.classes == 2 else shares


class ClassRuns(Level):
    """An ordering sorted again by class: a run of rows for each class of each node.

    The runs are the same for every ordering. Only the order within each differs.
    """

    def __init__(self, criterion: ClassCriterion, level: Level, nodes: Array) -> None:
        counts = criterion.counts.take(nodes, axis=1)
        present = counts.astype(bool).ravel().nonzero()[0]
        super().__init__(level.rows, counts.take(present))
        self.node = present % len(nodes)  # (runs,)
        self.y, self.classes, self.node_count = criterion.y, criterion.classes, len(nodes)
        if criterion.weights is not None:
            self.parts = criterion.class_parts.take(nodes, axis=1).take(present)  # (runs,)

    def by_node(self, per_run: Array) -> Array:
        """(runs,) -> (nodes,): add up whole numbers."""
        totals = np.zeros(self.node_count, np.int64)
        np.add.at(totals, self.node, per_run)
        return totals

    def sort(self, order: Array) -> Array:
        """(orderings, places): for each place in the runs, its index in the flattened `order`."""
        labels = pick(self.y, order)
        if self.classes == 2:  # picking out each class is quicker than sorting
            halves = [(labels == c).ravel().nonzero()[0].reshape(len(order), -1) for c in (0, 1)]
            return np.concatenate(halves, axis=1)
        by_class: Array = labels.argsort(axis=1, kind="stable")
        if len(order) > 1:
            by_class += cells_before(order)
        return by_class

    def changes(self, terms: Array) -> Array:
        """How much each row adds to `terms`, whole numbers that start from zero in each run."""
        changes = np.empty_like(terms)
        np.subtract(terms[:, 1:], terms[:, :-1], out=changes[:, 1:])
        changes[:, self.starts] = terms.take(self.starts, axis=1)
        return changes


def unsorted(by_class: Array, values: Array) -> Array:
    """`values`, which are in class runs, put back in the order of the cuts."""
    if values.size < by_class.size:
        values = values.reshape(1, -1).repeat(len(by_class), axis=0)
    in_order = np.empty(by_class.size, np.int64)
    in_order[by_class.ravel()] = values.ravel()  # flat indices are much the quickest
    return in_order.reshape(by_class.shape)
