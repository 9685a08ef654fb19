"""The grower: one level at a time, for one tree or for several side by side."""

from dataclasses import dataclass

import numpy as np

from treeplane.engine.assembly import Record, Splits, assemble
from treeplane.engine.class_criteria import make_criterion
from treeplane.engine.columns import Columns
from treeplane.engine.criteria import TINY, Summary
from treeplane.engine.level import Array, Level
from treeplane.engine.luck import children_of
from treeplane.engine.orderings import LEFT, RIGHT, KeptSorted
from treeplane.engine.questions import NO_MEMBERS, Questions, member_keys, midpoints
from treeplane.engine.splitter import Choice, Leaf, Splitter
from treeplane.engine.subsets import TIE
from treeplane.engine.tree import Tree

ROWS_AT_ONCE, CELLS_AT_ONCE = 2**16, 2**21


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
    trees = len(y)
    goes = np.full(y.size, LEFT, np.int8)  # (trees × rows,) where each row goes next
    level = Level(np.arange(y.size), np.full(trees, columns.n_rows))
    weight_units = np.ones(trees)
    if weights is None and rules.min_weight_share_in_leaf:
        weights = np.ones(y.shape)
    if weights is not None:
        present = weights > 0
        goes *= present.ravel()
        level = Level(goes.nonzero()[0], present.sum(axis=1))
        weights, weight_units = _near_one(weights)
        if not rules.min_weight_share_in_leaf and _all_alike(weights, present):
            weight_units *= weights.max(axis=1)
            weights = None
    y, y_units = (y, np.ones(trees)) if classes else _near_one(y)

    criterion = make_criterion(
        rules.criterion, y.ravel(), None if weights is None else weights.ravel(), classes
    )
    summary = criterion.summarise(level)
    root_weight = summary.weight
    least_weights = rules.min_weight_share_in_leaf * root_weight
    least = Leaf(rules.min_rows_in_leaf, least_weights if rules.min_weight_share_in_leaf else None)
    splitter = Splitter(columns, criterion, least)
    kept = KeptSorted(columns, trees) if rules.columns_per_node == columns.n_columns else None
    budget = _Budget(rules, root_weight, y_units)
    min_rows = max(rules.min_rows_to_split, 2 * rules.min_rows_in_leaf)
    record = Record(level.sizes, summary)

    while record.depth < rules.max_depth:
        is_open = summary.mixed & (level.sizes >= min_rows)
        nodes = is_open.nonzero()[0]
        if not len(nodes):
            break
        if len(nodes) < len(is_open):
            goes[level.rows] *= level.spread(is_open)
            level = level.only(is_open)
        if seeds is not None:
            seeds = seeds[nodes]

        if kept is None:
            assert seeds is not None
            choice = splitter.among_drawn(level, summary, nodes, seeds, rules.columns_per_node)
        else:
            if record.depth or len(level.rows) < y.size:
                kept.regroup(goes, len(level.rows))
            choice = splitter.among_all(level, summary, nodes, kept.blocks(), seeds)

        tree = level.rows.take(level.starts) // columns.n_rows
        splits = budget.affords(choice.score, summary, nodes, tree)
        questions, margin = _questions(columns, choice)
        node_at = level.spread(np.arange(len(nodes)))
        rows = level.rows if trees == 1 else level.rows - level.spread(tree * columns.n_rows)
        values = columns.values(rows, questions.feature.take(node_at))
        left = questions.answer(node_at, values, columns.has_missing)
        saw_missing = np.logical_or.reduceat(np.isnan(values), level.starts)

        # The next level holds every left child, then every right child.
        sides = np.subtract(RIGHT, left, dtype=np.int8) * level.spread(splits)
        goes[level.rows] = sides
        left_sizes = np.add.reduceat(left, level.starts, dtype=np.intp)
        sizes = np.concatenate([left_sizes[splits], (level.sizes - left_sizes)[splits]])
        if not len(sizes):
            break
        children = [level.rows.compress(sides == LEFT), level.rows.compress(sides == RIGHT)]
        level = Level(np.concatenate(children), sizes)
        summary = criterion.summarise(level)
        if seeds is not None:
            seeds = children_of(seeds[splits])
        record.add(Splits(nodes, splits, questions, margin, saw_missing), sizes, summary)

    del kept, splitter, criterion  # their memory is better spent on the finished trees
    grown = assemble(record, columns.schema, y_units, weight_units)
    return [tree.best(rules.max_leaves) for tree in grown] if rules.max_leaves else grown


def _near_one(values: Array) -> tuple[Array, Array]:
    """Each tree's values in a unit that keeps their sums in range. A power of two loses nothing."""
    units = np.ldexp(0.5, np.frexp(np.abs(values).max(axis=1))[1])
    return values / units[:, None], units


def _all_alike(weights: Array, present: Array) -> bool:
    return bool(((weights == weights.max(axis=1, keepdims=True)) == present).all())


def _questions(columns: Columns, choice: Choice) -> tuple[Questions, Array]:
    """The choices as questions, and how far each threshold is from the nearest training value."""
    low = columns.values(choice.below % columns.n_rows, choice.column).astype(float)
    high = columns.values(choice.above % columns.n_rows, choice.column).astype(float)
    threshold = midpoints(low, high)
    margin = threshold - low
    missing_left, members = choice.missing_left, NO_MEMBERS
    subset = np.full(len(low), -1)
    if columns.has_missing:
        alone = np.isnan(threshold)  # the cut lies between the missing values and the rest
        threshold[alone], missing_left[alone] = -np.inf, True
    if choice.subsets:
        by_subset = columns.is_category[choice.column].nonzero()[0]
        subset[by_subset], threshold[by_subset], missing_left[by_subset] = by_subset, np.nan, False
        node, column, code = map(np.concatenate, zip(*choice.subsets, strict=True))
        chosen, missing = choice.column[node] == column, np.isnan(code)
        missing_left[node[chosen & missing]] = True
        members = np.sort(member_keys(node[chosen & ~missing], code[chosen & ~missing]))
    return Questions(choice.column, threshold, missing_left, subset, members), margin


class _Budget:
    """Turns down splits that gain too little, or that cannot be among a tree's best few."""

    def __init__(self, rules: Rules, root_weight: Array, y_units: Array) -> None:
        self.rules, self.root_weight, self.y_units = rules, root_weight, y_units
        self.inherited = np.full(len(root_weight), np.inf)  # (nodes,) the weakest split above each
        self.ranks, self.trees = np.zeros(0), np.zeros(0, np.intp)  # of the splits made so far

    def affords(self, scores: Array, summary: Summary, nodes: Array, tree: Array) -> Array:
        splits: Array = scores >= 0
        if not (self.rules.min_decrease or self.rules.max_leaves):
            return splits
        decrease = scores * summary.impurity[nodes] * summary.weight[nodes] / self.root_weight[tree]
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
            self.inherited = np.tile(rank[splits], 2)
        return splits
