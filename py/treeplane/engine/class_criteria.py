"""Gini impurity and entropy, at a cost that does not grow with the number of classes.

Both add up one term for each class. Moving a cut past one row changes only the term of that row's
class, so a running total of those changes scores every cut.
"""

import numpy as np

from treeplane.engine.criteria import Criterion, Scorer, SquaredError, Summary, TwoClassGini
from treeplane.engine.level import ONE, TINY, Level, RunningSides, whole
from treeplane.engine.machine import Array, pick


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
    if values.size < by_class.size:
        values = values.reshape(1, -1).repeat(len(by_class), axis=0)
    in_order = np.empty(by_class.size, np.int64)
    in_order[by_class.ravel()] = values.ravel()  # flat indices are much the quickest
    return in_order.reshape(by_class.shape)


class Gini(ClassCriterion):
    """The chance that two rows, drawn at random, differ in class: 1 − Σ share².

    With each class's weight on a side as a share of the node's, a cut leaves 1 less its *purity*:
    Σ left² / Σ left + Σ right² / Σ right.
    """

    @staticmethod
    def cost(sums: Array, weight: Array | float) -> Array:
        costs: Array = (weight * weight - np.einsum("i...,i...->...", sums, sums)) / weight
        return costs

    @staticmethod
    def term(shares: Array) -> Array:
        terms: Array = shares * (1 - shares)
        return terms

    def scorer(self, level: Level, nodes: Array) -> Scorer:
        runs = ClassRuns(self, level, nodes)
        scale = self.per_impurity(level, nodes)
        if self.weights is None:
            purities = self._purities_by_count(level, runs, scale)
        else:
            purities = self._purities_by_weight(level, runs, scale, nodes)
        uncut = level.spread(1 - self.impurity[nodes]) * scale

        def score(order: Array) -> Array:
            scores = purities(order)
            scores -= uncut
            np.abs(scores, out=scores)  # rounding can leave a zero just below
            return scores

        return score

    def _purities_by_count(self, level: Level, runs: ClassRuns, scale: Array) -> Scorer:
        """A function for each cut's purity, times its place's `scale`."""
        # A class's nth row adds n² − (n − 1)² = 2n − 1 on the left, and likewise on the right.
        # Kept as added × 2³² + removed, the two are put back in order in one go.
        both = np.arange(1, 2 * len(level.rows), 2, dtype=np.int64) * (2**32 - 1)
        both += runs.spread(2 * runs.ends - (whole(runs.starts) << 33))
        squares = RunningSides(level, runs.by_node(np.square(whole(runs.sizes))))
        left_rows, right_rows = level.sides()
        scale = scale / (left_rows + right_rows)
        left_scale, right_scale = scale / left_rows, scale / (right_rows + TINY)

        def purities(order: Array) -> Array:
            changes = _unsorted(runs.sort(order), both)
            found: Array = squares.left(changes >> 32) * left_scale
            changes &= 2**32 - 1
            found += squares.right(changes) * right_scale
            return found

        return purities

    def _purities_by_weight(
        self, level: Level, runs: ClassRuns, scale: Array, nodes: Array
    ) -> Scorer:
        """The same, where what a row adds depends on the weight of the rows before it."""
        root = ONE**-0.5  # so that a share's square is out of ONE too
        run_weights = runs.parts * root
        run_squares = whole(np.square(run_weights))
        in_class, squares = (
            RunningSides(runs, runs.parts),
            RunningSides(level, runs.by_node(run_squares)),
        )
        all_of_class, all_squared = runs.spread(run_weights), runs.spread(run_squares)
        weigh = self.scales(level, nodes)

        def purities(order: Array) -> Array:
            by_class, parts = runs.sort(order), pick(self.part, order)
            left = in_class.left(pick(parts.ravel(), by_class)) * root
            right = all_of_class - left
            left *= left
            right *= right
            added, removed = runs.changes(whole(left)), runs.changes(all_squared - whole(right))
            left, right = weigh(parts)
            found: Array = np.divide(squares.left(_unsorted(by_class, added)), left, out=left)
            found += np.divide(squares.right(_unsorted(by_class, removed)), right, out=right)
            found *= scale
            return found

        return purities


def _bits(shares: Array) -> Array:
    """share × log₂ share, which is never positive."""
    bits = shares + TINY
    np.log2(bits, out=bits)
    bits *= shares
    return bits


def _both_bits(left: Array, right: Array, unit: Array | float) -> Array:
    """The sum of that for two sides, which `unit` turns into shares. It writes over them."""
    left *= unit
    right *= unit
    bits = _bits(left)
    bits += _bits(right)
    return bits


class Entropy(ClassCriterion):
    """The bits needed to name a row's class: −Σ share × log₂ share.

    A cut gains the entropy of its two sides' shares, less that within each class.
    """

    @staticmethod
    def cost(sums: Array, weight: Array | float) -> Array:
        costs: Array = 0.0 - np.add.reduce(_bits(sums / weight)) * weight
        return costs

    @staticmethod
    def term(shares: Array) -> Array:
        return -_bits(shares)

    def scorer(self, level: Level, nodes: Array) -> Scorer:
        runs = ClassRuns(self, level, nodes)
        scale = self.per_impurity(level, nodes)
        run_lasts = runs.ends - 1

        def changes(terms: Array) -> Array:
            terms -= runs.spread(terms[0, run_lasts])  # so each run ends as it starts, at zero
            terms *= ONE
            return runs.changes(whole(terms))

        if self.weights is None:
            per_row = 1 / level.sizes
            shared = changes(_both_bits(*runs.sides(), runs.spread(per_row[runs.node]))[None])
            between = _both_bits(*level.sides(), level.spread(per_row))
        else:
            weigh = self.scales(level, nodes)
            seen = RunningSides(runs, runs.parts)

        def score(order: Array) -> Array:
            by_class = runs.sort(order)
            if self.weights is None:
                steps, sides = shared, between
            else:
                parts = pick(self.part, order)
                steps = changes(_both_bits(*seen.both(pick(parts.ravel(), by_class)), 1 / ONE))
                sides = _both_bits(*weigh(parts), 1 / ONE)
            within = _unsorted(by_class, steps)
            scores: Array = np.add.accumulate(within, axis=1, out=within) * (1 / ONE)
            scores -= sides
            scores *= scale
            np.abs(scores, out=scores)
            return scores

        return score


def make_criterion(name: str, y: Array, weights: Array | None, classes: int) -> Criterion:
    if not classes:
        return SquaredError(y, weights, 0)
    if name == "gini" and classes == 2:
        return TwoClassGini(y.astype(np.int64 if weights is None else float), weights, classes)
    kind = Gini if name == "gini" else Entropy
    return kind(y.astype(np.min_scalar_type(classes)), weights, classes)
