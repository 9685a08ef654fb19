"""Gini impurity, for any number of classes; and two short cuts by way of the variance."""

import numpy as np

from treeplane.engine.class_criteria import ClassCriterion, ClassRuns, unsorted
from treeplane.engine.criteria import Scorer, SquaredError, Summary, balance_of, squared_totals
from treeplane.engine.level import ONE, TINY, Level, RunningSides, whole
from treeplane.engine.machine import Array, counting, pick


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
            changes = unsorted(runs.sort(order), both)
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
            found: Array = np.divide(squares.left(unsorted(by_class, added)), left, out=left)
            found += np.divide(squares.right(unsorted(by_class, removed)), right, out=right)
            found *= scale
            return found

        return purities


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
            self.variance = value[0] * value[1]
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
            pulls /= level.spread(weight * np.sqrt(variance) / ONE + TINY)
            self._set_pulls(level, pulls)
        return Summary(weight, value.T, variance + variance, variance.astype(bool))


class SmallGini(Gini):
    """Gini impurity is also the sum, over the classes, of the variance of "is it this class?".

    That is more arithmetic than `Gini` does, in far fewer NumPy calls: quicker for a small table.
    """

    def __init__(self, y: Array, weights: Array | None, classes: int) -> None:
        super().__init__(y, weights, classes)
        self.is_class = whole(y == np.arange(classes)[:, None])  # (classes, rows)
        self.place = np.empty(len(y), np.intp)  # each row's, in the level last summarised

    def summarise(self, level: Level) -> Summary:
        ones = self.is_class.take(level.rows, 1)
        counts = np.add.reduceat(ones, level.starts, 1)
        self.pulls = ones * level.spread(level.sizes) - level.spread(counts)  # see TwoClassGini
        self.place[level.rows] = counting(len(level.rows))
        weight, amounts = level.sizes.astype(float), counts.astype(float)
        pairs = weight * weight
        self.variance = pairs - np.add.reduce(amounts * amounts)
        self.impurity = self.variance / pairs
        return Summary(weight, (amounts / weight).T, self.impurity, self.variance.astype(bool))

    def scorer(self, level: Level, nodes: Array) -> Scorer:
        balance = balance_of(level, self.variance[nodes])

        def score(order: Array) -> Array:
            scores: Array = np.add.reduce(squared_totals(self.pulls.take(self.place[order], 1)))
            scores *= balance
            return scores

        return score
