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
from treeplane.engine.leaders import Leaders
from treeplane.engine.level import Level
from treeplane.engine.machine import Array, pick
from treeplane.engine.subsets import best_subsets


class Least(NamedTuple):
    """What each side of a split must hold."""

    rows: int
    part: Array | None  # of each summarised node's weight, out of ONE


class Cuts:
    """`nodes` says which of the nodes that the criterion last summarised `level` holds.

    Its methods take a few orderings: `order` and `column`, as in orderings.py.
    """

    def __init__(
        self, columns: Columns, criterion: Criterion, level: Level, nodes: Array, least: Least
    ) -> None:
        self.columns, self.criterion, self.least = columns, criterion, least
        self.level, self.nodes = level, nodes
        self._scorer: Scorer | None = None

    def try_all(self, order: Array, column: Array, leaders: Leaders) -> None:
        """Offer the leaders every allowed cut."""
        rises, missing = self.compare(order, column)
        if self.columns.has_categories and (is_category := self.columns.is_category[column]).any():
            # A node's best subset of categories stands in for its cuts, at the node's first place.
            some = np.flatnonzero(is_category.any(axis=1))
            best, *_ = self.subsets(
                order[some], column[some], None if rises is None else rises[some]
            )
            lines = (best >= 0).nonzero()[0]
            ordering, nodes = np.divmod(lines, len(self.nodes))
            cuts = some[ordering] * order.shape[1] + self.level.starts[nodes]
            leaders.offer(best[lines], cuts, nodes)
            if is_category.all():
                return
            rises = ~self._is_last if rises is None else rises
            rises = np.broadcast_to(rises, order.shape) & ~self._per_place(is_category)
            missing = None if missing is None else missing * ~is_category

        if rises is not None and self.least.part is None:
            count = int(np.count_nonzero(rises)) + len(order) * len(self.nodes)
            if self.criterion.prefers_groups(count, order.size):
                self._try_groups(order, rises, missing, leaders)
                return
        leaders.offer_all(*self._score_rows(order, rises))
        if rises is not None and missing is not None:
            turn = self.level.turn(missing)
            order, rises = pick(order.ravel(), turn), pick(rises.ravel(), turn)
            leaders.offer_all(*self._score_rows(order, rises & ~self._is_last), turned=True)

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

    def _try_groups(
        self, order: Array, rises: Array, missing: Array | None, leaders: Leaders
    ) -> None:
        groups = Groups(self.level, order, rises | self._is_last)
        sums = self.criterion.sums(groups)
        inner = pick(rises.ravel(), groups.cuts).nonzero()[0]  # groups that are not a line's last
        cuts, line = pick(groups.cuts, inner), pick(groups.lines.numbered(), inner)
        nodes = line % len(self.nodes)
        left, right = sums_either_side(groups.lines, sums, inner)

        def offer(left: Array, right: Array, cuts: Array, nodes: Array, turned: bool) -> None:
            scores = self.criterion.score_sums(
                left.astype(float), right.astype(float), pick(self.nodes, nodes)
            )
            if self.least.rows > 1:
                roomy = self._roomy[cuts % order.shape[1]]
                scores, cuts, nodes = scores[roomy], cuts[roomy], nodes[roomy]
            leaders.offer(scores, cuts, nodes, turned)

        offer(left, right, cuts, nodes, False)
        if missing is not None:  # they are their line's first group, which now changes sides
            lacking, heads = pick(missing.ravel(), line), pick(groups.lines.starts, line)
            some = ((lacking > 0) & (inner > heads)).nonzero()[0]
            moved = sums.take(heads[some], axis=1)
            left, right = left.take(some, axis=1) - moved, right.take(some, axis=1) + moved
            offer(left, right, (cuts - lacking)[some], nodes[some], True)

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
