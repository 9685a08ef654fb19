"""The best split for every node of a level."""

from dataclasses import dataclass

import numpy as np

from treeplane.engine.columns import Columns
from treeplane.engine.criteria import Criterion
from treeplane.engine.cuts import Cuts, Least
from treeplane.engine.leaders import NO_SPLIT, Leaders
from treeplane.engine.level import TIE, Level
from treeplane.engine.luck import uniform
from treeplane.engine.machine import Array, blocks_of, counting, pick
from treeplane.engine.options import Rules
from treeplane.engine.orderings import LEFT, KeptSorted, sorted_afresh

STRETCH = 2**14  # rows whose targets stay in the processor's cache while every column is tried


@dataclass(slots=True)
class Choice:
    """Each node's best cut. For a column of categories, `part_categories` finishes the job."""

    level: Level  # each node's rows, lined up by its best column
    nodes: Array  # (nodes,) which they are, in the level that the criterion last summarised
    score: Array  # (nodes,), or NO_SPLIT
    column: Array  # (nodes,)
    missing: Array  # (nodes,) where rows that lack the column go: LEFT, RIGHT, or 0 if none does
    left_size: Array  # (nodes,) how many rows lie left of the cut

    def findings(self) -> tuple[Array, ...]:
        return self.nodes, self.score, self.column, self.missing, self.left_size

    def only(self, chosen: Array) -> "Choice":
        return Choice(self.level.only(chosen), *(array[chosen] for array in self.findings()))


class Splitter:
    def __init__(self, columns: Columns, criterion: Criterion, rules: Rules) -> None:
        self.columns, self.criterion = columns, criterion
        self.least, self.draws = Least(rules.min_rows_in_leaf, None), rules.columns_per_node
        if self.draws == columns.n_columns:
            self.kept = KeptSorted(columns, len(criterion.y) // columns.n_rows)

    def choose(
        self, level: Level, is_open: Array, seeds: Array | None, least_part: Array | None
    ) -> Choice:
        """For the open nodes of the level last summarised. The arrays are all (nodes,)."""
        if least_part is not None:
            self.least = Least(self.least.rows, least_part)
        if self.draws < self.columns.n_columns:
            assert seeds is not None
            nodes = is_open.nonzero()[0]
            return self._among_drawn(level.only(is_open), nodes, seeds[nodes])
        level, nodes = self.kept.regroup(level, is_open)
        luck = None
        if seeds is not None:  # too little to beat a better cut, but enough to break a tie
            luck = uniform(seeds[nodes], self.draws).argsort(axis=1).T * (2 * TIE)
        return self._among(level, nodes, self.kept.order, self.kept.column, luck)

    def _among_drawn(self, level: Level, nodes: Array, seeds: Array) -> Choice:
        """Each node draws some columns at random, and draws again if it cannot split on them."""
        columns, draws = self.columns, self.draws
        shuffled = uniform(seeds, columns.n_columns).argsort(axis=1).T
        drawn = shuffled[:draws]
        choice = self._among(level, nodes, sorted_afresh(columns, level, drawn), drawn)
        for start in range(draws, len(shuffled), draws):
            unsplit = choice.score == NO_SPLIT
            if not unsplit.any():
                break
            rest, drawn = level.only(unsplit), shuffled[start : start + draws, unsplit]
            retry = self._among(rest, nodes[unsplit], sorted_afresh(columns, rest, drawn), drawn)
            level.rows[level.spread(unsplit)] = rest.rows
            for array, found in zip(choice.findings(), retry.findings(), strict=True):
                array[unsplit] = found
        return choice

    def _among(
        self, level: Level, nodes: Array, order: Array, column: Array, luck: Array | None = None
    ) -> Choice:
        """Search the orderings, and leave each node's rows lined up by the one that won it."""
        places = len(level.rows)
        # Columns with ranks are best read whole, or it is the ranks that fall out of the cache.
        if places < 8 * STRETCH or self.columns.has_ranks or column.shape[1] > 1:
            found = self._search(level, nodes, order, column, luck)
        else:
            parts = [
                self._search(
                    Level(level.rows[span], level.sizes[some]),
                    nodes[some],
                    order[:, span],
                    column,
                    None if luck is None else luck[:, some],
                )
                for some, span in level.stretches(STRETCH)
            ]
            found = tuple(map(np.concatenate, zip(*parts, strict=True)))
        score, ordering, left_size, turned = found

        rows = pick(order.ravel(), level.spread(ordering * np.array(places)) + counting(places))
        level.rows = rows.astype(np.intp, copy=False)
        if column.shape[1] > 1:
            ordering = ordering * len(nodes) + counting(len(nodes))
        chosen, side = column.ravel()[ordering], np.zeros(len(nodes), np.int8)
        if self.columns.has_missing:
            cuts = Cuts(self.columns, self.criterion, level, nodes, self.least)
            if (missing := cuts.compare(level.rows[None], chosen[None])[1]) is not None:
                level.rows = pick(level.rows, level.turn(missing * turned)[0])
                side = (LEFT + turned) * (missing[0] > 0)
        return Choice(level, nodes, score, chosen, side, left_size)

    def _search(
        self, level: Level, nodes: Array, order: Array, column: Array, luck: Array | None
    ) -> tuple[Array, ...]:
        """Try every ordering, a block at a time. See `Leaders.found` for the result."""
        cuts = Cuts(self.columns, self.criterion, level, nodes, self.least)
        leaders = Leaders(level, luck)
        for block in blocks_of(*order.shape):
            leaders.first = block.start
            cuts.try_all(order[block].astype(np.intp, copy=False), column[block], leaders)
        return leaders.found()

    def part_categories(self, choice: Choice) -> tuple[Array, Array]:
        """Move each chosen subset's rows to the left. Returns its members' nodes and codes."""
        level = choice.level
        cuts = Cuts(self.columns, self.criterion, level, choice.nodes, self.least)
        order, column = level.rows[None], choice.column[None]
        scores, goes_left, groups = cuts.subsets(order, column, cuts.compare(order, column)[0])
        node = groups.lines.numbered()
        members = node[goes_left]
        codes = self.columns.values(level.rows[groups.starts[goes_left]], choice.column[members])
        np.copyto(choice.left_size, groups.lines.sum(groups.sizes * goes_left), where=scores >= 0)

        # Within each node, the groups that go left move ahead of the rest.
        level.rows = groups.taking((2 * node + ~goes_left).argsort(kind="stable")).rows
        return members, codes
