"""The grower: one level at a time, for one tree or for several side by side."""

from dataclasses import dataclass
from itertools import count

import numpy as np

from treeplane.engine.assembly import Record, Splits, assemble
from treeplane.engine.class_criteria import make_criterion
from treeplane.engine.columns import Columns
from treeplane.engine.criteria import Criterion, Summary
from treeplane.engine.level import ONE, TIE, TINY, Array, Level
from treeplane.engine.luck import children_of
from treeplane.engine.orderings import KeptSorted
from treeplane.engine.splitter import NO_SPLIT, Choice, Splitter
from treeplane.engine.tree import Tree

ROWS_AT_ONCE, CELLS_AT_ONCE = 2**15, 2**21


@dataclass(frozen=True)
class Rules:
    """How to split, and when to stop."""

    criterion: str
    max_depth: float
    min_rows_to_split: int
    min_rows_in_leaf: int
    min_weight_share_in_leaf: float
    max_leaves: int | None
    min_decrease: float
    columns_per_node: int


def trees_at_once(columns: Columns) -> int:
    """Enough trees to share the fixed cost of each level, and few enough to keep memory small."""
    return max(min(ROWS_AT_ONCE // columns.n_rows, CELLS_AT_ONCE // columns.X.size), 1)


def grow(
    columns: Columns,
    y: Array,
    weights: Array | None,
    classes: int,
    rules: Rules,
    seeds: Array | None = None,
) -> list[Tree]:
    """One tree for each row of `y`, which is (trees, rows): class indices, or numbers.

    `weights` is (trees, rows) too, and a tree never sees its rows of weight zero. `classes` is 0
    for numbers. `seeds`, (trees,), drive each tree's draws of columns and its tie-breaks.
    """
    roots, weights, weight_units = _roots(y.shape, weights, rules)
    y, y_units = (y, np.ones(len(y))) if classes else _near_one(y)
    criterion = make_criterion(rules.criterion, y.ravel(), weights, classes)
    record = _grow_levels(columns, criterion, roots, rules, y_units, seeds)
    del criterion, roots  # their memory is better spent on the finished trees
    trees = assemble(record, columns, y_units, weight_units)
    return [tree.best(rules.max_leaves) for tree in trees] if rules.max_leaves else trees


def _grow_levels(
    columns: Columns,
    criterion: Criterion,
    level: Level,
    rules: Rules,
    y_units: Array,
    seeds: Array | None,
) -> Record:
    splitter, record = Splitter(columns, criterion, rules.min_rows_in_leaf), Record()
    draws = rules.columns_per_node
    kept = KeptSorted(columns, len(level.sizes)) if draws == columns.n_columns else None
    min_rows = max(rules.min_rows_to_split, 2 * rules.min_rows_in_leaf)
    summary = criterion.summarise(level)
    budget = _Budget(rules, columns.n_rows, summary.weight, y_units)

    for depth in count():
        record.add_level(level.sizes, summary)
        is_open = summary.mixed if min_rows == 2 else summary.mixed & (level.sizes >= min_rows)
        open_count = np.count_nonzero(is_open)
        if depth == rules.max_depth or not open_count:
            break
        splitter.least_part = budget.least_part(level, summary)

        if kept is None:
            assert seeds is not None
            nodes = is_open.nonzero()[0]
            choice = splitter.among_drawn(level.only(is_open), nodes, seeds[nodes], draws)
        else:
            as_sorted = depth == 0 and open_count == len(is_open) and len(level.rows) == kept.rows
            nodes = np.arange(open_count) if as_sorted else kept.regroup(level, is_open)
            level = Level(kept.orderings.order[0], level.sizes.take(nodes))
            choice = splitter.among(
                level, nodes, kept.orderings, None if seeds is None else seeds[nodes]
            )

        splits = budget.affords(choice, summary, nodes)
        if np.count_nonzero(splits) < len(nodes):
            choice, nodes = choice.only(splits), nodes[splits]
            if not len(nodes):
                break
        first = record.starts[-2]
        if columns.has_categories and columns.is_category[choice.column].any():
            level, saw_missing = choice.level, _saw_missing(columns, choice)
            members, codes = splitter.part_categories(choice, nodes)
            record.members.append((nodes[members] + first, codes))
        else:
            saw_missing = _saw_missing(columns, choice)

        level, cuts = choice.level, choice.level.starts + choice.left_size
        beside = level.rows.take(cuts - 1), level.rows.take(cuts)
        record.splits.append(Splits(nodes + first, *choice[1:4], saw_missing, *beside))
        sizes = np.empty(2 * len(nodes), np.intp)
        sizes[::2], sizes[1::2] = choice.left_size, level.ends - cuts
        level = Level(level.rows, sizes)
        summary = criterion.summarise(level)
        if seeds is not None:
            seeds = children_of(seeds[nodes])
    return record


def _saw_missing(columns: Columns, choice: Choice) -> Array:
    """(nodes,): whether any row lacks the chosen column. Such rows stand at one end."""
    if not columns.has_missing:
        return choice.missing_first  # never read
    level = choice.level
    end = np.where(choice.missing_first, level.starts, level.ends - 1)
    missing: Array = np.isnan(columns.values(level.rows.take(end), choice.column))
    return missing


def _roots(
    shape: tuple[int, ...], weights: Array | None, rules: Rules
) -> tuple[Level, Array | None, Array]:
    """The first level; the weights, flat, or None if they make no difference; and their units."""
    trees, rows = shape
    if weights is None and not rules.min_weight_share_in_leaf:
        return Level(np.arange(trees * rows), np.array([rows] * trees)), None, np.ones(trees)
    weights, units = _near_one(np.ones(shape) if weights is None else weights)
    present, heaviest = weights > 0, weights.max(axis=1)
    roots = Level(present.ravel().nonzero()[0], present.sum(axis=1))
    if not rules.min_weight_share_in_leaf and ((weights == heaviest[:, None]) == present).all():
        return roots, None, units * heaviest
    return roots, weights.ravel(), units


def _near_one(values: Array) -> tuple[Array, Array]:
    """Each tree's values in a unit that keeps their sums in range. A power of two loses nothing."""
    units = np.ldexp(0.5, np.frexp(np.maximum.reduce(np.abs(values), axis=1))[1])
    return values / units[:, None], units


class _Budget:
    """Turns down splits that gain too little, or that cannot be among a tree's best few."""

    def __init__(self, rules: Rules, n_rows: int, root_weight: Array, y_units: Array) -> None:
        self.rules, self.n_rows, self.root_weight, self.y_units = (
            rules,
            n_rows,
            root_weight,
            y_units,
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
        trees: Array = level.rows.take(level.starts) // self.n_rows
        return trees

    def affords(self, choice: Choice, summary: Summary, nodes: Array) -> Array:
        splits: Array = choice.score != NO_SPLIT
        if not (self.rules.min_decrease or self.rules.max_leaves):
            return splits
        tree = self._tree_of(choice.level)
        decrease = (
            choice.score * summary.impurity[nodes] * summary.weight[nodes] / self.root_weight[tree]
        )
        if self.rules.min_decrease:
            units = self.y_units[tree]
            splits &= decrease * (1 + TIE) >= self.rules.min_decrease / units / units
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
                splits &= rank + TINY >= bar * (1 - 1e-6)
            self.inherited = rank[splits].repeat(2)
        return splits
