"""Every cut of one level: its score, and whether it may be made.

Missing values stand first in an ordering, so they are tried on the left of each cut. To try them
on the right, the ordering is *turned*: each node's missing rows move to its end.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from treeplane.engine.columns import Columns
from treeplane.engine.criteria import Criterion, Scorer
from treeplane.engine.groups import Groups, sums_either_side
from treeplane.engine.level import Level
from treeplane.engine.machine import Array, pick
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

    def score(self, order: Array, column: Array) -> list[tuple[Array, Array | None]]:
        """The scores, and which cuts are allowed (None for all); then the same, turned, if need be.

        All are (orderings, places).
        """
        rises, missing = self.compare(order, column)
        if not (self.columns.has_categories and self.columns.is_category[column].any()):
            return self._score_numbers(order, rises, missing)

        is_category = self.columns.is_category[column]
        rises = ~self._is_last | np.zeros(order.shape, bool) if rises is None else rises
        ways = [(np.zeros(order.shape), np.zeros(order.shape, bool))]
        if len(some := np.flatnonzero(~is_category.all(axis=1))):
            gaps = None if missing is None else missing[some] * ~is_category[some]
            found = self._score_numbers(order[some], rises[some], gaps)
            ways += [(np.zeros(order.shape), np.zeros(order.shape, bool)) for _ in found[1:]]
            for (scores, allowed), (its_scores, its_allowed) in zip(ways, found, strict=True):
                scores[some] = its_scores
                allowed[some] = ~self._per_place(is_category[some]) & its_allowed

        # A node's best subset of categories stands in for its cuts, at the node's first place.
        some = np.flatnonzero(is_category.any(axis=1))
        best, *_ = self.subsets(order[some], column[some], rises[some])
        ordering, node = np.divmod((best >= 0).nonzero()[0], len(self.nodes))
        scores, allowed = ways[0]
        at = some[ordering], self.level.starts[node]
        scores[at], allowed[at] = best[best >= 0], True
        return list(ways)

    def subsets(
        self, order: Array, column: Array, rises: Array | None
    ) -> tuple[Array, Array, Groups]:
        """The score of each line's best subset, whether each group is in it, and the groups."""
        is_last = np.ones(order.shape, bool) if rises is None else rises | self._is_last
        groups = Groups(self.level, order, is_last)
        wanted = np.broadcast_to(self.columns.is_category[column], (len(order), len(self.nodes)))
        nodes = self._lines(len(order))
        return *best_subsets(self.criterion, groups, nodes, wanted.ravel(), *self.least), groups

    def compare(self, order: Array, column: Array) -> tuple[Array | None, Array | None]:
        """Whether the value rises across each cut, and how many values each node lacks.

        They are (orderings, places), or None if it always does; and (orderings, nodes), or None.
        """
        columns, level = self.columns, self.level
        if not columns.has_ranks or not np.count_nonzero(columns.ranked[column]):
            return None, None
        shift = column * columns.n_rows
        if len(self.criterion.y) > columns.n_rows:  # several trees, numbering their rows in turn
            shift = shift - level.rows[level.starts] // columns.n_rows * columns.n_rows
        if shift.size == 1 and shift.item() >= 0:
            ranks = pick(columns.ranks.ravel()[shift.item() :], order)
        else:
            ranks = pick(columns.ranks.ravel(), order + self._per_place(shift))
        rises = np.zeros(order.shape, bool)
        np.greater(ranks[:, 1:], ranks[:, :-1], out=rises[:, :-1])
        if np.count_nonzero(untied := ~columns.tied[column]):
            rises |= self._per_place(untied) & (ranks > 0)
        missing = None
        if columns.has_missing:
            last_missing = ((rises | self._is_last) & (ranks == 0)).ravel().nonzero()[0]
            if len(last_missing):
                ordering, place = np.divmod(last_missing, order.shape[1])
                node = level.ends.searchsorted(place, side="right")
                missing = np.zeros((len(order), len(self.nodes)), np.intp)
                missing[ordering, node] = place + 1 - level.starts[node]
        rises &= ~self._is_last
        return rises, missing

    def _score_numbers(
        self, order: Array, rises: Array | None, missing: Array | None
    ) -> list[tuple[Array, Array | None]]:
        if rises is not None and self.least.part is None:
            count = int(np.count_nonzero(rises)) + len(order) * len(self.nodes)
            if self.criterion.prefers_groups(count, order.size):
                return self._score_groups(order, rises, missing)
        ways = [self._score_rows(order, rises)]
        if rises is not None and missing is not None:
            turn = self.level.turn(missing)
            order, rises = pick(order.ravel(), turn), pick(rises.ravel(), turn)
            ways.append(self._score_rows(order, rises & ~self._is_last))
        return ways

    def _score_rows(self, order: Array, allowed: Array | None) -> tuple[Array, Array | None]:
        if self.least.rows > 1:
            allowed = self._roomy if allowed is None else allowed & self._roomy
        if self.least.part is not None:
            sides = self.criterion.scales(self.level, self.nodes)(pick(self.criterion.part, order))
            heavy = np.minimum(*sides) >= self.level.spread(self.least.part[self.nodes])
            allowed = heavy & (~self._is_last if allowed is None else allowed)
        if self._scorer is None:
            self._scorer = self.criterion.scorer(self.level, self.nodes)
        return self._scorer(order), allowed

    def _score_groups(
        self, order: Array, rises: Array, missing: Array | None
    ) -> list[tuple[Array, Array | None]]:
        groups = Groups(self.level, order, rises | self._is_last)
        lines, sums = groups.lines, self.criterion.sums(groups)
        nodes = lines.spread(self._lines(len(order)))

        def way(sums: Array, cuts: Array, allowed: Array) -> tuple[Array, Array | None]:
            scores = np.zeros(order.shape)
            scores.ravel()[cuts] = self.criterion.score_sums(*sums_either_side(lines, sums), nodes)
            return scores, allowed & self._roomy if self.least.rows > 1 else allowed

        if missing is None:
            return [way(sums, groups.cuts, rises)]
        turn = lines.turn(np.sign(missing).reshape(1, -1))[0]
        cuts, allowed = groups.sizes[turn].cumsum() - 1, np.zeros(order.shape, bool)
        allowed.ravel()[cuts] = rises.take(groups.cuts[turn])
        turned = way(sums.take(turn, axis=1), cuts, allowed & ~self._is_last)
        return [way(sums, groups.cuts, rises), turned]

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
