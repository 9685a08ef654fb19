"""The best question for every node of a level."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from treeplane.engine.columns import Columns
from treeplane.engine.criteria import Criterion, Summary
from treeplane.engine.level import ONE, Array, Level
from treeplane.engine.luck import uniform
from treeplane.engine.orderings import Block, sorted_afresh
from treeplane.engine.subsets import TIE, best_subsets

NO_SPLIT = -1.0


class Leaf(NamedTuple):
    """The least that each side of a split must hold."""

    rows: int
    weights: Array | None  # (trees,)


class Choice:
    """The best split found so far for each node. All arrays are (nodes,)."""

    def __init__(self, nodes: int) -> None:
        self.score = np.full(nodes, NO_SPLIT)
        self.column = np.zeros(nodes, np.intp)
        self.below = np.zeros(nodes, np.intp)  # the rows just either side of the cut
        self.above = np.zeros(nodes, np.intp)
        self.missing_left = np.zeros(nodes, bool)
        # The best subsets of each ordering that led at the time: (node, column, code) per member.
        self.subsets: list[tuple[Array, Array, Array]] = []


class Splitter:
    def __init__(self, columns: Columns, criterion: Criterion, least: Leaf) -> None:
        self.columns, self.criterion, self.least = columns, criterion, least

    def among_all(
        self,
        level: Level,
        summary: Summary,
        nodes: Array,
        blocks: Iterable[Block],
        seeds: Array | None,
    ) -> Choice:
        """Ties go to the lowest column or, given `seeds`, to a random one."""
        choice = Choice(len(nodes))
        luck = None
        if seeds is not None:
            luck = uniform(seeds, self.columns.n_columns).T * (100 * TIE)
        self._search(level, summary, nodes, blocks, choice, np.arange(len(nodes)), luck)
        return choice

    def among_drawn(
        self, level: Level, summary: Summary, nodes: Array, seeds: Array, draws: int
    ) -> Choice:
        """Each node draws some columns at random, and draws again if it cannot split on them."""
        choice = Choice(len(nodes))
        shuffled = uniform(seeds, self.columns.n_columns).argsort(axis=1).T
        waiting = np.arange(len(nodes))
        for start in range(0, len(shuffled), draws):
            blocks = sorted_afresh(self.columns, level, shuffled[start : start + draws, waiting])
            self._search(level, summary, nodes[waiting], blocks, choice, waiting)
            unsplit = choice.score[waiting] == NO_SPLIT
            if not unsplit.any():
                break
            level, waiting = level.only(unsplit), waiting[unsplit]
        return choice

    def _search(
        self,
        level: Level,
        summary: Summary,
        nodes: Array,
        blocks: Iterable[Block],
        choice: Choice,
        slots: Array,
        luck: Array | None = None,
    ) -> None:
        """Improve `choice`, in which the level's nodes have the indices `slots`."""
        columns, places = self.columns, len(level.rows)
        score = self.criterion.scorer(level, summary, nodes)
        node_at = level.spread(np.arange(len(nodes)))
        left, right = level.sides()
        roomy = np.minimum(left, right) >= self.least.rows
        least_part = np.zeros(len(nodes))
        if self.least.weights is not None:
            least = self.least.weights[level.rows[level.starts] // columns.n_rows]
            least_part = least * ONE * (1 - TIE) / summary.weight[nodes]

        for block in blocks:
            allowed = roomy
            differs = self._differs(level, block)
            if differs is not None:
                allowed = allowed & differs
            if columns.has_categories:
                is_category = columns.is_category[block.column]
                for ordering in np.flatnonzero(is_category.any(axis=1)):
                    one = Block(*(array[ordering] for array in block))
                    ends = (right == 0) | (True if differs is None else differs[ordering])
                    self._try_subsets(level, one, ends, least_part, choice, slots, luck)
                if is_category.all():
                    continue
                allowed = allowed & ~_per_place(level, is_category)
            if self.least.weights is not None:
                sides = self.criterion.weigh_sides(level, block.order)
                allowed = allowed & (np.minimum(*sides) >= level.spread(least_part))

            scores = score(block.order)
            if luck is not None:
                scores += luck[block.column[:, 0]].take(node_at, axis=1)
            scores *= allowed
            top = np.maximum.reduceat(np.maximum.reduce(scores), level.starts)
            bar = self._bar(top, block, choice, slots)
            # Of the cuts that tie for a node's best, keep the first.
            hits = ((scores >= level.spread(bar)) & allowed).ravel().nonzero()[0]
            first = np.full(len(nodes), scores.size)
            np.minimum.at(first, node_at.take(hits % places), hits)
            won = (first < scores.size).nonzero()[0]
            cut, slot = first[won], slots[won]
            ordering = cut // places
            choice.score[slot] = top[won]
            choice.column[slot] = block.column[ordering, won % block.column.shape[1]]
            choice.below[slot] = block.order.take(cut)
            choice.above[slot] = block.order.take(cut + 1)
            choice.missing_left[slot] = block.missing_first[ordering]

    def _bar(self, top: Array, block: Block, choice: Choice, slots: Array) -> Array:
        """The score that a cut must reach to become its node's choice."""
        return np.where(top > choice.score[slots] + TIE, top - TIE, np.inf)

    def _differs(self, level: Level, block: Block) -> Array | None:
        """(orderings, places): whether the values either side of a cut differ. None if all do."""
        columns = self.columns
        if not columns.has_ties or not columns.tied[block.column].any():
            return None
        tree_start = level.rows.take(level.starts) // columns.n_rows
        shift = _per_place(level, (block.column - tree_start) * columns.n_rows)
        ranks = columns.ranks.take(block.order + shift).ravel()
        differs = np.empty(block.order.shape, bool)
        np.not_equal(ranks[1:], ranks[:-1], out=differs.ravel()[:-1])
        return differs

    def _try_subsets(
        self,
        level: Level,
        one: Block,
        ends: Array,
        least_part: Array,
        choice: Choice,
        slots: Array,
        luck: Array | None,
    ) -> None:
        """`ends` marks the last place of each category in each node."""
        columns = self.columns
        column = np.broadcast_to(one.column, len(slots))
        groups = Level(one.order, np.diff(ends.nonzero()[0], prepend=-1))
        node = level.starts.searchsorted(groups.starts, side="right") - 1
        scores, goes_left = best_subsets(
            self.criterion, groups, node, columns.is_category[column], self.least.rows, least_part
        )
        if luck is not None:
            scores += luck[column[0]] * (scores >= 0)
        won = (scores >= 0) & (scores > choice.score[slots] + TIE)
        choice.score[slots[won]], choice.column[slots[won]] = scores[won], column[won]
        members = (goes_left & won[node]).nonzero()[0]
        node = node[members]
        codes = columns.values(one.order[groups.starts[members]] % columns.n_rows, column[node])
        choice.subsets.append((slots[node], column[node], codes))


def _per_place(level: Level, per_node: Array) -> Array:
    """Spread (orderings, nodes) over the places; (orderings, 1) broadcasts as it is."""
    return per_node if per_node.shape[1] == 1 else per_node.repeat(level.sizes, axis=1)
