"""The best split for every node of a level."""

from typing import NamedTuple

import numpy as np

from treeplane.engine.columns import Columns
from treeplane.engine.criteria import Criterion
from treeplane.engine.cuts import Cuts, Least
from treeplane.engine.level import TIE, Level
from treeplane.engine.luck import uniform
from treeplane.engine.machine import Array, pick
from treeplane.engine.options import Rules
from treeplane.engine.orderings import KeptSorted, Orderings, blocks_of, sorted_afresh

NO_SPLIT = -1.0


class Choice(NamedTuple):
    """Each node's best cut. For a column of categories, `part_categories` finishes the job."""

    level: Level  # each node's rows, lined up by its best column
    nodes: Array  # (nodes,) which they are, in the level that the criterion last summarised
    score: Array  # (nodes,), or NO_SPLIT
    column: Array  # (nodes,)
    missing_first: Array  # (nodes,)
    saw_missing: Array  # (nodes,) whether any row lacks the column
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
        self.least = Least(self.least_rows, least_part)
        if self.draws < self.columns.n_columns:
            assert seeds is not None
            nodes = is_open.nonzero()[0]
            return self._among_drawn(level.only(is_open), nodes, seeds[nodes])
        nodes = self.kept.regroup(level, is_open)
        level = Level(self.kept.orderings.order[0], level.sizes[nodes])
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
        order, column = orderings
        places, every_node = len(level.rows), np.arange(len(nodes))
        node_at = level.spread(every_node)
        cuts = Cuts(self.columns, self.criterion, level, nodes, self.least)
        if seeds is not None:  # too little to beat a better cut, but enough to break a tie
            luck = uniform(seeds, len(order)).argsort(axis=1).T * (2 * TIE)
        best = np.full(len(nodes), NO_SPLIT)
        cut = level.starts.copy()  # as an index into the flattened `order`
        turned = np.zeros(len(nodes), bool)  # whether the cut has the missing rows on its right

        for block in blocks_of(*order.shape):
            ways = cuts.score(order[block], column[block])
            for scores, allowed in ways:
                if seeds is not None:
                    scores += level.spread(luck[block])
                if allowed is not None:
                    scores *= allowed
            top = _largest([scores for scores, _ in ways], level)
            bar = top - TIE
            if block.start:  # a later ordering must do better, not just as well
                bar[bar <= best] = np.inf
            hits, scores, is_turned = _hits(ways, level.spread(bar))
            winners = pick(node_at, hits % places)  # where a node has several, the last one stays
            best[winners], cut[winners] = scores, hits + block.start * places
            turned[winners] = is_turned

        ordering, place = np.divmod(cut, places)
        # Each node takes its rows from the ordering that won it.
        rows = pick(order.ravel(), level.spread(cut - place) + np.arange(places))
        chosen = column[ordering, every_node] if column.shape[1] > 1 else column.take(ordering)
        if seeds is not None:
            best -= luck[ordering, every_node] * (best != NO_SPLIT)
        saw_missing = np.zeros(len(nodes), bool)
        missing = cuts.compare(rows[None], chosen[None])[1] if self.columns.has_missing else None
        if missing is not None:
            rows, saw_missing = pick(rows, level.turn(missing * turned)[0]), missing[0] > 0
        left_size = place + 1 - level.starts
        return Choice(level.reordered(rows), nodes, best, chosen, ~turned, saw_missing, left_size)

    def part_categories(self, choice: Choice) -> tuple[Array, Array]:
        """Move each chosen subset's rows to the left. Returns its members' nodes and codes."""
        level = choice.level
        cuts = Cuts(self.columns, self.criterion, level, choice.nodes, self.least)
        order, column = level.rows[None], choice.column[None]
        scores, goes_left, groups = cuts.subsets(order, column, cuts.compare(order, column)[0])
        node = groups.lines.spread(np.arange(len(scores)))
        members = node[goes_left]
        codes = self.columns.values(level.rows[groups.starts[goes_left]], choice.column[members])
        np.copyto(choice.left_size, groups.lines.sum(groups.sizes * goes_left), where=scores >= 0)

        # Within each node, the groups that go left move ahead of the rest.
        moved = (2 * node + ~goes_left).argsort(kind="stable")
        parted = Level(level.rows, groups.sizes[moved])
        shift = parted.spread(groups.starts[moved] - parted.starts)
        level.rows = pick(level.rows, shift + np.arange(len(shift)))
        return members, codes


def _largest(ways: list[Array], level: Level) -> Array:
    """(nodes,): the top score in any of the (orderings, places) arrays."""
    tops = [scores[0] if len(scores) == 1 else np.maximum.reduce(scores) for scores in ways]
    top = tops[0] if len(tops) == 1 else np.maximum(*tops)
    # Floats that are not negative rank as their bits do, and those are quicker to compare.
    return np.maximum.reduceat(top.view(np.int64), level.starts).view(float)


def _hits(ways: list[tuple[Array, Array | None]], bar: Array) -> tuple[Array, Array, Array | bool]:
    """The allowed cuts that reach `bar`, with those that should win a tie last.

    For each: its index in the flattened block, its score, and whether its ordering is turned.
    """
    found = []
    for scores, allowed in ways:
        is_hit = scores >= bar
        if allowed is not None:
            is_hit &= allowed
        hits = is_hit.ravel().nonzero()[0][::-1].copy()
        found.append((hits, scores.take(hits)))
    if len(found) == 1:
        return *found[0], False
    hits, scores = map(np.concatenate, zip(*found[::-1], strict=True))
    in_turn = (-(hits // len(bar))).argsort(kind="stable")
    return hits[in_turn], scores[in_turn], in_turn < len(found[1][0])
