"""Many rows down many trees at once, a level at a time."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np

from treeplane.engine.level import Array
from treeplane.engine.questions import CODE_BITS, NO_MEMBERS, Questions

if TYPE_CHECKING:
    from treeplane.engine.tree import Tree

WALKS_AT_ONCE = 2**14  # pairs of a tree and a row: few enough to stay in the processor's cache
STEPS_BETWEEN_CHECKS = 4


class Walker:
    """The trees' nodes, laid out so that a step is `slot = no[slot] - answer`.

    Each yes child sits just before its no child, and a leaf answers no and leads to itself.
    """

    def __init__(self, trees: Sequence["Tree"]) -> None:
        def joined(name: str) -> Array:
            return np.concatenate([getattr(tree, name) for tree in trees])

        counts = np.array([tree.node_count for tree in trees])
        roots = counts.cumsum() - counts
        root_of = roots.repeat(counts)
        feature = joined("feature")
        splits = (feature >= 0).nonzero()[0]
        node = np.empty(len(feature), np.intp)  # (slots,) the node in each slot
        node[: len(trees)] = roots
        node[len(trees) :: 2] = splits + 1
        node[len(trees) + 1 :: 2] = (joined("children_right") + root_of)[splits]

        self.trees, self.depth = len(trees), int(joined("depth").max())
        self.node = node - root_of[node]  # as numbered in its own tree
        self.joined_node = node  # as numbered when the trees' arrays are joined
        self.asks = feature[node] >= 0
        no = (feature >= 0).cumsum() * 2 + (len(trees) - 1)
        self.no = np.where(self.asks, no[node], np.arange(len(node)))
        subset, members = _joined_subsets(trees)
        self.questions = Questions(
            np.maximum(feature[node], 0),
            np.where(self.asks, joined("threshold")[node], np.nan),
            joined("missing_go_to_left")[node],
            subset[node],
            members,
        )

    def leaves(self, X: Array) -> Array:
        """(trees, rows): the leaf that each row of the encoded X reaches in each tree."""
        found = np.empty((self.trees, len(X)), np.intp)
        for trees, rows, slots in self.walk(X):
            found[trees, rows] = self.node.take(slots)
        return found

    def total(self, X: Array, values: Array) -> Array:
        """(rows, k): the sum over the trees of `values`, (slots, k), at each row's leaves."""
        total = np.zeros((len(X), values.shape[1]))
        for _, rows, slots in self.walk(X):
            for in_one_tree in values.take(slots, axis=0):
                total[rows] += in_one_tree
        return total

    def walk(self, X: Array) -> Iterator[tuple[slice, slice, Array]]:
        """The slots reached, (trees, rows), for some of the trees and rows at a time."""
        for first_row in range(0, len(X), WALKS_AT_ONCE):
            rows = slice(first_row, first_row + WALKS_AT_ONCE)
            part = X[rows]
            any_missing = bool(np.isnan(part.min()))
            row_starts = np.arange(0, part.size, part.shape[1])
            step = WALKS_AT_ONCE // len(part)
            for first in range(0, self.trees, step):
                roots = np.arange(first, min(first + step, self.trees))
                starts = row_starts if len(roots) == 1 else np.tile(row_starts, len(roots))
                slots = self._descend(part.ravel(), starts, roots.repeat(len(part)), any_missing)
                yield slice(first, first + step), rows, slots.reshape(len(roots), -1)

    def _descend(self, cells: Array, row_starts: Array, slots: Array, any_missing: bool) -> Array:
        reached, walking = slots, None
        for step in range(1, self.depth + 1):
            at = self.questions.feature.take(slots)
            at += row_starts
            yes = self.questions.answer(slots, cells.take(at), any_missing)
            slots = self.no.take(slots)
            slots -= yes
            if step % STEPS_BETWEEN_CHECKS == 0 and step < self.depth:
                unfinished = self.asks.take(slots).nonzero()[0]
                if len(unfinished) < 0.8 * len(slots):
                    if walking is None:
                        reached, walking = slots, unfinished
                    else:
                        reached[walking], walking = slots, walking.take(unfinished)
                    slots, row_starts = slots.take(unfinished), row_starts.take(unfinished)
                    if not len(slots):
                        break
        if walking is None:
            return slots
        reached[walking] = slots
        return reached


def _joined_subsets(trees: Sequence["Tree"]) -> tuple[Array, Array]:
    """The trees' subsets, renumbered so that no two tables of members share a number."""
    firsts: dict[int, int] = {}  # trees that grew together share one table
    tables, unused = [NO_MEMBERS], 0
    for members in (tree.members for tree in trees):
        if len(members) and id(members) not in firsts:
            firsts[id(members)] = unused
            tables.append(members + (unused << CODE_BITS))
            unused += (int(members[-1]) >> CODE_BITS) + 1
    subset = np.concatenate([tree.subset for tree in trees])
    if firsts:
        shifts = [firsts.get(id(tree.members), 0) for tree in trees]
        subset += np.repeat(shifts, [tree.node_count for tree in trees]) * (subset >= 0)
    return subset, np.concatenate(tables)
