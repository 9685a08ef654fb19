"""From nodes in the order they grew, level by level, to trees in the order they are read."""

from typing import NamedTuple

import numpy as np

from treeplane.engine.criteria import TINY, Summary
from treeplane.engine.level import Array
from treeplane.engine.questions import CODE_BITS, Questions
from treeplane.engine.schema import Schema
from treeplane.engine.tree import LEAF, UNDEFINED, Tree

ROUNDING = 1e-13  # a gain below this share of the impurity is a zero


class Splits(NamedTuple):
    """What was decided for the nodes of a level that were searched. Arrays are (searched,)."""

    nodes: Array  # their indices in the level
    made: Array  # whether each was split
    questions: Questions
    margin: Array
    saw_missing: Array


class Record:
    """Notes taken during growth: each list has an array for each level."""

    def __init__(self, sizes: Array, summary: Summary) -> None:
        self.depth = 0
        self.sizes, self.summaries = [sizes], [summary]
        self.splits: list[Splits] = []
        # Were the leaves to lay out their rows from left to right, where each node's would start.
        self.offsets = [sizes.cumsum() - sizes]

    def add(self, splits: Splits, sizes: Array, summary: Summary) -> None:
        """Note one level's splits, and the children that they made."""
        offsets = self.offsets[-1][splits.nodes[splits.made]]
        self.offsets.append(np.concatenate([offsets, offsets + sizes[: len(offsets)]]))
        self.splits.append(splits)
        self.sizes.append(sizes)
        self.summaries.append(summary)
        self.depth += 1


def assemble(record: Record, schema: Schema, y_units: Array, weight_units: Array) -> list[Tree]:
    widths = np.array([len(sizes) for sizes in record.sizes])
    level_starts = widths.cumsum() - widths
    # Preorder puts a node after all that lie left of it, and after those above it.
    grown_as = np.concatenate(record.offsets).argsort(kind="stable")
    count = len(grown_as)
    number = np.empty(count, np.intp)
    number[grown_as] = np.arange(count)

    def in_preorder(levels: list[Array]) -> Array:
        return np.concatenate(levels).take(grown_as, axis=0)

    rows = in_preorder(record.sizes)
    weight = in_preorder([summary.weight for summary in record.summaries]).astype(float)
    value = in_preorder([summary.value for summary in record.summaries])
    impurity = in_preorder([summary.impurity for summary in record.summaries])
    record.summaries.clear()
    depth = np.arange(len(widths)).repeat(widths).take(grown_as)

    left, right, parent, subset = np.full((4, count), LEAF)
    feature, threshold = np.full(count, UNDEFINED), np.full(count, float(UNDEFINED))
    gain, margin = np.zeros((2, count))
    missing_left, saw_missing = np.zeros((2, count), bool)
    members = np.zeros(0, np.int64)
    if record.splits:
        nodes, made, questions, margins, missing = zip(*record.splits, strict=True)
        features, thresholds, missing_lefts, subsets, keys = zip(*questions, strict=True)
        searched = np.array([len(level) for level in nodes])
        chosen = np.concatenate(made).nonzero()[0]

        def of_splits(levels: tuple[Array, ...]) -> Array:
            return np.concatenate(levels).take(chosen)

        pairs = widths[1:] // 2
        split = number[of_splits(nodes) + level_starts[:-1].repeat(pairs)]
        no = number[len(y_units) + np.arange(len(split)) + pairs.cumsum().repeat(pairs)]
        yes = split + 1
        left[split], right[split], parent[yes], parent[no] = yes, no, split, split
        feature[split], threshold[split] = of_splits(features), of_splits(thresholds)
        margin[split], saw_missing[split] = of_splits(margins), of_splits(missing)
        missing_left[split] = np.where(
            saw_missing[split], of_splits(missing_lefts), rows[yes] > rows[no]
        )
        cost = weight * impurity
        drop = cost[split] - cost[yes] - cost[no]
        gain[split] = drop * (drop > ROUNDING * cost[split]) / weight[split]
        if any(map(len, keys)):
            firsts = searched.cumsum() - searched  # each level numbered its subsets from zero
            subset[split] = np.where(of_splits(subsets) < 0, LEAF, chosen)
            members = np.concatenate(
                [
                    key + (first << CODE_BITS)
                    for key, first in zip(keys, firsts.tolist(), strict=True)
                ]
            )

    trees = []
    bounds = [*number[: len(y_units)].tolist(), count]
    for index, (y_unit, weight_unit) in enumerate(zip(y_units, weight_units, strict=True)):
        start, nodes_of = bounds[index], slice(bounds[index], bounds[index + 1])
        links = [left[nodes_of], right[nodes_of], parent[nodes_of]]
        if start:
            links = [np.maximum(link - start, LEAF) for link in links]
        worth = gain[nodes_of] * weight[nodes_of] / (impurity[start] * weight[start] + TINY)
        with np.errstate(over="ignore"):
            weight[nodes_of] *= weight_unit
            value[nodes_of] *= y_unit
            for squared in (impurity[nodes_of], gain[nodes_of]) * 2:
                squared *= y_unit
        trees.append(
            Tree(
                children_left=links[0],
                children_right=links[1],
                parent=links[2],
                depth=depth[nodes_of],
                feature=feature[nodes_of],
                threshold=threshold[nodes_of],
                margin=margin[nodes_of],
                subset=subset[nodes_of],
                missing_go_to_left=missing_left[nodes_of],
                saw_missing=saw_missing[nodes_of],
                n_node_samples=rows[nodes_of],
                weighted_n_node_samples=weight[nodes_of],
                value=value[nodes_of, None],
                impurity=impurity[nodes_of],
                gain=gain[nodes_of],
                worth=worth,
                members=members,
                schema=schema,
            )
        )
    return trees
