"""The best way to part a node's categories in two.

For numbers and for two classes, the best subset is a run of the categories lined up by their mean
(Breiman and others, 1984). For more classes there is no such short cut: a few categories are tried
in every subset, and many are lined up by their share of each class in turn.
"""

import numpy as np

from treeplane.engine.criteria import Criterion
from treeplane.engine.groups import Groups, sums_either_side
from treeplane.engine.level import TIE
from treeplane.engine.machine import Array, pick

FEW_CATEGORIES = 10
SUMS_AT_ONCE = 2**16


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
    parts = groups.sizes if least_part is None else groups.sum(pick(criterion.part, groups.rows))
    table = np.vstack([groups.sizes, parts, sums])  # (2 + statistics, groups)

    def score(left: Array, right: Array, at: Array) -> Array:
        allowed = np.minimum(left[0], right[0]) >= least_rows
        if least_part is not None:
            allowed &= np.minimum(left[1], right[1]) >= least_part[at]
        return np.where(allowed, criterion.score_sums(left[2:], right[2:], at), -1)

    best = np.full(len(wanted), -1.0)
    goes_left = np.zeros(len(groups.sizes), bool)
    searched = wanted & (lines.sizes > 1)
    lining_up_is_exact = criterion.classes <= 2 and least_rows == 1 and least_part is None
    few = searched & (lines.sizes <= FEW_CATEGORIES) & (not lining_up_is_exact)

    for count in np.bincount(lines.sizes[few]).nonzero()[0].tolist():
        # (subsets, categories): 1 for a member. The last category stays out, to skip mirror images.
        subsets = np.arange(1, 2 ** (count - 1))[:, None] >> np.arange(count) & 1
        alike = (few & (lines.sizes == count)).nonzero()[0]
        step = max(SUMS_AT_ONCE // (len(subsets) * len(table)), 1)
        for start in range(0, len(alike), step):
            some = alike[start : start + step]
            members = lines.starts[some] + np.arange(count)[:, None]  # (categories, lines)
            left, right = _sums_of_subsets(table.take(members, axis=1))
            scores = score(left, right, nodes[some])
            best[some] = top = scores.max(axis=0)
            goes_left[members] = subsets[(scores >= top - TIE).argmax(axis=0)].T

    many = lines.only(lined_up := searched & ~few)
    places, at = np.arange(len(many.rows)), many.spread(nodes[lined_up])
    for leaning in criterion.leanings(sums.take(many.rows, axis=1)) if len(places) else ():
        rounded = leaning.astype(np.float32)  # so that near ties are ties on every machine
        in_line = many.rows.take(np.lexsort((rounded, many.spread(many.starts))))
        scores = score(*sums_either_side(many, table.take(in_line, axis=1)), at)
        top = np.maximum.reduceat(scores, many.starts)
        # Of tied cuts, take the last up to the middle, or else the first after it: were categories
        # that are all alike peeled off one by one, the tree would grow as deep as they are many.
        from_middle = places - many.spread(many.starts + (many.sizes - 2) // 2)
        preference = np.where(from_middle > 0, from_middle + len(places), -from_middle)
        preference[scores < many.spread(top - TIE)] = 2 * len(places)
        chosen = places[preference == many.spread(np.minimum.reduceat(preference, many.starts))]
        in_subset = places <= many.spread(chosen)
        better = top > best[lined_up] + TIE
        best[lined_up] = np.where(better, top, best[lined_up])
        goes_left[in_line] = np.where(many.spread(better), in_subset, goes_left[in_line])

    surplus = lines.sum(np.where(goes_left, groups.sizes, -groups.sizes))
    swap = (surplus > 0) | ((surplus == 0) & ~goes_left[lines.starts])
    return best, (goes_left ^ lines.spread(swap)) & lines.spread(wanted)


def _sums_of_subsets(sums: Array) -> tuple[Array, Array]:
    """(statistics, categories, lines) -> (statistics, subsets, lines), inside and outside each."""
    statistics, count, lines = sums.shape
    inside = np.zeros((statistics, 2 ** (count - 1), lines), np.int64)
    for category in range(count - 1):  # the subsets so far, again with this category added
        so_far = 2**category
        np.add(inside[:, :so_far], sums[:, category, None], out=inside[:, so_far : 2 * so_far])
    inside = inside[:, 1:]
    return inside.astype(float), (sums.sum(axis=1, keepdims=True) - inside).astype(float)
