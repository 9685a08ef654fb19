"""Every cut of one level: its score, and whether it may be made."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from treeplane.engine.columns import Columns
from treeplane.engine.criteria import Criterion, Scorer
from treeplane.engine.groups import Groups
from treeplane.engine.level import Array, Level
from treeplane.engine.subsets import best_subsets


class Least(NamedTuple):
    """What each side of a split must hold."""

    rows: int
    part: Array | None  # of each summarised node's weight, out of ONE


class Cuts:
    """`nodes` says which of the nodes that the criterion last summarised `level` holds.

    Its methods take a few orderings: `order` and `column`, as in Orderings.
    """

    def __init__(
        self, columns: Columns, criterion: Criterion, level: Level, nodes: Array, least: Least
    ) -> None:
        self.columns, self.criterion, self.least = columns, criterion, least
        self.level, self.nodes = level, nodes
        self._scorer: Scorer | None = None

    def score(self, order: Array, column: Array) -> tuple[Array, Array | None]:
        """(orderings, places) twice: the scores, and which cuts are allowed (None for all)."""
        rises = self._rises(order, column) if self.columns.has_ties else None
        allowed = self._allowed(order, rises)
        if self.columns.has_categories and self.columns.is_category[column].any():
            return self._score_with_categories(order, column, rises, allowed)
        return self._score_numbers(order, rises), allowed

    def _score_numbers(self, order: Array, rises: Array | None) -> Array:
        if rises is not None and self.criterion.prefers_groups(
            np.count_nonzero(rises) + len(order) * len(self.nodes), order.size
        ):
            groups, scores = self._groups(order, rises), np.zeros(order.shape)
            scores.ravel()[groups.cuts] = groups.scores(self.criterion, self._lines(len(order)))
            return scores
        if self._scorer is None:
            self._scorer = self.criterion.scorer(self.level, self.nodes)
        return self._scorer(order)

    def _score_with_categories(
        self, order: Array, column: Array, rises: Array | None, allowed: Array | None
    ) -> tuple[Array, Array]:
        """A node's best subset of categories stands in for its cuts, at the node's first place."""
        is_category = self.columns.is_category[column]
        scores, may = np.zeros(order.shape), np.zeros(order.shape, bool)
        numbers, categories = ~is_category.all(axis=1), np.flatnonzero(is_category.any(axis=1))
        if numbers.any():
            scores[numbers] = self._score_numbers(
                order[numbers], None if rises is None else rises[numbers]
            )
            may |= ~self._per_place(is_category) & (~self._is_last if allowed is None else allowed)
        found, *_ = self.subsets(order[categories], column[categories])
        ordering, node = np.divmod((found >= 0).nonzero()[0], len(self.nodes))
        at = categories[ordering], self.level.starts[node]
        scores[at], may[at] = found[found >= 0], True
        return scores, may

    def subsets(self, order: Array, column: Array) -> tuple[Array, Array, Groups]:
        """The score of each line's best subset, whether each group is in it, and the groups."""
        rises = self._rises(order, column)
        groups = self._groups(order, np.ones(order.shape, bool) if rises is None else rises)
        wanted = np.broadcast_to(self.columns.is_category[column], (len(order), len(self.nodes)))
        nodes = self._lines(len(order))
        return *best_subsets(self.criterion, groups, nodes, wanted.ravel(), *self.least), groups

    def _allowed(self, order: Array, rises: Array | None) -> Array | None:
        allowed = None
        if self.least.rows > 1:
            allowed = self._roomy if rises is None else rises & self._roomy
        elif rises is not None:
            allowed = rises & ~self._is_last
        if self.least.part is not None:
            sides = self.criterion.scales(self.level, self.nodes)(self.criterion.part.take(order))
            heavy = np.minimum(*sides) >= self.level.spread(self.least.part[self.nodes])
            allowed = heavy & (~self._is_last if allowed is None else allowed)
        return allowed

    def _rises(self, order: Array, column: Array) -> Array | None:
        """(orderings, places): whether the value rises across each cut. None if it always does.

        Missing is lowest, so the cut between it and all the rest counts only when it comes first.
        """
        columns, level = self.columns, self.level
        tied = columns.tied[column]
        tied_count = np.count_nonzero(tied)
        if not tied_count:
            return None
        if len(self.criterion.y) > columns.n_rows:  # several trees, numbering their rows in turn
            column = column - level.rows.take(level.starts) // columns.n_rows
        if column.size == 1 and len(self.criterion.y) == columns.n_rows:
            ranks = columns.ranks[column.item()].take(order[0])
        else:
            ranks = columns.ranks.take((order + self._per_place(column * columns.n_rows)).ravel())
        rises = np.zeros(order.shape, bool)
        np.greater(ranks[1:], ranks[:-1], out=rises.ravel()[:-1])
        if tied_count < tied.size:
            rises |= self._per_place(~tied)
        return rises

    def _groups(self, order: Array, rises: Array) -> Groups:
        return Groups(self.level, order, rises | self._is_last)

    def _lines(self, orderings: int) -> Array:
        return self.nodes[None].repeat(orderings, axis=0).ravel()

    def _per_place(self, per_node: Array) -> Array:
        """Spread (orderings, nodes) over the places; (orderings, 1) broadcasts as it is."""
        return per_node if per_node.shape[1] == 1 else self.level.spread(per_node)

    @cached_property
    def _is_last(self) -> Array:
        """(places,): true at each node's last place."""
        is_last = np.zeros(len(self.level.rows), bool)
        is_last[self.level.ends - 1] = True
        return is_last

    @cached_property
    def _roomy(self) -> Array:
        """(places,): whether each cut leaves enough rows on both sides."""
        roomy: Array = np.minimum(*self.level.sides()) >= self.least.rows
        return roomy
