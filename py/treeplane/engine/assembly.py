"""From nodes in the order they grew, level by level, to trees in the order they are read."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from treeplane.engine.columns import Columns
from treeplane.engine.criteria import Summary
from treeplane.engine.level import TINY, Array
from treeplane.engine.questions import NO_MEMBERS, member_keys, midpoints
from treeplane.engine.tree import LEAF, UNDEFINED, Tree

ROUNDING = 1e-14  # a score below this is a zero


class Splits(NamedTuple):
    """The splits made in one level. Each array is (splits,)."""

    nodes: Array  # counting every node grown so far, level by level
    score: Array
    column: Array
    missing_first: Array
    saw_missing: Array
    below: Array  # the rows just either side of the cut
    above: Array


class Record:
    """Notes taken during growth. A level lists its parents' children in pairs, yes before no."""

    def __init__(self) -> None:
        self.starts = [0]  # how many nodes come before each level
        self.sizes: list[Array] = []
        self.summaries: list[Summary] = []
        self.splits: list[Splits] = []
        self.members: list[tuple[Array, Array]] = []  # nodes, and codes that go left at them

    def add_level(self, sizes: Array, summary: Summary) -> None:
        self.starts.append(self.starts[-1] + len(sizes))
        self.sizes.append(sizes)
        self.summaries.append(summary)

    def preorder(self) -> Array:
        """(nodes,): each node's number, were the trees laid end to end."""
        levels = [
            (splits.nodes, slice(start, end, 2), slice(start + 1, end, 2))
            for splits, start, end in zip(
                self.splits, self.starts[1:], self.starts[2:], strict=False
            )
        ]
        size = np.ones(self.starts[-1], np.intp)  # of the branch from each node down
        for parents, yes, no in reversed(levels):
            size[parents] += size[yes] + size[no]
        number = np.ones_like(size)
        roots = slice(self.starts[1])
        number[roots] = np.add.accumulate(size[roots]) - size[roots]
        for parents, yes, no in levels:
            number[yes] += number.take(parents)
            number[no] = number[yes] + size[yes]
        return number


def assemble(record: Record, columns: Columns, y_units: Array, weight_units: Array) -> list[Tree]:
    """The units, (trees,), are those in which each tree's y and weights were measured."""
    number, roots = record.preorder(), len(y_units)
    count = len(number)
    grown_as = np.empty_like(number)
    grown_as[number] = np.arange(count)

    weights, values, impurities, _ = zip(*record.summaries, strict=True)
    record.summaries.clear()
    rows, weight, impurity, value = (
        np.concatenate(levels).take(grown_as, axis=0)
        for levels in (record.sizes, weights, impurities, values)
    )
    del weights, values, impurities
    widths = [len(sizes) for sizes in record.sizes]
    depth = np.arange(len(widths)).repeat(widths).take(grown_as)

    left, right, parent, feature, subset = links = np.empty((5, count), np.intp)
    threshold, gain, margin = np.zeros((3, count))
    missing_left, saw_missing = np.zeros((2, count), bool)
    links[:], feature[:], threshold[:], members = LEAF, UNDEFINED, UNDEFINED, NO_MEMBERS
    if record.splits:
        splits = Splits(*map(np.concatenate, zip(*record.splits, strict=True)))
        record.splits.clear()
        split, yes, no = number.take(splits.nodes), number[roots::2], number[roots + 1 :: 2]
        left[split], right[split], parent[yes], parent[no] = yes, no, split, split
        feature[split], gain[split] = splits.column, splits.score
        low = columns.values(splits.below, splits.column)
        threshold[split] = middle = midpoints(low, columns.values(splits.above, splits.column))
        margin[split] = middle - low
        missing_left[split] = rows.take(yes) > rows.take(no)
        if columns.has_missing:
            threshold[split[np.isnan(low)]] = -np.inf  # only the missing lie left of the cut
            saw_missing[split] = splits.saw_missing
            missing_left[split[splits.saw_missing]] = splits.missing_first[splits.saw_missing]
        if record.members:
            nodes, codes = map(np.concatenate, zip(*record.members, strict=True))
            nodes, is_missing = number[nodes], np.isnan(codes)
            threshold[nodes], missing_left[nodes] = np.nan, False
            missing_left[nodes[is_missing]] = True
            nodes, codes = nodes[~is_missing], codes[~is_missing]
            subset[nodes], members = nodes, np.sort(member_keys(nodes, codes))

    starts = number[:roots]
    root = starts.repeat(np.append(starts[1:], count) - starts) if roots > 1 else starts
    if roots > 1:
        links[:3] = np.maximum(links[:3] - root, LEAF)
        tree = starts.searchsorted(root)
        y_units, weight_units = y_units[tree], weight_units[tree]
    gain *= gain > ROUNDING
    gain *= impurity
    worth = gain * weight / (impurity.take(root) * weight.take(root) + TINY)
    with np.errstate(over="ignore"):  # the square of a huge y is reported as infinity
        weight = weight * weight_units
        value *= y_units[:, None]
        for squared in (impurity, gain, impurity, gain):
            squared *= y_units

    arrays = {
        "children_left": left,
        "children_right": right,
        "parent": parent,
        "depth": depth,
        "feature": feature,
        "threshold": threshold,
        "margin": margin,
        "subset": subset,
        "missing_go_to_left": missing_left,
        "saw_missing": saw_missing,
        "n_node_samples": rows,
        "weighted_n_node_samples": weight,
        "value": value[:, None],
        "impurity": impurity,
        "gain": gain,
        "worth": worth,
    }
    if roots == 1:
        return [Tree(**arrays, members=members, schema=columns.schema)]
    return [
        Tree(
            **{name: array[start:end] for name, array in arrays.items()},
            members=members,
            schema=columns.schema,
        )
        for start, end in pairwise([*starts.tolist(), count])
    ]
