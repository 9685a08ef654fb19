"""The best way to part a node's categories in two.

For numbers and for two classes, the best subset is a run of the categories lined up by their mean
(Breiman and others, 1984). For more classes there is no such short cut: a few categories are tried
in every subset, and many are lined up by their share of each class in turn.
"""

from collections.abc import Callable, Iterator
from itertools import pairwise

import numpy as np

from treeplane.engine.columns import sort_with_order
from treeplane.engine.criteria import Criterion
from treeplane.engine.groups import Groups
from treeplane.engine.level import TIE, Level, run_starts
from treeplane.engine.machine import Array, pick

FEW_CATEGORIES = 10
SUMS_AT_ONCE = 2**16

# Scores splits of some nodes from the sums on their two sides, with −1 for one that is not allowed.
Judge = Callable[[Array, Array, Array], Array]


def best_subsets(
    criterion: Criterion,
    groups: Groups,
    nodes: Array,
    wanted: Array,
    least_rows: int,
    least_part: Array | None,
) -> tuple[Array, Array]:
    """Each line's best score (−1 for none), and for each group whether it goes left.

    `nodes` says which node each line is, and only the `wanted` lines are searched. The side with
    fewer rows is the left one, so that a category which is in no group joins the larger side.
    """
    lines, sums = groups.lines, criterion.sums(groups)
    widths = np.full(len(wanted), len(sums))
    if criterion.classes > 2:
        sums, widths = _packed(sums, lines)
    limits = [(groups.sizes, np.full(nodes.max() + 1, least_rows))] if least_rows > 1 else []
    if least_part is not None:
        limits.append((groups.count(pick(criterion.part, groups.rows)), least_part))
    table = np.vstack([*(amounts for amounts, _ in limits), sums])  # (limits + statistics, groups)
    widths += len(limits)

    def judge(left: Array, right: Array, at: Array) -> Array:
        left, right = left.astype(float), right.astype(float)
        scores = criterion.score_sums(left[len(limits) :], right[len(limits) :], at)
        for index, (_, least) in enumerate(limits):
            scores[np.minimum(left[index], right[index]) < least[at]] = -1
        return scores

    best = np.full(len(wanted), -1.0)
    goes_left = np.zeros(len(groups.sizes), bool)
    searched = wanted & (lines.sizes > 1)
    lining_up_is_exact = criterion.classes <= 2 and not limits
    few = searched & (lines.sizes <= FEW_CATEGORIES) & (not lining_up_is_exact)

    for count in np.bincount(lines.sizes[few]).nonzero()[0].tolist():
        for some, width in _batches(few & (lines.sizes == count), widths, 2 ** (count - 1)):
            members = lines.starts[some] + np.arange(count)[:, None]  # (categories, lines)
            found = _every_subset(table[:width].take(members, axis=1), nodes[some], judge)
            best[some], goes_left[members] = found
    for some, width in _batches(searched & ~few, widths, lines.sizes):
        many = lines.taking(some)
        its_sums = table[:width].take(many.rows, axis=1)
        leanings = criterion.leanings(its_sums[len(limits) :])
        best[some], goes_left[many.rows] = _lined_up(many, its_sums, leanings, nodes[some], judge)

    surplus = lines.count(np.where(goes_left, groups.sizes, -groups.sizes))
    swap = (surplus > 0) | ((surplus == 0) & ~goes_left[lines.starts])
    return best, (goes_left ^ lines.spread(swap)) & lines.spread(wanted)


def _packed(sums: Array, lines: Level) -> tuple[Array, Array]:
    """`sums`, (classes, groups), with the classes that each line holds moved up; and how many."""
    held = np.add.reduceat(sums, lines.starts, axis=1) > 0
    # One class that is absent stays too. It lines the categories up as they come.
    held[held.argmin(axis=0), np.arange(held.shape[1])] = True
    widths = held.sum(axis=0)
    moved = (~held).argsort(axis=0, kind="stable")[: widths.max()]
    return pick(sums.ravel(), lines.spread(moved * sums.shape[1]) + lines.rows), widths


def _batches(chosen: Array, widths: Array, cuts: Array | int) -> Iterator[tuple[Array, int]]:
    """The chosen lines, those of like width together, and the greatest width in each batch."""
    lines = chosen.nonzero()[0]
    lines = lines[(-widths[lines]).argsort(kind="stable")]
    work = (widths * cuts)[lines].cumsum(dtype=np.int64)
    starts = run_starts(work // SUMS_AT_ONCE).nonzero()[0].tolist()
    for start, end in pairwise([*starts, len(lines)]):
        yield lines[start:end], widths[lines[start]]


def _every_subset(sums: Array, nodes: Array, judge: Judge) -> tuple[Array, Array]:
    """From (statistics, categories, lines): the best scores, and (categories, lines) membership.

    A subset's number has a bit for each member. The last category stays out, to skip mirror images.
    """
    statistics, count, lines = sums.shape
    inside = np.zeros((statistics, 2 ** (count - 1), lines), np.int64)
    for category in range(count - 1):  # the subsets so far, again with this category added
        so_far = 2**category
        np.add(inside[:, :so_far], sums[:, category, None], out=inside[:, so_far : 2 * so_far])
    inside = inside[:, 1:]
    scores = judge(inside, sums.sum(axis=1, keepdims=True) - inside, nodes[None])
    best = scores.max(axis=0)
    subset = (scores >= best - TIE).argmax(axis=0) + 1
    return best, subset >> np.arange(count)[:, None] & 1


def _lined_up(
    lines: Level, sums: Array, leanings: Array, nodes: Array, judge: Judge
) -> tuple[Array, Array]:
    """From (statistics, groups): each line's best score, and whether each group is a member."""
    places, nodes = np.arange(len(lines.rows)), lines.spread(nodes)
    totals = np.add.reduceat(sums, lines.starts, axis=1)
    whole_line = lines.spread(totals)
    # Of tied cuts, take the last up to the middle, or else the first after it: were categories
    # that are all alike peeled off one by one, the tree would grow as deep as they are many.
    from_middle = places - lines.spread(lines.starts + (lines.sizes - 2) // 2)
    preference = np.where(from_middle > 0, from_middle + len(places), -from_middle)

    best = np.full(len(lines.sizes), -1.0)
    best_order, best_scores = places.copy(), np.zeros(len(places))
    line = lines.numbered().astype(np.min_scalar_type(len(best)))  # small types sort quickly
    for leaning in leanings.astype(np.float32):  # so that near ties are ties on every machine
        order, _ = sort_with_order(leaning.astype(float))
        order = pick(order, pick(line, order).argsort(kind="stable"))
        left = sums.take(order, axis=1)
        left[:, lines.starts[1:]] -= totals[:, :-1]  # so that each line's running total restarts
        np.add.accumulate(left, axis=1, out=left)
        scores = judge(left, whole_line - left, nodes)
        scores[lines.ends - 1] = -1
        top = np.maximum.reduceat(scores, lines.starts)
        better = top > best + TIE
        np.copyto(best, top, where=better)
        np.copyto(best_order, order, where=(better := lines.spread(better)))
        np.copyto(best_scores, scores, where=better)

    preference[best_scores < lines.spread(best - TIE)] = 2 * len(places)
    chosen = places[preference == lines.spread(np.minimum.reduceat(preference, lines.starts))]
    members = np.empty(len(places), bool)
    members[best_order] = places <= lines.spread(chosen)
    return best, members
