"""Entropy, for any number of classes."""

import numpy as np

from treeplane.engine.class_criteria import ClassCriterion, ClassRuns, unsorted
from treeplane.engine.criteria import Scorer
from treeplane.engine.level import ONE, TINY, Level, RunningSides, whole
from treeplane.engine.machine import Array, pick


def _bits(shares: Array) -> Array:
    """share × log₂ share, which is never positive."""
    bits: Array = shares + TINY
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
            within = unsorted(by_class, steps)
            scores: Array = np.add.accumulate(within, axis=1, out=within) * (1 / ONE)
            scores -= sides
            scores *= scale
            np.abs(scores, out=scores)
            return scores

        return score
