"""The best way to part a node's categories in two.

For numbers and for two classes, the best subset is a run of the categories lined up by their mean
(Breiman and others, 1984). For more classes there is no such short cut: a few categories are tried
in every subset, and many are lined up by their share of each class in turn.
"""

import numpy as np

from treeplane.engine.criteria import Criterion
from treeplane.engine.level import TIE, Array, Level

FEW_CATEGORIES = 10
SUMS_AT_ONCE = 2**17


def best_subsets(
    criterion: Criterion,
    groups: Level,
    node: Array,
    wanted: Array,
    least_rows: int,
    least_part: Array | None,
) -> tuple[Array, Array]:
    """Each node's best score (−1 for none), and for each group whether it goes left.

    A group is the rows of one category in one node, and `node`, (groups,), says which. Only the
    `wanted` nodes are searched. The side with fewer rows is the left one, so that a category which
    is in no group joins the larger side.
    """
    sums = criterion.sums(groups)
    parts = np.zeros(len(node), np.int64)
    if least_part is not None:
        parts = groups.sum(criterion.part.take(groups.rows))
    table = np.column_stack([groups.sizes, parts, sums])  # (groups, 2 + statistics)
    nodes = Level(np.arange(len(node)), np.bincount(node))  # its "rows" are groups
    totals = np.add.reduceat(table, nodes.starts)

    def score(left: Array, at: Array) -> Array:
        right = totals[at] - left
        smaller = np.minimum(left[..., :2], right[..., :2])
        allowed = smaller[..., 0] >= least_rows
        if least_part is not None:
            allowed &= smaller[..., 1] >= least_part[at]
        scores = criterion.score_sums(left[..., 2:].astype(float), right[..., 2:].astype(float))
        return np.where(allowed, scores, -1)

    best = np.full(len(wanted), -1.0)
    goes_left = np.zeros(len(node), bool)
    leanings = criterion.leanings(sums)
    searched = wanted & (nodes.sizes > 1)
    lining_up_is_exact = len(leanings) == 1 and least_rows == 1 and least_part is None
    few = searched & (nodes.sizes <= FEW_CATEGORIES) & (not lining_up_is_exact)

    for count in np.bincount(nodes.sizes[few]).nonzero()[0].tolist():
        # (subsets, categories): 1 for a member. The last category stays out, to skip mirror images.
        subsets = np.arange(1, 2 ** (count - 1))[:, None] >> np.arange(count) & 1
        alike = (few & (nodes.sizes == count)).nonzero()[0]
        step = max(SUMS_AT_ONCE // (len(subsets) * table.shape[1]), 1)
        for start in range(0, len(alike), step):
            at = alike[start : start + step, None]
            members = nodes.starts[at] + np.arange(count)
            scores = score(subsets @ table[members], at)
            best[at] = top = scores.max(axis=1, keepdims=True)
            goes_left[members] = subsets[(scores >= top - TIE).argmax(axis=1)]

    many = nodes.only(lined_up := searched & ~few)
    at = node[many.rows]
    for leaning in leanings if len(at) else ():
        line = many.rows[np.lexsort((leaning[many.rows].astype(np.float32), at))]
        left = table[line].cumsum(axis=0)
        left -= (left - table[line])[many.starts].repeat(many.sizes, axis=0)
        scores = score(left, at)
        top = np.maximum.reduceat(scores, many.starts)
        places = np.arange(len(at))
        hits = np.where(scores >= many.spread(top - TIE), places, len(at))
        in_subset = places <= many.spread(np.minimum.reduceat(hits, many.starts))
        better = top > best[lined_up] + TIE
        best[lined_up] = np.where(better, top, best[lined_up])
        goes_left[line] = np.where(many.spread(better), in_subset, goes_left[line])

    surplus = 2 * nodes.sum(groups.sizes * goes_left) - totals[:, 0]
    swap = (surplus > 0) | ((surplus == 0) & ~goes_left[nodes.starts])
    return best, goes_left ^ swap[node]
