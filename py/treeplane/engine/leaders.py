"""The best cut so far in each node of a level."""

import numpy as np

from treeplane.engine.level import ONE_ROW, TIE, Level
from treeplane.engine.machine import Array, pick

NO_SPLIT = np.array(-1.0)


class Leaders:
    """A cut is named by its index in the level's flattened orderings.

    Ties go to the first ordering, then to the cuts that were offered first, then to the first cut.
    `luck`, (orderings, nodes), is added to the scores while they are compared.
    """

    def __init__(self, level: Level, luck: Array | None = None) -> None:
        self.level, self.luck, self.places = level, luck, np.array(len(level.rows))
        self.first = 0  # the number of the first ordering in the block that is on offer
        self.best: tuple[Array, Array, Array] | None = None

    def offer_all(self, scores: Array, allowed: Array | None, turned: bool = False) -> None:
        """Every cut of the block. Both arrays are (orderings, places)."""
        level = self.level
        if self.luck is not None:
            scores += level.spread(self.luck[self.first : self.first + len(scores)])
        if allowed is not None:
            scores *= allowed
        # Floats that are not negative rank as their bits do, and those are quicker to compare.
        bits = scores.view(np.int64)
        top = bits[0] if len(bits) == 1 else np.maximum.reduce(bits)
        bar = np.maximum.reduceat(top, level.starts).view(float) - TIE
        if self.best:  # to beat an earlier ordering, it is not enough to do as well
            bar[(bar <= self.best[0]) & (self.best[1] < self.first * self.places)] = np.inf
        is_hit = scores >= level.spread(bar)
        if allowed is not None:
            is_hit &= allowed
        hits = is_hit.ravel().nonzero()[0][::-1].copy()
        nodes = pick(level.numbered(), hits % self.places)
        self._enter(nodes, pick(scores.ravel(), hits), hits, turned)

    def offer(self, scores: Array, cuts: Array, nodes: Array, turned: bool = False) -> None:
        """Some cuts of the block, in rising order, and the node of each."""
        if self.luck is not None:
            scores += self.luck[cuts // self.places + self.first, nodes]
        top = np.zeros(len(self.level.sizes))
        np.maximum.at(top, nodes, scores)
        hits = (scores >= pick(top - TIE, nodes)).nonzero()[0][::-1].copy()
        self._enter(pick(nodes, hits), pick(scores, hits), pick(cuts, hits), turned)

    def _enter(self, nodes: Array, scores: Array, cuts: Array, turned: bool) -> None:
        """Take in the cuts that beat their node's leader. Of several, the last listed stays."""
        if self.first:
            cuts = cuts + self.first * self.places
        if self.best:
            score, cut, is_turned = self.best
            lead = scores - pick(score, nodes)
            earlier = cuts // self.places < pick(cut, nodes) // self.places
            wins = ((lead > TIE) | (earlier & (lead >= -TIE))).nonzero()[0]
            nodes, scores, cuts = pick(nodes, wins), pick(scores, wins), pick(cuts, wins)
            is_turned[nodes] = turned
        else:
            cut, score = self.level.starts.copy(), np.empty(len(self.level.sizes))
            score[:] = NO_SPLIT
            self.best = score, cut, np.zeros(len(cut), bool)
        score[nodes], cut[nodes] = scores, cuts

    def found(self) -> tuple[Array, ...]:
        """(nodes,) each: the best cut's score (or NO_SPLIT), its ordering, how many rows lie on its
        left, and whether the ordering was turned.
        """
        assert self.best
        score, cut, turned = self.best
        ordering, place = cut // self.places, cut % self.places
        if self.luck is not None:
            score -= self.luck[ordering, np.arange(len(cut))] * (score != NO_SPLIT)
        return score, ordering, place + ONE_ROW - self.level.starts, turned
