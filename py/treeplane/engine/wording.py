"""A node's question in words."""

from collections.abc import Sequence
from typing import Any

from treeplane.engine import dates
from treeplane.engine.tree import Tree

LEAST_DIGITS = 3
MOST_CATEGORIES = 6


def feature_names_of(tree: Tree, names: Sequence[str] | None, pattern: str) -> list[str]:
    """The names given, or else those seen at fit, or else `pattern` with each column's number."""
    names = tree.schema.names if names is None else names
    if names is None:
        return [pattern.format(column) for column in range(tree.n_features)]
    if len(names) != tree.n_features:
        raise ValueError(
            f"feature_names must contain {tree.n_features} elements, got {len(names)}."
        )
    return [str(name) for name in names]


def one_line(text: Any) -> str:
    """As it is, but with line breaks and other unprintable characters spelt out."""
    return "".join(each if each.isprintable() else repr(each)[1:-1] for each in str(text))


def short_threshold(tree: Tree, node: int) -> str:
    """The threshold in few digits, but enough to part the training rows just as it does."""
    threshold, margin = float(tree.threshold[node]), float(tree.margin[node])
    if tree.feature[node] in tree.schema.dates:
        return dates.iso(threshold, margin)
    for digits in range(LEAST_DIGITS, 18):
        short = float(f"{threshold:.{digits}g}")
        if abs(short - threshold) <= min(margin / 2, 0.05):
            break
    return repr(short + 0.0).removesuffix(".0")


def describe(tree: Tree, node: int, names: Sequence[str] | None = None) -> str:
    """The question of a splitting node, such as "length ≤ 4.5". Yes leads to its left child."""
    if tree.feature[node] < 0:
        raise ValueError(f"Node {node} is a leaf, so it asks no question.")
    column = tree.feature[node]
    name = (feature_names_of(tree, None, "x[{}]") if names is None else names)[column]
    missing = ["missing"] if tree.saw_missing[node] and tree.missing_go_to_left[node] else []
    categories = tree.categories_left(node)
    if categories is None and tree.threshold[node] > -float("inf"):
        threshold = short_threshold(tree, node)
        threshold = "−" + threshold[1:] if threshold.startswith("-") else threshold
        return " or ".join([f"{name} ≤ {threshold}", *missing])
    choices = [str(category) for category in categories or []]
    if len(choices) > MOST_CATEGORIES:
        choices[MOST_CATEGORIES - 1 :] = [f"{len(choices) - MOST_CATEGORIES + 1} others"]
    *others, last = choices + missing
    return f"{name} is {', '.join(others)} or {last}" if others else f"{name} is {last}"
