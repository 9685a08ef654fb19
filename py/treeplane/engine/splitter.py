"""The best split for every node of a level."""

from typing import NamedTuple

import numpy as np

from treeplane.engine.columns import Columns
from treeplane.engine.criteria import Criterion, Scorer
from treeplane.engine.level import TIE, Array, Level
from treeplane.engine.luck import uniform
from treeplane.engine.options import Rules
from treeplane.engine.orderings import KeptSorted, Orderings, blocks_of, sorted_afresh
from treeplane.engine.subsets import best_subsets

NO_SPLIT = -1.0


class Choice(NamedTuple):
    """Each node's best cut. For a column of categories, `part_categories` finishes the job."""

    level: Level  # each node's rows, lined up by its best column
    nodes: Array  # (nodes,) which they are, in the level that the criterion last summarised
    score: Array  # (nodes,), or NO_SPLIT
    column: Array  # (nodes,)
    missing_first: Array  # (nodes,)
    left_size: Array  # (nodes,) how many rows lie left of the cut

    def only(self, chosen: Array) -> "Choice":
        return Choice(self.level.only(chosen), *(array[chosen] for array in self[1:]))


class Splitter:
    def __init__(self, columns: Columns, criterion: Criterion, rules: Rules) -> None:
        self.columns, self.criterion = columns, criterion
        self.least_rows, self.draws = rules.min_rows_in_leaf, rules.columns_per_node
        if self.draws == columns.n_columns:
            self.kept = KeptSorted(columns, len(criterion.y) // columns.n_rows)

    def choose(
        self, level: Level, is_open: Array, seeds: Array | None, least_part: Array | None
    ) -> Choice:
        """For the open nodes of the level last summarised. The arrays are all (nodes,)."""
        self.least_part = least_part  # of its node's weight that a child must have, out of ONE
        if self.draws < self.columns.n_columns:
            assert seeds is not None
            nodes = is_open.nonzero()[0]
            return self._among_drawn(level.only(is_open), nodes, seeds[nodes])
        nodes = self.kept.regroup(level, is_open)
        level = Level(self.kept.orderings.order[0], level.sizes.take(nodes))
        return self._among(
            level, nodes, self.kept.orderings, None if seeds is None else seeds[nodes]
        )

    def _among_drawn(self, level: Level, nodes: Array, seeds: Array) -> Choice:
        """Each node draws some columns at random, and draws again if it cannot split on them."""
        columns, draws = self.columns, self.draws
        shuffled = uniform(seeds, columns.n_columns).argsort(axis=1).T
        choice = self._among(level, nodes, sorted_afresh(columns, level, shuffled[:draws]))
        for start in range(draws, len(shuffled), draws):
            unsplit = choice.score == NO_SPLIT
            if not unsplit.any():
                break
            rest = level.only(unsplit)
            orderings = sorted_afresh(columns, rest, shuffled[start : start + draws, unsplit])
            retry = self._among(rest, nodes[unsplit], orderings)
            choice.level.rows[level.spread(unsplit)] = retry.level.rows
            for array, found in zip(choice[2:], retry[2:], strict=True):
                array[unsplit] = found
        return choice

    def _among(
        self, level: Level, nodes: Array, orderings: Orderings, seeds: Array | None = None
    ) -> Choice:
        """Ties go to the first ordering (given `seeds`, to a random column), then the first cut."""
        order, column, missing_first = orderings
        places, every_node = len(level.rows), np.arange(len(nodes))
        node_at = level.spread(every_node)
        score = self.criterion.scorer(level, nodes)
        roomy = self._roomy(level)
        if seeds is not None:
            luck = uniform(seeds, self.columns.n_columns).T * (100 * TIE)
        best = np.zeros(len(nodes)) + NO_SPLIT
        cut = level.starts.copy()  # as an index into the flattened `order`

        for block in blocks_of(*order.shape):
            if roomy is None:
                scores, allowed = score(order[block]), None
            else:
                scores, allowed = self._limited(
                    level, nodes, order[block], column[block], score, roomy
                )
            if seeds is not None:
                scores += luck[column[block, 0]].repeat(level.sizes, axis=1)
            if allowed is not None:
                scores *= allowed
            top = _largest(scores, level)
            is_hit = scores >= level.spread(np.where(top > best + TIE, top - TIE, np.inf))
            if allowed is not None:
                is_hit &= allowed
            # Backwards, so that where a node has several hits, the first is written last.
            hits = is_hit.ravel().nonzero()[0][::-1].copy()
            winners = node_at.take(hits % places)
            best[winners], cut[winners] = scores.take(hits), hits + block.start * places

        ordering, place = np.divmod(cut, places)
        rows = order.take(level.spread(cut - place) + np.arange(places))
        if seeds is not None:
            best -= luck[column.take(ordering), every_node] * (best != NO_SPLIT)
        chosen = column[ordering, every_node] if column.shape[1] > 1 else column.take(ordering)
        return Choice(
            level.reordered(rows),
            nodes,
            best,
            chosen,
            missing_first.take(ordering),
            place + 1 - level.starts,
        )

    def _roomy(self, level: Level) -> Array | None:
        """(places,): whether each cut leaves enough rows on both sides. None if nothing limits."""
        if self.least_rows > 1:
            roomy: Array = np.minimum(*level.sides()) >= self.least_rows
        elif self.columns.has_ties or self.columns.has_categories or self.least_part is not None:
            roomy = np.ones(len(level.rows), bool)
            roomy[level.ends - 1] = False
        else:
            return None
        return roomy

    def _limited(
        self, level: Level, nodes: Array, order: Array, column: Array, score: Scorer, roomy: Array
    ) -> tuple[Array, Array]:
        """A block's scores, and which of its cuts may be made."""
        rises = self._rises(level, order, column)
        allowed = roomy if rises is None else rises & roomy
        if self.least_part is not None:
            sides = self.criterion.scales(level, nodes)(self.criterion.part.take(order))
            allowed = allowed & (np.minimum(*sides) >= level.spread(self.least_part[nodes]))
        if not self.columns.has_categories:
            return score(order), allowed

        # A node's best subset of categories stands in for its cuts, at the node's first place.
        is_category = self.columns.is_category[column]
        scores = np.zeros(order.shape) if is_category.all() else score(order)
        allowed = np.broadcast_to(allowed & ~_per_place(level, is_category), order.shape).copy()
        for ordering in np.flatnonzero(is_category.any(axis=1)):
            wanted = np.broadcast_to(is_category[ordering], len(nodes))
            ends = None if rises is None else rises[ordering]
            found, *_ = self._subsets(level.reordered(order[ordering]), nodes, ends, wanted)
            starts = level.starts[found >= 0]
            scores[ordering, starts], allowed[ordering, starts] = found[found >= 0], True
        return scores, allowed

    def _rises(self, level: Level, order: Array, column: Array) -> Array | None:
        """(orderings, places): whether the value rises across each cut. None if it always does.

        Missing is lowest, so the cut between it and all the rest counts only when it comes first.
        """
        columns = self.columns
        tied = columns.tied[column]
        tied_count = np.count_nonzero(tied)
        if not tied_count:
            return None
        if len(self.criterion.y) > columns.n_rows:  # several trees
            column = column - level.rows.take(level.starts) // columns.n_rows
        ranks = columns.ranks.take((order + _per_place(level, column * columns.n_rows)).ravel())
        rises = np.empty(order.shape, bool)
        np.greater(ranks[1:], ranks[:-1], out=rises.ravel()[:-1])
        if tied_count < tied.size:
            rises |= _per_place(level, ~tied)
        return rises

    def _subsets(
        self, level: Level, nodes: Array, rises: Array | None, wanted: Array
    ) -> tuple[Array, Array, Level, Array]:
        """Each node's score, and for each category in each node: its side, its rows, its node."""
        lasts = np.ones(len(level.rows), bool) if rises is None else rises.copy()
        lasts[level.ends - 1] = True
        groups = Level(level.rows, np.diff(lasts.nonzero()[0], prepend=-1))
        node = level.ends.searchsorted(groups.starts, side="right")
        least_part = None if self.least_part is None else self.least_part[nodes]
        found = best_subsets(self.criterion, groups, node, wanted, self.least_rows, least_part)
        return *found, groups, node

    def part_categories(self, choice: Choice) -> tuple[Array, Array]:
        """Move each chosen subset's rows to the left. Returns its members' nodes and codes."""
        level, wanted = choice.level, self.columns.is_category[choice.column]
        rises = self._rises(level, level.rows[None], choice.column[None])
        _, goes_left, groups, node = self._subsets(
            level, choice.nodes, None if rises is None else rises[0], wanted
        )
        goes_left &= wanted[node]
        members = node[goes_left]
        codes = self.columns.values(level.rows[groups.starts[goes_left]], choice.column[members])
        choice.left_size[wanted] = np.bincount(node, groups.sizes * goes_left)[wanted]
        moved = (2 * node + ~goes_left).argsort(kind="stable")
        parted = Level(level.rows, groups.sizes[moved])
        shift = parted.spread(groups.starts[moved] - parted.starts)
        level.rows = level.rows.take(shift + np.arange(len(shift)))
        return members, codes


def _largest(scores: Array, level: Level) -> Array:
    """(nodes,). Floats that are not negative rank as their bits do, and those compare faster."""
    bits = (scores[0] if len(scores) == 1 else np.maximum.reduce(scores)).view(np.int64)
    return np.maximum.reduceat(bits, level.starts).view(float)


def _per_place(level: Level, per_node: Array) -> Array:
    """Spread (orderings, nodes) over the places; (orderings, 1) broadcasts as it is."""
    return per_node if per_node.shape[1] == 1 else per_node.repeat(level.sizes, axis=1)
