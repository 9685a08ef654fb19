"""From nodes in the order they grew, level by level, to trees in the order they are read."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from treeplane.engine.columns import Columns
from treeplane.engine.criteria import Summary
from treeplane.engine.level import TINY
from treeplane.engine.machine import Array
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

    def __init__(self, classes: int) -> None:
        self.width = max(classes, 1)  # of a node's value
        self.starts = [0]  # how many nodes come before each level
        self.figures: list[tuple[Array, Array, Array]] = []  # rows, weight, impurity
        self.values: list[Array] = []
        self.cells: list[Array] = []  # with many classes, their places in (classes, nodes)
        self.splits: list[Splits] = []
        self.members: list[tuple[Array, Array]] = []  # nodes, and codes that go left at them

    def add_level(self, sizes: Array, summary: Summary) -> None:
        values = summary.value
        if self.width > 2:  # most nodes hold few of the classes, so only those are kept
            cells = (values.T > 0).ravel().nonzero()[0]
            values = values.T.take(cells)
            self.cells.append(cells)
        self.values.append(values)
        self.figures.append((sizes, summary.weight, summary.impurity))
        self.starts.append(self.starts[-1] + len(sizes))

    def preorder(self) -> Array:
        """(nodes,): each node's number, were the trees laid end to end."""
        levels = [
            (splits.nodes, slice(start, end, 2), slice(start + 1, end, 2))
            for splits, (start, end) in zip(self.splits, pairwise(self.starts[1:]), strict=True)
        ]
        size = np.ones(self.starts[-1], np.intp)  # of the branch from each node down
        number = size.copy()
        for parents, yes, no in reversed(levels):
            size[parents] += size[yes] + size[no]
        roots = slice(self.starts[1])
        number[roots] = np.add.accumulate(size[roots]) - size[roots]
        for parents, yes, no in levels:
            number[yes] += number[parents]
            number[no] = number[yes] + size[yes]
        return number


def assemble(record: Record, columns: Columns, y_units: Array, weight_units: Array) -> list[Tree]:
    """Uses `record` up. The units, (trees,), are those of each tree's y and weights."""
    number, trees = record.preorder(), len(y_units)
    arrays, members = _questions(record, number, columns)
    arrays |= _figures(record, number)
    starts = number[:trees].tolist()
    root: Array | int = 0
    if trees > 1:
        sizes = np.diff(starts, append=len(number))
        root = number[:trees].repeat(sizes)
        y_units, weight_units = y_units.repeat(sizes), weight_units.repeat(sizes)
        for name in ("children_left", "children_right", "parent"):
            arrays[name] = np.maximum(arrays[name] - root, LEAF)

    weight, impurity, gain = arrays["weighted_n_node_samples"], arrays["impurity"], arrays["gain"]
    gain *= impurity
    arrays["worth"] = worth = gain * weight
    worth /= impurity[root] * weight[root] + TINY
    with np.errstate(over="ignore"):  # the square of a huge y is reported as infinity
        weight *= weight_units
        if record.width == 1:
            for scaled in (arrays["value"].ravel(), impurity, impurity, gain, gain):
                scaled *= y_units

    parts = [arrays]
    if trees > 1:
        bounds = pairwise([*starts, len(number)])
        parts = [
            {name: array[start:end] for name, array in arrays.items()} for start, end in bounds
        ]
    return [Tree(**part, members=members, schema=columns.schema) for part in parts]


def _figures(record: Record, number: Array) -> dict[str, Array]:
    """What each node holds."""
    count = len(number)
    rows, depth = np.empty((2, count), np.intp)
    weight, impurity = np.empty((2, count))
    for array, levels in zip(
        (rows, weight, impurity), zip(*record.figures, strict=True), strict=True
    ):
        array[number] = np.concatenate(levels)
    widths = [end - start for start, end in pairwise(record.starts)]
    depth[number] = np.arange(len(widths)).repeat(widths)
    record.figures.clear()

    value = np.zeros((count, record.width))
    if not record.cells:
        value[number] = np.concatenate(record.values)
    for cells, values, start, width in zip(
        record.cells, record.values, record.starts, widths, strict=False
    ):
        column = cells // width
        value[number.take(cells - column * width + start), column] = values
    record.cells.clear()
    record.values.clear()
    return {
        "n_node_samples": rows,
        "weighted_n_node_samples": weight,
        "impurity": impurity,
        "depth": depth,
        "value": value[:, None],
    }


def _questions(record: Record, number: Array, columns: Columns) -> tuple[dict[str, Array], Array]:
    """What each node asks and where it leads, with its score as its gain; and the members."""
    count, roots = len(number), record.starts[1]
    left, right, parent, subset, feature = links = np.empty((5, count), np.intp)
    threshold, gain, margin = np.zeros((3, count))
    missing_left, saw_missing = np.zeros((2, count), bool)
    links[:], feature[:], threshold[:], members = LEAF, UNDEFINED, UNDEFINED, NO_MEMBERS

    if record.splits:
        splits = Splits(*map(np.concatenate, zip(*record.splits, strict=True)))
        record.splits.clear()
        split, yes, no = number[splits.nodes], number[roots::2], number[roots + 1 :: 2]
        left[split], right[split], parent[yes], parent[no] = yes, no, split, split
        feature[split] = splits.column
        gain[split] = np.minimum(splits.score, splits.score > ROUNDING)  # from exactly 0 to 1
        low = columns.values(splits.below, splits.column)
        threshold[split] = middle = midpoints(low, columns.values(splits.above, splits.column))
        margin[split] = middle - low
        rows = np.concatenate([sizes for sizes, _, _ in record.figures[1:]])
        missing_left[split] = rows[::2] > rows[1::2]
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
    return {
        "children_left": left,
        "children_right": right,
        "parent": parent,
        "feature": feature,
        "threshold": threshold,
        "margin": margin,
        "subset": subset,
        "missing_go_to_left": missing_left,
        "saw_missing": saw_missing,
        "gain": gain,
    }, members
