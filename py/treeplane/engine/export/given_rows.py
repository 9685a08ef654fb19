"""Uses the rows that a user gives to word a tree's questions better, in exports and in pictures.

Each function returns a tree that sends those rows to the same leaves as before.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from treeplane.engine.arrays import Array
from treeplane.engine.conditions import category_keys
from treeplane.engine.inputs.tables import boolean_columns
from treeplane.engine.tree import Tree


def tree_to_export(tree: Tree, X: Any) -> tuple[Tree, Array | None]:
    """The tree as the text, DOT and rules exports state it, and X encoded. X may be None."""
    tree = tree.as_edited()
    cells = None if X is None else tree.schema.encode(X)
    if cells is not None and len(cells):
        tree = with_booleans(with_margins(tree, cells), boolean_columns(X))
    elif tree.schema.is_converted:  # with no rows to look at, any column may have missing values
        tree = replace(tree, saw_missing=~tree.is_leaf)
    return tree, cells


def with_margins(tree: Tree, X: Array) -> Tree:
    """A tree whose `saw_missing` includes the encoded X. A converted tree also gets its `margin`.

    Other libraries do not record how near their training rows were to each threshold.
    """
    is_converted = tree.schema.is_converted
    if not is_converted and not np.isnan(X).any():
        return tree
    margin, saw_missing = np.where(tree.is_leaf, 0, np.inf), tree.saw_missing.copy()
    # Each row goes up from its leaf, and is dropped when it has reached the root.
    rows, nodes = np.arange(len(X)), tree.apply_encoded(X)
    while len(rows := rows[nodes > 0]):
        nodes = tree.parent[nodes[nodes > 0]]
        values = X[rows, tree.feature[nodes]]
        np.fmin.at(margin, nodes, np.abs(values - tree.threshold[nodes]))
        saw_missing[nodes[np.isnan(values)]] = True
    return replace(tree, margin=margin if is_converted else tree.margin, saw_missing=saw_missing)


def with_booleans(tree: Tree, columns: Sequence[int]) -> Tree:
    """A tree that asks "is it False?" about these columns, in place of "is it at most 0.5?"."""
    if not columns:
        return tree
    categories, threshold = list(tree.schema.categories), tree.threshold.copy()
    asks_if_missing = (threshold == -np.inf) & tree.missing_go_to_left
    keys = [tree.left_categories]
    for column in columns:
        nodes = ((tree.feature == column) & ~asks_if_missing).nonzero()[0]
        divides = (threshold[nodes] >= 0) & (threshold[nodes] < 1)
        if categories[column] is None and divides.all():
            categories[column], threshold[nodes] = [False, True], np.nan
            keys.append(category_keys(nodes, np.zeros_like(nodes)))
    return replace(
        tree,
        schema=replace(tree.schema, categories=categories),
        threshold=threshold,
        left_categories=np.sort(np.concatenate(keys)),
    )
