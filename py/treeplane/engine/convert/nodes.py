"""Makes trees from another library's nodes. For speed, all the trees are handled together."""

from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from treeplane.engine.arrays import TINY, Array, Segments
from treeplane.engine.conditions import CODE_BITS, category_keys, renumbered
from treeplane.engine.grow.finalize import preorder
from treeplane.engine.inputs.features import Schema
from treeplane.engine.tree import AT_A_LEAF, LEAF, Tree

LEAST_WEIGHT = 1e-30  # given to a leaf with no weight, so that shares of it are still numbers


@dataclass(kw_only=True)
class Nodes:
    """The trees of one model, laid end to end. Each array is (nodes,) unless a comment differs.

    A tree starts with its root. Its other nodes may be in any order, and some may be unused.
    """

    trees: Segments
    left: Array  # counted from the tree's own root, or LEAF
    right: Array
    feature: Array
    threshold: Array  # a float64 value goes left if it is at most this
    missing_left: Array
    saw_missing: Array  # whether the split shows that its column had missing values in training
    rows: Array  # zeros if the library does not count them
    weight: Array  # what the library's own Shapley values divide a row by
    value: Array  # (nodes, classes) or (nodes, outputs)
    impurity: Array | None = None
    gain: Array | None = None  # a split's total gain, from a library that records no impurity
    codes: dict[int, Collection[int]] = field(default_factory=dict)  # see `ask_categories`

    def splits_among(self, nodes: Array) -> Array:
        splits: Array = nodes[self.left[nodes] != LEAF]
        return splits

    def children(self, splits: Array) -> tuple[Array, Array]:
        """The left and the right children, counted from the start of the first tree."""
        root = self.trees.starts[self.trees.index[splits]]
        return root + self.left[splits], root + self.right[splits]

    def ask_categories(self, node: int, codes: Collection[int], *, go_left: bool) -> None:
        """Make a node send these categories one way, and all others, even unseen, the other way."""
        self.codes[node], self.threshold[node] = codes, np.nan
        if not go_left:
            self.swap_sides(node)

    def divide_categories(self, node: int, left: set[int], count: int) -> None:
        """Of `count` codes, send only these left. An unseen category follows the missing values."""
        go_left = not self.missing_left[node]
        listed = [code for code in range(count) if (code in left) == go_left]
        self.ask_categories(node, listed, go_left=go_left)

    def swap_sides(self, nodes: Array | int) -> None:
        self.left[nodes], self.right[nodes] = self.right[nodes], self.left[nodes]
        self.missing_left[nodes] = ~self.missing_left[nodes]


class Order(NamedTuple):
    """The nodes that the roots lead to, tree after tree, with each tree in preorder.

    A node's old number is its index in `Nodes`, and its new number is its place in this order.
    """

    trees: Segments
    old: Array  # by new number
    new: Array  # by old number; −1 for a node that is unused
    depth: Array  # by new number
    # These are (splits,), and hold new numbers.
    splits: Array
    yes: Array
    no: Array
    root: Array  # of the split's tree


def make_trees(nodes: Nodes, schema: Schema, *, classifies: bool = False) -> list[Tree]:
    """The trees, with their nodes in preorder. This changes `nodes`."""
    _ask_if_missing(nodes)
    levels = _levels(nodes)
    nodes.weight = np.maximum(nodes.weight, LEAST_WEIGHT, dtype=float)
    if nodes.impurity is None:  # such a library's splits hold no value on the scale of its leaves
        _average_the_leaves(nodes, levels)
    order = _in_preorder(nodes, levels)
    arrays = _node_arrays(nodes, order, classifies) | _split_arrays(nodes, order, schema)
    keys = _category_keys(nodes, order)

    trees = []
    for start, end in pairwise([0, *order.trees.ends.tolist()]):
        own = {name: array[start:end] for name, array in arrays.items()}
        low, high = keys.searchsorted([start << CODE_BITS, end << CODE_BITS])
        own["left_categories"] = keys[low:high] - (start << CODE_BITS)
        tree = Tree(**own, schema=schema, classifies=classifies)
        tree.layout(check=False)
        trees.append(tree)
    return trees


def _ask_if_missing(nodes: Nodes) -> None:
    """Replace the libraries' "is it at most infinity?" by its opposite, "is it missing?"."""
    asking = ((nodes.threshold == np.inf) & ~nodes.missing_left).nonzero()[0]
    nodes.swap_sides(asking)
    nodes.threshold[asking], nodes.saw_missing[asking] = -np.inf, True


def _levels(nodes: Nodes) -> list[Array]:
    """The nodes at each depth, from the roots down. A level lists all its left children first."""
    levels = [nodes.trees.starts]
    while len(splits := nodes.splits_among(levels[-1])):
        levels.append(np.concatenate(nodes.children(splits)))
    return levels


def _average_the_leaves(nodes: Nodes, levels: list[Array]) -> None:
    """Give each split the total weight of the leaves below it, and their weighted mean value."""
    weight, value = nodes.weight, nodes.value
    for level in reversed(levels):
        splits = nodes.splits_among(level)
        yes, no = nodes.children(splits)
        weight[splits] = weight[yes] + weight[no]
        share_of_yes = weight[yes] / weight[splits]
        value[splits] = value[no] + (value[yes] - value[no]) * share_of_yes[:, None]


def _in_preorder(nodes: Nodes, levels: list[Array]) -> Order:
    counts = [len(level) for level in levels]
    splitting = [(nodes.left[level] != LEAF).nonzero()[0] for level in levels[:-1]]
    numbers, sizes = preorder(splitting, counts)
    old_by_level, new_by_level = np.concatenate(levels), np.concatenate(numbers)

    new = np.full(nodes.trees.length, -1)
    old, depth = np.empty_like(old_by_level), np.empty_like(old_by_level)
    new[old_by_level] = new_by_level
    old[new_by_level] = old_by_level
    depth[new_by_level] = np.arange(len(levels)).repeat(counts)

    trees, splits = Segments(sizes), (nodes.left[old] != LEAF).nonzero()[0]
    yes, no = nodes.children(old[splits])
    root = trees.spread(trees.starts)[splits]
    return Order(trees, old, new, depth, splits, new[yes], new[no], root)


def _node_arrays(nodes: Nodes, order: Order, classifies: bool) -> dict[str, Array]:
    """The arrays of `Tree` that describe both splits and leaves."""
    old = order.old
    parent = np.full(len(old), LEAF)
    parent[order.yes] = parent[order.no] = order.splits - order.root
    return {
        "parent": parent,
        "depth": order.depth,
        "n_node_samples": nodes.rows[old],
        "weighted_n_node_samples": nodes.weight[old],
        "impurity": np.full(len(old), np.nan) if nodes.impurity is None else nodes.impurity[old],
        "value": np.expand_dims(nodes.value.take(old, axis=0), 1 if classifies else 2),
    }


def _split_arrays(nodes: Nodes, order: Order, schema: Schema) -> dict[str, Array]:
    """The arrays of `Tree` that describe a split, and are blank at a leaf."""
    old = order.old[order.splits]
    feature = nodes.feature[old]
    # If any split shows that a column had missing values, all its splits say where they go.
    had_missing = np.zeros(len(schema.categories), bool)
    had_missing[feature[nodes.saw_missing[old]]] = True
    gain, total = _gains(nodes, order)
    at_splits = {
        "children_left": order.yes - order.root,
        "children_right": order.no - order.root,
        "feature": feature,
        "threshold": nodes.threshold[old],
        "missing_go_to_left": nodes.missing_left[old],
        "saw_missing": had_missing[feature],
        "gain": gain / nodes.weight[old],
        "gain_share": gain / (total + TINY),
    }
    arrays = {name: np.full(len(order.old), blank) for name, blank in AT_A_LEAF.items()}
    for name, values in at_splits.items():
        arrays[name][order.splits] = values
    return arrays


def _gains(nodes: Nodes, order: Order) -> tuple[Array, Array]:
    """(splits,) each: the weighted impurity that a split removes, and that of its tree's root.

    If the library records no impurity, the sum of a tree's gains is used for its root.
    """
    if nodes.impurity is None:
        assert nodes.gain is not None
        gain = nodes.gain[order.old[order.splits]]
        return gain, np.bincount(order.root, np.abs(gain))[order.root]
    weighted = (nodes.impurity * nodes.weight)[order.old]
    gain = weighted[order.splits] - weighted[order.yes] - weighted[order.no]
    return np.maximum(gain, 0), weighted[order.root]


def _category_keys(nodes: Nodes, order: Order) -> Array:
    """The sorted keys of the categories that go left, for all the trees, with the new numbers."""
    asking = np.array(list(nodes.codes), int).repeat([len(each) for each in nodes.codes.values()])
    codes = np.fromiter(chain.from_iterable(nodes.codes.values()), np.int64)
    return renumbered(category_keys(asking, codes), order.new)


def float32_boundary(threshold: Array) -> Array:
    """The highest float64 values that are at most `threshold` after they are cast to float32."""
    with np.errstate(over="ignore"):
        low = threshold.astype(np.float32)
        low = np.where(low > threshold, np.nextafter(low, -np.inf), low)
        middle = (low.astype(float) + np.nextafter(low, np.inf)) / 2
        # A value that is exactly halfway between two float32 values is cast to the even one.
        is_low = middle.astype(np.float32) == low
    boundary: Array = np.where(is_low, middle, np.nextafter(middle, -np.inf))
    return boundary


def set_bits(words: Array) -> list[int]:
    """The positions of the ones in a bit set that is stored as 32-bit words."""
    bits = np.unpackbits(words.astype("<u4").view(np.uint8), bitorder="little")
    positions: list[int] = bits.nonzero()[0].tolist()
    return positions
