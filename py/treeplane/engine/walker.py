"""Many rows down many trees at once, a level at a time."""

import math
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np

from treeplane.engine.machine import Array, pick
from treeplane.engine.questions import CODE_BITS, NO_MEMBERS, Questions

if TYPE_CHECKING:
    from treeplane.engine.tree import Tree

WALKS_AT_ONCE = 2**13  # pairs of a tree and a row: few enough to stay in the processor's cache
STEPS_BETWEEN_CHECKS = 4


class Walker:
    """Trees laid end to end, with their nodes numbered straight through."""

    def __init__(self, trees: Sequence["Tree"]) -> None:
        def joined(name: str) -> Array:
            arrays: list[Array] = [getattr(tree, name) for tree in trees]
            return np.concatenate(arrays) if len(trees) > 1 else arrays[0]

        counts = np.array([tree.node_count for tree in trees])
        self.roots = np.add.accumulate(counts) - counts
        self.depth = max(tree.max_depth for tree in trees)
        feature = joined("feature")
        self.asks = feature >= 0
        nodes = np.arange(len(feature))
        # next[2 × node + answer], with 1 for yes. A leaf leads to itself.
        self.next = np.empty(2 * len(nodes), np.intp)
        self.next[::2] = np.maximum(joined("children_right") + self.roots.repeat(counts), nodes)
        self.next[1::2] = nodes + self.asks
        self.questions = Questions(
            np.maximum(feature, 0),
            joined("threshold"),
            joined("missing_go_to_left"),
            *_renumbered(trees, joined("subset")),
        )

    def leaves(self, X: Array) -> Array:
        """(trees, rows): the leaf that each row of the encoded X reaches in each tree."""
        found = np.empty((len(self.roots), len(X)), np.intp)
        for trees, rows, nodes in self._walk(X):
            np.subtract(nodes, self.roots[trees, None], out=found[trees, rows])
        return found

    def total(self, X: Array, values: Array) -> Array:
        """(rows, k): the sum over the trees of `values`, (nodes, k), at each row's leaves."""
        total = np.zeros((len(X), values.shape[1]))
        for _, rows, nodes in self._walk(X):
            reached = values.take(nodes, axis=0)
            total[rows] += np.add.reduce(reached) if len(nodes) > 1 else reached[0]
        return total

    def _walk(self, X: Array) -> Iterator[tuple[slice, slice, Array]]:
        """The leaves reached, (trees, rows), for some of the trees and rows at a time."""
        for first_row in range(0, len(X), WALKS_AT_ONCE):
            rows = slice(first_row, first_row + WALKS_AT_ONCE)
            part = X[rows]
            cells = part.ravel().astype(float, copy=False)
            any_missing = math.isnan(np.minimum.reduce(cells))
            step = min(WALKS_AT_ONCE // len(part), len(self.roots))
            row_starts = np.arange(0, part.size, part.shape[1])[None].repeat(step, axis=0).ravel()
            for first in range(0, len(self.roots), step):
                trees = slice(first, first + step)
                nodes = self.roots[trees].repeat(len(part))
                nodes = self._descend(cells, row_starts[: len(nodes)], nodes, any_missing)
                yield trees, rows, nodes.reshape(-1, len(part))

    def _descend(self, cells: Array, row_starts: Array, nodes: Array, any_missing: bool) -> Array:
        reached, walking = nodes, None  # once some have stopped, `walking` indexes the rest
        for step in range(1, self.depth + 1):
            at = pick(self.questions.feature, nodes)
            at += row_starts
            yes = self.questions.answer(nodes, pick(cells, at), any_missing)
            nodes += nodes
            nodes += yes
            nodes = pick(self.next, nodes)
            if step % STEPS_BETWEEN_CHECKS == 0 and step < self.depth:
                unfinished = pick(self.asks, nodes).nonzero()[0]
                if len(unfinished) < 0.8 * len(nodes):
                    if walking is None:
                        reached, walking = nodes, unfinished
                    else:
                        reached[walking], walking = nodes, pick(walking, unfinished)
                    nodes, row_starts = pick(nodes, unfinished), pick(row_starts, unfinished)
                    if not len(nodes):
                        break
        if walking is None:
            return nodes
        reached[walking] = nodes
        return reached


def _renumbered(trees: Sequence["Tree"], subset: Array) -> tuple[Array, Array]:
    """The trees' joined subsets and members, with no number used by two tables of members."""
    firsts: dict[int, int] = {}  # trees that grew together share one table
    tables, unused = [], 0
    for members in (tree.members for tree in trees):
        if len(members) and id(members) not in firsts:
            firsts[id(members)] = unused
            tables.append(members + (unused << CODE_BITS))
            unused += (int(members[-1]) >> CODE_BITS) + 1
    if not tables:
        return subset, NO_MEMBERS
    shifts = [firsts.get(id(tree.members), 0) for tree in trees]
    shift = np.repeat(shifts, [tree.node_count for tree in trees])
    return subset + shift * (subset >= 0), np.concatenate(tables)
