"""The grower: one level at a time, for one tree or for several side by side."""

from itertools import count

import numpy as np

from treeplane.engine.assembly import Record, Splits, assemble
from treeplane.engine.budget import Budget
from treeplane.engine.columns import Columns
from treeplane.engine.criteria import Criterion, SquaredError
from treeplane.engine.entropy import Entropy
from treeplane.engine.gini import Gini, SmallGini, TwoClassGini
from treeplane.engine.level import ONE_ROW, Level
from treeplane.engine.luck import children_of
from treeplane.engine.machine import Array
from treeplane.engine.options import Rules
from treeplane.engine.splitter import Choice, Splitter
from treeplane.engine.tree import Tree

ROWS_AT_ONCE, CELLS_AT_ONCE = 2**15, 2**21
SMALL_TABLE = 2**16  # how much arithmetic a level can do in the time that its calls take
Y_BITS = 470  # as large as y can be with its squares summed, which leaves most room for small ones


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
    y, y_powers = (y, np.zeros(len(y), np.intc)) if classes else _scaled(y, Y_BITS)
    criterion = make_criterion(rules.criterion, y.ravel(), weights, classes, rules.columns_per_node)
    record = _grow_levels(columns, criterion, roots, rules, y_powers, seeds)
    del criterion, roots  # their memory is better spent on the finished trees
    trees = assemble(record, columns, classes, y_powers, weight_units)
    return [tree.best(rules.max_leaves) for tree in trees] if rules.max_leaves else trees


def make_criterion(
    name: str, y: Array, weights: Array | None, classes: int, columns: int = 1
) -> Criterion:
    """The quickest for the job. `columns` is how many each node will try."""
    if not classes:
        return SquaredError(y, weights, 0)
    if name == "gini" and classes == 2:
        return TwoClassGini(y.astype(np.int64 if weights is None else float), weights, classes)
    is_small = weights is None and classes * len(y) * (columns + 2) <= SMALL_TABLE
    kind = Entropy if name != "gini" else SmallGini if is_small else Gini
    return kind(y.astype(np.min_scalar_type(classes)), weights, classes)


def _grow_levels(
    columns: Columns,
    criterion: Criterion,
    level: Level,
    rules: Rules,
    y_powers: Array,
    seeds: Array | None,
) -> Record:
    splitter, record = Splitter(columns, criterion, rules), Record()
    summary = criterion.summarise(level)
    budget = Budget(rules, columns.n_rows, summary.weight, y_powers)
    min_rows = max(rules.min_rows_to_split, 2 * rules.min_rows_in_leaf)

    for depth in count():
        record.add_level(level.sizes, summary)
        is_open = summary.mixed if min_rows == 2 else summary.mixed & (level.sizes >= min_rows)
        if depth == rules.max_depth or not np.count_nonzero(is_open):
            break

        choice = splitter.choose(level, is_open, seeds, budget.least_part(level, summary))
        worthwhile = budget.affords(choice, summary)
        if np.count_nonzero(worthwhile) < len(worthwhile):
            choice = choice.only(worthwhile)
            if not len(choice.nodes):
                break

        level = _split(choice, splitter, record)
        summary = criterion.summarise(level)
        if seeds is not None:
            seeds = children_of(seeds[choice.nodes])
    return record


def _split(choice: Choice, splitter: Splitter, record: Record) -> Level:
    """Note the chosen splits, and return the next level: each node's two children."""
    columns, level, nodes = splitter.columns, choice.level, choice.nodes + record.starts[-2]
    if columns.has_categories and columns.is_category[choice.column].any():
        members, codes = splitter.part_categories(choice)
        record.members.append((nodes[members], codes))

    sizes = np.empty(2 * len(nodes), np.intp)
    sizes[::2], sizes[1::2] = choice.left_size, level.sizes - choice.left_size
    children = Level(level.rows, sizes)
    cuts = children.starts[1::2]
    below, above = level.rows[cuts - ONE_ROW], level.rows[cuts]
    record.splits.append(Splits(nodes, choice.score, choice.column, choice.missing, below, above))
    return children


def _roots(
    shape: tuple[int, ...], weights: Array | None, rules: Rules
) -> tuple[Level, Array | None, Array]:
    """The first level; the weights, flat, or None if they make no difference; and their units."""
    trees, rows = shape
    if weights is None and not rules.min_weight_share_in_leaf:
        return Level(np.arange(trees * rows), np.array([rows] * trees)), None, np.ones(trees)
    weights, powers = _scaled(np.ones(shape) if weights is None else weights, 1)
    units = np.ldexp(1.0, powers)
    present, heaviest = weights > 0, weights.max(axis=1)
    roots = Level(present.ravel().nonzero()[0], present.sum(axis=1))
    if not rules.min_weight_share_in_leaf and ((weights == heaviest[:, None]) == present).all():
        return roots, None, units * heaviest
    return roots, weights.ravel(), units


def _scaled(values: Array, bits: int) -> tuple[Array, Array]:
    """Each tree's values ÷ 2 ** power, so that the largest is just under 2 ** bits; and powers."""
    powers = np.frexp(np.maximum.reduce(np.abs(values), axis=1))[1] - bits
    return np.ldexp(values, -powers[:, None]), powers
