"""The limits that look beyond a single node, to its share of the whole tree."""

import numpy as np

from treeplane.engine.criteria import Summary
from treeplane.engine.leaders import NO_SPLIT
from treeplane.engine.level import ONE, TIE, Level
from treeplane.engine.machine import Array
from treeplane.engine.options import Rules
from treeplane.engine.splitter import Choice

CLOSE_CALL = 1e-6  # Tree.best settles splits that rank closer than this


class Budget:
    """Turns down splits that gain too little, or that cannot be among a tree's best few."""

    def __init__(self, rules: Rules, n_rows: int, root_weight: Array, y_powers: Array) -> None:
        self.rules, self.n_rows, self.root_weight, self.y_powers = (
            rules,
            n_rows,
            root_weight,
            y_powers,
        )
        if rules.max_leaves:
            self.inherited = np.full(len(root_weight), np.inf)  # the weakest split above each node
            self.ranks, self.trees = np.zeros(0), np.zeros(0, np.intp)  # of the splits made so far

    def least_part(self, level: Level, summary: Summary) -> Array | None:
        """(nodes,): the least share of each node's weight that a child must have, out of ONE."""
        if not self.rules.min_weight_share_in_leaf:
            return None
        least = self.rules.min_weight_share_in_leaf * self.root_weight[self._tree_of(level)]
        parts: Array = least / summary.weight * (ONE * (1 - TIE))
        return parts

    def _tree_of(self, level: Level) -> Array:
        trees: Array = level.rows[level.starts] // self.n_rows
        return trees

    def affords(self, choice: Choice, summary: Summary) -> Array:
        """(nodes,): which of the chosen splits to make."""
        splits: Array = choice.score != NO_SPLIT
        if not (self.rules.min_decrease or self.rules.max_leaves):
            return splits
        nodes, tree = choice.nodes, self._tree_of(choice.level)
        decrease = (
            choice.score * summary.impurity[nodes] * summary.weight[nodes] / self.root_weight[tree]
        )
        if self.rules.min_decrease:
            with np.errstate(over="ignore"):
                in_units_of_y = np.ldexp(decrease * (1 + TIE), 2 * self.y_powers[tree])
            splits &= in_units_of_y >= self.rules.min_decrease
        if self.rules.max_leaves:
            # Best-first growth reaches a split no sooner than the weakest one above it.
            rank = np.minimum(decrease, self.inherited[nodes])
            ranks, trees = np.append(self.ranks, rank[splits]), np.append(self.trees, tree[splits])
            by_rank = np.lexsort((-ranks, trees))
            self.ranks, self.trees = ranks[by_rank], trees[by_rank]
            last = self.trees.searchsorted(tree) + min(self.rules.max_leaves - 2, len(ranks))
            is_full = last < self.trees.searchsorted(tree, side="right")
            if is_full.any():
                bar = self.ranks.take(last, mode="clip") * is_full
                splits &= rank >= bar * (1 - CLOSE_CALL)
            self.inherited = rank[splits].repeat(2)
        return splits
